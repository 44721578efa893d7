-- Fields as source code, as far as noisebox can judge that alone. tests/code has the proof in every language.
local kinds = require "noisebox.code.noise.kinds"
local languages = require "noisebox.code.languages"
local nb = require "noisebox"
local primitives = require "noisebox.code.steps.primitives"
local sources = require "noisebox.code.steps.sources"
local support = require("noisebox.native").support
local text = require "noisebox.code.writing.text"

local CONSTANTS = support.constants()
local x, y = nb.field.x, nb.field.y

local function loaded(field)
  return assert(load(field:code { language = "lua", name = "f" }))()
end

local function expect_same(t, field, what)
  local module = loaded(field)
  for _, far in ipairs { 0, 1e9 } do
    local point = { table.unpack({ far + 0.3, 1.7 - far, far - 2.2, 0.9 }, 1, field:dimensions()) }
    t.equal(module.f(table.unpack(point)), field(table.unpack(point)), what)
    t.equal(module.f_gradient(table.unpack(point)), (field:gradient(table.unpack(point))), what)
  end
end

nb.check("every primitive has a description, or is dealt with by name", function(t)
  local by_name = text.set "coordinate callback copy"
  for _, name in ipairs(CONSTANTS.primitives) do
    t.ok(primitives[name] or sources[name] or by_name[name], name)
  end
end)

nb.check("every kind, sum and option gives the host's bits", function(t)
  for _, kind in ipairs(CONSTANTS.kinds) do
    t.ok(kinds[kind], kind)
    expect_same(t, nb.noise[kind] { seed = 3, dimensions = 3 }, kind)
  end
  for _, name in ipairs(CONSTANTS.sums) do
    expect_same(t, nb.noise[name] { octaves = 3, persistence = 0.6, decorrelate = true }, name)
  end
  for _, fade in ipairs(CONSTANTS.fades) do
    expect_same(t, nb.noise.perlin { fade = fade }, fade)
  end
  for _, metric in ipairs(CONSTANTS.metrics) do
    expect_same(t, nb.noise.cellular { distance = metric }, metric)
  end
  for _, output in ipairs(CONSTANTS.outputs) do
    expect_same(t, nb.noise.cellular { output = output, dimensions = output:find "_[zw]" and 4 or 2 }, output)
  end
end)

nb.check("the proof's random graphs use every operation on fields", function(t)
  local graphs, elsewhere =
    nb.read "../code/graphs.lua", text.set "constant coordinate input seed noise surface volume callback"
  for _, name in ipairs(CONSTANTS.operations) do
    local is_internal = name == "octave"
      or name == "add_octave"
      or name == "frequency"
      or name == "derivative"
    t.ok(graphs:find('{ "' .. name .. '"', 1, true) or elsewhere[name] or is_internal, name)
  end
end)

nb.check("a file holds only the helpers that it needs", function(t)
  local source = (x * y + 1):code()
  t.ok(not source:find "hash" and not source:find "floor" and select(2, source:gsub("\n", "")) < 70)
  t.ok(not (nb.noise.perlin {}:abs() ^ 1.5):code():find "exact_pow", "the system's power will do")
  t.ok(nb.noise.perlin {}:at(x * (y:abs() ^ 1.5), y):code():find "exact_pow", "but not before a noise")
end)

nb.check("a derivative is exported, with no gradient, and the header says why", function(t)
  local field = nb.noise.simplex {}:derivative "x"
  t.equal(loaded(field).f(0.3, 0.4), field(0.3, 0.4))
  t.equal(loaded(field).f_gradient, nil)
  t.ok(field:code():find "no function for the gradient, because the field holds a derivative")
end)

nb.check("a Lua function is refused by its line", function(t)
  local line = tonumber(support.place():match "%d+$") + 1
  local ok, problem = pcall(x.code, x + nb.field.from(function()
    return 0
  end))
  t.ok(not ok and problem:find("the function at .*test_code.lua:" .. line .. " cannot be exported"), problem)
end)

nb.check("a language or an option that does not exist is refused", function(t)
  t.ok(select(2, pcall(x.code, x, { language = "javascript" })):find "language cannot be 'javascript'")
  t.ok(select(2, pcall(x.code, x, { nmae = "a" })):find "did you mean 'name'")
end)

nb.check("numbers are written in the fewest digits that read back the same", function(t)
  t.equal(
    { text.real(0.1), text.real(3), text.real(1e21), text.real(-1e-7) },
    { "0.1", "3.0", "1e21", "-1e-7" }
  )
  local random = nb.random(1)
  for _ = 1, 500 do
    local number = random:normal() * 10.0 ^ random:integer(-300, 300)
    t.equal(tonumber(text.real(number)), number)
  end
end)

nb.check("a title stays in its comment, in every language", function(t)
  local title = "a\nb\r*/ ??/ \u{2028}\u{202E}\0\255 </script>" .. (" word\\"):rep(60)
  for _, name in ipairs(languages.NAMES) do
    local source, mark = x:code { language = name, title = title }, languages.load(name).comment
    t.ok(utf8.len(source) and not source:find "[%z\r]" and not source:find "\226\128", name)
    t.ok(not source:find(mark .. "[^\n]*\\\n") and not source:find "%?%?/" and not source:find "</", name)
    for line in source:gmatch "[^\n]*word[^\n]*" do
      t.equal(line:sub(1, #mark + 1), mark .. " ")
    end
  end
end)

nb.check("any name becomes an identifier of its own", function(t)
  for name, identifier in pairs {
    ["my hills"] = "my_hills",
    ["3d"] = "field_3d",
    ["end"] = "end_field",
    ["é"] = "u00e9",
    [""] = "field",
  } do
    t.ok(assert(load(x:code { language = "lua", name = name }))()[identifier], name)
  end
end)

nb.check("a graph of thousands of steps stays within Lua's limits", function(t)
  local field = x
  for i = 1, 1000 do
    field = (field * 0.5 + field:abs() * 0.25):min(y + i)
  end
  expect_same(t, field)
end)

nb.check("no helper of one file can be the function of another, whose name begins the same", function(t)
  local field = nb.noise.fbm({}):min(x % 2):mix(nb.noise.cellular {}, y)
  local public = text.set "cave_gradient cave_fill cave_far cave_far_gradient"
  for _, name in ipairs { "c", "glsl", "hlsl", "wgsl", "godot" } do
    for identifier in field:code({ language = name, name = "cave" }):gmatch "%f[%w_]cave_[%w_]+" do
      t.ok(public[identifier], identifier)
    end
  end
end)

nb.check("any word in the code can be the name of the field and of an input", function(t)
  local function made(name)
    local field = nb.noise.white { seed = nb.input.seed("the seed", 1) } * nb.input.number(name, 3, { 0, 5 })
    return field:code { language = "lua", name = name }, field(0.3, 0.4)
  end
  local words = made("n"):gsub("%-%-[^\n]*", ""):gsub("[^%a_]+", " ")
  for word in pairs(text.set(words)) do
    local source, expected = made(word)
    local module, name = assert(load(source))(), source:match "module%.([%w_]+)_settings" or "module"
    t.equal(module[name](module[name .. "_settings"](), 0.3, 0.4), expected, word)
  end
end)

nb.check("settings refuse a grid of the wrong size, and a name that they do not have", function(t)
  local grid = x:sample { size = { 65, 64 } }
  local field = grid:to_field() * nb.input.number("gain", 1)
  local settings = loaded(field).f_settings
  t.ok(settings { grid = grid:values(), gain = 2 })
  t.ok(select(2, pcall(settings, { grid = { 1, 2 } })):find "grid must hold 4160 samples")
  t.ok(select(2, pcall(settings)):find "grid must hold 4160 samples")
  t.ok(select(2, pcall(settings, { grid = grid:values(), gian = 2 })):find "no setting named gian")
  for language, check in pairs {
    c = "grid[4160]",
    js = "length !== 4160",
    csharp = "Length != 4160",
    gdscript = "size() == 4160",
  } do
    t.ok(field:code({ language = language }):find(check, 1, true), language)
  end
end)

nb.check("a hundred inputs work, and more are refused", function(t)
  local field = x
  for i = 1, 100 do
    field = field + nb.input.number("n" .. i, i)
  end
  local module = loaded(field)
  t.equal(module.f(module.f_settings { n100 = 0 }, 1, 0), 4951)
  t.ok(select(2, pcall(x.code, field + nb.input.number("more", 0))):find "at most 100 inputs")
end)

nb.check("a header's remark is not broken across lines of code", function(t)
  local source = nb.input.number("n", 1):code { language = "lua", name = "rolling_hills" }
  t.ok(source:find "%-%- a list of width %* height numbers\n")
end)

nb.check("C keeps the host's order for a noise whose last bit could grow", function(t)
  local noise = nb.noise.perlin { seed = 3 }
  local function is_fused(field)
    return field:code({ language = "c" }):find "quick_ramp" ~= nil
  end
  t.ok(is_fused(noise), "by itself")
  t.ok(is_fused((noise * 40 + 3):abs():max(5)), "scaled a little")
  t.ok(not is_fused(noise * 1e4), "scaled a lot")
  t.ok(not is_fused(noise * nb.field.x), "scaled without limit")
  t.ok(not is_fused(noise:floor() + noise), "under a floor")
  t.ok(not is_fused(noise:above(0)), "under a mask")
  t.ok(not is_fused(noise:warp(noise, 0)), "as a coordinate")
end)

nb.check("a JavaScript setting is not named after what every object inherits", function(t)
  for _, name in ipairs { "constructor", "toString", "value_of" } do
    local source = (x * nb.input.number(name, 2)):code { language = "js", name = "f" }
    local setting = assert(source:match "function f_settings%({ ([%w_]+) = 2")
    t.ok(not ({ constructor = true, toString = true, valueOf = true })[setting], setting)
  end
end)
