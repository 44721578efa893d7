-- Decides how an exercise's answers are pictured, and samples one. With no `picture` declared, it goes by what the
-- solution is, and by the calls that the check makes of it.
local Calls = require "noisebox.check.exercise.calls"
local native = require "noisebox.native"
local phrases = require "noisebox.check.exercise.phrases"
local tables = require "noisebox.core.tables"

---@class samples.Plan: nb.ExercisePicture
---@field of fun(answer: any): any Gives the thing to show.
---@field from? number|number[] A number for a curve.
---@field to? number|number[]
---@field whole? boolean
---@field about? string Says what is shown, such as "lerp(2, 3, x)".
---@field places? integer[] Which of a call's arguments are x and y.
---@field rows? exercise.Call[] For a table, if there is nothing better to show.

---One of these is set.
---@class samples.Sample
---@field curve? { x: number[], y: number[], is_dots?: boolean }
---@field grid? nb.Grid
---@field image? nb.Image
---@field extent? { from: number[], to: number[] } With the image of a colour field.
---@field texts? string[]

local samples = {}

local CURVE_POINTS, MAP_SIDE, MOST_DOTS, MOST_CELLS, WIDEST_MAP, MOST_ROWS = 321, 200, 2000, 32, 8, 8
local MOST_ERRORS = 50
local VOID = 0 / 0
local PICTURES = { field = true, ["color field"] = true, grid = true, image = true }

---@param value any
---@return number
local function as_number(value)
  if type(value) == "boolean" then return value and 1 or 0 end
  return type(value) == "number" and math.abs(value + 0.0) < 1e30 and value or VOID
end

---@param value any
---@return boolean
local function is_picture(value)
  return PICTURES[native.type(value)] or type(value) == "table" and #value > 4 and type(value[1]) == "number"
end

---@param calls exercise.Call[]
---@param place integer
---@return { place: integer, low: number, high: number, is_whole: boolean }?
local function span_of(calls, place)
  local span = { place = place, low = math.huge, high = -math.huge, is_whole = true }
  for _, call in ipairs(calls) do
    local value = call.arguments[place]
    if type(value) == "number" and as_number(value) == value then
      span.low, span.high = math.min(span.low, value), math.max(span.high, value)
      span.is_whole = span.is_whole and math.type(value) == "integer"
    end
  end
  return span.low <= span.high and span or nil
end

---The one or two arguments that make the best axes: those that vary, and of them, those that are not whole numbers.
---@param call exercise.Call
---@param all exercise.Call[]
---@return table[] spans
local function axes_of(call, all)
  local alike = tables.filter(all, function(other)
    return other.callee.key == call.callee.key and (other.callee.call == nil) == (call.callee.call == nil)
  end)
  local ranks = { {}, {}, {} }
  for place = 1, call.arguments.n do
    local span = type(call.arguments[place]) == "number" and span_of(alike, place)
    if span then table.insert(ranks[not span.is_whole and 1 or span.low < span.high and 2 or 3], span) end
  end
  local best = ranks[1][1] and ranks[1] or ranks[2][1] and ranks[2] or ranks[3]
  if call.arguments.n == 2 and #best == 1 and #ranks[1] + #ranks[3] == 2 and ranks[1][1] then
    best = { span_of(alike, 1), span_of(alike, 2) } -- as after noise(0.5, 1)
  end
  -- As in lerp(a, b, t) and hash(seed, i, j), where the first ones are settings.
  if #best > 2 and best[1].is_whole then return { best[#best - 1], best[#best] } end
  return { best[1], best[2] }
end

---Round ends, no further apart than a picture can show.
---@param span table
---@param widest number
---@return number from
---@return number to
local function window_of(span, widest)
  local low, high = span.low, span.high
  local is_small = low < high and math.max(math.abs(low), math.abs(high)) < 0.1
  if not is_small then
    low, high = math.floor(low), math.ceil(high)
  end
  if high - low <= widest then return low, high > low and high or low + 1 end
  low = math.max(low, math.min(0, high - widest))
  return low, low + widest
end

---@param call exercise.Call
---@param spans table[]
---@return samples.Plan
local function plan_of_arguments(call, spans)
  local x, y = spans[1].place, spans[2] and spans[2].place
  local whole = spans[1].is_whole and (not y or spans[2].is_whole) and spans[1].high - spans[1].low > 1
  local plan = { whole = whole, places = { x, y } }
  if y then
    local left, right = window_of(spans[1], whole and MOST_CELLS - 1 or WIDEST_MAP)
    local top, bottom = window_of(spans[2], whole and MOST_CELLS - 1 or WIDEST_MAP)
    plan.from, plan.to = { left, top }, { right, bottom }
  else
    plan.from, plan.to = window_of(spans[1], whole and 2 * MOST_CELLS or math.huge)
  end
  local given = tables.merged(call.arguments, { [x] = "\1" }, y and { [y] = "\2" } or nil)
  plan.about = Calls.text({ callee = call.callee, arguments = given }):gsub('" "', "x", 1):gsub('" "', "y", 1)
  function plan.of(answer)
    local callee = Calls.callee_in(call, answer)
    return function(at_x, at_y)
      given[y or x] = at_y
      given[x] = at_x
      return callee(table.unpack(given, 1, given.n))
    end
  end
  return plan
end

---@param answer any
---@return any
local function itself(answer)
  return answer
end

---@param picture nb.ExercisePicture
---@param solution any
---@param calls exercise.Call[] Those that the check makes of the solution.
---@param failed? exercise.Call Shown, if it is like them.
---@return samples.Plan
function samples.plan(picture, solution, calls, failed)
  if picture.of or picture.from or is_picture(solution) then
    local places = not picture.of and { 1, type(picture.from) == "table" and 2 or nil } or nil
    return tables.merged(picture, { of = picture.of or itself, places = places })
  end
  local call = calls[#calls]
  if call and failed and failed.callee.key == call.callee.key and failed.arguments.n == call.arguments.n then
    if (failed.callee.call == nil) == (call.callee.call == nil) then
      call = { callee = failed.callee, arguments = failed.arguments, results = call.results }
    end
  end
  local result = call and call.results and call.results[1]
  if is_picture(result) then
    local function of(answer)
      return Calls.repeated(call, answer)
    end
    return { of = of, about = Calls.text(call) }
  end
  local spans = (type(result) == "number" or type(result) == "boolean") and axes_of(call, calls) or {}
  if spans[1] then return plan_of_arguments(call, spans) end
  for key, member in pairs(type(solution) == "table" and solution or {}) do
    local function of(answer)
      return answer[key]
    end
    if is_picture(member) then return { of = of, about = tostring(key) } end
  end
  return { of = itself, rows = table.move(calls, 1, math.min(#calls, MOST_ROWS), 1, {}) }
end

---Where the function gives no number there is a gap. After many errors it is not asked again.
---@param body function|nb.Field
---@return fun(x: number, y?: number): number
local function forgiving(body)
  local errors = 0
  return function(...)
    if errors > MOST_ERRORS then return VOID end
    local worked, value = pcall(body --[[@as function]], ...)
    errors = errors + (worked and 0 or 1)
    return worked and as_number(value) or VOID
  end
end

---@param body function
---@param from number
---@param to number
---@param whole? boolean
---@return samples.Sample
local function sample_curve(body, from, to, whole)
  local curve, at = { x = {}, y = {}, is_dots = whole }, forgiving(body)
  for i = 1, whole and math.min(math.floor(to - from) + 1, MOST_DOTS) or CURVE_POINTS do
    curve.x[i] = whole and math.floor(from) + i - 1 or from + (to - from) * (i - 1) / (CURVE_POINTS - 1)
    curve.y[i] = at(curve.x[i])
  end
  return { curve = curve }
end

---@param thing function|nb.Field
---@param from number[]
---@param to number[]
---@param whole? boolean
---@return samples.Sample
local function sample_map(thing, from, to, whole)
  local wide, tall = to[1] - from[1], to[2] - from[2]
  local scale = (MAP_SIDE - 1) / math.max(wide, tall)
  if whole then scale = math.min(scale, 1) end
  local columns, rows =
    math.max(math.floor(wide * scale + 1.5), 2), math.max(math.floor(tall * scale + 1.5), 2)
  if native.type(thing) == "field" and not whole then
    local sampled, grid = pcall(thing.sample, thing, { size = { columns, rows }, from = from, to = to })
    if sampled then return { grid = grid } end
  end
  -- Each whole number gets a square of its own, with the number at its middle.
  local rim, at = whole and 0.5 or 0, forgiving(thing)
  local extent = { from = { from[1] - rim, from[2] - rim }, to = { to[1] + rim, to[2] + rim } }
  local grid = native.grid.new(columns, rows, extent):map(function(_, i, j)
    local x, y = from[1] + wide * i / (columns - 1), from[2] + tall * j / (rows - 1)
    if whole then return at(math.floor(x + 0.5), math.floor(y + 0.5)) end
    return at(x, y)
  end)
  return { grid = grid }
end

---@param color nb.ColorField
---@param from any
---@param to any
---@return samples.Sample
local function sample_colors(color, from, to)
  if type(from) ~= "table" or type(to) ~= "table" then
    from, to = { 0, 0 }, { 4, 4 }
  end
  local wide, tall = to[1] - from[1], to[2] - from[2]
  local scale = 2 * MAP_SIDE / math.max(wide, tall)
  local size = { math.ceil(wide * scale), math.ceil(tall * scale) }
  return { image = color:sample { size = size, from = from, to = to }, extent = { from = from, to = to } }
end

---@param plan samples.Plan
---@param answer any
---@return samples.Sample
local function sample_rows(plan, answer)
  local texts = tables.map(plan.rows, function(call)
    local results = table.pack(pcall(Calls.repeated, call, answer))
    if not results[1] then return "an error" end
    return results.n == 1 and "nothing" or phrases.values(table.pack(table.unpack(results, 2, results.n)))
  end)
  return { texts = texts[1] and texts or { phrases.value(answer) } }
end

---Raises an error if the plan's `of` does.
---@param plan samples.Plan
---@param answer any
---@return samples.Sample? sample Nil if it is nothing that can be shown.
function samples.take(plan, answer)
  if plan.rows then return sample_rows(plan, answer) end
  local thing = plan.of(answer)
  local kind, from, to = native.type(thing), plan.from, plan.to
  if kind == "grid" or kind == "image" then return { [kind] = thing } end
  if kind == "color field" then return sample_colors(thing, from, to) end
  if kind == "table" and not getmetatable(thing) then
    local function item(i)
      return thing[i]
    end
    if #thing < 2 then return nil end
    local sample = sample_curve(item, 1, #thing, true)
    sample.curve.is_dots = plan.whole or #thing <= 2 * MOST_CELLS
    return sample
  end
  if kind ~= "field" and kind ~= "function" and kind ~= "table" then return nil end
  if type(from) == "number" or not from and kind ~= "field" then
    return sample_curve(thing, from or 0, to --[[@as number]] or 1, plan.whole)
  end
  return sample_map(
    thing,
    from --[[@as number[] ]] or { 0, 0 },
    to --[[@as number[] ]] or { 4, 4 },
    plan.whole
  )
end

return samples
