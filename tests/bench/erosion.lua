-- Times erosion and drainage at their defaults: noisebox run tests/bench/erosion.lua [--threads N]
local nb = require "noisebox"

local function median_ms(runs, work)
  local times = {}
  for run = 1, runs do
    local start = nb.clock()
    work()
    times[run] = 1000 * (nb.clock() - start)
  end
  table.sort(times)
  return times[(runs + 1) // 2]
end

for _, size in ipairs { 257, 512, 1025 } do
  local land = nb.noise.fbm({ octaves = 7, decorrelate = true }):sample { size = size, to = { 4, 4 } }
  local figures = {}
  for i, method in ipairs { "erode", "erode_thermal", "fill_sinks", "flow" } do
    local time = median_ms(size > 1000 and 1 or 3, function()
      land[method](land)
    end)
    figures[i] = ("%s %.0f ms"):format(method, time)
  end
  print(("%d x %d: %s"):format(size, size, table.concat(figures, ", ")))
end
