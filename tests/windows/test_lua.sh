#!/usr/bin/env bash
# The checks of tests/lua, two files at a time.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"

cd "$project" || exit
for file in tests/lua/test_*.lua; do
  while (($(jobs -rp | wc -l) >= $(nproc))); do wait -n; done
  name=$(basename "$file" .lua)
  {
    "$program" check "$file" --timeout 1200 --out "$scratch/$name" >"$scratch/$name.log" 2>&1
    echo $? >"$scratch/$name.status"
  } &
done
wait

for file in tests/lua/test_*.lua; do
  name=$(basename "$file" .lua)
  last="noisebox check $file" status=$(<"$scratch/$name.status") out=$(grep -av '^ *ok' "$scratch/$name.log" | tail -n 30)
  ends 0 " 0 failed"
done
