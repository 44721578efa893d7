-- Moves the keyboard's focus from widget to widget.
local focus = {}

---The widgets that Tab visits: those of the topmost modal layer, or else all.
---@param ui nb.Ui
---@return table[]
local function reachable_stops(ui)
  local floor, stops = 0, {}
  for level, layer in ipairs(ui.layers) do
    if layer.modal then floor = level end
  end
  for _, stop in ipairs(ui.stops) do
    if stop.level >= floor then stops[#stops + 1] = stop end
  end
  return stops
end

---@param ui nb.Ui
---@param step 1|-1
---@param by_panel boolean Skips the rest of the present panel.
function focus.move(ui, step, by_panel)
  local stops = reachable_stops(ui)
  local at, panel = step > 0 and 0 or 1, nil
  for index, stop in ipairs(stops) do
    if stop.id == (ui.focus or ui.focus_left) then -- a widget that keeps Tab is left by Esc
      at, panel = index, by_panel and stop.panel
    end
  end
  for _ = 1, #stops do
    at = (at + step - 1) % #stops + 1
    ui.focus = stops[at].id
    if stops[at].panel ~= panel then break end
  end
  ui.focus_left, ui.focus_visible, ui.reveal = nil, true, true
end

return focus
