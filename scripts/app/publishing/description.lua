-- Says in words what is in a picture, for those who cannot see it.
local charts = require "app.server.charts"
local html = require "app.publishing.html"
local tables = require "noisebox.core.tables"

local CARDS = {
  map = "a map",
  chart = "a chart",
  scene = "a 3D view",
  histogram = "a histogram",
  diagram = "a diagram",
  pieces = "a chart",
}
local SHOWN = {
  field = "A map of the noise.",
  image = "An image.",
  volume = "A volume, and a slice of it.",
  cubemap = "A cube map.",
  ["color field"] = "A pattern in colour.",
}
local MOST_PARTS = 8

local describe = {}

---What a card's axes and curves are labelled.
---@param card table
---@return string[]
local function labels_of(card)
  local labels, series = {}, type(card.chart) == "table" and card.chart or {}
  for _, part in ipairs(tables.append({ card.y or {}, card.x or {}, series }, series)) do
    local label = type(part) == "table" and not part.secret and part.label
    labels[#labels + 1] = type(label) == "string" and ("“%s”"):format(html.plain(label)) or nil
  end
  return labels
end

---@param figure any
---@param parts string[] It is added to.
---@param keeps_secrets? boolean
local function add_parts(figure, parts, keeps_secrets)
  if type(figure) ~= "table" or keeps_secrets and figure.secret == true or #parts >= MOST_PARTS then
    return
  end
  local kind = tables.find(tables.names(CARDS), function(name)
    return figure[name]
  end)
  local title = type(figure.title) == "string" and html.plain(figure.title)
  if kind or title then
    local labels = figure.secret and {} or labels_of(figure)
    parts[#parts + 1] = (CARDS[kind] or "a drawing")
      .. (title and (" titled “%s”"):format(title) or "")
      .. (labels[1] and ", labelled " .. table.concat(labels, ", ") or "")
  end
  for _, item in ipairs(figure) do
    add_parts(item, parts, keeps_secrets)
  end
  if type(figure.compare) == "table" then add_parts({ chart = true, title = figure.compare.title }, parts) end
end

---Parts that are alike and side by side are counted.
---@param parts string[]
---@return string
local function listed(parts)
  local phrases, alike = {}, 0
  for index, part in ipairs(parts) do
    alike = alike + 1
    if part ~= parts[index + 1] then
      phrases[#phrases + 1] = alike > 1 and ("%s (%d of them)"):format(part, alike) or part
      alike = 0
    end
  end
  return table.concat(phrases, "; ")
end

---@param player Player
---@param draw fun(): nb.WorkbenchParts Has the player draw its frame.
---@return string
function describe.frame(player, draw)
  local holder = player.step and player.sketch.steps[player.step] or player.sketch
  holder = (holder.figure or holder.draw) and holder or player.sketch
  local declare, parts = holder.figure, {}
  holder.figure = declare
    and function(...)
      local figure = declare(...)
      parts = {}
      add_parts(figure, parts, player.keeps_secrets)
      return figure
    end
  local caption = draw().caption
  holder.figure = declare
  local shown = player.shown or {}
  if player.exercise then return "What the starter code gives, beside what a right answer gives." end
  if parts[1] then return ("It shows %s."):format(listed(parts)) end
  local what = SHOWN[shown.kind] or shown.kind and (shown.grid and "A landscape in 3D." or "A 3D view.")
  return (what or "A drawing.")
    .. (caption and (" Its caption is “%s”."):format(html.plain(caption)) or "")
end

---@param grid nb.Grid
---@return string
function describe.charts(grid)
  local stats, brief = grid:stats(), charts.brief
  if stats.count == 0 then return "Its charts are empty." end
  local words = "Under it are a cross-section, and a histogram from %s to %s, with mean %s and deviation %s."
  local mean = math.abs(stats.mean) < stats.std / 1000 and 0 or stats.mean
  return words:format(brief(stats.min), brief(stats.max), brief(mean), brief(stats.std))
end

return describe
