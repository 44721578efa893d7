-- Every step of every lesson draws, and its check stays green whichever of its buttons or controls is used.
local Player = require "noisebox.player"
local catalog = require "noisebox.catalog"
local check = require "noisebox.check"
local nb = require "noisebox"
local source = require "noisebox.source"

local lessons = {}
for _, section in ipairs(catalog.sections()) do
  for _, entry in ipairs(section.kind == "lesson" and section.entries or {}) do
    lessons[#lessons + 1] = { name = entry.name, sketch = source.sketch_of(source.load(entry.path)) }
  end
end

local function variations(sketch, step)
  local list = {}
  for _, try in ipairs(step.try or {}) do
    list[#list + 1] = try.set
  end
  for _, name in ipairs(step.controls or {}) do
    local declared = sketch.param[name]
    local values = declared.choices or declared.min and { declared.min, declared.max }
    for _, value in ipairs(values or { declared.kind == "seed" and "island" or not declared.default }) do
      list[#list + 1] = { [name] = value }
    end
  end
  return list
end

local function count_colors(picture)
  local seen, count, width, height = {}, 0, picture:pixel_size()
  for k = 0, width * height - 1, 7 do
    local color = picture:get(k % width, k // width)
    count, seen[color] = count + (seen[color] and 0 or 1), true
  end
  return count
end

nb.check("both courses are whole", function(t)
  t.equal(#lessons, 19)
  for _, lesson in ipairs(lessons) do
    t.within(#lesson.sketch.steps, 4, 6, "steps")
    for number, step in ipairs(lesson.sketch.steps) do
      t.equal(
        { lesson.name, number, step.text and step.ask and step.check and true },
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
      t.within(count_colors(player:picture { 240, 260 }), 20, math.huge, "colours in a picture")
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
  local model = player:model()
  local map, g = model.maps[1].map, model.gradients[1]
  local function send(type, x, y)
    x, y = map:to_canvas(x, y)
    return player:input { type = type, x = x, y = y, button = "left" }
  end
  t.equal(send("move", 0.5, 0.5), nil)
  t.equal(send("press", 0.24 * g[1], 0.24 * g[2]), { turn_00 = 0 })
  send("move", 0, -0.2)
  t.near(player:model().gradients[1], { 0, -1 }, 0.01)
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
