-- The work that goes on between frames: a lesson's measurements, the model check, a recording and an export.

local native = require "noisebox.native"
local notices = require "app.workbench.page.notices"

---@class app.Measured
---@field step integer
---@field fingerprint string Of the settings that it was made at.
---@field result app.CheckResult
---@field is_quick boolean
---@field awaited? string Newer settings, which must last until `due` to be measured.
---@field due? number

---@class app.ModelCheck
---@field fingerprint string
---@field names? string[]
---@field results app.CheckResult[]
---@field follows? boolean The panel scrolls to each new result.

---@class app.RecordingProgress
---@field settings? app.RecordSettings Until it has begun.
---@field is_cancelled? boolean
---@field done integer
---@field count integer

---@class app.Exporting
---@field only string|false
---@field engine string|false
---@field resolution integer|false
---@field can_export? boolean
---@field can_plot? boolean
---@field sides? integer[] The resolutions to offer, in place of a terrain's.
---@field shows_code? boolean
---@field code? app.ExportedCode
---@field paper? string For line art.
---@field hatch? number|false
---@field version? integer Of the settings that it was asked for.
---@field is_under_way? boolean
---@field result? { paths: string[], notes: string[] }

local tasks = { MODEL_CHECK = "Model check" }

local QUICK, SETTLING = 0.03, 0.3 -- seconds

---Makes a job one that the user asked for: if it fails or is stopped, a message says so and the sketch carries on.
---@param session app.Session
---@param name string What is done, such as "export".
---@param job app.Job
---@param give_up fun()
---@return app.Job
function tasks.asked_for(session, name, job, give_up)
  function job.failed(problem)
    give_up()
    session.feedback:say(problem, true)
  end
  function job.stopped(stop)
    session:show_dialog(nil)
    job.failed(("The %s was stopped%s"):format(name, stop.message and ": " .. stop.message or "."))
  end
  return job
end

---Runs the step's check if the parameters have changed since it last ran. A slow one waits until they have settled,
---and for their picture.
---@param session app.Session
---@return app.Job?
---@return number? due When to look again, as a `nb.clock()`.
local function measurement(session)
  local step, last, now = session.settings.step, session.measured, native.clock()
  if not (step and session.sketch.steps[step].has_check) then return nil end
  local fingerprint = session.settings:fingerprint()
  local is_quick = last and last.step == step and last.is_quick
  if not (is_quick or session.picture:shows(session.settings)) then return nil end
  if last and last.step == step then
    if last.fingerprint == fingerprint or not last.is_quick and session.ui.active then return nil end
    if last.awaited ~= fingerprint then
      last.awaited, last.due = fingerprint, last.is_quick and now or now + SETTLING
    end
    if now < last.due then return nil, last.due end
  end
  local function done(result)
    session.measured =
      { step = step, fingerprint = fingerprint, result = result, is_quick = native.clock() - now <= QUICK }
  end
  return { kind = "measure", done = done }
end

---@param session app.Session
---@return app.Job?
local function model_check(session)
  local run = session.model_check
  if not (run and session.picture.frame.has_checks) or run.names and #run.results == #run.names then
    return nil
  end
  if not run.names then
    if not session.picture:shows(session.settings) then return nil end -- the checks are those of the last frame
    run.fingerprint = session.picture.fingerprint
  end
  local job = { kind = run.names and "run_check" or "list_checks", request = { number = #run.results + 1 } }
  function job.done(result)
    if run.names then table.insert(run.results, result) end
    run.names = run.names or result
    if run.follows then session.unfolded = tasks.MODEL_CHECK end -- the section grows with each result
  end
  return tasks.asked_for(session, "model check", job, function()
    session.model_check, session.sections[tasks.MODEL_CHECK] = nil, false -- or it would start again
  end)
end

---Carries a recording on. Closing its box gives it up.
---@param session app.Session
---@return app.Job?
local function recording(session)
  local progress = session.recording
  if not progress then return nil end
  local function give_up()
    if session.recording == progress then session.recording = nil end
  end
  if session.dialog ~= "record" or progress.is_cancelled then
    return { kind = "drop_recording", done = give_up }
  end
  local request = { settings = progress.settings, shape = { table.unpack(session.layout.stage, 3, 4) } }
  local function done(result)
    progress.settings, progress.done, progress.count = nil, result.done, result.count
    if result.done < result.count then return end
    give_up()
    if session.dialog == "record" then session:show_dialog(nil) end
    notices.download(result.shown)
    session.feedback:say(("Recorded %d frames in %s"):format(result.count, result.shown))
  end
  return tasks.asked_for(session, "recording", { kind = "record", request = request, done = done }, give_up)
end

---@param session app.Session
---@param exporting app.Exporting
---@param other? table What to export, in place of the box's choices for the sketch's exports.
function tasks.export(session, exporting, other)
  local wanted = other
    or {
      engine = exporting.engine or nil,
      only = exporting.only or nil,
      resolution = exporting.resolution or nil,
    }
  local function finish()
    exporting.is_under_way, session.picture.stale = false, true -- exporting may draw the sketch at another size
  end
  local function done(result)
    finish()
    exporting.result = result
    local count = result.count
    notices.download(result.folder)
    session.feedback:say(("Exported %d file%s to %s"):format(count, count == 1 and "" or "s", result.folder))
  end
  exporting.is_under_way, exporting.result = true, nil
  session.client:ask(
    tasks.asked_for(
      session,
      "export",
      { kind = "export", request = { wanted = wanted }, done = done },
      finish
    )
  )
end

---The next piece of whatever is waiting to be worked out.
---@param session app.Session
---@return app.Job?
---@return number? due
function tasks.next_job(session)
  local job = recording(session) or model_check(session)
  if job then return job end
  return measurement(session)
end

return tasks
