-- The desk's methods that run what may fail, and tell the user how it went.

local host = require "app.host"
local native = require "noisebox.native"

local MESSAGE_SECONDS = 5

---@class app.Desk
local Desk = require "app.workbench.desk"

---Runs a script's code. An error is shown over the picture.
---@param body function
---@param ... any
---@return boolean ok
function Desk:attempt(body, ...)
  local ok, problem = xpcall(body, native.support.explain, ...)
  if not ok then self:report { message = problem } end
  return ok
end

---@param trouble app.Trouble
function Desk:report(trouble)
  if self.trouble and self.trouble.message == trouble.message then return end
  host.write_error(("noisebox: %s\n"):format(trouble.message))
  self.trouble = trouble
end

---Sets the sketch aside until it is saved again.
---@param problem string
function Desk:give_up(problem)
  self.player, self.layout, self.state.dialog, self.ui.queue = nil, nil, nil, {}
  self:report { message = problem }
end

---Shows a message for a few seconds.
---@param text string
---@param failed? boolean
function Desk:show(text, failed)
  self.message = { text = text, failed = failed, ends = native.clock() + MESSAGE_SECONDS + #text / 40 }
end

---Shows a message, and prints it.
---@param text string
---@param failed? boolean
function Desk:say(text, failed)
  self:show(text, failed)
  local write = failed and host.write_error or host.write
  write((failed and "noisebox: %s\n" or "%s\n"):format(text))
end

---Does something that the user asked for. If it fails, a message says why.
---@param body function
---@param ... any
---@return boolean ok
function Desk:act(body, ...)
  local ok, problem = xpcall(body, native.support.explain, ...)
  if not ok then self:say(problem, true) end
  return ok
end

---Like `act`, for work that may be long. Stopping it is no fault of the sketch's, which carries on.
---@param name string What is done, such as "export".
---@param body function
---@param ... any
---@return boolean ok
function Desk:perform(name, body, ...)
  self.state.task = name
  self:keep()
  host.window.set_stopper "escape"
  local ok = self:act(body, ...)
  self.state.task = nil
  return ok
end
