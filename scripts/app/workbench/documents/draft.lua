-- The file that holds a document's unsaved text. After a line with the version come fields, each a line with its name
-- and length and then that many bytes, so that any text is kept exactly and can be got out with another editor.

local draft = {}

local VERSION = 1
local FIELDS = { "home", "text", "base", "running" }

---@class app.Draft
---@field home string Which document it is of.
---@field text string
---@field base? string What the file held when the text was begun; nil if there was no file.
---@field running? string Present if the text was being run, and had not finished.

---@param fields app.Draft
---@return string
function draft.encode(fields)
  local parts = { ("noisebox draft %d\n"):format(VERSION) }
  for _, name in ipairs(FIELDS) do
    local value = fields[name]
    if value then parts[#parts + 1] = ("%s %d\n"):format(name, #value) .. value .. "\n" end
  end
  return table.concat(parts) .. "end\n"
end

---@param bytes string
---@return app.Draft?
---@return string? problem What follows "the draft".
function draft.decode(bytes)
  local version, at = bytes:match "^noisebox draft (%d+)\n()"
  if version and tonumber(version) > VERSION then return nil, "is from a newer noisebox" end
  local fields = {}
  while at do
    local name, length, start = bytes:match("^(%l+) (%d%d?%d?%d?%d?%d?%d?%d?%d?)\n()", at)
    local after = name and start + tonumber(length)
    if not (name and bytes:sub(after, after) == "\n") then break end
    fields[name], at = bytes:sub(start, after - 1), after + 1
  end
  if at and bytes:sub(at) == "end\n" and fields.home and fields.text then return fields end
  return nil, "is damaged"
end

---How the names of a document's drafts begin. Each window has its own, so that none replaces another's.
---@param home string
---@return string
function draft.prefix(home)
  local hash = 0x811c9dc5 -- FNV-1a
  for index = 1, #home do
    hash = (hash ~ home:byte(index)) * 0x01000193 & 0xffffffff
  end
  return ("%s-%08x-"):format(home:match("[^/]*$"):gsub("[^%w_-]", "_"):sub(1, 40), hash)
end

return draft
