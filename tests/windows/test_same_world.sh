#!/usr/bin/env bash
# Pixels, numbers, checks and exported files are those of the native build, in every instruction set.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"

# make_all PROGRAM FOLDER
make_all() {
  mkdir "$2" && cd "$2" || return
  "$1" run "$project/tests/same_world.lua" >world.txt 2>&1 &&
    "$1" check gallery perlin statistics erosion 2>&1 | sed -E 's/[0-9.]+ m?s\b//' >checks.txt &&
    "$1" export gallery --resolution 33 --set quality=low -o all/ >export.txt 2>&1 &&
    "$1" render gallery --size 120x80 --set animate=morph --frames 3 -o moving.gif >render.txt 2>&1 || return
  for format in png exr tif raw csv asc; do
    "$1" export gallery --resolution 33 --only heights -o "heights.$format" >>export.txt 2>&1 || return
  done
  "$1" export gallery --resolution 33 --only mesh -o mesh.obj >>export.txt 2>&1
}

(make_all "$project/build/noisebox" linux) &
native=$!
(make_all "$program" windows)
expect test $? = 0
expect wait "$native"
expect grep -q '^lesson.perlin' linux/world.txt
expect grep -q ' 0 failed' linux/checks.txt
expect diff -r linux windows

# Wide vectors are where a stack that is aligned as Windows does it would show.
for simd in baseline avx2 avx512; do
  noisebox check "$project/tests/lua/test_noise_checksums.lua" --simd $simd --threads 3
  holds "$err" "this processor has no $simd" && continue
  ends 0 "0 failed"
  noisebox render gallery --size 240x150 --preset alps --simd $simd --threads 3 -o $simd.png
  expect cmp baseline.png $simd.png
done
