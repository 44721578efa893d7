-- Acts on what the script's Lua state sends: answers, printed lines, and the news that it has started afresh.

local host = require "app.host"
local trimming = require "app.workbench.state.trimming"

---@type table<string, fun(session: app.Session, message: table)>
local ON = {}

function ON.printed(session, message)
  local job = session.client.job
  if not (job and job.is_for_any_sketch) then session.feedback:add_printed(message.text, message.tone) end
end

function ON.held_back(session)
  if session.editing then session.editing.held_back = true end
end

function ON.reply(session, message)
  local job = session.client:finish()
  if not job then return end
  session.picture.facts = message.facts or session.picture.facts
  if not message.problem then
    if job.done then job.done(message.result, message.images) end
  elseif job.failed then
    job.failed(message.problem)
  else
    session.feedback:report { message = message.problem }
    session.feedback.trouble.version = job.kind ~= "view" and job.version or nil
  end
end

---Stopping an export or a thumbnail is no fault of the sketch's, which carries on. Otherwise it waits to be told to.
---@param session app.Session
---@param job? app.Job The one that was cut short.
---@param stop host.Stop
local function account_for(session, job, stop)
  if job and job.stopped then
    job.stopped(stop)
  elseif job and stop.reason ~= "reload" then
    local message = stop.message or (stop.place and stop.place .. ": " or "") .. "stopped by Esc"
    session.feedback:report { message = message, stopped = true }
    -- The next keys must not turn from text into commands.
    if session.dialog or not session.ui.typing then session:show_dialog(nil) end
    if session.layout.code and not session.ui.typing then assert(session.editing):focus() end
    if job.kind == "open" then session.loading = "failed" end
  end
  if not (job and job.in_background) then session.client:drop_queue(stop) end
end

---@param session app.Session
---@param opened table The command line's sketch, with its settings.
local function take_first(session, opened)
  session.client.holds = "files"
  session:adopt(opened.outline)
  session.settings:restore { step = opened.step, values = opened.values }
  session.settings:seek(opened.time)
end

function ON.started(session, message)
  local job, stop = session.client:restarted(message.run), message.stop
  if not stop then
    if message.opened then take_first(session, message.opened) end
    return
  end
  -- A page has no command line.
  if host.page and stop.message then stop.message = stop.message:gsub("; %-%-%l+ changes it", "") end
  session.loading, session.feedback.printed = session.target and "needed" or "failed", {}
  if stop.reason == "reload" then
    session.feedback.trouble = nil
    if not (job and job.kind == "restart") then session.cards = nil end
  end
  account_for(session, job, stop)
end

---@param session app.Session
---@param message table
return function(session, message)
  trimming.trim(message)
  ON[message.problem and "reply" or message.kind](session, message)
end
