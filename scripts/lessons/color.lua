-- Colour: ramps and palettes, and why the numbers on a screen are the wrong ones to blend.
local nb = require "noisebox"
local param, colors, X = nb.param, nb.figure.colors, nb.field.x

-- A screen's numbers (sRGB) are not amounts of light. These convert one channel, from 0 to 1.
local function to_light(v)
  return v <= 0.04045 and v / 12.92 or ((v + 0.055) / 1.055) ^ 2.4
end

local function to_screen(light)
  return light <= 0.0031308 and 12.92 * light or 1.055 * light ^ (1 / 2.4) - 0.055
end

-- A cosine palette is one wave in each channel, each a little behind the last.
local function waves(t, p)
  return t:cosine_palette { frequency = p.waves, phase = { 0, p.lag, 2 * p.lag } }
end

local function blend(from, to, t, space)
  return nb.field.color(from):mix(to, t, { space = space })
end

local function clouds(p)
  return nb.noise.fbm { seed = p.seed, octaves = 5, decorrelate = true }
end

local params = {
  param.seed("seed", 11),
  param.number("reach", 0.7, { 0.1, 0.7, step = 0.01, help = "The ramp runs from minus this to plus this" }),
  param.number("waves", 1, { 0.25, 4, step = 0.05, help = "For each unit of the value" }),
  param.number("lag", 0.12, { 0, 0.5, step = 0.01, help = "Of each channel behind the last, in turns" }),
  param.number("grey", 0.5, { 0, 1, step = 0.005, help = "The screen's number for the patch" }),
  param.color("first", "#ff0000"),
  param.color("second", "#00ff00"),
  param.number("chroma", 0.12, { 0, 0.12, step = 0.01, help = "How far the hues are from grey" }),
}

---@type nb.Step[]
local steps = {}

local WIDE = { size = 200, from = { 0.37, 0.61 }, to = { 30.19, 30.43 } }
local STRIP = { to = { 1, 0.01 }, fill = true }
local SPACES = { srgb = "sRGB", linear = "Linear light", oklab = "Oklab" }

-- Green gives most of the light that the eye responds to.
local function luminance(color)
  local r, g, b = color:channels "linear"
  return 0.2126 * r + 0.7152 * g + 0.0722 * b
end

local function lightness(color)
  return (color:channels "oklab")
end

steps[#steps + 1] = {
  title = "From a number to a colour",
  text = [[A **ramp** is a row of colours, and the noise's value picks a place along it. This noise never
    passes ±0.71, so try that as the range.]],
  code = 'f:ramp("magma",\n  { range = { -0.7, 0.7 } })',
  ask = "How much of the picture will use the ramp's two outer quarters?",
  try = { { "Fit it to the values", reach = 0.3 } },
  controls = { "reach" },
  answer = [[About one part in 300. Noise keeps near 0, so it looks dull. Fit the ramp to the values that
    really occur, and let the rare ones clip.]],
  figure = function(_, p)
    local function color(value)
      return nb.color.ramp("magma", 0.5 + value / (2 * p.reach))
    end
    local values =
      { title = "The values, in their colours", histogram = clouds(p):sample(WIDE), secret = true }
    values.x, values.color, values.marks = { -0.7, 0.7 }, color, { { x = -p.reach }, { x = p.reach } }
    local picture = clouds(p):ramp("magma", { range = { -p.reach, p.reach } })
    return {
      { map = picture },
      { map = X:ramp("magma", { range = { 0, 1 } }), look = STRIP },
      values,
      shares = { 8, 1, 4 },
    }
  end,
  check = function(t, _, p)
    local sizes = clouds(p):abs():sample(WIDE)
    t.measure("Share in the outer quarters", sizes:above(p.reach / 2):stats().mean)
    t.measure("Share that is clipped", sizes:above(p.reach):stats().mean)
    t.within(sizes:above(0.35):stats().mean, 0.002, 0.005)
    t.near(select(2, clouds(p):range()), 0.71, 0.005)
  end,
}

steps[#steps + 1] = {
  title = "A palette from three waves",
  text = [[A **cosine palette** needs no list of colours. Red, green and blue each follow a wave, and each
    wave lags behind the last. It has no ends and no corners, and a shader can work it out in one line.]],
  equation = "0.5 + 0.5 cos(2π (waves · t + phase))",
  ask = "What will you see when the lag is 0?",
  try = { { "No lag", lag = 0 }, { "A third", lag = 0.33 }, { "Agate", lag = 0.08, waves = 3 } },
  controls = { "lag", "waves" },
  answer = "Only greys, since the three channels are then equal. A lag of a third goes through every hue.",
  figure = function(_, p)
    local r, g, b = waves(X, p):channels()
    local curves =
      { { y = r, color = "#ff6b6b" }, { y = g, color = colors.green }, { y = b, color = colors.blue } }
    local chart = { title = "Red, green and blue, against $t$", chart = curves, x = { 0, 1 }, y = { 0, 1 } }
    return {
      { map = waves(clouds(p) + 0.25, p) },
      { map = waves(X, p), look = STRIP },
      chart,
      shares = { 8, 1, 4 },
    }
  end,
  check = function(t, _, p)
    local function spread(palette)
      local r, g, b = waves(X, palette):channels()
      return (r:max(g):max(b) - r:min(g):min(b)):sample({ size = { 400, 1 } }):stats().max
    end
    t.measure("Channels differ by up to", spread(p))
    t.equal(spread { waves = p.waves, lag = 0 }, 0)
    t.near(select(2, waves(X, p)(0.3)), 0.5 + 0.5 * math.cos(2 * math.pi * (p.waves * 0.3 + p.lag)), 1e-12)
  end,
}

local function stripes_round(grey)
  return function(map, canvas)
    local rows = math.ceil(map.box[4] * select(3, canvas:pixel_size()))
    local lines = (nb.field.y % 2):sample({ size = { 1, rows }, to = { 1, rows }, endpoint = false }):image()
    local height = rows / select(3, canvas:pixel_size())
    canvas:image(lines, map.box[1], map.box[2], { width = map.box[3], height = height, smooth = false })
    map:circle(2, 2, 1.3, { fill = nb.color.rgb(grey, grey, grey), stroke = "#00000000" })
  end
end

steps[#steps + 1] = {
  title = "Half of white",
  text = [[Every other row of pixels is white, and the rest are black. So the stripes give exactly *half* of
    white's light. The disc is a plain grey, where 0 is black and 1 is white.]],
  ask = "Which grey will match the stripes? Lean back and squint, then move the slider.",
  controls = { "grey" },
  answer = [[About 0.735. The grey 0.5 gives only 21% of the light. A screen's numbers, called **sRGB**, are
    spaced closely in the dark, where the eye notices small steps.]],
  figure = function(_, p)
    local curve =
      { title = "Light, against the screen's number", chart = { y = to_light, color = colors.gold } }
    curve.x, curve.y, curve.marks, curve.secret = { 0, 1 }, { 0, 1 }, { { y = 0.5 }, { x = p.grey } }, true
    return { { diagram = stripes_round(p.grey), fill = true }, curve, shares = { 3, 2 } }
  end,
  check = function(t, _, p)
    t.near(luminance(nb.field.rgb(p.grey, p.grey, p.grey))(0), to_light(p.grey), 1e-7, "The disc's light")
    t.near({ to_screen(0.5), to_light(0.5) }, { 0.735, 0.214 }, 0.001)
  end,
}

-- The same noise blends two colours in each space, over a chart of something measured along the blend.
local function compared(p, spaces, measure, title)
  local figure = { compare = { title = title, x = { 0, 1 }, y = { 0, 1 }, secret = title } }
  for i, space in ipairs(spaces) do
    local picture = blend(p.first, p.second, 0.5 + 1.6 * clouds(p), space)
    figure[i] = {
      title = SPACES[space],
      map = picture,
      to = { 3, 3 },
      curve = measure(blend(p.first, p.second, X, space)),
    }
  end
  return figure
end

steps[#steps + 1] = {
  title = "The muddy middle",
  text = [[The obvious way to blend two colours is to blend their numbers, as on the left. On the right they
    are turned into light, blended, and turned back. That is what `mix` does unless you tell it otherwise.]],
  ask = "Half way from red to green, how much of the right side's light does the left side have?",
  try = {
    { "Pink and cyan", first = "#ff0080", second = "#00d0ff" },
    { "Close colours", first = "#e08040", second = "#c0a060" },
  },
  controls = { "first", "second" },
  answer = [[43%. Both channels are at 0.5, which gives 21% of the light where there should be 50%. Colours
    that are close together lose almost nothing.]],
  figure = function(_, p)
    return compared(p, { "srgb", "linear" }, luminance, "Light along the blend")
  end,
  check = function(t, _, p)
    local function kept(from, to)
      local light = luminance(blend(from, to, 0.5, "linear"))(0)
      return light > 0 and luminance(blend(from, to, 0.5, "srgb"))(0) / light or 1
    end
    t.within(kept(p.first, p.second), 0, 1 + 1e-7, "Light half way, left ÷ right")
    t.near(kept("red", "lime"), 0.43, 0.005)
    t.within(kept("#e08040", "#c0a060"), 0.98, 1)
  end,
}

steps[#steps + 1] = {
  title = "Steps that look even",
  set = { first = "#000030", second = "#ffffff" },
  text = [[Linear light is right for things that really mix, such as mist and soft edges. But the eye does not
    see light in proportion. **Oklab** is a space in which equal steps *look* about equal.]],
  code = 'a:mix(b, t, { space = "oklab" })',
  ask = "From black to white in linear light, how light does the half-way point look, from 0 to 1?",
  try = {
    { "Black and white", first = "#000000" },
    { "Blue and yellow", first = "#0000ff", second = "#ffff00" },
  },
  answer = [[0.79, which is why the dark parts have almost gone. For a gradient that should look even, use
    Oklab.]],
  figure = function(_, p)
    return compared(p, { "linear", "oklab" }, lightness, "Lightness along the blend")
  end,
  check = function(t, _, p)
    local even = lightness(blend(p.first, p.second, X, "oklab"))
    t.measure("Half way, in linear light", lightness(blend(p.first, p.second, 0.5, "linear"))(0))
    t.near(even(0.5), (even(0) + even(1)) / 2, 1e-9, "Half way, in Oklab")
    t.near(lightness(blend("black", "white", 0.5, "linear"))(0), 0.79, 0.005)
  end,
}

local function rainbows(t, p)
  local bright = (t % 1):ramp { "red", "yellow", "lime", "cyan", "blue", "magenta", "red" }
  return bright, nb.field.oklch(0.75, p.chroma, 30 + 360 * t)
end

steps[#steps + 1] = {
  title = "Hue without lightness",
  text = [[Oklab can also be given as lightness, chroma and hue, which is called **Oklch**. On the left the
    noise picks from the screen's brightest hues. On the right it turns only Oklch's hue.]],
  code = "nb.field.oklch(0.75, 0.12, 360 * f)",
  ask = "Print both in black and white. What is left of each?",
  controls = { "chroma" },
  answer = [[The left has bright and dark bands that are not in the noise: its blue has lightness 0.45, and
    its yellow 0.97. The right is one flat grey, so lightness is free to show something else.]],
  figure = function(_, p)
    local bright, level = rainbows(1.2 * clouds(p) + 0.5, p)
    local shown = { { title = "The brightest hues", map = bright }, { title = "Oklch", map = level } }
    local function printed(color)
      local stats = lightness(color):sample({ size = 80, to = { 4, 4 } }):stats()
      local function label(map)
        map:label(("%.2f to %.2f"):format(stats.min, stats.max), 2, 2)
      end
      return { map = nb.field.oklab(lightness(color), 0, 0), draw = label }
    end
    return { shown, { printed(bright), printed(level), secret = "Their lightness" } }
  end,
  check = function(t, _, p)
    local function as_shown(color) -- from the screen's numbers, so that any clipping counts
      return lightness(nb.field.rgb(color:channels())):sample({ size = { 601, 1 } }):stats()
    end
    local bright, level = rainbows(X, p)
    bright, level = as_shown(bright), as_shown(level)
    t.measure("Spread of lightness, left", bright.max - bright.min)
    t.near(level.max - level.min, 0, 1e-5, "Spread of lightness, right")
    t.near({ bright.min, bright.max }, { 0.45, 0.97 }, 0.005)
  end,
}

steps[#steps + 1] = {
  title = "Your own blend",
  text = [[The starter blends one channel's numbers, from `a` to `b`, and so turns red and green to mud. Blend
    their light instead.

    Below is the light that a number $v$ gives. You will need the way back too.]],
  code = "-- up to 0.04045\nv / 12.92\n-- above that\n((v + 0.055) / 1.055) ^ 2.4",
  exercise = {
    name = "blend",
    starter = [[
      return function(a, b, t)
        return a + (b - a) * t
      end]],
    solution = [[
      local function light(v)
        return v <= 0.04045 and v / 12.92 or ((v + 0.055) / 1.055) ^ 2.4
      end
      return function(a, b, t)
        local mixed = light(a) + (light(b) - light(a)) * t
        return mixed <= 0.0031308 and 12.92 * mixed or 1.055 * mixed ^ (1 / 2.4) - 0.055
      end]],
    hints = {
      "There are three stages: turn `a` and `b` into light, blend those, and turn the result back.",
      "To go back, undo each operation in reverse order. The opposite of `^ 2.4` is `^ (1 / 2.4)`.",
      "Light up to 0.0031308 goes back as `12.92 * light`, and more as `1.055 * light ^ (1 / 2.4) - 0.055`.",
    },
    check = function(t, answer, solution)
      t.near(answer(0, 1, 0.5), to_screen(0.5), 1e-5)
      t.same(answer, solution, { { 0, 1 }, { 0, 1 }, { 0, 1 } }, { tolerance = 1e-5 })
      t.same(answer, solution, { { 0, 0.06 }, { 0, 0.06 }, { 0, 1 } }, { tolerance = 1e-5 })
    end,
    picture = {
      of = function(answer)
        local stops = {}
        for i = 0, 32 do
          stops[i + 1] = nb.color.rgb(answer(1, 0, i / 32), answer(0, 1, i / 32), 0)
        end
        return clouds({ seed = 11 }):ramp(stops, { range = { -0.3, 0.3 } })
      end,
    },
  },
}

return nb.sketch { title = "Colour", params = params, steps = steps }
