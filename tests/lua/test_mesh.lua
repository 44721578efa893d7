-- The mesh builders: shapes are closed, face outwards and have the right size.
local nb = require "noisebox"

local function minus(a, b)
  return { a[1] - b[1], a[2] - b[2], a[3] - b[3] }
end
local function dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end
local function cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

-- Gives the volume, the edges that lack an opposite one, and the normals that point against their triangle.
local function survey(mesh)
  local vertex_count, triangle_count = mesh:counts()
  local vertices, keys, edges, volume, against = {}, {}, {}, 0, 0
  for i = 1, vertex_count do
    vertices[i] = mesh:vertex(i)
    local p = vertices[i].position
    keys[i] = string.pack("fff", p[1] + 0.0, p[2] + 0.0, p[3] + 0.0)
  end
  for i = 1, triangle_count do
    local corners = { mesh:triangle(i) }
    local a, b, c =
      vertices[corners[1]].position, vertices[corners[2]].position, vertices[corners[3]].position
    volume = volume + dot(a, cross(b, c)) / 6
    for k, corner in ipairs(corners) do
      local edge = keys[corner] .. keys[corners[k % 3 + 1]]
      edges[edge] = (edges[edge] or 0) + 1
      if dot(vertices[corner].normal, cross(minus(b, a), minus(c, a))) <= 0 then against = against + 1 end
    end
  end
  local open = 0
  for edge, count in pairs(edges) do
    if count ~= 1 or edges[edge:sub(13) .. edge:sub(1, 12)] ~= 1 then open = open + 1 end
  end
  return volume, open, against
end

local function is_solid(t, mesh, expected, tolerance, name)
  local volume, open, against = survey(mesh)
  t.near(volume, expected, tolerance * expected, name .. ": volume")
  t.equal(open, 0, name .. ": open edges")
  t.equal(against, 0, name .. ": normals against their triangle")
end

nb.check("shapes are closed solids of the right volume", function(t)
  is_solid(t, nb.mesh.box { size = { 1, 2, 3 } }, 6, 1e-6, "box")
  local core, r = 0.6, 0.2
  local rounded = core ^ 3 + 6 * core ^ 2 * r + 3 * math.pi * core * r ^ 2 + 4 / 3 * math.pi * r ^ 3
  is_solid(t, nb.mesh.box { bevel = r, segments = 6 }, rounded, 2e-3, "bevelled box")
  is_solid(t, nb.mesh.box { bevel = 0.5, segments = 8 }, math.pi / 6, 1e-2, "box that is all bevel")
  is_solid(t, nb.mesh.sphere { radius = 2, segments = 48 }, 32 / 3 * math.pi, 1e-2, "sphere")
  is_solid(t, nb.mesh.cone { radius = 1, height = 3, segments = 64 }, math.pi, 2e-3, "cone")
  is_solid(t, nb.mesh.cone { radius = 1, top_radius = 1, segments = 64 }, math.pi, 2e-3, "cylinder")
end)

nb.check("a lathed cup is closed, and darker inside", function(t)
  local profile = { { 0, 0 } }
  for _, corner in ipairs { { 1, 0 }, { 1, 3 }, { 0.5, 3 }, { 0.5, 1 } } do
    table.insert(profile, corner)
    table.insert(profile, corner)
  end
  table.insert(profile, { 0, 1 })
  local cup = nb.mesh.lathe(profile, { occlusion = true })
  is_solid(t, cup, 2.5 * math.pi, 2e-3, "cup")
  t.equal(cup:vertex(2 * 65 + 1).occlusion, 1, "outside")
  -- From the bottom of a well, the opening's share of the sky is r^2 / (r^2 + h^2).
  t.near(cup:vertex((cup:counts())).occlusion, 0.25 / 4.25, 0.015, "bottom")
end)

nb.check("a lathe keeps its profile in doubles, whatever the compiler", function(t)
  local step = 2 ^ -26 -- lost in a float beside 1
  local normal = nb.mesh.lathe({ { 1, 1 }, { 1 + step, 1 + step } }):vertex(1).normal
  t.near(normal[2], -math.sqrt(0.5), 1e-6)
end)

nb.check("a lathe's seam differs in u alone", function(t)
  local mesh = nb.mesh.lathe({ { 1, 0 }, { 2, 1 }, { 1, 2 } }, { segments = 7, smooth = 3 })
  for ring = 0, 6 do
    local first, last = mesh:vertex(8 * ring + 1), mesh:vertex(8 * ring + 8)
    t.equal(first.position, last.position)
    t.equal(first.normal, last.normal)
    t.equal({ first.texcoord[1], last.texcoord[1] }, { 0, 1 })
  end
end)

nb.check("a profile of sines and cosines meets the axis, and its own start", function(t)
  local ball, ring = {}, {}
  for angle = 0, 3.15, math.pi / 25 do
    ball[#ball + 1] = { math.sin(angle), -math.cos(angle) }
    ring[#ring + 1] = { 2 + math.cos(2 * angle), math.sin(2 * angle) }
  end
  is_solid(t, nb.mesh.lathe(ball), 4 / 3 * math.pi, 0.01, "ball")
  local torus = nb.mesh.lathe(ring)
  is_solid(t, torus, 4 * math.pi * math.pi, 0.02, "ring")
  t.near(torus:vertex(1).normal, { 0, 0, -1 }, 1e-5)
  t.fails(function()
    nb.mesh.lathe { { -1e-6, 0 }, { 1, 1 } }
  end, "a radius cannot be negative")
end)

nb.check("solid terrain is closed, also below zero and with voids", function(t)
  local ramp = (nb.field.x - 5):sample { size = { 19, 11 }, to = { 2, 1 } }
  is_solid(t, nb.mesh.terrain(ramp, { solid = true, base = -6 }), 4, 1e-5, "ramp")
  t.seeds(1, 4, function(seed)
    local grid = nb.noise.fbm { seed = seed }:sample { size = { 5 + 6 * seed, 17 }, to = { 3, 3 } }
    grid:set(seed, 0, 0 / 0)
    local volume, open =
      survey(nb.mesh.terrain(grid, { solid = true, skirt = { "#000000", "#808080", "#ffffff" } }))
    t.ok(volume > 0)
    t.equal(open, 0)
  end)
end)

nb.check("terrain's vertices follow the grid, with the normals of its slope", function(t)
  local grid = (0.5 * nb.field.x - 0.25 * nb.field.y):sample { size = { 21, 9 }, to = { 4, 2 } }
  local mesh = nb.mesh.terrain(grid, { height = 2 })
  t.equal({ mesh:counts() }, { 21 * 9, 2 * 20 * 8 })
  t.equal(mesh:vertex(21).position, { 2, 4, -1 })
  t.equal({ mesh:bounds() }, { { -2, -1, -1 }, { 2, 4, 1 } })
  for i = 1, 21 * 9 do
    t.near(dot(mesh:vertex(i).normal, { -1, 1, 0.5 }) / 1.5, 1, 1e-6)
  end
end)

nb.check("voids leave holes, and a skirt can stand alone", function(t)
  local grid = nb.grid.new(5, 5)
  t.equal(select(2, nb.mesh.terrain(grid, { surface = false, skirt = true }):counts()), 32)
  grid:set(2, 2, 0 / 0)
  t.equal(select(2, nb.mesh.terrain(grid):counts()), 32 - 6)
end)

nb.check("colour rules paint in order, by height, slope and mask", function(t)
  local grid = (nb.field.x - 0.5):max(0):sample { size = 11 }
  local function color_at(column, rule)
    return nb.mesh.terrain(grid, { colors = { { color = "#000000" }, rule } }):vertex(column + 1).color[1]
  end
  t.equal(color_at(8, { color = "#ffffff", above = 0.25 }), 1)
  t.equal(color_at(7, { color = "#ffffff", above = 0.25 }), 0)
  t.equal(color_at(7, { color = "#ffffff", below = 0.25 }), 1)
  t.near(color_at(7, { color = "#ffffff", above = { 0.1, 0.3 } }), 0.5, 1e-5)
  t.equal(color_at(8, { color = "#ffffff", steeper = 44 }), 1)
  t.equal(color_at(8, { color = "#ffffff", steeper = 46 }), 0)
  t.equal(color_at(2, { color = "#ffffff", flatter = 1 }), 1)
  t.near(color_at(9, { color = "#ffffff", mask = grid }), 0.4, 1e-6)
end)

nb.check("occlusion shades valleys, but not crests or even slopes", function(t)
  local function middle_of(field)
    return nb.mesh.terrain(field:sample { size = 33 }, { occlusion = 1 }):vertex(33 * 16 + 17).occlusion
  end
  local valley = (nb.field.x - 0.5):abs()
  t.near(middle_of(valley), 1 - (2 * math.sqrt(1 / 2) + 4 * math.sqrt(1 / 3)) / 8, 1e-5, "valley")
  t.equal(middle_of(-valley), 1, "crest")
  t.near(middle_of(3 * nb.field.x), 1, 1e-5, "slope")
end)

nb.check("water is level, and its sides end at the shore", function(t)
  local water = nb.mesh.water(nb.field.x:sample { size = 9 }, { level = 0.3 })
  for i = 1, water:counts() do
    local vertex = water:vertex(i)
    if vertex.normal[2] == 1 then
      t.near(vertex.position[2], 0.3, 1e-6)
    else
      t.ok(vertex.position[2] <= 0.3001 and vertex.position[1] <= -0.199)
    end
  end
  t.equal({ nb.mesh.water(nb.grid.new(9), { level = 1, sides = false }):counts() }, { 4, 2 })
end)

nb.check("water has a side over voids, down to where a skirt puts them", function(t)
  local grid = nb.grid.new(5, 5, { value = 1 })
  grid:set(2, 2, -3)
  grid:set(2, 0, 0 / 0)
  local water = nb.mesh.water(grid, { height = 2 })
  t.equal(water:bounds()[2], -6)
  t.equal(select(2, water:counts()), 2 + 4)
end)

nb.check("draped lines lie on the triangles, and stop at the edge", function(t)
  local grid = nb.noise.perlin { seed = 3 }:sample { size = 9, from = { 0.2, 0.2 }, to = { 4.2, 4.2 } }
  local scene = { objects = { { mesh = nb.mesh.terrain(grid) } } }
  local points = nb.mesh.drape(grid, { { -3, 0.1, 9, 5 } })
  t.ok(#points >= 6 * 12)
  t.near(points[1], -2, 1e-6)
  t.near(points[#points - 2], 2, 1e-6)
  for i = 0, #points - 6, 6 do
    local x, y, z =
      (points[i + 1] + points[i + 4]) / 2,
      (points[i + 2] + points[i + 5]) / 2,
      (points[i + 3] + points[i + 6]) / 2
    scene.camera = { position = { x, 5, z }, target = { x, 0, z }, up = { 0, 0, -1 } }
    t.near(nb.scene.pick(scene, 2, 2, 1, 1).position[2], y, 1e-5)
  end
end)

nb.check("mirrored, merged and hand-made meshes face outwards", function(t)
  local mirrored =
    nb.mesh.box():transform { scale = { -2, 1, 1 }, rotation = { 10, 20, 30 }, position = { 5, 0, 0 } }
  is_solid(t, mirrored, 2, 1e-5, "mirrored")
  local merged = nb.mesh.merge { nb.mesh.box(), mirrored:paint "#ff0000" }
  is_solid(t, merged, 3, 1e-5, "merged")
  t.equal({ merged:vertex(1).color, merged:vertex((merged:counts())).color }, { { 1, 1, 1 }, { 1, 0, 0 } })
  t.equal(
    nb.mesh.new { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }, triangles = { 1, 2, 3 } }:vertex(1).normal,
    { 0, 0, 1 }
  )
end)

nb.check("bad meshes are refused by name", function(t)
  t.fails(function()
    nb.mesh.terrain(nb.grid.new(1, 5))
  end, "at least 2 x 2")
  t.fails(function()
    nb.mesh.terrain(nb.grid.new(4), { skirt = true, base = 1 })
  end, "base must lie below")
  t.fails(function()
    nb.mesh.terrain(nb.grid.new(4), { colors = { { color = "#000000", mask = nb.grid.new(3) } } })
  end, "4 x 4")
  t.fails(function()
    nb.mesh.new { positions = { 0, 0, 0 }, triangles = { 1, 1, 2 } }
  end, "triangles")
  t.fails(function()
    nb.mesh.new { positions = { 0, 0 / 0, 0 }, triangles = {} }
  end, "positions")
  t.fails(function()
    nb.mesh.box { bevel = 0.6 }
  end, "bevel")
  t.fails(function()
    nb.mesh.lathe { { 1, 1 }, { 1, 1 } }
  end, "two different points")
end)

nb.check("f:sphere() on a sphere's texture coordinates is the field at each vertex", function(t)
  local field = nb.noise.fbm { dimensions = 3, seed = 4, octaves = 2 }
  for _, segments in ipairs { 7, 32 } do
    local ball, unrolled = nb.mesh.sphere { radius = 2, segments = segments }, field:sphere(2)
    for index = 1, ball:counts() do
      local vertex = ball:vertex(index)
      t.near(unrolled(table.unpack(vertex.texcoord)), field(table.unpack(vertex.position)), 1e-5)
    end
  end
end)

nb.check("a globe is closed, shares its vertices, and has edges of much the same length", function(t)
  for _, segments in ipairs { 1, 2, 7, 12 } do
    local globe = nb.mesh.globe { radius = 2, segments = segments }
    local vertices, triangles = globe:counts()
    t.equal({ vertices, triangles }, { 6 * segments ^ 2 + 2, 12 * segments ^ 2 })
    local volume, open, against = survey(globe)
    t.equal({ open, against }, { 0, 0 })
    if segments == 12 then t.near(volume, 4 / 3 * math.pi * 8, 0.3) end
    local edges, shortest, longest = {}, math.huge, 0
    for i = 1, triangles do
      local corners = { globe:triangle(i) }
      for k, from in ipairs(corners) do
        local to = corners[k % 3 + 1]
        t.ok(not edges[from .. " " .. to], "no edge is run twice the same way")
        edges[from .. " " .. to] = true
        local edge = minus(globe:vertex(from).position, globe:vertex(to).position)
        shortest, longest = math.min(shortest, dot(edge, edge)), math.max(longest, dot(edge, edge))
      end
    end
    t.within(math.sqrt(longest / shortest), 1, 2)
  end
end)

nb.check("displacing moves vertices along their normals, and the new normals are the surface's", function(t)
  local height = 0.2 * nb.field.y
  local egg = nb.mesh.globe({ radius = 1, segments = 24 }):displace(height)
  local radius = nb.field.distance(0, 0, 0)
  local implicit = radius - 1 - height / radius
  for i = 1, egg:counts(), 37 do
    local vertex = egg:vertex(i)
    t.near(implicit(table.unpack(vertex.position)), 0, 1e-6)
    local outwards = { implicit:gradient(table.unpack(vertex.position)) }
    t.near(dot(vertex.normal, outwards) / math.sqrt(dot(outwards, outwards)), 1, 1e-3)
  end
  t.equal({ nb.mesh.plane():displace(2):bounds() }, { { -0.5, 2, -0.5 }, { 0.5, 2, 0.5 } })
  t.fails(function()
    egg:displace(nb.field.x / 0)
  end, "no finite value at vertex 1")
end)

nb.check("a displaced mesh stays closed, smooth across its seam and sharp at its edges", function(t)
  local bumps = 0.1 * nb.noise.simplex { dimensions = 3, frequency = 2 }
  for _, mesh in ipairs { nb.mesh.sphere { segments = 12 }, nb.mesh.box {}, nb.mesh.cone { segments = 8 } } do
    local moved = mesh:displace(bumps)
    t.equal(select(2, survey(moved)), 0)
    local function distinct(of)
      local seen, count = {}, 0
      for i = 1, of:counts() do
        local vertex = of:vertex(i)
        local p, n = vertex.position, vertex.normal
        local key = string.pack("ffffff", p[1] + 0, p[2] + 0, p[3] + 0, n[1] + 0, n[2] + 0, n[3] + 0)
        count, seen[key] = count + (seen[key] and 0 or 1), true
      end
      return count
    end
    t.equal(distinct(moved), distinct(mesh))
  end
end)
