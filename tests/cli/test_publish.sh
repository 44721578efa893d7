#!/usr/bin/env bash
# noisebox publish: what it takes, the plain pages, and the folder that it writes. A stand-in takes the place of the
# browser's build, which tests/web publishes with.
source "$(dirname "$0")/../lib.sh"
needs python3 iconv

mkdir -p runtime/{version-0123abcd/page,licences,lessons}
sed 's/@FOLDER@/version-0123abcd/g' "$project/src/platform/web/page/index.html" >runtime/index.html
echo 'const SITE = "version-0123abcd/bundled.bin"' >runtime/service-worker.js
echo 'export const SIZES = {"bundled.bin":1};' >runtime/version-0123abcd/page/sizes.js
printf '\025\0\0\0[["scripts/a.lua",1]]a' | gzip >runtime/version-0123abcd/bundled.bin
touch runtime/{licences/lua.txt,lessons/old.html,CNAME}

publish() { noisebox publish "$1" -o "${2:-site}" --runtime runtime --threads 1 "${@:3}"; }
# archive SITE: what the browser would unpack. taken SITE: the names of the site's own files there.
archive() { gunzip <"$(echo "$1"/version-*/bundled.bin)" | tr -d '\0'; }
taken() { archive "$1" | grep -aoP '"scripts/published/[^/]*/\K[^"]*' | paste -sd ' '; }
listing() { (cd "$1" && find . -type f -exec cksum {} + | sort); }

script class/double.lua <<'EOF'
local shapes = require "lib.shapes"
-- require "notes"
print "chatter"
nb.write("scratch.txt", "")
return nb.sketch {
  title = '<script>alert("t")</script> & {body} %1',
  about = "<img src=x> *doubling*",
  size = { 64, 40 },
  params = { param.choice("map", "a", { "a", "b" }) },
  presets = nb.presets "presets",
  build = function(p) return shapes(#nb.read("data/" .. p.map .. ".txt")) end,
  steps = {
    { title = "<b>One</b>", text = "$x^2$ and `a<b`\n\n- first\n- </ul>", equation = "n_0 < 1", code = 'x = "</pre>"',
      ask = "Why?", answer = "Because.", check = function() nb.read "data/checked.txt" end },
    { title = "Two", exercise = { name = "twice", hints = { "Add." },
      starter = "return function(x) return x end",
      solution = "return function(x) return x + x end -- SOLUTION",
      check = function(t, answer, solution) t.same(answer, solution, { { 0, 10 } }) end } },
  },
}
EOF
script class/index.lua <<<'return nb.sketch { size = 40, build = function() return noise.perlin() end }'
script class/lib/shapes.lua <<<'return function(seed) return seed < 0 and require "lib.rare" or noise.perlin { seed = seed } end'
mkdir class/{data,presets,student-1}
echo 'return { version = 1, values = { map = "a" } }' >class/presets/plain.lua
touch class/data/{a,b,checked}.txt class/lib/rare.lua
echo 'PRIVATE' | tee class/{.env,marks.csv,data/unused.txt} outside.txt >/dev/null
echo 'while true do end -- PRIVATE' | tee class/{notes,twice,student-1/twice}.lua >/dev/null

publish class site --language de
ends 0 "  lib/shapes.lua (" "Wrote site/index.html" "a student could dig out" \
  "no lesson needs them: marks.csv, notes.lua, student-1, twice.lua."
expect test "$(taken site)" = "data/a.txt data/b.txt data/checked.txt double.lua index.lua lib/rare.lua lib/shapes.lua presets/plain.lua"
refute holds "$out" chatter
refute test -e out
refute grep -aq "PRIVATE\|$scratch" <(archive site)
refute grep -raq "SOLUTION\|$scratch" site
expect test "$(find site -name '.*' -o -name CNAME -o -name old.html)" = ""
version=$(basename site/version-*)
expect grep -q "$version/page/start.js" site/index.html
expect grep -q "$version/" site/service-worker.js

# Each page's tags and text, as a parser finds them.
parsed() {
  python3 - "$1" <<'EOF'
import html.parser, sys
class Parser(html.parser.HTMLParser):
    def handle_starttag(self, tag, attributes): print(f"TAG {tag}", *(f"{name}={value}" for name, value in attributes))
    def handle_data(self, text): print("TEXT", text.strip())
Parser().feed(open(sys.argv[1], encoding="utf-8").read())
EOF
}
out=$(parsed site/lessons/double.html)
for wanted in 'TAG html lang=de' 'TEXT <script>alert("t")</script> & {body} %1' 'TEXT <b>One</b>' 'TEXT </ul>' 'TEXT a<b' \
  'content=<img src=x> doubling' $'TAG sup\nTEXT 2' $'TAG details\nTAG summary lang=en\nTEXT Show the answer' 'TEXT Hint 1' \
  'href=../index.html?open=double&step=2' 'src=pictures/double-1.png' 'alt=<b>One</b>. A map'; do
  expect holds "$out" "$wanted"
done
refute grep -qE '^TAG (script|b$|img src=x)' <<<"$out$(parsed site/lessons/index.html)"
expect holds "$out" 'Under it are a cross-section, and a histogram'
expect test -s site/lessons/pictures/double-2.png
expect grep -q 'double-0.png" width="480"' site/lessons/index.html
expect grep -q 'href="index-3.html"' site/lessons/index.html

# Again: the old site goes, and the owner's own files stay.
touch site/CNAME
echo mine >>site/lessons/index-3.html
publish class/double.lua site --step 2 --set map=b
ends 0 "Left site/lessons/index-3.html"
expect test "$(echo site/lessons/pictures/*)" = "$(echo site/lessons/pictures/double-{0,1,2}.png)"
expect test -e site/CNAME -a -e site/lessons/index-3.html
refute test -e "site/$version"
expect holds "$(archive site)" '"map": "b"'
expect holds "$(parsed site/index.html)" 'TEXT <script>alert("t")</script> & {body} %1'
noisebox publish class/index.lua -o second --runtime site
expect test "$(taken second)" = index.lua

echo mine >>site/index.html
before=$(listing site)
publish class/index.lua
ends 2 "'site/index.html' is not as noisebox left it"
expect test "$(listing site)" = "$before"
before=$(listing class)
publish class/index.lua class
ends 2 "holds files that are not a site"
expect test "$(listing class)" = "$before"
publish class/index.lua outside.txt
ends 2 "is a file"

cp -r "$project/tests/stored/2/site" stored
mkdir stored/.git
publish class/index.lua stored
ends 0
refute test -e stored/lessons/hills.html
rm -r second/*
checksum=$(gzip <outside.txt | tail -c 8 | od -An -N4 -tx4 | tr -d ' ')
echo "{\"version\": 1, \"files\": {\"../outside.txt\": \"$checksum\"}}" >second/noisebox-site.json
publish class/index.lua second --trust
expect test "$status" = 0 -a -s outside.txt
echo '{"version": 2}' >second/noisebox-site.json
publish class/index.lua second
ends 2 "published by a newer noisebox"

# Files that only a slider, two settings together, a later time or a file parameter would load.
script reach/far.lua <<'EOF'
return nb.sketch {
  size = 8, duration = 2,
  params = { param.integer("n", 1, { 1, 3 }), param.choice("kind", "a", { "a", "b" }), param.number("x", 0, { 0, 1 }),
    param.file("map", "default.txt") },
  presets = { other = { map = "preset.txt" } },
  build = function(p)
    nb.read(p.kind .. p.n .. ".txt")
    nb.read(("time%d.txt"):format(math.floor(p.time)))
    nb.read(p.x > 0.5 and "time" .. 2 .. ".txt" or "a1.txt")
    if p.x == 0.3 then nb.read(p.map or "rare.txt") end
    pcall(require, "string", p.x < 0 and require "absent")
  end,
  draw = function() end,
}
EOF
touch reach/{{a,b}{1,2,3},time{0,1,2},default,preset,rare,unused}.txt
publish reach reach/site
publish reach reach/site
ends 0 "no lesson needs them: unused.txt."
expect test "$(taken reach/site)" = "$(echo {a,b}{1,2,3}.txt default.txt far.lua {preset,rare,time{0,1,2}}.txt)"

# A file that the command line chose is named from the sketch's folder, on the pages too.
script reach/named.lua <<'EOF'
return nb.sketch {
  size = 200, params = { param.file("map", "") },
  figure = function(_, p) return { title = p.map, map = noise.perlin() } end,
}
EOF
publish reach/named.lua named --set map=reach/rare.txt
expect test "$(taken named)" = "named.lua rare.txt"
expect grep -q '“rare.txt”' named/lessons/named.html

# What must not be public is refused, even where the sandbox has been opened.
ln -s ../outside.txt class/linked.txt
refused() {
  script class/bad.lua <<<"$1; return noise.perlin()"
  publish class/bad.lua refused --allow-read .
  ends 2 "$2"
  refute test -e refused
}
refused 'nb.read "linked.txt"' "lies outside its folder"
refused 'require "class.lib.shapes"' "found only from the working folder"
refused 'nb.read ".env"' "is hidden"
refused "nb.read '$PWD/class/data/a.txt'" "class/bad.lua:2: this line spells out a path"
refused 'local _ = "C:\\Users\\a\\map.png"' "spells out a path"

# Lessons as other editors save them.
mkdir saved
{ printf '\357\273\277-- An old Mac.\r' && tr '\n' '\r' <class/index.lua; } >saved/mac.lua
publish saved third
ends 0 "  mac.lua ("
iconv -t UTF-16 class/index.lua >saved/wide.lua
publish saved third
ends 1 "'saved/wide.lua' is saved as UTF-16"

rm runtime/service-worker.js
publish class/index.lua other
ends 2 "'runtime' is not a whole copy"
noisebox publish class/index.lua -o other --pages-only
ends 0 "Wrote other/lessons/index.html"

# A copy of the program that was installed without the browser's files says what to do.
mkdir -p prefix/{bin,share/noisebox}
cp "$program" prefix/bin/
cp -r "$project"/{scripts,fonts} prefix/share/noisebox/
program=$PWD/prefix/bin/noisebox
noisebox publish class/index.lua -o installed
ends 1 "./run build web" "--runtime"
cp -r site prefix/share/noisebox/web
noisebox publish class/index.lua -o installed
ends 0
