-- Asks the script's side for the pictures of the lines in sight, when it has nothing better to do.

local native = require "noisebox.native"
local tabs = require "app.workbench.code.tabs"

local steps = {}

-- While frames are waiting, the pictures get at most this share of the script's time, and this many turns a second.
local SHARE, MOST_TURNS = 0.05, 10

---@class app.StepsTurn
---@field image? nb.Image The frame, and the fault, that the pictures were last asked for after.
---@field trouble? app.Trouble
---@field next_at number The `nb.clock()` from which they may go before a frame.
---@field stuck_on? string The text whose pictures had to be stopped.

---@param session app.Session
---@param is_frame_waiting boolean
---@return app.Job?
function steps.next_job(session, is_frame_waiting)
  local editing = session.editing
  if
    not (editing and editing.is_open and editing.is_settled)
    or session.browsing
    or session.loading == "needed"
  then
    return nil
  end
  local editor, margin = tabs.editor(editing), tabs.margin(editing)
  local turn, trouble, started = editing.steps, session.feedback.trouble, native.clock()
  if turn.image ~= session.picture.image or turn.trouble ~= trouble then
    turn.image, turn.trouble = session.picture.image, trouble
    for _, tab in ipairs(editing.tabs) do
      tabs.margin(editing, tab):outdate()
    end
  end
  local is_stuck = turn.stuck_on and turn.stuck_on == editor.buffer:text()
  if
    is_stuck
    or (
        is_frame_waiting
        or session.picture.facts.is_animated and not session.settings.paused and not trouble
      )
      and started < turn.next_at
  then
    return nil
  end
  local path, scale, inspection = editing.tab.path, session.layout.pixels[3], margin.inspected
  local request, summary = { margin = margin:request(editor, path, scale) }, nil
  if inspection then
    request.large, summary = require("app.workbench.assist.inspector").request(inspection, path, scale)
  end
  if not (request.margin or request.large) then return nil end
  request.keeps_large = inspection ~= nil
  local function done(result, images)
    local now = native.clock()
    -- The large picture hides the frames, so it need not give way to them.
    turn.next_at = now + (inspection and now - started or math.max(1 / MOST_TURNS, (now - started) / SHARE))
    if request.margin then margin:take(request.margin, result, images[1], trouble ~= nil) end
    if inspection and request.large then
      inspection.asked = summary
      require("app.workbench.assist.inspector").take(inspection, result.large, images[2], trouble ~= nil)
    end
  end
  local function give_up(why)
    if type(why) == "table" and why.reason == "reload" then return end
    turn.stuck_on, margin.inspected = editor.buffer:text(), nil
    session.feedback:say("The margin's pictures were given up until the text changes.", true)
  end
  return {
    kind = "steps",
    request = request,
    is_for_any_sketch = true,
    done = done,
    failed = give_up,
    stopped = give_up,
  }
end

---Covers the sketch with the line's picture that has been clicked, if one has.
---@param ui nb.Ui
---@param session app.Session
function steps.describe(ui, session)
  local editing = session.editing
  if not (editing and editing.is_open) then return end
  local layout = session.layout
  local x, y, width, height = table.unpack(layout.stage)
  -- The sketch's own charts would be taken for the line's. The controls stay, since the picture follows them.
  local covered = not layout.playback and (layout.charts or layout.lesson)
  if covered then height = covered[2] + covered[4] - y end
  require("app.workbench.assist.inspector").describe(
    ui,
    tabs.editor(editing),
    tabs.margin(editing),
    { x, y, width, height }
  )
end

return steps
