-- A seed means the same bits in every release. cli/test_noise_bits.sh runs this for each --simd and --threads.
local nb = require "noisebox"
local noise, x, y = nb.noise, nb.field.x, nb.field.y

local function checksum(field)
  local z = field:dimensions() == 3 and 0.37 or nil
  return field:sample({ size = { 301, 131 }, from = { -3.3, -1.7 }, to = { 9.1, 4.9 }, z = z }):checksum()
end

-- For each: two dimensions, three, then a warped sum of each, far from the origin, which takes the general kernel.
local KINDS = {
  { "perlin", {}, "d7bc0ab5e7b9246a 3143adc85ffd30c1 9dde9525f70e5bab" },
  { "perlin", { lattice = "hash" }, "fbf5c9ddd4395953 b65475859ac0a72e d512d9e3e6f603d0" },
  { "value", {}, "997e2b72559c684d 86f3289b10788dd2 bc79253fdb66cd79" },
  { "simplex", {}, "e67c39993a4e158a bcff0bb3a99fb6b0 d050e7a5cc0d3df2" },
  { "cellular", {}, "3cd9ada16c7faa95 0ff1e655376c8588 2f2a6ce7464bd27c" },
  {
    "cellular",
    { output = "f2-f1", distance = "manhattan" },
    "497250d37c4dfae6 788bf847089167b2 fcb1dfe9d406bed2",
  },
  {
    "cellular",
    { output = "value", distance = "chebyshev", jitter = 0.8 },
    "e6bd576590b04e14 9488347f6b31851a db54c6c5db366b8f",
  },
  { "white", {}, "633961121692dda1 65e2e036255d035e 1af0bacb045fea93" },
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

-- For each: a slice, its slope along w, and a sum on a torus.
local FOURS = {
  { { basis = "perlin" }, "9c165876ae1434d3 083deb23a355536f 8a9e4d611d3fcb5f" },
  { { basis = "perlin", lattice = "hash" }, "60f3a10cfd374ddd bea735ceae7782cb 73d1b1416995ea7e" },
  { { basis = "value" }, "4df304041ab58939 693ea2be47ea61d7 75c80555719fc2f6" },
  { { basis = "simplex" }, "9216ab81a3a3e7b3 cf204ed2a0e1d724 58cdda778389a70d" },
  { { basis = "cellular" }, "902ca9d5db04c5bc d71923fdd9ed1a1d e521c5ecdebebff3" },
  {
    { basis = "cellular", output = "f2-f1", distance = "manhattan" },
    "fad50c49ad186be8 2c7dc2130f3cbc4b 481b05417b8b500e",
  },
  {
    { basis = "cellular", output = "value", distance = "chebyshev", jitter = 0.8 },
    "c7f1970c64a0bf23 2524e84ac809f4a2 e2c6656e0b88426d",
  },
  { { basis = "cellular", output = "edge" }, "068264cb1a4ac14e a5f9ed1978415d46 7ed682e4aa7def04" },
  { { basis = "white" }, "4d9e523eadd2d9e2 2524e84ac809f4a2 082f84833a3ddf6f" },
}

local SLICE = { size = { 75, 33 }, from = { -3.3, -1.7 }, to = { 9.1, 4.9 }, z = 0.37, w = -1.59 }

for _, kind in ipairs(FOURS) do
  local options = kind[1]
  nb.check(
    ("%s %s in four dimensions"):format(options.basis, options.lattice or options.output or "noise"),
    function(t)
      options.seed, options.dimensions, options.octaves = 7, 4, 1
      local one = noise.fbm(options)
      options.octaves, options.decorrelate = 3, true
      local tile = noise.ridged(options):torus():sample { size = 41 }
      t.equal(
        ("%s %s %s"):format(
          one:sample(SLICE):checksum(),
          one:derivative("w"):sample(SLICE):checksum(),
          tile:checksum()
        ),
        kind[2]
      )
    end
  )
end

nb.check("cellular regions", function(t)
  local sums = {}
  for dimensions = 2, 3 do
    for _, output in ipairs { "edge", "point_y" } do
      sums[#sums + 1] =
        checksum(noise.cellular { seed = 7, dimensions = dimensions, output = output, jitter = 0.9 })
    end
  end
  t.equal(table.concat(sums, " "), "674be7b894e15852 2601ee3b007ae67e 273b5dfc1fab03e4 a008a9eaa54a09d9")
end)

nb.check("sums and elementary functions", function(t)
  local marble = (2 * math.pi * (y * 3 + noise.turbulence { seed = 7, period = { 4, 0 }, normalize = false })):sin()
  local land = noise.fbm { seed = 7, octaves = 6 }
  local mixed = (land * 1e4 * x):cos() + (land:exp() + x:abs():log()):abs() ^ (y / 3) + (land % 0.3):sqrt()
  t.equal(
    ("%s %s %s"):format(checksum(land), checksum(marble), checksum(mixed)),
    "1ec92c7bbb5dfde8 df7a23da301b043b 83030c5f1750b229"
  )
end)

nb.check("derivatives", function(t)
  local land, peaks = noise.fbm { seed = 7 }, noise.ridged { seed = 7, basis = "value", dimensions = 3 }
  local sums = {}
  for _, field in ipairs { land, peaks, land:rotate(1), peaks:rotate(1) } do
    sums[#sums + 1] = checksum(field:derivative "x" + field:derivative "y")
  end
  t.equal(table.concat(sums, " "), "7e6be952387026e2 a742e8d962d37a0c 3d75783145d153a1 a658030958d1ceac")
end)

nb.check("grid filters", function(t)
  local grid = noise.fbm({ seed = 7 }):sample { size = { 90, 70 }, to = { 4, 3 } }
  local filtered = grid:blur(2.5):slope():resample(50, { interpolation = "cubic" }) ^ 1.5
  t.equal(
    ("%s %s"):format(filtered:checksum(), grid:spectrum():checksum()),
    "9dda248c69bd38f6 94602a628a8ff9ca"
  )
end)
