#!/usr/bin/env bash
# noisebox check: what it runs, what it reports, and stored results.
source "$(dirname "$0")/../lib.sh"
needs jq xmllint prove

script mixed.lua <<'LUA'
nb.check("first", function(t) print("chatter") t.near(0.5, 0.5, 0.01, "half") t.measure("count", 3) end)
nb.check("wrong", function(t) t.equal(1 + 1, 3, "sum") end)
nb.check("broken", function() local nothing; return nothing.x end)
nb.check("sweep", function(t) t.seeds(1, 9, function(seed) t.ok(seed ~= 6) end) end)
nb.check("odd <&>\"'\\ # SKIP \n\0\27 ]]> é \255 \u{FFFF}", function(t) t.equal("]]>\n\1", "<") end)
nb.check("last", function(t) t.within(0 / 0, 0, 1, "nan") end)
LUA
noisebox check mixed.lua
ends 1 "half: 0.5 (0.5 ± 0.01)" "count: 3" "mixed.lua:3: sum: expected 3, got 2" "mixed.lua:4: attempt" "(seed 6)"
expect test "$(tail -n 1 <<<"$out")" = "1 passed, 5 failed" -a "$err" = chatter
noisebox check mixed.lua --filter first && ends 0 "1 passed, 0 failed"
noisebox check mixed.lua --filter absent && ends 1 "no check's name holds 'absent'"

noisebox check mixed.lua --format json && ends 1
expect jq -e '.version == 1 and .passed == 1 and .failed == 5 and .checks[0].figures[0].value == 0.5
  and (.checks[1] | .expected == "3" and .actual == "2" and .line == 3 and .file == "mixed.lua")
  and .checks[2].status == "error" and (.checks[4].name | split("]]> é") | length == 2)' "$scratch/stdout"
noisebox check mixed.lua --format junit && ends 1
counts='concat(count(//testcase), count(//failure), count(//error), //testsuite/@tests, //testsuite/@failures)'
expect test "$(xmllint --xpath "$counts" "$scratch/stdout")" = 64164
noisebox check mixed.lua --format tap && ends 1
cp "$scratch/stdout" report.tap
prove --exec cat report.tap >proved 2>&1
expect grep -q "Tests: 6 Failed: 5" proved
refute grep -qi "parse error" proved

script returns.lua <<'LUA'
nb.check("false", function() return 1 > 2 end)
nb.check("sweep", function(t) t.seeds(1, 3, function(seed) return seed < 2 end) end)
nb.check("true", function() return true end)
return nb.sketch { steps = { { check = function() return false end } } }
LUA
noisebox check returns.lua
ends 1 returns.lua:{2,3,5}": the function returned false" t.ok "(seed 2)" "1 passed, 3 failed"

script models.lua <<'LUA'
nb.model_checks { noise = function(seed) return noise.value { seed = seed } end }
local function nothing() end
nb.model_checks { noise = function() return nothing end }
nb.model_checks { noise = nothing }
LUA
noisebox check models.lua --filter "lattice point"
ends 1 "models.lua:2: largest |n|: expected 0" "models.lua:3: this function must return" "models.lua:5: what noise(seed)"
refute holds "$out" nb.field.from

script suite/a.lua <<<'LEAKED = 1; string.leaked = 1; nb.check("a", function(t) t.ok(true) end)'
script suite/deep/b.lua <<<'nb.check("b", function(t) t.ok(not rawget(_G, "LEAKED") and not string.leaked) end)'
script suite/job.lua <<<'error "a script with no checks is not run"'
ln -s .. suite/deep/up
noisebox check suite && ends 0 "2 passed, 0 failed"
script suite/0.lua <<<'nb.check("never", function(t) end'
noisebox check suite && ends 1 "suite/0.lua:3" "2 passed, 1 failed"
script none.lua <<<'print "nothing"'
noisebox check none.lua && ends 1 "holds no checks"
mkdir empty && noisebox check empty && ends 1 "no checks were found"
noisebox check absent.lua && ends 2 absent.lua

script lesson.lua <<'LUA'
return nb.sketch {
  params = { param.integer("a", 1), param.integer("b", 1) },
  build = function(p) return p.a + p.b end,
  steps = {
    { title = "One", set = { a = 10 }, check = function(t, sum) t.equal(sum, 11) end },
    { title = "Two", set = { b = 20 }, check = function(t, sum, p) t.equal({ sum, p.a }, { 21, 1 }) end },
  },
}
LUA
noisebox check lesson.lua && ends 0 "step 2: Two" "2 passed"
noisebox check lesson.lua --set a=2 && ends 1 "expected 11, got 3"
script other.lua <<<'return nb.sketch { presets = { near = { camera_zoom = 2 } }, steps = { { check = function() end } } }'
noisebox check other.lua lesson.lua suite/a.lua --set a=2 && ends 1 "expected 11, got 3" "2 passed, 2 failed"
noisebox check lesson.lua other.lua --preset near && ends 0 "3 passed"
noisebox check lesson.lua other.lua --set camera_zoom=2 --set nosuch=3 && ends 2 "no parameter 'nosuch'"
noisebox check lesson.lua other.lua --preset nosuch && ends 2 "no preset 'nosuch'"
noisebox check lesson.lua other.lua --set a=half && ends 2 "whole number"
for flag in --set=a=2 --preset=near; do
  noisebox check suite/a.lua suite/deep/b.lua "$flag" && ends 2 "applies to no file"
  noisebox check suite/a.lua "$flag" && ends 2 "applies to no file"
done

script lib/land.lua <<<'return "root"'
script lib/sea.lua <<<'return "root"'
script checks/lib/sea.lua <<<'return "beside"'
script checks/c.lua <<<'nb.check(require "lib.land" .. " and " .. require "lib.sea", function() end)'
noisebox check checks && ends 0 "root and beside"
noisebox run checks/c.lua && ends 1 "no module 'lib.land'"

script stored/look.lua <<'LUA'
local shift = tonumber(nb.read "shift.txt")
local grid = (noise.perlin {} + shift):sample { size = 16 }
nb.check("grid", function(t) t.matches("land", grid, 0.01) end)
nb.check("image", function(t) t.matches("map", grid:image { range = { -1, 1 } }, 2) end)
LUA
echo 0 >stored/shift.txt
noisebox check stored && ends 1 "--update stores it"
noisebox check stored --update && ends 0
expect test -f stored/expected/land.exr -a -f stored/expected/map.png
echo 0.005 >stored/shift.txt && noisebox check stored && ends 0 "largest difference: 0.005"
echo 0.1 >stored/shift.txt && noisebox check stored && ends 1 "0 passed, 2 failed" out/land.difference.png
expect test -f out/land.difference.png -a -f out/map.difference.png
noisebox check stored --update && noisebox check stored && ends 0
