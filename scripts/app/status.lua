-- Exit statuses, and the errors that mean a wrong command line.
local support = require("noisebox.native").support

local status = { OK = 0, FAILED = 1, USAGE = 2, LIMIT = 3 }

local REFUSAL = {
  __tostring = function(refusal)
    return refusal.message
  end,
}

---Ends the command with status 2.
---@param message string
function status.refuse(message)
  error(setmetatable({ message = message }, REFUSAL))
end

---@param problem any
---@return boolean
function status.is_refusal(problem)
  return getmetatable(problem) == REFUSAL
end

---Calls a function whose errors can only be the command line's fault.
---@param body function
---@param ... any
---@return any
function status.refusing(body, ...)
  local ok, result = xpcall(body, support.explain, ...)
  if not ok then status.refuse(result) end
  return result
end

return status
