-- Run-time inputs. tests/code runs the same cases in every general language.
local nb = require "noisebox"

local cases = assert(load(nb.read "../code/inputs.lua"))()
local perlin = nb.noise.perlin { seed = 5 }

local function loaded(field)
  return assert(load(field:code { language = "lua", name = "f" }))()
end

local function point_for(field, i)
  return table.unpack({ 0.37 * i - 9, 4 - 0.61 * i, 0.2 * i, -0.45 * i }, 1, field:dimensions())
end

nb.check("here an input has the bits of its default", function(t)
  for _, case in ipairs(cases) do
    local field, plain, sampling = case.field, case.plain, { size = 24, from = { -2, -3 }, to = { 5, 4 } }
    t.equal({ field(point_for(field, 1)) }, { plain(point_for(field, 1)) }, case.name)
    t.equal(field:sample(sampling):checksum(), plain:sample(sampling):checksum(), case.name)
    if nb.type(field) == "field" then
      t.equal({ field:gradient(point_for(field, 2)) }, { plain:gradient(point_for(field, 2)) }, case.name)
      t.equal({ field:range() }, { plain:range() }, case.name)
    end
  end
  local grid, gain = perlin:sample { size = 16 }, nb.input.number("gain", 0.1)
  t.equal((grid * gain):terrace(gain / 7):checksum(), (grid * 0.1):terrace(0.1 / 7):checksum())
  t.equal(nb.random(nb.input.seed("seed", "north"))(), nb.random "north"())
end)

nb.check(
  "code that is given other values is the field built with those, and keeps within its range",
  function(t)
    for _, case in ipairs(cases) do
      local module = loaded(case.field)
      for field, settings in pairs {
        [case.plain] = module.f_settings {},
        [case.expected] = module.f_settings(case.inputs),
      } do
        for i = 1, 12 do
          local value = module.f(settings, point_for(field, i))
          t.near(value, (field(point_for(field, i))), 1e-12, case.name)
          t.ok(not module.f_low or module.f_low <= value and value <= module.f_high, case.name)
        end
      end
    end
  end
)

nb.check("the exported range is that of every allowed value", function(t)
  local module = loaded(perlin:clamp(-0.5, 0.5) * nb.input.number("height", 1, { 0, 10 }))
  t.equal({ module.f_low, module.f_high }, { -5, 5 })
  for _, wild in ipairs { 0 / 0, 1 / 0, -1 / 0 } do
    t.ok(math.abs(module.f(module.f_settings { height = wild }, 0.3, 0.4)) <= 5)
  end
  t.equal(loaded(perlin * nb.input.number("height", 1)).f_high, math.huge)
  local function sum(persistence)
    return nb.noise.fbm { octaves = 4, normalize = false, persistence = persistence }
  end
  t.equal(loaded(sum(nb.input.number("roughness", 0.5, { 0, 0.9 }))).f_high, select(2, sum(0.9):range()))
  t.equal(loaded(sum(nb.input.number("roughness", 0.5))).f_high, select(2, sum(2):range()))
  local loose = loaded(nb.noise.cellular { jitter = nb.input.number("jitter", 0) })
  t.equal(loose.f_high, select(2, nb.noise.cellular():range()))
end)

nb.check("what cannot be set at run time says so", function(t)
  local count, seed = nb.input.number("count", 3, { 1, 8 }), nb.input.seed("seed", 1)
  for wanted, body in pairs {
    ["not the input 'count': this cannot be set at run time"] = function()
      return nb.noise.fbm { octaves = count }
    end,
    ["not a value made from the input 'count'"] = function()
      return nb.noise.perlin { period = count * 2 }
    end,
    ["with a period, lacunarity cannot be set at run time"] = function()
      return nb.noise.fbm { period = 4, lacunarity = count }
    end,
    ["jitter cannot be set at run time"] = function()
      return nb.noise.ridged { basis = "cellular", jitter = count / 8 }
    end,
    ["needs the input 'count' as a plain number"] = function()
      return 2 < count
    end,
    ["needs the input 'seed' as a plain value"] = function()
      return seed % 7
    end,
    ["not the seed input 'seed'"] = function()
      return perlin + seed
    end,
    ["scale: x must be a number from -1e+15 to 1e+15, not a field"] = function()
      return perlin:scale(perlin + count)
    end,
    ["a factor must not be 0"] = function()
      return perlin:scale(count - 3)
    end,
    ["the default of the input 'a' must be from 0 to 1, not 2"] = function()
      return nb.input.number("a", 2, { 0, 1 })
    end,
    ["an input's name must have 1 to 63 bytes"] = function()
      return nb.input.seed("", 2)
    end,
    ["at most 127 steps"] = function()
      local long = seed
      for _ = 1, 200 do
        long = long + 1
      end
    end,
  } do
    t.fails(body, wanted)
  end
end)

nb.check("two inputs of one name must agree", function(t)
  local function with(first, second)
    return (perlin * first + second):code { language = "lua" }
  end
  local gain = nb.input.number("gain", 1, { 0, 2 })
  t.equal(select(2, with(gain, nb.input.number("gain", 1, { 0, 2 })):gsub("gain is a number", "")), 1)
  for _, other in ipairs {
    nb.input.number("gain", 1.5, { 0, 2 }),
    nb.input.number("gain", 1),
    nb.noise.value { seed = nb.input.seed("gain", 1) },
  } do
    t.fails(function()
      with(gain, other)
    end, "two inputs are named 'gain'")
  end
end)

nb.check("names stay text", function(t)
  local field = perlin
  for i, name in ipairs { "end", "a b", "a_b", "A b", "]] os.exit() --", "höhe", "x", "settings", "1\n2" } do
    field = field + nb.input.number(name, i)
  end
  local module = loaded(field)
  t.equal(module.f(module.f_settings {}, 0.3, 0.4), field(0.3, 0.4))
end)

nb.check("inputs cross to and from an exercise's answer", function(t)
  local function world(seed)
    return nb.noise.fbm { seed = seed + 1, octaves = 2, persistence = nb.input.number("rough", 0.5, { 0, 1 }) }
  end
  local exercise = require("noisebox.check.exercise.declaration").read {
    name = "world",
    starter = "return function() return require('noisebox').noise.fbm { seed = 8, octaves = 2 } end",
    solution = [[local nb = require "noisebox"
      return function(seed)
        return nb.noise.fbm { seed = seed + 1, octaves = 2, persistence = nb.input.number("rough", 0.5, { 0, 1 }) }
      end]],
    check = function(tester, answer)
      local seed = nb.input.seed("seed", 7)
      tester.ok(answer(seed):code() == world(seed):code(), "the same code")
    end,
  }
  local judge, patient = require("noisebox.check.exercise").judge, { seconds = 600, mebibytes = 512 }
  t.equal(judge(exercise, exercise.solution, patient).result, "pass")
  t.equal(judge(exercise, exercise.starter, patient).result, "fail")
end)
