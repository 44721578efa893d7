-- A declared figure is laid out and drawn as the calls of nb.figure would draw it, and its handles can be dragged.
local Player = require "noisebox.sketch.player"
local nb = require "noisebox"
local figure, colors = nb.figure, nb.figure.colors

local X, WIDTH, HEIGHT = nb.field.x, 400, 320
local HILLS, DALES = nb.noise.perlin { seed = 1 }, nb.noise.perlin { seed = 2 }

local function drawn(draw)
  local canvas = nb.image.new(WIDTH, HEIGHT)
  draw(canvas)
  return canvas
end

local function declared(given)
  return drawn(function(canvas)
    figure.draw(canvas, canvas, given)
  end)
end

nb.check("lists stack, lists in them lie side by side, and an aspect tiles", function(t)
  local one, two, ball = { map = HILLS }, { map = DALES }, nb.mesh.sphere {}
  t.equal(
    declared { { one, { two, { scene = ball, title = "A ball" } }, shares = { 1, 2 } }, two, shares = { 3, 1 } },
    drawn(function(canvas)
      local top, bottom = figure.rows(canvas, 3, 1)
      local left, right = figure.columns(top, 1, 2)
      local upper, lower = figure.rows(right, 1, 1)
      figure.map(canvas, left, HILLS)
      figure.map(canvas, upper, DALES)
      figure.scene(canvas, lower, ball, nil, "A ball")
      figure.map(canvas, bottom, DALES)
    end)
  )
  t.equal(declared { one, two, two, one, aspect = 1 }, declared { { one, two }, { two, one } })
end)

nb.check("a map's own options come before its look's, and those before its list's", function(t)
  local look = { ramp = "signed", range = { -1, 1 }, look = { to = { 2, 2 }, ramp = "land" } }
  t.equal(
    declared { { map = HILLS, look = look, range = { -2, 2 } }, ramp = "magma", to = { 9, 9 }, relief = 1 },
    declared { map = HILLS, ramp = "signed", range = { -2, 2 }, to = { 2, 2 }, relief = 1 }
  )
  local order = {}
  local function noting(name)
    return function()
      order[#order + 1] = name
    end
  end
  local card = { diagram = noting "diagram", draw = noting "card", look = { draw = noting "look" } }
  declared { card, { chart = { y = HILLS } }, draw = noting "list" }
  t.equal(order, { "diagram", "list", "look", "card" })
end)

nb.check("a section spans the rectangle that was asked for", function(t)
  local function with_line(style)
    return drawn(function(canvas)
      figure.map(canvas, canvas, HILLS, { from = { 1, 0 } }):line({ 1, 2, 4, 2 }, style)
    end)
  end
  t.equal(declared { map = HILLS, from = { 1, 0 }, section = 2 }, with_line { dash = { 6, 4 } })
  t.equal(
    declared { map = HILLS, from = { 1, 0 }, section = { y = 2, stroke = colors.pink } },
    with_line { dash = { 6, 4 }, stroke = colors.pink }
  )
end)

nb.check("an axis may start with its range, and bands colour a histogram", function(t)
  local heights = HILLS:sample { size = 40, to = { 9, 9 } }
  local function color(height)
    return height < -0.1 and colors.blue or height < 0.2 and colors.green or colors.white
  end
  local bands = { colors.blue, -0.1, colors.green, 0.2, colors.white }
  t.equal(
    declared { histogram = heights, x = { -1, 1, label = "Height" }, y = { 0, 0.2 }, bands = bands },
    drawn(function(canvas)
      local x, y = { range = { -1, 1 }, label = "Height" }, { range = { 0, 0.2 }, ticks = false }
      figure.histogram(canvas, canvas, heights, { x = x, y = y, color = color })
    end)
  )
end)

nb.check("compared pictures share one chart, with their titles and two colours", function(t)
  local pictures = { { title = "Hills", map = HILLS }, { title = "Dales", map = DALES } }
  local hills = { y = HILLS:at(X, 0.5), label = "Hills", color = colors.gold, samples = 9 }
  local dales = { y = DALES:at(X, 0.5), label = "low", color = colors.blue, samples = 9 }
  t.equal(
    declared {
      { title = "Hills", map = HILLS, curve = hills.y, in_front = true },
      { title = "Dales", map = DALES, curve = dales.y, label = "low" },
      compare = { x = { 0, 4 }, samples = 9 },
    },
    declared { pictures, { chart = { dales, hills }, x = { 0, 4 } }, shares = { 3, 2 } }
  )
  local samples = {
    { values = { 1, 2, 2 }, label = "Hills", color = colors.blue },
    { values = { 2, 3 }, label = "Dales", color = colors.pink },
  }
  t.equal(
    declared {
      { title = "Hills", map = HILLS, values = { 1, 2, 2 } },
      { title = "Dales", map = DALES, values = { 2, 3 }, color = colors.pink },
      compare = { bins = 5 },
      shares = { 1, 1 },
    },
    declared { pictures, { histogram = samples, bins = 5 } }
  )
end)

nb.check("a map has circles in its own units, and lists its lattice points", function(t)
  local map
  local canvas = drawn(function(blank)
    map = figure.map(blank, blank, nil, { from = { -0.5, 0.5 }, to = { 1.5, 2.5 }, fill = false })
    map:circle(0.5, 1.5, 0.5, { fill = "#ff0000" })
  end)
  local function is_red(x, y)
    x, y = map:to_canvas(x, y)
    return canvas:get(x // 1, y // 1) == "#ff0000"
  end
  t.equal({ is_red(0.97, 1.5), is_red(1.03, 1.5), is_red(0.9, 1.9) }, { true, false, false })
  t.equal(map:lattice_points(), { { 0, 1 }, { 1, 1 }, { 0, 2 }, { 1, 2 } })
  t.equal(figure.map(canvas, canvas, nil, { to = { 1e9, 1e9 } }):lattice_points(), {})
end)

local PARAMS = {
  nb.param.number("across", 1, { min = 0.5, max = 3, step = 0.1 }),
  nb.param.integer("down", 2, { min = 1, max = 3 }),
  nb.param.number("free", 0),
  nb.param.toggle "flag",
}

local function playing(given, size)
  local player = Player.new(nb.sketch {
    params = PARAMS,
    size = size,
    figure = function()
      return given
    end,
  })
  return player, player:picture { WIDTH, HEIGHT }
end

nb.check("a slip in a figure is named, with a suggestion and the line of its function", function(t)
  local itself, one = {}, { map = HILLS }
  itself[1] = itself
  for message, slip in pairs {
    ["did you mean 'map'"] = { mpa = HILLS },
    ["the map \"Hills\" has no option 'rammp'; did you mean 'ramp'"] = {
      title = "Hills",
      map = HILLS,
      rammp = "land",
    },
    ["did you mean 'shares'"] = { one, one, share = { 1, 2 } },
    ["a look has no option 'rnage'"] = { one, look = { rnage = { 0, 1 } } },
    ["compare has no option 'titel'"] = { { map = HILLS, curve = X }, compare = { titel = "Both" } },
    ["needs one of chart, diagram, histogram, map, pieces, scene"] = { title = "No map" },
    ["needs 2 shares, but has 3"] = { one, one, shares = { 1, 1, 1 } },
    ["has a gap"] = { one, nil, one },
    ["a figure must be a table"] = { HILLS },
    ["map must be a field or a color field or a grid or an image"] = { map = 3 },
    ["takes no `shares`"] = { one, aspect = 1, shares = { 1 } },
    ["must each have a `curve`"] = {
      { map = HILLS, curve = X },
      { map = HILLS, values = { 1 } },
      compare = {},
    },
    ["only maps, diagrams and scenes"] = { { chart = { y = X } }, compare = {} },
    ["takes 'curve' only in a list"] = { map = HILLS, curve = X },
    ["item 3 of bands"] = { histogram = { 1 }, bands = { colors.blue, 0 } },
    ["does it hold itself"] = itself,
    ["did you mean 'across'"] = { map = HILLS, handles = { { x = "acros", y = 1 } } },
    ["parameter 'flag' must be a number"] = { map = HILLS, handles = { { x = "flag", y = 1 } } },
    ["or a `drag` function"] = { map = HILLS, handles = { { x = 1, y = 1 } } },
  } do
    local said = t.fails(function()
      playing(slip)
    end, message)
    t.ok(said:find "test_declared_figures.lua:%d+:")
  end
  t.fails(function()
    nb.sketch { steps = { { draw = print, figure = print } } }
  end, "not both")
end)

-- Plays a figure of one card, and gives a function that sends an event at a point of that card.
local function dragging(card, size)
  local view
  function card.draw(own)
    view = own
  end
  local player, picture = playing(card, size)
  local function send(type, x, y, button)
    x, y = view:to_canvas(x, y)
    local scale = size and WIDTH / size[1] or 1
    return player:input { type = type, x = scale * x, y = scale * y, button = button or "left" }
  end
  return send, player, picture, view
end

nb.check("a handle sets its parameters as their sliders would, while it is held", function(t)
  for _, size in ipairs { false, { WIDTH // 2, HEIGHT // 2 } } do
    local send, player = dragging({ map = HILLS, handles = { { x = "across", y = "down" } } }, size or nil)
    t.equal(send("move", 1, 2), nil)
    t.equal(send("press", 3, 3), nil)
    t.equal(send("press", 1, 2, "right"), nil)
    t.equal(send("press", 1.02, 2.02), { across = 1, down = 2 })
    t.equal(send("move", 0.72, 2.6), { across = 0.7, down = 3 })
    t.equal(send("move", 50, -50), { across = 3, down = 1 })
    t.equal(send("release", 1, 2), nil)
    t.equal(send("move", 1, 2), nil)
    t.equal(player:changed(), { across = 3, down = 1 })
  end
end)

nb.check("the nearest handle is taken, and one that comes from anywhere yields to it", function(t)
  local function setting(free)
    return function(x)
      return { free = free * x }
    end
  end
  local handles = {
    { x = "across", y = "down", anywhere = true },
    { x = 2, y = 2, drag = setting(1) },
    { x = 2.1, y = 2, drag = setting(-1) },
  }
  local send = dragging { map = HILLS, handles = handles }
  t.near(send("press", 2.04, 2), { free = 2.04 }, 1e-9)
  t.near(send("press", 2.06, 2), { free = -2.06 }, 1e-9)
  t.equal(send("press", 2.8, 1.1), { across = 2.8, down = 1 })
  t.equal(send("press", 3.5, 1.1), nil)
end)

nb.check("a handle on a chart is shown, and moves along one axis", function(t)
  local handles = { { x = "free", y = 0.5, color = "#ff0000" } }
  local send, _, picture, axes =
    dragging { chart = { y = X }, x = { -1, 1 }, y = { 0, 1 }, handles = handles }
  local x, y = axes:to_canvas(0, 0.5)
  t.equal(picture:get(x // 1, y // 1), "#ff0000")
  t.ok(send("press", 0, 0.5))
  t.near(send("move", 0.123, 0.9), { free = 0.123 }, 1e-9)
end)

nb.check(
  "only a step with handles takes input, and a step's figure or draw replaces the sketch's",
  function(t)
    local function plain()
      return { map = HILLS }
    end
    local function red(canvas)
      canvas:clear "#ff0000"
    end
    local function with_handle()
      return { map = HILLS, handles = { { x = "free", y = "free", anywhere = true } } }
    end
    local steps = { {}, { draw = red }, { figure = with_handle } }
    local player = Player.new(nb.sketch { params = PARAMS, figure = plain, steps = steps })
    for number, expected in ipairs { { false, false }, { false, true }, { true, false } } do
      player:open_step(number)
      local is_red = player:picture({ WIDTH, HEIGHT }):get(0, 0) == "#ff0000"
      t.equal({ player:takes_input(), is_red }, expected)
    end
    t.ok(player:input { type = "press", x = 99, y = 99, button = "left" })
    player:open_step(3)
    t.ok(player:takes_input()) -- before it is drawn, too
    t.equal(player:input { type = "move", x = 90, y = 90 }, nil)
    player = Player.new(nb.sketch { draw = red, steps = { { figure = plain } } })
    t.ok(player:picture({ WIDTH, HEIGHT }):get(0, 0) ~= "#ff0000")
  end
)
