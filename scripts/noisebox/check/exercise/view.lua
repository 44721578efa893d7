-- An exercise as it is worked on: judges each new text, and keeps the pictures of the last that ran.
local draw_figure = require "noisebox.check.exercise.figure"
local exercises = require "noisebox.check.exercise"
local samples = require "noisebox.check.exercise.samples"
local verdicts = require "noisebox.check.exercise.verdicts"

---What the learner has written.
---@class exercise.Answer
---@field code? string Nil if it had to be stopped.
---@field last_good? string The last that ran.
---@field try? integer A new number has the same code judged again.

---@class exercise.View
---@field answer? exercise.Answer What `draw` shows; by default, the starter.
---@field private tried? integer
---@field exercise nb.Exercise
---@field code? string
---@field verdict? exercise.Verdict
---@field pictures? exercise.Pictures
---@field private calls? exercise.Call[] Those that the check makes of the solution.
local View = {}
View.__index = View

---@param exercise nb.Exercise
---@return exercise.View
function View.new(exercise)
  return setmetatable({ exercise = exercise }, View)
end

---@param plan samples.Plan
---@param picture nb.ExercisePicture
---@param fault? exercise.Fault
---@return number[]?
local function mark_of(plan, picture, fault)
  local given = fault and fault.call and fault.call.arguments
  if given and picture.mark then
    local placed, x, y = pcall(picture.mark, table.unpack(given, 1, given.n))
    return placed and type(x) == "number" and { x, y } or nil
  end
  if fault and fault.point then return fault.point end
  if not (given and plan.places and type(given[plan.places[1]]) == "number") then return nil end
  return { given[plan.places[1]], given[plan.places[2]] }
end

---@param attempt exercise.Attempt
---@return exercise.Pictures
function View:picture(attempt)
  local picture, before = assert(self.exercise.picture), self.pictures
  local failed = attempt.fault and attempt.fault.call
  local result = attempt.verdict.result
  if before and (attempt.answer == nil or result == "error" or result == "timeout") then
    return {
      plan = before.plan,
      target = before.target,
      theirs = before.theirs,
      is_old = before.theirs ~= nil,
    }
  end
  local plan = samples.plan(picture, attempt.solution, self.calls, failed)
  local pictures = { plan = plan, mark = mark_of(plan, picture, attempt.fault) }
  if before and before.target and before.plan.about == plan.about then
    pictures.target = before.target
  elseif attempt.solution ~= nil then
    local taken, target = pcall(samples.take, plan, attempt.solution)
    -- The solution's own errors are for `noisebox check` to show.
    if not taken and not attempt.ours:trouble(tostring(target)) then error(target, 0) end
    pictures.target = taken and target or nil
  end
  local taken, theirs = pcall(samples.take, plan, attempt.unwatched)
  pictures.is_slow, pictures.is_right = attempt.theirs:trouble() ~= nil, attempt.verdict.result == "pass"
  pictures.theirs = taken and attempt.unwatched ~= nil and not pictures.is_slow and theirs or nil
  return pictures
end

---@param code string
---@param limits? exercise.Limits
---@return exercise.Verdict
function View:try(code, limits)
  if code == self.code then return self.verdict end
  local exercise = self.exercise
  if not self.calls and not (exercise.picture.of or exercise.picture.from) then
    local solved <close> = exercises.attempt(exercise, exercise.solution, verdicts.UNTIMED)
    self.calls = solved.calls.kept
  end
  local attempt <close> = exercises.attempt(exercise, code, limits)
  -- What it prints while it is drawn would bury what it printed for the verdict.
  attempt.verdict.printed = table.move(attempt.verdict.printed, 1, #attempt.verdict.printed, 1, {})
  self.pictures = self:picture(attempt)
  self.code, self.verdict = code, attempt.verdict
  return self.verdict
end

---@param canvas nb.Image
---@param area nb.Area
function View:draw(canvas, area)
  local answer = self.answer or { code = self.exercise.starter }
  if answer.last_good and not self.pictures then self:try(answer.last_good) end
  self.code, self.tried = answer.try == self.tried and self.code or nil, answer.try
  self:try(answer.code or "")
  draw_figure(canvas, area, self.pictures)
end

return View
