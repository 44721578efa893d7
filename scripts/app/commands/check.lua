-- noisebox check: runs one file in each Lua state. The run's progress is kept, so that it outlives a limit too.
local check = require "noisebox.check"
local find_files = require "app.checking.files"
local host = require "app.host"
local native = require "noisebox.native"
local paths = require "noisebox.paths"
local reports = require "app.checking.reports"
local settings = require "app.checking.settings"
local status = require "app.status"
local stored = require "noisebox.check.stored"
local tables = require "noisebox.tables"
local target = require "app.target"
local support = native.support

---@class checking.Run
---@field files checking.File[]
---@field file integer The one being run.
---@field done integer How many of its checks have begun.
---@field running? { name: string, place?: string, since: number }
---@field totals checking.Totals
---@field held string
---@field uses checking.Uses
---@field hit_limit? boolean
---@field failed_to_load? boolean

local LOADING = "loading the file"
local format = reports[host.options.format or "text"]

---@param run checking.Run
---@param name string
---@param place? string
local function begin(run, name, place)
  run.running = { name = name, place = place, since = native.clock() }
  host.keep(run)
end

---Reports the check that was begun last.
---@param run checking.Run
---@param result table A check.Result, in which `ok` and `figures` may be left out.
local function report(run, result)
  local running, totals, path = assert(run.running), run.totals, run.files[run.file].path
  local bundled = path:sub(1, #support.scripts + 1) == support.scripts .. "/"
  result.file = bundled and paths.stem(path) or support.shown(path)
  result.ok, result.figures = result.ok or false, result.figures or {}
  result.name, result.line = running.name, tonumber((running.place or ""):match ":(%d+)$" or "")
  result.seconds = native.clock() - running.since
  local text = format.entry(result, totals)
  if format.is_held then
    run.held = run.held .. text
  else
    host.write(text)
  end
  local verdict = result.ok and "passed" or "failed"
  totals[verdict], totals.errors = totals[verdict] + 1, totals.errors + (result.errored and 1 or 0)
  totals.seconds, totals.last_file = totals.seconds + result.seconds, result.file
end

---A file's own checks, and then those of its lesson's steps.
---@param loaded Source
---@param uses checking.Uses
---@return check.Case[]
local function cases_of(loaded, uses)
  local cases, taken = table.move(loaded.checks, 1, #loaded.checks, 1, {}), nil
  for number, step in ipairs(loaded.sketch and loaded.sketch.steps or {}) do
    if step.check then
      taken = taken or settings.taken_by(loaded, uses)
      local player = target.player(loaded, tables.merged(taken, { step = number }))
      cases[#cases + 1] = {
        name = ("step %d: %s"):format(number, step.title),
        place = support.place(step.check),
        body = function(t)
          return step.check(t, player:model())
        end,
      }
    end
  end
  return cases
end

---@param run checking.Run
local function check_file(run)
  local file = run.files[run.file]
  stored.folder, stored.update = paths.folder(file.path), host.options.update
  begin(run, LOADING)
  local ok, loaded = xpcall(target.load, support.explain, file.path)
  if not ok then
    report(run, { errored = true, message = loaded })
    run.failed_to_load = true
    return
  end
  local cases, random_state = cases_of(loaded, run.uses), support.random_state()
  if #run.files == 1 then settings.refuse_unused(run.uses) end
  if #cases == 0 and file.named then
    report(run, { message = ("'%s' holds no checks"):format(support.shown(file.path)) })
    return
  end
  for i = run.done + 1, #cases do
    local case = cases[i]
    if case.name:find(host.options.filter or "", 1, true) then
      run.done = i
      begin(run, case.name, case.place)
      support.random_state(random_state)
      report(run, check.run_case(case))
    end
    cases[i] = nil -- frees a step's model
  end
end

---@param run checking.Run
---@return integer
local function finish(run)
  host.write(format.close(run.held, run.totals))
  if run.hit_limit then return status.LIMIT end
  -- A file that did not load might have taken them.
  if not run.failed_to_load then settings.refuse_unused(run.uses) end
  if run.totals.passed + run.totals.failed == 0 then
    local filter = host.options.filter
    support.fail(filter and ("no check's name holds '%s'"):format(filter) or "no checks were found")
  end
  return run.totals.failed == 0 and status.OK or status.FAILED
end

---@return integer?
return function()
  local run, stop = host.kept, host.stop
  if not run.files then
    local totals = { passed = 0, failed = 0, errors = 0, seconds = 0 }
    run = { files = find_files(host.operands), file = 1, done = 0, held = "", uses = {}, totals = totals }
  end
  local goes_on = true
  if stop and run.running then
    report(run, { errored = true, message = stop.message })
    -- Memory comes back with a fresh state, but the file's time is spent.
    run.hit_limit, goes_on = true, stop.reason == "memory" and run.running.name ~= LOADING
  end
  if run.file > #run.files then return finish(run) end
  if goes_on then
    host.survive_limits(true)
    check_file(run)
    host.survive_limits(false)
  end
  run.file, run.done, run.running = run.file + 1, 0, nil
  host.keep(run)
end
