#!/usr/bin/env bash
# The stored checksums hold for every instruction set that this processor has, and any number of threads.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"

for simd in baseline avx2 avx512; do
  for threads in 1 3; do
    noisebox check "$project/tests/lua/test_noise_checksums.lua" --simd $simd --threads $threads
    holds "$err" "this processor has no $simd" || ends 0 "0 failed"
  done
done
