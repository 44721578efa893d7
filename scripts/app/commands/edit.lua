-- noisebox edit: opens the workbench with the cursor in a script. Unlike `run`, it loads nothing before the window is
-- open, so a script that fails or never ends can be mended there.
local Buffer = require "app.workbench.editor.buffer"
local edited_file = require "app.edited_file"
local host = require "app.host"
local native = require "noisebox.native"
local link = require "app.sharing.link"
local status = require "app.status"
local target = require "app.target"
local window = require "app.window"

local support = native.support

---@param path string
local function expect_editable(path)
  local _, problem = Buffer.new(support.kind(path) and native.read(path) or "")
  if problem then support.fail(("cannot edit '%s': %s"):format(support.shown(path), problem)) end
end

---@return function
return function()
  if not host.has_window then
    local locate = link.is_link(host.operands[1]) and target.locate_link or edited_file
    local path, refusal = locate(host.operands[1])
    if not path then status.refuse(tostring(refusal)) end
    expect_editable(assert(path))
    local opened, reason = window.open()
    if not opened then support.fail(("no window could be opened (%s)"):format(reason)) end
  end
  return require("app.server").start()
end
