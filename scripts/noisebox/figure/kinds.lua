-- The kinds of card that a declared figure is made of: what each takes, and how it is drawn.
local arguments = require "noisebox.core.arguments"
local axes = require "noisebox.plot.axes"
local charts = require "noisebox.figure.charts"
local draw_scene = require "noisebox.figure.scene"
local histogram = require "noisebox.plot.histogram"
local maps = require "noisebox.figure.map"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"

---Options of a map in a declared figure. A list of figures takes them too, for all the maps in it.
---@class nb.MapLook: nb.MapOptions
---@field look? nb.MapLook More options, under these: a way to share them among steps.
---@field draw? fun(map: nb.Map, canvas: nb.Image) Draws over the picture, after the `draw` of its lists and its look.
---@field section? number|table A dashed line across the map at this y; or `{ y = }` with a line's style.
---@field handles? nb.Handle[]

---A card that shows something from above.
---@class nb.MapCard: nb.MapLook, nb.Compared, nb.Secretive
---@field map nb.Field|nb.ColorField|nb.Grid|nb.Image

---A card with a blank map.
---@class nb.DiagramCard: nb.MapLook, nb.Compared, nb.Secretive
---@field diagram fun(map: nb.Map, canvas: nb.Image) Draws on it.

---A card that shows whatever `nb.show.draw` takes. Dragging moves all such cameras together.
---@class nb.SceneCard: nb.Compared, nb.Secretive
---@field scene any
---@field title? nb.Markup

---Options of a plot in a declared figure.
---@class nb.PlotLook: nb.Secretive
---@field title? nb.Markup
---@field note? nb.Markup Follows the title, more quietly.
---@field x? nb.AxisOptions It may start with its range: `{ 0, 4 }`, or `{ 0, 4, label = "cells" }`.
---@field y? nb.AxisOptions Likewise.
---@field marks? nb.PlotMark[]
---@field draw? fun(axes: nb.Axes, canvas: nb.Image) Draws over the plot.
---@field handles? nb.Handle[]

---A card with curves, dots, steps or bars.
---@class nb.ChartCard: nb.PlotLook
---@field chart nb.Series|nb.Series[]

---A card that lays curves end to end, each one unit wide, and marks the jump at every join.
---@class nb.PiecesCard: nb.PlotLook
---@field pieces number[][] Each one's values, evenly spaced, with both its ends.

---A card that shows how values are distributed.
---@class nb.HistogramCard: nb.PlotLook
---@field histogram nb.Grid|number[]|nb.Sample[]
---@field bins? integer Across the x range; default 40.
---@field color? nb.Color|fun(value: number): nb.Color Of the bars; a function is given the middle of each.
---@field bands? (nb.Color|number)[] In place of `color`: colours, with the levels that part them in between, as in
---`{ blue, 0, green }`.

---@class figure.Kind
---@field rules table<string, arguments.Rule>
---@field is_map? boolean Whether it takes the options of the lists that hold it.
---@field is_picture? boolean Whether it can be compared.
---@field draw fun(canvas: nb.Image, box: number[], card: table, frame?: nb.Frame): nb.Map|nb.Axes|nil
---@field show_handle? fun(canvas: nb.Image, handle: handles.Placed)

local kinds = {}

---@param rules table<string, arguments.Rule>
---@return table<string, arguments.Rule> rules With no defaults, which would hide what a card inherits.
local function without_defaults(rules)
  local bare = {}
  for key, rule in pairs(rules) do
    bare[key] = tables.merged(rule)
    bare[key].default = nil
  end
  return bare
end

local HANDLE_RADIUS = 6
local PIECE_COLOR, JOIN_COLOR = theme.series[1], theme.series[5]
local FUNCTION = { type = "function" }
local DRAWN_ON = { draw = FUNCTION, handles = arguments.LIST }
local MAP = without_defaults(maps.OPTIONS)
local CHART = without_defaults(axes.options {})
CHART.box, CHART.background = nil, nil
local HISTOGRAM = tables.merged(CHART, without_defaults(histogram.options()))

kinds.LOOK = tables.merged(MAP, DRAWN_ON, { look = { type = "table" }, section = { type = "number|table" } })

---@param card table
---@param rules table<string, arguments.Rule>
---@return table options Those of the card's that the rules name.
local function only(card, rules)
  local options = {}
  for key in pairs(rules) do
    options[key] = card[key]
  end
  return options
end

---@param canvas nb.Image
---@param box number[]
---@param card table
---@return nb.Map
local function draw_map(canvas, box, card)
  local map, from, to = maps.draw(canvas, box, card.map, only(card, MAP))
  if card.diagram then card.diagram(map, canvas) end
  if card.draw then card.draw(map, canvas) end
  if card.section then
    local style = type(card.section) == "table" and card.section or { y = card.section }
    style = tables.merged({ dash = { 6, 4 } }, arguments.flat(style, "a map's section"))
    local y = arguments.expect(style.y, "a section's y", "number")
    style.y = nil
    map:line({ from[1], y, to[1], y }, style)
  end
  return map
end

---@param given? table
---@param defaults? table
---@return nb.AxisOptions?
local function read_axis(given, defaults)
  if not given then return defaults end
  local axis = tables.merged(defaults, arguments.flat(given, "a plot's axis"))
  if axis[1] ~= nil and not axis.range then
    axis.range, axis[1], axis[2] = { axis[1], axis[2] }, nil, nil
  end
  return axis
end

---@param bands any[]
---@return fun(value: number): nb.Color
local function banded(bands)
  for index = 1, #bands // 2 * 2 + 1 do
    arguments.expect(bands[index], ("item %d of bands"):format(index), index % 2 == 1 and "color" or "number")
  end
  return function(value)
    local index = 1
    while index < #bands and value > bands[index + 1] do
      index = index + 2
    end
    return bands[index]
  end
end

---@param canvas nb.Image
---@param box number[]
---@param card table
---@return nb.Axes
local function draw_plot(canvas, box, card)
  local options = only(card, HISTOGRAM)
  options.x, options.y = read_axis(card.x), read_axis(card.y, card.histogram and { ticks = false })
  local drawn
  if card.histogram then
    if card.bands then options.color = banded(card.bands) end
    drawn = charts.histogram(canvas, box, card.histogram, options)
  else
    local is_several = card.chart[1] ~= nil or next(card.chart) == nil
    drawn = charts.line(canvas, box, is_several and card.chart or { card.chart }, options)
  end
  if card.draw then card.draw(drawn, canvas) end
  return drawn
end

---Each piece is a series of its own, since one line would bridge the jumps.
---@param canvas nb.Image
---@param box number[]
---@param card table
---@return nb.Axes
local function draw_pieces(canvas, box, card)
  local series, ticks = {}, { 0 }
  for index, values in ipairs(card.pieces) do
    if #arguments.expect(values, "each piece", arguments.LIST) < 2 then
      support.fail "each piece needs at least two values"
    end
    local xs = {}
    for at = 1, #values do
      xs[at] = index - 1 + (at - 1) / (#values - 1)
    end
    series[index], ticks[index + 1] = { x = xs, y = values, color = PIECE_COLOR }, index
  end
  for join = 1, #card.pieces - 1 do
    local before, after = card.pieces[join], card.pieces[join + 1]
    local jump = { x = { join, join }, y = { before[#before], after[1] }, color = JOIN_COLOR }
    table.insert(series, tables.merged(jump, { width = 5, label = join == 1 and "join" or nil }))
    table.insert(series, tables.merged(jump, { width = 4.5, kind = "dots" }))
  end
  return draw_plot(
    canvas,
    box,
    tables.merged(card, { chart = series, x = read_axis(card.x, { ticks = ticks }) })
  )
end

---@param _ nb.Image
---@param handle handles.Placed
local function show_on_map(_, handle)
  local map = handle.view --[[@as nb.Map]]
  map:dots(handle.point, { fill = handle.color, radius = HANDLE_RADIUS })
end

---@param canvas nb.Image
---@param handle handles.Placed
local function show_on_plot(canvas, handle)
  canvas:push()
  canvas:clip(table.unpack(handle.box))
  canvas:circle(handle.at[1], handle.at[2], HANDLE_RADIUS, { fill = handle.color, stroke = theme.panel })
  canvas:pop()
end

---By the key that makes a card of that kind.
---@type table<string, figure.Kind>
kinds.CARDS = {
  map = {
    rules = tables.merged(kinds.LOOK, { map = { type = "field|color field|grid|image" } }),
    is_map = true,
    is_picture = true,
    draw = draw_map,
    show_handle = show_on_map,
  },
  diagram = {
    rules = tables.merged(kinds.LOOK, { diagram = FUNCTION }),
    is_map = true,
    is_picture = true,
    draw = draw_map,
    show_handle = show_on_map,
  },
  scene = {
    rules = { scene = {}, title = MAP.title },
    is_picture = true,
    draw = function(canvas, box, card, frame)
      draw_scene(canvas, box, card.scene, frame, card.title)
    end,
  },
  chart = {
    rules = tables.merged(CHART, DRAWN_ON, { chart = { type = "table" } }),
    draw = draw_plot,
    show_handle = show_on_plot,
  },
  pieces = {
    rules = tables.merged(CHART, DRAWN_ON, { pieces = arguments.LIST }),
    draw = draw_pieces,
    show_handle = show_on_plot,
  },
  histogram = {
    rules = tables.merged(
      HISTOGRAM,
      DRAWN_ON,
      { histogram = { type = "grid|table" }, bands = arguments.LIST }
    ),
    draw = draw_plot,
    show_handle = show_on_plot,
  },
}

return kinds
