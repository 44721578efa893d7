-- What following a script's lines for the editor's margin costs it: the time with, over the time without.
-- Usage: build/tests/test_steps tests/bench/tracing.lua
local host = ...
local nb = require "noisebox"

local plain_require = require
_G.require = function(name)
  return name == "app.host" and host or plain_require((name:gsub("^app%.", "scripts.app.")))
end
local Record = require "app.server.steps.record"

local ROUNDS = 15
local WORK = {
  ["fields, sampled"] = [[
    local land = nb.noise.fbm {}
    for i = 1, 8 do land = land + nb.noise.perlin { seed = i }:abs() * 0.1 end
    land:sample({ size = 513 }):blur(2):image()]],
  ["grid:set in a loop"] = [[
    local grid, noise = nb.grid.new(257), nb.noise.perlin()
    for j = 0, 256 do for i = 0, 256 do grid:set(i, j, noise(i / 40, j / 40)) end end]],
  ["grid:map"] = [[
    nb.grid.new(257):map(function(_, i, j) return math.sin(i) * j end)]],
  ["circles on an image"] = [[
    local image = nb.image.new(512, 512)
    for i = 1, 3000 do image:circle(i % 512, i * 7 % 512, 6) end]],
  ["plain Lua"] = [[
    local sum = 0
    for i = 1, 300000 do sum = sum + math.sin(i) end]],
}

local function seconds(body, record)
  collectgarbage()
  local started = nb.clock()
  do
    local _ <close> = record and record:follow()
    body()
  end
  return nb.clock() - started
end

for name, text in pairs(WORK) do
  local body, with, without = assert(load(text, "@work", "t", { nb = nb, math = math })), math.huge, math.huge
  for _ = 1, ROUNDS do
    without = math.min(without, seconds(body))
    with = math.min(with, seconds(body, Record.new { work = text }))
  end
  print(("%-22s %6.2f ms, and followed %.2f times that"):format(name, without * 1000, with / without))
end
