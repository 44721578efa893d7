-- The open documents, and when each is drafted, looked at and tried again.

local Document = require "app.workbench.documents.document"
local native = require "noisebox.native"

local LOOK_INTERVAL, RETRY_INTERVAL = 0.15, 1 -- seconds

---@class app.OpenDocument
---@field document app.Document
---@field is_closed? boolean It stays only because its text is nowhere else.
---@field kept? string Its state when it was last kept.
---@field kept_at number

---@class app.Documents
---@field private entries app.OpenDocument[]
---@field private look_at number
local Documents = {}
Documents.__index = Documents

---@return app.Documents
function Documents.new()
  return setmetatable({ entries = {}, look_at = 0 }, Documents)
end

---@param home app.Home
---@param options? app.DocumentOptions
---@return app.Document? document The same one, if it is already open.
---@return string? problem
function Documents:open(home, options)
  for _, entry in ipairs(self.entries) do
    if entry.document.home.key == home.key then
      entry.is_closed = nil
      return entry.document
    end
  end
  local document, problem = Document.open(home, options)
  table.insert(self.entries, document and { document = document, kept_at = -math.huge })
  return document, problem
end

---Changes whenever the draft must.
---@param document app.Document
---@return string
local function draft_state(document)
  return ("%d %s %s"):format(document.buffer.version, document.is_running, document.outside)
end

---@param entry app.OpenDocument
local function keep(entry)
  entry.document:keep()
  entry.kept, entry.kept_at = draft_state(entry.document), native.clock()
end

---@private
function Documents:forget_closed()
  for index = #self.entries, 1, -1 do
    local entry = self.entries[index]
    if entry.is_closed and not entry.document:is_at_risk() then table.remove(self.entries, index) end
  end
end

---Its unsaved text stays in its draft.
---@param document app.Document
function Documents:close(document)
  for _, entry in ipairs(self.entries) do
    if entry.document == document then
      document.is_running = nil
      keep(entry)
      entry.is_closed = true
    end
  end
  self:forget_closed()
end

---Forgets a document whose text has been moved elsewhere.
---@param document app.Document
function Documents:discard(document)
  document:drop_draft()
  for index = #self.entries, 1, -1 do
    if self.entries[index].document == document then table.remove(self.entries, index) end
  end
end

---Brings the drafts up to date. Call it after events and before their effect is shown.
function Documents:keep()
  for _, entry in ipairs(self.entries) do
    if entry.kept ~= draft_state(entry.document) then keep(entry) end
  end
end

---The same as the program ends, with a last try of those that have failed.
function Documents:finish()
  for _, entry in ipairs(self.entries) do
    entry.document.is_running = nil
    keep(entry)
  end
end

---@param test fun(document: app.Document, is_closed?: boolean): any
---@return app.Document[]
function Documents:those(test)
  local found = {}
  for _, entry in ipairs(self.entries) do
    if test(entry.document, entry.is_closed) then found[#found + 1] = entry.document end
  end
  return found
end

---All that the panes show of the documents.
---@private
---@return string
function Documents:appearance()
  local parts = {}
  for index, entry in ipairs(self.entries) do
    local it = entry.document
    parts[index] = ("%s %s %q %q"):format(draft_state(it), it:is_unsaved(), it.problem, it.draft_problem)
  end
  return table.concat(parts, "\n")
end

---@return number time The `nb.clock()` at which `look` has more to do.
function Documents:next_look()
  return self.entries[1] and self.look_at or math.huge
end

---Notices outside changes, and tries again what has failed, if it is time to.
---@return boolean changed Whether the window must be drawn again.
function Documents:look()
  local now = native.clock()
  if now < self:next_look() then return false end
  local before = self:appearance()
  self.look_at = now + LOOK_INTERVAL
  for _, entry in ipairs(self.entries) do
    local document = entry.document
    document:look()
    if (document.problem or document.draft_problem) and now >= entry.kept_at + RETRY_INTERVAL then
      document:retry()
      entry.kept_at = now
    end
  end
  self:forget_closed()
  return self:appearance() ~= before
end

return Documents
