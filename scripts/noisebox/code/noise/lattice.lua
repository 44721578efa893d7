-- The lattice: the random bits at each of its points, as src/noise/lattice.h makes them.
--
-- A file keeps all of its permutations in one table, and the numbers of all of its hashes in another. So noises that
-- differ only in their seeds share a function, whose parameter `lattice` says where in the table to read.
local e = require "noisebox.code.tracing.expression"
local seeds = require "noisebox.code.noise.seeds"
local settings = require "noisebox.code.steps.settings"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local trace = require "noisebox.code.tracing.trace"

---@class code.Store: code.Array
---@field stride integer The entries of one lattice.
---@field size integer
---@field places table<string, integer> Where each list of values starts.

local lattice = {}

local CONSTANTS = support.constants()
local ABOUT = {
  permutations = "The numbers 0 to 255, shuffled for each seed.",
  hashes = "For each seed, what the hash adds and what it flips, along each axis.",
  offsets = "How far each octave is moved along each axis, in cells.",
}
local TYPES = { permutations = "byte", hashes = "uint", offsets = "real" }

---@param name string
---@param noise code.Noise
---@return code.Store
local function store_of(name, noise)
  return trace.once(name .. (noise.seed_from and " of the settings" or ""), function()
    local store = { name = name, type = TYPES[name], about = ABOUT[name], stride = 0, size = 0, places = {} }
    store.place, store.values = "constant", {}
    return noise.seed_from and settings.array(store) or store
  end)
end

---Makes room for a noise's values, unless another noise has the same.
---@param store code.Store
---@param values number[]
---@param noise code.Noise
---@return integer first
local function keep(store, values, noise)
  local key = noise.seed_from and tostring(noise) or table.concat(values, " ")
  if not store.places[key] then
    store.places[key], store.size = store.size, store.size + #values
    store.count = store.size
    tables.append(store.values, values)
  end
  return store.places[key]
end

---Fills in the lattices and offsets of a noise whose seed is given at run time.
---@param noise code.Noise
local function set_up(noise)
  local function octave(seed, number)
    local first = trace.let("first", lattice.first(noise, number))
    if not noise.is_hashed then seeds.shuffle(noise.store, first, seed) end
    local own = trace.let("own", noise.hash_salt == 0 and seed or seed ~ noise.hash_salt)
    trace.count("i", 0, noise.dimensions, function(i)
      local axis = e.convert(i, "uint")
      for part, name in ipairs(noise.is_hashed and { 0x4C410000, 0x4C420000 } or {}) do
        trace.set(trace.read(noise.store, first + axis * 2 + (part - 1)), seeds.derive(own, name + axis))
      end
      if number then
        trace.set(lattice.offset(noise, number, i), seeds.share(seeds.derive(seed, 0x4F460000 + axis)))
      end
    end)
  end
  local seed = trace.let("noise_seed", seeds.value(noise.seed_from))
  if not noise.decorrelate then
    octave(seed)
    return
  end
  trace.count("octave", 0, #noise.octaves, function(number)
    octave(trace.let("octave_seed", seeds.derive(seed, 0x4F430000 + e.convert(number, "uint"))), number)
  end)
end

---Gives each noise its place in the tables.
---@param noises code.Noise[]
function lattice.lay_out(noises)
  for _, noise in ipairs(noises) do
    if noise.seed_from and trace.language().has_floats then
      noise.seed, noise.seed_from = seeds.fixed(noise.seed_from), nil
    end
    noise.store = store_of(noise.is_hashed and "hashes" or "permutations", noise)
    noise.store.stride = noise.is_hashed and math.max(noise.store.stride, 2 * noise.dimensions) or 256
    noise.store.columns = noise.store.stride
  end
  for _, noise in ipairs(noises) do
    local values, offsets = {}, {}
    for _, own in ipairs(noise.lattices) do
      table.move(own, 1, noise.store.stride, #values + 1, values)
    end
    noise.first = keep(noise.store, values, noise)
    if noise.decorrelate then
      for _, octave in ipairs(noise.octaves) do
        table.move(octave.offset, 1, noise.dimensions, #offsets + 1, offsets)
      end
      noise.offsets = store_of("offsets", noise)
      noise.first_offset = keep(noise.offsets, offsets, noise)
    end
    if noise.seed_from then
      seeds.declare(noise.seed_from)
      settings.on_setup(function()
        set_up(noise)
      end)
    end
  end
end

---Where the lattice of an octave starts in its table.
---@param noise code.Noise
---@param octave? code.Expression
---@return code.Expression
function lattice.first(noise, octave)
  local first = e.of(noise.first, "uint")
  return octave and noise.decorrelate and first + e.convert(octave, "uint") * noise.store.stride or first
end

---@param noise code.Noise A decorrelated one.
---@param octave code.Expression
---@param axis code.Value From 0.
---@return code.Expression
function lattice.offset(noise, octave, axis)
  return trace.read(noise.offsets, noise.first_offset + octave * noise.dimensions + axis)
end

---@param store code.Store
---@return string
local function prefix(store)
  return store.uses_settings and "seeded_" or ""
end

---A graphics card has no bytes, and little room for tables.
---@param store code.Store
---@return code.Array
local function in_words(store)
  return trace.once(store, function()
    local values = e.each(store.size // 4, function(i)
      return (string.unpack("<I4", string.char(table.unpack(store.values, 4 * i - 3, 4 * i))))
    end)
    local about = store.about .. " Each word has four, from its low byte up."
    return {
      name = store.name,
      about = about,
      type = "uint",
      place = "constant",
      values = values,
      columns = 4,
    }
  end)
end

---@param store code.Store
---@param first code.Expression
---@param index code.Expression
---@return code.Expression
local function shuffled(store, first, index)
  local function body(start, place)
    local at = (store.size == store.stride and 0 or start) + (place & 255)
    if not trace.language().has_floats then return trace.read(store, at) end
    at = trace.let("at", at)
    return trace.read(in_words(store), at >> 2) >> e.convert((at & 3) * 8, "int") & 255
  end
  return trace.helper(prefix(store) .. "permute", nil, "lattice:uint place:uint", body)(first, index)
end

---What the first step of the hash makes of some steps along an axis, so that a table can hold it.
---@param axis integer
---@param steps integer
---@return integer
function lattice.stride(axis, steps)
  return steps * CONSTANTS.steps[axis] & 0xFFFFFFFF
end

---What a cell's place along one axis gives to the bits of its points.
---@param site code.Site
---@param axis integer
---@param cell code.Expression
---@param stride? code.Expression From `lattice.stride`, for the cell that is so far on. Only where it is hashed.
---@return code.Expression
function lattice.key(site, axis, cell, stride)
  local store = site.noise.store
  if not site.noise.is_hashed then return axis == 1 and shuffled(store, site.lattice, cell) or cell end
  local function body(first, own, further)
    local function entry(index)
      if store.size > store.stride then return trace.read(store, first + index) end
      return store.uses_settings and trace.read(store, index) or store.values[index + 1]
    end
    local bits = trace.let("bits", own * CONSTANTS.steps[axis] + entry(2 * axis - 2) + (further or 0))
    return (bits ~ bits >> 15 ~ entry(2 * axis - 1)) * CONSTANTS.spreads[axis]
  end
  local about = axis == 1
      and "A lattice point is hashed along each axis apart, so that corners share the work."
    or nil
  local name = prefix(store) .. "hash_" .. e.AXES[axis]
  if stride then
    return trace.helper(name .. "_beside", nil, "lattice:uint cell:uint stride:uint", body)(
      site.lattice,
      cell,
      stride
    )
  end
  return trace.helper(name, about, "lattice:uint cell:uint", body)(site.lattice, cell)
end

---Joins the keys of the earlier axes with that of the next.
---@param site code.Site
---@param joined code.Expression?
---@param key code.Expression
---@return code.Expression
function lattice.join(site, joined, key)
  if not joined then return key end
  return site.noise.is_hashed and joined ~ key or shuffled(site.noise.store, site.lattice, joined + key)
end

---@param site code.Site
---@param keys code.Expression[] One for each axis.
---@return code.Expression
function lattice.join_all(site, keys)
  local joined = keys[1]
  for axis = 2, #keys do
    joined = lattice.join(site, joined, keys[axis])
  end
  return joined
end

local pick = trace.helper("pick", "Which of the 16 gradients a point has.", "keys:uint", function(keys)
  return e.convert(keys * CONSTANTS.mixes[1] >> 28, "int")
end)

---Which gradient a point has, from all of its keys joined. It is an int, since GCC will not gather by a uint.
---@param site code.Site
---@param joined code.Expression
---@return code.Expression
function lattice.direction(site, joined)
  return site.noise.is_hashed and pick(joined) or e.convert(joined & 15, "int")
end

lattice.bits = trace.helper("scramble", "The 32 random bits of a point.", "keys:uint", function(keys)
  local bits = trace.var("bits", keys * CONSTANTS.mixes[1])
  trace.set(bits, (bits ~ bits >> 15) * CONSTANTS.mixes[2])
  return bits ~ bits >> 16
end)

lattice.height = trace.helper(
  "height_of",
  "Random bits as a number from -1 to 1.",
  "bits:uint",
  function(bits)
    return e.convert(bits >> 8, "real") / 2 ^ 23 - 1
  end
)

local following = trace.helper("next_cell", nil, "cell:uint period:uint", function(cell, period)
  return e.choose(e.equal(cell + 1, period), 0, cell + 1)
end)

---The cell after the sample's own, along an axis.
---@param site code.Site
---@param axis integer
---@return code.Expression
function lattice.next(site, axis)
  return site.periods[axis] and following(site.cells[axis], site.periods[axis]) or site.cells[axis] + 1
end

---The keys of the near and the far side of the sample's cell.
---@param site code.Site
---@param axis integer
---@return code.Expression[]
function lattice.sides(site, axis)
  local name, group = "key_" .. e.AXES[axis], {}
  local near, far =
    lattice.key(site, axis, site.cells[axis]), lattice.key(site, axis, lattice.next(site, axis))
  return { trace.let(name .. 0, near, group), trace.let(name .. 1, far, group) }
end

-- The half keeps the quotient clear of a whole number, where it might be rounded either way.
lattice.wrap = trace.helper(
  "wrap",
  "A whole number modulo a period.",
  "whole period:uint",
  function(whole, period)
    local length = trace.let("length", e.convert(period, "real"))
    local turns = trace.let("turns", e.whole((whole + 0.5) / length))
    return e.convert(whole - e.convert(turns, "real") * length, "uint")
  end
)

-- A float cannot hold every cell's number, and GLSL has no remainder of a negative number.
lattice.wrap_int = trace.helper(
  "wrap_int",
  "A whole number modulo a period.",
  "n:int period:uint",
  function(n, period)
    local function modulo(value)
      return e.new("modulus", "uint", e.convert(value, "uint"), period)
    end
    return e.choose(e.at_least(n, 0), modulo(n), period - 1 - modulo(-1 - n))
  end
)

---The cell that is some steps from another.
---@param cell code.Expression
---@param step code.Expression
---@param period? code.Expression
---@return code.Expression
function lattice.stepped(cell, step, period)
  if not period then return cell + e.convert(step, "uint") end
  if trace.language().has_floats then return lattice.wrap_int(e.convert(cell, "int") + step, period) end
  return lattice.wrap(e.convert(cell, "real") + e.convert(step, "real"), period)
end

return lattice
