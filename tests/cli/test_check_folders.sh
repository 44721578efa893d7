#!/usr/bin/env bash
# noisebox check passes over nothing in silence: no file of a folder, and no check that a limit kept from running.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"
needs jq xmllint prove

reports() { expect jq -e "$1" "$scratch/stdout" >/dev/null; }
statuses() { reports "[.checks[] | .name + \": \" + .status] | join(\", \") == \"$1\""; }

script suite/helper.lua <<<'return function(name, claim) nb.check(name, function(t) t.ok(claim) end) end'
script suite/good.lua <<<'require "helper" ("good", true)'
script suite/indirect.lua <<<'nb.write("made.txt", "x") print "loaded" require "helper" ("bad", false)'
script suite/job.lua <<<'nb.write("job.txt", "x") nb.image.new(2, 2):save "job.png" print "working"'
script suite/broken.lua <<<'error "needs an argument"'
noisebox check suite && ends 1 "FAIL  bad" "skip  loading" "needs an argument" "1 skipped" "1 passed, 1 failed"
expect test "$(ls -A out)" = made.txt -a "$err" = loaded
rm suite/indirect.lua
noisebox check suite --format json && ends 0
reports '.passed == 1 and (.checks | length) == 1 and .skipped[0].file == "suite/broken.lua"'
noisebox check suite --format junit && ends 0
expect test "$(xmllint --xpath 'concat(//testsuite/@skipped, //skipped/../@file)' "$scratch/stdout")" = 1suite/broken.lua
noisebox check suite --format tap && ends 0 "suite/broken.lua: loading the file # SKIP"
cp "$scratch/stdout" report.tap && expect prove -Q --exec cat report.tap >/dev/null
noisebox check suite suite/job.lua && ends 1 "'suite/job.lua' holds no checks"
script suite/trusted.lua <<<'io.open("trusted.txt", "w")'
script suite/uses_os.lua <<<'local now = os.time() nb.check("os", function(t) t.ok(now) end)'
noisebox check suite --trust && ends 0 "2 passed"
refute test -e trusted.txt
ln -s /absent/away.lua suite/away.lua
noisebox check suite && ends 1 suite/away.lua

script half/helper.lua <suite/helper.lua
script half/half.lua <<<'require "helper" ("first", true) error "half way"'
noisebox check half --format json && ends 1
statuses "loading the file: error, first: not run"

# stopped BODY: the second of three checks does that, and another file follows.
stopped() {
  script limit/a.lua <<<"for i = 1, 3 do nb.check('c' .. i, function() if i == 2 then $1 end end) end"
  script limit/b.lua <<<'nb.check("next", function() end)'
  noisebox check limit "${@:2}" && ends 3
}
stuck='("a"):rep(99):find(("a*"):rep(40) .. "b")'
for body in 'while true do end' "$stuck"; do
  stopped "$body" --timeout 2 --format json
  statuses "c1: passed, c2: error, c3: not run, next: passed"
done
# Nothing can stop a thread that waits for a pipe, so the program starts itself again.
mkfifo pipe
stopped 'io.open "pipe"' --trust --timeout 2 --format tap && ends 3 "not ok 3 - limit/a.lua: c3" "1..4"
stopped 'local _ = ("x"):rep(1 << 30)' --memory 50 --format json
statuses "c1: passed, c2: error, c3: passed, next: passed"
script slow.lua <<<'nb.check("early", function() end) while true do end'
noisebox check slow.lua --timeout 2 --format junit && ends 3 'name="early"' "<skipped"

# One name for two things.
script twice/a.lua <<<'for i = 1, 2 do nb.check("c" .. i, function(t) t.matches("g", nb.grid.new(2, 2) + i) end) end'
noisebox check twice --update && ends 1 "1 passed, 1 failed"
script twice/a.lua <<<'nb.check("c", function(t) t.matches("g", nb.grid.new(2, 2)) end)'
cp -r twice again
noisebox check twice again && ends 1 out/g.difference.png out/g-2.difference.png
script twice/a.lua <<<'nb.read "../out/g.difference.png" nb.check("c", function(t) t.matches("g", nb.grid.new(2, 2)) end)'
noisebox check twice && ends 1 "'out/g.difference.png' is an input"

script idle.lua <<<'nb.check("c", function(t) t.seeds(1, 2, function() end) end)'
noisebox check idle.lua && ends 0 "claims: none"
script octaves.lua <<<'nb.check("c", function(t) t.fails(function() error "a slip" end, "octaves") end)'
noisebox check octaves.lua && ends 1 "expected an error that says"

# A report that was copied whole for each check would take minutes over this, and so hit the time limit.
script many.lua <<<'for i = 1, 50000 do nb.check(("long name "):rep(20) .. i, function() end) end'
"$program" check many.lua --format junit --timeout 240 >many.xml
expect test "$(grep -c '<testcase' many.xml)" = 50000
