-- Runs a chunk in a Lua state of its own, and tells what became of it.
local encoding = require "noisebox.core.encoding"
local support = require("noisebox.native").support

---Hold it in a `<close>` variable.
---@class exercise.Isolated
---@field file string The name that its errors start with.
---@field printed string[] Its first lines.
---@field limits exercise.Limits
---@field private isolate? any The handle that `support.isolate` gave.
local Isolated = {}
Isolated.__index = Isolated

local MOST_LINES, LONGEST_LINE = 20, 200

---@param name string
---@param limits exercise.Limits
---@return exercise.Isolated
function Isolated.new(name, limits)
  return setmetatable({ file = name .. ".lua", printed = {}, limits = limits }, Isolated)
end

---Gives a copy of what the code returns, or raises its error.
---@param code string
---@param withheld string[]
---@return any
function Isolated:run(code, withheld)
  local require_there, listen, supply
  self.isolate, require_there, listen, supply = support.isolate(self.limits.seconds, self.limits.mebibytes)
  local printed = self.printed
  listen(function(line)
    if #printed < MOST_LINES then printed[#printed + 1] = encoding.valid_text(line:sub(1, LONGEST_LINE)) end
  end)
  supply(self.file, code)
  return require_there "noisebox.check.exercise.guest"(self.file, withheld)
end

---Whether the chunk has hit a limit, or is the cause of an error.
---@param problem? string What was raised, perhaps with more round it.
---@return "timeout"|"memory"|"error"|nil
---@return string? message An error's, without its place.
---@return integer? line
function Isolated:trouble(problem)
  local kind, text = support.isolate_trouble(self.isolate)
  if not kind or kind == "error" and not (problem and problem:find(text, 1, true)) then return nil end
  local opening = self.file .. ":"
  local line, rest =
    text:match("^(%d+):? ?(.*)$", text:sub(1, #opening) == opening and #opening + 1 or #text + 1)
  -- A value that cannot cross is refused at a line of the lesson, which means nothing to the learner.
  return kind,
    rest or text:gsub("^%?: ", ""):gsub("^[^\n]-%.lua:%d+: ", ""),
    line and math.tointeger(tonumber(line))
end

function Isolated:__close()
  local _ <close> = self.isolate
end

return Isolated
