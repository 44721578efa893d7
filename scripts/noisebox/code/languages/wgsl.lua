-- WGSL, the language of WebGPU.
local common = require "noisebox.code.languages.common"
local layout = require "noisebox.code.writing.shader_layout"
local shader = require "noisebox.code.languages.shader"
local tables = require "noisebox.core.tables"

local function declare(w, variables, values)
  local lines = {}
  for i, variable in ipairs(variables) do
    lines[i] = ("%s %s = %s;"):format(variable.is_mutable and "var" or "let", w.names[variable], values[i])
  end
  return table.concat(lines, "\n")
end

-- A parameter cannot be changed, so one that would be is copied.
local function open(w, fn, parameters)
  local copies = {}
  for i, input in ipairs(fn.inputs) do
    if input.is_mutable then
      local given = w:introduce { name = "given_" .. input.name }
      parameters[i] = w:statement("parameter", { given, w:type(input) })
      copies[#copies + 1] = w.language.indent .. declare(w, { input }, { given })
    end
  end
  shader.base.open(w, fn, parameters)
  w:append(copies)
end

local function uniforms(w, inputs)
  local name, struct = w:claim(w.field .. "_inputs", w.globals), w:claim(w.field .. "_Inputs", w.globals)
  w:comment "Fill a buffer with these, in order. Any group and binding will do, if they are not taken."
  w:line(("struct %s {"):format(struct))
  for _, input in ipairs(inputs) do
    w:line(("%s%s: f32,"):format(w.language.indent, input.given.name))
    input.identifier = name .. "." .. input.given.name
    w.names[input.given] = input.identifier
  end
  w:line "}"
  w:line(("@group(0) @binding(%d) var<uniform> %s: %s;"):format(layout.binding(w), name, struct))
  layout.defaults(w, inputs)
end

return shader.language {
  how = "Join it to your own WGSL, before or after.",
  types = { real = "f32", single = "f32", long = "f32", int = "i32", uint = "u32" },
  vectors = { real = "vec%df", int = "vec%di", uint = "vec%du" },
  reserved = [[
    NULL Self abstract active alias alignas alignof array as asm asm_fragment async atomic attribute auto
    await become binding_array bitcast cast catch class co_await co_return co_yield coherent column_major
    common compile compile_fragment concept const_assert const_cast consteval constexpr constinit continuing
    crate debugger decltype delete demote demote_to_helper diagnostic dynamic_cast enable enum explicit export
    extends extern external f16 f32 fallthrough filter final finally fn friend from function fxgroup get goto
    groupshared highp i32 impl implements import inline instanceof interface layout let loop lowp macro
    macro_rules match mediump meta module move mut mutable namespace new nil noexcept noinline nointerpolation
    non_coherent noncoherent noperspective null nullptr of operator override package packoffset partition pass
    patch pixelfragment precise precision premerge priv private protected ptr pub public read readonly ref
    regardless register reinterpret_cast require requires resource restrict sampler saturate select self set
    shared sizeof smooth snorm static static_assert static_cast std storage subroutine super target template
    textureLoad texture_2d texture_3d this thread_local throw trait try type typedef typeid typename typeof
    u32 union unless unorm unsafe unsized use using var varying vec2f vec2i vec2u vec3f vec3i vec3u vec4f
    vec4i vec4u virtual volatile wgsl where with workgroup write writeonly yield
  ]],
  spellings = tables.merged(common.calls("%s", "atan2"), {
    choose = "select($3, $2, $1)",
    remainder = common.infix("%", common.PRODUCT),
  }),
  statements = {
    open = "fn $name($parameters) -> $result {",
    parameter = "$1: $2",
    out_parameter = "$1: ptr<function, $2>",
    out_variable = "var $1: $2;",
    out_argument = "&$1",
    give_out = "*$1 = $2;",
    ["if"] = "if $1 {",
    short_if = "if $1 { $2 }",
    ["while"] = "while $1 {",
    ["for"] = "for (var $name = $first; $name < $limit; $name++) {",
    constant = "const $name: $type = $value;",
    table = "const $name = array<$type, $count>(",
    texture2 = [[
@group(0) @binding($binding) var $name: texture_2d<f32>;

fn $reader(index: i32) -> f32 {
    return textureLoad($name, vec2i(index % $width, index / $width), 0).r;
}]],
    texture3 = [[
@group(0) @binding($binding) var $name: texture_3d<f32>;

fn $reader(index: i32) -> f32 {
    return textureLoad($name, vec3i(index % $width, index / $width % $height, index / $layer), 0).r;
}]],
  },
  spreads_scalars = true,
  declare = declare,
  open = open,
  uniforms = uniforms,
}
