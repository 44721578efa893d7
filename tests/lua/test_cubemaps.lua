-- Cube maps: the faces lie as graphics cards expect, and their edges meet.
local nb = require "noisebox"
local x, y, z = nb.field.x, nb.field.y, nb.field.z

-- The table "Selection of cube map images" in the OpenGL specification: the face, sc, tc and ma.
local function select_face(rx, ry, rz)
  local ax, ay, az = math.abs(rx), math.abs(ry), math.abs(rz)
  if ax >= ay and ax >= az then
    if rx > 0 then return "+x", -rz, -ry, ax end
    return "-x", rz, -ry, ax
  elseif ay >= az then
    if ry > 0 then return "+y", rx, rz, ay end
    return "-y", rx, -rz, ay
  end
  if rz > 0 then return "+z", rx, -ry, az end
  return "-z", -rx, -ry, az
end

local function texel_towards(cube, ...)
  local face, sc, tc, ma = select_face(...)
  local side = cube:size()
  return cube:face(face):get(math.floor((sc / ma + 1) / 2 * side), math.floor((tc / ma + 1) / 2 * side))
end

nb.check("the texel that OpenGL would read for a direction holds the field there", function(t)
  local random = nb.random(5)
  for axis, field in ipairs { x, y, z } do
    local cube = field:cubemap { size = 64, radius = 2 }
    local back = cube:to_field()
    for _ = 1, 60 do
      local d = { random() - 0.5, random() - 0.5, random() - 0.5 }
      local expected = 2 * d[axis] / math.sqrt(d[1] ^ 2 + d[2] ^ 2 + d[3] ^ 2)
      t.near(texel_towards(cube, table.unpack(d)), expected, 0.05)
      t.near(back(table.unpack(d)), expected, 0.02)
    end
  end
end)

nb.check("all twelve edges meet: the step across one is like a step within a face", function(t)
  local cube = nb.noise.simplex({ dimensions = 3 }):cubemap { size = 96 }
  local largest = 0
  for edge = 0, 11 do
    local axis, first, second = edge // 4, edge % 2 * 2 - 1, edge // 2 % 2 * 2 - 1
    for along = -0.95, 0.95, 0.1 do
      local function texel(a, b)
        local d = {}
        d[axis + 1], d[(axis + 1) % 3 + 1], d[(axis + 2) % 3 + 1] = along, a * first, b * second
        return texel_towards(cube, table.unpack(d))
      end
      largest = math.max(largest, math.abs(texel(1, 0.9999) - texel(0.9999, 1)))
    end
  end
  t.within(largest, 1e-4, 0.08)
end)

nb.check("a cube map says what it is", function(t)
  local cube = z:cubemap { size = 4 }
  t.equal(
    { nb.type(cube), tostring(cube), cube:stats().count },
    { "cubemap", "cubemap (6 faces of 4 x 4)", 96 }
  )
  t.fails(function()
    cube:face "top"
  end, "+x")
end)
