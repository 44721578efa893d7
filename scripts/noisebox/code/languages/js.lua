-- JavaScript: a module. A function's outs go into an array, which within the module is always the same one.
local common = require "noisebox.code.languages.common"
local e = require "noisebox.code.tracing.expression"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

---@type code.Language
local js = { indent = "  ", comment = "//" } ---@diagnostic disable-line: missing-fields

-- The last line is what every object has, which the settings would take for an input that was given.
js.reserved = text.set [[
  arguments async await break case catch class const continue debugger default delete do else enum eval export extends
  false finally for function if implements import in instanceof interface let new null package private protected public
  return static super switch this throw true try typeof undefined var void while with yield then
  Float32Array Float64Array Infinity Int32Array Math NaN Number Object TypeError Uint8Array
  settings results nearest unknown
  constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf
]]

js.types = { real = "Float64Array", single = "Float32Array", uint = "Int32Array", byte = "Uint8Array" }
js.names = {
  field = common.same,
  entry = common.entry_name,
  helper = text.camel_case,
  table = string.upper,
  variable = text.camel_case,
}

local literal = common.literals { nan = "NaN", infinity = "Infinity", single = "" }
function js.literal(value, kind)
  return (literal(value, kind):gsub("%.0$", ""))
end

js.spellings = tables.merged(
  common.SPELLINGS,
  common.calls("Math.%s", "abs floor whole:floor sqrt sin cos exp log pow atan2 tanh"),
  common.calls("Number.%s", "is_nan:isNaN is_finite:isFinite"),
  {
    ["uint multiply"] = "Math.imul($1, $2)",
    shift_right = common.bitwise ">>>",
    equal = common.comparison "===",
    unequal = common.comparison "!==",
    remainder = common.infix("%", common.PRODUCT),
    nearest = "@nearest($1)",
    bool_to_uint = common.SPELLINGS.bool_to_int,
    long_to_real = "$1",
    long_to_uint = { "$1 | 0", common.UNARY, level = 1 },
    int_to_real = "$1",
    int_to_uint = "$1",
    uint_to_int = "$1",
    uint_to_real = "$1",
    real_to_int = "$1",
    real_to_uint = "$1",
  }
)

js.statements = tables.merged(common.STATEMENTS, {
  ["for"] = "for (let $name = $first; $name < $limit; $name++) {",
  parameter = "$1",
  array_parameter = "$1",
})

js.support = {
  nearest = [[
// Rounds a tie to the even number.
function nearest(x) {
  return x + 6755399441055744 - 6755399441055744;
}
]],
}

function js.declare(w, variables, values)
  return ("%s %s;"):format(
    variables[1].is_mutable and "let" or "const",
    common.assignments(w, variables, values)
  )
end

function js.open(w, fn, parameters)
  if w:takes_settings(fn) then table.insert(parameters, 1, "settings") end
  if fn.outs then w.names[fn.outs] = fn.role and w:introduce { name = fn.outs_name } or "results" end
  parameters[#parameters + 1] = fn.role and fn.outs and w.names[fn.outs] or nil
  local start = fn.role and fn.role ~= "setup" and "export function" or "function"
  w:line(("%s %s(%s) {"):format(start, w.names[fn], table.concat(parameters, ", ")))
end

function js.give(w, fn, result, outs)
  for i, out in ipairs(outs) do
    w:line(("%s[%d] = %s;"):format(w.names[fn.outs], i - 1, out))
  end
  if result then w:line(("return %s;"):format(result)) end
end

function js.receive(w, call)
  local variables, values = {}, {}
  table.insert(call.arguments, call.callee.role and "results" or nil)
  local start = call.result and ("const %s = "):format(w:introduce(call.result)) or ""
  w:line(("%s%s(%s);"):format(start, call.name, table.concat(call.arguments, ", ")))
  for i, out in ipairs(call.outs) do
    w.used.results = true
    if out.is_used then
      w:introduce(out)
      variables[#variables + 1], values[#values + 1] = out, ("results[%d]"):format(i - 1)
    end
  end
  if variables[1] then w:line(js.declare(w, variables, values)) end
end

function js.table(w, array)
  w:line(("const %s = new %s(["):format(w.names[array], js.types[array.type]))
  w:values(array)
  w:line "]);"
end

---@param w code.Writer
---@param file code.File
---@return string[]
local function exports_of(w, file)
  return tables.map(file.entries, function(fn)
    return fn.role == "setup" and w.field .. "_settings" or w.names[fn]
  end)
end

function js.usage(w, file)
  local name = file.name or w.field .. ".js"
  local lines =
    { ("    import { %s } from %q;"):format(table.concat(exports_of(w, file), ", "), "./" .. name) }
  local outs = file.value.outs
  if file.settings then
    local names = tables.map(file.settings.inputs, function(input)
      return input.identifier
    end)
    lines[2] = ("    const settings = %s_settings({ %s });  // once"):format(
      w.field,
      table.concat(names, ", ")
    )
  end
  lines[#lines + 1] = outs
      and ("    %s;  // into an array of %d"):format(
        common.example(w, file.value, "settings", "color"),
        #outs
      )
    or ("    let value = %s;"):format(common.example(w, file.value, "settings"))
  if file.gradient then
    local call = common.example(w, file.gradient, "settings", "gradient")
    lines[#lines + 1] = ("    value = %s;  // the slopes go into an array of %d"):format(
      call,
      #file.gradient.outs
    )
  end
  lines[#lines + 1] = ("    %s;  // an array of %s"):format(
    common.example(w, file.fill, "settings"),
    common.fill_size(file)
  )
  local for_node = name:lower():find "%.mjs$" and ""
    or ' For Node, end its name in .mjs, or have "type": "module" in package.json.'
  return tables.append(
    lines,
    { "", "It gives noisebox's own values, and makes no object in a call." .. for_node }
  )
end

---@param w code.Writer
---@param settings code.Settings
local function write_settings(w, settings)
  local options, arguments = {}, { "settings" }
  for i, input in ipairs(settings.inputs) do
    options[i] = input.identifier .. (input.default and " = " .. js.literal(input.default, input.type) or "")
    arguments[i + 1] = input.identifier .. (input.type == "uint" and " | 0" or "")
  end
  local members = e.each(#settings.members, function(i)
    local member = settings.members[i]
    local array = member.count and ("new %s(%d)"):format(js.types[member.type], member.count)
    return ("%s: %s"):format(member.name, array or member.place == "caller" and "null" or "0")
  end)
  w:comment "Makes the settings, which are only read afterwards."
  w:line(
    ("export function %s_settings({ %s, ...unknown } = {}) {"):format(w.field, table.concat(options, ", "))
  )
  w:line '  for (const key of Object.keys(unknown)) throw new TypeError("there is no setting named " + key);'
  for _, input in ipairs(settings.inputs) do
    local name = input.identifier
    local fault = input.count and ("%s?.length !== %d"):format(name, input.count)
      or ('typeof %s !== "number"'):format(name)
    local message = input.count and common.wrong_size(input) or name .. " must be a number"
    w:verbatim(('  if (%s) throw new TypeError("%s");'):format(fault, message))
  end
  w:line(("  const settings = { %s };"):format(table.concat(members, ", ")))
  w:line(("  %s(%s);"):format(w.names[settings.setup], table.concat(arguments, ", ")))
  w:verbatim "  return settings;\n}\n"
end

function js.file(w, file)
  for _, ending in ipairs { "_settings", "_low", "_high" } do
    w.globals[w.field .. ending] = 1
  end
  local constants, functions = w:parts(file)
  w:line ""
  if file.program.range then
    w:comment "No value lies outside these."
    w:line(("export const %s_low = %s;"):format(w.field, js.literal(file.program.range[1], "real")))
    w:line(("export const %s_high = %s;"):format(w.field, js.literal(file.program.range[2], "real")))
    w:line ""
  end
  w:append(constants)
  if w.used.results then
    w:comment "Where a function leaves its further results, for its caller to read at once."
    w:verbatim "const results = new Float64Array(4);\n"
  end
  w:support()
  w:append(functions)
  if file.settings then write_settings(w, file.settings) end
  table.remove(w.lines)
end

return js
