-- Line art: each SVG is read back as the strokes that a pen would draw.
local nb = require "noisebox"

local PAPER = "#f0e8d8"
local ONE_TO_ONE = { paper = { 100, 100 }, margin = 0 } -- a millimetre to a pixel

local function page()
  return nb.image.new(100, 100, { color = PAPER, lines = true })
end

local function with(options)
  return setmetatable(options, { __index = ONE_TO_ONE })
end

-- Gives the layers, each a list of strokes with its `length` down and its `travel` up, and the text.
local function plotted(thing, options)
  local text, layers = nb.read(nb.save("lines.svg", thing, options or ONE_TO_ONE).paths[1]), {}
  for head, body in text:gmatch "<g (.-)>(.-)</g>" do
    local layer =
      { length = 0, travel = 0, label = head:match 'label="(.-)"', color = head:match 'stroke="(.-)"' }
    layer.width = tonumber(head:match 'stroke%-width="(.-)"')
    local pen = { 0, 0 }
    for points in body:gmatch 'points="(.-)"' do
      local stroke = {}
      for x, y in points:gmatch "([%d.]+),([%d.]+)" do
        local at, key = { tonumber(x), tonumber(y) }, stroke[1] and "length" or "travel"
        layer[key] = layer[key] + math.sqrt((at[1] - pen[1]) ^ 2 + (at[2] - pen[2]) ^ 2)
        stroke[#stroke + 1], pen = at, at
      end
      layer[#layer + 1] = stroke
    end
    layers[#layers + 1] = layer
  end
  return layers, text
end

nb.check("each colour is a layer, and the paper is no shape", function(t)
  local image = page()
  image:line(0, 0, 50, 50, { stroke = "green" })
  image:rect(0, 0, 100, 100, { fill = "white" })
  image:line(10, 10, 40, 50, { stroke = "red", width = 2 })
  image:circle(50, 50, 20, { stroke = "#0000ff80" })
  image:rect(60, 80, 30, 10, { stroke = "red", width = 2 })
  image:rect(0, 0, 100, 100, { fill = "black", opacity = 0.05 })
  local layers, text = plotted(image)
  t.equal({ #layers, layers[1].label, layers[2].label }, { 2, "1 #ff0000", "2 #0000ff" })
  t.near({ layers[1].length, layers[2].length }, { 130, 40 * math.pi }, 0.1)
  t.equal({ layers[1].width, layers[2].width, plotted(image, with { pen = 0.35 })[2].width }, { 2, 1, 0.35 })
  t.ok(text:find 'pagecolor="#ffffff"' and not text:find "<rect")
end)

nb.check("a drawing is centred within the margins, on paper that is turned to suit it", function(t)
  local wide = nb.image.new(400, 200, { lines = true, scale = 2 })
  wide:line(-50, 50, 500, 50)
  local layers, text = plotted(wide, {})
  t.ok((text:find('width="297mm" height="210mm" viewBox="0 0 297 210"', 1, true)))
  t.equal(layers[1][1], { { 15, 105 }, { 282, 105 } })
  t.equal(plotted(wide, { paper = "Letter", margin = 0 })[1][1], { { 0, 107.95 }, { 279.4, 107.95 } })
  t.equal(plotted(wide, { paper = "100x300", margin = 20 })[1][1], { { 20, 150 }, { 80, 150 } })
end)

nb.check("transforms, clips and dashes become geometry", function(t)
  local image = page()
  image:within(20, 30, 40, 40, function()
    image:translate(20, 20)
    image:rotate(math.pi / 2)
    image:line(-1e9, 0, 1e9, 0, { stroke = "red" })
  end)
  image:line(0, 90, 100, 90, { stroke = "blue", dash = { 6, 4 } })
  image:line(-10, -10, 200, -1, { stroke = "green" })
  image:line(-1e308, 5, 1e308, 1e308, { stroke = "green", width = 0 })
  local layers = plotted(image)
  t.equal(layers[1][1], { { 40, 30 }, { 40, 70 } })
  t.equal({ #layers, #layers[2], layers[2].length }, { 2, 10, 60 })
end)

nb.check(
  "an opaque fill hides what is behind it, and is outlined unless it has the paper's colour",
  function(t)
    local image = page()
    image:line(0, 50, 100, 50, { stroke = "red" })
    image:rect(10, 40, 10.01, 20, { fill = PAPER })
    image:rect(20.01, 40, 9.99, 20, { fill = PAPER }) -- nothing shows through the seam
    image:rect(40, 40, 10, 20, { fill = "blue" })
    image:rect(60, 40, 10, 20, { fill = "green", opacity = 0.5 })
    image:line(80, 0, 80, 100, { stroke = PAPER, width = 4 })
    local red, blue, green, extra = table.unpack((plotted(image)))
    t.equal({ #red, blue.length, green.length, extra }, { 4, 60, 60 })
    t.near(red.length, 100 - 20 - 10 - 4, 0.2)
  end
)

nb.check("hatching fills a shape by its rule, and stays behind later ones", function(t)
  local function hatched(rule, covered)
    local image, commands = page(), {}
    for _, radius in ipairs { 40, 20 } do
      table.insert(commands, { "move", 50 + radius, 50 })
      table.insert(commands, { "arc", 50, 50, radius, 0, 2 * math.pi })
    end
    image:path(commands, { fill = "red", stroke = "blue", rule = rule })
    if covered then image:rect(0, 0, 50, 100, { fill = PAPER }) end
    return plotted(image, with { hatch = 0.5 })[1].length * 0.5 / math.pi
  end
  t.near({ hatched "nonzero", hatched "evenodd", hatched("evenodd", true) }, { 1600, 1200, 600 }, 6)
end)

nb.check("pieces are joined, and the pen travels little", function(t)
  local random, image, pieces = nb.random(1), page(), {}
  for i = 1, 200 do
    local a, b = i * math.pi / 100, (i + 1) * math.pi / 100
    if random() < 0.5 then
      a, b = b, a
    end
    local piece =
      { 50 + 40 * math.cos(a), 50 + 40 * math.sin(a), 50 + 40 * math.cos(b), 50 + 40 * math.sin(b) }
    table.insert(pieces, random:integer(1, i), piece)
  end
  for _, piece in ipairs(pieces) do
    image:lines(piece, { stroke = "red" })
  end
  for _ = 1, 2000 do
    local x, y = random:range(1, 99), random:range(1, 99)
    image:line(x, y, x + 0.1, y, { stroke = "blue" })
  end
  local ring, dashes = table.unpack((plotted(image)))
  t.equal(#ring, 1)
  t.near(ring.length, 80 * math.pi, 0.1)
  t.near(dashes.length, 200, 1)
  -- The shortest tour of n random points in an area A is about 0.72 sqrt(n A). As drawn, this is 23 sqrt(n A).
  t.within(dashes.travel / math.sqrt(2000 * 98 * 98), 0.6, 0.88, "travel over sqrt(n A)")
end)

nb.check("colours go to the nearest of the pens", function(t)
  local image = page()
  for i = 0, 99 do
    image:line(i, 0, i, 10, { stroke = nb.color.ramp({ "#ff0000", "#0000ff" }, i / 99) })
  end
  t.equal(
    { #plotted(image), #plotted(image, with { pens = 3 }), #plotted(image, with { pens = 256 }) },
    { 32, 3, 100 }
  )
  local layers = plotted(image, with { pens = { "red", "yellow", "blue" } })
  t.equal({ layers[1].label, #layers[1], layers[2].label, #layers[2] }, { "1 #ff0000", 50, "3 #0000ff", 50 })
end)

nb.check("copies and placed images bring their lines", function(t)
  local stamp = nb.image.new(10, 10, { lines = true, color = "white" })
  stamp:line(-5, 5, 15, 5, { stroke = "blue" })
  local image = page()
  image:line(30, 0, 30, 100, { stroke = "red" })
  image:image(stamp:copy(), 20, 20, { width = 40 })
  image:image(image, 0, 0, { opacity = 0.5 })
  local red, blue = table.unpack((plotted(image:copy())))
  t.near({ red.length, blue.length, blue.width }, { 60, 40, 4 }, 0.1)
  t.equal(image:within(40, 30, 20, 20, plotted)[1][1], { { 0, 50 }, { 100, 50 } })
end)

nb.check("dots from lists and from grids are small circles", function(t)
  local image, xs = page(), nb.field.x:sample { size = { 5, 1 }, from = { 10, 0 }, to = { 90, 0 } }
  image:points(xs, xs, { fill = "red" })
  image:points({ 20, 80, 80, 20 }, { fill = "blue", radius = 2 })
  local red, blue = table.unpack((plotted(image)))
  t.equal({ #red, #blue }, { 5, 2 })
  t.near({ red.length, blue.length }, { 10 * math.pi, 8 * math.pi }, 0.5)
end)

nb.check("wild drawings stay inside the margins", function(t)
  t.seeds(1, 12, function(seed)
    local random, image = nb.random(seed), nb.image.new(200, 10, { lines = true })
    local function any()
      return random:pick { 0, 10, 200, 1e15, -1e300, 1e-300, random:range(-50, 250), random:range(0, 10) }
    end
    for _ = 1, 40 do
      image:push()
      image:scale(random:pick { 1, 1, 1, 0, -1, 1e300 })
      image:polygon(
        { any(), any(), any(), any(), any(), any() },
        { fill = "red", stroke = random:pick { "blue", "#0000" } }
      )
      image:text("a", any(), any())
      image:pop()
    end
    image:line(0, 5, 200, 5)
    local layers, text = plotted(image, { paper = { 220, 30 }, margin = 10, hatch = 2 })
    local outside = 0
    for _, layer in ipairs(layers) do
      for _, stroke in ipairs(layer) do
        for _, at in ipairs(stroke) do
          if math.abs(at[1] - 110) > 100 or math.abs(at[2] - 15) > 5 then outside = outside + 1 end
        end
      end
    end
    t.equal({ outside, text:match "nan" or text:match "inf" or text:match '[ ,"]%-%d+%.%d%d,' }, { 0 })
  end)
end)

nb.check("text stays text", function(t)
  local image = page()
  image:text("hidden", 5, 80, { fill = "red" })
  image:rect(0, 70, 60, 30, { fill = PAPER })
  image:text("a < b & </text>\n\1\xff", 50, 20, { fill = "red", align = "center", anchor = "baseline" })
  local _, text = plotted(image)
  t.ok((text:find 'matrix%(1 0 0 1 50 20%)" font%-size="14".-"middle".->a &lt; b &amp; &lt;/text&gt;</text>'))
  t.ok(utf8.len(text) and not text:find "\1" and not text:find "hidden")
end)

nb.check("contours go on a page when one is asked for", function(t)
  local cone = nb.field.distance(0.5, 0.5):sample { size = 65 }
  t.near(plotted(cone, with { levels = { 0.25 } })[1].length, 50 * math.pi, 0.2)
  t.ok((select(2, plotted(cone, {})):find "data%-level"))
end)

nb.check("the strokes, drawn again, give the picture", function(t)
  local random, image = nb.random(3), nb.image.new(400, 400, { color = PAPER, lines = true })
  for _ = 1, 150 do
    image:push()
    image:clip(random:integer(0, 60), 0, 360, 400)
    image:translate(random:range(0, 400), random:range(0, 400))
    image:rotate(random:range(0, 7))
    local style =
      { stroke = "black", width = 2, cap = "round", join = "round", fill = random() < 0.6 and PAPER or nil }
    random:pick { image.rect, image.ellipse }(image, 0, 0, random:range(5, 60), random:range(5, 60), style)
    image:pop()
  end
  local again = nb.image.new(400, 400, { color = PAPER })
  for _, stroke in ipairs(plotted(image, { paper = { 400, 400 }, margin = 0 })[1]) do
    again:polyline(stroke, { stroke = "black", width = 2, cap = "round" })
  end
  local _, inked = image:difference(nb.image.new(400, 400, { color = PAPER }), 128)
  t.within(select(2, image:difference(again, 128)) / inked, 0, 0.02, "share of the ink that differs")
end)

nb.check("keeping lines changes no pixel", function(t)
  local function drawn(lines)
    local image = nb.image.new(40, 40, { lines = lines })
    image:rect(4, 4, 20, 20, { fill = "red", opacity = 0.7 })
    image:circle(20, 20, 9, { fill = "blue", stroke = "white" })
    return image:checksum()
  end
  t.equal(drawn(true), drawn(false))
end)

nb.check("what cannot be plotted is refused, with the reason", function(t)
  local image = page()
  image:line(0, 0, 9, 9)
  for message, arguments in pairs {
    ["lines = true"] = { nb.image.new(4, 4) },
    ["no line, shape or text"] = { page() },
    ["not 'a44'"] = { image, { paper = "a44" } },
    ["the paper's height"] = { image, { paper = { 100 } } },
    ["leaves no room"] = { image, { margin = 105 } },
    ["each of pens"] = { image, { pens = { "nope" } } },
    ["1 to 256 colours"] = { image, { pens = {} } },
  } do
    t.fails(function()
      plotted(table.unpack(arguments))
    end, message)
  end
end)
