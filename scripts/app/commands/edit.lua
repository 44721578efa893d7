-- noisebox edit: opens the workbench with the cursor in a script. Unlike `run`, it loads nothing before the window is
-- open, so a script that fails or never ends can be mended there.
local edited_file = require "app.edited_file"
local host = require "app.host"
local status = require "app.status"
local support = require("noisebox.native").support
local window = require "app.window"

---@return function
return function()
  if not host.has_window then
    local path, refusal = edited_file(host.operands[1])
    if not path then status.refuse(assert(refusal)) end
    local opened, reason = window.open()
    if not opened then support.fail(("no window could be opened (%s)"):format(reason)) end
  end
  return require("app.server").start()
end
