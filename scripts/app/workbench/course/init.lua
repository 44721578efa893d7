-- Follows the learner through the lessons: notes each step that they open, and keeps its exercise running.

local Exercise = require "app.workbench.course.exercise"
local Progress = require "app.workbench.course.progress"
local host = require "app.host"
local published = require "app.published"
local record = require "app.workbench.course.record"
local tables = require "noisebox.core.tables"
local verdicts = require "noisebox.check.exercise.verdicts"

local PATIENCE = 1 -- seconds for which an answer may go on running once it is out of date
-- In a browser, an answer's own allowance cannot stop it inside a call such as string.find. Elsewhere it can, and a
-- limit by the clock would only fail right answers on a busy machine.
local BACKSTOP = host.page and 4 * verdicts.LIMITS.seconds or math.huge

---@class app.Course
---@field progress course.Progress
---@field folder? string The open lesson's, among the user's files.
---@field exercise? course.Exercise
---@field wanted? { path: string, step: string } Where to go once that lesson has loaded.
---@field keeps_keys? boolean The step was turned to by a key, and the next key must not go into its exercise.
---@field picture_height? number Of the exercise's pictures, if the user has chosen it.
---@field private sketch? app.Outline That `folder` was found for.
---@field private place? string The lesson and step that were last noted.
local Course = {}
Course.__index = Course

---@param feedback app.Feedback
---@return app.Course
function Course.new(feedback)
  local function complain(text)
    feedback:show(text, true)
  end
  return setmetatable({ progress = Progress.new(complain) }, Course)
end

---Whether any bundled lesson has been opened.
---@return boolean
function Course:has_begun()
  return tables.find(self.progress:folders(), function(folder)
    local found = self.progress:record(folder)
    return found.step and not found.path
  end) ~= nil
end

---Whether a step of the open lesson is done.
---@param id string
---@return boolean
function Course:is_done(id)
  return self.folder ~= nil and record.is_done(self.progress:record(self.folder), id)
end

---@private
---@param session app.Session
function Course:go_where_wanted(session)
  local wanted = self.wanted
  if not wanted or session.target and session.target.path == wanted.path and not session.sketch then
    return
  end
  self.wanted = nil
  local number = session.sketch
    and session.target.path == wanted.path
    and tables.index_of(session.sketch.step_ids or {}, wanted.step)
  if number and number ~= session.settings.step then session.settings:open_step(number) end
end

---@private
---@param session app.Session
---@param folder string
function Course:note_step(session, folder)
  local sketch, number, path = session.sketch, session.settings.step, session.target.path
  local id, visit = sketch.step_ids[number], self.progress:next_visit()
  self.progress:change(folder, function(it)
    it.path, it.title, it.steps =
      not published.is_bundled(path) and path or nil, sketch.title, sketch.step_ids
    it.step, it.step_title, it.visit, it.seen[id] = id, sketch.steps[number].title, visit, true
  end)
end

---@private
---@param session app.Session
---@param declared? app.ExerciseOutline
function Course:follow_exercise(session, declared)
  local open = self.exercise
  if open and declared and open.folder == self.folder then
    if open.declared.name == declared.name and open.declared.starter == declared.starter then
      open.declared = declared
      return
    end
  end
  if open then
    session.documents:close(open.document)
    if session.ui.focus == open.editor.id then session.ui.focus = nil end
  end
  local problem = nil
  self.exercise = nil
  if declared then
    self.exercise, problem = Exercise.open(session, assert(self.folder), declared)
  end
  if problem then session.feedback:show(problem, true) end
  if self.exercise and not self.keeps_keys then self.exercise.editor:focus() end
end

---While a lesson's own code is being edited, its steps are the author's, and its exercises show their starters.
---So they do in an iframe, which keeps nothing.
---@private
---@param session app.Session
function Course:follow_step(session)
  local sketch = not (session.editing and session.editing.is_open or session.is_embedded) and session.sketch
    or nil
  local step = sketch and sketch.steps and sketch.steps[session.settings.step]
  local is_new = sketch ~= self.sketch
  if is_new then
    self.folder = step
      and self.progress:folder_of(session.target.path, session.sketch.title, session.sketch.step_ids)
  end
  local place = step and self.folder .. "/" .. session.sketch.step_ids[session.settings.step]
  if place and place ~= self.place then self:note_step(session, assert(self.folder)) end
  if is_new or place ~= self.place then self:follow_exercise(session, step and step.exercise) end
  self.sketch, self.place, self.keeps_keys = sketch, place, nil
end

---@private
---@param session app.Session
function Course:stop_runaway(session)
  local client, exercise = session.client, self.exercise
  local running = client.job and not client:is_stopping() and client.job.answer
  if not (running and running.code) then return end
  if exercise and running == exercise.answer then
    if client:is_late() then exercise.editor:set_marks {} end
    if client:seconds_busy() > BACKSTOP then exercise:halt(verdicts.stopped("timeout", verdicts.LIMITS)) end
  elseif client:seconds_busy() > PATIENCE then
    session:stop_script "escape"
  end
end

---Call it whenever the step or the text may have changed, before the panes are arranged.
---@param session app.Session
---@return number? due The `nb.clock()` at which there is more to do.
function Course:update(session)
  self:go_where_wanted(session)
  self:follow_step(session)
  local exercise = self.exercise
  local due = exercise and exercise:update(session.ui.active ~= nil)
  self:stop_runaway(session)
  if session.settings then session.settings:set_answer(exercise and exercise.answer) end
  return due
end

---Makes the job that draws a frame bring the exercise its verdict. Stopping it is no fault of the lesson's.
---@param job app.Job
function Course:attend(job)
  local exercise, done = self.exercise, assert(job.done)
  if not exercise then return end
  local answer = exercise.answer
  job.answer = answer
  function job.done(result, images)
    done(result, images)
    local verdict = result.frame and result.frame.verdict
    if verdict and answer.code and answer == exercise.answer then exercise:take(verdict) end
  end
  function job.stopped(stop)
    if stop.reason == "reload" or answer ~= exercise.answer then return end
    -- What ran before may be what is slow now.
    if not answer.code then answer.last_good = nil end
    exercise:halt(
      stop.reason == "escape" and { result = "timeout", detail = "You stopped it. Does a loop never end?" }
        or verdicts.stopped(stop.reason, verdicts.LIMITS)
    )
  end
end

return Course
