-- A mesh saved from a tile reaches the start of its next copy.
local nb = require "noisebox"

local field = nb.noise.perlin { seed = 3, period = 4 }
local short = field:sample { size = 16, to = { 4, 4 }, endpoint = false }
local whole = field:sample { size = 17, to = { 4, 4 } }

local function saved(grid, name, options)
  return nb.read(grid:save(name, options).paths[1])
end

nb.check("a tile that stops a step short gives the mesh of one that does not", function(t)
  for _, extension in ipairs { "obj", "glb", "stl" } do
    local name, options = "tile." .. extension, { width = 100, exaggerate = 0.5 }
    t.ok(saved(short, name, options) == saved(whole, name, options), extension)
  end
end)

nb.check("its colour rules' grids follow it", function(t)
  local function painted(grid)
    return saved(grid, "painted.glb", { colors = { { color = "#ff0000", values = grid * 2, above = 0.1 } } })
  end
  t.ok(painted(short) == painted(whole))
  t.fails(function()
    short:save("painted.glb", { colors = { { color = "#ff0000", mask = short:resample(8) } } })
  end, "must be 16 x 16 like the terrain, not 8 x 8")
end)
