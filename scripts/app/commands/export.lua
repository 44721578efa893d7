-- noisebox export: writes a sketch's exports, or its heights or mesh, and prints what it wrote.
local Output = require "app.output"
local export = require "app.export"
local host = require "app.host"
local lines = require "app.export.lines"
local paths = require "noisebox.core.paths"
local ranges = require "noisebox.files.terrain.ranges"
local status = require "app.status"
local support = require("noisebox.native").support
local sweep = require "app.sweep"
local tables = require "noisebox.core.tables"
local target = require "app.target"

local PREVIEW_SIZE = { 560, 420 }

---@param flag string
---@param wanted string
---@return number[]?
local function read_pair(flag, wanted)
  local text = host.options[flag]
  if not text then return nil end
  local first, second = text:match "^([^,]*),([^,]*)$"
  local pair = { tonumber(first or ""), tonumber(second or "") }
  if not (pair[1] and pair[2]) then
    status.refuse(("--%s must be %s, not '%s'"):format(flag, wanted, text))
  end
  return pair
end

---@return integer[]?
local function read_tile()
  local tile, counts = read_pair("tile", "a column and a row, such as 3,0"), host.options.tiles
  if not tile then return nil end
  if not counts then status.refuse "--tile needs --tiles, which says how many there are" end
  for axis = 1, 2 do
    tile[axis] = math.tointeger(tile[axis]) or -1
    if tile[axis] < 0 or tile[axis] >= counts[axis] then
      status.refuse(
        ("--tile must be from 0,0 to %d,%d, not %s"):format(counts[1] - 1, counts[2] - 1, host.options.tile)
      )
    end
  end
  return tile
end

---@return string[]?
local function read_inputs()
  local text, names = host.options.inputs, {}
  for name in (text or ""):gmatch "[^,%s]+" do
    names[#names + 1] = not tables.index_of(names, name) and name or nil
  end
  if text and not names[1] then status.refuse "--inputs needs the names of parameters, such as seed,warp" end
  return text and names
end

---@return export.Request
local function read_request()
  local given, range = host.options, read_pair("range", "two numbers, such as -1,1")
  local output = support.absolute(given.output)
  local is_folder = given.output:find "/$" or support.kind(output) == "folder"
  return {
    folder = is_folder and output or nil,
    file = not is_folder and output or nil,
    only = given.only,
    inputs = read_inputs(),
    engine = given.engine,
    resolution = given.resolution,
    tiles = given.tiles,
    tile = read_tile(),
    options = tables.merged(lines.prepare(not is_folder and output or nil), {
      range = range and status.refusing(ranges.checked, range),
      width = given.width,
      height = given.height,
      triangles = given.triangles,
      error = given.error,
      base = given.base,
    }),
  }
end

---@param report export.Report
local function print_report(report)
  for _, path in ipairs(report.paths) do
    host.write(support.shown(path) .. "\n")
  end
  for _, line in ipairs(report.settings) do
    host.write(line .. "\n")
  end
  for _, note in ipairs(report.notes) do
    host.write_error("noisebox: " .. note .. "\n")
  end
end

---@return integer
return function()
  local request, swept = read_request(), host.options.sweep
  local player = target.open(host.operands[1])
  local files <close> = Output.new(player)
  if not swept then
    if host.options.size then support.hint "--size is for pictures; --resolution sets an export's samples" end
    local report = export.run(player, request, files)
    files:commit()
    print_report(report)
    return status.OK
  end
  local sheet = request.folder and request.folder .. "/sheet.png"
    or paths.sibling(request.file, "-sheet", "png")
  local reports = {}
  sweep.run(player, files, swept, sheet, function(suffix)
    request.suffix = suffix
    reports[#reports + 1] = export.run(player, request, files)
    return player:picture(host.options.size or player.sketch.size or PREVIEW_SIZE)
  end)
  files:commit()
  for _, report in ipairs(reports) do
    print_report(report)
  end
  host.write(support.shown(sheet) .. "\n")
  return status.OK
end
