-- Divides the window while the code pane is open: the code on the left, the picture on the right, and the panes that
-- then have no column of their own in a drawer under the picture.

local clock = require "app.workbench.state.clock"
local drawer = require "app.workbench.code.drawer"

local NARROWEST_CODE, NARROWEST_STAGE, PANEL, STAGE_BESIDE_PANEL = 300, 300, 290, 560

---Whether the panel has more to offer than the camera, and so is worth its room unasked.
---@param sketch app.Outline
---@return boolean
local function has_controls(sketch)
  for _, param in ipairs(sketch.params) do
    if param.group ~= "Camera" and not param.hidden then return true end
  end
  return false
end

---@param session app.Session
---@param layout app.Layout
---@return string? name Of the pane that the drawer shows.
local function fill_drawer(session, layout)
  local names, sketch = {}, session.sketch
  if not sketch then return nil end
  names[#names + 1] = sketch.steps and "lesson"
  names[#names + 1] = layout.tight and "panel" or nil
  names[#names + 1] = session.picture.frame.has_charts and "charts" or nil
  layout.in_drawer = names[1] and names
  if session.drawer == false then return nil end
  for _, name in ipairs(names) do
    if name == session.drawer then return name end
  end
  return (names[1] ~= "panel" or has_controls(sketch) or session.picture.frame.controls) and names[1] or nil
end

---@param session app.Session
---@param page number[]
---@return app.Layout # Lacking `pixels`.
return function(session, page)
  local _, top, width, height = table.unpack(page)
  local wanted = session.code_share and session.code_share * width or math.min(width * 0.3 + 200, 900)
  local left = math.floor(math.max(NARROWEST_CODE, math.min(wanted, width - NARROWEST_STAGE)))
  local layout =
    { page = page, code = { 0, top, left, height }, tight = width - left - PANEL < STAGE_BESIDE_PANEL }
  local right, bottom = width, top + height
  if session.sketch and not layout.tight and session.panes.panel ~= false then
    right = math.floor(width) - PANEL
    layout.panel = { right, top, width - right, height }
  end
  local function take(name, room)
    local above = math.floor(bottom) - room
    layout[name], bottom = { left, above, right - left, bottom - above }, above
  end
  local shown = fill_drawer(session, layout)
  -- The same height for each, so that changing among them does not draw the picture again.
  if shown then take(shown, math.floor(height * (session.sketch.steps and 0.4 or 0.3))) end
  if layout.in_drawer then take("drawer", drawer.HEIGHT) end
  if clock.applies(session) then take("playback", 36) end
  layout.stage = { left, top, right - left, bottom - top }
  return layout
end
