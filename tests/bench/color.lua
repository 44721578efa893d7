-- Times colour fields against the noise under them: noisebox run tests/bench/color.lua [--threads N]
local nb = require "noisebox"

local AREA = { size = { 640, 400 }, to = { 6.4, 4 } }
local PIXELS = AREA.size[1] * AREA.size[2]

-- The rows take turns, so that a busy moment slows them all alike.
local function time_all(rows)
  for turn = 1, 7 do
    for _, row in ipairs(rows) do
      local start = nb.clock()
      row[2](turn)
      row.seconds = math.min(row.seconds or math.huge, nb.clock() - start)
    end
  end
  return rows
end

local function sampling(field)
  return function()
    field:sample(AREA)
  end
end

local function fbm(seed)
  return nb.noise.fbm { seed = seed, octaves = 4 }
end

local qx, qy = fbm(1), fbm(2)
local rx, ry = fbm(3):warp(qx, qy), fbm(4):warp(qx, qy)
local warped = fbm(5):warp(rx, ry)
local ramped = warped:ramp "magma"
local many_colors = {}
for i = 1, 256 do
  many_colors[i] = nb.color.rgb(ramped(i / 50, 0))
end
local mixed = ramped:mix(rx:ramp "viridis", qy + 0.5)

local rows = time_all {
  { "twice-warped fBm, grey", sampling(warped) },
  {
    "its grid through a ramp",
    function()
      warped:sample(AREA):image { ramp = "magma" }
    end,
  },
  { "a ramp of 11 stops", sampling(ramped) },
  { "a ramp of 256 stops", sampling(warped:ramp(many_colors)) },
  { "a cosine palette", sampling(warped:cosine_palette()) },
  { "two colours, in linear light", sampling(nb.field.color("navy"):mix("gold", warped + 0.5)) },
  {
    "two colours, in Oklab",
    sampling(nb.field.color("navy"):mix("gold", warped + 0.5, { space = "oklab" })),
  },
  { "two ramps, in linear light", sampling(mixed) },
  {
    "the same, a channel at a time",
    function()
      for _, channel in ipairs { mixed:channels() } do
        channel:sample(AREA)
      end
    end,
  },
}
for _, row in ipairs(rows) do
  local each, ratio = 1e9 * row.seconds / PIXELS, row.seconds / rows[1].seconds
  print(("%-30s %6.1f ns a pixel, %5.2f times grey"):format(row[1], each, ratio))
end

-- The window draws a playing sketch at the finest of these that takes less than 24 ms.
local ink, frames = nb.load "ink", {}
for i, coarseness in ipairs { 1, 1.5, 2, 3 } do
  local size = { math.ceil(1280 / coarseness), math.ceil(720 / coarseness) }
  local function draw(turn)
    ink:render({}, { size = size, time = turn / 30 })
  end
  frames[i] = { ("ink at %d x %d"):format(size[1], size[2]), draw }
end
for _, row in ipairs(time_all(frames)) do
  print(("%-30s %6.1f ms a frame"):format(row[1], 1000 * row.seconds))
end
