-- For each shader language, the program round a batch of exported files. The pixel in column i of a case's row k holds
-- the bits of its slot k at place i. The places come in a texture: for each case, 4 rows of offsets, and then the
-- origins in two halves.
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"
local trials = require "trials"

local probes = {}

local GLSL = {
  extension = "glsl",
  real = "vec%d",
  int = "ivec%d",
  start = "uniform highp sampler2D places;\n"
    .. "float fetch(int i, int row) { return texelFetch(places, ivec2(i, row), 0).r; }",
  probe = "float probe(int i, int row) {\nint slot = row % 6, first = row / 6 * 12;",
  declare = "$1 $2 = $3;",
  out = "slopes",
  finish = [[
out vec4 pixel;
void main() {
  uint bits = floatBitsToUint(probe(int(gl_FragCoord.x), int(gl_FragCoord.y)));
  pixel = vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}]],
}

probes.DIALECTS = {
  glsl = GLSL,
  godot = tables.merged(GLSL, {
    extension = "gdshaderinc",
    first = "shader_type canvas_item;\nrender_mode blend_disabled;",
    finish = [[
void fragment() {
  uint bits = floatBitsToUint(probe(int(FRAGCOORD.x), int(FRAGCOORD.y)));
  COLOR = vec4((uvec4(bits) >> uvec4(ivec4(0, 8, 16, 24))) & uvec4(uint(255))) / 255.0;
}]],
  }),
  hlsl = tables.merged(GLSL, {
    extension = "hlsl",
    real = "float%d",
    int = "int%d",
    start = "Texture2D<float> places;\nfloat fetch(int i, int row) { return places.Load(int3(i, row, 0)); }",
    finish = [[
float4 main(float4 place : SV_Position) : SV_Target {
  uint bits = asuint(probe(int(place.x), int(place.y)));
  return float4(((uint4)bits >> uint4(0, 8, 16, 24)) & 255u) / 255.0;
}]],
  }),
  wgsl = {
    extension = "wgsl",
    real = "vec%df",
    int = "vec%di",
    start = [[
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var places: texture_2d<f32>;
fn fetch(i: i32, row: i32) -> f32 { return textureLoad(places, vec2i(i, row), 0).r; }]],
    probe = "fn probe(i: i32, row: i32) -> f32 {\nlet slot = row % 6; let first = row / 6 * 12;",
    declare = "var $2: $1 = $3;",
    out = "&slopes",
    finish = [[
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  results[id.y * 128u + id.x] = probe(i32(id.x), i32(id.y));
}]],
  },
}

local function four(dialect, first)
  local rows = tables.map({ 0, 1, 2, 3 }, function(axis)
    return ("fetch(i, first + %d)"):format(first + axis)
  end)
  return ("%s(%s)"):format(dialect.real:format(4), table.concat(rows, ", "))
end

local function calls(dialect, case, name, add)
  local axes = ("xyzw"):sub(1, case.dimensions)
  local function declare(lanes, variable, value)
    add(text.filled(dialect.declare, {
      lanes == 1 and (dialect.out == "slopes" and "float" or "f32") or dialect.real:format(lanes),
      variable,
      value,
    }))
  end
  local function give(variable, lanes, first)
    for lane = 1, lanes do
      local part = lanes > 1 and "." .. ("xyzw"):sub(lane, lane) or ""
      add(("if (slot == %d) { return %s%s; }"):format(first + lane - 1, variable, part))
    end
  end
  -- Only some go through the functions with no origin, since each call is compiled again.
  local function call(variable, lanes, ending, more)
    declare(lanes, variable, ("%s_far%s(whole.%s, offset.%s%s)"):format(name, ending, axes, axes, more))
    if case.through_near then
      add(("if (i < 64) { %s = %s%s(offset.%s%s); }"):format(variable, name, ending, axes, more))
    end
  end
  if case.page then return add "vec4 got; mainImage(got, offset.xy); return got.r;" end
  call("got", case.channels, "", "")
  give("got", case.channels, 0)
  if case.channels == 1 then
    add(
      ("if (slot == 5 && i < 2) { if (i == 0) { return %s_LOW; } return %s_HIGH; }"):format(
        name:upper(),
        name:upper()
      )
    )
  end
  if not case.has_gradient then return end
  declare(case.dimensions, "slopes", "offset." .. axes)
  call("again", 1, "_gradient", ", " .. dialect.out)
  give("again", 1, 1)
  give("slopes", case.dimensions, 2)
end

-- Each of the files has its `source` and the `name` of its function.
function probes.text(dialect, batch, files)
  local lines = { dialect.first }
  local function add(line)
    lines[#lines + 1] = line
  end
  if batch[1].page then
    add "precision highp float;\nconst vec3 iResolution = vec3(640.0, 360.0, 1.0);\nconst float iTime = 5.0;"
  end
  for _, file in ipairs(files) do
    add(file.source)
  end
  add(dialect.start)
  add(dialect.probe)
  local int = dialect.int:format(4)
  add(text.filled(dialect.declare, { dialect.real:format(4), "offset", four(dialect, 0) }))
  add(
    text.filled(
      dialect.declare,
      { int, "whole", ("%s(%s) * 65536 + %s(%s)"):format(int, four(dialect, 4), int, four(dialect, 8)) }
    )
  )
  for number, case in ipairs(batch) do
    add(("if (row / %d == %d) {"):format(trials.SLOTS, number - 1))
    calls(dialect, case, files[number].name, add)
    add "}"
  end
  add "return 0.0;\n}"
  add(dialect.finish)
  return table.concat(lines, "\n") .. "\n"
end

return probes
