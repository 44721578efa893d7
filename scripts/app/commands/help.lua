-- noisebox help TOPIC, for the Lua API. The host itself explains commands.
local host = require "app.host"
local status = require "app.status"
local topics = require "app.topics"

---@return integer
return function()
  host.write(status.refusing(topics.explain, host.operands[1]))
  return status.OK
end
