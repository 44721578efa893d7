-- Writes the learner's answers as the folder that `noisebox mark` reads.

local Progress = require "app.workbench.course.progress"
local encoding = require "noisebox.core.encoding"
local host = require "app.host"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local published = require "app.published"
local step_ids = require "app.step_ids"
local unused_name = require "app.unused_name"

local support = native.support
local LONGEST_NAME = 80 -- bytes

---@class course.Answer
---@field name string The exercise's.
---@field lesson string Its file's name, without the extension.
---@field title string The lesson's.
---@field code string
---@field has_passed boolean

local hand_in = {}

---The folder of the teacher's lessons that are in sight; nil for the bundled ones.
---@param session app.Session
---@return string?
local function course_folder(session)
  if session.browsing then return session.folder end
  local path = session.target.path
  if published.is_bundled(path) then return nil end
  return session.folder and path:find(session.folder .. "/", 1, true) == 1 and session.folder
    or paths.folder(path)
end

---@param session app.Session
---@param folder string
---@param name string
---@return string? code Nil if nothing has been typed.
local function typed(session, folder, name)
  local file = Progress.answer_file(folder, name)
  local unsaved = session.documents:those(function(document)
    return document.home.key == file and document:is_unsaved()
  end)[1]
  return unsaved and unsaved.buffer:text() or (host.user_files.read(file))
end

---If a lesson's record cannot be read, its answers are still there to tell.
---@param folder string
---@param found course.Record
---@return string[]
local function exercise_names(folder, found)
  local names = {}
  for _, id in ipairs(found.steps) do
    names[#names + 1] = step_ids.exercise(id)
  end
  for _, file in ipairs(found.steps[1] and {} or host.user_files.list(folder)) do
    names[#names + 1] = file:match "^(.+)%.lua$"
  end
  return names
end

---Each answer as it last passed, or else as it stands.
---@param session app.Session
---@return course.Answer[]
function hand_in.answers(session)
  local progress, home, answers = session.course.progress, course_folder(session), {}
  for _, folder in ipairs(progress:folders()) do
    local found = progress:record(folder)
    local belongs = Progress.is_own(folder) == (home ~= nil)
      and not (home and found.path and found.path:find(home .. "/", 1, true) ~= 1)
    for _, name in ipairs(belongs and exercise_names(folder, found) or {}) do
      local code, lesson =
        found.passed[name] or typed(session, folder, name), paths.stem(found.path or folder)
      answers[#answers + 1] = code
        and {
          name = name,
          lesson = lesson,
          title = found.title or lesson,
          code = code,
          has_passed = found.passed[name] ~= nil,
        }
    end
  end
  return answers
end

---A student's name as that of a folder, on any system.
---@param name string
---@return string? folder Nil if nothing is left of it.
function hand_in.folder_name(name)
  local plain = encoding.one_line(name:sub(1, LONGEST_NAME)):gsub("\u{FFFD}", ""):gsub('[<>:"/\\|?*]', "-")
  plain = plain:match "^[%s._-]*(.-)[%s.]*$"
  if paths.is_device(plain) then plain = "-" .. plain end
  return plain ~= "" and plain or nil
end

---Writes all of the answers or none, in a new folder.
---@param answers course.Answer[]
---@param student string The name of their folder.
---@return string folder In the output folder.
function hand_in.write(answers, student)
  local folder, uses = unused_name("hand-in", "") .. "/" .. student, {}
  for _, answer in ipairs(answers) do
    uses[answer.name:lower()] = (uses[answer.name:lower()] or 0) + 1
  end
  local files <close> = support.file_set()
  for _, answer in ipairs(answers) do
    local within = uses[answer.name:lower()] > 1 and folder .. "/" .. answer.lesson or folder
    support.gather(files, native.write, ("%s/%s.lua"):format(within, answer.name), answer.code)
  end
  local refusal = support.commit_new(files)
  if refusal then error(refusal, 0) end
  return folder
end

return hand_in
