-- Figures: boxes that fill their area, and maps whose coordinates agree with their pictures.
local nb = require "noisebox"
local figure = nb.figure

local BLACK_TO_WHITE = { "#000000", "#ffffff" }

local function gray_at(canvas, map, x, y)
  x, y = map:to_canvas(x, y)
  return (nb.color.channels(canvas:get(x // 1, y // 1)))
end

nb.check("rows and columns share a box out, with gaps", function(t)
  t.equal({ figure.rows({ 10, 20, 100, 312 }, 2, 1) }, { { 10, 20, 100, 200 }, { 10, 232, 100, 100 } })
  t.equal({ figure.columns(nb.image.new(236, 74), 1, 1) }, { { 12, 12, 100, 50 }, { 124, 12, 100, 50 } })
  t.fails(function()
    figure.rows({ 0, 0, 10, 10 }, 1, 0)
  end, "each share")
end)

nb.check("tiles follow the shapes of the area and of the pictures", function(t)
  t.equal(figure.tiles({ 0, 0, 412, 200 }, 2)[2], { 212, 0, 200, 200 })
  t.equal(figure.tiles({ 0, 0, 200, 412 }, 2)[2], { 0, 212, 200, 200 })
  t.equal(figure.tiles({ 0, 0, 412, 212 }, 2, 10)[2], { 0, 112, 412, 100 })
  t.equal(figure.tiles({ 0, 0, 412, 412 }, 4)[3], { 0, 212, 200, 200 })
end)

nb.check("a map shows each value at its own coordinates, at any display scale", function(t)
  for _, scale in ipairs { 1, 2 } do
    local canvas = nb.image.new(300 * scale, 200 * scale, { scale = scale })
    local view =
      { from = { -1, 0 }, to = { 1, 2 }, ramp = BLACK_TO_WHITE, range = { 0, 1 }, title = "A spot" }
    local map = figure.map(canvas, canvas, nb.field.distance(0.5, 1.5):below(0.05), view)
    local x, y = map:to_canvas(0.5, 1.5)
    t.equal(canvas:get(scale * x // 1, scale * y // 1), "#ffffff")
    t.equal(canvas:get(scale * (x + 8) // 1, scale * y // 1), "#000000")
    t.near({ map:from_canvas(x, y) }, { 0.5, 1.5 }, 1e-12)
    t.ok(map.from[1] < -1 and map.to[1] > 1 and math.abs(map.from[2]) < 1e-9)
  end
end)

nb.check("a field that is drawn again follows its new options", function(t)
  local canvas, field = nb.image.new(100, 100), nb.field.constant(1)
  for _, high in ipairs { 1, 2, 1 } do
    local map = figure.map(canvas, canvas, field, { ramp = BLACK_TO_WHITE, range = { 0, high } })
    t.near(gray_at(canvas, map, 2, 2), 1 / high, 0.01)
  end
end)

nb.check("relief lights slopes that face the top left, and leaves water flat", function(t)
  local canvas, cone = nb.image.new(200, 200), 1 - nb.field.distance(2, 2)
  local map = figure.map(canvas, canvas, cone, { ramp = { "#808080", "#808080" }, relief = 1, level = 0 })
  t.ok(gray_at(canvas, map, 1.6, 1.6) > 0.55 and gray_at(canvas, map, 2.4, 2.4) < 0.45)
  t.near(gray_at(canvas, map, 3.2, 3.2), 0.5, 0.01)
end)

nb.check("marks land where they are put, and stay inside the map", function(t)
  local canvas = nb.image.new(200, 200)
  local map = figure.map(
    canvas,
    { 40, 40, 120, 120 },
    nb.field.constant(0),
    { ramp = { "#000000", "#000000" } }
  )
  map:arrow(1, 1, 2, 0, { width = 4 })
  map:dots { 1, 3 }
  map:line({ -9, 2, 9, 2 }, { width = 4 })
  map:overlay(
    nb.grid.new(2, 2, { value = 1, from = { 3, 3 }, to = { 9, 9 } }),
    { ramp = BLACK_TO_WHITE, range = { 0, 1 } }
  )
  for _, case in ipairs {
    { 2, 1, 1 },
    { 3.3, 1, 0 },
    { 1, 3, 1 },
    { 0.2, 2, 1 },
    { 3.5, 3.5, 1 },
    { 2.5, 3.5, 0 },
  } do
    t.near(gray_at(canvas, map, case[1], case[2]), case[3], 0.01)
  end
  t.equal({ canvas:get(20, 100), canvas:get(180, 180) }, { "#00000000", "#00000000" })
end)
