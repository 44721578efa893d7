-- Noise that comes back to where it began: tiles with no seam, and animations that loop perfectly.
local nb = require "noisebox"
local figure, noise, param = nb.figure, nb.noise, nb.param
local colors = figure.colors

local X, Y = nb.field.x, nb.field.y
local CELLS = 3 -- across a tile
local CLOUDS = { "#16386e", "#2f72b4", "#8fc0e6", "#ffffff" }

---@param p table
---@param period? integer
---@return nb.Field clouds A tile is the unit square.
local function clouds(p, period)
  return noise.fbm { seed = p.seed, frequency = CELLS, period = period, decorrelate = true }
end

---@param field nb.Field
---@return number ratio The mean step across a tile's edges, over the mean step between other neighbouring pixels.
local function seam_of(field)
  local tile = field:sample { size = 256, endpoint = false }
  local function step(a, b)
    return (a - b):abs():stats().mean
  end
  local across = step(tile:crop(0, 0, 1, 256), tile:crop(255, 0, 1, 256))
    + step(tile:crop(0, 0, 256, 1), tile:crop(0, 255, 256, 1))
  return across / 2 / step(tile:crop(0, 0, 255, 256), tile:crop(1, 0, 255, 256))
end

---@param field nb.Field
---@return number y The row of the tile whose two ends differ most.
local function worst_row(field)
  local worst, largest = 0.5, 1e-6 -- rounding must not choose the row
  for y = 0.2, 0.8, 0.01 do -- clear of the gold corners
    local step = math.abs(field(1, y) - field(0, y))
    if step > largest then
      worst, largest = y, step
    end
  end
  return worst
end

---Lays copies of the unit square side by side, over a chart along one row.
---@param canvas nb.Image
---@param field nb.Field
local function draw_tiled(canvas, field)
  local tiled, top, bottom = field:at(X % 1, Y % 1), figure.rows(canvas, 2, 1)
  local map = figure.map(
    canvas,
    top,
    tiled,
    { from = { 0, -0.1 }, to = { 3, 1.1 }, ramp = CLOUDS, range = { -0.3, 0.3 } }
  )
  for _, corner in ipairs { { 1, 0, 1, 1 }, { 2, 0, -1, 1 }, { 1, 1, 1, -1 }, { 2, 1, -1, -1 } } do
    local x, y, east, south = table.unpack(corner)
    local bracket = { x + 0.1 * east, y, x, y, x, y + 0.1 * south }
    map:line(bracket, { stroke = "#101820", width = 6, cap = "round" })
    map:line(bracket, { stroke = colors.gold, width = 3, cap = "round" })
  end
  local row, series = worst_row(field), {}
  map:line({ 0, row, 3, row }, { stroke = "#101820", width = 2, dash = { 6, 4 } })
  -- A curve for each tile, since one curve would bridge the jumps.
  local heights = field:at(X, row):sample({ size = { 257, 1 } }):values()
  for tile = 0, 2 do
    local xs = (X + tile):sample({ size = { 257, 1 } }):values()
    table.insert(series, { x = xs, y = heights, color = colors.blue })
  end
  local ends = { heights[#heights], heights[1] }
  for join = 1, 2 do
    local label = join == 1 and "join" or nil
    table.insert(series, { x = { join, join }, y = ends, color = colors.orange, width = 5, label = label })
    table.insert(series, { x = { join, join }, y = ends, color = colors.orange, kind = "dots", width = 4.5 })
  end
  local axes = { title = "Along the dashed line", x = { range = { 0, 3 }, ticks = { 0, 1, 2, 3 } } }
  figure.chart(canvas, bottom, series, axes)
end

---@type nb.Step[]
local steps = {}

steps[#steps + 1] = {
  title = "A square that does not tile",
  text = [[Cut a square out of noise and lay copies side by side, as a game does with a texture. The gold
    corners mark one tile.

    Its right edge and its left edge are unrelated places, so every join shows.]],
  ask = "How much larger is the step across a join than the step between other pixels?",
  answer = "More than five times, and the eye finds a straight line at once.",
  build = function(p)
    return clouds(p)
  end,
  draw = draw_tiled,
  check = function(t, field)
    local row = worst_row(field)
    t.measure("Jump on the dashed line", math.abs(field(1, row) - field(0, row)))
    t.within(seam_of(field), 5, math.huge, "Step at a join ÷ step elsewhere")
  end,
}

---@param field nb.Field
---@return nb.Field tile Fades into the copies of itself that lie one tile to the left and one above.
local function cross_faded(field)
  local across = field:mix(field:translate(1, 0), X)
  return across:mix(across:translate(0, 1), Y)
end

steps[#steps + 1] = {
  title = "The painter's cure",
  text = [[An image editor hides a seam by cross-fading: towards the right edge, blend in what lies just
    left of the tile, and likewise downwards. The edges then match.]],
  ask = "The seam has gone. What has it cost?",
  answer = "Contrast. The middle of the tile averages four unrelated noises, which halves its deviation.",
  build = function(p)
    local faded, plain = nb.grid.new(61, 1), nb.grid.new(61, 1)
    for copy = 1, 300 do
      local field = clouds { seed = nb.seed(p.seed, copy) }
      faded = faded + cross_faded(field):at(X, X):sample { size = { 61, 1 } } ^ 2
      plain = plain + field:at(X, X):sample { size = { 61, 1 } } ^ 2
    end
    return { tile = cross_faded(clouds(p)), kept = (faded / plain:stats().mean) ^ 0.5 }
  end,
  draw = function(canvas, model)
    local top, bottom = figure.rows(canvas, 5, 2)
    local view = { from = { 0, -0.1 }, to = { 3, 1.1 }, ramp = CLOUDS, range = { -0.3, 0.3 } }
    figure.map(canvas, top, model.tile:at(X % 1, Y % 1), view)
    figure.chart(canvas, bottom, { { y = model.kept:to_field():at(X, 0), color = colors.orange } }, {
      title = "Contrast kept along the diagonal, over 300 seeds",
      x = { range = { 0, 1 }, ticks = { { 0, "corner" }, { 0.5, "middle" }, { 1, "corner" } } },
      y = { range = { 0, 1.2 }, ticks = { 0, 0.5, 1 } },
    })
  end,
  check = function(t, model)
    t.near(model.tile(1, 0.3) - model.tile(0, 0.3), 0, 1e-12, "Step across a join")
    t.near(model.kept:crop(26, 0, 9, 1):stats().mean, 0.5, 0.12, "Share of contrast kept in the middle")
  end,
}

steps[#steps + 1] = {
  title = "Wrap the lattice instead",
  text = [[Noise is made from its lattice, so make the *lattice* repeat: after three cells, use the first
    gradients again. The next octave repeats after 6 of its cells, the next after 12, and all come round
    together.]],
  code = "noise.fbm { frequency = 3,\n            period = 3 }",
  ask = "Would this work with a lacunarity of 1.9?",
  answer = [[No: the second octave would need 5.7 cells, so noisebox refuses. With whole numbers, height
    and slope both match exactly.]],
  build = function(p)
    return clouds(p, CELLS)
  end,
  draw = draw_tiled,
  check = function(t, field)
    t.near(seam_of(field), 1, 0.45, "Step at a join ÷ step elsewhere")
    t.near({ field(1, 0.3), field:gradient(1, 0.3) }, { field(0, 0.3), field:gradient(0, 0.3) }, 1e-9)
    t.fails(function()
      noise.fbm { period = 3, lacunarity = 1.9 }
    end, "lacunarity")
  end,
}

---Where to read the noise, at a phase from 0 to 1 of the loop.
---@param p table
---@param phase number
---@param round boolean
---@return number x
---@return number y
local function walk(p, phase, round)
  if not round then return 2 * math.pi * p.radius * (phase - 0.5), 0.4 end
  return p.radius * math.cos(2 * math.pi * phase), 0.4 + p.radius * math.sin(2 * math.pi * phase)
end

steps[#steps + 1] = {
  title = "Walk in a circle",
  text = [[An animation reads noise $n$ along a path, as $t$ runs from 0 to 1. A straight path never comes
    home, so the loop jumps. Walk round a circle of radius $r$ instead.]],
  equation = "n(r cos 2πt, r sin 2πt)",
  ask = "The loop lasts four seconds whatever you do. So what does the radius change?",
  controls = { "radius" },
  answer = "How much happens in it. A longer path passes more hills, and still ends where it began.",
  build = function(p)
    return noise.simplex { seed = p.seed, frequency = 0.6 }
  end,
  draw = function(canvas, field, frame)
    local p, top, bottom = frame.params, figure.rows(canvas, 3, 2)
    local reach, series = math.max(3.4, 3.3 * p.radius), {}
    local map =
      figure.map(canvas, top, field, { from = { -reach, -1 }, to = { reach, 1.8 }, range = { -1, 2 } })
    for side, color in ipairs { colors.orange, colors.white } do
      local round, path = side == 2, {}
      for i = 0, 100 do
        path[2 * i + 1], path[2 * i + 2] = walk(p, i / 100, round)
      end
      map:line(path, { stroke = color, width = 2.5 })
      map:dots({ walk(p, frame.phase, round) }, { fill = color, radius = 7 })
      local function value(loops)
        return field(walk(p, loops % 1, round))
      end
      table.insert(
        series,
        { y = value, color = color, label = round and "circle" or "straight", samples = 1200 }
      )
      table.insert(series, { x = { frame.phase }, y = value, kind = "dots", color = color, width = 6 })
    end
    local axes =
      { title = "Two loops", x = { range = { -0.04, 1.99 }, ticks = { 0, 1 } }, y = { range = { -1, 1 } } }
    axes.marks = { { x = 1 } }
    figure.chart(canvas, bottom, series, axes)
  end,
  check = function(t, field, p)
    local function travelled(radius)
      local sum, at = 0, { radius = radius }
      for i = 1, 400 do
        sum = sum + math.abs(field(walk(at, i / 400, true)) - field(walk(at, (i - 1) / 400, true)))
      end
      return sum
    end
    t.measure(
      "Straight: jump as the loop restarts",
      math.abs(field(walk(p, 1, false)) - field(walk(p, 0, false)))
    )
    t.near(field(walk(p, 1, true)) - field(walk(p, 0, true)), 0, 1e-12, "Circle: jump as the loop restarts")
    t.measure("Circle: total rise and fall", travelled(p.radius))
    t.ok(travelled(2) > travelled(0.2))
  end,
}

steps[#steps + 1] = {
  title = "A tile that loops",
  text = [[For a moving picture, let time slide a slice through noise in three dimensions. With a period on
    each axis, it tiles in space *and* loops in time.

    **Record**, at the top, saves the whole figure as a GIF. For the tile alone, first press
    **Show one tile**.]],
  code = "dimensions = 3,\nperiod = { 3, 3, 2 }",
  ask = "Should a recording end with the frame at phase 1?",
  answer = [[No. It repeats phase 0 and would stutter, so `frame.phase` stops short.]],
  build = function(p)
    local settings = {
      seed = p.seed,
      frequency = CELLS,
      octaves = 3,
      persistence = 0.4,
      dimensions = 3,
      period = { CELLS, CELLS, 2 },
    }
    local light = 1 - 5 * noise.fbm(settings):abs()
    return function(phase, size)
      return light:sample { size = size or 320, z = 0.1 + phase * 2 / CELLS, endpoint = false }
    end
  end,
  draw = function(canvas, slice, frame)
    local look = {
      ramp = { { 0, "#0a3c64" }, { 0.6, "#1690b0" }, { 0.88, "#6fdce0" }, { 1, "#f4fffa" } },
      range = { -0.4, 1 },
    }
    if frame.params.one_tile then
      -- Stretched to the canvas, so that a recording of any shape tiles.
      local columns, rows = canvas:pixel_size()
      local width, height = canvas:size()
      canvas:image(
        slice(frame.phase, { columns, rows }):image(look),
        0,
        0,
        { width = width, height = height }
      )
      return
    end
    local top, bottom = figure.rows(canvas, 3, 1)
    local tile, tiled = slice(frame.phase):image(look), nb.image.new(960, 640)
    for k = 0, 5 do
      tiled:image(tile, k % 3 * 320, k // 3 * 320)
    end
    figure.map(canvas, top, tiled, { title = "Six copies of the tile" })
    for k, box in ipairs { figure.columns(bottom, 1, 1, 1, 1) } do
      local view = { title = "Phase " .. ({ "0", "1/3", "2/3", "1" })[k] }
      figure.map(canvas, box, slice((k - 1) / 3):image(look), view)
    end
  end,
  check = function(t, slice)
    t.near((slice(1) - slice(0)):abs():stats().max, 0, 1e-4, "Phases 0 and 1 differ by")
    t.within(slice(0.5):correlation(slice(0)), -1, 0.6, "Correlation of phases 0 and ½")
  end,
}

return nb.sketch {
  title = "Tiles and loops",
  duration = 4,
  params = {
    param.seed("seed", 7),
    param.number(
      "radius",
      1,
      { min = 0.2, max = 2, step = 0.05, help = "Of the circle that is walked, in cells" }
    ),
    param.toggle(
      "one_tile",
      false,
      { label = "Show one tile", help = "Fills the picture with it, for recording" }
    ),
  },
  steps = steps,
}
