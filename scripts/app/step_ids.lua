-- Names a lesson's steps for the learner's progress, which must still fit when steps are added or reordered.
local encoding = require "noisebox.core.encoding"
local tables = require "noisebox.core.tables"

local step_ids = {}

local LONGEST = 200 -- bytes of a title

---@param steps nb.Step[]
---@return string[]
function step_ids.of(steps)
  local counts = {}
  return tables.map(steps, function(step)
    local id = step.exercise and "exercise: " .. step.exercise.name
      or "step: " .. encoding.valid_text(step.title:sub(1, LONGEST))
    counts[id] = (counts[id] or 0) + 1
    return counts[id] > 1 and ("%s (%d)"):format(id, counts[id]) or id
  end)
end

---@param id string
---@return string? name Nil if the step has no exercise.
function step_ids.exercise(id)
  return id:match "^exercise: (.*)$"
end

return step_ids
