-- What the gallery's science and experiments say is so, and how a sketch declares experiments.
local merged = require("noisebox.core.tables").merged
local nb = require "noisebox"
local gallery = nb.load "gallery"

local function smoothstep(t)
  return 3 * t ^ 2 - 2 * t ^ 3
end

local function quintic(t)
  return 6 * t ^ 5 - 15 * t ^ 4 + 10 * t ^ 3
end

local function mix(A, B, t)
  return A + t * (B - A)
end

-- "The science", symbol for symbol.
local function by_hand(seed, f)
  local shuffled = nb.noise.permutation(seed)
  local function P(index)
    return shuffled[index % 256 + 1]
  end
  return function(px, py)
    local i, j, x, y = math.floor(px), math.floor(py), px % 1, py % 1
    local function corner(c, d)
      local angle = math.rad((P(P(i + c) + j + d) % 16 + 0.5) * 22.5)
      return math.cos(angle) * (x - c) + math.sin(angle) * (y - d)
    end
    return mix(mix(corner(0, 0), corner(1, 0), f(x)), mix(corner(0, 1), corner(1, 1), f(x)), f(y))
  end
end

-- The parameters of the experiment that leads to a lesson, after pressing some of its buttons.
local function after(lesson, ...)
  for _, experiment in ipairs(gallery.experiments) do
    local values = experiment.set
    for _, label in ipairs(experiment.lesson == lesson and { ... } or {}) do
      local pressed
      for _, try in ipairs(experiment.try) do
        pressed = try.label == label and try or pressed
      end
      values = merged(values, assert(pressed, label).set)
    end
    if experiment.lesson == lesson then return values end
  end
end

nb.check("the science's equations give the terrain", function(t)
  local a, lambda, rng = 0.6, 2.3, nb.random(1)
  for fade, f in pairs { smoothstep = smoothstep, quintic = quintic } do
    local n = by_hand(5, f)
    local field =
      gallery:build { seed = 5, fade = fade, octaves = 3, persistence = a, lacunarity = lambda }.field
    for _ = 1, 50 do
      local x, y, sum, weights = rng:range(-300, 300), rng:range(-300, 300), 0, 0
      for k = 0, 2 do
        sum, weights = sum + a ^ k * n(lambda ^ k * x, lambda ^ k * y), weights + a ^ k
      end
      t.near(field(x, y), sum / weights, 1e-10)
    end
  end
end)

nb.check("and the marble", function(t)
  local n, a, b, s = by_hand(5, quintic), 0.6, 3, 2.6
  local marble = nb.parts.marble { seed = 5, octaves = 2, persistence = a, bands = b, turbulence = s }
  for _, u in ipairs { 0.1, 0.4, 0.7 } do -- the last cell is the one that wraps
    local v = 1 - u
    local T = math.abs(n(4 * u, 4 * v)) + a * math.abs(n(8 * u, 8 * v))
    t.near(marble(u, v), math.sin(2 * math.pi * (b * v + s * T)), 1e-10)
    t.near(marble(0, v), marble(1, v), 1e-10)
  end
end)

nb.check("the science names only controls that the panel has", function(t)
  local labels, count = {}, 0
  for _, param in ipairs(gallery.params) do
    labels[param.label] = not param.hidden
  end
  for _, part in ipairs(gallery:build().workbench.science) do
    for name in (part.text or ""):gmatch "%*%*(.-)%*%*" do
      t.equal(labels[name] and name, name)
      count = count + 1
    end
  end
  t.within(count, 11, math.huge)
end)

nb.check("the zero contour meets every dot, with nothing over it", function(t)
  for _, seed in ipairs { "Seed 7", "Seed 8" } do
    local values = after("lattice", seed)
    t.equal({ values.water, values.lattice, values.zero_contour }, { false, true, true })
    local field = gallery:build(values).field
    for dot = 0, 15 do
      t.equal(field(dot % 4, dot // 4), 0)
    end
  end
end)

nb.check("the fine octaves add up as the card says", function(t)
  for label, share in pairs { ["Before: 0.4"] = 0.66, ["After: 0.7"] = 1.94 } do
    local octaves, fine = gallery:build(after("persistence", label)).workbench.octaves(), 0
    for k = 2, #octaves do
      fine = fine + select(2, octaves[k].field:range())
    end
    t.equal(#octaves, 6)
    t.near(fine / select(2, octaves[1].field:range()), share, 0.005, label)
  end
end)

-- How sharply the picture's brightness turns across the lattice line x = 1, in levels of 255, averaged along it.
local function crease_in(values)
  local SIDE, REACH = 320, 3
  local picture, sharpest = gallery:render(values, { size = SIDE }), 0
  local function brightness(i, j)
    return tonumber(picture:get(i, j):sub(4, 5), 16)
  end
  for i = 100, 112 do
    local sum = 0
    for j = 40, SIDE - 41 do
      sum = sum + math.abs(brightness(i - REACH, j) - 2 * brightness(i, j) + brightness(i + REACH, j))
    end
    sharpest = math.max(sharpest, sum / (SIDE - 80))
  end
  return sharpest
end

nb.check("grazing light shows smoothstep's creases, which the room's light hides", function(t)
  local creased = crease_in(after("fade", "Smoothstep"))
  t.within(creased, 3.5, 255, "smoothstep")
  t.within(crease_in(after("fade", "Quintic")), 0, creased / 2, "quintic")
  t.within(crease_in(merged(after "fade", { grazing_light = false })), 0, creased / 2, "in the room's light")
end)

nb.check("each new seed gives another land with the same spread", function(t)
  local last
  for seed = 0, 11 do
    local grid = gallery:build(after "statistics", { time = 2 * seed }).grid
    t.within(grid:stats().std, 0.115, 0.135)
    if last then t.within((grid - last):stats().std / grid:stats().std, 1.25, 1.6) end -- unrelated lands give √2
    last = grid
  end
end)

nb.check("a faulty experiment is refused", function(t)
  for message, faulty in pairs {
    ["did you mean 'size'"] = { set = { sise = 2 } },
    ["no parameter 'ink'"] = { try = { { "Red", ink = "red" } } },
    ["no parameter 'hue'"] = { controls = { "hue" } },
    ["lesson"] = { lesson = "../elsewhere.lua" },
    ["did you mean 'text'"] = { txt = "" },
  } do
    t.fails(function()
      nb.sketch {
        params = { nb.param.number("size", 1) },
        experiments = { merged({ title = "A", set = {} }, faulty) },
      }
    end, message)
  end
  t.fails(function()
    nb.sketch { steps = { {} }, experiments = { { title = "A", set = {} } } }
  end, "not both")
end)
