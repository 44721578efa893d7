#!/usr/bin/env bash
# editor.sh NOISEBOX: photographs the editor in a real window, since `render` draws no code pane.
picture=$(realpath "$(dirname "$0")")/editor.png
# shellcheck source=../../tests/window/lib.sh
source "$(dirname "$0")/../../tests/window/lib.sh"

cat >land.lua <<'LUA'
local nb = require "noisebox"
local noise, param = nb.noise, nb.param

return nb.sketch {
  params = {
    param.seed("seed", 7),
    param.number("bend", 0.3, { 0, 1 }),
  },
  build = function(p)
    -- Sharp crests, at six sizes.
    local land = noise.ridged { seed = p.seed, octaves = 6 }

    -- A second noise pushes them about.
    local push = p.bend * noise.perlin { seed = 8 }

    land = land:warp(push, push:translate(5, 2))

    -- A slow swell lets the sea in.
    local swell = noise.perlin { seed = 3, frequency = 0.6 }

    land = 0.6 * (land - 0.55) + 0.5 * swell

    return land:sample { size = 257, to = { 3, 3 } }
  end,
}
LUA
open_window edit land.lua --size 1280x680
sleep 5 # for the pictures in the margin
import -window "$window" -strip "$picture"
quit
