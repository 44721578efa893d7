# shellcheck shell=bash
# What the tests under wine share, after ../lib.sh or ../window/lib.sh. They run in a folder that is drive T.

drives=$WINEPREFIX/dosdevices
rm -rf "$drives/t:" "$drives/unc"
# shellcheck disable=SC2154 # from ../lib.sh
ln -s "$scratch/work" "$drives/t:"
unset XDG_CONFIG_HOME
rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/noisebox

# compile NAME: builds NAME.exe from the C on standard input.
compile() { x86_64-w64-mingw32-gcc-win32 -municode -x c -o "$1.exe" -; }
