#!/usr/bin/env bash
# What would tell a step's answer waits until the learner asks for it, or tries the experiment.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

script guess.lua <<'LUA'
local function filled(color)
  return { map = nb.field.constant(0), ramp = { color, color } }
end
local step = {
  controls = { "level" },
  answer = "Green.",
  figure = function(_, p)
    local secret = filled "#00ff00"
    secret.secret = true
    return { filled(p.other and "#0000ff" or "#ff0000"), secret }
  end,
  check = function(t)
    t.near(1, 1, 0.5, "Passing")
    t.ok(false, "Failing")
  end,
}
return nb.sketch {
  params = { param.integer("level", 1, { min = 1, max = 9 }), param.toggle("other", false) },
  input = function(event)
    if event.type == "key" then return ({ l = { level = 2 }, k = { level = 1 }, o = { other = true } })[event.key] end
  end,
  steps = { step, step },
}
LUA

# The failed measurement is the only red in the lesson's pane.
is_measured() { import -window "$window" -crop 270x500+0+50 -depth 8 txt:- | grep '#FF8A80' >/dev/null; }
is_covered() { ! is_color 500 480 00FF00 && ! is_measured; }

open_window run guess.lua
shows 500 200 FF0000
expect is_covered

# A parameter that is no part of the experiment reveals nothing.
xdotool mousemove 500 200
keys o
shows 500 200 0000FF
expect is_covered

# One that is does, and for good.
keys l k
shows 500 480 00FF00
waited is_measured

keys n
shows 500 200 FF0000
expect is_covered
keys a
shows 500 480 00FF00
waited is_measured
quit

noisebox render guess.lua --workbench --size 1024x640 -o after.png
noisebox render guess.lua --workbench --unanswered --size 1024x640 -o before.png
expect test "$(convert after.png -format '%[hex:p{500,480}]' info:)" = 00FF00
refute test "$(convert before.png -format '%[hex:p{500,480}]' info:)" = 00FF00
