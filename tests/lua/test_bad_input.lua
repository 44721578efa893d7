-- Calls every public function with one argument, option or list item spoilt. It may refuse, at the caller's line;
-- it may not crash, hang or reach a limit.
local calls = require "support.calls"
local nb = require "noisebox"
local reference = require "noisebox.reference"

local ROUNDS = 60
local NIL = {}

local function nasty_values()
  local cycle = {}
  cycle[1], cycle.objects = cycle, cycle
  local nan, huge = 0 / 0, math.huge
  return {
    NIL,
    nan,
    huge,
    -huge,
    1e300,
    -1e300,
    1e39,
    1e-300,
    0,
    -1,
    0.5,
    2 ^ 31,
    -2 ^ 31,
    2 ^ 53,
    math.maxinteger,
    math.mininteger,
    true,
    false,
    "",
    "\0",
    "\255\254",
    "%s%n",
    ("x"):rep(5000),
    math.abs,
    coroutine.create(error),
    {},
    cycle,
    { {} },
    { nan, nan, nan },
    { 1e300, -1e300 },
    { 2 ^ 31, 2 ^ 31 },
    { "a", "b" },
    { [2] = 1 },
    nb.grid.new(1, 1),
    nb.grid.new(3, 2) + 3e38,
    nb.grid.new(2, 2) / nb.grid.new(2, 2),
    nb.image.new(1, 1),
    1 / nb.field.x,
    nb.random(1),
  }
end

local function is_plain(value)
  return type(value) == "table" and getmetatable(value) == nil and next(value) ~= nil
end

local function spoil(holder, key, random, nasty)
  while is_plain(holder[key]) and random() < 0.8 do
    local keys, copy = {}, {} -- the table may be one that the library shares
    for each, item in pairs(holder[key]) do
      keys[#keys + 1], copy[each] = each, item
    end
    holder[key] = copy
    holder, key = copy, random:pick(keys)
  end
  local value = random:pick(nasty)
  -- Numbers are the likeliest to get past a check and do harm.
  while type(holder[key]) == "number" and type(value) ~= "number" and random() < 0.8 do
    value = random:pick(nasty)
  end
  if value == NIL then value = nil end
  holder[key] = value
end

local function is_documented_option(name)
  for class in pairs(reference.api.types) do
    for _, field in ipairs(reference.fields(class)) do
      if field.name:gsub("?$", "") == name then return true end
    end
  end
end

for _, described in ipairs(calls.functions) do
  nb.check(described.name, function(t)
    t.seeds(1, ROUNDS, function(seed)
      local random = nb.random(nb.seed(seed, described.name))
      local callee, arguments = calls.make(described, random)
      local is_spoilt = seed % 6 ~= 0 and arguments.n > 0
      if is_spoilt then spoil(arguments, random:integer(1, arguments.n), random, nasty_values()) end
      local ok, message =
        xpcall(callee, require("noisebox.native").support.explain, table.unpack(arguments, 1, arguments.n))
      if ok then return end
      t.equal(message:match "^[^:]*tests/lua/[^:]*:%d+: " ~= nil or message, true)
      local refused = not is_spoilt and message:match "has no option '([%w_]+)'"
      t.equal(refused and is_documented_option(refused) and message or "current", "current")
    end)
  end)
end
