-- Makes seeded inputs for `t.same`, and looks for the simplest on which an answer fails.
local arguments = require "noisebox.core.arguments"
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"
local support = native.support

---How one argument is chosen. A generator's "value" is the seed that it is given.
---@class inputs.Source
---@field simple any[] The simplest first.
---@field draw fun(rng: nb.Random): any
---@field nearby fun(value: any): any[] Simpler ones that are close to a value, the simplest first.
---@field make? fun(rng: nb.Random): any

local inputs = {}

local SIMPLE_WHOLE = { 0, 1, 2, 3, -1, 4, 5, -2, 6, 7, 8, -3 }
local SIMPLE_REAL = { 0.0, 1.0, 0.5, 0.25, 0.75, 2.0, 1.5, -1.0, -0.5, -0.25, 0.1, 3.0, -1.5, -2.0 }
local SHARE_OF_SIMPLE = 0.15

---@param low number
---@param high number
---@param is_whole? boolean
---@return inputs.Source
local function range(low, high, is_whole)
  local kind = is_whole and "integer" or "number"
  low = arguments.expect(low, "an input's low end", kind)
  high = arguments.expect(high, "an input's high end", { type = kind, min = low })
  ---@param list number[]
  ---@return number[]
  local function inside(list)
    return tables.filter(list, function(value)
      return value >= low and value <= high
    end)
  end
  -- Few enough digits for a verdict to give the input exactly.
  local finest = 10.0 ^ (5 - math.floor(math.log(math.max(high - low, 1e-9), 10)))
  local ends = is_whole and { low, high } or { low + 0.0, high + 0.0 }
  return {
    simple = tables.append(inside(is_whole and SIMPLE_WHOLE or SIMPLE_REAL), ends),
    draw = function(rng)
      if is_whole then return rng:integer(low, high) end
      return math.max(ends[1], math.min(ends[2], (rng:range(low, high) * finest + 0.5) // 1 / finest))
    end,
    nearby = function(value)
      local near = {}
      for shift = is_whole and 62 or 0, 1, -1 do
        local smaller = value // (1 << shift)
        near[#near + 1] = smaller ~= near[#near] and smaller or nil
      end
      for _, parts in ipairs(is_whole and {} or { 1, 2, 4, 10, 100, 1000, 10000 }) do
        near[#near + 1] = (value * parts + 0.5) // 1 / parts
      end
      return inside(near)
    end,
  }
end

---@return any[]
local function none()
  return {}
end

---@param given any
---@return inputs.Source
local function read_source(given)
  if type(given) == "function" then
    return { simple = { 1 }, make = given, draw = range(1, 1 << 30, true).draw, nearby = none }
  end
  if type(given) == "table" and given.one_of then
    local choices = arguments.expect(given.one_of, "one_of", arguments.LIST)
    if #choices == 0 then support.fail "one_of needs at least one value" end
    local function draw(rng)
      return rng:pick(choices)
    end
    return { simple = choices, draw = draw, nearby = none }
  end
  if type(given) ~= "table" or #given ~= 2 then
    support.fail "each input must be { low, high }, { low, high, whole = true }, { one_of = { ... } } or a function"
  end
  local named = tables.merged(given)
  named[1], named[2] = nil, nil
  return range(given[1], given[2], arguments.read(named, "an input", { whole = { type = "boolean" } }).whole)
end

---@param sources inputs.Source[]
---@param chosen any[]
---@return fun(): ... Gives the arguments, afresh each time.
local function maker(sources, chosen)
  return function()
    local made = {}
    for i, source in ipairs(sources) do
      made[i] = chosen[i]
      if source.make then made[i] = source.make(native.random(chosen[i] + i)) end
    end
    return table.unpack(made, 1, #sources)
  end
end

---Puts a simpler value in place of each argument in turn, as long as the answer still fails.
---@param sources inputs.Source[]
---@param chosen any[]
---@param failure any
---@param try fun(make: function): any
---@return any failure
local function simplify(sources, chosen, failure, try)
  for _ = 1, math.min(#sources, 2) do
    for i, source in ipairs(sources) do
      for _, value in ipairs(tables.append(tables.merged(source.simple), source.nearby(chosen[i]))) do
        if value == chosen[i] then break end
        local other = tables.merged(chosen, { [i] = value })
        local found = try(maker(sources, other))
        if found then
          chosen, failure = other, found
          break
        end
      end
    end
  end
  return failure
end

---Tries the plain values of each range first, and then random ones, which are the same in every run.
---@generic F
---@param given any[] One entry for each argument.
---@param count integer
---@param try fun(make: function): F? Gives what is wrong at the arguments that `make` gives.
---@return F? failure At the simplest input that was found.
function inputs.search(given, count, try)
  local sources, rng, plain_rounds = tables.map(given, read_source), native.random(1), 0
  for _, source in ipairs(sources) do
    plain_rounds = math.max(plain_rounds, math.min(#source.simple, count // 2))
  end
  for round = 1, count do
    local chosen = {}
    for i, source in ipairs(sources) do
      if round <= plain_rounds and not source.make then
        chosen[i] = source.simple[(round - 1) % #source.simple + 1]
      elseif rng() < SHARE_OF_SIMPLE and not source.make then
        chosen[i] = rng:pick(source.simple)
      else
        chosen[i] = source.draw(rng)
      end
    end
    local failure = try(maker(sources, chosen))
    if failure then return simplify(sources, chosen, failure, try) end
  end
end

return inputs
