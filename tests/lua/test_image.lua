-- Images, colours and drawing, as a script sees them.
local nb = require "noisebox"

local RED, BLUE, BLACK = "#ff0000", "#0000ff", "#000000"

local function blank(width, height, scale)
  return nb.image.new(width or 40, height or 40, { color = BLACK, scale = scale })
end

-- The area that is covered in red, in real pixels.
local function red_area(image)
  local width, height = image:pixel_size()
  local area = 0
  for j = 0, height - 1 do
    for i = 0, width - 1 do
      area = area + nb.color.channels(image:get(i, j))
    end
  end
  return area
end

nb.check("pixels are read back as they were set", function(t)
  local image = nb.image.new(3, 2)
  t.equal(image:get(2, 1), "#00000000")
  image:set(2, 1, "#12345678")
  local copy = image:copy()
  image:clear(RED)
  t.equal({ copy:get(2, 1), image:get(2, 1) }, { "#12345678", RED })
  t.ok(copy:checksum() ~= image:checksum())
  t.fails(function()
    image:get(3, 0)
  end, "from 0 to 2")
end)

nb.check("each shape covers its own area, at any scale", function(t)
  local fill, pen = { fill = RED }, { stroke = RED, width = 2 }
  for _, case in ipairs {
    { 200, "rect", 5.5, 5.25, 20, 10, fill },
    { math.pi * 100, "circle", 20, 20, 10, fill },
    { math.pi * 60, "ellipse", 20, 20, 12, 5, fill },
    { 50, "line", 5, 5, 25, 20, pen },
    { 50, "line", 5, 5, 25, 20, { fill = RED, width = 2 } },
    { 30, "line", 5, 5, 35, 5, { stroke = RED, width = 2, dash = { 3, 3 } } },
    { 200, "polygon", { 5, 5, 25, 5, 5, 25 }, fill },
    { 60, "polyline", { 5, 5, 15, 5, 35, 5 }, pen },
    { math.pi * 50, "path", { { "arc", 20, 20, 10, 0, math.pi }, { "close" } }, fill },
    { math.pi * 17, "points", { 10, 10, 30, 30 }, { fill = RED, sizes = { 3, 4 }, opacities = { 1, 0.5 } } },
    { 40, "lines", { 5, 5, 25, 5, 5, 9, 25, 9 }, { width = 2, colors = { RED, BLUE } } },
  } do
    for scale = 1, 2 do
      local image = blank(40 * scale, 40 * scale, scale)
      image[case[2]](image, table.unpack(case, 3))
      t.near(red_area(image) / scale ^ 2, case[1], case[1] * 0.01, case[2])
    end
  end
end)

nb.check("transforms nest, and pop undoes them", function(t)
  local image = blank()
  image:push()
  image:translate(20, 20)
  image:rotate(math.pi / 2)
  image:scale(2)
  image:rect(0, 0, 5, 1, { fill = RED })
  image:pop()
  image:rect(0, 0, 1, 1, { fill = BLUE })
  t.equal({ image:get(18, 29), image:get(21, 21), image:get(0, 0) }, { RED, BLACK, BLUE })
  t.fails(function()
    image:pop()
  end, "no matching push")
end)

nb.check("a viewport has its own origin, size and clip, and keeps the magnification", function(t)
  local image = blank()
  image:scale(2)
  local inside = image:within(5, 5, 10, 4, function(canvas, color)
    t.equal({ canvas:size() }, { 10, 4 })
    t.equal({ canvas:pixel_size() }, { 20, 8, 2 })
    canvas:rect(-50, -50, 100, 100, { fill = color })
    t.fails(function()
      canvas:pop()
    end, "no matching push")
    return canvas:copy()
  end, RED)
  t.equal({ red_area(image), red_area(inside), inside:size() }, { 160, 160, 10, 4 })
end)

nb.check("a viewport ends after an error and an unbalanced push", function(t)
  local image = blank()
  t.fails(function()
    image:within(5, 5, 2, 2, function()
      image:push()
      error "inside"
    end)
  end, "inside")
  image:clear(RED)
  t.equal(red_area(image), 1600)
end)

nb.check("adding sums light, and opacity mixes it", function(t)
  local image = blank(2, 1)
  image:clear("#400000")
  image:rect(0, 0, 1, 1, { fill = "#4000ff", blend = "add" })
  image:rect(1, 0, 1, 1, { fill = "#c00000", opacity = 0.5 })
  t.equal({ image:get(0, 0), image:get(1, 0) }, { "#8000ff", "#800000" })
end)

nb.check("an image is placed at its logical size, or keeps its proportions", function(t)
  local tile, image = nb.image.new(8, 4, { color = RED, scale = 2 }), blank()
  image:image(tile, 1, 1)
  t.equal(red_area(image), 8)
  image:image(tile, 10, 10, { height = 10 })
  t.equal(red_area(image), 208)
end)

nb.check("text is as wide as it measures, wherever it is aligned", function(t)
  local image, style = blank(120, 30), { size = 20, fill = RED, align = "right" }
  local width, height = image:measure("HHH", style)
  t.equal({ image:text("HHH", 100, 2, style), height }, { width, 25 })
  local function area(from, to)
    return red_area(image:within(from, 0, to - from, 30, image.copy))
  end
  t.equal({ area(0, math.floor(100 - width)), area(100, 120) }, { 0, 0 })
  t.ok(area(0, 104 - width) > 0 and area(96, 100) > 0)
end)

nb.check("colours convert and mix", function(t)
  t.equal(nb.color.rgb(1, 0.5, -3, 0.2), "#ff800033")
  t.equal(nb.color.hsl(240, 1, 0.5), BLUE)
  t.equal(nb.color.mix(RED, BLUE, 0.5), "#800080")
  t.equal(nb.color.alpha(RED, 0), "#ff000000")
  t.equal({ nb.color.channels(BLUE) }, { 0, 0, 1, 1 })
  t.equal(nb.color.ramp("viridis", 9), "#fde725")
  local edge = { { 0, BLACK }, { 0.5, RED }, { 0.5, BLUE } }
  t.equal({ nb.color.ramp(edge, 0.25), nb.color.ramp(edge, 0.51) }, { "#800000", BLUE })
end)

nb.check("a grid is coloured over its own range or a given one", function(t)
  local grid = nb.grid.new(3, 1)
  grid:set(1, 0, 2)
  grid:set(2, 0, 0 / 0)
  local own, given = grid:image { ramp = { RED, BLUE }, void = BLACK }, grid:image { range = { -2, 2 } }
  t.equal({ own:get(0, 0), own:get(1, 0), own:get(2, 0) }, { RED, BLUE, BLACK })
  t.equal({ given:get(0, 0), given:get(2, 0) }, { "#808080", "#00000000" })
end)

nb.check("a difference counts the pixels beyond the tolerance", function(t)
  local a, b = blank(), blank()
  b:set(1, 1, "#000009")
  b:set(2, 2, "#020000")
  local largest, count, picture = a:difference(b, 2)
  t.equal({ largest, count, picture:get(1, 1), picture:get(2, 2) }, { 9, 1, "#ff0900", BLACK })
  t.fails(function()
    a:difference(blank(2, 2))
  end, "2 x 2")
end)

nb.check("mistakes are named", function(t)
  local image = blank()
  t.fails(function()
    image:circle(1, 1, 1, { fil = RED })
  end, "did you mean 'fill'")
  t.fails(function()
    image:rect(0, 0 / 0, 1, 1)
  end, "y must be a finite number")
  t.fails(function()
    image:clear "#12345"
  end, "must be a colour")
  t.fails(function()
    image:polyline { { 1, 2 }, { 3 } }
  end, "each point must be a list of 2 numbers")
  t.fails(function()
    image:lines { 1, 2, 3 }
  end, "4 numbers for each line")
  t.fails(function()
    image:points({ 1, 2 }, { colors = {} })
  end, "one item for each")
  t.fails(function()
    image:path { { "lien", 1, 2 } }
  end, "did you mean 'line'")
  t.fails(function()
    image:save "picture.bmp"
  end, ".png")
  t.fails(function()
    nb.color.ramp({ { 0.5, RED }, { 0.2, BLUE } }, 0)
  end, "from 0.5 to 1")
end)

nb.check("grey may be spelt either way", function(t)
  t.equal({ nb.color.ramp("grey", 0.2), nb.color.ramp("gray", 0.2) }, { "#333333", "#333333" })
  t.equal(nb.figure.colors.gray, nb.figure.colors.grey)
end)

nb.check("points may be pairs, or a flat list", function(t)
  local function picture(points)
    local image = nb.image.new(400, 100)
    for _, method in ipairs { "points", "lines", "polyline", "polygon" } do
      image[method](image, points, { stroke = "#ff0000" })
      image:translate(50, 0)
    end
    nb.figure.map(image, { 0, 0, 100, 100 }, nil, { to = { 50, 50 } }):dots(points)
    return image
  end
  t.equal(picture { { 5, 6 }, { 40, 9 }, { 30, 44 }, { 8, 20 } }, picture { 5, 6, 40, 9, 30, 44, 8, 20 })
  for text, points in pairs { ["each point"] = { { 1, 2 }, 3 }, ["for each line"] = { { 1, 2 } } } do
    t.fails(function()
      picture(points)
    end, text)
  end
end)

nb.check("a colour under the wrong key is pointed to the right one", function(t)
  local image = nb.image.new(8, 8)
  t.fails(function()
    image:text("a", 0, 0, { color = "#ff0000" })
  end, "its colour is 'fill'")
  t.fails(function()
    image:points({ 1, 1 }, { color = "#ff0000" })
  end, "its colour is 'fill' or 'stroke'")
  t.fails(function()
    nb.ui.text(image, "a", 0, 0, { fill = "#ff0000" })
  end, "its colour is 'color'")
end)

nb.check("a rectangle of whole pixels is painted as its outline would be", function(t)
  for _, style in ipairs {
    { fill = "#3080f0" },
    { fill = "#3080f080", opacity = 0.7 },
    { fill = "#804020", blend = "add" },
  } do
    local quick, outlined = nb.image.new(64, 40, { scale = 2 }), nb.image.new(64, 40, { scale = 2 })
    for _, box in ipairs { { -3, 2, 30, 8.5 }, { 40, 30, -25, -24 }, { 5, 5, 0, 4 } } do
      local x, y, width, height = table.unpack(box)
      quick:rect(x, y, width, height, style)
      outlined:polygon({ x, y, x + width, y, x + width, y + height, x, y + height }, style)
    end
    t.equal(quick:checksum(), outlined:checksum())
  end
end)
