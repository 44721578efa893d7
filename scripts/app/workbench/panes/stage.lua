-- The picture in the middle: it passes input to the sketch, and moves the camera by what the sketch does not take.

local camera = require "app.workbench.state.camera"
local markup = require "noisebox.text.markup"
local notices = require "app.workbench.panes.notices"
local rich = require "noisebox.text.rich"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"

local stage = {}

local KEYBOARD = { key = true, key_up = true, text = true }
local ARROWS = { left = { 1, 0 }, right = { -1, 0 }, up = { 0, 1 }, down = { 0, -1 } }

---Until a step has been drawn, only the sketch's side can tell.
---@param session app.Session
---@return boolean
local function may_take_input(session)
  local facts = session.picture.facts
  if not session:is_ready() or session.feedback.trouble then return false end
  return facts.takes_input or facts.opening ~= session.settings.opening
end

---Gives the sketch an event. Later ones wait for `decided` to hear whether it was taken, though not for long.
---@param session app.Session
---@param event table
---@param box number[]
---@param decided? fun(taken: boolean)
local function offer(session, event, box, decided)
  local client = session.client
  local function decide(taken)
    local listener = decided
    decided = nil
    if listener then listener(taken) end
  end
  if not may_take_input(session) then
    decide(false)
    return
  end
  local last = client.queue[#client.queue]
  if event.type == "move" and last and last.kind == "input" and last.request.event.type == "move" then
    table.remove(client.queue)
  end
  local job = {
    kind = "input",
    request = { event = tables.merged(event, { x = event.x - box[1], y = event.y - box[2] }) },
  }
  job.after_frame = event.type == "press" -- a sketch finds what was pressed from what it last drew
  job.ends_drag = event.type == "release"
  local opening = session.settings.opening
  function job.done(result)
    if result.settings and opening == session.settings.opening then
      session.settings:set(result.settings)
      if session.ui.active then session.is_turning = false end
    end
    session.picture.stale = session.picture.stale or session.picture.facts.takes_input == true
    decide(result.settings ~= nil)
  end
  job.overdue = decided and function()
    decide(false)
  end
  client:ask(job)
end

---@param ui nb.Ui
---@param session app.Session
---@param state nb.Sensed
---@param box number[]
local function follow_pointer(ui, session, state, box)
  local memory, event = ui:remember("picture"), state.press or state.drag or state.release or ui.event or {}
  if state.press then
    session.is_turning = false
    offer(session, event, box, function(taken)
      session.is_turning = not taken
    end)
  elseif state.release then
    offer(session, event, box, function() end)
  elseif state.hovered and event.type == "wheel" then
    offer(session, event, box, function(taken)
      if not taken then camera.zoom(session, event.dy) end
    end)
  elseif state.drag or state.hovered and event.type == "move" then
    offer(session, event, box)
  end
  if state.drag and session.is_turning and session.picture:has_camera() then
    camera.drag(
      session,
      event.x - memory.x,
      event.y - memory.y,
      event.shift or ui.button_down ~= "left",
      box[4]
    )
  end
  if state.press or state.drag then
    memory.x, memory.y = event.x, event.y
  end
end

---Keeps `frame.pointer` up to date.
---@param ui nb.Ui
---@param session app.Session
---@param state nb.Sensed
---@param box number[]
local function place_pointer(ui, session, state, box)
  local picture, at = session.picture, (state.hovered or state.held) and ui.pointer
  local before = picture.pointer or {}
  picture.pointer = at and { x = at.x - box[1], y = at.y - box[2], down = state.held and not state.release }
    or nil
  local now = picture.pointer or {}
  if before.x and not now.x then
    local last = { type = "leave", x = box[1] + before.x, y = box[2] + before.y }
    offer(session, tables.merged(last, { shift = false, ctrl = false, alt = false }), box)
  end
  if picture.facts.reads_pointer and (now.x ~= before.x or now.y ~= before.y or now.down ~= before.down) then
    picture.stale = true
  end
end

---A key that the sketch does not take goes round again, marked as `declined`.
---@param ui nb.Ui
---@param session app.Session
---@param box number[]
local function offer_key(ui, session, box)
  local event, memory = assert(ui.event), ui:remember("picture")
  if event.declined then return end
  if event.ctrl or not may_take_input(session) then
    memory.took_key = false
    return
  end
  ui.event = nil
  offer(session, event, box, function(taken)
    -- A key that types something comes as a key and then as text. Having taken the one, the sketch has the other.
    taken = taken or event.type == "text" and memory.took_key
    if event.type == "key" then memory.took_key = taken end
    if not taken then table.insert(session.inbox, 1, tables.merged(event, { declined = true })) end
  end)
end

---@param ui nb.Ui
---@param session app.Session
---@param focused boolean
---@param box number[]
local function follow_keys(ui, session, focused, box)
  local event, is_mine = ui.event or {}, not session.dialog and (focused or not ui.focus)
  if not (is_mine and KEYBOARD[event.type]) then return end
  offer_key(ui, session, box)
  for key, way in pairs(focused and session.picture:has_camera() and ARROWS or {}) do
    if ui:key(key) or ui:key("shift+" .. key) then
      camera.drag(session, 20 * way[1], 20 * way[2], event.shift, box[4])
    end
  end
end

---@param canvas nb.Image
---@param session app.Session
---@param box number[]
local function draw_labels(canvas, session, box)
  local picture, x, y, width, height = session.picture, table.unpack(box)
  local style = { size = theme.small, color = theme.muted }
  if picture.frame.caption and not session.layout.playback then
    local text = markup.escape(rich.fit(picture.frame.caption, width / 2, theme.small))
    notices.label(
      canvas,
      text,
      x + width - 36 - math.ceil(rich.layout(text, style).width),
      y + height - 12,
      style
    )
  end
  if picture.probed and picture.pointer and not session.feedback.trouble then
    notices.label(canvas, picture.probed, x + 12, y + height - 12, style)
  end
end

---Smoothing a coarse frame takes four times as long. A dense display would not show it, and a machine that needs half
---the pixels or fewer along a side cannot spare the time.
---@param image nb.Image
---@param canvas nb.Image
---@return boolean
local function is_smoothed(image, canvas)
  local own, shown = select(3, image:pixel_size()), select(3, canvas:pixel_size())
  return own == shown or shown < 1.5 and own > shown / 2
end

---@param ui nb.Ui
---@param session app.Session
---@param box number[]
function stage.describe(ui, session, box)
  local x, y, width, height = table.unpack(box)
  local state = ui:sense("picture", x, y, width, height)
  follow_pointer(ui, session, state, box)
  place_pointer(ui, session, state, box)
  follow_keys(ui, session, state.focused, box)
  if state.held and session.picture:has_camera() and session.is_turning then ui.cursor = "move" end
  if not ui.drawing then return end
  local image = session.picture.image
  local is_watched = session.clock.at ~= nil and not ui.active -- an animation, where blocks would last
  ui.canvas:within(x, y, width, height, function(canvas)
    local is_covered = image
      and table.concat(session.picture.frame.covers, " ") == table.concat({ canvas:pixel_size() }, " ")
    if not is_covered or session.feedback.trouble then canvas:clear(theme.backdrop) end
    if image then
      canvas:image(image, 0, 0, { smooth = not is_covered or is_watched or is_smoothed(image, canvas) })
    end
  end)
  if state.ringed then ui:ring(x + 5, y + 5, width - 10, height - 10) end
  draw_labels(ui.canvas, session, box)
end

return stage
