-- Compares the programs that fields would be exported as, leaving aside their inputs' defaults.
local program = require "noisebox.code.steps.program"

local same_code = {}

---Whether a part of a program follows from a default, and is worked out afresh in exported code.
---@param owner table
---@param key any
---@return any
local function is_from_default(owner, key)
  local tuned = owner.tuned or {}
  return key == "default"
    or tuned[key]
    or owner.seed_from and (key == "seed" or key == "lattices")
    or owner.tuned and (key == "octaves" or key == "bound")
end

---@param field nb.Field|nb.ColorField
---@return code.Step[]
local function steps_of(field)
  return program.of(field, true).steps
end

---A list has each step after its inputs, so the walk never goes deep.
---@param a any
---@param b any
---@param seen table<table, table>
---@return boolean
local function are_same(a, b, seen)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b or a ~= a and b ~= b end
  if seen[a] then return seen[a] == b end
  seen[a] = b
  if #a ~= #b then return false end
  for key, value in pairs(a) do
    if not (is_from_default(a, key) or are_same(value, b[key], seen)) then return false end
  end
  return true
end

---@param first nb.Field|nb.ColorField
---@param second nb.Field|nb.ColorField
---@return boolean
function same_code.agree(first, second)
  return first == second or are_same(steps_of(first), steps_of(second), {})
end

---@param field nb.Field|nb.ColorField
---@return table<string, "seed"|"number"> kinds By name.
function same_code.inputs_of(field)
  local kinds, seen = {}, {}
  local function visit(part)
    if type(part) ~= "table" or seen[part] then return end
    seen[part] = true
    if part.default then kinds[part.input or part.name] = part.input and "seed" or "number" end
    for _, value in pairs(part) do
      visit(value)
    end
  end
  visit(steps_of(field))
  return kinds
end

return same_code
