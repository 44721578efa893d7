-- The slope of noise: arrows uphill, light on a surface, and the swirling currents called curl noise.
local nb = require "noisebox"
local figure, noise, param = nb.figure, nb.noise, nb.param
local colors = figure.colors

local SIDE = 4 -- cells. The noise repeats after these, so what drifts out at one edge comes back at the other.
local VIEW = { from = { 0, 0 }, to = { SIDE, SIDE } }
local DIM = { "#0b1226", "#16305a", "#25688c" }

---@param p table
---@return nb.Field
local function hills(p)
  return noise.fbm { seed = p.seed, octaves = p.octaves, persistence = 0.35, period = SIDE }
end

---@alias Current nb.Field[] The speed along x, and along y.

---@param field nb.Field
---@return Current
local function downhill(field)
  return { -field:derivative "x", -field:derivative "y" }
end

---The gradient, given a quarter turn.
---@param field nb.Field
---@return Current
local function curl(field)
  return { field:derivative "y", -field:derivative "x" }
end

---Carries particles along a current, looking half a step ahead each time (the midpoint method).
---@param current Current
---@param points number[][] Where they start.
---@param time number
---@param count integer Of steps.
---@return number[][][] moments The xs and the ys, at the start and after each step.
local function carry(current, points, time, count)
  local function advanced(from, along, dt)
    local to = { {}, {} }
    for axis = 1, 2 do
      local start, moved = from[axis], to[axis]
      for i, speed in ipairs(current[axis]:sample_points(along[1], along[2])) do
        moved[i] = start[i] + dt * speed
      end
    end
    return to
  end
  local moments = { { {}, {} } }
  for i, point in ipairs(points) do
    moments[1][1][i], moments[1][2][i] = point[1], point[2]
  end
  for step = 1, count do
    local now = moments[step]
    moments[step + 1] = advanced(now, advanced(now, now, time / count / 2), time / count)
  end
  return moments
end

---@type nb.Step[]
local steps = {}

steps[#steps + 1] = {
  title = "The gradient points uphill",
  text = [[At every place, noise has a slope along $x$ and a slope along $y$. Together they make an arrow, the **gradient**. It points
    straight uphill, and is longer where the ground is steeper.

    Noise is a formula, so its gradient is exact.]],
  code = "local dx, dy = f:gradient(x, y)",
  ask = "At what angle does an arrow meet a contour?",
  answer = "A right angle, always. Along a contour the height does not change, so none of the slope lies that way.",
  draw = function(canvas, field)
    local map = figure.map(canvas, canvas, field, { to = { 2.5, 2.5 }, range = { -0.6, 0.9 } })
    map:contours { -0.5, -0.4, -0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.4, 0.5 }
    for _, at in ipairs(nb.scatter { radius = 0.11 + 12 / map.scale, from = map.from, to = map.to }) do
      local dx, dy = field:gradient(at[1], at[2])
      map:arrow(at[1], at[2], 0.13 * dx, 0.13 * dy, { stroke = colors.gold })
    end
  end,
  check = function(t, field)
    local random, off, along = nb.random(1), 0, 0
    for _ = 1, 500 do
      local x, y, h = random:range(0, SIDE), random:range(0, SIDE), 1e-6
      local dx, dy = field:gradient(x, y)
      off = math.max(off, math.abs(dx - (field(x + h, y) - field(x - h, y)) / (2 * h)))
      along = math.max(along, math.abs(field(x - h * dy, y + h * dx) - field(x + h * dy, y - h * dx)) / (2 * h))
    end
    t.near(off, 0, 1e-6, "Differs from rise ÷ run by")
    t.near(along, 0, 1e-6, "Slope at a right angle to it")
  end,
}

---@param field nb.Field
---@param degrees number Where the sun stands, clockwise from north. It is 35° high.
---@return nb.Field light
---@return nb.Field[] normal
local function sunlit(field, degrees)
  local dx, dy = field:derivative "x", field:derivative "y"
  local length = (dx * dx + dy * dy + 1):sqrt()
  local normal, level, up = { -dx / length, -dy / length, 1 / length }, math.cos(math.rad(35)), math.sin(math.rad(35))
  local east, south = level * math.sin(math.rad(degrees)), -level * math.cos(math.rad(degrees))
  return (normal[1] * east + normal[2] * south + normal[3] * up):max(0), normal
end

steps[#steps + 1] = {
  title = "From slope to light",
  set = { octaves = 5 },
  text = [[The **normal** is the arrow that stands square to the surface. It leans away from the gradient, and is scaled to length 1.
    Its dot product with the way to the sun is the brightness.

    No mesh is needed to light a field.]],
  equation = "N = (-dx, -dy, 1) / length",
  ask = "Move the sun to the south. What happens to the hills?",
  try = { { label = "South-east", set = { sun = 135 } }, { label = "North-west", set = { sun = 315 } } },
  answer = "They seem to turn into pits. It is exactly the picture of the land upside down, and the eye expects light from above.",
  draw = function(canvas, field, frame)
    local top, bottom = figure.rows(canvas, 2, 1)
    local light, normal = sunlit(field, frame.params.sun)
    local view = { title = "Lit", to = { 3, 3 }, ramp = { "#10142a", "#8a7a70", "#fff3dc" }, range = { 0, 1 } }
    figure.map(canvas, top, light, view)
    for axis, box in ipairs { figure.columns(bottom, 1, 1, 1) } do
      local title = ({ "$N$, east", "$N$, south", "$N$, up" })[axis]
      figure.map(canvas, box, normal[axis], { title = title, to = { 3, 3 }, ramp = "signed", range = { -1, 1 } })
    end
  end,
  check = function(t, field, p)
    local light, n = sunlit(field, p.sun)
    local window = { size = 64, to = { 3.1, 3.1 } }
    t.near((n[1] * n[1] + n[2] * n[2] + n[3] * n[3])(1.3, 0.7), 1, 1e-12, "Length of a normal")
    t.near((light - sunlit(-field, p.sun + 180)):abs():sample(window):stats().max, 0, 1e-5, "Differs from pits, lit from opposite, by")
  end,
}

local DUST = {}
for k = 0, 40 * 40 - 1 do
  DUST[k + 1] = { (k % 40 + nb.hash(1, k)) * SIDE / 40, (k // 40 + nb.hash(2, k)) * SIDE / 40 }
end

---@param moment number[][]
---@return number share Of 16 x 16 boxes that hold no particle.
local function left_empty(moment)
  local taken, count = {}, 0
  for i, x in ipairs(moment[1]) do
    local box = x % SIDE * 16 // SIDE + 16 * (moment[2][i] % SIDE * 16 // SIDE)
    count, taken[box] = count + (taken[box] and 0 or 1), true
  end
  return 1 - count / 256
end

---@param canvas nb.Image
---@param model { field: nb.Field, moments: number[][][] }
local function draw_dust(canvas, model)
  local map = figure.map(canvas, canvas, model.field, { from = VIEW.from, to = VIEW.to, fill = false, ramp = DIM })
  local last, tails, heads = model.moments[#model.moments], {}, {}
  for i, x in ipairs(last[1]) do
    local shift_x, shift_y = x % SIDE - x, last[2][i] % SIDE - last[2][i]
    heads[2 * i - 1], heads[2 * i] = x + shift_x, last[2][i] + shift_y
    for step = 2, i % 3 == 0 and #model.moments or 0 do
      local a, b, n = model.moments[step - 1], model.moments[step], #tails
      tails[n + 1], tails[n + 2] = a[1][i] + shift_x, a[2][i] + shift_y
      tails[n + 3], tails[n + 4] = b[1][i] + shift_x, b[2][i] + shift_y
    end
  end
  map:lines(tails, { stroke = "#9fd8ff48" })
  map:dots(heads, { fill = "#ffd98a", radius = 1 + map.scale / 130 })
end

steps[#steps + 1] = {
  title = "Downhill makes a poor wind",
  text = [[An arrow at every place is a current. So sprinkle 1,600 specks of dust evenly, and let each one follow the slope down.]],
  ask = "Let more time pass. Where does the dust end up?",
  try = { { label = "At the start", set = { travel = 0 } }, { label = "Later", set = { travel = 3 } } },
  controls = { "travel" },
  answer = "In the hollows, leaving most of the plane bare. Air and water cannot pile up like that.",
  build = function(p)
    return { field = hills(p), moments = carry(downhill(hills(p)), DUST, p.travel, 24) }
  end,
  draw = draw_dust,
  check = function(t, model)
    t.equal(left_empty(model.moments[1]), 0, "Share left bare, at first")
    t.measure("And now", left_empty(model.moments[#model.moments]))
    t.ok(left_empty(carry(downhill(model.field), DUST, 3, 20)[21]) > 0.6)
  end,
}

steps[#steps + 1] = {
  title = "A quarter turn: curl noise",
  text = [[Turn every arrow by a right angle. The dust now runs *along* the contours, round the hills and the hollows, faster where
    they crowd together. This is **curl noise**.]],
  equation = "v = (dy, -dx)",
  ask = "Let more time pass. Where does it pile up now?",
  try = { { label = "At the start", set = { travel = 0 } }, { label = "Later", set = { travel = 3 } } },
  controls = { "travel" },
  answer = "Nowhere. As much leaves each spot as enters it, just as in a real liquid, and each speck keeps its height.",
  build = function(p)
    return { field = hills(p), moments = carry(curl(hills(p)), DUST, p.travel, 36) }
  end,
  draw = draw_dust,
  check = function(t, model)
    local first, last, drift = model.moments[1], model.moments[#model.moments], 0
    for i = 1, #DUST do
      drift = drift + math.abs(model.field(last[1][i], last[2][i]) - model.field(first[1][i], first[2][i])) / #DUST
    end
    local v, x, y, h = curl(model.field), 1.3, 0.7, 1e-5
    t.within(left_empty(last), 0, 0.03, "Share left bare")
    t.within(drift, 0, 0.02, "Mean change in height")
    t.near((v[1](x + h, y) - v[1](x - h, y) + v[2](x, y + h) - v[2](x, y - h)) / (2 * h), 0, 1e-5, "Outflow less inflow")
  end,
}

local ROCK, RADIUS, LIFE = { 1.6, 2 }, 0.45, 48

steps[#steps + 1] = {
  title = "Round a rock",
  text = [[The current never crosses a contour, so you steer it by shaping the *heights*. A steady tilt adds a wind. Fading the
    heights to 0 at a rock makes its outline a contour.]],
  code = "h = (noise + wind * y) * ramp",
  ask = "Nothing tests for collisions. How many specks will hit the rock?",
  controls = { "wind" },
  answer = "None. At its edge the current has no part that points inwards.",
  build = function(p)
    local gap = nb.field.distance(ROCK[1], ROCK[2]) - RADIUS
    local heights = (hills(p) + p.wind * (nb.field.y - ROCK[2])) * (1 - (-2.5 * gap):exp())
    local points = nb.scatter { radius = 0.115, from = { -1.5, -0.8 }, to = { 4.8, 4.8 }, mask = gap:above(0.01) }
    return { heights = heights, gap = gap, moments = carry(curl(heights), points, 1.6, LIFE) }
  end,
  draw = function(canvas, model, frame)
    local map, ends, opacities = figure.map(canvas, canvas, model.heights:clamp(-3, 3), { ramp = DIM }), {}, {}
    for i = 1, #model.moments[1][1] do
      local age = (frame.time * 20 + nb.hash(3, i) * LIFE) % LIFE
      for step = math.max(1, math.floor(age) - 11), math.floor(age) do
        local a, b, n = model.moments[step], model.moments[step + 1], #ends
        ends[n + 1], ends[n + 2], ends[n + 3], ends[n + 4] = a[1][i], a[2][i], b[1][i], b[2][i]
        opacities[#opacities + 1] = (1 - (age - step) / 12) * math.min(1, (LIFE - age) / 8)
      end
    end
    map:lines(ends, { stroke = "#cdeaff", width = 1.6, opacities = opacities })
    map:dots(ROCK, { fill = "#b08a62", radius = RADIUS * map.scale - 1 })
  end,
  check = function(t, model)
    local nearest, inwards, v = math.huge, 0, curl(model.heights)
    for _, moment in ipairs(model.moments) do
      nearest = math.min(nearest, table.unpack(model.gap:sample_points(moment[1], moment[2])))
    end
    for degrees = 0, 359 do
      local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
      local x, y = ROCK[1] + RADIUS * cos, ROCK[2] + RADIUS * sin
      inwards = math.max(inwards, math.abs(v[1](x, y) * cos + v[2](x, y) * sin))
    end
    t.within(nearest, 0, math.huge, "Nearest that a speck comes")
    t.near(inwards, 0, 1e-9, "Speed into the rock")
  end,
}

return nb.sketch {
  title = "Slopes and flow",
  params = {
    param.seed("seed", 7),
    param.integer("octaves", 2, { min = 1, max = 5 }),
    param.integer("sun", 315, { min = 0, max = 360, help = "Where it stands, in degrees clockwise from north" }),
    param.number("travel", 0.8, { min = 0, max = 3, step = 0.05, label = "Time", help = "How long the dust has drifted" }),
    param.number("wind", 0.7, { min = 0, max = 1.2, step = 0.05, help = "A steady current from the west" }),
  },
  build = hills,
  steps = steps,
}
