-- Saves images, and makes normal maps, which take an engine's convention when they are saved for it.
local arguments = require "noisebox.arguments"
local engines = require "noisebox.files.engines"
local origin = require "noisebox.files.origin"
local tables = require "noisebox.tables"
local codecs = require("noisebox.native").support.codecs

local pictures = {}

local RULES = {
  convention = { choices = { "opengl", "directx" }, default = "opengl" },
  height = { type = "number", default = 1, min = -1e12, max = 1e12 },
  wrap = { type = "boolean" },
}

---@type table<nb.Image, string>
local conventions = setmetatable({}, { __mode = "k" })

---@param grid nb.Grid
---@param given? nb.NormalMapOptions
---@return nb.Image
function pictures.normal_map(grid, given)
  local chosen = arguments.read(given, "grid:normal_map", RULES)
  local image = codecs.normal_map(grid, chosen.height, chosen.wrap)
  if chosen.convention == "directx" then image = codecs.invert_green(image) end
  conventions[image] = chosen.convention
  return image
end

---@param image nb.Image
---@param job files.Job
function pictures.save(image, job)
  local wanted = job.engine and (engines.named(job.engine).directx and "directx" or "opengl")
  if wanted and (conventions[image] or wanted) ~= wanted then image = codecs.invert_green(image) end
  codecs.write_png(image, job.path, tables.merged(origin.text(), job.text))
end

return pictures
