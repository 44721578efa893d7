-- The camera's parameters, which every sketch has, and how they move a scene's own camera.
local arguments = require "noisebox.core.arguments"
local parameters = require "noisebox.sketch.parameters"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local tags = require "noisebox.core.tags"

local camera = {}

---@param name string
---@param label string
---@param default number
---@param limits number[] The least, the greatest and the step.
---@param help string
---@return nb.Param
local function setting(name, label, default, limits, help)
  local min, max, step = table.unpack(limits)
  return parameters.number(
    "camera_" .. name,
    default,
    { label = label, min = min, max = max, step = step, help = help, group = "Camera" }
  )
end

camera.PARAMS = {
  setting("turn", "Turn", 0, { -180, 180, 1 }, "Degrees round the scene, from the sketch's own camera"),
  setting("tilt", "Tilt", 0, { -180, 180, 1 }, "Degrees upwards, from the sketch's own camera"),
  setting("zoom", "Zoom", 1, { 0.1, 20, 0.01 }, "How many times nearer"),
  setting("pan_x", "Pan across", 0, { -10, 10, 0.01 }, "To the right, in heights of the unzoomed picture"),
  setting("pan_y", "Pan up", 0, { -10, 10, 0.01 }, "Upwards, in heights of the unzoomed picture"),
  setting("fov", "Field of view", 0, { 0, 120, 1 }, "In degrees; 0 keeps the sketch's own"),
}

camera.POSITIONS = {
  { title = "Home", values = {} },
  { title = "Above", values = { camera_tilt = 90 } },
  { title = "Low", values = { camera_tilt = -15 } },
  { title = "Behind", values = { camera_turn = 180 } },
}

local CAMERA_RULES = {
  position = { type = "table", default = { 3, 2.5, 4 } },
  target = { type = "table", default = { 0, 0, 0 } },
  up = { type = "table" },
  fov = { type = "number", min = 1, max = 170, default = 35 },
  orthographic = { type = "number" },
}
-- Straight above, no direction in the picture would be upright.
local STEEPEST = math.rad(89.5)
local Y = { 0, 1, 0 }

---@param list any[]
---@param name string
---@return number[]
local function coordinates(list, name)
  if #list ~= 3 then support.fail(("the camera's %s must be {x, y, z}"):format(name)) end
  for i = 1, 3 do
    arguments.expect(list[i], "each coordinate of the camera's " .. name, "number")
  end
  return list
end

---@param a number[]
---@param of_a number
---@param b number[]
---@param of_b number
---@return number[]
local function blend(a, of_a, b, of_b)
  return { a[1] * of_a + b[1] * of_b, a[2] * of_a + b[2] * of_b, a[3] * of_a + b[3] * of_b }
end

---@param a number[]
---@param b number[]
---@return number
local function dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

---@param a number[]
---@param b number[]
---@return number[]? direction Of length 1 and square to both; nil if they are parallel.
local function across(a, b)
  local cross = { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
  local squared = dot(cross, cross)
  return squared > 1e-18 * dot(a, a) * dot(b, b) and blend(cross, 1 / math.sqrt(squared), cross, 0) or nil
end

---The axes of an orbit, in which no turn and no tilt leave the picture as it is.
---@param back number[] From the target to the eye.
---@param up number[]
---@return number[] right In the picture, as the renderer finds it.
---@return number[] pole What the camera circles: `up`, unless that only says where north is on a plan.
local function orbit_axes(back, up)
  local right = across(up, back) or across({ 0, 0, -back[2] }, back) or across(Y, back) or { 1, 0, 0 }
  local length = math.sqrt(dot(up, up))
  local is_plan = back[2] > 0 and not across(Y, back)
  return right, (is_plan or length == 0) and Y or blend(up, 1 / length, up, 0)
end

---@param own nb.Camera?
---@param p table
---@return nb.Camera
function camera.orbit(own, p)
  local moved = arguments.read(own, "the camera", CAMERA_RULES)
  arguments.expect(p, "the parameters", "table")
  local by, is_moved = {}, false
  for _, declared in ipairs(camera.PARAMS) do
    local value =
      arguments.expect(p[declared.name], declared.name, { type = "number", default = declared.default })
    by[declared.name:sub(#"camera_" + 1)], is_moved = value, is_moved or value ~= declared.default
  end
  if not is_moved then return tables.merged(own and arguments.flat(own, "the camera")) end

  local target = coordinates(moved.target, "target")
  local back = blend(coordinates(moved.position, "position"), 1, target, -1)
  local right, pole = orbit_axes(back, coordinates(moved.up or Y, "up"))
  local outwards = across(right, pole) or back -- level, and towards the eye
  local distance, turn = math.sqrt(dot(back, back)), math.rad(by.turn)
  local tilt = math.atan(dot(back, pole), dot(back, outwards)) + math.rad(by.tilt)
  tilt = math.max(-STEEPEST, math.min(STEEPEST, tilt))
  right, outwards =
    blend(right, math.cos(turn), outwards, -math.sin(turn)),
    blend(outwards, math.cos(turn), right, math.sin(turn))

  local height = moved.orthographic or 2 * distance * math.tan(math.rad(moved.fov) / 2)
  local upwards = blend(pole, math.cos(tilt), outwards, -math.sin(tilt))
  moved.target = blend(target, 1, blend(right, by.pan_x, upwards, by.pan_y), height)

  if moved.orthographic then
    moved.orthographic = height / by.zoom
  else
    -- The subject keeps its size, so the field of view changes only the perspective.
    if by.fov > 0 then moved.fov = math.max(1, by.fov) end
    distance = height / (2 * math.tan(math.rad(moved.fov) / 2)) / by.zoom
  end
  moved.position = blend(moved.target, 1, blend(outwards, math.cos(tilt), pole, math.sin(tilt)), distance)
  moved.up = moved.up and { table.unpack(pole) }
  local aspect = tags.get(own, "aspect") -- so that a framed camera still widens in a narrow picture
  return aspect and tags.set(moved, { aspect = aspect }) or moved
end

return camera
