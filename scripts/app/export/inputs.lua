-- Builds a sketch's field with some of its parameters as run-time inputs.
--
-- Lua lets an input be compared with == or used as a key without a word, and a sketch may turn one into fixed numbers,
-- as by sampling. So the sketch is also built at other values, with inputs and without, and the results must agree.
local host = require "app.host"
local native = require "noisebox.native"
local plain_uses = require "app.export.plain_uses"
local same_code = require "app.export.same_code"
local status = require "app.status"
local tables = require "noisebox.core.tables"
local support = native.support

local inputs = {}

local KINDS = { seed = true, number = true, integer = true }
local REASONS = {
  compared = "it is compared, used as a key or made into text",
  fixed = "the field holds fixed numbers that come from it, such as a grid's samples, a quantile or a ramp's own range",
}
local POINTS = 24
local END_OF_REHEARSAL = setmetatable({}, {
  __close = function()
    host.rehearse(false)
  end,
})

---@class inputs.Job
---@field player Player
---@field make fun(player: Player): nb.Field|nb.ColorField
---@field places table<string, string[]> Where the sketch has read each input.

---@param param nb.Param
---@return boolean
function inputs.can_be(param)
  return KINDS[param.kind] == true
end

---@param player Player
---@param names string[]
local function check_names(player, names)
  for _, name in ipairs(names) do
    local param = player.sketch.param[name]
    if not param then
      local known = {}
      for _, own in ipairs(player.sketch.params) do
        known[#known + 1] = inputs.can_be(own) and not own.hidden and own.name or nil
      end
      status.refuse(("--inputs: there is no parameter '%s'%s"):format(name, support.suggest(name, known)))
    elseif not inputs.can_be(param) then
      status.refuse(("--inputs: only numbers and seeds can be inputs, and '%s' is neither"):format(name))
    end
  end
end

---@param job inputs.Job
---@param names string[] Those that are inputs.
---@param values? table<string, any> In place of the player's own.
---@return boolean ok
---@return any field Or the error.
local function build(job, names, values)
  local player, made = job.player:copy(), {}
  player.values = tables.merged(player.values, values)
  for _, name in ipairs(names) do
    local param, value = player.sketch.param[name], player.values[name]
    made[name] = param.kind == "seed" and native.input.seed(name, value)
      or native.input.number(name, value, { min = param.min, max = param.max })
  end
  function player.stand_in(name)
    local places, place = job.places[name], made[name] and support.place()
    if place and not tables.index_of(places, place) then table.insert(places, place) end
    return made[name]
  end
  return xpcall(job.make, support.explain, player)
end

---@param first nb.Field|nb.ColorField
---@param second nb.Field|nb.ColorField
---@return boolean
local function have_same_values(first, second)
  if native.type(first) ~= native.type(second) or first:dimensions() ~= second:dimensions() then
    return false
  end
  local dimensions, random = first:dimensions(), native.random(1)
  for i = 1, POINTS do
    local point = {}
    for axis = 1, dimensions do
      point[axis] = random:range(-0.25, 1) * 10 ^ (i % 4)
    end
    local own, other = { first(table.unpack(point)) }, { second(table.unpack(point)) }
    for k, value in ipairs(own) do
      local is_void = value ~= value
      if is_void ~= (other[k] ~= other[k]) or math.abs(value - other[k]) > 1e-9 * (1 + math.abs(value)) then
        return false
      end
    end
  end
  return true
end

---The values to try: the present ones, the least and the greatest.
---@param player Player
---@param names string[]
---@return table<string, any>[]
local function trials(player, names)
  local least, greatest = {}, {}
  for _, name in ipairs(names) do
    local param, value = player.sketch.param[name], player.values[name]
    if param.kind == "seed" then
      least[name], greatest[name] = 0, native.seed(value, 1)
    else
      least[name], greatest[name] = param.min or value - 1, param.max or value + 1
    end
  end
  return { {}, least, greatest }
end

---@param job inputs.Job
---@param names string[]
---@return nb.Field|nb.ColorField|nil field
---@return "error"|"compared"|"fixed"|nil fault
---@return string? error
local function attempt(job, names)
  local ok, field = build(job, names)
  if not ok then return nil, "error", field end
  for _, values in ipairs(trials(job.player, names)) do
    -- A sketch that fails at the end of a slider has no field there to agree with.
    local has_plain, plain = build(job, {}, values)
    local has_other, other = true, field
    if has_plain and next(values) then
      has_other, other = build(job, names, values)
    end
    if not has_other then return nil, "error", other end
    if has_plain and not have_same_values(plain, other) then return nil, "compared" end
    if has_plain and not same_code.agree(field, other) then return nil, "fixed" end
  end
  return field
end

---Whether the field is the same at every value that is tried.
---@param job inputs.Job
---@param name string
---@return boolean
local function is_unused(job, name)
  local _, first = build(job, {})
  return not tables.find(trials(job.player, { name }), function(values)
    local ok, field = build(job, {}, values)
    return not (ok and have_same_values(first, field) and same_code.agree(first, field))
  end)
end

---@param job inputs.Job
---@param name string
---@param fault string
---@param problem? string
---@return string
local function explain(job, name, fault, problem)
  local needs = ("needs '%s' as a plain number, so it cannot be an input"):format(name)
  if fault == "error" then
    local remark = is_unused(job, name) and " Nor does it seem to change the field." or ""
    return ("%s\nThat line %s.%s"):format(problem, needs, remark)
  end
  local read, taken = job.places[name], fault == "fixed" and support.seeds_taken()[name]
  local certain = taken or plain_uses.certain(read, name)[1]
  if certain then return ("%s: this line %s"):format(certain, needs) end
  local suspects = fault == "fixed" and plain_uses.measuring(read) or plain_uses.suspected(read, name)
  suspects = suspects[1] and suspects or read
  return ("%s: the sketch %s: %s%s"):format(
    suspects[1] or job.player.sketch.title,
    needs,
    REASONS[fault],
    suspects[2] and "; see also " .. table.concat(suspects, ", ", 2, math.min(#suspects, 5)) or ""
  )
end

---Raises an error that names the line which needs one of them as a plain number, or refuses one that is not used.
---@param player Player
---@param names string[]
---@param make fun(player: Player): nb.Field|nb.ColorField
---@return nb.Field|nb.ColorField
function inputs.field(player, names, make)
  check_names(player, names)
  local job = { player = player, make = make, places = {} }
  for _, name in ipairs(names) do
    job.places[name] = {}
  end
  local _ <close> = END_OF_REHEARSAL
  host.rehearse(true) -- what the sketch prints or saves, it has done once already
  support.seeds_taken()
  local field, fault, problem = attempt(job, names)
  for _, name in ipairs(names) do
    if plain_uses.certain(job.places[name], name)[1] then error(explain(job, name, "compared"), 0) end
    if fault and names[2] then
      local _, own_fault, own_problem = attempt(job, { name })
      if own_fault then error(explain(job, name, own_fault, own_problem), 0) end
    end
  end
  if not field then
    error(explain(job, names[1], fault --[[@as string]], problem), 0)
  end
  local reached = same_code.inputs_of(field)
  for _, name in ipairs(names) do
    if not reached[name] then
      status.refuse(("'%s' does not reach the field, so it cannot be an input"):format(name))
    end
  end
  return field
end

return inputs
