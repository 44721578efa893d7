-- What a script's lines have made, as each value was then. Values are held, not copied, until something is about
-- to change one in place.
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"
local trace = require("app.host").trace

local MOST_PASSES = 16 -- of one call: the first ones, and the latest
local MOST_BYTES, SHARE_OF_LIMIT = 64 << 20, 1 / 16
-- The longest side of a copy falls as a request copies more, so that copying cannot hold up its frame.
local COPY_SIDES =
  { { below = 4 << 20, side = 1025 }, { below = 8 << 20, side = 257 }, { below = math.huge, side = 65 } }

---One result of a call, or one value that it changed.
---@class steps.Pass
---@field serial integer Rises with each pass of any call.
---@field number integer Among the passes of its call.
---@field root integer
---@field life steps.Life
---@field size integer[] Of the value itself, which the kept copy may fall short of.
---@field sampling? nb.SampleOptions If the value was sampled from a field, which is kept under this table.
---@field is_change boolean
---@field is_carried? boolean It is from an earlier run of its function.

---What the passes that have held one value have in common.
---@class steps.Life
---@field root integer Of its maker.
---@field live table<steps.Pass, true> Those that hold the value itself.

---A call or an operator in a script.
---@class steps.Step: host.Site
---@field [integer] steps.Pass

---@class steps.Record
---@field steps table<integer, steps.Step> By id.
---@field kept table<table, any> Each pass's value. The host empties it if memory runs short.
---@field serial integer
---@field texts table<string, string>
---@field chunks table<string, integer>
---@field private lives table<any, steps.Life>
---@field private has_run table<integer, true> The roots that have reported in this request.
---@field private copied integer Bytes, in this request.
---@field private weight number No less than the bytes that are kept.
local Record = {}
Record.__index = Record

---@param texts table<string, string> The files to follow, by path.
---@return steps.Record
function Record.new(texts)
  local self = { texts = texts, steps = {}, kept = {}, serial = 0, chunks = {}, weight = 0 }
  self.lives = setmetatable({}, { __mode = "k" })
  for file, path in ipairs(tables.names(texts)) do
    self.chunks["@" .. path] = file
  end
  return setmetatable(self, Record)
end

---@private
---@param step steps.Step
---@param is_dropped fun(pass: steps.Pass, index: integer): any
function Record:drop(step, is_dropped)
  for index = #step, 1, -1 do
    local pass = step[index]
    if is_dropped(pass, index) then
      self.kept[pass], self.kept[pass.sampling or pass], pass.life.live[pass] = nil, nil, nil
      table.remove(step, index)
    end
  end
end

---A function that runs again may take other branches, so what it made before is forgotten. What it only got from
---another stays, since an `nb.cached` function gives that again with no sign.
---@private
---@param root integer
function Record:forget_run(root)
  local function is_stale(pass)
    if pass.root ~= root then return false end
    pass.is_carried = true
    return pass.is_change or pass.life.root == root
  end
  for id, step in pairs(self.steps) do
    self:drop(step, is_stale)
    if not step[1] then self.steps[id] = nil end
  end
end

---Gives the passes that hold a value a copy of it instead.
---@private
---@param value any
---@param life steps.Life
function Record:freeze(value, life)
  if not next(life.live) then return end
  local allowed = assert(tables.find(COPY_SIDES, function(each)
    return self.copied < each.below
  end))
  local copy = trace.thin(value, allowed.side)
  for pass in pairs(life.live) do
    self.kept[pass] = copy
  end
  local bytes = trace.weigh(copy)
  life.live, self.copied, self.weight = {}, self.copied + bytes, self.weight + bytes
end

---Thins what is kept, the heaviest first, until it is well within its share of the memory.
---@private
---@param in_use? any A value that is still being worked on.
function Record:lighten(in_use)
  local budget = math.min(MOST_BYTES, trace.memory() * SHARE_OF_LIMIT)
  if self.weight <= budget then return end
  local heavy, holders = {}, {}
  self.weight = 0
  for pass, value in pairs(self.kept) do
    if not holders[value] and not rawequal(value, in_use) then
      heavy[#heavy + 1], holders[value], self.weight = value, {}, self.weight + trace.weigh(value)
    end
    if holders[value] then table.insert(holders[value], pass) end
  end
  table.sort(heavy, function(a, b)
    return trace.weigh(a) > trace.weigh(b)
  end)
  local allowed = budget * 3 / 4
  local side = math.floor(math.sqrt(allowed / math.max(1, #heavy) / 4))
  for _, value in ipairs(heavy) do
    if self.weight <= allowed then break end
    local copy = side >= 8 and trace.thin(value, math.min(side, COPY_SIDES[1].side)) or nil
    self.weight = self.weight - trace.weigh(value) + trace.weigh(copy)
    for _, pass in ipairs(holders[value]) do
      self.kept[pass], pass.life.live[pass] = copy, nil
    end
  end
  self.weight = self.weight + trace.weigh(in_use)
end

---@param pass steps.Pass
---@return boolean?
local function is_carried(pass)
  return pass.is_carried
end

---@param _ steps.Pass
---@param index integer
---@return boolean
local function is_one_too_many(_, index)
  return index == MOST_PASSES
end

---@private
---@param value any
---@param site host.Site
---@return boolean is_new
function Record:note(value, site)
  if not self.has_run[site.root] then self:forget_run(site.root) end
  self.has_run[site.root], self.serial = true, self.serial + 1
  local step = self.steps[site.id] or site --[[@as steps.Step]]
  self.steps[site.id] = step
  self:drop(step, is_carried)
  local bytes, width, height = trace.weigh(value)
  local life, pass = self.lives[value], step[#step]
  if not life then
    life, self.weight = { root = site.root, live = {} }, self.weight + bytes
    self.lives[value] = life
  end
  -- Lines that take turns at one grid in a loop all show what the whole loop leaves.
  local is_new = not (site.is_change and pass and pass.life == life)
  if is_new then
    if site.is_change then self:freeze(value, life) end
    pass = {
      number = pass and pass.number + 1 or 1,
      root = site.root,
      life = life,
      size = { width, height },
      serial = self.serial,
      is_change = site.is_change,
    }
    self:drop(step, is_one_too_many)
    step[#step + 1] = pass
  end
  pass.serial, self.kept[pass], life.live[pass] = self.serial, value, true
  pass.sampling = site.name == ":sample" and native.type(value) == "grid" and value:sampling() or nil
  if pass.sampling then self.kept[pass.sampling] = value:field() end
  self:lighten(value)
  return is_new
end

---Follows the script until what it returns is closed.
---@return table
function Record:follow()
  self.has_run, self.copied = {}, 0
  trace.start(self.chunks, self.kept, function(value, site)
    return self:note(value, site)
  end)
  return setmetatable({}, {
    __close = function()
      trace.stop()
      self:lighten()
    end,
  })
end

return Record
