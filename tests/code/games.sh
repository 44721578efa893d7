#!/usr/bin/env bash
# Runs each game and its check that the processor's heights are the shader's, and sees the check fail when they differ.
#   tests/code/games.sh FOLDER
set -euo pipefail
[[ ${GAMES_HAVE_DISPLAY:-} ]] || GAMES_HAVE_DISPLAY=1 exec xvfb-run -a "$0" "$@"
games=$(realpath "$(dirname "$0")/../../docs/games")
mkdir -p "$1"
cd "$1"
export HOME=$PWD LIBGL_ALWAYS_SOFTWARE=1 MESA_SHADER_CACHE_DISABLE=true LP_NUM_THREADS=0 LC_ALL=C

godot() { timeout 300 godot3 --audio-driver Dummy --path godot "$@"; }

# check GAME [FILE EDIT]: checks a copy of the game, after sed has made the edit.
check() {
  rm -rf "$1"
  cp -r "$games/$1" .
  (($# == 1)) || sed -i "$3" "$1/$2"
  if [[ $1 == love ]]; then timeout 300 love love --check; else godot -s check.gd; fi >log 2>&1
}

fail() {
  cat log
  echo "$1"
  exit 1
}

for game in love godot; do
  check "$game" || fail "the check of the $game game failed"
  echo "$game: $(grep '^0 of 600 heights' log)" | grep heights || fail "the check of the $game game did not finish"
done

# Godot's check does not open the scene, and Godot carries on after an error.
echo 'func _physics_process(_seconds): if Engine.get_frames_drawn() > 0: get_tree().quit()' >>godot/flight.gd
godot --resolution 96x54 >log 2>&1 || fail "the Godot scene did not run"
! grep -E 'SHADER ERROR|SCRIPT ERROR|Parse Error|Compilation Failed' log || fail "the Godot scene has an error"

# plant FAULT GAME FILE EDIT
plant() {
  ! check "${@:2}" || fail "the check of the $2 game did not notice $1"
  echo "$2, with $1: $(grep '^[1-9][0-9]* of 600 heights' log)" | grep heights || fail "the check failed for another reason"
}
plant "a wrong shader" love terrain.glsl 's/70\.0/70.05/g'
plant "a wrong shader" godot terrain.gdshaderinc 's/70\.0/70.05/g'
plant "a lost input" love world.lua 's/"terrain_peaks", world.peaks/"terrain_peaks", 130/'
plant "a lost input" godot world.gd '/"terrain_peaks"/d'
