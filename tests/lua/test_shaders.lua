-- Fields as shaders, as far as their text shows. tests/code/shaders has other programs run them.
local nb = require "noisebox"
local x, y = nb.field.x, nb.field.y

local LANGUAGES = { "glsl", "hlsl", "wgsl", "godot", "shadertoy" }
local hills = nb.noise.fbm { seed = 7, octaves = 6, frequency = 0.01 }

local function shader(field, language, title)
  return field:code { language = language or "glsl", name = "terrain", title = title }
end

local function header(field)
  return (shader(field):match("^(.-)\n\n"):gsub("\n// ", " "))
end

nb.check("each language has the promised functions, and no version line", function(t)
  for language, openings in pairs {
    glsl = { "float terrain(vec2 p)", "float terrain_gradient(vec2 p, out vec2 gradient)" },
    godot = { "float terrain(vec2 p)", "float terrain_far(ivec2 origin, vec2 p)" },
    hlsl = { "float terrain(float2 p)", "float terrain_gradient(float2 p, out float2 gradient)" },
    wgsl = {
      "fn terrain(p: vec2f) -> f32",
      "fn terrain_gradient(p: vec2f, gradient: ptr<function, vec2f>) -> f32",
    },
    shadertoy = { "void mainImage(out vec4 fragColor, in vec2 fragCoord)" },
  } do
    local source = shader(hills, language)
    t.ok(not source:find "\n#", language)
    for _, opening in ipairs(openings) do
      t.ok(source:find("\n" .. opening .. " {", 1, true), opening)
    end
  end
  t.ok(shader(nb.noise.value { dimensions = 3 }:ramp "terrain"):find("vec3 terrain(vec3 p)", 1, true))
end)

nb.check("a shader is ASCII, whatever its title, and has no name with two underscores", function(t)
  for _, language in ipairs(LANGUAGES) do
    local source = hills:code { language = language, name = "__höhe_", title = "Höhe" }
    t.ok(not source:find "[\128-\255]" and source:find("H<U+00F6>he", 1, true), language)
    t.ok(not source:find "__", language)
  end
end)

nb.check("octaves are a loop over vectors, and only the helpers in use are written", function(t)
  local source = shader(hills)
  t.ok(source:find("octave < 6", 1, true) and source:find("dot(", 1, true) and source:find("mix(", 1, true))
  t.ok(not source:find "hash" and not shader(x * y):find "uint")
end)

nb.check("the header says how far out a field is exact", function(t)
  t.ok(header(hills):find "up to 1e9: that loses nothing")
  t.ok(header(nb.noise.fbm { octaves = 6, lacunarity = 2.03 }):find "up to 1e7: that loses nothing")
  t.ok(header(hills:rotate(1):warp(hills, hills) + (x * 0.3):sin()):find "loses nothing")
  t.ok(header(hills * x):find "Some steps of this field still round")
  t.ok(header(hills):find "within 1e%-4")
  t.ok(header(nb.noise.fbm { octaves = 10, persistence = 1, normalize = false }):find "within 1e%-2")
end)

nb.check("a number is a uniform, a seed is fixed, and a Shadertoy page has constants", function(t)
  local field = nb.noise.perlin { seed = nb.input.seed("world", 5) } * nb.input.number("height", 2, { 0, 4 })
  t.ok(shader(field):find("uniform float terrain_height;", 1, true))
  t.ok(shader(field, "godot"):find("uniform float terrain_height : hint_range(0.0, 4.0) = 2.0;", 1, true))
  t.ok(shader(field, "shadertoy"):find("const float terrain_height = 2.0;", 1, true))
  t.ok(header(field):find "world is a seed, which is fixed here at its default of 5")
end)

nb.check("a large grid is a texture, whose samples are saved beside the shader", function(t)
  local grid = hills:sample { size = { 70, 60 }, to = { 500, 500 } }
  local saved = grid:to_field():save "land.wgsl"
  t.ok(saved.paths[2]:find "land%-grid%.r32$", saved.paths[2])
  t.equal(nb.grid.load(saved.paths[2], { size = { 70, 60 } }):values(), grid:values())
  t.ok(select(2, pcall(shader, grid:to_field(), "shadertoy")):find "cannot be given the 70 x 60 samples")
end)

nb.check("no number is written that a float cannot hold", function(t)
  local fields = {
    x * 1e300 + y * 1e-300,
    x / 0,
    hills:at(x * 1e29 * 1e29, y),
    hills:at(x * 1e-40, y * 1e-29),
    hills:at(x + 1e300, y),
  }
  fields[#fields + 1], fields[#fields + 2] = nb.field.constant(0) / 0, hills:at(0, nb.field.constant(1) / 0)
  for i, field in ipairs(fields) do
    for _, language in ipairs(LANGUAGES) do
      local code = shader(field, language):gsub("//[^\n]*", ""):gsub("0x%x+", "")
      t.ok(not code:find "%f[%a]nan" and not code:find "%f[%a]inf", language .. i)
      for number in code:gmatch "[%d.]+e%-?%d+" do
        t.ok(tonumber(number) < 3.40283e38 and tonumber(number) > 1e-38, number)
      end
    end
  end
end)
