-- Writes words for a POSIX shell.
local shell = {}

---Quotes a word only if it needs it.
---@param word string
---@return string
function shell.quote(word)
  return word:find "^[%w_./=:,+@%%-]+$" and word or "'" .. word:gsub("'", "'\\''") .. "'"
end

return shell
