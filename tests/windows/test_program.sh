#!/usr/bin/env bash
# What is in the zip, and the program at a command line: its streams, its statuses, and the ways to stop it.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=lib.sh
source "$project/tests/windows/lib.sh"

imports=$(x86_64-w64-mingw32-objdump -p "$NOISEBOX_FOLDER"/{noisebox.exe,libexif.dll} | sed -n 's/.*DLL Name: //p')
expect grep -qi kernel32 <<<"$imports"
refute grep -viE '^(advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|shell32|user32|version|winmm)\.dll$' <<<"$imports"
while read -r package; do
  expect test -s "$NOISEBOX_FOLDER/licences/$package/copyright.txt"
done < <(sed -nE 's/^ *library\(\w+ (\S+) .*/\1/p' "$project/src/install/libraries/CMakeLists.txt")
expect grep -rq "SIL OPEN FONT LICENSE" "$NOISEBOX_FOLDER/licences/fonts"

script bytes.lua <<<'print "é\n\r\26\0"'
noisebox run bytes.lua
expect cmp "$scratch/stdout" <(printf 'é\n\r\032\0\n')
# Luma 26 is Ctrl+Z, and a text stream would also change the line breaks.
script video.lua <<<'print "said"; return nb.sketch { draw = function(canvas) canvas:clear "#0c0c0c" end }'
noisebox render video.lua --size 2x2 --frames 1 --fps 10 -o -
expect cmp "$scratch/stdout" <(printf 'YUV4MPEG2 W2 H2 F10:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\nFRAME\n\32\32\32\32\200\200')
expect holds "$err" said
noisebox repl < <(printf '("ü"):byte(1, 2)\r\n6 * 7\r\n')
ends 0 $'195\t188' 42
noisebox rendr ü
ends 2 "did you mean 'render'"
cp bytes.lua bytes-too.lua
noisebox run 'bytes*.lua'
ends 2 "one word too many" # which shows that the pattern was expanded, as Windows' shells do not

script trusted.lua <<<'assert(io.open("grün.txt", "w")):close()'
noisebox run trusted.lua --trust
expect test -f grün.txt

script endless.lua <<<'while true do pcall(function() while true do end end) end'
noisebox run endless.lua --timeout 0.2
ends 3 "stopped at the time limit"
script greedy.lua <<<'local t = {}; while true do t[#t + 1] = nb.grid.new(512) end'
noisebox run greedy.lua --memory 64
ends 3 "memory limit of 64 MiB"
noisebox run bytes.lua --memory 4096 # which is 0 in 32 bits
ends 0
script deep.lua <<<'local function f() return (("a"):gsub(".", f)) end; f()'
noisebox run deep.lua
ends 1 "stack overflow"

# No hook runs inside Lua's own C, so the thread is made to leave it. Giving up instead would name no line.
script stuck.lua <<<'string.find(("a"):rep(300), ("a*"):rep(40) .. "b")'
names_line() { noisebox run "$1" --timeout 0.5 && holds "$err" "$1:2: stopped at the time limit"; }
expect eventually names_line endless.lua
expect eventually names_line stuck.lua

# A check that cannot be stopped at all is left behind by starting the program again.
script blocked/test_a.lua <<<'nb.check("blocked", function() io.read() end)'
script blocked/test_b.lua <<<'nb.check("next", function(t) t.equal(1, 1) end)'
mkfifo silence
noisebox check blocked/test_{a,b}.lua --trust --timeout 5 <>silence
ends 3 "1 passed, 1 failed"

# Wine turns SIGINT into Ctrl+C. The status is the low byte of STATUS_CONTROL_C_EXIT.
script frames.lua <<'LUA'
return nb.sketch {
  params = { param.toggle("endless", false) },
  draw = function(_, _, frame) while frame.time > 0 and frame.params.endless do end end,
}
LUA
noisebox render frames.lua --size 8x8 --frames 2 -o frame-%d.png
before=$(cksum frame-*.png)
has_part() { [[ $(find . -name '*.part') ]]; }
"$program" render frames.lua --size 8x8 --frames 2 -o frame-%d.png --set endless=true >log 2>&1 &
pid=$!
expect eventually has_part
kill -INT "$pid"
wait "$pid"
expect test $? = 58
refute has_part
expect test "$(cksum frame-*.png)" = "$before"

# A copied command gives the same words back through cmd.
cat >words.txt <<'WORDS'
plain
two words
a&b|c>d ^(x);,
C:\my maps\
$(x)` say "a & b\" c
WORDS
script commands.lua <<'LUA'
local shell = dofile(require("noisebox.native").support.scripts .. "/app/shell.lua")
for word in nb.read("words.txt"):gmatch "[^\n]+" do
  print(("@unpacked\\noisebox render echo.lua --size 8x8 -o echo.png --set %s\r"):format(shell.quote("word=" .. word)))
end
LUA
script echo.lua <<'LUA'
return nb.sketch { params = { param.text("word", "") }, draw = function(_, _, frame) print(frame.params.word) end }
LUA
"$program" run commands.lua >commands.bat
ln -s "$NOISEBOX_FOLDER" unpacked
wine cmd /c commands.bat >echoed.txt 2>&1
expect diff words.txt echoed.txt

# A class is marked from a folder as Windows spells it, with an answer that never ends and one from an old Notepad.
mkdir -p "Klasse 7ü"/{a,b,c}
smooth='return function(t) return t * t * t * (t * (t * 6 - 15) + 10) end'
echo "$smooth" >"Klasse 7ü/a/fade.lua"
echo 'while true do end' >"Klasse 7ü/b/fade.lua"
iconv -t UTF-16 <<<"$smooth" >"Klasse 7ü/c/FADE.LUA"
noisebox mark fade "T:\\Klasse 7ü\\" --format csv --timeout 5
ends 1 a,fade,pass b,fade,timeout c,fade,pass

# On a terminal, wine gives the program a console.
echo 'print "höhe"; error "größe"' >umlauts.lua
out=$(command script -qec "'$program' run umlauts.lua" /dev/null) status=$?
ends 1 höhe größe
