#!/usr/bin/env bash
# Exports the cases, has other people's compilers and interpreters run them, and compares what those print with
# noisebox's own values. Any warning fails too. .ci/code installs what it needs.
#   tests/code/prove.sh NOISEBOX FOLDER [gcc|clang|g++|lua5.4|luajit|node|mono|godot|faults]...
set -euo pipefail
here=$(dirname "$(realpath "$0")")
noisebox=$(realpath "$1")
mkdir -p "$2"
cd "$2"
shift 2
(($#)) || set -- gcc clang g++ lua5.4 luajit node mono godot faults

rm -rf c lua js csharp gdscript
"$noisebox" run "$here/write.lua" --out . --threads 1 --timeout 600

strict=(-Werror -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wdouble-promotion -Wfloat-equal
  -Wundef -Wcast-qual -Wmissing-declarations -Wunused-const-variable)

# The first two may use this processor's fused multiply-adds, and do unless the file stops them.
run() {
  case $1 in
  gcc) gcc -std=gnu99 -O2 -march=native "${strict[@]}" -Wstrict-prototypes c/main.c -o c/gcc -lm && c/gcc ;;
  clang)
    clang -std=c99 -march=native -Werror -Weverything -Wno-declaration-after-statement -Wno-padded \
      c/main.c -o c/clang -lm && c/clang
    ;;
  g++)
    g++ -std=c++11 "${strict[@]}" -fsanitize=undefined,float-cast-overflow -fsanitize-undefined-trap-on-error \
      -x c++ c/main.c -o c/g++ && c/g++
    ;;
  lua5.4) (cd lua && luacheck --no-config -q --no-color --std min --exclude-files main.lua -- . >&2 && lua5.4 main.lua) ;;
  luajit) (cd lua && luajit main.lua) ;;
  node) node js/main.mjs ;;
  mono) mcs -warn:4 -warnaserror -out:csharp/main.exe csharp/*.cs >&2 && mono csharp/main.exe ;;
  godot)
    HOME=$PWD timeout 900 godot3-server --path gdscript -s main.gd >gdscript/log 2>&1 && ! grep -A1 'SCRIPT ERROR' gdscript/log >&2 &&
      for file in gdscript/*.f64; do echo "$(basename "$file" .f64) $(od -An -v -tf8 "$file" | tr -d '\n')"; done
    ;;
  *) false ;;
  esac
}

judge() { awk -v who="$1" -f "$here/judge.awk" expected.txt "$1.txt"; }

# The proof must notice a wrong hash, an error in the tenth digit, and the system's sine in place of ours.
plant() {
  rm -rf faulty
  cp -r js faulty
  sed -i "$2" faulty/*.mjs
  node faulty/main.mjs >fault.txt
  if judge fault >verdict.txt; then
    echo "the proof did not notice $1"
    return 1
  fi
  echo "with $1, $(tail -n 1 verdict.txt | grep -o '[0-9]* of [0-9]* fields agree')"
}

status=0
for runner in "$@"; do
  if [[ $runner == faults ]]; then
    plant "a wrong hash" 's/0x297A2D39/0x297A2D3B/' || status=1
    plant "a wrong tenth digit" 's/0\.9807852804/0.9807852805/' || status=1
    plant "the system's sine" 's/Math.abs(x) >= 4398046511104/true/' || status=1
  else
    { run "$runner" >"$runner.txt" && judge "$runner"; } || status=1
  fi
done
exit "$status"
