-- Saving anything: finds what a thing is, checks the format and the options, and hands it to its writer.
local arguments = require "noisebox.core.arguments"
local engine_textures = require "noisebox.files.engines.textures"
local engines = require "noisebox.files.engines"
local formats = require "noisebox.files.formats"
local native = require "noisebox.native"
local pages = require "noisebox.files.writing.pages"
local paths = require "noisebox.core.paths"
local points = require "noisebox.files.terrain.points"
local scale = require "noisebox.files.terrain.scale"
local tables = require "noisebox.core.tables"
local support = native.support

---One save: the user's options, what the export command adds to them, and what the writers report.
---@class files.Job: nb.SaveOptions
---@field path string An absolute one.
---@field format string The extension.
---@field record files.Format
---@field origin? files.Origin What a PNG records as its maker.
---@field command? string The export that source code records as its maker.
---@field lenient? boolean A missing range or width gets a default and a note, where a script gets an error.
---@field swept? boolean It is one of a series, whose ranges must agree.
---@field keep_size? boolean An engine does not resample.
---@field layout? layouts.Layout The size for the engine, if the grid's own is not to decide it.
---@field ground? nb.Grid|false An image lies on this terrain, and is fitted to the engine with it.
---@field tile? { offset: number[], suffix: string } For a tile. The offset is from the world's middle, in tiles.
---@field saved nb.Saved
---@field notes string[] For the user.

local save = {}

local RULES = tables.merged(scale.RULES, pages.RULES, {
  format = { type = "string" },
  engine = { choices = { false, table.unpack(engines.NAMES) } },
  exaggerate = { type = "number", min = 0, max = 1e12 },
  mask = { type = "boolean" },
  voids = { type = "boolean" },
  base = { type = "number", min = 0.01, max = 1e6 },
  triangles = { type = "integer", min = 2, max = 1e9 },
  error = { type = "number", min = 1e-12, max = 1e12 },
  colors = arguments.LIST,
  texture = { type = "image|color field" },
  bits = { choices = { 8, 16, 32 } },
  float = { type = "boolean" },
  mipmaps = { type = "boolean" },
  arrangement = { choices = { "grid", "row", "column", "cross", "files" } },
  levels = { type = "integer|table", min = 1, max = 500 },
  columns = arguments.LIST,
  name = { type = "string" },
  title = { type = "string" },
  text = { type = "table" },
})

local NOUNS = { image = "an image", points = "points", contours = "contours", rows = "rows" }

---@param thing any
---@return string
function save.kind(thing)
  if type(thing) ~= "table" or native.type(thing) == "splat" then return native.type(thing) end
  if points.grid_of(thing) then return "points" end
  if rawget(thing, "objects") then return "scene" end
  if type(thing[1]) == "table" then
    return thing[1].level and thing[1].closed ~= nil and "contours" or "rows"
  end
  return next(thing) == nil and "rows" or "table"
end

---The extension for a thing whose file has not been named.
---@param thing any
---@param chosen nb.SaveOptions
---@return string
function save.default_format(thing, chosen)
  local kind = save.kind(thing)
  local as_texture = engine_textures.wanted(chosen.engine, kind)
  if as_texture then return as_texture.format end
  local for_engine = kind == "grid"
    and chosen.engine
    and not chosen.mask
    and engines.named(chosen.engine).formats[1]
  local format = chosen.format and chosen.format:lower():gsub("^%.", "")
  if for_engine and (not format or formats.holds(format, "levels", "floats")) then return for_engine end
  if kind == "volume" or kind == "cubemap" then return format or "ktx2" end
  return format or formats.writable(kind)[1] or "png"
end

---@param given any
---@return nb.SaveOptions
function save.read_options(given)
  return arguments.read(given, "save", RULES)
end

---@param kind string
---@param thing any
---@param path string
local function refuse(kind, thing, path)
  if kind == "field" then
    local advice =
      "a field has no edges, so it can be saved only as code (%s); save field:sample{ size = 513 }"
    support.fail(advice:format(formats.endings(formats.writable(kind))))
  end
  local known = formats.writable(kind)
  if not known[1] then support.fail(support.describe(thing) .. " cannot be saved") end
  local noun, endings = NOUNS[kind] or ("a " .. kind), formats.endings(known)
  support.fail(("cannot save %s as '%s'; the name must end in %s"):format(noun, support.shown(path), endings))
end

---Call it through `support.gather`. Outside a set of files, nothing would protect the files that it replaces.
---@param path string An absolute one.
---@param thing any
---@param checked table Options that have been read, and any of a job's own.
---@return nb.Saved
---@return string[] notes
function save.write(path, thing, checked)
  local kind, format = save.kind(thing), paths.extension(path)
  local record = formats.writing(format, kind)
  if not record then refuse(kind, thing, path) end
  local job = tables.merged(
    checked,
    { path = path, format = format, record = record, saved = { paths = { path } }, notes = {} }
  )
  job.record.write[kind](thing, job)
  return job.saved, job.notes
end

---One whole save, as a script makes it.
---@param path string Under the folder of --out.
---@param thing any
---@param given? nb.SaveOptions
---@param origin? files.Origin
---@return nb.Saved
function save.file(path, thing, given, origin)
  local full = support.output(path)
  if native.type(thing) == "color field" and not formats.writing(paths.extension(full), "color field") then
    thing, given = require("noisebox.color.reading").picture_to_save(thing, full, given)
  end
  local files <close> = support.file_set(full)
  local saved, notes = support.gather(
    files,
    save.write,
    full,
    thing,
    tables.merged(save.read_options(given), { origin = origin })
  )
  local refusal = support.commit(files)
  if refusal then support.fail(refusal) end
  if notes[1] then support.hint(table.concat(notes, "; ")) end
  return saved
end

return save
