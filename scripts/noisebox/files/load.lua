-- Loads grids, images and meshes, and puts real terrain in metres.
local arguments = require "noisebox.arguments"
local native = require "noisebox.native"
local note = require "noisebox.files.note"
local paths = require "noisebox.paths"
local scale = require "noisebox.files.scale"
local support = native.support
local codecs = support.codecs

---What a reader found, and what is to be made of it.
---@class load.Found: files.Note
---@field top? integer The highest level, if the samples are levels.
---@field cell? number A guess at the distance between samples, in the units of the heights.

local load = {}

local RULES = {
  encoding = { choices = { "grey", "terrarium", "terrain-rgb" } },
  width = scale.RULES.width,
  range = scale.RULES.range,
}
local METRES_IN_DEGREE = 111195 -- on a sphere of the Earth's mean radius
local MAP_TILE_CELL, DEEPEST_TRENCH = 30, 11000

---@param east_west number In degrees.
---@param north_south number
---@param latitude number
---@return load.Found
local function geographic(east_west, north_south, latitude)
  local width = east_west * METRES_IN_DEGREE * math.cos(math.rad(latitude))
  return { from = { 0, 0 }, to = { width, north_south * METRES_IN_DEGREE } }
end

---@type table<string, fun(path: string, chosen: nb.GridLoadOptions): nb.Grid, load.Found>
local READERS = {}

function READERS.png(path, chosen)
  local grid, text, top = codecs.read_png_heights(path, chosen.encoding)
  if chosen.encoding and chosen.encoding ~= "grey" then
    local stats = grid:stats()
    if stats.count > 0 and math.max(-stats.min, stats.max) > DEEPEST_TRENCH then
      local message = "as %s, '%s' holds heights from %.0f to %.0f m; is that its encoding?"
      support.hint(message:format(chosen.encoding, support.shown(path), stats.min, stats.max))
    end
    return grid, { cell = MAP_TILE_CELL }
  end
  local found = note.read(text[note.PNG_KEY], ("the note in '%s'"):format(support.shown(path))) --[[@as load.Found]]
  found.top = top
  return grid, found
end

function READERS.raw(path)
  local beside = note.path_to_read(path)
  local found = beside and note.read(native.read(beside), ("'%s'"):format(support.shown(beside))) or {}
  ---@cast found load.Found
  found.top = 65535
  return codecs.read_raw(path, found.width and { found.width, found.height or found.width }), found
end
READERS.r16 = READERS.raw

function READERS.exr(path)
  local grid, text = codecs.read_exr(path)
  local stored = note.read(text, ("the note in '%s'"):format(support.shown(path)))
  return grid, { from = stored.from, to = stored.to }
end

function READERS.csv(path)
  return codecs.read_csv(path), {}
end

function READERS.hgt(path, chosen)
  local grid = codecs.read_hgt(path)
  -- Having no header, a tile that is cut short can still be a square.
  local samples = grid:size()
  if (samples - 1) % 1200 ~= 0 then
    local message = "'%s' is %d samples wide, where SRTM has 1201 or 3601; it may be cut short"
    support.hint(message:format(support.shown(path), samples))
  end
  local side, degrees = paths.stem(path):upper():match "([NS])(%d%d)[ _-]?[EW]%d%d%d"
  local south_edge = side and tonumber(degrees) * (side == "S" and -1 or 1)
  if south_edge and south_edge >= -90 and south_edge < 90 then
    return grid, geographic(1, 1, south_edge + 0.5)
  end
  if not chosen.width then
    support.hint(
      ("a name such as N44W072.hgt gives the latitude; '%s' is taken to lie on the equator"):format(
        support.shown(path)
      )
    )
  end
  return grid, geographic(1, 1, 0)
end

---Whether a cell is tiny, or a number of arc-minutes that is not round as a decimal, such as 0.08333.
---@param cell number
---@return boolean
local function is_angle(cell)
  local function is_whole(number)
    return math.abs(number - math.floor(number + 0.5)) < 0.01
  end
  return cell > 0 and (cell < 0.05 or cell < 1 and is_whole(cell * 60) and not is_whole(cell * 100))
end

function READERS.asc(path, chosen)
  local grid = codecs.read_asc(path)
  local from, to = grid:extent()
  local width, length = scale.sides(grid)
  -- The format names no unit. No survey in metres has such cells and a corner that could be a latitude.
  local cell = math.max(width, length) / math.max(math.max(grid:size()) - 1, 1)
  if is_angle(cell) and math.abs(from[1]) <= 360 and math.abs(from[2]) <= 90 and math.abs(to[2]) <= 90 then
    if not chosen.width then
      support.hint(
        ("the cells of '%s' are taken to be in degrees; `width` overrides that"):format(support.shown(path))
      )
    end
    return grid, geographic(width, length, (from[2] + to[2]) / 2)
  end
  return grid, { from = { 0, 0 }, to = { width, length } }
end

---@param path string
---@return boolean
function load.holds_heights(path)
  return READERS[paths.extension(path)] ~= nil
end

---@param grid nb.Grid
---@param found load.Found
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
  local path, chosen = support.find(name), arguments.read(given, "nb.grid.load", RULES)
  local format = paths.extension(path)
  if not READERS[format] then
    support.fail(
      ("cannot load heights from '%s'; the name must end in .png, .r16, .raw, .exr, .csv, .hgt or .asc"):format(
        name
      )
    )
  elseif chosen.encoding and format ~= "png" then
    support.fail(("an encoding is for PNG files, not '%s'"):format(name))
  end
  local grid, found = READERS[format](path, chosen)
  if chosen.range and not found.top then
    support.fail(("a range is for levels, and '%s' holds real heights"):format(name))
  end

  local change = { flip = found.first_row == "south" }
  change.from, change.to = extent_of(grid, found, chosen.width)
  local range = found.top and scale.checked_range(chosen.range or found.range or { 0, 1 })
  if range then
    change.gain, change.offset = (range[2] - range[1]) / found.top, range[1]
  end
  grid = codecs.rescale(grid, change)
  return grid, { voids = grid:stats().voids, to_scale = (found.to or chosen.width) ~= nil, range = range }
end

---@param name string
---@return nb.Image
---@return table<string, string>
function load.image(name)
  return codecs.read_image(support.find(name))
end

---@param name string
---@return nb.Mesh
function load.mesh(name)
  local path = support.find(name)
  if paths.extension(path) ~= "obj" then
    support.fail(("cannot load a mesh from '%s'; the name must end in .obj"):format(name))
  end
  return codecs.read_obj(path)
end

return load
