-- Where the host starts each of its two Lua states.
local host = require "app.host"
local status = require "app.status"
local support = require("noisebox.native").support

local main = {}

---@param problem any
---@return any
local function explain(problem)
  return status.is_refusal(problem) and problem or support.explain(problem)
end

---Runs the command, on the script's thread.
---@return integer|function|nil # An exit status; a function that answers the workbench; or nil, for a fresh state.
function main.command()
  local ok, result = xpcall(require("app.commands." .. host.command), explain)
  if ok then return result end
  host.write_error("noisebox: " .. tostring(result) .. "\n")
  return status.is_refusal(result) and status.USAGE or status.FAILED
end

---Runs the workbench, as a coroutine on the main thread.
---@param events host.Event[]
---@param messages table[]
function main.workbench(events, messages)
  collectgarbage "stop" -- nearly all that loading makes is kept
  local run = require "app.workbench"
  collectgarbage "restart"
  run(events, messages)
end

return main
