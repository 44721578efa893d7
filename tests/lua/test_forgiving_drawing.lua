-- What people bring from the web and p5.js: names and short forms of colours, lerp and remap, and negative radii.
local nb = require "noisebox"

local function drawn(method, ...)
  local image = nb.image.new(24, 24)
  image[method](image, ...)
  return image:checksum()
end

nb.check("colours are read as CSS reads them", function(t)
  for text, long in pairs {
    red = "#ff0000",
    aliceblue = "#f0f8ff",
    yellowgreen = "#9acd32",
    RebeccaPurple = "#663399",
    green = "#008000",
    grey = "#808080",
    transparent = "#00000000",
    ["#f00"] = "#ff0000",
    ["#1aF8"] = "#11aaff88",
    ["#102030"] = "#102030",
  } do
    t.equal(nb.color.parse(text), long)
    t.equal(drawn("clear", text), drawn("clear", long), text)
  end
  for _, text in ipairs {
    "",
    "#",
    "#ff",
    "#12345",
    "#1234567",
    "#123456789",
    "#ggg",
    "f00",
    "re",
    "redd",
    "red\0",
    255,
  } do
    t.equal(nb.color.parse(text), nil, tostring(text))
  end
  for wrong, advice in pairs {
    gren = "did you mean 'green'",
    [255] = "nb.color.rgb",
    ["hsl(0)"] = "nb.color.hsl",
  } do
    t.fails(function()
      drawn("clear", wrong)
    end, advice)
  end
end)

nb.check("ramps, materials, plots and parameters take them", function(t)
  local function pictures(a, b)
    local grid, plot = nb.field.x:sample { size = 8 }, nb.image.new(160, 120)
    nb.plot.line(plot, { { y = { 1, 3, 2 }, color = a } })
    local scene = { objects = { { mesh = nb.mesh.box {}, material = { color = a } } }, light = { color = b } }
    return {
      grid:image({ ramp = { a, b } }):checksum(),
      grid:image({ ramp = { { 0, a }, { 1, b } } }):checksum(),
      drawn("scene", scene),
      plot:checksum(),
      nb.param.color("ink", a).default,
      nb.param.color("ink", b).default,
    }
  end
  t.equal(pictures("tomato", "#08f"), pictures("#ff6347", "#0088ff"))
  t.equal(nb.param.color("ink", "#FF0000ff").default, "#FF0000ff")
end)

nb.check("a negative radius draws nothing", function(t)
  local blank, style = drawn "clear", { fill = "red", stroke = "blue", width = 4, cap = "round" }
  t.equal(drawn("circle", 12, 12, -5, style), blank)
  t.equal(drawn("ellipse", 12, 12, 5, -5, style), blank)
  t.equal(drawn("ellipse", 12, 12, -5, -5, style), blank)
  t.equal(drawn("path", { { "arc", 12, 12, -5, 0, 3 }, { "close" } }, style), blank)
  t.equal(drawn("points", { 12, 12 }, { radius = -5, stroke = "red" }), blank)
  t.equal(
    drawn("points", { 6, 6, 18, 18 }, { sizes = { -3, 3 }, stroke = "red", width = 3 }),
    drawn("circle", 18, 18, 3, { stroke = "red", width = 3 })
  )
  t.equal(drawn("rect", 4, 4, 12, 12, { radius = -3 }), drawn("rect", 4, 4, 12, 12))
  local red = nb.image.new(8, 8, { color = "red" })
  t.equal(drawn("image", red, 4, 4, { radius = -3 }), drawn("image", red, 4, 4))
end)

nb.check("lerp and remap give what a field's mix and remap give", function(t)
  local x, y = nb.field.x, nb.field.y
  t.equal({ nb.lerp(10, 20, 0.25), nb.lerp(10, 20, 2), nb.remap(15, 0, 10, 100, 0) }, { 12.5, 30, -50 })
  for at = -1.3, 2, 0.37 do
    t.equal(nb.lerp(at, 0.7, 0.3 * at), x:mix(0.7, y)(at, 0.3 * at))
    t.equal(nb.remap(at, -0.7, 0.6, 3, 11), x:remap(-0.7, 0.6, 3, 11)(at))
    t.equal(nb.lerp(2, 5, x)(at), nb.lerp(2, 5, at))
    t.equal(nb.lerp(x, 5, 0.2)(at), nb.lerp(at, 5, 0.2))
  end
  t.equal(nb.remap(x:sample { size = 3 }, 0, 1, 10, 20):stats().mean, 15)
  for advice, call in pairs {
    ["nb.color.mix"] = { nb.lerp, "red", "blue", 0.5 },
    ["lerp's t"] = { nb.lerp, 1, 2 },
    ["must differ"] = { nb.remap, 1, 2, 2, 0, 1 },
    ["does not clamp"] = { nb.remap, 1, 0, 2, 0, 1, true },
  } do
    t.fails(function()
      call[1](table.unpack(call, 2))
    end, advice)
  end
end)
