# shellcheck shell=bash disable=SC2154
# Builds the site, in build/web/site. `run` sources this, and gives it $root, $cores and its functions.

install_missing emscripten clang-16 esbuild libharfbuzz-bin
toolchain=$root/src/install/web/toolchain.cmake
folder=$root/build/web
mkdir -p "$folder"
[[ -d $folder/site ]] || say "building for the browser, which takes several minutes the first time"
libraries=$("$root/src/install/libraries/build.sh" wasm32 "$toolchain" 2>"$folder/libraries.log") ||
  { cat "$folder/libraries.log" >&2 && exit 1; }
# The native program draws the lessons' plain pages. That takes a while, so it is done only after a change.
pages=$folder/pages
if [[ ! -f $pages/noisebox-site.json ||
  $(find "$root"/scripts/{lessons,noisebox,app/publishing} "$root/src" -newer "$pages/noisebox-site.json" \
    \( -name '*.lua' -o -name '*.[ch]' -o -path '*/publishing/*' \) -not -path '*/platform/*' -print -quit) ]]; then
  quietly "$root/run" publish all --pages-only -o "$pages"
fi
quietly cmake -S "$root" -B "$folder" -G Ninja -DCMAKE_TOOLCHAIN_FILE="$toolchain" -DNOISEBOX_LIBRARIES="$libraries" \
  -DNOISEBOX_WERROR="${NOISEBOX_WERROR:-OFF}"
quietly cmake --build "$folder" --parallel "$cores"
say "built $folder/site/index.html"
