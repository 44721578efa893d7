-- Checks the arguments and option tables of the library's Lua functions, in the words that the C bindings use.
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"
local support = native.support

---@class arguments.Rule
---@field type? string What `nb.type` gives, "integer" or "color", or several joined by "|". Numbers must be finite.
---@field default? any
---@field min? number
---@field max? number
---@field choices? any[]
---@field required? boolean
---@field list? boolean A table must be a list, since any names in it would be passed over.

local arguments = {}

arguments.LIST = { type = "table", list = true }

local NOUNS = {
  integer = "a whole number",
  boolean = "true or false",
  image = "an image",
  color = 'a colour such as "red", "#f80" or "#ff8800"',
}

---@param value any
---@param kind string
---@return boolean
local function is_of_type(value, kind)
  if kind == "integer" then return type(value) == "number" and math.tointeger(value) ~= nil end
  if kind == "number" then return type(value) == "number" and math.abs(value + 0.0) < math.huge end
  if kind == "color" then return native.color.parse(value) ~= nil end
  return native.type(value) == kind
end

---@param value any
---@param rule arguments.Rule
---@return boolean
local function fits(value, rule)
  if rule.choices then return tables.index_of(rule.choices, value) ~= nil end
  if type(value) == "number" and (value < (rule.min or value) or value > (rule.max or value)) then
    return false
  end
  if not rule.type then return value ~= nil end
  if is_of_type(value, rule.type) then return true end
  for kind in rule.type:gmatch "[^|]+" do
    if is_of_type(value, kind) then return true end
  end
  return false
end

---What a rule allows, in words: "a whole number from 1 to 12".
---@param rule arguments.Rule
---@return string
function arguments.wanted(rule)
  if rule.choices then return "one of " .. table.concat(tables.map(rule.choices, tostring), ", ") end
  local words = (rule.type or "value"):gsub("[^|]+", function(kind)
    return NOUNS[kind] or ("a " .. kind)
  end)
  words = words:gsub("|", " or ")
  if rule.min and rule.max then return ("%s from %.10g to %.10g"):format(words, rule.min, rule.max) end
  if rule.min then return ("%s of at least %.10g"):format(words, rule.min) end
  if rule.max then return ("%s of at most %.10g"):format(words, rule.max) end
  return words
end

---Says what is wrong with a value, or nothing.
---@param value any
---@param name string
---@param rule arguments.Rule
---@return string?
function arguments.objection(value, name, rule)
  if fits(value, rule) then return nil end
  if rule.choices and type(value) == "string" then
    return ("%s cannot be '%s'%s"):format(
      name,
      value,
      support.suggest(value, tables.map(rule.choices, tostring))
    )
  end
  return ("%s must be %s, not %s"):format(name, arguments.wanted(rule), support.describe(value))
end

---Gives the value back, or raises an error that calls it `name`. With no value, a rule's default is given.
---@param value any
---@param name string
---@param rule arguments.Rule|string A rule, or just a type.
---@return any
function arguments.expect(value, name, rule)
  if type(rule) == "string" then
    if rule ~= "number" and type(value) == rule then return value end
    rule = { type = rule }
  end
  if value == nil and rule.default ~= nil then return rule.default end
  local objection = arguments.objection(value, name, rule)
  if objection then support.fail(objection) end
  if rule.list and type(value) == "table" then support.expect_list(value, name) end
  return rule.type == "integer" and math.tointeger(value) or value
end

---@type table<table, string[]>
local to_fill = setmetatable({}, { __mode = "k" })

---The options that have a default or are required. Widgets read options in every frame, and `pairs` has to sort.
---@param rules table<string, arguments.Rule>
---@return string[]
local function keys_to_fill(rules)
  if not to_fill[rules] then
    local keys = {}
    for key, rule in pairs(rules) do
      keys[#keys + 1] = (rule.required or rule.default ~= nil) and key or nil
    end
    to_fill[rules] = keys
  end
  return to_fill[rules]
end

---Gives an option table with what it inherits as its own, for code that copies it or goes through its keys.
---@param given table
---@param call string
---@param known? table<string, any> The options that may be functions. Other inherited ones are a class's methods.
---@return table
function arguments.flat(given, call, known)
  local parent, depth = support.parent(given, call, 0), 0
  if not parent then return given end
  local flat = tables.merged(given)
  while parent do
    for key, value in pairs(parent) do
      local is_method = type(value) == "function" and not (known and known[key])
      if flat[key] == nil and not is_method and not tostring(key):find "^__" then flat[key] = value end
    end
    depth = depth + 1
    parent = support.parent(parent, call, depth)
  end
  return flat
end

---Checks an option table, which may be absent, and gives a copy with the defaults filled in.
---@param given any
---@param call string
---@param rules table<string, arguments.Rule>
---@return table
function arguments.read(given, call, rules)
  if given == nil then given = {} end
  if type(given) ~= "table" then
    support.fail(("%s takes a table of options, not %s"):format(call, support.describe(given)))
  end
  local result = {}
  for key, value in pairs(arguments.flat(given, call, rules)) do
    if type(key) ~= "string" then
      support.fail(("%s takes named options, but one has the key %s"):format(call, support.describe(key)))
    elseif key == "fill" and not rules.fill and rules.color then
      support.fail(("%s has no option 'fill'; its colour is 'color'"):format(call))
    elseif not rules[key] then
      support.fail(("%s has no option '%s'%s"):format(call, key, support.suggest(key, tables.names(rules))))
    end
    result[key] = arguments.expect(value, key, rules[key])
  end
  for _, key in ipairs(keys_to_fill(rules)) do
    if result[key] == nil then
      if rules[key].required then support.fail(("%s needs the option '%s'"):format(call, key)) end
      result[key] = rules[key].default
    end
  end
  return result
end

return arguments
