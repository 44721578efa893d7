-- A fjord at sunset in ridge lines, for a pen plotter with three pens.
--   noisebox render plotter -o fjord.svg --paper a3
local nb = require "noisebox"
local noise, x, y = nb.noise, nb.field.x, nb.field.y

local WIDTH, HEIGHT, HORIZON, STEPS = 720, 1000, 430, 480
local PAPER, SUN, WATER, ROCK = "#f6f0e2", "#d8452b", "#2f7fa8", "#1b2236"

-- Heights above the water, with a row for each line from the back to the front.
local function build(p)
  local peaks =
    noise.ridged { seed = p.seed, octaves = 6, frequency = 2.2, persistence = 0.45, decorrelate = true }
  local bends = noise.fbm({ seed = p.seed, frequency = 2, octaves = 3 }):at(0, y)
  local banks = (x - 0.5 + 0.6 * bends):abs():smoothstep(0.01 + 0.1 * y, 0.44)
  local land = peaks ^ 2 * banks * y:smoothstep(1.3, 0.3) * p.relief - 3
  return { heights = land:max(0):sample { size = { STEPS + 1, p.lines } } }
end

local function draw(canvas, model, frame)
  canvas:clear(PAPER)
  for radius = 4.5, 190, 4.5 do
    canvas:circle(WIDTH / 2, HORIZON - 110, radius, { stroke = SUN, width = 1.2 })
  end
  for row = 0, frame.params.lines - 1 do
    local near, shape, ends, colors = row / frame.params.lines, { { WIDTH, HEIGHT }, { 0, HEIGHT } }, {}, {}
    for i = 0, STEPS do
      local height = model.heights:get(i, row)
      shape[i + 3] = { WIDTH * i / STEPS, nb.lerp(HORIZON, HEIGHT, near * (0.7 + 0.3 * near)) - height }
      if i > 0 then
        ends[2 * i - 1], ends[2 * i], colors[i] = shape[i + 2], shape[i + 3], height > 0 and ROCK or WATER
      end
    end
    canvas:polygon(shape, { fill = PAPER }) -- no pen draws the paper's colour, but it hides what is behind
    canvas:lines(ends, { colors = colors, width = 1.1, cap = "round" }) -- the SVG joins these up
  end
end

local params = {
  nb.param.seed("seed", 5),
  nb.param.integer("lines", 130, { 20, 240 }),
  nb.param.number("relief", 330, { 0, 450 }),
}
return nb.sketch { params = params, size = { WIDTH, HEIGHT }, build = build, draw = draw }
