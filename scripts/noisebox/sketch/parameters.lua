-- Declares parameters. One declaration drives the panel, --set, presets, validation and help.
local arguments = require "noisebox.core.arguments"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local values = require "noisebox.sketch.values"

---@class nb.ParamOptions
---@field label? string In the panel; by default the name, with a capital and with spaces for underscores.
---@field help? string The tooltip, and what `noisebox list` says.
---@field group? string The heading that it stands under in the panel.
---@field hidden? boolean Leaves it out of the panel.

---They may start with the range, as an axis does: `{ 0, 1, step = 0.1 }`.
---@class nb.RangeParamOptions: nb.ParamOptions
---@field min? number Values outside `min` to `max` are refused.
---@field max? number
---@field step? number How far the slider moves at a time.

---@class nb.ChoiceParamOptions: nb.ParamOptions
---@field choices? (string|number)[] They may instead be the table's own list items.
---@field draft? string|number A quicker choice, for the coarse frames of a slider's drag that cannot keep up.

---A declared parameter.
---@class nb.Param: nb.RangeParamOptions, nb.ChoiceParamOptions
---@field kind "number"|"integer"|"seed"|"toggle"|"choice"|"color"|"text"|"file"
---@field name string
---@field default any
---@field label string
---@field is_view? boolean It is one of the `view_` parameters, which every sketch has.

---@class nb.param
local parameters = {}

local COMMON = {
  label = { type = "string" },
  help = { type = "string" },
  group = { type = "string" },
  hidden = { type = "boolean" },
}
local NUMBER_RULES = tables.merged(COMMON, {
  min = { type = "number" },
  max = { type = "number" },
  step = { type = "number", min = 1e-12 },
})
local INTEGER_RULES = tables.merged(COMMON, {
  min = { type = "integer" },
  max = { type = "integer" },
  step = { type = "integer", min = 1 },
})
local CHOICE_RULES = tables.merged(COMMON, {
  choices = { type = "table", list = true, required = true },
  draft = { type = "string|number" },
})
local RESERVED = { time = true, phase = true }

---@param choices table
local function check_choices(choices)
  if #choices == 0 then support.fail "param.choice needs a list of at least one choice" end
  for i, choice in ipairs(choices) do
    arguments.expect(choice, "choice " .. i, "string|number")
  end
end

---Names the two ends of a range that options start with.
---@param given any
---@param call string
---@return any
local function with_named_range(given, call)
  if type(given) ~= "table" then return given end
  local options = tables.merged(arguments.flat(given, call, NUMBER_RULES))
  if options[1] == nil then return given end
  if options[2] == nil or options[3] ~= nil or options.min or options.max then
    support.fail(call .. " takes one range: either { low, high }, or min and max")
  end
  options.min, options.max, options[1], options[2] = options[1], options[2], nil, nil
  return options
end

---@param kind string
---@param name any
---@param default any
---@param given any
---@param rules table<string, arguments.Rule>
---@return nb.Param
local function declare(kind, name, default, given, rules)
  arguments.expect(name, "a parameter's name", "string")
  if not name:match "^[%a_\128-\255][%w_\128-\255-]*$" then
    support.fail(("'%s' cannot name a parameter; use letters, digits, '_' and '-'"):format(name))
  end
  if RESERVED[name] then
    support.fail(("p.%s is built in, so no parameter can have that name"):format(name))
  end
  local call = "param." .. kind
  local declared = arguments.read(rules.min and with_named_range(given, call) or given, call, rules)
  if declared.min and declared.max and declared.min > declared.max then
    support.fail(("the min of %s is greater than its max"):format(name))
  end
  if declared.choices then check_choices(declared.choices) end
  declared.kind, declared.name, declared.default = kind, name, default
  declared.label = declared.label or name:gsub("[_-]", " "):gsub("^%l", string.upper)
  local checked, objection = values.check(declared, default)
  if objection then support.fail("the default of " .. objection) end
  declared.default = checked
  if declared.draft then
    declared.draft, objection = values.check(declared, declared.draft)
    if objection then support.fail("the draft of " .. objection) end
  end
  return setmetatable(declared, { __metatable = "parameter" })
end

---Declares a number, shown as a slider.
---@param name string
---@param default number
---@param options? nb.RangeParamOptions
---@return nb.Param
function parameters.number(name, default, options)
  return declare("number", name, default, options, NUMBER_RULES)
end

---Declares a whole number.
---@param name string
---@param default integer
---@param options? nb.RangeParamOptions
---@return nb.Param
function parameters.integer(name, default, options)
  return declare("integer", name, default, options, INTEGER_RULES)
end

---Declares a seed: any whole number, or a word. `min` and `max` bound only its slider.
---@param name string
---@param default? nb.Seed 1 by default.
---@param options? nb.RangeParamOptions
---@return nb.Param
function parameters.seed(name, default, options)
  return declare("seed", name, default == nil and 1 or default, options, INTEGER_RULES)
end

---Declares something that is on or off.
---@param name string
---@param default? boolean False by default.
---@param options? nb.ParamOptions
---@return nb.Param
function parameters.toggle(name, default, options)
  return declare("toggle", name, default or false, options, COMMON)
end

---Declares one of several: `param.choice("fade", "quintic", { "quintic", "linear" })`.
---@param name string
---@param default string|number
---@param options nb.ChoiceParamOptions|(string|number)[]
---@return nb.Param
function parameters.choice(name, default, options)
  local given =
    tables.merged(arguments.flat(arguments.expect(options, "the choices", "table"), "param.choice"))
  if given[1] ~= nil and not given.choices then
    given.choices = {}
    for i, choice in ipairs(options) do
      given.choices[i], given[i] = choice, nil
    end
  end
  return declare("choice", name, default, given, CHOICE_RULES)
end

---Declares a colour.
---@param name string
---@param default nb.Color
---@param options? nb.ParamOptions
---@return nb.Param
function parameters.color(name, default, options)
  return declare("color", name, default, options, COMMON)
end

---Declares a line of text.
---@param name string
---@param default? string Empty by default.
---@param options? nb.ParamOptions
---@return nb.Param
function parameters.text(name, default, options)
  return declare("text", name, default or "", options, COMMON)
end

---Declares the path of a file to read. With no default, it is nil until the user gives one.
---@param name string
---@param default? string
---@param options? nb.ParamOptions
---@return nb.Param
function parameters.file(name, default, options)
  return declare("file", name, default, options, COMMON)
end

return parameters
