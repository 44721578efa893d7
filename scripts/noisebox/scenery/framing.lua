-- Aims a camera so that a set of boxes fills the picture, whatever the picture's shape. Each camera is tagged with
-- `aspect`, the width over the height of what it has to show.
local codecs = require("noisebox.native").support.codecs
local expect = require("noisebox.core.arguments").expect
local native = require "noisebox.native"
local tags = require "noisebox.core.tags"

local framing = {}

local DISTANCE = 3.4 -- in radii of the subject, which gives a mild perspective
local MARGIN = 1.07
local HIGHEST_GROUND = 20000

---@alias parts.Box [number[], number[]] The low corner and the high one.

---@param box parts.Box
---@param bits integer From 0 to 7.
---@return number[]
local function corner_of(box, bits)
  return { box[1 + (bits & 1)][1], box[1 + (bits >> 1 & 1)][2], box[1 + (bits >> 2)][3] }
end

---@param boxes parts.Box[]
---@return parts.Box
local function union(boxes)
  local low, high = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
  for _, box in ipairs(boxes) do
    for axis = 1, 3 do
      low[axis], high[axis] = math.min(low[axis], box[1][axis]), math.max(high[axis], box[2][axis])
    end
  end
  return { low, high }
end

---@param box parts.Box
---@param placement nb.Placement
---@return parts.Box box A rotation is allowed for by turning the box's corners.
local function placed(box, placement)
  local corners = {}
  for bits = 0, 7 do
    table.move(corner_of(box, bits), 1, 3, #corners + 1, corners)
  end
  local moved = { position = placement.position, rotation = placement.rotation, scale = placement.scale }
  return { native.mesh.new({ positions = corners, triangles = {} }):transform(moved):bounds() }
end

---@param object nb.SceneObject
---@return parts.Box box Holds the object, with all its copies.
function framing.box_of(object)
  local own = { expect(object.mesh, "an object's mesh", "mesh"):bounds() }
  local boxes = {}
  for i, copy in ipairs(expect(object.copies or {}, "an object's copies", "table")) do
    boxes[i] = placed(own, expect(copy, "each copy", "table"))
  end
  return placed(boxes[1] and union(boxes) or own, object)
end

---Cameras and placements are floats, which are too coarse for a mesh at a survey's coordinates.
---@param mesh nb.Mesh
---@return nb.Mesh mesh The same, unless it lies far from zero.
function framing.brought_near(mesh)
  local _, _, origin = codecs.mesh_frame(mesh)
  if not origin then return mesh end
  local near = mesh:transform { position = { -origin[1], -origin[2], -origin[3] } }
  -- Nothing on Earth is this high, so with an easting too, Y is the northing and Z is up.
  local is_z_up = origin[1] ~= 0
    and math.abs(origin[2]) > HIGHEST_GROUND
    and math.abs(origin[3]) < HIGHEST_GROUND
  return is_z_up and near:transform { rotation = { -90, 0, 0 } } or near
end

---@param lines nb.SceneLines
---@return parts.Box? box Nil if there are no points.
function framing.box_of_lines(lines)
  local points = expect(lines.points, "the points of lines", "table")
  local low, high = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
  for i, value in ipairs(points) do
    local is_usable = type(value) == "number" and math.abs(value) <= 1e15
    if not is_usable then return end -- the renderer will say why
    local axis = (i - 1) % 3 + 1
    low[axis], high[axis] = math.min(low[axis], value), math.max(high[axis], value)
  end
  return points[3] and placed({ low, high }, lines)
end

---@param boxes parts.Box[]
---@return number[][] corners
---@return number[] middle
---@return number radius
local function measure(boxes)
  local corners, middle, squared = {}, {}, 0
  for _, box in ipairs(boxes) do
    for bits = 0, 7 do
      corners[#corners + 1] = corner_of(box, bits)
    end
  end
  local low, high = table.unpack(union(boxes))
  for axis = 1, 3 do
    middle[axis], squared = (low[axis] + high[axis]) / 2, squared + (high[axis] - low[axis]) ^ 2
  end
  return corners, middle, math.max(math.sqrt(squared) / 2, 1e-9)
end

---@param target number[]
---@param distance number
---@param turn number
---@param tilt number
---@return nb.Camera camera With a right angle of view, so that in a picture 2 high, offsets are tangents.
local function looking_at(target, distance, turn, tilt)
  local level, up = distance * math.cos(math.rad(tilt)), distance * math.sin(math.rad(tilt))
  local x, z = level * math.sin(math.rad(turn)), level * math.cos(math.rad(turn))
  return { position = { target[1] + x, target[2] + up, target[3] + z }, target = target, fov = 90 }
end

---@param camera nb.Camera
---@param corners number[][]
---@return number left, number right, number top, number bottom
local function outline(camera, corners)
  local left, right, top, bottom = math.huge, -math.huge, math.huge, -math.huge
  for _, corner in ipairs(corners) do
    local x, y = native.scene.project(camera, 2, 2, corner)
    left, right, top, bottom = math.min(left, x), math.max(right, x), math.min(top, y), math.max(bottom, y)
  end
  return left, right, top, bottom
end

---@param boxes parts.Box[]
---@param turn number Degrees round from +Z towards +X.
---@param tilt number Degrees above level.
---@param spin? number More degrees of turn. The picture then has room for every turn, so that it keeps its scale.
---@return nb.Camera
function framing.camera(boxes, turn, tilt, spin)
  local corners, target, radius = measure(boxes)
  local distance = DISTANCE * radius
  if not spin then
    local first = looking_at(target, distance, turn, tilt)
    local left, right, top, bottom = outline(first, corners)
    local eye, direction = native.scene.ray(first, 2, 2, (left + right) / 2, (top + bottom) / 2)
    for axis = 1, 3 do
      target[axis] = eye[axis] + distance * direction[axis]
    end
  end
  local wide, tall = 1e-3, 1e-3
  for more = 0, spin and 345 or 0, 15 do
    local left, right, top, bottom = outline(looking_at(target, distance, turn + more, tilt), corners)
    wide, tall = math.max(wide, 1 - left, right - 1), math.max(tall, 1 - top, bottom - 1)
  end
  local camera = looking_at(target, distance, turn + (spin or 0), tilt)
  camera.fov = math.max(2 * math.deg(math.atan(MARGIN * tall)), 1)
  return tags.set(camera, { aspect = wide / tall })
end

---@param width number
---@param depth number
---@param above number A height that clears everything.
---@return nb.Camera camera Looks straight down on a rectangle round the origin, with north up.
function framing.overhead(width, depth, above)
  local camera =
    { position = { 0, above, 0 }, target = { 0, 0, 0 }, up = { 0, 0, -1 }, orthographic = MARGIN * depth }
  return tags.set(camera, { aspect = width / depth })
end

---@param camera nb.Camera
---@param aspect number The picture's width over its height.
---@return nb.Camera camera Widened, if it was framed here and the picture is too narrow for its subject.
function framing.fit(camera, aspect)
  local widening = (tags.get(camera, "aspect") or 0) / aspect
  if widening <= 1 then return camera end
  return {
    position = camera.position,
    target = camera.target,
    up = camera.up,
    fov = camera.fov
      and math.min(2 * math.deg(math.atan(widening * math.tan(math.rad(camera.fov / 2)))), 170),
    orthographic = camera.orthographic and widening * camera.orthographic,
  }
end

return framing
