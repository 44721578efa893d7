-- Runs the command, and turns how it ended into an exit status. With no status, the host starts a fresh state.
local host = require "app.host"
local status = require "app.status"
local support = require("noisebox.native").support

---@param problem any
---@return any
local function explain(problem)
  return status.is_refusal(problem) and problem or support.explain(problem)
end

---@return integer?
return function()
  local ok, result = xpcall(require("app.commands." .. host.command), explain)
  if ok then return result end
  host.write_error("noisebox: " .. tostring(result) .. "\n")
  return status.is_refusal(result) and status.USAGE or status.FAILED
end
