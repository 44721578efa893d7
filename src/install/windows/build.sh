# shellcheck shell=bash disable=SC2154
# `./run build windows`, which gives this its functions and $root: makes build/windows/noisebox.zip.
install_missing g++-mingw-w64-x86-64-win32 zip
toolchain=$root/src/install/windows/toolchain.cmake
folder=$root/build/windows

say "building the libraries, which takes a few minutes the first time"
libraries=${XDG_CACHE_HOME:-$HOME/.cache}/noisebox/libraries/windows/build
quietly "$root/src/install/libraries/build.sh" windows "$toolchain"

say "building noisebox.exe"
quietly cmake -S "$root" -B "$folder" -G Ninja -DCMAKE_TOOLCHAIN_FILE="$toolchain" -DNOISEBOX_LIBRARIES="$libraries" \
  -DNOISEBOX_WERROR="${NOISEBOX_WERROR:-OFF}"
quietly cmake --build "$folder" --parallel "$cores"
rm -rf "$folder/noisebox" "$folder/noisebox.zip"
quietly cmake --install "$folder" --prefix "$folder/noisebox" --strip
(cd "$folder/noisebox" && zip -qrX ../noisebox.zip .)
say "made build/windows/noisebox.zip"
[[ -d $folder/noisebox/web/licences ]] || say "for \`noisebox publish\` to work from it, run ./run build web first"
