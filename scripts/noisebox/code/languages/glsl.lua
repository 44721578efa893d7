-- GLSL: one text for version 330 and for ES 300, which is WebGL 2's.
local shader = require "noisebox.code.languages.shader"

return shader.language {
  how = "Put it after your #version line, in GLSL 330 or ES 300 or later. It sets the default precision to highp.",
  preamble = "precision highp float;\nprecision highp int;\n",
  reserved = [[
    active asm atomic_uint attribute buffer bvec2 bvec3 bvec4 cast centroid class coherent common dFdx dFdy
    defined double dvec2 dvec3 dvec4 enum equal extern external filter fixed flat floatBitsToInt
    floatBitsToUint fvec2 fvec3 fvec4 goto greaterThan greaterThanEqual half highp hvec2 hvec3 hvec4 image1D
    image2D image3D imageCube inline input intBitsToFloat interface invariant inversesqrt isampler2D
    isampler3D ivec2 ivec3 ivec4 layout lessThan lessThanEqual long lowp mainImage mat2 mat3 mat4
    matrixCompMult mediump namespace noinline noise1 noise2 noise3 noise4 noperspective notEqual outerProduct
    output packed partition patch precise precision public readonly resource restrict roundEven row_major
    sampler sampler1D sampler2D sampler3D samplerCube shared short sizeof smooth static subroutine superp
    template texelFetch texture2D texture3D textureGrad textureLod textureProj textureSize this typedef
    uintBitsToFloat union unsigned usampler2D usampler3D using uvec2 uvec3 uvec4 varying volatile writeonly
  ]],
}
