-- GDScript: static functions, in one text that Godot 3 and Godot 4 both read. A function's outs come back in an array,
-- since a Vector2 has only 32-bit floats.
local common = require "noisebox.code.languages.common"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

---@type code.Language
local gdscript = { indent = "\t", comment = "#", continuation = " \\" } ---@diagnostic disable-line: missing-fields

-- Godot 3 reads the names of its functions as keywords, and Godot 4 warns of a variable that hides one.
gdscript.reserved = text.set [[
  and as assert await break breakpoint case class class_name const continue do elif else enum export extends false for
  func if in is master mastersync match namespace not null onready or pass preload puppet puppetsync remote remotesync
  return self setget signal slave static super switch sync tool trait true var void when while yield bool float int
  abs absf absi acos acosh angle_difference asin asinh atan atan2 atanh bytes2var cartesian2polar ceil ceilf ceili char
  clamp clampf clampi convert cos cosh db2linear decimals dectime deg2rad deg_to_rad dict2inst ease exp floor floorf
  floori fmod fposmod funcref get_stack hash inst2dict inverse_lerp is_equal_approx is_finite is_inf is_nan is_same
  is_zero_approx len lerp lerp_angle lerpf linear2db load log max maxf maxi min minf mini move_toward nearest_po2 ord
  parse_json pingpong polar2cartesian posmod pow print printerr printraw prints printt rad2deg rad_to_deg rand_range
  rand_seed randf randfn randi randomize range range_lerp remap round roundf roundi seed sign signf signi sin sinh
  smoothstep snapped sqrt step_decimals stepify str str2var tan tanh to_json type_exists typeof var2bytes var2str
  weakref wrap wrapf wrapi call connect free get notification reference script set tr unreference
  settings fill value_at gradient_at make_settings _divide _get _init _is_finite _nearest _notification _set _sized
]]

gdscript.types =
  { real = "float", long = "float", uint = "int", int = "int", bool = "bool", samples = "Array" }

local ENTRIES = { value = "value_at", gradient = "gradient_at", fill = "fill", setup = "_set_up" }
gdscript.names = {
  field = text.pascal_case,
  entry = function(role)
    return ENTRIES[role]
  end,
  helper = function(name)
    return "_" .. name
  end,
  table = string.upper,
  variable = function(name)
    return gdscript.reserved[name] and name .. "_value" or name
  end,
}

local plain_literal = common.literals { nan = "NAN", infinity = "INF" }

-- Godot reads up to 18 digits as a whole number and scales that, which may miss by a bit unless a double holds them
-- all. A frequency that missed would move a far place, so such a number is written in two parts.
function gdscript.literal(value, kind)
  local written = plain_literal(value, kind)
  local digits = written:match "^%-?%d*%.[%d]*"
  digits = digits and digits:gsub("%D", "")
  if not digits or #digits <= 18 and tonumber(digits) < 2 ^ 53 then return written end
  if value % 1 == 0 and math.abs(value) < 2 ^ 63 then return ("(1.0 * %d)"):format(value) end
  local head = (math.abs(value) < 0.01 and "%.14e" or "%.15g"):format(value)
  local rest = value - tonumber(head)
  return ("(%s %s %.2e)"):format(head, rest < 0 and "-" or "+", math.abs(rest))
end

-- An int has 64 bits and wraps round, so its low 32 are always right. The others matter only to a shift.
local function shift(mark)
  local masked = { "($1 & 0xFFFFFFFF) " .. mark .. " $2", common.UNARY, common.UNARY, level = 1 }
  return function(node)
    return node[1].op == "shift_right" and common.bitwise(mark) or masked
  end
end

-- Godot 3's float() rounds to 32 bits.
local WIDENED = { "1.0 * $1", common.UNARY, level = common.PRODUCT }

gdscript.spellings = tables.merged(
  common.SPELLINGS,
  common.calls("%s", "abs floor whole:floor sqrt sin cos exp log pow atan2 tanh remainder:fmod is_nan"),
  common.calls("@%s", "nearest is_finite"),
  {
    divide = function(node)
      return (node[2].value or 0) ~= 0 and common.SPELLINGS.divide or "@divide($1, $2)"
    end,
    shift_left = shift "<<",
    shift_right = shift ">>",
    both = common.logical "and",
    either = common.logical "or",
    choose = { "$2 if $1 else $3", common.COMPARISON, common.SUM, common.SUM, level = common.CHOICE },
    bool_to_int = "int($1)",
    bool_to_uint = "int($1)",
    long_to_real = "$1",
    long_to_uint = "int($1)",
    int_to_real = WIDENED,
    int_to_uint = "$1",
    uint_to_int = "$1",
    uint_to_real = WIDENED,
    real_to_int = "int($1)",
    real_to_uint = "int($1)",
  }
)

gdscript.statements = {
  set = "$1 = $2",
  update = "$1 $3= $2",
  ["if"] = "if $1:",
  short_if = "if $1: $2",
  otherwise = "else:",
  ["while"] = "while $1:",
  ["for"] = "for $name in range($first, $limit):",
  unused_counter = "_turn",
  parameter = "$1: $2",
  array_parameter = "$1: Array",
  member = "settings.$1",
}

gdscript.support = {
  divide = [[
# Godot 3 would stop at a division by zero.
static func _divide(a: float, b: float) -> float:
	return a / b if b != 0.0 else a * pow(b, -1.0)
]],
  is_finite = "static func _is_finite(x: float) -> bool:\n\treturn abs(x) < INF\n",
  nearest = [[
# Rounds a tie to the even number.
static func _nearest(x: float) -> float:
	return x + 6755399441055744 - 6755399441055744
]],
  sized = [[
static func _sized(count: int) -> Array:
	var array: Array = []
	array.resize(count)
	return array
]],
}

function gdscript.declare(w, variables, values)
  local lines = {}
  for i, variable in ipairs(variables) do
    lines[i] = ("var %s: %s = %s"):format(w.names[variable], gdscript.types[variable.type], values[i])
  end
  return table.concat(lines, "\n")
end

function gdscript.open(w, fn, parameters)
  for i, input in ipairs(fn.role and fn.inputs or {}) do
    parameters[i] = (input.is_used and "" or "_") .. parameters[i]
  end
  if w:takes_settings(fn) then
    table.insert(parameters, 1, (fn.uses_settings and "" or "_") .. "settings: Dictionary")
  end
  local result = fn.outs and "Array" or fn.result and gdscript.types[fn.result] or "void"
  w:line(("static func %s(%s) -> %s:"):format(w.names[fn], table.concat(parameters, ", "), result))
end

function gdscript.give(w, fn, result, outs)
  if result then table.insert(outs, 1, result) end
  w:line((fn.outs and "return [%s]" or "return %s"):format(table.concat(outs, ", ")))
end

function gdscript.receive(w, call)
  local written = ("%s(%s)"):format(call.name, table.concat(call.arguments, ", "))
  if not call.callee.outs then return w:line(written) end
  local results = w:introduce { name = "results" }
  w:line(("var %s: Array = %s"):format(results, written))
  for i, target in ipairs(tables.append({ call.callee.result and (call.result or {}) or nil }, call.outs)) do
    if target.is_used then
      w:introduce(target)
      w:line(gdscript.declare(w, { target }, { ("%s[%d]"):format(results, i - 1) }))
    end
  end
end

function gdscript.table(w, array)
  w:line(("const %s = ["):format(w.names[array]))
  w:values(array)
  w:line "]"
end

function gdscript.usage(w, file)
  local lines = { ('    const %s = preload("...")  # this file'):format(w.field) }
  local function add(start, fn, remark)
    lines[#lines + 1] = ("    %s%s.%s%s"):format(start, w.field, common.example(w, fn, "settings"), remark)
  end
  if file.settings then
    local names = tables.map(file.settings.inputs, function(input)
      return input.identifier
    end)
    lines[2] = ("    var settings = %s.make_settings(%s)  # once"):format(w.field, table.concat(names, ", "))
  end
  local channels = file.value.outs and ("  # [%s]"):format(table.concat(file.value.outs, ", "))
  add(channels and "var color = " or "var value = ", file.value, channels or "")
  if file.gradient then
    add("var slopes = ", file.gradient, ("  # [value, %s]"):format(table.concat(file.gradient.outs, ", ")))
  end
  add("", file.fill, "  # an Array of " .. common.fill_size(file))
  return tables.append(
    lines,
    { "", "It is for Godot 3 and 4, and gives noisebox's own values. Any thread may call it." }
  )
end

---@param w code.Writer
---@param settings code.Settings
local function write_settings(w, settings)
  local parameters, arguments, members = {}, { "settings" }, {}
  for i, input in ipairs(settings.inputs) do
    local default = input.default and " = " .. gdscript.literal(input.default, input.type) or ""
    parameters[i] = ("%s: %s%s"):format(input.identifier, gdscript.types[input.type], default)
    arguments[i + 1] = input.identifier
  end
  for _, member in ipairs(settings.members) do
    members[#members + 1] = member.count
      and w:supported(('"%s": @sized(%d)'):format(member.name, member.count))
  end
  w:comment "Makes the settings, which are only read afterwards."
  w:line(("static func make_settings(%s) -> Dictionary:"):format(table.concat(parameters, ", ")))
  for _, input in ipairs(settings.inputs) do
    if input.count then
      w:verbatim(
        ('\tassert(%s.size() == %d, "%s")'):format(input.identifier, input.count, common.wrong_size(input))
      )
    end
  end
  w:line(("\tvar settings: Dictionary = {%s}"):format(table.concat(members, ", ")))
  w:line(("\t%s(%s)"):format(w.names[settings.setup], table.concat(arguments, ", ")))
  w:verbatim "\treturn settings\n"
end

function gdscript.file(w, file)
  local constants, functions = w:parts(file)
  local last = w:aside(function()
    if file.settings then write_settings(w, file.settings) end
  end)
  w:line ""
  if file.program.range then
    w:comment "No value lies outside these."
    w:line("const LOW = " .. gdscript.literal(file.program.range[1], "real"))
    w:line("const HIGH = " .. gdscript.literal(file.program.range[2], "real"))
    w:line ""
  end
  w:append(constants)
  w:support()
  w:append(functions)
  w:append(last)
  table.remove(w.lines)
end

return gdscript
