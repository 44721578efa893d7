-- What the user has set in one sketch: its parameters, the step and the time. The sketch only ever gets copies.

local tables = require "noisebox.core.tables"
local values = require "noisebox.sketch.values"

---@class app.RunningExperiment
---@field number integer
---@field before { snapshot: app.Snapshot, time: number, paused?: boolean } What the user goes back to.

---@class app.Settings
---@field sketch app.Outline
---@field values table<string, any>
---@field step? integer
---@field experiment? app.RunningExperiment
---@field time number
---@field paused? boolean
---@field answered? boolean The step's answer is shown.
---@field private has_tried? boolean A parameter of the step's experiment has been changed.
---@field answer? exercise.Answer To the step's exercise.
---@field version integer Changes whenever the picture must.
---@field opening integer
---@field private text? string
local Settings = {}
Settings.__index = Settings

---@param sketch app.Outline
---@return app.Settings
function Settings.new(sketch)
  local self = setmetatable({ sketch = sketch, version = 0, opening = 0 }, Settings)
  self:open_step(sketch.steps and 1)
  return self
end

---The value that a parameter has when the present step opens.
---@param param nb.Param
---@return any
function Settings:starting_value(param)
  local set = self.step and self.sketch.steps[self.step].set or {}
  if set[param.name] == nil then return param.default end
  return (values.check(param, set[param.name]))
end

---Whether a parameter is one of those that the step's controls and buttons set.
---@private
---@param name string
---@return boolean
function Settings:is_in_experiment(name)
  local step = self.step and self.sketch.steps[self.step] or {}
  for _, try in ipairs(step.try or {}) do
    if try.set[name] ~= nil then return true end
  end
  return tables.index_of(step.controls or {}, name) ~= nil
end

---Whether the step has an answer that the learner has neither asked for nor tried to find. Until then its measurements
---and the secret parts of its figure wait.
---@return boolean
function Settings:keeps_secrets()
  local step = self.step and self.sketch.steps[self.step] or {}
  return step.answer ~= nil and not (self.answered or self.has_tried)
end

function Settings:show_answer()
  self.answered, self.version = true, self.version + 1
end

---@param answer? exercise.Answer
function Settings:set_answer(answer)
  if answer == self.answer then return end
  self.answer, self.version = answer, self.version + 1
end

---Leaves out a value that its parameter does not allow.
---@param changes table<string, any>
function Settings:set(changes)
  for name, value in pairs(changes) do
    if self.sketch.param[name] then
      local checked, objection = values.check(self.sketch.param[name], value)
      if not objection then
        self.has_tried = self.has_tried or checked ~= self.values[name] and self:is_in_experiment(name)
        self.values[name] = checked
      end
    end
  end
  self.version, self.text = self.version + 1, nil
end

---Goes back to the values that the step, or the sketch, starts with.
function Settings:reset()
  self.values, self.experiment = {}, nil
  for _, param in ipairs(self.sketch.params) do
    self.values[param.name] = self:starting_value(param)
  end
  self:set {}
end

---@param number? integer
function Settings:open_step(number)
  self.step, self.time, self.opening = number, 0, self.opening + 1
  self.answered, self.has_tried, self.paused = nil, nil, nil
  self:reset()
end

---Starts from the defaults, so that nothing that the user has set can hide the effect.
---@param number integer
function Settings:start_experiment(number)
  local before = self.experiment and self.experiment.before
    or { snapshot = self:snapshot(), time = self.time, paused = self.paused }
  self:reset()
  self:set(self.sketch.experiments[number].set)
  self.experiment, self.time, self.paused = { number = number, before = before }, 0, nil
end

---Goes back to how things were before the experiment, if one is under way.
function Settings:end_experiment()
  if not self.experiment then return end
  local before = self.experiment.before
  self:restore(before.snapshot)
  self.time, self.paused = before.time, before.paused
end

---@param seconds number
function Settings:seek(seconds)
  self.time, self.version = seconds, self.version + 1
end

---@return app.Snapshot
function Settings:snapshot()
  local changed = {}
  for _, param in ipairs(self.sketch.params) do
    local value = self.values[param.name]
    if value ~= self:starting_value(param) then changed[param.name] = value == nil and "" or value end
  end
  return { step = self.step, values = changed, experiment = self.experiment }
end

---Takes whatever of a snapshot still fits the sketch, which may have been edited since.
---@param snapshot app.Snapshot
function Settings:restore(snapshot)
  local step = self.sketch.steps and math.min(snapshot.step or 1, #self.sketch.steps)
  if step ~= self.step then self:open_step(step) end
  self:reset()
  self:set(snapshot.values)
  local running = snapshot.experiment
  self.experiment = running and self.sketch.experiments[running.number] and running
end

---The values that differ from the sketch's defaults.
---@return table<string, any>
function Settings:changed()
  local changed = {}
  for _, param in ipairs(self.sketch.params) do
    if self.values[param.name] ~= param.default then changed[param.name] = self.values[param.name] end
  end
  return changed
end

---@param wanted table<string, any>
---@return boolean
function Settings:matches(wanted)
  for name, value in pairs(wanted) do
    if self.values[name] ~= value then return false end
  end
  return true
end

---A text that changes whenever a parameter does, other than the camera's.
---@return string
function Settings:fingerprint()
  if not self.text then
    local texts = {}
    for _, param in ipairs(self.sketch.params) do
      texts[#texts + 1] = param.group ~= "Camera" and values.format(param, self.values[param.name]) or nil
    end
    self.text = table.concat(texts, "\n")
  end
  return self.text
end

---All the camera's parameters: these, over the defaults.
---@param position table<string, any>
---@return table<string, any>
function Settings:camera_at(position)
  local defaults = {}
  for _, param in ipairs(self.sketch.params) do
    if param.group == "Camera" then defaults[param.name] = param.default end
  end
  return tables.merged(defaults, position)
end

---@return app.Moment
function Settings:moment()
  return {
    opening = self.opening,
    step = self.step,
    values = self.values,
    time = self.time,
    keeps_secrets = self:keeps_secrets(),
    answer = self.answer,
  }
end

return Settings
