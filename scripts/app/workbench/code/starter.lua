-- The text that a new sketch begins with.

return [[
-- The picture follows what you type.
local nb = require "noisebox"
local noise, param = nb.noise, nb.param

return nb.sketch {
  params = {
    param.seed("seed", 7),
  },
  build = function(p)
    local land = noise.fbm {
      seed = p.seed,
      octaves = 5,
    }
    -- A grid is shown as terrain.
    return land:sample {
      size = 257,
      to = { 4, 4 },
    }
  end,
}
]]
