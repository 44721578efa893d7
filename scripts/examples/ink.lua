-- Ink in water: fBm that is warped twice, and coloured by the warps themselves. It loops, as each drifts in a circle.
--   noisebox render ink -o ink.gif
local nb = require "noisebox"

local LOOP = 12 -- seconds
local INDIGO = { "#05041a", "#0b1848", "#10467e", "#1a8cac", "#8ad8d0", "#fbf6e4" }
local CRIMSON = { "#05041a", "#4c0a44", "#b0164e", "#f4583c", "#ffb460", "#fff6dc" }
local SHADES = { range = { 0, 1 }, space = "oklab" }

local function build(p)
  local turn = nb.field.z * (2 * math.pi / LOOP) -- a field that is shown gets the time as its z
  local function fbm(n, octaves, persistence)
    local sum = { basis = "simplex", seed = nb.seed(p.seed, n), octaves = octaves, persistence = persistence }
    return nb.noise.fbm(sum):warp(0.05 * (turn + 2 * n):cos(), 0.05 * (turn + 2 * n):sin()):scale(4.5, 4.5)
  end
  local qx, qy = p.swirl * fbm(1, 3, 0.35), p.swirl * fbm(2, 3, 0.35)
  local rx, ry = fbm(3, 4, 0.38):warp(qx, qy), fbm(4, 4, 0.38):warp(qx, qy)
  local threads = fbm(5, 5, 0.7):warp(1.6 * p.swirl * rx, 1.6 * p.swirl * ry)

  -- Each ink has its own side of 0, and both sink into the same darkness where they meet.
  local side = ry + 0.5 * threads - 0.08
  local glow = (0.58 + 0.75 * threads + 0.22 * rx) * (1 - 0.85 * (-7 * side:abs()):exp())
  local cool, warm = glow:ramp(INDIGO, SHADES), glow:ramp(CRIMSON, SHADES)
  return cool:mix(warm, side:smoothstep(-0.06, 0.06), { space = "oklab" })
end

local params = { nb.param.seed("seed", 5), nb.param.number("swirl", 3, { min = 0, max = 6 }) }
return nb.sketch { params = params, duration = LOOP, build = build }
