-- Each kind of noise against a plain port of docs/mathematics.md, which for cellular noise tries every cell nearby.
local nb = require "noisebox"
local noise = nb.noise

local WORD, SEED = 0xFFFFFFFF, 11
local STEPS = { 0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x165667B1 }
local SPREADS = { 0x7FEB352D, 0x846CA68B, 0x27D4EB2F, 0xD35A2D97 }
local KIND_NUMBERS = { perlin = 0, value = 1, simplex = 2, cellular = 3, white = 4 }

-- Gives a function from a lattice point to its gradient's number and its bits.
local function hash_of(kind)
  local seed, starts, salts = SEED ~ KIND_NUMBERS[kind] * 0x3C6EF372 & WORD, {}, {}
  for axis = 1, 4 do
    starts[axis], salts[axis] = nb.seed(seed, 0x4C410000 + axis - 1), nb.seed(seed, 0x4C420000 + axis - 1)
  end
  return function(cell)
    local keys = 0
    for axis = 1, #cell do
      local b = cell[axis] * STEPS[axis] + starts[axis] & WORD
      keys = keys ~ (b ~ b >> 15 ~ salts[axis]) * SPREADS[axis]
    end
    local m = keys * 0x2C1B3C6D & WORD
    local r = (m ~ m >> 15) * 0x297A2D39 & WORD
    return m >> 28, r ~ r >> 16
  end
end

local function height(bits)
  return (bits >> 8) / 2 ^ 23 - 1
end

local function ramp(number, way)
  local t, cos, sin = (number + 0.5) * math.pi / 8, math.cos, math.sin
  return (cos(t) * way[1] + sin(t) * way[2] + cos(3 * t) * way[3] + sin(3 * t) * way[4]) / math.sqrt(2)
end

-- Visits the lattice points from `low` to `high` steps on from the point's own cell, along every axis.
local function each_cell(point, low, high, visit)
  local cell = {}
  local function walk(axis)
    if axis == 0 then return visit(cell) end
    for step = low, high do
      cell[axis] = math.floor(point[axis]) + step
      walk(axis - 1)
    end
  end
  walk(#point)
end

local function blended(corner_value)
  return function(point)
    local sum = 0
    each_cell(point, 0, 1, function(cell)
      local weight, way = 1, {}
      for axis = 1, 4 do
        way[axis] = point[axis] - cell[axis]
        weight = weight * noise.fade("quintic", 1 - math.abs(way[axis]))
      end
      sum = sum + weight * corner_value(cell, way)
    end)
    return sum
  end
end

local perlin_hash, value_hash, simplex_hash = hash_of "perlin", hash_of "value", hash_of "simplex"
local white_hash, cellular_hash, shuffled = hash_of "white", hash_of "cellular", noise.permutation(SEED)

-- Adds up every lattice point near by, and so also shows that none outside the sample's own simplex reaches it.
local function simplex(point)
  local skew, slanted, sum = (point[1] + point[2] + point[3] + point[4]) * (math.sqrt(5) - 1) / 4, {}, 0
  for axis = 1, 4 do
    slanted[axis] = point[axis] + skew
  end
  each_cell(slanted, -1, 2, function(cell)
    local unskew, way, falloff = (cell[1] + cell[2] + cell[3] + cell[4]) * (5 - math.sqrt(5)) / 20, {}, 0.5
    for axis = 1, 4 do
      way[axis] = point[axis] - (cell[axis] - unskew)
      falloff = falloff - way[axis] ^ 2
    end
    if falloff > 0 then sum = sum + falloff ^ 4 * ramp(simplex_hash(cell), way) end
  end)
  return 108 * sum
end

local PORTS = {
  {
    { basis = "perlin" },
    blended(function(cell, way)
      local entry = 0
      for axis = 1, 4 do
        entry = shuffled[(entry + cell[axis]) % 256 + 1]
      end
      return ramp(entry % 16, way)
    end),
  },
  {
    { basis = "perlin", lattice = "hash" },
    blended(function(cell, way)
      return ramp(perlin_hash(cell), way)
    end),
  },
  {
    { basis = "value" },
    blended(function(cell)
      return height(select(2, value_hash(cell)))
    end),
  },
  { { basis = "simplex" }, simplex },
  {
    { basis = "white" },
    function(point)
      local value
      each_cell(point, 0, 0, function(cell)
        value = height(select(2, white_hash(cell)))
      end)
      return value
    end,
  },
}

local function random_point(random, dimensions)
  local point = {}
  for axis = 1, dimensions do
    point[axis] = random:range(-40, 40)
  end
  return point
end

nb.check("noises in four dimensions follow their formulas", function(t)
  local random = nb.random(1)
  for _, port in ipairs(PORTS) do
    port[1].seed, port[1].dimensions, port[1].octaves = SEED, 4, 1
    local field = noise.fbm(port[1])
    for _ = 1, 40 do
      local point = random_point(random, 4)
      t.near(field(table.unpack(point)), port[2](point), 1e-12)
    end
  end
end)

local JOINS = {
  euclidean = function(length, part)
    return math.sqrt(length * length + part * part)
  end,
  manhattan = function(length, part)
    return length + math.abs(part)
  end,
  chebyshev = function(length, part)
    return math.max(length, math.abs(part))
  end,
}

local function distance_between(a, b, metric)
  local length = 0
  for axis = 1, #a do
    length = JOINS[metric](length, a[axis] - b[axis])
  end
  return length
end

local function cellular(point, metric, jitter)
  local count, places = ({ nil, 16, 10, 8 })[#point], {}
  local first, second = { distance = math.huge }, math.huge
  each_cell(point, #point - 7, 7 - #point, function(cell)
    local _, bits = cellular_hash(cell)
    local place = { bits = bits }
    for axis = 1, #cell do
      local share = (bits >> 32 - axis * count) % (1 << count) / (1 << count)
      place[axis] = cell[axis] + 0.5 + jitter * (share - 0.5)
    end
    places[#places + 1], place.distance = place, distance_between(place, point, metric)
    second = math.min(second, math.max(first.distance, place.distance))
    if place.distance < first.distance then first = place end
  end)
  local outputs = { f1 = first.distance, f2 = second, ["f2-f1"] = second - first.distance }
  if metric == "chebyshev" then return outputs end -- where whole patches are equally near two points
  outputs.value = height(first.bits * 0x9E3779B1 & WORD)
  outputs.point_x, outputs.point_y, outputs.point_z, outputs.point_w = table.unpack(first, 1, 4)
  for _, other in ipairs(metric == "euclidean" and places or {}) do
    local gap = (other.distance ^ 2 - first.distance ^ 2) / (2 * distance_between(first, other, metric))
    if other ~= first then outputs.edge = math.min(outputs.edge or math.huge, gap) end
  end
  return outputs
end

nb.check("every output of cellular noise is what a search of all the cells around gives", function(t)
  local random = nb.random(2)
  for dimensions = 2, 4 do
    for _, case in ipairs {
      { "euclidean", 1, 4 },
      { "euclidean", 0.6, 1 },
      { "manhattan", 1, 1 },
      { "chebyshev", 1, 1 },
    } do
      local metric, jitter, share = table.unpack(case)
      for _ = 1, share * ({ nil, 50, 10, 4 })[dimensions] do
        local point = random_point(random, dimensions)
        for output, wanted in pairs(cellular(point, metric, jitter)) do
          local field = noise.cellular {
            seed = SEED,
            dimensions = dimensions,
            output = output,
            distance = metric,
            jitter = jitter,
          }
          t.near(field(table.unpack(point)), wanted, 1e-11)
          t.near(field:sample_points({ point })[1], wanted, 4e-6)
        end
      end
    end
  end
end)
