-- Solids from a 3D field: overhangs, marching squares and cubes, blocks, skipping empty space, and chunks.
local nb = require "noisebox"
local param, surface, colors = nb.param, nb.mesh.surface, nb.figure.colors
local X, Y, Z = nb.field.x, nb.field.y, nb.field.z

-- Rock is wherever this is below 0. With no noise, that is all that lies under y = 0.
local function land_of(p)
  return Y + p.push * nb.noise.fbm { seed = p.seed, dimensions = 3, octaves = 2, frequency = 0.6 }
end

-- Marching squares. Each pair of the points is one segment of the outline.
local function march(grid, interpolate)
  local points, columns, rows = {}, grid:size()
  for cell = 0, (columns - 1) * (rows - 1) - 1 do
    local i, j = cell % (columns - 1), cell // (columns - 1)
    for _, way in ipairs { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } } do -- round the cell
      local a, b = grid:get(i, j), grid:get(i + way[1], j + way[2])
      if (a < 0) ~= (b < 0) then
        local t = interpolate and a / (a - b) or 0.5
        points[#points + 1] = { grid:position(i + t * way[1], j + t * way[2]) }
      end
      i, j = i + way[1], j + way[2]
    end
  end
  return points
end

local params = {
  param.seed("seed", 7),
  param.number("push", 4, { 0, 6, step = 0.05, help = "How far the noise moves the ground" }),
  param.choice("cells", 16, { 8, 16, 32, 64, help = "Along each side" }),
  param.toggle("interpolate", true),
  param.integer("corners", 1, { 0, 255, help = "One bit for each corner that is rock" }),
  param.toggle("closed", true, { help = "Gives each chunk walls" }),
  param.number("apart", 0.3, { 0, 1, step = 0.01, help = "Draws the chunks apart" }),
}

---@type nb.Step[]
local steps = {}

local BOX = { size = 64, from = { -2, -2, -2 }, to = { 2, 2, 2 } }
local CLAY = { color = "#d9a878" }
local ROCK_AND_AIR = { { 0, "#6a4630" }, { 0.499, "#d9a878" }, { 0.501, "#34506c" }, { 1, "#1c2836" } }
local SIDE = { from = { -2, -2 }, to = { 2, 2 }, fill = false, ramp = ROCK_AND_AIR, range = { -2, 2 } }

-- The plane z = 2, which is the front of the box. A map's y runs downwards.
local function side_of(p)
  return land_of(p):at(X, -Y, 2)
end

local function scene_of(mesh, wireframe)
  return nb.parts.scene { { mesh = mesh, material = CLAY, wireframe = wireframe } }
end

-- How many samples are rock with air just below.
local function overhangs(p)
  local rock = land_of(p):below(0)
  local stats = (rock - rock:at(X, Y - 0.1, Z)):max(0):sample(BOX):stats()
  return math.floor(stats.mean * stats.count + 0.5)
end

steps[#steps + 1] = {
  title = "Rock and air",
  set = { push = 0.8 },
  text = [[A heightfield has one height at each place, so it can have no arch or cave. Instead, give every point
    of *space* a number, and call it rock if that is below 0. The ground is then the **level set**, where the
    number is just 0.]],
  equation = "f = y + push · n(x, y, z)",
  ask = "The noise is 3D. Is that enough to make an overhang? Push harder and see.",
  try = { { "Push by 5", push = 5 }, { "By 0.8", push = 0.8 } },
  controls = { "push" },
  answer = [[Not by itself. Rock lies over air only where $f$ falls on the way up, so the noise must fall
    faster than $y$ rises.]],
  build = function(p)
    return scene_of(surface(land_of(p), { size = 64, from = BOX.from, to = BOX.to, occlusion = true }))
  end,
  figure = function(scene, p)
    local wall = { title = "The field, on its front wall", map = side_of(p), look = SIDE }
    return { { title = "The solid", scene = scene }, wall, aspect = 1 }
  end,
  check = function(t, _, p)
    t.measure("Samples that overhang", overhangs(p))
    t.equal(overhangs { seed = p.seed, push = 0.8 }, 0)
    t.within(overhangs { seed = p.seed, push = 5 }, 100, math.huge)
  end,
}

local function samples_of(field, cells)
  return field:sample { size = cells + 1, from = SIDE.from, to = SIDE.to }
end

-- How far the field is from 0 at the outline's points, on average.
local function miss(field, cells, interpolate)
  local values, sum = field:sample_points(march(samples_of(field, cells), interpolate)), 0
  for _, value in ipairs(values) do
    sum = sum + math.abs(value)
  end
  return sum / #values
end

steps[#steps + 1] = {
  title = "Marching squares",
  set = { interpolate = false },
  text = [[To find the outline, sample on a grid. It must cross every edge that has rock at one end and air at
    the other. Put a point on each such edge, and join the points within each square.

    These are at the middles. The ends' values give a better guess.]],
  equation = "t = a / (a − b)",
  ask = "Twice the cells halve the middles' error. And that of the better guess?",
  try = { { "Interpolate", interpolate = true, cells = 16 }, { "32 cells", interpolate = true, cells = 32 } },
  answer = "It falls to about a quarter, since a shorter piece of a curve is also straighter.",
  figure = function(_, p)
    local function draw(map)
      local grid, rock, air = samples_of(side_of(p), p.cells), {}, {}
      for n = 0, (p.cells + 1) ^ 2 - 1 do
        local i, j = n % (p.cells + 1), n // (p.cells + 1)
        table.insert(grid:get(i, j) < 0 and rock or air, { grid:position(i, j) })
      end
      map:dots(rock, { fill = colors.gold, radius = 0.45 * map.scale / p.cells })
      map:dots(air, { fill = colors.blue, radius = 0.45 * map.scale / p.cells })
      map:lines(march(grid, p.interpolate), { width = 2.5 })
    end
    return { title = "Gold samples are rock, and blue ones air", map = side_of(p), look = SIDE, draw = draw }
  end,
  check = function(t, _, p)
    t.measure("Mean $|f|$ at the points", miss(side_of(p), p.cells, p.interpolate))
    local field = side_of { seed = 7, push = 4 }
    t.near(miss(field, 16, false) / miss(field, 32, false), 2, 0.5)
    t.near(miss(field, 16, true) / miss(field, 32, true), 4, 1)
  end,
}

-- The surface in one cell.
local function cell_of(corners)
  local field = nb.field.constant(1)
  for k = 0, 7 do
    field = field - 2 * (corners >> k & 1) * nb.field.distance(k & 1, k >> 1 & 1, k >> 2):below(0.1)
  end
  return surface(field, { size = 2, closed = false })
end

steps[#steps + 1] = {
  title = "From squares to cubes",
  text = [[In space it is the same, and is called **marching cubes**. March each of a cube's six faces as a square.
    The segments link up into loops, and triangles fill each loop.

    The next cube shares a face, and so draws the same segments there. That is why the mesh has no holes.]],
  ask = "Each corner is rock or air. How many patterns are there, and how many need no triangle?",
  try = { { "A floor", corners = 51 }, { "A slope", corners = 23 }, { "Four corners", corners = 105 } },
  controls = { "corners" },
  answer = "There are $2^8$ = 256. Only two are empty: all rock, and all air.",
  build = function(p)
    local look = { color = CLAY.color, flat = true, two_sided = true, casts_shadow = false }
    local cell = { { mesh = cell_of(p.corners), material = look, wireframe = {} }, light = { ambient = 0.8 } }
    for k = 0, 7 do
      local x, y, z = k & 1, k >> 1 & 1, k >> 2
      local color = p.corners >> k & 1 == 1 and colors.gold or colors.blue
      local edges = { x, y, z, 1, y, z, x, y, z, x, 1, z, x, y, z, x, y, 1 }
      table.insert(cell, { points = edges, color = colors.grey })
      table.insert(cell, { points = { x, y, z }, mode = "dots", color = color, width = 14, on_top = true })
    end
    return nb.parts.scene(cell)
  end,
  figure = function(scene)
    return { title = "Gold corners are rock. Drag to turn it", scene = scene }
  end,
  check = function(t, _, p)
    t.measure("Triangles", (select(2, cell_of(p.corners):counts())))
    for corners = 0, 255 do
      t.equal(cell_of(corners):counts() == 0, corners == 0 or corners == 255)
    end
  end,
}

local function ball(style, cells)
  local size = style == "smooth" and cells + 1 or cells -- a block's sample is at its centre
  return surface(nb.field.distance(0.5, 0.5, 0.5), { size = size, level = 0.48, style = style })
end

-- A mesh's area, over that of the true ball.
local function area_ratio(mesh)
  local area = 0
  for i = 1, select(2, mesh:counts()) do
    local a, b, c = mesh:triangle(i)
    a, b, c = mesh:vertex(a).position, mesh:vertex(b).position, mesh:vertex(c).position
    local x, y, z, u, v, w = b[1] - a[1], b[2] - a[2], b[3] - a[3], c[1] - a[1], c[2] - a[2], c[3] - a[3]
    area = area + math.sqrt((y * w - z * v) ^ 2 + (z * u - x * w) ^ 2 + (x * v - y * u) ^ 2) / 2
  end
  return area / (4 * math.pi * 0.48 ^ 2)
end

steps[#steps + 1] = {
  title = "Smooth, or blocks",
  text = [[Or make each rock sample a cube, and keep only the faces that look onto air. Neighbouring faces
    in one plane merge into rectangles, which saves triangles.]],
  code = 'nb.mesh.surface(f, { size = 16,\n  style = "blocks" })',
  ask = "The ball of blocks has too much surface. Will smaller blocks bring it down to the true ball's?",
  try = { { "64 cells", cells = 64 }, { "16 cells", cells = 16 } },
  answer = [[Never. From each of six sides it shows one full disc, so it has $6πr^2$ against $4πr^2$: half as
    much again, at any size.]],
  build = function(p)
    local wires = p.cells <= 16 and { color = "#00000060" } or nil
    return { scene_of(ball("smooth", p.cells), wires), scene_of(ball("blocks", p.cells), wires) }
  end,
  figure = function(scenes)
    return { { title = "Smooth", scene = scenes[1] }, { title = "Blocks", scene = scenes[2] }, aspect = 1 }
  end,
  check = function(t, _, p)
    t.near(area_ratio(ball("smooth", p.cells)), 1, 0.04, "Smooth ÷ true area")
    t.near(area_ratio(ball("blocks", p.cells)), 1.5, 0.15, "Blocks ÷ true area")
  end,
}

local SKIPPED, KEPT = { stroke = "#00000070", width = 1 }, { stroke = "#fff", fill = "#ffffff50", width = 1 }

-- Quarters a square until its bounds rule out a surface, or it is one cell. Gives the cells left to sample.
local function divide(field, x, y, side, cells, visit)
  local low, high = field:range { from = { x, y }, to = { x + side, y + side } }
  local is_skipped, left = low >= 0 or high < 0, 0
  if is_skipped or cells == 1 then
    if visit then visit(x, y, side, is_skipped) end
    return is_skipped and 0 or 1
  end
  for k = 0, 3 do
    left = left + divide(field, x + k % 2 * side / 2, y + k // 2 * side / 2, side / 2, cells // 2, visit)
  end
  return left
end

steps[#steps + 1] = {
  title = "Skip the empty space",
  set = { push = 2.5, cells = 32 },
  text = [[Most cells are all rock or all air. `f:range` gives *proven* bounds within a box, and if 0 is not between
    them, the box holds no surface. So try the whole, then its quarters, and so on. Only the white cells
    are left to sample.]],
  code = "low, high = f:range {\n  from = a, to = b }",
  ask = "With cells half as wide, is a larger share of them left, or a smaller?",
  try = { { "64 cells", cells = 64 }, { "32 cells", cells = 32 } },
  answer = [[About half the share. The work follows the surface and not the space, and nothing is lost.
    `nb.mesh.surface` does this by itself.]],
  figure = function(_, p)
    local function draw(map)
      divide(side_of(p), -2, -2, 4, p.cells, function(x, y, side, is_skipped)
        local square = { { x, y }, { x + side, y }, { x + side, y + side }, { x, y + side } }
        map:polygon(square, is_skipped and SKIPPED or KEPT)
      end)
    end
    return { title = "Each dark square is skipped whole", map = side_of(p), look = SIDE, draw = draw }
  end,
  check = function(t, _, p)
    local field, lost = side_of(p), 0
    local left = divide(field, -2, -2, 4, p.cells, function(x, y, side, is_skipped)
      local rock = field:below(0):sample({ size = 5, from = { x, y }, to = { x + side, y + side } }):stats()
      lost = lost + (is_skipped and rock.max - rock.min or 0)
    end)
    t.measure("Share of the cells left", left / p.cells ^ 2)
    t.equal(lost, 0, "Surface missed")
    field = side_of { seed = 7, push = 2.5 }
    t.near(divide(field, -2, -2, 4, 64) / divide(field, -2, -2, 4, 32) / 4, 0.5, 0.1)
  end,
}

-- Neighbours are given the very same number for the wall between them.
local function chunk(p, i, k)
  local from, to = { 2 * i, -1.5, 2 * k }, { 2 * (i + 1), 1.5, 2 * (k + 1) }
  return surface(land_of(p), { size = 17, from = from, to = to, closed = p.closed })
end

-- The positions of a mesh's vertices on the plane x = 0, to the last bit.
local function seam_of(mesh)
  local seam = {}
  for n = 1, mesh:counts() do
    local at = mesh:vertex(n).position
    if at[1] == 0 then seam[#seam + 1] = ("%a %a"):format(at[2], at[3]) end
  end
  table.sort(seam)
  return seam
end

steps[#steps + 1] = {
  title = "A world in chunks",
  set = { push = 2.5 },
  text = [[An endless world is meshed a box at a time, as the player comes near. These four chunks were made
    apart, and know nothing of each other.

    Walls make each a closed solid, fit to print. In a game they are hidden triangles, so leave them out.]],
  code = "closed = false",
  ask = "With no walls, how wide is the crack between two chunks?",
  try = { { "No walls", closed = false, apart = 0.3 }, { "Together", closed = false, apart = 0 } },
  answer = [[There is none. Both sample the same points on their shared wall, so both put their vertices
    there at the same places.]],
  build = function(p)
    local objects = {}
    for n, color in ipairs { "#d9a878", "#c98458", "#b8b070", "#e4c8a0" } do
      local i, k = n % 2 - 1, (n - 1) // 2 - 1
      local position = { (i + 0.5) * p.apart, 0, (k + 0.5) * p.apart }
      local material = { color = color, two_sided = true }
      objects[n] = { mesh = chunk(p, i, k), position = position, material = material }
    end
    return nb.parts.scene(objects)
  end,
  figure = function(scene)
    return { title = "Four chunks", scene = scene }
  end,
  check = function(t, _, p)
    local open = { seed = p.seed, push = p.push, closed = false }
    local west, east = seam_of(chunk(open, -1, 0)), seam_of(chunk(open, 0, 0))
    t.within(#west, 1, math.huge, "Vertices on a seam")
    t.equal(west, east)
  end,
}

steps[#steps + 1] = {
  title = "Dig a tunnel",
  text = [[The starter is a hill. Bore a round tunnel through it along z, with a radius of 0.4 and its middle at
    x = 0, y = 0.3.

    Only the sign of your number matters: below 0 for rock. The pictures show the slice z = 0.]],
  exercise = {
    name = "tunnel",
    starter = [[
      return function(x, y, z)
        local hill = y - 1.2 + 0.5 * x * x + 0.1 * z * z
        return hill
      end]],
    solution = [[
      return function(x, y, z)
        local hill = y - 1.2 + 0.5 * x * x + 0.1 * z * z
        return math.max(hill, 0.4 - math.sqrt(x ^ 2 + (y - 0.3) ^ 2))
      end]],
    hints = {
      "A point is `math.sqrt(x ^ 2 + (y - 0.3) ^ 2)` from the tunnel's middle line, whatever its z.",
      "Make a second number that is above 0 inside the tunnel, where there is to be air, and below 0 outside it.",
      "Rock needs *both* numbers to be below 0, which is to say that the larger of them is: `math.max`.",
    },
    check = function(t, answer, solution)
      local random = nb.random(1)
      for _ = 1, 600 do
        local x, y, z = random:integer(-120, 120) / 100, random:integer(-50, 130) / 100, random:integer(-3, 3)
        local value, wanted = answer(x, y, z), solution(x, y, z)
        local said = "tunnel(%s, %s, %s) gives %s, "
        local should = wanted < 0 and "rock, below 0." or "air, 0 or more."
        t.claim(type(value) == "number", said .. "which is not a number.", x, y, z, value)
        local agrees = math.abs(wanted) < 1e-9 or (value < 0) == (wanted < 0)
        t.claim(agrees, said .. "but that point should be " .. should, x, y, z, value)
      end
    end,
    picture = {
      of = function(answer)
        return function(x, y)
          return answer(x, -y, 0) < 0 and 1 or 0
        end
      end,
      from = { -1.5, -1.5 },
      to = { 1.5, 0.5 },
      ramp = { "#34506c", "#d9a878" },
      range = { 0, 1 },
      mark = function(x, y)
        return x, -y
      end,
    },
  },
}

return nb.sketch { title = "Solids", params = params, steps = steps }
