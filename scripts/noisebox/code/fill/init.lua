-- The function that fills a grid. Where the language vectorizes, it works out its noises a tile or a row at a time.
local e = require "noisebox.code.tracing.expression"
local evaluate = require "noisebox.code.steps.evaluate"
local naming = require "noisebox.code.noise.naming"
local programs = require "noisebox.code.steps.program"
local rows = require "noisebox.code.fill.rows"
local tables = require "noisebox.core.tables"
local tiles = require "noisebox.code.fill.tiles"
local trace = require "noisebox.code.tracing.trace"
local let, read, set = trace.let, trace.read, trace.set

---The arguments of a fill.
---@class code.Grid
---@field values code.Array
---@field width code.Expression
---@field height code.Expression
---@field corner code.Expression[]
---@field steps code.Expression[]

local WIDTH = rows.WIDTH
-- The tiles share this many rows, which is 32 KB of stack.
local ALL_ROWS, MOST_TILES, MOST_ROWS = 128, 16, 16
local MOST_TRIED = 64 -- noises, since each takes a walk over the program
local MOST_STEPS = 48 -- that lead to a noise's coordinates, since they are written out again for each noise
local X, Y = 1, 2 -- as a step's `axes`

---@param grid code.Grid
---@param column code.Expression
---@param row code.Expression
---@return code.Expression[]
local function place_of(grid, column, row)
  local point = { table.unpack(grid.corner) }
  for axis, index in ipairs { column, row } do
    point[axis] = point[axis] + e.convert(index, "real") * grid.steps[axis]
  end
  return point
end

---@param grid code.Grid
---@param column code.Expression
---@param row code.Expression
---@param channels code.Expression[]
local function store(grid, column, row, channels)
  local index = row * grid.width + column
  index = channels[2] and let("at", index * #channels) or index
  for k, channel in ipairs(channels) do
    set(read(grid.values, index + (k - 1)), channel)
  end
end

---The noises that can be worked out in bulk: those whose coordinates need no other source, or only earlier such noises.
---@param program code.Program
---@return code.Step[] by_tile
---@return code.Step[] by_row
---@return table<code.Step, code.TileMethod> methods
local function choose_noises(program)
  local plan, by_tile, by_row, known = programs.plan(program, program.values), {}, {}, {}
  local tried, methods = 0, {}
  for _, step in ipairs(plan.steps) do
    local is_noise = step.op == "noise" and not step.is_slope and step.axes & (X | Y) ~= 0
    tried = tried + (is_noise and 1 or 0)
    local needed = is_noise
      and #by_row < MOST_ROWS
      and tried <= MOST_TRIED
      and programs.plan(program, step.inputs, known).steps
    local source = needed
      and tables.find(needed, function(own)
        return programs.SOURCES[own.op] and not known[own]
      end)
    if needed and not source and #needed <= MOST_STEPS then
      local is_separable = not tables.find(needed, function(own)
        return known[own]
      end)
      for axis, input in ipairs(step.inputs) do
        is_separable = is_separable and input.axes & (X | Y) & ~(axis <= 2 and axis or 0) == 0
      end
      methods[step] = tiles.method(step.data, plan.is_delicate[step] or plan.is_cut[step])
      local list = is_separable and methods[step] and #by_tile < MOST_TILES and by_tile
        or rows.suit(step.data) and by_row
      known[step] = list and true or nil
      table.insert(list or {}, step)
    end
  end
  return by_tile, by_row, methods
end

---@param program code.Program
---@param grid code.Grid
---@param by_tile code.Step[]
---@param by_row code.Step[]
---@param methods table<code.Step, code.TileMethod>
local function fill_in_tiles(program, grid, by_tile, by_row, methods)
  local tile_height, arrays = math.min(64, ALL_ROWS // math.max(#by_tile, 1)), {}

  local function sample(results, left, top, i, j)
    local known = {}
    for step, array in pairs(arrays) do
      known[step] = read(array, array.count > WIDTH and j * WIDTH + i or i)
    end
    local place = place_of(grid, left + i, top + j)
    if #results == 1 and results[1].op == "coordinate" then return { place[results[1].axis] } end
    local point = trace.each("at_%s", #place, function(axis)
      return place[axis]
    end)
    return evaluate(program, results, point, known)
  end

  local function fill_tile(step, left, top, height)
    local name, zero = naming.name(step.data), e.of(0, "int")
    local lists = { trace.array(name .. "_xs", WIDTH), trace.array(name .. "_ys", tile_height) }
    local values = trace.array(name, WIDTH * tile_height)
    trace.count("i", 0, WIDTH, function(i)
      set(read(lists[1], i), sample({ step.inputs[1] }, left, top, i, zero)[1])
    end)
    trace.count("j", 0, tile_height, function(j)
      set(read(lists[2], j), sample({ step.inputs[2] }, left, top, zero, j)[1])
    end)
    local depths = sample({ table.unpack(step.inputs, 3) }, left, top, zero, zero)
    trace.call(
      tiles.define(step.data, step.number, methods[step]),
      { values, height, lists[1], lists[2], table.unpack(depths) }
    )
    arrays[step] = values
  end

  local function fill_row(step, left, top, j)
    local name = naming.name(step.data)
    local lists = e.each(#step.inputs, function(axis)
      return trace.array(("%s_%ss"):format(name, e.AXES[axis]), WIDTH)
    end)
    local values = trace.array(name, WIDTH)
    trace.count("i", 0, WIDTH, function(i)
      for axis, coordinate in ipairs(sample(step.inputs, left, top, i, j)) do
        set(read(lists[axis], i), coordinate)
      end
    end)
    trace.call(rows.define(step.data), { values, table.unpack(lists) })
    arrays[step] = values
  end

  local function each_tile(name, size, limit, body)
    local start = trace.var(name, e.of(0, "int"))
    trace.repeat_while(e.less(start, limit), function()
      local count =
        let(name == "top" and "rows" or "columns", e.choose(e.less(limit - start, size), limit - start, size))
      body(start, count)
      set(start, start + count)
    end)
  end

  each_tile("top", tile_height, grid.height, function(top, height)
    each_tile("left", WIDTH, grid.width, function(left, width)
      for _, step in ipairs(by_tile) do
        fill_tile(step, left, top, height)
      end
      trace.count("j", 0, height, function(j)
        for _, step in ipairs(by_row) do
          fill_row(step, left, top, j)
        end
        trace.count("i", 0, width, function(i)
          store(grid, left + i, top + j, sample(program.values, left, top, i, j))
        end)
      end)
    end)
  end)
end

---@param program code.Program
---@param value code.Function
---@return code.Function
return function(program, value)
  local parameters =
    { "values:array", "width:int", "height:int", table.unpack(e.AXES, 1, program.dimensions) }
  return trace.define {
    name = "fill",
    role = "fill",
    about = "Fills a grid row by row. The sample in column i of row j lies at x + i * step_x, y + j * step_y.",
    parameters = tables.append(parameters, { "step_x", "step_y" }),
    body = function(values, width, height, ...)
      local grid = { values = values, width = width, height = height, corner = { ... } }
      grid.steps = { table.remove(grid.corner, program.dimensions + 1), (table.remove(grid.corner)) }
      if trace.language().vectorizes then
        local by_tile, by_row, methods = choose_noises(program)
        if by_tile[1] or by_row[1] then return fill_in_tiles(program, grid, by_tile, by_row, methods) end
      end
      trace.count("j", 0, height, function(j)
        trace.count("i", 0, width, function(i)
          store(grid, i, j, { trace.call(value, place_of(grid, i, j)) })
        end)
      end)
    end,
  }
end
