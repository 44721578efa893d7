-- Godot's shading language, as both version 3.2 and version 4 read it. It is handed on to a driver as GLSL.
local common = require "noisebox.code.languages.common"
local glsl = require "noisebox.code.languages.glsl"
local layout = require "noisebox.code.writing.shader_layout"
local shader = require "noisebox.code.languages.shader"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

-- Version 3 has no unsigned literal, and reads every whole number as a signed one.
local function literal(value, kind)
  if kind ~= "uint" then return shader.base.literal(value, kind) end
  if value == 1 << 31 then return "uint(-0x7FFFFFFF - 1)" end
  return ("uint(%s)"):format(value < 1 << 31 and text.uint(value) or "-" .. text.uint((1 << 32) - value))
end

-- Version 3 has arrays only inside functions.
local function write_table(w, array)
  local count = #array.values // (array.lanes or 1)
  w:line(("%s %s(int index) {"):format(w:type(array), w.names[array]))
  w.depth, w.locals = w.depth + 1, {}
  local name = w:claim("values", w.locals)
  w:line(("const %s %s[%d] = {"):format(w:type(array), name, count))
  shader.values(w, array)
  w:line "};"
  w:line(("return %s[index];"):format(name))
  w.depth = w.depth - 1
  w:line "}"
end

return shader.language {
  how = "In Godot 4, #include it after shader_type, before names of your own. In Godot 3, with GLES3, paste it there.",
  digits = 6,
  spreads_scalars = true,
  has_int_indices = true,
  reserved = table.concat(tables.names(glsl.reserved), " ")
    .. [[
    E PI TAU TIME UV COLOR VERTEX NORMAL TEXTURE fog fragment global group_uniforms hint_albedo hint_black hint_color
    hint_normal hint_range hint_white index instance light process render_mode shader_type sky source_color start vertex
  ]],
  literal = literal,
  table = write_table,
  spellings = {
    read = "$array($1)",
    -- Its parser groups a chain of choices from the left.
    choose = {
      "$1 ? $2 : $3",
      common.CHOICE + 1,
      common.CHOICE + 1,
      common.CHOICE + 1,
      level = common.CHOICE,
    },
  },
  uniforms = function(w, inputs)
    for _, input in ipairs(inputs) do
      local low, high = input.min or -math.huge, input.max or math.huge
      local hint = high - low < math.huge
        and (" : hint_range(%s, %s)"):format(layout.real(low), layout.real(high))
      w:line(("uniform float %s%s = %s;"):format(input.identifier, hint or "", layout.real(input.default)))
    end
  end,
}
