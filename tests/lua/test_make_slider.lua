-- Turning a number into a slider: the picture must stay, and the slider must do what changing the number did.
local Index = require "noisebox.source.index"
local Inference = require "noisebox.source.inference"
local Player = require "noisebox.sketch.player"
local literals = require "noisebox.source.literals"
local nb = require "noisebox"
local slider = require "noisebox.source.slider"
local source = require "noisebox.sketch.source"

local vocabulary = require("noisebox.source.vocabulary").new(require("noisebox.reference").api)
local HEAD = 'local nb = require "noisebox"\n'

local function split(text)
  local lines = {}
  for line in (text .. "\n"):gmatch "([^\n]*)\n" do
    lines[#lines + 1] = line
  end
  return lines
end

local function plan(lines, place)
  local index = Index.new(lines)
  index:read_to(#lines)
  local edits, outcome = slider.plan(Inference.new(index, vocabulary), literals.number_at(lines, place))
  local text = table.concat(lines, "\n")
  for _, edit in ipairs(edits or {}) do
    local function offset(at)
      return #table.concat(lines, "\n", 1, at.line) - #lines[at.line] + at.byte
    end
    text = text:sub(1, offset(edit.from)) .. edit.text .. text:sub(offset(edit.to) + 1)
  end
  return edits and text, outcome
end

-- The number is marked as in <<5>>.
local function convert(marked)
  local before = split(marked:match "^(.-)<<")
  return plan(split((marked:gsub("<<(.-)>>", "%1"))), { line = #before, byte = #before[#before] + 1 })
end

local function picture(text, settings)
  local result = assert(load(text, "=sketch", "t", setmetatable({}, { __index = _G })))()
  local player = Player.new(getmetatable(result) == "sketch" and result or source.showing(result))
  player:picture { 48, 32 } -- so that a stale cache would show
  player:apply(settings)
  return player:picture({ 48, 32 }):checksum()
end

local function image_of(field)
  return field .. ":sample({ size = 16, to = { 3, 3 } }):image { range = { -1, 1 } }"
end

-- Each has a text, what the new one must hold, and another value for the number.
local CASES = {}

CASES["in build"] = {
  [[
return nb.sketch {
  params = {
    nb.param.seed 'seed' -- a note
  },
  build = function(p)
    return IMAGE(nb.noise.fbm { seed = p.seed, octaves = <<3>> })
  end,
}
]],
  "nb.param.seed 'seed', -- a note\n    nb.param.integer(\"octaves\", 3, { 1, 10 }),\n  },",
  1,
}

CASES["in a build with no argument"] = {
  [[
return nb.sketch { build = function() return IMAGE(nb.noise.fbm { persistence = <<0.5>> }) end }
]],
  'params = { nb.param.number("persistence", 0.5, { 0, 1 }) }, build = function(p)',
  0.9,
}

CASES["in draw"] = {
  [[
return nb.sketch { draw = function(canvas) canvas:circle(20, 20, <<8>>) end }
]],
  "function(canvas, _, frame) canvas:circle(20, 20, frame.params.circle_radius)",
  12.5,
}

CASES["a negative one, under a name that hides p"] = {
  [[
return nb.sketch { build = function()
  local p = nb.noise.perlin()
  return IMAGE(p * <<-0.5>>)
end }
]],
  "p * settings.p_factor",
  1.0,
}

CASES["in a helper of a helper"] = {
  [[
local function ridge(f) return f:abs() * <<2>> end
local function land(options) return ridge(nb.noise.perlin(options)) end
return nb.sketch { build = function(p) return IMAGE(land { seed = 1 }) end }
]],
  "return ridge(p, nb.noise.perlin(options))",
  0.5,
}

CASES["in a cached function"] = {
  [[
local land = nb.cached(function() return nb.noise.perlin():scale(<<2>>) end)
return nb.sketch { build = function() return IMAGE(land()) end }
]],
  'number("scale", 2, { 0.25, 5 })',
  3.5,
}

CASES["in a helper that has the parameters"] = {
  [[
local function land(q) return nb.noise.perlin { seed = <<4>> } end
local function build(p) return IMAGE(land(p)) end
return nb.sketch { build = build }
]],
  "seed = q.seed",
  5,
}

CASES["a constant"] = {
  [[
local WIDTH, GAP = 9, <<3>>
return nb.sketch { draw = function(c, _, f) c:rect(GAP, GAP, WIDTH, 9) end }
]],
  "local WIDTH = 9\n",
  7,
}

CASES["at the top level, for build"] = {
  [[
-- The land.
local land = nb.noise.fbm { octaves = <<2>> }
local other = nb.noise.value()
local grid = land:sample { size = 8, to = { 3, 3 } }
grid:set(0, 0, 1)
return nb.sketch {
  build = function()
    return (grid + other(0, 0)):image()
  end,
}
]],
  "build = function(p)\n    -- The land.\n    local land",
  4,
}

CASES["at the top level, for draw"] = {
  [[
local image = IMAGE(nb.noise.fbm { octaves = <<2>> })
return nb.sketch { draw = function(canvas) canvas:image(image, 0, 0) end }
]],
  "local image = shared(frame.params)",
  4,
}

CASES["in a function that is passed on"] = {
  [[
local function wave(x) return math.sin(x * <<2.5>>) end
return nb.sketch { build = function() return IMAGE(nb.field.from(wave)) end }
]],
  "x * p.x_factor",
  1.5,
}

CASES["in a step"] = {
  [[
return nb.sketch {
  steps = { { title = 'a',
  build = function() return IMAGE(nb.noise.value { frequency = <<2>> }) end } },
}
]],
  "frequency = p.frequency",
  3.5,
}

CASES["in a script that returns a field"] = {
  [=[
local noise = nb.noise

local note = [[
 a]]
local land = noise.fbm { octaves = <<2>> } * math.random()
return land * #note
]=],
  "local noise = nb.noise\n\nreturn nb.sketch {\n",
  4,
}

CASES["beside a list of parameters from elsewhere"] = {
  [[
local function more() return { nb.param.number('octaves', 1) } end
return nb.sketch { params = more(), build = function() return IMAGE(nb.noise.fbm { octaves = <<2>> }) end }
]],
  "p.octaves_2",
  4,
}

CASES["in a step that is added to a list, by a function that makes builds"] = {
  [[
local steps = {}
local function showing(noise)
  return function() return IMAGE(noise { frequency = <<2>> }) end
end
steps[#steps + 1] = { title = "a", build = showing(nb.noise.value) }
return nb.sketch { steps = steps }
]],
  "return function(p) return",
  3,
}

for name, case in pairs(CASES) do
  nb.check("a number " .. name .. " becomes a slider", function(t)
    local marked = HEAD .. case[1]:gsub("IMAGE(%b())", image_of)
    local text, outcome = convert(marked)
    t.ok(text, outcome)
    t.ok(text:find(case[2], 1, true), text)
    local before, moved = picture((marked:gsub("<<(.-)>>", "%1"))), picture((marked:gsub("<<.->>", case[3])))
    t.ok(before ~= moved, "the number matters")
    t.equal(picture(text), before, text)
    t.equal(picture(text, { [outcome] = case[3] }), moved, text)
  end)
end

nb.check("a slider is named after what its number does", function(t)
  -- stylua: ignore
  for code, name in pairs {
    ["{ within = { 0.2, <<0.8>> } }"] = "within_high",
    ["{ within = { <<0.2>>, 0.8 } }"] = "within_low",
    ["{ weights = { 3, <<2>> } }"] = "weights_2",
    ["{ direction = { -1, <<2>>, 0 } }"] = "direction_y",
    ["{ frequency = 1 / <<210>> }"] = "frequency_divisor",
    ["{ frequency = <<3>> / 210 }"] = "frequency_factor",
    ["heights[<<2>>]"] = "heights_index",
  } do
    t.equal(select(2, convert(HEAD .. "return nb.sketch { build = function() return " .. code .. " end }")), name)
  end
end)

nb.check("it says why a number cannot be one", function(t)
  -- stylua: ignore
  for marked, reason in pairs {
    ["return nb.sketch { size = <<300>> }"] = "needed before any slider is set",
    ["local side = <<300>>\nreturn nb.sketch { size = side }"] = "line 3 needs 'side' before any slider is set",
    ["return nb.sketch { params = { nb.param.number('a', <<1>>) } }"] = "part of a parameter already",
    ["local n = <<1>>\nreturn nb.sketch { draw = function() n = n + 1 end }"] = "to keep its state",
    ["local n = <<2>> * math.random()\nreturn nb.sketch { build = function() return n end }"] = "math.random",
    ["n = <<2>>\nreturn nb.sketch { build = function() return n end }"] = "'n' is a global",
    ["local n = <<2>>\nreturn nb.sketch {}"] = "nothing that the sketch builds or draws uses it",
    ["return nb.sketch { steps = { { title = 'a', set = { a = <<1>> } } } }"] = "a slider that is there already",
    ["return nb.sketch { steps = { { title = 'a', exercise = { size = <<1>> } } } }"] = "an exercise",
    ["local s, n = {}, 0\nlocal m = <<1>>\ns[1] = { m }\nreturn nb.sketch { steps = s }"] = "line 4 needs 'm' before",
    ["local function f() return <<1>> end\nreturn nb.sketch { size = f() }"] = "line 3 calls 'f' where",
    ["local function f() return <<1>> end\nreturn nb.sketch { size = pcall(f) }"] = "line 3 passes 'f' on",
    ["print(<<1>>)"] = "returns nothing to show",
    ["return <<1>> +"] = "has an error",
  } do
    local text, outcome = convert(HEAD .. marked)
    t.ok(not text and outcome:find(reason, 1, true), marked .. ": " .. outcome)
  end
end)

nb.check("any number of a bundled example is refused, or leaves a text that compiles", function(t)
  local made = 0
  for _, name in ipairs { "curl-loop", "island" } do
    local lines = split(nb.read("scripts/examples/" .. name .. ".lua"))
    for line, text in ipairs(lines) do
      local byte = not text:find '["-]' and text:match "[ (]()%d"
      local changed = byte and plan(lines, { line = line, byte = byte })
      t.equal(changed and select(2, load(changed)) or nil, nil)
      made = made + (changed and 1 or 0)
    end
  end
  t.ok(made > 5, made .. " were made")
end)
