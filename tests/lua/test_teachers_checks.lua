-- An exercise is judged rightly however its author has written the check.
local declaration = require "noisebox.check.exercise.declaration"
local exercises = require "noisebox.check.exercise"
local nb = require "noisebox"

local SAME, HALF = "return function(x) return x end", "return function(x) return x / 2 end"

local function exercise(starter, solution, check)
  return declaration.read { name = "half", starter = starter, solution = solution, check = check }
end

local function judged(given, code, mebibytes)
  local verdict = exercises.judge(given, code, { seconds = 600, mebibytes = mebibytes or 512 })
  return verdict.result .. ": " .. verdict.detail
end

nb.check("a check may rely on assert or error", function(t)
  local asserting = exercise(SAME, HALF, function(_, answer)
    assert(answer(0) == 0)
    assert(answer(4) == 2, "Half of 4 is 2")
    if answer(1) ~= 0.5 then error "Keep the fraction!" end
  end)
  local tried = " The last thing tried was "
  t.equal(judged(asserting, HALF), "pass: ")
  t.equal(judged(asserting, SAME), "fail: Half of 4 is 2." .. tried .. "half(4), which gave 4.")
  t.equal(
    judged(asserting, "return function(x) return x // 2 end"),
    "fail: Keep the fraction!" .. tried .. "half(1), which gave 0."
  )
  t.equal(
    judged(asserting, "return function() return 1 end"),
    "fail: Your answer does not pass yet." .. tried .. "half(0), which gave 1."
  )
  t.equal(judged(asserting, "return function() error 'mine' end"):match "^%a+", "error")
end)

nb.check("nothing passes for want of a claim", function(t)
  local idle = exercise(SAME, HALF, function(_, answer)
    answer(1)
  end)
  t.equal(judged(idle, HALF):match "^error: This exercise has a fault" ~= nil, true)
  local listing = exercise("return { 0 }", "return { 1, 2 }", function(claims, answer)
    for i, item in ipairs(answer) do
      claims.equal(item, i)
    end
  end)
  t.equal(judged(listing, "return {}"):match "^fail: Your answer gives the check nothing" ~= nil, true)
  local methods = exercise(
    "return { f = print }",
    "return { f = math.abs }",
    function(claims, answer, solution)
      claims.same(answer, solution)
    end
  )
  t.equal(judged(methods, methods.starter):match "^%a+", "error")
end)

nb.check("only infinity is near infinity", function(t)
  local inverse = exercise(SAME, "return function(x) return 1 / x end", function(claims, answer, solution)
    claims.same(answer, solution, { { 0, 1 } })
  end)
  t.equal(judged(inverse, inverse.solution), "pass: ")
  t.equal(
    judged(inverse, "return function(x) return x == 0 and 0 or 1 / x end"),
    "fail: half(0) gives 0, but it should give infinity."
  )
end)

nb.check("what a check keeps does not count against the answer's memory", function(t)
  local grids = "return function() return require('noisebox').grid.new(512, 512) end"
  local hoarding = exercise(SAME, grids, function(claims, answer)
    local kept = {}
    for i = 1, 60 do
      kept[i] = answer()
    end
    claims.equal(kept[60]:size(), 512)
  end)
  t.equal(judged(hoarding, grids, 40), "pass: ")
end)

nb.check("an author is told that an answer is given copies", function(t)
  local sorting = exercise(SAME, "return function(list) table.sort(list) end", function(claims, answer)
    local list = { 2, 1 }
    answer(list)
    claims.equal(list, { 1, 2 })
  end)
  t.fails(function()
    exercises.prove(t, sorting)
  end, "must return what it changes")
end)

nb.check("t.same notices what an answer has too much of", function(t)
  local function same(solution, code)
    local comparing = exercise("", solution, function(claims, answer, wanted)
      claims.same(answer, wanted)
    end)
    return judged(comparing, code)
  end
  t.equal(same("return { x = 1 }", "return { x = 1, note = 2 }"), "pass: ")
  t.equal(
    same("return { a = true }", "return { a = true, b = true }"),
    "fail: In your answer, `b` is true, but it should be nil."
  )
  t.equal(
    same("return { 1, 2 }", "return { [0] = 0, 1, 2 }"),
    "fail: In your answer, item 0 is 0, but it should be nil."
  )
  local field = "local field = require('noisebox').field return field.x"
  t.equal(same(field, field .. " + field.z"):match "^%a+", "fail")
  t.equal(
    same("return {}", "return coroutine.create(print)"),
    "error: Error: a coroutine cannot be passed to or from an answer"
  )
end)
