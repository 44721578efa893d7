-- Opens the window for a command.
local host = require "app.host"

local window = {}

---@return boolean opened
---@return string? reason
function window.open()
  local size, scale = host.options.size, host.options["ui-scale"] or 1
  local usual = { math.floor(1600 * scale), math.floor(900 * scale) }
  return host.open_window { size = size or usual, exact = size ~= nil, smallest = { 800, 450 } }
end

return window
