-- The settings: what the caller gives at run time, and what is worked out from that once. They are made by a function
-- of their own and only read afterwards, so threads can share them.
local e = require "noisebox.code.tracing.expression"
local encoding = require "noisebox.core.encoding"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"
local trace = require "noisebox.code.tracing.trace"

---@class code.Input
---@field name string The user's.
---@field type "real"|"uint"|"samples" A number, a seed, or a grid that is too large to embed.
---@field default? number
---@field min? number
---@field max? number
---@field about? string
---@field count? integer Of samples.
---@field is_fixed? boolean Of a seed in a shader.
---@field texture? code.Array Of samples in a shader.
---@field identifier? string As the language spells it.
---@field given? code.Expression The parameter of the function that makes the settings, or a shader's uniform.

---@class code.Settings
---@field inputs code.Input[]
---@field members code.Array[] One with no `count` is a single number, unless it is the caller's array.
---@field named table<string, code.Input>
---@field taken table<string, true>
---@field jobs function[]
---@field setup? code.Function

local settings = {}

local MOST_INPUTS = 100 -- they are one function's parameters, of which C promises 127 and Lua allows 200

---@return code.Settings
function settings.all()
  return trace.once("settings", function()
    return { inputs = {}, members = {}, named = {}, taken = { settings = true }, jobs = {} }
  end)
end

---@param wanted string
---@return string
local function identifier(wanted)
  local language, taken = trace.language(), settings.all().taken
  local plain = text.identifier(wanted, "input")
  local stem = language.names.variable(plain:find "^%u" and plain:lower() or plain, "") -- capitals may be a macro's
  local name, number = stem, 1
  while taken[name] or language.reserved[name] do
    number = number + 1
    name = stem .. number
  end
  taken[name] = true
  return name
end

---@param input code.Input
---@return string
local function declaration(input)
  if input.type == "uint" then return ("a seed with the default %d"):format(input.default) end
  local default, low, high = encoding.number(input.default), input.min, input.max
  if math.min(-low, high) == math.huge then return "a number with the default " .. default end
  return ("a number with the default %s, from %.14g to %.14g"):format(default, low, high)
end

---Declares an input. One name is one input, however often it is declared.
---@param input code.Input
---@return code.Input
function settings.input(input)
  local all = settings.all()
  if not all.named[input.name] then
    all.named[input.name], input.identifier = input, identifier(input.name)
    table.insert(all.inputs, input)
  end
  local first, second = declaration(all.named[input.name]), declaration(input)
  if first ~= second then
    support.fail(
      ("two inputs are named '%s', but one is %s and the other %s"):format(input.name, first, second)
    )
  end
  return all.named[input.name]
end

---An input as it was given, for the function that makes the settings.
---@param name string
---@return code.Expression
function settings.given(name)
  return assert(settings.all().named[name].given)
end

---@param job function Traces some of the work of making the settings.
function settings.on_setup(job)
  table.insert(settings.all().jobs, job)
end

---Makes an array a member.
---@param array table A code.Array.
---@return table array
function settings.array(array)
  array.name, array.place, array.uses_settings = identifier(array.name), "settings", true
  table.insert(settings.all().members, array)
  return array
end

---@param name string
---@param kind string
---@param value fun(): code.Expression
---@param place? string
---@return code.Expression
local function member(name, kind, value, place)
  local node = e.new("member", "real")
  node.name = name
  table.insert(settings.all().members, { name = name, type = kind, place = place or "settings" })
  settings.on_setup(function()
    trace.set(node, value())
  end)
  return node
end

---A number that is worked out when the settings are made.
---@param name string
---@param value fun(): code.Expression
---@return code.Expression
function settings.number(name, value)
  return member(identifier(name), "real", value)
end

---A number that the caller gives.
---@param declared { name: string, default: number, min: number?, max: number? }
---@param limit fun(given: code.Expression): code.Expression Keeps it within its range.
---@return code.Expression
function settings.number_input(declared, limit)
  local input = settings.input(tables.merged(declared, { type = "real" }))
  return trace.once("input " .. declared.name, function()
    if trace.language().has_floats then
      input.given = trace.variable(input.identifier, "real")
      return limit(input.given)
    end
    return member(input.identifier, "real", function()
      return limit(input.given)
    end)
  end)
end

---Samples that the caller keeps.
---@param name string
---@param about string
---@param count integer
---@return code.Array
function settings.samples(name, about, count)
  local input = { name = name, identifier = identifier(name), type = "samples", about = about, count = count }
  table.insert(settings.all().inputs, input)
  if trace.language().has_floats then
    input.texture = { name = input.identifier, type = "single", place = "caller" }
    return input.texture
  end
  input.about = about .. ", which you keep for as long as the settings"
  member(input.identifier, "single", function()
    return input.given
  end, "caller")
  return { name = input.identifier, type = "single", place = "caller", uses_settings = true }
end

---Traces the function that makes the settings, once everything has been declared.
---@return code.Settings? settings Nil if the field needs none.
function settings.finish()
  local all = settings.all()
  if not all.inputs[1] then return nil end
  -- An order that does not depend on the graph, with those that have no default first.
  table.sort(all.inputs, function(a, b)
    if (a.default == nil) ~= (b.default == nil) then return a.default == nil end
    return a.identifier < b.identifier
  end)
  if trace.language().has_floats then return all end
  if #all.inputs > MOST_INPUTS then
    support.fail(("code can have at most %d inputs, and this field has %d"):format(MOST_INPUTS, #all.inputs))
  end
  all.setup = trace.define {
    name = "setup",
    role = "setup",
    changes_settings = true,
    parameters = e.each(#all.inputs, function(i)
      return all.inputs[i].identifier .. ":" .. all.inputs[i].type
    end),
    body = function(...)
      for i, given in ipairs { ... } do
        all.inputs[i].given = given
        -- It is only stored, which needs no type of its own.
        given.type = given.type == "samples" and "real" or given.type
        given.declared_type, given.count = all.inputs[i].type, all.inputs[i].count
      end
      for _, job in ipairs(all.jobs) do
        job()
      end
    end,
  }
  return all
end

return settings
