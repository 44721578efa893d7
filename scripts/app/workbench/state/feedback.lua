-- What the workbench has to tell the user: a passing message, the sketch's error, and what it printed.

local host = require "app.host"
local native = require "noisebox.native"

local MESSAGE_SECONDS, KEPT_LINES = 5, 8

---@class app.Trouble
---@field message string
---@field stopped? boolean By Esc or a limit, and not to be run again unasked.
---@field version? integer Of the settings at which something other than a frame failed. Drawing them mends nothing.
---@field line? integer
---@field source? string|false

---@class app.Feedback
---@field message? { text: string, ends: number, failed?: boolean }
---@field trouble? app.Trouble
---@field is_quiet? boolean Errors stay off the terminal, since the text is still being typed.
---@field printed { text: string, count: integer, tone: "print"|"hint" }[]
local Feedback = {}
Feedback.__index = Feedback

---@return app.Feedback
function Feedback.new()
  return setmetatable({ printed = {} }, Feedback)
end

---Shows a message for a few seconds.
---@param text string
---@param failed? boolean
function Feedback:show(text, failed)
  self.message = { text = text, failed = failed, ends = native.clock() + MESSAGE_SECONDS + #text / 40 }
end

---Shows a message, and prints it.
---@param text string
---@param failed? boolean
function Feedback:say(text, failed)
  self:show(text, failed)
  local write = failed and host.write_error or host.write
  -- The disk that the output goes to may be full, and the message is on the screen anyway.
  pcall(write, (failed and "noisebox: %s\n" or "%s\n"):format(text))
end

---Does something that the user asked for. If it fails, a message says why.
---@param body function
---@param ... any
function Feedback:say_if_fails(body, ...)
  local ok, problem = xpcall(body, native.support.explain, ...)
  if not ok then self:say(problem, true) end
end

---Puts an error or a stop over the picture.
---@param trouble app.Trouble
function Feedback:report(trouble)
  if self.trouble and self.trouble.message == trouble.message then return end
  if not self.is_quiet then host.write_error(("noisebox: %s\n"):format(trouble.message)) end
  self.trouble = trouble
end

---Adds what a script printed to the lines that are shown. A repeat is only counted.
---@param text string
---@param tone "print"|"hint"
function Feedback:add_printed(text, tone)
  local lines = self.printed
  for line in text:gsub("\t", "  "):gmatch("[^\n]+") do
    local last = lines[#lines]
    if last and last.text == line then
      last.count = last.count + 1
    else
      lines[#lines + 1] = { text = line, count = 1, tone = tone }
    end
    if #lines > KEPT_LINES then table.remove(lines, 1) end
  end
end

return Feedback
