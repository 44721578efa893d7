-- Divides the window among the panes.

local beside_code = require "app.workbench.code.arrangement"
local clock = require "app.workbench.state.clock"
local embedded = require "app.workbench.sharing.embedded"
local experiments = require "app.workbench.panes.experiments"
local strip = require "app.workbench.sharing.strip"
local top_bar = require "app.workbench.panes.top_bar"

---Each pane's x, y, width and height in logical pixels, or nil if it is not shown.
---@class app.Layout
---@field page number[] All that lies under the top bar.
---@field stage number[]
---@field pixels [integer, integer, number] The stage's size in real pixels, and their number to a logical one.
---@field code? number[]
---@field drawer? number[] The buttons that choose among the panes `in_drawer`.
---@field in_drawer? string[]
---@field lesson? number[]
---@field experiments? number[]
---@field guest? number[] The strip that marks a sketch from a link.
---@field exercise? number[]
---@field panel? number[]
---@field playback? number[]
---@field charts? number[]
---@field charts_fold? boolean There are charts, but they are hidden or have too little room to be shown unasked.
---@field tight boolean There is too little room to show the panel unasked.

local NARROWEST_STAGE, SHORTEST_WITH_CHARTS = 400, 560

---@param value number
---@param low number
---@param high number
---@return number
local function between(value, low, high)
  return math.floor(math.max(low, math.min(high, value)))
end

---@param choice boolean? The user's, if they have made one.
---@param otherwise boolean
---@return boolean
local function chosen(choice, otherwise)
  if choice == nil then return otherwise end
  return choice
end

---Only a frame tells whether there are charts, and a wrong guess has the first one drawn twice. Experiments usually
---refer to them.
---@param session app.Session
---@return boolean?
local function expects_charts(session)
  local is_awaited = session.opening_until and session.sketch and not session.picture.image
  if is_awaited then return session.sketch.experiments[1] ~= nil end
  return session.picture.frame.has_charts
end

---@param session app.Session
---@param top number
---@param width number
---@param height number
---@return app.Layout # Lacking `pixels`.
local function without_code(session, top, width, height)
  local shown = session.panes
  local left = session.sketch
      and session.sketch.steps
      and between(width * 0.2125 + (1600 - width) * 0.1, 290, 400)
    or 0
  local panel_width = between(width * 0.1875, 276, 330)
  local layout =
    { page = { 0, top, width, height - top }, tight = width - left - panel_width < NARROWEST_STAGE }
  local right = session.sketch and chosen(shown.panel, not layout.tight) and math.floor(width) - panel_width
    or width
  layout.lesson = left > 0 and { 0, top, left, height - top } or nil
  if session.course.exercise then
    local exercise_pane = require "app.workbench.course.pane"
    layout.stage, layout.exercise = exercise_pane.divide(session, { left, top, width - left, height - top })
    return layout
  end
  layout.panel = right < width and { right, top, width - right, height - top } or nil
  local bottom, room = height, height >= SHORTEST_WITH_CHARTS and right - left >= NARROWEST_STAGE
  local has_charts = expects_charts(session)
  if has_charts and chosen(shown.charts, room) then
    bottom = math.floor(height) - between(height * 0.235 + (right - left < 800 and 30 or 0), 140, 260)
    layout.charts = { left, bottom, right - left, height - bottom }
  end
  layout.charts_fold = has_charts and not (room and layout.charts)
  if clock.applies(session) then
    local bar = height < 720 and 36 or 44
    layout.playback, bottom =
      { left, math.floor(bottom) - bar, right - left, bottom % 1 + bar }, math.floor(bottom) - bar
  end
  if session.sketch and session.sketch.experiments[1] then
    layout.experiments, top = { left, top, right - left, experiments.HEIGHT }, top + experiments.HEIGHT
  end
  layout.stage = { left, top, right - left, bottom - top }
  return layout
end

---@param session app.Session
---@param canvas nb.Image
---@return app.Layout
return function(session, canvas)
  local width, height = canvas:size()
  local is_marked = session.target and session.target.guest and not (session.browsing or session.is_embedded)
  local top = top_bar.HEIGHT + (is_marked and strip.HEIGHT or 0)
  local layout = session.is_embedded and embedded.arrange(session, width, height)
    or session.editing and session.editing.is_open and beside_code(session, { 0, top, width, height - top })
    or without_code(session, top, width, height)
  layout.guest = is_marked and { 0, top_bar.HEIGHT, width, strip.HEIGHT } or nil
  local x, y, stage_width, stage_height = table.unpack(layout.stage)
  local columns, rows, scale = canvas:within(x, y, stage_width, stage_height, canvas.pixel_size)
  layout.pixels = { math.max(1, columns), math.max(1, rows), scale }
  return layout
end
