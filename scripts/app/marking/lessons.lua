-- Finds the exercises that `noisebox mark` is to judge answers to.
local catalog = require "noisebox.sketch.catalog"
local exercises = require "noisebox.check.exercise"
local host = require "app.host"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local status = require "app.status"
local stored = require "noisebox.check.stored"
local target = require "app.target"
local verdicts = require "noisebox.check.exercise.verdicts"
local support = native.support

---@class marking.Exercise
---@field name string
---@field path string Of its lesson.
---@field seconds number How long its solution took to judge.

local lessons = {}

---What a lesson prints or saves has no place in the marks.
---@param path string
---@return nb.Exercise[]
function lessons.load(path)
  host.rehearse(true)
  stored.folder = paths.folder(path)
  local sketch, found = target.load(path).sketch, {}
  for _, step in ipairs(sketch and sketch.steps or {}) do
    found[#found + 1] = step.exercise
  end
  return found
end

---@param name string
---@return string[]
local function lesson_paths(name)
  if name == "all" and support.kind(support.absolute(name)) ~= "file" then
    local found = {}
    for _, section in ipairs(catalog.sections()) do
      for _, entry in ipairs(section.kind == "lesson" and section.entries or {}) do
        found[#found + 1] = entry.path
      end
    end
    return found
  end
  local path = target.locate(name)
  return support.kind(path) == "folder" and paths.scripts_in(path) or { path }
end

---@param name string A lesson, a folder of them, or "all".
---@param warn fun(text: string)
---@return marking.Exercise[]
function lessons.exercises(name, warn)
  local listed, home_of = {}, {}
  for _, path in ipairs(lesson_paths(name)) do
    for _, exercise in ipairs(lessons.load(path)) do
      local other = home_of[exercise.name:lower()]
      if other then
        local message = "'%s' and '%s' both have an exercise called '%s', so mark them one at a time"
        status.refuse(message:format(support.shown(other), support.shown(path), exercise.name))
      end
      local started = native.clock()
      local verdict = exercises.judge(exercise, exercise.solution, verdicts.UNTIMED)
      home_of[exercise.name:lower()] = path
      listed[#listed + 1] = { name = exercise.name, path = path, seconds = native.clock() - started }
      if verdict.result ~= "pass" then
        warn(
          ("the exercise '%s' does not pass its own solution: %s"):format(
            exercise.name,
            verdict.cause or verdict.detail
          )
        )
      end
    end
  end
  if not listed[1] then status.refuse(("'%s' has no exercises"):format(name)) end
  return listed
end

return lessons
