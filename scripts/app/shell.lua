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
  local names_variable = word:find "%%.*%%"
  local is_for_cmd = names_variable or word:find '["$`]' or word:find "\226\128[\156-\158]" -- or curly quotes
  -- What cmd would act on goes outside the quotes, after its escape. Backslashes are doubled only before a quote.
  local special = names_variable and '(\\*)(["%%])' or '(\\*)(")'
  local inside = word:gsub("%c", " "):gsub(special, function(backslashes, character)
    return ('%s%s"%s^%s"'):format(backslashes, backslashes, character == '"' and "\\" or "", character)
  end)
  return (is_for_cmd and '<nul "' or '"') .. inside:gsub("\\+$", "%0%0") .. '"'
end

---Quotes a word only if it needs it.
shell.quote = paths.have_drives and shell.quote_for_windows or shell.quote_for_posix

return shell
