-- The notice that lies over the window while the script's work is late.

local host = require "app.host"

local progress = {}

local WIDTH, HEIGHT, TOP, MARGIN, BAR_TOP, BAR_HEIGHT = 340, 60, 64, 16, 40, 4
local PANEL, TRACK, ACCENT, TEXT, FAINT = "#1b1c21", "#3a3d46", "#6cb6ff", "#e6e8ec", "#9aa0ac"
local STOP_WIDTH, STOP_TOP, STOP_HEIGHT = 84, 8, 26
local STOP_LEFT = WIDTH - MARGIN - STOP_WIDTH

---The notice's left edge. It keeps clear of the text that is being typed.
---@param session app.Session
---@return number
local function left_of(session)
  local layout = session.layout
  local over = layout.code and not session.browsing and layout.stage or layout.page
  return math.min(over[1] + (over[3] - WIDTH) // 2, layout.page[3] - WIDTH)
end

---Whether a point is on the button that stops the work.
---@param session app.Session
---@param x number
---@param y number
---@return boolean
function progress.is_on_stop(session, x, y)
  x, y = x - left_of(session) - STOP_LEFT, y - TOP - STOP_TOP
  return x >= 0 and x <= STOP_WIDTH and y >= 0 and y <= STOP_HEIGHT
end

---@param canvas nb.Image
---@param session app.Session
function progress.draw(canvas, session)
  local client, has_box_open = session.client, session:has_box_open() or session.crosshair
  local job, seconds = client.job or {}, client:seconds_busy()
  if not client:is_late() or job.in_background and not client:is_stopping() then return end
  local task, fraction = host.progress()
  local x, span = left_of(session), WIDTH - 2 * MARGIN
  canvas:rect(x, TOP, WIDTH, HEIGHT, { fill = TRACK })
  canvas:rect(x + 1, TOP + 1, WIDTH - 2, HEIGHT - 2, { fill = PANEL })
  -- With no progress to show, a short bar swings to and fro.
  local length = span * (task and fraction or 0.2)
  local start = task and 0 or (span - length) * math.abs(seconds % 2 - 1)
  canvas:rect(x + MARGIN, TOP + BAR_TOP, span, BAR_HEIGHT, { fill = TRACK })
  canvas:rect(x + MARGIN + start, TOP + BAR_TOP, length, BAR_HEIGHT, { fill = ACCENT })
  local title = task and ("%s, %.0f%%"):format(task, 100 * fraction) or ("Working, %.0f s"):format(seconds)
  canvas:text(title, x + MARGIN, TOP + 13, { fill = TEXT })
  if client:is_stopping() then
    local way_out = host.page and "Starting" or "Stuck; Ctrl+Q quits"
    canvas:text(way_out, x + WIDTH - MARGIN, TOP + 13, { fill = FAINT, align = "right" })
    return
  end
  local left, style = x + STOP_LEFT, { size = 12, fill = TEXT, align = "center", anchor = "middle" }
  local label = has_box_open and not job.stopped and "Stop" or "Stop (Esc)"
  canvas:rect(left, TOP + STOP_TOP, STOP_WIDTH, STOP_HEIGHT, { fill = TRACK, radius = 5 })
  canvas:text(label, left + STOP_WIDTH / 2, TOP + STOP_TOP + STOP_HEIGHT / 2, style)
end

return progress
