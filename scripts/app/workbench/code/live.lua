-- Makes the picture follow the typing: decides when the text is run again, and keeps what came of it.

local edited = require "app.workbench.sharing.edited"
local host = require "app.host"
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"
local tabs = require "app.workbench.code.tabs"

local support = native.support
local PAUSE = 0.12 -- seconds without a key, after which the text is run
local PAUSE_FOR_FAULTS = 0.5 -- and after which it is told that it does not compile, as half a line seldom does
local PATIENCE = 0.25 -- seconds for which work on the old text may go on, since stopping it can cost more
local PATIENCE_IN_DRAG = 2 -- or a slow sketch would show nothing until the drag ended

---@class app.Fault
---@field message string Without its place.
---@field trouble app.Trouble
---@field tab? app.Tab
---@field line? integer

local live = {}

---The request that opens the sketch, with the text as it stands.
---@param session app.Session
---@return app.OpenRequest
function live.request(session)
  local editing, guest = session.editing, session.target.guest
  local request = { path = session.target.path, is_guest = guest ~= nil, is_trial = guest ~= nil }
  request.name, request.texts =
    session:sketch_name(), (editing or guest) and tables.merged(guest and guest.texts)
  if not editing then return request end
  request.is_repeat, editing.is_repeat = editing.is_repeat and not (editing.is_trial or editing.is_asked), nil
  request.is_trial, request.takes_options = request.is_trial or editing.is_trial, editing.takes_options
  for _, tab in ipairs(editing.tabs) do
    request.texts[tab.path] = tabs.editor(editing, tab).buffer:text()
    tabs.margin(editing, tab):begin_run(tabs.editor(editing, tab).buffer)
  end
  editing.held_back, editing.is_settled, editing.awaits_load = nil, false, nil
  session.feedback.is_quiet = editing.is_trial
  return request
end

---Applies the command line's settings to the first text that loads.
---@param session app.Session
---@param start? app.Start
function live.take_start(session, start)
  if not (start and session.editing) then return end
  session.editing.takes_options = nil
  if start.problem then
    session.feedback:say(start.problem, true)
    return
  end
  session.settings:restore { step = start.step, values = start.values }
  session.settings:seek(start.time)
  session.settings.paused = host.options.time ~= nil
end

---Runs an unchanged text once more, so that the margin sees what its lines make. That would have to withhold `io` and
---`os` from a trusted script, which therefore waits for its next run.
---@param editing app.Editing
function live.run_again(editing)
  if host.options.trust then return end
  editing.changed_at, editing.is_repeat = -math.huge, true
end

---Runs the text as soon as the script's state can be had.
---@param editing app.Editing
---@param for_real? boolean It may write files, and print on the terminal.
function live.run(editing, for_real)
  editing.changed_at, editing.is_trial, editing.is_asked = -math.huge, not for_real, for_real
  for _, tab in ipairs(editing.tabs) do
    tab.version, tab.reloads = tab.document.buffer.version, tab.document.reloads
  end
end

---Finds the tab and the line that a message names, opening a module if need be.
---@param session app.Session
---@param trouble app.Trouble
---@return app.Fault
local function locate(session, trouble)
  local message = trouble.message
  local file, line, rest = message:match "^([^\n]-):(%d+): (.*)$"
  local is_named, path = pcall(support.absolute, file or "")
  local editing = assert(session.editing)
  local tab = is_named
    and (tabs.find(editing, path) or tabs.can_open(path) and tabs.open(session, editing, path))
  if not tab then return { message = message, trouble = trouble } end
  return { message = rest, trouble = trouble, tab = tab, line = math.tointeger(tonumber(line)) or 1 }
end

---@param session app.Session
---@param trouble? app.Trouble
local function set_fault(session, trouble)
  local editing = assert(session.editing)
  local fault = trouble and locate(session, trouble)
  if fault then -- with the sketch's name for its path, which is long for one of the user's own
    local path = support.shown(session.target.path)
    local message = fault.trouble.message:gsub(path:gsub("%p", "%%%0"), { [path] = path:match "[^/]*$" })
    fault.trouble = tables.merged(fault.trouble, { message = message })
  end
  editing.fault, editing.has_news = fault, true
  for _, tab in ipairs(editing.tabs) do
    local mark = fault and fault.tab == tab and { line = fault.line, message = fault.message }
    tabs.editor(editing, tab):set_marks { mark or nil }
  end
end

---Compiles the changed texts here, without running them, so that the sketch can go on playing while one is half typed.
---@param editing app.Editing
---@return string?
local function syntax_error(editing)
  for _, tab in ipairs(editing.tabs) do
    local text = tabs.editor(editing, tab).buffer:text()
    if text ~= tab.compiled then
      host.supply(tab.path, text)
      local ok, problem = pcall(support.load_file, tab.path, {})
      host.supply(tab.path, nil)
      if not ok then return tostring(problem) end
      tab.compiled = text
    end
  end
  return nil
end

---@param editing app.Editing
local function notice_changes(editing)
  for _, tab in ipairs(editing.tabs) do
    local document = tab.document
    if document.reloads ~= tab.reloads then
      live.run(editing, not editing:is_unsaved())
    elseif document.buffer.version ~= tab.version then
      editing.changed_at, editing.is_trial, editing.is_asked = native.clock(), true, nil
      editing.seeks_fault = nil
    end
    tab.version, tab.reloads = document.buffer.version, document.reloads
  end
end

---Takes the outcome of a run once there is one. Until then the last one's stays, so that nothing flickers.
---@param session app.Session
local function take_outcome(session)
  local editing, trouble = assert(session.editing), session.feedback.trouble
  local has_frame = session.loading == "done" and session.picture.opening ~= nil
  editing.is_settled = not editing.awaits_load and (editing.is_settled or trouble ~= nil or has_frame)
  local is_late = session.client:is_late() and not editing.is_settled
  for _, tab in ipairs(editing.tabs) do
    tab.document.is_running = is_late or editing.held == "crash" or nil
  end
  if not (editing.is_settled or is_late) then return end
  editing.printed, editing.writes_held = session.feedback.printed, editing.held_back
  if editing.has_syntax_error or editing.trouble == trouble and editing.is_marked then return end
  editing.trouble, editing.is_marked = trouble, true
  set_fault(session, trouble)
  if editing.seeks_fault then editing:go_to_fault() end
  editing.seeks_fault = editing.seeks_fault and not editing.is_settled
end

---@param session app.Session
---@return number? due
local function restart(session)
  local editing, client = assert(session.editing), session.client
  if client:is_stopping() or session.loading == "needed" then
    editing.changed_at = nil -- the coming load takes the text
  elseif client:seconds_busy() > (session.ui.active and PATIENCE_IN_DRAG or PATIENCE) then
    editing.changed_at = nil
    session:stop_script "reload"
  elseif client:is_free() and (editing.is_settled or not session.ui.active) then
    editing.changed_at = nil
    client:start { kind = "restart" }
  else
    return native.clock() + PATIENCE / 4
  end
  editing.has_syntax_error, editing.is_marked, editing.is_settled, editing.held = nil, nil, false, nil
  editing.awaits_load, session.feedback.trouble = true, nil
  return nil
end

---@param session app.Session
local function steer_loading(session)
  local editing = assert(session.editing)
  if editing.held and session.loading == "needed" then session.loading = "failed" end
  -- The old text may have reached a limit just as it was stopped, which is no reason to leave the new one unrun.
  if editing.awaits_load and not session.client:is_stopping() then
    session.loading, session.feedback.trouble = "needed", nil
  end
end

---@param session app.Session
---@return number? due The `nb.clock()` at which there is more to do.
function live.update(session)
  local editing = session.editing
  local guest = editing and session.target.guest
  edited.note(editing and guest and editing:is_unsaved() and guest or nil)
  if not editing then return nil end
  steer_loading(session)
  notice_changes(editing)
  take_outcome(session)
  if not editing.changed_at or session.browsing then return nil end
  local now = native.clock()
  if now < editing.changed_at + PAUSE and not session.ui.active then return editing.changed_at + PAUSE end
  tabs.open_required(session, editing)
  local problem = not editing.is_asked and not session.client:is_late() and syntax_error(editing)
  if not problem then return restart(session) end
  if now < editing.changed_at + PAUSE_FOR_FAULTS then return editing.changed_at + PAUSE_FOR_FAULTS end
  editing.changed_at, editing.has_syntax_error = nil, true
  set_fault(session, { message = problem })
  return now
end

return live
