-- Draws a frame, and says in words what is in it, for those who cannot see the picture.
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
local SHOWN = { field = "A map of the noise.", image = "An image." }
local MOST_PARTS = 8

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
    parts[#parts + 1] = (CARDS[kind] or "a drawing") .. (title and (" titled “%s”"):format(title) or "")
  end
  for _, item in ipairs(figure) do
    add_parts(item, parts, keeps_secrets)
  end
  if type(figure.compare) == "table" then add_parts({ chart = true, title = figure.compare.title }, parts) end
end

---@param player Player
---@param image nb.Image
---@return string
return function(player, image)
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
  player:draw(image)
  holder.figure = declare
  local shown = player.shown or {}
  if player.exercise then return "What the starter code gives, beside what a right answer gives." end
  if parts[1] then return ("It shows %s."):format(table.concat(parts, "; ")) end
  return SHOWN[shown.kind] or shown.kind and "A 3D view." or "A drawing."
end
