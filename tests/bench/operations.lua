-- Times each operation on fields: what it adds to a sample of fBm on a grid, at best.
--   noisebox run tests/bench/operations.lua --threads 1
local nb = require "noisebox"

local SIDE, ROUNDS = 512, 25
local f = nb.noise.fbm { seed = 7, octaves = 6 }
local grid = f:sample { size = 257, to = { 4, 4 } }
local wiggle = {}
for i = 1, 40 do
  wiggle[i] = { i / 20 - 1, math.sin(i) }
end

local NAMES = { f = f, x = nb.field.x, y = nb.field.y, grid = grid, wiggle = wiggle }
local OPERATIONS = [[
f * 2
1 / f
f % 0.1
f ^ 1.7
(f + 1) ^ 1.7
f:floor()
f:fract()
f:sqrt()
f:sin()
f:tanh()
f:atan2(x)
f:exp()
(f + 1):log()
f:min(y)
f:above(0):select(x, f)
f:smoothstep(0, 1)
f:terrace(0.1)
f:curve { { -1, -1 }, { -0.2, -0.6 }, { 0, 0 }, { 0.3, 0.1 }, { 1, 1 } }
f:curve(wiggle)
f:curve(wiggle):derivative "x"
f + grid:to_field()
f + grid:to_field { interpolation = "cubic" }
f + grid:to_field():derivative "x"
grid:to_field():warp(f, f)
grid:to_field({ interpolation = "cubic", wrap = true }):warp(f, f)]]

local function nanoseconds(field)
  local start = nb.clock()
  field:sample { size = SIDE, to = { 4, 4 } }
  return (nb.clock() - start) / SIDE ^ 2 * 1e9
end

for text in OPERATIONS:gmatch "[^\n]+" do
  local field, best, plain = load("return " .. text, text, "t", NAMES)(), math.huge, math.huge
  for _ = 1, ROUNDS do
    best, plain = math.min(best, nanoseconds(field)), math.min(plain, nanoseconds(f))
  end
  print(("%5.2f ns more, %5.2f times as long   %s"):format(best - plain, best / plain, text))
end
