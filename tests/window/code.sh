# shellcheck shell=bash
# What the tests of the code pane share: a sketch whose first line decides its picture, and ways to type in it.
# shellcheck source=lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# shellcheck disable=SC2034 # for the tests
own=$XDG_CONFIG_HOME/noisebox
PAINTER='return require("noisebox").sketch { draw = function(canvas) canvas:clear(assert(color)) end }'

# painter FILE COLOUR: saves as editors do, by writing another file and renaming it.
painter() { printf 'local color = "%s"\n%s\n' "$2" "$PAINTER" >.next && mv .next "$1"; }

write() { xdotool type --delay 1 -- "$1"; }
first_line() { keys ctrl+Home shift+End && write "$1"; }
paints() { shows 900 200 "$1"; }
# paint COLOUR HEX: types a colour, and waits for the picture.
paint() { first_line "local color = \"$1\"" && paints "$2"; }

says() { grep -qsF -- "$2" "$1"; }
is_drafted() { grep -rqsF -- "$1" "$own/drafts"; }
has_no_draft() { [[ -z $(ls "$own/drafts") ]]; }
has_title() { [[ $(xdotool getwindowname "$window") == "$1 · noisebox" ]]; }

# has_edge COLOUR: a banner, a mark or a message has that colour down the code pane's left side.
has_edge() { import -window "$window" -crop 1x560+1+80 -depth 8 txt:- | grep "#$1" >/dev/null; }
lacks_edge() { ! has_edge "$1"; }

crash() {
  kill -9 "$pid"
  wait "$pid" 2>/dev/null
  waited is_gone
}
is_gone() { ! xdotool getwindowname "$window" &>/dev/null; }
