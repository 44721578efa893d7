#!/usr/bin/env bash
# In the perlin lesson, a drag by mouse or keyboard turns a gradient or moves the probe, and can be undone.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

open_window run perlin
shows 384 221 FFFFFF # the cell's top left corner
drag 438 257 450 221
command_line
expect grep -qE -- "--set turn_00=-3[1-6] --size" <<<"$line" # from 33.75 degrees to about level
# One batch of events: the press must not meet a model that has yet to be drawn.
xdotool key --delay 0 ctrl+z mousemove 500 400 mousedown 1 mousemove 700 560 mouseup 1
settings "--step 1 --set x=1 --set y=1"

# The crosshair starts at 519, 282.
keys ctrl+z p shift+Left shift+Left Up Up Up Up Up Up
keys Return Right Right Right shift+Up Down Return
command_line
expect grep -qE -- "--step 1 --set turn_00=-3[1-6] --size" <<<"$line"
quit
