-- From raw noise to a place: a sea level, a coast all round, beaches and peaks, biomes and trees.
local nb = require "noisebox"
local noise, param, parts, colors = nb.noise, nb.param, nb.parts, nb.figure.colors
local X = nb.field.x

local WORLD = { size = 321, from = { -2, -2 }, to = { 2, 2 } }
local BOWL = nb.field.distance(0, 0) ^ 2 / 4 -- 0 in the middle, and 1 at the middle of each edge
local PROFILE =
  { { -0.6, -0.45 }, { -0.08, -0.06 }, { 0, 0 }, { 0.12, 0.035 }, { 0.3, 0.16 }, { 0.55, 0.6 }, { 1, 0.9 } }

local function hills(seed)
  return noise.fbm { seed = seed, octaves = 6, decorrelate = true }
end

-- Sinks the edges, and then shifts the heights so that the share `p.sea` of them lies below 0.
local function flooded(p, falloff)
  local land = hills(p.seed) - falloff * BOWL
  return land - land:sample(WORLD):quantile(p.sea)
end

-- A curve flattens the ground just above the sea, and steepens the peaks.
local island = nb.cached(function(p)
  return flooded(p, p.falloff):curve(PROFILE)
end)

local function moisture_of(p)
  return hills(p.same_seed and p.seed or nb.seed(p.seed, "rain"))
end

-- Biomes: the lowland's from dry to wet, and then the upland's.
local BIOMES = {
  { name = "Desert", color = "#dcc68a" },
  { name = "Grass", color = "#93b755" },
  { name = "Forest", color = "#2f7040", ink = "#ffffff" },
  { name = "Rock", color = "#8d8274" },
  { name = "Heath", color = "#8a7c9c" },
  { name = "Snow", color = "#f2f5fa" },
}
local UPLAND, DRY, WET = 0.15, -0.06, 0.04

local function biome_of(height, moisture)
  return 1 + moisture:above(DRY) + moisture:above(WET) + 3 * height:above(UPLAND)
end

local params = {
  param.seed("seed", 7),
  param.number("sea", 0.65, { 0.1, 0.9, step = 0.01, help = "The share of the map that is under water" }),
  param.number("falloff", 0.65, { 0, 3, step = 0.05, help = "How deep the bowl is at the map's edge" }),
  param.toggle("same_seed", false, { label = "Rain from the land's seed", help = "An easy slip to make" }),
}

---@type nb.Step[]
local steps = {}

local LAND = { from = WORLD.from, to = WORLD.to, ramp = "land", level = 0 }

local function share_below_zero(field)
  return field:below(0):sample(WORLD):stats().mean
end

local function scattered(radius, seed, mask)
  return nb.scatter { radius = radius, seed = seed, from = WORLD.from, to = WORLD.to, mask = mask }
end

steps[#steps + 1] = {
  title = "Ask for the sea you want",
  set = { sea = 0.3 },
  text = [[A designer asks for "30% water", not for a level. And one fixed level would flood each seed
    differently.

    So sort the heights, and put the sea at the one that stands 30% of the way up. That is a
    **quantile**.]],
  code = "level = grid:quantile(0.3)",
  ask = "The **Sea** slider is the request. With other seeds, how close to it will the water come?",
  controls = { "seed", "sea" },
  answer = "Within a tenth of a percentage point, every time. It is the level that changes.",
  figure = function(_, p)
    local land = flooded(p, 0)
    local heights = {
      title = "Heights above the sea",
      histogram = land:sample(WORLD),
      bins = 60,
      x = { -0.6, 0.6 },
      y = { 0, 0.08 },
      bands = { colors.blue, 0, colors.green },
    }
    return { { map = land, look = LAND, range = { -0.55, 0.55 }, relief = 0.6 }, heights, shares = { 2, 1 } }
  end,
  check = function(t, _, p)
    t.near(share_below_zero(flooded(p, 0)), p.sea, 0.001, "Share under water")
    t.measure("Sea level needed", hills(p.seed):sample(WORLD):quantile(p.sea))
  end,
}

-- How many pieces of land the map's edge cuts, and the share of the land that lies in the largest piece.
local function survey(field)
  local _, pieces = field:sample(WORLD):regions()
  local cut, total = 0, 0
  for _, piece in ipairs(pieces) do
    cut, total = cut + (piece.touches_edge and 1 or 0), total + piece.size
  end
  return cut, pieces[1].size / total
end

steps[#steps + 1] = {
  title = "Sink the edges",
  text = [[Noise has no middle, so its land runs off every side. Subtract a bowl that deepens with the
    distance $d$ from the centre, which is 1 at the middle of each side. The **Falloff** slider is its depth
    there. The bowl decides roughly where the coast is, and the noise decides exactly.]],
  equation = "noise - falloff · d^2",
  ask = "What goes wrong with too little falloff? And with too much?",
  try = { { "None", falloff = 0 }, { "3", falloff = 3 }, { "0.65", falloff = 0.65 } },
  answer = "With none, the edge cuts the land. At 3 it never does, but you get one round lump.",
  figure = function(_, p)
    local land = flooded(p, p.falloff)
    local bowl = { y = (land - hills(p.seed)):at(X, 0), label = "bowl", color = colors.gray }
    local coast = { y = land:at(X, 0), label = "with noise", color = colors.green }
    local sea = { y = 0, label = "sea", color = colors.blue }
    local alone = { title = "Noise alone", map = flooded(p, 0) }
    local sunk = { title = "Noise minus the bowl", map = land }
    return {
      { alone, sunk, look = LAND, fill = false, range = { -0.6, 0.6 }, relief = 0.7 },
      { title = "West to east", chart = { bowl, coast }, x = { -2, 2 }, y = { -1, 1 }, marks = { sea } },
      shares = { 3, 2 },
    }
  end,
  check = function(t, _, p)
    local cut, largest = survey(flooded(p, p.falloff))
    t.measure("Islands cut by the edge", cut)
    t.measure("Share of land in the largest island", largest)
    t.ok(survey(flooded({ seed = p.seed, sea = 0.65 }, 0)) > 0)
    t.near({ survey(flooded({ seed = p.seed, sea = 0.65 }, 3)) }, { 0, 1 }, 0.01)
  end,
}

local function on_show(field)
  local ground = field:max(-0.25):sample(WORLD)
  local terrain = parts.terrain(ground, { height = 0.7, range = { -0.25, 0.65 }, level = 0 })
  return parts.scene { terrain, parts.water(terrain), view = "terrain", plinth = false }
end

-- The share of the land whose slope is under 0.25.
local function gentle(field)
  local window = { size = 161, from = WORLD.from, to = WORLD.to }
  return nb.measure.mean_where(field:sample(window):slope():to_field():below(0.25), field:above(0), window)
end

steps[#steps + 1] = {
  title = "Beaches, plains and peaks",
  set = { camera_zoom = 1.35, camera_tilt = -6 },
  text = [[Raw noise is equally steep at every height, so it has nowhere to build a town. Pass the heights
    through a **curve** that is flat just above the sea and steep higher up.]],
  code = "land:curve { {0, 0}, {0.12, 0.035},\n             {0.55, 0.6}, ... }",
  ask = "Will the coast move?",
  answer = [[Not at all, since the curve only rises and leaves 0 at 0. But this island has over twice as
    much gentle ground.]],
  build = function(p)
    return { raw = on_show(flooded(p, p.falloff)), curved = on_show(island(p)) }
  end,
  figure = function(scenes)
    local curve, knots = X:curve(PROFILE), { -0.08, 0, 0.12, 0.3, 0.55 }
    local curves = {
      { y = X, color = colors.gray, width = 1 },
      { y = curve, color = colors.green },
      { x = knots, y = curve, kind = "dots", color = colors.white, width = 4 },
    }
    return {
      {
        { title = "Raw", scene = scenes.raw },
        { title = "Through the curve", scene = scenes.curved, secret = true },
      },
      { title = "New height against old", chart = curves, x = { -0.2, 0.6 } },
      shares = { 3, 2 },
    }
  end,
  check = function(t, _, p)
    local raw, curved = flooded(p, p.falloff), island(p)
    local moved = (raw:above(0) - curved:above(0)):abs():sample(WORLD):stats().mean
    t.near(moved, 0, 2e-5, "Share that changed between land and sea")
    t.measure("Raw: share of land that is gentle", gentle(raw))
    t.measure("Curved: share of land that is gentle", gentle(curved))
    local usual = flooded({ seed = p.seed, sea = 0.65 }, 0.65)
    t.ok(gentle(usual:curve(PROFILE)) > 2 * gentle(usual))
  end,
}

-- The table of biomes as a chart, with a dot for each of many places on the land.
local function biome_chart(height, moisture)
  local function draw(axes, canvas)
    local edges, dots, corners = { -0.3, DRY, WET, 0.3 }, {}, {}
    for k, biome in ipairs(BIOMES) do
      local left, top = axes:to_canvas(edges[(k - 1) % 3 + 1], k > 3 and 0.45 or UPLAND)
      local right, bottom = axes:to_canvas(edges[(k - 1) % 3 + 2], k > 3 and UPLAND or 0)
      canvas:rect(left, top, right - left, bottom - top, { fill = biome.color })
      corners[k] = { left, top }
    end
    for k, at in ipairs(scattered(0.07, nil, height:above(0) * height:below(0.45))) do
      local wetness = math.max(-0.3, math.min(moisture(at[1], at[2]), 0.3))
      dots[k] = { axes:to_canvas(wetness, height(at[1], at[2])) }
    end
    canvas:points(dots, { fill = "#10182070", radius = 1.4 })
    for k, biome in ipairs(BIOMES) do
      local x, y = table.unpack(corners[k])
      local style = { size = 12, font = "bold", fill = biome.ink or "#101820" }
      canvas:rect(x, y, canvas:measure(biome.name, style) + 7, 16, { fill = biome.color }) -- keeps dots off it
      canvas:text(biome.name, x + 4, y + 1, style)
    end
  end
  return { chart = {}, x = { -0.3, 0.3, label = "moisture" }, y = { 0, 0.45, label = "height" }, draw = draw }
end

steps[#steps + 1] = {
  title = "Biomes need a second noise",
  text = [[Colouring by height alone gives rings, like a target. Add a second noise for **moisture**, and
    look each place up in a table of both. That gives its *biome*: its kind of country, such as desert or
    forest.]],
  code = 'seed = nb.seed(p.seed, "rain")',
  ask = "What if you forget, and give the rain the land's own seed?",
  try = { { "Same seed", same_seed = true }, { "Its own", same_seed = false } },
  answer = [[The rain is then the very noise that raised the hills. Every hill is wet, every hollow is
    dry, and the dots gather on a slant.]],
  figure = function(_, p)
    local height, moisture, ramp = island(p), moisture_of(p), { "#1c5484" }
    for k, biome in ipairs(BIOMES) do
      ramp[k + 1] = biome.color
    end
    local look = { from = { -1.7, -1.7 }, to = { 1.7, 1.7 }, ramp = ramp, range = { 0, #BIOMES } }
    local biomes = { map = height:above(0) * biome_of(height, moisture), look = look }
    return { biomes, biome_chart(height, moisture), shares = { 4, 3 } }
  end,
  check = function(t, _, p)
    local window = { size = 128, from = { -15, -15 }, to = { 15, 15 } }
    local likeness = hills(p.seed):sample(window):correlation(moisture_of(p):sample(window))
    t.near(likeness, p.same_seed and 1 or 0, 0.12, "Correlation of moisture with the hills")
  end,
}

steps[#steps + 1] = {
  title = "Scatter without clumps",
  text = [[Trees at plain random places make thickets and bald patches, and some stand inside others (pink).
    `nb.scatter` keeps a point only if it is at least a *radius* from all the rest. This is **Poisson-disc**
    sampling.]],
  ask = [[Both plots have the same number of trees. How close are the closest two at random, as a share of
    that radius?]],
  answer = "Under a quarter of it. With `nb.scatter`, they are never less than the radius apart.",
  build = function(p)
    local even = nb.scatter { radius = 1, seed = p.seed, to = { 30, 12 } }
    local random, plain = nb.random(p.seed), {}
    for i = 1, #even do
      plain[i] = { random:range(0, 30), random:range(0, 12) }
    end
    return { plain = plain, even = even }
  end,
  figure = function(plots)
    local function plot(trees, how)
      local function crowns(map)
        for i, gap in ipairs(nb.measure.gaps(trees)) do
          map:dots(trees[i], { radius = 0.4 * map.scale, fill = gap < 0.8 and colors.pink or colors.green })
        end
      end
      return { title = ("%d trees %s"):format(#trees, how), diagram = crowns }
    end
    local look = { from = { -0.6, -0.6 }, to = { 30.6, 12.6 } }
    return { plot(plots.plain, "at random"), plot(plots.even, "by `nb.scatter`"), look = look }
  end,
  check = function(t, plots)
    local plain, even = nb.measure.gaps(plots.plain), nb.measure.gaps(plots.even)
    t.within(math.min(table.unpack(plain)), 0, 0.25, "Random: closest two, in radii")
    t.within(math.min(table.unpack(even)), 1, math.huge, "Scattered: closest two, in radii")
  end,
}

steps[#steps + 1] = {
  title = "The island",
  text = [[Here it is all together. The trees are scattered over the whole map, and a *mask*, a field that
    is 1 in the forest and 0 elsewhere, says which to keep.

    Every stage is a function of the seed, so each seed is a whole new island with the same amount of
    land.]],
  ask = "Raise the sea. Do the trees that are left move?",
  controls = { "seed", "sea" },
  answer = "No. A mask only keeps or drops each point, so you can tune a world without reshuffling it.",
  build = function(p)
    local height, moisture = island(p), moisture_of(p)
    local lowland = height:smoothstep(0.004, 0.012) * (1 - height:smoothstep(UPLAND - 0.03, UPLAND + 0.03))
    local wetness, mask, rules = moisture:sample(WORLD), lowland:sample(WORLD), {}
    for k, from in ipairs { -1, DRY, WET } do
      rules[k] =
        { color = BIOMES[k].color, values = wetness, above = { from - 0.02, from + 0.02 }, mask = mask }
    end
    local ground = height:max(-0.25):sample(WORLD)
    local terrain = parts.terrain(ground, { height = 0.7, range = { -0.25, 0.6 }, level = 0, colors = rules })
    local trees = scattered(0.035, p.seed, height:above(0.01) * height:below(UPLAND) * moisture:above(WET))
    local scene = parts.scene { terrain, parts.water(terrain), parts.trees(terrain, trees), view = "terrain" }
    return { height = height, trees = trees, show = scene, workbench = { charts = false } }
  end,
  check = function(t, model, p)
    local everywhere, strays, drowned = {}, 0, 0
    for _, at in ipairs(scattered(0.035, p.seed)) do
      everywhere[at[1]] = at[2]
    end
    for _, at in ipairs(model.trees) do
      strays = strays + (everywhere[at[1]] == at[2] and 0 or 1)
      drowned = drowned + (model.height(at[1], at[2]) < 0 and 1 or 0)
    end
    t.near(share_below_zero(model.height), p.sea, 0.001, "Share under water")
    t.measure("Trees", #model.trees)
    t.equal(strays, 0, "Trees moved by the mask")
    t.equal(drowned, 0)
  end,
}

steps[#steps + 1] = {
  title = "Your own sea level",
  text = [[Write the quantile of step 1. You are given a list of heights, and the share of them, from 0 to
    1, that should be under water. Give the level that floods that share, to within one height.

    The pictures ask your function for 65% of sea round an island. The starter puts the water at 0, whatever
    it is asked.]],
  exercise = {
    name = "sea_level",
    starter = [[
      -- #heights is the length of the list, and heights[1] is its first item.
      return function(heights, share)
        return 0
      end]],
    solution = [[
      return function(heights, share)
        table.sort(heights)
        return heights[math.max(1, math.ceil(share * #heights))]
      end]],
    hints = {
      [[Going 30% of the way from the lowest height to the highest will not do, since heights crowd round
        the middle. Count them instead.]],
      [[`table.sort(heights)` puts the list in order, lowest first. It changes the list itself, and returns
        nothing.]],
      [[The level is then the item that is `share * #heights` along. Round that to a whole number, and mind
        that there is no item 0.]],
    },
    withhold = { "grid:quantile" },
    check = function(t, sea_level)
      local random = nb.random(1)
      for k = 1, 60 do
        local heights, share, under, awash = {}, (3 * k) % 11 / 10, 0, 0
        for i = 1, 5 + k // 4 * 10 do
          heights[i] = math.floor(1000 * random() ^ 3) - 100
        end
        local level = sea_level(heights, share)
        local missing = "sea_level(%s, %s) gives nothing. The list has only the items 1, 2 and so on to %s."
        t.claim(level, missing, heights, share, #heights)
        for _, height in ipairs(heights) do
          under, awash = under + (height < level and 1 or 0), awash + (height <= level and 1 or 0)
        end
        local wanted = share * #heights
        local wrong =
          "sea_level(%s, %s) gives %s, which floods %s of those %s heights. It should flood about %s."
        t.claim(
          under <= wanted + 1 and awash >= wanted - 1,
          wrong,
          heights,
          share,
          level,
          under,
          #heights,
          wanted
        )
      end
    end,
    picture = {
      of = function(sea_level)
        local land = (hills(7) - 0.65 * BOWL):sample { size = 161, from = WORLD.from, to = WORLD.to }
        return land - sea_level(land:values(), 0.65)
      end,
      ramp = "land",
      range = { -0.55, 0.55 },
      example = true,
    },
  },
}

return nb.sketch { title = "Islands", params = params, steps = steps }
