-- Volumes and cube maps in files: RAW with its note, PNG atlases, and the bytes of KTX2 and DDS.
local nb = require "noisebox"
local support = require("noisebox.native").support
local x, y, z = nb.field.x, nb.field.y, nb.field.z

-- Each sample's value is its place in the file: x first, then y, then z.
local counting = (x + 4 * y + 12 * z):sample { size = { 4, 3, 6 }, to = { 3, 2, 5 } }
local BYTES = { bits = 8, range = { 0, 255 } }
local tile = nb.noise
  .perlin({ dimensions = 3, frequency = 2, period = 2 })
  :sample { size = { 5, 4, 3 }, endpoint = false }

local function bytes_of(thing, name, options)
  return nb.read(nb.save(name, thing, options).paths[1])
end

local function level_of_ktx2(bytes, level)
  local offset, length = string.unpack("<I8I8", bytes, 81 + 24 * level)
  return bytes:sub(offset + 1, offset + length)
end

nb.check("a RAW file runs along x, then y, then z, with channels side by side", function(t)
  local expected = {}
  for i = 1, 72 do
    expected[i] = i - 1
  end
  t.equal({ bytes_of(counting, "counting.raw", BYTES):byte(1, -1) }, expected)
  local packed = nb.volume.channels { counting, 255 - counting }
  t.equal({ bytes_of(packed, "packed.raw", BYTES):byte(1, 4) }, { 0, 255, 1, 254 })
end)

nb.check("a RAW file loads back with its range, box and tiling", function(t)
  for bits, tolerance in pairs { [8] = 1 / 255, [16] = 1 / 65535, [32] = 0 } do
    local loaded = nb.volume.load(tile:save(bits .. ".raw", { bits = bits }).paths[1])
    t.within((loaded - tile):abs():stats().max, 0, 1.1 * tolerance)
    t.equal({ loaded:extent() }, { tile:extent() })
    t.equal({ loaded:tiles() }, { true, true, true })
  end
  local colors = nb.field.rgb(x, y, z):sample { size = { 2, 2, 2 } }
  local loaded = nb.volume.load(colors:save("colors.raw").paths[1])
  t.equal({ tostring(loaded), loaded:checksum() }, { tostring(colors), colors:checksum() })
end)

nb.check("the stored samples open", function(t)
  local sky = (x + 2 * y + 3 * z):cubemap { size = 4 }
  local function load_stored(name, extension, what_dds_lacks)
    return nb.volume.load(
      ("../stored/2/%s.%s"):format(name, extension),
      extension == "dds" and what_dds_lacks or {}
    )
  end
  for _, extension in ipairs { "raw", "png", "ktx2", "dds" } do
    local stored = load_stored("volume", extension, { range = { 0, 100 }, to = { 3, 2, 5 } })
    t.equal({ stored:size() }, { 4, 3, 6 })
    t.equal({ stored:extent() }, { counting:extent() })
    t.within((stored - counting):abs():stats().max, 0, 1e-3)
  end
  for _, extension in ipairs { "png", "ktx2", "dds" } do
    local stored = load_stored("cubemap", extension, { range = { -4, 4 } })
    for _, face in ipairs { "+x", "-x", "+y", "-y", "+z", "-z" } do
      t.near(stored:face(face):values(), sky:face(face):values(), 1e-4)
    end
  end
end)

nb.check("a file with no note needs its size, and a wrong one is refused", function(t)
  local path = nb.write("bare.raw", string.pack(">I2I2I2I2", 0, 65535, 13107, 0))
  local loaded = nb.volume.load(path, { size = { 2, 1, 2 }, byte_order = "big", range = { 10, 20 } })
  t.equal({ loaded:get(1, 0, 0), loaded:get(0, 0, 1) }, { 20, 12 })
  local saved = tile:save "noted.raw"
  local note = nb.read(saved.paths[2])
  local function load_with(name, text, bytes)
    nb.write(name .. ".json", text)
    return nb.volume.load(nb.write(name .. ".raw", bytes or nb.read(saved.paths[1])))
  end
  for message, call in pairs {
    ["give size = { width, height, depth }"] = function()
      nb.volume.load(path)
    end,
    ["it has 8 bytes, but 3 x 3 x 3 samples of 16 bits take 54"] = function()
      nb.volume.load(path, { size = 3 })
    end,
    ["it holds a volume, which nb.volume.load reads"] = function()
      nb.grid.load(saved.paths[1])
    end,
    ["its note is for a grid"] = function()
      nb.volume.load "../stored/2/heights.r16"
    end,
    ["needs a newer noisebox"] = function()
      load_with("newer", (note:gsub('"version": 2', '"version": 3')))
    end,
    ["it has changed since"] = function()
      load_with("changed", note, ("x"):rep(120))
    end,
    ["depth must be a whole number"] = function()
      load_with("deep", (note:gsub('"depth": 3', '"depth": "3"')))
    end,
  } do
    t.fails(call, message)
  end
end)

nb.check("levels need a range and refuse voids, and floats keep voids if told to", function(t)
  t.fails(function()
    (tile * 2):save "unknown.ktx2"
  end, "no range is known for a volume")
  local holed = tile / counting:to_field()
  t.fails(function()
    holed:save("holed.dds", { range = { 0, 1 } })
  end, "has 1 voids")
  t.equal(nb.volume.load(holed:save("holed.raw", { float = true, voids = true }).paths[1]):stats().voids, 1)
  t.equal(counting:save("clamped.dds", { range = { 0, 69 } }).clamped, 2)
end)

nb.check("an atlas has the slices in rows from the top left, with no cell to spare", function(t)
  local saved = counting:save("atlas.png", BYTES)
  local image, texts = nb.image.load(saved.paths[1])
  t.equal({ saved.columns, saved.rows, image:size() }, { 2, 3, 8, 9 })
  t.equal(image:get(4 + 1, 3 + 2), ("#%s"):format(("%02x"):format(1 + 4 * 2 + 12 * 3):rep(3)))
  t.equal(support.from_json(texts["noisebox texture"]).range, BYTES.range)
  t.equal(counting:save("strip.png", { range = BYTES.range, arrangement = "column" }).rows, 6)
  t.equal(
    counting:save("godot.png", { range = BYTES.range, engine = "godot" }).settings[3],
    { "Slices Horizontal", "2" }
  )
end)

nb.check("faces that touch in a cross meet on the cube, and six files are the faces", function(t)
  local cube = nb.field.rgb((x + 1) / 2, (y + 1) / 2, (z + 1) / 2):cubemap { size = 32 }
  local cross = nb.image.load(cube:save("cross.png").paths[1])
  for _, channel in ipairs { cross:channels() } do
    local band, column = channel:crop(0, 32, 128, 32), channel:crop(32, 0, 32, 96)
    t.within((band:crop(1, 0, 127, 32) - band:crop(0, 0, 127, 32)):abs():stats().max, 0, 0.04)
    t.within((column:crop(0, 1, 32, 95) - column:crop(0, 0, 32, 95)):abs():stats().max, 0, 0.04)
  end
  local files = cube:save("sky.png", { arrangement = "files" }).paths
  t.ok(#files == 6 and files[4]:find "sky%-ny%.png$")
  t.equal(nb.image.load(files[4]):checksum(), cube:face("-y"):checksum())
end)

nb.check("a mipmap is the mean of what it covers, odd sides too, and colours mix as light", function(t)
  local bytes = bytes_of(counting, "levels.ktx2", { float = true })
  t.equal(string.unpack("<I4", bytes, 41), 3, "levels")
  t.equal((string.unpack("<f", level_of_ktx2(bytes, 1))), 0.5 + 4 * 1 + 12 * 0.5)
  t.equal(level_of_ktx2(bytes, 2), string.pack("<f", counting:stats().mean))
  local stripes = nb.field.rgb(x, x, x):sample { size = { 2, 1 } }
  t.equal({ level_of_ktx2(bytes_of(stripes, "light.ktx2"), 1):byte(1, -1) }, { 188, 188, 188, 255 })
  local data = nb.image.channels { x:sample { size = { 2, 1 } } }
  t.equal({ level_of_ktx2(bytes_of(data, "data.ktx2"), 1):byte(1, -1) }, { 128, 0, 0, 255 })
  local veiled = nb.field.rgb(x, 0, 0, 1 - x):sample { size = { 2, 1, 1 } }
  t.equal({ level_of_ktx2(bytes_of(veiled, "veiled.ktx2"), 1):byte(1, -1) }, { 0, 0, 0, 128 })
  t.equal(string.unpack("<I4", bytes_of(tile, "alone.ktx2", { mipmaps = false }), 41), 1)
end)

nb.check("half floats round to the nearest, and then to even", function(t)
  local cases = {
    { 1, 0x3C00 },
    { -2, 0xC000 },
    { 0, 0 },
    { 65504, 0x7BFF },
    { 2 ^ -24, 1 },
    { 2 ^ -25, 0 },
    { 2 ^ -14, 0x0400 },
    { 1 + 2 ^ -11, 0x3C00 },
    { 1 + 3 * 2 ^ -11, 0x3C02 },
    { 2 - 2 ^ -12, 0x4000 },
    { 1 / 3, 0x3555 },
  }
  local grid = nb.grid.new(#cases, 1)
  for i, case in ipairs(cases) do
    grid:set(i - 1, 0, case[1])
  end
  local halves = level_of_ktx2(bytes_of(grid, "half.ktx2", { float = true, bits = 16 }), 0)
  for i, case in ipairs(cases) do
    t.equal((string.unpack("<I2", halves, 2 * i - 1)), case[2])
  end
  t.fails(function()
    (grid * 2):save("over.dds", { float = true, bits = 16 })
  end, "beyond 65504")
end)

nb.check("a DDS file has the texels of a KTX2, a face at a time, under a header that says so", function(t)
  local cube = x:ramp("magma", { range = { -1, 1 } }):cubemap { size = 2 }
  local ktx2, dds = bytes_of(cube, "cube.ktx2"), bytes_of(cube, "cube.dds")
  local faces = {}
  for face = 0, 5 do
    faces[face + 1] = level_of_ktx2(ktx2, 0):sub(16 * face + 1, 16 * face + 16)
      .. level_of_ktx2(ktx2, 1):sub(4 * face + 1, 4 * face + 4)
  end
  t.equal(dds:sub(149), table.concat(faces))
  t.equal(
    { string.unpack("<I4I4c12I4I4I4I4", dds, 109) },
    { 0x401008, 0xFE00, ("\0"):rep(12), 29, 3, 4, 1, 145 }
  )
  dds = bytes_of(counting, "volume.dds", BYTES)
  t.equal({ string.unpack("<c4I4I4I4I4I4I4I4", dds) }, { "DDS ", 124, 0x82100F, 3, 4, 4, 6, 3, 33 })
  t.equal({ dds:sub(85, 88), string.unpack("<I4I4", dds, 129) }, { "DX10", 61, 4, 137 })
  t.equal(#dds, 148 + 72 + 6 + 1)
end)

local function largest_difference(a, b)
  local largest = 0
  for channel = 1, a:channel_count() do
    local first, second = support.volumes.lookup(a, channel), support.volumes.lookup(b, channel)
    local box = { size = 7, from = { -1, -1, 0 }, to = { 1, 1, 5 } }
    largest = math.max(largest, (first - second):abs():sample(box):stats().max)
  end
  return largest
end

nb.check("every texture that is saved loads back", function(t)
  local grey = 0.5 + 0.4 * (3 * x + 5 * y + 7 * z):sin()
  local color, box = nb.field.rgb(grey, 1 - grey, grey ^ 2), { size = { 5, 4, 3 } }
  local volume = grey:sample(box)
  local things = {
    volume,
    nb.volume.channels { volume, 1 - volume },
    nb.volume.channels { volume, 1 - volume, 0.25 },
    nb.volume.channels { volume, 1 - volume, 0.25, volume:below(0.5) },
    color:sample(box),
    nb.field.rgb(grey, x, y, z):sample(box),
    grey:cubemap { size = 5 },
    color:cubemap { size = 4 },
  }
  local kinds = { { 8, false, 0.002 }, { 16, false, 1e-4 }, { 16, true, 5e-4 }, { 32, true, 1e-6 } }
  for _, thing in ipairs(things) do
    for _, name in ipairs { "back.ktx2", "back.dds", "back.png" } do
      for _, kind in ipairs(kinds) do
        local bits, float, tolerance = table.unpack(kind)
        local is_kept = name ~= "back.dds" or bits == 8 or not select(2, thing:channel_count())
        if is_kept and not (float and name == "back.png") then
          local saved =
            thing:save(name, { bits = bits, float = float, range = not float and { 0, 1 } or nil })
          local loaded = nb.volume.load(saved.paths[1])
          t.equal(tostring(loaded), tostring(thing))
          t.within(largest_difference(thing, loaded), 0, tolerance)
        end
      end
    end
  end
end)

nb.check("KTX2 and PNG keep the range, box and tiling, and a flat texture is one slice", function(t)
  for _, name in ipairs { "tile.ktx2", "tile.png" } do
    local loaded = nb.volume.load(tile:save(name).paths[1])
    t.within((loaded - tile):abs():stats().max, 0, 2e-5)
    t.equal({ { loaded:extent() }, loaded:tiles() }, { { tile:extent() }, true, true, true })
  end
  local flat = nb.volume.load(tile:slice(1):save("flat.dds", { bits = 32 }).paths[1])
  t.equal(flat:get(3, 2, 0), tile:get(3, 2, 1))
  local foreign = nb.image.load(counting:save("ours.png", BYTES).paths[1]):save "foreign.png"
  t.equal(nb.volume.load(foreign.paths[1], { size = { 4, 3, 6 }, range = BYTES.range }):get(1, 2, 3), 45)
end)

nb.check("a texture that is cut short or damaged is refused by name, or loads", function(t)
  for _, name in ipairs { "hurt.ktx2", "hurt.dds" } do
    local bytes = bytes_of(x:cubemap { size = 2 }, name, { mipmaps = false, range = { -1, 1 } })
    local function load_with(changed)
      return pcall(nb.volume.load, nb.write("changed-" .. name, changed))
    end
    for at = 1, #bytes - 1, 7 do
      t.ok(select(2, load_with(bytes:sub(1, at))):find(name, 1, true) ~= nil)
    end
    for at = 1, 148, 3 do
      local is_loaded, result = load_with(bytes:sub(1, at - 1) .. "\xff" .. bytes:sub(at + 1))
      t.ok(is_loaded or result:find(name, 1, true) ~= nil)
    end
  end
  local faces = x:cubemap({ size = 2 }):save("one.png", { arrangement = "files", range = { -1, 1 } })
  local plain = nb.image.new(4, 4):save "plain.png"
  for message, call in pairs {
    ["just one face"] = { nb.volume.load, faces.paths[2] },
    ["give size"] = { nb.volume.load, plain.paths[1] },
    ["is not 3 slices of 3 x 3"] = { nb.volume.load, plain.paths[1], { size = 3 } },
    ["nb.volume.load reads it"] = { nb.image.load, tile:save("image.dds").paths[1] },
  } do
    t.fails(function()
      call[1](call[2], call[3])
    end, message)
  end
end)

nb.check("the Export dialog offers only sizes that suit what is exported", function(t)
  local function offered(model, exports, view)
    local sketch = nb.sketch {
      exports = exports,
      build = function()
        return model
      end,
    }
    local player = require("noisebox.sketch.player").new(sketch)
    player:set("view_samples", 32)
    player:set("view_as", view or "map")
    player:picture { 200, 120 }
    return require("noisebox.sketch.export_sides").offered(player)
  end
  local box, cube = nb.mesh.box(), z:cubemap { size = 2 }
  t.equal(offered(tile)[1], 32)
  t.equal(offered(z, nil, "smooth")[1], 32)
  t.equal(offered({ box = box, cube = cube, show = box }, { "box", "cube" })[1], 256)
  t.equal(offered(nb.volume.channels { tile, 1 }), {})
  t.equal(offered(box), {})
  t.equal(offered(z), nil)
  t.equal(offered(nb.field.rgb(z, 0, 0))[1], 512)
  t.equal(offered({ cube = cube, land = tile:slice(0), show = box }, { "cube", "land" }), nil)
end)
