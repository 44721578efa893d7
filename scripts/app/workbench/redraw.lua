-- When the window is drawn again, and how much of it.

local echo = require "app.workbench.editor.echo"
local host = require "app.host"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local view = require "app.workbench.view"

local window = host.window
local PROGRESS_INTERVAL = 0.08 -- seconds
local FRAME_PATIENCE = 0.05 -- seconds
local WHOLE_INTERVAL = 0.25 -- seconds between drawings of the whole window, in a drag that cannot keep up

local redraw = {}

---@param session app.Session
---@param canvas? nb.Image
---@return nb.Image canvas The same one, if it still fits the window.
function redraw.fitted(session, canvas)
  local width, height, display_scale = window.size()
  local scale = view.scale(width, height, display_scale, session.is_embedded)
  if canvas then
    local old_width, old_height, old_scale = canvas:pixel_size()
    if old_width == width and old_height == height and old_scale == scale then return canvas end
  end
  return native.image.new(width, height, { scale = scale })
end

---@param session app.Session
---@return string
local function title_of(session)
  local title = session.sketch and session.sketch.title or session.target and session.target.name
  title = title and session.editing and session.editing:title(title) or title
  return (title or session.folder and paths.stem(session.folder) or "Lessons") .. " · noisebox"
end

---@param box number[]
---@param canvas nb.Image
---@return integer ... Its four numbers in real pixels.
local function in_pixels(box, canvas)
  local scale, pixels = select(3, canvas:pixel_size()), {}
  for index, length in ipairs(box) do
    pixels[index] = (index <= 2 and math.floor or math.ceil)(length * scale)
  end
  return table.unpack(pixels)
end

---Input methods put their list of candidates by the caret, and a phone shows its keyboard while there is one.
---@param ui nb.Ui
---@param canvas nb.Image
local function report_caret(ui, canvas)
  local box = { in_pixels(ui.text_area or {}, canvas) }
  local summary = table.concat(box, " ")
  if summary ~= ui.memory.caret then window.set_text_area(table.unpack(box)) end
  ui.memory.caret = summary
end

---@param session app.Session
---@param canvas nb.Image
function redraw.show(session, canvas)
  local memory = session.ui.memory
  local part = canvas == memory.canvas
    and (
      echo.draw(session.ui, canvas)
      or native.clock() < memory.drawn_at + WHOLE_INTERVAL and view.draw_drag(session, canvas)
    )
  if part then
    window.present(canvas, in_pixels(part, canvas))
    return
  end
  local feedback, title = session.feedback, title_of(session)
  if feedback.message and native.clock() >= feedback.message.ends then feedback.message = nil end
  view.draw(session, canvas)
  echo.settle(session.ui)
  window.present(canvas)
  window.set_cursor(session.ui.cursor)
  report_caret(session.ui, canvas)
  if title ~= memory.title then window.set_title(title) end
  memory.title, memory.canvas, memory.drawn_at = title, canvas, native.clock()
end

---The `nb.clock()` at which the window changes by itself.
---@param session app.Session
---@return number
function redraw.next_change(session)
  local late_at, never = session.client:late_at(), math.huge
  return math.min(
    late_at and math.max(late_at, native.clock() + PROGRESS_INTERVAL) or never,
    session.ui.wake_at or never,
    echo.frame_due(session.ui),
    session.feedback.message and session.feedback.message.ends or never
  )
end

---Some changes can be shown with the frame that is on its way: a move in a drag, and the stages of running typed text.
---Drawing the window for each of them would hold up that frame, or the next key.
---@param session app.Session
---@param cause "move"|"event"|"script" Of this turn.
---@return number? time The `nb.clock()` after which it is no longer worth waiting for.
function redraw.frame_expected_by(session, cause)
  local job, left = session.client.job, FRAME_PATIENCE - session.client:seconds_busy()
  if not job or left <= 0 then return nil end
  local is_drawing, is_rerun =
    job.kind == "view" and assert(job.request).redraw, session.editing and session.ui.typing
  local is_coming = cause == "move" and session.ui.active and is_drawing
    or cause == "script" and is_rerun and not session.editing.is_settled
  return is_coming and native.clock() + left or nil
end

return redraw
