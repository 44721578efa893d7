-- The camera's parameters, which every sketch has, and how they move a scene's own camera.
local arguments = require "noisebox.arguments"
local param = require "noisebox.param"
local support = require("noisebox.native").support
local tables = require "noisebox.tables"

local camera = {}

---@param name string
---@param label string
---@param default number
---@param limits number[] The least, the greatest and the step.
---@param help string
---@return nb.Param
local function setting(name, label, default, limits, help)
  local min, max, step = table.unpack(limits)
  return param.number(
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

---@param list any[]
---@param name string
---@return number x
---@return number y
---@return number z
local function coordinates(list, name)
  if #list ~= 3 then support.fail(("the camera's %s must be {x, y, z}"):format(name)) end
  for i = 1, 3 do
    arguments.expect(list[i], "each coordinate of the camera's " .. name, "number")
  end
  return list[1], list[2], list[3]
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

  local x, y, z = coordinates(moved.position, "position")
  local tx, ty, tz = coordinates(moved.target, "target")
  local level = math.sqrt((x - tx) * (x - tx) + (z - tz) * (z - tz))
  local distance = math.sqrt(level * level + (y - ty) * (y - ty))
  local turn = math.atan(x - tx, z - tz) + math.rad(by.turn)
  local tilt = math.max(-STEEPEST, math.min(STEEPEST, math.atan(y - ty, level) + math.rad(by.tilt)))
  local sin_turn, cos_turn, sin_tilt, cos_tilt =
    math.sin(turn), math.cos(turn), math.sin(tilt), math.cos(tilt)

  local height = moved.orthographic or 2 * distance * math.tan(math.rad(moved.fov) / 2)
  local right, up = by.pan_x * height, by.pan_y * height
  tx = tx + right * cos_turn - up * sin_tilt * sin_turn
  ty = ty + up * cos_tilt
  tz = tz - right * sin_turn - up * sin_tilt * cos_turn

  if moved.orthographic then
    moved.orthographic = height / by.zoom
  else
    -- The subject keeps its size, so the field of view changes only the perspective.
    if by.fov > 0 then moved.fov = math.max(1, by.fov) end
    distance = height / (2 * math.tan(math.rad(moved.fov) / 2)) / by.zoom
  end
  moved.target, moved.up = { tx, ty, tz }, nil
  moved.position =
    { tx + distance * cos_tilt * sin_turn, ty + distance * sin_tilt, tz + distance * cos_tilt * cos_turn }
  return moved
end

return camera
