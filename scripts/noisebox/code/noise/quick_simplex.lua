-- Simplex noise in two and three dimensions with less arithmetic than the host's, and so not its last bits.
--
-- It never unskews. A way whose skewed parts are e has the squared length sum(e^2) - sum(e)^2 / (n + 1), so each
-- corner's room follows from the last one's by additions. The unskewing of a ramp goes into the table of gradients.
local e = require "noisebox.code.tracing.expression"
local extremes = require "noisebox.code.tracing.extremes"
local lattice = require "noisebox.code.noise.lattice"
local support = require("noisebox.native").support
local trace = require "noisebox.code.tracing.trace"
local fused, let, read = e.fused, trace.let, trace.read

local SLANTS = support.constants().dimensions

---@param dimensions integer
---@return code.Array
local function rises_of(dimensions)
  local name, slant = ("rises_%dd"):format(dimensions), SLANTS[dimensions]
  return trace.once(name, function()
    local values = e.each(16 * dimensions, function(i)
      local total = 0
      for at = (i - 1) % 16 + 1, 16 * dimensions, 16 do
        total = total + slant.gradients[at]
      end
      return slant.gain * (slant.gradients[i] - slant.unskew * total)
    end)
    local about = "How each of the 16 gradients rises along the skewed x, then along y, and so on."
    return { name = name, about = about, type = "real", place = "constant", values = values, columns = 4 }
  end)
end

---@param direction code.Expression
---@param away code.Expression[]
---@return code.Expression
local function ramp(direction, away)
  local parameters = "direction:int " .. table.concat(e.AXES, " ", 1, #away)
  return trace.helper(("skewed_ramp_%dd"):format(#away), nil, parameters, function(own, ...)
    return e.fused_dot({ ... }, function(axis)
      return read(rises_of(#away), own + 16 * (axis - 1))
    end)
  end)(direction, table.unpack(away))
end

local falloff = trace.helper(
  "falloff",
  "How much of a ramp is left, from half of the room round it.",
  "half",
  function(half)
    local room = let("room", half + e.abs(half))
    local square = let("square", room * room)
    return square * square
  end
)

---The axis with the greatest fraction, and in three dimensions that with the least. Both are from 0.
---@param fractions code.Expression[]
---@return code.Expression, code.Expression?
local function ends_of(fractions)
  local x, y, z = table.unpack(fractions)
  local function passes(a, b)
    return e.convert(e.greater(a, b), "uint")
  end
  if not z then return let("most", passes(y, x)) end
  trace.comment "Each constant lists an axis, in two bits, for each outcome of the three comparisons."
  local order = let("order", passes(y, x) * 2 + passes(z, y) * 4 + passes(z, x) * 8)
  local most, least = 0, 0
  for outcome = 0, 7 do
    local y_x, z_y, z_x = outcome & 1 > 0, outcome & 2 > 0, outcome & 4 > 0
    most = most | (z_y and z_x and 2 or y_x and 1 or 0) << 2 * outcome
    least = least | (not z_y and not z_x and 2 or y_x and 0 or 1) << 2 * outcome
  end
  order = e.convert(order, "int")
  return let("most", e.of(most, "uint") >> order & 3), let("least", e.of(least, "uint") >> order & 3)
end

---@param site code.Site With a hashed lattice.
---@return code.Expression, code.Expression[]
return function(site)
  local dimensions, fractions = site.dimensions, site.fractions
  local flips, near, far = trace.array("flips", dimensions, "uint"), {}, {}
  for axis = 1, dimensions do
    near[axis], far[axis] = table.unpack(lattice.sides(site, axis))
    trace.set(read(flips, axis - 1), near[axis] ~ far[axis])
  end
  local first, last = let("first", lattice.join_all(site, near)), let("last", lattice.join_all(site, far))
  local most, least = ends_of(fractions)
  local high, low = fractions[1], fractions[1]
  for axis = 2, dimensions do
    high, low = extremes.larger(high, fractions[axis]), extremes.smaller(fractions[axis], low)
  end

  trace.comment "The way across the cell steps first along the axis with the greatest fraction."
  local total, share = let("total", e.total(fractions)), 1 / (dimensions + 1)
  local squares = e.fused_dot(fractions, function(axis)
    return fractions[axis]
  end)
  local mean = let("mean", total * share)
  local half = let("half0", fused(fused(mean, total, -let("squares", squares)), 0.5, 0.25))
  local later = let("later", half - dimensions * share / 2)
  local beyond = trace.each("beyond_%s", dimensions, function(axis)
    return fractions[axis] - 1
  end)

  local sum ---@type code.Expression
  -- A corner that is one step from the first or the last has that one's ramp, moved along the step's axis.
  local function add(number, keys, own_half, away, moved)
    local direction = let("direction" .. number, lattice.direction(site, keys))
    local height = ramp(direction, away)
    if moved then
      local rise = read(rises_of(dimensions), e.convert(moved, "int") * 16 + direction)
      height = away == fractions and height - rise or height + rise
    end
    height = let("ramp" .. number, height)
    local left = falloff(let("half" .. number, own_half))
    sum = let("sum" .. number, sum and fused(left, height, sum) or left * height)
  end
  add(0, first, half, fractions)
  add(1, first ~ read(flips, most), later - mean + high, fractions, most)
  -- Two steps on, the half is half0 + total / 2 - low - 1/2, and `later` has taken 3/8 off already.
  if least then add(2, last ~ read(flips, least), fused(total, 0.5, later) - low - 0.125, beyond, least) end
  add(dimensions, last, later + mean, beyond)
  return sum, {}
end
