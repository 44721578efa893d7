-- Noise from distances to scattered points: cells, cracks, scales and paving stones.
local nb = require "noisebox"
local noise, param, parts, colors = nb.noise, nb.param, nb.parts, nb.figure.colors

local MEASURES = {
  euclidean = function(dx, dy)
    return math.sqrt(dx * dx + dy * dy)
  end,
  manhattan = function(dx, dy)
    return math.abs(dx) + math.abs(dy)
  end,
  chebyshev = function(dx, dy)
    return math.max(math.abs(dx), math.abs(dy))
  end,
}

-- The noise, the slow way: measure the distance to every point, and keep the two smallest.
local function nearest(points, x, y, distance)
  local f1, f2, measure = math.huge, math.huge, MEASURES[distance]
  for _, point in ipairs(points) do
    local d = measure(point[1] - x, point[2] - y)
    if d < f2 then
      f1, f2 = math.min(f1, d), math.max(f1, d)
    end
  end
  return f1, f2
end

-- The library's. Its output is "f1", "f2", "f2-f1", or the nearest point's own "value".
local function cells(p, output, distance)
  return noise.cellular { seed = p.seed, jitter = p.jitter, output = output, distance = distance }
end

local params = {
  param.seed("seed", 7),
  param.number("jitter", 1, { 0, 1, step = 0.01, help = "How far a point strays from its cell's middle" }),
}

---@type nb.Step[]
local steps = {}

local WIDE = { size = 200, from = { 0.37, 0.61 }, to = { 30.19, 30.43 } }
local TILES =
  { colors.blue, colors.teal, colors.green, colors.gold, colors.orange, colors.pink, colors.violet }

-- Finds the library's points in the cells from -2 to 7. A distance's gradient leads straight away from one.
local points_of = nb.cached(function(p)
  local f1, found, points = cells(p, "f1"), {}, {}
  for k = 0, 80 * 80 - 1 do
    local x, y = (k % 80 + 0.4) / 8 - 2, (k // 80 + 0.4) / 8 - 2
    local distance, dx, dy = f1(x, y), f1:gradient(x, y)
    x, y = x - distance * dx, y - distance * dy
    local cell = 100 * math.floor(y + 1e-9) + math.floor(x + 1e-9)
    if not found[cell] then
      found[cell], points[#points + 1] = true, { x, y }
    end
  end
  return points
end)

-- The most that the library's F1 or F2 differs from the slow way's, at 100 places.
local function difference(p, distance)
  local points, first, second = points_of(p), cells(p, "f1", distance), cells(p, "f2", distance)
  return nb.measure.largest(function(x, y)
    local f1, f2 = nearest(points, x, y, distance)
    return math.max(math.abs(first(x, y) - f1), math.abs(second(x, y) - f2))
  end, nb.measure.points(100, 0, 6))
end

-- A look for maps that shows the points.
local function dotted(p)
  local function points(map)
    map:dots(points_of(p), { radius = 1.5 + map.scale / 50 })
  end
  return { from = { 0.5, 0.5 }, to = { 5.5, 5.5 }, draw = points }
end

local function polygons(title, p, distance)
  local function borders(map)
    local edges = (map.grid:slope() * 1e6):min(1):blur(0.7)
    map:overlay(edges, { ramp = { "#15171c00", "#15171c" }, range = { 0.1, 0.7 } })
  end
  return { title = title, map = cells(p, "value", distance), ramp = TILES, range = { -1, 1 }, draw = borders }
end

steps[#steps + 1] = {
  title = "How far to the nearest point?",
  text = [[This noise blends nothing. Drop one point somewhere in each cell of the lattice. The value at
    any place is its distance to the nearest point, called $F_1$.

    It is known as **cellular** or Worley noise.]],
  ask = [[Each point sits at the bottom of a cone, cut off here at 0.25. When the cones grow until they
    meet, what shape will the ridges between them be?]],
  answer = [[Straight lines, halfway between the two points. They cut the plane into polygons: a *Voronoi
    diagram*.]],
  figure = function(_, p, frame)
    local f1 = cells(p, "f1"):min(frame.revealed and 2 or 0.25)
    local function lattice(map)
      map:lattice { stroke = "#ffffff38" }
    end
    local row = { y = f1:at(nb.field.x, 2.5), color = colors.gold, samples = 1000 }
    return {
      { title = "$F_1$", map = f1, from = { 0, 1.5 }, to = { 6, 4.5 }, range = { 0, 0.9 }, draw = lattice },
      { title = "Along the dashed line", chart = row, x = { 0, 6 }, y = { 0, 1 } },
      look = dotted(p),
      section = { y = 2.5, stroke = colors.gold, width = 2 },
      shares = { 5, 2 },
    }
  end,
  check = function(t, _, p)
    t.near(difference(p, "euclidean"), 0, 1e-9, "Difference from a search of every point")
    t.measure("Mean distance $F_1$", cells(p, "f1"):sample(WIDE):stats().mean)
  end,
}

-- The areas of the polygons in a tile of 10 x 10 cells, smallest first.
local function areas_of(seed, jitter)
  local owners = noise.cellular { seed = seed, jitter = jitter, output = "value", period = 10 }
  local by_owner, areas = {}, {}
  for _, owner in ipairs(owners:sample({ size = 100, from = { 0.05, 0.05 }, to = { 9.95, 9.95 } }):values()) do
    by_owner[owner] = by_owner[owner] or #areas + 1
    areas[by_owner[owner]] = (areas[by_owner[owner]] or 0) + 0.01
  end
  table.sort(areas)
  return areas
end

steps[#steps + 1] = {
  title = "Which point is nearest?",
  set = { jitter = 0.5 },
  text = [[Colour each place by *which* point is nearest, and the polygons appear. The **Jitter** slider
    says how far a point may stray from the middle of its lattice cell.]],
  ask = "What do you get with no jitter? And does jitter change the average size of a polygon?",
  try = { { "No jitter", jitter = 0 }, { "Full", jitter = 1 } },
  controls = { "jitter" },
  answer = [[Squares. There is always one point to a cell, so the mean area stays 1. Jitter only spreads
    the sizes.]],
  figure = function(_, p)
    return { polygons('`output = "value"`', p, "euclidean"), look = dotted(p) }
  end,
  check = function(t, _, p)
    local areas = areas_of(p.seed, p.jitter)
    t.measure("Smallest polygon's area", areas[1])
    t.measure("Largest polygon's area", areas[#areas])
    t.near(100 / #areas, 1, 0.011, "Mean area")
    areas = areas_of(p.seed, 0)
    t.near({ areas[1], areas[#areas] }, { 1, 1 }, 1e-9)
  end,
}

steps[#steps + 1] = {
  title = "The second nearest point",
  text = [[$F_2$ is the distance to the *second* nearest point. It is never less than $F_1$, and the two
    are equal only where two points are equally near.]],
  ask = "So what will their difference, $F_2 - F_1$, look like?",
  answer = [[It is 0 along every border and rises inside. Keep only what is below a small level, and you
    have cracks.]],
  figure = function(_, p)
    local gap, mud = cells(p, "f2-f1"), { "#1c120c", "#8a623c", "#cfa56c" }
    return {
      { title = "$F_1$", map = cells(p, "f1") },
      { title = "$F_2$", map = cells(p, "f2") },
      { title = "$F_2 - F_1$", map = gap, secret = true },
      { title = "$F_2 - F_1$, up to 0.1", map = gap, ramp = mud, range = { 0, 0.1 }, secret = true },
      look = dotted(p),
      range = { 0, 1.2 },
      aspect = 1,
    }
  end,
  check = function(t, _, p)
    local gap, owner, widest = cells(p, "f2-f1"), cells(p, "value"), 0
    for x = 0, 20, 0.002 do
      if owner(x, 2.4) ~= owner(x + 0.002, 2.4) then widest = math.max(widest, gap(x, 2.4)) end
    end
    local least = (cells(p, "f2") - cells(p, "f1")):sample(WIDE):stats().min
    t.within(least, 0, 0.05, "Least $F_2 - F_1$ anywhere")
    t.within(widest, 0, 0.0041, "Largest $F_2 - F_1$ on a border")
  end,
}

steps[#steps + 1] = {
  title = "Other ways to measure",
  text = [[Go $dx$ across and $dy$ down. The usual, **Euclidean**, distance is the straight line.
    **Manhattan** distance adds the two, as a taxi must. **Chebyshev** distance takes the longer, as a chess
    king does. Every row has the same points.]],
  equation = { "Manhattan: |dx| + |dy|", "Chebyshev: max(|dx|, |dy|)" },
  ask = "The rings join places at one distance from a point. What shape will they be in the other two?",
  answer = [[A diamond and a square. Borders then run only along axes and diagonals, which suits cities
    and circuits.]],
  figure = function(_, p)
    local function rings(map)
      map:contours { 0.15, 0.3, 0.45 }
    end
    local rows = { look = dotted(p), from = { 1.5, 1.5 }, to = { 4.5, 4.5 } }
    for k, name in ipairs { "Euclidean", "Manhattan", "Chebyshev" } do
      local cones = { title = name, map = cells(p, "f1", name:lower()), range = { 0, 1 }, draw = rings }
      rows[k] = { cones, polygons("Its polygons", p, name:lower()), secret = k > 1 and name }
    end
    return rows
  end,
  check = function(t, _, p)
    t.near(difference(p, "manhattan"), 0, 1e-9, "Manhattan: difference from a search of every point")
    t.near(difference(p, "chebyshev"), 0, 1e-9, "Chebyshev: difference from a search of every point")
  end,
}

steps[#steps + 1] = {
  title = "Paving stones",
  set = { jitter = 0.85 },
  text = [[Now use all of it. The `gap`, $F_2 - F_1$, rounds each stone's edge: `stone` rises smoothly to 1
    as the gap grows to 0.25. The nearest point's own random value gives each stone a height and a colour,
    and a little Perlin noise wears its face.]],
  code = "stone = gap:smoothstep(0, 0.25)",
  ask = "Each stone has its own height. Why is there no cliff where two meet?",
  controls = { "jitter" },
  answer = [[The height is multiplied by `stone`, which is 0 on every border. It changes only where it
    does not count.]],
  build = function(p)
    local stone, own = cells(p, "f2-f1"):smoothstep(0, 0.25), cells(p, "value")
    local wear = noise.fbm { seed = p.seed, frequency = 3, decorrelate = true }
    local height, window = stone * (1 + 0.3 * own + 0.35 * wear), { size = 385, to = { 6, 6 } }
    local tints = own:sample(window)
    local rules = {
      { color = "#76808c" },
      { color = "#b9ab98", values = tints, above = { -0.8, 0.1 } },
      { color = "#b47a5c", values = tints, above = { 0.2, 1 } },
      { color = "#3c5428", below = { 0.1, 0.45 } },
    }
    local paving = { height = 0.045, range = { 0, 1.5 }, palette = "plaster", colors = rules }
    local scene = parts.scene { parts.terrain(height:sample(window), paving), view = "terrain" }
    return { height = height, show = scene, workbench = { charts = false } }
  end,
  check = function(t, model)
    -- A cliff would be a step of 0.1 or so, however short the stride.
    local heights = model.height:sample { size = { 16001, 4 }, from = { 0, 0.3 }, to = { 8, 5.3 } }
    t.within(nb.measure.steps(heights):stats().max, 0, 0.02, "Largest step between samples")
  end,
}

steps[#steps + 1] = {
  title = "Your own cellular noise",
  text = [[Write $F_1$, the distance from $(x, y)$ to the nearest point. `point_in(i, j)` gives the one
    point of each lattice cell.

    The starter measures only to the point of the cell that it is in, so the lattice shows. There are
    endlessly many points. Which others could be nearer?]],
  exercise = {
    name = "nearest",
    starter = [[
      local nb = require "noisebox"

      local function point_in(i, j) -- with a jitter of 0.6
        return i + 0.2 + 0.6 * nb.hash(1, i, j), j + 0.2 + 0.6 * nb.hash(2, i, j)
      end

      return function(x, y)
        local px, py = point_in(math.floor(x), math.floor(y))
        return math.sqrt((px - x)^2 + (py - y)^2)
      end]],
    solution = [[
      local nb = require "noisebox"
      return function(x, y)
        local least = math.huge
        for i = math.floor(x) - 1, math.floor(x) + 1 do
          for j = math.floor(y) - 1, math.floor(y) + 1 do
            local px, py = i + 0.2 + 0.6 * nb.hash(1, i, j), j + 0.2 + 0.6 * nb.hash(2, i, j)
            least = math.min(least, (px - x)^2 + (py - y)^2)
          end
        end
        return math.sqrt(least)
      end]],
    hints = {
      "Near the edge of a cell, the point next door may be nearer than the cell's own.",
      "With this jitter, nine cells are enough: its own, and the eight round it.",
      [[Put one `for` loop inside another, each from one cell before to one cell after. Start with
        `least = math.huge`, and keep the smaller by `math.min`.]],
    },
    withhold = { "noise.cellular" },
    check = function(t, answer, solution)
      t.same(answer, solution, { { -20, 20 }, { -20, 20 } }, { count = 500 })
    end,
    picture = { from = { -1, -1 }, to = { 4, 4 } },
  },
}

return nb.sketch { title = "Cellular noise", params = params, steps = steps }
