-- Widgets answer to the pointer and the keyboard, and rich text wraps.
local nb = require "noisebox"

local canvas = nb.image.new(400, 200)

-- Puts the widgets in a panel 300 wide with no padding, and gives functions that send them events.
local function rig(describe)
  local ui, send = nb.ui.new(), {}
  function send.event(event)
    ui:input(event)
    ui:draw(canvas, function()
      ui:panel("test", { 0, 0, 300, 100 }, describe, { padding = 0 })
    end)
  end
  function send.drag(x, y, to_x, more)
    send.event { type = "press", x = x, y = y, button = more and more.button or "left", clicks = 1 }
    send.event { type = "move", x = to_x, y = y, shift = more and more.shift }
    send.event { type = "release", x = to_x, y = y, button = "left" }
  end
  function send.click(x, y)
    send.drag(x, y, x)
  end
  function send.keys(chords)
    for chord in chords:gmatch "%S+" do
      send.event {
        type = "key",
        key = chord:match "[^+]+$",
        shift = chord:find "shift",
        ctrl = chord:find "ctrl",
      }
    end
  end
  function send.text(text)
    send.event { type = "text", text = text }
  end
  send.event { type = "leave" }
  return send, ui
end

nb.check("a button is clicked once, and not if the pointer leaves before the release", function(t)
  local clicks = 0
  local send = rig(function(ui)
    if ui:button("Go") then clicks = clicks + 1 end
  end)
  send.click(10, 10)
  send.drag(10, 10, 200)
  t.equal(clicks, 1)
  send.keys "escape tab return space"
  t.equal(clicks, 3)
end)

-- The track runs from x = 106 to 248, and the value lies to the right of it.
local function slider_rig()
  local state = { value = 0.5 }
  return state,
    rig(function(ui)
      state.value = ui:slider("Size", state.value, { min = 0, max = 1, step = 0.01, default = 0.25 })
    end)
end

nb.check("a slider follows a drag, finely with Shift, and stops at its ends", function(t)
  local state, send = slider_rig()
  send.click(179, 10)
  t.equal(state.value, 0.5, "after a click on the knob")
  send.drag(177, 10, 248, { shift = true })
  t.equal(state.value, 0.55)
  send.drag(120, 10, 900)
  t.equal(state.value, 1)
  send.drag(120, 10, 120, { button = "right" })
  t.equal(state.value, 0.25)
end)

nb.check("a slider is nudged, typed into and reset from the keyboard", function(t)
  local state, send = slider_rig()
  send.keys "tab right right shift+left"
  t.equal(state.value, 0.42)
  send.text "0"
  send.text ".123"
  send.keys "return"
  t.equal(state.value, 0.123)
  send.click(290, 10)
  send.text "7"
  send.keys "return"
  t.equal(state.value, 0.123, "after a value out of range")
  send.keys "escape delete"
  t.equal(state.value, 0.25)
end)

nb.check("an entry edits whole characters, and uses the clipboard", function(t)
  local text = "old"
  local send, ui = rig(function(ui)
    text = ui:entry("name", text)
  end)
  send.click(10, 10)
  send.text "né√"
  send.keys "left backspace end shift+left ctrl+x home ctrl+v return"
  t.equal({ text, ui.clipboard() }, { "√n", "√" })
  send.click(10, 10)
  send.text "lost"
  send.keys "escape"
  t.equal(text, "√n")
  send.click(10, 10)
  send.text "kept"
  send.click(10, 90)
  t.equal(text, "kept")
end)

nb.check("a choice is one stop for Tab, and the arrows go round it", function(t)
  local value, on = "a", false
  local send = rig(function(ui)
    value = ui:choice("letter", value, { "a", "b", "c" })
    on = ui:toggle("On", on)
  end)
  send.keys "tab left left tab space"
  t.equal({ value, on }, { "b", true })
end)

nb.check("a panel scrolls by the wheel, and to wherever the focus goes", function(t)
  local clicked
  local send, ui = rig(function(ui)
    for number = 1, 20 do
      if ui:button(number .. "") then clicked = number end
      ui:space()
    end
  end)
  send.click(10, 130)
  t.equal(clicked, nil, "outside the panel")
  send.event { type = "wheel", x = 10, y = 10, dy = -1 }
  send.click(10, 10)
  t.equal(clicked, 3)
  send.keys "escape shift+tab shift+tab"
  t.equal(ui:scrolled()["/test"], 20 * 30 - 5 - 100)
end)

nb.check("a layer keeps the pointer and Tab from what is under it", function(t)
  local clicked = {}
  local send = rig(function(ui)
    if ui:button("Under") then clicked[#clicked + 1] = "under" end
    ui:layer(nil, function()
      if ui:button("Over", { box = { 100, 0, 50, 25 } }) then clicked[#clicked + 1] = "over" end
    end)
  end)
  send.click(10, 10)
  send.keys "tab return tab return"
  t.equal(clicked, { "over", "over" })
end)

nb.check("a tooltip waits, and says when it is due", function(t)
  local send, ui = rig(function(ui)
    ui:button("Go", { help = "Goes" })
  end)
  local before = nb.clock()
  send.event { type = "move", x = 10, y = 10 }
  t.ok(ui.wake_at > before + 0.3)
  send.event { type = "leave" }
  t.equal(ui.wake_at, nil)
end)

nb.check("rich text wraps to its width, and scripts are smaller than the line", function(t)
  local width, height = nb.ui.measure(("word "):rep(40) .. ("x"):rep(80), { width = 100, size = 10 })
  t.within(width, 80, 100)
  t.within(height / 15, 12, 20)
  t.within(select(2, nb.ui.measure("- a `b` c", { width = 1, size = 10 })) / 15, 3, 5, "lines, with no room")
  t.ok(nb.ui.measure "x^{22}" < nb.ui.measure "x22")
  local plain = "- 2 * a_{1} * `b` $c$ \\"
  t.near(nb.ui.measure(nb.ui.escape(plain)), canvas:measure(plain), 0.5)
end)

nb.check("mistakes are named", function(t)
  t.fails(function()
    nb.ui.new():button "Go"
  end, "inside the function")
  t.fails(function()
    rig(function(ui)
      ui:slider("Size", "big")
    end)
  end, "must be a number")
  t.fails(function()
    rig(function(ui)
      ui:button("Go", { halp = "" })
    end)
  end, "did you mean 'help'")
end)

nb.check("a misspelt method gets a suggestion, on widgets, axes and maps", function(t)
  t.fails(function()
    rig(function(ui)
      ui:buton "Go"
    end)
  end, "a ui has no method 'buton'; did you mean 'button'?")
  t.fails(function()
    nb.plot.axes(canvas):to_canvs(0, 0)
  end, "did you mean 'to_canvas'?")
  local map = nb.figure.map(canvas, { 0, 0, 200, 200 })
  t.equal(map.grid, nil)
  t.fails(function()
    map:to_canvs(0, 0)
  end, "a map has no method 'to_canvs'; did you mean 'to_canvas'?")
end)

nb.check("a figure's note lies beside the second line of its label, if there is room", function(t)
  local function height(label, note)
    local bottom
    rig(function(ui)
      ui:figure(label, 1, nil, note)
      bottom = select(2, ui:place(0))
    end)
    return bottom
  end
  local wrapped = ("m"):rep(14) .. " " .. ("m"):rep(14)
  t.ok(height("short", "< 2") > height "short")
  t.equal(height(wrapped, "< 2"), height(wrapped))
  t.ok(height(wrapped, ("9"):rep(30)) > height(wrapped))
end)

nb.check("into_view scrolls no further than it must, and prefers the top", function(t)
  local function top_after(above, height)
    local wanted, top = true, nil
    rig(function(ui)
      ui:space(above)
      ui:into_view(wanted, function()
        top = select(2, ui:place(height))
      end)
      ui:space(500)
      wanted = false
    end)
    return top
  end
  t.equal(top_after(20, 30), 20)
  t.within(top_after(300, 30), 50, 70)
  t.within(top_after(300, 400), 0, 10)
end)
