-- The table of file formats. Saving, loading, export, the viewer and their messages all work from these records.
local tables = require "noisebox.core.tables"
local words = require "noisebox.core.words"

---What a value is, for saving: see `save.kind`.
---@alias files.Kind files.Object|"scene"|"splat"|"points"|"contours"|"rows"|"table"|"string"
---@alias files.Object "field"|"color field"|"grid"|"volume"|"cubemap"|"image"|"mesh"

---What a format keeps of a grid: whole numbers across a range, its values, a mesh with materials, a closed mesh in
---millimetres, lines, or texels for a graphics card. "data", "frames" and "code" are for formats that take no grid.
---@alias files.Holds "levels"|"floats"|"scene"|"print"|"contours"|"texture"|"data"|"frames"|"code"

---@alias files.Writer fun(thing: any, job: files.Job)

---What a reader found, and what is to be made of it.
---@class files.Found: files.Note
---@field top? integer The highest level, if the samples are levels.
---@field cell? number A guess at the distance between samples, in the units of the heights.
---@field may_be_feet? boolean See nb.GridFile.

---@class files.Readers
---@field grid? fun(path: string, chosen: nb.GridLoadOptions): nb.Grid, files.Found
---@field image? fun(path: string): nb.Image, table<string, string>
---@field volume? fun(path: string, chosen: nb.VolumeLoadOptions): nb.Volume|nb.Cubemap
---@field mesh? fun(path: string): nb.Mesh

---@class files.Format
---@field name string
---@field extensions string[] In lower case.
---@field read_only? string[] Those of them that are never written.
---@field holds files.Holds
---@field options? table<string, table> Rules, each with its `help`, for its own options of `nb.grid.load`.
---@field read? files.Readers
---@field write? table<files.Kind, files.Writer>
---@field record? fun(path: string, options: nb.RecordingOptions): nb.Recording For "frames", as is the next.
---@field most_fps? number
---@field as_picture? fun(path: string): nb.Image?, boolean? The image, if the viewer is to show that and not terrain;
---and whether it is to show a volume.
---@field holds_volume? fun(path: string): boolean Whether the viewer is to show a volume, and not terrain.
---@field is_map? boolean It is for places on the Earth: it keeps voids, and is preferred to other files in an archive.
---@field sidecars? string[][] The files read with it, as lists of endings for `archives.sidecar`. The sandbox must
---allow each (src/files/grants.c).
---@field is_ours? fun(path: string): boolean Whether noisebox wrote a file, if the format can show that. Without it,
---tiles are listed in their folder's ledger. `support.is_ours` knows the marks in src/files/write.c.

local formats = {}

---Messages list them in this order, and the first that writes a kind of value is the default for it, but see
---`save.default_format`.
---@type files.Format[]
formats.ALL = {
  require "noisebox.files.formats.png",
  require "noisebox.files.formats.jpeg",
  require "noisebox.files.formats.webp",
  require "noisebox.files.formats.raw",
  require "noisebox.files.formats.exr",
  require "noisebox.files.formats.csv",
  require "noisebox.files.formats.xyz",
  require "noisebox.files.formats.hgt",
  require "noisebox.files.formats.tiff",
  require "noisebox.files.formats.asc",
  require "noisebox.files.formats.ktx2",
  require "noisebox.files.formats.dds",
  require "noisebox.files.formats.glb",
  require "noisebox.files.formats.obj",
  require "noisebox.files.formats.stl",
  require "noisebox.files.formats.svg",
  require "noisebox.files.formats.json",
  require "noisebox.files.formats.text",
  require "noisebox.files.formats.gif",
  require "noisebox.files.formats.code",
}

---@type table<string, files.Format>
local by_extension = {}
for _, format in ipairs(formats.ALL) do
  for _, extension in ipairs(format.extensions) do
    by_extension[extension] = format
  end
end

---@param extension? string
---@param kind string
---@return files.Format? format Nil unless it reads that kind of value.
function formats.reading(extension, kind)
  local format = by_extension[extension]
  return format and format.read and format.read[kind] and format or nil
end

---@param extension? string
---@param kind? string By default, any.
---@return files.Format? format Nil unless it writes that kind of value under that extension.
function formats.writing(extension, kind)
  local format = by_extension[kind == "string" and "txt" or extension]
  if not format or tables.index_of(format.read_only or {}, extension) then return nil end
  local writes = kind and format.write and format.write[kind] or not kind and (format.write or format.record)
  return writes and format or nil
end

---Whether files with this extension are written, and hold one of these.
---@param extension? string
---@param ... files.Holds
---@return boolean
function formats.holds(extension, ...)
  local format = formats.writing(extension)
  return format ~= nil and tables.index_of({ ... }, format.holds) ~= nil
end

---@param test fun(extension: string, format: files.Format): any
---@return string[] extensions Those that pass.
function formats.extensions(test)
  local found = {}
  for _, format in ipairs(formats.ALL) do
    for _, extension in ipairs(format.extensions) do
      if test(extension, format) then found[#found + 1] = extension end
    end
  end
  return found
end

---@param kind string
---@return string[] extensions
function formats.readable(kind)
  return formats.extensions(function(extension)
    return formats.reading(extension, kind)
  end)
end

---@param kind string
---@return string[] extensions The first is the default.
function formats.writable(kind)
  return formats.extensions(function(extension, format)
    return formats.writing(extension, kind) == format
  end)
end

---For a message: ".png, .exr or .csv".
---@param extensions string[]
---@return string
function formats.endings(extensions)
  return words.either(tables.map(extensions, function(extension)
    return "." .. extension
  end))
end

return formats
