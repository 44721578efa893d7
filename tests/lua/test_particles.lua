-- image:points with a grid for each coordinate.
local nb = require "noisebox"

local WIDTH, HEIGHT, COUNT = 70, 90, { 20, 15 }

-- On 16ths of a pixel, where the fast way rounds nothing. Some lie outside, or across an edge.
local function places(seed, side)
  return nb.random(seed):grid(COUNT, -9, side + 9):terrace(1 / 16, 0)
end

local function as_list(xs, ys)
  local list = {}
  for i, x in ipairs(xs:values()) do
    list[i] = { x, ys:get((i - 1) % COUNT[1], (i - 1) // COUNT[1]) }
  end
  return list
end

local function pixels_of(image)
  local list = {}
  for i = 0, COUNT[1] * COUNT[2] - 1 do
    list[i + 1] = image:get(i % COUNT[1], i // COUNT[1])
  end
  return list
end

local function drawn(ground, prepare, ...)
  local canvas = nb.image.new(WIDTH, HEIGHT, { color = ground })
  prepare(canvas)
  canvas:points(...)
  return canvas
end

local SETTINGS = {
  plain = function() end,
  clipped = function(canvas)
    canvas:clip(13, 7, 41, 70)
  end,
  stretched = function(canvas)
    canvas:scale(2, -1)
    canvas:translate(0, -HEIGHT)
  end,
}

nb.check("grids draw what a list of the same points does", function(t)
  local xs, ys = places(1, WIDTH), places(2, HEIGHT)
  local list, colors, opacities = as_list(xs, ys), xs:image { ramp = "viridis" }, ys / 60 % 1.5
  for name, prepare in pairs(SETTINGS) do
    for _, ground in ipairs { "#203040", "#ffffff80" } do
      for _, radius in ipairs { -1, 0.3, 1, 2.9, 6, 7 } do
        local blend = radius == 1 and "add" or "over"
        local style =
          { radius = radius, blend = blend, opacity = 0.8, colors = colors, opacities = opacities }
        local fast = drawn(ground, prepare, xs, ys, style)
        style.colors, style.opacities = pixels_of(colors), opacities:values()
        local differing = select(2, fast:difference(drawn(ground, prepare, list, style), 2))
        t.equal({ name, ground, radius, differing }, { name, ground, radius, 0 })
      end
    end
  end
  local sizes, style = xs % 3, { fill = "gold", stroke = "red" }
  style.sizes = sizes
  local from_grids = drawn("black", SETTINGS.plain, xs, ys, style)
  style.sizes = sizes:values()
  t.equal(from_grids:checksum(), drawn("black", SETTINGS.plain, list, style):checksum())
end)

nb.check("a dot is within a 32nd of a pixel of its place, and a void is left out", function(t)
  for step = 0, 20 do
    local x, canvas = 5 + step / 21, nb.image.new(12, 12, { color = "black" })
    local xs, ys = nb.grid.new(3, 1, { value = x }), nb.grid.new(3, 1, { value = 6 })
    xs:set(1, 0, 0 / 0)
    ys:set(2, 0, math.huge)
    canvas:points(xs, ys, { radius = 2 })
    local light = canvas:channels()
    local moment = (light * (11 * nb.field.x + 0.5)):stats().mean
    t.near(moment / light:stats().mean, x, 1 / 32 + 0.01)
    t.near(144 * light:stats().mean, 4 * math.pi, 0.05)
  end
end)

nb.check("the last of more dots than are sorted at once lies on top", function(t)
  local xs, canvas = nb.grid.new(400, 400, { value = 32 }), nb.image.new(64, 64, { color = "black" })
  local colors = nb.image.new(400, 400, { color = "red" })
  colors:set(399, 399, "blue")
  canvas:points(xs, xs, { colors = colors, radius = 2 })
  t.equal({ canvas:get(32, 31), canvas:get(32, 32) }, { colors:get(399, 399), colors:get(399, 399) })
end)

nb.check("mistakes are named", function(t)
  local canvas, grid = nb.image.new(8, 8), nb.grid.new(3)
  for words, arguments in pairs {
    ["ys must be a grid"] = { { radius = 2 } },
    ["ys must be a grid, as xs is, not nil"] = {},
    ["same size"] = { nb.grid.new(2) },
    ["colors must be an image"] = { grid, { colors = { "red" } } },
    ["a pixel for each point"] = { grid, { colors = canvas } },
    ["opacities must be a grid"] = { grid, { opacities = { 1 } } },
  } do
    t.fails(function()
      canvas:points(grid, table.unpack(arguments))
    end, words)
  end
end)
