-- HLSL, for shader model 4 and later.
local common = require "noisebox.code.languages.common"
local shader = require "noisebox.code.languages.shader"

return shader.language {
  how = "Include it in HLSL, for shader model 4 or later.",
  vectors = { real = "float%d", int = "int%d", uint = "uint%d" },
  reserved = [[
    Buffer Texture2D Texture3D abort asfloat asint asm asuint auto bool2 bool3 bool4 catch cbuffer centroid
    char class clip column_major compile const_cast countbits ddx ddy delete double dst dword dynamic_cast
    enum explicit export extern float2 float3 float4 fmod frac friend globallycoherent goto groupshared half
    half2 half3 half4 indices inline int2 int3 int4 interface isfinite lerp line lineadj linear lit log10 long
    mad matrix mul mutable namespace new nointerpolation noise noperspective operator packoffset pass payload
    pixelshader point precise primitives printf private protected public rcp register reinterpret_cast
    row_major rsqrt sampler sampler2D sampler3D saturate select shared short signed sincos sizeof snorm
    stateblock static static_cast string tbuffer technique template tex2D tex3D this throw triangle
    triangleadj try typedef typename uint2 uint3 uint4 union unorm unsigned using vector vertexshader vertices
    virtual volatile
  ]],
  spellings = {
    fract = "frac($1)",
    atan2 = "atan2($1, $2)",
    pow = "pow(abs($1), $2)", -- it is never negative, but the compiler warns unless it can see that
    remainder = "fmod($1, $2)",
    lerp = "lerp($1, $2, $3)",
    blend = "lerp($1, $2, $3)",
    spread = { "($type)$1", common.UNARY, level = common.UNARY },
  },
  statements = {
    constant = "static const $type $name = $value;",
    table = "static const $type $name[$count] = {",
    table_end = "};",
    texture2 = [[
Texture2D<float> $name;

float $reader(int given) {
    uint index = uint(given);  // which is quicker to divide
    return $name.Load(int3(index % $width, index / $width, 0));
}]],
    texture3 = [[
Texture3D<float> $name;

float $reader(int given) {
    uint index = uint(given);  // which is quicker to divide
    return $name.Load(int4(index % $width, index / $width % $height, index / $layer, 0));
}]],
  },
}
