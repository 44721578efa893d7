-- C#: a static class, in the language as Unity, Godot and Mono all take it.
local common = require "noisebox.code.languages.common"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

---@type code.Language
local csharp = { indent = "    ", comment = "//" } ---@diagnostic disable-line: missing-fields

-- Mono uses the x87's instruction, which is wrong in the twelfth digit at 1e9.
csharp.has_rough_sine = true

csharp.reserved = text.set [[
  abstract as base bool break byte case catch char checked class const continue decimal default delegate do double else
  enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal is lock
  long namespace new null object operator out override params private protected public readonly ref return sbyte sealed
  short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort
  using var virtual void volatile while settings
  Equals Fill Finalize GetHashCode GetType Gradient High IsFinite Low Math Settings Setup System ToString Value
]]

csharp.types = {
  real = "double",
  single = "float",
  uint = "uint",
  int = "int",
  long = "long",
  bool = "bool",
  byte = "byte",
  samples = "float[]",
}
csharp.names = { variable = text.camel_case }
for _, use in ipairs { "field", "entry", "helper", "table" } do
  csharp.names[use] = text.pascal_case
end

local literal =
  common.literals { nan = "double.NaN", infinity = "double.PositiveInfinity", uint = "u", single = "f" }
function csharp.literal(value, kind)
  local written = literal(value, kind):gsub("^%-double.Positive", "double.Negative")
  return kind == "single" and written:gsub("^double", "float") or written
end

csharp.spellings = tables.merged(
  common.SPELLINGS,
  common.calls("Math.%s", "abs:Abs floor:Floor sqrt:Sqrt nearest:Round sin:Sin cos:Cos exp:Exp log:Log"),
  common.calls("Math.%s", "pow:Pow atan2:Atan2 tanh:Tanh"),
  {
    is_nan = "double.IsNaN($1)",
    is_finite = "@is_finite($1)",
    remainder = common.infix("%", common.PRODUCT),
    whole = { "(long)Math.Floor($1)", level = common.UNARY },
    long_to_real = common.prefix "(double)",
    long_to_uint = common.prefix "(uint)",
    int_to_real = common.prefix "(double)",
    int_to_uint = common.prefix "(uint)",
    uint_to_int = common.prefix "(int)",
    uint_to_real = common.prefix "(double)",
    real_to_int = common.prefix "(int)",
    real_to_uint = common.prefix "(uint)",
    ["read single"] = { "(double)$array[$1]", level = common.UNARY },
  }
)

csharp.statements = tables.merged(common.STATEMENTS, {
  set_byte = "$1 = (byte)$2;",
  array_parameter = "double[] $1",
})

csharp.support = {
  is_finite = "static bool IsFinite(double x) {\n    return Math.Abs(x) <= double.MaxValue;\n}\n",
}

csharp.declare = common.declare_typed

function csharp.open(w, fn, parameters)
  if w:takes_settings(fn) then table.insert(parameters, 1, "Settings settings") end
  for _, out in ipairs(fn.outs or {}) do
    w.names[fn.outs] = w.names[fn.outs] or {}
    table.insert(w.names[fn.outs], w:introduce { name = out })
    parameters[#parameters + 1] = ("out %s %s"):format(
      csharp.types[fn.out_type],
      w.names[fn.outs][#w.names[fn.outs]]
    )
  end
  local start = fn.role and fn.role ~= "setup" and "public static" or "static"
  w:line(
    ("%s %s %s(%s) {"):format(
      start,
      csharp.types[fn.result] or "void",
      w.names[fn],
      table.concat(parameters, ", ")
    )
  )
end

function csharp.give(w, fn, result, outs)
  for i, out in ipairs(outs) do
    w:line(w:statement("set", { w.names[fn.outs][i], out }))
  end
  if result then w:line(("return %s;"):format(result)) end
end

function csharp.receive(w, call)
  local names = {}
  for i, out in ipairs(call.outs) do
    names[i] = w:introduce(out)
    table.insert(call.arguments, "out " .. names[i])
  end
  if names[1] then w:line(("%s %s;"):format(csharp.types[call.outs[1].type], table.concat(names, ", "))) end
  local start = call.result and ("%s %s = "):format(csharp.types[call.result.type], w:introduce(call.result))
    or ""
  w:line(("%s%s(%s);"):format(start, call.name, table.concat(call.arguments, ", ")))
end

function csharp.table(w, array)
  w:line(("static readonly %s[] %s = {"):format(csharp.types[array.type], w.names[array]))
  w:values(array)
  w:line "};"
end

function csharp.usage(w, file)
  local lines = {}
  local function add(start, fn, remark)
    local outs = tables.map(fn.outs or {}, function(out)
      return "out " .. out
    end)
    lines[#lines + 1] = ("    %s%s.%s;%s"):format(
      start,
      w.field,
      common.example(w, fn, "settings", table.unpack(outs)),
      remark or ""
    )
  end
  if file.settings then
    local arguments = common.example(w, file.settings.setup):match "%(.*"
    lines[1] = ("    var settings = new %s.Settings%s;  // once"):format(w.field, arguments)
  end
  add(file.value.outs and "" or "double value = ", file.value)
  if file.gradient then add("value = ", file.gradient) end
  add("", file.fill, ("  // %s doubles"):format(common.fill_size(file)))
  return tables.append(lines, {
    "",
    "Any thread may call it, and nothing is allocated in a call. It gives noisebox's own values. Its hashes overflow "
      .. "on purpose, so arithmetic must be unchecked, as it is by default.",
  })
end

---@param w code.Writer
---@param settings code.Settings
local function write_settings(w, settings)
  local parameters, arguments = {}, { "this" }
  for i, input in ipairs(settings.inputs) do
    local default = input.default and " = " .. csharp.literal(input.default, input.type) or ""
    parameters[i], arguments[i + 1] =
      ("%s %s%s"):format(csharp.types[input.type], input.identifier, default), input.identifier
  end
  w:comment "What is given at run time. It is only read once it has been made."
  w:line "public sealed class Settings {"
  for _, member in ipairs(settings.members) do
    local kind = csharp.types[member.place == "caller" and "samples" or member.type]
    local array = member.count
      and ("readonly %s[] %s = new %s[%d]"):format(kind, member.name, kind, member.count)
    w:line(("    internal %s;"):format(array or kind .. " " .. member.name))
  end
  w:line ""
  w:line(("    public Settings(%s) {"):format(table.concat(parameters, ", ")))
  for _, input in ipairs(settings.inputs) do
    if input.count then
      w:line(
        ("        if (%s == null || %s.Length != %d) {"):format(
          input.identifier,
          input.identifier,
          input.count
        )
      )
      w:verbatim(
        ('            throw new System.ArgumentException("%s");\n        }'):format(common.wrong_size(input))
      )
    end
  end
  w:line(("        Setup(%s);"):format(table.concat(arguments, ", ")))
  w:verbatim "    }\n}\n"
end

function csharp.file(w, file)
  w.depth = 1
  local constants, functions = w:parts(file)
  local body = w:aside(function()
    if file.program.range then
      w:comment "No value lies outside these."
      w:line(("public const double Low = %s;"):format(csharp.literal(file.program.range[1], "real")))
      w:line(("public const double High = %s;"):format(csharp.literal(file.program.range[2], "real")))
      w:line ""
    end
    if file.settings then write_settings(w, file.settings) end
    w:append(constants)
    w:support()
    w:append(functions)
  end)
  w.depth = 0
  w:verbatim(table.concat(body):find "Math%." and "\nusing System;\n" or "")
  w:verbatim "public static class $field {"
  w:append(body)
  w.lines[#w.lines] = "}"
end

return csharp
