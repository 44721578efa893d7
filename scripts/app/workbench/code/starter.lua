-- The text that a new sketch begins with.

local paths = require "noisebox.core.paths"

local TEXT = [[
-- The picture follows what you type. Ctrl+S saves.
local nb = require "noisebox"
local noise, param = nb.noise, nb.param

return nb.sketch {
  title = %q,
  params = {
    param.seed("seed", 7),
  },
  build = function(p)
    local land = noise.fbm {
      seed = p.seed,
      octaves = 5,
    }
    -- A grid is shown as terrain.
    return land:sample { size = 257, to = { 4, 4 } }
  end,
}
]]

---@param path string
---@return string
return function(path)
  return TEXT:format((paths.stem(path):gsub("[_-]", " "):gsub("^%l", string.upper)))
end
