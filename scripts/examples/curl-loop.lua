-- 100,000 particles in curl noise, as a perfect loop. Their coordinates are grids, so none passes through Lua.
-- Each lives for exactly one loop, but they are born in 25 ribbons, one after another, so no frame is the first.
--   noisebox render curl-loop -o curl.gif
local nb = require "noisebox"

local RIBBONS, STEPS = 25, 32
local RAMP = { "#ffb03c", "#ff4f7b", "#9a6cff", "#2cb0ff", "#58f0d0" }

-- The flow runs along the noise's contours, so it stretches a ribbon but never tears it.
local function build(p)
  local noise = nb.noise.fbm { seed = p.seed, frequency = 1 / 210, octaves = 2, persistence = 0.3 }
  local u, v = 1900 * noise:derivative "y", -1900 * noise:derivative "x"
  local next_x, next_y = nb.field.x + u:warp(u / 2, v / 2), nb.field.y + v:warp(u / 2, v / 2) -- midpoint rule
  local ribbons = {}
  for n = 1, RIBBONS do
    local height = n * 0.618 % 1
    local start = { size = { 1000, 4 }, from = { -40, 470 * height - 15 }, to = { 760, 470 * height - 6 } }
    local xs, ys = { [0] = nb.field.x:sample(start) }, { [0] = nb.field.y:sample(start) }
    for k = 0, STEPS - 1 do
      xs[k + 1], ys[k + 1] = next_x:sample_points(xs[k], ys[k]), next_y:sample_points(xs[k], ys[k])
    end
    ribbons[n] = { xs = xs, ys = ys, color = nb.color.ramp(RAMP, height) }
  end
  return ribbons
end

local function draw(canvas, ribbons, frame)
  canvas:clear "#0b0d1a"
  for n, ribbon in ipairs(ribbons) do
    local age = (frame.phase + n / RIBBONS) % 1
    local k, part = math.modf(age * STEPS)
    local xs, ys = ribbon.xs[k]:mix(ribbon.xs[k + 1], part), ribbon.ys[k]:mix(ribbon.ys[k + 1], part)
    local opacity = 0.7 * math.sin(math.pi * age)
    canvas:points(xs, ys, { fill = ribbon.color, opacity = opacity, radius = 0.7, blend = "add" })
  end
end

local params = { nb.param.seed("seed", 7) }
return nb.sketch { params = params, size = { 720, 450 }, duration = 4, build = build, draw = draw }
