#!/usr/bin/env bash
# build.sh TARGET TOOLCHAIN [CMAKE_ARGUMENT...]: builds the libraries with a CMake toolchain file, and prints the
# folder to give as NOISEBOX_LIBRARIES. All checkouts share that folder, and only what has changed is built again.
set -euo pipefail
cache=${XDG_CACHE_HOME:-$HOME/.cache}/noisebox/libraries
folder=$cache/$1
mkdir -p "$folder/table"
exec 9>"$folder/lock"
flock 9

# CMake ties a build to the paths of these, so it is given copies that outlive the checkout.
cmake -E copy_if_different "$(dirname "$0")"/* "$folder/table"
toolchain=$2
if [[ $toolchain == "$(cd "$(dirname "$0")/../.." && pwd)"/* ]]; then
  toolchain=$folder/toolchain.cmake
  cmake -E copy_if_different "$2" "$toolchain"
fi
cmake -S "$folder/table" -B "$folder/build" -G Ninja -DCMAKE_TOOLCHAIN_FILE="$toolchain" -DSOURCES="$cache/sources" \
  "${@:3}" >&2
cmake --build "$folder/build" --parallel "$(getconf _NPROCESSORS_ONLN)" >&2
echo "$folder/build"
