-- The world of both games, in metres above the sea. `noisebox world.lua` shows it, and games.md exports it.
local nb = require "noisebox"
local noise = nb.noise

-- Simplex noise hashes its cells, so nothing repeats as Perlin's table would.
local function layer(sum, seed, metres, octaves)
  return sum { basis = "simplex", seed = seed, frequency = 1 / metres, octaves = octaves, decorrelate = true }
end

local land = layer(noise.fbm, 7, 1500, 6)
local crests = layer(noise.ridged, 8, 700, 4)
local inland = land:smoothstep(0.02, 0.5)

-- The games set this while they run.
local peaks = nb.input.number("peaks", 130, { 0, 260 })
local terrain = 70 * land + peaks * inland * crests * crests

return nb.sketch {
  title = "An endless world",
  build = function()
    return terrain
  end,
  figure = function()
    return { map = terrain, to = { 4000, 4000 }, ramp = "land", range = { -150, 150 }, level = 0 }
  end,
}
