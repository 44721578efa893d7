-- Describes a sketch to the workbench, as plain data.
local paths = require "noisebox.core.paths"
local sketches = require "noisebox.sketch.sketch"
local step_ids = require "app.step_ids"
local tables = require "noisebox.core.tables"

---An exercise without its solution.
---@class app.ExerciseOutline
---@field name string
---@field starter string
---@field hints nb.Markup[]

---@class app.Step: nb.Step
---@field has_check boolean
---@field exercise? app.ExerciseOutline

---What the command line sets, or why it cannot.
---@class app.Start
---@field step? integer
---@field values? table<string, any>
---@field time? number
---@field problem? string

---All that the panes show of a sketch, without its functions.
---@class app.Outline
---@field title string
---@field params nb.Param[]
---@field param table<string, nb.Param> The same by name, which the workbench adds.
---@field presets nb.Preset[]
---@field cameras nb.CameraPosition[]
---@field experiments nb.Experiment[]
---@field steps? app.Step[]
---@field step_ids? string[]
---@field exports string[]
---@field size? integer[]
---@field duration? number
---@field fps number
---@field is_script boolean It is not a file of heights or the like.
---@field start? app.Start

local STEP_TEXTS = { "title", "text", "equation", "code", "ask", "answer", "controls" }

---@param settings? table
---@return table<string, any>
local function plain(settings)
  return tables.merged(sketches.settings(settings))
end

---@param holder { values: table }
---@return table
local function with_plain_values(holder)
  return tables.merged(holder, { values = plain(holder.values) })
end

---@param try nb.StepTry
---@return nb.StepTry
local function try_outline(try)
  return { label = try.label, set = plain(try.set) }
end

---@param experiment nb.Experiment
---@return nb.Experiment
local function experiment_outline(experiment)
  return tables.merged(
    experiment,
    { set = plain(experiment.set), try = tables.map(experiment.try, try_outline) }
  )
end

---@param exercise nb.Exercise
---@return app.ExerciseOutline
local function exercise_outline(exercise)
  return { name = exercise.name, starter = exercise.starter, hints = exercise.hints }
end

---@param step nb.Step
---@return app.Step
local function step_outline(step)
  local made = { set = plain(step.set), has_check = step.check ~= nil }
  for _, key in ipairs(STEP_TEXTS) do
    made[key] = step[key]
  end
  made.try = step.try and tables.map(step.try --[[@as table]], try_outline)
  made.exercise = step.exercise and exercise_outline(step.exercise)
  return made
end

---@param player Player
---@return app.Outline
return function(player)
  local sketch, path = player.sketch, assert(player.target).path
  return {
    title = sketch.title,
    params = sketch.params,
    param = {},
    presets = tables.map(sketch.presets, with_plain_values),
    cameras = tables.map(sketch.cameras, with_plain_values),
    experiments = tables.map(sketch.experiments, experiment_outline),
    steps = sketch.steps and tables.map(sketch.steps, step_outline),
    step_ids = sketch.steps and step_ids.of(sketch.steps),
    exports = tables.names(sketch.exports or {}),
    size = sketch.size,
    duration = sketch.duration,
    fps = player.fps,
    is_script = paths.extension(path) == "lua" or not require("noisebox.files.viewer").opener(path),
  }
end
