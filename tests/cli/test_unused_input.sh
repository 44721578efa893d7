#!/usr/bin/env bash
# Seeds, options and colours that would be rounded, ignored or flattened are refused, or get a hint.
source "$(dirname "$0")/../lib.sh"

runs() { script line.lua <<<"$1" && noisebox run line.lua; }
refused() { runs "$1" && ends 1 "line.lua:2:" "$2"; }
hinted() { runs "local _ = $1" && ends 0 "line.lua:2: hint:" "$2"; }
quiet() { runs "$1" && ends 0 && expect test -z "$err"; }

big=12345678901234567890
for call in "noise.perlin { seed = $big }" "noise.fbm { seed = 2^53 }" "nb.seed(-1e18)" "nb.seed(1, $big)" \
  "nb.random($big)" "nb.hash($big, 1)" "noise.permutation(9007199254740993.0)" "math.randomseed(2^60)" \
  "math.randomseed(1, '1e18')" "param.seed('seed', 1e18)" "nb.scatter { seed = $big, radius = 1 }"; do
  refused "$call" "to hold every digit"
done
quiet 'assert(nb.seed(math.maxinteger) == 0xffffffff and nb.seed(2^53 - 1) == 0xffffffff and nb.seed(-2.0) == 0xfffffffe)'

script seeded.lua <<'LUA'
return nb.sketch { size = { 8, 8 }, params = { param.seed "seed" }, build = function(p) print(p.seed .. ";") end }
LUA
for seed in $big 1e18; do
  echo "return { version = 1, values = { seed = $seed } }" >preset.lua
  for how in "--set seed=$seed" "--sweep seed=1,$seed" "--sweep seed=$seed..$seed" "--preset preset.lua"; do
    # shellcheck disable=SC2086 # two words
    noisebox render seeded.lua $how -o a.png
    refute test $status = 0
    expect holds "$err" "to hold every digit"
  done
done
noisebox render seeded.lua --sweep seed=9007199254740993..9007199254740995 -o a.png
expect test "$(grep ';' <<<"$out" | tr -d '\n')" = "9007199254740993;9007199254740994;9007199254740995;"

refused "noise.perlin { seed = 1, permutation = noise.permutation(2) }" "'seed' cannot go with 'permutation'"
refused "noise.ridged { seed = 1, permutation = noise.permutation(2) }" "'seed' cannot go with 'permutation'"
for kind in simplex cellular white; do
  hinted "noise.$kind { fade = 'linear' }" "'fade' changes nothing in $kind noise"
  hinted "noise.fbm { basis = '$kind', fade = 'linear' }" "'fade' changes nothing in $kind noise"
done
hinted "noise.value { period = { 4, 4, 4 } }" "a third period"
hinted "noise.value { period = { 4, 4, 4, 4 }, dimensions = 3 }" "a fourth period"
solid="noise.perlin { dimensions = 3 }"
for call in "$solid"{,:gradient,:scale,:at,:translate,:warp}"(1, 2, 3, 4)" "$solid:torus()" \
  "$solid:sample_points({ 1 }, { 2 }, { 3 }, { 4 })" "$solid:sample_points { { 1, 2, 3, 4 } }" \
  "$solid:sample { size = 4, w = 0.5 }"; do
  hinted "$call" "only three dimensions, so w changes nothing"
done
for call in "nb.field.w"{,:gradient,:scale,:at}"(1, 2, 3, 4, 5)" "nb.field.distance(1, 2, 3, 4, 5)" \
  "nb.field.w:sample_points({ 1 }, { 2 }, { 3 }, { 4 }, { 5 })" "noise.hash1(1, 2)" "noise.noise1(1, 2, 3)" \
  "nb.grid.new(2, 2):get(0, 0, 1)"; do
  hinted "$call" "the coordinate after that changes nothing"
done
quiet "noise.value { fade = 'linear', period = 4 }(1, 2); noise.fbm { period = { 4, 4, 4 }, dimensions = 3 }(1, 2, 3)"

for call in "rgb(40, 90, 200)" "rgb(0, 0, 1, 128)" "hsl(200, 60, 0.5)" "hsl(200, 0.6, 50)" "alpha('#ffffff', 50)"; do
  refused "nb.color.$call" "from 0 to 1"
done
refused "nb.image.new(4, 4):points({ 1, 1 }, { opacities = { 128 } })" "from 0 to 1"
quiet "assert(nb.color.rgb(1.3, -0.4, 1, 1.01) == '#ff00ff' and nb.color.hsl(0, 1.2, 0.5) == '#ff0000')"
