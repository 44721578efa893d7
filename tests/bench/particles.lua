-- Times 100,000 particles that move in curl noise and are drawn, against the 16.7 ms of a frame.
--   noisebox run tests/bench/particles.lua
local nb = require "noisebox"

local WIDTH, HEIGHT, SIZE, FRAMES = 1280, 720, { 400, 250 }, 120

local function milliseconds(times, share)
  table.sort(times)
  return 1000 * times[1 + math.floor(share * (#times - 1))]
end

local function time(name, stream, radius, scale)
  local u, v = 9000 * stream:derivative "y", -9000 * stream:derivative "x"
  local random, canvas = nb.random(7), nb.image.new(WIDTH * scale, HEIGHT * scale)
  local xs, ys = random:grid(SIZE, 0, WIDTH), random:grid(SIZE, 0, HEIGHT)
  local style = { colors = xs:image { ramp = "viridis" }, radius = radius, opacity = 0.5, blend = "add" }
  canvas:scale(scale)
  local moving, drawing, frames = {}, {}, {}
  for frame = 1, FRAMES do
    local start, z = nb.clock(), stream:dimensions() > 2 and frame or nil
    local dx, dy = u:sample_points(xs, ys, z), v:sample_points(xs, ys, z)
    xs, ys = (xs + dx / 60) % WIDTH, (ys + dy / 60) % HEIGHT
    local moved = nb.clock()
    canvas:clear "#0b0d1a"
    canvas:points(xs, ys, style)
    local drawn = nb.clock()
    moving[frame], drawing[frame], frames[frame] = moved - start, drawn - moved, drawn - start
  end
  local line = "%-32s median %5.2f ms (move %5.2f, draw %5.2f); fastest %5.2f, 95th percentile %5.2f"
  local middles = { milliseconds(frames, 0.5), milliseconds(moving, 0.5), milliseconds(drawing, 0.5) }
  print(
    line:format(name, middles[1], middles[2], middles[3], milliseconds(frames, 0), milliseconds(frames, 0.95))
  )
end

local flat = nb.noise.fbm { frequency = 1 / 200, octaves = 3 }
time("Perlin, 3 octaves", flat, 1, 1)
time("the same at twice the scale", flat, 1, 2)
time(
  "3D simplex, 3 octaves, changing",
  nb.noise.fbm { basis = "simplex", dimensions = 3, frequency = 1 / 200, octaves = 3 },
  1,
  1
)
