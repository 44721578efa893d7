-- Lua: a module for both 5.4, which has operators on bits, and LuaJIT, which has a library for them.
local common = require "noisebox.code.languages.common"
local paths = require "noisebox.core.paths"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

---@type code.Language
local lua = { indent = "  ", comment = "--", types = {} } ---@diagnostic disable-line: missing-fields

-- LuaJIT lets a function reach 60 outer names, and both let it have 200 of its own.
local MOST_NAMES = 40
lua.most_locals = 150

lua.reserved = text.set [[
  and break do else elseif end false for function goto if in local nil not or repeat return then true until while
  assert error load math pairs rawget require type settings given known key own spilled bit
  abs atan2 cos exp fmod log sin sqrt tanh floor nearest is_nan is_finite band bor bxor lshift rshift multiply
]]

lua.names = {
  field = common.same,
  entry = common.entry_name,
  helper = common.same,
  table = string.upper,
  variable = common.same,
}
-- Every real is a float, since Lua 5.4's integers wrap round where a double would grow.
lua.literal = common.literals { nan = "(0.0 / 0.0)", infinity = "math.huge" }

local ONE_IF = { "$1 and 1 or 0", common.COMPARISON, level = common.CHOICE }

lua.spellings = tables.merged(
  common.SPELLINGS,
  common.calls(
    "@%s",
    "abs floor whole:floor sqrt nearest sin cos exp log atan2 tanh remainder:fmod is_nan is_finite"
  ),
  common.calls("@%s", "bit_and:band bit_or:bor bit_xor:bxor shift_left:lshift shift_right:rshift"),
  {
    ["uint multiply"] = "@multiply($1, $2)",
    pow = { "$1 ^ $2", common.ATOM, common.ATOM, level = common.PRODUCT },
    bool_to_int = ONE_IF,
    bool_to_uint = ONE_IF,
    long_to_real = "$1",
    long_to_uint = "@band($1, 0xFFFFFFFF)",
    unequal = common.comparison "~=",
    both = common.logical "and",
    either = common.logical "or",
    choose = { "$1 and $2 or $3", common.COMPARISON, common.COMPARISON, common.CHOICE, level = common.CHOICE },
    int_to_real = "$1",
    int_to_uint = "$1",
    uint_to_int = "$1",
    uint_to_real = "$1",
    real_to_int = "math.floor($1)",
    real_to_uint = "math.floor($1)",
    ["read caller"] = { "$array[$1 + 1]", common.SUM, level = common.ATOM },
    ["read parameter"] = { "$array[$1 + 1]", common.SUM, level = common.ATOM },
  }
)

lua.statements = {
  set = "$1 = $2",
  ["if"] = "if $1 then",
  short_if = "if $1 then $2 end",
  otherwise = "else",
  ["while"] = "while $1 do",
  ["for"] = "for $name = $first, $last do",
  unused_counter = "_",
  close = "end",
  parameter = "$1",
  array_parameter = "$1",
  member = "settings.$1",
  spilled = "spilled[$1]",
}

lua.support = {
  atan2 = 'local atan2 = rawget(math, "atan2") or math.atan\n',
  is_finite = "local function is_finite(x)\n  return x - x == 0\nend\n",
  is_nan = "local function is_nan(x)\n  return x ~= x\nend\n",
  nearest = "-- Rounds a tie to the even number.\nlocal function nearest(x)\n  return x + 0x1.8p52 - 0x1.8p52\nend\n",
  tanh = [[
local function tanh(x)
  if math.abs(x) < 0.01 then return x - x ^ 3 / 3 + x ^ 5 * 2 / 15 - x ^ 7 * 17 / 315 end
  return 1.0 - 2.0 / (math.exp(2.0 * x) + 1.0)
end
]],
}

local OF_MATH = { "abs", "cos", "exp", "fmod", "log", "sin", "sqrt" }

---Each as LuaJIT and as Lua 5.4 say it.
local BY_VERSION = {
  { "floor", "math.floor", "function(x) return x // 1 end" },
  { "band", "bit.band", "function(a, b) return a & b & 0xFFFFFFFF end" },
  { "bor", "bit.bor", "function(a, b) return (a | b) & 0xFFFFFFFF end" },
  { "bxor", "bit.bxor", "function(a, b) return (a ~ b) & 0xFFFFFFFF end" },
  { "lshift", "bit.lshift", "function(a, count) return (a << count) & 0xFFFFFFFF end" },
  { "rshift", "bit.rshift", "function(a, count) return (a & 0xFFFFFFFF) >> count end" },
  {
    "multiply",
    [[function(a, b)
    return bit.tobit(bit.band(a, 0xFFFF) * b + bit.lshift(bit.rshift(a, 16) * b, 16))
  end]],
    "function(a, b) return a * b & 0xFFFFFFFF end",
  },
}

---@param w code.Writer
local function write_library(w)
  local names = tables.filter(OF_MATH, function(name)
    return w.used["@" .. name]
  end)
  if names[1] then
    w:line(("local %s = math.%s"):format(table.concat(names, ", "), table.concat(names, ", math.")))
  end
  if names[1] then w:line "" end
  local used = tables.filter(BY_VERSION, function(row)
    return w.used["@" .. row[1]]
  end)
  if not used[1] then return end
  local list = table.concat(
    tables.map(used, function(row)
      return row[1]
    end),
    ", "
  )
  w:comment "Arithmetic that the versions of Lua spell differently. LuaJIT could not even read the second form."
  w:verbatim(('local %s\nif not rawget(math, "type") then'):format(list))
  if used[2] or used[1][1] ~= "floor" then w:line '  local bit = require "bit"' end
  for _, row in ipairs(used) do
    w:verbatim(("  %s = %s"):format(row[1], row[2]))
  end
  w:verbatim(("else\n  %s = load [[return"):format(list))
  for i, row in ipairs(used) do
    w:verbatim("    " .. row[3] .. (used[i + 1] and "," or ""))
  end
  w:verbatim "  ]]()\nend\n"
end

---@param w code.Writer
---@param variables code.Expression[]
---@return string
local function list_of(w, variables)
  return table.concat(
    tables.map(variables, function(variable)
      return w.names[variable] or "_"
    end),
    ", "
  )
end

function lua.declare(w, variables, values)
  return ("local %s = %s"):format(list_of(w, variables), table.concat(values, ", "))
end

---@param name string
---@return string
local function start_of(name)
  return name:find "%." and "" or "local "
end

function lua.open(w, fn, parameters)
  local reals = {}
  for i, input in ipairs(fn.role and fn.inputs or {}) do
    parameters[i] = input.is_used and parameters[i] or "_"
    reals[#reals + 1] = input.is_used
        and not input.place
        and (input.declared_type or input.type) == "real"
        and parameters[i]
      or nil
  end
  if w:takes_settings(fn) then table.insert(parameters, 1, fn.uses_settings and "settings" or "_") end
  w:line(("%sfunction %s(%s)"):format(start_of(w.names[fn]), w.names[fn], table.concat(parameters, ", ")))
  if reals[1] then
    w:line(("  %s = %s + 0.0"):format(table.concat(reals, ", "), table.concat(reals, " + 0.0, ")))
  end
end

-- The slopes of the public function come first, as those of `f:gradient` do.
function lua.give(w, fn, result, outs)
  if result then table.insert(outs, fn.role == "gradient" and #outs + 1 or 1, result) end
  w:line("return " .. table.concat(outs, ", "))
end

function lua.receive(w, call)
  local targets = tables.append({ call.callee.result and (call.result or {}) or nil }, call.outs)
  while targets[1] and not targets[#targets].is_used do
    targets[#targets] = nil
  end
  local is_spilled = w:spill(targets)
  for _, target in ipairs(is_spilled and {} or targets) do
    if target.is_used then w:introduce(target) end
    w.local_count = w.local_count + (target.is_used and 0 or 1)
  end
  local start = targets[1] and ("%s%s = "):format(is_spilled and "" or "local ", list_of(w, targets)) or ""
  w:line(("%s%s(%s)"):format(start, call.name, table.concat(call.arguments, ", ")))
end

function lua.table(w, array)
  w:line(("%s%s = { [0] ="):format(start_of(w.names[array]), w.names[array]))
  w:values(array)
  w:line "}"
end

function lua.usage(w, file)
  local outs, from = file.value.outs, w.field == "module" and "exported" or "module"
  local lines = { ("    local %s = require %q"):format(from, file.name and paths.stem(file.name) or w.field) }
  local function add(start, fn, remark)
    lines[#lines + 1] = ("    %s%s.%s%s"):format(start, from, common.example(w, fn, "settings"), remark or "")
  end
  if file.settings then
    local options = tables.map(file.settings.inputs, function(input)
      return input.identifier .. " = ..."
    end)
    lines[2] = ("    local settings = %s.%s_settings { %s }  -- once"):format(
      from,
      w.field,
      table.concat(options, ", ")
    )
  end
  add(("local %s = "):format(outs and table.concat(outs, ", ") or "value"), file.value)
  if file.gradient then
    add(("local %s, value = "):format(table.concat(file.gradient.outs, ", ")), file.gradient)
  end
  add("", file.fill, ("  -- a list of %s numbers"):format(common.fill_size(file)))
  return tables.append(
    lines,
    { "", "It runs in Lua 5.4 and in LuaJIT, and gives noisebox's own values in both." }
  )
end

---@param w code.Writer
---@param settings code.Settings
local function write_settings(w, settings)
  local arguments, arrays, known, checks = { "settings" }, {}, {}, {}
  for _, input in ipairs(settings.inputs) do
    local given = "given." .. input.identifier
    local own = input.default and given .. " or " .. lua.literal(input.default, input.type)
    arguments[#arguments + 1] = input.type == "uint" and ("math.floor((%s) %% 0x100000000)"):format(own)
      or own
      or given
    known[#known + 1] = input.identifier .. " = true"
    checks[#checks + 1] = input.count
      and ('  assert(#(%s or {}) == %d, "%s")'):format(given, input.count, common.wrong_size(input))
  end
  for _, member in ipairs(settings.members) do
    arrays[#arrays + 1] = member.count and member.name .. " = {}" or nil
  end
  w:comment "Makes the settings, which are only read afterwards."
  w:verbatim "local function $field_settings(given)\n  given = given or {}"
  w:line(("  local known = { %s }"):format(table.concat(known, ", ")))
  w:verbatim '  for key in pairs(given) do\n    assert(known[key], "there is no setting named " .. key)\n  end'
  w:append(checks)
  w:line(
    arrays[1] and ("  local settings = { %s }"):format(table.concat(arrays, ", ")) or "  local settings = {}"
  )
  w:line(("  %s(%s)"):format(w.names[settings.setup], table.concat(arguments, ", ")))
  w:verbatim "  return settings\nend\n"
end

function lua.file(w, file)
  local is_crowded = #file.functions + #file.tables > MOST_NAMES
  w.globals[w.field .. "_settings"] = 1
  local constants, functions = w:parts(file, is_crowded and function(name)
    return "own." .. name
  end or nil)
  w:line ""
  write_library(w)
  w:support()
  if is_crowded then w:verbatim "local own = {} -- the helpers, which are too many to be locals\n" end
  if w.spilled > 0 then w:verbatim "local spilled = {} -- values that are too many to be locals\n" end
  w:append(constants)
  w:append(functions)
  if file.settings then write_settings(w, file.settings) end
  w:line "return {"
  for _, fn in ipairs(file.entries) do
    local name = fn.role == "setup" and w.field .. "_settings" or w.names[fn]
    w:line(("  %s = %s,"):format(name, name))
  end
  if file.program.range then w:line "  -- No value lies outside these." end
  for i, bound in ipairs(file.program.range or {}) do
    w:line(("  %s_%s = %s,"):format(w.field, i == 1 and "low" or "high", lua.literal(bound, "real")))
  end
  w:line "}"
end

return lua
