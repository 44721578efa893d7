-- Work in numbered parts, such as frames or tiles: each gets the whole time limit, and a terminal shows the count.
local host = require "app.host"

local batch = {}

---@type string[]
local counts = {}

---@param noun string
---@param count integer
---@param body fun(number: integer)
function batch.each(noun, count, body)
  local depth = #counts + 1
  local _ <close> = setmetatable({}, {
    __close = function()
      counts[depth] = nil
      host.show_count(table.concat(counts, ", "))
    end,
  })
  for number = 1, count do
    counts[depth] = ("%s %d of %d"):format(noun, number, count)
    host.show_count(table.concat(counts, ", "))
    host.renew_deadline()
    body(number)
  end
  host.renew_deadline()
end

return batch
