#!/usr/bin/env bash
# Times keys in the middle of a 2,000-line sketch, in a window of 1600 x 900 under Xvfb: in noisebox, with a sketch that
# builds at once and with ones that take seconds, and in the editor SciTE if that is installed.
# Usage: typing.sh NOISEBOX KEY_LATENCY. KEYS is how many are timed in each case, and CASES chooses among them.
timer=$(realpath "$2")
# shellcheck source=../window/lib.sh
source "$(dirname "$0")/../window/lib.sh"
declare -A work=(
  [quick]=''
  [busy-lua]='for i = 1, 1e9 do gain = gain + i % 2 * 0 end'
  [busy-workers]='for i = 1, 200 do noise.fbm { seed = i, octaves = 8 }:sample { size = 2048 } end'
)

# write_sketch WORK: the caret's line is 1000. Each block makes fields, so the margin has pictures to show.
write_sketch() {
  local block
  {
    printf '%s\n' 'local nb = require "noisebox"' 'local noise, param = nb.noise, nb.param' 'local layers, gain = {}, 1' ''
    for ((block = 1; block <= 198; block++)); do
      cat <<LUA
-- Layer $block: ridges that are bent by a second noise, and faded towards the coast.
layers[$block] = function(p)
  local bend = noise.perlin { seed = p.seed + $block, frequency = 0.5 }
  local ridges = noise.fbm { seed = p.seed, octaves = 3, frequency = 1.$block }
  if type(gain) ~= "number" then return ridges end
  local weight = gain * 0.5
  local land = (ridges + bend * 0.25):abs() * weight -- never below the sea
  return land
end

LUA
    done
    cat <<LUA
return nb.sketch {
  title = "Layers",
  params = {
    param.seed("seed", 7),
  },
  build = function(p)
    $1
    local land = layers[97](p)
    for index = 98, 103 do
      land = land + layers[index](p)
    end
    land = land / 7
    return land:sample { size = 129, to = { 4, 4 } }
  end,
}

LUA
  } >layers.lua
}

# measure NAME TOP: the caret's row lies in the 60 pixels below TOP.
measure() {
  sleep 2
  if [[ ${PICTURES:-} ]]; then import -window root "$PICTURES/$1.png"; fi
  "$timer" 150 "$2" 300 60 "${KEYS:-184}" >"$1.times" || exit
  sort -n "$1.times" | awk -v name="$1" '{ times[NR] = $1; late += $1 > 1000 / 60 } END {
    printf "%-14s %7.2f %7.2f %7.2f %7d of %d\n", name, times[int((NR + 1) / 2)], times[int(NR * 0.95)], times[NR], late, NR }'
  kill "$pid"
  wait "$pid" 2>/dev/null
  rm -rf "$XDG_CONFIG_HOME"
}

write_sketch ''
noisebox render layers.lua --size 64x64 -o layers.png
ends 0
printf '%-14s %7s %7s %7s %s\n' milliseconds median 95% worst "over a 60 Hz frame"
for case in ${CASES:-quick busy-lua busy-workers scite}; do
  write_sketch "${work[$case]:-}"
  if [[ $case != scite ]]; then
    "$program" edit layers.lua --size 1600x900 >"$log" 2>&1 &
    pid=$!
    waited find_window
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window" mousemove 5 5
    shows 5 5 16181C
    keys ctrl+g 1 0 0 0 Return End
    measure "$case" 460
  elif command -v scite >/dev/null; then
    SciTE_USERHOME=$scratch NO_AT_BRIDGE=1 scite -position.{left=0,top=0,width=1600,height=900} -caret.period=0 \
      -caret.policy.y{slop=0,strict=1,even=1} layers.lua -goto:1000,26 >"$log" 2>&1 &
    pid=$!
    window=$(timeout 60 xdotool search --sync --onlyvisible --name 'layers.lua')
    xdotool windowfocus --sync "$window"
    measure scite 440
  fi
done
