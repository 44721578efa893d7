-- Compares what a runner wrote with noisebox's own values. runner.txt has its name, and then the batches that it ran.
--
-- Beside a jump, a float may rightly land on the other side. So a number that is off is let by only if the field takes
-- a plainly different value a hair away, and the number agrees with that. Beyond noises and sums, it is enough to lie
-- among the values a hair away, since a root's slope and the like rise without bound. All those must be few.
local nb = require "noisebox"
local support = require("noisebox.native").support
local trials = require "trials"

local PLAIN, OTHER, SLOPES = 1e-4, 1e-3, 1e-3 -- the last two as shares of a number, or of the steepest slope, above 1
local HAIR, MOST_BESIDE_JUMPS = 1e-5, 4

local function truth(case, point)
  local field = case.expected or case.field
  local slots = { field(table.unpack(point)) }
  if not case.has_gradient then return table.move(slots, 1, case.channels, 1, {}) end
  return table.move(
    { slots[1], slots[1], field:gradient(table.unpack(point)) },
    1,
    case.dimensions + 2,
    1,
    {}
  )
end

local function is_across_jump(case, point, slot, found, allowed)
  local own = truth(case, point)[slot]
  for corner = 0, 3 ^ #point - 1 do
    local moved = {}
    for axis, coordinate in ipairs(point) do
      moved[axis] = coordinate + (corner // 3 ^ (axis - 1) % 3 - 1) * HAIR * (case.cell or 1)
    end
    local other = truth(case, moved)[slot]
    if not case.cell and (found - own) * (found - other) <= 0 then return true end
    if math.abs(other - own) > 10 * allowed and math.abs(other - found) <= allowed then return true end
  end
  return false
end

-- Gives what is wrong with a case, if anything.
local function judge(case, read, tally)
  local places, points, wanted, steepest, jumps = trials.places(case), {}, {}, 1, 0
  for i, place in ipairs(places) do
    points[i] = {}
    for axis = 1, case.dimensions do
      points[i][axis] = place.origin[axis] + place.offset[axis]
    end
    wanted[i] = truth(case, points[i])
    for slot = 3, case.has_gradient and case.cell and #wanted[i] or 0 do
      steepest = math.max(steepest, math.abs(wanted[i][slot]))
    end
  end
  for i, slots in ipairs(wanted) do
    local is_beside_jump, steepest_here = false, steepest
    for slot = 3, case.has_gradient and #slots or 0 do
      steepest_here = math.max(steepest_here, math.abs(slots[slot]))
    end
    -- The first place is 0, which is on every crease, and has the range in its last slot, as has the second.
    for slot = 1, case.has_gradient and i == 1 and 2 or math.min(#slots, i == 2 and 5 or 6) do
      local found, is_slope = read(i, slot), case.has_gradient and slot > 2
      local scale = is_slope and steepest_here or case.cell and 1 or math.max(1, math.abs(slots[slot]))
      local allowed, gap =
        (is_slope and SLOPES or case.cell and PLAIN or OTHER) * scale, math.abs(found - slots[slot])
      local group = is_slope and "slopes" or not case.cell and "other" or places[i].is_far and "far" or "near"
      if not (math.abs(slots[1]) < 1e38 and math.abs(slots[slot]) < 1e38) then
        tally.undefined = tally.undefined + 1
      elseif gap <= allowed then
        tally[group], tally.agree = math.max(tally[group], gap / scale), tally.agree + 1
      elseif is_across_jump(case, points[i], slot, found, allowed) then
        is_beside_jump = true
      else
        return ("slot %d at (%s) is %.8g, not %.8g"):format(
          slot,
          table.concat(points[i], ", "),
          found,
          slots[slot]
        )
      end
    end
    jumps = jumps + (is_beside_jump and 1 or 0)
  end
  tally.jumps = tally.jumps + jumps
  if jumps > MOST_BESIDE_JUMPS then return jumps .. " places are on the other side of a jump" end
  if case.channels > 1 or case.page then return nil end
  for side, bound in ipairs(support.open_range(case.field)) do
    local found, limited = read(side, 6), math.max(-3.40282e38, math.min(bound, 3.40282e38))
    if found ~= found or math.abs(found - limited) > 2e-5 * math.abs(limited) then
      return ("a bound is %g, not %g"):format(found, bound)
    end
  end
end

local words = nb.read("runner.txt"):gmatch "%S+"
local runner, ran, passed, count = words(), {}, 0, 0
local tally = { near = 0, far = 0, other = 0, slopes = 0, agree = 0, jumps = 0, undefined = 0 }
for name in words do
  ran[name] = true
end
for _, batch in ipairs(trials) do
  local bytes = ran[batch.name] and nb.read(("%s/%s.r32"):format(runner, batch.name))
  for number, case in ipairs(bytes and batch or {}) do
    local problem = judge(case, function(i, slot)
      return (
        string.unpack("<f", bytes, 4 * (((number - 1) * trials.SLOTS + slot - 1) * trials.POINTS + i - 1) + 1)
      )
    end, tally)
    if problem then print(("%s: in %s of %s, %s"):format(runner, case.name, batch.name, problem)) end
    passed, count = passed + (problem and 0 or 1), count + 1
  end
end
print(
  ("%s: %d of %d fields agree, in %d numbers; %d places were across a jump, and %d numbers undefined"):format(
    runner,
    passed,
    count,
    tally.agree,
    tally.jumps,
    tally.undefined
  )
)
print(
  ("  at worst: noises and sums %.1e near 0 and %.1e from 1e6 on, other fields %.1e, slopes %.1e"):format(
    tally.near,
    tally.far,
    tally.other,
    tally.slopes
  )
)
assert(count > 0 and passed == count, "the shaders do not agree")
