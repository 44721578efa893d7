#!/usr/bin/env bash
# What a script can and cannot reach.
source "$(dirname "$0")/../lib.sh"

mkdir -p sent "$scratch/private" sent-too
echo 'return "secret"' | tee "$scratch/private/key.lua" sent-too/key.lua >beside.lua
echo -n data >sent/data.txt
ln -s "$scratch/private" sent/link
ln -s "$scratch/private/key.lua" sent/key.lua
mkdir out && ln -s "$scratch/private" out/link && ln -s "$scratch/private/new.txt" out/dangling

attempt() {
  script sent/script.lua <<<"$1"
  noisebox run sent/script.lua "${@:2}"
}
stopped() {
  attempt "$1" && ends 1 "sent/script.lua:2" "$2"
  refute holds "$out" secret
}

attempt 'print(nb.read "data.txt"); nb.write("a/b.txt", "kept"); print(nb.read "a/b.txt")' && ends 0 $'data\nkept'
expect test "$(cat out/a/b.txt)" = kept
attempt 'nb.write("b.txt", "x")' --out elsewhere && expect test -f elsewhere/b.txt

for path in ../beside.lua ../sent-too/key.lua "$scratch/private/key.lua" link/key.lua key.lua absent/../link/key.lua; do
  stopped "print(nb.read '$path')" --allow-read
  stopped "print(dofile '$path')" --allow-read
done
stopped 'print(require "key")' --allow-read
stopped 'print(require "link.key")' --allow-read
stopped 'print(nb.load "link/key.lua")' --allow-read
stopped 'print(nb.presets "link")' --allow-read
stopped 'print(nb.read "data.txt\0../beside.lua")' "zero byte"
attempt "print(nb.read 'link/key.lua')" --allow-read "$scratch/private" && ends 0 secret

for path in ../new.txt "$scratch/private/new.txt" link/new.txt ../sent/script.lua a/../../new.txt; do
  stopped "nb.write('$path', 'x')" --out
done
attempt 'nb.write("dangling", "x")' && expect test ! -L out/dangling
stopped 'nb.image.new(2, 2):save "../new.png"' --out
expect test -z "$(find "$scratch" -name 'new.*')"

rm -r out && ln -s "$scratch/private" out
stopped 'nb.write("new.txt", "x")' --out
rm out

script sent/draws.lua <<<"nb.write('$PWD/other.txt', 'x') return nb.image.new(2, 2)"
noisebox render sent/draws.lua -o shot.png && ends 1 --out
script sent/checks.lua <<<"nb.check('c', function() nb.write('$PWD/sent/data.txt', 'x') end)"
noisebox check sent/checks.lua --update && ends 1 --out

attempt 'print(io, os, debug, unpack or "portable", pcall(function() io.open "x" end))'
ends 0 $'nil\tnil\tnil\tportable\tfalse' --trust
stopped 'io.open "x"' --trust
stopped 'os.execute "true"' --trust
stopped 'print(os.getenv "HOME")' --trust
stopped 'package.loadlib("libc.so.6", "*")' package
stopped 'debug.sethook()' debug
stopped 'require "io"' "no module"
stopped 'require "app.host"' "no module"
stopped 'string.dump(print)' dump
stopped 'assert(load("\27Lua", "x", "b"))' "binary chunk"
stopped 'assert(load "io.read()")()' --trust
stopped 'setmetatable({}, { __gc = print })' __gc
stopped 'getmetatable(nb.grid.new(2, 2)).__gc()' "attempt to"
printf '\033LuaT' >sent/compiled.lua
stopped 'require "compiled"' "compiled Lua"
mkfifo sent/pipe
stopped 'nb.read "pipe"' "ordinary file"

attempt "print(io.open('$scratch/private/key.lua'):read 'a', os.getenv 'XDG_CONFIG_HOME')" --trust && ends 0 secret config
