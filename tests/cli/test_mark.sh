#!/usr/bin/env bash
# noisebox mark: the four reports, answers that misbehave, and folders as teachers get them.
source "$(dirname "$0")/../lib.sh"
needs python3 iconv

script lessons/double.lua <<'EOF'
print "a lesson's own chatter"
return nb.sketch { steps = { { title = "Double", exercise = {
  name = "double",
  starter = "return function(x) return x end",
  solution = "return function(x) return x + x end -- SECRET",
  check = function(t, answer, solution) t.same(answer, solution, { { 0, 10 } }) end,
} } } }
EOF
right='return function(x) return 2 * x end'

# answer PATH CODE
answer() { mkdir -p "$(dirname "$1")" && printf '%s\n' "$2" >"$1"; }
# mark FOLDER [OPTION...]: with time enough for the slowest machine.
mark() { noisebox mark lessons/double.lua "$1" --threads 1 --timeout 60 --format csv "${@:2}"; }
# marked STUDENT RESULT [TEXT]
marked() { expect grep -q -- "^$1,double,$2,.*${3:-}" <<<"$out"; }

answer class/a/double.lua "$right"
answer class/b/double.lua 'return function(x) return x * x end'
answer class/c/double.lua $'return function(x)\n  return x + y.z\nend'
mkdir class/d
mark class
ends 1
expect test "$(head -n 3 <<<"$out")" = 'student,exercise,result,detail
a,double,pass,
b,double,fail,"double(1) gives 1, but it should give 2."'
marked c error "on line 2"
marked d missing "There is no double.lua"
noisebox mark lessons/double.lua class --timeout 60
ends 1 "a: 1 of 1" "1 pass, 1 fail, 1 error, 0 timeout, 1 missing"
refute holds "$out" chatter
answer good/a/double.lua "$right"
noisebox mark lessons good --timeout 60 -o marks.json
ends 0
expect grep -q '"result": "pass"' marks.json

# Each of these spoils only itself.
answer bad/a-library/double.lua 'math.abs = function() return 0 end; string.format = nil; pcall = nil
return function(x) return x end'
answer bad/b-metatables/double.lua 'pcall(function() getmetatable("").__index.format = nil end)
local yes = function() return true end
return function() return setmetatable({}, { __eq = yes, __le = yes, __lt = yes, __sub = yes, __tostring = error }) end'
answer bad/c-memory/double.lua 'local t = {} while true do pcall(function() t[#t + 1] = ("x"):rep(1 << 20) end) end'
answer bad/d-recursion/double.lua 'local function f(x) return 1 + f(x) end return f'
answer bad/e-flood/double.lua "for _ = 1, 1e4 do print(('flood'):rep(50)) end $right"
answer bad/f-exit/double.lua 'os.exit(0)'
answer bad/g-finalizer/double.lua 'setmetatable({}, { __gc = function() while true do end end })'
answer bad/h-lesson/double.lua "error(require('noisebox').read('$PWD/lessons/double.lua'))"
answer bad/i-neighbour/double.lua "return load(require('noisebox').read('$PWD/bad/z/double.lua'))()"
answer bad/j-require/double.lua 'return require "bad.z.double"'
answer bad/k-write/double.lua "require('noisebox').write('planted.txt', '') $right"
answer bad/l-cycle/double.lua 'local t = {} t[1] = t return function() return t end'
answer bad/m-error-object/double.lua 'error(setmetatable({}, { __tostring = function() error {} end }))'
mkdir bad/n-link && ln -s ../z/double.lua bad/n-link/double.lua
answer bad/z/double.lua "$right"
mark bad --trust
marked a-library fail
marked b-metatables fail
marked c-memory error "ran out of memory"
marked d-recursion error "calls itself"
marked e-flood pass
marked l-cycle fail
marked h-lesson error "cannot read files"
marked i-neighbour error "cannot read files"
marked n-link error "is a link"
for student in f-exit g-finalizer j-require k-write m-error-object; do marked $student error; done
marked z pass
refute holds "$out$err" SECRET
refute holds "$out$err" floodflood
refute test -e out/planted.txt

answer loops/a/double.lua 'while true do pcall(function() while true do end end) end'
answer loops/b/double.lua 'return coroutine.wrap(function() while true do end end)'
answer loops/c/double.lua 'local _ <close> = setmetatable({}, { __close = function() while true do end end }) error "x"'
mark loops --timeout 0.2
for student in a b c; do marked $student timeout "after 0.2 s"; done
answer stuck/a/double.lua "$right"
answer stuck/b/double.lua 'return ("a"):rep(99):find(("a*"):rep(30) .. "b")'
answer stuck/c/double.lua "$right"
mark stuck --timeout 3
expect test "$(cut -d, -f3 <<<"$out" | xargs)" = "result pass timeout pass"

# Names and messages come back from each format as they went in.
name=$'=1+1,"<a&b>" é'
answer "names/$name/double.lua" 'error("]]><x y=\"&\">\27[2J\xff")'
for format in csv json junit text; do
  mark names --format $format -o names.$format
  ends 1
done
expect python3 - "$name" <<'EOF'
import csv, json, sys, xml.etree.ElementTree as xml
name, message = sys.argv[1], ']]><x y="&">'
(row,) = csv.DictReader(open("names.csv", encoding="utf-8"))
assert row["student"] == "'" + name and message in row["detail"], row
(mark,) = json.load(open("names.json", encoding="utf-8"))["marks"]
assert mark["student"] == name and message in mark["detail"] and mark["line"] == 1, mark
case = xml.parse("names.junit").find("testsuite/testcase")
assert case.get("classname") == name and message in case.find("error").get("message")
assert "\x1b" not in open("names.text", encoding="utf-8").read()
EOF

lines=$'-- é\r\n'"$right"$'\r'
answer saved/bom/double.lua $'\xef\xbb\xbf'"$lines"
answer saved/case/Double.LUA "$lines"
answer saved/notepad/double.lua.txt "$lines"
answer saved/deeper/deeper/double.lua "$lines"
answer saved/deeper/__MACOSX/double.lua junk
answer saved/deeper/._double.lua junk
answer saved/__MACOSX/bom/double.lua junk
answer saved/two-lessons/double/double.lua "$right"
answer saved/two-lessons/other/double.lua junk
answer saved/old-mac/double.lua $'-- one\r'"$right"
for order in LE BE; do
  mkdir saved/utf-16$order
  printf '\xef\xbb\xbf%s' "$lines" | iconv -f UTF-8 -t UTF-16$order >saved/utf-16$order/double.lua
done
touch saved/.DS_Store saved/late.zip
mark saved
ends 0 "not marked: late.zip"
expect test "$(grep -c ,pass, <<<"$out")" = 8
mkdir unpacked && mv class unpacked/
mark unpacked
marked a pass
marked d missing

answer unclear/a/one/double.lua "$right"
answer unclear/a/two/double.lua "$right"
answer unclear/b/double.lua '{\rtf1 return}'
answer unclear/c/double-final.lua "$right"
mkdir unclear/d && head -c 300000 /dev/zero >unclear/d/double.lua
mkdir unclear/e && truncate -s 100M unclear/e/double.lua
mark unclear --memory 64
marked a error "one/double.lua, two/double.lua"
marked b error "rich text"
marked c missing "only double-final.lua"
for student in d e; do marked $student error "too large"; done

mark nowhere
ends 2 "there is no folder 'nowhere'"
mark good/a
ends 2 "good/a/STUDENT/double.lua"
mark good --format tap
ends 2 csv
noisebox mark gallery good
ends 2 "has no exercises"

# `check` proves that a solution passes and its starter does not.
noisebox check lessons/double.lua
ends 0 "the exercise double"
sed 's/return x end/return 2 * x end/' lessons/double.lua >done-already.lua
noisebox check done-already.lua
ends 1 "the starter passes already"
sed 's/t.same(.*{ { 0, 10 } })/t.equal(answer(1), 3)/' lessons/double.lua >unsolved.lua
noisebox check unsolved.lua
ends 1 "the solution does not pass"
