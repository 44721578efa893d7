-- Exports the fields that are timed, and lists them in rows.h for both sides of the benchmark.
local nb = require "noisebox"

-- Our options, and FastNoiseLite's kind.
local KINDS = {
  { "perlin", { basis = "perlin" }, "PERLIN" },
  { "perlin_hash", { basis = "perlin", lattice = "hash" }, "PERLIN" },
  { "value", { basis = "value" }, "VALUE" },
  { "simplex", { basis = "simplex" }, "OPENSIMPLEX2" },
  { "cellular", { basis = "cellular" }, "CELLULAR" },
  { "cellular_gap", { basis = "cellular", output = "f2-f1" }, "CELLULAR", "DISTANCE2SUB" },
}

local rows = {}
for _, kind in ipairs(KINDS) do
  for dimensions = 2, 3 do
    for _, octaves in ipairs { 1, 6 } do
      local name, options = ("%s_%dd_%d"):format(kind[1], dimensions, octaves), kind[2]
      options.seed, options.dimensions, options.octaves = 1, dimensions, octaves
      nb.noise.fbm(options):save(name .. ".h")
      rows[#rows + 1] = ("ROW(%s, %d, %d, %s, %s)\n"):format(
        name,
        dimensions,
        octaves,
        kind[3],
        kind[4] or "DISTANCE"
      )
    end
  end
end
nb.write("rows.h", table.concat(rows))
