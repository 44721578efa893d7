-- How a shader finds its place in a lattice. A float has seven digits, too few for a cell's number and a fraction of
-- it together. So the two are kept apart through all the octaves, and whole numbers are multiplied by a frequency in
-- fixed point.
local e = require "noisebox.code.tracing.expression"
local lattice = require "noisebox.code.noise.lattice"
local seeds = require "noisebox.code.noise.seeds"
local setting = require "noisebox.code.noise.setting"
local tables = require "noisebox.core.tables"
local trace = require "noisebox.code.tracing.trace"
local let, set, var = trace.let, trace.set, trace.var

---What a coordinate holds beside its float: a multiple of each of the origin's axes, and a constant.
---@class code.Anchor
---@field [integer] number
---@field shift number

---What the header can promise of a file.
---@class code.Precision
---@field reach number The largest origin for which no cell's number overflows.
---@field steepness number The most by which a noise's octaves magnify an error in the fraction of its first cell.
---@field cell? number The side of the largest cell.
---@field point? code.Expression The coordinates as plain floats, which a field may have no use for.

local anchored = {}

anchored.MOST_ORIGIN = 1e9

local LAP = 2 ^ 32
local MOST_PLAIN = 4 -- a float times a larger frequency would lose too many bits of the fraction

---@return code.Precision
function anchored.precision()
  return trace.once("precision", function()
    return { reach = anchored.MOST_ORIGIN, steepness = 1 }
  end)
end

---@param number number
---@return integer bits Of its floor.
local function wrapped(number)
  return math.floor(number // 1 % LAP)
end

---A constant with all of a float's digits: as a sum of two, for a compiler that would drop some.
---@param number number
---@return code.Expression
function anchored.constant(number)
  local digits = trace.language().digits
  local head = digits and tonumber(("%." .. digits .. "g"):format(number)) or number
  if math.abs(head - number) <= math.abs(number) * 2 ^ -25 then return e.of(number) end
  local tail = tonumber(("%.3g"):format(math.abs(number - head))) --[[@as number]]
  return e.new(head < number and "add" or "subtract", "real", e.of(head), e.of(tail))
end

---@param name string
---@param about string
---@param parameters string
---@param body function
---@return fun(n: code.Expression, ...: code.Value): code.Expression
local function of_any_width(name, about, parameters, body)
  return function(n, ...)
    local own = n.lanes and ("%s_%dd"):format(name, n.lanes) or name
    return trace.helper(own, about, ("n:int%s %s"):format(n.lanes or "", parameters), body)(n, ...)
  end
end

local whole_of = of_any_width("whole_of", "The floor of n * bits / 2^32.", "bits:uint", function(n, bits)
  local u = let("u", e.convert(n, "uint"))
  return seeds.top_half(u, bits) - (u >> 31) * bits
end)

local part_of = of_any_width(
  "part_of",
  "What that floor leaves of n * (bits / 2^32 + tail), for a tail below 2^-32.",
  "bits:uint tail",
  function(n, bits, tail)
    return e.convert(e.convert(n, "uint") * bits, "real") / 65536 / 65536 + e.convert(n, "real") * tail
  end
)

---Whole numbers times any factor, to about 1e-7 however large they are.
---@param n code.Expression Ints.
---@param factor number
---@return code.Expression whole Modulo 2^32.
---@return code.Expression part From about 0 to 1.
function anchored.product(n, factor)
  local scaled = math.floor(factor * LAP + 0.5) * 1.0
  local units, bits, tail = wrapped(scaled / LAP), wrapped(scaled), (factor * LAP - scaled) / LAP
  local whole = units == 0 and e.of(0, "uint") or e.convert(n, "uint") * units
  if bits == 0 then return whole, tail == 0 and e.of(0) or e.convert(n, "real") * anchored.constant(tail) end
  return whole + whole_of(n, bits), part_of(n, bits, anchored.constant(tail))
end

---@param anchor code.Anchor
---@param origin code.Expression
---@param factor number
---@return code.Expression whole
---@return code.Expression part
function anchored.scaled(anchor, origin, factor)
  local whole, part = e.of(wrapped(anchor.shift * factor), "uint"), e.of(anchor.shift * factor % 1)
  for axis, multiple in ipairs(anchor) do
    local more, rest = anchored.product(e.lane(origin, axis), multiple * factor)
    whole, part = whole + more, part + rest
  end
  return whole, part
end

---@param anchors? code.Anchor[]
---@return string
function anchored.key(anchors)
  return table.concat(tables.map(anchors or {}, function(anchor)
    return ("%a "):rep(#anchor + 1):format(anchor.shift, table.unpack(anchor))
  end))
end

---The same for a factor that is given at run time, which as a float has no bits beyond 2^-32.
---@param n code.Expression
---@param factor code.Expression
---@return code.Expression whole
---@return code.Expression part
local function product_by_input(n, factor)
  local bits = let("bits", e.convert(e.new("fract", "real", factor) * 65536 * 65536, "uint"))
  return e.convert(n, "uint") * e.convert(factor, "uint") + whole_of(n, bits), part_of(n, bits, 0)
end

---The multiple of the origin that every anchor is along its own axis, if there is one.
---@param anchors code.Anchor[]
---@return number?
local function common_scale(anchors)
  for row, anchor in ipairs(anchors) do
    for axis = 1, math.max(row, #anchor) do
      if anchor[axis] ~= (axis == row and anchors[1][1] or 0) then return nil end
    end
  end
  return anchors[1][1]
end

---@param target code.Expression
---@param more code.Expression
local function add_to(target, more)
  set(target, target + more)
end

---Declares the first octave's cell and the part of it, which may lie outside 0 to 1.
---@param anchors code.Anchor[]
---@param origin code.Expression
---@param rest code.Expression
---@param frequency number
---@return code.Expression cell
---@return code.Expression part
local function first_place(anchors, origin, rest, frequency)
  local scale, steps = common_scale(anchors), 2 ^ math.ceil(math.log(math.abs(frequency), 2))
  local scaled, fine = rest * anchored.constant(frequency), nil
  if steps > MOST_PLAIN and steps ~= math.abs(frequency) then
    fine = let("fine", e.floor(rest * anchored.constant(steps)))
    scaled = (rest * anchored.constant(steps) - fine) * anchored.constant(frequency / steps)
  end
  local function each_axis(value)
    return e.vector(e.each(#anchors, value))
  end
  local whole, left = anchored.product(
    each_axis(function(axis)
      return e.lane(origin, math.min(axis, origin.lanes))
    end),
    (scale or 0) * frequency
  )
  if left.value ~= 0 then
    trace.comment(
      ("The origin times %.8g, in fixed point, so that no digit of the place in the cell is lost."):format(
        scale * frequency
      )
    )
  end
  local cell = var("cell", whole.lanes and whole or each_axis(function()
    return whole
  end))
  local part = var("part", left + scaled)
  if fine then
    trace.comment "So high a frequency would round p away, so most of that goes through fixed point too."
    whole, left = anchored.product(e.convert(fine, "int"), frequency / steps)
    add_to(cell, whole)
    add_to(part, left)
  end
  for row, anchor in ipairs(anchors) do
    local terms = {}
    for axis = scale and #anchor + 1 or 1, #anchor + 1 do
      local factor = (anchor[axis] or anchor.shift) * frequency
      terms[#terms + 1] = factor ~= 0
          and ("%.8g%s"):format(factor, anchor[axis] and " * origin." .. e.AXES[axis] or "")
        or nil
    end
    if terms[1] then
      trace.comment(
        ("Along %s, in fixed point: %s."):format(e.AXES[row], table.concat(terms, " + "):gsub("%+ %-", "- "))
      )
      whole, left = anchored.scaled(scale and { shift = anchor.shift } or anchor, origin, frequency)
      add_to(e.lane(cell, row), whole)
      add_to(e.lane(part, row), left)
    end
  end
  return cell, part
end

---@param noise code.Noise
---@param kind code.Kind
---@param anchors code.Anchor[]
local function note_precision(noise, kind, anchors)
  local precision, density, steepness = anchored.precision(), 0, 0
  for _, anchor in ipairs(anchors) do
    local total = 0
    for _, multiple in ipairs(anchor) do
      total = total + math.abs(multiple * noise.frequency)
    end
    density = math.max(density, total)
  end
  for _, octave in ipairs(noise.octaves) do
    steepness = steepness + math.abs(octave.weight * octave.scale)
  end
  -- A number that has overflowed is still right modulo 2^32, which is all that a hash or a whole factor needs.
  local must_fit = noise.lacunarity % 1 ~= 0
    or noise.formulas.lacunarity
    or math.max(table.unpack(noise.period)) > 0
  local finest = must_fit and math.max(1, noise.octaves[#noise.octaves].scale)
  local growth = kind.skew and math.max(#anchors, (finest or 0) * math.sqrt(#anchors + 1)) or finest or 0
  precision.reach = math.min(precision.reach, 2.1e9 / (density * growth))
  precision.steepness = math.max(precision.steepness, steepness)
  precision.cell = density > 0 and math.max(precision.cell or 0, 1 / density) or precision.cell
end

---@param noise code.Noise
---@param kind code.Kind
---@param anchors code.Anchor[]
---@param origin code.Expression
---@param point code.Expression[] What the anchors leave of the coordinates.
---@return code.Walk
function anchored.walk(noise, kind, anchors, origin, point)
  note_precision(noise, kind, anchors)
  local lanes, cell, part = #point, first_place(anchors, origin, e.vector(point), noise.frequency)
  local lacunarity = noise.octaves[2] and setting(noise, "lacunarity")
  local function carry()
    set(cell, cell + e.convert(e.convert(e.floor(part), "int"), "uint"))
    set(part, e.new("fract", "real", part))
  end
  local function each_lane(vector)
    return e.each(lanes, function(axis)
      return e.lane(vector, axis)
    end)
  end
  if kind.skew then
    carry()
    trace.comment "Skews the lattice."
    local skew = kind.skew(lanes)
    local more, more_part = anchored.product(let("total", e.convert(e.total(each_lane(cell)), "int")), skew)
    add_to(cell, more)
    add_to(part, more_part + e.total(each_lane(part)) * anchored.constant(skew))
  end
  return function(octave, visit)
    carry()
    local own, fractions = cell, part
    if noise.decorrelate then
      local offsets = e.each(lanes, function(axis)
        return lattice.offset(noise, octave.number, axis - 1)
      end)
      local moved = let("moved", part + e.vector(offsets))
      own, fractions = let("moved_cell", cell + e.convert(moved, "uint")), e.new("fract", "real", moved)
    end
    local cells = each_lane(own)
    for axis, period in pairs(octave.periods) do
      cells[axis] = lattice.wrap_int(e.convert(cells[axis], "int"), period)
    end
    visit(cells, each_lane(fractions))
    if not lacunarity then return end
    local is_fixed = type(lacunarity) == "number"
    local factor = is_fixed and anchored.constant(noise.lacunarity) or let("lacunarity", lacunarity)
    local grown, more_part = (is_fixed and anchored.product or product_by_input)(
      e.convert(cell, "int"),
      is_fixed and lacunarity or factor
    )
    set(part, more_part + part * factor)
    set(cell, more_part.value == 0 and cell * wrapped(noise.lacunarity) or grown)
  end
end

return anchored
