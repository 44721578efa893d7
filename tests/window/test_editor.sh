#!/usr/bin/env bash
# The editor under real keys: its commands, the system's clipboard, and the keyboards of other countries.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"
needs setxkbmap xclip
export LC_ALL=C.UTF-8 # for dead keys

types() { xdotool type --delay 1 -- "$1"; }
is_text() { cmp -s a.lua <(printf '%b' "$1"); }
is_copied() { [[ $(xclip -selection clipboard -o 2>/dev/null) == "$1" ]]; }
# saves TEXT [KEYS]: Ctrl+S must write exactly that, with printf's escapes.
saves() {
  keys "${2:-ctrl+s}"
  eventually is_text "$1"
  out=$(cat -A a.lua)
  expect is_text "$1"
}

printf '\xef\xbb\xbf-- one \xff\r\nlocal a = 1\n-- last\r\n-- line' >a.lua
open_window edit a.lua
keys ctrl+g 2 Return End
types 2
saves '\xef\xbb\xbf-- one \xff\r\nlocal a = 12\n-- last\r\n-- line'
keys Return
types 'if a then'
keys Return
types 'print("b, n and p are no shortcuts here'
keys ctrl+slash ctrl+d ctrl+shift+k Up Up Up Alt_R+Up alt+Down ctrl+h
types last
keys Tab
types 'the end'
keys alt+Return Escape
saves '\xef\xbb\xbf-- one \xff\r\nlocal a = 12\r\nif a then\r\n  -- print("b, n and p are no shortcuts here")\r\nend\n-- the end\r\n-- line'
keys --repeat 30 ctrl+z
saves '\xef\xbb\xbf-- one \xff\r\nlocal a = 1\n-- last\r\n-- line'

# A whole program, typed with no pause. xdotool ends its lines with X11's Linefeed key.
text='local t = { heights = [[a (]] }\nlocal function f(x)\n  if x then\n    return t.height\n  end\nend\n'
keys ctrl+a
types "$(printf '%b' "$text")"$'\n'
saves "\xef\xbb\xbf${text//\\n/\\r\\n}"

# The clipboard, both ways, and the mouse.
printf -- '-- größe 日本' | xclip -selection clipboard
waited is_copied '-- größe 日本'
keys ctrl+a ctrl+v
saves '\xef\xbb\xbf-- größe 日本'
xdotool mousemove 75 95 click --repeat 2 --delay 1 1
keys ctrl+c
waited is_copied größe

# A drag that is held below the text goes on scrolling by itself.
seq -f '-- line %g' 80 | xclip -selection clipboard
waited is_copied "$(seq -f '-- line %g' 80)"
keys ctrl+a ctrl+v ctrl+Home ctrl+c
waited is_copied '-- line 1'
xdotool mousemove 10 112 mousedown 1 mousemove 200 760
selects_the_rest() { keys ctrl+c && is_copied "$(seq -f '-- line %g' 2 80)"; }
waited selects_the_rest
xdotool mouseup 1

# Outside the editor, keys are the workbench's again.
printf 'return require("noisebox").noise.perlin()' | xclip -selection clipboard
waited is_copied 'return require("noisebox").noise.perlin()'
keys ctrl+a ctrl+v
saves '\xef\xbb\xbfreturn require("noisebox").noise.perlin()'
keys Escape
copies_command() { keys ctrl+c && find_line "Copied: noisebox render"; }
waited copies_command
quit

# From here on, keys go by their codes, which stand for places on the keyboard.
ctrl=37 shift=50 alt_gr=108 home=110 end=115
with_layout() {
  setxkbmap "$@"
  : >a.lua
  open_window edit a.lua
}
leave() {
  setxkbmap us
  kill "$pid"
  waited has_ended
}

with_layout de
keys 29 52 48 20 $alt_gr+24 21 26 49 38 $alt_gr+16 $alt_gr+17 $ctrl+$shift+16
saves '-- zyäß@éâ{[]}' $ctrl+39
keys $ctrl+29
saves 'zyäß@éâ{[]}' $ctrl+39
leave

with_layout fr
keys 24 25 11 $shift+11 34 26 $alt_gr+19 $ctrl+$shift+60
saves '-- azé2ê@' $ctrl+39
keys $ctrl+25 $ctrl+24 $ctrl+54 $end $ctrl+55
saves 'azé2ê@azé2ê@' $ctrl+39
leave

with_layout ru
keys 55 56 43 $shift+$home $ctrl+54 $end $ctrl+55 $ctrl+61
saves '-- мирмир' $ctrl+39
keys $ctrl+52
saves 'мирмир' $ctrl+39
leave

with_layout us -variant dvorak
keys 39 40 41 $ctrl+38 $ctrl+31 $end $ctrl+60 $ctrl+34
saves '-- oeuoeu' $ctrl+47
keys $ctrl+61
saves 'oeuoeu' $ctrl+47
leave
