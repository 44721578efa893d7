-- Perlin noise by hand: four gradients to drag, four dot products, two blends, and then the whole plane.
local nb = require "noisebox"
local figure, noise, param, parts = nb.figure, nb.noise, nb.param, nb.parts
local colors = figure.colors

local BOUND = math.sqrt(2) / 2

-- The noise itself. Only + - * are used, so x and y may be numbers or whole fields.

local function fade(t)
  return t * t * t * (t * (6 * t - 15) + 10)
end

local function mix(a, b, t)
  return a + (b - a) * t
end

local function dot(gradient, dx, dy)
  return gradient[1] * dx + gradient[2] * dy
end

-- Gives the value at (x, y) in a cell, then the blends along its top and its bottom.
local function cell(g00, g10, g01, g11, x, y)
  local u = fade(x)
  local top = mix(dot(g00, x, y), dot(g10, x - 1, y), u)
  local bottom = mix(dot(g01, x, y - 1), dot(g11, x - 1, y - 1), u)
  return mix(top, bottom, fade(y)), top, bottom
end

-- Sixteen directions, half a step off the axes.
local GRADIENTS = {}
for h = 0, 15 do
  local angle = math.rad((h + 0.5) * 22.5)
  GRADIENTS[h] = { math.cos(angle), math.sin(angle) }
end

---@param seed nb.Seed
---@return fun(i: integer, j: integer): number[] gradient_at
local function lattice(seed)
  local shuffled = noise.permutation(seed)
  return function(i, j)
    return GRADIENTS[shuffled[(shuffled[i % 256 + 1] + j) % 256 + 1] % 16]
  end
end

---@param seed nb.Seed
---@return fun(x: number, y: number): number
local function my_perlin(seed)
  local at, floor = lattice(seed), math.floor
  return function(x, y)
    local i, j = floor(x), floor(y)
    return (cell(at(i, j), at(i + 1, j), at(i, j + 1), at(i + 1, j + 1), x - i, y - j))
  end
end

nb.model_checks { noise = my_perlin, fade = fade, name = "my noise" }

-- One cell, whose gradients the learner can turn.

local X, Y = nb.field.x, nb.field.y
local CORNERS = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } }
local NAMES = { "00", "10", "01", "11" }
local ARROW = 0.24 -- how long a gradient of length 1 is drawn

---@param p table
---@return table model
local function one_cell(p)
  local at, g = lattice(p.seed), {}
  for k, corner in ipairs(CORNERS) do
    local own, turn = at(corner[1], corner[2]), math.rad(p["turn_" .. NAMES[k]])
    local cos, sin = math.cos(turn), math.sin(turn)
    g[k] = { own[1] * cos - own[2] * sin, own[1] * sin + own[2] * cos }
  end
  local value, top, bottom = cell(g[1], g[2], g[3], g[4], X, Y)
  return { gradients = g, value = value, top = top, bottom = bottom, maps = {} }
end

---Draws a field over the cell, with some of the gradients and the probe.
---@param canvas nb.Image
---@param box nb.Area
---@param model table
---@param p table
---@param view { title: string, field: nb.Field, corners: integer[] }
local function draw_cell(canvas, box, model, p, view)
  local inside = (X - 0.5):abs():max((Y - 0.5):abs()):below(0.5)
  local options = { title = view.title, from = { -0.28, -0.28 }, to = { 1.28, 1.28 }, ramp = "signed" }
  options.range = #view.corners == 4 and { -0.6, 0.6 } or { -1.3, 1.3 }
  local map = figure.map(canvas, box, inside:select(view.field, 0), options)
  local levels = { -1.2, -1, -0.8, -0.6, -0.4, -0.2, 0, 0.2, 0.4, 0.6, 0.8, 1, 1.2 }
  map:contours(levels, { stroke = "#ffffff38" }, view.field:sample { size = 65 })
  map:polygon({ 0, 0, 1, 0, 1, 1, 0, 1 }, { stroke = "#ffffffa0", width = 1.5 })
  for _, k in ipairs(view.corners) do
    local x, y, g = CORNERS[k][1], CORNERS[k][2], model.gradients[k]
    map:dots({ x + ARROW * g[1], y + ARROW * g[2] }, { fill = "#e2b85a40", sizes = { 8 + map.scale / 70 } })
    map:arrow(x, y, ARROW * g[1], ARROW * g[2], { stroke = colors.gold, width = 2 + map.scale / 150 })
    map:dots { x, y }
    table.insert(model.maps, { map = map, corner = k })
  end
  if #view.corners == 1 then
    local x, y = table.unpack(CORNERS[view.corners[1]])
    map:arrow(x, y, p.x - x, p.y - y, { stroke = colors.green })
  end
  map:dots({ p.x, p.y }, { fill = colors.green, radius = 6 })
  map:label(("%.3f"):format(view.field(p.x, p.y)), p.x, p.y + (view.corners[1] > 2 and -22 or 22) / map.scale)
end

---@param seed nb.Seed
---@param k integer A corner.
---@param x number
---@param y number
---@return integer degrees The turn that points its gradient at (x, y).
local function turn_towards(seed, k, x, y)
  local i, j = table.unpack(CORNERS[k])
  local own = lattice(seed)(i, j)
  return math.floor(math.deg(math.atan(y - j, x - i) - math.atan(own[2], own[1])) + 180.5) % 360 - 180
end

local INWARDS, UNTURNED = { seed = 7, x = 0.5, y = 0.5 }, {}
for k, name in ipairs(NAMES) do
  INWARDS["turn_" .. name], UNTURNED["turn_" .. name] = turn_towards(7, k, 0.5, 0.5), 0
end

local held -- the map and the corner that are being dragged; with no corner, the probe

---@param event nb.Event
---@param model table
---@param p table
---@return table? settings
local function drag(event, model, p)
  if event.type == "press" or event.type == "release" then held = nil end
  for _, handle in ipairs(event.type == "press" and model.maps or {}) do
    local map, corner, g = handle.map, CORNERS[handle.corner], model.gradients[handle.corner]
    local x, y = map:from_canvas(event.x, event.y)
    local from_tip = math.sqrt((x - corner[1] - ARROW * g[1]) ^ 2 + (y - corner[2] - ARROW * g[2]) ^ 2)
    if from_tip * map.scale < 22 then
      held = handle
    elseif not held and x >= 0 and x <= 1 and y >= 0 and y <= 1 then
      held = { map = map }
    end
  end
  if not held or event.type ~= "press" and event.type ~= "move" then return nil end
  local x, y = held.map:from_canvas(event.x, event.y)
  if held.corner then return { ["turn_" .. NAMES[held.corner]] = turn_towards(p.seed, held.corner, x, y) } end
  x, y = math.max(0, math.min(x, 1)), math.max(0, math.min(y, 1))
  return { x = math.floor(100 * x + 0.5) / 100, y = math.floor(100 * y + 0.5) / 100 }
end

---@type nb.Step[]
local steps = {}

steps[#steps + 1] = {
  title = "A slope at each corner",
  text = [[Value noise gives each lattice point a random height. Perlin noise gives it height 0 and a
    random *slope*: an arrow of length 1 that points uphill, called the **gradient**.

    Here is one cell. Orange is above zero and blue is below.]],
  ask = "Drag the arrows' tips, and the green probe. How high can you make the middle?",
  try = { { label = "All inwards", set = INWARDS }, { label = "Put them back", set = UNTURNED } },
  answer = "√2/2, or 0.707, with all four pointing at it. No Perlin noise in two dimensions goes higher.",
  draw = function(canvas, model, frame)
    model.maps = {}
    local view = { title = "One cell", field = model.value, corners = { 1, 2, 3, 4 } }
    draw_cell(canvas, canvas, model, frame.params, view)
  end,
  check = function(t, model, p)
    t.within(model.value(p.x, p.y), -BOUND - 1e-9, BOUND + 1e-9, "Noise at the probe")
    for k, corner in ipairs(CORNERS) do
      local g, dx, dy = model.gradients[k], model.value:gradient(corner[1], corner[2])
      t.near(model.value(corner[1], corner[2]), 0, 1e-12, "Noise at the corners")
      t.near({ dx, dy, dot(g, g[1], g[2]) }, { g[1], g[2], 1 }, 1e-12)
    end
    t.near(one_cell(INWARDS).value(0.5, 0.5), BOUND, 1e-4)
  end,
}

steps[#steps + 1] = {
  title = "Four dot products",
  text = [[Each corner pretends that its slope goes on for ever, as a tilted plane. The plane's height at
    the probe is a dot product: the gradient $g$ times the green step $d$ from the corner to the probe.]],
  equation = "n = g_x d_x + g_y d_y",
  ask = "Drag the probe. Where does a corner offer exactly 0?",
  controls = { "x" },
  answer = [[On the dark line through the corner, square to its arrow. Along the arrow the plane rises by
    1 for each cell.]],
  draw = function(canvas, model, frame)
    local p, left, right = frame.params, figure.columns(canvas, 1, 1)
    local columns = { { figure.rows(left, 1, 1) }, { figure.rows(right, 1, 1) } }
    model.maps = {}
    for k, corner in ipairs(CORNERS) do
      local i, j = corner[1], corner[2]
      local view = {
        title = ("The plane $n_{%s}$"):format(NAMES[k]),
        field = dot(model.gradients[k], X - i, Y - j),
        corners = { k },
      }
      draw_cell(canvas, columns[i + 1][j + 1], model, p, view)
    end
  end,
  check = function(t, model, p)
    for k, corner in ipairs(CORNERS) do
      local g = model.gradients[k]
      t.measure(("Plane $n_{%s}$ at the probe"):format(NAMES[k]), dot(g, p.x - corner[1], p.y - corner[2]))
      t.near({ dot(g, -g[2], g[1]), dot(g, g[1], g[2]) }, { 0, 1 }, 1e-12)
    end
  end,
}

steps[#steps + 1] = {
  title = "Two blends",
  text = [[Trust each plane near its own corner. First blend across, by the *fade* $f(x)$, for the top pair
    and for the bottom pair. Then blend those two downwards, by $f(y)$.]],
  equation = "f(t) = 6t^5 - 15t^4 + 10t^3",
  ask = "How much do the bottom arrows matter on the top edge?",
  try = { { label = "Probe to the top", set = { y = 0 } } },
  answer = [[Not at all, since $f(0) = 0$. The cell above shares the two arrows that do, so cells meet
    with no seam.]],
  draw = function(canvas, model, frame)
    local p, upper, lower = frame.params, figure.rows(canvas, 1, 1)
    local top, bottom = figure.columns(upper, 1, 1)
    local chart, whole = figure.columns(lower, 1, 1)
    model.maps = {}
    for _, view in ipairs {
      { box = top, title = "Across the top pair", field = model.top, corners = { 1, 2 } },
      { box = bottom, title = "Across the bottom pair", field = model.bottom, corners = { 3, 4 } },
      { box = whole, title = "Then down: the noise", field = model.value, corners = { 1, 2, 3, 4 } },
    } do
      draw_cell(canvas, view.box, model, p, view)
    end
    local weights = { x = { p.x, p.y }, y = fade, kind = "dots", color = colors.green, width = 5 }
    local marks =
      { { x = p.x, label = "$x$", color = colors.green }, { x = p.y, label = "$y$", color = colors.green } }
    figure.chart(canvas, chart, { { y = fade }, weights }, { title = "The fade $f$", marks = marks })
  end,
  check = function(t, model, p)
    t.measure("Noise at the probe", model.value(p.x, p.y))
    local difference = my_perlin(p.seed)(p.x, p.y) - noise.perlin { seed = p.seed }(p.x, p.y)
    t.near(difference, 0, 1e-12, "Difference from the library, with no arrow turned")
    t.near(model.value(p.x, 0), model.top(p.x, 0), 1e-12)
  end,
}

-- Many cells.

---@param p table
---@return nb.Field
local mine = nb.cached(function(p)
  return nb.field.from(my_perlin(p.seed))
end)

steps[#steps + 1] = {
  title = "Your own Perlin noise",
  text = [[To fill the plane, every lattice point $(i, j)$ needs a gradient that never changes. Perlin
    shuffles the numbers 0 to 255 into a table $P$, and looks in it twice to pick $h$, one of 16 directions.

    The top of this lesson's source is the whole of it, in Lua.]],
  equation = "h = P[P[i] + j] mod 16",
  ask = "The library does this in C. How closely will the two agree?",
  answer = "To rounding: better than 12 decimal places, wherever you look.",
  build = function(p)
    return mine(p):sample { size = 161, to = { 4, 4 } }
  end,
  draw = function(canvas, grid, frame)
    local at, top, bottom = lattice(frame.params.seed), figure.rows(canvas, 3, 2)
    local library, boxes = noise.perlin { seed = frame.params.seed }, figure.tiles(top, 2, 0.5)
    local map =
      figure.map(canvas, boxes[1], grid, { title = "Yours, in Lua", ramp = "signed", range = { -0.7, 0.7 } })
    map:lattice()
    for k = 0, 24 do
      local g = at(k % 5, k // 5)
      map:arrow(k % 5, k // 5, 0.4 * g[1], 0.4 * g[2], { stroke = colors.gold })
    end
    local view = { title = "noise.perlin", ramp = "signed", range = { -0.7, 0.7 }, fill = false }
    figure.map(canvas, boxes[2], library, view)
    figure.chart(canvas, bottom, {
      { y = library:at(X, 1.5), label = "noise.perlin" },
      {
        y = mine(frame.params):at(X, 1.5),
        label = "yours",
        kind = "dots",
        samples = 49,
        color = colors.gold,
      },
    }, { title = "Along $y = 1.5$", x = { range = { 0, 4 } } })
  end,
  check = function(t, _, p)
    local own, library, random, largest = my_perlin(p.seed), noise.perlin { seed = p.seed }, nb.random(1), 0
    for _ = 1, 5000 do
      local x, y = random:range(-500, 500), random:range(-500, 500)
      largest = math.max(largest, math.abs(own(x, y) - library(x, y)))
    end
    t.near(largest, 0, 1e-12, "Largest difference from the library")
  end,
}

steps[#steps + 1] = {
  title = "On the plinth, and on trial",
  text = [[`nb.field.from` turns any Lua function into a field that the rest of noisebox accepts. This
    land is your noise.

    **Model check**, in the panel, puts it through four trials: zeros on the lattice, the bound,
    smoothness, and the sum of octaves.]],
  code = "nb.model_checks { noise = my_perlin }",
  ask = "Copy this lesson as your script, and make the gradients 1.5 long. Which trials fail?",
  answer = [[The two about bounds, since the noise now passes 0.707. Its zeros and its smoothness are as
    good as before.]],
  build = function(p)
    local model = parts.landscape(p, { field = mine(p) })
    model.workbench.checks = function()
      return nb.model_checks.list { noise = my_perlin, fade = fade }
    end
    return model
  end,
  check = function(t, model, p)
    local stats = model.grid:stats()
    t.within(math.max(-stats.min, stats.max), 0, BOUND, "Furthest height from 0")
    t.equal(model.field(2, 1), 0, "Height at a lattice point")
    local wide =
      noise.perlin({ seed = p.seed }):sample({ size = 64, from = { 0.5, 0.5 }, to = { 63.5, 63.5 } }):stats()
    t.ok(1.5 * wide.max > BOUND)
  end,
}

local params = {
  "seed",
  param.number("x", 0.62, { min = 0, max = 1, step = 0.01, label = "Probe x", group = "The cell" }),
  param.number("y", 0.35, { min = 0, max = 1, step = 0.01, label = "Probe y", group = "The cell" }),
  octaves = 1,
  scale = 4,
  height = 0.45,
  view = "terrain",
  water_level = 0,
  lattice = true,
}
for _, name in ipairs(NAMES) do
  local help = "Degrees by which this corner's gradient is turned from the seed's"
  table.insert(
    params,
    param.integer("turn_" .. name, 0, { min = -180, max = 180, help = help, group = "The cell" })
  )
end

return nb.sketch {
  title = "Perlin noise",
  params = parts.params(params),
  build = one_cell,
  input = drag,
  steps = steps,
}
