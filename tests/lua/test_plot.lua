-- Plots put the data where their axes say that it is.
local nb = require "noisebox"
local scales = require "noisebox.plot.scales"

local RED, BLUE, BLACK = "#ff0000", "#0000ff", "#000000"

local function blank()
  return nb.image.new(400, 240, { color = BLACK })
end

local function color_at(image, axes, x, y)
  local column, row = axes:to_canvas(x, y)
  return image:get(math.floor(column), math.floor(row))
end

nb.check("a line passes through its values, and a value that is not finite leaves a gap", function(t)
  local image = blank()
  local axes = nb.plot.line(image, { y = { 1, 3.3, 0 / 0, 3.3, 5 }, color = RED, width = 4 })
  t.equal(color_at(image, axes, 1.5, 2.15), RED)
  t.equal(color_at(image, axes, 3, 3.3), BLACK)
  t.equal({ axes:from_canvas(axes.left, axes.top) }, { 1, 5 })
end)

nb.check("a function is sampled across the x range, and a logarithmic axis spaces powers evenly", function(t)
  local image = blank()
  local series = {
    y = function(x)
      return 10 ^ x
    end,
    color = RED,
    width = 4,
  }
  local axes = nb.plot.line(image, series, { x = { range = { 0, 4 } }, y = { log = true } })
  t.equal(color_at(image, axes, 1.5, 10 ^ 1.5), RED)
  t.near(select(2, axes:to_canvas(0, 100)), axes.top + axes.height / 2, 1e-9)
end)

nb.check("a histogram's bars are as tall as their shares, from a list or a grid", function(t)
  local values, grid = { 0.1, 0.2, 0.3, 0.9 }, nb.grid.new(4, 1)
  for i, value in ipairs(values) do
    grid:set(i - 1, 0, value)
  end
  local options, from_list, from_grid = { bins = 2, color = RED, x = { range = { 0, 1 } } }, blank(), blank()
  local axes = nb.plot.histogram(from_list, values, options)
  nb.plot.histogram(from_grid, grid, options)
  t.equal(from_grid:checksum(), from_list:checksum())
  t.equal({ color_at(from_list, axes, 0.25, 0.73), color_at(from_list, axes, 0.25, 0.77) }, { RED, BLACK })
  t.equal({ color_at(from_list, axes, 0.75, 0.23), color_at(from_list, axes, 0.75, 0.27) }, { RED, BLACK })
end)

nb.check("maps keep the grid's proportions, with row 0 at the top", function(t)
  local grid, image = nb.field.y:sample { size = 33, from = { 0, 0 }, to = { 2, 1 } }, blank()
  local axes = nb.plot.heatmap(image, grid, { ramp = { { 0.5, RED }, { 0.5, BLUE } } })
  t.near(axes.width / axes.height, 2, 0.02)
  t.equal({ color_at(image, axes, 1, 0.1), color_at(image, axes, 1, 0.9) }, { RED, BLUE })
  t.equal(select(2, axes:to_canvas(0, 0)), axes.top)
  image = blank()
  axes = nb.plot.contour(image, grid, { levels = { 0.3 }, color = RED, width = 4 })
  t.equal({ color_at(image, axes, 1, 0.3), color_at(image, axes, 1, 0.4) }, { RED, BLACK })
end)

nb.check("a plot stays inside its box", function(t)
  local grid = nb.noise.perlin {}:sample { size = 17, to = { 3, 3 } }
  local options =
    { box = { 60, 40, 260, 160 }, title = "A title", note = "and a note that is long enough to wrap" }
  options.x, options.y = { label = "across" }, { label = "up" }
  for kind, data in pairs {
    line = { y = { 1e6, -1e6 }, label = "one" },
    histogram = grid,
    heatmap = grid,
    contour = grid,
  } do
    local image = blank()
    nb.plot[kind](image, data, options)
    t.ok(image:checksum() ~= blank():checksum())
    image:rect(58, 38, 264, 164, { fill = BLACK })
    t.equal(image:checksum(), blank():checksum(), kind)
  end
end)

nb.check("empty, level and huge data still get axes", function(t)
  for _, data in ipairs { {}, { 2 }, { 2, 2 }, { 0 / 0 }, { -1e300, 1e300 }, { 1e15, 1e15 + 1 } } do
    for _, kind in ipairs { "line", "histogram" } do
      t.ok(nb.plot[kind](blank(), data).width > 100)
    end
  end
  t.ok(nb.plot.contour(blank(), nb.grid.new(4), { fill = true }).width > 100)
end)

nb.check("mistakes are named", function(t)
  t.fails(function()
    nb.plot.line(blank(), { 1 }, { titel = "" })
  end, "did you mean 'title'")
  t.fails(function()
    nb.plot.line(blank(), { x = { 1 }, y = { 1, 2 } })
  end, "1 values of x but 2 of y")
  t.fails(function()
    nb.plot.line(blank(), { 1 }, { y = { range = { 0, 1 }, log = true } })
  end, "above 0")
  t.fails(function()
    nb.plot.heatmap(blank(), {})
  end, "must be a grid")
end)

nb.check("bars at the same x stand side by side, and others stay centred", function(t)
  local image, red = blank(), { y = { 1, 2 }, kind = "bars", color = RED }
  local axes = nb.plot.line(image, { red, { y = { 3, 3 }, kind = "bars", color = BLUE } })
  for x = 1, 2 do
    t.equal({ color_at(image, axes, x - 0.2, 0.7), color_at(image, axes, x + 0.2, 0.7) }, { RED, BLUE })
  end
  t.equal(color_at(image, axes, 1.5, 0.7), BLACK)
  image = blank()
  axes = nb.plot.line(image, { red, { x = { 3, 4 }, y = { 3, 3 }, kind = "bars", color = BLUE } })
  t.equal({ color_at(image, axes, 1.2, 0.7), color_at(image, axes, 2.8, 0.7) }, { RED, BLUE })
end)

nb.check("bars fit the least gap between them, in whatever units and series", function(t)
  for _, unit in ipairs { 0.01, 1, 1000 } do
    local together, apart =
      { x = { unit, 4 * unit, 5 * unit }, y = { 1, 1, 1 }, kind = "bars", color = RED }, {}
    for i, x in ipairs(together.x) do
      apart[i] = { x = { x }, y = { 1 }, kind = "bars", color = RED }
    end
    for _, data in ipairs { together, apart } do
      local image = blank()
      local axes = nb.plot.line(image, data)
      t.near(axes:from_canvas(axes.left, 0), 0.5 * unit, 1e-9 * unit)
      for x, color in pairs { [0.6] = BLACK, [0.7] = RED, [1.4] = BLACK, [4.3] = RED, [4.5] = BLACK } do
        t.equal(color_at(image, axes, x * unit, 0.63), color)
      end
    end
  end
end)

nb.check("a function is sampled evenly along a logarithmic x axis", function(t)
  local image = blank()
  local axes = nb.plot.line(
    image,
    { y = math.log, color = RED, width = 4 },
    { x = { range = { 1, 1e6 }, log = true } }
  )
  t.equal(color_at(image, axes, 30, math.log(30)), RED)
end)

nb.check("a histogram finds its own range on a logarithmic axis", function(t)
  local values, image = { 900 }, blank()
  for i = 2, 100 do
    values[i] = 2
  end
  local axes = nb.plot.histogram(image, values, { bins = 3, color = RED, y = { log = true } })
  t.equal({ color_at(image, axes, 800, 0.008), color_at(image, axes, 800, 0.013) }, { RED, BLACK })
  t.equal({ color_at(image, axes, 100, 0.8), color_at(image, axes, 450, 0.002) }, { RED, BLACK })
  axes = nb.plot.histogram(image, values, { x = { log = true } })
  t.near({ axes:from_canvas(axes.left + axes.width / 3, axes.top + axes.height) }, { 10, 0 }, 1e-9)
end)

nb.check("a short axis has two ticks or more, and a logarithmic one has round ones", function(t)
  local function labels(range, most, log)
    local texts = {}
    for i, tick in ipairs(scales.ticks({ range = range, log = log }, most)) do
      texts[i] = tick[2]
    end
    return table.concat(texts, " ")
  end
  t.equal(labels({ 7.5, 37.5 }, 2), "10 20 30")
  t.equal(labels({ -0.6, 0.8 }, 2), "-0.5 0 0.5")
  t.equal(labels({ 2, 8 }, 4, true), "2 4 6 8")
  t.equal(labels({ 5, 500 }, 4, true), "10 100")
end)

nb.check("a tick that is not round has only the digits that its axis can show", function(t)
  local function label(value, range)
    return scales.ticks({ range = range, ticks = { value } }, 5)[1][2]
  end
  t.equal(label(0.220971753004, { 0, 0.45 }), "0.221")
  t.equal(label(-1 / 3, { 1, -1 }), "-0.333")
  t.equal(label(12345.678, { 0, 50000 }), "12300")
  t.equal(label(1000 + 1 / 3, { 1000, 1002 }), "1000.33")
  t.equal(label(0.15625, { 0, 1 }), "0.15625")
  t.equal(label(1000000.5, { 1000000, 1000002 }), "1000000.5")
end)
