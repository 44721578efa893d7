-- What the shader languages share. Each of them says how it differs from GLSL, and `shader.language` does the rest.
local anchored = require "noisebox.code.noise.anchored"
local common = require "noisebox.code.languages.common"
local e = require "noisebox.code.tracing.expression"
local packing = require "noisebox.code.writing.packing"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"
local vectors = require "noisebox.code.writing.vectors"

---@class code.Shader: code.Language
---@field how string How to include a file, for its header.
---@field vectors table<"real"|"int"|"uint", string> The types of vectors, with "%d" for the lanes.
---@field uniforms fun(w: code.Writer, inputs: code.Input[]) Declares the numbers that the caller sets.
---@field preamble? string
---@field ending? fun(w: code.Writer, file: code.File)

local shader = {}

local MOST_FLOAT, LEAST_FLOAT = 3.40282e38, 1.2e-38
local TOLERANCE, ROUNDING = 1e-4, 4e-6 -- the second for each unit of a sum's steepness

-- The keywords and built-in functions that most of them have.
shader.RESERVED = [[
  abs acos acosh all any asin asinh atan atan2 atanh bool break case ceil clamp const continue cos cosh cross
  default degrees determinant discard distance do dot else exp exp2 faceforward false float floor fma for
  fract frexp fwidth if in inout int inverse isinf isnan ldexp length log log2 main max min mix mod modf
  normalize not out pow radians reflect refract return round sample sign sin sinh smoothstep sqrt step struct
  switch tan tanh texture transpose true trunc uint uniform vec2 vec3 vec4 void while
]]

---A float's literal. A shader cannot write an infinity or NaN, and may not keep a number as small as a double does.
---@param value number
---@return string
function shader.real(value)
  if value ~= value or math.abs(value) < LEAST_FLOAT then return "0.0" end
  if math.abs(value) >= MOST_FLOAT then return value < 0 and "-3.40282e38" or "3.40282e38" end
  return text.real(value, true)
end

---A bound in six digits, which every compiler keeps, and rounded away from the field.
---@param value number
---@param side integer -1 or 1.
---@return number
local function outward(value, side)
  local short = tonumber(("%.6g"):format(value)) or value
  if (short - value) * side >= 0 or short == value then return short end
  return tonumber(("%.6g"):format(short + side * 10 ^ (math.floor(math.log(math.abs(value), 10)) - 5)))
    or value
end

local SPELLINGS =
  tables.merged(common.SPELLINGS, common.calls("%s", "abs floor fract trunc sqrt sin cos exp log pow tanh"), {
    atan2 = "atan($1, $2)",
    remainder = "mod($1, $2)", -- whoever asks for this wraps it again, so its sign does not matter
    modulus = common.infix("%", common.PRODUCT),
    is_nan = "isnan($1)",
    is_finite = { "abs($1) < 3.4e38", level = common.COMPARISON },
    whole = "floor($1)",
    long_to_real = "$1",
    lower = "min($1, $2)",
    smaller = "min($1, $2)",
    higher = "max($1, $2)",
    larger = "max($1, $2)",
    clamp = "clamp($1, $2, $3)",
    lerp = "mix($1, $2, $3)",
    blend = "mix($1, $2, $3)",
    ease = "smoothstep(0.0, 1.0, $1)",
    dot = "dot($1, $2)",
    spread = "$type($1)",
    vector2 = "$type($1, $2)",
    vector3 = "$type($1, $2, $3)",
    vector4 = "$type($1, $2, $3, $4)",
    front2 = { "$1.xy", common.ATOM, level = common.ATOM },
    front3 = { "$1.xyz", common.ATOM, level = common.ATOM },
    ["read caller"] = "$array($1)",
  })
for _, letter in ipairs(e.AXES) do
  SPELLINGS["lane_" .. letter] = { "$1." .. letter, common.ATOM, level = common.ATOM }
end
for from in pairs(text.set "bool int uint real") do
  for to in pairs(text.set "int uint real") do
    SPELLINGS[from .. "_to_" .. to] = "$type($1)"
  end
end

local STATEMENTS = tables.merged(common.STATEMENTS, {
  open = "$result $name($parameters) {",
  out_parameter = "out $2 $1",
  out_variable = "$2 $1;",
  out_argument = "$1",
  give_out = "$1 = $2;",
  constant = "const $type $name = $value;",
  table = "const $type $name[$count] = $type[$count](",
  table_end = ");",
  texture2 = [[
uniform highp sampler2D $name;

float $reader(int index) {
    return texelFetch($name, ivec2(index % $width, index / $width), 0).r;
}]],
  texture3 = [[
uniform highp sampler3D $name;

float $reader(int index) {
    return texelFetch($name, ivec3(index % $width, index / $width % $height, index / $layer), 0).r;
}]],
})

local function prefixed(name, field)
  return field .. "_" .. name
end

---@type code.Shader
local base = { indent = "    ", comment = "//", has_floats = true, is_ascii = true } ---@diagnostic disable-line: missing-fields

base.names = {
  -- Drivers keep these beginnings for themselves.
  field = function(name)
    return ((name .. "_"):lower():find "^gl_" or name:find "^webgl") and "field_" .. name or name
  end,
  entry = common.entry_name,
  helper = prefixed,
  table = prefixed,
  variable = common.same,
}
base.types = {
  real = "float",
  single = "float",
  int = "int",
  uint = "uint",
  byte = "uint",
  bool = "bool",
  long = "float",
}
base.vectors = { real = "vec%d", int = "ivec%d", uint = "uvec%d" }
base.declare = common.declare_typed

function base.literal(value, kind)
  if kind == "uint" or kind == "byte" then
    return text.uint(value --[[@as integer]]) .. "u"
  end
  return kind == "int" and tostring(value) or shader.real(value)
end

---@param w code.Writer
---@param fn code.Function
---@param name string
---@param parameters string[]
---@param out? string
local function write_opening(w, fn, name, parameters, out)
  local lanes = fn.outs and fn.outs[2] and #fn.outs or nil
  parameters[#parameters + 1] = out
    and w:statement("out_parameter", { out, w:type { type = "real", lanes = lanes } })
  local result = w:type { type = fn.result, lanes = fn.lanes }
  w:line(w:statement("open", { name = name, parameters = table.concat(parameters, ", "), result = result }))
end

function base.open(w, fn, parameters)
  if fn.outs then w.names[fn.outs] = w:introduce { name = fn.outs[2] and fn.outs_name or fn.outs[1] } end
  write_opening(w, fn, w.names[fn], parameters, fn.outs and w.names[fn.outs])
end

function base.give(w, fn, result, outs)
  if outs[1] then w:line(w:statement("give_out", { w.names[fn.outs], outs[1] })) end
  w:line(("return %s;"):format(result))
end

function base.receive(w, call)
  local out = call.outs[1]
  w:line(w:statement("out_variable", { w:introduce(out), w:type(out) }))
  table.insert(call.arguments, w:statement("out_argument", { w.names[out] }))
  local written = ("%s(%s)"):format(call.name, table.concat(call.arguments, ", "))
  if call.result then w:introduce(call.result) end
  w:line(call.result and w.language.declare(w, { call.result }, { written }) or written .. ";")
end

---Writes a table's values in rows, with no comma after the last.
---@param w code.Writer
---@param array code.Array
function shader.values(w, array)
  local lanes, items = array.lanes or 1, {}
  local function literal(i)
    return w.language.literal(array.values[i], array.type)
  end
  for i = 1, array.lanes and #array.values // lanes or 0 do
    local parts = e.each(lanes, function(axis)
      return literal((i - 1) * lanes + axis)
    end)
    items[i] = ("%s(%s)"):format(w:type(array), table.concat(parts, ", "))
  end
  local across = lanes == 2 and 2 or 1
  for at = 1, #items, across do
    w:line(w.language.indent .. table.concat(items, ", ", at, at + across - 1) .. ",")
  end
  if not array.lanes then w:values(array) end
  w.lines[#w.lines] = w.lines[#w.lines]:sub(1, -2)
end

function base.table(w, array)
  local values = { name = w.names[array], type = w:type(array), count = #array.values // (array.lanes or 1) }
  w:line(w:statement("table", values))
  shader.values(w, array)
  w:line(w:statement "table_end")
end

---@param w code.Writer
---@param name string
---@param value number
function shader.constant(w, name, value)
  w:line(w:statement("constant", { name = name, type = w.language.types.real, value = shader.real(value) }))
end

---Names a constant for each number's default, for a language whose uniforms can have none.
---@param w code.Writer
---@param inputs code.Input[]
function shader.defaults(w, inputs)
  for _, input in ipairs(inputs) do
    local name = ("%s_default_%s"):format(w.field, input.given.name):upper()
    shader.constant(w, w:claim(name, w.globals), input.default)
  end
end

local PROMISE = "A noise or a sum here is within $1 of noisebox's at the same place, except right beside a jump. "
  .. "Later steps may magnify that, and where one gives NaN or an infinity the result is undefined. "
  .. "A float has seven digits, so far from 0 give the whole numbers as an origin, of up to $2$3"

---@param number number
---@param round fun(exponent: number): integer
---@return string power Of ten, such as "1e-4".
local function roughly(number, round)
  return ("1e%d"):format(round(math.log(number, 10)))
end

function base.usage(w, file)
  local language, precision =
    w.language, --[[@as code.Shader]]
    anchored.precision()
  local function example(fn, name, ...)
    local result = { name = name, type = "real", lanes = fn.lanes }
    w.names[result] = name
    local arguments = tables.append({ ... }, { fn.outs and w:statement("out_argument", { "gradient" }) })
    local role = select("#", ...) == 2 and fn.role or fn.outs and "gradient" or "value"
    local call = ("%s(%s)"):format(common.entry_name(role, w.field), table.concat(arguments, ", "))
    return "    "
      .. (role == "value" and language.declare(w, { result }, { call }) or w:statement("set", { name, call }))
  end
  local name, lanes = file.value.lanes and "color" or "value", file.program.dimensions
  local lines =
    { ("%s  // p is a %s"):format(example(file.value, name, "p"), w:type { type = "real", lanes = lanes }) }
  lines[2] = file.gradient and example(file.gradient, name, "p") .. "  // and the slope along each axis"
  local origin = w:type { type = "int", lanes = lanes }
  lines[#lines + 1] = ("%s  // at origin + p, for an %s origin"):format(
    example(file.value, name, "origin", "p"),
    origin
  )
  local tolerance = roughly(math.max(TOLERANCE, ROUNDING * precision.steepness) * 0.999, math.ceil)
  local loss = precision.point.is_used and ". Some steps of this field still round their sum to a float."
    or ": that loses nothing."
  local promise = text.filled(PROMISE, { tolerance, roughly(precision.reach * 1.001, math.floor), loss })
  return tables.append(lines, { "", language.how, "", promise })
end

---Names the uniforms and the textures, and declares them.
---@param w code.Writer
---@param inputs code.Input[]
local function write_inputs(w, inputs)
  local language, numbers, textures =
    w.language, --[[@as code.Shader]]
    {},
    {}
  for _, input in ipairs(inputs) do
    if not input.is_fixed then
      input.identifier = w:claim(prefixed(input.identifier, w.field), w.globals)
      table.insert(input.texture and textures or numbers, input)
      w.names[input.given or input.texture] = input.texture and w:claim(input.identifier .. "_at", w.globals)
        or input.identifier
    end
  end
  if numbers[1] then
    language.uniforms(w, numbers)
    w:line ""
  end
  for i, input in ipairs(textures) do
    local size = input.texture.size --[=[@as code.Axis[]]=]
    local values =
      { name = input.identifier, reader = w.names[input.texture], binding = shader.binding(w) + i }
    values.width, values.height, values.layer = size[1].count, size[2].count, size[1].count * size[2].count
    input.about = (
      "a texture of one 32-bit float to a texel, with no mipmaps or filter, that holds %s. Saving this file "
      .. "writes them beside it, as little-endian floats in a .r32 file"
    ):format(input.about)
    for line in (w:statement("texture" .. #size, values) .. "\n"):gmatch "[^\n]*" do
      w:line(line)
    end
  end
end

---A number for a language that must give each resource one. It comes from the name, so that two files seldom clash.
---@param w code.Writer
---@return integer
function shader.binding(w)
  local hash = 0
  for _, byte in ipairs { w.field:byte(1, -1) } do
    hash = (hash * 31 + byte) % 127
  end
  return 100 + 4 * hash
end

---The functions of a point alone, which are those of an origin with none.
---@param w code.Writer
---@param file code.File
local function write_near(w, file)
  local lanes = file.program.dimensions
  local zero = w:expression(packing.spread(e.of(0, "int"), lanes))
  for _, fn in ipairs(file.entries) do
    w.locals, w.closed = {}, {}
    local point, out = w:claim("p", w.locals), fn.outs and w:claim("gradient", w.locals)
    w:comment(
      out and "The value at a point, and its exact slope along each axis."
        or fn.lanes and "The colour at a point, in sRGB from 0 to 1."
        or "The value at a point."
    )
    local parameters = { w:statement("parameter", { point, w:type { type = "real", lanes = lanes } }) }
    write_opening(w, fn, common.entry_name(out and "gradient" or "value", w.field), parameters, out)
    w:line(
      ("%sreturn %s(%s);"):format(w.language.indent, w.names[fn], table.concat({ zero, point, out }, ", "))
    )
    w:verbatim "}\n"
  end
end

function base.file(w, file)
  local language, range, upper =
    w.language, --[[@as code.Shader]]
    file.program.range,
    w.field:upper()
  for _, name in ipairs { "gradient", "far", "far_gradient" } do
    w.globals[prefixed(name, w.field)] = 1
  end
  w:line ""
  if language.preamble then w:verbatim(language.preamble) end
  if range then
    w:comment "No value lies outside these, but for rounding."
    shader.constant(w, w:claim(upper .. "_LOW", w.globals), outward(range[1], -1))
    shader.constant(w, w:claim(upper .. "_HIGH", w.globals), outward(range[2], 1))
    w:line ""
  end
  write_inputs(w, file.settings and file.settings.inputs or {})
  vectors(file, language)
  local constants, functions = w:parts(file)
  w:append(constants)
  w:append(functions)
  write_near(w, file)
  if language.ending then return language.ending(w, file) end
  w.lines[#w.lines] = nil
end

---@param own table Whatever differs, and the words that it reserves as one string.
---@return code.Shader
function shader.language(own)
  local language = tables.merged(base, own)
  language.reserved = text.set(shader.RESERVED .. own.reserved)
  language.spellings, language.statements =
    tables.merged(SPELLINGS, own.spellings or {}), tables.merged(STATEMENTS, own.statements or {})
  language.types = tables.merged(base.types, own.types or {})
  for kind, pattern in pairs(language.vectors) do
    for lanes = 2, 4 do
      language.types[kind .. lanes] = pattern:format(lanes)
    end
  end
  return language
end

shader.base = base

return shader
