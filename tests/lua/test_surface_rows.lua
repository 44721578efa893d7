-- A grid read as a field, and a curve, give in vector code the very numbers that point calls do.
local nb = require "noisebox"
local x, y = nb.field.x, nb.field.y

local noise = nb.noise.perlin { seed = 1, period = 2 }
local holed = noise:sample { size = { 9, 7 }, to = { 1.7, 1.3 } }
holed:set(3, 3, 0 / 0)
holed:set(5, 1, math.huge)
local GRIDS = {
  holed,
  noise:sample { size = 9, to = { 2, 2 } },
  noise:sample { size = 8, to = { 2, 2 }, endpoint = false },
  noise:sample { size = { 1, 2 }, from = { 0.3, 0.3 } },
  noise:sample { size = 5, from = { 3, 2 }, to = { -1.2, 0.3 } },
}

-- Every eighth, so that some places fall on samples.
local WINDOW = { size = { 49, 7 }, from = { -3, -0.5 }, to = { 3, 2.5 } }
local xs, ys = x:sample(WINDOW):values(), y:sample(WINDOW):values()

local function packed(format, values)
  for i, value in ipairs(values) do
    values[i] = value == value and string.pack(format, value) or "void"
  end
  return table.concat(values)
end

local function agrees(field)
  local wanted = {}
  for i = 1, #xs do
    wanted[i] = field(xs[i], ys[i])
  end
  return packed("f", field:sample(WINDOW):values()) == packed("f", { table.unpack(wanted) })
    and packed("d", field:sample_points(xs, ys)) == packed("d", wanted)
end

nb.check("for every interpolation and edge, on rows and off them, near and far", function(t)
  for number, grid in ipairs(GRIDS) do
    for _, interpolation in ipairs { "linear", "cubic", "nearest" } do
      for _, options in ipairs { {}, { wrap = true }, { wrap = false } } do
        options.interpolation = interpolation
        local f = grid:to_field(options)
        local far, endless = f:at(x * 1e17, y * 3e9), f:at(1 / x, x:log())
        for way, field in ipairs {
          f,
          f:derivative "x",
          f:derivative "y",
          f:rotate(0.3),
          f:at(y, x),
          far,
          endless,
        } do
          t.equal({ number, options, way, agrees(field) }, { number, options, way, true })
        end
      end
    end
  end
end)

nb.check("for curves of few pieces and of many", function(t)
  for _, count in ipairs { 2, 3, 4, 5, 6, 9, 10, 40 } do
    local points = {}
    for i = 1, count do
      points[i] = { (i - 3) / 4, math.sin(i * i) }
    end
    for _, input in ipairs { x, x * y, 1 / x, 0 / x + y } do
      local curved = input:curve(points)
      t.equal({ count, agrees(curved), agrees(curved:derivative "x") }, { count, true, true })
    end
  end
end)
