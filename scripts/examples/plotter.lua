-- A fjord at sunset in ridge lines, for a pen plotter with three pens.
--   noisebox render plotter -o fjord.svg --paper a3
local nb = require "noisebox"
local x, y = nb.field.x, nb.field.y

local WIDTH, HEIGHT, HORIZON = 720, 1000, 430
local PAPER, SUN, WATER, ROCK = "#f6f0e2", "#d8452b", "#2f7fa8", "#1b2236"

local function draw(canvas, _, frame)
  local seed, lines = frame.params.seed, frame.params.lines
  local peaks = nb.noise.ridged { seed = seed, octaves = 6, frequency = 2.2, decorrelate = true }
  local bends = nb.noise.fbm({ seed = seed, frequency = 2, octaves = 3 }):at(0, y)
  local banks = (x - 0.5 + 0.6 * bends):abs():smoothstep(0.01 + 0.1 * y, 0.44)
  local land = 330 * peaks ^ 2 * banks * y:smoothstep(1.3, 0.3) - 3 -- y runs from the back to the front

  canvas:clear(PAPER)
  for radius = 4.5, 190, 4.5 do
    canvas:circle(WIDTH / 2, HORIZON - 110, radius, { stroke = SUN, width = 1.2 })
  end
  for near = 0, 1, 1 / lines do
    local level, ridge = nb.lerp(HORIZON, HEIGHT, near * (0.7 + 0.3 * near)), { { -2, 2 * HEIGHT } }
    for across = -2, WIDTH + 2, 2 do
      local height = land(across / WIDTH, near)
      ridge[#ridge + 1] = { across, height > 0 and level - height or 2 * HEIGHT } -- or off the page
    end
    ridge[#ridge + 1] = { WIDTH + 2, 2 * HEIGHT }
    -- No pen draws the paper's colour, but it hides what is behind.
    canvas:rect(-2, level, WIDTH + 4, HEIGHT, { fill = PAPER, stroke = WATER, width = 1.1 })
    canvas:polygon(ridge, { fill = PAPER, stroke = ROCK, width = 1.1 })
  end
end

local params = { nb.param.seed("seed", 5), nb.param.integer("lines", 130, { 20, 240 }) }
return nb.sketch { params = params, size = { WIDTH, HEIGHT }, draw = draw }
