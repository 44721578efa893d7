-- A seed means the same bits in every release. cli/test_noise_bits.sh runs this for each --simd and --threads.
local nb = require "noisebox"
local noise, x, y = nb.noise, nb.field.x, nb.field.y

local function checksum(field)
  local z = field:dimensions() == 3 and 0.37 or nil
  return field:sample({ size = { 301, 131 }, from = { -3.3, -1.7 }, to = { 9.1, 4.9 }, z = z }):checksum()
end

-- For each: two dimensions, three, then a warped sum of each, far from the origin, which takes the general kernel.
local KINDS = {
  { "perlin", {}, "@" },
  { "perlin", { lattice = "hash" }, "@" },
  { "value", {}, "@" },
  { "simplex", {}, "@" },
  { "cellular", {}, "@" },
  { "cellular", { output = "f2-f1", distance = "manhattan" }, "@" },
  { "cellular", { output = "value", distance = "chebyshev", jitter = 0.8 }, "@" },
  { "white", {}, "@" },
}

for _, kind in ipairs(KINDS) do
  nb.check(("%s %s"):format(kind[1], kind[2].lattice or kind[2].output or "noise"), function(t)
    local options = kind[2]
    options.seed = 7
    local flat = noise[kind[1]](options)
    options.dimensions = 3
    local solid = noise[kind[1]](options)
    options.basis, options.decorrelate = kind[1], true
    local sum = noise.ridged(options)
    options.dimensions = 2
    local warped = (sum + noise.fbm(options)):warp(flat + 1e9, solid)
    t.equal(("%s %s %s"):format(checksum(flat), checksum(solid), checksum(warped)), kind[3])
  end)
end

nb.check("sums and elementary functions", function(t)
  local marble = (2 * math.pi * (y * 3 + noise.turbulence { seed = 7, period = { 4, 0 }, normalize = false })):sin()
  local land = noise.fbm { seed = 7, octaves = 6 }
  local mixed = (land * 1e4 * x):cos() + (land:exp() + x:abs():log()):abs() ^ (y / 3) + (land:derivative "x" % 0.3):sqrt()
  t.equal(("%s %s %s"):format(checksum(land), checksum(marble), checksum(mixed)), "@")
end)

nb.check("grid filters", function(t)
  local grid = noise.fbm({ seed = 7 }):sample { size = { 90, 70 }, to = { 4, 3 } }
  local filtered = grid:blur(2.5):slope():resample(50, { interpolation = "cubic" }) ^ 1.5
  t.equal(("%s %s"):format(filtered:checksum(), grid:spectrum():checksum()), "@")
end)
