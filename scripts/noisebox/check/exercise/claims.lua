-- The `t` of an exercise's check: an ordinary one with two more claims, whose failures are put in a beginner's words.
local Calls = require "noisebox.check.exercise.calls"
local arguments = require "noisebox.core.arguments"
local difference = require "noisebox.check.exercise.difference"
local inputs = require "noisebox.check.exercise.inputs"
local native = require "noisebox.native"
local phrases = require "noisebox.check.exercise.phrases"
local support = native.support

---What is known of one run of a check.
---@class exercise.Trial
---@field calls exercise.Calls
---@field answer any
---@field solution any
---@field has_claimed? boolean
---@field fault? exercise.Fault The first claim that failed.

---@class exercise.Fault
---@field text? string Nil if the tester's own message will do.
---@field call? exercise.Call At which it showed.
---@field point? number[]

---@class nb.SameOptions
---@field tolerance? number How far numbers may differ. By default a billionth of their size, or of 1; for fields and
---grids, a hundred-thousandth. For an image, 1 is from black to white.
---@field count? integer How many inputs to try; default 200.
---@field name? string What a verdict calls the function; by default, the call that was made of the answer.

---How to choose one argument: `{ low, high }`, `{ low, high, whole = true }`, `{ one_of = { a, b } }`, or a function
---that makes it from a generator.
---@alias nb.Input table|fun(rng: nb.Random): any

local claims = {}

local LONGEST_REFUSAL = 400
local SAME_RULES = {
  tolerance = { type = "number", min = 0 },
  count = { type = "integer", min = 1, max = 1e6, default = 200 },
  name = { type = "string" },
}
local PLAIN = { number = true, string = true, boolean = true }
local WORTH_SAYING = 1e-4 -- a smaller tolerance only allows for rounding

---@param given? number
---@return exercise.Tolerance
local function tolerance_of(given)
  return function(wanted, is_sample)
    if math.abs(wanted + 0.0) == math.huge then return 0 end
    if given or math.type(wanted) == "integer" and math.abs(wanted) > 1e6 then return given or 0 end
    return (is_sample and 1e-5 or 1e-9) * math.max(1, math.abs(wanted))
  end
end

---@param call? exercise.Call
---@param value any
---@return boolean
local function came_from(call, value)
  local result = call and call.results and call.results[1]
  return call ~= nil
    and call.results ~= nil
    and (rawequal(result, value) or result ~= result and value ~= value)
end

---For a claim that does not say by itself where the answer went wrong.
---@param trial exercise.Trial
---@param text string
---@return exercise.Fault
local function with_example(trial, text)
  local call, kind = trial.calls.last, native.type(trial.solution)
  if call and call.results then
    local given = call.results.n == 0 and "nothing; is a `return` missing?"
      or phrases.values(call.results) .. "."
    return {
      text = ("%s The last thing tried was %s, which gave %s"):format(text, Calls.text(call), given),
      call = call,
    }
  end
  local found = (kind == "field" or kind == "color field" or kind == "grid" or kind == "image")
    and difference.find(trial.answer, trial.solution, tolerance_of())
  if not (found and found.part) then return { text = text } end
  local given, right = phrases.apart(found.actual, found.wanted)
  local example = "%s For example, %s is %s, and the target's is %s."
  return { text = example:format(text, found.part, given, right), point = found.point }
end

---@param trial exercise.Trial
---@param value any What was judged.
---@param found exercise.Difference
---@param label? string|number
---@param wanted_text? string
---@return exercise.Fault
local function fault_of(trial, value, found, label, wanted_text)
  local call = trial.calls.last
  label = label and tostring(label)
  if came_from(call, value) then
    ---@cast call exercise.Call
    local own = Calls.text(call)
    local is_call = label and label:find "^[%w_.]+%(.*%)$"
    local heading = label and not is_call and label .. ": " or ""
    local text = heading .. difference.sentence(is_call and label or own, "gives", found, wanted_text)
    return { text = text, call = call, point = found.point }
  end
  if rawequal(value, trial.answer) and PLAIN[type(value)] then
    -- The wanted value would be the whole solution.
    local is_measured = type(value) == "number" and type(found.wanted) == "number" and value == value
    local how = is_measured and (value < found.wanted and "too small" or "too large") or "not right yet"
    return { text = ("Your answer is %s, which is %s."):format(phrases.value(value), how) }
  end
  local is_answer = rawequal(value, trial.answer)
  local subject = is_answer and "Your answer" or label or "A value that the check worked out from your answer"
  local text = difference.sentence(subject, "is", found, wanted_text)
  if is_answer or label and label:find "%(.*%)" then return { text = text, point = found.point } end
  return with_example(trial, text)
end

---For each of the tester's claims, what to say when it fails.
---@type table<string, fun(trial: exercise.Trial, ...): exercise.Fault>
local WORDINGS = {}

function WORDINGS.ok(trial, _, label)
  return with_example(
    trial,
    label and ("Not true yet: %s."):format(label) or "Your answer does not pass yet."
  )
end

function WORDINGS.near(trial, actual, wanted, tolerance, label)
  local found = difference.find(actual, wanted, tolerance_of(tolerance))
  if not found then return WORDINGS.ok(trial, false, label) end
  local wanted_text = tolerance >= WORTH_SAYING
    and type(found.wanted) == "number"
    and ("%s, give or take %s"):format(phrases.number(found.wanted), phrases.number(tolerance))
  return fault_of(trial, actual, found, label, wanted_text or nil)
end

function WORDINGS.equal(trial, actual, wanted, label)
  return WORDINGS.near(trial, actual, wanted, 0, label)
end

function WORDINGS.within(trial, value, low, high, label)
  local text = low == -math.huge and "at most " .. phrases.number(high)
    or high == math.huge and "at least " .. phrases.number(low)
    or ("between %s and %s"):format(phrases.number(low), phrases.number(high))
  return fault_of(trial, value, { actual = value, wanted = low }, label, text)
end

function WORDINGS.fails(trial)
  return with_example(trial, "Your answer should stop with a particular error here, and it does not.")
end

function WORDINGS.matches(trial)
  return with_example(trial, "Your picture differs from the target.")
end

---@param trial exercise.Trial
---@param answer function|nb.Field
---@param wanted function|nb.Field
---@param make function Gives the arguments.
---@param options nb.SameOptions
---@return exercise.Fault?
local function fault_at(trial, answer, wanted, make, options)
  local before = trial.calls.last
  local given = table.pack(answer(make()))
  local call = trial.calls.last ~= before and trial.calls.last or nil
  local right = table.pack(wanted(make()))
  for i = 1, math.max(right.n, 1) do
    local found = difference.find(given[i], right[i], tolerance_of(options.tolerance))
    if found then
      local input, subject = table.pack(make()), nil
      if not options.name and came_from(call, given[1]) then subject = Calls.text(assert(call)) end
      subject = subject or ("%s(%s)"):format(options.name or "answer", phrases.values(input, 10))
      if right.n > 1 then found.part = (found.part and found.part .. " of " or "") .. "result " .. i end
      local is_place = not call and type(input[1]) == "number"
      return {
        text = difference.sentence(subject, "gives", found),
        call = call,
        point = found.point or is_place and input or nil,
      }
    end
  end
end

---@param value any
---@return boolean
local function has_only_functions(value)
  if type(value) ~= "table" then return type(value) == "function" end
  for _, member in pairs(value) do
    if type(member) ~= "function" then return false end
  end
  return next(value) ~= nil
end

---The fault for a check that called `assert` or `error`.
---@param trial exercise.Trial
---@param message string
---@return exercise.Fault
function claims.refusal(trial, message)
  local text = phrases.excerpt(message:gsub("^[^\n]-:%d+: ", ""), LONGEST_REFUSAL)
  if text:find "^assertion failed!" then return WORDINGS.ok(trial, false) end
  return with_example(trial, text:find "[.?!]$" and text or text .. ".")
end

---@param trial exercise.Trial
---@param tester table A tester's functions, before they are published.
---@param record check.Record
function claims.add(trial, tester, record)
  ---@class nb.ExerciseTester
  local t = tester
  local refuse = t.ok

  ---@param fault exercise.Fault?
  local function settle(fault)
    trial.has_claimed, trial.fault = true, trial.fault or fault
    refuse(not fault)
  end

  for name, word in pairs(WORDINGS) do
    local claim = t[name]
    t[name] = function(...)
      trial.has_claimed = true
      local held, result = pcall(claim, ...)
      if held then return result end
      if record.failure then trial.fault = trial.fault or word(trial, ...) end
      error(result, 0)
    end
  end

  ---Passes if two functions or fields agree at many seeded inputs, and otherwise names the simplest at which they do
  ---not. With no inputs, it compares two values: fields at seeded points, and grids, images and tables item by item.
  ---@param answer any
  ---@param wanted any
  ---@param given? nb.Input[] One for each argument.
  ---@param options? nb.SameOptions
  function t.same(answer, wanted, given, options)
    options = arguments.read(options, "t.same", SAME_RULES)
    if given ~= nil then
      arguments.expect(wanted, "what t.same compares with", "function|field")
      settle(
        inputs.search(arguments.expect(given, "the inputs", arguments.LIST), options.count, function(make)
          return fault_at(trial, answer, wanted, make, options)
        end)
      )
      return
    end
    if has_only_functions(wanted) then support.fail "t.same needs inputs to compare two functions" end
    local found = difference.find(answer, wanted, tolerance_of(options.tolerance))
    settle(found and fault_of(trial, answer, found, options.name))
  end

  ---Passes unless the value is false or nil, and otherwise gives the verdict in your own words.
  ---@param value any
  ---@param verdict string Each `%s` in it stands for one of the values that follow.
  ---@param ... any
  function t.claim(value, verdict, ...)
    local values, used = table.pack(...), 0
    local text = not value
      and arguments.expect(verdict, "the verdict", "string"):gsub("%s*\n%s*", " "):gsub("%%s", function()
        used = used + 1
        return phrases.value(values[used])
      end)
    settle(text and { text = text, call = trial.calls.last } or nil)
  end
end

return claims
