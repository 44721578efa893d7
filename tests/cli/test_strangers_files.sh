#!/usr/bin/env bash
# Other programs' files under the names that a run derives, and beside the maps that it saves.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"

script land.lua <<'END'
return nb.sketch {
  size = { 16, 16 },
  params = { param.seed("seed", 1), param.choice("format", "png", { "png", "raw", "r16", "tif", "svg", "asc", "csv" }) },
  build = function(p) return noise.perlin { seed = p.seed }:sample { size = 9, to = { 3, 3 } } end,
  exports = { land = function(grid, p) return grid, { format = p.format } end },
}
END

# spared FILE ARGUMENT...: the run replaces its own earlier FILE, but not somebody else's.
spared() {
  noisebox "${@:2}" && ends 0
  noisebox "${@:2}" --set seed=2 && ends 0
  rm -f "${1%.*}.json"
  echo theirs >"$1"
  noisebox "${@:2}" && ends 2 "'$1' is not from an earlier save"
  expect grep -qx theirs "$1"
}
spared frames/0001.png render land.lua -o frames/%04d.png --frames 2
for format in raw r16 tif svg asc csv; do
  spared $format/land.$format export land.lua --set format=$format -o $format/
done
spared loop-format-png.gif render land.lua -o loop.gif --frames 1 --sweep format=png,raw
script trees.lua <<'END'
return nb.sketch { params = { param.seed("seed", 1) }, exports = { trees = function(_, p)
  return noise.perlin { seed = p.seed }:sample { size = 9 }:place { { 0.3, 0.3 } }
end } }
END
spared list/trees.csv export trees.lua -o list/
script facts.lua <<'END'
return nb.sketch { params = { param.seed("seed", 1) }, exports = { facts = function(_, p) return { seed = p.seed } end } }
END
spared list/facts.json export facts.lua -o list/
spared tiles/t_x1_y0.asc export land.lua -o tiles/t.asc --tiles 2x2

# The ledger keeps one line for each file, and outlives another export into its folder.
noisebox export land.lua -o list/ --set format=asc && ends 0
rm list/trees.csv
for seed in 3 4; do noisebox export trees.lua -o list/ --set seed=$seed && ends 0; done
noisebox export land.lua -o list/ --set format=asc --set seed=2 && ends 0
expect test "$(wc -l <list/.noisebox-written)" = 4

# A stored ledger still vouches for its file, also with Windows' line ends. One of a later format is left alone.
for edit in '' 's/$/\r/' 's/format 1/format 2/'; do
  rm -rf stored && cp -r "$project/tests/stored/2/ledger" stored
  sed -i "$edit" stored/.noisebox-written
  noisebox export facts.lua -o stored/ --set seed=9
  if [[ $edit == *format* ]]; then ends 2 "is not from an earlier save"; else ends 0; fi
done
noisebox export trees.lua -o stored/ && ends 0
expect grep -q 'format 2' stored/.noisebox-written

# What a GIS noted about a map goes with that map, and with no other.
for map in map.tif map.asc; do
  noisebox export land.lua -o $map && ends 0
  touch $map.aux.xml $map.ovr $map.msk other.tif.ovr
  noisebox export land.lua -o $map --set seed=2 && ends 0
  expect test "$(echo $map*)" = $map
  expect test -e other.tif.ovr
done

# A map may be saved under the stem that it came with, whose .prj then serves both.
printf '500000 4100000 1\n500010 4100000 2\n500000 4100010 3\n500010 4100010 4\n' >survey.xyz
echo 'LOCAL_CS["Site",UNIT["Meter",1.0]]' | tee survey.prj >original.prj
noisebox export survey.xyz -o survey.asc && ends 0
expect test -s survey.asc
expect cmp -s survey.prj original.prj
noisebox export land.lua -o survey.asc && ends 2 "'survey.prj' is not from an earlier save"
