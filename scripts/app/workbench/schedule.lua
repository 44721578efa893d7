-- Decides what the script's Lua state does next. Frames take turns with the rest, so that neither starves.

local cards = require "app.workbench.browser.cards"
local clock = require "app.workbench.state.clock"
local live = require "app.workbench.code.live"
local separation = require "app.workbench.state.separation"
local steps = require "app.workbench.code.steps"
local tasks = require "app.workbench.state.tasks"

local LONGEST_PREVIEW = 10 -- seconds

---@param session app.Session
---@return app.Job
local function load_job(session)
  session.loading = "under way"
  local function failed(problem)
    session.loading = "failed"
    session.feedback:report { message = problem }
  end
  local function done(sketch)
    session:adopt(sketch)
    live.take_start(session, sketch.start)
  end
  return { kind = "open", request = live.request(session), done = done, failed = failed }
end

---@param session app.Session
---@return app.Job?
---@return fun()? begin
local function view_job(session)
  if session.browsing or not session:is_ready() then return nil end
  local request = {
    size = session.layout.pixels,
    is_playing = clock.is_running(session),
    is_probing = not session.ui.active,
    charts = session.layout.charts and { table.unpack(session.layout.charts, 3, 4) },
  }
  local function on_frame(version)
    local trouble = session.feedback.trouble
    if trouble and trouble.version ~= version then session.feedback.trouble = nil end
    session.client.backlog = #session.inbox + #session.client.queue
  end
  -- A lesson's figures have text, which must stay readable for as long as they play.
  local pace = {
    rate = request.is_playing and not session.sketch.steps and session.sketch.fps * session.speed or nil,
    is_sharp = session.client:has("saves_picture", true),
  }
  local job, begin =
    session.picture:next_job(session.settings, request --[[@as app.ViewRequest]], pace, on_frame)
  if job then session.course:attend(job) end
  -- After an error, only a change is worth another try.
  if job and (request.redraw or not session.feedback.trouble) then return job, begin end
  return nil
end

---@param session app.Session
---@return app.Job?
---@return number? due
local function other_job(session)
  local client = session.client
  if not session:is_ready() and not (session.loading == "needed" and session.browsing) then
    client:drop_queue()
  end
  for index, job in ipairs(client.queue) do
    if job.is_for_any_sketch or session:is_ready() then return table.remove(client.queue, index) end
  end
  if session.browsing then return cards.next_job(session, session.layout.pixels[3]) end
  if not session:is_ready() or session.feedback.trouble then return nil end
  return tasks.next_job(session)
end

---@param session app.Session
---@return app.Job?
---@return number? due
local function choose(session)
  local client = session.client
  local postponed = client.postponed
  client.postponed = nil
  if postponed then return postponed end
  if session.loading == "needed" and not session.browsing then return load_job(session) end
  local view, begin = view_job(session)
  local first, job, due = client.queue[1] or {}, nil, nil
  local has_turn = client.last_kind == "view" or first.kind == "input" and client.backlog > 0
  local must_draw = view and view.request.redraw and (first.after_frame or not has_turn)
  first.after_frame = false
  if not must_draw then
    job, due = other_job(session)
    job = job or steps.next_job(session, view ~= nil)
  end
  if job or not view then return job, due end
  assert(begin)()
  return view
end

---A thumbnail that is slow gives way to whatever the user wants, and a slow sketch to the card that was clicked.
---@param session app.Session
local function clear_the_way(session)
  local client = session.client
  if not (client.job and client:is_late()) or client:is_stopping() then return end
  if not client.job.in_background then
    local is_left = session.browsing and not client.job.stopped and client:has("kind", "preview")
    if is_left then session:stop_script "reload" end
  elseif client.queue[1] or not session.browsing or client:seconds_busy() > LONGEST_PREVIEW then
    session:stop_script "escape"
  end
end

---Starts the next job, if the last one is done.
---@param session app.Session
---@return number? due The `nb.clock()` at which there will be another.
return function(session)
  clear_the_way(session)
  if not session.client:is_free() then return nil end
  local next_frame = clock.advance(session)
  local job, due = choose(session)
  if not job then return math.min(next_frame or math.huge, due or math.huge) end
  job = separation.admit(session.client, job)
  local is_for_sketch = not job.is_for_any_sketch and job.kind ~= "open"
  job.version = is_for_sketch and session.settings.version or nil
  session.client:start(job, is_for_sketch and session.settings:moment() or nil)
  return nil
end
