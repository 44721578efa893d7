-- What each game engine wants: formats, sizes, row order, axes, and the settings to import with.
local scale = require "noisebox.files.scale"
local support = require("noisebox.native").support
local tables = require "noisebox.tables"

---A terrain as it was saved, in metres.
---@class engines.Terrain
---@field size integer[]
---@field width number
---@field length number
---@field range number[]
---@field format string
---@field tiles? integer[] It is one of so many across and down.

---Its `point` takes metres from the north-west corner.
---@class engines.Engine
---@field title string
---@field formats string[] For heights; the first is preferred.
---@field sizes integer[] Samples along a side.
---@field strict? boolean It takes no other size.
---@field square? boolean It can stretch a square of samples over any rectangle.
---@field even_masks? boolean A mask has one sample fewer along a side.
---@field south_first? boolean Of the rows of RAW heights.
---@field directx? boolean Its normal maps have green inverted.
---@field separate_layers? boolean It takes a file for each layer of a splat.
---@field handedness 1|-1 Multiplies a turn about the vertical.
---@field point fun(east: number, up: number, south: number, length: number): number, number, number
---@field settings fun(terrain: engines.Terrain): [string, string][]

local engines = {}

---@param ... number
---@return string
local function numbers(...)
  local texts = {}
  for i, number in ipairs { ... } do
    texts[i] = ("%.7g"):format(number + 0.0)
  end
  return table.concat(texts, ", ")
end

---@param terrain engines.Terrain
---@param ... [string, string] The settings that come before the format's own.
---@return [string, string][]
local function godot_settings(terrain, ...)
  local settings = { ... }
  if terrain.format == "r16" then
    table.insert(settings, { "R16 Range", numbers(table.unpack(terrain.range)) })
    table.insert(settings, { "R16 Size", numbers(table.unpack(terrain.size)) })
  else
    table.insert(settings, { "Import Scale, Height Offset", "1, 0" })
  end
  return settings
end

local POWERS = { 33, 65, 129, 257, 513, 1025, 2049, 4097 }

---@type table<string, engines.Engine>
local ENGINES = {
  unity = {
    title = "Unity",
    formats = { "raw", "r16" },
    sizes = POWERS,
    strict = true,
    square = true,
    even_masks = true,
    south_first = true,
    handedness = -1,
    point = function(east, up, south, length)
      return east, up, length - south
    end,
    settings = function(t)
      return {
        { "Depth", "Bit 16" },
        { "Resolution", numbers(t.size[1]) },
        { "Byte Order", "Windows" },
        { "Flip Vertically", "off" },
        { "Terrain Size", numbers(t.width, t.range[2] - t.range[1], t.length) },
        { "Position", numbers(0, t.range[1], 0) },
      }
    end,
  },
  unreal = {
    title = "Unreal",
    formats = { "png", "r16" },
    sizes = { 127, 253, 505, 1009, 2017, 4033, 8129 },
    square = true,
    directx = true,
    separate_layers = true,
    handedness = -1,
    point = function(east, up, south)
      return 100 * east, 100 * south, 100 * up
    end,
    -- At a Z scale of 100 the levels span 512 m, and the middle one lies at the actor's own height.
    settings = function(t)
      local low, high = t.range[1], t.range[2]
      local x, y = 100 * t.width / (t.size[1] - 1), 100 * t.length / (t.size[2] - 1)
      local across, down = table.unpack(t.tiles or { 1, 1 })
      return {
        {
          "Overall Resolution",
          ("%d x %d"):format(across * (t.size[1] - 1) + 1, down * (t.size[2] - 1) + 1),
        },
        { "Scale", numbers(x, y, (high - low) * 100 / 512) },
        { "Location of the actor", numbers(0, 0, 100 * (low + high) / 2) },
      }
    end,
  },
  godot = {
    title = "Godot",
    formats = { "exr", "r16" },
    sizes = POWERS,
    square = true,
    handedness = 1,
    point = function(east, up, south)
      return east, up, south
    end,
    settings = function(t)
      local x, z = t.width / (t.size[1] - 1), t.length / (t.size[2] - 1)
      local spacing = math.abs(x - z) < z / 100 and numbers(x) or "none fits; use the engine terrain3d"
      return godot_settings(
        t,
        { "Vertex Spacing (Terrain3D)", spacing },
        { "Map Scale (HTerrain)", numbers(x, 1, z) }
      )
    end,
  },
}

-- Terrain3D takes any rectangle, but cannot stretch its cells.
ENGINES.terrain3d = tables.merged(ENGINES.godot, {
  title = "Terrain3D",
  square = false,
  settings = function(t)
    return godot_settings(t, { "Vertex Spacing", numbers(t.width / (t.size[1] - 1)) })
  end,
})

engines.NAMES = { "unity", "unreal", "godot", "terrain3d" }

---@param name string
---@return engines.Engine
function engines.named(name)
  return ENGINES[name]
end

---The engine's size that is nearest in ratio.
---@param engine engines.Engine
---@param side integer
---@return integer
function engines.nearest_side(engine, side)
  local best = engine.sizes[1]
  for _, size in ipairs(engine.sizes) do
    if side * side > best * size then best = size end
  end
  return best
end

---@param engine engines.Engine
---@param side integer
function engines.check_side(engine, side)
  if engine.strict and engines.nearest_side(engine, side) ~= side then
    support.fail(
      ("%s takes %s samples along a side, not %d"):format(
        engine.title,
        table.concat(engine.sizes, ", "),
        side
      )
    )
  end
end

---The size that has `side` samples along the land's longer side, and cells as long as they are wide.
---@param grid nb.Grid
---@param side integer
---@return integer[]
local function square_cells(grid, side)
  local sides = { scale.sides(grid) }
  local longer = math.max(sides[1], sides[2])
  return tables.map(sides, function(length)
    return length < longer and math.max(2, math.floor((side - 1) * length / longer + 0.5) + 1) or side
  end)
end

---Resamples heights or a mask to the size that the job's engine wants, if it has one.
---@param grid nb.Grid
---@param job files.Job
---@param is_mask? boolean
---@return nb.Grid
function engines.fitted(grid, job, is_mask)
  local engine = ENGINES[job.engine]
  if not engine or job.tiles and not engine.square then return grid end
  local side = math.max(grid:size())
  if not job.keep_size then side = engines.nearest_side(engine, side) end
  if is_mask and engine.even_masks and side % 2 == 1 then side = side - 1 end
  local fitted = scale.resized(grid, engine.square and { side, side } or square_cells(grid, side))
  -- Interpolation overshoots at a mask's edges.
  return is_mask and fitted ~= grid and not job.range and fitted:max(0):min(1) or fitted
end

return engines
