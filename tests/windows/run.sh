#!/usr/bin/env bash
# run.sh [TEST...]: runs shell tests on build/windows/noisebox.zip under wine; by default, those that CI runs.
# Setting WINE_HOME to a folder keeps wine's files there, which spares the next run a quarter of a minute.
set -euo pipefail
cd "$(dirname "$0")/../.."
(($#)) || set -- tests/windows/test_*.sh tests/window/test_reload.sh

scratch=$(mktemp -d)
# Wine links Documents and the like into HOME.
export HOME=${WINE_HOME:-$scratch/home}
export WINEPREFIX=$HOME/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
export LC_ALL=C.UTF-8 NOISEBOX_FOLDER="$scratch/Program Files/Rauschen für Ω 噪声"
unset DISPLAY WAYLAND_DISPLAY
stop_wine() { wineserver --kill || true; wineserver --wait; }
trap 'stop_wine; rm -rf "$scratch"' EXIT

mkdir -p "$WINEPREFIX" "$NOISEBOX_FOLDER"
unzip -q build/windows/noisebox.zip -d "$NOISEBOX_FOLDER"
[[ -f $WINEPREFIX/system.reg ]] || wineboot --init >"$scratch/log" 2>&1 || { cat "$scratch/log" && exit 1; }

failed=()
for test; do
  # Wine keeps to the first display that it saw, and each test has its own.
  stop_wine
  wineserver --persistent
  start=$SECONDS
  timeout 1800 bash "$test" tests/windows/noisebox </dev/null || failed+=("$test")
  echo "$test took $((SECONDS - start)) s"
done
((${#failed[@]} == 0)) || { echo "failed under wine: ${failed[*]}" && exit 1; }
