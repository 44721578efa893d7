-- Writes a field as tiles. Each is a window on one whole-world grid, so neighbours share their edges bit for bit.
local batch = require "app.batch"
local engines = require "noisebox.files.engines"
local heights = require "noisebox.files.heights"
local paths = require "noisebox.paths"
local scale = require "noisebox.files.scale"
local status = require "app.status"
local tables = require "noisebox.tables"

local tiles = {}

local LONGEST_SIDE = 16385

---Samples along each side of a tile.
---@param grid nb.Grid
---@param sampling nb.SampleOptions
---@param request export.Request
---@return integer[]
local function tile_size(grid, sampling, request)
  local counts, engine = assert(request.tiles), request.engine and engines.named(request.engine)
  local world = request.resolution and scale.size_for(grid, request.resolution) or { grid:size() }
  local size = {}
  for axis = 1, 2 do
    local steps = world[axis] - ((request.resolution or sampling.endpoint) and 1 or 0)
    if engine and not request.resolution then
      steps = counts[axis] * (engines.nearest_side(engine, steps // counts[axis] + 1) - 1)
    end
    local each = math.max(1, math.floor(steps / counts[axis] + 0.5))
    if engine and engine.strict then each = engines.nearest_side(engine, each + 1) - 1 end
    if steps ~= each * counts[axis] then
      local message = "%d samples do not make %d tiles that share their edges%s; --resolution %d would"
      local also = engine and engine.strict and " and suit " .. engine.title or ""
      status.refuse(message:format(steps + 1, counts[axis], also, each * counts[axis] + 1))
    end
    size[axis] = steps // counts[axis] + 1
    if size[axis] > LONGEST_SIDE then
      status.refuse(
        ("a tile would be %d samples wide, and the limit is %d; use more tiles"):format(
          size[axis],
          LONGEST_SIDE
        )
      )
    end
  end
  if engine and engine.square and size[1] ~= size[2] then
    status.refuse(
      ("%s takes square tiles, and these would be %d x %d"):format(engine.title, size[1], size[2])
    )
  end
  return size
end

---The options for every tile: one range and one scale, which no tile may choose for itself.
---@param grid nb.Grid
---@param format string
---@param chosen table
---@param counts integer[]
---@return table
local function shared_options(grid, format, chosen, counts)
  local range, reason = scale.known_range(grid, chosen)
  if not range and (heights.HAS_LEVELS[format] or chosen.height) then
    status.refuse(
      ("tiles need one range, but %s; give one, such as --range %s,%s"):format(reason, scale.suggestion(grid))
    )
  end
  local width = chosen.width or chosen.engine and (scale.default_width(grid) or scale.sides(grid))
  return tables.merged(chosen, { range = range, width = width and width / counts[1], tiles = counts })
end

---@param item export.Item
---@param path string
---@param chosen table
---@param request export.Request
---@param write fun(path: string, grid: nb.Grid, options: table)
---@return string? note
function tiles.write(item, path, chosen, request, write)
  local grid, format, counts = item.thing, paths.extension(path), assert(request.tiles)
  local field, step = grid:field()
  if not field then
    local message =
      "'%s' cannot be made in tiles: it goes through '%s', and tile by tile the edges would not meet"
    status.refuse(message:format(item.name, step))
  elseif not tables.index_of(heights.FORMATS, format) then
    status.refuse(("tiles are written as .%s, not .%s"):format(table.concat(heights.FORMATS, ", ."), format))
  end
  local sampling = grid:sampling()
  if sampling.window then
    sampling.endpoint, sampling.from, sampling.to = true, grid:extent()
  end
  local size, options = tile_size(grid, sampling, request), shared_options(grid, format, chosen, counts)
  sampling.endpoint, sampling.size = true, { counts[1] * (size[1] - 1) + 1, counts[2] * (size[2] - 1) + 1 }

  local engine, one = request.engine and engines.named(request.engine), request.tile
  batch.each("Tile", one and 1 or counts[1] * counts[2], function(number)
    local i, j = (number - 1) % counts[1], (number - 1) // counts[1]
    if one then
      i, j = one[1], one[2]
    end
    sampling.window = { i * (size[1] - 1), j * (size[2] - 1), size[1], size[2] }
    local suffix = engine and engine.south_first and ("_%d_%d"):format(i, counts[2] - 1 - j)
      or ("_x%d_y%d"):format(i, j)
    write(paths.sibling(path, suffix), field:sample(sampling), options)
    collectgarbage()
  end)
  local assumed = engine and not chosen.width and scale.default_width(grid)
  return assumed and ("the world was given no width, so it is %d m wide"):format(assumed) or nil
end

return tiles
