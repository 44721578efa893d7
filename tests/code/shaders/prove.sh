#!/usr/bin/env bash
# Exports the cases as shaders, has other people's compilers and drivers run them, and compares the results with
# noisebox's own values. Any warning fails too. .ci/code installs what it needs.
#   tests/code/shaders/prove.sh NOISEBOX FOLDER [gl|es|hlsl|godot|webgl|wgsl|faults]...
set -euo pipefail
here=$(dirname "$(realpath "$0")")
noisebox=$(realpath "$1")
mkdir -p "$2"
cd "$2"
shift 2
(($#)) || set -- gl es hlsl godot webgl wgsl faults

# A script can require only what is beside it.
cp "$here"/../*.lua .
cp "$here"/*.lua .
script() { "$noisebox" run "$1" --out . --threads 1 --timeout 600; }

rm -rf glsl hlsl wgsl godot
script write.lua

export LIBGL_ALWAYS_SOFTWARE=1 MESA_SHADER_CACHE_DISABLE=true LP_NUM_THREADS=0 GALLIVM_PERF=nopt

translate() {
  local name rows
  while read -r name rows _; do
    glslangValidator -D -V -S frag -e main --auto-map-bindings -o hlsl/shader.spv "hlsl/$name.txt" >hlsl/log || true
    if grep -E 'WARNING|ERROR' hlsl/log || ! spirv-val hlsl/shader.spv; then return 1; fi
    ((rows)) || continue
    spirv-cross --version 330 --no-420pack-extension --glsl-emit-ubo-as-plain-uniforms hlsl/shader.spv >"crossed/$name.txt"
  done
}

run() {
  case $1 in
  gl) luajit "$here/mesa.lua" gl glsl "330 core" <chosen.txt ;;
  fault) luajit "$here/mesa.lua" fault faulty "330 core" <chosen.txt ;;
  es) luajit "$here/mesa.lua" es glsl "300 es" <chosen.txt ;;
  hlsl) mkdir -p crossed && translate <chosen.txt && awk '$2' chosen.txt | luajit "$here/mesa.lua" hlsl crossed "330 core" ;;
  godot)
    cp chosen.txt godot/
    HOME=$PWD LC_ALL=C timeout 900 xvfb-run -a godot3 --audio-driver Dummy --video-driver GLES3 -s "$here/godot.gd" >godot/log 2>&1 &&
      ! grep -E 'SHADER ERROR|SCRIPT ERROR|Compilation Failed' godot/log
    ;;
  webgl | wgsl) node "$here/../../web/shaders.js" "$1" <chosen.txt ;;
  *) false ;;
  esac
}

prove() {
  mkdir -p "$1"
  rm -f "$1"/*.r32
  run "$1" || return 1
  { echo "$1" && awk '$2 { print $1 }' chosen.txt; } >runner.txt
  script judge.lua
}

# Every runner compiles every batch. A driver takes seconds to make code for one, so most then run just one in so many,
# the first two, and the Shadertoy pages. With EVERY=1 in the environment, they run all.
choose() { awk -v every="${EVERY:-$2}" -v turn="$3" '(NR + turn) % every && NR > 2 && !/^page/ { $2 = 0 } 1' "$1/jobs.txt" >chosen.txt; }

# The proof must notice a wrong hash, a frequency that is off in its ninth digit, and slopes that are 1% too steep.
plant() {
  mkdir -p faulty
  grep -E '^batch_[12] ' glsl/jobs.txt >chosen.txt
  for batch in batch_1 batch_2; do sed -E "$2" "glsl/$batch.txt" >"faulty/$batch.txt"; done
  if prove fault >verdict.txt 2>&1 || ! grep -q "fault: in .*$3" verdict.txt; then
    echo "the proof did not notice $1"
    return 1
  fi
  echo "with $1, $(grep -o '[0-9]* of [0-9]* fields agree' verdict.txt)"
}

status=0
for runner in "$@"; do
  case $runner in
  gl) choose glsl 1 0 ;;
  es) choose glsl 6 0 ;;
  webgl) choose glsl 6 1 ;;
  # Godot 3 keeps tables inside functions, and Mesa can take minutes over a shader that reads many.
  godot) choose godot 1000 2 ;;
  hlsl) choose hlsl 6 3 ;;
  wgsl) choose wgsl 6 4 ;;
  faults)
    plant "a wrong hash" 's/0x7FEB352Du/0x7FEB352Fu/' "slot 1" || status=1
    plant "a frequency cut short" 's/\(n\) \* tail/(n) * 0.0/' "slot . at (-\?[0-9]\{6\}" || status=1
    plant "steeper slopes" 's/return 30\.0 \* t/return 30.3 * t/' "slot [3-6]" || status=1
    continue
    ;;
  esac
  prove "$runner" || status=1
done
exit "$status"
