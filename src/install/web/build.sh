# shellcheck shell=bash disable=SC2154
# Builds the site, in build/web/site. `run` sources this, and gives it $root, $cores and its functions.

install_missing emscripten
toolchain=$root/src/install/web/toolchain.cmake
folder=$root/build/web
mkdir -p "$folder"
[[ -d $folder/site ]] || say "building for the browser, which takes several minutes the first time"
libraries=$("$root/src/install/libraries/build.sh" web "$toolchain" 2>"$folder/libraries.log") ||
  { cat "$folder/libraries.log" >&2 && exit 1; }
quietly cmake -S "$root" -B "$folder" -G Ninja -DCMAKE_TOOLCHAIN_FILE="$toolchain" -DNOISEBOX_LIBRARIES="$libraries"
quietly cmake --build "$folder" --parallel "$cores"
say "built $folder/site/index.html"
