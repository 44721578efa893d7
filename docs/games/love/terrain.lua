-- An endless world: a 2D field, from about -70 to 330.
-- Made by noisebox 0.2.0, with
--     noisebox export world.lua -o terrain.lua
--
--     local module = require "terrain"
--     local settings = module.terrain_settings { peaks = ... }  -- once
--     local value = module.terrain(settings, x, y)
--     local dx, dy, value = module.terrain_gradient(settings, x, y)
--     -- a list of width * height numbers
--     module.terrain_fill(settings, values, width, height, x, y, step_x, step_y)
--
-- It runs in Lua 5.4 and in LuaJIT, and gives noisebox's own values in both.
--
-- peaks is a number that is kept from 0 to 260; 130 by default.

local abs = math.abs

-- Arithmetic that the versions of Lua spell differently. LuaJIT could not even read the second form.
local floor, band, bxor, rshift, multiply
if not rawget(math, "type") then
  local bit = require "bit"
  floor = math.floor
  band = bit.band
  bxor = bit.bxor
  rshift = bit.rshift
  multiply = function(a, b)
    return bit.tobit(bit.band(a, 0xFFFF) * b + bit.lshift(bit.rshift(a, 16) * b, 16))
  end
else
  floor, band, bxor, rshift, multiply = load [[return
    function(x) return x // 1 end,
    function(a, b) return a & b & 0xFFFFFFFF end,
    function(a, b) return (a ~ b) & 0xFFFFFFFF end,
    function(a, count) return (a & 0xFFFFFFFF) >> count end,
    function(a, b) return a * b & 0xFFFFFFFF end
  ]]()
end

local function is_finite(x)
  return x - x == 0
end

local function is_nan(x)
  return x ~= x
end

-- How far each octave is moved along each axis, in cells.
local OFFSETS = { [0] =
  0.9461665749549866, 0.40530461072921753, 0.567985475063324, 0.15908604860305786,
  0.449093222618103, 0.41771435737609863, 0.4211972951889038, 0.10013562440872192,
  0.0704735517501831, 0.7813364267349243, 0.21959781646728516, 0.9267213940620422,
  0.08536636829376221, 0.17554360628128052, 0.7632121443748474, 0.3340988755226135,
  0.6778336763381958, 0.7582833170890808, 0.021109819412231445, 0.6231942772865295,
}

-- For each seed, what the hash adds and what it flips, along each axis.
local HASHES = { [0] =
  0xDF7D752A, 0xDCFAABE8, 0xF4A928C6, 0x6BE3B043, 0x94333F8D, 0x252051A6, 0x424DF817, 0x41BA41B0,
  0x8507BD83, 0xA7874AC4, 0xD15786BA, 0xD800B2CF, 0xA048D460, 0x8B5E2735, 0x9629B099, 0x87717366,
  0xEAC02E8D, 0xFF1C6399, 0x5001E8A4, 0xD7F08A35, 0xBBB3F1F1, 0x6A242F3B, 0x88498691, 0xBDCCDA55,
  0xE9E06BFE, 0xF6F3E6D3, 0xAE057235, 0xFEBB5F58, 0x7C4ADAE6, 0x9F3494F9, 0xEB246E1C, 0x18533346,
  0xB412F14B, 0xA427CCEA, 0x12C4707C, 0x059972C6, 0xC6CBE9A7, 0x1506432B, 0xE062CF3C, 0xF2A51A27,
}

-- The y of each of 16 unit vectors.
local GRADIENTS_2D_Y = { [0] =
  0.19509032201612833, 0.5555702330196023, 0.8314696123025452, 0.9807852804032304,
  0.9807852804032304, 0.8314696123025452, 0.5555702330196023, 0.19509032201612833,
  -0.19509032201612833, -0.5555702330196023, -0.8314696123025452, -0.9807852804032304,
  -0.9807852804032304, -0.8314696123025452, -0.5555702330196023, -0.19509032201612833,
}

-- The x of each of 16 unit vectors.
local GRADIENTS_2D_X = { [0] =
  0.9807852804032304, 0.8314696123025452, 0.5555702330196023, 0.19509032201612833,
  -0.19509032201612833, -0.5555702330196023, -0.8314696123025452, -0.9807852804032304,
  -0.9807852804032304, -0.8314696123025452, -0.5555702330196023, -0.19509032201612833,
  0.19509032201612833, 0.5555702330196023, 0.8314696123025452, 0.9807852804032304,
}

-- Gives the limit for NaN too.
local function no_less(value, limit2)
  return value > limit2 and value or limit2
end

local function no_more(value, limit2)
  return value < limit2 and value or limit2
end

local function terrain_setup(settings, peaks)
  peaks = peaks + 0.0
  settings.peaks = no_more(no_less(peaks, 0.0), 260.0)
end

-- The lattice repeats after 2^32 cells, so a coordinate beyond is brought back. One that is not finite is
-- read as 0.
local function reduce(x)
  return abs(x) < 4294967296.0 and x or is_finite(x) and x - floor(x / 4294967296.0) * 4294967296.0 or 0.0
end

-- The cell that a coordinate is in, and how far across it, from 0 to 1.
local function split_moved(x, offset)
  local whole = floor(x)

  -- The offset is added last, so that it is not rounded away far from the origin.
  local moved = x - whole + offset
  local carry = moved >= 1.0 and 1 or 0
  return band(whole, 0xFFFFFFFF) + carry, moved - carry
end

-- A lattice point is hashed along each axis apart, so that corners share the work.
local function hash_x(lattice, cell)
  local bits = multiply(cell, 0x9E3779B1) + HASHES[lattice]
  return multiply(bxor(bxor(bits, rshift(bits, 15)), HASHES[lattice + 1]), 0x7FEB352D)
end

local function hash_y(lattice, cell)
  local bits = multiply(cell, 0x85EBCA77) + HASHES[lattice + 2]
  return multiply(bxor(bxor(bits, rshift(bits, 15)), HASHES[lattice + 3]), 0x846CA68B)
end

-- Which of the 16 gradients a point has.
local function pick(keys)
  return rshift(multiply(keys, 0x2C1B3C6D), 28)
end

-- The height of a ramp that rises through 0 along one of the gradients.
local function ramp_2d(direction, x, y)
  return GRADIENTS_2D_X[direction] * x + GRADIENTS_2D_Y[direction] * y
end

-- What a corner adds, this far from it: a ramp that dies away, to 0 where no room is left.
local function simplex_corner_2d(direction, x, y)
  local room = 0.5 - x * x - y * y
  local falloff = (room + abs(room)) / 2.0
  local cube = 99.2 * falloff * falloff * falloff
  local ramp = ramp_2d(direction, x, y)
  return cube * falloff * ramp
end

-- One octave of simplex noise, at a place from 0 to 1 in a cell.
local function simplex_2d(lattice, cell_x, cell_y, x, y)
  local key_x0, key_x1 = hash_x(lattice, cell_x), hash_x(lattice, cell_x + 1)
  local key_y0, key_y1 = hash_y(lattice, cell_y), hash_y(lattice, cell_y + 1)
  local total = x + y

  -- The corners lie on a way across the cell that steps along the axes in order of falling fraction.
  local turn_x, turn_y = y > x and 1 or 0, x >= y and 1 or 0
  local shift0 = total * 0.21132486540518713
  local n0 = simplex_corner_2d(pick(bxor(key_x0, key_y0)), x - shift0, y - shift0)
  local far_x1, far_y1 = rshift(turn_x - 1, 31), rshift(turn_y - 1, 31)
  local shift1 = (total - 1.0) * 0.21132486540518713
  local direction1 = pick(bxor(key_x0 + multiply(far_x1, key_x1 - key_x0),
      key_y0 + multiply(far_y1, key_y1 - key_y0)))
  local away_x1, away_y1 = x - far_x1 - shift1, y - far_y1 - shift1
  local n1 = simplex_corner_2d(direction1, away_x1, away_y1)
  local shift2 = (total - 2.0) * 0.21132486540518713
  local n2 = simplex_corner_2d(pick(bxor(key_x1, key_y1)), x - 1.0 - shift2, y - 1.0 - shift2)
  return n0 + n1 + n2
end

-- fBm of 6 octaves of simplex noise, with seed = 7, frequency = 0.00066666666666667, decorrelate = true.
local function simplex_fbm(x, y)
  x = x * 0.0006666666666666666
  y = y * 0.0006666666666666666
  local skew = (x + y) * 0.3660254037844386
  x = x + skew
  y = y + skew
  x = reduce(x)
  y = reduce(y)
  local sum = 0.0
  local scale, weight = 1.0, 0.5079365079365079
  for octave = 0, 5 do
    local lattice = multiply(octave, 4)
    local cell_x, part_x = split_moved(x * scale, OFFSETS[octave * 2])
    local cell_y, part_y = split_moved(y * scale, OFFSETS[octave * 2 + 1])
    sum = sum + weight * simplex_2d(lattice, cell_x, cell_y, part_x, part_y)
    scale = scale * 2.0
    weight = weight * 0.5
  end
  return sum
end

-- A ridged sum of 4 octaves of simplex noise, with seed = 8, frequency = 0.0014285714285714, decorrelate =
-- true.
local function simplex_ridged(x, y)
  x = x * 0.0014285714285714286
  y = y * 0.0014285714285714286
  local skew = (x + y) * 0.3660254037844386
  x = x + skew
  y = y + skew
  x = reduce(x)
  y = reduce(y)
  local sum = 0.0
  local scale, weight = 1.0, 0.5333333333333333
  for octave = 0, 3 do
    local lattice = 24 + multiply(octave, 4)
    local cell_x, part_x = split_moved(x * scale, OFFSETS[12 + octave * 2])
    local cell_y, part_y = split_moved(y * scale, OFFSETS[12 + octave * 2 + 1])
    local value = simplex_2d(lattice, cell_x, cell_y, part_x, part_y)
    local ridge = 1.0 - abs(value)
    sum = sum + weight * (ridge * ridge)
    scale = scale * 2.0
    weight = weight * 0.5
  end
  return sum
end

-- The greater of two, or NaN if either is.
local function higher(a, b)
  return (a > b or is_nan(a)) and a or b
end

-- The less of two, or NaN if either is.
local function lower(a, b)
  return (a < b or is_nan(a)) and a or b
end

local function limit(x, low, high)
  return lower(higher(x, low), high)
end

-- The smoothstep from 0 to 1.
local function ease(x)
  local t = limit(x, 0.0, 1.0)
  return lower(t * t * (3.0 - 2.0 * t), 1.0)
end

-- The value at a point.
local function terrain(settings, x, y)
  x, y = x + 0.0, y + 0.0
  local fbm = simplex_fbm(x, y)
  local ridged = simplex_ridged(x, y)
  return 70.0 * fbm + settings.peaks * ease((fbm - 0.02) / 0.48) * ridged * ridged
end

-- What a corner adds, this far from it: a ramp that dies away, to 0 where no room is left.
local function simplex_corner_2d_slopes(direction, x, y)
  local room = 0.5 - x * x - y * y
  local falloff = (room + abs(room)) / 2.0
  local cube = 99.2 * falloff * falloff * falloff
  local ramp = ramp_2d(direction, x, y)
  return cube * falloff * ramp, cube * (falloff * GRADIENTS_2D_X[direction] - 8.0 * ramp * x),
      cube * (falloff * GRADIENTS_2D_Y[direction] - 8.0 * ramp * y)
end

-- One octave of simplex noise and its slopes, at a place from 0 to 1 in a cell.
local function simplex_2d_slopes(lattice, cell_x, cell_y, x, y)
  local key_x0, key_x1 = hash_x(lattice, cell_x), hash_x(lattice, cell_x + 1)
  local key_y0, key_y1 = hash_y(lattice, cell_y), hash_y(lattice, cell_y + 1)
  local total = x + y

  -- The corners lie on a way across the cell that steps along the axes in order of falling fraction.
  local turn_x, turn_y = y > x and 1 or 0, x >= y and 1 or 0
  local shift0 = total * 0.21132486540518713
  local n0, dx0, dy0 = simplex_corner_2d_slopes(pick(bxor(key_x0, key_y0)), x - shift0, y - shift0)
  local far_x1, far_y1 = rshift(turn_x - 1, 31), rshift(turn_y - 1, 31)
  local shift1 = (total - 1.0) * 0.21132486540518713
  local direction1 = pick(bxor(key_x0 + multiply(far_x1, key_x1 - key_x0),
      key_y0 + multiply(far_y1, key_y1 - key_y0)))
  local away_x1, away_y1 = x - far_x1 - shift1, y - far_y1 - shift1
  local n1, dx1, dy1 = simplex_corner_2d_slopes(direction1, away_x1, away_y1)
  local shift2 = (total - 2.0) * 0.21132486540518713
  local n2, dx2, dy2 = simplex_corner_2d_slopes(pick(bxor(key_x1, key_y1)), x - 1.0 - shift2,
      y - 1.0 - shift2)
  return n0 + n1 + n2, dx0 + dx1 + dx2, dy0 + dy1 + dy2
end

-- fBm of 6 octaves of simplex noise, with seed = 7, frequency = 0.00066666666666667, decorrelate = true. It
-- gives its slopes too.
local function simplex_fbm_slopes(x, y)
  x = x * 0.0006666666666666666
  y = y * 0.0006666666666666666
  local skew = (x + y) * 0.3660254037844386
  x = x + skew
  y = y + skew
  x = reduce(x)
  y = reduce(y)
  local sum, sum_dx, sum_dy = 0.0, 0.0, 0.0
  local scale, weight = 1.0, 0.5079365079365079
  for octave = 0, 5 do
    local lattice = multiply(octave, 4)
    local cell_x, part_x = split_moved(x * scale, OFFSETS[octave * 2])
    local cell_y, part_y = split_moved(y * scale, OFFSETS[octave * 2 + 1])
    local value, dx, dy = simplex_2d_slopes(lattice, cell_x, cell_y, part_x, part_y)
    sum = sum + weight * value
    sum_dx = sum_dx + weight * scale * dx
    sum_dy = sum_dy + weight * scale * dy
    scale = scale * 2.0
    weight = weight * 0.5
  end
  return sum, sum_dx * 0.0006666666666666666, sum_dy * 0.0006666666666666666
end

-- The slope of an absolute value. In a crease it is the slope just past it.
local function folded_slope(value, slope)
  return value > 0.0 and slope or value < 0.0 and -slope or abs(slope)
end

-- A ridged sum of 4 octaves of simplex noise, with seed = 8, frequency = 0.0014285714285714, decorrelate =
-- true. It gives its slopes too.
local function simplex_ridged_slopes(x, y)
  x = x * 0.0014285714285714286
  y = y * 0.0014285714285714286
  local skew = (x + y) * 0.3660254037844386
  x = x + skew
  y = y + skew
  x = reduce(x)
  y = reduce(y)
  local sum, sum_dx, sum_dy = 0.0, 0.0, 0.0
  local scale, weight = 1.0, 0.5333333333333333
  for octave = 0, 3 do
    local lattice = 24 + multiply(octave, 4)
    local cell_x, part_x = split_moved(x * scale, OFFSETS[12 + octave * 2])
    local cell_y, part_y = split_moved(y * scale, OFFSETS[12 + octave * 2 + 1])
    local value, dx, dy = simplex_2d_slopes(lattice, cell_x, cell_y, part_x, part_y)
    local ridge = 1.0 - abs(value)
    local steepness = -2.0 * ridge
    sum = sum + weight * (ridge * ridge)
    sum_dx = sum_dx + weight * scale * (folded_slope(value, dx) * steepness)
    sum_dy = sum_dy + weight * scale * (folded_slope(value, dy) * steepness)
    scale = scale * 2.0
    weight = weight * 0.5
  end
  return sum, sum_dx * 0.0014285714285714286, sum_dy * 0.0014285714285714286
end

-- The value at a point, and its exact slope along each axis.
local function terrain_gradient(settings, x, y)
  x, y = x + 0.0, y + 0.0
  local fbm, fbm_dx, fbm_dy = simplex_fbm_slopes(x, y)
  local ratio = (fbm - 0.02) / 0.48
  local product = settings.peaks * ease(ratio)
  local ridged, ridged_dx, ridged_dy = simplex_ridged_slopes(x, y)
  local product2 = product * ridged
  local factor = higher(ratio * (1.0 - ratio), 0.0) * 6.0
  local dx = ridged * (settings.peaks * (factor * (fbm_dx / 0.48))) + product * ridged_dx
  local dy = ridged * (settings.peaks * (factor * (fbm_dy / 0.48))) + product * ridged_dy
  return 70.0 * fbm_dx + (ridged * dx + product2 * ridged_dx),
      70.0 * fbm_dy + (ridged * dy + product2 * ridged_dy), 70.0 * fbm + product2 * ridged
end

-- Fills a grid row by row. The sample in column i of row j lies at x + i * step_x, y + j * step_y.
local function terrain_fill(settings, values, width, height, x, y, step_x, step_y)
  x, y, step_x, step_y = x + 0.0, y + 0.0, step_x + 0.0, step_y + 0.0
  for j = 0, height - 1 do
    for i = 0, width - 1 do
      values[j * width + i + 1] = terrain(settings, x + i * step_x, y + j * step_y)
    end
  end
end

-- Makes the settings, which are only read afterwards.
local function terrain_settings(given)
  given = given or {}
  local known = { peaks = true }
  for key in pairs(given) do
    assert(known[key], "there is no setting named " .. key)
  end
  local settings = {}
  terrain_setup(settings, given.peaks or 130.0)
  return settings
end

return {
  terrain_settings = terrain_settings,
  terrain = terrain,
  terrain_gradient = terrain_gradient,
  terrain_fill = terrain_fill,
  -- No value lies outside these.
  terrain_low = -70.00028228759766,
  terrain_high = 330.0023600041599,
}
