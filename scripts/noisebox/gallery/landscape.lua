-- The gallery's noise: from its parameters to a field and a grid.
local caching = require "noisebox.sketch.caching"
local exhibit = require("noisebox.gallery.exhibit").exhibit
local motion = require "noisebox.gallery.motion"
local native = require "noisebox.native"
local read = require("noisebox.core.arguments").read
local default_of = native.support.default_of -- for what only shows the land, while code is given inputs

---@class nb.parts
local parts = {}

local SAMPLES = { low = 65, normal = 129, high = 257 }
-- Off the lattice of every octave. A window that began on it could meet a fine octave at its zeros alone.
local CENTRE = 1.5 + 1 / 12
local BOUND = math.sqrt(2) / 2
local DEVIATION = 0.216 -- of one octave

-- What each shape does to an octave. The constants keep its mean near 0 and its deviation as it was.
---@type table<string, fun(n: nb.Field): nb.Field>
local FOLDS = {
  plain = function(n)
    return n
  end,
  billowy = function(n)
    return 1.7 * n:abs() - 0.3
  end,
  ridged = function(n)
    local ridge = 1 - n:abs() / BOUND
    return 0.83 * ridge * ridge - 0.5
  end,
}

---@param p table
---@return number[] amplitudes They add up to 1.
local function amplitudes_of(p)
  local amplitudes, amplitude, sum = {}, 1, 0
  for k = 1, p.octaves do
    amplitudes[k], sum, amplitude = amplitude, sum + amplitude, amplitude * p.persistence
  end
  for k = 1, p.octaves do
    amplitudes[k] = amplitudes[k] / sum
  end
  return amplitudes
end

---@param p table
---@param seed integer
---@param next_seed integer
---@param morph number
---@return nb.WorkbenchOctave[]
local function octave_fields(p, seed, next_seed, morph)
  local octaves, frequency = {}, 1
  for k, amplitude in ipairs(amplitudes_of(p)) do
    local noise = native.noise.perlin { seed = seed, frequency = frequency, fade = p.fade }
    if morph > 0 then
      noise =
        noise:morph(native.noise.perlin { seed = next_seed, frequency = frequency, fade = p.fade }, morph)
    end
    octaves[k] = { field = amplitude * FOLDS[p.shape](noise), frequency = frequency }
    frequency = frequency * p.lacunarity
  end
  return octaves
end

local octaves_of = caching.cached(octave_fields)

---@param p table
---@param seed integer
---@return nb.Field
local function fbm(p, seed)
  return native.noise.fbm {
    seed = seed,
    octaves = p.octaves,
    persistence = p.persistence,
    lacunarity = p.lacunarity,
    fade = p.fade,
  }
end

---@param p table
---@param seed integer
---@param next_seed integer
---@param morph number
---@return nb.Field
local function sum_field(p, seed, next_seed, morph)
  local field
  if p.shape == "plain" then
    field = morph > 0 and fbm(p, seed):morph(fbm(p, next_seed), morph) or fbm(p, seed)
  else
    for _, octave in ipairs(octave_fields(p, seed, next_seed, morph)) do
      field = field and field + octave.field or octave.field
    end
  end
  if type(p.terraces) ~= "number" then
    return p.terraces:above(0):select(field:terrace(p.terraces:max(1e-15), 0.5), field)
  end
  return p.terraces > 0 and field:terrace(p.terraces, 0.5) or field
end

local field_of = caching.cached(sum_field)

---@type fun(p: table, field: nb.Field): nb.Grid
local grid_of = caching.cached(function(p, field)
  local x, y = motion.drift(p)
  local half = p.scale / 2
  return field:sample {
    size = p.resolution > 0 and math.max(p.resolution, 3) or SAMPLES[p.quality],
    from = { CENTRE + x - half, CENTRE + y - half },
    to = { CENTRE + x + half, CENTRE + y + half },
  }
end)

---What the sum may be expected to reach, whatever the seed: a little over three standard deviations.
---@param p table
---@return number
local function expected_reach(p)
  local squares = 0
  for _, amplitude in ipairs(amplitudes_of(p)) do
    squares = squares + default_of(amplitude * amplitude)
  end
  return math.min(3.3 * DEVIATION * math.sqrt(squares), 0.62)
end

-- No seed or moment changes the charts' axes, so that worlds can be compared as they play.
---@type fun(p: table): nb.WorkbenchParts
local steady_charts = caching.cached(function(p)
  return {
    range = { sum_field(p, 0, 0, 0):range() },
    reach = expected_reach(p) < 0.5 and 0.5 or 0.75,
    -- A morph's bound is widest halfway, so that one holds throughout.
    field = p.animate == "morph" and sum_field(p, 0, 1, 0.5) or nil,
  }
end)

---@param grid nb.Grid
---@return number
local function measured_reach(grid)
  local stats = grid:stats()
  return stats.count > 0 and math.max(-stats.min, stats.max, 1e-6) or 1
end

---@class nb.LandscapeOptions
---@field field? nb.Field Takes the place of the fBm. The window is `scale` units wide.
---@field reach? number The colours and the skirt allow for values this far from 0. Default: what the fBm can be
---expected to reach, or what your field does reach.
---@field marble? nb.Field|nb.Image Takes the place of the vase's marble.
---@field layers? fun(terrain: nb.Terrain, p: table): nb.Part Adds a part of your own.
---@field light? nb.Light Replaces these settings of the room's light.
---@field charts? boolean False leaves the workbench's charts out.

---A model that is shown as the gallery, with the workbench's charts.
---@class nb.Landscape: nb.LandscapeOptions
---@field field nb.Field
---@field grid nb.Grid
---@field reach number
---@field has_own_field boolean
---@field workbench nb.WorkbenchParts
---@field show fun(model: nb.Landscape, p: table): nb.Scene|nb.Image

local OPTIONS = {
  field = { type = "field" },
  reach = { type = "number", min = 1e-6, max = 1e6 },
  marble = { type = "field|image" },
  layers = { type = "function" },
  light = { type = "table" },
  charts = { type = "boolean" },
}

---Builds the gallery's model from the values of `parts.params`, so it can be a sketch's `build`. Each stage is redone
---only when a parameter that it needs has changed.
---@param p table
---@param options? nb.LandscapeOptions
---@return nb.Landscape
function parts.landscape(p, options)
  local model = read(options, "parts.landscape", OPTIONS)
  local seed, next_seed, morph = motion.seeds(p)
  local own, shown_seed = model.field ~= nil, default_of(seed)
  model.field, model.has_own_field = model.field or field_of(p, seed, next_seed, morph), own
  model.grid = grid_of(p, model.field)
  model.reach = model.reach or own and measured_reach(model.grid) or expected_reach(p)
  model.show = function(self, values)
    return exhibit(values, self)
  end
  local steady = own and {} or steady_charts(p)
  model.workbench = {
    charts = model.charts,
    grid = model.grid,
    field = steady.field or model.field,
    range = steady.range,
    reach = steady.reach,
    level = p.water_level,
    octaves = not own and function()
      return octaves_of(p, seed, next_seed, morph)
    end or nil,
    caption = p.animate == "morph" and ("seed %d → %d"):format(shown_seed, default_of(next_seed))
      or ("seed %d"):format(shown_seed),
  }
  return model
end

return parts
