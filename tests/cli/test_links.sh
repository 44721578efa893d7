#!/usr/bin/env bash
# A link as a command's target: what it opens, what its code can reach, and links that are damaged.
source "$(dirname "$0")/../lib.sh"
needs python3

link_to() { python3 "$project/tests/cli/make_link.py" "$@"; }
render() { noisebox render "$1" -o "${2:-a.png}" --size 32x32 --threads 1 "${@:3}"; }

render "$(<"$project/tests/stored/2/link.txt")"
ends 0 "step 2, level 0.25, name a b, height 3"
render "$(<"$project/tests/stored/2/link.txt")" a.png --set level=0.5
ends 0 "level 0.5, name a b"
expect grep -aq '"sketch": *"shared-hills"' a.png

render "$(link_to '{"values": {"seed": 8, "octaves": 99, "nothing": 1}}')" linked.png
render gallery plain.png --set seed=8
expect cmp linked.png plain.png

noisebox export "$(<"$project/tests/stored/2/link.txt")" -o exported/ --resolution 17
ends 0 "exported/"

# Whatever is granted, a link's code reads none of it, and replaces nothing.
mkdir -p out "$XDG_CONFIG_HOME"/noisebox/{presets/gallery,sketches}
echo 'return "SECRET"' | tee mine.lua out/mine.txt "$XDG_CONFIG_HOME"/noisebox/{presets/gallery,sketches}/mine.lua >/dev/null
script prying.lua <<EOF
for _, path in ipairs { "$PWD/mine.lua", "mine.lua", "../../sketches/mine.lua", "$XDG_CONFIG_HOME/noisebox/presets/gallery/mine.lua" } do
  print(pcall(nb.read, path))
  print(pcall(dofile, path))
end
print(pcall(require, "mine"))
print(pcall(nb.write, "mine.txt", "replaced"))
print("io is", io, #nb.load("gallery").presets > 0)
return noise.perlin()
EOF
for widened in --allow-read=. --trust; do
  for name in gallery.lua ../../sketches/other.lua; do
    render "$(link_to '{}' "$name=prying.lua")" a.png "$widened"
    ends 0 "a sketch from a link cannot read your files" "cannot replace 'out/mine.txt'" $'io is\tnil\ttrue'
    refute holds "$out" SECRET
    expect grep -q SECRET out/mine.txt
  done
done
expect test "$(ls "$XDG_CONFIG_HOME/noisebox")" = $'presets\nsketches'

script small.lua <<<'return noise.perlin()'
good=$(link_to '{}' small.lua=small.lua)
render "${good:0:70}"
ends 2 "This link cannot be opened. Its end is missing"
noisebox "${good/\#v1/#v2}"
ends 2 "link format 2, which needs a newer noisebox"
render "$(link_to '{}' small.lua=small.lua ../escape.lua=small.lua)"
ends 2 "It is damaged"
head -c 50000000 /dev/zero >zeros
render "$(link_to '{}' small.lua=zeros)"
ends 2 "more than the 512 KiB"
render "https://example.org/?open=nothing"
ends 2 "the sketch 'nothing'"
noisebox check "$good"
ends 2 "check takes no link"

# What its code prints or raises cannot command the terminal.
script loud.lua <<<'print "a\27[2Jb\u{9B}c\u{B5}"; error "d\27]0;e\7"'
render "$(link_to '{}' loud.lua=loud.lua)"
ends 1 "a?[2Jb?cµ" "d?]0;e?"
