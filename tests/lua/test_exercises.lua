-- Each lesson's exercises pass right answers however they are written, and fail typical wrong ones with a fitting
-- verdict. answers/LESSON.lua lists both.
local View = require "noisebox.check.exercise.view"
local catalog = require "noisebox.sketch.catalog"
local exercises = require "noisebox.check.exercise"
local nb = require "noisebox"
local source = require "noisebox.sketch.source"

-- A slow machine must not turn a verdict into a timeout.
local PATIENT = { seconds = 600, mebibytes = 512 }

-- Knows the right results for the first few inputs that it is asked about, and gives the last of them for any other.
local LOOKUP = [[
  local solution, room, known, last = (function() %s end)(), %d, {}, nil
  return function(...)
    local key = require("noisebox").json { ... }
    if not known[key] and room > 0 then
      last, room = table.pack(solution(...)), room - 1
      known[key] = last
    end
    return table.unpack(known[key] or last)
  end]]

local function check_exercise(t, exercise, answers)
  t.within(#answers.right, 2, math.huge)
  t.within(#answers.wrong, 2, math.huge)
  for _, code in ipairs(answers.right) do
    local verdict = exercises.judge(exercise, code, PATIENT)
    t.equal(verdict.result .. verdict.detail, "pass", verdict.result ~= "pass" and code or nil)
  end
  for _, case in ipairs(answers.wrong) do
    local verdict = exercises.judge(exercise, case[1], PATIENT)
    t.ok(verdict.result ~= "pass" or error("this passes:\n" .. case[1], 0))
    t.equal(verdict.detail:find(case[2], 1, true) and case[2] or verdict.detail, case[2])
  end
  for _, size in ipairs { 1, 15 } do -- a constant, and a table of the values that are checked first
    t.equal(exercises.judge(exercise, LOOKUP:format(exercise.solution, size), PATIENT).result, "fail")
  end
  local view = View.new(exercise)
  view:try(exercise.starter, PATIENT)
  t.ok(view.pictures.target and view.pictures.theirs or error("the target or the starter has no picture", 0))
end

for _, section in ipairs(catalog.sections()) do
  for _, entry in ipairs(section.kind == "lesson" and section.entries or {}) do
    for _, step in ipairs(source.sketch_of(source.load(entry.path)).steps) do
      if step.exercise then
        nb.check(("%s: %s"):format(entry.name, step.exercise.name), function(t)
          check_exercise(t, step.exercise, require("answers." .. entry.name)[step.exercise.name])
        end)
      end
    end
  end
end
