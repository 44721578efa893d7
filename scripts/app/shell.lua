-- Writes words for the system's shell.
local paths = require "noisebox.core.paths"

local shell = {}

---@param word string
---@return string
function shell.quote_for_posix(word)
  return word:find "^[%w_./=:,+@%%-]+$" and word or "'" .. word:gsub("'", "'\\''") .. "'"
end

---Double quotes serve both cmd and PowerShell, but for a few characters the two have no spelling in common. Such a
---word is written for cmd, after a `<nul` that does nothing there, and makes PowerShell refuse the whole line.
---@param word string
---@return string
function shell.quote_for_windows(word)
  if word:find "^%w[%w_./=:+-]*$" then return word end
  -- As the program reads it: backslashes are doubled only before a quote.
  local quoted = '"' .. word:gsub("%c", " "):gsub('(\\*)"', '%1%1\\"'):gsub("\\+$", "%0%0") .. '"'
  local has_curly_quote = word:find "\226\128[\156-\158]"
  if not (has_curly_quote or word:find '["$`]' or word:find "%%.*%%") then return quoted end
  return "<nul " .. quoted:gsub('[()%%!^"<>&|]', "^%0")
end

---Quotes a word only if it needs it.
shell.quote = paths.have_drives and shell.quote_for_windows or shell.quote_for_posix

return shell
