#!/usr/bin/env bash
# The games' exported files are what the manual's commands write today.
source "$(dirname "$0")/../lib.sh"

cp "$project/docs/games/world.lua" .
mkdir love godot
while read -ra words; do
  noisebox "${words[@]:1}"
  ends 0
done < <(grep '^noisebox export world.lua' "$project/docs/games.md")

for kept in "$project"/docs/games/*/terrain.*; do
  last="the commands in docs/games.md, which renew $kept"
  expect cmp "${kept#"$project"/docs/games/}" "$kept"
done
