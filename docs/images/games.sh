#!/usr/bin/env bash
# Plays each game for a moment, and takes its picture. It needs love, godot3, xdotool, ImageMagick and a display:
#   xvfb-run -a -s "-screen 0 960x540x24" docs/images/games.sh
set -euo pipefail
cd "$(dirname "$0")"

# picture NAME KEYS COMMAND...
picture() {
  "${@:3}" >/dev/null 2>&1 &
  local window keys
  window=$(xdotool search --sync --onlyvisible --name "An endless world" | tail -n 1)
  read -ra keys <<<"$2"
  xdotool windowfocus "$window" "${keys[@]}"
  import -window "$window" -resize 640x360 -strip "game-$1.png"
  kill $!
  wait $! || true
}

picture love "sleep 3 keydown Right sleep 2 keydown Up sleep 2 keyup Right keyup Up sleep 1" love ../games/love
picture godot "sleep 20 keydown Right sleep 2 keyup Right" godot3 --audio-driver Dummy --path ../games/godot
