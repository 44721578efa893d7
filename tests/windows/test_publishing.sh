#!/usr/bin/env bash
# Links and `noisebox publish`, from the zip.
source "$(dirname "$0")/../lib.sh"
# shellcheck source=lib.sh
source "$project/tests/windows/lib.sh"

noisebox render "$(<"$project/tests/stored/2/link.txt")" -o a.png --size 32x32
ends 0 "step 2, level 0.25, name a b, height 3"

script "größe/lib/seed.lua" <<<'return #nb.read "../data/seed.txt"'
script "größe/hills.lua" <<<'return noise.perlin { seed = require "lib.seed" + #nb.read "data/other.txt" }'
mkdir größe/data
touch größe/data/{seed,other,unused}.txt
noisebox publish 'größe\hills.lua' -o "my site\\"
if [[ ! -d $project/build/web/site ]]; then
  ends 1 "./run build web"
  exit
fi
ends 0 "  data/other.txt (" "  data/seed.txt (" "  lib/seed.lua ("
refute holds "$out" unused
noisebox publish 'größe\lib\..\hills.lua' -o "MY SITE" --time 1
ends 0
expect test "$(find "my site" -name 'version-*' | wc -l)" = 1

# That would work here, and fail in a browser.
script "größe/hills.lua" <<<'return noise.perlin { seed = #nb.read "data\\other.txt" }'
noisebox publish größe/hills.lua -o "my site"
ends 2 "write / for each"
