#!/usr/bin/env bash
# The program as the desktop starts it: with a console of its own, which it must close, and nowhere to print.
# shellcheck source=../window/lib.sh
source "$(dirname "$0")/../window/lib.sh"
# shellcheck source=lib.sh
source "$project/tests/windows/lib.sh"

saved=$HOME/noisebox/out # wine's Documents is HOME
rm -rf "$saved"
titles() { xdotool search --onlyvisible --name . getwindowname %@ 2>/dev/null; }
is_only_window() { [[ $(titles) == "$1" ]]; }
# picture NAME: keeps a screenshot, if SCREENSHOTS names a folder.
picture() { [[ -z ${SCREENSHOTS:-} ]] || import -window root "$SCREENSHOTS/$1.png"; }

# double_click FOLDER [FILE]: starts it as Explorer does, perhaps with a file that was dropped on it.
double_click() {
  (cd "$1" && exec wine start /wait noisebox.exe "${@:2}") >"$log" 2>&1 &
  pid=$!
}
take_window() {
  waited find_window
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window" mousemove 5 5
  shows 5 5 16181C
  waited is_prompt
}

double_click "$NOISEBOX_FOLDER"
waited find_window
has_room_for_title() { (($(xdotool getwindowgeometry --shell "$window" | sed -n 's/^HEIGHT=//p') < 900 - 16)); }
waited has_room_for_title
take_window
waited is_only_window "$(xdotool getwindowname "$window")"
expect grep -q 'Icon (' <(xprop -id "$window" _NET_WM_ICON)
saves_picture() { keys ctrl+s && test -s "$saved/gallery.png"; }
waited saves_picture
picture gallery
quit
refute test -e "$NOISEBOX_FOLDER/out"

# A dropped script is edited, run and saved, with the line ends that it had.
sketch="Meine Skizzen/grün.lua"
mkdir "Meine Skizzen"
printf '%s\r\n' 'local nb = require "noisebox"' 'local color = "#ff0000"' \
  'return nb.sketch { draw = function(canvas) canvas:clear(color) end }' >"$sketch"
double_click "$NOISEBOX_FOLDER" 'T:\Meine Skizzen\grün.lua'
take_window
shows 900 300 FF0000
keys ctrl+u
has_editor() { ! is_color 200 500 FF0000; }
waited has_editor
keys ctrl+g 2 Return End Return
xdotool type --delay 1 'color = "#00ff00"'
shows 900 300 00FF00
has_draft() { grep -rqs '#00ff00' "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/noisebox; }
waited has_draft
picture editor
keys ctrl+s
waited grep -q $'^color = "#00ff00"\r$' "$sketch"
sed -i 's/00ff00/0000ff/' "$sketch"
shows 900 300 0000FF

# Wine passes on what X11 drops as Explorer's own message.
script "weit weg/gelb.lua" <<<'return nb.sketch { draw = function(canvas) canvas:clear(require "ton") end }'
echo 'return "#ffff00"' >"weit weg/ton.lua"
expect timeout 60 "$project/build/tests/drop" "$window" "$PWD/weit weg/gelb.lua"
shows 900 300 FFFF00
quit

# Explorer runs a program straight from a zip by copying it out alone.
mkdir alone
cp "$NOISEBOX_FOLDER/noisebox.exe" alone
double_click alone
waited is_only_window "noisebox has stopped"
compile read_box <<'C'
#include <stdio.h>
#include <windows.h>
int wmain(void) {
    char text[500] = "";
    GetDlgItemTextA(FindWindowA(NULL, "noisebox has stopped"), 0xFFFF, text, sizeof text);
    return puts(text) < 0;
}
C
expect holds "$(wine read_box.exe)" "Unpack the whole of noisebox.zip"
is_dismissed() { xdotool search --name "noisebox has stopped" windowfocus key Return 2>/dev/null; has_ended; }
picture alone
waited is_dismissed
wait "$pid"
expect test $? = 1
