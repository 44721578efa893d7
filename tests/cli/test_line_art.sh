#!/usr/bin/env bash
# render and export write what a sketch draws as an SVG.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"
needs xmllint

# count FILE ELEMENT
count() { xmllint --xpath "count(//*[local-name()='$2'])" "$1"; }

noisebox export plotter --set lines=20 -o fjord.svg --paper a3 --pen 0.5
ends 0 fjord.svg
expect test "$(xmllint --xpath "count(/*/*[@*[local-name()='groupmode']='layer'][@stroke-width='0.5'])" fjord.svg)" = 3
expect grep -q 'width="297mm" height="420mm"' fjord.svg

script label.lua <<'LUA'
return nb.sketch { params = { param.text("words", "a") }, size = { 200, 100 }, draw = function(canvas, _, frame)
  canvas:line(0, 0, 200, frame.time)
  canvas:text(frame.params.words, 10, 10)
end }
LUA
words='</text><script>"&amp; ]]> é'
noisebox render label.lua --set "words=$words" -o label.svg
ends 0 "text stays text"
expect test "$(xmllint --xpath "string(//*[local-name()='text'])" label.svg)" = "$words"
noisebox export label.lua --set "words=$words" -o folder/
ends 0 folder/lines.svg
expect cmp label.svg folder/lines.svg
for _ in 1 2; do # the second time, they are known to be ours
  noisebox render label.lua --frames 2 -o frames/%d.svg
  ends 0
done
refute cmp -s frames/0.svg frames/1.svg

# A trail keeps every frame's lines, and an image that the script made keeps its own.
script trail.lua <<'LUA'
return nb.sketch { clear = false, fps = 1, size = { 50, 50 }, draw = function(canvas, _, frame)
  canvas:rect(0, 0, 50, 50, { fill = "black", opacity = 0.1 })
  canvas:line(5 * frame.index + 5, 0, 5 * frame.index + 5, 50)
end }
LUA
script image.lua <<<'local image = nb.image.new(9, 9); image:line(0, 0, 9, 9); return image'
for command in render export; do
  noisebox $command trail.lua --time 4 -o trail.svg
  expect test "$status" = 0 -a "$(count trail.svg polyline)" = 5
  noisebox $command image.lua -o image.svg
  expect test "$status" = 0 -a "$(count image.svg polyline)" = 1
done

# A sketch with heights exports their contours, unless its lines are asked for.
script both.lua <<'LUA'
return nb.sketch { build = function() return noise.fbm {}:sample { size = 9 } end, draw = function(canvas, grid)
  canvas:image(grid:image(), 0, 0)
  canvas:circle(99, 99, 50, { stroke = "red" })
end }
LUA
noisebox export both.lua -o both.svg
expect grep -q data-level both.svg
noisebox export both.lua -o both.svg --only lines
ends 0 "cannot draw images"
expect test "$(count both.svg polyline)" = 1

script field.lua <<<'return nb.sketch { draw = function(canvas) canvas:clear "red" end }'
noisebox render field.lua -o none.svg
ends 1 "no line, shape or text"
noisebox render label.lua -o none.svg --paper b9
ends 2 "a0, a1"
noisebox render label.lua -o none.png --hatch 1
ends 2 "--hatch is only for an SVG"
refute test -e none.svg -o -e none.png
