-- Colour fields, against published values, the pictures of grids, and differences.
local nb = require "noisebox"
local field = nb.field
local x, y = field.x, field.y

local noise = nb.noise.fbm { octaves = 3, seed = 4 }
local other = nb.noise.simplex { seed = 9 }
local AREA = { size = { 70, 45 }, from = { 0.1, 0.2 }, to = { 5.3, 3.4 } }

local function at(color, space)
  local r, g, b, a = color:channels(space)
  return { r(0), g(0), b(0), a(0) }
end

local function examples()
  local ramped = noise:ramp("magma", { range = { -0.6, 0.6 } })
  local misty = field.rgb(other / 3 + 0.5, 0.2, noise / 3 + 0.5, other / 3 + 0.5)
  return {
    ramp = ramped,
    oklab_ramp = noise:ramp({ "blue", "#ffff0080", "black" }, { space = "oklab" }),
    cosine = noise:cosine_palette { frequency = { 1, 2, other }, amplitude = 0.4 },
    oklch = field.oklch(0.7 + noise / 5, 0.1, other * 180),
    linear_mix = ramped:mix(misty, other / 2 + 0.5),
    oklab_mix = misty:mix(ramped, noise + 0.5, { space = "oklab" }),
    srgb_mix = misty:mix("teal", noise + 0.5, { space = "srgb" }),
    layered = misty:over(ramped:with_alpha(0.5)),
    shaded = (other + 1) * ramped + "#102030",
    moved = ramped:warp(other, 0.5):rotate(1):scale(2, 3),
    palette = noise:ramp "temperate",
  }
end

nb.check("sRGB is decoded and encoded by the standard's curve", function(t)
  local linear = field.rgb(x, 0, 0):channels "linear"
  local back = (field.rgb(1, 1, 1) * x):channels()
  for level = 0, 1000 do
    local v = level / 1000
    local light = v <= 0.04045 and v / 12.92 or ((v + 0.055) / 1.055) ^ 2.4
    t.near({ linear(v), back(light) }, { light, v }, 1e-13)
  end
  t.equal(linear(0), 0)
  t.near(linear(0.5), 0.21404114, 1e-8)
end)

nb.check("Oklab agrees with the values that CSS gives for the primaries", function(t)
  for name, lab in pairs {
    red = { 0.62796, 0.22486, 0.12585, 1 },
    lime = { 0.86644, -0.23389, 0.17950, 1 },
    blue = { 0.45201, -0.03246, -0.31153, 1 },
    white = { 1, 0, 0, 1 },
  } do
    local r, g, b = nb.color.channels(name)
    t.near(at(field.color(name), "oklab"), lab, 1e-5, name)
    t.near(at(field.rgb(x + r, x + g, x + b), "oklab"), lab, 1e-5, name .. ", from fields")
    t.near(at(field.oklab(x + lab[1], lab[2], lab[3])), { r, g, b, 1 }, 5e-4, name .. ", back")
  end
  t.near(at(field.oklch(0.62796, 0.25768, x + 29.234)), { 1, 0, 0, 1 }, 5e-4)
  t.near(at(field.oklch(0.45201, 0.31321, 264.052)), { 0, 0, 1, 1 }, 5e-4)
end)

nb.check("a mix runs straight in its space, which is linear light by default", function(t)
  local black = field.color "black"
  t.near({ black:mix("white", x)(0.5) }, { 0.735357, 0.735357, 0.735357, 1 }, 1e-6)
  t.near({ black:mix("white", x, { space = "srgb" })(0.5) }, { 0.5, 0.5, 0.5, 1 }, 1e-15)
  -- A lightness of a half is an eighth of the light.
  t.near({ black:mix("white", x, { space = "oklab" })(0.5) }, { 0.388573, 0.388573, 0.388573, 1 }, 1e-6)
  for _, space in ipairs { "srgb", "linear", "oklab" } do
    local blend = field.color("#123456"):mix("#fedcba", x, { space = space })
    t.equal({ nb.color.rgb(blend(-3)), nb.color.rgb(blend(7)) }, { "#123456", "#fedcba" })
  end
  t.equal({ nb.lerp("red", "blue", x)(0.25) }, { field.color("red"):mix("blue", x)(0.25) })
end)

nb.check("a ramp of many stops runs straight between them, as one of few does", function(t)
  for _, count in ipairs { 5, 40, 256 } do
    local random, colors = nb.random(count), {}
    for i = 1, count do
      colors[i] = nb.color.rgb(random(), random(), random(), count == 40 and random() or 1)
    end
    for _, space in ipairs { "srgb", "oklab" } do
      local options = { range = { 1, count }, space = space }
      local ramped = x:ramp(colors, options)
      for i = 1, count - 1, count // 5 do
        local pair = x:ramp({ colors[i], colors[i + 1] }, { range = { i, i + 1 }, space = space })
        t.near({ ramped(i + 0.3) }, { pair(i + 0.3) }, 1e-5)
        t.near(ramped:gradient(i + 0.3, 0), pair:gradient(i + 0.3, 0), 1e-4)
      end
      t.equal({ nb.color.rgb(ramped(-9)), nb.color.rgb(ramped(999)) }, { colors[1], colors[count] })
      t.equal(ramped:is_opaque(), count ~= 40)
      t.equal((x / x):ramp(colors, options):sample({ size = 2 }):get(0, 0), "#00000000")
    end
  end
end)

nb.check("a transparent colour gives a blend none of its own", function(t)
  local fading = field.color("red"):mix("#00ff0000", x)
  t.near({ fading(0.75) }, { 1, 0, 0, 0.25 }, 1e-12)
  t.near({ fading(1) }, { 0, 1, 0, 0 }, 1e-12)
  -- By premultiplied sums: 0.5 * 0.2 of red and 0.5 * 0.6 of blue, over an alpha of 0.4.
  local blend = field.rgb(1, 0, 0, 0.2):mix(field.rgb(0, 0, 1, 0.6), x + 0.5)
  t.near(at(blend, "linear"), { 0.25, 0, 0.75, 0.4 }, 1e-12)
  t.near(
    at(field.rgb(1, 0, 0, x + 0.5):over(field.rgb(0, 0, 1, 0.5)), "linear"),
    { 2 / 3, 0, 1 / 3, 0.75 },
    1e-12
  )
  t.ok(field.rgb(1, 0, 0, x):over("white"):is_opaque() and not fading:is_opaque())
end)

nb.check("arithmetic is on light, which may pass 1 on the way", function(t)
  local orange = field.color "#ff8000"
  t.near(at(orange * 0.5, "linear"), { 0.5, 0.2158605 / 2, 0, 1 }, 1e-7)
  t.equal(nb.color.rgb((orange * (x + 4) / 4)(0)), "#ff8000")
  t.equal(nb.color.rgb(((x + 1) * "red" + "blue")(0)), "#ff00ff")
  t.equal(nb.color.rgb(("yellow" * field.color "#00ffff80")(0)), "#00ff0080")
  t.equal(nb.color.rgb((1 - field.color "blue")(0)), "#ffff00")
end)

nb.check("a mask chooses between colours", function(t)
  local chosen = x:select(field.oklch(0.62796, 0.25768, 29.234), "#0000ff40")
  t.equal({ nb.color.rgb(chosen(1)), nb.color.rgb(chosen(0)) }, { "#ff0000", "#0000ff40" })
  t.equal(nb.color.rgb(x:select("gold", "navy")(-1)), "#000080")
end)

nb.check("a ramp makes the picture that it makes of a grid", function(t)
  local holed = noise + (other:below(0.5):select(0, x * 0 / 0))
  for _, ramp in ipairs {
    "grey",
    "gray",
    "viridis",
    "magma",
    "inferno",
    "plasma",
    "coolwarm",
    "terrain",
    { "red" },
    { "#ff000000", "lime", "blue" },
    { { 0.2, "red" }, { 0.3, "white" }, { 0.9, "#00008080" } },
    { { 0, "red" }, { 0.5, "red" }, { 0.5, "blue" }, { 1, "blue" } },
  } do
    for _, range in ipairs { { -0.5, 0.5 }, { 0.7, -0.3 } } do
      local expected = holed:sample(AREA):image { ramp = ramp, range = range }
      t.within(holed:ramp(ramp, { range = range }):sample(AREA):difference(expected), 0, 1, nb.json(ramp))
    end
  end
  t.within(holed:sample(AREA):stats().voids, 100, 2000)
  t.equal(nb.color.rgb(x:clamp(2, 4):ramp { "black", "white", "red" }(3)), "#ffffff")
end)

nb.check("a landscape's palette has its sea below the middle, and its rules above", function(t)
  local land = x:ramp("temperate", { range = { -1, 1 } })
  t.equal(
    { nb.color.rgb(land(-1)), nb.color.rgb(land(0.09)), nb.color.rgb(land(1)) },
    { "#236c98", "#6f9e3e", "#f6f8fc" }
  )
end)

nb.check("a cosine palette follows its formula", function(t)
  local palette = x:cosine_palette {
    offset = { 0.5, 0.4, 0.3 },
    amplitude = 0.25,
    frequency = { 1, 2, 0.5 },
    phase = { 0, 0.25, 0.375 },
  }
  t.near({ palette(0.25) }, { 0.5, 0.4, 0.05, 1 }, 1e-15)
  t.near({ x:cosine_palette()(0) }, { 1, 0.25, 0.25, 1 }, 1e-15)
end)

nb.check("each move moves every channel", function(t)
  local deep = field.rgb(field.w / 9 + 0.5, noise, 0.3, field.z / 9 + 0.5):mix("gold", other)
  for name, given in pairs {
    scale = { 2, 3 },
    translate = { 1, 2, 3 },
    rotate = { 1, "y" },
    warp = { other, 1 },
    at = { y, x },
    cylinder = {},
    sphere = { 2 },
    torus = {},
  } do
    for _, space in ipairs { "srgb", "linear" } do
      local moved = { deep[name](deep, table.unpack(given)):channels(space) }
      local alpha = select(4, deep:channels(space))
      local red = deep:channels(space)
      t.equal(moved[1](0.3, 0.7), red[name](red, table.unpack(given))(0.3, 0.7))
      t.equal(moved[4](0.3, 0.7), alpha[name](alpha, table.unpack(given))(0.3, 0.7))
    end
  end
end)

nb.check("points, lists, images, ranges and gradients agree", function(t)
  for name, color in pairs(examples()) do
    local image = color:sample { size = AREA.size, from = AREA.from, to = AREA.to, bits = 16 }
    local grids, lows, highs = { image:channels() }, color:range()
    t.within(image:difference(color:sample(AREA)), 0, 1, name)
    local ground = x:sample(AREA)
    for i = 1, 44, 3 do
      local px, py = ground:position(i + 20, i)
      local values, lists, slopes =
        { color(px, py) }, { color:sample_points({ px }, { py }) }, { color:gradient(px, py) }
      local east, west = { color(px + 1e-7, py) }, { color(px - 1e-7, py) }
      for k, value in ipairs(values) do
        t.near({ grids[k]:get(i + 20, i), lists[k][1] }, { value, value }, 1e-4, name)
        t.ok(0 <= lows[k] and lows[k] <= value and value <= highs[k] and highs[k] <= 1, name)
        t.near(slopes[k][1], (east[k] - west[k]) / 2e-7, 1e-5, name)
      end
    end
  end
  local lows, highs = noise:ramp({ "#336600", "#996600" }):range()
  t.near({ lows, highs }, { { 0.2, 0.4, 0, 1 }, { 0.6, 0.4, 0, 1 } }, 1e-7)
end)

nb.check("light gets the nearest level of sRGB, even beside the border between two", function(t)
  for _, nudge in ipairs { -1e-3, 1e-3 } do
    local greys = field.rgb((x + 0.5 + nudge) / 255, 0, 0) * 1
    local image = greys:sample { size = { 255, 1 }, to = { 254, 0 } }
    for level = 0, 254 do
      t.equal(image:get(level, 0), ("#%02x0000"):format(nudge < 0 and level or level + 1))
    end
  end
  local wild = (field.color "#ff0100" * (x * 1e30)):sample { size = { 3, 1 }, from = { -1, 0 } }
  t.equal({ wild:get(0, 0), wild:get(1, 0), wild:get(2, 0) }, { "#000000", "#000000", "#ffff00" })
end)

nb.check("a colour field crosses from an answer, where it is judged and pictured", function(t)
  local exercises, patient = require "noisebox.check.exercise", { seconds = 600, mebibytes = 512 }
  local form = 'local nb = require "noisebox"\nreturn nb.noise.perlin():ramp("magma"):mix("red", %s):scale(2)'
  local exercise = nb.sketch({
    steps = {
      {
        exercise = {
          name = "tint",
          starter = form:format(0),
          solution = form:format(0.5),
          hints = { "Half." },
          check = function(own, answer, solution)
            own.same(answer, solution)
          end,
        },
      },
    },
  }).steps[1].exercise
  t.equal(exercises.judge(exercise, form:format "1 / 2", patient).result, "pass")
  t.ok(exercises.judge(exercise, exercise.starter, patient).detail:find "the red at")
  local view = require("noisebox.check.exercise.view").new(exercise)
  view:try(exercise.starter, patient)
  t.ok(view.pictures.target.image and view.pictures.theirs.image)
end)

nb.check("what the channels share is worked out once", function(t)
  local calls = 0
  local counted = field.from(function(px)
    calls = calls + 1
    return px % 1
  end, { range = { 0, 1 } })
  counted:ramp("viridis"):mix("red", counted):warp(y):sample { size = { 10, 7 } }
  t.equal(calls, 70)
end)

nb.check("a window of an image is that part of the whole", function(t)
  local color = examples().linear_mix
  local whole, part = color:sample { size = 300 }, color:sample { size = 300, window = { 270, 9, 21, 5 } }
  t.equal({ part:get(0, 0), part:get(20, 4) }, { whole:get(270, 9), whole:get(290, 13) })
end)

nb.check("mistakes are named", function(t)
  local red = field.color "red"
  t.equal({ tostring(red), nb.type(red) }, { "color field (2D, opaque)", "color field" })
  for message, mistake in pairs {
    ["abs is for a field of numbers"] = function()
      return red:abs()
    end,
    ["did you mean 'warp'"] = function()
      return red:wrap(1)
    end,
    ["warp: dx must be a field or a number, not a color field"] = function()
      return noise:warp(red)
    end,
    ["red must be a field or a number, not a color field; c:channels()"] = function()
      return field.rgb(red, 0, 0)
    end,
    ["divide by 255"] = function()
      return field.rgb(255, x, 0)
    end,
    ["f:ramp(...) colours a field"] = function()
      return noise:mix(red, 0.5)
    end,
    ["mix: t must be a field or a number"] = function()
      return red:mix("blue", red)
    end,
    ["did you mean 'blue'"] = function()
      return red:mix("bleu", 0.5)
    end,
    ['{ space = "oklab" }'] = function()
      return red:mix("blue", 0.5, "oklab")
    end,
    ["select: no must be a colour"] = function()
      return x:select(red, 0)
    end,
    ["its ramp needs a range"] = function()
      return x:ramp "magma"
    end,
    ["did you mean 'magma'"] = function()
      return noise:ramp "magam"
    end,
    ["must differ"] = function()
      return x:ramp("magma", { range = { 1, 1 } })
    end,
    ["or three for red, green and blue"] = function()
      return x:cosine_palette { phase = { 0, 1 } }
    end,
    ["colours have no order"] = function()
      return red < red
    end,
    ["cannot be negated"] = function()
      return -red
    end,
    ["bits must be one of 8, 16"] = function()
      return red:sample { size = 2, bits = 12 }
    end,
  } do
    t.fails(mistake, message)
  end
end)
