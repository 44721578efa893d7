-- The learner's records, in a folder for each lesson among the user's files. Each change is made to what the file
-- holds at that moment, so two windows add to each other's progress.

local draft = require "app.workbench.documents.draft"
local guests = require "app.sharing.guest"
local host = require "app.host"
local native = require "noisebox.native"
local own_sketches = require "app.own_sketches"
local paths = require "noisebox.core.paths"
local published = require "app.published"
local record = require "app.workbench.course.record"
local tables = require "noisebox.core.tables"

local FOLDER, FILE = "course", "/progress.json"
local FRESH_SECONDS = 1 -- for which a file is not read again just to be shown

---@class course.Entry
---@field record course.Record
---@field read_at number
---@field text? string What the file held.
---@field fault? string "newer", "damaged", or why the file cannot be read.
---@field waiting fun(record: course.Record)[] The changes that have not been written.

---@class course.Progress
---@field private files host.UserFiles
---@field private complain fun(text: string)
---@field private complaints table<string, boolean>
---@field private entries table<string, course.Entry> By folder.
---@field private listed? { folders: string[], read_at: number }
local Progress = {}
Progress.__index = Progress

---@param complain fun(text: string)
---@return course.Progress
function Progress.new(complain)
  return setmetatable(
    { files = host.user_files, complain = complain, complaints = {}, entries = {} },
    Progress
  )
end

---@private
---@param folder string
---@param at_once? boolean
---@return course.Entry
function Progress:entry(folder, at_once)
  local entry = self.entries[folder] or { record = record.new(), read_at = -math.huge, waiting = {} }
  self.entries[folder] = entry
  if not at_once and native.clock() < entry.read_at + FRESH_SECONDS then return entry end
  local text, fault = self.files.read(folder .. FILE)
  entry.read_at = native.clock()
  if text and text == entry.text then return entry end
  local found = nil
  if text then
    found, fault = record.decode(text)
  end
  entry.record, entry.text, entry.fault = found or record.new(), text, fault
  for _, change in ipairs(entry.waiting) do
    change(entry.record)
  end
  return entry
end

---@param folder string
---@return course.Record # An empty one, if the lesson has not been begun.
function Progress:record(folder)
  return self:entry(folder).record
end

---The folders of all the lessons that have been begun.
---@return string[]
function Progress:folders()
  if self.listed and native.clock() < self.listed.read_at + FRESH_SECONDS then return self.listed.folders end
  local named = {}
  for folder, entry in pairs(self.entries) do
    named[folder] = entry.waiting[1]
  end
  for _, name in ipairs(self.files.list(FOLDER)) do
    named[FOLDER .. "/" .. name] = true
  end
  self.listed = { folders = tables.names(named), read_at = native.clock() }
  return self.listed.folders
end

---Where a lesson's record and answers are kept. A teacher's lesson is known by its path, or after it has been moved or
---downloaded again, by its file's name, its title and a step that it still has.
---@param path string
---@param title? string
---@param ids? string[]
---@return string
function Progress:folder_of(path, title, ids)
  if published.is_bundled(path) then return FOLDER .. "/" .. paths.stem(path) end
  -- A link may copy any lesson's name, title and steps, so its own is known by its contents alone.
  local guest = guests.at(path)
  if guest then return ("%s/shared-%s-own"):format(FOLDER, guest.id) end
  local moved = nil
  for _, folder in ipairs(self:folders()) do
    local found = self:record(folder)
    if found.path == path then return folder end
    local is_alike = found.path
      and not guests.name_of(found.path)
      and found.title == title
      and paths.stem(found.path) == paths.stem(path)
    for _, id in ipairs(is_alike and ids or {}) do
      moved = moved or tables.index_of(found.steps, id) and folder
    end
  end
  return moved or ("%s/%sown"):format(FOLDER, draft.prefix(path))
end

---@private
---@param text string
function Progress:complain_once(text)
  if not self.complaints[text] then self.complain(text) end
  self.complaints[text] = true
end

---Keeps a damaged file under another name.
---@private
---@param folder string
---@param text string
---@return string? problem
function Progress:set_aside(folder, text)
  local number = 1
  while self.files.read(("%s/damaged-%d.txt"):format(folder, number)) do
    number = number + 1
  end
  local name = ("%s/damaged-%d.txt"):format(folder, number)
  local _, problem = self.files.write(name, text)
  local message =
    "This lesson's progress was damaged, and starts afresh. Your answers are safe. The file is kept as %s."
  if not problem then self.complain(message:format(own_sketches.path_of(name))) end
  return problem
end

---A change that cannot be written holds in this window, and is written with the next.
---@param folder string
---@param change fun(record: course.Record) Making it twice must do no harm.
function Progress:change(folder, change)
  local entry = self:entry(folder, true)
  change(entry.record)
  table.insert(entry.waiting, change)
  self.listed = nil
  local text, problem = record.encode(entry.record), entry.fault
  if problem == "damaged" then problem = self:set_aside(folder, assert(entry.text)) end
  if problem == "newer" then
    problem = "a newer noisebox wrote this lesson's record, which is left as it is"
  end
  if not problem and text ~= entry.text then
    problem = select(2, self.files.write(folder .. FILE, text, true))
  end
  if problem then
    self:complain_once(("Your progress is not saved: %s."):format(problem))
  else
    entry.text, entry.fault, entry.waiting = text, nil, {}
  end
end

---A number for `visit` that is higher than any so far.
---@return integer
function Progress:next_visit()
  local highest = 0
  for _, folder in ipairs(self:folders()) do
    highest = math.max(highest, self:record(folder).visit)
  end
  return highest + 1
end

---Whether a folder is that of a teacher's lesson.
---@param folder string
---@return boolean
function Progress.is_own(folder)
  return folder:find "%-own$" ~= nil
end

---@param folder string
---@param name string The exercise's.
---@return string # Among the user's files.
function Progress.answer_file(folder, name)
  return ("%s/%s.lua"):format(folder, name)
end

return Progress
