#!/usr/bin/env bash
# Nothing outside src/platform depends on the system. The compiler refuses POSIX's additions to the standard
# headers there; this looks for what it lets through.
source "$(dirname "$0")/../lib.sh"

standard='assert|ctype|errno|float|inttypes|limits|math|setjmp|std(align|arg|atomic|bool|def|int|io|lib|noreturn)|string'
libraries='SDL\w*|lua|lauxlib|lualib|png|jpeglib|jerror|gif_lib|jansson|tiffio|zip|zlib|(webp|libexif)/[\w-]+|I(ex|mf)\w*'
processors='\w*intrin|arm_neon|wasm_simd128'
call='(?<![\w.>])'

# Each rule is what it tells the author, a line that breaks it, and its pattern.
rules=(
  "include only standard C and the libraries listed in this test" '#include <unistd.h>'
  "#\s*include\s*<(?!($standard|$libraries|$processors)\.h>|\w+>)"
  "do not reach into one system's folder" '#include "platform/posix/a.h"'
  '#\s*include\s*"platform/\w+/'
  "do not test for a system, or ask for its names" '#if defined _WIN32'
  '\b(_WIN(32|64)|_MSC_VER|__(APPLE|MACH|linux|unix|EMSCRIPTEN|MINGW\d*|CYGWIN|GLIBC|\w*BSD)__|_[A-Z_]+_SOURCE)\b'
  "use platform/disk.h, since Windows does not take these names as UTF-8" 'if (rename(a, b)) return;'
  "$call(fopen|freopen|remove|rename|getenv|system|tmpnam|luaL_loadfilex?|SDL_RWFromFile)\("
  "use platform/stream.h" 'at = ftello(file);'
  "$call(tmpfile|fseeko?|ftello?|fileno|fmemopen)\("
  "long has 32 bits on Windows and in the browser" 'unsigned long size = 1;'
  '(?<!long )\blong\b(?! (long|double))|\b(strtou?l|atol|labs|U?LONG_M(AX|IN))\b|\b\d+[uU]?[lL] *<<|__builtin_(clz|ctz|popcount)l\b'
  "use PATH_SIZE, and the separators of files/path.h" "name = strrchr(path, '/');"
  "\b(PATH_MAX|strr?chr\(.*'/'\))|\[0\] [!=]= '/'"
)

# Prints FILE:LINE:CODE for each line, without its comment and, unless it is a directive, its strings.
code_of() {
  awk '{ if ($0 !~ /^ *#/) { gsub(/\047(\\.|")\047/, "0"); gsub(/"([^"\\]|\\.)*"/, "\"\"") }
         sub(/\/\/.*/, ""); print FILENAME ":" FNR ":" $0 }' "$@"
}

mapfile -t sources < <(cd "$project/src" && find . -name '*.[ch]' -o -name '*.cpp' | cut -c3- |
  grep -v -e '^platform/.*/' -e '^install/libraries/')
expect test "${#sources[@]}" -gt 100
(cd "$project/src" && code_of "${sources[@]}") >code

for ((i = 0; i < ${#rules[@]}; i += 3)); do
  echo "${rules[i + 1]}" >sample.c
  expect grep -qP "${rules[i + 2]}" <(code_of sample.c)
  last=${rules[i]}
  refute grep -P "${rules[i + 2]}" code
done

# A library's flags can open the compiler's side of the seam without a word.
commands=$(dirname "$program")/compile_commands.json
if [[ -f $commands ]]; then
  last="only src/platform is compiled with POSIX's names"
  refute grep -P '"command":.* -(pthread|D_REENTRANT|D_\w+_SOURCE)\b.* -c ' <(grep -vF -e /src/platform/posix/ -e "$project/tests/" "$commands")
fi
