-- Draws GLSL jobs with Mesa, and saves their pixels. It is run by LuaJIT, and any warning fails.
-- A job with no rows is only compiled.
--   luajit mesa.lua RUNNER FOLDER "330 core"|"300 es" < jobs.txt
local ffi = require "ffi"
local runner, folder, version = ...

ffi.cdef [[
void *eglGetPlatformDisplay(unsigned, void *, void *);
int eglInitialize(void *, int *, int *), eglBindAPI(unsigned), eglMakeCurrent(void *, void *, void *, void *);
void *eglCreateContext(void *, void *, void *, const int *);
int glCreateShader(int), glCreateProgram(void), glGetUniformLocation(int, const char *), glGetError(void);
void glShaderSource(int, int, const char **, void *), glCompileShader(int), glAttachShader(int, int);
void glGetShaderInfoLog(int, int, void *, char *), glGetProgramInfoLog(int, int, void *, char *);
void glLinkProgram(int), glUseProgram(int), glGetProgramiv(int, int, int *);
void glGetActiveUniform(int, int, int, void *, int *, int *, char *), glUniform1i(int, int), glUniform1f(int, float);
void glActiveTexture(int), glBindTexture(int, int), glTexParameteri(int, int, int), glGenTextures(int, int *);
void glTexImage2D(int, int, int, int, int, int, int, int, const void *);
void glTexImage3D(int, int, int, int, int, int, int, int, int, const void *);
void glGenFramebuffers(int, int *), glBindFramebuffer(int, int), glFramebufferTexture2D(int, int, int, int, int);
void glGenVertexArrays(int, int *), glBindVertexArray(int), glViewport(int, int, int, int), glDrawArrays(int, int, int);
void glReadPixels(int, int, int, int, int, int, void *);
]]
local egl, gl = ffi.load "libEGL.so.1", ffi.load "libGLESv2.so.2"

local SURFACELESS, OPENGL, OPENGL_ES, MAJOR, MINOR, NONE = 0x31DD, 0x30A2, 0x30A0, 0x3098, 0x30FB, 0x3038
local FRAGMENT, VERTEX, ACTIVE_UNIFORMS, FRAMEBUFFER, ATTACHMENT = 0x8B30, 0x8B31, 0x8B86, 0x8D40, 0x8CE0
local UNIT, FLAT, SOLID, MAGNIFY, MINIFY, NEAREST = 0x84C0, 0x0DE1, 0x806F, 0x2800, 0x2801, 0x2600
local RGBA8, RGBA, BYTE, R32F, RED, FLOAT, TRIANGLES = 0x8058, 0x1908, 0x1401, 0x822E, 0x1903, 0x1406, 4
local WIDTH = 128
local CORNERS =
  "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }"

local number, words = ffi.new "int[1]", ffi.new "char[4096]"

local function made(generate)
  generate(1, number)
  return number[0]
end

local function read(path)
  return assert(io.open(path, "rb")):read "*a"
end

local function compile(name)
  local program = gl.glCreateProgram()
  for stage, source in pairs { [VERTEX] = CORNERS, [FRAGMENT] = read(("%s/%s.txt"):format(folder, name)) } do
    local shader, whole =
      gl.glCreateShader(stage), ("#version %s\n%s"):format(version, source:gsub("^#version[^\n]*", ""))
    gl.glShaderSource(shader, 1, ffi.new("const char *[1]", { whole }), nil)
    gl.glCompileShader(shader)
    gl.glGetShaderInfoLog(shader, 4096, nil, words)
    -- The warnings in what SPIRV-Cross wrote are its own.
    assert(words[0] == 0 or runner == "hlsl", name .. ": " .. ffi.string(words))
    gl.glAttachShader(program, shader)
  end
  return program
end

local function link(program, name)
  gl.glLinkProgram(program)
  gl.glGetProgramInfoLog(program, 4096, nil, words)
  assert(words[0] == 0, name .. ": " .. ffi.string(words))
  gl.glUseProgram(program)
end

-- SPIRV-Cross puts words round a uniform's name.
local function location_of(program, name)
  gl.glGetProgramiv(program, ACTIVE_UNIFORMS, number)
  for i = 0, number[0] - 1 do
    gl.glGetActiveUniform(program, i, 4096, nil, number, number, words)
    local own = ffi.string(words)
    if (own:match "Combined(.*)SPIRV" or own:match "[^.]*$") == name then
      return gl.glGetUniformLocation(program, own)
    end
  end
  return -1
end

local function bind_texture(unit, target)
  local texture = made(gl.glGenTextures)
  gl.glActiveTexture(UNIT + unit)
  gl.glBindTexture(target, texture)
  gl.glTexParameteri(target, MAGNIFY, NEAREST)
  gl.glTexParameteri(target, MINIFY, NEAREST)
  return texture
end

local function give(location, value, unit)
  local path, width, height, depth = value:match "^(.-),(%d+),(%d+),?(%d*)$"
  if not path then return gl.glUniform1f(location, tonumber(value)) end
  width, height, depth = tonumber(width), tonumber(height), tonumber(depth)
  bind_texture(unit, depth and SOLID or FLAT)
  if depth then
    gl.glTexImage3D(SOLID, 0, R32F, width, height, depth, 0, RED, FLOAT, read(path))
  else
    gl.glTexImage2D(FLAT, 0, R32F, width, height, 0, RED, FLOAT, read(path))
  end
  gl.glUniform1i(location, unit)
end

local is_es, display = version:find "es", egl.eglGetPlatformDisplay(SURFACELESS, nil, nil)
assert(egl.eglInitialize(display, nil, nil) == 1 and egl.eglBindAPI(is_es and OPENGL_ES or OPENGL) == 1)
local context =
  egl.eglCreateContext(display, nil, nil, ffi.new("int[5]", MAJOR, 3, MINOR, is_es and 0 or 3, NONE))
assert(egl.eglMakeCurrent(display, nil, nil, context) == 1)
gl.glBindVertexArray(made(gl.glGenVertexArrays))
gl.glBindFramebuffer(FRAMEBUFFER, made(gl.glGenFramebuffers))

local function draw(line, program, name, height)
  local unit, target = 0, bind_texture(0, FLAT)
  link(program, name)
  gl.glTexImage2D(FLAT, 0, RGBA8, WIDTH, height, 0, RGBA, BYTE, nil)
  gl.glFramebufferTexture2D(FRAMEBUFFER, ATTACHMENT, FLAT, target, 0)
  for uniform, value in line:gmatch "(%S+)=(%S+)" do
    unit = unit + (value:find "," and 1 or 0)
    give(location_of(program, uniform), value, unit)
  end
  local pixels = ffi.new("float[?]", WIDTH * height)
  gl.glViewport(0, 0, WIDTH, height)
  gl.glDrawArrays(TRIANGLES, 0, 3)
  gl.glReadPixels(0, 0, WIDTH, height, RGBA, BYTE, pixels)
  assert(gl.glGetError() == 0, name)
  local file = assert(io.open(("%s/%s.r32"):format(runner, name), "wb"))
  file:write(ffi.string(pixels, ffi.sizeof(pixels)))
  file:close()
end

for line in io.lines() do
  local name, rows = line:match "(%S+) (%d+)"
  local program = compile(name)
  if rows ~= "0" then draw(line, program, name, tonumber(rows)) end
end
