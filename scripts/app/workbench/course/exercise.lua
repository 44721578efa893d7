-- The exercise that is open: the learner's text, when it is judged, and the last verdict on it.

local Progress = require "app.workbench.course.progress"
local homes = require "app.workbench.documents.homes"
local native = require "noisebox.native"
local verdicts = require "noisebox.check.exercise.verdicts"

local PAUSE = 0.15 -- seconds without a key, after which the text is judged
local PAUSE_FOR_FAULTS = 0.7 -- the same if it does not compile, as half a line seldom does

---@class course.Exercise
---@field declared app.ExerciseOutline
---@field folder string The lesson's, among the user's files.
---@field document app.Document
---@field editor app.Editor
---@field answer exercise.Answer What the picture is to show.
---@field verdict? exercise.Verdict
---@field passed_at? number The `nb.clock()` at which a verdict turned into a pass.
---@field is_halted? boolean The verdict is that it had to be stopped.
---@field private progress course.Progress
---@field private version integer The buffer's, when it was last noticed.
---@field private due? number When the changed text is to be judged.
---@field private started_again? integer The buffer's version straight after that.
local Exercise = {}
Exercise.__index = Exercise

---The last line that returns a result, which is what most exercises change.
---@param lines string[]
---@return integer
local function line_to_begin_at(lines)
  for number = #lines, 1, -1 do
    if lines[number]:find "^%s*return%s+%S" and not lines[number]:find "^%s*return%s+function" then
      return number
    end
  end
  return 1
end

---@param session app.Session
---@param folder string
---@param declared app.ExerciseOutline
---@return course.Exercise?
---@return string? problem
function Exercise.open(session, folder, declared)
  local home = homes.own(Progress.answer_file(folder, declared.name))
  local document, problem = session.documents:open(home, { starter = declared.starter, saves_itself = true })
  if not document then return nil, problem end
  local self =
    setmetatable({ declared = declared, folder = folder, document = document, answer = {} }, Exercise)
  self.progress, self.version = session.course.progress, document.buffer.version
  local function save()
    if document:save() then session.feedback:show "Saved. Your answer is always saved as you type." end
  end
  local addons = require("app.workbench.assist").addons()
  self.editor =
    require("app.workbench.editor").new(document.buffer, { name = "answer", on_save = save, addons = addons })
  document.buffer:select(document.buffer:end_of(line_to_begin_at(document.buffer.lines)))
  self.editor:reveal()
  self:submit()
  return self
end

---@private
---@param verdict exercise.Verdict
function Exercise:show(verdict)
  local before = self.verdict
  if verdict.result ~= "pass" then
    self.passed_at = nil
  elseif before and before.result ~= "pass" then
    self.passed_at = native.clock()
  end
  self.verdict = verdict
  self.editor:set_marks { verdict.line and { line = verdict.line } or nil }
end

---Gives up on the text, and leaves the last good picture.
---@param verdict exercise.Verdict
function Exercise:halt(verdict)
  self.answer, self.is_halted = { last_good = self.answer.last_good }, true
  self:show(verdict)
end

---Has the text judged as it stands.
function Exercise:submit()
  local code = self.document.buffer:text()
  self.due, self.version, self.is_halted = nil, self.document.buffer.version, nil
  self.answer = { code = code, last_good = self.answer.last_good, try = (self.answer.try or 0) + 1 }
  if #code > verdicts.LARGEST_ANSWER then
    self:halt { result = "error", detail = ("Your code %s."):format(verdicts.TOO_LARGE) }
  end
end

---Takes the verdict on the present answer.
---@param verdict exercise.Verdict
function Exercise:take(verdict)
  local code, name = assert(self.answer.code), self.declared.name
  local kept = self.progress:record(self.folder).passed[name]
  if verdict.result == "pass" or verdict.result == "fail" then self.answer.last_good = code end
  -- What once passed can fail only because the exercise has been changed.
  if verdict.result == "pass" and kept ~= code or verdict.result == "fail" and kept == code then
    self.progress:change(self.folder, function(record)
      record.passed[name] = verdict.result == "pass" and code or nil
    end)
  end
  self:show(verdict)
end

---@param is_dragging boolean A number is being dragged, which the picture follows with no pause.
---@return number? due The `nb.clock()` at which there is more to do.
function Exercise:update(is_dragging)
  local buffer = self.document.buffer
  if buffer.version ~= self.version then
    local text = buffer:text()
    local compiles = #text <= verdicts.LARGEST_ANSWER and load(text, "=answer", "t", {})
    local pause = is_dragging and 0 or compiles and PAUSE or PAUSE_FOR_FAULTS
    self.version, self.due = buffer.version, native.clock() + pause
  end
  if self.due and native.clock() >= self.due then self:submit() end
  return self.due
end

---@return boolean
function Exercise:has_just_started_again()
  return self.started_again == self.document.buffer.version
end

---Puts the starter back as one step of undo, or takes that step back if it was the last.
function Exercise:start_again()
  local buffer = self.document.buffer
  if self:has_just_started_again() then
    buffer:undo()
  else
    buffer:set_text(self.declared.starter)
    self.started_again = buffer.version
  end
  self.editor:focus()
  self:submit()
end

---@return integer
function Exercise:hints_shown()
  local shown = self.progress:record(self.folder).hints[self.declared.name] or 0
  return math.floor(math.max(0, math.min(shown, #self.declared.hints)))
end

function Exercise:show_hint()
  local name, shown = self.declared.name, math.min(self:hints_shown() + 1, #self.declared.hints)
  self.progress:change(self.folder, function(record)
    record.hints[name] = shown
  end)
end

return Exercise
