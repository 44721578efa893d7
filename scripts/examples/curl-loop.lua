-- 3,000 particles in curl noise, as a perfect loop.
-- Each lives for exactly one loop, but they are born in 30 flocks, one after another, so no frame is the first.
--   noisebox render curl-loop -o curl.gif
local nb = require "noisebox"

local FLOCKS, FLOCK, STEPS, PIECE, TAIL = 30, 100, 240, 7, 4
local RAMP = { "#ffb03c", "#ff4f7b", "#9a6cff", "#2cb0ff", "#58f0d0" }

-- The flow runs along the noise's contours, so particles never bunch up. flocks[n][age] holds their lines.
local function build(p)
  local noise = nb.noise.fbm { seed = p.seed, frequency = 1 / 210, octaves = 2, persistence = 0.3 }
  local u, v = 260 * noise:derivative "y", -260 * noise:derivative "x"
  local next_x, next_y = nb.field.x + u:warp(u / 2, v / 2), nb.field.y + v:warp(u / 2, v / 2) -- midpoint rule
  local random, flocks = nb.random(p.seed), {}
  for n = 1, FLOCKS do
    local xs, ys, colors = { {} }, { {} }, {}
    for i = 1, FLOCK do
      xs[1][i], ys[1][i] = random:range(-40, 760), random:range(-40, 490)
      colors[i] = nb.color.ramp(RAMP, 0.5 + 1.4 * noise(xs[1][i], ys[1][i]))
    end
    flocks[n] = { colors = colors }
    for age = 1, STEPS do
      local x, y, was, ends = xs[age], ys[age], math.max(age - PIECE, 1), {}
      for i = 1, FLOCK do
        ends[4 * i - 3], ends[4 * i - 2], ends[4 * i - 1], ends[4 * i] = xs[was][i], ys[was][i], x[i], y[i]
      end
      flocks[n][age], xs[age + 1], ys[age + 1] = ends, next_x:sample_points(x, y), next_y:sample_points(x, y)
    end
  end
  return flocks
end

local function draw(canvas, flocks, frame)
  canvas:clear "#0b0d1a"
  for n, flock in ipairs(flocks) do
    for piece = 0, TAIL - 1 do
      local age = math.floor((frame.phase + n / FLOCKS) * STEPS + 0.5 - piece * PIECE) % STEPS + 1
      local opacity = math.min(age, STEPS - age, 30) / 30 * (1 - piece / TAIL)
      canvas:lines(flock[age], { colors = flock.colors, opacity = opacity, width = 1.4, blend = "add" })
    end
  end
end

local params = { nb.param.seed("seed", 7) }
return nb.sketch { params = params, size = { 720, 450 }, duration = 4, build = build, draw = draw }
