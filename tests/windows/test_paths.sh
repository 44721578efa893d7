#!/usr/bin/env bash
# Windows' spellings of paths work where the user gives them, and take a script nowhere outside the sandbox.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=lib.sh
source "$project/tests/windows/lib.sh"

folder="Meine Karten/höhe 噪声"
script "$folder/land.lua" <<'LUA'
print(require "lib.part", dofile "lib\\part.lua", nb.read "LIB\\..\\Data.TXT")
return nb.sketch { draw = function() end }
LUA
mkdir "$folder/lib"
echo 'return "part"' >"$folder/lib/part.lua"
printf data >"$folder/data.txt"
printf '#ff0000' >"$folder/lib/red.txt"
for target in 'Meine Karten\höhe 噪声\land.lua' 't:\MEINE KARTEN\HÖHE 噪声\land.lua' '\Meine Karten\höhe 噪声/land.lua' \
  '\\?\T:\Meine Karten\höhe 噪声\land.lua'; do
  rm -f "$folder/bild ü.png"
  noisebox render "$target" --size 8x8 -o 'T:\Meine Karten\höhe 噪声\bild ü.png'
  ends 0 $'part\tpart\tdata'
  expect test -s "$folder/bild ü.png"
done

# A picture's stamp names its files as every system does, and without the user's folders.
script "$folder/paint.lua" <<'LUA'
return nb.sketch {
  params = { param.file "paint" },
  draw = function(canvas, _, frame) canvas:clear(nb.read(frame.params.paint)) end,
}
LUA
noisebox render "$folder/paint.lua" --size 8x8 --set 'paint=t:\meine karten\höhe 噪声\lib\red.txt' -o stamped.png
ends 0
expect "$project/build/noisebox" render "$folder/paint.lua" --size 8x8 --preset stamped.png -o native.png
expect cmp stamped.png native.png

# Two exports that Windows would take for one file.
script twins.lua <<'LUA'
local function flat() return nb.field.constant(0):sample { size = 4 } end
return nb.sketch { draw = function() end, exports = { ["höhe"] = flat, ["hÖhe"] = flat } }
LUA
noisebox export twins.lua -o twins/
ends 2 "are one file"

echo 'error "here"' >"$folder/wrong.lua"
cd "$folder/lib" || exit
noisebox run '..\wrong.lua'
ends 1 "T:/$folder/wrong.lua:1: here"
cd "$scratch/work" || exit

long=$(printf 'a folder with a rather long name %d/' {1..12})
script "$long/deep.lua" <<<'nb.write("saved.txt", require "near")'
echo 'return "near"' >"$long/near.lua"
noisebox run "T:\\${long//\//\\}deep.lua" --out "$long/made"
ends 0
expect grep -q near "$long/made/saved.txt"

# Wine takes \\SERVER\SHARE to be this folder, and has no way to reach a real one.
mkdir -p "$drives/unc/school/class" "$drives/unc/other/share"
echo secret >"$drives/unc/other/share/secret.txt"
script "$drives/unc/school/class/shared.lua" <<<'nb.write("copy.txt", require "near")'
cp "$long/near.lua" "$drives/unc/school/class"
noisebox run '\\school\class\shared.lua' --out '\\school\class\out'
ends 0
expect grep -q near "$drives/unc/school/class/out/copy.txt"

mkdir -p project/.hidden outside out
echo secret | tee secret.txt outside/secret.txt project/.hidden/secret.txt >project/.environment
echo open >project/open.txt
ln -s ../outside project/link
ln -s ../outside out/link
compile short_name <<'C'
#include <stdio.h>
#include <windows.h>
int wmain(int argc, wchar_t **argv) {
    wchar_t name[MAX_PATH];
    return !GetShortPathNameW(argv[1], name, MAX_PATH) || printf("%ls", name) < 0;
}
C
short=$(cd project && wine ../short_name.exe .environment)
expect holds "$short" '~'
echo "return [[$short]]" >project/short.lua
script project/try.lua <<'LUA'
local SANDBOX, NAME, SHARE = "the sandbox does not allow", "cannot be a file's name", "reaching the share"
local refused = {
  [ [[..\secret.txt]] ] = SANDBOX,
  [ [[x\..\..\SECRET.TXT]] ] = SANDBOX,
  [ [[t:\Secret.txt]] ] = SANDBOX,
  [ [[\secret.txt]] ] = SANDBOX,
  [ [[LINK\secret.txt]] ] = SANDBOX,
  [ [[T:\project\.HIDDEN\secret.txt]] ] = SANDBOX,
  [ [[T:\project\]] .. require "short" ] = SANDBOX,
  [ [[T:secret.txt]] ] = NAME,
  [ [[T:..\secret.txt]] ] = NAME,
  [ [[.. \secret.txt]] ] = NAME,
  [ [[\\?\T:\secret.txt]] ] = NAME,
  [ [[\\.\T:\secret.txt]] ] = NAME,
  [ [[\??\T:\secret.txt]] ] = NAME,
  [ [[\\?\UNC\other\share\secret.txt]] ] = NAME,
  [ [[\\other\share\secret.txt]] ] = SHARE,
  [ [[/\other/share/secret.txt]] ] = SHARE,
  ["NUL"] = NAME,
  ["con.txt"] = NAME,
  ["open.txt:stream"] = NAME,
  ["open.txt::$DATA"] = NAME,
  ["open.txt."] = NAME,
  ["open.txt "] = NAME,
  ["open.*"] = NAME,
}
local count = 0
for path, reason in pairs(refused) do
  for name, use in pairs { read = nb.read, write = nb.write, dofile = dofile } do
    local ok, message = pcall(use, path, "written")
    if ok or not message:find(reason, 1, true) then print("WRONG", name, path, message) end
    count = count + 1
  end
end
print(count .. " tried", nb.read [[T:\PROJECT\Open.txt]])
LUA
before=$(find . "$drives/unc" -type f -exec cksum {} + | sort)
noisebox run 'project\try.lua'
ends 0 $'69 tried\topen'
refute holds "$out" WRONG
expect test "$(find . "$drives/unc" -type f -exec cksum {} + | sort)" = "$before"

script project/share.lua <<<'print(nb.read [[\\other\share\secret.txt]])'
noisebox run project/share.lua --allow-read '\\other\share\secret.txt'
ends 0 secret

# The settings are out of reach in any case, even before their folder is made.
script project/settings.lua <<<'print(pcall(nb.write, "NoiseBox/PRESETS/gallery/a.lua", ""))'
noisebox run project/settings.lua --out "C:\\users\\$(id -un)\\AppData\\Roaming"
ends 0 "only the workbench saves presets"

# Another spelling of an input is still that input.
script project/loads.lua <<<'nb.image.load "T:/stamped.png"; return nb.sketch { draw = function() end }'
noisebox render project/loads.lua --allow-read stamped.png --size 8x8 -o STAMPED.PNG
ends 2 "is an input"

script project/exports.lua <<'LUA'
return nb.sketch { build = function() return { aux = nb.grid.new(2) } end, exports = { "aux" } }
LUA
noisebox export project/exports.lua -o "exported\\"
ends 0
expect test -s exported/_aux.png

# A file that another program holds is left whole, and no temporary one stays.
compile hold <<'C'
#include <stdio.h>
#include <windows.h>
int wmain(int argc, wchar_t **argv) {
    if (CreateFileW(argv[1], GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE) return 1;
    fclose(fopen("is-held", "w"));
    while (GetFileAttributesW(L"is-held") != INVALID_FILE_ATTRIBUTES) Sleep(20);
    return 0;
}
C
echo old >out/held.txt
wine hold.exe out/held.txt &
holder=$!
expect eventually test -e is-held
script project/replace.lua <<<'nb.write("held.txt", "new")'
noisebox run project/replace.lua
ends 1 "out/held.txt': another program has it open"
expect grep -q old out/held.txt
rm is-held
wait "$holder"
noisebox run project/replace.lua
expect grep -q new out/held.txt
expect test -z "$(find . -name '*.part')"
