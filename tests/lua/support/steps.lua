-- The script's side of the editor's margin. tests/c/test_steps.c runs this, and gives it the host's table.
local host = ...
local check = require "noisebox.check"
local nb = require "noisebox"

local plain_require = require
_G.require = function(name)
  return name == "app.host" and host or plain_require((name:gsub("^app%.", "scripts.app.")))
end
local Record = require "app.server.steps.record"
local Steps = require "app.server.steps"

-- Runs a text, in which "nb" is known, as the window does.
local function traced(text)
  local record = Record.new { sketch = text }
  local rig, steps = { record = record }, Steps.new(record)
  function rig.run(body, ...)
    local _ <close> = record:follow()
    return body(...)
  end
  local globals = { nb = nb, math = math, pcall = pcall, error = error, coroutine = coroutine }
  rig.result = rig.run(assert(load(text, "@sketch", "t", globals)))
  function rig.margin(line, known)
    local answer, sheet = steps:answer(
      { margin = { path = "sketch", side = 16, lines = { { line = line, known = known } } } },
      {}
    )
    return answer.margin[1], sheet
  end
  function rig.large(line, more)
    local request = more or {}
    request.path, request.line, request.size = "sketch", line, { 400, 240, 1 }
    return steps:answer({ large = request }, {}).large
  end
  -- The least and the greatest value of each line that has a picture, such as "1: 0 to 2".
  function rig.ranges()
    local found = {}
    for line = 1, select(2, text:gsub("\n", "")) + 1 do
      local large = rig.large(line)
      local low, high = (large.range or ""):match "from (%S+) to (%S+),"
      found[#found + 1] = large.key
        and ("%d: %s"):format(line, large.problem or low == high and low or low .. " to " .. high)
    end
    return table.concat(found, "; ")
  end
  return rig
end

local function declare()
  nb.check("each link of a chain and each operator is shown on its own line", function(t)
    local rig = traced [[
local one = nb.field.constant(-1)
local chain = one
  :abs() -- a comment
  :max(one
    :max(3))
  :max(4):max(5)
local sum = chain * 2
  + 1
local number = sum(0, 0)
return nb.lerp(one, 3, 0.5)]]
    t.equal(rig.ranges(), "1: -1; 3: 1; 4: 3; 5: 3; 6: 5; 7: 10; 8: 11; 10: 1")
    t.equal(rig.large(6).names, { "max", "max" })
    t.equal(rig.large(6, { step = 1 }).range, "from 4 to 4, mean 4")
  end)

  nb.check("a hint that the margin comes upon first is still given to the sketch", function(t)
    local rig, heard =
      traced 'return nb.field.from(function() return nb.noise.simplex { fade = "linear" }(0, 0) end)', {}
    host.listen(function(line)
      table.insert(heard, line)
    end)
    t.equal({ rig.margin(1).slot, #heard }, { 0, 0 })
    rig.result(0, 0)
    rig.result(1, 0)
    host.listen(nil)
    t.equal(#heard, 1)
  end)

  nb.check("a helper's result is shown where it is called, also after a tail call or a long loop", function(t)
    local rig = traced [[
local function double(f)
  return f * 2
end
local function forward(f)
  return double(f)
end
local function filled()
  local grid = nb.grid.new(300)
  for i = 0, 299 do for j = 0, 299 do grid:set(i, j, 7) end end
  return grid
end
local field = forward(nb.field.constant(2))
local grid = filled()
local mapped = grid:map(function(value) return value + 1 end)]]
    t.equal(rig.ranges(), "2: 4; 5: 4; 8: 0; 9: 7; 12: 4; 13: 7; 14: 8")
  end)

  nb.check("a loop keeps its first passes and its last", function(t)
    local rig = traced "local sum = nb.field.constant(0)\nfor i = 1, 40 do\n  sum = sum + 1\nend"
    t.equal(rig.margin(3).passes, 40)
    t.equal(rig.large(3).range, "from 40 to 40, mean 40")
    t.equal(rig.large(3, { pass = 2 }).range, "from 2 to 2, mean 2")
    t.equal(#rig.large(3).numbers, 16)
  end)

  nb.check("what is changed in place is shown as each line left it", function(t)
    local rig = traced [[
local grid = nb.grid.new(4)
local other = nb.grid.new(4)
for i = 0, 3 do
  grid:set(i, 0, i)
  grid:set(i, 1, -i)
  other:set(i, 0, 5)
end
local before = grid + 1
grid:set(0, 0, 9)]]
    t.equal(rig.ranges(), "1: 0; 2: 0; 4: -3 to 3; 5: -3 to 3; 6: 0 to 5; 8: -2 to 4; 9: -3 to 9")
    rig = traced [[
local image = nb.image.new(8, 8, { color = "red" })
image:clear "blue"
image:rect(0, 0, 4, 8, { fill = "lime" })]]
    for line, color in ipairs { "#ff0000", "#0000ff", "#00ff00" } do
      t.equal(rig.large(line, { pointer = { 0.2, 0.5 } }).reading, color .. " at column 1, row 4")
    end
  end)

  nb.check("a field is shown where it is sampled, through any scale", function(t)
    local rig = traced [[
local inner = nb.field.x + 0
local outer = inner:scale(10):translate(100, 0)
local grid = outer:sample { size = 9, from = { 100, 0 }, to = { 300, 200 } }
local unused = nb.field.x + 0]]
    t.equal(rig.ranges(), "1: 0 to 20; 2: 0 to 20; 3: 0 to 20; 4: 0 to 4")
    t.equal(rig.large(2, { pointer = { 0.5, 0.25 } }).reading, "10 at x 200, y 50")
    t.ok(rig.large(2).about:find "where the sketch samples it")
    t.ok(not rig.large(4).about:find "where the sketch samples it")
  end)

  nb.check("running again replaces a function's pictures, and keeps those of what is cached", function(t)
    local rig = traced [[
local base = nb.cached(function() return nb.field.constant(1) + 0 end)
return function(level)
  local land = base()
  if level > 2 then land = land * 10 end
  return land + level
end]]
    rig.run(rig.result, 3)
    t.equal(rig.ranges(), "1: 1; 3: 1; 4: 10; 5: 13")
    local first, cached = rig.margin(5).key, rig.margin(3).key
    t.equal(select(2, rig.margin(5, first)), nil, "an unchanged picture is not drawn again")
    rig.run(rig.result, 2)
    t.equal(rig.ranges(), "1: 1; 3: 1; 5: 3")
    t.ok(rig.margin(5, first).slot and not rig.margin(3, cached).slot)
  end)

  nb.check("looking at a field of the script's own function changes nothing", function(t)
    local rig = traced [[
local calls, cache, grid, random = 0, { kept = 1 }, nb.grid.new(2), nb.random(1)
local counting = nb.field.from(function(x)
  calls, cache[x], cache.kept, total = calls + 1, math.random(), nil, x
  return 2
end)
local drawing = nb.field.from(function() grid:set(0, 0, 1) return 0 end)
local dicing = nb.field.from(function() return random and 0 end)
local failing = nb.field.from(function() calls = 5 error "no" end)
return function() return { calls, cache, grid:get(0, 0), total } end]]
    math.randomseed(1)
    local expected = math.random()
    math.randomseed(1)
    t.equal(rig.large(2, { pointer = { 0, 0 } }).reading, "2 at x 0, y 0")
    t.equal(rig.margin(6).problem, "it changes a grid")
    t.ok(rig.margin(7).problem:find "generator")
    t.equal(rig.margin(8).problem, "no")
    t.equal(rig.result(), { 0, { kept = 1 }, 0 })
    t.equal(math.random(), expected)
  end)

  nb.check("errors and coroutines do not confuse it", function(t)
    local rig = traced [[
pcall(function() return nb.field.constant(1):sample { size = -1 } end)
local inside = coroutine.wrap(function()
  coroutine.yield(nb.field.constant(2))
end)()
local after = inside + 1]]
    t.equal(rig.ranges(), "1: 1; 3: 2; 5: 3")
  end)

  nb.check("what is kept stays within a share of the memory, and gives way to the script", function(t)
    local function used()
      collectgarbage()
      return select(2, host.trace.memory()) / 2 ^ 20
    end
    local before = used()
    host.limit_memory(math.floor(before + 64) << 20)
    local rig = traced "local grid = nb.grid.new(1024)\nfor i = 1, 30 do\n  grid = grid + 1\nend"
    t.within(used() - before, 1, (before + 64) / 16, "MiB kept")
    t.ok(rig.large(3).about:find "1024 × 1024 %(kept as")
    t.equal(rig.large(3).range, "from 30 to 30, mean 30")
    local free = math.floor(before + 64) - used()
    local side = math.floor(math.sqrt((free + 0.7) * 2 ^ 20 / 4))
    t.equal(nb.grid.new(side):size(), side)
    t.equal(rig.margin(3).problem, "there is not enough memory to spare")
    host.limit_memory(0)
  end)
end

local failures = {}
for _, case in ipairs((check.collect(declare))) do
  local result = check.run_case(case)
  failures[#failures + 1] = not result.ok and ("%s: %s"):format(case.name, result.message) or nil
end
assert(not failures[1], table.concat(failures, "\n"))
