-- noisebox check: runs one file in each Lua state.
local Progress = require "app.checking.progress"
local check = require "noisebox.check"
local find_files = require "app.checking.files"
local host = require "app.host"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local settings = require "app.checking.settings"
local status = require "app.status"
local stored = require "noisebox.check.stored"
local tables = require "noisebox.core.tables"
local target = require "app.target"
local support = native.support

local LOADING = { name = "loading the file", is_loading = true }
local NO_CLAIMS = { label = "claims", value = 0, text = "none, so it shows only that there is no error" }
local CALL_OF_CHECK = "%.check%f[^%w_]"
local MENTIONS_OF_CHECKS = { CALL_OF_CHECK, "model_checks", "require[^\n]*check", "check[%w_]*%s*[=({]" }

---@param path string
---@return string Empty if it cannot be read.
local function text_of(path)
  local readable, text = pcall(native.read, path)
  return readable and text or ""
end

---Whether the text requires, however indirectly, a module that calls noisebox's `check`.
---@param text string
---@param folder string
---@param seen table<string, boolean>
---@return boolean
local function requires_checks(text, folder, seen)
  for name in text:gmatch "require%s*%(?%s*[\"']([%w_./-]+)" do
    local stem = name:gsub("%.", "/")
    for _, path in ipairs {
      folder .. stem .. ".lua",
      folder .. stem .. "/init.lua",
      stem .. ".lua",
      stem .. "/init.lua",
    } do
      local module = seen[path] and "" or text_of(path)
      seen[path] = true
      if module:find "noisebox" and module:find(CALL_OF_CHECK) or requires_checks(module, folder, seen) then
        return true
      end
    end
  end
  return false
end

---Whether a file that did not load was meant to hold checks.
---@param run checking.Progress
---@return boolean
local function expects_checks(run)
  local file = run:current_file()
  if file.named or run.declared > 0 then return true end
  local text = text_of(file.path)
  for _, mention in ipairs(MENTIONS_OF_CHECKS) do
    if text:find(mention) then return true end
  end
  return requires_checks(text, file.path:match "^.*/" or "", {})
end

---@param run checking.Progress
---@param message string
---@return boolean counted Whether that is a failure.
local function report_unloaded(run, message)
  if not expects_checks(run) then
    run:report {
      status = "skipped",
      message = "skipped, since it does not load and mentions no check: " .. message,
    }
    return false
  end
  run:report { errored = true, message = message }
  run:report_rest "the file did not load"
  run.failed_to_load = true
  return true
end

---A file's own checks, and then those of its lesson's steps.
---@param loaded Source
---@param run checking.Progress
---@return check.Case[]
local function cases_of(loaded, run)
  local cases, taken = table.move(loaded.checks, 1, #loaded.checks, 1, {}), nil
  for number, step in ipairs(loaded.sketch and loaded.sketch.steps or {}) do
    if step.check then
      taken = taken or settings.taken_by(loaded, run.uses)
      local player = target.player(loaded, tables.merged(taken, { step = number }))
      cases[#cases + 1] = {
        name = ("step %d: %s"):format(number, step.title),
        place = support.place(step.check),
        body = function(t)
          return player:call(step.check, t, player:model())
        end,
      }
      run:declare(#cases, cases[#cases])
    end
    if step.exercise then
      cases[#cases + 1] = {
        name = ("step %d: the exercise %s"):format(number, step.exercise.name),
        place = support.place(step.exercise.check),
        body = function(t)
          require("noisebox.check.exercise").prove(t, step.exercise)
        end,
      }
      run:declare(#cases, cases[#cases])
    end
  end
  return cases
end

---@param run checking.Progress
---@param cases check.Case[]
local function run_cases(run, cases)
  local random_state = support.random_state()
  for i = run.done + 1, #cases do
    run.done = i
    if Progress.is_wanted(cases[i].name) then
      run:begin(cases[i])
      support.random_state(random_state)
      local result = check.run_case(cases[i])
      if result.is_empty then result.figures = { NO_CLAIMS } end
      run:report(result)
    end
    cases[i] = nil -- frees a step's model
  end
  if run.done < run.declared then
    run:begin(LOADING)
    run:report { errored = true, message = "the file declared fewer checks when it was loaded again" }
    run:report_rest "it was not declared again"
  end
end

---A file that was found in a folder may be any script, so it is first loaded as a rehearsal.
---@param run checking.Progress
---@return boolean finished False if it has checks, and must be loaded again for what the rehearsal held back.
local function check_file(run)
  local file, count = run:current_file(), 0
  stored.folder, stored.update = paths.folder(file.path), host.options.update
  run:begin(LOADING)
  host.rehearse(not (file.named or run.in_earnest))
  local ok, loaded = xpcall(target.load, support.explain, file.path, function(case)
    count = count + 1
    run:declare(count, case)
  end)
  local held_back = host.rehearse(false)
  local cases = ok and cases_of(loaded, run) or {}
  if held_back and (cases[1] or not ok and expects_checks(run)) then
    run.in_earnest, run.declared, run.running = true, 0, nil
    host.keep(run)
    return false
  end
  if not ok then
    report_unloaded(run, tostring(loaded))
    return true
  end
  if run.file_count == 1 then settings.refuse_unused(run.uses) end
  if #cases == 0 and file.named then
    run:report { message = ("'%s' holds no checks"):format(support.shown(file.path)) }
  end
  support.with_origin({ name = loaded.name }, run_cases, run, cases)
  return true
end

---Reports the limit that ended the previous Lua state.
---@param run checking.Progress
---@param stop host.Stop
---@return boolean finished Whether nothing more of the file is to be run.
local function report_stop(run, stop)
  local message, was_in_check = assert(stop.message), run.running ~= nil
  if was_in_check and run.running.is_loading then
    run.hit_limit = report_unloaded(run, message) or run.hit_limit
    return true
  end
  if not was_in_check then run:begin { name = "between checks" } end
  run:report { errored = true, message = message }
  run.hit_limit = true
  -- Memory comes back with a fresh state, but the file's time is spent.
  if stop.reason == "memory" and was_in_check then return false end
  run:report_rest "the file hit a limit"
  return true
end

---@param run checking.Progress
---@return integer
local function finish(run)
  run:close_report()
  if run.hit_limit then return status.LIMIT end
  -- A file that did not load might have taken them.
  if not run.failed_to_load then settings.refuse_unused(run.uses) end
  if run:check_count() == 0 then
    local filter = host.options.filter
    support.fail(filter and ("no check's name holds '%s'"):format(filter) or "no checks were found")
  end
  return run.totals.failed == 0 and status.OK or status.FAILED
end

---@return integer?
return function()
  local run = Progress.kept() or Progress.new(find_files(host.operands))
  if run.file > run.file_count then return finish(run) end
  local finished = host.stop and report_stop(run, host.stop)
  if not finished then
    host.survive_limits(true)
    finished = check_file(run)
    host.survive_limits(false)
  end
  if finished then run:next_file() end
end
