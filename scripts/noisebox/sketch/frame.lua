-- Makes the `frame` of one update or draw, which tells the player whether time and the pointer were read.
local reads = require "noisebox.sketch.reads"
local support = require("noisebox.native").support

local FRAME_KEYS = { "time", "index", "phase", "params", "pointer", "step", "revealed" }

---Also seeds `math.random` for the call.
---@param player Player
---@param time number
---@param index integer
---@param log reads.Log
---@param stream integer Keeps the numbers of `update` and `draw` apart.
---@return nb.Frame
return function(player, time, index, log, stream)
  local clock = { time = time, index = index, phase = player:phase_at(time) }
  local p = reads.new {
    names = log.names,
    get = function(name)
      if name ~= "time" and name ~= "phase" then return log.get(name) end
      player.reads_time = true
      return clock[name]
    end,
  }
  math.randomseed(player.run.seed, 2 * index + stream)
  return setmetatable({ params = p.view, step = player.step, revealed = not player.keeps_secrets }, {
    __index = function(_, key)
      if clock[key] then
        player.reads_time = true
        return clock[key]
      elseif key == "pointer" then
        player.reads_pointer = true
        return player.pointer
      elseif key ~= "step" then
        support.fail(
          ("a frame has no '%s'%s"):format(tostring(key), support.suggest(tostring(key), FRAME_KEYS))
        )
      end
    end,
  })
end
