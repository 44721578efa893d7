#!/usr/bin/env bash
# The gallery's panel, camera, history and layout, under the real mouse and keyboard.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

LIT=6CB4FF PANEL=1D2026
picture() { import -window "$window" -crop 700x300+20+90 rgb:- | cksum; }
picture_differs() { [[ $(picture) != "$1" ]]; }
screen_shows() { import -window "$window" -crop 748x200+0+82 +repage screen.png && same_pixels screen.png "$1"; }

open_window
shows 770 104 "$LIT" # the first preset

click 800 73 # folds the presets
click 800 111 # and the views, which brings the sliders to known places

# The picture follows a slider while the button is still down, and the whole drag undoes as one.
before=$(picture)
xdotool mousemove 905 232 mousedown 1 mousemove 880 232 mousemove 800 500
waited picture_differs "$before"
xdotool mouseup 1
settings "--set octaves=1"
keys ctrl+z
settings ""
keys ctrl+y
settings "--set octaves=1"

# Typing a value, a refused one, and resetting.
click 995 259
xdotool type 0.625
keys Return
click 995 286
xdotool type 99
keys Return
let_go
click 880 232 3
settings "--set persistence=0.625"

# A preset replaces the landscape and leaves the camera.
drag 300 200 400 220
xdotool click 4
settings "--set camera_tilt=7 --set camera_turn=-35 --set camera_zoom=1.12 --set persistence=0.625"
click 800 73
click 865 104
shows 848 104 8CC5FF
command_line
expect holds "$line" "camera_turn=-35"
expect holds "$line" "shape=ridged"
refute holds "$line" "persistence=0.625"

# The copied command and the saved picture are both exactly what the screen shows.
eval "$line"
keys ctrl+s
prints "Saved out/gallery.png"
expect same_pixels gallery.png out/gallery.png
convert out/gallery.png -crop 748x200+0+0 +repage top.png
waited screen_shows top.png

# All of it by keyboard: back to the defaults, then panes, the presets' heading, their buttons and the next one.
let_go
keys ctrl+0 F6 F6 F6 F6 F6 Tab Right
command_line
expect holds "$line" "shape=ridged"
let_go
keys ctrl+0

# Playing starts the seeds morphing, and a frame step pauses.
keys space
waited picture_differs "$(picture)"
keys period
command_line
expect holds "$line" "animate=morph --time"

# A larger window gives the picture the room.
xdotool windowsize "$window" 1600 900
shows 1310 890 "$PANEL"
command_line
expect holds "$line" "--size 1300x563"
quit

# A preset resets all of the noise, and keeps the layers that are the user's but not those of another preset.
open_window run gallery --preset octave --set lacunarity=4 --set contours=on
click 770 104
settings "--set contours=true"
quit

# At twice the scale the panel is twice as wide.
open_window --size 1600x900 --ui-scale 2
shows 1060 890 "$PANEL"
command_line
expect holds "$line" "--size 1048x664 --ui-scale 2"
eval "$line"
keys ctrl+s
prints "Saved out/gallery-2.png"
expect same_pixels gallery.png out/gallery-2.png
quit

# The desktop's own scale is followed too.
command -v xprop >/dev/null || exit 0
xprop -root -format RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: 120'
open_window --size 1333x801
command_line
expect holds "$line" "--ui-scale 1.25"
eval "$line"
keys ctrl+s
prints "Saved out/gallery-3.png"
expect same_pixels gallery.png out/gallery-3.png
quit
