-- The work that web.mjs times in both builds. Prints each one's name and its milliseconds in its best round.
local Player = require "noisebox.sketch.player"
local catalog = require "noisebox.sketch.catalog"
local nb = require "noisebox"
local source = require "noisebox.sketch.source"
local noise = nb.noise

local SECONDS, FEWEST_ROUNDS = 0.5, 8
local ROUND_SECONDS = 0.005 -- a browser's clock has steps of 0.1 ms

local function time(name, work)
  local best, rounds, calls, ends = math.huge, 0, 0, nb.clock() + SECONDS
  while rounds < FEWEST_ROUNDS or nb.clock() < ends do
    local start, before = nb.clock(), calls
    repeat
      calls = calls + 1
      work(calls)
    until nb.clock() - start > ROUND_SECONDS
    best, rounds = math.min(best, (nb.clock() - start) / (calls - before)), rounds + 1
  end
  print(name, 1000 * best)
end

local hashed = { seed = 7, octaves = 6, lattice = "hash" }
for _, case in ipairs {
  { "Perlin", noise.perlin { seed = 7 } },
  { "fBm", noise.fbm { seed = 7, octaves = 6 } },
  { "3D fBm", noise.fbm { seed = 7, octaves = 4, dimensions = 3 } },
  { "3D fBm, rotated", noise.fbm({ seed = 7, octaves = 4, dimensions = 3 }):rotate(0.5) },
  { "warped fBm", noise.fbm(hashed):warp(0.3 * noise.perlin { seed = 8 }, 0.3 * noise.perlin { seed = 9 }) },
  { "simplex", noise.simplex { seed = 7 } },
  { "cellular", noise.cellular { seed = 7 } },
} do
  time("noise: " .. case[1], function()
    case[2]:sample { size = 256, to = { 4, 4 } }
  end)
end

local function frames(name, script, change)
  local player = Player.new(source.sketch_of(source.load(catalog.paths()[script])))
  local canvas = nb.image.new(1280, 720)
  time("frame: " .. name, function(run)
    change(player, run)
    player:draw(canvas)
  end)
end
frames("gallery, turning", "gallery", function(player, run)
  player:set("camera_turn", run % 2)
end)
frames("gallery, new seed", "gallery", function(player, run)
  player:set("seed", 7 + run % 2)
end)
frames("ink, sharp", "ink", function(player, run)
  player:set("seed", 5 + run % 2)
end)
frames("a lesson's figure", "perlin", function() end)

local land = noise.fbm({ octaves = 7 }):sample { size = 65, to = { 4, 4 } }
time("other: erosion", function()
  land:erode()
end)
time("other: plain Lua", function()
  local sum = 0
  for i = 1, 100000 do
    sum = sum + math.floor(i * 0.37) % 7
  end
  return sum
end)
