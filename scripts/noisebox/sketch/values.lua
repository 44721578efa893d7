-- A parameter's values: which are allowed, and how they are written as text.
local arguments = require "noisebox.core.arguments"
local encoding = require "noisebox.core.encoding"
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"

local values = {}

local TYPES = {
  number = "number",
  integer = "integer",
  seed = "integer|string",
  toggle = "boolean",
  color = "color",
  text = "string",
  file = "string",
}
local TRUTH = { ["true"] = true, on = true, yes = true, ["1"] = true }
local FALSEHOOD = { ["false"] = true, off = true, no = true, ["0"] = true }
local ROUNDED_SEED = "%s, about %.6g, is too large for a float to hold every digit, so different seeds would "
  .. "give one world; use a whole number of up to 18 digits, with no point or exponent"

---@param param nb.Param
---@return arguments.Rule
local function rule_of(param)
  -- A seed's `min` and `max` bound only its slider; any seed may be typed.
  if param.kind == "seed" then return { type = TYPES.seed } end
  return { type = TYPES[param.kind], min = param.min, max = param.max, choices = param.choices }
end

---What a parameter may be, in words.
---@param param nb.Param
---@return string
function values.wanted(param)
  return ({ text = "text", file = "a file" })[param.kind] or arguments.wanted(rule_of(param))
end

---Gives the value as it is stored, or nil and the reason. A file parameter's value may itself be nil.
---@param param nb.Param
---@param value any
---@return any value
---@return string? objection
function values.check(param, value)
  local kind = param.kind
  if kind == "file" and (value == nil or value == "") then return param.default and "" end
  if kind == "seed" and math.type(value) == "float" and math.abs(value) >= 2 ^ 53 then
    return nil, ROUNDED_SEED:format(param.name, value)
  end
  local objection = arguments.objection(value, param.name, rule_of(param))
  if objection then return nil, objection end
  if kind == "choice" then return param.choices[tables.index_of(param.choices, value)] end
  if kind == "number" then return value + 0.0 end
  -- Whatever reads a colour parameter, such as its sliders, can count on two digits for each channel.
  if kind == "color" and not value:find "^#%x%x%x%x%x" then return native.color.parse(value) end
  return type(value) == "number" and math.tointeger(value) or value
end

---Writes a value so that `parse` gives it back.
---@param param nb.Param
---@param value any
---@return string
function values.format(param, value)
  if type(value) == "number" then return encoding.number(value) end
  if param.kind == "seed" and (tonumber(value) or value:match '^".*"$') then return '"' .. value .. '"' end
  return value == nil and "" or tostring(value)
end

---@param param nb.Param
---@param text string
---@return any
local function interpret(param, text)
  local kind, word = param.kind, text:lower()
  if kind == "toggle" and (TRUTH[word] or FALSEHOOD[word]) then return TRUTH[word] or false end
  if kind == "color" then return text:match "^%x+$" and "#" .. text or text end
  if kind == "text" or kind == "file" then return text end
  if kind == "seed" and text:match '^".*"$' then return text:sub(2, -2) end
  if kind == "choice" then
    if tables.index_of(param.choices, text) then return text end
    for _, choice in ipairs(param.choices) do
      if tostring(choice):lower() == word or choice == tonumber(text) then return choice end
    end
    return text
  end
  return tonumber(text) or text
end

---Reads a value as it is typed, or gives nil and the reason.
---@param param nb.Param
---@param text string
---@return any value
---@return string? objection
function values.parse(param, text)
  return values.check(param, interpret(param, text))
end

return values
