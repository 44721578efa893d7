# shellcheck shell=bash
# What the window tests share: a display of their own, the program in a window on it, and real input for it.
# Nothing waits for a fixed time. Events arrive in order, so a test sends them and then waits for their result.
# shellcheck source=../lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
needs Xvfb xdotool import compare

Xvfb -displayfd 3 -screen 0 1600x900x24 -nolisten tcp -noreset -r 3>"$scratch/display" 2>/dev/null &
eventually grep -qs . "$scratch/display" || exit
DISPLAY=:$(<"$scratch/display")
export DISPLAY
# The D-Bus library, which SDL loads, leaks a block when there is no session bus. Fontconfig's pointers are
# offsets, which the leak checker cannot follow.
printf 'leak:%s\n' libdbus-1 libfontconfig >"$scratch/leaks"
export LSAN_OPTIONS=suppressions=$scratch/leaks:print_suppressions=0
log=$scratch/log pid='' window='' read_up_to=0

find_window() { window=$(xdotool search --onlyvisible --name ' noisebox$' 2>/dev/null); }

# pixel X Y: the colour there, in upper case and without its #.
pixel() { import -window "$window" -crop "1x1+$1+$2" -depth 8 txt:- | sed -n '$s/.*#\([0-9A-F]\{6\}\).*/\1/p'; }
is_color() { [[ $(pixel "$1" "$2") == "$3" ]]; }

# open_window ARGUMENT...: runs the program at 1024 x 640, unless --size is given, and waits for its first frame.
open_window() {
  last="noisebox $*" read_up_to=0
  [[ " $* " == *" --size "* ]] || set -- "$@" --size 1024x640
  "$program" "$@" --threads 1 >"$log" 2>&1 &
  pid=$!
  eventually find_window || { out=$(<"$log") && fail "no window opened" && exit 1; }
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window" mousemove 5 5
  shows 5 5 16181C
  waited is_prompt # or the panes that the first frame calls for might not be there yet
}

is_prompt() { ! import -window "$window" -gravity North -crop 1x220+0+0 -depth 8 txt:- | grep '#1B1C21' >/dev/null; }

has_ended() { ! kill -0 "$pid" 2>/dev/null; }

# quit: Ctrl+Q must end the program with status 0.
quit() {
  xdotool key ctrl+q
  eventually has_ended || kill "$pid"
  wait "$pid"
  status=$? out=$(<"$log")
  ends 0
  refute holds "$out" Sanitizer
}

find_line() {
  local found
  found=$(tail -n "+$((read_up_to + 1))" "$log" | grep -n -m 1 -F -- "$1") || return
  read_up_to=$((read_up_to + ${found%%:*})) line=${found#*:}
}

# waited COMMAND...: like `expect eventually`, but ends the test at a failure, since what follows depends on it.
waited() {
  eventually "$@" >/dev/null && expect true && return
  out=$(tail -n 20 "$log")
  fail "waited in vain for: $*"
  exit 1
}

# prints TEXT: waits for a line with that text after the last one found, and leaves it in $line.
prints() { waited find_line "$1"; }
# shows X Y COLOUR: waits for a pixel.
shows() { waited is_color "$@"; }

# is_late: waits for the notice of late work, in a window of the usual size.
is_late() { shows 346 68 1B1C21; }

keys() { xdotool key --delay 1 "$@"; }
click() { xdotool mousemove "$1" "$2" click --delay 1 "${3:-1}"; }
# let_go: closes any box and drops the focus. With no box open, Esc would stop a late frame instead.
let_go() { click 5 5; }
# drag X Y TO_X TO_Y [BUTTON]
drag() { xdotool mousemove "$1" "$2" mousedown "${5:-1}" mousemove "$3" "$4" mouseup "${5:-1}"; }

# command_line: leaves in $line the command that reproduces what is on the screen.
command_line() {
  keys ctrl+c
  prints "Copied: noisebox render"
  line=${line#Copied: }
}

# settings TEXT: that command must hold exactly these options before its --size.
settings() {
  command_line
  out=$line
  local words=${line#noisebox render * }
  words=${words%%--size*}
  expect test "${words%%-o *}" = "${1:+$1 }"
}

same_pixels() { compare -metric AE "$1" "$2" null: 2>/dev/null; }
