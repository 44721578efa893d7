-- A PNG: a picture, heights as 16-bit grey levels, or slices. Its text chunks record the range, and what made it.
local atlas_reader = require "noisebox.files.reading.atlases"
local atlases = require "noisebox.files.writing.atlases"
local heights = require "noisebox.files.writing.heights"
local images = require "noisebox.files.writing.images"
local note = require "noisebox.files.note"
local origin = require "noisebox.files.origin"
local pictures = require "noisebox.files.reading.pictures"
local splats = require "noisebox.files.writing.splats"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local codecs = support.codecs

---@param grid nb.Grid
---@param job files.Job
---@param range number[]
---@param fields table
---@return integer clamped
local function write_levels(grid, job, range, fields)
  local text = tables.merged(origin.text(job.origin), job.text, { [note.PNG_KEY] = note.text(fields) })
  return (codecs.write_levels(grid, job.path, { range = range, shallow = job.mask }, text))
end

---@param image nb.Image
---@param job files.Job
local function write_image(image, job)
  local prepared, text = images.prepared(image, job), tables.merged(origin.text(job.origin), job.text)
  if job.bits == 32 or job.float then support.fail "a PNG holds no floats; save it as .ktx2 or .dds" end
  if job.bits == 16 and prepared:bits() == 8 then
    support.fail "this image has only 8 bits; give bits = 16 to `sample` or nb.image.channels, and do not draw on it"
  end
  codecs.write_png(prepared, job.path, text, job.bits or prepared:bits())
end

---@type files.Format
return {
  name = "PNG",
  extensions = { "png" },
  holds = "levels",
  is_ours = support.is_ours,
  options = pictures.OPTIONS,
  read = { grid = pictures.read_grid, image = pictures.read_image, volume = atlas_reader.read },
  write = {
    grid = heights.as_levels(write_levels),
    image = write_image,
    splat = splats.write,
    volume = atlases.write,
    cubemap = atlases.write,
  },
  as_picture = pictures.as_picture,
}
