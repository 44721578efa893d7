#!/usr/bin/env bash
# Nothing typed is lost, and no file is replaced unasked.
# shellcheck source=code.sh
source "$(dirname "$0")/code.sh"
needs prlimit

QUESTION=E5C06A FAILURE=FF8A80

# Killed the moment that a key's effect has been seen, and then closed properly.
painter a.lua red
open_window edit a.lua
paint lime 00FF00
crash
expect says a.lua red
open_window edit a.lua
paints 00FF00
first_line 'local color = "blue"'
quit
ends 0 "The unsaved changes to a.lua are kept"
open_window run a.lua
prints "a.lua has unsaved changes"
keys ctrl+u
paints 0000FF

# Opening something else leaves the draft behind too.
paint cyan 00FFFF
keys ctrl+o
click 210 22
waited has_title sketch
crash
open_window edit a.lua
paints 00FFFF

# A draft that was hanging when the program ended waits to be mended.
first_line 'print "spinning"; while true do end'
keys ctrl+Return
prints spinning
waited is_drafted "running 0"
crash
open_window edit a.lua
shows 5 630 35332E # the line that says so
paint blue 0000FF
keys ctrl+s
waited says a.lua blue
waited has_no_draft

# With nothing unsaved, an outside editor is followed.
painter a.lua yellow
paints FFFF00

# Otherwise it asks, Ctrl+S does not answer, and undo gives whichever was turned down.
paint red FF0000
painter a.lua cyan
waited has_edge $QUESTION
keys ctrl+s
paint lime 00FF00
expect says a.lua cyan
click 45 146
waited says a.lua lime
keys ctrl+z
paints 00FFFF
expect says "$own/sketches/a-outside.lua" cyan
keys ctrl+s
waited says a.lua cyan
paint red FF0000
painter a.lua blue
waited has_edge $QUESTION
click 150 146
paints 0000FF
keys ctrl+z
paints FF0000
expect says a.lua blue
keys ctrl+s
waited says a.lua red

# A file that vanishes is written again only when asked.
rm a.lua
waited has_edge $QUESTION
paint yellow FFFF00
refute test -e a.lua
click 45 122
waited says a.lua yellow

# A second window's save does not replace what the first has typed, nor the other way round.
first_pid=$pid first_window=$window
xdotool windowunmap --sync "$window"
log=$scratch/second
open_window edit a.lua
paint lime 00FF00
second_pid=$pid second_window=$window
turn_to() { pid=$1 window=$2 && xdotool windowmap --sync "$2" windowraise "$2" windowmove "$2" 0 0 windowfocus --sync "$2"; }
turn_to "$first_pid" "$first_window"
paint blue 0000FF
keys ctrl+s
waited says a.lua blue
quit
turn_to "$second_pid" "$second_window"
waited has_edge $QUESTION
crash
open_window edit a.lua
paints 00FF00
waited has_edge $QUESTION
expect says a.lua blue
quit

# Ctrl+S keeps the link, the permissions, the mark and the line ends.
mkdir real
with_crlf() { printf '\xef\xbb\xbflocal color = "%s"\r\n%s' "$1" "$PAINTER"; }
with_crlf red >real/b.lua
chmod 750 real/b.lua
ln -s real/b.lua b.lua
trap '' XFSZ # so that a write past the limit below fails, as on a full disk
open_window edit b.lua
paint lime 00FF00
keys ctrl+s
waited says b.lua lime
expect cmp b.lua <(with_crlf lime)
expect test -L b.lua -a "$(stat -c %a real/b.lua)" = 750

# On a full disk the file stays whole, quitting is held up, and the save is tried until it works.
prlimit --pid "$pid" --fsize=8:
paint blue 0000FF
keys ctrl+s
waited has_edge $FAILURE
keys ctrl+q
shows 1000 200 00005F
expect cmp b.lua <(with_crlf lime)
prlimit --pid "$pid" --fsize=unlimited:
waited says b.lua blue
expect test "$(ls -A real)" = b.lua
quit
