#!/usr/bin/env bash
# Advice on habits reaches the user wherever an error does. tests/lua/test_habits.lua tries the habits themselves.
source "$(dirname "$0")/../lib.sh"

script sketch.lua <<<'return nb.sketch { draw = function() strokeWeight(2) end }'
noisebox render sketch.lua -o a.png
ends 1 "sketch.lua:2: there is no variable 'strokeWeight'; each shape" "width = 2"

script checked.lua <<<'nb.check("it", function() math.cos(noise.perlin {}) end)'
noisebox check checked.lua
ends 1 "checked.lua:2: math.cos takes numbers, not a field" "f:cos()"

# Modules may read unset globals, so their errors are Lua's own.
echo 'require "part"' >main.lua
for habit in 'x = 1 != 2|a ~= b' 'x = 1 // note|-- note' 'background(0)|canvas:clear'; do
  printf '\xEF\xBB\xBF-- part\r\n%s\r\n' "${habit%|*}" >part.lua
  noisebox main.lua
  ends 1 "part.lua:2: " "${habit#*|}"
done

noisebox repl <<<$'x = 1\nx += 1\nx = 2 // note\nnoise(1)\nif x then\nelse if x then\nend\nend\nprint(7 // 2)'
ends 0 "x = x + step" "-- note" "nb.noise.fbm" 3
refute holds "$err" elseif

printf 'function setup()\n  createCanvas(9, 9)\nend\nfunction draw() end\n' >p5.lua
noisebox p5.lua
ends 0 "nothing calls the function setup of line 1" "build = setup, draw = draw"
noisebox render p5.lua -o a.png
ends 1 "nothing calls the function setup"
printf 'local nb = require "noisebox"\nfunction setup() end\nfunction draw() end\n%s\n' \
  'return nb.sketch { build = setup, draw = draw }' >p5.lua
noisebox render p5.lua -o a.png
ends 0
refute holds "$err" hint
