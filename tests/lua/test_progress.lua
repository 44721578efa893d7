-- The learner's progress and what they hand in, over a disk that is only a table.
local app_on = require "support.app_on_disk"
local nb = require "noisebox"

local SCRIPTS = require("noisebox.native").support.scripts
local FOLDER, FILE = "course/fade", "course/fade/progress.json"
local STORED = nb.read("../stored/2/" .. FILE)

local function disk_with(text)
  return { files = { [FILE] = text }, time = 1, writes = 0 }
end

local function window_on(disk)
  local require_there, said = app_on(disk), {}
  local progress = require_there("app.workbench.course.progress").new(function(text)
    said[#said + 1] = text
  end)
  return progress, said, require_there
end

local function see(progress, id, folder)
  progress:change(folder or FOLDER, function(record)
    record.seen[id] = true
  end)
end

nb.check("the stored sample opens whole, and is written back the same", function(t)
  local disk = disk_with(STORED)
  local progress, said, require_there = window_on(disk)
  local found = progress:record(progress:folder_of(SCRIPTS .. "/lessons/fade.lua"))
  t.equal({ found.step, found.hints.fade, found.visit }, { "step: On the plinth", 1, 2 })
  t.equal({ require_there("app.workbench.course.record").count_done(found) }, { 2, false })
  see(progress, "step: On the plinth")
  t.equal({ disk.writes, #said }, { 0, 0 })
end)

nb.check("ticks follow steps that are added, removed and reordered", function(t)
  local progress, _, require_there = window_on(disk_with(STORED))
  local function standing(...)
    local ids = require_there("app.step_ids").of { ... }
    return { require_there("app.workbench.course.record").count_done(progress:record(FOLDER), ids) }
  end
  local plinth, exercise = { title = "On the plinth" }, { title = "Renamed", exercise = { name = "fade" } }
  t.equal(standing(exercise, plinth), { 2, true })
  t.equal(standing({ title = "New" }, exercise, plinth), { 2, false })
  t.equal(standing(plinth, plinth), { 1, false })
  t.equal(standing { title = "On the plinth", exercise = { name = "other" } }, { 0, false })
end)

nb.check(
  "a lesson goes on where it was left, or after its last step, at the first that is not done",
  function(t)
    local progress, _, require_there = window_on(disk_with(STORED))
    local step_to_resume, found =
      require_there("app.workbench.course.record").step_to_resume, progress:record(FOLDER)
    t.equal(step_to_resume(found), "step: On the plinth")
    t.equal(step_to_resume(found, { "exercise: fade", "step: New", "step: On the plinth" }), "step: New")
    t.equal(step_to_resume(found, { "exercise: fade", "step: Renamed", "step: New" }), "step: Renamed")
    t.equal(step_to_resume(found, { "step: On the plinth", "exercise: fade" }), nil)
  end
)

nb.check("two windows add to each other's progress", function(t)
  local disk = disk_with(STORED)
  local first, second = window_on(disk), window_on(disk)
  t.ok(first:record(FOLDER).title and second:record(FOLDER).title)
  see(first, "a")
  see(second, "b")
  see(second, "c", "course/seeds")
  disk.time = disk.time + 2
  t.ok(first:record(FOLDER).seen.a and first:record(FOLDER).seen.b)
  t.equal(first:folders(), { FOLDER, "course/seeds" })
end)

nb.check("a damaged record is kept aside, and its answers are still handed in", function(t)
  local damaged =
    { "", "[]", "3", STORED:sub(1, 90), (STORED:gsub("true", "{}")), (STORED:gsub('"Fades"', "7")) }
  for _, text in ipairs(damaged) do
    local disk = disk_with(text)
    disk.files[FOLDER .. "/fade.lua"] = "mine"
    local progress, said, require_there = window_on(disk)
    local session = { browsing = true, course = { progress = progress } }
    session.documents = require_there("app.workbench.documents").new()
    t.equal(require_there("app.workbench.course.hand_in").answers(session)[1].code, "mine")
    see(progress, "a")
    t.equal(disk.files[FOLDER .. "/damaged-1.txt"], text)
    t.ok(said[1]:find "damaged" and window_on(disk):record(FOLDER).seen.a)
  end
end)

nb.check("a newer record is never overwritten", function(t)
  local newer = STORED:gsub('"version": 1', '"version": 2')
  local disk = disk_with(newer)
  local progress, said = window_on(disk)
  see(progress, "a")
  see(progress, "b")
  t.equal({ disk.files[FILE], disk.writes, #said }, { newer, 0, 1 })
  t.ok(said[1]:find "newer noisebox" and progress:record(FOLDER).seen.a)
end)

nb.check("what a full disk refused is written with the next change", function(t)
  local disk = disk_with(STORED)
  local progress, said = window_on(disk)
  disk.full = "course"
  see(progress, "a")
  t.ok(said[1]:find "the disk is full" ~= nil)
  disk.full = nil
  see(window_on(disk), "b")
  see(progress, "c")
  local seen = window_on(disk):record(FOLDER).seen
  t.ok(seen.a and seen.b and seen.c)
end)

nb.check("a teacher's lesson has a record of its own, which follows it when it moves", function(t)
  local progress = window_on(disk_with(STORED))
  local ids = { "exercise: fade" }
  local folder = progress:folder_of("/class/fade.lua", "Fades", ids)
  t.ok(folder ~= FOLDER)
  progress:change(folder, function(record)
    record.path, record.title, record.steps = "/class/fade.lua", "Fades", ids
  end)
  t.equal(progress:folder_of("/class/fade.lua", "Renamed", {}), folder)
  t.equal(progress:folder_of("/class (1)/fade.lua", "Fades", { "step: New", "exercise: fade" }), folder)
  t.ok(progress:folder_of("/other/fade.lua", "Fades", { "step: Unrelated" }) ~= folder)
end)

nb.check("a student's name becomes one folder on any system", function(t)
  local _, _, require_there = window_on(disk_with())
  local folder_name = require_there("app.workbench.course.hand_in").folder_name
  for name, wanted in pairs {
    [" étudiant 1 "] = "étudiant 1",
    ["../../a"] = "a",
    ['a\\b:c*?"<>|.'] = "a-b-c------",
    ["NUL"] = "-NUL",
    ["com3.x"] = "-com3.x",
    ["__MACOSX"] = "MACOSX",
    ["a" .. ("é"):rep(99)] = "a" .. ("é"):rep(39),
  } do
    t.equal(folder_name(name), wanted)
  end
  t.ok(not folder_name " .. ")
end)
