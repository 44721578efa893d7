#!/usr/bin/env bash
# render -o -: the stream is decoded here by the standard's own formulas.
# shellcheck source=../lib.sh
source "$(dirname "$0")/../lib.sh"
needs perl

script bars.lua <<'LUA'
print "loading"
if io then io.write "written\n" end
local colors = { "#ff0000", "#00ff00", "#0000ff", "#ffffff", "#000000", "#c08040", "#0a0d0a" }
return nb.sketch { size = { 28, 6 }, fps = 10, duration = 0.5, draw = function(canvas, _, frame)
  print "drawing"
  for i = 0, 6 do canvas:rect(4 * i, 0, 4, 6, { fill = colors[(i + frame.index) % 7 + 1] }) end
end }
LUA

# Of the last run: the header, then the worst error in any frame's bars by BT.601, and the number of frames.
bars() {
  perl -e '
    binmode STDIN; $head = <STDIN>; print $head;
    ($w, $h) = $head =~ /W(\d+) H(\d+)/; $step = $head =~ /C444/ ? 1 : 2; $plane = $w * $h / $step**2;
    @colors = map { [map { hex } /../g] } qw(ff0000 00ff00 0000ff ffffff 000000 c08040 0a0d0a);
    for ($n = 0; $mark = <STDIN>; $n++) {
      $mark eq "FRAME\n" && read(STDIN, $bytes, $w * $h + 2 * $plane) == $w * $h + 2 * $plane or die;
      for $i (0 .. 6) {
        ($x, $at) = (4 * $i + 2, $w * $h + 2 / $step * $w / $step + (4 * $i + 2) / $step);
        $y = (vec($bytes, 2 * $w + $x, 8) - 16) / 219;
        ($u, $v) = map { (vec($bytes, $at + $_, 8) - 128) / 224 } 0, $plane;
        ($r, $b) = ($y + 1.402 * $v, $y + 1.772 * $u);
        @got = ($r, ($y - 0.299 * $r - 0.114 * $b) / 0.587, $b);
        for (0 .. 2) { $off = abs(255 * $got[$_] - $colors[($i + $n) % 7][$_]); $worst = $off if $off > $worst }
      }
    }
    print $worst < 1.6 ? "true colours" : "out by $worst", ", $n frames\n"' <"$scratch/stdout"
}

noisebox render bars.lua -o - --trust
expect test "$status" = 0
expect test "$(bars)" = $'YUV4MPEG2 W28 H6 F10:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\ntrue colours, 5 frames'
for word in loading written drawing; do expect holds "$err" $word; done
expect test "$(ls)" = bars.lua

noisebox render bars.lua -o - --size 28x7 --frames 3
expect test "$(bars)" = $'YUV4MPEG2 W28 H7 F10:1 Ip A1:1 C444 XCOLORRANGE=LIMITED\ntrue colours, 3 frames'
expect holds "$err" "odd side"
for rate in 29.97=2997:100 29.97002997=30000:1001 0.01=1:100 1000=1000:1 12.3456=7716:625; do
  noisebox render bars.lua -o - --frames 1 --fps "${rate%=*}"
  expect holds "$out" " F${rate#*=} "
done

# A reader that leaves ends it quietly, long before a million frames. No frame is kept.
script plain.lua <<<'return nb.sketch { size = { 1024, 1024 }, draw = function() end }'
"$program" render plain.lua -o - --frames 1000000 --memory 32 2>errors | head -c 60000000 | wc -c >count
expect test "${PIPESTATUS[0]}" = 0 -a ! -s errors -a "$(<count)" = 60000000

"$program" render plain.lua -o - --frames 1 2>errors >/dev/full
expect test $? = 1
expect grep -q "cannot write to standard output" errors

command script -qec "'$program' render plain.lua -o -" /dev/null </dev/null >terminal
expect test $? = 2
expect grep -q "a terminal cannot show" terminal

script growing.lua <<<'return nb.sketch { build = function(p) return nb.image.new(2 + p.time // 1 * 2, 2) end }'
noisebox render growing.lua -o - --fps 1 --frames 2
ends 1 "a frame of 4x2 follows 2x2"
noisebox render gallery -o - --sweep seed=1..2
ends 2 "cannot go with -o -"
