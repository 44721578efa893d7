#!/usr/bin/env bash
# Builds the benchmark of exported C against FastNoiseLite, both with the same compiler and flags, and prints its path.
#   tests/bench/code.sh FOLDER_OF_FASTNOISELITE_H [COMPILER FLAG...]
set -euo pipefail
here=$(dirname "$(realpath "$0")")
peer=$(realpath "${1:?name the folder that holds FastNoiseLite.h}")
shift
(($#)) || set -- gcc -O3 -march=native
folder=$here/../../build/bench_code/$(tr -dc 'a-zA-Z0-9' <<<"$*")
mkdir -p "$folder"
cd "$folder"

"$here/../../build/noisebox" run "$here/code/rows.lua" --out .
compile=("$@" -I. -I"$here/code" -isystem "$peer" -c -x c)
"${compile[@]}" "$here/code/peer.c.in" -o peer.o
"${compile[@]}" "$here/code/main.c.in" -o main.o
while IFS='(, ' read -r _ name dimensions _; do
  "${compile[@]}" -include "$name.h" -DNAME="$name" -DDIMENSIONS="$dimensions" "$here/code/ours.c.in" -o "$name.o"
done <rows.h
"$1" ./*.o -lm -o bench_code
realpath bench_code
