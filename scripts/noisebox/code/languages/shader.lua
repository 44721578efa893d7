-- What the shader languages share. Each of them says how it differs from GLSL, and `shader.language` does the rest.
local common = require "noisebox.code.languages.common"
local e = require "noisebox.code.tracing.expression"
local layout = require "noisebox.code.writing.shader_layout"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

---@class code.Shader: code.Language
---@field how string How to include a file, for its header.
---@field vectors table<"real"|"int"|"uint", string> The types of vectors, with "%d" for the lanes.
---@field uniforms fun(w: code.Writer, inputs: code.Input[]) Declares the numbers that the caller sets.
---@field preamble? string
---@field ending? fun(w: code.Writer, file: code.File)

local shader = {}

-- The keywords and built-in functions that most of them have.
local RESERVED = [[
  abs acos acosh all any asin asinh atan atan2 atanh bool break case ceil clamp const continue cos cosh cross
  default degrees determinant discard distance do dot else exp exp2 faceforward false float floor fma for
  fract frexp fwidth if in inout int inverse isinf isnan ldexp length log log2 main max min mix mod modf
  normalize not out pow radians reflect refract return round sample sign sin sinh smoothstep sqrt step struct
  switch tan tanh texture transpose true trunc uint uniform vec2 vec3 vec4 void while
]]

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
    no_more = "min($1, $2)",
    no_less = "max($1, $2)",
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

-- Drivers keep these beginnings for themselves.
local function unclaimed(name)
  return ((name .. "_"):lower():find "^gl_" or name:find "^webgl") and "my_" .. name or name
end

---@type code.Shader
local base = { indent = "    ", comment = "//" } ---@diagnostic disable-line: missing-fields
base.has_floats, base.is_ascii, base.usage, base.file = true, true, layout.usage, layout.file

base.names = {
  field = unclaimed,
  entry = common.entry_name,
  helper = common.private_name,
  table = common.private_name,
  variable = unclaimed,
}
base.types = {
  real = "float",
  single = "float",
  int = "int",
  uint = "uint",
  bool = "bool",
  long = "float",
}
base.vectors = { real = "vec%d", int = "ivec%d", uint = "uvec%d" }
base.declare = common.declare_typed

function base.literal(value, kind)
  if kind == "uint" then
    return text.uint(value --[[@as integer]]) .. "u"
  end
  return kind == "int" and tostring(value) or layout.real(value)
end

function base.uniforms(w, inputs)
  w:comment "Set these: a uniform starts at 0, whatever its default."
  for _, input in ipairs(inputs) do
    w:line(("uniform float %s;"):format(input.identifier))
  end
  layout.defaults(w, inputs)
end

function base.open(w, fn, parameters)
  if fn.outs then w.names[fn.outs] = w:introduce { name = fn.outs[2] and fn.outs_name or fn.outs[1] } end
  layout.opening(w, fn, w.names[fn], parameters, fn.outs and w.names[fn.outs])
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

---@param own table Whatever differs, and the words that it reserves as one string.
---@return code.Shader
function shader.language(own)
  local language = tables.merged(base, own)
  language.reserved = text.set(RESERVED .. own.reserved)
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
