-- Places in a buffer, and how they move when it changes.

local position = {}

---It is never changed in place.
---@class editor.Position
---@field line integer From 1.
---@field byte integer How many bytes of the line lie before it.

---@class editor.Change
---@field from editor.Position
---@field to editor.Position The end of what was there.
---@field after editor.Position The end of what has taken its place.

---@param line integer
---@param byte integer
---@return editor.Position
function position.at(line, byte)
  return { line = line, byte = byte }
end

---@param a editor.Position
---@param b editor.Position
---@return boolean
function position.is_before(a, b)
  return a.line < b.line or a.line == b.line and a.byte < b.byte
end

---@param a editor.Position
---@param b editor.Position
---@return boolean
function position.same(a, b)
  return a.line == b.line and a.byte == b.byte
end

---Where a place is after a change. One inside the change, or at an insertion, goes to the end of the new text.
---@param place editor.Position
---@param change editor.Change
---@return editor.Position
function position.moved(place, change)
  local to, after = change.to, change.after
  if position.is_before(place, to) then return position.is_before(change.from, place) and after or place end
  local byte = place.line == to.line and place.byte - to.byte + after.byte or place.byte
  return { line = place.line - to.line + after.line, byte = byte }
end

return position
