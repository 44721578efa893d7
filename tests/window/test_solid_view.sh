#!/usr/bin/env bash
# The panel turns a 3D field's map into a solid, and then has the sliders that cut it.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

is_solid() { [[ $(pixel 374 330) == [B-F]?[B-F]?[B-F]? ]]; } # pale stone, where the map has viridis
is_cut() { [[ $(pixel 374 330) == [0-9]?[0-9]* ]]; }

script ball.lua <<<'return nb.field.distance(0, 0, 0) - 1.5'
open_window run ball.lua --set view_samples=32
refute is_solid
click 845 161
waited is_solid
click 898 218
waited is_cut
command_line
expect holds "$line" "--set view_as=smooth --set view_cut=0.5"
quit
