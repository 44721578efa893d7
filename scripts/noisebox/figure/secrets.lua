-- The parts of a figure that would give a step's answer away, and so wait until the learner has made a guess.
local arguments = require "noisebox.core.arguments"
local cards = require "noisebox.figure.cards"
local rich = require "noisebox.text.rich"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"

---What waits until the learner has asked for the step's answer, or tried its experiment.
---@class nb.Secretive
---@field secret? boolean|nb.Markup|table True covers all of it, and so does a title for the cover. A table holds
---options that are laid over the others only then, such as a `title` that tells the result, or a `draw`.

local secrets = {}

local RULE = { type = "boolean|string|table" }
local FUNCTIONS = { draw = true, diagram = true, curve = true, color = true } -- options, and not methods
local NOTICE = "Guess first. This comes with the answer."

---Lays one set of options over another. Where both have a `draw`, both are drawn.
---@param under table
---@param over table
---@return table
function secrets.layered(under, over)
  local options = tables.merged(under, over)
  if under.draw and over.draw then
    function options.draw(...)
      under.draw(...)
      over.draw(...)
    end
  end
  return options
end

---@param given any A figure, or a list's `compare`.
---@param is_revealed boolean
---@return any figure As it is to be shown now, with no `secret`.
---@return (true|nb.Markup)? cover Unless it can be shown.
function secrets.resolve(given, is_revealed)
  if type(given) ~= "table" or given.secret == nil then return given end
  local secret = arguments.expect(given.secret, "a figure's secret", RULE)
  local figure = tables.merged(arguments.flat(given, "a figure", FUNCTIONS))
  figure.secret = nil
  if type(secret) == "table" then return is_revealed and secrets.layered(figure, secret) or figure end
  return figure, not is_revealed and secret or nil
end

---Draws a card in place of a secret one.
---@param canvas nb.Image
---@param box number[]
---@param cover true|nb.Markup
function secrets.cover(canvas, box, cover)
  local x, y, width, height = table.unpack(cards.card(canvas, box, cover ~= true and cover or nil))
  canvas:within(x, y, width, height, function()
    local size = math.min(44, height / 2.5)
    local mark = { size = size, font = "bold", fill = theme.track, align = "center", anchor = "middle" }
    local notice = { size = theme.small, color = theme.muted, width = width, align = "center" }
    local laid = rich.layout(NOTICE, notice)
    local top = (height - size - laid.height) / 2
    canvas:text("?", width / 2, top + size / 2, mark)
    rich.draw(canvas, NOTICE, 0, (top + size) // 1, notice)
  end)
end

return secrets
