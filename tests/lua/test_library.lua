-- Assertions, JSON and CSV, and the parts of Lua that are made repeatable.
local check = require "noisebox.check"
local nb = require "noisebox"

nb.check("each assertion fails when it should", function(t)
  local cycle, nan = {}, 0 / 0
  cycle.self = cycle
  local wrong = {
    { "ok", false },
    { "ok" },
    { "equal", nan, nan },
    { "equal", 1, "1" },
    { "equal", { 1 }, { 1, 2 } },
    { "equal", { a = { b = 1 } }, { a = {} } },
    { "equal", cycle, { self = {} } },
    { "equal", nb.grid.new(2, 2), nb.grid.new(2, 2) + 1e-30 },
    { "equal", math.maxinteger, math.maxinteger - 1 },
    { "near", 1, 1.2, 0.1 },
    { "near", nan, 0, 1e300 },
    { "near", "1", 1, 1 },
    { "near", { 1, 2 }, { 1, 3 }, 0.5 },
    { "within", 2, 0, 1 },
    { "within", nan, -math.huge, math.huge },
    { "within", 0, nan, 1 },
    { "fails", math.random },
    { "fails", error, "absent text" },
  }
  for i, case in ipairs(wrong) do
    local result = check.run(function(inner)
      inner[case[1]](table.unpack(case, 2))
    end)
    assert(not result.ok and not result.errored, "case " .. i)
  end
  t.equal(cycle, { self = cycle })
end)

nb.check("a failure counts even if it is caught, and a survey goes on after one", function(t)
  t.ok(not check.run(function(inner)
    pcall(inner.ok, false)
  end).ok)
  local function body(inner)
    inner.equal(1, 2, "first")
    inner.measure("second", 5)
  end
  t.equal({ #check.run(body).figures, #check.survey(body).figures }, { 1, 2 })
  t.ok(not check.survey(body).ok)
end)

nb.check("JSON and CSV keep text as text", function(t)
  t.equal(
    nb.json { b = { 1, 0.1, 0 / 0, true }, a = '"\\\n\1\255' },
    [[
{
  "a": "\"\\\n\u0001�",
  "b": [1, 0.1, null, true]
}
]]
  )
  t.equal(nb.csv { { 1, 'a,"b"\n' }, { "=1+1", "-2", -0.5 } }, '1,"a,""b""\n"\n\'=1+1,-2,-0.5\n')
  t.equal(nb.csv { { y = 2, x = 1 }, { y = false } }, "x,y\n1,2\n,false\n")
  t.equal(nb.csv({ { y = 2, x = 1 }, { 3 } }, { "y", "x" }), "y,x\n2,1\n3,\n")
  local cycle = {}
  cycle[1] = cycle
  t.fails(function()
    nb.json(cycle)
  end, "holds itself")
end)

nb.check("pairs and next go in order, and allow clearing on the way", function(t)
  local first, second = {}, {}
  local mixed = { "x", "y", [second] = 1, [first] = 1, b = 1, a = 1, [true] = 1, [-1.5] = 1 }
  local order = { -1.5, 1, 2, "a", "b", true, first, second }
  local key
  for _, expected in ipairs(order) do
    key = next(mixed, key)
    t.ok(key == expected)
  end
  local seen = 0
  for each in pairs(mixed) do
    seen = seen + 1
    t.ok(each == order[seen])
    mixed[each] = nil
  end
  t.equal({ seen, next(mixed) }, { #order })
end)

nb.check("table.sort keeps ties in order", function(t)
  t.seeds(1, 30, function(seed)
    local random, list = nb.random(seed), {}
    for i = 1, random:integer(0, 300) do
      list[i] = { rank = random:integer(1, 5), place = i }
    end
    table.sort(list, function(a, b)
      return a.rank < b.rank
    end)
    for i = 2, #list do
      t.ok(list[i - 1].rank * 1000 + list[i - 1].place < list[i].rank * 1000 + list[i].place)
    end
  end)
end)
