-- The gallery's parts, and the natural way of showing each kind of thing.
local nb = require "noisebox"
local parts = nb.parts

local hills = nb.noise.fbm { seed = 7 }
local function sampled(field)
  return field:sample { size = 33, from = { 0.5, 0.5 }, to = { 3.5, 3.5 } }
end

local function show(thing, width, height, params)
  local canvas = nb.image.new(width or 160, height or 120)
  return nb.show.draw(canvas, thing, { params = params or {} }), canvas
end

local function relief_of(terrain)
  local stats = terrain.grid:stats()
  return (stats.max - stats.min) * terrain.height
end

nb.check("terrain in metres keeps its true proportions, and noise of any size is made to fit", function(t)
  local real = (900 + 400 * hills:scale(3000)):sample { size = { 41, 21 }, to = { 8000, 4000 } }
  local terrain = show(real).terrain
  t.equal(terrain.size, { 2, 1 })
  t.near(terrain.height, 2 / 8000, 1e-12)
  t.equal(terrain.level, nil)
  t.near(parts.terrain(real, { exaggerate = 1.5 }).height, 3 / 8000, 1e-12)
  for _, gain in ipairs { 1e-6, 1, 1e6 } do
    t.within(relief_of(parts.terrain(sampled(gain * hills))), 0.149, 0.901)
  end
end)

nb.check("terrain stands on the plinth, even when it leaves its range", function(t)
  for _, range in ipairs { { -1, 1 }, { -0.01, 0.01 } } do
    local terrain = parts.terrain(sampled(hills), { range = range })
    t.near(terrain.mesh:bounds()[2] + terrain.lift, 0, 1e-6)
  end
end)

nb.check("a plinth of any size and place is fitted under the terrain", function(t)
  local block = nb.mesh.box { size = { 500, 100, 500 } }:transform { position = { 70, -900, 3 } }
  local scene = parts.scene { parts.terrain(sampled(hills)), plinth = block }
  local plinth = scene.objects[2]
  local low, high = block:transform { scale = plinth.scale, position = plinth.position }:bounds()
  t.near(high[2], 0, 1e-6)
  t.near(low[1], -high[1], 1e-6)
  t.within(high[1], 1.05, 1.3)
  t.near(scene.floor.height, low[2], 1e-6)
end)

nb.check("the zero contour meets every lattice point, and the arrows point uphill", function(t)
  local noise = nb.noise.perlin { seed = 7 }
  local terrain = parts.terrain(noise:sample { size = 129, from = { 0.43, 0.43 }, to = { 3.43, 3.43 } })
  local lattice, contour =
    parts.lattice(terrain, { gradients = noise }), parts.contours(terrain, 0).lines[1].points
  local dots, arrows = lattice.lines[3].points, lattice.lines[2].points
  t.equal(#dots, 3 * 9)
  for i = 1, #dots, 3 do
    local nearest = math.huge
    for k = 1, #contour, 3 do
      local x, y, z = contour[k] - dots[i], contour[k + 1] - dots[i + 1], contour[k + 2] - dots[i + 2]
      nearest = math.min(nearest, math.sqrt(x * x + y * y + z * z))
    end
    t.within(nearest, 0, 2 / 128)
  end
  local dx, dy = noise:gradient(1, 1)
  t.near(math.atan(arrows[6] - arrows[3], arrows[4] - arrows[1]), math.atan(dy, dx), 1e-3)
  local level = parts.lattice(terrain, { gradients = nb.noise.value { fade = "smoothstep" } })
  t.equal(level.lines[2].points, {}, "value noise is level there")
end)

nb.check("a hill hides the lines behind it", function(t)
  local ridge = (nb.field.y - 0.5):abs():smoothstep(0.2, 0)
  local terrain = parts.terrain(ridge:sample { size = 33 }, { height = 0.8 })
  local function pixels_of_line_at(y)
    local line = parts.paths(terrain, { { 0.4, y, 0.6, y } }, { color = "#ff00ff", width = 3 })
    local _, with = show(parts.scene { terrain, line })
    local _, without = show(parts.scene { terrain })
    return (select(2, with:difference(without)))
  end
  t.ok(pixels_of_line_at(0.8) > 20)
  t.equal(pixels_of_line_at(0.25), 0)
end)

nb.check("trees stand on the ground", function(t)
  local terrain = parts.terrain(sampled(hills))
  local copies = parts.trees(terrain, { { 2, 2 }, { 9, 9 } }).objects[1].copies
  t.equal(#copies, 1)
  t.near(copies[1].position[2], terrain.lift + terrain.height * hills(2, 2), 1e-5)
  t.equal(parts.place(terrain, 2, 2), copies[1].position)
  t.equal(parts.place(terrain, 9, 9), nil)
end)

nb.check("marble follows its formula, and wraps in value and slope", function(t)
  local marble = parts.marble { seed = 5, bands = 3, turbulence = 1.5 }
  local sum = nb.noise.turbulence { seed = 5, frequency = 4, period = { 4, 0 }, normalize = false }
  for v = 0.03, 1, 0.1 do
    t.near(marble(0.37, v), math.sin(2 * math.pi * (3 * v + 1.5 * sum(0.37, v))), 1e-9)
    t.near(marble(1, v), marble(0, v), 1e-9)
    t.near(marble:gradient(1 - 1e-9, v), marble:gradient(1e-9, v), 1e-3)
  end
  local unwrapped = parts.marble { seed = 5, wrap = "none" }
  t.ok(math.abs(unwrapped(1, 0.33) - unwrapped(0, 0.33)) > 0.01)
  t.near(
    parts.marble { seed = 5, next_seed = 6, morph = 1 }(0.3, 0.6),
    parts.marble { seed = 6 }(0.3, 0.6),
    1e-9
  )
end)

nb.check("everything is in the picture, whatever its shape and the turntable's angle", function(t)
  local terrain, vase = parts.terrain(sampled(hills)), parts.vase(nb.image.new(2, 2))
  for _, size in ipairs { { 160, 40 }, { 80, 50 }, { 40, 120 } } do
    for _, spin in ipairs { false, 0, 100, 250 } do
      local scene = show(parts.scene { terrain, vase, spin = spin or nil }, size[1], size[2]).scene
      for _, object in ipairs(scene.objects) do
        local placed = object.mesh:transform { position = object.position, scale = object.scale }
        for _, corner in ipairs { placed:bounds() } do
          local x, y = nb.scene.project(scene.camera, size[1], size[2], corner)
          t.ok(x > 0 and x < size[1] and y > 0 and y < size[2])
        end
      end
    end
  end
end)

nb.check("high water and your own lines are in the picture too", function(t)
  local function shows(contents, point)
    local x, y = nb.scene.project(show(parts.scene(contents)).scene.camera, 160, 120, point)
    t.ok(x and x > 0 and x < 160 and y > 0 and y < 120)
  end
  local flooded = parts.terrain(sampled(hills), { height = 2, level = 1 })
  for _, view in ipairs { "gallery", "terrain" } do
    shows({ flooded, parts.water(flooded), view = view }, { -1, flooded.lift + 2, -1 })
  end
  local mast = { points = { 0, 0, 0, 0, 9, 0 }, position = { 20, 0, 0 } }
  shows({ mast }, { 20, 9, 0 })
  shows({ flooded, mast, { points = {} } }, { 20, 9, 0 })
end)

nb.check("the probe reads the value under the pointer", function(t)
  local shown = show(sampled(hills), 320, 240, { camera_turn = 30, camera_tilt = 50 })
  local value, x, y =
    shown.probe(nb.scene.project(shown.scene.camera, 320, 240, parts.place(shown.terrain, 1.25, 2.75)))
  t.equal({ x, y }, { 1.25, 2.75 })
  t.near(value, hills(x, y), 1e-5)
  t.equal(shown.probe(1, 1), nil)
  value, x, y = show(hills, 320, 240).probe(150, 100)
  t.equal(value, hills(x, y))
end)

nb.check("each kind of thing is shown, and follows the camera", function(t)
  local grid = sampled(hills)
  local things = {
    field = hills,
    grid = grid,
    image = grid:image(),
    mesh = nb.mesh.box(),
    scene = parts.scene { parts.terrain(grid) },
  }
  for kind, thing in pairs(things) do
    local shown, plain = show(thing)
    local _, zoomed = show({ show = thing }, nil, nil, { camera_zoom = 2 })
    t.equal(shown.kind, kind)
    t.ok(select(2, plain:difference(zoomed)) > 500, kind)
  end
  t.equal(
    { nb.show.can_draw {}, nb.show.can_draw(3), nb.show.can_draw(nb.random()) },
    { false, false, false }
  )
end)

nb.check("a grid that is changed in place is shown anew", function(t)
  local grid = sampled(hills)
  local _, before = show(grid)
  grid:set(16, 16, 0.9)
  t.ok(select(2, show(grid)):checksum() ~= before:checksum())
end)

nb.check("flat, thin and holed grids can be shown", function(t)
  local holed = sampled(hills)
  holed:set(0, 0, 0 / 0)
  for _, grid in ipairs {
    nb.grid.new(1),
    nb.grid.new(9, 1),
    nb.grid.new(2),
    nb.grid.new(4, 4, { value = 1e9 }),
    holed,
  } do
    t.equal(show(grid, 32, 24).grid, grid)
  end
end)

nb.check("parts.params keeps off the panel what is not listed", function(t)
  local shown, defaults = {}, {}
  for _, declared in
    ipairs(parts.params { "seed", "Marble", nb.param.toggle("mine", true), octaves = 1, water = false })
  do
    if not declared.hidden then shown[#shown + 1] = declared.name end
    defaults[declared.name] = declared.default
  end
  t.equal(shown, { "mine", "seed", "bands", "turbulence", "stone" })
  t.equal({ defaults.octaves, defaults.water }, { 1, false })
end)

nb.check("mistakes are named", function(t)
  local grid = sampled(hills)
  t.fails(function()
    parts.params { octavs = 1 }
  end, "octaves")
  t.fails(function()
    parts.terrain(hills)
  end, "must be a grid")
  t.fails(function()
    parts.terrain(grid, { range = { 1, 0 } })
  end, "range must be")
  t.fails(function()
    parts.water(grid)
  end, "parts.terrain")
  t.fails(function()
    parts.scene { grid }
  end, "item 1")
  t.fails(function()
    parts.lattice(parts.terrain(grid), { frequency = 1e6 })
  end, "lines across")
  t.fails(function()
    show "text"
  end, "cannot show")
end)

nb.check("terrain of no height has no water, which would lie in its very plane", function(t)
  t.equal(parts.water(parts.terrain(sampled(hills), { height = 0 })), {})
  t.equal(#parts.water(parts.terrain(sampled(hills), { height = 0.01 })).objects, 1)
end)

nb.check("nothing that a scene is given is dropped in silence", function(t)
  local box, vase = nb.mesh.box(), parts.vase(nb.image.new(2, 2))
  for words, contents in pairs {
    ["item 2 of the scene must be a part"] = { {}, { shape = box } },
    ["{ objects = list }"] = { { { mesh = box }, { mesh = box } } },
    ["one vase"] = { vase, vase },
    ["flat list of numbers"] = { { points = { { 0, 0, 0 }, { 1, 1, 1 } } } },
  } do
    t.fails(function()
      show(parts.scene(contents))
    end, words)
  end
  t.equal(#parts.scene({ { objects = { { mesh = box }, { mesh = box } } } }).objects, 2)
  t.fails(function()
    parts.trees(parts.terrain(sampled(hills)), { 1, 1 })
  end, "a list of {x, y}")
end)
