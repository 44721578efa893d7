-- noisebox mark: judges a folder of students' answers, one in each Lua state. The host keeps the marks, so that they
-- outlive whatever an answer does.
local encoding = require "noisebox.core.encoding"
local exercises = require "noisebox.check.exercise"
local host = require "app.host"
local lessons = require "app.marking.lessons"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local reports = require "app.marking.reports"
local status = require "app.status"
local submissions = require "app.marking.submissions"
local tables = require "noisebox.core.tables"
local verdicts = require "noisebox.check.exercise.verdicts"
local words = require "noisebox.core.words"
local support = native.support

---@class marking.Run
---@field folder string
---@field student_count integer
---@field exercises marking.Exercise[]
---@field done integer How many answers have been marked.
---@field begun? integer The same, when the last one was begun.

-- An answer's own allowance stops it first, unless it is stuck where that cannot, or the check is. The backstop allows
-- for the check's own work as well: several times what that took with the solution.
local BACKSTOP_SECONDS, BACKSTOP_CHECKS = 1, 5
local FORMAT_OF_EXTENSION = { csv = "csv", json = "json", xml = "junit" }

---@param text string
local function warn(text)
  host.write_error("noisebox: " .. encoding.one_line(text) .. "\n")
end

---@return marking.Run
local function begin()
  local lesson, named = table.unpack(host.operands)
  for _, flag in ipairs { "set", "preset" } do
    if host.options[flag] then
      status.refuse(("--%s does not apply: an exercise has no parameters"):format(flag))
    end
  end
  local folder = support.absolute(named)
  if support.kind(folder) ~= "folder" then status.refuse(("there is no folder '%s'"):format(named)) end
  local listed = lessons.exercises(lesson, warn)
  local class = submissions.class_folder(folder, listed)
  if class ~= folder then warn(("the students' folders are in '%s'"):format(support.shown(class))) end
  local students, strays = submissions.students(class)
  if not students[1] then
    local message = "'%s' has no folder for any student; an answer belongs in %s/STUDENT/%s.lua, unzipped"
    status.refuse(message:format(named, named:gsub("/+$", ""), listed[1].name))
  end
  strays = tables.filter(strays, function(name)
    return ({ lua = true, zip = true })[paths.extension(name)]
      and not tables.find(listed, function(exercise)
        return exercise.path == class .. "/" .. name
      end)
  end)
  if strays[1] then
    warn(("these are in no student's folder, so they are not marked: %s"):format(words.some(strays, 5)))
  end
  for number, student in ipairs(students) do
    host.store("student " .. number, student)
  end
  return { folder = class, student_count = #students, exercises = listed, done = 0 }
end

---@return exercise.Limits
local function limits()
  local seconds, mebibytes =
    host.options.timeout or verdicts.LIMITS.seconds, host.options.memory or verdicts.LIMITS.mebibytes
  return {
    seconds = seconds > 0 and seconds or math.huge,
    mebibytes = mebibytes > 0 and mebibytes or math.huge,
  }
end

---@param run marking.Run
---@param student string
---@param listed marking.Exercise
---@return marking.Verdict|exercise.Verdict
local function judge(run, student, listed)
  if host.stop and run.begun == run.done then return verdicts.stopped(host.stop.reason, limits()) end
  run.begun = run.done
  host.keep(run)
  host.survive_limits(true)
  local code, verdict = submissions.read(run.folder, student, listed)
  if not code then return assert(verdict) end
  local exercise = tables.find(lessons.load(listed.path), function(one)
    return one.name == listed.name
  end)
  host.limit_work(limits().seconds + BACKSTOP_SECONDS + BACKSTOP_CHECKS * listed.seconds)
  return exercises.judge(assert(exercise, "the lesson has changed"), code, limits())
end

---@param run marking.Run
local function mark_next(run)
  local count = #run.exercises
  local student, listed = host.fetch("student " .. run.done // count + 1), run.exercises[run.done % count + 1]
  host.show_count(("answer %d of %d"):format(run.done + 1, run.student_count * count))
  local verdict = judge(run, student, listed)
  host.lift_deadline()
  run.done = run.done + 1
  host.store("mark " .. run.done, {
    student = student,
    exercise = listed.name,
    result = verdict.result,
    detail = verdict.detail,
    line = verdict.line,
  })
end

---@param run marking.Run
---@return integer
local function finish(run)
  local marks, output, exit_status = {}, host.options.output, status.OK
  host.lift_deadline()
  for number = 1, run.done do
    marks[number] = host.fetch("mark " .. number)
    if marks[number].result ~= "pass" then exit_status = status.FAILED end
  end
  local report =
    reports[host.options.format or FORMAT_OF_EXTENSION[paths.extension(output or "")] or "text"](marks)
  if output then
    native.write(support.absolute(output), report)
  else
    host.write(report)
  end
  return exit_status
end

---@return integer?
return function()
  local run = host.kept --[[@as marking.Run]]
  if not run.done then
    run = begin()
  elseif run.done < run.student_count * #run.exercises then
    mark_next(run)
  else
    return finish(run)
  end
  host.keep(run)
end
