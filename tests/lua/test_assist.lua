-- The editor's add-ons: completion, help, dragging numbers, picking colours, and the margin's hold on its lines.
local nb = require "noisebox"
local support = require "support.editor"

local Analysis = support.require "app.workbench.assist.analysis"
local Margin = support.require "app.workbench.assist.margin"
local assist = support.require "app.workbench.assist"
local completion = require "noisebox.source.completion"
local literals = require "noisebox.source.literals"

local HEAD = 'local nb = require "noisebox"\n'

local function open(marked, context)
  local rig = support.open(marked, { addons = assist.addons(context) })
  rig.inference = Analysis.new({}):finish(rig.editor, #rig.buffer.lines)
  return rig
end

local function offered(marked)
  local rig, labels = open(HEAD .. marked), {}
  for index, offer in ipairs(completion.offers(rig.inference, rig.buffer.caret) or {}) do
    labels[index] = offer.label
  end
  return table.concat(labels, " ")
end

nb.check("completion knows members, methods, options, choices, names and parameters", function(t)
  -- stylua: ignore
  for marked, expected in pairs {
    ["nb.noi|"] = "noise",
    ["local noise = nb.noise\nnoise.per|"] = "perlin permutation",
    ["local f = 2 * nb.noise.fbm {}\nf:ter|"] = "terrace",
    ["local g = nb.noise.fbm {}\n  :abs()\n  :sample { size = 3 }\ng:blu|"] = "blur",
    ["local v = nb.field.z:sample { size = { 3, math.max(1, 2), 3, } }\n;(2 * v):sli|"] = "slice",
    ["local box = { size = 3, to = { 1, 1, 1 } }\nlocal v = nb.field.z + nb.field.z:sample(box)\nv:sli|"] = "slice",
    ["local v = nb.field.rgb(0, 0, 0):sample { size = { 3, 3, 3 } }\nv:sli|"] = "slice",
    ["local g = nb.field.z:sample { size = { 3, math.max(1, 2), } }\ng:blu|"] = "blur",
    ["local g = nb.grid.new(3)\nlocal red = nb.field.rgb(0, 0, 0):sample_points(g, g)\nred:blu|"] = "blur",
    ["local function land() return nb.grid.new(3) end\nland():qua|"] = "quantile",
    ["nb.noise.fbm { seed = 1, oct| }"] = "octaves",
    ["nb.noise.fbm { period = 1, per| }"] = "permutation persistence",
    ['nb.noise.cellular { distance = "|" }'] = "euclidean manhattan chebyshev",
    ['nb.noise.perlin { fade = "l|" }'] = "linear",
    ["return nb.sketch { draw = function(c) c:cir| end }"] = "circle",
    ["return nb.sketch { draw = function(c) c:rect(0, 0, 1, 1, { str| }) end }"] = "stroke",
    ['return nb.sketch { params = { nb.param.number("warp", 1) }, build = function(q) return q.w| end }'] = "warp",
    ["return nb.sketch { draw = function(_, _, f) print(f.params.ti|) end }"] = "time",
    ["local height = 1\ndo local hidden = 2 end\nprint(h|)"] = "height",
    ["math.fl|"] = "floor",
    ["string.du|"] = "",
    ["-- nb.|"] = "",
    ['print "nb.|"'] = "",
    ["local no|"] = "",
  } do
    t.equal(offered(marked), expected, marked)
  end
end)

nb.check("what is offered of Lua's own library is what the sandbox has", function(t)
  local vocabulary, names = open("|").inference.vocabulary, require("noisebox.core.tables").names
  local is_outdated = {
    atan2 = true,
    cosh = true,
    sinh = true,
    tanh = true,
    pow = true,
    frexp = true,
    ldexp = true,
    log10 = true,
  }
  for name, meaning in pairs(vocabulary:members "lua") do
    local present = {}
    for member in pairs(meaning.params and {} or _G[name]) do
      present[member] = not is_outdated[member] or nil
    end
    t.equal({ name, type(_G[name]) }, { name, meaning.params and "function" or "table" })
    t.equal(names(vocabulary:members(meaning.type)), names(present))
  end
end)

nb.check("Tab or Enter takes a suggestion, as one step of undo", function(t)
  local rig = open(HEAD .. "|").type 'nb.noi\t.fb\n { bas\t"si\t'
  t.equal(rig.state(), HEAD .. 'nb.noise.fbm { basis = "simplex"|}')
  t.equal(rig.keys("ctrl+z").state(), HEAD .. 'nb.noise.fbm { basis = "si|"}')
  t.equal(open(HEAD .. "|land").type("nb.le\t").state(), HEAD .. "nb.lerp|land")
  t.equal(open(HEAD .. "|").type("nb.noi\n.fb\n { oct\n").state(), HEAD .. "nb.noise.fbm { octaves = |}")
  t.equal(open(HEAD .. "|").type("math.a").keys("down return").state(), HEAD .. "math.acos|")
  t.equal(open("local alpha\nprint(|)").keys("ctrl+space return").state(), "local alpha\nprint(alpha|)")
end)

nb.check("typing gives the same text with suggestions as without", function(t)
  local typed = HEAD
    .. "local ending, done, landscape, land = 1, 2, 3\n"
    .. "for i = 1, 3 do\nif done then\nland = lan\nelse\nland = nil\nend\nend\n"
    .. "local f = nb.noise.value\nlocal g = f:min\nlocal s = nb.\nlocal x = 1.\nreturn land\n"
    .. "local t, oct = { heights = 1 }, 2\nlocal a = t.height\nf = nb.noise.fbm {\noct\n}\n"
    .. "local function ridge(land)\nreturn land:ab\nend\n"
    .. "nb.sketch { build = function(p)\nreturn p.t\nend }\n"
  t.equal(open("|").type(typed).state(), support.open("|").type(typed).state())
  local rig = open(HEAD .. "|\nlast").type("nb.no").keys "escape down"
  t.equal({ rig.buffer.caret.line, rig.editor.focused }, { 3, true })
end)

nb.check("help tells what a name is, and which argument is being typed", function(t)
  local rig = open(HEAD .. "local land = nb.noise.fbm { octaves = 3 }\nland:clamp(0, |)")
  local function meaning(line, byte)
    return completion.meaning_of(rig.inference, rig.inference.index:after { line = line, byte = byte })
  end
  t.equal(
    { meaning(2, 7).type, meaning(2, 23).title, meaning(2, 30).type },
    { "nb.Field", "nb.noise.fbm", "integer" }
  )
  local callee, argument = completion.call_at(rig.inference, rig.buffer.caret)
  t.equal({ callee.title, argument }, { "Field:clamp", 2 })
  local before = rig.draw().canvas:checksum()
  t.ok(rig.keys("ctrl+shift+space").draw().canvas:checksum() ~= before)
  t.equal(rig.keys("escape").draw().canvas:checksum(), before)
end)

nb.check("no place in half-typed text troubles completion or help", function(t)
  local text, random = nb.read "scripts/examples/island.lua", nb.random(5)
  local vocabulary = open("|").inference.vocabulary
  for _ = 1, 150 do
    local cut = random:integer(1, #text)
    local buffer = support.Buffer.new(text:sub(1, cut) .. text:sub(cut + random:integer(1, 200)))
    local caret, index = support.Buffer.new(text:sub(1, cut)):end_of(), Analysis.new({}):index_of(buffer)
    index:read_to(caret.line + 30)
    local inference = require("noisebox.source.inference").new(index, vocabulary)
    for _, offer in ipairs(completion.offers(inference, caret, { is_asked = true }) or {}) do
      t.equal(offer.meaning and offer.meaning().name or offer.label, offer.label)
    end
    completion.call_at(inference, caret)
    completion.meaning_of(inference, index:after(caret))
  end
end)

nb.check("a dragged number moves in steps that suit it, and stays valid", function(t)
  -- stylua: ignore
  for _, case in ipairs {
    { "n = 5", 30, "n = 8" }, { "n = 5", 3, "n = 5" }, { "n = 400", 100, "n = 600" }, { "n = 2", -50, "n = -3" },
    { "n = 0.5", 40, "n = 0.60" }, { "n = 2.0", 20, "n = 2.5" }, { "n = 0.004", 8, "n = 0.0042" },
    { "n = -0.25", 100, "n = 0.00" }, { "n = -1", 30, "n = 2" }, { "n = a-1", -30, "n = a- -2" },
    { "n = 1 ^ a", -30, "n = (-2) ^ a" }, { "n = 1e-3", 20, "n = 1.5e-3" }, { "n = 0x10", 20, "n = 0x12" },
    { "n = a\n-1", 20, "n = a\n-3" }, { "n = 1", 3, "n = 1.3", true },
  } do
    local lines = support.Buffer.new(case[1]).lines
    local last = lines[#lines]
    local number = literals.number_at(lines, { line = #lines, byte = last:find "%d" })
    lines[#lines] = last:sub(1, number.from) .. literals.dragged(number, case[2], case[4]) .. last:sub(number.to + 1)
    t.equal(table.concat(lines, "\n"), case[3])
  end
end)

nb.check("dragging a number is one step of undo, and other drags still select", function(t)
  local text = "f(10, 20) -- 30\nnext"
  local function dragged(column, row, to, more)
    local rig = open(text).point("press", 0, column, more).point("move", row / 2, (column + to) / 2)
    return rig.point("move", row, to).point("release", row, to)
  end
  local rig = dragged(3, 0, 7)
  t.equal(rig.buffer:text(), "f(13, 20) -- 30\nnext")
  t.equal(rig.keys("ctrl+z").buffer:text(), text)
  t.equal(dragged(2, 0, 8).state(), "f(^10, 20|) -- 30\nnext")
  t.equal(dragged(3, 1, 3).state(), "f(1^0, 20) -- 30\nnex|t")
  t.equal(dragged(14, 0, 10).state(), "f(10, 20) |-- 3^0\nnext")
  t.equal(open(text).click(0, 3, { clicks = 2 }).state(), "f(^10|, 20) -- 30\nnext")
  rig = open(text).point("press", 0, 3).point("move", 0, 20).keys("escape").point("move", 0, 22)
  t.equal(rig.buffer:text(), text)
end)

nb.check("a tap on a number gives a handle to drag, and a button for a slider", function(t)
  local rig = open(HEAD .. "\n\nreturn nb.noise.fbm { octaves = 3 }", { is_sketch = true })
  rig.click(3, 33).draw().point("press", 1.7, 30).point("move", 1.7, 33).point("release", 1.7, 33)
  t.equal(rig.buffer.lines[4], "return nb.noise.fbm { octaves = 5 }")
  rig.draw().click(1.7, 42)
  t.ok(rig.state():find "octaves = p.octaves|", rig.state())
  t.equal(rig.keys("ctrl+z").buffer.lines[4], "return nb.noise.fbm { octaves = 5 }")
  t.equal(rig.keys("ctrl+home ctrl+m").editor.notice, "No slider was made: put the caret in a number first.")
end)

nb.check("colours are found, and the picker writes them", function(t)
  local rig = open 'f("red", "#f00", "#11223344", "reed", { ramp = "grey" }) -- "blue"'
  local found = literals.colors(rig.buffer.lines[1], rig.editor.syntax:reading(1).spans)
  t.equal(
    { #found, found[1].value, found[2].value, found[3].value },
    { 3, "#ff0000", "#ff0000", "#11223344" }
  )
  rig = open 'c = "red"'
  rig.click(0, 11).draw().point("press", 3, 10).point("move", -5, 60)
  t.equal(rig.buffer:text(), 'c = "#ff0000"')
  t.equal(rig.point("move", -5, -9).point("release", -5, -9).buffer:text(), 'c = "#ffffff"')
  t.equal(rig.keys("ctrl+z").buffer:text(), 'c = "red"')
end)

nb.check("the margin's pictures follow their lines through edits", function(t)
  local rig = support.open "one\n|two\nthree"
  local margin = Margin.new(rig.buffer)
  margin:begin_run(rig.buffer)
  local function lines()
    return { margin:line_of(1) or 0, margin:line_of(2) or 0, margin:line_of(3) or 0 }
  end
  rig.type "\n\n"
  t.equal(lines(), { 1, 4, 5 })
  rig.keys("end").type "\nnew"
  t.equal(lines(), { 1, 4, 6 })
  rig.keys "up ctrl+shift+k"
  t.equal(lines(), { 1, 0, 5 })
  margin.pictures[3] = { key = "old" }
  margin:begin_run(rig.buffer)
  t.equal(margin.pictures, { [5] = {} })
end)

nb.check("random keys, clicks and drags raise no error, and can all be undone", function(t)
  local text = HEAD
    .. 'local f = nb.noise.fbm { octaves = 3 } * -0.5 -- é日\r\n\tlocal c = { "red", "#f80", 1e3 }\n'
  text = text
    .. "return nb.sketch { draw = function(canvas)\n  canvas:circle(20, 0x10, 8.25, { fill = c[1] })\nend }"
  local keys = {}
  for key in
    ([[tab return backspace delete left right up down end pagedown shift+down escape ctrl+z ctrl+z ctrl+y
    ctrl+x ctrl+v ctrl+d ctrl+/ alt+up ctrl+space ctrl+shift+space ctrl+m ctrl+m ctrl+f shift+f10]]):gmatch "%S+"
  do
    keys[#keys + 1] = key
  end
  local typed = { "nb.", "f:", "(", "{", '"', "o", "7", " ", "é", "\n" }
  local pointing = { "press", "move", "move", "release" }
  for seed = 1, 8 do
    local rig, random = open(text, { is_sketch = true }), nb.random(seed)
    local function one_of(list)
      return list[random:integer(1, #list)]
    end
    for _ = 1, 60 do
      local action, row, column = random:integer(1, 6), random:range(-1, 9), random:range(-2, 48)
      if action <= 2 then
        rig.keys(one_of(keys))
      elseif action == 3 then
        rig.type(one_of(typed))
      elseif action == 4 then
        rig.click(row, column)
      else
        rig.point(one_of(pointing), row, column)
      end
      if random:integer(1, 3) == 1 then rig.draw() end
    end
    repeat
    until not rig.buffer:undo()
    t.equal({ seed, rig.draw().buffer:text() }, { seed, text })
  end
end)

nb.check("a line can be inspected before the margin has asked about it", function(t)
  local rig = support.open "|local a = 1\nlocal b = 2"
  local margin = Margin.new(rig.buffer)
  margin:begin_run(rig.buffer)
  margin:take({ lines = { { line = 1 } } }, { margin = { {} } }, nil, false)
  t.equal({ margin:inspect(1), margin:inspect(2) }, { false, true })
end)
