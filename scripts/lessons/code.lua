-- Taking a field with you: a noise is a few steps on whole numbers, so any language can give the very same world.
local nb = require "noisebox"
local noise, param, colors = nb.noise, nb.param, nb.figure.colors

local WORD = 0xFFFFFFFF -- `& WORD` keeps the low 32 bits

-- Multiplying carries low bits upwards, and a shift folds the high ones back down.
local function fold(bits, count)
  return bits ~ bits >> count
end

-- The hash of `noise.white`, from a cell to a height. With `stir` left out, it only multiplies.
local function hash(seed, i, j, stir)
  local own = nb.seed(seed) ~ 4 * 0x3C6EF372 & WORD
  local function key(axis, cell, step, spread)
    local bits = cell * step + nb.seed(own, 0x4C410000 + axis) & WORD
    return (stir and stir(bits, 15) ~ nb.seed(own, 0x4C420000 + axis) or bits) * spread
  end
  local bits = (key(0, i, 0x9E3779B1, 0x7FEB352D) ~ key(1, j, 0x85EBCA77, 0x846CA68B)) & WORD
  if stir then bits = stir(stir(bits * 0x2C1B3C6D & WORD, 15) * 0x297A2D39 & WORD, 16) end
  return (bits >> 8) / 2 ^ 23 - 1
end

local function land(seed, octaves)
  return noise.fbm { seed = seed, octaves = octaves, lattice = "hash" }
end

-- Exports a field, and runs the text as a game would.
local function exported(field)
  return assert(load(field:code { language = "lua", name = "land" }))()
end

local params = {
  param.seed("seed", 7),
  param.integer("octaves", 4, { 2, 8 }),
  param.choice("language", "Lua", { "Lua", "C", "GLSL" }),
  param.integer("digits", 6, { 0, 9, label = "Distance, 10ⁿ", help = "In cells: 6 is a million" }),
}

---@type nb.Step[]
local steps = {}

local LAND = { ramp = "land", range = { -0.42, 0.42 }, relief = 0.5, level = 0 }

-- A square of samples of a Lua function, `side` wide.
local function sampled(height, size, side)
  return nb.field.from(height):sample { size = size, to = { side, side } }
end

steps[#steps + 1] = {
  title = "A world from whole numbers",
  text = [[A noise stores no map. It **hashes** each cell's two numbers into 32 bits, by multiplying,
    shifting and *exclusive or*. Those steps never round, so they give the same bits on any machine.]],
  code = "bits = bits * big & 0xFFFFFFFF\nbits = bits ~ bits >> 15",
  ask = "Leave out the shifts. Is multiplying by big numbers random enough?",
  answer = [[No. One cell on always adds the same amount, so it repeats like wallpaper. With shifts, it is
    `noise.white`.]],
  build = function(p)
    local function cells(stir)
      return nb.grid.new(64, 64):map(function(_, i, j)
        return hash(p.seed, i, j, stir)
      end)
    end
    return { plain = cells(), folded = cells(fold) }
  end,
  figure = function(model)
    local plain = { title = "No shifts", map = model.plain, secret = "No shifts" }
    return { plain, { title = "With shifts", map = model.folded }, aspect = 1, smooth = false }
  end,
  check = function(t, model, p)
    local function likeness(grid) -- of the grid to itself, some cells along
      local most = 0
      for shift = 1, 32 do
        most = math.max(most, math.abs(grid:crop(0, 0, 32, 64):correlation(grid:crop(shift, 0, 32, 64))))
      end
      return most
    end
    t.within(likeness(model.plain), 0.5, 1, "Repetition, no shifts")
    t.within(likeness(model.folded), 0, 0.15, "Repetition, with shifts")
    for i = -20, 20 do
      t.equal(hash(p.seed, i, 1000 * i, fold), noise.white { seed = p.seed }(i + 0.5, 1000 * i + 0.5))
    end
  end,
}

local function source(p, octaves)
  return land(p.seed, octaves or p.octaves):code { language = p.language:lower(), name = "land" }
end

local function count_lines(text)
  return select(2, text:gsub("\n", ""))
end

local ui = nb.ui.new()

steps[#steps + 1] = {
  title = "The field as a file",
  text = [[So a field can leave as source code: one file that needs no library, with the hash, the noise and
    your own arithmetic. Here is the loop that makes this land.]],
  code = 'land:save "land.lua"',
  ask = "How much longer is the file with 8 octaves than with 4?",
  try = { { "8 octaves", octaves = 8 }, { "In C", language = "C" }, { "As a shader", language = "GLSL" } },
  answer = "Not a line. The octaves are a loop, and only its count and the first weight change.",
  build = function(p)
    local loop = source(p):match " fBm of.-%.\n(.-\n[^ \n]+)\n" -- from its comment to its last line
    return { field = land(p.seed, p.octaves), loop = loop }
  end,
  draw = function(canvas, model)
    local top, bottom = nb.figure.rows(canvas, 2, 3)
    nb.figure.draw(canvas, top, { map = model.field, to = { 3, 2 }, look = LAND })
    ui:draw(canvas, function()
      ui:panel("source", bottom, function()
        ui:code(model.loop)
      end)
    end)
  end,
  check = function(t, _, p)
    t.measure("Lines in the file", count_lines(source(p)))
    t.equal(count_lines(source(p, 8)) - count_lines(source(p, 4)), 0, "More lines for 8 octaves than 4")
  end,
}

steps[#steps + 1] = {
  title = "Run it",
  text = [[The first map is noisebox's, worked out in C. For the second, this lesson has exported the field
    as Lua, loaded that text, and called it for each sample.]],
  code = 'local file = require "land"\nprint(file.land(x, y))',
  ask = "Fractions do get rounded. To how many decimal places will the two agree?",
  try = { { "At the origin", digits = 0 }, { "A billion cells out", digits = 9 } },
  answer = [[To every bit. Each `+` and `*` rounds in one standard way, and the file keeps noisebox's order of
    operations. So a seed is the same world for every player.]],
  build = function(p)
    local field, far = land(p.seed, p.octaves), 10 ^ p.digits - 1
    local copy, largest = exported(field).land, 0
    local theirs = sampled(function(x, y)
      local height = copy(far + x, y)
      largest = math.max(largest, math.abs(height - field(far + x, y)))
      return height
    end, 96, 2)
    return {
      ours = field:sample { size = 96, from = { far, 0 }, to = { far + 2, 2 } },
      theirs = theirs,
      largest = largest,
    }
  end,
  figure = function(model)
    local theirs = { title = "The exported Lua", map = model.theirs }
    return { { title = "noisebox", map = model.ours }, theirs, aspect = 1, look = LAND }
  end,
  check = function(t, model)
    t.equal(model.largest, 0, "Largest difference in height")
  end,
}

steps[#steps + 1] = {
  title = "A world for each player",
  text = [[An exported seed is fixed in the file. Make it an **input**, and the game gives it at run time.
    Numbers can be inputs too. These four maps come from one file.]],
  code = 'seed = nb.input.seed("seed", 7)\n-- and in the game\ns = file.land_settings { seed = 8 }\nfile.land(s, x, y)',
  ask = "The file was made with seed 7. Given seed 8, does it make the world that noisebox makes for 8?",
  answer = "Yes, exactly. The file also holds the steps that turn a seed into the hash's numbers.",
  build = function(p)
    local file, worlds = exported(land(nb.input.seed("seed", 7), p.octaves)), {}
    for i = 1, 4 do
      local seed = nb.seed(p.seed) + i - 1 & WORD
      local settings = file.land_settings { seed = seed }
      local function height(x, y)
        return file.land(settings, x, y)
      end
      worlds[i] = { seed = seed, height = height, grid = sampled(height, 64, 2) }
    end
    return worlds
  end,
  figure = function(worlds)
    local tiles = { aspect = 1, look = LAND }
    for i, world in ipairs(worlds) do
      tiles[i] = { title = "Seed " .. world.seed, map = world.grid }
    end
    return tiles
  end,
  check = function(t, worlds, p)
    local largest = 0
    for _, world in ipairs(worlds) do
      local field = land(world.seed, p.octaves)
      for x = 0.05, 5, 0.1 do
        largest = math.max(largest, math.abs(world.height(x, 0.7) - field(x, 0.7)))
      end
    end
    t.equal(largest, 0, "Largest difference from noisebox")
  end,
}

-- What a 32-bit float makes of a number.
local function float(x)
  return (string.unpack("f", string.pack("f", x)))
end

steps[#steps + 1] = {
  title = "A shader, far from home",
  text = [[A shader's floats keep about seven digits. On the left, each coordinate is one float. On the right
    it is a whole-number **origin** near the player, plus a small float.]],
  code = "land(p)\nland_far(origin, p)",
  ask = "How far out can the right side go before it turns to blocks too?",
  try = { { "1,000", digits = 3 }, { "A million", digits = 6 }, { "A billion", digits = 9 } },
  answer = [[As far as the whole number goes. The origin only says which cells to hash, and the small float
    keeps its digits for the fraction.]],
  build = function(p)
    local field, origin = land(p.seed, p.octaves), 10 ^ p.digits
    local function seen(place)
      return sampled(function(x, y)
        return field(place(x), place(y))
      end, 128, 2)
    end
    return {
      exact = field:sample { size = 128, from = { origin, origin }, to = { origin + 2, origin + 2 } },
      rounded = seen(function(offset)
        return float(origin + offset)
      end),
      split = seen(function(offset)
        return origin + float(offset)
      end),
    }
  end,
  figure = function(model)
    local function card(title, grid, color)
      return { title = title, map = grid, curve = grid:crop(0, 40, 128, 1):values(), color = color }
    end
    return {
      card("One float", model.rounded, colors.orange),
      card("An origin and a float", model.split, colors.blue),
      look = LAND,
      compare = { title = "One row", x = { ticks = false }, y = { -0.3, 0.3 } },
    }
  end,
  check = function(t, model, p)
    local function largest_error(grid)
      return grid
        :map(function(height, i, j)
          return math.abs(height - model.exact:get(i, j))
        end)
        :stats().max
    end
    t.within(largest_error(model.rounded), p.digits >= 6 and 0.01 or 0, 1, "Height error, left")
    t.within(largest_error(model.split), 0, 1e-5, "Height error, right")
  end,
}

steps[#steps + 1] = {
  title = "Your own port",
  text = [[Here are the hash's last steps, in C, where a `uint32_t` drops every bit above the lowest 32.

    The starter copies them into Lua, whose whole numbers have 64 bits, and so makes another world. Mend it.]],
  code = "bits *= 0x2C1B3C6D;\nbits ^= bits >> 15;\nbits *= 0x297A2D39;\nbits ^= bits >> 16;",
  exercise = {
    name = "scramble",
    starter = [[
      return function(bits)
        bits = bits * 0x2C1B3C6D
        bits = bits ~ bits >> 15
        bits = bits * 0x297A2D39
        return bits ~ bits >> 16
      end]],
    solution = [[
      return function(bits)
        bits = bits * 0x2C1B3C6D & 0xFFFFFFFF
        bits = bits ~ bits >> 15
        bits = bits * 0x297A2D39 & 0xFFFFFFFF
        return bits ~ bits >> 16
      end]],
    hints = {
      "`& 0xFFFFFFFF` keeps the lowest 32 bits of a number.",
      "Once at the end is not enough, since a shift brings the extra bits down among those that you keep.",
      "Only the two products can outgrow 32 bits. Cut each one before it is shifted.",
    },
    check = function(t, answer, solution)
      t.same(answer, solution, { { 0, WORD, whole = true } }, { tolerance = 0 })
    end,
    picture = {
      of = function(scramble)
        return function(x)
          return (scramble(math.floor(x)) & WORD) / 2 ^ 32
        end
      end,
      from = 0,
      to = 15.999,
    },
  },
}

return nb.sketch { title = "Taking it with you", params = params, steps = steps }
