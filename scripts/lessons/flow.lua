-- The slope of noise: arrows uphill, light on a surface, and the swirling currents called curl noise.
local nb = require "noisebox"
local noise, param, colors = nb.noise, nb.param, nb.figure.colors

local SIDE = 4 -- cells. The noise repeats after these, so what drifts out at one edge comes back at the other.

local function hills(p)
  return noise.fbm { seed = p.seed, octaves = p.octaves, persistence = 0.35, period = SIDE }
end

-- A current gives the velocity at a place. This one is the gradient, reversed.
local function downhill(field, x, y)
  local dx, dy = field:gradient(x, y)
  return -dx, -dy
end

-- And this one is the gradient, given a quarter turn.
local function curl(field, x, y)
  local dx, dy = field:gradient(x, y)
  return dy, -dx
end

-- Carries specks along a current in `count` steps, looking half a step ahead each time (the midpoint method).
-- Gives each one's path, as x, y, x, y...
local function carry(current, field, points, time, count)
  local paths, dt = {}, time / count
  for i, point in ipairs(points) do
    local x, y = point[1], point[2]
    local path = { x, y }
    for step = 1, count do
      local vx, vy = current(field, x, y)
      vx, vy = current(field, x + dt / 2 * vx, y + dt / 2 * vy)
      x, y = x + dt * vx, y + dt * vy
      path[2 * step + 1], path[2 * step + 2] = x, y
    end
    paths[i] = path
  end
  return paths
end

-- The brightness and the normal, under a sun that is 35° high and stands some degrees clockwise from north.
local function sunlit(field, degrees)
  local dx, dy = field:derivative "x", field:derivative "y"
  local length = (dx * dx + dy * dy + 1):sqrt()
  local normal = { -dx / length, -dy / length, 1 / length }
  local level, up = math.cos(math.rad(35)), math.sin(math.rad(35))
  local east, south = level * math.sin(math.rad(degrees)), -level * math.cos(math.rad(degrees))
  return (normal[1] * east + normal[2] * south + normal[3] * up):max(0), normal
end

local params = {
  param.seed("seed", 7),
  param.integer("octaves", 2, { 1, 4 }),
  param.integer("sun", 315, { 0, 360, label = "Sun, degrees", help = "Clockwise from north" }),
  param.number("travel", 0.5, { 0, 3, step = 0.05, label = "Time", help = "How long the dust has drifted" }),
  param.number("wind", 0.7, { 0, 1.2, step = 0.05, help = "A steady current from the west" }),
}

---@type nb.Step[]
local steps = {}

steps[#steps + 1] = {
  title = "The gradient points uphill",
  text = [[At every place, noise has a slope `dx` along $x$ and a slope `dy` along $y$. Together they make
    an arrow, the **gradient**. It points straight uphill, and is longer where the ground is steeper.

    Noise is a formula, so its gradient is exact.]],
  code = "local dx, dy = f:gradient(x, y)",
  ask = "A *contour* joins places of equal height. At what angle will the contours cross these arrows?",
  answer = [[A right angle, always. Along a contour the height does not change, so none of the slope lies
    that way.]],
  figure = function(field, _, frame)
    local function gradients(map)
      if frame.revealed then map:contours { -0.5, -0.4, -0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.4, 0.5 } end
      local places = nb.scatter { radius = 0.11 + 12 / map.scale, from = map.from, to = map.to }
      map:arrows(places, field, 0.13, { stroke = colors.gold })
    end
    return { map = field, to = { 2.5, 2.5 }, range = { -0.6, 0.9 }, draw = gradients }
  end,
  check = function(t, field)
    local off, along = 0, 0
    for _, at in ipairs(nb.measure.points(500, 0, SIDE)) do
      local x, y, h = at[1], at[2], 1e-6
      local dx, dy = field:gradient(x, y)
      local sideways = (field(x - h * dy, y + h * dx) - field(x + h * dy, y - h * dx)) / (2 * h)
      off = math.max(off, math.abs(dx - (field(x + h, y) - field(x - h, y)) / (2 * h)))
      along = math.max(along, math.abs(sideways))
    end
    t.near(off, 0, 1e-6, "Gradient differs from a measured slope by")
    t.near(along, 0, 1e-6, "Slope at right angles to an arrow")
  end,
}

steps[#steps + 1] = {
  title = "From slope to light",
  set = { octaves = 4 },
  text = [[The **normal** $N$ is the arrow that stands at right angles to the surface. It leans away from
    the gradient, and is scaled to length 1. Its dot product with the way to the sun is the brightness.]],
  equation = "N = (-dx, -dy, 1) / length",
  ask = "Move the sun to the opposite side. What happens to the hills?",
  try = { { "South-east", sun = 135 }, { "North-west", sun = 315 } },
  answer = [[They seem to turn into pits. The picture is exactly that of the land upside down under the
    old sun, and the eye expects light from the top.]],
  figure = function(field, p)
    local light, normal = sunlit(field, p.sun)
    local function sun(map)
      local east, south = math.sin(math.rad(p.sun)), -math.cos(math.rad(p.sun))
      local x, y = 1.5 + 1.35 * east, 1.5 + 1.35 * south
      map:arrow(x, y, -0.45 * east, -0.45 * south, { stroke = colors.gold, width = 4 })
      map:dots({ x, y }, { fill = colors.gold, radius = 11 })
    end
    local shades = { "#161c38", "#54506a", "#b09888", "#fff3dc" }
    local lit = { title = "Lit", map = light, ramp = shades, range = { 0, 1 }, draw = sun }
    local components = { ramp = "signed", range = { -1, 1 } }
    for axis, title in ipairs { "$N$, east", "$N$, south", "$N$, up" } do
      components[axis] = { title = title, map = normal[axis] }
    end
    return { lit, components, shares = { 2, 1 }, to = { 3, 3 } }
  end,
  check = function(t, field, p)
    local light, n = sunlit(field, p.sun)
    local difference = nb.measure.largest(light - sunlit(field * -1, p.sun + 180), { size = 64 })
    t.near((n[1] * n[1] + n[2] * n[2] + n[3] * n[3])(1.3, 0.7), 1, 1e-12)
    t.near(difference, 0, 1e-5, "Difference from the land upside down, with the sun opposite")
  end,
}

local DIM = { "#0b1226", "#16305a", "#25688c" }
local DUST = {}
for k = 0, 40 * 40 - 1 do
  DUST[k + 1] = { (k % 40 + nb.hash(1, k)) * SIDE / 40, (k // 40 + nb.hash(2, k)) * SIDE / 40 }
end

-- The share of 16 x 16 boxes in which no path ends.
local function left_bare(paths)
  local taken, count = {}, 0
  for _, path in ipairs(paths) do
    local box = path[#path - 1] % SIDE * 16 // SIDE + 16 * (path[#path] % SIDE * 16 // SIDE)
    count, taken[box] = count + (taken[box] and 0 or 1), true
  end
  return 1 - count / 256
end

local function dust_in(current)
  return function(p)
    local field, count = hills(p), 1 + math.ceil(6 * p.travel * p.octaves)
    return { field = field, paths = carry(current, field, DUST, p.travel, count) }
  end
end

local function dust_map(model)
  local function dust(map)
    local specks = {}
    for i, path in ipairs(model.paths) do
      specks[i] = { path[#path - 1] % SIDE, path[#path] % SIDE }
      map:line(path, { stroke = "#9fd8ff40", width = 1 })
    end
    map:dots(specks, { fill = "#ffd98a", radius = 1 + map.scale / 150 })
  end
  return { map = model.field, to = { SIDE, SIDE }, fill = false, ramp = DIM, draw = dust }
end

steps[#steps + 1] = {
  title = "Dust that runs downhill",
  set = { travel = 0.05 },
  text = [[An arrow at every place is a current. So sprinkle 1,600 specks of dust evenly, and let each one
    follow the slope down.]],
  ask = "Let the **Time** slider run on. Where will the dust end up?",
  try = { { "Soon", travel = 0.5 }, { "Later", travel = 3 } },
  controls = { "travel" },
  answer = "In the hollows, leaving most of the plane bare. Air and water cannot pile up like that.",
  build = dust_in(downhill),
  figure = dust_map,
  check = function(t, model, p)
    t.equal(left_bare(DUST), 0, "Share of ground bare at the start")
    t.measure("Share of ground bare now", left_bare(model.paths))
    t.ok(left_bare(carry(downhill, hills { seed = p.seed, octaves = 2 }, DUST, 3, 12)) > 0.6)
  end,
}

steps[#steps + 1] = {
  title = "A quarter turn: curl noise",
  text = [[Turn every arrow by a right angle, to make the velocity $v$. The dust now runs *along* the
    contours, round the hills and the hollows, faster where they crowd together. This is **curl noise**.]],
  equation = "v = (dy, -dx)",
  ask = "Let the **Time** slider run on. Where will it pile up now?",
  controls = { "travel" },
  answer = [[Nowhere. As much leaves each spot as enters it, just as in a real liquid, and each speck
    keeps its height.]],
  build = dust_in(curl),
  figure = dust_map,
  check = function(t, model)
    local field, drift, h = model.field, 0, 1e-5
    for _, path in ipairs(model.paths) do
      drift = drift + math.abs(field(path[#path - 1], path[#path]) - field(path[1], path[2])) / #DUST
    end
    local east, west = curl(field, 1.3 + h, 0.7), curl(field, 1.3 - h, 0.7)
    local south, north = select(2, curl(field, 1.3, 0.7 + h)), select(2, curl(field, 1.3, 0.7 - h))
    t.within(left_bare(model.paths), 0, 0.03, "Share of ground bare")
    t.within(drift, 0, 0.02, "Mean change in a speck's height")
    t.near((east - west + south - north) / (2 * h), 0, 1e-5, "Outflow minus inflow at one spot")
  end,
}

local ROCK, RADIUS, LIFE = { 1.6, 2 }, 0.45, 32

steps[#steps + 1] = {
  title = "A rock in the stream",
  text = [[You steer this current by shaping the *heights*. A steady tilt adds a wind, as strong as the
    **Wind** slider says. Then the heights are multiplied by a `ramp`, which falls from 1 in the open to 0
    at the edge of a rock.]],
  code = "tilt = wind * (y - rock_y)\nh = (noise + tilt) * ramp",
  ask = "Nothing tests for collisions. How many specks will hit the rock?",
  controls = { "wind" },
  answer = "None. The rock's whole edge has height 0, so it is a contour, and the current never crosses one.",
  build = function(p)
    local gap = nb.field.distance(ROCK[1], ROCK[2]) - RADIUS
    local heights = (hills(p) + p.wind * (nb.field.y - ROCK[2])) * (1 - (-2.5 * gap):exp())
    local points =
      nb.scatter { radius = 0.115, from = { -1.2, -0.7 }, to = { 4.5, 4.7 }, mask = gap:above(0.01) }
    return { heights = heights, gap = gap, paths = carry(curl, heights, points, 1.6, LIFE) }
  end,
  figure = function(model, p, frame)
    local ends, opacities = {}, {} -- of the last ten strides of each speck
    for i, path in ipairs(model.paths) do
      local age = (12 * p.time + nb.hash(3, i) * LIFE) % LIFE
      for step = math.max(0, math.floor(age) - 9), math.floor(age) do
        local x, y, next_x, next_y = table.unpack(path, 2 * step + 1, 2 * step + 4)
        local part, n = math.min(1, age - step), #ends
        ends[n + 1], ends[n + 2] = x, y
        ends[n + 3], ends[n + 4] = x + part * (next_x - x), y + part * (next_y - y)
        opacities[#opacities + 1] = (1 - (age - step) / 10) * math.min(1, (LIFE - age) / 6)
      end
    end
    local function stream_and_rock(map)
      if frame.revealed then map:lines(ends, { stroke = "#cdeaff", width = 1.6, opacities = opacities }) end
      for ring = 0, 0.95, 0.05 do
        local shift, color = 0.35 * ring * RADIUS, nb.color.mix("#5e4a3c", "#d8bc94", ring ^ 0.6)
        map:circle(ROCK[1] - shift, ROCK[2] - shift, (1 - ring) * RADIUS, { fill = color })
      end
    end
    return { map = model.heights, ramp = DIM, draw = stream_and_rock }
  end,
  check = function(t, model)
    local nearest, inwards = math.huge, 0
    for _, path in ipairs(model.paths) do
      for i = 1, #path, 2 do
        nearest = math.min(nearest, model.gap(path[i], path[i + 1]))
      end
    end
    for degrees = 0, 359 do
      local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
      local vx, vy = curl(model.heights, ROCK[1] + RADIUS * cos, ROCK[2] + RADIUS * sin)
      inwards = math.max(inwards, math.abs(vx * cos + vy * sin))
    end
    t.within(nearest, 0, math.huge, "Closest a speck comes to the rock")
    t.near(inwards, 0, 1e-9, "Speed into the rock")
  end,
}

-- A picture of specks that are carried by `velocity(x, y)`.
local function trails_in(velocity)
  local picture, starts = nb.image.new(480, 480), nb.scatter { radius = 0.16, to = { 3, 3 } }
  local function current(_, x, y)
    return velocity(x, y)
  end
  picture:clear(DIM[1])
  for _, path in ipairs(carry(current, nil, starts, 0.4, 8)) do
    for i = 1, #path do
      path[i] = 160 * path[i]
    end
    picture:polyline(path, { stroke = "#9fd8ff", width = 2 })
    picture:circle(path[#path - 1], path[#path], 4, { fill = colors.gold })
  end
  return picture
end

steps[#steps + 1] = {
  title = "Your own curl noise",
  text = [[Write the current of step 4: given a place, give its speed along $x$ and its speed along $y$. The
    starter is a steady wind.

    You have only `height(x, y)`, with no exact gradient. Measure each slope yourself, from the heights at
    two places at most 0.01 apart. The pictures follow some specks, each with a dot at its head.]],
  exercise = {
    name = "curl",
    starter = [[
      local nb = require "noisebox"
      local height = nb.noise.perlin { seed = 7 }

      return function(x, y)
        return 0.5, 0
      end]],
    solution = [[
      local nb = require "noisebox"
      local height = nb.noise.perlin { seed = 7 }
      return function(x, y)
        local h = 1e-5
        return (height(x, y + h) - height(x, y - h)) / (2 * h), (height(x - h, y) - height(x + h, y)) / (2 * h)
      end]],
    hints = {
      "A slope is a rise divided by a distance. Use a short distance, such as `h = 0.0001`.",
      [[The slope along $x$ is `(height(x + h, y) - height(x, y)) / h`. The slope along $y$ is found
        likewise.]],
      [[Those two point uphill. For the quarter turn, swap them, and change the sign of what is then the
        second.]],
    },
    withhold = { "field:gradient", "field:derivative" },
    check = function(t, answer, solution)
      t.same(answer, solution, { { -4, 4 }, { -4, 4 } }, { tolerance = 0.08 })
    end,
    picture = { of = trails_in, example = true },
  },
}

return nb.sketch { title = "Slopes and flow", params = params, build = hills, steps = steps }
