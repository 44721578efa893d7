-- Searches 500 seeds for one connected landmass, at least a fifth of it gentle ground.
--   noisebox run seed-hunt --out found/     and `noisebox check seed-hunt` checks the winner.
local nb = require "noisebox"

local GENTLE = math.tan(math.rad(10))

local function island(seed)
  local hills = nb.noise.fbm { seed = seed, frequency = 2.5, decorrelate = true }
  local land = 560 * (hills + 0.27 - 2.4 * nb.field.distance(0.5, 0.5) ^ 2)
  return land:scale(4000):sample { size = 129, to = { 4000, 4000 } } -- in metres
end

local found = {}
for seed = 1, 500 do
  local heights = island(seed)
  local _, masses = heights:regions { above = 0 }
  local land = heights:above(0)
  local gentle = (land * heights:slope():below(GENTLE)):stats().mean / land:stats().mean
  if #masses == 1 and not masses[1].touches_edge and gentle >= 0.2 then
    found[#found + 1] = { seed = seed, gentle = gentle, land = land:stats().mean }
  end
end
table.sort(found, function(a, b)
  return a.gentle > b.gentle
end)

local best = {}
for i, row in ipairs { table.unpack(found, 1, 16) } do
  local terrain = nb.parts.terrain(island(row.seed), { exaggerate = 2, palette = "tropical" })
  local map = nb.parts.scene { terrain, nb.parts.water(terrain), view = "map" }
  best[i] = { map, label = ("seed %d: %.1f%% gentle"):format(row.seed, 100 * row.gentle) }
end
local title = ("The best %d of the %d seeds that passed"):format(#best, #found)
nb.contact_sheet(best, { title = title, size = 240 }):save "best.png"
nb.save("seeds.csv", found, { columns = { "seed", "gentle", "land" } })
print(title .. " are in best.png, and all of them in seeds.csv")

nb.check("the winner is the island that was stored", function(t)
  t.equal(island(found[1].seed):checksum(), "5a50960648e75d36", "its checksum")
end)
