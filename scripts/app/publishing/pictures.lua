-- Draws the pictures of the plain pages: what the workbench shows of a step, with its charts.
local Player = require "noisebox.sketch.player"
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
  if player.exercise then return EXERCISE_PICTURE[1], EXERCISE_PICTURE[2] end
  if not size then return PICTURE[1], PICTURE[2] end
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

---@param frame nb.Image
---@return nb.Image
local function shrunk(frame)
  local width, height = frame:pixel_size()
  local shrink = CARD_WIDTH / math.max(width, CARD_WIDTH)
  width, height = math.ceil(width * shrink), math.ceil(height * shrink)
  local small = native.image.new(width, height)
  small:image(frame, 0, 0, { width = width, height = height })
  return small
end

---@param loaded Source
---@param start? Player As the site opens.
---@return publishing.Picture[] # One for each step, or one for a sketch that has none.
---@return publishing.Picture card A small copy of the one that has most to look at, going by its bytes.
return function(loaded, start)
  local sketch, taken, richest = assert(loaded.sketch), {}, { bytes = 0 }
  for step = 1, sketch.steps and #sketch.steps or 1 do
    host.show_count(("%s, picture %d"):format(loaded.name, step))
    host.renew_deadline()
    local player = not sketch.steps and start and start:copy() or Player.new(sketch)
    if sketch.steps then player:open_step(step) end
    if player:is_stateful() and player.time == 0 then player:seek(SETTLING_SECONDS) end
    local whole, frame, description = draw(player, false)
    if #whole.png > richest.bytes then
      richest = { bytes = #whole.png, frame = frame, description = description }
    end
    local unanswered = sketch.steps and sketch.steps[step].answer and draw(player, true)
    local is_secret = unanswered and unanswered.png ~= whole.png
    taken[step] = is_secret and tables.merged(unanswered, { answered = whole }) or whole
  end
  return taken, stored(shrunk(richest.frame), richest.description)
end
