-- noisebox render: draws one frame, or numbered frames, into files.
local host = require "app.host"
local native = require "noisebox.native"
local paths = require "noisebox.paths"
local status = require "app.status"
local target = require "app.target"
local support = native.support

local WORKBENCH_SIZE = { 1600, 900 }

---@param player Player
---@return nb.Image
local function picture(player)
  local given = host.options
  if not given.workbench then return player:picture(given.size, given["ui-scale"]) end
  local width, height = table.unpack(given.size or WORKBENCH_SIZE)
  local image = native.image.new(width, height, { scale = given["ui-scale"] })
  require("app.workbench").draw(image, player)
  return image
end

---@return integer
return function()
  local given = host.options
  local output = support.absolute(given.output)
  if paths.extension(output) ~= "png" then status.refuse(("-o must name a .png file, not '%s'"):format(given.output)) end
  local before, counter, after = output:match "^(.*)(%%%d?%d?d)([^/]*)$"
  if not counter and (given.frames or 1) > 1 then
    status.refuse "--frames needs a number in the file's name, as in -o frames/%04d.png"
  end
  local player = target.open(host.operands[1])
  local sketch = player.sketch
  local rate = given.fps or player.fps
  player.fps = sketch.fps or rate
  if not counter then
    picture(player):save(output)
    return status.OK
  end
  local first = math.floor(player.time * rate + 0.5)
  for index = first, first + (given.frames or math.max(1, math.floor((sketch.duration or 0) * rate + 0.5))) - 1 do
    host.renew_deadline()
    player:seek(index / rate)
    picture(player):save(before .. counter:format(index) .. after)
  end
  return status.OK
end
