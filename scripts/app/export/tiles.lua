-- Writes a world as tiles. Each is a window on one whole-world grid, so neighbours agree bit for bit.
local batch = require "app.batch"
local codecs = require("noisebox.native").support.codecs
local engines = require "noisebox.files.engines"
local fitting = require "noisebox.files.engines.fitting"
local formats = require "noisebox.files.formats"
local items = require "app.export.items"
local meshes = require "noisebox.files.writing.meshes"
local normal_maps = require "noisebox.files.terrain.normal_maps"
local paths = require "noisebox.core.paths"
local ranges = require "noisebox.files.terrain.ranges"
local resolution = require "noisebox.files.terrain.resolution"
local scale = require "noisebox.files.terrain.scale"
local splat = require "noisebox.files.terrain.splat"
local status = require "app.status"
local tables = require "noisebox.core.tables"

local tiles = {}

local LONGEST_SIDE = 16385

---Tiles that share their edges.
---@param grid nb.Grid
---@param request export.Request
---@param engine? engines.Engine
---@return layouts.Layout
local function shared_edges(grid, request, engine)
  local counts, layout = assert(request.tiles), { land = {}, file = {} }
  local asked = request.resolution and resolution.size_for(grid, request.resolution)
  local own = codecs.lattice_steps(grid) or scale.times({ grid:size() }, 1)
  for axis = 1, 2 do
    local steps = asked and asked[axis] - 1 or own[axis]
    local each = math.max(1, math.floor(steps / counts[axis] + 0.5))
    if engine then each = engines.nearest_side(engine, each + 1) - 1 end
    if steps ~= each * counts[axis] and (asked or not engine) then
      local message = "%d samples do not make %d tiles that share their edges%s; --resolution %d would"
      local also = engine and " and suit " .. engine.title or ""
      status.refuse(message:format(steps + 1, counts[axis], also, each * counts[axis] + 1))
    end
    layout.land[axis], layout.file[axis] = each * counts[axis] + 1, each + 1
  end
  if engine and layout.file[1] ~= layout.file[2] then
    local message = "%s takes square tiles, and these would be %d x %d"
    status.refuse(message:format(engine.title, layout.file[1], layout.file[2]))
  end
  return layout
end

---@param item export.Item
---@param grid nb.Grid The item's own.
---@param chosen table
---@param request export.Request
---@return layouts.Layout
---@return 0|1 overlap Samples that a tile shares with the next.
local function layout_of(item, grid, chosen, request)
  local engine, terrain = chosen.engine and engines.named(chosen.engine), item.terrain
  if engine and terrain then
    grid, chosen = terrain.thing, tables.merged(terrain.options, request.options, { engine = chosen.engine })
  end
  if not (engine and engine.layout) then return shared_edges(grid, request, engine), 1 end
  return status.refusing(fitting.layout, grid, chosen, request.resolution, request.tiles), 0
end

---The options for every tile: one range, one scale and one set of colours, which no tile may choose for itself.
---@param item export.Item
---@param grid nb.Grid
---@param format string
---@param chosen table
---@param layout layouts.Layout
---@return table
local function shared_options(item, grid, format, chosen, layout)
  local range, reason = ranges.known(grid, chosen)
  local has_levels = item.kind == "grid" and formats.holds(format, "levels", "print", "texture")
  if not range and (has_levels or chosen.height and item.kind ~= "splat") then
    status.refuse(
      ("tiles need one range, but %s; give one, such as --range %s,%s"):format(
        reason,
        ranges.suggestion(grid)
      )
    )
  end
  local options, sides =
    tables.merged(chosen, { range = range, layout = layout }), { scale.whole_sides(grid) }
  local across, down =
    (layout.file[1] - 1) / (layout.land[1] - 1), (layout.file[2] - 1) / (layout.land[2] - 1)
  -- A print's width is that of its longer side.
  if formats.holds(format, "print") then
    across = math.max(across * sides[1], down * sides[2]) / math.max(sides[1], sides[2])
  end
  local width = chosen.width
    or chosen.engine and not formats.holds(format, "print") and (scale.default_width(grid) or sides[1])
  options.width = width and width * across or nil
  if formats.holds(format, "scene") then options.colors = chosen.colors or meshes.shown_colors(grid) end
  return options
end

---@param item export.Item
---@param format string
---@param chosen table
---@return string? reason
function tiles.obstacle(item, format, chosen)
  local grids = items.grids(item)
  if not grids[1] then return "it is no grid, normal map or splat" end
  for _, grid in ipairs(grids) do
    if not codecs.lattice_steps(grid) then
      return ("it goes through '%s', and tile by tile the edges would not meet"):format(
        select(2, grid:field())
      )
    end
  end
  if formats.holds(format, "contours") then return "contours are drawn whole" end
  if not formats.holds(format, "scene", "print") then return nil end
  if chosen.texture then return "its texture covers the whole world" end
  if chosen.triangles or chosen.error then return "simplified one by one, the edges would not meet" end
end

---@param item export.Item
---@param options table
---@param cut fun(grid: nb.Grid): nb.Grid
---@return any tile
---@return table options
local function cut_out(item, options, cut)
  options = tables.merged(options)
  options.colors = options.colors
    and tables.map(options.colors, function(rule)
      return tables.merged(
        rule,
        { values = rule.values and cut(rule.values), mask = rule.mask and cut(rule.mask) }
      )
    end)
  if item.kind == "splat" then return splat.changed(item.thing, cut), options end
  if item.kind == "grid" then return cut(item.thing), options end
  local recipe = assert(item.normals)
  return normal_maps.new(cut(recipe.grid), tables.merged(recipe.options, { wrap = false })), options
end

---@param item export.Item It has no obstacle.
---@param path string
---@param chosen table
---@param request export.Request
---@param write fun(path: string, tile: any, options: table)
---@return string[] notes
function tiles.write(item, path, chosen, request, write)
  local grid, format, counts = items.grids(item)[1], paths.extension(path), assert(request.tiles)
  local is_mesh = formats.holds(format, "scene", "print")
  local layout, overlap = layout_of(item, grid, is_mesh and {} or chosen, request)
  local size, land, notes = layout.file, layout.land, {}
  if math.max(size[1], size[2]) > LONGEST_SIDE then
    local message = "a tile would be %d samples wide, and the limit is %d; use more tiles"
    status.refuse(message:format(math.max(size[1], size[2]), LONGEST_SIDE))
  end
  local options = shared_options(item, grid, format, chosen, layout)
  local engine, one = chosen.engine and engines.named(chosen.engine), request.tile

  batch.each("Tile", one and 1 or counts[1] * counts[2], function(number)
    local i, j = table.unpack(one or { (number - 1) % counts[1], (number - 1) // counts[1] })
    local window = { i * (size[1] - overlap), j * (size[2] - overlap), size[1], size[2] }
    local suffix = engine and engine.tile_suffix and engine.tile_suffix(i, j, counts)
      or ("_x%d_y%d"):format(i, j)
    options.tile = { offset = { i - (counts[1] - 1) / 2, j - (counts[2] - 1) / 2 }, suffix = suffix }
    write(
      paths.sibling(path, suffix),
      cut_out(item, options, function(whole)
        return codecs.remake(whole, land, window) or whole
      end)
    )
    collectgarbage()
  end)

  if
    engine
    and item.kind == "grid"
    and not chosen.mask
    and not chosen.width
    and scale.default_width(grid)
  then
    notes[1] = ("the world was given no width, so it is %d m wide"):format(scale.default_width(grid))
  end
  if overlap == 0 then
    local note = "%s lays tiles side by side, so the world has %d x %d samples, and each tile %d x %d"
    notes[#notes + 1] = note:format(assert(engine).title, land[1], land[2], size[1], size[2])
  end
  return notes
end

return tiles
