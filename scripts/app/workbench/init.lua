-- The workbench's loop. It is a coroutine in a Lua state of its own, which the host resumes with events and with the
-- script's messages. It runs none of the user's code, so it answers however long that takes.

local Client = require "app.workbench.state.client"
local Editing = require "app.workbench.code.editing"
local Session = require "app.workbench.state.session"
local arrange = require "app.workbench.panes.arrangement"
local catalog = require "noisebox.sketch.catalog"
local edited_file = require "app.edited_file"
local events = require "app.workbench.events"
local host = require "app.host"
local link = require "app.sharing.link"
local live = require "app.workbench.code.live"
local native = require "noisebox.native"
local opening = require "app.workbench.sharing.opening"
local page = require "app.workbench.page"
local published = require "app.published"
local redraw = require "app.workbench.redraw"
local schedule = require "app.workbench.schedule"
local take_reply = require "app.workbench.state.replies"

local window, support = host.window, native.support

local is_covered = host.page ~= nil -- by a page's own loading bar, until the window is first shown

---@return app.Session
local function first_session()
  local session = Session.new(Client.new(host.send))
  local name, edits = host.operands[1] or "gallery", host.command == "edit"
  local path = not link.is_link(name)
    and (edits and assert(edited_file(name)) or catalog.locate(name, support.absolute))
  session.folder = published.course
  if not path then
    opening.follow(session, name)
    if edits then Editing.show(session) end
  elseif support.kind(path) == "folder" then
    session.folder = path
  else
    session:set_target(path)
    if edits then
      Editing.start(session)
    else
      Editing.mention_draft(session)
    end
  end
  function session.ui.clipboard(text)
    if text then window.set_clipboard(text) end
    return text or window.clipboard() or ""
  end
  return session
end

---Whether what has just been opened has yet to show, with the panes that its first frame calls for.
---@param session app.Session
---@return boolean
local function is_opening(session)
  local picture = session.picture
  local has_shown = picture.image and (not session.client:has("kind", "view") or picture.facts.is_animated)
  if has_shown or session.feedback.trouble or native.clock() > (session.opening_until or 0) then
    session.opening_until = nil
  end
  return session.opening_until ~= nil
end

---Acts on the messages and the events, and gives the script its next job.
---@param session app.Session
---@param canvas nb.Image
---@param messages table[]
---@return number? due
local function update(session, canvas, messages)
  while messages[1] do
    local message = table.remove(messages, 1)
    take_reply(session, message)
    if message.opened and host.options.time then session.settings.paused = true end
  end
  session.course:update(session)
  session.layout = arrange(session, canvas)
  local due = session.opening_until and schedule(session)
  if is_opening(session) then return due end
  events.dispatch(session, canvas)
  session:commit()
  local run_at = math.min(live.update(session) or math.huge, session.course:update(session) or math.huge)
  session.layout = arrange(session, canvas)
  return math.min(schedule(session) or math.huge, run_at)
end

---@param session app.Session
---@param canvas nb.Image
---@param messages table[]
---@param must_show boolean
---@return number due When to take another turn, even with no event.
---@return number change_at When the window must be drawn again.
local function turn(session, canvas, messages, must_show)
  local has_news = session.documents:look()
  local is_mere_move = not (messages[1] or session.inbox[2]) and (session.inbox[1] or {}).type == "move"
  local cause = is_mere_move and "move" or session.inbox[1] and "event" or "script"
  local due, never = update(session, canvas, messages), math.huge
  session.documents:keep() -- before anything is shown, so that a key which has been seen is on the disk
  must_show = must_show or has_news or session.editing ~= nil and session.editing:take_news()
  -- A blank window would flash before each first frame.
  local shows_progress = session.client:is_late() and not is_covered
  local put_off_until = redraw.frame_expected_by(session, cause)
  if must_show and not put_off_until and (not session.opening_until or shows_progress) then
    is_covered = false
    redraw.show(session, canvas)
    -- Drawing finds where the pointer is, and which sections are open.
    due = math.min(schedule(session) or never, due or never)
  end
  local change_at = math.min(redraw.next_change(session), put_off_until or never)
  local held_until = session.inbox[1] and (session.opening_until or session.client:awaited_until() or 0)
  local redraw_at = session:is_ready()
    and not session.browsing
    and session.client:is_free()
    and session.picture:due()
  return math.min(
    due or never,
    session.documents:next_look(),
    change_at,
    held_until or session.opening_until or never,
    redraw_at or never
  ),
    change_at
end

---A pane can fail on what a sketch declares. That is shown as a script that did not load is. An editor outlives
---any failure that does not come straight back, since its undo history is nowhere else.
---@param session app.Session
---@param problem any
---@param is_repeat boolean The turn before failed too.
local function set_sketch_aside(session, problem, is_repeat)
  session.documents:keep()
  if not session.sketch and (is_repeat or not session.editing) then error(problem, 0) end
  session.left[session.target.path] = session:bookmark() or session.left[session.target.path]
  session.feedback.is_quiet = nil
  session:set_target(session.target.path)
  session.loading, session.ui.queue, session.ui.event = "failed", {}, nil
  session.client:drop_queue()
  session.client:finish()
  session.feedback:report { message = tostring(problem) }
  if session.editing and session.editing.is_open then session.editing:focus() end
end

---@param arrived host.Event[]
---@param messages table[]
return function(arrived, messages)
  -- Each key copies the whole text, for which the incremental collector would do most of a cycle there and then.
  collectgarbage "generational"
  local session, canvas, change_at, unread, has_failed = first_session(), nil, 0, {}, false
  while true do
    page.listen(session)
    canvas = redraw.fitted(session, canvas)
    events.receive(session, arrived, (select(3, canvas:pixel_size())))
    table.move(messages, 1, #messages, #unread + 1, unread)
    local must_show = session.inbox[1] or unread[1] or session.opening_until or native.clock() >= change_at
    local ok, due, changes =
      xpcall(turn, support.explain, session, canvas, unread, must_show and true or false)
    if not ok then set_sketch_aside(session, due, has_failed) end
    has_failed = not ok
    page.report(session)
    change_at = ok and changes or 0
    arrived, messages = coroutine.yield(ok and due or 0)
  end
end
