-- Meshes in and out, and simplified terrain. Other programs read the same files in the tests in cli/.
local nb = require "noisebox"

local function hills(size)
  return nb.noise
    .fbm({ seed = 9, octaves = 4 })
    :sample { size = size, from = { 0.1, 0.2 }, to = { 3.1, 2.2 } }
end

local function corners_of(mesh, triangle)
  local a, b, c = mesh:triangle(triangle)
  return mesh:vertex(a).position, mesh:vertex(b).position, mesh:vertex(c).position
end

-- Positive for a triangle that faces up.
local function area_from_above(a, b, c)
  return ((b[3] - a[3]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[3] - a[3])) / 2
end

-- Gives the edges that lack exactly one twin, the volume, the highest corner and the number of triangles.
local function inspect_stl(name)
  local bytes, edges, volume, high = nb.read(name), {}, 0, { 0, 0, 0 }
  local count = ("<I4"):unpack(bytes, 81)
  assert(#bytes == 84 + 50 * count and not bytes:find "^solid")
  for at = 97, #bytes, 50 do
    local v = { ("<fffffffff"):unpack(bytes, at) }
    volume = volume
      + (v[3] + v[6] + v[9]) * ((v[4] - v[1]) * (v[8] - v[2]) - (v[5] - v[2]) * (v[7] - v[1])) / 6
    for k = 0, 2 do
      local edge = bytes:sub(at + 12 * k, at + 12 * k + 11)
        .. bytes:sub(at + (k + 1) % 3 * 12, at + (k + 1) % 3 * 12 + 11)
      edges[edge] = (edges[edge] or 0) + 1
      high[k + 1] = math.max(high[k + 1], v[k + 1], v[k + 4], v[k + 7])
    end
  end
  local open = 0
  for edge, uses in pairs(edges) do
    open = open + ((uses == 1 and edges[edge:sub(13) .. edge:sub(1, 12)] == 1) and 0 or 1)
  end
  return open, volume, high, count
end

nb.check("an STL of terrain with negative heights is closed, and has its size and base", function(t)
  local grid = hills { 25, 17 } - 5
  local stats = grid:stats()
  grid:save("land.stl", { width = 120, base = 3 })
  local open, volume, high = inspect_stl "land.stl"
  t.equal(open, 0)
  t.near(high[1], 120, 1e-4)
  t.near(high[2], 80, 1e-4)
  t.near(high[3], 3 + 40 * (stats.max - stats.min), 1e-3)
  t.near(volume / (120 * 80), 3 + 40 * (stats.mean - stats.min), 0.5, "mean thickness")
end)

nb.check("an STL has north along +Y, and must be closed", function(t)
  (1 - nb.field.y):sample({ size = 2 }):save("ramp.stl", { width = 10, base = 1 })
  local bytes = nb.read "ramp.stl"
  t.ok(bytes:find(("<fff"):pack(0, 10, 11), 1, true) and not bytes:find(("<fff"):pack(0, 0, 11), 1, true))
  t.fails(function()
    nb.mesh.terrain(hills(5)):save "open.stl"
  end, "16 open edges")
  for _, mesh in ipairs { nb.mesh.sphere {}, nb.mesh.cone {}, nb.mesh.box { bevel = 0.1 } } do
    mesh:save("shape.stl", { width = 30 })
    t.equal((inspect_stl "shape.stl"), 0)
  end
end)

nb.check("simplified terrain keeps within its error at every sample, and covers the ground once", function(t)
  local grid = hills { 31, 21 }
  for _, bound in ipairs { 0.1, 0.02, 1e-9 } do
    local mesh = nb.mesh.terrain(grid, { size = { 30, 20 }, error = bound })
    local worst, area = 0, 0
    for triangle = 1, select(2, mesh:counts()) do
      local a, b, c = corners_of(mesh, triangle)
      local whole = area_from_above(a, b, c)
      t.within(whole, 0.49, 300)
      area = area + whole
      for px = math.floor(math.min(a[1], b[1], c[1])), math.ceil(math.max(a[1], b[1], c[1])) do
        for pz = math.floor(math.min(a[3], b[3], c[3])), math.ceil(math.max(a[3], b[3], c[3])) do
          local p = { px, 0, pz }
          local u, v, w = area_from_above(p, b, c), area_from_above(a, p, c), area_from_above(a, b, p)
          if math.min(u, v, w) > -1e-3 then
            worst =
              math.max(worst, math.abs((u * a[2] + v * b[2] + w * c[2]) / whole - grid:get(px + 15, pz + 10)))
          end
        end
      end
    end
    t.near(area, 600, 1e-3)
    t.within(
      worst,
      bound / 2 - 1e-6,
      bound + 1e-6,
      ("error with %d triangles"):format(select(2, mesh:counts()))
    )
  end
end)

nb.check("a triangle budget is met and used, with no cracks", function(t)
  for _, budget in ipairs { 14, 15, 50, 333, 2000 } do
    hills({ 65, 40 }):save("simple.stl", { triangles = budget })
    local open, volume, _, count = inspect_stl "simple.stl"
    t.ok(open == 0 and volume > 0)
    t.within(count, budget - 3, budget)
  end
  t.equal(
    { nb.mesh.terrain(nb.field.x:sample { size = 33 }, { error = 1e-6 }):counts() },
    { 4, 2 },
    "a plane"
  )
  t.fails(function()
    nb.mesh.terrain(hills(9), { solid = true, triangles = 8 })
  end, "at least 14")
end)

nb.check("an OBJ gives its mesh back", function(t)
  local mesh =
    nb.mesh.terrain(hills(6), { texcoords = true, colors = { { color = "#c04020", above = { -0.2, 0.2 } } } })
  t.equal(#mesh:save("round trip.obj").paths, 2)
  local loaded = nb.mesh.load "round trip.obj"
  t.equal({ loaded:counts() }, { mesh:counts() })
  for triangle = 1, 50 do
    local before, after = mesh:vertex((mesh:triangle(triangle))), loaded:vertex((loaded:triangle(triangle)))
    t.equal(after.position, before.position)
    t.near(after.normal[1], before.normal[1], 1e-3)
    t.near(after.color[2], before.color[2], 1e-3)
    t.near(after.texcoord[2], before.texcoord[2], 1e-6)
  end
end)

-- A concave hexagon of area 3, which a fan from its first corner would get wrong, and a triangle of area 1/2.
local OBJ = [[
mtllib two colours.mtl
o ell
v 2 0 -1
v 1 0 -1
v 1 0 -2
v 0 0 -2
v 0 0 0
v 2 0 0
usemtl red
f 1 2 3 4 5 6 # an n-gon
o wedge
v 5 0 0
v 6 0 0
v 5 0 -1
vn 0 1 0
usemtl unknown
f -3//-1 -2//1 -1//1
]]

nb.check("OBJ with n-gons, negative indices, several objects and a missing MTL", function(t)
  for name, text in pairs {
    clean = OBJ,
    crlf = "\u{FEFF}" .. OBJ:gsub("\n", "\r\n\r\n"),
    tabs = OBJ:gsub("(%d) ", "%1\t "),
    continued = OBJ:gsub("f 1 2", "f 1 \\\n2"),
  } do
    local mesh, area = nb.mesh.load(nb.write(name .. ".OBJ", text)), 0
    t.equal({ select(2, mesh:counts()), mesh:vertex(1).normal }, { 5, { 0, 1, 0 } }, name)
    for triangle = 1, 5 do
      area = area + math.abs(area_from_above(corners_of(mesh, triangle)))
    end
    t.equal(area, 3.5)
  end
  nb.write("two colours.mtl", "newmtl blue\r\nKd 0 0 1\r\n\r\nnewmtl red\r\n\tKd 0.5 0 0\r\n")
  local mesh = nb.mesh.load "clean.OBJ"
  t.equal({ mesh:vertex(1).color, mesh:vertex(7).color }, { { 0.5, 0, 0 }, { 1, 1, 1 } })
end)

nb.check("a bad OBJ is refused at its line", function(t)
  for text, message in pairs {
    [OBJ:gsub("f 1", "f 7")] = "line 10: there is no vertex 7",
    [OBJ:gsub("f 1", "f 0")] = "no vertex 0",
    [OBJ:gsub("v 5 0 0", "v 5 nan 0")] = "line 12",
    [OBJ:sub(1, -7)] = "line 17: a face needs three corners",
    ["v 1 2 3\n"] = "no faces",
  } do
    t.fails(function()
      nb.mesh.load(nb.write("bad.obj", text))
    end, message)
  end
end)
