-- Lays out a shader's file: the header's promises, the range, the uniforms and textures, and the public functions.
local anchored = require "noisebox.code.noise.anchored"
local common = require "noisebox.code.languages.common"
local e = require "noisebox.code.tracing.expression"
local packing = require "noisebox.code.writing.packing"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"
local vectors = require "noisebox.code.writing.vectors"

local layout = {}

local MOST_FLOAT, LEAST_FLOAT = 3.40282e38, 1.2e-38
local TOLERANCE, ROUNDING = 1e-4, 4e-6 -- the second for each unit of a sum's steepness

---A float's literal. A shader cannot write an infinity or NaN, and may not keep a number as small as a double does.
---@param value number
---@return string
function layout.real(value)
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

---@param w code.Writer
---@param fn code.Function
---@param name string
---@param parameters string[]
---@param out? string
function layout.opening(w, fn, name, parameters, out)
  local lanes = fn.outs and fn.outs[2] and #fn.outs or nil
  parameters[#parameters + 1] = out
    and w:statement("out_parameter", { out, w:type { type = "real", lanes = lanes } })
  local result = w:type { type = fn.result, lanes = fn.lanes }
  w:line(w:statement("open", { name = name, parameters = table.concat(parameters, ", "), result = result }))
end

---@param w code.Writer
---@param name string
---@param value number
function layout.constant(w, name, value)
  w:line(w:statement("constant", { name = name, type = w.language.types.real, value = layout.real(value) }))
end

---Names a constant for each number's default, for a language whose uniforms can have none.
---@param w code.Writer
---@param inputs code.Input[]
function layout.defaults(w, inputs)
  for _, input in ipairs(inputs) do
    local name = ("%s_default_%s"):format(w.field, input.given.name):upper()
    layout.constant(w, w:claim(name, w.globals), input.default)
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

---@param w code.Writer
---@param fn code.Function
---@param role string
---@param remark string
---@return string line An example of a call, for the header.
local function example(w, fn, role, remark)
  local result = { type = "real", lanes = fn.lanes }
  local arguments =
    { role == "far" and "origin, p" or "p", fn.outs and w:statement("out_argument", { "gradient" }) }
  local call = ("%s(%s)"):format(common.entry_name(role, w.field), table.concat(arguments, ", "))
  w.names[result] = role == "far" and "distant" or fn.outs and "same" or fn.lanes and "color" or "value"
  return ("    %s  // %s"):format(w.language.declare(w, { result }, { call }), remark)
end

---@param w code.Writer
---@param file code.File
---@return string[]
function layout.usage(w, file)
  local language = w.language --[[@as code.Shader]]
  local precision, lanes = anchored.precision(), file.program.dimensions
  local real, int = w:type { type = "real", lanes = lanes }, w:type { type = "int", lanes = lanes }
  local lines = { example(w, file.value, "value", "p is a " .. real) }
  lines[2] = file.gradient and example(w, file.gradient, "gradient", "and the slopes, into a " .. real)
  lines[#lines + 1] =
    example(w, file.value, "far", ("at origin + p, where origin is whole numbers: %s"):format(int))
  local tolerance = roughly(math.max(TOLERANCE, ROUNDING * precision.steepness) * 0.999, math.ceil)
  local loss = precision.point.is_used and ". Some steps of this field still round their sum to a float."
    or ": that loses nothing."
  local promise =
    text.filled(PROMISE, { tolerance, roughly(math.max(1, precision.reach) * 1.001, math.floor), loss })
  return tables.append(lines, { "", language.how, "", promise })
end

---Names the uniforms and the textures, and declares them.
---@param w code.Writer
---@param inputs code.Input[]
local function write_inputs(w, inputs)
  local language = w.language --[[@as code.Shader]]
  local numbers, textures = {}, {}
  for _, input in ipairs(inputs) do
    if not input.is_fixed then
      input.identifier = w:claim(w.field .. "_" .. input.identifier, w.globals)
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
      { name = input.identifier, reader = w.names[input.texture], binding = layout.binding(w) + i }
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
function layout.binding(w)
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
    layout.opening(w, fn, common.entry_name(out and "gradient" or "value", w.field), parameters, out)
    w:line(
      ("%sreturn %s(%s);"):format(w.language.indent, w.names[fn], table.concat({ zero, point, out }, ", "))
    )
    w:verbatim "}\n"
  end
end

---@param w code.Writer
---@param file code.File
function layout.file(w, file)
  local language = w.language --[[@as code.Shader]]
  local range, upper = file.program.range, w.field:upper()
  for _, name in ipairs { "gradient", "far", "far_gradient" } do
    w.globals[common.entry_name(name, w.field)] = 1
  end
  w:line ""
  if language.preamble then w:verbatim(language.preamble) end
  if range then
    w:comment "No value lies outside these, but for rounding."
    layout.constant(w, w:claim(upper .. "_LOW", w.globals), outward(range[1], -1))
    layout.constant(w, w:claim(upper .. "_HIGH", w.globals), outward(range[2], 1))
    w:line ""
  end
  write_inputs(w, file.settings and file.settings.inputs or {})
  vectors(file, language)
  local constants, functions = w:parts(file)
  w:append(constants)
  w:append(functions)
  write_near(w, file)
  if language.ending then language.ending(w, file) end
  if w.lines[#w.lines] == "" then w.lines[#w.lines] = nil end
end

return layout
