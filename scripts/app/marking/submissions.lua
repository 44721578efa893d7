-- Finds the students in a teacher's folder, and reads each answer as it was really saved.
local from_utf16 = require "app.utf16"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local tables = require "noisebox.core.tables"
local verdicts = require "noisebox.check.exercise.verdicts"
local words = require "noisebox.core.words"
local support = native.support

local submissions = {}

-- What archivers and systems leave behind. Hidden names are never listed.
local LITTER = { __macosx = true, ["$recycle.bin"] = true, ["system volume information"] = true }
-- An editor that hides extensions adds one of its own.
local ENDINGS = { ".lua", ".lua.txt", ".lua.lua", ".txt" }
local DEEPEST = 4
local LEADS_OUT = "is a link that leads outside the student's folder, so it was not read"

---The end of a failure's message, without the path.
---@param problem any
---@return string
local function cause_of(problem)
  return tostring(problem):match ": ([^:]*)$" or tostring(problem)
end

---@param folder string
---@return string[]
local function names_in(folder)
  return tables.filter(support.list(folder), function(name)
    return not LITTER[name:lower()]
  end)
end

---@param path string
---@param folder string With its links resolved.
---@return boolean
local function stays_within(path, folder)
  local resolves, real = pcall(support.absolute, path)
  return resolves and real:sub(1, #folder + 1) == folder .. "/"
end

---@param folder string With its links resolved.
---@return string[] students Sorted.
---@return string[] strays The files that lie beside their folders.
function submissions.students(folder)
  local students, strays = {}, {}
  for _, name in ipairs(names_in(folder)) do
    local kind = support.kind(folder .. "/" .. name)
    table.insert((kind == "folder" or not kind and paths.extension(name) == "") and students or strays, name)
  end
  return students, strays
end

---The files of a student's folder, then those of the folders in it, and so on: unpacking an archive often adds one.
---@param home string
---@return string[][] levels Paths from `home`.
local function files_by_depth(home)
  local levels, folders = {}, { "" }
  for depth = 1, DEEPEST do
    local inner = {}
    levels[depth] = {}
    for _, folder in ipairs(folders) do
      for _, name in ipairs(names_in(home .. "/" .. folder)) do
        local path = home .. "/" .. folder .. name
        local is_folder = support.kind(path) == "folder" and support.absolute(path) == path
        table.insert(is_folder and inner or levels[depth], folder .. name .. (is_folder and "/" or ""))
      end
    end
    folders = inner
  end
  return levels
end

---@param files string[]
---@param exercise marking.Exercise
---@return string[]
local function candidates(files, exercise)
  local name, found = exercise.name, {}
  -- "Hand in" uses the second form when two lessons have exercises of one name.
  for _, exact in ipairs { "/" .. paths.stem(exercise.path) .. "/" .. name .. ".lua", "/" .. name .. ".lua" } do
    found = found[1] and found
      or tables.filter(files, function(file)
        return ("/" .. file):sub(-#exact) == exact
      end)
  end
  for _, ending in ipairs(ENDINGS) do
    found = found[1] and found
      or tables.filter(files, function(file)
        return file:match("[^/]*$"):lower() == name:lower() .. ending
      end)
  end
  return found
end

---@param levels string[][]
---@param exercise marking.Exercise
---@return string[] files The nearest that could be the answer.
local function nearest_candidates(levels, exercise)
  for _, files in ipairs(levels) do
    local found = candidates(files, exercise)
    if found[1] then return found end
  end
  return {}
end

---Unpacking a whole class's archive adds a folder, which looks like one student who has everybody's answers.
---@param folder string With its links resolved.
---@param exercises marking.Exercise[]
---@return string folder The one that holds the students.
function submissions.class_folder(folder, exercises)
  local students = submissions.students(folder)
  local only = #students == 1 and folder .. "/" .. students[1]
  local listed, levels = pcall(files_by_depth, only)
  for _, exercise in ipairs(only and listed and stays_within(only, folder) and exercises or {}) do
    local found = nearest_candidates(levels, exercise)
    if found[2] and found[1]:match "^[^/]*/" ~= found[#found]:match "^[^/]*/" then
      return support.absolute(only --[[@as string]])
    end
  end
  return folder
end

---@param home string
---@param file string
---@return string? code
---@return string? objection Follows the file's name.
local function read_code(home, file)
  local path = home .. "/" .. file
  if not stays_within(path, home) then return nil, LEADS_OUT end
  local measured, size = pcall(support.size, path)
  if measured and size > verdicts.LARGEST_ANSWER then return nil, verdicts.TOO_LARGE end
  local readable, bytes = pcall(native.read, path)
  if not readable then return nil, "cannot be read: " .. cause_of(bytes) end
  local code = from_utf16(bytes)
  if code:find "^{\\rtf" then return nil, "is saved as rich text (RTF); it must be plain text" end
  if code:find "[\0\27]" then return nil, "is not a text file; it must be Lua, saved as plain text" end
  return code
end

---@param folder string With its links resolved.
---@param student string
---@param exercise marking.Exercise
---@return string? code
---@return marking.Verdict? verdict If there is no code.
function submissions.read(folder, student, exercise)
  local function instead(result, detail, ...)
    return nil, { result = result, detail = detail:format(...) }
  end
  if not (stays_within(folder .. "/" .. student, folder) and support.kind(folder .. "/" .. student)) then
    return instead("error", "The student's folder is a link that leads elsewhere, so it was not read.")
  end
  local home = support.absolute(folder .. "/" .. student)
  local listed, levels = pcall(files_by_depth, home)
  if not listed then return instead("error", "The student's folder cannot be read: %s.", cause_of(levels)) end
  local found, name = nearest_candidates(levels, exercise), exercise.name
  if found[2] then
    return instead("error", "It is not clear which file is the answer: %s.", words.some(found, 5))
  end
  if found[1] then
    local code, objection = read_code(home, found[1])
    if not code then return instead("error", "%s %s.", found[1], objection) end
    return code
  end
  local alike = {}
  for _, files in ipairs(levels) do
    for _, file in ipairs(files) do
      local is_alike = paths.extension(file) == "zip" or file:lower():find(name:lower(), 1, true)
      alike[#alike + 1] = is_alike and file or nil
    end
  end
  return instead(
    "missing",
    "There is no %s.lua%s.",
    name,
    alike[1] and ", only " .. words.some(alike, 3) or ""
  )
end

return submissions
