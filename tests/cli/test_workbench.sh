#!/usr/bin/env bash
# render --workbench, which needs no display.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"
needs convert

color_at() { convert "$1" -format "%[hex:p{$2,$3}]" info:; }

script steps.lua <<'LUA'
return nb.sketch {
  params = { param.color("tint", "#ff0000") },
  draw = function(canvas, _, frame) canvas:clear(frame.params.tint) end,
  steps = {
    { title = "One" },
    { title = "Two", set = { tint = "#0000ff" }, check = function(_, _, p) print("checked " .. p.tint) end },
  },
}
LUA
noisebox render steps.lua --workbench --step 2 -o two.png
ends 0 "checked #0000ff"
expect test "$(color_at two.png 339 500) $(color_at two.png 340 500) $(color_at two.png 1300 500)" = "2D313A 0000FF 2D313A"

# The panes are scaled down rather than squeezed out.
noisebox render steps.lua --workbench --size 400x225 -o small.png
expect test "$(color_at small.png 20 150) $(color_at small.png 300 150)" = "1D2026 FF0000"
for size in 1x1 40x2000 4000x40; do
  noisebox render lattice --workbench --size "$size" -o odd.png
  ends 0
done

# Charts survive grids with nothing to show.
for grid in 'nb.grid.new(9)' 'nb.grid.new(9) / 0' 'nb.grid.new(1, 9)' 'nb.field.x:exp():sample { size = 9, to = { 80, 1 } }'; do
  script odd.lua <<<"return nb.sketch { draw = function() end, build = function() return { workbench = { grid = $grid } } end }"
  noisebox render odd.lua --workbench -o odd.png
  ends 0
done

script wrong.lua <<<'return nb.sketch { draw = function() end, build = function() return { workbench = { sceince = {} } } end }'
noisebox render wrong.lua --workbench -o wrong.png
ends 1 "did you mean 'science'"
refute test -e wrong.png
