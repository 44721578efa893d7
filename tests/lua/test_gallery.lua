-- The gallery: what its parameters do, how it moves, and what it keeps from one frame to the next.
local nb = require "noisebox"
local gallery = nb.load "gallery"

local function picture(values, moment)
  values.quality, moment = values.quality or "low", moment or {}
  return gallery:render(values, { size = { 192, 120 }, preset = moment.preset, time = moment.time })
end

local function share_changed(a, b, tolerance)
  return select(2, a:difference(b, tolerance)) / (192 * 120)
end

local function grid_at(time, values)
  return gallery:build(values, { time = time }).grid
end

nb.check("the terrain is Perlin fBm at every vertex, at each quality", function(t)
  local settings = { seed = 3, octaves = 4, persistence = 0.6, lacunarity = 2.3, fade = "smoothstep" }
  local grid = gallery:build(settings).grid
  t.equal(grid:checksum(), nb.noise.fbm(settings):sample(grid:sampling()):checksum())
  for quality, side in pairs { low = 65, normal = 129, high = 257 } do
    t.equal({ gallery:build { quality = quality }.grid:size() }, { side, side })
  end
  t.equal({ gallery:build { resolution = 40 }.grid:extent() }, { grid:extent() })
end)

nb.check("no octave falls on lattice points alone", function(t)
  for _, scale in ipairs { 2, 4, 8 } do
    local five, six =
      gallery:build { scale = scale, octaves = 5 }.grid, gallery:build { scale = scale, octaves = 6 }.grid
    t.within((six * 63 - five * 62):stats().std, 0.1, 0.35, "the sixth octave's deviation at scale " .. scale)
  end
end)

nb.check("the octave graph adds up to the terrain, also while it morphs", function(t)
  for _, shape in ipairs { "plain", "ridged", "billowy" } do
    local model, sum = gallery:build({ shape = shape, animate = "morph" }, { time = 0.7 }), 0
    for _, octave in ipairs(model.workbench.octaves()) do
      sum = sum + octave.field(1.3, 2.1)
    end
    t.near(sum, model.field(1.3, 2.1), 1e-12)
    local stats = gallery:build { shape = shape, scale = 32, octaves = 1 }.grid:stats()
    t.near(stats.mean, 0, 0.02, shape .. ": mean")
    t.near(stats.std, 0.216, 0.02, shape .. ": deviation")
  end
end)

nb.check("every parameter changes the picture", function(t)
  local others = { number = 0.25, seed = 8, integer = 2 }
  local own = { scale = 4, lacunarity = 3, resolution = 17 }
  local plain = picture({}, { time = 3 })
  for _, declared in ipairs(gallery.params) do
    if declared.group ~= "Camera" and declared.group ~= "View" and declared.kind ~= "file" then
      local value = own[declared.name] or others[declared.kind] or not declared.default
      if declared.choices then value = declared.choices[#declared.choices] end
      t.ok(share_changed(plain, picture({ [declared.name] = value }, { time = 3 }), 2) > 0.001, declared.name)
    end
  end
end)

nb.check("the presets differ clearly from one another", function(t)
  local MAP_SHARE = 0.55 -- of the picture
  local pictures, least = {}, 1
  for i, preset in ipairs(gallery.presets) do
    pictures[i] = picture({ view = "map" }, { preset = preset.name })
    for k = 1, i - 1 do
      least = math.min(least, share_changed(pictures[i], pictures[k], 24))
    end
  end
  t.ok(#pictures >= 8)
  t.within(least / MAP_SHARE, 0.5, 1.1, "the least share of the map that differs")
end)

nb.check("seeds jump and morph through the same worlds, and every motion loops", function(t)
  local eighth = grid_at(0, { seed = 8 }):checksum()
  t.equal(grid_at(3.9, { animate = "jump" }):checksum(), eighth)
  t.equal(grid_at(2, { animate = "morph" }):checksum(), eighth)
  t.within(grid_at(1, { animate = "morph", scale = 32 }):stats().std, 0.115, 0.135, "the deviation halfway")
  local moving = { animate = "morph", drift = true, turntable = true }
  for _, time in ipairs { 2, 24 } do
    t.within(
      share_changed(picture(moving, { time = time - 1e-4 }), picture(moving, { time = time }), 24),
      0,
      0.002
    )
  end
end)

nb.check("a change redoes only what depends on it", function(t)
  local sketch = nb.sketch { params = nb.parts.params(), build = nb.parts.landscape }
  local player, pieces = require("noisebox.sketch.player").new(sketch), nil
  local function redone(values)
    player:apply(values)
    local model, p = player:model()
    local now = { grid = model.grid }
    for _, object in ipairs(nb.parts.exhibit(p, model).objects) do
      now[object.name] = object.name == "vase" and object.material.texture or object.mesh
    end
    local names = {}
    for name, piece in pairs(pieces or {}) do
      if not rawequal(now[name], piece) then names[#names + 1] = name end
    end
    table.sort(names)
    pieces = now
    return table.concat(names, " ")
  end
  redone {}
  t.equal(redone { lattice = true, camera_turn = 5, turntable = true }, "")
  t.equal(redone { water_level = 0.1 }, "terrain water")
  t.equal(redone { bands = 2 }, "vase")
  t.equal(redone { lacunarity = 3 }, "grid terrain water")
  t.equal(redone { octaves = 3 }, "grid terrain vase water")
  t.equal(redone { seed = 1 }, "grid terrain vase water")
end)

nb.check("the workbench's model check passes for each fade", function(t)
  for _, fade in ipairs { "quintic", "smoothstep", "linear" } do
    local checks = gallery:build { fade = fade }.workbench.checks()
    t.equal(#checks, 4)
    checks[3].body(t)
  end
end)

nb.check("the marble is the terrain's own noise", function(t)
  local function marble(values)
    values.view, values.quality = "marble", "low"
    return nb.load("gallery"):render(values, { size = 128 })
  end
  local usual = marble {}
  for _, values in ipairs { { persistence = 0.9 }, { fade = "linear" }, { octaves = 2 } } do
    t.ok(marble(values):difference(usual) > 0, nb.json(values))
  end
  local options = { seed = 3, octaves = 4, persistence = 0.8, fade = "smoothstep" }
  local own = nb.parts.marble(options)
  options.frequency, options.period, options.normalize = 4, { 4, 0 }, false
  local defined = (2 * math.pi * (4 * nb.field.y + 2 * nb.noise.turbulence(options))):sin()
  t.near(own(0.31, 0.77), defined(0.31, 0.77), 1e-9)
end)
