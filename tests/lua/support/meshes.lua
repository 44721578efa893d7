-- Examines meshes by their positions alone, as a slicer does.
local meshes = {}

local function minus(a, b)
  return { a[1] - b[1], a[2] - b[2], a[3] - b[3] }
end

local function cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

function meshes.dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

function meshes.vertices(mesh)
  local list = {}
  for i = 1, mesh:counts() do
    list[i] = mesh:vertex(i)
  end
  return list
end

-- Every bit of a mesh, as text.
function meshes.bits(mesh)
  local parts = {}
  for i, vertex in ipairs(meshes.vertices(mesh)) do
    parts[i] = string.pack("ddd", table.unpack(vertex.position))
      .. string.pack("fff", table.unpack(vertex.normal))
      .. (vertex.color and string.pack("fff", table.unpack(vertex.color)) or "")
  end
  for i = 1, select(2, mesh:counts()) do
    parts[#parts + 1] = string.pack("iii", mesh:triangle(i))
  end
  return table.concat(parts)
end

-- Takes the meshes together. Counts the directed edges that are `open` or `doubled`, the `flat` triangles, the
-- `pinched` vertices that have more than one fan, and the corners whose normals point `against` their triangles.
function meshes.survey(...)
  local found =
    { triangles = 0, open = 0, doubled = 0, flat = 0, pinched = 0, against = 0, volume = 0, area = 0 }
  local numbers, count, edges, apexes, origin = {}, 0, {}, {}, nil
  for _, mesh in ipairs { ... } do
    local vertices = meshes.vertices(mesh)
    for _, vertex in ipairs(vertices) do
      local p = vertex.position
      local key = string.pack("ddd", p[1] + 0.0, p[2] + 0.0, p[3] + 0.0)
      if not numbers[key] then
        count = count + 1
        numbers[key] = count
      end
      vertex.number, origin = numbers[key], origin or p
    end
    for i = 1, select(2, mesh:counts()) do
      local a, b, c = mesh:triangle(i)
      local corners = { vertices[a], vertices[b], vertices[c] }
      local first = corners[1].position
      local normal = cross(minus(corners[2].position, first), minus(corners[3].position, first))
      local area = math.sqrt(meshes.dot(normal, normal)) / 2
      found.triangles, found.area, found.flat =
        found.triangles + 1, found.area + area, found.flat + (area > 0 and 0 or 1)
      found.volume = found.volume + meshes.dot(minus(first, origin), normal) / 6
      for k, corner in ipairs(corners) do
        local edge = corner.number << 32 | corners[k % 3 + 1].number
        edges[edge], apexes[edge] = (edges[edge] or 0) + 1, corners[(k + 1) % 3 + 1].number
        if meshes.dot(normal, corner.normal) <= 0 then found.against = found.against + 1 end
      end
    end
  end
  local seen, has_fan = {}, {}
  for edge, uses in next, edges do
    local from, to = edge >> 32, edge & 0xffffffff
    found.open = found.open + (edges[to << 32 | from] ~= uses and 1 or 0)
    found.doubled = found.doubled + (uses > 1 and 1 or 0)
    if not seen[edge] then
      found.pinched, has_fan[from] = found.pinched + (has_fan[from] and 1 or 0), true
      while apexes[edge] and not seen[edge] do
        seen[edge], edge = true, from << 32 | apexes[edge]
      end
    end
  end
  found.euler = count - found.triangles // 2
  return found
end

return meshes
