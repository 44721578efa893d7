#!/usr/bin/env bash
# fetch.sh FOLDER PACKAGE: unpacks a Debian source package, with its patches, as FOLDER/PACKAGE.
# apt gets lists of its own in FOLDER, so this needs no root and leaves the system's sources alone.
set -euo pipefail
folder=$1 package=$2
mkdir -p "$folder"/.apt/{lists/partial,cache,sources}
apt=$(cd "$folder/.apt" && pwd)
exec 9>"$apt/lock"
flock 9
[[ ! -d $folder/$package ]] || exit 0
private=(-o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$apt/sources" -o "Dir::State::Lists=$apt/lists"
  -o "Dir::Cache=$apt/cache")

# The system's own sources, in either of apt's two formats, asking for source packages instead.
copy_sources() {
  local main parts file
  eval "$(apt-config shell main Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
  rm -f "$apt"/sources/*
  for file in "$main" "$parts"/*.list "$parts"/*.sources; do
    [[ -r $file ]] || continue
    sed -E -e '/^[[:space:]]*deb-src[[:space:]]/d' -e 's/^[[:space:]]*deb([[:space:]])/deb-src\1/' \
      -e 's/^Types:.*/Types: deb-src/I' "$file" >"$apt/sources/${file##*/}"
  done
}

if [[ -z $(find "$apt" -maxdepth 1 -name updated -mmin -60) ]]; then
  copy_sources
  # A source that has no source packages fails the update, though the others may have what we need.
  apt-get "${private[@]}" update >"$apt/update.log" 2>&1 || true
  touch "$apt/updated"
fi

# Newest first: a mirror may list an update whose files it does not have.
work=$folder/.unpacking
for version in $(apt-cache "${private[@]}" madison "$package" | awk '$NF == "Sources" { print $3 }' | sort -Vru); do
  rm -rf "$work"
  mkdir "$work"
  if (cd "$work" && apt-get "${private[@]}" source --only-source "$package=$version") >"$apt/source.log" 2>&1; then
    mv "$work"/*/ "$folder/$package"
    rm -r "$work"
    exit 0
  fi
done
rm "$apt/updated"
cat "$apt"/*.log >&2
echo "cannot get the source package $package from this machine's apt sources" >&2
exit 1
