-- The chart under pictures that are compared, to which each gives a curve or a set of values.
local arguments = require "noisebox.core.arguments"
local kinds = require "noisebox.figure.kinds"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"

---What a picture gives to the chart of a list that has `compare`.
---@class nb.Compared
---@field curve? nb.SeriesValues Its line on a chart.
---@field values? nb.Grid|number[] Or its part of a histogram.
---@field label? nb.Markup In the legend. Default: the card's title.
---@field color? nb.Color Default: blue for the first that is plotted, and gold for the second.
---@field in_front? boolean Plots it over the others.

---@class nb.Comparison: nb.PlotLook
---@field samples? integer How often each curve is sampled; default 400.
---@field bins? integer Of a histogram; default 40.

local comparison = {}

comparison.CARD_RULES = {
  curve = { type = "table|function|field" },
  values = { type = "grid|table" },
  label = { type = "string" },
  color = { type = "color" },
  in_front = { type = "boolean" },
}

local RULES = tables.merged(kinds.CARDS.histogram.rules, { samples = { type = "integer" } })
RULES.histogram, RULES.color, RULES.bands = nil, nil, nil
-- Three apart in the theme's colours, so that neighbours differ clearly.
local STRIDE = 3

---Declares the card that goes under the pictures.
---@param given any The list's `compare`.
---@param cards table[] The pictures, which have been read.
---@param is_covered boolean[] Those that are still secret, and give it nothing.
---@return table card
function comparison.chart(given, cards, is_covered)
  local chart = arguments.read(given, "compare", RULES)
  local behind, in_front, is_histogram = {}, {}, cards[1].values ~= nil
  for index, card in ipairs(cards) do
    if (card.values ~= nil) ~= is_histogram or (card.curve ~= nil) == is_histogram then
      support.fail "compared pictures must each have a `curve`, or each have `values`"
    end
    table.insert(card.in_front and in_front or behind, {
      y = card.curve,
      values = card.values,
      label = card.label or card.title,
      color = card.color,
      samples = chart.samples,
      secret = is_covered[index] or nil,
    })
  end
  local plotted = table.move(in_front, 1, #in_front, #behind + 1, behind)
  for index, series in ipairs(plotted) do
    series.color = series.color or theme.series[STRIDE * (index - 1) % #theme.series + 1]
  end
  -- Each applies to one kind of chart alone.
  chart.samples, chart.bins = nil, is_histogram and chart.bins or nil
  chart[is_histogram and "histogram" or "chart"] = tables.filter(plotted, function(series)
    return not series.secret
  end)
  return chart
end

return comparison
