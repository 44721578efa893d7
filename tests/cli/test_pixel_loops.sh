#!/usr/bin/env bash
# A loop with canvas:set over the logical size is pointed to pixel_size, and no other use of set is.
source "$(dirname "$0")/../lib.sh"

# draws SIZE BODY: renders a sketch of 40 x 30 at that size.
draws() {
  script loop.lua <<<"return nb.sketch { size = { 40, 30 }, params = { param.color('ink', 'red') },
    draw = function(canvas, _, frame) local ink = frame.params.ink; $2 end }"
  noisebox render loop.lua --size "$1" -o loop.png "${@:3}"
}
is_silent() { ends 0 && refute holds "$err" hint; }

whole='for y = 0, 29 do for x = 0, 39 do canvas:set(x, y, ink) end end'
draws 80x60 "$whole"
ends 0 "loop.lua:3: hint: set counts real pixels, of which there are 80 x 60 here" "canvas:pixel_size()"
draws 80x60 'for x = 1, 40 do for y = 1, 30 do if (x + y) % 3 == 0 then canvas:set(x, y, ink) end end end'
ends 0 "fills only a corner"
draws 20x15 "$whole"
ends 1 "runs off the edge" "canvas:pixel_size()"

draws 40x30 "$whole" && is_silent
draws 80x60 'local w, h = canvas:pixel_size(); for y = 0, h - 1 do for x = 0, w - 1 do canvas:set(x, y, ink) end end'
is_silent
draws 80x60 'canvas:set(0, 0, ink); canvas:set(39, 29, ink)' && is_silent
draws 80x60 'for y = 0, 15 do for x = 0, 15 do canvas:set(x, y, ink) end end' && is_silent

for given in Teal=#008080 f80=#ff8800 '#f808=#ff880088'; do
  draws 40x30 'print(ink)' --set "ink=${given%=*}"
  ends 0 "${given#*=}"
done
