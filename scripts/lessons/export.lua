-- Taking terrain to a game engine or a printer: bits, ranges, sizes, normal maps and triangles.
local nb = require "noisebox"
local noise, param, parts, colors = nb.noise, nb.param, nb.parts, nb.figure.colors

local BOUND = math.sqrt(2) / 2
local METRES = 1000 -- from -BOUND to BOUND
local WIDTH = 2000 -- metres, for 3 cells
local GROUND = { "#3f7040", "#6f9a4a", "#b0a870", "#8a7a66", "#e8e8ec" }

local function land_of(p, octaves)
  return noise.fbm { seed = p.seed, octaves = octaves or 7, decorrelate = true }
end

local function plot_of(field, size)
  return field:sample { size = size, to = { 3, 3 } }
end

-- A closed mesh in metres, which strays from the grid by `p.error` at most.
local function solid_of(p)
  local grid, rules = plot_of(land_of(p, 4), 129), { { color = GROUND[1] } }
  for k = 2, #GROUND do
    rules[k] = { color = GROUND[k], values = grid, above = { 0.15 * k - 0.6, 0.15 * k - 0.42 } }
  end
  local in_metres = grid:in_metres { width = WIDTH, height = METRES }
  return nb.mesh.terrain(in_metres, { solid = true, error = p.error, colors = rules })
end

-- What the Export button and `noisebox export` save.
local exports = {
  heights = function(_, p)
    return plot_of(land_of(p), p.resolution), { width = WIDTH, height = METRES }
  end,
  normals = function(_, p)
    return plot_of(land_of(p), p.resolution):in_metres({ width = WIDTH, height = METRES }):normal_map()
  end,
  solid = function(_, p)
    return solid_of(p), { format = "stl" }
  end,
}

local params = {
  param.seed("seed", 7),
  param.number("reach", 0.71, { 0.05, 0.75, step = 0.01, label = "Range, ±", help = "Saved as white" }),
  param.number("error", 20, { 1, 40, step = 0.5, label = "Error, metres", help = "Allowed in the mesh" }),
  param.integer("resolution", 513, { 33, 8193, hidden = true }),
}

---@type nb.Step[]
local steps = {}

-- What comes back from a file that shares `2 ^ bits` levels out over -BOUND to BOUND.
local function stored(field, bits)
  local top = 2 ^ bits - 1
  return ((field:remap(-BOUND, BOUND, 0, top) + 0.5):floor():clamp(0, top)):remap(0, top, -BOUND, BOUND)
end

-- The largest difference between two grids, in metres.
local function error_of(a, b)
  return nb.measure.difference(a, b) * METRES / (2 * BOUND)
end

steps[#steps + 1] = {
  title = "Eight bits make stairs",
  text = [[Engines take terrain as a *heightmap*, a picture whose greys are heights. An ordinary picture has
    8 bits to a pixel, or 256 greys. If black to white is 1,000 metres, every height is rounded to a step of
    3.9 m.

    This is a close look at one gentle hill.]],
  ask = "16 bits give 65,536 greys. How tall is a step then?",
  answer = [[1.5 cm. So noisebox always saves heights with 16 bits or more. Check that your image editor
    keeps them.]],
  figure = function(_, p)
    local function card(bits, color)
      local heights = stored(land_of(p, 3), bits)
      local metres = heights:remap(-BOUND, BOUND, 0, METRES):at(nb.field.x, 1.2)
      return { title = bits .. " bits", map = heights, curve = metres, color = color, in_front = bits == 8 }
    end
    return {
      card(8, colors.orange),
      card(16, colors.blue),
      look = { from = { 1, 1 }, to = { 1.4, 1.4 }, ramp = GROUND, relief = 0.9 },
      compare = { title = "Metres", x = { 1.24, 1.4, ticks = false }, samples = 1500 },
    }
  end,
  check = function(t, _, p)
    local function step(bits)
      return 2 * error_of(plot_of(stored(land_of(p), bits), 129), plot_of(land_of(p), 129))
    end
    t.near(step(8), 3.9, 0.05, "8-bit step, in metres")
    t.near(step(16), 0.015, 0.001, "16-bit step, in metres")
  end,
}

steps[#steps + 1] = {
  title = "Say what black and white mean",
  set = { reach = 0.18 },
  text = [[A file's levels cover a *range* of heights. A narrow range has finer steps, but whatever lies
    outside it is cut off, as the pink places are here.]],
  code = 'grid:save("land.png",\n  { range = { -0.18, 0.18 } })',
  ask = "Which range is safe for every seed, and every tile?",
  try = { { "Widen it", reach = 0.71 }, { "Narrow it", reach = 0.18 } },
  answer = [[The noise's proven bound, ±0.707, which is the default. Files saved apart then agree on what
    each grey means.]],
  figure = function(_, p)
    local greys = { { 0, "#b0305c" }, { 0.001, "#000000" }, { 0.999, "#ffffff" }, { 1, "#ff7aa2" } }
    local heights = {
      title = "Heights",
      histogram = plot_of(land_of(p), 129),
      bins = 75,
      x = { -0.75, 0.75 },
      bands = { colors.pink, -p.reach, colors.gray, p.reach, colors.pink },
      marks = { { x = -p.reach, label = "black" }, { x = p.reach, label = "white" } },
    }
    local look = { from = { 0, 0.5 }, to = { 3, 2.5 }, ramp = greys, range = { -p.reach, p.reach } }
    return { { title = "The heightmap", map = land_of(p), look = look }, heights, shares = { 2, 1 } }
  end,
  check = function(t, _, p)
    local function cut_off(reach)
      return plot_of(land_of(p):abs():above(reach), 129):stats().mean
    end
    t.measure("Share of land cut off", cut_off(p.reach))
    t.equal(cut_off(BOUND), 0)
    t.near({ land_of(p):range() }, { -0.707, 0.707 }, 0.0005)
  end,
}

steps[#steps + 1] = {
  title = "Sample again; do not enlarge",
  text = [[You tune at a small size, and the engine wants a large one: Unity takes a power of two plus one,
    such as 1025. Enlarging the grid only blurs it. But a grid remembers its field, and
    `noisebox export --resolution 1025` samples that afresh.]],
  ask = "Going from 33 samples a side to 513, does the land that you tuned change?",
  answer = "No. Every old sample is still there, to the last bit, with 15 new ones between each pair.",
  build = function(p)
    local small = plot_of(land_of(p), 33)
    local enlarged = small:resample(513, { interpolation = "cubic" })
    return { small = small, enlarged = enlarged, fresh = plot_of(assert(small:field()), 513) }
  end,
  figure = function(grids)
    local function row(grid)
      return grid:to_field():at(nb.field.x, 1.5)
    end
    local rows = {
      { y = row(grids.enlarged), label = "enlarged", color = colors.orange },
      { y = row(grids.fresh), label = "sampled again", color = colors.blue },
      { y = row(grids.small), kind = "dots", samples = 17, color = colors.white },
    }
    return {
      { { title = "Enlarged", map = grids.enlarged }, { title = "Sampled again", map = grids.fresh } },
      { chart = rows, x = { 0, 1.5, ticks = false }, secret = true },
      look = { ramp = GROUND, range = { -0.4, 0.4 }, relief = 0.7 },
      shares = { 3, 2 },
    }
  end,
  check = function(t, grids)
    local changed = grids.small:map(function(height, i, j)
      return grids.fresh:get(16 * i, 16 * j) - height
    end)
    t.equal(nb.measure.largest(changed), 0, "Old samples change by")
    t.within(error_of(grids.enlarged, grids.fresh), 5, math.huge, "Largest error from enlarging, in metres")
  end,
}

steps[#steps + 1] = {
  title = "Which way is green?",
  text = [[A **normal map** stores the way each spot faces, as red, green and blue. Engines agree about
    red, and not about green. For Blender, Godot and Unity (the OpenGL way) it means *up* the picture. For
    Unreal (DirectX) it means *down*.]],
  ask = "These are domes, lit from the top. What does the wrong map make of them?",
  answer = [[Dents. The two files differ in green alone, so the slip is easy to miss.
    `noisebox export --engine` chooses for you.]],
  build = function(p)
    local gap = noise.cellular { seed = p.seed, jitter = 0.25 }
    local domes = 1.2 * (0.15 - gap * gap):smooth_max(0, 0.02) + 0.025 * land_of(p, 3):scale(0.4)
    local grid = domes:sample { size = { 480, 400 }, to = { 3.6, 3 } }
    local opengl = grid:normal_map { convention = "opengl" }
    local directx = grid:normal_map { convention = "directx" }
    return { domes = domes, opengl = opengl, directx = directx }
  end,
  figure = function(model)
    local south, light = model.domes:derivative "y", { "#10142a", "#8a7a70", "#fff3dc" }
    local function lit(slope, secret) -- to the south, as an engine reads it from the green
      local brightness = (0.5 + 0.85 * slope) / (1 + south * south):sqrt()
      return { title = "Lit the OpenGL way", map = brightness, secret = secret }
    end
    return {
      { { title = "OpenGL", map = model.opengl }, { title = "DirectX", map = model.directx } },
      { lit(south), lit(-south, true), to = { 3.6, 3 }, fill = false, ramp = light, range = { 0, 1 } },
    }
  end,
  check = function(t, model)
    local others, mirrored = 0, 0
    for k = 0, 999 do
      local i, j = 5 + k % 40 * 12, 5 + k // 40 * 16
      local red, green, blue = nb.color.channels(model.opengl:get(i, j))
      local red_2, green_2, blue_2 = nb.color.channels(model.directx:get(i, j))
      others = math.max(others, math.abs(red - red_2), math.abs(blue - blue_2))
      mirrored = math.max(mirrored, math.abs(green + green_2 - 1))
      local _, south = model.domes:gradient(3.6 * i / 479, 3 * j / 399)
      t.ok(south < 0.3 or green > 0.5) -- the top side of a dome
    end
    t.equal(others, 0, "The maps' reds and blues differ by")
    t.near(mirrored, 0, 1.01 / 255, "One green differs from the other's inverse by")
  end,
}

steps[#steps + 1] = {
  title = "A solid, with fewer triangles",
  text = [[A printer or a modeller wants a *mesh*, a surface of triangles. Two triangles to each square of
    this grid would be 32,768, most of them wasted on even ground. Allow a small error, and they go where
    the land bends. Walls and a floor close it.

    **Export**, at the top, saves it, with its heightmap and normal map.]],
  ask = [[The land is 2 km wide, and the mesh may stray 10 m from it. What share of those triangles will it
    need?]],
  try = { { "10 m", error = 10 }, { "20 m", error = 20 } },
  answer = "About a tenth. Every edge still lies between two triangles, so the solid is watertight.",
  build = function(p)
    local mesh, wires = solid_of(p), { color = "#10141860", width = 0.8 }
    local solid = { mesh = mesh, scale = 1 / 1000, material = { flat = true }, wireframe = wires }
    local scene = parts.scene { solid }
    scene.floor.height = mesh:bounds()[2] / 1000
    return { mesh = mesh, show = scene }
  end,
  check = function(t, model, p)
    t.measure("Triangles", (select(2, model.mesh:counts())))
    t.equal(nb.measure.open_edges(model.mesh), 0, "Edges beside a hole")
    t.near(select(2, solid_of({ seed = p.seed, error = 10 }):counts()) / 32768, 0.1, 0.025)
  end,
}

steps[#steps + 1] = {
  title = "Your own heightmap",
  text = [[Turn a height into the whole number that a file stores. With 8 bits, `low` is stored as 0 and
    `high` as 255. Choose the nearest level, for any number of bits. A height outside the range is cut off
    at black or white.

    The charts show 3 bits, for 0 to 1,000 metres. The starter is only roughly right.]],
  exercise = {
    name = "grey",
    starter = [[
      return function(height, low, high, bits)
        return 2^bits * (height - low) / (high - low)
      end]],
    solution = [[
      return function(height, low, high, bits)
        local share = math.max(0, math.min((height - low) / (high - low), 1))
        return math.floor(share * (2^bits - 1) + 0.5)
      end]],
    hints = {
      "There are `2^bits` levels. They start at 0, so the top one is one less than that.",
      "`math.floor` always rounds down. Add 0.5 first, and it rounds to the nearest.",
      "Before you multiply, keep the share of the range between 0 and 1, with `math.max` and `math.min`.",
    },
    check = function(t, answer, solution)
      -- With these ranges no height that is tried lies halfway between two levels, where both would be right.
      local low, high, bits = { one_of = { 0, -100 } }, { one_of = { 997, 1309 } }, { one_of = { 8, 16, 3 } }
      t.same(answer, solution, { { -300, 1500 }, low, high, bits })
    end,
    picture = {
      of = function(grey)
        return function(height)
          return grey(height, 0, 1000, 3)
        end
      end,
      from = -200,
      to = 1190,
    },
  },
}

return nb.sketch { title = "Export", params = params, exports = exports, steps = steps }
