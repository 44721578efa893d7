#!/usr/bin/env bash
# In the perlin lesson, a real drag turns a gradient or moves the probe, and can be undone.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

open_window run perlin
shows 384 221 FFFFFF # the cell's top left corner
drag 438 257 450 221
command_line
expect grep -qE -- "--set turn_00=-3[1-6] --size" <<<"$line" # from 33.75 degrees to about level
keys ctrl+z
drag 500 400 700 560
settings "--step 1 --set x=1 --set y=1"
quit
