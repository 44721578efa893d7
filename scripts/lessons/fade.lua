-- Why Perlin changed his fade: the creases that smoothstep leaves along the lattice, and three ways to see them.
local nb = require "noisebox"
local noise, parts, colors = nb.noise, nb.parts, nb.figure.colors

local STEP = 1e-6

-- The fade is "linear", "smoothstep" or "quintic".
local function perlin(p, fade)
  return noise.perlin { seed = p.seed, fade = fade }
end

-- Walks down the lattice line x = 1. Gives the largest jump across it in the slope, and in the second derivative.
local function jumps(field)
  local slope, curvature = 0, 0
  for y = 0.05, 16, 0.1 do
    local far_left, left = field:gradient(1 - 2 * STEP, y), field:gradient(1 - STEP, y)
    local right, far_right = field:gradient(1 + STEP, y), field:gradient(1 + 2 * STEP, y)
    slope = math.max(slope, math.abs(right - left))
    curvature = math.max(curvature, math.abs((far_right - right) - (left - far_left)) / STEP)
  end
  return slope, curvature
end

-- The slope towards a light in the north-west, which is all that a low sun shows.
local function facing(field)
  return 0.9 * field:derivative "x" + 0.45 * field:derivative "y"
end

local params = parts.params {
  "seed",
  "fade",
  "height",
  "color_by",
  "lattice",
  octaves = 1,
  height = 0.4,
  quality = "high",
  palette = "plaster",
  view = "terrain",
  water = false,
  water_level = -1,
}

---@type nb.Step[]
local steps = {}

local COLORS = { linear = colors.gold, smoothstep = colors.pink, quintic = colors.blue }
local TITLES = { linear = "Linear", smoothstep = "Smoothstep", quintic = "Quintic" }
local FROM, TO = { 0.5, 0.5 }, { 3.5, 3.5 }
local LINES =
  { { x = 1, color = colors.gray }, { x = 2, color = colors.gray }, { x = 3, color = colors.gray } }

local function point_at_lines(map)
  for line = 1, 3 do
    map:arrow(line, map.from[2], 0, 20 / map.scale, { stroke = colors.orange })
    map:arrow(map.from[1], line, 20 / map.scale, 0, { stroke = colors.orange })
  end
end

local PLASTER = { ramp = { "#0d0f18", "#6e6460", "#fff3dc" }, range = { -1, 1 }, draw = point_at_lines }
local CHROME = { ramp = { "#0c1220", "#1c2c48", "#8fb0d0", "#ffffff" }, look = PLASTER }

-- A figure of two fades, over a chart that follows both along one line. `show` makes a card of each one's noise.
-- Until the learner has guessed, `secret` is covered: a fade's name, or "chart".
local function comparing(left, right, show, title, secret)
  return function(_, p)
    local figure = { compare = { title = title, x = { FROM[1], TO[1] }, marks = LINES, samples = 1200 } }
    figure.compare.secret = secret == "chart" and title
    for side, fade in ipairs { left, right } do
      local card = show(perlin(p, fade))
      card.title, card.label, card.color, card.in_front = TITLES[fade], fade, COLORS[fade], fade == left
      figure[side], card.secret = card, secret == fade and card.title
    end
    return figure
  end
end

local function in_plaster(field)
  local slope = field:derivative("x"):at(nb.field.x, 1.5)
  return { map = facing(field), from = FROM, to = TO, look = PLASTER, curve = slope }
end

local function in_chrome(field)
  local stripes, slope = (22 * facing(field)):sin(), field:derivative("x"):at(nb.field.x, 1.5)
  return { map = stripes, from = { 2.55, 1.55 }, to = { 3.45, 2.45 }, look = CHROME, curve = slope }
end

steps[#steps + 1] = {
  title = "Three ways from 0 to 1",
  text = [[The **fade** hands over from one corner of a cell to the next. Cells meet at its ends, so any
    jolt there will show along the lattice.

    Perlin's first noise used smoothstep. He later changed it to the *quintic*, named for its fifth
    power.]],
  equation = { "smoothstep: 3t^2 - 2t^3", "quintic: 6t^5 - 15t^4 + 10t^3" },
  ask = [[Both start and end level. The *second derivative* is how fast the slope changes. Is that 0 at
    their ends too?]],
  answer = "Only the quintic's. Smoothstep's is 6 at the start and −6 at the end.",
  figure = function()
    local function chart(title, derivative)
      local series = {}
      for _, fade in ipairs { "linear", "smoothstep", "quintic" } do
        local function curve(t)
          if t >= 0 and t <= 1 then return noise.fade(fade, t, derivative) end
          return derivative == 0 and t > 1 and 1 or 0
        end
        table.insert(series, { y = curve, label = fade, color = COLORS[fade], samples = 1201 })
        table.insert(series, { x = { 0, 1 }, y = curve, kind = "dots", color = COLORS[fade], width = 4 })
      end
      local x = { -0.1, 1.1, ticks = { 0, 0.5, 1 } }
      return { title = title, chart = series, x = x, secret = derivative == 2 and title }
    end
    return { chart("The fade", 0), chart("Its slope", 1), chart("Its second derivative", 2) }
  end,
  check = function(t)
    t.equal(noise.fade("smoothstep", 0, 2), 6, "Smoothstep: second derivative at 0")
    t.equal(noise.fade("quintic", 0, 2), 0, "Quintic: second derivative at 0")
    t.equal({ noise.fade("smoothstep", 1, 2), noise.fade("quintic", 1, 2) }, { -6, 0 })
    for at = 0, 1 do
      t.equal({ noise.fade("smoothstep", at, 1), noise.fade("quintic", at, 1) }, { 0, 0 })
    end
    t.near({ noise.fade("smoothstep", 0.1), noise.fade("quintic", 0.1) }, { 0.028, 0.00856 }, 1e-12)
  end,
}

steps[#steps + 1] = {
  title = "With no fade, folds",
  text = [[Here is one octave cast in plaster, seen from above with the sun very low. Such *grazing light*
    turns slope into brightness.

    A linear blend joins the heights of neighbouring cells but not their slopes, so it folds along every
    lattice line.]],
  ask = "Smoothstep is level at both ends. Does the slope still jump?",
  answer = "No. The surface has no folds. But the pink curve has corners, and the next step looks at those.",
  figure = comparing("linear", "smoothstep", in_plaster, "Slope along $y = 1.5$", "smoothstep"),
  check = function(t, _, p)
    t.within(jumps(perlin(p, "linear")), 0.3, math.huge, "Linear: jump in slope")
    t.near(jumps(perlin(p, "smoothstep")), 0, 1e-4, "Smoothstep: jump in slope")
  end,
}

steps[#steps + 1] = {
  title = "Smoothstep's faint creases",
  text = [[The same light, on smoothstep again. Look for thin straight streaks where the arrows mark the
    lattice lines.

    Brightness follows slope, so where the slope has a corner, the brightness has one. The eye draws a line
    there.]],
  ask = "A corner in the slope is a jump in the second derivative. How large is it for the quintic?",
  answer = "Zero. Its slope turns smoothly, and the light shows no line.",
  figure = comparing("smoothstep", "quintic", in_plaster, "Slope along $y = 1.5$", "quintic"),
  check = function(t, _, p)
    t.within(select(2, jumps(perlin(p, "smoothstep"))), 2, math.huge, "Smoothstep: jump in second derivative")
    t.near(select(2, jumps(perlin(p, "quintic"))), 0, 0.001, "Quintic: jump in second derivative")
  end,
}

-- The sharpest corner, in degrees, that a line of equal light turns at x = 1.
local function sharpest_corner(field)
  local light, sharpest = facing(field), 0
  for y = 0.05, 16, 0.1 do
    local west, east = light(1, y) - light(1 - STEP, y), light(1 + STEP, y) - light(1, y)
    local south = light(1, y + STEP) - light(1, y)
    if math.abs(south) > 0.1 * STEP then
      sharpest = math.max(sharpest, math.abs(math.deg(math.atan(west / south) - math.atan(east / south))))
    end
  end
  return sharpest
end

steps[#steps + 1] = {
  title = "Polish it",
  text = [[Car makers inspect a panel under strip lights. Each reflected stripe follows one value of the
    slope, so any flaw bends it.

    Here are the same two in chrome, close up. Follow a stripe across a lattice line.]],
  ask = "From what you see, could you use smoothstep noise for water, or for metal?",
  answer = [[Not without showing the grid. Its stripes turn sharp corners, of over 45°. The quintic's only
    curve.]],
  figure = comparing("smoothstep", "quintic", in_chrome, "Slope along $y = 1.5$"),
  check = function(t, _, p)
    t.within(sharpest_corner(perlin(p, "smoothstep")), 45, 180, "Smoothstep: sharpest corner, in degrees")
    t.near(sharpest_corner(perlin(p, "quintic")), 0, 0.1, "Quintic: sharpest corner, in degrees")
  end,
}

local function by_curvature(field)
  local curvature = field:sample({ size = 241, from = FROM, to = TO }):curvature()
  local slope = field:derivative "x"
  local function curve(x)
    return (slope(x + STEP, 1.5) - slope(x, 1.5)) / STEP
  end
  return { map = -curvature, ramp = "signed", range = { -11, 11 }, curve = curve }
end

steps[#steps + 1] = {
  title = "A map of curvature",
  text = [[Now colour the surface by its *curvature*, the sum of its second derivatives across and down:
    orange on crests, blue in hollows. Nothing is faint any more. Smoothstep's noise falls apart into the
    squares that it was made from.

    Anything that uses curvature, such as dirt in crevices, would show this grid.]],
  ask = "Walk along one row, across the lattice lines. What will each second derivative do there?",
  answer = "Smoothstep's curve leaps. The quintic's comes to zero from both sides, so it never jumps.",
  figure = comparing("smoothstep", "quintic", by_curvature, "Second derivative along $y = 1.5$", "chart"),
  check = function(t, _, p)
    local slope = perlin(p, "quintic"):derivative "x"
    t.within(select(2, jumps(perlin(p, "smoothstep"))), 2, math.huge, "Smoothstep: jump in second derivative")
    t.near(select(2, jumps(perlin(p, "quintic"))), 0, 0.001, "Quintic: jump in second derivative")
    t.near((slope(1 + STEP, 1.5) - slope(1, 1.5)) / STEP, 0, 0.001)
  end,
}

steps[#steps + 1] = {
  title = "On the plinth",
  set = { fade = "smoothstep", color_by = "curvature" },
  text = [[The same creases on the land itself, under a low sun. Crests are red and hollows are blue. Drag
    to walk round it.]],
  ask = "If you change the fade, how much will the *shape* of the land change?",
  try = {
    { "Quintic", fade = "quintic" },
    { "Smoothstep", fade = "smoothstep" },
    { "Bare plaster", color_by = "palette" },
  },
  answer = [[Hardly at all: the correlation of the two lands is above 0.99, where 1 would be the same shape.
    The quintic buys only smoothness, which is why it is the default.]],
  build = function(p)
    local low_sun = { direction = { -0.9, 0.36, 0.1 }, strength = 1.25, ambient = 0.4 }
    return parts.landscape(p, { light = low_sun, charts = false })
  end,
  check = function(t, _, p)
    local slope, curvature = jumps(perlin(p, p.fade))
    t.measure("Jump in slope at a lattice line", slope < 1e-4 and 0 or slope)
    if p.fade == "quintic" then
      t.near(curvature, 0, 0.001, "Jump in curvature at a lattice line")
    elseif p.fade == "smoothstep" then
      t.within(curvature, 2, math.huge, "Jump in curvature at a lattice line")
    end
    local window = { size = 129, to = { 12, 12 } }
    local likeness = perlin(p, "quintic"):sample(window):correlation(perlin(p, "smoothstep"):sample(window))
    t.within(likeness, 0.99, 1, "Correlation of the two fades' lands")
  end,
}

steps[#steps + 1] = {
  title = "Your own fade",
  text = [[Write the quintic yourself. The code returns a function, which is given $t$ from 0 to 1, and must
    give back how far the blend has come. The starter is the linear fade.

    The form below starts at 0, level and unbent. Find the $a$, $b$ and $c$ that also make it end at 1, with
    no slope and no second derivative.]],
  equation = "a t^5 + b t^4 + c t^3",
  exercise = {
    name = "fade",
    starter = [[
      -- t runs from 0 to 1 across a cell.
      return function(t)
        return t
      end]],
    solution = [[
      return function(t)
        return t * t * t * (t * (t * 6 - 15) + 10)
      end]],
    hints = {
      "Only `return t` has to change. In Lua, smoothstep would be `3 * t^2 - 2 * t^3`.",
      [[At $t = 1$ the value is $a + b + c$, the slope is $5a + 4b + 3c$, and the second derivative
        is $20a + 12b + 6c$.]],
      "Those must be 1, 0 and 0, which makes $a$ = 6. Step 1 has the other two numbers.",
    },
    withhold = { "noise.fade" },
    check = function(t, answer, solution)
      t.same(answer, solution, { { 0, 1 } })
    end,
  },
}

return nb.sketch { title = "Fades", params = params, steps = steps }
