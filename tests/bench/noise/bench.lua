-- Times sampling from Lua against the peers. Each sample makes a new grid, so allocating and collecting count.
local nb, bench, folder, simd, only, quick = ...
local noise = nb.noise
local ROWS, make_fbm, make_warped = assert(loadfile(folder .. "/rows.lua"))(nb)
local fbm, warped = make_fbm(), make_warped()

local ROUNDS, ROUND_SECONDS = quick and 30 or 60, quick and 0.002 or 0.005

-- The seconds that each function takes: its mean in its best round. They take turns, so drift hits all alike.
local function race_by(clock, ...)
  local best = {}
  for _ = 1, ROUNDS do
    for index, run in ipairs { ... } do
      local start, calls = clock(), 0
      repeat
        run()
        calls = calls + 1
      until clock() - start > ROUND_SECONDS
      best[index] = math.min(best[index] or math.huge, (clock() - start) / calls)
    end
  end
  return table.unpack(best)
end

-- By the processor's time, since on a busy machine the slower side's calls would be interrupted more often.
local function race(...)
  return race_by(os.clock, ...)
end

local function sampler(field, side, cells, slices)
  local options = slices and { size = { side, side, slices }, to = { cells, cells, cells } }
    or { size = side, to = { cells, cells } }
  return function()
    field:sample(options)
  end
end

local SCATTER_WIDTH, SCATTER_HEIGHT = 512, 256

-- The same random coordinates as a list and as a grid for each axis.
local function scattered(dimensions)
  local random, lists, grids = nb.random(7), {}, {}
  for axis = 1, dimensions do
    grids[axis] = nb.grid.new(SCATTER_WIDTH, SCATTER_HEIGHT):map(function()
      return random:range(0, 100)
    end)
    lists[axis] = grids[axis]:values()
  end
  return lists, grids
end

-- Gives our way of doing a row's work, and the other way, if there is one.
local function contenders(row)
  local field = row[2]()
  if row.solid then
    row.samples = row.side ^ 3
    local box =
      { size = row.side, from = { 0, -row.cells / 2, 0 }, to = { row.cells, row.cells / 2, row.cells } }
    box.style = row.solid
    return function()
      nb.mesh.surface(field, box)
    end, bench.fastnoise(row)
  elseif not row.scatter then
    row.samples = row.side ^ 2 * (row.slices or 1)
    local ours = sampler(field, row.side, row.cells, row.slices)
    return ours, row.at_most and sampler(fbm, row.side, row.cells) or bench.fastnoise(row)
  end
  local lists, grids = scattered(row.scatter)
  row.samples, row.points = SCATTER_WIDTH * SCATTER_HEIGHT, lists
  local theirs, points = bench.fastnoise(row), row.in_lists and lists or grids
  row.points = nil -- a larger heap is collected less often
  return function()
    field:sample_points(table.unpack(points))
  end, theirs
end

local function verdict(row, ours, theirs)
  if not theirs then return "" end
  if row.at_most then
    local line = "   plain fBm  %7.3f ns, %5.2f times as long   at most %g%s"
    return line:format(theirs, ours / theirs, row.at_most, ours / theirs > row.at_most and "   SHORT" or "")
  end
  local line = ("   FastNoise2 %7.3f ns, %5.2f times as fast"):format(theirs, theirs / ours)
  if not row.floor then return line end
  return ("%s   floor %g, aim %g%s"):format(
    line,
    row.floor,
    row.aim,
    theirs / ours < row.floor and "   SHORT" or ""
  )
end

local function compare(row)
  local run, other = contenders(row)
  collectgarbage()
  local ours, theirs = race(run, other)
  ours, theirs = ours / row.samples * 1e9, theirs and theirs / row.samples * 1e9
  print(("%-24s %7.3f ns%s"):format(row[1], ours, verdict(row, ours, theirs)))
end

local function perlin_in_lua(seed)
  local shuffled, table_of, gx, gy, floor = noise.permutation(seed), {}, {}, {}, math.floor
  for i = 0, 511 do
    local angle = (shuffled[i % 256 + 1] % 16 + 0.5) * math.pi / 8
    table_of[i + 1], gx[i + 1], gy[i + 1] = shuffled[i % 256 + 1] + 1, math.cos(angle), math.sin(angle)
  end
  local function fade(t)
    return t * t * t * (t * (t * 6 - 15) + 10)
  end
  local function mix(a, b, t)
    return a + (b - a) * t
  end
  local function corner(i, j, dx, dy)
    local at = table_of[i % 256 + 1] + j % 256
    return gx[at] * dx + gy[at] * dy
  end
  return function(x, y)
    local i, j = floor(x), floor(y)
    local dx, dy = x - i, y - j
    local u = fade(dx)
    local near = mix(corner(i, j, dx, dy), corner(i + 1, j, dx - 1, dy), u)
    return mix(near, mix(corner(i, j + 1, dx, dy - 1), corner(i + 1, j + 1, dx - 1, dy - 1), u), fade(dy))
  end
end

local OTHERS = {}

function OTHERS.stb()
  for _, octaves in ipairs { 1, 6 } do
    local field = noise.fbm { seed = 7, octaves = octaves }
    local ours, theirs = race(sampler(field, 256, 4), function()
      bench.stb(256, octaves)
    end)
    print(
      ("stb_perlin, %d octaves at 256: %.1f ns, %.0f times"):format(
        octaves,
        theirs / 256 ^ 2 * 1e9,
        theirs / ours
      )
    )
  end
end

function OTHERS.point()
  local function calls(f)
    return function()
      for i = 1, 10000 do
        f(i * 0.0137, 3.3)
      end
    end
  end
  local library, own = noise.perlin { seed = 7 }, perlin_in_lua(7)
  assert(math.abs(library(1.3, -2.6) - own(1.3, -2.6)) < 1e-12)
  local ours, theirs = race(calls(library), calls(own))
  print(
    ("point call %.1f ns; Perlin noise in Lua %.1f ns, %.1f times"):format(
      ours * 1e5,
      theirs * 1e5,
      theirs / ours
    )
  )
end

function OTHERS.threads()
  local function on(threads, run)
    return function()
      bench.threads(threads)
      run()
    end
  end
  for _, case in ipairs { { "fBm", fbm, 2048 }, { "fBm", fbm, 4096 }, { "warped fBm", warped, 2048 } } do
    local run = sampler(case[2], case[3], 8)
    local two, one = race_by(nb.clock, on(2, run), on(1, run))
    print(("two threads, %s at %d: %.2f times one"):format(case[1], case[3], one / two))
  end
end

function OTHERS.growth()
  for _, sides in ipairs { { 324, 1024 }, { 1024, 3238 }, { 3238, 10240 } } do
    local small, large = sampler(fbm, sides[1], 4), sampler(fbm, sides[2], 4)
    local apart = race(large) / race(small)
    -- In turns, each size displaces the other's block, so both pay for the system to clear their pages.
    local small_in_turns, large_in_turns = race(small, large)
    local line = "fBm at %d takes %.1f times as long as at %d, or %.1f in turns"
    print(line:format(sides[2], apart, sides[1], large_in_turns / small_in_turns))
  end
end

function OTHERS.marble()
  local turbulence = noise.turbulence { seed = 7, octaves = 6, period = { 4, 0 }, normalize = false }
  local marble = (2 * math.pi * (nb.field.y * 3 + 0.8 * turbulence)):sin()
  local whole, part = race(sampler(marble, 1024, 4), sampler(turbulence, 1024, 4))
  print(("marble %.2f ns, of which turbulence %.2f ns"):format(whole / 1024 ^ 2 * 1e9, part / 1024 ^ 2 * 1e9))
end

local function is_wanted(name)
  for pattern in (only or "."):gmatch "[^|]+" do
    if name:find(pattern) then return true end
  end
  return false
end

bench.threads(1)
print(bench.simd(simd) .. ", one thread, time for each sample")
for _, row in ipairs(ROWS) do
  if is_wanted(row[1]) then compare(row) end
end
for _, name in ipairs { "marble", "stb", "point", "threads", "growth" } do
  if is_wanted(name) then OTHERS[name]() end
end
