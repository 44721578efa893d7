-- Judges a learner's answer to an exercise. The answer and the solution each run in a Lua state of their own.
local Calls = require "noisebox.check.exercise.calls"
local Isolated = require "noisebox.check.exercise.isolated"
local Tester = require "noisebox.check.tester"
local claims = require "noisebox.check.exercise.claims"
local difference = require "noisebox.check.exercise.difference"
local native = require "noisebox.native"
local phrases = require "noisebox.check.exercise.phrases"
local tables = require "noisebox.core.tables"
local verdicts = require "noisebox.check.exercise.verdicts"
local support = native.support

---An answer and the solution, both running. Hold it in a `<close>` variable.
---@class exercise.Attempt: exercise.Trial
---@field exercise nb.Exercise
---@field verdict exercise.Verdict
---@field has_run boolean Whether the answer's chunk came to its end.
---@field unwatched any What it returned.
---@field theirs exercise.Isolated
---@field ours exercise.Isolated
local Attempt = {}
Attempt.__index = Attempt

local exercises = {}

local NO_LIMITS = { seconds = math.huge, mebibytes = math.huge }
local LONGEST_MESSAGE = 400
local FIRST_RANDOM_STATE = support.random_state()
local CALLABLE = { ["function"] = true, field = true }
local CHANGEABLE = { table = true, grid = true, image = true }
local LESSONS_FAULT =
  "This exercise has a fault of its own, and cannot judge your answer. `noisebox check` shows the fault."

function Attempt:__close()
  local _ <close> = self.theirs
  local _ <close> = self.ours
end

---@param message string
---@return string
local function plainer(message)
  if not message:find "stack overflow" and not message:find "error in error handling" then return message end
  return "a function calls itself again and again, and never stops"
end

---The verdict, if the answer hit a limit or raised this error.
---@param problem? string
---@return exercise.Verdict?
function Attempt:trouble(problem)
  local kind, message, line = self.theirs:trouble(problem)
  if not kind then return nil end
  local call = self.calls.last
  local during = call and not call.results and ", while working out " .. Calls.text(call) or ""
  local verdict = kind ~= "error"
    and verdicts.stopped(kind, self.theirs.limits, (line and ", on line " .. line or "") .. during)
  if not verdict then
    local cause = phrases.excerpt(plainer(assert(message)), LONGEST_MESSAGE)
    verdict = {
      result = "error",
      detail = ("Error%s%s: %s"):format(line and " on line " .. line or "", during, cause),
    }
  end
  self.fault, verdict.line = { call = call }, line
  return verdict
end

---@param answer any
---@param solution any
---@return string?
local function wrong_kind(answer, solution)
  if native.type(answer) == native.type(solution) then return nil end
  local wanted = phrases.kind(solution)
  if answer == nil then
    return ("Your code gives nothing back. It must end with `return`, followed by %s."):format(wanted)
  end
  return ("Your code returns %s, but this exercise needs %s."):format(phrases.kind(answer), wanted)
end

---A check may break on something that the answer gave it, such as nil for a number.
---@return string?
function Attempt:unusable_result()
  local are_tables = type(self.solution) == "table" and type(self.answer) == "table"
  for key, member in pairs(are_tables and self.solution or {}) do
    if type(key) == "string" and native.type(self.answer[key]) ~= native.type(member) then
      local detail = "The table that your code returns needs `%s`, which must be %s."
      return detail:format(key, phrases.kind(member))
    end
  end
  for _, call in ipairs(tables.append({ self.calls.last }, self.calls.kept)) do
    local right = call.results and table.pack(pcall(Calls.repeated, call, self.solution)) or {}
    for k = 1, right[1] and right.n - 1 or 0 do
      local found = difference.of_kind(call.results[k], right[k + 1])
      if found then
        self.fault = { call = call }
        if right.n > 2 then found.part = (found.part and found.part .. " of " or "") .. "result " .. k end
        return difference.sentence(Calls.text(call), "gives", found)
      end
    end
  end
end

---@param answer any
---@return string? problem What the check raised.
---@return check.Record
function Attempt:run_check(answer)
  local check, callers_state = self.exercise.check, support.random_state(FIRST_RANDOM_STATE)
  local t, record = Tester.new(false, support.place(check), function(t, record)
    claims.add(self, t, record)
  end)
  self.answer = self.calls:watch(answer, { name = self.exercise.name })
  local is_refused
  local function explain(problem)
    is_refused = support.is_deliberate()
    return (support.explain(problem))
  end
  local finished, result = xpcall(check, explain, t, self.answer, self.solution)
  support.remark ""
  support.random_state(callers_state)
  if not finished and is_refused and not record.failure then
    self.fault = claims.refusal(self, result)
    record.failure = { message = result, ok = false, is_empty = false, figures = {} }
  elseif finished and result == false then
    return "the check returned false; state a claim with t.ok(claim)", record
  end
  return not finished and result or nil, record
end

---@param code string
---@return exercise.Verdict
function Attempt:judge(code)
  local exercise = self.exercise
  local solved, solution = pcall(self.ours.run, self.ours, exercise.solution, exercise.withhold)
  if not solved then return { result = "error", detail = LESSONS_FAULT, cause = tostring(solution) } end
  self.solution = solution
  local ran, answer = pcall(self.theirs.run, self.theirs, code, exercise.withhold)
  self.has_run, self.unwatched = ran, ran and answer or nil
  if not ran then
    local detail = "Error: " .. phrases.excerpt(tostring(answer), LONGEST_MESSAGE)
    return self:trouble(tostring(answer)) or { result = "error", detail = detail }
  end
  local misfit = wrong_kind(answer, solution)
  if answer == nil and misfit then
    return { result = "fail", detail = code:find "%S" and misfit or "There is no code here yet." }
  end
  local problem, record = self:run_check(answer)
  local trouble = self:trouble(not record.failure and problem or nil)
  if trouble then return trouble end
  if not (problem or record.failure) then return { result = "pass", detail = "" } end
  local acts_alike = record.failure and CALLABLE[native.type(answer)] and CALLABLE[native.type(solution)]
  local detail = not acts_alike and misfit or record.failure and self.fault and self.fault.text
  if not (detail or self.ours:trouble(problem)) then detail = self:unusable_result() end
  if detail then return { result = "fail", detail = detail } end
  local call = self.calls.last
  local tried = call
    and call.results
    and (" %s gave %s."):format(Calls.text(call), phrases.values(call.results))
  return {
    result = "error",
    detail = "The check could not use your answer." .. (tried or ""),
    cause = problem,
  }
end

---@param exercise nb.Exercise
---@param code string
---@param limits? exercise.Limits
---@return exercise.Attempt
function Attempt.new(exercise, code, limits)
  local self = setmetatable({ exercise = exercise, calls = Calls.new(), has_run = false }, Attempt)
  self.theirs = Isolated.new(exercise.name, limits or verdicts.LIMITS)
  self.ours = Isolated.new("the solution", NO_LIMITS)
  self.verdict = self:judge(code)
  return self
end

---A check that ends without a claim may rely on `assert`, may have looped over an empty answer, or may test nothing.
---What it does with the solution and the starter tells which.
---@param exercise nb.Exercise
---@return exercise.Verdict? verdict Nil if the pass stands.
local function doubt_unclaimed_pass(exercise)
  local solved <close> = Attempt.new(exercise, exercise.solution, verdicts.UNTIMED)
  if solved.has_claimed then
    return { result = "fail", detail = "Your answer gives the check nothing to look at. Is something empty?" }
  end
  local started <close> = Attempt.new(exercise, exercise.starter)
  if started.verdict.result ~= "pass" then return nil end
  local cause = "its check claims nothing, so even the starter passes"
  return { result = "error", detail = LESSONS_FAULT, cause = cause }
end

---Judges an answer, and leaves it running, so that it can be drawn.
---@param exercise nb.Exercise
---@param code string
---@param limits? exercise.Limits
---@return exercise.Attempt
function exercises.attempt(exercise, code, limits)
  local self = Attempt.new(exercise, code, limits)
  local is_unclaimed = self.verdict.result == "pass" and not self.has_claimed
  self.verdict = is_unclaimed and doubt_unclaimed_pass(exercise) or self.verdict
  self.verdict.printed = self.theirs.printed
  return self
end

---@param exercise nb.Exercise
---@param code string
---@param limits? exercise.Limits
---@return exercise.Verdict
function exercises.judge(exercise, code, limits)
  local attempt <close> = exercises.attempt(exercise, code, limits)
  return attempt.verdict
end

---Advice for a lesson's author whose solution seems to work by changing its argument.
---@param call? exercise.Call
---@return string
local function copying_advice(call)
  for _, argument in ipairs(call and call.results and call.results.n == 0 and call.arguments or {}) do
    if CHANGEABLE[native.type(argument)] then
      return " An answer is given copies, so it must return what it changes."
    end
  end
  return ""
end

---Raises an error unless the solution passes, the starter does not, and all that is withheld exists.
---@param t nb.Tester
---@param exercise nb.Exercise
function exercises.prove(t, exercise)
  local place = support.place(exercise.check)
  local function refuse(message)
    error((place and place .. ": " or "") .. message, 0)
  end
  local library <close> = Isolated.new("withhold", NO_LIMITS)
  local exists, problem = pcall(library.run, library, "require 'noisebox'", exercise.withhold)
  if not exists then refuse("in `withhold`, " .. select(2, library:trouble(problem))) end
  local solved <close> = exercises.attempt(exercise, exercise.solution, verdicts.UNTIMED)
  local reason = (solved.verdict.cause or solved.verdict.detail) .. copying_advice(solved.calls.last)
  t.ok(solved.verdict.result == "pass" or refuse("the solution does not pass: " .. reason))
  local started = exercises.judge(exercise, exercise.starter)
  t.ok(started.result ~= "pass" or refuse "the starter passes already, so there is nothing to do")
  t.measure("The starter's verdict", started.detail)
end

return exercises
