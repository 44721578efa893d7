-- Heights or a picture in an OpenEXR file.
local choose_channel = require "noisebox.files.reading.exr_channels"
local heights = require "noisebox.files.writing.heights"
local images = require "noisebox.files.writing.images"
local note = require "noisebox.files.note"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local tags = require "noisebox.core.tags"
local codecs = support.codecs

---@param path string
---@param chosen nb.GridLoadOptions
---@return nb.Grid
---@return files.Found
local function read(path, chosen)
  local grid, text = codecs.read_exr(path, function(channels)
    return choose_channel(channels, path, chosen.channel --[[@as string?]])
  end)
  local stored = note.read(text, ("the note in '%s'"):format(support.shown(path)))
  return grid,
    { from = stored.from, to = stored.to, extent_units = stored.extent_units, tiling = stored.tiling }
end

---@param grid nb.Grid
---@param job files.Job
---@param fields table
local function write(grid, job, fields)
  codecs.write_exr({ grid, grid, grid }, job.path, note.text(fields)) -- some readers refuse a grey file
end

---Colours are stored as EXR means them: linear light, multiplied by alpha. Data is stored as it is.
---@param given nb.Image
---@param job files.Job
local function write_image(given, job)
  local image = images.prepared(given, job)
  local red, green, blue, alpha = image:channels()
  local channels, packed = { red, green, blue }, codecs.data_channels(image)
  if packed == 0 and not tags.get(given, "recipe") then
    channels = tables.map(
      require("noisebox.color.spaces").convert(channels, "srgb", "linear"),
      function(light)
        return light * alpha
      end
    )
  end
  channels[4] = (packed == 4 or alpha:stats().min < 1) and alpha or nil
  codecs.write_exr(channels, job.path, note.text {})
end

---@type files.Format
return {
  name = "EXR",
  extensions = { "exr" },
  holds = "floats",
  is_ours = support.is_ours,
  options = { channel = { type = "string", help = "The channel, layer or part that holds the heights" } },
  read = { grid = read },
  write = { grid = heights.as_floats(write), image = write_image },
}
