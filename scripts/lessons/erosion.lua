-- What noise leaves out: water runs downhill. Lakes that cannot drain, rivers that carve, and slopes that crumble.
local nb = require "noisebox"
local noise, param, parts, colors = nb.noise, nb.param, nb.parts, nb.figure.colors
local X = nb.field.x

local PLOT = { size = 257, from = { 0, 0 }, to = { 3, 3 } } -- heights are in the same units as lengths

local function land_of(p)
  return noise.fbm { seed = p.seed, octaves = 6, decorrelate = true }
end

-- Erosion is a simulation, so it needs samples. It is slow, so `nb.cached` keeps what it gives.
local raw = nb.cached(function(p)
  return land_of(p):sample(PLOT)
end)

local erosion = nb.cached(function(p)
  local land, carried_out = raw(p):erode { seed = p.seed, strength = p.strength }
  return { land = land, carried_out = carried_out }
end)

-- The depth of the water that would stand on the land.
local function lakes(grid)
  return grid:fill_sinks() - grid
end

local params = {
  param.seed("seed", 7),
  param.number("strength", 1, { 0, 4, step = 0.1, help = "How far the streams cut back" }),
  param.integer("angle", 30, { 15, 50, help = "The steepest slope that holds, in degrees" }),
}

---@type nb.Step[]
local steps = {}

local GROUND = { "#3f7040", "#6f9a4a", "#b0a870", "#8a7a66", "#e8e8ec" }
local RANGE = { -0.4, 0.4 }
local HILLS = { ramp = GROUND, range = RANGE, relief = 0.8 }
local LAKE = { { 0, "#4aa8e000" }, { 0.04, "#4aa8e0" }, { 1, "#17508c" } }

-- A map of land, with the lakes and the rivers that rain would make on it.
local function drainage(title, grid, secret)
  local function water(map)
    map:overlay(grid:flow() ^ 0.5, { ramp = { "#7fd0ff00", "#7fd0ffff" }, range = { 0.06, 0.2 } })
    map:overlay(lakes(grid), { ramp = LAKE, range = { 0.002, 0.12 } })
  end
  return { title = title, map = grid, look = HILLS, draw = water, secret = secret }
end

local function on_show(grid)
  local rules = { { color = GROUND[1] } }
  for k = 2, #GROUND do
    rules[k] = { color = GROUND[k], above = { 0.2 * k - 0.8, 0.2 * k - 0.6 } }
  end
  local terrain = parts.terrain(grid, { height = 2 / 3, range = RANGE, level = false, colors = rules })
  return parts.scene { terrain, view = "terrain", plinth = false }
end

steps[#steps + 1] = {
  title = "Which way is up?",
  text = [[One of these is noise, and the other is the same noise upside down.

    Turn a real mountain range over, and anyone could tell: its valleys branch like trees, and its ridges
    do not.]],
  ask = "Can you tell which is which?",
  answer = [[Nobody can. Noise is as likely to go down as up, so its histogram is its own mirror image.
    Nothing in it knows about gravity.]],
  build = function(p)
    local wide = land_of(p):sample { size = 200, to = { 40, 40 } }
    return { upright = on_show(raw(p)), inverted = on_show(-raw(p)), wide = wide }
  end,
  figure = function(model)
    return {
      { title = "This way up", scene = model.upright, values = model.wide, label = "this way" },
      { title = "That way up", scene = model.inverted, values = -model.wide, label = "that way" },
      compare = { title = "Heights", x = { -0.5, 0.5 }, secret = "Heights" },
    }
  end,
  check = function(t, model)
    t.measure("Highest tenth lies above", model.wide:quantile(0.9))
    t.near(model.wide:quantile(0.1), -model.wide:quantile(0.9), 0.015, "Lowest tenth lies below")
  end,
}

steps[#steps + 1] = {
  title = "Let it rain",
  text = [[Rain runs downhill, gathers into streams, and fills each hollow until it overflows. Here it can
    leave only at the edge of the map.

    Real land has few closed hollows, because rivers cut through their rims or fill them with mud.]],
  code = "lakes = grid:fill_sinks() - grid",
  ask = "How much of this land ends up under a lake?",
  controls = { "seed" },
  answer = "More than a tenth of it. Noise has as many pits as peaks, and no valleys to join them up.",
  figure = function(_, p, frame)
    if not frame.revealed then return { title = "Noise, before the rain", map = raw(p), look = HILLS } end
    return drainage("Noise, with its lakes and streams", raw(p))
  end,
  check = function(t, _, p)
    t.within(lakes(raw(p)):above(0.002):stats().mean, 0.1, 1, "Share of land under lakes")
    t.measure("Depth of the deepest lake", lakes(raw(p)):stats().max)
  end,
}

steps[#steps + 1] = {
  title = "Let the rivers dig",
  set = { camera_zoom = 1.15 },
  text = [[**Erosion** is a simulation. Streams cut deeper where they carry more water down a steeper
    slope. A deeper valley catches more water, and cuts deeper still, so the land organises itself into
    branches.]],
  code = "grid:erode { seed = seed,\n             strength = 1 }",
  ask = "What will become of the lakes?",
  controls = { "strength" },
  answer = [[Their rims are cut and their beds are filled. With the **Strength** slider at 1, most are gone.
    A deep one may last, if it has room for all that its streams bring.]],
  build = function(p)
    return { before = on_show(raw(p)), after = on_show(erosion(p).land) }
  end,
  figure = function(scenes, p)
    return {
      { { title = "Noise", scene = scenes.before }, { title = "Eroded", scene = scenes.after } },
      { drainage("Its lakes and streams", raw(p)), drainage("Its lakes and streams", erosion(p).land, true) },
    }
  end,
  check = function(t, _, p)
    local left = lakes(erosion(p).land):stats().mean / lakes(raw(p)):stats().mean
    t.within(left, 0, p.strength >= 1 and 0.6 or math.huge, "Share of lake water left")
  end,
}

steps[#steps + 1] = {
  title = "Where the rock went",
  text = [[Subtract the old land from the new. Blue was cut away, and orange was laid down. The chart
    follows the dashed line.]],
  code = "eroded, gone = grid:erode {}\nchange = eroded - grid",
  ask = "Far more was cut away than laid down. Where is the rest?",
  controls = { "strength" },
  answer = [[It left the map. A stream drops its load only where it slows, in a lake or on a plain, and
    carries the rest over the edge. No rock is lost on the way: cut = laid + gone.]],
  build = function(p)
    return erosion(p).land - raw(p)
  end,
  figure = function(change, p)
    local before, after = raw(p):to_field():at(X, 1.5), erosion(p).land:to_field():at(X, 1.5)
    local rows = {
      { y = before, label = "before", color = colors.gray },
      { y = after, label = "after", color = colors.green },
    }
    local map = { map = change, ramp = "signed", range = { -0.15, 0.15 }, section = 1.5 }
    return { map, { chart = rows, x = { 0, 3 } }, shares = { 5, 2 } }
  end,
  check = function(t, change, p)
    local cell = ((PLOT.to[1] - PLOT.from[1]) / (PLOT.size - 1)) ^ 2
    local area = cell * PLOT.size ^ 2
    local cut = t.measure("Volume cut away", area * change:min(0):abs():stats().mean)
    local laid = area * change:max(0):stats().mean
    t.within(laid, 0, cut, "Volume laid down")
    t.near(erosion(p).carried_out, cut - laid, 1e-5, "Volume carried over the edge")
  end,
}

local function with_slopes(grid)
  local degrees = grid:slope():map(function(slope)
    return math.deg(math.atan(slope))
  end)
  return { scene = on_show(grid), slopes = degrees }
end

steps[#steps + 1] = {
  title = "Slopes crumble",
  text = [[A second kind of erosion needs no water. Loose rock slides until it is no steeper than the *angle
    of repose* (the **Angle** slider), as sand does. Noise has no such limit.]],
  code = "grid:erode_thermal {\n  angle = 30, reach = 0.6 }",
  ask = "What will that do to the histogram of slopes?",
  controls = { "angle" },
  answer = [[All the steeper slopes pile up in one spike, at that angle. That is why real dunes and heaps of
    fallen rock have such straight sides.]],
  build = function(p)
    local crumbled = raw(p):erode_thermal { angle = p.angle, reach = 0.6 }
    return { before = with_slopes(raw(p)), after = with_slopes(crumbled) }
  end,
  figure = function(model, p)
    local before, after = model.before, model.after
    local marks = { { x = p.angle, color = colors.white } } -- the spike there runs off the top
    return {
      { title = "Noise", scene = before.scene, values = before.slopes, label = "noise", in_front = true },
      { title = "Crumbled", scene = after.scene, values = after.slopes, label = "crumbled" },
      compare = { title = "Slopes, in degrees", x = { 0, 70 }, y = { 0, 0.4 }, marks = marks, secret = true },
    }
  end,
  check = function(t, model, p)
    t.measure("Noise: share over 5° too steep", model.before.slopes:above(p.angle + 5):stats().mean)
    local too_steep = model.after.slopes:above(p.angle + 5):stats().mean
    t.within(too_steep, 0, 0.02, "Crumbled: share over 5° too steep")
  end,
}

local CLIFF = 0.02 -- a step this tall is marked
local SHORE = {
  { 0, "#10305c" },
  { 0.2, "#1f5f98" },
  { 0.2, "#e2d29a" },
  { 0.3, GROUND[2] },
  { 0.5, GROUND[1] },
  { 0.8, GROUND[4] },
  { 1, GROUND[5] },
}

-- The column that two halves share, as the west has it and as the east does.
local function seam_of(halves)
  return halves.west:crop(128, 0, 1, 257), halves.east:crop(0, 0, 1, 257)
end

-- The water level that leaves the most of a seam wet on one side and dry on the other, and that share of it.
local function telling_level(west, east)
  local best, most = 0, 0
  for level = -0.2, 0.05, 0.005 do -- any higher would drown the land
    local share = (west:above(level) - east:above(level)):abs():stats().mean
    if share > most then
      best, most = level, share
    end
  end
  return best, most
end

steps[#steps + 1] = {
  title = "Eroding in chunks",
  set = { seed = 16 }, -- its halves differ along much of the seam
  text = [[A large world is made in pieces. Here are the west and the east of one map, partly flooded. They
    share a column of samples, and meet exactly.

    Now erode each half on its own.]],
  ask = "Will they still meet?",
  answer = [[No: there are cliffs, marked in pink, and the water stops at a dead straight line. A river's
    depth depends on everything upstream, so no chunk can be made alone. Erode the whole map in one piece,
    and only then cut it into tiles.]],
  build = function(p)
    local cut = { west = raw(p):crop(0, 0, 129, 257), east = raw(p):crop(128, 0, 129, 257) }
    return { west = cut.west:erode { seed = p.seed }, east = cut.east:erode { seed = p.seed }, before = cut }
  end,
  figure = function(eroded, _, frame)
    local halves = frame.revealed and eroded or eroded.before
    local west, east = seam_of(halves)
    local function flooded(map)
      local level = telling_level(seam_of(eroded))
      local look = { ramp = SHORE, range = { level - 0.1, level + 0.4 }, relief = 0.5, level = level }
      map:overlay(halves.west, look)
      map:overlay(halves.east, look)
      for j = 0, 255 do
        if math.abs(west:get(0, j) - east:get(0, j)) > CLIFF then
          map:line({ 1.5, 3 * j / 256, 1.5, 3 * (j + 1) / 256 }, { stroke = "#ff4f7b", width = 3 })
        end
      end
      map:label("west", 0.25, 0.15, colors.blue)
      map:label("east", 2.75, 0.15, colors.gold)
    end
    local sides =
      { { y = west:values(), label = "west" }, { y = east:values(), label = "east", color = colors.gold } }
    local north_to_south = { 1, 257, ticks = { { 1, "north" }, { 257, "south" } } }
    local column = { title = "The shared column", chart = sides, x = north_to_south }
    return { { diagram = flooded, to = PLOT.to, fill = false }, column, shares = { 5, 2 } }
  end,
  check = function(t, halves)
    t.equal(nb.measure.difference(seam_of(halves.before)), 0, "Largest step at the seam, before erosion")
    local step = nb.measure.difference(seam_of(halves))
    t.within(step, CLIFF, math.huge, "Largest step at the seam, after erosion")
    t.within(select(2, telling_level(seam_of(halves))), 0.01, 1, "Share of the seam that is a shore")
    t.equal(halves.west:field(), nil)
  end,
}

-- A list of heights with many steep steps.
local function crags(seed, count)
  local ground = 20 * noise.fbm { seed = seed, frequency = 0.07, persistence = 0.65 }
  return ground:sample({ size = { count, 1 }, from = { 1, 5 }, to = { count, 6 } }):values()
end

steps[#steps + 1] = {
  title = "Your own crumbling",
  text = [[Write the erosion of step 5, along one line. You are given a list of heights, and the `limit`:
    the largest step between neighbours that will hold.

    Let rock slide from higher to lower, until no step is more than 0.01 over the limit. None may be lost,
    and slopes that hold must stay. Give back the list. Many answers are right.]],
  exercise = {
    name = "crumble",
    starter = [[
      return function(heights, limit)
        for i = 1, #heights - 1 do
          local step = heights[i + 1] - heights[i]
          -- Is it too steep, in either direction?
        end
        return heights
      end]],
    solution = [[
      return function(heights, limit)
        for _ = 1, 500 do
          for i = 1, #heights - 1 do
            local step = heights[i + 1] - heights[i]
            local slide = (step - math.max(-limit, math.min(step, limit))) / 2
            heights[i], heights[i + 1] = heights[i] + slide, heights[i + 1] - slide
          end
        end
        return heights
      end]],
    hints = {
      "Where a step is too tall, take some rock off the higher side, and put the same amount on the lower.",
      "Moving *half* of the excess brings that step to the limit exactly. Steps may go up or down.",
      [[Mending one step can spoil the one beside it. Put the whole loop inside another, which runs 500
        times.]],
    },
    withhold = { "grid:erode_thermal" },
    check = function(t, crumble, solution)
      local cases = { { 0, 3 }, { 3, 0 }, { 0, 0, 6, 0, 0 }, { 0, 0.5, 0.25, 0.5 } }
      for seed = 1, 16 do
        table.insert(cases, crags(seed, 8 + seed))
      end
      for k, before in ipairs(cases) do
        local limit = k <= 4 and 1 or 0.5 + k % 3 / 2
        local after, least = crumble(before, limit), solution(before, limit)
        local function claim(holds, fault, ...)
          t.claim(holds, "crumble(%s, %s) gives %s. " .. fault, before, limit, after, ...)
        end
        claim(#after == #before, "It should have %s heights.", #before)
        local gained, moved, needed = 0, 0, 0
        for i, height in ipairs(after) do
          local step = math.abs(height - (after[i - 1] or height))
          claim(step <= limit + 0.01, "The step from item %s to item %s is still %s.", i - 1, i, step)
          gained, moved = gained + height - before[i], moved + math.abs(height - before[i])
          needed = needed + math.abs(least[i] - before[i])
        end
        claim(math.abs(gained) < 1e-6, "The total of the heights has changed by %s.", gained)
        claim(moved <= 1.4 * needed + 1e-6, "That moves more rock than it has to.")
      end
    end,
    picture = {
      of = function(crumble)
        return crumble(crags(7, 80), 0.5)
      end,
      example = true,
    },
  },
}

return nb.sketch { title = "Erosion", params = params, steps = steps }
