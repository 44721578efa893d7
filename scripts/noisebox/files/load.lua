-- Loads grids, volumes, images and meshes through the table of formats, and gives a grid its extent and heights.
local archives = require "noisebox.files.reading.archives"
local arguments = require "noisebox.core.arguments"
local formats = require "noisebox.files.formats"
local paths = require "noisebox.core.paths"
local ranges = require "noisebox.files.terrain.ranges"
local scale = require "noisebox.files.terrain.scale"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local codecs = support.codecs

local load = {}

local MEMBER = { type = "string", help = "Which file in the archive to read" }
local COMMON_RULES = { width = scale.RULES.width, range = scale.RULES.range }
-- Formats may have different rules for one option, so at first any value passes.
local KNOWN_OPTIONS = tables.merged(COMMON_RULES, { member = MEMBER })
for _, format in ipairs(formats.ALL) do
  for option in pairs(format.options or {}) do
    KNOWN_OPTIONS[option] = {}
  end
end

---@param name string
---@return integer? rank Maps come before the previews and tables that are packed with them.
local function rank_in_archive(name)
  local format = formats.reading(paths.extension(name), "grid")
  return format and (format.is_map and 2 or 1)
end

---The options that may be needed to read a file as a grid. An archive takes those of the files in it.
---@param path string
---@return table<string, table>
function load.options_for(path)
  local is_archive = archives.is_one(path)
  local options = { member = is_archive and MEMBER or nil }
  for _, name in ipairs(is_archive and archives.members(path) or { path }) do
    options = tables.merged(options, (formats.reading(paths.extension(name), "grid") or {}).options)
  end
  return options
end

---@param format files.Format
---@param chosen nb.GridLoadOptions
---@param name string
local function refuse_foreign_options(format, chosen, name)
  for option in pairs(chosen) do
    ---@param candidate files.Format
    ---@return table?
    local function takes_it(_, candidate)
      return candidate.options and candidate.options[option]
    end
    if not (COMMON_RULES[option] or takes_it(nil, format)) then
      support.fail(
        ("`%s` is for %s files, not '%s'"):format(option, formats.endings(formats.extensions(takes_it)), name)
      )
    end
  end
end

---@param grid nb.Grid
---@param found files.Found
---@param width? number
---@return number[] from
---@return number[] to
local function extent_of(grid, found, width)
  local from, to = found.from, found.to
  if not (from and to) then
    local columns, rows = grid:size()
    local cell = found.cell or (1 / math.max(columns - 1, 1))
    from, to = { 0, 0 }, { found.cell and (columns - 1) * cell or 1, (rows - 1) * cell }
  end
  local factor = width and to[1] ~= from[1] and width / math.abs(to[1] - from[1]) or 1
  return scale.times(from, factor), scale.times(to, factor)
end

---@param name string
---@param given? nb.GridLoadOptions
---@return nb.Grid
---@return nb.GridFile
function load.grid(name, given)
  local file, chosen = support.find(name), arguments.read(given, "nb.grid.load", KNOWN_OPTIONS)
  local path = archives.is_one(file) and archives.choose(file, chosen.member, rank_in_archive) or file
  if chosen.member and path == file then
    support.fail(("`member` is for .zip files, not '%s'"):format(name))
  end
  chosen.member = nil
  local format = formats.reading(paths.extension(path), "grid")
  if not format then
    local endings = formats.endings(formats.readable "grid")
    support.fail(
      ("cannot load heights from '%s'; the name must end in %s, or it must be a .zip or .gz of one"):format(
        name,
        endings
      )
    )
  end
  ---@cast format files.Format
  refuse_foreign_options(format, chosen, name)
  chosen = arguments.read(chosen, "nb.grid.load", tables.merged(COMMON_RULES, format.options))
  local grid, found = format.read.grid(path, chosen)
  if chosen.range and not found.top then
    support.fail(("a range is for levels, and '%s' holds real heights"):format(name))
  end

  local change = { flip = found.first_row == "south" }
  change.from, change.to = extent_of(grid, found, chosen.width)
  local units = (chosen.width or found.cell) and "metres"
    or found.extent_units
    or scale.likely_units(change.from, change.to)
  local range = found.top and ranges.checked(chosen.range or found.range or { 0, 1 })
  if range then
    change.gain, change.offset = (range[2] - range[1]) / found.top, range[1]
  end
  grid = codecs.set_ground(codecs.rescale(grid, change), { units = units, tiling = found.tiling })
  return grid,
    {
      voids = grid:stats().voids,
      to_scale = (found.to or chosen.width) ~= nil,
      range = range,
      may_be_feet = found.may_be_feet,
    }
end

---@param name string
---@return nb.Image
---@return table<string, string>
function load.image(name)
  local path = support.find(name)
  if formats.holds(paths.extension(path), "texture") then
    support.fail(
      ("cannot load '%s' as an image: nb.volume.load reads it, and `slice(0)` of that is flat"):format(name)
    )
  end
  -- The built-in pictures are recognised by their first bytes, so under any other name they are tried.
  local format = formats.reading(paths.extension(path), "image") or assert(formats.reading("png", "image"))
  return format.read.image(path)
end

---@param name string
---@param path string
---@param kind "volume"|"mesh"
---@return function
local function reader_of(name, path, kind)
  local format = formats.reading(paths.extension(path), kind)
  if not format then
    local endings = formats.endings(formats.readable(kind))
    support.fail(("cannot load a %s from '%s'; the name must end in %s"):format(kind, name, endings))
  end
  return assert(format).read[kind]
end

local RAW_RULES = assert(formats.reading("raw", "volume")).options --[[@as table]]
local CORNER = { type = "table", list = true }
local VOLUME_RULES = {
  size = { type = "integer|table", list = true },
  channels = { type = "integer", min = 1, max = 4 },
  type = RAW_RULES.type,
  byte_order = RAW_RULES.byte_order,
  range = scale.RULES.range,
  from = CORNER,
  to = CORNER,
}

---@param name string
---@param given? nb.VolumeLoadOptions
---@return nb.Volume|nb.Cubemap
function load.volume(name, given)
  local path, chosen = support.find(name), arguments.read(given, "nb.volume.load", VOLUME_RULES)
  return reader_of(name, path, "volume")(path, chosen)
end

---@param name string
---@return nb.Mesh
function load.mesh(name)
  local path = support.find(name)
  return reader_of(name, path, "mesh")(path)
end

return load
