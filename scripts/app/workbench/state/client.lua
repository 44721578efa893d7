-- The workbench's line to the sketch. One job is under way at a time, and the rest wait their turn.

local native = require "noisebox.native"
local tables = require "noisebox.core.tables"

local LATE = 0.4 -- seconds, after which progress shows and Esc stops the work
local PATIENCE = 1 -- seconds for which events wait for an answer that decides what they mean
local MOST_QUEUED = 256

---@class app.Job
---@field kind string Which of the server's answers it wants.
---@field request? table
---@field done? fun(result: any, images: nb.Image[])
---@field failed? fun(problem: string) By default, it is the sketch's error.
---@field stopped? fun(stop: host.Stop) By default, the sketch counts as stopped.
---@field overdue? fun() Later events wait for the job. This is called if they cannot wait any longer.
---@field is_for_any_sketch? boolean It does not need the open one.
---@field after_frame? boolean The picture must first catch up with the settings.
---@field in_background? boolean Nobody asked for it, so it gives way and shows no progress.
---@field ends_drag? boolean
---@field answer? exercise.Answer The one that it judges.
---@field asked_at? number
---@field version? integer Of the settings that it was started with.

---@class app.Client
---@field job? app.Job The one that is under way.
---@field queue app.Job[]
---@field postponed? app.Job It waits for a fresh Lua state, and then goes first.
---@field holds? string Whose code has run in the present one.
---@field last_kind? string
---@field backlog integer How many more events may go before the next frame, since they piled up during the last.
---@field private send fun(request: table)
---@field private run? number Names the script's Lua state; nil between one and the next.
---@field private since number When the job began, or the stop was asked for.
local Client = {}
Client.__index = Client

---@param send fun(request: table)
---@return app.Client
function Client.new(send)
  return setmetatable({ send = send, queue = {}, backlog = 0, since = native.clock() }, Client)
end

---@return boolean
function Client:is_free()
  return self.run ~= nil and self.job == nil
end

---@return boolean
function Client:is_stopping()
  return self.run == nil
end

---@return number
function Client:seconds_busy()
  return self:is_free() and 0 or native.clock() - self.since
end

---@return boolean
function Client:is_late()
  return self:seconds_busy() > LATE
end

---@return number? time The `nb.clock()` from which the present work counts as late.
function Client:late_at()
  return not self:is_free() and self.since + LATE or nil
end

---Whether a job with this in its field is waiting or under way.
---@param field string
---@param value any
---@return boolean
function Client:has(field, value)
  for _, job in ipairs(self.queue) do
    if job[field] == value then return true end
  end
  return self.job ~= nil and self.job[field] == value
end

---@param job app.Job
local function lose_patience(job)
  local overdue = job.overdue
  job.overdue = nil
  if overdue then overdue() end
end

---@param job app.Job
function Client:ask(job)
  job.asked_at = native.clock()
  local has_room = #self.queue < MOST_QUEUED
  if has_room then self.queue[#self.queue + 1] = job end
  local is_hopeless = self:seconds_busy() > PATIENCE and not (self.job and self.job.in_background)
  if is_hopeless or not has_room then lose_patience(job) end
end

---@return number? time The `nb.clock()` until which events must wait, if they must.
function Client:awaited_until()
  local latest = nil
  for _, job in ipairs { self.job or {}, table.unpack(self.queue) } do
    if job.overdue and native.clock() > job.asked_at + PATIENCE then lose_patience(job) end
    if job.overdue then latest = job.asked_at + PATIENCE end
  end
  return latest
end

---@param job app.Job
---@param moment? app.Moment
function Client:start(job, moment)
  self.job, self.since, self.last_kind = job, native.clock(), job.kind
  self.backlog = job.kind == "input" and not job.ends_drag and self.backlog - 1 or 0
  self.send(tables.merged(job.request, { kind = job.kind, run = self.run, moment = moment }))
  if job.kind == "restart" then self:expect_restart() end
end

---Ends the job that was under way, and gives it back.
---@return app.Job?
function Client:finish()
  local job = self.job
  self.job = nil
  return job
end

---The same for one that will get no answer. A key that was waiting for it goes on to the workbench.
---@return app.Job?
function Client:abandon()
  if self.job then lose_patience(self.job) end
  return self:finish()
end

---Gives up the waiting jobs that need the open sketch.
---@param stop? host.Stop Why, for those that want to know.
function Client:drop_queue(stop)
  local queue = self.queue
  self.queue = {}
  for _, job in ipairs(queue) do
    if job.is_for_any_sketch then
      self.queue[#self.queue + 1] = job
    elseif stop and job.stopped then
      job.stopped(stop)
    else
      lose_patience(job)
    end
  end
end

---Notes that the script's state has been asked to stop.
function Client:expect_restart()
  if self.run then self.since = native.clock() end
  self.run = nil
end

---Notes that a fresh state has started, and gives the job that the last one left unfinished.
---@param run number
---@return app.Job?
function Client:restarted(run)
  self.run, self.holds = run, nil
  return self:abandon()
end

return Client
