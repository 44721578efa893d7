-- Packs volumes into one, as its channels.
local name_channels = require("noisebox.color.channels").named
local native = require "noisebox.native"
local support = native.support

local packing = {}

local NAMES = { "r", "g", "b", "a" }
local CHANNEL = { type = "volume|field|number" }
local RULES = { r = CHANNEL, g = CHANNEL, b = CHANNEL, a = CHANNEL }

---@param given nb.VolumeChannels|(nb.Volume|nb.Field|number)[]
---@return nb.Volume
function packing.channels(given)
  local named = name_channels(given, "nb.volume.channels", RULES)
  local channels, count, leader = {}, 0, nil
  for i, name in ipairs(NAMES) do
    local channel = named[name]
    channels[i], count = channel or 0, channel and i or count
    if native.type(channel) == "volume" then
      leader = leader or channel
      if channel:channel_count() > 1 then
        support.fail(("%s has several channels of its own; take one, as in volume:channel(1)"):format(name))
      end
    end
  end
  if not leader then support.fail "at least one of the channels must be a volume" end
  for i = 1, count do
    -- Always chooses the field, which arithmetic samples where the volume's samples lie.
    if native.type(channels[i]) == "field" then
      channels[i] = native.field.constant(1):select(channels[i], assert(leader))
    end
  end
  return support.volumes.join(false, table.unpack(channels, 1, count))
end

return packing
