-- Scenes as scripts use them: cameras, materials, copies, lines, picking and refusals.
local nb = require "noisebox"

local SIDE = 64
local ABOVE = { position = { 0, 10, 0 }, target = { 0, 0, 0 }, orthographic = 4 } -- 16 pixels to a unit
local square, cube = nb.mesh.plane { size = 2 }, nb.mesh.box()

local function draw(scene, size)
  local image = nb.image.new(size or SIDE, size or SIDE)
  scene.camera = scene.camera or ABOVE
  if scene.backdrop == nil then scene.backdrop = "#000000" end
  image:scene(scene)
  return image
end

local function green(image, x, y)
  return tonumber(image:get(x, y):sub(4, 5), 16)
end

local function linear(level)
  local x = level / 255
  return x <= 0.04045 and x / 12.92 or ((x + 0.055) / 1.055) ^ 2.4
end

local function flat(color, y, more)
  local material = more or {}
  material.color, material.unlit = color, true
  return { mesh = square, position = { 0, y or 0, 0 }, material = material }
end

nb.check("every level of an unlit colour, a texture and a backdrop comes out exactly", function(t)
  for level = 0, 255 do
    local color = ("#%02x%02x%02x"):format(level, 255 - level, level * 7 % 256)
    local wanted = nb.image.new(16, 16, { color = color })
    local camera = { position = { 0, 1, 0 }, orthographic = 1 }
    t.equal(draw({ backdrop = color }, 16):checksum(), wanted:checksum())
    for _, object in ipairs { flat(color), flat("#ffffff", 0, { texture = wanted }) } do
      t.equal(
        draw({ camera = camera, objects = { object }, shadows = false }, 16):checksum(),
        wanted:checksum()
      )
    end
  end
end)

nb.check("the nearer surface wins, in either order, and backs are hidden", function(t)
  local near, far = flat("#ff0000", 1), flat("#0000ff", 0)
  t.equal(draw({ objects = { near, far } }):get(32, 32), "#ff0000")
  t.equal(draw({ objects = { far, near } }):get(32, 32), "#ff0000")
  near.scale = { -1, 1, 1 }
  t.equal(draw({ objects = { far, near } }):get(32, 32), "#ff0000")
  near.rotation = { 180, 0, 0 }
  t.equal(draw({ objects = { far, near } }):get(32, 32), "#0000ff")
  near.material.two_sided = true
  t.equal(draw({ objects = { far, near } }):get(32, 32), "#ff0000")
end)

nb.check("see-through layers blend in linear light, by depth and not by order", function(t)
  local white, black = flat("#ffffff", 1, { opacity = 0.5 }), flat("#000000", 2, { opacity = 0.5 })
  t.near(linear(green(draw { objects = { white } }, 32, 32)), 0.5, 0.006)
  t.near(linear(green(draw { objects = { black, white } }, 32, 32)), 0.25, 0.006)
  t.equal(draw({ objects = { black, white } }):checksum(), draw({ objects = { white, black } }):checksum())
end)

nb.check("a liquid's deep colour grows with the distance through it", function(t)
  for _, camera in ipairs { ABOVE, { position = { 0, 10, 0 }, fov = 20 } } do
    for _, depth in ipairs { 0.01, 0.5, 1, 3 } do
      local water = flat("#000000", 0, { opacity = 0, deep_color = "#ffffff", clarity = 0.5 })
      local image = draw { camera = camera, objects = { water, flat("#000000", -depth) } }
      t.near(linear(green(image, 32, 32)), 1 - math.exp(-depth / 0.5), 0.015)
    end
  end
end)

nb.check("textures are perspective-correct, with their top towards -Z", function(t)
  local texture = nb.image.new(256, 256, { color = "#000000" })
  texture:rect(0, 0, 128, 128, { fill = "#ffffff" })
  local camera = { position = { 0.3, 1, 1.6 }, fov = 80 }
  local image = draw({ camera = camera, objects = { flat("#ffffff", 0, { texture = texture }) } }, 256)
  local function seen(x, z)
    local column, row = nb.scene.project(camera, 256, 256, { x, 0, z })
    return green(image, math.floor(column), math.floor(row))
  end
  t.equal(seen(-0.08, -0.08), 255)
  t.equal(seen(0.08, -0.08), 0)
  t.equal(seen(-0.08, 0.08), 0)
end)

nb.check("a fine pattern is averaged in linear light instead of shimmering", function(t)
  local stripes = nb.image.new(512, 512, { color = "#000000" })
  for x = 0, 511, 2 do
    stripes:rect(x, 0, 1, 512, { fill = "#ffffff" })
  end
  local camera = { position = { 0.4, 1.5, 1 }, fov = 20 }
  local image = draw { camera = camera, objects = { flat("#ffffff", 0, { texture = stripes }) } }
  t.within(image:difference(nb.image.new(SIDE, SIDE, { color = "#bcbcbc" })), 0, 1)
end)

nb.check("wrap says what lies beyond a texture's edge", function(t)
  local texture = nb.image.new(2, 2, { color = "#ffffff" })
  texture:set(0, 0, "#000000")
  local function edges(wrap)
    local image = draw { objects = { flat("#ffffff", 0, { texture = texture, wrap = wrap }) } }
    return ("%s %s"):format(green(image, 16, 23) > 100, green(image, 23, 16) > 100)
  end
  t.equal(edges "clamp", "false false")
  t.equal(edges "around", "true false")
  t.equal(edges "repeat", "true true")
end)

nb.check("copies are the same as separate objects", function(t)
  local random, copies, objects = nb.random(5), {}, {}
  for i = 1, 200 do
    local position, color =
      { random:range(-2, 2), random(), random:range(-2, 2) }, nb.color.hsl(i * 7, 0.6, 0.5)
    copies[i] = { position = position, rotation = { i, 2 * i, 0 }, scale = 0.2, color = color }
    objects[i] = {
      mesh = cube,
      position = position,
      rotation = { i, 2 * i, 0 },
      scale = 0.2,
      material = { color = color },
    }
  end
  local together = draw { objects = { { mesh = cube, copies = copies } } }
  t.equal(together:checksum(), draw({ objects = objects }):checksum())
  t.equal(draw({ objects = { { mesh = cube, copies = {} } } }):checksum(), draw({}):checksum())
end)

nb.check("a scene far from the origin looks the same", function(t)
  local function at(x)
    local camera = { position = { x + 2, 2, 3 }, target = { x, 0, 0 } }
    return draw {
      camera = camera,
      objects = { { mesh = nb.mesh.sphere(), position = { x, 0, 0 } } },
      shadows = false,
    }
  end
  t.within(at(0):difference(at(1e6)), 0, 1)
end)

nb.check("a line carries the same ink at any angle and offset", function(t)
  for _, width in ipairs { 0.5, 1, 3 } do
    for step = 0, 10 do
      local slope, ink = step / 10, 0
      local image =
        draw { lines = { { points = { -3, 0, -3 * slope, 3, 0, 3 * slope + 0.01 * step }, width = width } } }
      for x = 22, 41 do
        for y = 10, 54 do
          ink = ink + linear(green(image, x, y))
        end
      end
      t.near(ink / 20 / math.sqrt(1 + slope * slope) / width, 1, 0.13)
    end
  end
end)

nb.check("solids hide lines and dots, except those that lie on them or are on top", function(t)
  local function seen(y, more)
    local lines = more or {}
    lines.points, lines.width = { -1.5, y, 0, 1.5, y, 0 }, 4
    local image = draw { objects = { flat "#000080" }, lines = { lines } }
    return green(image, 32, 32), green(image, 8, 32)
  end
  t.equal(seen(0), 255)
  t.equal(seen(-2), 0)
  t.equal(select(2, seen(-2)), 255)
  t.equal(seen(-2, { on_top = true }), 255)
  local between, on = seen(1, { mode = "dots" })
  t.ok(between == 0 and on == 255)
end)

nb.check("a see-through path is no darker at its joints", function(t)
  local function line(points)
    return draw { lines = { { points = points, mode = "path", width = 5, color = "#ffffff80" } } }
  end
  t.within(line({ -1, 0, 0, 1, 0, 0 }):difference(line { -1, 0, 0, 0, 0, 0, 0.1, 0, 0, 1, 0, 0 }), 0, 1)
end)

nb.check("a wireframe marks edges and leaves faces alone", function(t)
  local object = flat "#000000"
  object.wireframe = { color = "#ffffff", width = 3 }
  local image = draw { objects = { object } }
  t.equal(green(image, 16, 32), 255)
  t.equal(green(image, 22, 32), 0)
end)

nb.check("a rectangle, a clip and no backdrop leave the rest of the canvas", function(t)
  local scene, canvas =
    { camera = ABOVE, objects = { flat "#00ff00" } }, nb.image.new(100, 100, { color = "#102030" })
  scene.backdrop = false
  canvas:clip(0, 0, 50, 100)
  canvas:scene(scene, { 10, 20, 64, 64 })
  t.equal(canvas:get(26, 36), "#00ff00")
  t.equal(canvas:get(25, 36), "#102030")
  t.equal(canvas:get(50, 50), "#102030")
  scene.objects[1].position[1] = 1 / 32
  local cut_out = draw(scene)
  t.equal(cut_out:get(0, 0), "#00000000")
  t.equal(cut_out:get(16, 32), "#00ff0080")
end)

nb.check("project, ray and pick agree with one another and with the picture", function(t)
  local copies = {
    { color = "#ff0000" },
    { position = { 1.2, 0, 0 }, rotation = { 10, 20, 30 }, scale = { -1, 1, 1 }, color = "#00ff00" },
  }
  local random, hits = nb.random(2), 0
  for _, camera in ipairs { { position = { 2, 2, 3 } }, { position = { 2, 2, 3 }, orthographic = 3 } } do
    local scene = {
      camera = camera,
      samples = 1,
      objects = { { mesh = cube, copies = copies, material = { unlit = true } } },
    }
    local image = draw(scene)
    for _ = 1, 200 do
      local x, y = random:integer(0, SIDE - 1), random:integer(0, SIDE - 1)
      local hit = nb.scene.pick(scene, SIDE, SIDE, x + 0.5, y + 0.5)
      t.equal(image:get(x, y), hit and copies[hit.copy].color or "#000000")
      if hit then
        hits = hits + 1
        local column, row = nb.scene.project(camera, SIDE, SIDE, hit.position)
        local origin, direction = nb.scene.ray(camera, SIDE, SIDE, column, row)
        local on = hit.mesh_position
        t.near(column, x + 0.5, 1e-6)
        t.near(origin[2] + hit.distance * direction[2], hit.position[2], 1e-6)
        t.near(math.max(math.abs(on[1]), math.abs(on[2]), math.abs(on[3])), 0.5, 1e-6)
      end
    end
  end
  t.within(hits, 60, 300)
  t.ok(not nb.scene.project({ position = { 0, 0, 1 } }, 10, 10, { 0, 0, 2 }))
end)

nb.check("pick can pass through water", function(t)
  local scene = { camera = ABOVE, objects = { flat "#ffffff", flat("#0000ff80", 1) } }
  t.equal(nb.scene.pick(scene, SIDE, SIDE, 32, 32).object, 2)
  local bed = nb.scene.pick(scene, SIDE, SIDE, 32, 32, { see_through = true })
  t.ok(bed.object == 1 and bed.distance == 10 and bed.normal[2] == 1)
end)

nb.check("mistakes are refused by name", function(t)
  local canvas = nb.image.new(8, 8)
  local bare = nb.mesh.new { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }, triangles = { 1, 2, 3 } }
  for text, scene in pairs {
    ["did you mean 'objects'"] = { object = {} },
    ["object 2 needs the option 'mesh'"] = { objects = { { mesh = cube }, {} } },
    ["object 1 must be a table"] = { objects = { cube } },
    ["gloss"] = { objects = { { mesh = cube, material = { gloss = 2 } } } },
    ["copy 1"] = { objects = { { mesh = cube, copies = { { position = { 0 / 0, 0, 0 } } } } } },
    ["texture coordinates"] = { objects = { { mesh = bare, material = { texture = nb.image.new(1, 1) } } } },
    ["its own textures"] = { objects = { { mesh = cube, material = { texture = canvas } } } },
    ["position and target must differ"] = { camera = { position = { 0, 0, 0 } } },
    ["direction"] = { light = { direction = { 0, 0, 0 } } },
    ["1 or 4"] = { samples = 2 },
    ["three numbers for each point"] = { lines = { { points = { 1, 2 } } } },
    ["in pairs"] = { lines = { { points = { 1, 2, 3 } } } },
    ["flat list of numbers"] = { lines = { { points = { 1, 2, math.huge }, mode = "dots" } } },
  } do
    t.fails(function()
      canvas:scene(scene)
    end, text)
  end
end)

nb.check("a camera inside the terrain sees ground all round, with no cracks", function(t)
  local grid = nb.noise.fbm({ seed = 4, octaves = 5 }):sample { size = 65, to = { 3.3, 3.3 } }
  local ground = {
    mesh = nb.mesh.terrain(grid, { size = 2, solid = true, base = -1 }),
    material = { unlit = true, two_sided = true },
  }
  local white = nb.image.new(SIDE, SIDE, { color = "#ffffff" }):checksum()
  t.seeds(1, 30, function(seed)
    local random = nb.random(seed)
    local i, j = random:integer(1, 63), random:integer(1, 63)
    local x, y, z = i / 32 - 1, grid:get(i, j) - 0.03, j / 32 - 1
    local camera = {
      position = { x, y, z },
      target = { x + random:normal(), y + random:normal(), z + random:normal() },
      fov = 100,
    }
    t.equal(draw({ camera = camera, objects = { ground }, shadows = false }):checksum(), white)
  end)
end)
