-- A field's program, as the host describes it, and what can be told about its steps before any is written.
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"
local support = native.support

---@class code.Step
---@field op string The name of a primitive.
---@field inputs code.Step[]
---@field number number A constant's value, or what multiplies a noise's periods.
---@field axis integer From 1: of a coordinate, or the input along which a slope is taken.
---@field is_slope boolean
---@field data? table A code.Noise, or what else the primitive reads.
---@field is_finite? boolean It is never NaN or infinite at a finite point, unless a sum or a product overflows.
---@field is_far? boolean It grows with the coordinates.
---@field is_not_negative? boolean
---@field axes? integer A bit for each coordinate that it depends on.

---@class code.Noise
---@field kind string
---@field sum "fbm"|"turbulence"|"ridged"
---@field seed integer
---@field seed_from? code.Seed If the seed is given at run time.
---@field tuned? table<string, code.Program> For its persistence, lacunarity or jitter, if that is given at run time.
---@field formulas? table<string, fun(): code.Expression> The same, to be traced; see `noise/setting.lua`.
---@field dimensions integer
---@field frequency number
---@field period integer[]
---@field fade string
---@field output string
---@field distance string
---@field jitter number
---@field persistence number
---@field lacunarity number
---@field normalize boolean
---@field decorrelate boolean
---@field bound number
---@field is_hashed boolean
---@field hash_salt integer What its kind does to a seed before hashing with it.
---@field octaves { scale: number, weight: number, offset: number[] }[]
---@field lattices integer[][] Each a permutation, or a start and a salt for each axis.
---@field is_quick? boolean Its last bits do not matter; see `leeway.lua`.
---@field store code.Store This and the rest are set by `lattice.lay_out`.
---@field first integer
---@field offsets code.Store
---@field first_offset integer

---@class code.Program
---@field steps code.Step[] Each after its inputs.
---@field values code.Step[] The value, or a colour's channels.
---@field slopes? code.Step[] A colour has none, nor has a field that holds a derivative.
---@field dimensions integer
---@field range? number[]
---@field noises code.Noise[]

---What the steps of one function need.
---@class code.Plan
---@field steps code.Step[]
---@field uses table<code.Step, integer>
---@field is_delicate table<code.Step, true> A change in its last bit could grow into a large one.
---@field is_cut table<code.Step, true> It reaches a floor or a mask, where its last bit settles a tie.
---@field is_signed table<code.Step, true> It matters whether it is 0 or -0.
---@field places table<code.Step, integer> The axis along which it is a coordinate of a noise or a grid.

local program = {}

program.SOURCES = text.set "noise surface volume"

local BOUNDED = text.set "noise surface volume curve sin cos ease below above tanh atan2 modulo"
local ALWAYS_FINITE = text.set "coordinate below above input seed"
local KEEPS_FINITE =
  text.set "abs floor sqrt sin cos tanh atan2 ease curve add subtract multiply chain min max mix select"
local CUTS = text.set "floor below above"
local REPEATS = text.set "sin cos modulo"

---@param list code.Step[]
---@param fact string
---@return boolean
local function all_are(list, fact)
  return not tables.find(list, function(step)
    return not step[fact]
  end)
end

---@param step code.Step
local function study(step)
  local op, inputs = step.op, step.inputs
  step.axes, step.is_far = op == "coordinate" and 1 << step.axis - 1 or 0, op == "coordinate"
  for _, input in ipairs(inputs) do
    step.axes, step.is_far = step.axes | input.axes, step.is_far or input.is_far and not BOUNDED[op]
  end
  local keeps_finite = KEEPS_FINITE[op]
    or op == "divide" and inputs[2].op == "constant" and inputs[2].number ~= 0
  step.is_finite = op == "constant" and math.abs(step.number) < math.huge
    or ALWAYS_FINITE[op]
    or op == "noise"
    or keeps_finite and all_are(inputs, "is_finite")
  step.is_not_negative = op == "abs"
    or op == "multiply" and inputs[1] == inputs[2]
    or op == "add" and all_are(inputs, "is_not_negative")
end

---@param noise code.Noise
local function study_tuning(noise)
  for option, formula in pairs(noise.tuned or {}) do
    for _, step in ipairs(formula.steps) do
      study(step)
    end
    -- Whoever reads an octave's scale wants to know how large it can be.
    for k, octave in ipairs(option == "lacunarity" and noise.octaves or {}) do
      octave.scale = formula.range[2] ^ (k - 1)
    end
  end
end

---@param field nb.Field|nb.ColorField
---@param wants_bytes? boolean Of the grids that are too large to embed.
---@return code.Program
function program.of(field, wants_bytes)
  local is_color = native.type(field) ~= "field"
  local channels = is_color and {
    (field --[[@as nb.ColorField]]):channels(),
  } or { field }
  if
    is_color and (field --[[@as nb.ColorField]]):is_opaque()
  then
    channels[4] = nil
  end
  local dimensions = field:dimensions()
  local steps, results = support.steps(channels, is_color and 0 or dimensions, wants_bytes)
  local noises, seen = {}, {}
  for _, step in ipairs(steps) do
    if step.op == "callback" then
      local place = support.place(step.data.body)
      local where = place and "the function at " .. place or "a function given to nb.field.from"
      support.fail(where .. " cannot be exported as code; say the same with the operations of fields")
    end
    study(step)
    if step.op == "noise" and not seen[step.data] then
      noises[#noises + 1], seen[step.data] = step.data, true
      study_tuning(step.data)
    end
  end
  return {
    steps = steps,
    values = table.move(results, 1, #channels, 1, {}),
    slopes = results[#channels + 1] and table.move(results, 2, #results, 1, {}),
    dimensions = dimensions,
    range = not is_color and support.open_range(field --[[@as nb.Field]]) or nil,
    noises = noises,
  }
end

---@param whole code.Program
---@param results code.Step[]
---@param known? table<code.Step, any> Steps whose inputs are not needed.
---@return code.Plan
function program.plan(whole, results, known)
  local plan = { steps = {}, uses = {}, is_delicate = {}, is_cut = {}, is_signed = {}, places = {} }
  if known then
    -- A fill works the field out in pieces, and what a later piece does with a step counts too.
    local all = program.plan(whole, whole.values)
    plan.is_delicate, plan.is_signed = all.is_delicate, all.is_signed
  end
  for _, step in ipairs(results) do
    plan.uses[step] = (plan.uses[step] or 0) + 1
  end
  for i = #whole.steps, 1, -1 do
    local step = whole.steps[i]
    local op, is_source = step.op, program.SOURCES[step.op]
    for k, input in ipairs(plan.uses[step] and not (known and known[step]) and step.inputs or {}) do
      plan.uses[input] = (plan.uses[input] or 0) + 1
      local magnifies = is_source or REPEATS[op] or op == "floor" and input.is_far
      plan.is_delicate[input] = plan.is_delicate[input] or plan.is_delicate[step] or magnifies or nil
      plan.is_cut[input] = plan.is_cut[input]
        or plan.is_cut[step]
        or CUTS[op]
        or op == "select" and k == 1
        or nil
      local passes_sign = op == "divide" and k == 2 or plan.is_signed[step] and not is_source
      plan.is_signed[input] = plan.is_signed[input] or passes_sign or nil
      plan.places[input] = is_source and k or plan.places[input]
    end
  end
  plan.steps = tables.filter(whole.steps, function(step)
    return plan.uses[step]
  end)
  return plan
end

return program
