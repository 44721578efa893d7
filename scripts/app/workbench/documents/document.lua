-- A buffer with a home to be saved in, and a draft that holds its text until then. It never replaces a version of the
-- file that it has not seen, and sets aside whichever version the user turns down.

local Buffer = require "app.workbench.editor.buffer"
local draft = require "app.workbench.documents.draft"
local homes = require "app.workbench.documents.homes"
local host = require "app.host"
local native = require "noisebox.native"
local own_sketches = require "app.own_sketches"

local files = host.user_files
local DRAFTS = "drafts"

---@class app.DocumentOptions
---@field starter? string The text while there is no file.
---@field saves_itself? boolean

---@class app.Document: app.DocumentOptions
---@field home app.Home
---@field buffer editor.Buffer
---@field stored? string What the file held when the text was last the same; nil if there was no file.
---@field outside? { text: string? } What the file has been changed to since, which the user must settle.
---@field problem? string Why the last save failed.
---@field draft_problem? string Why the draft is out of date.
---@field notice? string Something to tell the user once.
---@field reloads integer How often the text has followed the file.
---@field is_running? boolean The text is being run and has not finished, which its draft records.
---@field was_running? boolean The same, as the recovered draft said.
---@field private wanted? integer The buffer's version that a save failed for.
---@field private seen? string|false What the last look at the file found.
---@field private drafted? { name: string, bytes: string, version: integer, is_recovered: boolean? }
local Document = {}
Document.__index = Document

---@return boolean
function Document:is_unsaved()
  return self.outside ~= nil or self.buffer:text() ~= (self.stored or self.starter)
end

---Whether ending the program would lose text. Ask it after `keep`.
---@return boolean
function Document:is_at_risk()
  return self.draft_problem ~= nil and self:is_unsaved()
end

---@private
---@param text string
function Document:tell(text)
  self.notice = self.notice and self.notice .. " " .. text or text
end

---Acts on what the file is found to hold.
---@private
---@param found? string
function Document:compare(found)
  local text, is_untouched = self.buffer:text(), self.buffer:text() == (self.stored or self.starter)
  if found == self.stored or found == text then
    self.stored, self.outside = found, nil
  elseif found and is_untouched and self.buffer:set_text(found) then
    self.stored, self.outside, self.reloads = found, nil, self.reloads + 1
  elseif not (self.outside and self.outside.text == found) then
    self.outside = { text = found }
  end
end

---Another window may have changed a recovered draft since, and then it is theirs to remove.
function Document:drop_draft()
  local drafted = self.drafted
  if drafted and files.read(drafted.name) == drafted.bytes then files.remove(drafted.name) end
  self.drafted, self.draft_problem = nil, nil
end

---@private
---@return string
function Document:encode()
  local running = self.is_running and "" or nil
  return draft.encode { home = self.home.key, text = self.buffer:text(), base = self.stored, running = running }
end

---@private
function Document:write_draft()
  local bytes, before = self:encode(), self.drafted
  if before and before.bytes == bytes then
    self.draft_problem = nil
    return
  end
  local name = before and not before.is_recovered and before.name
    or ("%s/%s%016x.draft"):format(DRAFTS, draft.prefix(self.home.key), math.floor(native.clock() * 1e9))
  local is_written, problem = files.write(name, bytes, true)
  if is_written then
    if before and before.name ~= name then self:drop_draft() end
    self.drafted = { name = name, bytes = bytes }
  end
  self.draft_problem = problem
end

---@private
---@param hurried? boolean
---@return boolean
function Document:write(hurried)
  local found, problem = self.home.read()
  if not problem then self:compare(found) end
  local text = self.buffer:text()
  if not (problem or self.outside or text == self.stored) then
    problem = select(2, self.home.write(text, hurried))
    if not problem then self.stored = text end
  end
  self.problem, self.wanted = problem, problem and self.buffer.version
  return not (problem or self.outside)
end

---Brings the draft up to date, or the file itself if the document saves itself.
function Document:keep()
  if self.saves_itself and self:is_unsaved() and not self.outside then self:write(true) end
  if self:is_unsaved() then
    self:write_draft()
  else
    self.problem, self.wanted = nil, nil
    self:drop_draft()
  end
end

---Writes the file, unless it has changed outside.
---@return boolean saved
function Document:save()
  local is_saved = self:write()
  self:keep()
  if is_saved then self.notice = nil end
  return is_saved
end

---Makes another attempt at what failed. A save is tried again only with the text that it was asked for.
function Document:retry()
  if self.wanted == self.buffer.version then self:write() end
  self:keep()
end

---Looks at the file and the draft. Call it regularly: a change counts once two looks agree, since another program may
---be half-way through writing.
function Document:look()
  local found, problem = self.home.read()
  if not problem and (found or false) == self.seen then self:compare(found) end
  self.seen = found or false
  -- A second window on the same file may have taken the draft over.
  local drafted = self.drafted
  if drafted and files.read(drafted.name) ~= drafted.bytes then
    self.drafted = nil
    self:keep()
  end
end

---@private
---@param suffix string
---@param text string
---@param subject string
---@return boolean
function Document:set_aside(suffix, text, subject)
  local where, problem = homes.set_aside(self.home, suffix, text)
  if where then self:tell(("%s is kept %s."):format(subject, where)) end
  self.problem = problem or self.problem
  return where ~= nil
end

---Writes the text to a new file somewhere else.
---@return boolean
function Document:save_elsewhere()
  self.notice = nil
  return self:set_aside("mine", self.buffer:text(), "Your text")
end

---Replaces the text, in a way that can be undone. Unsaved text is set aside first.
---@param text string
---@return boolean
function Document:replace(text)
  local mine = self.buffer:text()
  if self:is_unsaved() and mine ~= text and not self:save_elsewhere() then return false end
  local is_replaced, problem = self.buffer:set_text(text)
  self.problem = problem
  return is_replaced or false
end

---Settles an outside change by saving over it.
function Document:keep_mine()
  local theirs = assert(self.outside).text
  self.notice = nil
  if theirs and not self:set_aside("outside", theirs, "The other version") then return end
  local mine, caret = self.buffer:text(), self.buffer.caret
  -- The text passes through theirs, so that one undo brings that back.
  if theirs and self.buffer:set_text(theirs) then
    self.buffer:set_text(mine)
    self.buffer:select(caret)
  end
  self.stored, self.outside = theirs, nil
  self:write()
  self:keep()
end

---Settles an outside change by taking it.
function Document:take_theirs()
  local theirs = assert(assert(self.outside).text)
  if not self:replace(theirs) then return end
  self.stored, self.outside, self.reloads = theirs, nil, self.reloads + 1
  self:keep()
end

---@private
---@param name string
---@param found? string What the file holds.
function Document:recover(name, found)
  local bytes, problem = files.read(name)
  local fields, fault = draft.decode(bytes or "")
  if not fields then
    local cause = problem and ("cannot be read (%s)"):format(problem) or fault
    self:tell(("A draft of this file %s, and is left as %s."):format(cause, own_sketches.path_of(name)))
  elseif fields.home ~= self.home.key then
    return
  elseif fields.text == found or self.drafted and fields.text == self.buffer:text() then
    files.remove(name)
  elseif not self.drafted and self.buffer:set_text(fields.text) then
    self.drafted, self.was_running =
      { name = name, bytes = assert(bytes), is_recovered = true }, fields.running ~= nil
    self.stored, self.outside = fields.base, found ~= fields.base and { text = found } or nil
    if not self.saves_itself then self:tell "Your unsaved changes are back; Ctrl+Z shows the saved text." end
  elseif self:set_aside("draft", fields.text, "The unsaved text of another window") then
    files.remove(name)
  end
end

---The names of the drafts that any window has left for a home.
---@param home app.Home
---@return string[]
local function drafts_of(home)
  local names, prefix = {}, draft.prefix(home.key)
  for _, name in ipairs(files.list(DRAFTS)) do
    if name:sub(1, #prefix) == prefix then table.insert(names, 1, DRAFTS .. "/" .. name) end
  end
  return names
end

---@param home app.Home
---@return app.Draft?
function Document.latest_draft(home)
  for _, name in ipairs(drafts_of(home)) do
    local fields = draft.decode(files.read(name) or "")
    if fields and fields.home == home.key then return fields end
  end
  return nil
end

---Opens a document, with whatever was typed in it and not saved.
---@param home app.Home
---@param options? app.DocumentOptions
---@return app.Document?
---@return string? problem
function Document.open(home, options)
  options = options or {}
  local found, problem = home.read()
  -- With no folder for the user's files, there is still the starter to edit and the clipboard to save it by.
  if problem and (host.user_folder or not options.starter) then return nil, problem end
  local buffer, refusal = Buffer.new(found or options.starter or "")
  if not buffer then return nil, ("cannot edit '%s': %s"):format(home.name, refusal) end
  local self = setmetatable({ home = home, buffer = buffer, stored = found, reloads = 0 }, Document)
  self.starter, self.saves_itself = options.starter, options.saves_itself
  for _, name in ipairs(drafts_of(home)) do
    self:recover(name, found)
  end
  return self
end

return Document
