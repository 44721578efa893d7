-- What a seed promises, how one extra draw breaks it, and how a hash keeps things in their places.
local nb = require "noisebox"
local param, colors = nb.param, nb.figure.colors

local PEBBLES = 14

-- A layout of pebbles, each made of three draws from one generator. One more is drawn before the pebble `extra`.
-- Also gives the tape: what became of each draw.
local function scatter(seed, extra)
  local random, pebbles, tape = nb.random(seed), {}, {}
  local function draw(use, pebble)
    tape[#tape + 1] = { value = random(), pebble = pebble, use = use }
    return tape[#tape].value
  end
  for i = 1, PEBBLES do
    if i == extra then draw "+" end
    pebbles[i] = { x = draw("x", i), y = draw("y", i), size = draw("r", i) }
  end
  return pebbles, tape
end

-- Cards in rows of three. Three numbers from 0 to 1 nudge and tilt each.
local function pose_of(card, across, down, tilt)
  return { x = (card - 1) % 3 + 0.3 * across, y = (card - 1) // 3 + 0.2 * down, turn = 1.4 * (tilt - 0.5) }
end

-- Drawn from a generator, a card's numbers depend on how many were drawn before.
local function dealt(seed, count)
  local random, cards = nb.random(seed), {}
  for i = count, 1, -1 do -- newest first, as a feed lists them
    cards[i] = pose_of(i, random(), random(), random())
  end
  return cards
end

-- Hashed, they depend only on which card it is.
local function hashed(seed, count)
  local cards = {}
  for i = count, 1, -1 do
    cards[i] = pose_of(i, nb.hash(seed, i, 1), nb.hash(seed, i, 2), nb.hash(seed, i, 3))
  end
  return cards
end

local params = {
  param.seed("seed", 7, { help = "Which tape of numbers is read" }),
  param.seed("second_seed", 7, { label = "On reload", help = "The seed of the second run" }),
  param.integer("extra", 4, { 1, PEBBLES, label = "Before pebble", help = "Where the extra draw comes" }),
  param.integer("cards", 11, { 2, 15, help = "How many lie on the table" }),
}

---@type nb.Step[]
local steps = {}

local PALETTE =
  { colors.blue, colors.teal, colors.green, colors.gold, colors.orange, colors.pink, colors.violet }

-- Counts the things that lie otherwise than before.
local function moved(before, after)
  local count = 0
  for i, old in ipairs(before) do
    if old.x ~= after[i].x or old.y ~= after[i].y or old.turn ~= after[i].turn then count = count + 1 end
  end
  return count
end

local NUMBER_ROOM = 16 -- pixels between the middles of two numbers

-- The first spot that is clear of those taken, on a spiral out from (x, y).
local function free_spot(x, y, taken)
  local spot
  for turn = 0, 200 do
    local reach, clear = 4 * math.sqrt(turn), true
    spot = { x + reach * math.cos(2.4 * turn), y + reach * math.sin(2.4 * turn) }
    for _, other in ipairs(taken) do
      clear = clear and (spot[1] - other[1]) ^ 2 + (spot[2] - other[2]) ^ 2 >= NUMBER_ROOM ^ 2
    end
    if clear then break end
  end
  return spot
end

-- Pebbles may land on one another, so they are see-through, and their numbers step aside.
local function pebble_map(title, pebbles)
  local function draw(map, canvas)
    local left, top = map:to_canvas(map.from[1], map.from[2])
    local right, bottom = map:to_canvas(map.to[1], map.to[2])
    local largest, spots = 8 + 0.045 * map.scale, {}
    for i, pebble in ipairs(pebbles) do
      local x = left + largest + pebble.x * (right - left - 2 * largest)
      local y = top + largest + pebble.y * (bottom - top - 2 * largest)
      local radius, color = 9 + pebble.size * (largest - 9), PALETTE[(i - 1) % #PALETTE + 1]
      canvas:circle(x, y, radius, { fill = color, opacity = 0.4 })
      canvas:circle(x, y, radius, { stroke = color, width = 1.5 })
      spots[i] = free_spot(x, y, spots)
    end
    local style = { size = 12, font = "bold", fill = colors.white, align = "center", anchor = "middle" }
    for i, spot in ipairs(spots) do
      canvas:text(i, spot[1], spot[2], style)
    end
  end
  return { title = title, diagram = draw, to = { 1, 1 } }
end

local function tape_chart(title, tape)
  local bars, uses = {}, { 0.5, 18.5, ticks = {} }
  for i = 1, 18 do
    local color = tape[i].pebble and PALETTE[tape[i].pebble] or colors.white
    bars[i] = { x = { i }, y = { tape[i].value }, kind = "bars", color = color }
    uses.ticks[i] = { i, tape[i].use }
  end
  return { title = title .. ": its first draws", chart = bars, x = uses, y = { 0, 1, ticks = { 0, 1 } } }
end

-- The first run beside another, over their tapes.
local function two_runs(seed, title, pebbles, tape)
  local first_pebbles, first_tape = scatter(seed)
  return {
    { pebble_map("First run", first_pebbles), pebble_map(title, pebbles), aspect = 0.5 },
    { tape_chart("First run", first_tape), tape_chart(title, tape), aspect = 100 },
    shares = { 3, 2 },
  }
end

steps[#steps + 1] = {
  title = "A layout that lasts",
  text = [[A generator hands out a fixed tape of numbers, and the seed says which tape. Taking the next
    number is a *draw*. Each pebble makes three, as its $x$, its $y$ and its radius $r$.

    So the one number 7 stores this whole layout, in every run and on every machine.]],
  code = "local random = nb.random(7)",
  ask = "Will seed 8 give a layout a little like that of 7?",
  try = { { "Reload with 8", second_seed = 8 }, { "With 7", second_seed = 7 } },
  answer = "No: all 14 pebbles move. Seeds that are close together give wholly unrelated tapes.",
  figure = function(_, p)
    return two_runs(p.seed, "After a reload", scatter(p.second_seed))
  end,
  check = function(t, _, p)
    local same = nb.seed(p.seed) == nb.seed(p.second_seed)
    t.equal(moved(scatter(p.seed), (scatter(p.second_seed))), same and 0 or PEBBLES, "Pebbles that moved")
    t.measure("First number on the tape", nb.random(p.seed)())
    t.equal(moved(scatter(7), (scatter(8))), 14)
    t.near(scatter(7)[1].x, 0.0117047531, 1e-10)
  end,
}

steps[#steps + 1] = {
  title = "One more draw",
  text = [[The second run has the same seed, and so the same tape. But before pebble 4 it draws one more
    number (the white bar), say to choose a colour.

    The **Before pebble** slider moves that extra draw.]],
  ask = "Which pebbles will move: none, one, some or all?",
  try = { { "Before pebble 4", extra = 4 }, { "Before 1", extra = 1 }, { "Before 14", extra = 14 } },
  answer = [[Those made before the extra draw stay. All the rest move, because each number now goes to the
    wrong use. A layout needs the same seed *and the same order of draws*.]],
  figure = function(_, p)
    local figure = two_runs(p.seed, "One more draw", scatter(p.seed, p.extra))
    figure[1][2].secret = "One more draw"
    return figure
  end,
  check = function(t, _, p)
    local before, after = scatter(p.seed), scatter(p.seed, p.extra)
    t.equal(moved(table.move(before, 1, p.extra - 1, 1, {}), after), 0, "Earlier pebbles that moved")
    t.equal(moved(before, after), PEBBLES - p.extra + 1, "Later pebbles that moved")
  end,
}

-- A shape's corners, turned and moved to a pose.
local function placed(pose, corners)
  local points, cos, sin = {}, math.cos(pose.turn), math.sin(pose.turn)
  for i = 1, #corners, 2 do
    points[i] = pose.x + cos * corners[i] - sin * corners[i + 1]
    points[i + 1] = pose.y + sin * corners[i] + cos * corners[i + 1]
  end
  return points
end

local CARD = { -0.27, -0.38, 0.27, -0.38, 0.27, 0.38, -0.27, 0.38 }
local DASHES = { stroke = colors.white, width = 1.5, dash = { 4, 3 } }

-- The cards as they lie when there are `count`, and dashes where they lay before the last of `p.cards` came.
local function card_table(title, pose, p, count)
  local function draw(map, canvas)
    local before = pose(p.seed, p.cards - 1)
    local style =
      { size = 0.3 * map.scale, font = "bold", fill = "#101820", align = "center", anchor = "middle" }
    for card, lying in ipairs(pose(p.seed, count)) do
      local color = before[card] and PALETTE[card % #PALETTE + 1] or colors.white
      map:polygon(placed(lying, CARD), { fill = color })
      map:polygon(placed(before[card] or lying, CARD), DASHES)
      local x, y = map:to_canvas(lying.x, lying.y)
      canvas:text(card, x, y, style)
    end
  end
  return { title = title, diagram = draw, from = { -0.55, -0.6 }, to = { 2.85, 4.8 } }
end

steps[#steps + 1] = {
  title = "Cards on two tables",
  text = [[A **hash** turns a seed and an index, such as a card's number, straight into a number from 0 to
    1. It has no tape.

    The left table takes each card's place and tilt from a generator, newest card first. The right table
    asks a hash.]],
  code = "x = nb.hash(seed, card, 1)",
  ask = "One more card is about to come. Which of these will move, on each table?",
  controls = { "cards" },
  answer = [[On the left, all of them: the white newcomer takes the first draws, and shifts the rest. Dashes
    show where they lay. On the right, none: card 3 always asks for the numbers of card 3.]],
  figure = function(_, p, frame)
    local count = frame.revealed and p.cards or p.cards - 1
    local left = card_table("Posed by draws", dealt, p, count)
    return { left, card_table("Posed by a hash", hashed, p, count), aspect = 0.5 }
  end,
  check = function(t, _, p)
    t.equal(moved(dealt(p.seed, p.cards - 1), dealt(p.seed, p.cards)), p.cards - 1, "Drawn cards that moved")
    t.equal(moved(hashed(p.seed, p.cards - 1), hashed(p.seed, p.cards)), 0, "Hashed cards that moved")
  end,
}

local LIVING, FRAMES_APART = 26, 6
local KITE = { 0.11, 0, -0.06, 0.06, -0.025, 0, -0.06, -0.06 }

-- A shape is born every few frames and stays there, and `keeps` says whether it keeps its rotation too.
-- Gives the shapes by their numbers, and the newest number.
local function trail(p, frame, keeps)
  local shapes, newest = {}, frame // FRAMES_APART
  for n = newest - LIVING + 1, newest do
    local turn = 2 * math.pi * nb.hash(p.seed, n, keeps and 0 or frame + 1)
    shapes[n] = { x = 0.95 * math.sin(n / 5), y = 0.42 * math.sin(2 * n / 5), turn = turn }
  end
  return shapes, newest
end

-- The most that any shape turns between two frames, in degrees, in one second.
local function largest_turn(p, keeps)
  local largest = 0
  for frame = 1, 60 do
    local before = trail(p, frame - 1, keeps)
    for n, shape in pairs((trail(p, frame, keeps))) do
      local turn = math.deg(shape.turn - (before[n] or shape).turn)
      largest = math.max(largest, math.abs((turn + 180) % 360 - 180))
    end
  end
  return largest
end

steps[#steps + 1] = {
  title = "Choose once, at birth",
  text = [[Each shape in a trail needs its own rotation. Choose it while drawing, and it changes in every
    frame, so the trail flickers. Outlines show the frame before.

    Choose it once, when the shape is born: store it, or hash its number $n$.]],
  code = "turn = 2 * pi * nb.hash(seed, n)",
  ask = "In the first trail, what is the most that a shape turns from one frame to the next?",
  answer = [[Almost half a turn, since the two rotations are unrelated. In the second it is nothing. Noise
    is built on the same idea: it hashes the *place*, so a place keeps its value.]],
  figure = function(_, p, frame)
    local function trail_map(title, keeps)
      local before, shapes, newest = trail(p, frame.index - 1, keeps), trail(p, frame.index, keeps)
      local function draw(map)
        for n = newest - LIVING + 1, newest do
          local color, opacity = PALETTE[n % #PALETTE + 1], math.min(1, 2 * (n - newest + LIVING) / LIVING)
          map:polygon(placed(before[n] or shapes[n], KITE), { stroke = color, opacity = 0.7 * opacity })
          map:polygon(placed(shapes[n], KITE), { fill = color, opacity = opacity })
        end
      end
      return { title = title, diagram = draw, from = { -1.1, -0.55 }, to = { 1.1, 0.55 } }
    end
    local boiling = trail_map("Rotation chosen in every frame", false)
    return { boiling, trail_map("Rotation chosen at birth", true), aspect = 2 }
  end,
  check = function(t, _, p)
    t.within(largest_turn(p, false), 175, 180, "Every frame: largest turn, in degrees")
    t.equal(largest_turn(p, true), 0, "At birth: largest turn, in degrees")
  end,
}

-- Sorts 1,000 numbers from 0 to 1 into tenths. Gives the percentage in the fullest, and the inputs of its first.
local function most_crowded(number)
  local tenths, fullest = {}, { count = 0 }
  for k = 0, 999 do
    local seed, n = k // 40 + 1, k % 40 + 1
    local key = math.floor(10 * number(seed, n))
    local tenth = tenths[key] or { count = 0, seed = seed, n = n }
    tenths[key], tenth.count = tenth, tenth.count + 1
    if tenth.count > fullest.count then fullest = tenth end
  end
  return fullest.count / 10, fullest.seed, fullest.n
end

steps[#steps + 1] = {
  title = "Your own hash",
  text = [[Write a hash. Given a seed and an index `n`, both whole numbers, it gives a number from 0 up to
    1: always the same one, and unrelated to its neighbours'.

    One way is to combine the two into one number, scramble that with a curve such as `math.sin`, magnify
    it, and keep only the fraction. The picture has a square for each seed and index. Any hash that makes it
    look like static will pass.]],
  exercise = {
    name = "hash",
    starter = [[
      -- In Lua, x % 1 is the fraction of x: 12.75 % 1 is 0.75.
      return function(seed, n)
        return (0.1 * seed + 0.03 * n) % 1
      end]],
    solution = [[
      return function(seed, n)
        return 31415.9265 * math.sin(57.31 * seed + 19.87 * n) % 1
      end]],
    hints = {
      "Multiplying and adding alone always make stripes, since each step in `n` adds the same amount.",
      [[A sine bends those even steps, but it is smooth. Its far digits are not: multiply it by tens of
        thousands, and they come to the front.]],
      [[Try the form `(c * math.sin(a * seed + b * n)) % 1`, with a large `c`, and two different, untidy
        numbers for `a` and `b`.]],
    },
    withhold = { "hash", "random", "seed", "noise" },
    check = function(t, hash)
      local function value(seed, n)
        local got = hash(seed, n)
        t.claim(got >= 0 and got < 1, "hash(%s, %s) gives %s, which is not from 0 up to 1.", seed, n, got)
        return got
      end
      local first, ways = value(1, 2), { { 0, 1 }, { 1, 0 }, { 1, -1 } }
      t.claim(value(1, 2) == first, "hash(1, 2) gave two different numbers. A hash has no memory.")
      for _, way in ipairs(ways) do
        local seed, n = 1 + way[1], 2 + way[2]
        t.claim(value(seed, n) ~= first, "hash(1, 2) and hash(%s, %s) both give %s.", seed, n, first)
      end
      local share, seed, n = most_crowded(value)
      local uneven = "hash(%s, %s) gives %s, and %s% of its numbers are about the same. Spread them evenly."
      t.claim(share <= 15, uneven, seed, n, value(seed, n), share)
      for _, way in ipairs(ways) do
        local function step(i, j)
          return (value(i + way[1], j + way[2]) - value(i, j)) % 1
        end
        share, seed, n = most_crowded(step)
        local related = "From hash(%s, %s) to hash(%s, %s) is a step of %s, and %s% of such steps are alike."
        t.claim(share <= 15, related, seed, n, seed + way[1], n + way[2], step(seed, n), share)
      end
    end,
    picture = { from = { 0, 0 }, to = { 31, 31 }, whole = true, range = { 0, 1 }, example = true },
  },
}

return nb.sketch { title = "Seeds", fps = 60, params = params, steps = steps }
