-- Every step of every lesson draws, and its check stays green whichever of its buttons or controls is used.
local Player = require "noisebox.sketch.player"
local axes = require "noisebox.plot.axes"
local catalog = require "noisebox.sketch.catalog"
local check = require "noisebox.check"
local layout = require "noisebox.figure.cards"
local nb = require "noisebox"
local paths = require "noisebox.core.paths"
local source = require "noisebox.sketch.source"
local tables = require "noisebox.core.tables"
local variations = require "support.variations"

local lessons = {}
for _, section in ipairs(catalog.sections()) do
  for _, entry in ipairs(section.kind == "lesson" and section.entries or {}) do
    lessons[#lessons + 1] = { name = entry.name, sketch = source.sketch_of(source.load(entry.path)) }
  end
end

-- The share of a box's pixels that differ from those of `under`, or else from the box's commonest colour.
local function ink(picture, box, under)
  local counts, changed, total, commonest = {}, 0, 0, 0
  local width, height = picture:pixel_size()
  for y = math.max(0, math.ceil(box[2])), math.min(height, box[2] + box[4]) // 1 - 1 do
    for x = math.max(0, math.ceil(box[1])), math.min(width, box[1] + box[3]) // 1 - 1, 3 do
      local color = picture:get(x, y)
      counts[color], total = (counts[color] or 0) + 1, total + 1
      commonest = math.max(commonest, counts[color])
      if under and under:get(x, y) ~= color then changed = changed + 1 end
    end
  end
  return (under and changed or total - commonest) / math.max(total, 1)
end

-- Titles, axes and backgrounds do not count: each card's inside must have something in it, and each plot its data.
local function least_ink(player)
  local boxes, plots, shares, card, draw_axes = {}, {}, {}, layout.card, axes.draw
  layout.card = function(...)
    boxes[#boxes + 1] = card(...)
    return boxes[#boxes]
  end
  axes.draw = function(canvas, plot, content)
    local bare = canvas:copy()
    draw_axes(bare, plot, tables.merged(content, { draw = false }))
    plots[#plots + 1] = { bare = bare, frame = draw_axes(canvas, plot, content) }
    return plots[#plots].frame
  end
  local picture = player:picture { 480, 400 }
  layout.card, axes.draw = card, draw_axes
  if not (boxes[1] or plots[1]) then
    -- A smooth backdrop is no picture either, so only sharp steps count.
    local green = nb.grid.new(480, 400):map(function(_, i, j)
      return (select(2, nb.color.channels(picture:get(i, j))))
    end)
    return (green - green:blur(2)):abs():above(0.02):stats().mean
  end
  for _, box in ipairs(boxes) do
    shares[#shares + 1] = ink(picture, box)
  end
  for _, plot in ipairs(plots) do
    local frame = plot.frame
    shares[#shares + 1] = ink(picture, { frame.left, frame.top, frame.width, frame.height }, plot.bare)
  end
  return math.min(table.unpack(shares))
end

-- A number of the step's answer that its question does not give, and yet a card's title does before the guess.
local function given_away(player, step)
  local titles, card, draw_axes = {}, layout.card, axes.draw
  layout.card = function(canvas, box, title)
    titles[#titles + 1] = title
    return card(canvas, box, title)
  end
  axes.draw = function(canvas, plot, content)
    titles[#titles + 1] = plot.title
    return draw_axes(canvas, plot, content)
  end
  player.keeps_secrets = true
  player:picture { 160, 140 }
  layout.card, axes.draw, player.keeps_secrets = card, draw_axes, nil
  local question, shown = step.text .. step.ask, table.concat(titles, " ")
  for number in step.answer:gmatch "%d+%.%d+" do
    if shown:find(number, 1, true) and not question:find(number, 1, true) then return number end
  end
end

local LEAST_INK = 0.002

nb.check("an empty figure does not count as drawn", function(t)
  local figure, hills = nb.figure, nb.noise.perlin {}
  local function ink_of(draw)
    return least_ink(Player.new(nb.sketch { draw = draw }))
  end
  for name, draw in pairs {
    ["a blank map"] = function(canvas)
      figure.map(canvas, canvas, nil, { title = "A title" })
    end,
    ["a level field"] = function(canvas)
      figure.map(canvas, canvas, 0 * hills, { title = "A title" })
    end,
    ["a blank map beside a full one"] = function(canvas)
      local left, right = figure.columns(canvas, 1, 1)
      figure.map(canvas, left, hills)
      figure.map(canvas, right, nil, { title = "A title" })
    end,
    ["axes with no data"] = function(canvas)
      figure.chart(
        canvas,
        canvas,
        { { y = { 0 / 0, 0 / 0 } } },
        { title = "A title", marks = { { y = 0.5 } } }
      )
    end,
    ["a scene with nothing in it"] = function()
      return { objects = {} }
    end,
  } do
    t.within(ink_of(draw), 0, LEAST_INK / 2, name)
  end
end)

nb.check("both courses are whole", function(t)
  t.within(#lessons, 19, math.huge, "lessons")
  local files = paths.scripts_in(paths.folder(catalog.paths().perlin))
  t.equal(#lessons, #files, "lessons that are in a course")
  for _, lesson in ipairs(lessons) do
    t.within(#lesson.sketch.steps, 4, 8, "steps")
    t.ok(lesson.sketch.steps[#lesson.sketch.steps].exercise)
    for number, step in ipairs(lesson.sketch.steps) do
      t.equal(
        { lesson.name, number, step.text and (step.exercise or step.ask and step.check) and true },
        { lesson.name, number, true }
      )
    end
  end
end)

for _, lesson in ipairs(lessons) do
  nb.check(lesson.name .. " draws, and holds under its buttons and controls", function(t)
    local player = Player.new(lesson.sketch)
    for number, step in ipairs(lesson.sketch.steps) do
      player:open_step(number)
      t.within(least_ink(player), LEAST_INK, 1, "ink in the emptiest figure of step " .. number)
      t.equal({ number, step.answer and given_away(player, step) }, { number })
      for _, settings in ipairs(variations(lesson.sketch, step)) do
        player:open_step(number)
        player:apply(settings)
        local result = check.run(step.check, player:model())
        t.equal(result.message and nb.json(settings) .. result.message, nil)
      end
    end
  end)
end

nb.check("in persistence, the last answer quotes what its buttons measure", function(t)
  local player = Player.new(source.sketch_of(source.load(catalog.paths().persistence)))
  local step = player.sketch.steps[5]
  player:open_step(5)
  for _, try in ipairs(step.try) do
    player:apply(try.set)
    t.ok(step.answer:find(("%.3f"):format(player:model().grid:stats().std), 1, true))
  end
end)

nb.check("in loops, one tile fills a picture of any shape, and its edges meet", function(t)
  local player = Player.new(source.sketch_of(source.load(catalog.paths().loops)))
  player:open_step(5)
  player:apply { one_tile = true }
  local picture = player:picture { 300, 200 }
  local green = nb.grid.new(300, 200):map(function(_, i, j)
    return (select(2, nb.color.channels(picture:get(i, j))))
  end)
  local function step(a, b)
    return (a - b):abs():stats().mean
  end
  local inside = step(green:crop(0, 0, 299, 200), green:crop(1, 0, 299, 200))
  t.within(step(green:crop(0, 0, 1, 200), green:crop(299, 0, 1, 200)) / inside, 0.3, 3)
  t.within(step(green:crop(0, 0, 300, 1), green:crop(0, 199, 300, 1)) / inside, 0.3, 3)
end)

nb.check("in perlin, dragging turns a gradient or moves the probe", function(t)
  local player = Player.new(source.sketch_of(source.load(catalog.paths().perlin)))
  player:picture { 600, 600 }
  -- The same place on a map that is laid out as the lesson's is.
  local blank = nb.image.new(600, 600)
  local map =
    nb.figure.map(blank, blank, nil, { title = "Cell", from = { -0.28, -0.28 }, to = { 1.28, 1.28 } })
  local g = player:model().corners[1].g
  local function send(type, x, y)
    x, y = map:to_canvas(x, y)
    return player:input { type = type, x = x, y = y, button = "left" }
  end
  t.equal(send("move", 0.5, 0.5), nil)
  t.equal(send("press", 0.24 * g[1], 0.24 * g[2]), { turn_00 = 0 })
  send("move", 0, -0.2)
  t.near(player:model().corners[1].g, { 0, -1 }, 0.01)
  send("release", 0, -0.2)
  t.equal(send("move", 0.2, 0), nil)
  player:picture { 600, 600 }
  t.equal(send("press", 0.5, 0.8), { x = 0.5, y = 0.8 })
  t.equal(send("move", 2, 0.25), { x = 1, y = 0.25 })
  send("release", 2, 0.25)
end)

nb.check("a step's own build and draw take the place of the sketch's", function(t)
  local function filling(color)
    return function(canvas)
      canvas:clear(color)
    end
  end
  local player = Player.new(nb.sketch {
    build = function()
      return "shared"
    end,
    draw = filling "#ff0000",
    steps = {
      { code = "  a\n    b\n  c" },
      {
        build = function()
          return "own"
        end,
        draw = filling "#0000ff",
      },
    },
  })
  for _, case in ipairs { { 1, "shared", "#ff0000" }, { 2, "own", "#0000ff" }, { 1, "shared", "#ff0000" } } do
    player:open_step(case[1])
    t.equal({ player:model(), (player:picture({ 2, 2 }):get(0, 0)) }, { case[2], case[3] })
  end
  t.equal(player.sketch.steps[1].code, "a\n  b\nc")
end)
