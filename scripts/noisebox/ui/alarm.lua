-- Lets widgets that a still sketch draws ask the window to draw it again, when a tooltip is due.

local alarm = {}

---@type number?
local earliest = nil

---@param time? number A `nb.clock()`.
function alarm.set(time)
  if time then earliest = math.min(time, earliest or time) end
end

---Gives the earliest time that was set since the last call.
---@return number?
function alarm.take()
  local time = earliest
  earliest = nil
  return time
end

return alarm
