#!/usr/bin/env bash
# --timeout, --memory and Ctrl-C end a run, whatever the script is doing.
source "$(dirname "$0")/../lib.sh"

outlasts() {
  script loop.lua <<<"local function spin() while true do end end $1"
  noisebox render loop.lua -o loop.png --timeout 0.2 "${@:2}"
  ends 3 "time limit"
}
outlasts 'spin()' && ends 3 loop.lua:2
outlasts 'spin()' --trust
outlasts 'return nb.sketch { draw = spin }'
outlasts 'while true do pcall(spin) end'
outlasts 'while true do xpcall(spin, spin) end'
outlasts 'xpcall(error, spin)'
outlasts 'while true do coroutine.resume(coroutine.create(spin)) end'
outlasts 'coroutine.wrap(function() while true do pcall(coroutine.wrap(spin)) end end)()'
outlasts 'local _ <close> = setmetatable({}, { __close = spin }) spin()'
outlasts 'error(setmetatable({}, { __tostring = spin }))'
outlasts 'while true do load(spin) end'
outlasts 'nb.field.from(spin):sample { size = 4 }'
outlasts 'noise.fbm { octaves = 32, basis = "cellular", dimensions = 3 }:warp(noise.simplex {}, 0):sample { size = 8000 }'
# These loop inside Lua's own C functions, where no hook runs.
# Giving up on a stuck thread names no line. Nor does a limit that comes before the script has begun.
names_line() { outlasts "$1" && holds "$err" "loop.lua:2: stopped"; }
stops_in() { expect eventually names_line "$1"; }
slow='("a"):rep(200), ("a-"):rep(20) .. "b"'
stops_in "string.find($slow)"
stops_in "while true do pcall(string.match, $slow) end"
stops_in "coroutine.wrap(function() string.gsub($slow, '') end)()"
stops_in "for _ in string.gmatch($slow) do end"
stops_in 'table.move({}, 1, 1e15, 2)'
stops_in 'table.insert(setmetatable({}, { __len = function() return 1e15 end }), 1, 0)'
stops_in 'local long, list = ("a"):rep(1e7), {} for i = 1, 1e6 do list[i] = long end table.sort(list)'
script rep.lua <<<'local _ = (""):rep(1e15)'
noisebox rep.lua --timeout 0.2 && expect test "$status" = 3 -o "$status" = 0

outgrows() {
  script grow.lua <<<"local kept = {} $1"
  noisebox grow.lua --memory 48
  ends 3 "memory limit of 48 MiB"
}
outgrows 'while true do kept[#kept + 1] = {} end'
outgrows 'while true do kept[#kept + 1] = nb.grid.new(512, 512) end'
outgrows 'while true do pcall(string.rep, "x", 1e9) end'
outgrows 'while true do pcall(nb.image.new, 8000, 8000) end'
outgrows 'kept = { ("x"):rep(15e6), ("y"):rep(15e6) }; nb.grid.new(2500, 2500)'
script fits.lua <<<'nb.grid.new(2500, 2500)'
noisebox fits.lua --memory 48 && ends 0

# With no limit to force a collection, dropped grids must still not pile up.
script churn.lua <<'LUA'
for _ = 1, 5000 do nb.grid.new(1024, 1024) end
print "done"
io.read()
LUA
if [[ -r /proc/self/status ]] && ! grep -q __asan_init "$program"; then
  mkfifo pause
  "$program" churn.lua --trust --memory 0 <>pause >churned &
  expect eventually grep -q "done" churned
  expect test "$(awk '/VmHWM/ { print $2 }' /proc/$!/status)" -lt 100000
  kill $!

  # Freed grids are kept for reuse, but not once Lua needs their share of the budget.
  script swap.lua <<'LUA'
local kept = { noise.perlin {}:sample { size = 7000 } }
kept = {}
collectgarbage()
for i = 1, 190 do kept[i] = ("x"):rep(1e6) end
print "done"
io.read()
LUA
  "$program" swap.lua --trust --memory 200 <>pause >swapped &
  expect eventually grep -q "done" swapped
  expect test "$(awk '/VmHWM/ { print $2 }' /proc/$!/status)" -lt 250000
  kill $!
fi

script slow.lua <<'LUA'
nb.check("before", function(t) t.ok(true) end)
nb.check("greedy", function(t) t.seeds(1, 9, function(seed) local _ = ("x"):rep(seed // 7 * 1e9) end) end)
nb.check("after", function(t) t.seeds(1, 2, t.ok) end)
nb.check("endless", function() while true do end end)
LUA
script next.lua <<<'nb.check("next file", function(t) t.ok(true) end)'
noisebox check slow.lua next.lua --timeout 2 --memory 100
ends 3 "--memory changes it (seed 7)" "slow.lua:5: stopped at the time limit" "3 passed, 2 failed"
refute holds "$out" "(seed 2)"

for code in 'while true do pcall(print) end' 'string.find(("a"):rep(200), ("a-"):rep(20) .. "b")'; do
  script busy.lua <<<"nb.write('started', '') print = nb.clock $code"
  rm -f out/started
  "$program" busy.lua &
  expect eventually test -f out/started
  kill -INT $!
  wait $!
  expect test $? = 130
done
