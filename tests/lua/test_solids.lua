-- nb.mesh.surface: smooth solids are closed and manifold, blocks are merged and watertight, and chunks meet.
local meshes = require "support.meshes"
local nb = require "noisebox"
local noise, surface, X, Y, Z = nb.noise, nb.mesh.surface, nb.field.x, nb.field.y, nb.field.z

local STYLES = { "smooth", "blocks" }
local ROUND_ORIGIN = { from = { -1, -1, -1 }, to = { 1, 1, 1 } }
local BALL = nb.field.distance(0, 0, 0)

local function with(first, second)
  return require("noisebox.core.tables").merged(first, second)
end

local function white(seed)
  return noise.white { seed = seed, dimensions = 3 }
end

local function fbm(seed)
  return noise.fbm { seed = seed, dimensions = 3, octaves = 3 }
end

local function has_none(t, found, faults, name)
  for _, fault in ipairs(faults) do
    t.equal(("%s: %d %s"):format(name, found[fault], fault), ("%s: 0 %s"):format(name, fault))
  end
end

local function is_manifold(t, found, name)
  has_none(t, found, { "open", "doubled", "flat", "pinched" }, name or "the mesh")
end

-- Cubes that touch at an edge share it, so only a smooth solid is manifold.
local function is_sound(t, found, style, name)
  if style == "smooth" then return is_manifold(t, found, name) end
  has_none(t, found, { "open", "flat", "against" }, name or "the mesh")
end

nb.check("a ball has its volume, and normals along the exact gradient", function(t)
  local mesh = surface(BALL, with(ROUND_ORIGIN, { size = 24, level = 0.8 }))
  local found = meshes.survey(mesh)
  is_manifold(t, found)
  t.equal({ found.euler, found.against }, { 2, 0 })
  t.near(found.volume, 4 / 3 * math.pi * 0.8 ^ 3, 0.02)
  local rough = Y + 0.5 * fbm(1)
  for _, vertex in ipairs(meshes.vertices(surface(rough, with(ROUND_ORIGIN, { size = 12, closed = false })))) do
    local gradient = { rough:gradient(table.unpack(vertex.position)) }
    t.near(meshes.dot(vertex.normal, gradient) / math.sqrt(meshes.dot(gradient, gradient)), 1, 1e-6)
  end
end)

nb.check("walls close a solid, with sharp edges", function(t)
  local found =
    meshes.survey(surface(Y, { size = { 3, 4, 5 }, from = { 2, -1, 3 }, to = { 0, 1, 0 }, level = 0.2 }))
  is_manifold(t, found)
  t.near({ found.volume, found.area, found.against }, { 7.2, 24, 0 }, 1e-5)
  for _, vertex in ipairs(meshes.vertices(surface(Y - 0.3, { size = 3 }))) do
    t.equal(math.abs(vertex.normal[1]) + math.abs(vertex.normal[2]) + math.abs(vertex.normal[3]), 1)
  end
  t.equal({ surface(Y + 1, { size = 3 }):counts() }, { 0, 0 })
  t.equal({ surface(Y - 2, { size = 3, closed = false }):counts() }, { 0, 0 })
end)

nb.check("every pattern of corners is manifold, however its faces are decided", function(t)
  local random = nb.random(1)
  for corners = 1, 255 do
    for _ = 1, 6 do
      local cell = nb.field.from(function(x, y, z)
        local corner = math.floor(x + 0.5) | math.floor(y + 0.5) << 1 | math.floor(z + 0.5) << 2
        return (corners >> corner & 1 == 1 and -1 or 1) * random:range(0.1, 1)
      end, { dimensions = 3 })
      is_manifold(t, meshes.survey(surface(cell, { size = 2 })), "corners " .. corners)
    end
  end
end)

local AWKWARD = {
  noise = white(1),
  ["at the level"] = (1.5 * white(2) + 0.5):floor(),
  ["nearly at the level"] = white(3):select(1e-30 * white(4), white(5)),
  ["not numbers"] = white(6) + 0 * (white(7) + 0.6):log(),
  infinite = white(8) / white(9):above(-0.3),
  ["beyond floats"] = 1e60 * white(10),
}

nb.check("awkward samples give sound solids, near the origin and far from it", function(t)
  for name, field in pairs(AWKWARD) do
    for _, at in ipairs { 0.5, 20000.5, -1e9 - 0.5 } do
      for _, style in ipairs(STYLES) do
        local mesh = surface(
          field,
          { size = { 8, 7, 6 }, from = { at, at, at }, to = { at + 7, at + 6, at + 5 }, style = style }
        )
        local found = meshes.survey(mesh)
        is_sound(t, found, style, name .. " at " .. at)
        t.within(found.triangles, 200, math.huge)
        t.within(found.volume, 1, 210)
        for _, vertex in ipairs(meshes.vertices(mesh)) do
          t.near(meshes.dot(vertex.normal, vertex.normal), 1, 1e-6)
        end
      end
    end
  end
end)

nb.check("an ambiguous face follows its saddle", function(t)
  local box = with(ROUND_ORIGIN, { size = 2 })
  t.equal(meshes.survey(surface(X * Y - 0.1, box)).euler, 2) -- one part
  t.equal(meshes.survey(surface(X * Y + 0.1, box)).euler, 4) -- two
end)

nb.check("a field with no gradient, or a level one, has normals from differences", function(t)
  local fields = {
    (BALL ^ 2 * X):derivative "x" - 2 * X ^ 2 - 0.64,
    nb.field.from(function(x, y, z)
      return x * x + y * y + z * z - 0.64
    end, { dimensions = 3 }),
    BALL:above(0.8) - 0.5,
  }
  for number, field in ipairs(fields) do
    for _, vertex in ipairs(meshes.vertices(surface(field, with(ROUND_ORIGIN, { size = 10 })))) do
      local cosine = meshes.dot(vertex.normal, vertex.position) / BALL(table.unpack(vertex.position))
      t.within(cosine, number < 3 and 0.99999 or 0.5, 1.00001)
    end
  end
end)

nb.check("blocks are the samples at their centres, merged, with no T-junctions", function(t)
  t.equal(select(2, surface(Y - 0.5, { size = { 70, 8, 40 }, style = "blocks" }):counts()), 12)
  t.equal(select(2, surface(Y - 2, { size = 1, style = "blocks" }):counts()), 12)
  local field, count = fbm(2):scale(9), 0
  for k = 0.5, 19 do
    for _, value in
      ipairs(field:sample({ size = { 66, 5 }, from = { 0.5, 0.5 }, to = { 65.5, 4.5 }, z = k }):values())
    do
      count = count + (value < 0 and 1 or 0)
    end
  end
  local found = meshes.survey(surface(field, { size = { 66, 5, 19 }, to = { 66, 5, 19 }, style = "blocks" }))
  is_sound(t, found, "blocks")
  t.near(found.volume, count, 1e-6)
  t.within(found.triangles, 1, 1.2 * found.area) -- unmerged, each face would have two
end)

nb.check("a colour field colours vertices, and blocks merge only within a colour", function(t)
  local function linear(level)
    return level <= 0.04045 and level / 12.92 or ((level + 0.055) / 1.055) ^ 2.4
  end
  local color, plain = nb.field.rgb(X, Y, Z), surface(BALL - 0.9, { size = 6 })
  local mesh = surface(BALL - 0.9, { size = 6, color = color })
  for _, vertex in ipairs(meshes.vertices(mesh)) do
    local p = vertex.position
    t.near(vertex.color, { linear(p[1]), linear(p[2]), linear(p[3]) }, 2e-5)
  end
  t.equal(meshes.bits(plain:paint(color)), meshes.bits(mesh))

  local halves =
    surface(Y - 2, { size = 8, style = "blocks", color = (Y - 0.25):select("#ff0000", "#0000ff") })
  is_manifold(t, meshes.survey(halves))
  t.equal(select(2, halves:counts()), 20)
  for i = 1, 20 do
    local a, b, c = halves:triangle(i)
    local height = halves:vertex(a).position[2] + halves:vertex(b).position[2] + halves:vertex(c).position[2]
    for _, corner in ipairs { a, b, c } do
      t.equal(halves:vertex(corner).color, height > 0.75 and { 1, 0, 0 } or { 0, 0, 1 })
    end
  end
end)

nb.check("chunks meet exactly, wherever they are", function(t)
  for number, case in ipairs {
    { 0.1, 0.7 },
    { -1 / 3, 1 / 3 },
    { 4095.3, 0.7 },
    { 2047.5, 0.5 },
    { 1e7 + 0.1, 0.3 },
    { -3e11, 7 },
  } do
    local at, side = table.unpack(case)
    -- All of it lies inside the eight chunks, so any open edge is a crack between them.
    local middle = at + side
    local field = (nb.field.distance(middle, middle, middle) / side - 0.8):max(
      fbm(number):scale(side / 2) - 0.1
    )
    for _, style in ipairs(STYLES) do
      local chunks, walls, size = {}, { [0] = at, middle, at + 2 * side }, style == "smooth" and 9 or 8
      for corner = 0, 7 do
        local i, j, k = corner & 1, corner >> 1 & 1, corner >> 2
        local from, to = { walls[i], walls[j], walls[k] }, { walls[i + 1], walls[j + 1], walls[k + 1] }
        chunks[corner + 1] =
          surface(field, { size = size, from = from, to = to, style = style, closed = false })
      end
      local found = meshes.survey(table.unpack(chunks))
      is_sound(t, found, style, style .. " at " .. at)
      local whole =
        { size = size + 8, from = { at, at, at }, to = { walls[2], walls[2], walls[2] }, style = style }
      t.near(found.area / meshes.survey(surface(field, whole)).area, 1, 1e-3)
    end
  end
end)

nb.check("of two chunks just one has the face between their blocks, even at the level itself", function(t)
  for step = 1, 40 do
    local wall, side = step / 10, 0.3
    for _, field in ipairs { X - (wall + side / 6), X - (wall - side / 6) } do
      local function chunk(from, to)
        return surface(
          field,
          { size = 3, from = { from, 0, 0 }, to = { to, 1, 1 }, style = "blocks", closed = false }
        )
      end
      t.near(meshes.survey(chunk(wall - side, wall), chunk(wall, wall + side)).area, 1, 1e-6)
    end
  end
end)

nb.check("skipping changes nothing", function(t)
  local box = { size = { 70, 40, 19 }, from = { -2, -2, -0.5 }, to = { 2, 2, 0.5 } }
  local cases = {
    { Y + 0.5 * fbm(3), closed = false },
    { BALL - 0.4 + 0.1 * noise.simplex { dimensions = 3 } },
    { 0.3 - BALL, closed = false },
    { ((BALL - 0.3):log() * BALL:above(0.3)):sin() - 9, closed = false }, -- its bounds say that it is solid throughout
    { (Y + 1.8):max(X + 1) },
  }
  for _, case in ipairs(cases) do
    for _, style in ipairs(STYLES) do
      local options = with(box, { style = style, closed = case.closed })
      local bits = meshes.bits(surface(case[1], options))
      t.within(#bits, 1, math.huge)
      t.equal(bits == meshes.bits(surface(case[1], with(options, { skip = false }))), true)
    end
  end
  local calls = 0
  local counted = nb.field.from(function()
    calls = calls + 1
    return 0
  end, { dimensions = 3, range = { -0.01, 0.01 } })
  surface(Y - 0.4 + counted, { size = { 4, 200, 4 }, style = "blocks" })
  t.within(calls, 1, 400, "samples taken, of 3200")
end)

nb.check("baked occlusion leaves open ground lit, and darkens a tunnel with depth", function(t)
  local tunnel = (Y - 0.6):max(0.15 - nb.field.distance(0.5, 0.3, 0):at(X, Y, 0)):min(Z - 0.2):max(Y - 0.6)
  for _, style in ipairs(STYLES) do
    local sums, counts = { 0, 0 }, { 0, 0 }
    local options = {
      size = { 16, 16, 32 },
      to = { 1, 1, 2 },
      style = style,
      occlusion = true,
      color = nb.field.rgb(Z, 0, 0),
    }
    for _, vertex in ipairs(meshes.vertices(surface(tunnel, options))) do
      local x, y, z = table.unpack(vertex.position)
      local part = z > 1.8 and z < 2 and 1 or z > 0.1 and z < 0.6 and 2
      if math.abs(x - 0.5) > 0.25 or math.abs(y - 0.3) > 0.25 then
        t.near(vertex.occlusion, 1, 0.01)
      elseif part then
        sums[part], counts[part] = sums[part] + vertex.occlusion, counts[part] + 1
      end
    end
    t.within(sums[1] / counts[1], 0.15, 0.8)
    t.within(sums[2] / counts[2], 0.05, 0.08)
  end
end)

nb.check("w slices a 4D field, and a level is as exact as the field", function(t)
  t.near(select(2, surface(Y - nb.field.w, { size = 5, w = 0.3 }):bounds())[2], 0.3, 1e-6)
  t.near(select(2, surface(Y + 1e9, { size = 5, level = 1e9 + 0.3 }):bounds())[2], 0.3, 1e-6)
end)

nb.check("what cannot be meshed is refused by name", function(t)
  for message, options in pairs {
    ["size must be"] = { size = 5000 },
    ["{width, height, depth}"] = { size = { 8, 8 } },
    ["at least 2 samples"] = { size = { 8, 1, 8 } },
    ["4000 x 4000 x 4000 is more samples than the limit"] = { size = 4000 },
    ["must differ in y"] = { size = 8, to = { 1, 0, 1 } },
    ["too close to tell apart"] = { size = 64, from = { 1e14, 0, 0 }, to = { 1e14 + 1, 1, 1 } },
    ["1000 x 1000 x 1000 would give about"] = { size = 1000, to = { 300, 300, 300 } },
    ["before merging"] = { size = 1000, to = { 300, 300, 300 }, style = "blocks" },
    ["color must be a colour or a colour field"] = { size = 8, color = X },
  } do
    t.fails(function()
      surface(fbm(1), options)
    end, message)
  end
  local failing = nb.field.from(function(_, _, z)
    return z < 0.7 and z - 0.5 or error "too deep"
  end, { dimensions = 3 })
  t.fails(function()
    surface(failing, { size = 40 })
  end, "too deep")
end)

nb.check("a 3D field is a map until it is asked for as a solid", function(t)
  local canvas = nb.image.new(80, 60)
  t.equal(nb.show.draw(canvas, BALL - 1).scene, nil)
  local p = { view_as = "smooth", view_samples = 32, view_level = 0.5, view_cut = 0.5, view_across = "x" }
  local mesh = nb.show.draw(canvas, BALL - 1, { params = p }).scene.objects[1].mesh
  local low, high = mesh:bounds()
  t.near({ low[1], high[1], high[2] }, { -1.5, 0, 1.5 }, 0.07)
  local colors = {}
  for _, vertex in ipairs(meshes.vertices(mesh)) do
    if vertex.normal[1] == 1 then colors[table.concat(vertex.color, " ")] = true end
  end
  t.within(#require("noisebox.core.tables").names(colors), 20, math.huge, "colours on the cut")
end)

nb.check("chunks have the same occlusion on their shared wall, and it is darker under rock", function(t)
  for _, style in ipairs(STYLES) do
    local lights, shared, darkest, brightest = {}, 0, 1, 0
    for i = 0, 1 do
      local box = { from = { i - 1, -1, 0 }, to = { i, 1, 2 }, size = { 12, 24, 24 }, style = style }
      local chunk = surface(Y + 3 * fbm(2), with(box, { closed = false, occlusion = true }))
      for _, vertex in ipairs(meshes.vertices(chunk)) do
        local key = table.concat(vertex.position, " ") .. " " .. table.concat(vertex.normal, " ")
        if i == 1 and lights[key] then
          shared = shared + 1
          t.equal(vertex.occlusion, lights[key])
        end
        lights[key] = i == 0 and vertex.occlusion or lights[key]
        darkest, brightest = math.min(darkest, vertex.occlusion), math.max(brightest, vertex.occlusion)
      end
    end
    t.within(shared, 10, math.huge)
    t.within(darkest, 0.05, 0.3)
    t.near(brightest, 1, 1e-6)
  end
end)

nb.check("a solid takes a plain colour, and what it cannot take is told how to become a field", function(t)
  t.equal(
    surface(BALL - 0.5, { size = 4, color = "#ff0000" }):vertex(1).color,
    nb.mesh.box():paint("#ff0000"):vertex(1).color
  )
  for message, given in pairs {
    ["nb.field.from"] = { math.sin, { size = 4 } },
    ["volume:to_field()"] = { Z:sample { size = { 2, 2, 2 } }, { size = 4 } },
    ["f:ramp"] = { BALL, { size = 4, color = X } },
    ["such as { size ="] = { BALL, 32 },
  } do
    t.fails(function()
      surface(given[1], given[2])
    end, message)
  end
end)

nb.check(
  "a solid that is only far up is shown upright, and a scene is seen from the tilt that is asked",
  function(t)
    local slab = surface(Y - 1e6, { size = 4, from = { 0, 1e6 - 1, 0 }, to = { 3, 1e6 + 1, 5 } })
    local low, high = require("noisebox.scenery.framing").brought_near(slab):bounds()
    t.near(high[2] - low[2], 1, 0.01)
    local camera = nb.parts.scene({ { mesh = nb.mesh.box() }, tilt = 0 }).camera
    t.near(camera.position[2], camera.target[2], 1e-9)
  end
)

nb.check("a sketch may have parameters of its own with the names of the view's", function(t)
  local function shown(params)
    local function build()
      return nb.noise.fbm { dimensions = 3 }
    end
    local player = require("noisebox.sketch.player").new(nb.sketch { params = params, build = build })
    return player:picture({ 48, 32 }):checksum()
  end
  local own = { nb.param.choice("view_as", "top", { "top", "side" }) }
  for _, name in ipairs { "level", "cut", "slice", "across", "box", "samples" } do
    table.insert(own, nb.param.number("view_" .. name, -7))
  end
  t.equal(shown(own), shown {})
end)
