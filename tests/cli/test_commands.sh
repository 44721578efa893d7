#!/usr/bin/env bash
# The commands, their exit statuses, and what a wrong command line gets.
source "$(dirname "$0")/../lib.sh"

script dot.lua <<'LUA'
return nb.sketch {
  size = { 40, 30 },
  params = {
    param.number("radius", 5, { min = 1, max = 10, help = "Of the dot" }),
    param.seed("seed", 7),
    param.toggle("filled", true),
    param.choice("shape", "round", { "round", "square" }),
    param.color("ink", "#ffffff"),
    param.file("notes"),
  },
  presets = { big = { radius = 9 } },
  draw = function(canvas, _, frame)
    local p = frame.params
    print(p.radius, p.seed, p.filled, p.shape, p.ink, p.notes and nb.read(p.notes))
    canvas:circle(20, 15, p.radius, { fill = p.ink })
  end,
}
LUA
size_of() { od -An -tu4 --endian=big -j16 -N8 "$1" | xargs; }

noisebox --version && ends 0 "noisebox 0."
noisebox help && ends 0 render check --allow-read
noisebox render --help && ends 0 --workbench
noisebox list && ends 0 gallery lakeland
noisebox list dot.lua && ends 0 "radius=5" "Of the dot" big

noisebox render dot.lua -o dot.png && ends 0 $'5.0\t7\ttrue\tround'
expect test "$(size_of dot.png)" = "40 30"
noisebox render dot.lua -o dot.png --size 80x90 && expect test "$(size_of dot.png)" = "80 90"
echo -n hello >"$scratch/notes.txt"
noisebox render dot.lua -o dot.png --set seed=island --set filled=off --set shape=Square --set ink=ff8800 \
  --set "notes=$scratch/notes.txt" --preset big
ends 0 $'9.0\tisland\tfalse\tsquare\t#ff8800\thello'
noisebox render dot.lua -o dot.png --set radius=2 --preset big && ends 0 "2.0"

printf '\xef\xbb\xbfreturn { version = 1,\r\n values = { radius = 3 } }\r\n' >mine.lua
noisebox render dot.lua -o dot.png --preset mine.lua && ends 0 "3.0"
mkdir -p "$XDG_CONFIG_HOME/noisebox/presets/dot" && cp mine.lua "$_/saved.lua"
noisebox render dot.lua -o dot.png --preset saved && ends 0 "3.0"
echo 'return { version = 2, values = {} }' >later.lua
noisebox render dot.lua -o dot.png --preset later.lua && ends 2 "newer noisebox"
echo 'print("ran") return { version = 1, values = {} }' >code.lua
noisebox render dot.lua -o dot.png --preset code.lua && ends 2 "code.lua:1"
echo "return { version = 1, values = { notes = '$scratch/notes.txt' } }" >reach.lua
noisebox render dot.lua -o dot.png --preset reach.lua && ends 1 --allow-read

refused() {
  noisebox "${@:2}" && ends 2 "$1"
  expect test "$(wc -l <<<"$err")" = 1 -a -z "$out" -a ! -e new.png
}
refused "did you mean 'render'" rendr dot.lua -o new.png
refused "did you mean --size" render dot.lua -o new.png --sise 3x3
refused "WIDTHxHEIGHT" render dot.lua -o new.png --size 0x5
refused "needs -o" render dot.lua
refused "does not apply" render dot.lua -o new.png --filter x
refused "no such file" render absent.lua -o new.png
refused "did you mean 'gallery'" render galery -o new.png
refused "there is no folder 'absent'" render dot.lua -o absent/new.png
refused "is a folder" render . -o new.png
refused "did you mean 'radius'" render dot.lua -o new.png --set raduis=3
refused "from 1 to 10, not 11" render dot.lua -o new.png --set radius=11
refused "must be a number" render dot.lua -o new.png --set radius=nan
refused "whole number" render dot.lua -o new.png --set seed=0.5
refused "true or false" render dot.lua -o new.png --set filled=maybe
refused "did you mean 'square'" render dot.lua -o new.png --set shape=sqare
refused "no file 'absent'" render dot.lua -o new.png --set notes=absent
refused "did you mean 'big'" render dot.lua -o new.png --preset bog
refused "no steps" render dot.lua -o new.png --step 2

touch blocker
noisebox render dot.lua -o blocker/dot.png && ends 1 "cannot write 'blocker/dot.png'"
cp dot.png before.png
(ulimit -f 1 && "$program" render gallery --size 200x200 -o dot.png 2>/dev/null)
expect test $? = 1
expect cmp -s dot.png before.png
expect test -z "$(find . -name '*.part')"

noisebox bench dot.lua --frames 5
expect grep -qE '^median_ms=[0-9.]+ p99_ms=[0-9.]+$' <(tail -n 1 <<<"$out")

echo 'print("plain")' >plain.lua
noisebox plain.lua && ends 0 plain
noisebox plain.lua --set a=1 && ends 2 "no sketch"
noisebox render plain.lua -o new.png && ends 1 "nothing to show"
noisebox dot.lua && ends 1 "noisebox render"
noisebox --size 64x36 && ends 0 "saved as out/gallery.png"
expect test "$(size_of out/gallery.png)" = "64 36"
