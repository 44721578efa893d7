-- What a noise is called in the code, and what its comment says.
local kinds = require "noisebox.code.noise.kinds"
local tables = require "noisebox.core.tables"

local naming = {}

local SUMS = { fbm = "fBm", turbulence = "Turbulence", ridged = "A ridged sum" }
local USUAL =
  { fade = "quintic", output = "f1", distance = "euclidean", jitter = 1, frequency = 1, lacunarity = 2 }
USUAL.persistence, USUAL.normalize, USUAL.decorrelate = 0.5, true, false

---@param noise code.Noise
---@param options string[]
---@return string text Those that are not as usual, each after a comma.
function naming.unusual(noise, options)
  return table.concat(tables.map(options, function(option)
    local value = noise[option]
    if noise.formulas[option] then return (", %s from the settings"):format(option) end
    if value == USUAL[option] then return "" end
    return (", %s = %s"):format(option, type(value) == "number" and ("%.14g"):format(value) or value)
  end))
end

---@param noise code.Noise
---@return string
function naming.about(noise)
  local seed = noise.seed_from and "a seed from the settings" or "seed = " .. noise.seed
  local what = ("%s noise, with %s"):format(kinds[noise.kind].title, seed)
    .. naming.unusual(noise, { "frequency" })
  local periods = table.concat(noise.period, ", ", 1, noise.dimensions)
  what = what .. (periods:find "[1-9]" and (", period = {%s}"):format(periods) or "")
  if #noise.octaves == 1 and noise.sum == "fbm" then return (what:gsub("^%l", string.upper)) .. "." end
  local options = naming.unusual(noise, { "lacunarity", "persistence", "normalize", "decorrelate" })
  return ("%s of %d octave%s of %s%s."):format(
    SUMS[noise.sum],
    #noise.octaves,
    noise.octaves[2] and "s" or "",
    what,
    options
  )
end

---@param noise code.Noise
---@return string name Such as "perlin" or "ridged", for its value.
function naming.name(noise)
  return #noise.octaves == 1 and noise.sum == "fbm" and noise.kind or noise.sum
end

---@param noise code.Noise
---@return string
function naming.function_name(noise)
  return noise.kind .. "_" .. (naming.name(noise) == noise.kind and "noise" or noise.sum)
end

return naming
