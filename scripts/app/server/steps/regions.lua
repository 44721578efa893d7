-- Finds where a sketch samples each of its fields, by following the sampled ones down to their parts.
local native = require "noisebox.native"
local trace = require("app.host").trace
local default_of = native.support.default_of

local regions = {}

local USUAL_SPAN = 4 -- cells

---@class steps.Region
---@field from number[]
---@field to number[]
---@field z? number
---@field w? number
---@field is_guess? boolean The sketch is not known to sample the field there.

---@param region steps.Region
---@param move fun(coordinate: number, axis: integer): number
---@return steps.Region
local function moved(region, move)
  local from, to = region.from, region.to
  local z, w = region.z and move(region.z, 3), region.w and move(region.w, 4)
  return {
    from = { move(from[1], 1), move(from[2], 2) },
    to = { move(to[1], 1), move(to[2], 2) },
    z = z,
    w = w,
  }
end

local function elsewhere() end

---Where an operation reads its first input. The rest read theirs about where they are read themselves.
---@type table<string, fun(region: steps.Region, inputs: any[]): steps.Region?>
local MOVES =
  { at = elsewhere, cylinder = elsewhere, sphere = elsewhere, torus = elsewhere, octave = elsewhere }

function MOVES.translate(region, inputs)
  return moved(region, function(coordinate, axis)
    return coordinate - default_of(inputs[axis + 1] or 0)
  end)
end

function MOVES.scale(region, inputs)
  return moved(region, function(coordinate, axis)
    return coordinate / default_of(inputs[axis + 1] or 1)
  end)
end

function MOVES.frequency(region, inputs)
  return moved(region, function(coordinate)
    return coordinate * default_of(inputs[2])
  end)
end

---Visits each field of a graph once, and gives it what the visit of a field that uses it returned.
---@param field nb.Field
---@param given any
---@param visit fun(field: nb.Field, given: any, operation: string, parts: any): any, any For the first input, and for
---the others.
function regions.walk(field, given, visit)
  local queue, seen = { { field, given } }, { [field] = true }
  for _, next_one in ipairs(queue) do
    local operation, parts = trace.take_apart(next_one[1])
    local for_first, for_others = visit(next_one[1], next_one[2], operation, parts)
    for index, part in ipairs(type(parts) == "table" and parts or {}) do
      if native.type(part) == "field" and not seen[part] then
        queue[#queue + 1], seen[part] = { part, (select(math.min(index, 2), for_first, for_others)) }, true
      end
    end
  end
end

---Notes the region of a field and of its parts, unless they have one already.
---@param known table<nb.Field, steps.Region>
---@param field nb.Field
---@param sampled steps.Region
function regions.spread(known, field, sampled)
  if known[field] then return end
  regions.walk(field, sampled, function(part, region, operation, inputs)
    known[part] = known[part] or region
    if not (region and MOVES[operation]) then return region, region end
    return MOVES[operation](region, inputs), region
  end)
end

---A colour field is in no graph, but the channels that others read from it are.
---@param known table<nb.Field, steps.Region>
---@param field nb.Field
---@return steps.Region?
function regions.of_channels(known, field)
  local operation, parts = trace.take_apart(field)
  for _, part in ipairs(operation == "color" and parts or {}) do
    if known[part] then return known[part] end
  end
end

---A square that holds a few cells of the field's first noise.
---@param field nb.Field
---@return steps.Region
function regions.guess(field)
  local span = nil
  regions.walk(field, { from = { 0, 0 }, to = { 1, 1 } }, function(_, region, operation, parts)
    if operation == "noise" and region and not span then
      span = USUAL_SPAN / math.abs(parts * (region.to[1] - region.from[1]))
    end
    if not (region and MOVES[operation]) then return region, region end
    return MOVES[operation](region, parts), region
  end)
  span = span and span < 1e9 and span or USUAL_SPAN
  return { from = { 0, 0 }, to = { span, span }, is_guess = true }
end

return regions
