-- Wraps a file of heights, a picture, a volume or a mesh as a sketch, so that it can be a command's target.
local archives = require "noisebox.files.reading.archives"
local caching = require "noisebox.sketch.caching"
local formats = require "noisebox.files.formats"
local load = require "noisebox.files.load"
local load_parameters = require "noisebox.files.reading.load_parameters"
local parameters = require "noisebox.sketch.parameters"
local paths = require "noisebox.core.paths"
local resolution = require "noisebox.files.terrain.resolution"
local room = require "noisebox.scenery.room"
local scale = require "noisebox.files.terrain.scale"
local sketches = require "noisebox.sketch.sketch"
local support = require("noisebox.native").support
local terrain_part = require("noisebox.scenery.terrain").terrain
local water = require "noisebox.scenery.water"

local viewer = {}

local PLINTH_WIDTH = 2

---@param rules table<string, table> For the options of the file.
---@return nb.Param[]
local function terrain_params(rules)
  local params = {
    parameters.number(
      "exaggerate",
      1,
      { min = 0, max = 30, help = "Multiplies the heights; 1 is true proportion" }
    ),
    parameters.integer(
      "detail",
      641,
      { min = 33, max = 4097, help = "The most samples shown along a side; exports have them all" }
    ),
    parameters.toggle("fill_voids", true, { help = "Bridges the samples that have no height" }),
    parameters.toggle("keep_voids", true, { help = "Even so, an export keeps them if its format can" }),
  }
  for _, param in ipairs(load_parameters.of(rules)) do
    params[#params + 1] = param
  end
  return params
end

---@param extension? string
---@return boolean
local function holds_voids(extension)
  return formats.holds(extension, "floats")
end

---@param grid nb.Grid
---@param detail integer
---@return nb.Grid
local function thinned(grid, detail)
  local ratio = math.max(grid:size()) / detail
  if ratio <= 1 then return grid end
  return (ratio > 2 and grid:blur(ratio / 3) or grid):resample(resolution.size_for(grid, detail))
end

---@param path string
---@param image? nb.Image Shown until a parameter says how it holds heights.
---@return nb.Sketch
local function terrain_sketch(path, image)
  local rules = load.options_for(path)
  local thin = caching.cached(function(p, grid)
    return thinned(grid, p.detail)
  end)
  local terrain_of = caching.cached(function(p, grid, to_scale)
    local height = to_scale and PLINTH_WIDTH / math.max(scale.sides(grid)) or nil
    return terrain_part(thin(p, grid), { height = height, exaggerate = p.exaggerate })
  end)
  local scene_of = caching.cached(function(terrain)
    return room.scene { terrain, water.water(terrain) }
  end)

  local function build(p)
    local options = load_parameters.options(rules, p)
    if image and not (options.encoding or options.channel) then return image end
    local grid, file = load.grid(path, options)
    local unfilled = grid
    if p.fill_voids and file.voids > 0 then grid = grid:fill_voids() end
    local stats, columns, rows = grid:stats(), grid:size()
    local caption = ("%d x %d, %.6g to %.6g"):format(columns, rows, stats.min, stats.max)
    if file.may_be_feet then caption = caption .. " taken as metres (may be feet: set Height units)" end
    return {
      grid = grid,
      unfilled = unfilled,
      file = file,
      workbench = {
        grid = grid,
        caption = file.voids > 0 and ("%s, %d voids"):format(caption, file.voids) or caption,
      },
      show = function(_, values)
        return scene_of(terrain_of(values, grid, file.to_scale))
      end,
    }
  end

  local function heights(model, p, extension)
    if model == image then return image end
    local file = model.file
    local grid = model.grid
    if p.keep_voids and holds_voids(extension) then
      grid = model.unfilled
    elseif p.fill_voids and file.voids > 0 then
      support.hint(
        ("%d voids were filled; a file that ends in %s can keep them"):format(
          file.voids,
          formats.endings(formats.extensions(holds_voids))
        )
      )
    end
    if
      (formats.reading(paths.extension(path), "grid") or {}).as_picture
      and not file.range
      and not file.to_scale
    then
      support.hint(
        ("a map tile does not say how wide it is; %.7g m is a guess, which --set width= replaces"):format(
          (scale.sides(model.grid))
        )
      )
    end
    local factor = p.exaggerate
    local options =
      { range = file.range and factor > 0 and scale.times(file.range, factor) or nil, voids = true }
    -- A file that gives no width has no true proportion, so a mesh or print of it is as tall as the viewer shows it.
    if not file.to_scale and factor > 0 and math.min(grid:size()) > 1 and grid:stats().count > 0 then
      options.exaggerate = terrain_of(p, grid, false).height
        / factor
        * math.max(scale.sides(grid))
        / PLINTH_WIDTH
    end
    return factor == 1 and grid or grid * factor, options
  end
  return sketches.new {
    params = terrain_params(rules),
    build = build,
    exports = { [image and "picture" or "heights"] = heights },
  }
end

---Gives a function that returns the sketch or the thing to show; or nil, if the file is of no kind that is known.
---@param path string An absolute one.
---@return function?
function viewer.opener(path)
  local extension = paths.extension(path)
  local format = formats.reading(extension, "grid")
  if format or archives.is_one(path) then
    return function()
      if format and format.holds_volume and format.holds_volume(path) then return load.volume(path) end
      if not (format and format.as_picture) then return terrain_sketch(path) end
      local image, is_atlas = format.as_picture(path)
      return is_atlas and load.volume(path) or terrain_sketch(path, image)
    end
  end
  local kind = formats.reading(extension, "mesh") and "mesh"
    or formats.reading(extension, "image") and "image"
    or formats.reading(extension, "volume") and "volume"
  return kind and function()
    return (load[kind](path))
  end
end

---The files that `opener` takes, for a message.
---@return string
function viewer.known_files()
  return ("heights (%s, or a .zip or .gz of one), pictures (%s), volumes (%s) and meshes (%s)"):format(
    formats.endings(formats.readable "grid"),
    formats.endings(formats.readable "image"),
    formats.endings(formats.readable "volume"),
    formats.endings(formats.readable "mesh")
  )
end

return viewer
