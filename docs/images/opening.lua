-- Records the README's animation: the gallery morphs to the next seed and back, so the loop closes.
local nb = require "noisebox"

local FPS, FRAMES, SECONDS_A_SEED = 20, 72, 2
local gallery, recording = nb.load "gallery", nb.recording("gallery.gif", { fps = FPS })
for frame = 0, FRAMES - 1 do
  local time = SECONDS_A_SEED * (1 - math.cos(2 * math.pi * frame / FRAMES)) / 2
  recording:add(gallery:render({ animate = "morph" }, { time = time, size = { 720, 400 } }))
end
recording:finish()
