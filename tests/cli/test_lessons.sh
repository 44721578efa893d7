#!/usr/bin/env bash
# A lesson works as a learner's own script, and when that is spoilt, the checks that should go red do and no others.
source "$(dirname "$0")/../lib.sh"

# spoil LESSON OLD NEW RED...: with OLD replaced by NEW, exactly the checks whose names hold a RED must fail.
spoil() {
  local text red name
  text=$(<"$project/scripts/lessons/$1.lua")
  expect holds "$text" "$2"
  printf '%s\n' "${text//"$2"/"$3"}" >"my-$1.lua"
  noisebox check "my-$1.lua"
  ends 1
  refute holds "$out" ERROR
  red=$(grep '^  FAIL' <<<"$out")
  expect test "$(wc -l <<<"$red")" = $(($# - 3))
  for name in "${@:4}"; do expect holds "$red" "$name"; done
}

cp "$project/scripts/lessons/marble.lua" mine.lua
noisebox check mine.lua
ends 0 "6 passed"
noisebox render mine.lua --workbench --step 4 --size 1024x640 -o mine.png
ends 0
refute grep -rhP '^(?! *code = ).*require\b(?! "noisebox"$)' "$project/scripts/lessons"

# A wrong fade, gradients that are too long, and marble that does not wrap.
spoil perlin 't * t * t * (t * (6 * t - 15) + 10)' 't' "continuous" "step 1" "step 3" "step 4"
spoil fade 'fade = fade }' 'fade = fade == "quintic" and "smoothstep" or fade }' "step 3" "step 4" "step 5"
spoil perlin '{ math.cos(angle), math.sin(angle) }' '{ 1.5 * math.cos(angle), 1.5 * math.sin(angle) }' \
  "200,000 samples" "a sum of octaves" "step 1" "step 2" "step 3" "step 4" "step 5"
spoil marble 'settings.period = { CELLS, 0 }' 'settings.period = { 0, 0 }' "step 4" "step 5"

# One likely slip in each of the others.
spoil jitter 'p.speed * frame / FPS' 'p.speed * frame' "step 3" "step 4"
spoil jitter 'kind == "Blue" then' 'kind == "Red" then' "step 6"
spoil seeds 'nb.hash(seed, i, 3)' 'nb.hash(seed, count - i, 3)' "step 3"
spoil value-noise 't * t * (3 - 2 * t)' 't * t' "step 3"
spoil lattice 'noise.perlin { seed = p.seed }' 'noise.value { seed = p.seed }' "step 1" "step 2" "step 3" "step 4"
spoil persistence 'frequency * p.lacunarity' 'frequency + p.lacunarity' "step 1" "step 4" "step 5"
spoil statistics 'land(p):morph(' 'land(p):mix(' "step 3"
spoil simplex 'falloff * falloff * falloff * falloff' 'falloff * falloff' "step 4"
spoil cellular 'stone * (1 + 0.3 * own' 'own / 3 + stone * (1' "step 5"
spoil ridges '1 - n:abs() / BOUND' '1 - n / BOUND' "step 2" "step 4" "step 5"
spoil warp 'along "x", along "y"' 'along "x", along "x"' "step 4"
spoil color 'space = space }' 'space = space == "oklab" and "srgb" or space }' "step 5"
spoil flow 'return dy, -dx' 'return dy, dx' "step 4" "step 5"
spoil loops 'return clouds(p, CELLS)' 'return clouds(p, CELLS + 1)' "step 3"
spoil islands '{ 0, 0 },' '{ 0, 0.01 },' "step 3" "step 6"
spoil endless 'to = { i + 1, j + 1 } }' 'to = { i + 1, j + 1 }, endpoint = false }' "step 1"
spoil solids 'and a / (a - b)' 'and b / (b - a)' "step 2"
spoil code 'origin + float(offset)' 'float(origin + offset)' "step 5"
spoil erosion 'strength = p.strength }' 'strength = 0 }' "step 3"
spoil export 'solid = true' 'skirt = true' "step 5"

# The export lesson works in memory. Real files must behave as it says.
noisebox export export --resolution 65 -o files/
ends 0 heights.png normals.png solid.stl
script saved.lua <<'LUA'
nb.check("heights come back within half a 16-bit step of 1,000 metres", function(t)
  local land = noise.fbm { seed = 7, octaves = 7, decorrelate = true }:sample { size = 65, to = { 3, 3 } }
  local loaded = nb.grid.load("files/heights.png", { range = { land:field():range() } })
  t.within((loaded - land):abs():stats().max * 1000 / math.sqrt(2), 0.005, 0.0078)
end)
LUA
noisebox check saved.lua
ends 0
