-- Watches the calls that a check makes of an answer, so that a verdict can name the input and a picture can be derived.
local phrases = require "noisebox.check.exercise.phrases"

---@class exercise.Call
---@field callee exercise.Callee
---@field arguments table Packed.
---@field results? table Packed; nil if it has not returned.

---A function that is the answer, lies in it, or was returned by it.
---@class exercise.Callee
---@field name? string The exercise's, for the answer itself.
---@field call? exercise.Call That returned it, or the table that it is in.
---@field key? string In that table, or in the answer.
---@field owner? table The table.

---@class exercise.Calls
---@field last? exercise.Call
---@field kept exercise.Call[] The first ones.
local Calls = {}
Calls.__index = Calls

local MOST_KEPT, INPUT_DIGITS = 2000, 10

---@return exercise.Calls
function Calls.new()
  return setmetatable({ kept = {} }, Calls)
end

---"fade(0.25)", "noise(7)(0.5)" or "rng(7):next()".
---@param call exercise.Call
---@return string
function Calls.text(call)
  local callee, given = call.callee, call.arguments
  local name = callee.call and Calls.text(callee.call) or callee.name
  if callee.owner and rawequal(given[1], callee.owner) then
    name, given = name .. ":" .. callee.key, table.pack(table.unpack(given, 2, given.n))
  elseif callee.key then
    name = callee.call and name .. "." .. callee.key or callee.key
  end
  return ("%s(%s)"):format(name, phrases.values(given, INPUT_DIGITS))
end

---Finds in any answer the function that a call was made of.
---@param call exercise.Call
---@param answer any
---@return function
function Calls.callee_in(call, answer)
  local callee, found = call.callee, answer
  if callee.call then found = Calls.repeated(callee.call, answer) end
  if not callee.key then return found end
  local member = found[callee.key]
  if not rawequal(call.arguments[1], callee.owner) then return member end
  return function(_, ...)
    return member(found, ...)
  end
end

---Makes the same call of any answer.
---@param call exercise.Call
---@param answer any
---@return any ...
function Calls.repeated(call, answer)
  return Calls.callee_in(call, answer)(table.unpack(call.arguments, 1, call.arguments.n))
end

---@param body function
---@param callee exercise.Callee
---@return function
function Calls:watched_function(body, callee)
  return function(...)
    local call = { callee = callee, arguments = table.pack(...) }
    self.last = call
    if #self.kept < MOST_KEPT then self.kept[#self.kept + 1] = call end
    local results = table.pack(body(...))
    if type(results[1]) == "function" or type(results[1]) == "table" then
      results[1] = self:watch(results[1], { call = call })
    end
    self.last, call.results = call, results
    return table.unpack(results, 1, results.n)
  end
end

---Gives a value that acts the same, and whose calls are noted. A table is changed in place.
---@param value any
---@param callee exercise.Callee
---@return any
function Calls:watch(value, callee)
  if type(value) == "function" then return self:watched_function(value, callee) end
  if type(value) ~= "table" or value[1] ~= nil then return value end
  for key, member in pairs(value) do
    if type(member) == "function" and type(key) == "string" then
      local name = phrases.excerpt(key, 40)
      value[key] =
        self:watched_function(member, { name = callee.name, call = callee.call, key = name, owner = value })
    end
  end
  return value
end

return Calls
