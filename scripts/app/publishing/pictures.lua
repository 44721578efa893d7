-- Draws the pictures of the plain pages: what the workbench shows of a step, with its charts.
local View = require "app.server.view"
local describe = require "app.publishing.description"
local host = require "app.host"
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"

local PICTURE, EXERCISE_PICTURE, CHARTS_HEIGHT, CARD_WIDTH = { 960, 600 }, { 960, 400 }, 220, 480
local SCALE = 4 / 3 -- so that labels can be read at the size that a page shows
local SETTLING_SECONDS = 2 -- so that trails and traces have something to show

---@class publishing.Picture
---@field png string
---@field size integer[]
---@field description string
---@field answered? publishing.Picture With the parts that would give the answer away, if there are any.

local pictures = {}

---@param image nb.Image
---@param description string
---@return publishing.Picture
local function stored(image, description)
  local png, width, height = native.support.codecs.encode_png(image), image:pixel_size()
  return { png = png, size = { width, height }, description = description }
end

---@param player Player
---@return integer width
---@return integer height
local function size_for(player)
  local size = player.sketch.size
  if player.exercise or not size then return table.unpack(player.exercise and EXERCISE_PICTURE or PICTURE) end
  local shrink = math.min(PICTURE[1] / size[1], PICTURE[1] * 0.75 / size[2])
  return math.ceil(size[1] * shrink), math.ceil(size[2] * shrink)
end

---@param player Player
---@param keeps_secrets boolean
---@return publishing.Picture
---@return nb.Image frame Without the charts.
---@return string description Of the frame.
local function draw(player, keeps_secrets)
  local width, height = size_for(player)
  local view, frame, charts = View.new(), nil, nil
  local request = { redraw = true, size = { width, height, SCALE }, is_playing = false, is_probing = false }
  request.charts = player.step and width == PICTURE[1] and { width / SCALE, CHARTS_HEIGHT / SCALE } or nil
  player.keeps_secrets = keeps_secrets
  local description = describe.frame(player, function()
    frame, charts = select(2, view:answer(player, request))
    return view.parts
  end)
  assert(frame)
  if not charts then return stored(frame, description), frame, description end
  local whole = native.image.new(width, height + CHARTS_HEIGHT)
  whole:image(frame, 0, 0, { width = width, height = height })
  whole:image(charts, 0, height, { width = width, height = CHARTS_HEIGHT })
  return stored(whole, description .. " " .. describe.charts(view.parts.grid)), frame, description
end

---@param player Player
---@return publishing.Picture
---@return publishing.Picture small For a card.
function pictures.take(player)
  host.renew_deadline()
  if player:is_stateful() and player.time == 0 then player:seek(SETTLING_SECONDS) end
  local whole, frame, description = draw(player, false)
  local width, height = frame:pixel_size()
  local shrink = CARD_WIDTH / math.max(width, CARD_WIDTH)
  width, height = math.ceil(width * shrink), math.ceil(height * shrink)
  local small = native.image.new(width, height)
  small:image(frame, 0, 0, { width = width, height = height })
  local unanswered = player.step and player.sketch.steps[player.step].answer and draw(player, true)
  local is_secret = unanswered and unanswered.png ~= whole.png
  return is_secret and tables.merged(unanswered, { answered = whole }) or whole, stored(small, description)
end

return pictures
