-- Fits images to the terrain and the engine that they are saved for.
local codecs = require("noisebox.native").support.codecs
local engines = require "noisebox.files.engines"
local fitting = require "noisebox.files.engines.fitting"
local normal_maps = require "noisebox.files.terrain.normal_maps"
local scale = require "noisebox.files.terrain.scale"
local tables = require "noisebox.core.tables"
local tags = require "noisebox.core.tags"

local images = {}

---Resamples an image as a grid would be. A normal map is made again from its own grid.
---@param image nb.Image
---@param ground nb.Grid One of its size.
---@param change fun(grid: nb.Grid): nb.Grid
---@return nb.Image
function images.resampled(image, ground, change)
  local recipe = normal_maps.recipe(image)
  if recipe then return normal_maps.new(change(recipe.grid), recipe.options) end
  local red, green, blue, alpha = table.unpack(tables.map({ 1, 2, 3, 4 }, function(channel)
    return change(codecs.channel(image, channel, ground))
  end))
  return codecs.join_channels(red, green, blue, alpha, image:bits(), codecs.data_channels(image))
end

---The image as it is to be written: a normal map at the scale and convention of the job, and any map of a terrain at
---the size that the engine wants.
---@param image nb.Image
---@param job files.Job
---@return nb.Image
function images.prepared(image, job)
  local recipe = tags.get(image, "recipe")
  -- Any height but 1 is a strength that somebody chose.
  if
    (job.height or job.exaggerate)
    and recipe
    and recipe.options.height == 1
    and normal_maps.recipe(image)
  then
    local across, up = scale.factors(recipe.grid, job)
    image = normal_maps.new(recipe.grid, tables.merged(recipe.options, { height = up / across }))
  end
  if job.ground or job.tile and recipe then
    image = images.resampled(image, job.ground or recipe.grid, function(grid)
      return fitting.fitted(grid, job, true)
    end)
  end
  local own = recipe and recipe.options.convention
  local wanted = job.engine and (engines.named(job.engine).directx and "directx" or "opengl")
  if own and wanted and own ~= wanted then image = codecs.invert_green(image) end
  return image
end

return images
