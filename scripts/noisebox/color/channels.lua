-- Packs grids into an image's channels as data, and takes them out again.
local arguments = require "noisebox.core.arguments"
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"
local support = native.support
local codecs = support.codecs

local channels = {}

local CALL = "nb.image.channels"
local KEYS, NAMES = { "r", "g", "b", "a" }, { "red", "green", "blue", "alpha" }
local CHANNEL = { type = "grid|field|number" }
local RULES =
  { r = CHANNEL, g = CHANNEL, b = CHANNEL, a = CHANNEL, bits = { choices = { 8, 16 }, default = 8 } }

---Gives the items of the list their names.
---@param given any
---@param call string
---@param rules table<string, arguments.Rule>
---@return table
function channels.named(given, call, rules)
  local named = tables.merged(arguments.expect(given, "the channels", "table"))
  if named[#KEYS + 1] ~= nil then support.fail(call .. " takes only four channels") end
  for index, key in ipairs(KEYS) do
    if named[index] ~= nil then
      if named[key] ~= nil then support.fail(("%s was given the %s twice"):format(call, NAMES[index])) end
      named[key], named[index] = named[index], nil
    end
  end
  return arguments.read(named, call, rules)
end

---@param grid nb.Grid
---@param name string
---@return string? note
local function check_values(grid, name)
  local stats = grid:stats()
  if stats.voids > 0 then
    support.fail(("the %s channel has voids, which an image cannot hold"):format(name))
  end
  local slack = 1e-5 -- less than a level
  if stats.min >= -slack and stats.max <= 1 + slack then return nil end
  return ("the %s runs from %.4g to %.4g"):format(name, stats.min, stats.max)
end

---@param given nb.Channels
---@return nb.Image
function channels.pack(given)
  local chosen, first = channels.named(given, CALL, RULES), nil
  for _, key in ipairs(KEYS) do
    first = first or native.type(chosen[key]) == "grid" and chosen[key] or nil
  end
  if not first then support.fail(CALL .. " needs at least one grid, to give the image its size") end
  local grids, notes = {}, {}
  for index, key in ipairs(KEYS) do
    local channel = chosen[key] or key == "a" and 1 or 0
    grids[index] = native.type(channel) == "grid" and channel or first:select(channel, channel)
    notes[#notes + 1] = check_values(grids[index], NAMES[index])
  end
  if notes[1] then support.hint("a channel is clamped to 0 to 1, but " .. table.concat(notes, ", and ")) end
  return codecs.join_channels(grids[1], grids[2], grids[3], grids[4], chosen.bits, chosen.a and 4 or 3)
end

---@param image nb.Image
---@return nb.Grid red
---@return nb.Grid green
---@return nb.Grid blue
---@return nb.Grid alpha
function channels.unpack(image)
  return codecs.channel(image, 1),
    codecs.channel(image, 2),
    codecs.channel(image, 3),
    codecs.channel(image, 4)
end

return channels
