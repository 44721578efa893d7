#!/usr/bin/env bash
# Runs the Lua blocks and the noisebox commands of each page, in order, in a folder for that page.
# A block that opens with "-- NAME.lua" is saved under that name. One marked "lua fragment" is only compiled, and one
# marked "sh manual" needs things that a test does not have.
source "$(dirname "$0")/../lib.sh"

run_lua() {
  local file=block.lua
  [[ $1 =~ ^--\ ([^[:space:]]+\.lua)$'\n' ]] && file=${BASH_REMATCH[1]}
  mkdir -p "$(dirname "$file")"
  printf '%s' "$1" >"$file"
  if [[ $1 =~ nb\.check|nb\.model_checks|check\ = ]]; then
    noisebox check "$file" --update && ends 0
  fi
  as_in_docs run "$file"
}

compile_lua() {
  printf 'assert(load([======[%s]======]))' "$1" >fragment.lua
  noisebox fragment.lua && ends 0
}

# With no display, a window's first picture stands in for the window.
as_in_docs() {
  if [[ $# == 0 || $1 == -* && $1 != --version || $1 == *.lua ]]; then set -- run "$@"; fi
  noisebox "$@" </dev/null
  if [[ $1 == run && $err == *"no window could be opened"* ]]; then
    [[ -d $2 ]] && return
    noisebox render "${@:2}" --workbench -o window.png
  fi
  ends 0
}

run_commands() {
  local line
  while read -r line; do
    if [[ ! $line =~ ^\./run\ (test|web|build) && $line =~ ^(noisebox|\./run)(\ .*|$) ]]; then
      eval "as_in_docs ${BASH_REMATCH[2]%% [>|] *}"
    fi
  done <<<"${1//$'\\\n'/ }"
}

check_links() {
  local link
  while read -r link; do
    last="the link $link in $1"
    expect test -e "$(dirname "$1")/$link"
  done < <(grep -oE '\]\([^)#:]+[)#]' "$1" | sed 's/^..//; s/.$//')
}

for page in "$project"/README.md "$project"/docs/*.md; do
  echo "${page#"$project"/}"
  cd "$(mktemp -d -p "$scratch")" || exit
  check_links "$page"
  kind='' block=''
  while IFS= read -r line <&3; do
    if [[ $line == '```' ]]; then
      case $kind in
      lua) run_lua "$block" ;;
      "lua fragment") compile_lua "$block" ;;
      sh) run_commands "$block" ;;
      esac
      kind=''
    elif [[ $line == '```'* ]]; then
      kind=${line#'```'} block=''
    elif [[ $kind ]]; then
      block+=$line$'\n'
    fi
  done 3<"$page"
done

noisebox help
mapfile -t commands < <(sed -n '/^Commands/,/^$/s/^  \([a-z]*\).*/\1/p' <<<"$out")
for command in "${commands[@]}"; do
  noisebox help "$command"
  while read -r option; do
    expect grep -qE -- "$option\b" "$project/docs/command-line.md"
  done < <(grep -oE -- '--[a-z-]+' <<<"$out" | sort -u)
done
