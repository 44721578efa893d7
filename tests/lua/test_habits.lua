-- The habits of JavaScript, p5.js and GLSL get an answer that says what to write, and what it says works.
local nb = require "noisebox"
local support = require("noisebox.native").support

local GIVEN = [[
local nb = require "noisebox"
local x, y, z, a, b, t, n, i, j, r, d, w, h = 0.5, 2, 3, 4, 5, 0.25, 3, 1, 1, 2, 4, 6, 8
local low, high, edge, step, angle = 0, 1, 1, 1, 1
local x1, y1, x2, y2, x3, y3 = 1, 2, 3, 4, 5, 9
local s, more, item, ball, list, points = "s", "m", 1, {}, { 1, 2 }, { { 1, 2 } }
local f, canvas, frame, p = nb.noise.perlin {}, nb.image.new(8, 8), { time = 1, index = 60 }, { time = 1 }
local function print() end
local g, other, rng, pointer = f:sample { size = 4 }, 0.1, nb.random(1), { x = 1, y = 2 };
]]

-- Gives the error of some code, if it has one.
local function failure(code)
  local chunk, problem = load(code, "=habit", "t", support.globals(support.absolute ".", "=habit"))
  if not chunk then return problem end
  local ok, raised = xpcall(chunk, support.explain)
  return not ok and raised or nil
end

-- Says nothing when it passes, since there are hundreds.
local function expect(t, holds, complaint)
  t.ok(holds, not holds and complaint or nil)
end

-- Runs each piece of code that a message suggests.
local function try_advice(t, message)
  expect(t, message:find "`.*`", "no advice in: " .. message)
  local given = GIVEN
  for code in message:match(";.*"):gmatch "`(.-)`" do
    local problem = failure(given .. (load("return " .. code) and "return " or "") .. code)
    given = code:find "^local " and given .. code .. ";" or given
    expect(t, not problem, ("%q gave: %s"):format(code, problem))
  end
end

-- stylua: ignore
local HABITS = {
  ["a ~= b"] = {
    "if a != b then end", "return a !== b", "x = { 'it\\'s', [==[ ]] ]==] } --[[\n]] x = a != b",
    "x = a // b != 1",
  },
  ["a == b"] = { "return a === b", "if a = b then end" },
  ["a and b"] = { "if a && b then end", "return (a > 1) & (b > 1)" },
  ["a or b"] = { "return a || b" },
  ["not a"] = { "if !a then end" },
  ["a ^ b"] = { "return x ** 2" },
  ["x = x + step"] = { "x += 1", "ball.x+=1", "list[1] += 1\r\n" },
  ["x = x - step"] = { "x -= 1" },
  ["x = x * 2"] = { "x *= 2" },
  ["x = x / 2"] = { "x /= 2" },
  ["x = x % 2"] = { "x %= 2" },
  ["x = x ^ 2"] = { "x ^= 2" },
  ["s = s .. more"] = { "s ..= 'a'" },
  ["x = x + 1"] = { "x++", "++x", "return list[i++]" },
  ["x = x - 1"] = { "x--\ny = 1", "x--;" },
  ["-- note"] = {
    "// note", "x = 1; // note", "x = 1 // note", "x = 1 // note\ny = 2", "x = 1 // two words\ny = 2",
    "x = 1 // it's one", "x = 1 // is it a != b?", "x = 1 // why?\ny = 2", "x = 1\n// note\ny = 2",
    "x = 1\n// y = 2\n", "x = 1\n// table.sort(list)", "x = 400 // width", "x = 1 // done.\nlocal q",
    "x = 1 // for now", "x = 1 // 5 pixels\nlocal q", "x = 1 // TODO: more", "x = { 1, // one\n2 }",
    "x = 1 // café", "x = 'red' // list", "function q() // note\nend", "# note", "x = 1 // canvas",
    "local q = 1\n// print(q)\nx = 2", "local q = 1\n//\nprint(q)", "x = 5 // radius (px)", "x = 5 // half-width",
    "x = 5 // (pixels)",
  },
  ["--[[ note ]]"] = { "/* note */", "x = 1 /* note */", "/** it's\n * long\n */" },
  ["and a or b"] = { "x = a > b ? 1 : 2" },
  ["no braces round blocks"] = {
    "if (a > b) { x = 1 }", "if (a > b) {\n x = 1;\n print(x);\n}", "if a > b { x = 1 }",
    "while (a) {\n return 1\n}", "if a {\n}", "function q(v) {\n return v\n}", "for k = 1, 3 {\n print(k)\n}",
    "if a then x = 1 else { x = 2 }", "if (a) { x = 1 } else { x = 2 }",
  },
  ["local x = 1"] = { "let q = 1", "var q", "const q = 1;", "x = 1\nfloat q = 1.;", "int q = 2" },
  ["local x, y = 1, 2"] = { "vec2 uv = 1", "x = vec2(1, 2)" },
  ["local function f(a, b)"] = {
    "float q(vec2 v) { return 1.; }", "void mainImage(out vec4 c) {}", "function q(float v) end",
  },
  ["for i = 0, n - 1 do"] = { "for (let k = 0; k < 3; k++) {}", "for (const k of list) {}" },
  ["elseif b"] = {
    "if a then\n x = 1\nelse if b then\n x = 2\nend", "if a then x = 1 elif b then x = 2 end",
    "return { draw = function()\n  if a then\n  else if b then\n  end\nend,\n}",
    "function q()\n  if a then\n  else if b then\n  else\n  end\nend\nx = 1",
  },
  ["{ 1, 2 }"] = { "x = [1, 2]", "print([])", "x = { [1, 2], [3, 4] }", "canvas:polyline([[1, 2], [3, 4]])" },
  ["{ seed = 7 }"] = { "x = { seed: 7 }", "x = { a = 1, seed: p.time }", "x = { 'seed': 7 }", "x = { fill: 'red' }" },
  ["function(x) return"] = { "x = v => v * 2" },
  ["function() return"] = { "x = () => 2" },
  ["local SIZE"] = { "#define SIZE 4" },
  ["nb.param.number"] = { "uniform float speed;" },
  ["goto next"] = { "for k = 1, 2 do if k then continue end end" },
  ["opens with then or do"] = {
    "if x > 1:\n  y = 2", "if a:\n  y = 2", "for k in range(3):\n  print(k)", "if a then\nelse:\n",
  },
  ["require"] = { "import math", "from math import sin" },
  ["no switch"] = { "switch (x) { case 1: }" },
  ["`0.5`"] = { "x = .5f", "x = 1.0f * 2" },
  ["with a colon"] = { "return s.upper()", "function ball:go() return self.x end return ball.go()" },
  ["no classes"] = { "class Ball {}" },
  ['" .. x'] = { "return 'x is ' + x", "return x + s", "return `x`" },
  ["starts at 1"] = {
    "return list[0] + 1", "for k = 0, 1 do x = list[k] * 2 end", "return points[1][0] + 1",
    "canvas:circle(list[0], 1, 1)",
    "local first = points[0]\nreturn first.x", "ball.all = list; return ball.all[0] + 1",
  },
  ["#list"] = { "for k = 1, list.length do end", "return s.length + 1", "list.push(1)", "ball:push(1)" },
  ["with a dot"] = { "nb.noise:perlin {}", "return math:floor(1.5)", "nb:sketch {}" },
  ["math.pi"] = { "return math.PI * 2", "return Math.PI" },
  ["f:sin()"] = { "math.sin(f)", "local sine = math.sin; return sine(f)" },
  ["f:max(other)"] = { "math.max(0, f)", "return f & f" },
  ["g:below(x)"] = { "return g < 0", "return 0 <= g" },
  ["f(x, y)"] = { "canvas:circle(f, 1, 1)", "return ('%f'):format(f)" },
  ["nb.remap(x"] = { "return remap(x, 0, 1, 2, 3)" },
  ["(f / n):floor()"] = { "return f // 2" },
  ["(g / n):floor()"] = { "return g // 2" },
  ["g:map("] = { "g:tan()" },
  ["g:get(i, j)"] = { "return g(1, 2)" },
  ["rng:range"] = { "return nb.random(5) * 2", "canvas:circle(nb.random(5), 1, 1)" },
  ["math.random()"] = { "math.random(0.5, 1.5)" },
  ["frame.pointer or"] = { "return frame.pointer.x" },
  ["width = 2"] = { "canvas.lineWidth = 2", "strokeWeight(2)", "canvas:strokeWeight(2)", "nb.strokeWeight(2)" },
  ["canvas:size()"] = { "return canvas.width" },
  ["nb.noise.fbm"] = { "nb.noise(1, 2)", "local noise = nb.noise; noise(1)" },
  ["nb.color.rgb"] = { "nb.color(255, 0, 0)" },
  ["did you mean 'hill'? If not"] = { "local hill = 1; return fill" },
}

nb.check("each habit is answered, with code that runs", function(t)
  for wanted, habits in pairs(HABITS) do
    for _, code in ipairs(habits) do
      local message = failure(GIVEN .. code) or "no error"
      expect(t, message:find(wanted, 1, true), ("%q gave: %s"):format(code, message))
      try_advice(t, message)
    end
  end
end)

nb.check("so is every name in the tables", function(t)
  local source, count = nb.read "../../src/script/errors/foreign_names.c", 0
  local uses = {
    GLOBALS = "return ",
    LIST_MEMBERS = "return 1 + list.",
    FIELD_FUNCTIONS = "return f.",
    GRID_FUNCTIONS = "return g.",
  }
  for list, rows in source:gmatch "Phrase ([%u_]+)%[%] = (%b{})" do
    for names in rows:gmatch '\n    {"([^"]+)",' do
      for name in names:gmatch "%S+" do
        local message = failure((list == "GLOBALS" and "" or GIVEN) .. uses[list] .. name)
        if message then try_advice(t, message) end
        count = count + (message and 1 or 0)
      end
    end
  end
  t.within(count, 170, math.huge, "names")
end)

nb.check("each function of math says what to write for a field or a grid", function(t)
  local names =
    "abs acos asin atan ceil cos deg exp floor fmod log max min modf rad random randomseed sin sqrt tan ult"
  for name in names:gmatch "%S+" do
    local call = math[name]
    for _, thing in ipairs { "f", "g" } do
      local message = failure(GIVEN .. ("math.%s(%s, 2)"):format(name, thing))
      expect(t, message:find("math." .. name .. " takes numbers", 1, true), message)
      try_advice(t, message)
      local spelling = thing == "f"
        and not name:find "^[ru][al][nt]"
        and name ~= "modf"
        and message:match "`(.-)`"
      if spelling then
        local field = load("local nb, f, other, n = ...; return " .. spelling)(nb, nb.field.x, 0.2, 0.2)
        t.near(
          field(0.3),
          call(0.3, (name == "min" or name == "max" or name == "fmod") and 0.2 or nil),
          1e-12
        )
      end
    end
  end
end)

nb.check("options and methods are pointed to ours", function(t)
  for code, wanted in pairs {
    ["canvas:line(0, 0, 1, 1, { strokeWeight = 2 })"] = "did you mean 'width'",
    ["canvas:text('a', 0, 0, { textSize = 2 })"] = "did you mean 'size'",
    ["nb.noise.fbm { falloff = 0.5 }"] = "did you mean 'persistence'",
    ["nb.sketch { setup = print }"] = "did you mean 'build'",
    ["canvas.circle(1, 1, 1)"] = "image:circle(",
    ["f.sample { size = 4 }"] = "field:sample(",
    ["function ball:move(by) self.x = by end ball.move(1)"] = "call move with a colon",
  } do
    expect(t, failure(GIVEN .. code):find(wanted, 1, true), failure(GIVEN .. code))
  end
end)

nb.check("what is suggested for a function of GLSL or p5.js gives that function's values", function(t)
  local given = "local nb, x, y, low, high, edge = require 'noisebox', ..., 2, 0, 2, 1; return "
  for name, values in pairs {
    fract = { [-0.25] = 0.75, [1.5] = 0.5 },
    mod = { [-0.5] = 1.5, [5] = 1 },
    sign = { [-3] = -1, [0] = 0, [0.5] = 1 },
    step = { [0.5] = 0, [1] = 1 },
    smoothstep = { [-1] = 0, [0.5] = 0.15625, [3] = 1 },
    constrain = { [-1] = 0, [0.5] = 0.5, [3] = 2 },
    round = { [-1.5] = -1, [1.5] = 2, [1.4] = 1 },
    map = { [0.25] = 0.5, [2] = 4 },
    int = { [1.7] = 1, [-1.7] = -1 },
  } do
    local suggested = load(given .. failure("return " .. name):match "`(.-)`")
    for x, wanted in pairs(values) do
      expect(t, math.abs(suggested(x) - wanted) < 1e-12, name .. " at " .. x)
    end
  end
end)

nb.check("an exercise's verdict has the advice too", function(t)
  local exercise = {
    name = "twice",
    starter = "return function(x) return x end",
    solution = "return function(x) return 2 * x end",
    check = function(tester, answer, solution)
      tester.equal(answer(1), solution(1))
    end,
  }
  exercise = nb.sketch({ steps = { { exercise = exercise } } }).steps[1].exercise
  for body, wanted in pairs {
    ["x *= 2"] = "x = x * 2",
    ["return fract(x)"] = "x % 1",
    ["return 2 * x // twice"] = "-- note",
  } do
    local code = "return function(x)\n" .. body .. "\nend"
    local verdict =
      require("noisebox.check.exercise").judge(exercise, code, { seconds = 600, mebibytes = 512 })
    expect(t, verdict.detail:find(wanted, 1, true), verdict.detail)
  end
end)

nb.check("other mistakes get no such advice, whatever their strings and comments hold", function(t)
  -- stylua: ignore
  for _, code in ipairs {
    "for k in pairs { a = 'b, c = 'd' } do end", "print(list[1, 2)", "x = { a #list }",
    "x = 'a != b // c' +", "x = = 1 -- x += 1 // it's", "--[[ /* && */ ]] x = )", "x = [[ else if ]] if a then",
    "x = a // b +", "x = a // b\ny = = 2", "if a // b then x = ) end", "x = { a // b,\n) }",
    "x = a // missing(b)", "x = a // missing - 1", "canvas.ink = math.sin(x)",
    "x = a // missing + 1", "local q; x = a // q", "if a then\nelse if b then\nend\nend\nif a then",
    "if a then\nelse\n  if b then\n  end\n", "if print { a = } then end", "ball[0] = 1; return ball[0] + ball.x",
    "list[0] = ball.x + 1", "return list[3] + 1 -- list[0]", "return ('list[0]'):len() + nil",
    "ball.x = 1; return ball.length + 1", "error 'a != b'", "print(a, canvas:size)", "return wiggle",
    "math.sin {}", "x = 1 --\n y",
  } do
    local message = failure(GIVEN .. code)
    expect(t, message and not message:find "`", ("%q gave: %s"):format(code, message))
  end
end)
