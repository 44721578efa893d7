#!/usr/bin/env bash
# Draws every picture in the manual.
set -euo pipefail
cd "$(dirname "$0")"
noisebox() { ../../run "$@"; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The tutorial's last version of its sketch.
awk '/^-- isle.lua/ { text = ""; on = 1 } /^```/ { on = 0 } on { text = text $0 "\n" } END { printf "%s", text }' \
  ../tutorial.md >"$scratch/isle.lua"
noisebox render "$scratch/isle.lua" --workbench --size 1120x680 -o tutorial.png

# The first example of scenes.md.
awk '/^```/ && on { exit } on; /^```lua/ { on = 1 }' ../scenes.md >"$scratch/scene.lua"
noisebox render "$scratch/scene.lua" --size 640x360 -o scene.png

awk '/^-- noises.lua/ { on = 1 } /^```/ { on = 0 } on' ../fields.md >"$scratch/noises.lua"
noisebox render "$scratch/noises.lua" --size 824x320 -o noises.png

# The example under "Plots" in drawing.md.
awk '/^## Plots/ { near = 1 } /^```/ && on { exit } on; near && /^```lua/ { on = 1 }' ../drawing.md >"$scratch/plots.lua"
noisebox render "$scratch/plots.lua" -o plots.png

noisebox render persistence --workbench --step 2 --size 1280x720 -o workbench.png

noisebox render gallery --size 880x520 -o gallery.png
noisebox run sheets.lua --out .
