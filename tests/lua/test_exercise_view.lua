-- An exercise's pictures follow the answer, and stay as they were when it breaks.
local View = require "noisebox.check.exercise.view"
local declaration = require "noisebox.check.exercise.declaration"
local nb = require "noisebox"

local EXERCISE = declaration.read {
  name = "double",
  starter = "return function(x) return x end",
  solution = "return function(x) return x + x end",
  check = function(t, answer, solution)
    t.same(answer, solution, { { 0, 1 } })
  end,
}
local TRIPLE = "return function(x) return 3 * x end"

local function shown(view, answer)
  local canvas = nb.image.new(600, 200)
  view.answer = answer
  view:draw(canvas, canvas)
  local ys = view.pictures.theirs.curve.y
  return { view.verdict.result, ys[#ys], view.pictures.is_old or false }
end

nb.check("the picture is of the last code that ran", function(t)
  local view = View.new(EXERCISE)
  t.equal(shown(view, nil), { "fail", 1, false })
  t.equal(shown(view, { code = TRIPLE }), { "fail", 3, false })
  t.equal(view.pictures.mark[1], 1)
  for _, code in ipairs { "return function(x", "return function(x) return x + {} end", "error 'x'" } do
    t.equal(shown(view, { code = code }), { "error", 3, true })
    t.equal(view.verdict.line, 1)
  end
  t.equal(shown(view, { code = EXERCISE.solution }), { "pass", 2, false })
end)

nb.check("a fresh Lua state draws the last good code again", function(t)
  t.equal(shown(View.new(EXERCISE), { code = "(", last_good = TRIPLE }), { "error", 3, true })
  t.equal({ table.unpack(shown(View.new(EXERCISE), { last_good = TRIPLE }), 2) }, { 3, true })
end)

nb.check("an answer cannot end the check early by an error with no message", function(t)
  for _, ending in ipairs { "error()", "error(false)", "error('', 0)", "coroutine.yield()" } do
    local code = ("return function(x) if x == 0 then return 0 end %s end"):format(ending)
    t.equal(View.new(EXERCISE):try(code).result, "error")
  end
end)
