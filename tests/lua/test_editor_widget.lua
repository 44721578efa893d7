-- The editor as a widget: the mouse, scrolling, wrapping, input methods, add-ons, and what it leaves to others.
local nb = require "noisebox"
local open = require("support.editor").open

local function numbered(count)
  local lines = {}
  for line = 1, count do
    lines[line] = ("value_%d = f(%d)"):format(line, line)
  end
  return table.concat(lines, "\n")
end

nb.check("the mouse selects characters, words and lines", function(t)
  local rig = open "one two.three\n\t日x\nlast"
  t.equal(rig.click(0, 1.6).state(), "on|e two.three\n\t日x\nlast")
  t.equal(rig.click(1, 6, { shift = true }).state(), "on^e two.three\n\t日|x\nlast")
  t.equal(rig.click(0, 6.8, { clicks = 2 }).state(), "one ^two|.three\n\t日x\nlast")
  t.equal(rig.click(0, 5, { clicks = 3 }).state(), "^one two.three\n|\t日x\nlast")
  t.equal(rig.click(9, 0).state(), "one two.three\n\t日x\nlast|")
  rig.point("press", 0, 5, { clicks = 2 }).point("move", 0, 1).point("release", 0, 1)
  t.equal(rig.state(), "|one two^.three\n\t日x\nlast")
  rig.point("press", 1, -2).point("move", 2, -2).point("release", 2, -2)
  t.equal(rig.state(), "one two.three\n^\t日x\nlast|")
end)

nb.check("the wheel, the bar and the page keys scroll, and typing brings the caret back", function(t)
  local rig = open(numbered(200))
  local viewport = rig.editor.viewport
  rig.point("wheel", 1, 1, { dy = -2 })
  t.equal({ viewport.line, rig.buffer.caret.line }, { 7, 1 })
  rig.event { type = "press", x = 395, y = 30, button = "left" }
  rig.event({ type = "move", x = 395, y = 900 }).event { type = "release", x = 395, y = 900 }
  t.equal(rig.draw().editor.shown[#rig.editor.shown].line, 200)
  t.equal(rig.type("x").editor.shown[1].line, 1)
  rig.keys "pagedown"
  t.equal({ viewport.line, rig.buffer.caret.line }, { 13, 15 })
end)

nb.check("only a drag beyond the edge asks to be woken", function(t)
  local rig = open(numbered(200))
  t.equal(rig.point("press", 1, 1).draw().ui.wake_at, nil)
  rig.point("move", 40, 1).draw()
  t.equal(rig.ui.wake_at ~= nil and rig.editor.viewport.offset + rig.editor.viewport.line > 1, true)
  t.equal(rig.point("release", 40, 1).draw().ui.wake_at, nil)
end)

nb.check("in a wrapped line, every character is in sight and a click finds it", function(t)
  local rig = open("  " .. ("words, 日本e\u{301}\t\xff " .. ("x"):rep(60)):rep(3))
  local editor, buffer = rig.editor, rig.buffer
  while buffer.caret.byte < #buffer.lines[1] do
    local x, y = editor:locate(rig.keys("right").buffer.caret)
    t.equal(x >= editor.left and x <= editor.right + editor.cell, true)
    t.equal(editor:position_at(x + 1, y + 1), buffer.caret)
  end
  t.equal(#editor.shown[1].rows > 4, true)
end)

nb.check(
  "an input method's text is shown at the caret, and is no part of the buffer until it is done",
  function(t)
    local rig = open "a|b"
    local before = rig.ui.text_area[1]
    rig.event({ type = "compose", text = "にほ", caret = 1 }).keys("backspace").draw()
    t.equal({ rig.state(), rig.editor.viewport:text(1) }, { "a|b", "aにほb" })
    t.near(rig.ui.text_area[1], before + 2 * rig.editor.cell, 1e-9)
    rig.event { type = "text", text = "日本" }
    t.equal({ rig.state(), rig.editor.viewport:text(1) }, { "a日本|b", "a日本b" })
    rig.keys("ctrl+f").event({ type = "compose", text = "に", caret = 1 }).keys "backspace"
    t.equal(rig.editor.search.query, "")
    t.equal(rig.event({ type = "text", text = "本" }).state(), "a日^本|b")
  end
)

nb.check("a very long line is plain text that still fits, and still opens a long string", function(t)
  for _, bit in ipairs { "f(x) ", "мир 日\u{301}", "\t\xff" } do
    local rig = open(bit:rep(6000) .. "[[|\nx").type "("
    local editor, buffer = rig.editor, rig.buffer
    t.equal({ buffer.lines[1]:sub(-3), editor.syntax:state(2) }, { "[[(", "]]" })
    for _ = 1, 100 do
      local x, y = editor:locate(rig.keys("left").buffer.caret)
      t.equal(x <= editor.right, true)
      t.equal(editor:position_at(x + 1, y + 1), buffer.caret)
    end
    t.equal(rig.keys("home").draw().editor.viewport.offset, 0)
  end
end)

nb.check("it keeps plain keys and its own, and leaves the rest", function(t)
  local rig = open "|"
  rig.keys("n space ctrl+z ctrl+c ctrl+s ctrl+o f1").event { type = "text", text = "=", ctrl = true }
  rig.event { type = "text", text = "@", ctrl = true, alt = true }
  t.equal({ #rig.passed, rig.passed[1].key, rig.passed[2].key, rig.state() }, { 2, "o", "f1", "@|" })
  rig.event { type = "text", text = "日", ctrl = true }
  rig.keys("escape").type "n"
  t.equal({ rig.passed[3].text, rig.state() }, { "n", "@日|" })
end)

nb.check("the menu runs a command by mouse or keys, and a click elsewhere only closes it", function(t)
  local rig = open("|one").type "x"
  t.equal(rig.click(0, 0, { button = "right" }).click(0, 3).state(), "|one")
  t.equal(rig.keys("shift+f10 down down return").state(), "x|one")
  t.equal(rig.keys("shift+f10").click(13, 40).type("y").state(), "xy|one")
end)

nb.check("marks move with their lines", function(t)
  local rig = open "a|\nb\nc"
  rig.editor:set_marks { { line = 2, message = "wrong *here*" }, { line = 99 } }
  rig.type("\n\n").draw()
  t.equal({ rig.editor.marks[1].line, rig.editor.marks[2].line }, { 4, 5 })
  t.equal(rig.event({ type = "press", x = 50, y = 290, button = "left" }).buffer.caret.line, 4)
end)

nb.check("read-only text stays as it is, and a paste that is too large changes nothing", function(t)
  t.equal(open("^a|", { read_only = true }).type("b\n").keys("ctrl+x delete ctrl+/").state(), "^a|")
  local rig = open "^a|"
  rig.ui.clipboard(("x"):rep(5 << 20))
  t.equal(rig.keys("ctrl+v").draw().state(), "^a|")
  t.equal(rig.editor.notice, "Nothing was changed: the editor holds at most 4 MiB and 200,000 lines.")
end)

nb.check("an add-on has a margin, and the events first", function(t)
  local addon = {}
  function addon.margin()
    return 50
  end
  function addon.event(_, _, event)
    return event.text == "b" or event.type == "press"
  end
  local rig = open("|", { addons = { addon } }).type("abc").click(0, 0)
  t.equal({ rig.state(), rig.editor.margins[addon] }, { "ac|", { 338, 0, 50, 300 } })
end)

nb.check("the caret's line stays where it is when a margin makes those above it wrap", function(t)
  local width = 0
  local addon = {}
  function addon.margin()
    return width
  end
  local rig = open((("word "):rep(8) .. "\n"):rep(100), { addons = { addon } })
  rig.editor:go_to(50)
  local before = rig.draw().ui.text_area[2]
  width = 100
  t.equal({ rig.draw().ui.text_area[2], #rig.editor.shown[1].rows }, { before, 2 })
end)

nb.check("a key in a long file reads only the line that it changes", function(t)
  local rig = open(numbered(2000)).keys("ctrl+end up up").draw()
  local before = rig.editor.syntax.lines_read
  rig.type("x").draw()
  t.equal(rig.editor.syntax.lines_read - before, 1)
end)

nb.check("a key's echo draws only the changed line, just as the whole frame then does", function(t)
  local echo = require("support.editor").require "app.workbench.editor.echo"
  local rig = open(numbered(200)).keys("down down end").draw()
  for _, case in ipairs { { " + 1", 19 }, { "\n", 256 }, { "", 300, "down" }, { ("x"):rep(60), 300 } } do
    local box = echo.draw(rig.type(case[1]).keys(case[3] or "").ui, rig.canvas)
    local echoed = rig.canvas:checksum()
    t.equal({ box[4], echo.frame_due(rig.ui) < math.huge }, { case[2], true })
    t.equal(rig.draw().canvas:checksum(), echoed)
    echo.settle(rig.ui)
  end
  t.equal(echo.draw(rig.type("x").keys("escape").ui, rig.canvas), nil)
end)

nb.check("no run of events breaks it, and undo goes back to the start", function(t)
  local chords = {}
  for chord in pairs(require("support.editor").require("app.workbench.editor.commands").BY_CHORD) do
    chords[#chords + 1] = not chord:find "keypad" and chord or nil
  end
  local texts = {
    "(",
    ")",
    '"',
    "[",
    "]",
    "{",
    "end",
    "do\n",
    "\n",
    " ",
    "é",
    "\u{301}",
    "日",
    "--",
    "else",
    ("long "):rep(20),
  }
  local start = "\xef\xbb\xbfif a then\r\n\tb('\xff')\rend\n" .. numbered(30)
  for seed = 1, 6 do
    math.randomseed(seed)
    local rig = open(start)
    for _ = 1, 250 do
      local dice = math.random(20)
      if dice <= 9 then
        rig.keys(chords[math.random(#chords)])
      elseif dice <= 15 then
        rig.type(texts[math.random(#texts)])
      elseif dice == 16 then
        rig.event { type = "compose", text = ("あ"):rep(math.random(0, 30)), caret = math.random(0, 3) }
      else
        local kind = ({ "press", "move", "release", "wheel" })[dice - 16]
        local button = math.random(8) == 1 and "right" or "left"
        rig.point(
          kind,
          math.random(-3, 18),
          math.random(-4, 50),
          { clicks = math.random(3), button = button, dy = math.random(-5, 5) }
        )
      end
      if math.random(4) == 1 then rig.draw() end
      t.equal(rig.buffer:clamp(rig.buffer.caret), rig.buffer.caret)
    end
    while rig.buffer:undo() do
      rig.draw()
    end
    t.equal(rig.buffer:text(), start)
  end
end)
