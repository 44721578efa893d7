-- Volumes: sampling, measuring, packing, and reading one back as a field.
local nb = require "noisebox"
local x, y, z = nb.field.x, nb.field.y, nb.field.z

local fbm = nb.noise.fbm { dimensions = 3, octaves = 3, seed = 4 }
local BOX = { size = { 7, 5, 6 }, from = { 0.3, -1.2, 2.1 }, to = { 2.9, 0.4, -0.7 } }

nb.check("a sample is the field's value where it lies, and indices count from 0", function(t)
  local volume = fbm:sample(BOX)
  t.equal({ nb.type(volume), tostring(volume), volume:size() }, { "volume", "volume (7 x 5 x 6)", 7, 5, 6 })
  t.equal({ volume:extent() }, { BOX.from, BOX.to })
  for _, at in ipairs { { 0, 0, 0 }, { 6, 4, 5 }, { 3, 1, 4 } } do
    t.near(volume:get(table.unpack(at)), fbm(volume:position(table.unpack(at))), 1e-5)
  end
  t.fails(function()
    volume:get(0, 0, 6)
  end, "the slice must be a whole number from 0 to 5")
end)

nb.check("a slice is the grid that is sampled at its z, bit for bit", function(t)
  local fields = {
    fbm,
    nb.noise.simplex { dimensions = 3 }:warp(fbm, x * z, y) + nb.noise.perlin {},
    nb.noise.cellular { dimensions = 3 },
    nb.field.from(function(u, v, w)
      return u * v + w
    end, { dimensions = 3 }),
  }
  for n, field in ipairs(fields) do
    local size = n == 1 and { 300, 37, 41 } or { 19, 9, 20 }
    local volume = field:sample { size = size, from = BOX.from, to = BOX.to, endpoint = n % 2 == 0 }
    for _, k in ipairs { 0, 17, size[3] - 1 } do
      local slice = volume:slice(k)
      t.near(slice:sampling().z, select(3, volume:position(0, 0, k)), 1e-12)
      t.equal(slice:checksum(), field:sample(slice:sampling()):checksum())
      t.ok(slice:field() == field)
    end
  end
end)

nb.check("any three numbers ask for a volume, and w is passed on", function(t)
  t.equal({ fbm:sample({ size = 4, to = { 1.5, 1.5, 1.5 } }):size() }, { 4, 4, 4 })
  t.equal((z + nb.field.w):sample({ size = { 1, 1, 2 }, w = 3 }):get(0, 0, 1), 4)
  t.fails(function()
    fbm:sample { size = { 4, 4, 4 }, to = { 1, 1 } }
  end, "must be {x, y, z}, for a volume")
  t.fails(function()
    fbm:sample { size = { 4, 4, 4 }, z = 1 }
  end, "z is for a flat sampling")
end)

nb.check("an oversized volume is refused by name", function(t)
  t.fails(function()
    fbm:sample { size = { 4096, 4096, 4096 } }
  end, "a volume of 4096 x 4096 x 4096 samples is too large")
  t.fails(function()
    fbm:cubemap { size = 16000 }
  end, "a cube map of 16000 x 16000 x 6 samples is too large")
end)

nb.check("measures leave out voids, and the checksum knows the shape", function(t)
  local volume = (z + 0 / (x + y + z)):sample { size = { 2, 2, 3 } }
  local stats = volume:stats()
  t.equal({ stats.min, stats.max, stats.count, stats.voids }, { 0, 1, 11, 1 })
  t.equal((volume:histogram(3)), { 3, 4, 4 })
  t.equal(volume:quantile(0.5), 0.5)
  local level = 0 * z
  t.ok(level:sample({ size = { 2, 3, 4 } }):checksum() ~= level:sample({ size = { 3, 2, 4 } }):checksum())
end)

nb.check("regions join through faces, or with `diagonal` through edges and corners too", function(t)
  local function ball(radius, ...)
    return nb.field.distance(...):below(radius)
  end
  local marks = ball(1.1, 2, 2, 2) + ball(0.1, 5, 5, 4) + ball(0.1, 6, 6, 5)
  local volume = marks:sample { size = { 8, 7, 7 }, to = { 7, 6, 6 } }
  local labels, regions = volume:regions()
  t.equal(#regions, 3)
  t.equal(regions[1], { size = 7, center = { 2, 2, 2 }, bounds = { 1, 1, 1, 3, 3, 3 }, touches_edge = false })
  t.equal({ labels:get(2, 2, 3), labels:get(6, 6, 5), labels:get(0, 0, 0) }, { 1, 3, 0 })
  t.equal(regions[3].touches_edge, true)
  t.equal(select(2, volume:regions { diagonal = true })[2].size, 2)
  t.equal(select(2, volume:regions { below = 0.5 })[1].size, 8 * 7 * 7 - 9)
end)

nb.check("its field is trilinear, with that gradient, and holds its edges", function(t)
  local exact = 1 + 2 * x - y * z + x * y * z / 4
  local field = exact:sample({ size = { 5, 3, 9 }, from = { 0, 0, 4 }, to = { 4, 2, 0 } }):to_field()
  local random = nb.random(3)
  for _ = 1, 40 do
    local p = { 4 * random(), 2 * random(), 4 * random() }
    t.near(field(table.unpack(p)), exact(table.unpack(p)), 1e-12)
    for axis, slope in ipairs { exact:gradient(table.unpack(p)) } do
      t.near(select(axis, field:gradient(table.unpack(p))), slope, 1e-12)
    end
  end
  t.equal({ field(9, 1, 1), (field:gradient(9, 1, 1)) }, { exact(4, 1, 1), 0 })
  local low, high = field:range()
  t.near(low, -7, 1e-5)
  t.near(high, 9, 1e-5)
  low, high = field:range { from = { 0.2, 0.2, 0.1 }, to = { 0.8, 0.8, 0.4 } }
  t.ok(low > 0.4 and high < 3.1, "a small box has a range of its own")
end)

nb.check("its field gives the samples back, and a void spoils only the cells round it", function(t)
  local volume = (fbm + 0 / nb.field.distance(0.3, -1.2, 2.1)):sample(BOX)
  t.equal(volume:stats().voids, 1)
  t.equal(volume:to_field():sample(BOX):checksum(), volume:checksum())
  local near = volume:to_field()(volume:position(0.5, 0.5, 0.5))
  t.ok(near ~= near)
end)

nb.check("a volume knows along which axes it tiles, and its field repeats there", function(t)
  local noise = nb.noise.perlin { dimensions = 3, frequency = 3, period = 3 }
  for _, endpoint in ipairs { false, true } do
    local volume = noise:sample { size = { 8, 8, 8 }, endpoint = endpoint }
    t.equal({ volume:tiles() }, { true, true, true })
    local field = volume:to_field()
    t.near(field(0.97, 0.3, 0.99), field(-3.03, 5.3, -0.01), 1e-9)
    t.near(field(0.99999, 0.3, 0.4), field(0.00001, 0.3, 0.4), 1e-3)
    local held = volume:to_field { wrap = false }
    t.equal(held(-3, 0.3, 0.4), held(0, 0.3, 0.4))
  end
  t.equal({ (noise + z):sample({ size = { 8, 8, 8 }, endpoint = false }):tiles() }, { true, true, false })
  t.equal({ fbm:sample(BOX):tiles() }, { false, false, false })
end)

nb.check("channels pack in order or by name, and come apart again", function(t)
  local a, b = fbm:sample(BOX), z:sample(BOX)
  local packed = nb.volume.channels { a, b = b, a = 0.5 }
  t.equal({ packed:channel_count() }, { 4, false })
  t.equal({ packed:get(1, 2, 3) }, { a:get(1, 2, 3), 0, b:get(1, 2, 3), 0.5 })
  t.equal(packed:channel(3):checksum(), b:checksum())
  t.equal(nb.type(packed:slice(0)), "image")
  for message, call in pairs {
    ["must be the same size"] = function()
      nb.volume.channels { a, fbm:sample { size = { 2, 2, 2 } } }
    end,
    ["only four"] = function()
      nb.volume.channels { a, a, a, a, a }
    end,
    ["must be a volume"] = function()
      nb.volume.channels { 1, 2 }
    end,
    ["volume:channel(1):to_field()"] = function()
      packed:to_field()
    end,
  } do
    t.fails(call, message)
  end
end)

nb.check("a colour field gives a volume in colour, whose slices are its images", function(t)
  local color = fbm:ramp("viridis", { range = { -1, 1 } })
  local volume = color:sample(BOX)
  t.equal({ tostring(volume), volume:channel_count() }, { "volume (7 x 5 x 6, in colour)", 3, true })
  local flat = { size = { 7, 5 }, from = { 0.3, -1.2 }, to = { 2.9, 0.4 }, z = 2.1 }
  t.equal(volume:slice(0):checksum(), color:sample(flat):checksum())
  t.equal(volume:to_field():sample(flat):checksum(), color:sample(flat):checksum())
  t.equal((color:with_alpha(z):sample(BOX):channel_count()), 4)
  t.equal(color:cubemap({ size = 1 }):face("+z"):get(0, 0), color:sample({ size = 1, z = 1 }):get(0, 0))
end)

nb.check("volumes take the pointwise operations, and a field beside one is sampled where it lies", function(t)
  local volume = fbm:sample(BOX)
  t.equal((volume - fbm):abs():stats().max, 0)
  t.near(
    (2 * volume + z):clamp(-9, 9):get(1, 2, 3),
    2 * volume:get(1, 2, 3) + select(3, volume:position(1, 2, 3)),
    1e-6
  )
  local tile = nb.noise
    .perlin({ dimensions = 3, frequency = 2, period = 2 })
    :sample { size = { 6, 6, 6 }, endpoint = false }
  t.equal({ (tile:abs() * (y + 0 * z)):tiles() }, { true, false, true })
  t.fails(function()
    return volume + tile
  end, "must be the same size")
end)

nb.check("volumes, cube maps and their fields cross from an answer, and are compared", function(t)
  local code = [[
    local f = require("noisebox").field.z * %s
    local volume = f:sample { size = { 2, 2, 3 } }
    return %s]]
  for made, detail in pairs {
    volume = "the sample in column 0, row 0 of slice 1",
    ["f:cubemap { size = 2 }"] = "of face +x",
    ["volume:to_field()"] = "the value at (0, 0, 1) is 2",
  } do
    local exercise = require("noisebox.check.exercise.declaration").read {
      name = "deep",
      starter = code:format(2, made),
      solution = code:format(1, made),
      check = function(tester, answer, solution)
        tester.same(answer, solution)
      end,
    }
    local judge, patient = require("noisebox.check.exercise").judge, { seconds = 600, mebibytes = 512 }
    t.equal(judge(exercise, exercise.solution, patient).result, "pass")
    local verdict = judge(exercise, exercise.starter, patient)
    t.equal(verdict.detail:find(detail, 1, true) and detail or verdict.detail, detail)
  end
end)

nb.check("a field that is packed with a volume is sampled where the volume's samples lie", function(t)
  local field = nb.noise.perlin { dimensions = 3, frequency = 2, period = 2 }
  local box = { size = { 5, 4, 3 }, endpoint = false }
  local packed = nb.volume.channels { field + 1, field:sample(box) }
  t.equal(packed:channel(1):checksum(), (field + 1):sample(box):checksum())
  t.equal({ packed:tiles() }, { true, true, true })
end)
