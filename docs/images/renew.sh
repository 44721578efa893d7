#!/usr/bin/env bash
# Draws the pictures in the manual, and the examples' thumbnails. It needs ImageMagick. games.sh takes the games' two.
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
awk '/^-- regions.lua/ { on = 1 } /^```/ { on = 0 } on' ../fields.md >"$scratch/regions.lua"
noisebox render "$scratch/regions.lua" --size 824x280 -o regions.png

# The example under "Plots" in drawing.md.
awk '/^## Plots/ { near = 1 } /^```/ && on { exit } on; near && /^```lua/ { on = 1 }' ../drawing.md >"$scratch/plots.lua"
noisebox render "$scratch/plots.lua" -o plots.png

noisebox render persistence --workbench --step 2 --size 1280x720 -o workbench.png
noisebox render value-noise --workbench --step 7 --size 1024x640 -o exercise.png
bash editor.sh ../../build/noisebox

noisebox render gallery --size 880x520 -o gallery.png
for fade in smoothstep quintic; do
  noisebox render gallery --set view=map --set seed=57 --set octaves=1 --set height=0.07 --set quality=high \
    --set palette=plaster --set water=off --set grazing_light=on --set fade=$fade --size 300x300 -o "$scratch/$fade.png"
done
convert "$scratch/smoothstep.png" "$scratch/quintic.png" +append -strip creases.png
noisebox run sheets.lua --out .
noisebox run opening.lua --out .

# lesson NAME STEP: a small picture, in few colours.
lesson() {
  noisebox render "$1" --step "$2" --size 720x480 -o "$scratch/lesson.png"
  convert "$scratch/lesson.png" -resize 300x200 -strip +dither -colors 192 "PNG8:lesson-$1.png"
}
lesson jitter 3
lesson seeds 4
lesson value-noise 3
lesson perlin 1
lesson lattice 3
lesson persistence 3
lesson fade 5
lesson statistics 2
lesson marble 5
lesson simplex 3
lesson cellular 5
lesson ridges 5
lesson warp 5
lesson color 2
lesson flow 5
lesson loops 1
lesson islands 6
lesson endless 1
lesson solids 2
lesson erosion 3
lesson export 5
lesson code 5

awk '/^-- valleys.lua/ { on = 1 } /^```/ { on = 0 } on' ../erosion.md >"$scratch/valleys.lua"
noisebox render "$scratch/valleys.lua" -o erosion.png

for style in smooth blocks; do
  noisebox render caves --set style=$style --size 440x320 -o "$scratch/$style.png"
done
convert "$scratch/smooth.png" "$scratch/blocks.png" +append -strip solids.png

for name in clouds planet; do
  noisebox render $name --size 440x280 -o "$scratch/$name.png"
done
convert "$scratch/clouds.png" "$scratch/planet.png" +append -strip volumes.png

# The browser's pictures of the examples, which are too slow to draw each time that it opens.
thumbnail() {
  convert "$1" -resize 480x288^ -gravity "${3:-center}" -extent 480x288 -strip +dither -colors 255 \
    "PNG8:../../scripts/examples/thumbnails/$2.png"
}
for name in caves clouds curl-loop ink island material planet print; do
  noisebox render "$name" --size 960x576 -o "$scratch/example.png"
  thumbnail "$scratch/example.png" "$name"
done
noisebox render plotter -o "$scratch/plotter.png"
convert "$scratch/plotter.png" -resize 60% -strip +dither -colors 64 PNG8:plotter.png
convert "$scratch/plotter.png" -crop 720x432+0+110 +repage "$scratch/example.png"
thumbnail "$scratch/example.png" plotter
noisebox run seed-hunt --out "$scratch"
thumbnail "$scratch/best.png" seed-hunt north
