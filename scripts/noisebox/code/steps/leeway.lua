-- Finds the noises whose last bits do not matter, so that C may work them out in a quicker order than the host's.

-- A quick noise is off by a few times 1e-15, and the field must agree to 1e-12.
local MOST_GAIN = 128
local PASSES_ON = { add = true, subtract = true, abs = true, min = true, max = true }

---A bound on a step's size, or infinity.
---@param step code.Step
---@param sizes table<code.Step, number> Of its inputs.
---@return number
local function size_of(step, sizes)
  if step.op == "constant" then return math.abs(step.number) end
  if step.op == "noise" and not step.is_slope then
    local weights = 0
    for _, octave in ipairs(step.data.octaves) do
      weights = weights + math.abs(octave.weight)
    end
    return step.data.tuned and not step.data.normalize and math.huge or weights * math.max(step.data.bound, 1)
  end
  local first, second = sizes[step.inputs[1]], sizes[step.inputs[2]] or 0
  return step.op == "multiply" and first * second or PASSES_ON[step.op] and first + second or math.huge
end

---How many times over a step can pass on an error in one of its inputs. A floor or a mask has no limit.
---@param step code.Step
---@param which integer
---@param sizes table<code.Step, number>
---@return number
local function gain_of(step, which, sizes)
  local other = step.inputs[3 - which]
  if step.op == "multiply" then return sizes[other] end
  if step.op == "divide" and which == 1 and other.op == "constant" then return 1 / sizes[other] end
  return PASSES_ON[step.op] and 1 or math.huge
end

---Sets `is_quick` on each noise.
---@param program code.Program
return function(program)
  local sizes, gains, totals = {}, {}, {}
  for _, step in ipairs(program.steps) do
    sizes[step] = size_of(step, sizes)
  end
  for _, step in ipairs(program.values) do
    gains[step] = 1
  end
  for i = #program.steps, 1, -1 do
    local step = program.steps[i]
    for which, input in ipairs(gains[step] and step.inputs or {}) do
      gains[input] = (gains[input] or 0) + gains[step] * gain_of(step, which, sizes)
    end
    if gains[step] and step.op == "noise" then
      totals[step.data] = (totals[step.data] or 0) + gains[step] * sizes[step]
    end
  end
  for noise, total in pairs(totals) do
    noise.is_quick = total <= MOST_GAIN
  end
end
