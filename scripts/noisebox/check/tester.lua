-- The table `t` that a check is given.
local Figures = require "noisebox.check.figures"
local arguments = require "noisebox.core.arguments"
local compare = require "noisebox.check.compare"
local publish = require "noisebox.core.publish"
local stored = require "noisebox.check.stored"
local support = require("noisebox.native").support
local brief, exact = Figures.brief, compare.exact

---@class check.Record
---@field figures check.Figures
---@field failure? check.Result The first.
---@field is_used? boolean Whether anything has been claimed or measured.
---@field sweep string Names the seeds being tried, such as " (seed 7)".
---@field refuse_false fun(place: string?, result: any) Fails if that is what a body returned.

local Tester = {}

local TOLERANCE = { type = "number", min = 0 }

---@param value any
---@param name string
local function expect_number(value, name)
  if type(value) ~= "number" then arguments.expect(value, name, "number") end
end

---@param keep_going boolean
---@param home? string The check's place, for when none of the script's lines is running.
---@param extend? fun(t: table, record: check.Record) May add to its functions, or replace them.
---@return nb.Tester
---@return check.Record
function Tester.new(keep_going, home, extend)
  local record = { figures = Figures.new(), sweep = "" }

  ---@class nb.Tester
  local t = {}

  ---@param label? string
  ---@param text string
  ---@param details? { expected: string, actual: string }
  ---@param place? string
  local function fail(label, text, details, place)
    place = place or support.place() or home
    local message = (place and place .. ": " or "") .. (label and label .. ": " or "") .. text .. record.sweep
    record.failure = record.failure
      or { message = message, expected = details and details.expected, actual = details and details.actual }
    if not keep_going then error(message, 0) end
  end

  function record.refuse_false(place, result)
    if result ~= false then return end
    fail(nil, "the function returned false; state a claim with t.ok(claim), not by returning it", nil, place)
  end

  ---@param label any
  ---@param value any
  ---@param bound? fun(): string
  ---@param difference? check.Difference
  local function judge(label, value, bound, difference)
    if label ~= nil then
      label = tostring(arguments.expect(label, "the label", "string|number"))
      record.figures:add(label, value, difference == nil, bound)
    end
    if not difference then return end
    local where = difference.where == "" and "" or "at " .. difference.where .. ", "
    fail(label, ("%sexpected %s, got %s"):format(where, difference.expected, difference.actual), difference)
  end

  ---Passes unless the value is false or nil.
  ---@param value any
  ---@param label? string A labelled figure is shown on a pass too.
  function t.ok(value, label)
    judge(label, value, nil, not value and { where = "", expected = "true", actual = exact(value) } or nil)
  end

  ---Passes if the two are equal: tables by their contents, grids and images bit for bit.
  ---@param actual any
  ---@param expected any
  ---@param label? string
  function t.equal(actual, expected, label)
    judge(label, actual, function()
      return "= " .. brief(expected)
    end, compare.difference(actual, expected, 0))
  end

  ---Passes if two numbers, two grids, or two tables of them, differ by no more than the tolerance. NaN never passes,
  ---but two grids may have the same voids.
  ---@param actual number|nb.Grid|table
  ---@param expected number|nb.Grid|table
  ---@param tolerance number
  ---@param label? string
  function t.near(actual, expected, tolerance, label)
    if type(expected) ~= "number" then
      arguments.expect(expected, "the expected value", "number|grid|table")
    end
    local difference =
      compare.difference(actual, expected, arguments.expect(tolerance, "the tolerance", TOLERANCE))
    if difference then difference.expected = difference.expected .. " ± " .. brief(tolerance) end
    judge(label, actual, function()
      return brief(expected) .. " ± " .. brief(tolerance)
    end, difference)
    if label and expected == 0 then record.figures:expect_zero(tostring(label), tolerance) end
  end

  ---Passes if a number lies from `low` to `high`, ends included. Either end may be infinite.
  ---@param value number
  ---@param low number
  ---@param high number
  ---@param label? string
  function t.within(value, low, high, label)
    expect_number(low, "low")
    expect_number(high, "high")
    ---@param write fun(value: number): string
    ---@return string
    local function bound(write)
      if low == -math.huge then return "≤ " .. write(high) end
      return high == math.huge and "≥ " .. write(low) or write(low) .. " to " .. write(high)
    end
    local is_within = type(value) == "number" and value >= low and value <= high
    judge(label, value, function()
      return bound(brief)
    end, not is_within and { where = "", expected = bound(exact), actual = exact(value) } or nil)
  end

  ---Reports a figure without judging it, and gives it back.
  ---@generic T
  ---@param label string
  ---@param value T
  ---@return T
  function t.measure(label, value)
    record.figures:add(arguments.expect(label, "the label", "string"), value)
    return value
  end

  ---Calls `body(seed)` for each seed from `first` to `last`. A failure, an error or a limit names the seed.
  ---@param first integer
  ---@param last integer
  ---@param body fun(seed: integer)
  function t.seeds(first, last, body)
    first = arguments.expect(first, "the first seed", "integer")
    last = arguments.expect(last, "the last seed", { type = "integer", min = first })
    arguments.expect(body, "what t.seeds calls", "function")
    local outer, place = record.sweep, support.place(body)
    for seed = first, last do
      record.sweep = ("%s (seed %d)"):format(outer, seed)
      support.remark(record.sweep)
      record.refuse_false(place, body(seed))
    end
    record.sweep = outer
    support.remark(outer)
  end

  ---Passes if `body` raises an error whose message holds the text, and gives the message.
  ---@param body function
  ---@param text? string
  ---@return string
  function t.fails(body, text)
    text = arguments.expect(text, "the text", { type = "string", default = "" })
    local ok, message = xpcall(arguments.expect(body, "what t.fails calls", "function"), support.explain)
    -- Every message starts with a file's name, which is no sign that it is the right one.
    local said = not ok and (text:find ":%d" and message or message:gsub("^[^\n]-:%d+: ", ""))
    if not (said and said:find(text, 1, true)) then
      local expected = text == "" and "an error" or "an error that says " .. exact(text)
      judge(nil, nil, nil, { where = "", expected = expected, actual = ok and "no error" or exact(message) })
    end
    return ok and "" or message
  end

  ---Compares with `expected/NAME.exr` or `expected/NAME.png` beside the check, and saves a picture of any difference
  ---under --out. With --update, stores it instead.
  ---@param name string
  ---@param thing nb.Grid|nb.Image
  ---@param tolerance? number For each sample, or in levels of 255 for an image; default 0.
  function t.matches(name, thing, tolerance)
    tolerance = arguments.expect(tolerance or 0, "the tolerance", TOLERANCE)
    local comparison = stored.match(name, thing, tolerance)
    if comparison.stored then
      record.figures:add(name, "stored")
      return
    end
    if comparison.largest then
      record.figures:add(
        name .. ": largest difference",
        comparison.largest,
        not comparison.problem,
        function()
          return "≤ " .. brief(tolerance)
        end
      )
    end
    if comparison.problem then fail(name, comparison.problem) end
  end

  if extend then extend(t, record) end
  for name, assertion in pairs(t) do
    t[name] = function(first, ...)
      if rawequal(first, record.t) then support.fail(("write t.%s(...), with a dot"):format(name)) end
      record.is_used = record.is_used or name ~= "seeds"
      return assertion(first, ...)
    end
  end
  record.t = publish(t, "t")
  return record.t, record
end

return Tester
