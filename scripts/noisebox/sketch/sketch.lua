-- Checks what nb.sketch is given, and completes it.
local arguments = require "noisebox.core.arguments"
local camera = require "noisebox.sketch.camera"
local catalog = require "noisebox.sketch.catalog"
local exercises = require "noisebox.check.exercise.declaration"
local presets = require "noisebox.sketch.presets"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local values = require "noisebox.sketch.values"
local view_params = require "noisebox.sketch.view_params"

---@class nb.Pointer
---@field x number In the canvas's logical pixels.
---@field y number
---@field down boolean

---@class nb.Frame
---@field time number Seconds.
---@field index integer Frames since time 0, at the sketch's `fps`.
---@field phase number From 0 up to 1 over the `duration`, again and again; 0 with no duration.
---@field params table The parameters, as `build` has them.
---@field pointer? nb.Pointer Nil when it is elsewhere, or with no window.
---@field step? integer The lesson's step, from 1.
---@field revealed boolean False while the window waits for the learner's guess: draw nothing that tells the answer.

---@class nb.Event
---@field type "press"|"release"|"move"|"leave"|"wheel"|"key"|"key_up"|"text"
---@field x number In the canvas's logical pixels.
---@field y number
---@field button? "left"|"middle"|"right"
---@field key? string In lower case, such as "a", "space" or "left". A layout for another alphabet gives the US key.
---@field text? string What was typed.
---@field dy? number Of the wheel.
---@field shift boolean
---@field ctrl boolean
---@field alt boolean

---@class nb.CameraPosition
---@field title string
---@field values table<string, number> Of the `camera_` parameters.

---@class nb.SketchOptions
---@field title? string
---@field about? string A sentence, for lists and the browser.
---@field params? nb.Param[]
---@field presets? nb.Preset[]|table<string, table> A list, as `nb.presets` gives, or a table from names to values.
---@field cameras? nb.CameraPosition[] Named positions for the panel.
---@field build? fun(p: table): any Returns the model. Runs again only when something that it read has changed.
---@field update? fun(model: any, dt: number, frame: nb.Frame): any Changes the model, or returns a new one, at a
---fixed step. Seeking backwards replays it.
---@field draw? fun(canvas: nb.Image, model: any, frame: nb.Frame): any Draws, or returns something to show.
---@field figure? fun(model: any, p: table, frame: nb.Frame): nb.Figure In place of `draw`: says what to show.
---@field input? fun(event: nb.Event, model: any, p: table): table? May return parameters to set.
---@field size? integer|integer[] In logical pixels. The picture is scaled to fit; with no size it fills what there is.
---@field duration? number Of one loop, in seconds.
---@field fps? number Updates and frames a second. Default 60.
---@field clear? boolean False leaves trails.
---@field exports? table<string, fun(model: any, p: table, extension?: string): any, nb.SaveOptions?>|string[] Each
---gives a thing to save, and how. A name listed alone exports that member of the model.
---@field experiments? nb.Experiment[] Things to try, as buttons over the picture.
---@field steps? nb.Step[] They make it a lesson.

---@class nb.Sketch: nb.SketchOptions
---@field params nb.Param[]
---@field param table<string, nb.Param> The same, by name.
---@field presets nb.Preset[]
---@field cameras nb.CameraPosition[]
---@field experiments nb.Experiment[]
---@field size? integer[]
---@field place? string The line that made it.
---@field random_state string Of `math.random`, when it was made.

local sketch = {}

local BUILT_IN_PARAMS = tables.append(tables.merged(camera.PARAMS), view_params.PARAMS)
local TEXT, TABLE, FUNCTION = { type = "string" }, { type = "table" }, { type = "function" }
local SIDE = { type = "integer", min = 1, max = 16385 }
local RULES = {
  title = TEXT,
  about = TEXT,
  params = { type = "table", default = {} },
  presets = { type = "table", default = {} },
  cameras = { type = "table", default = camera.POSITIONS },
  build = FUNCTION,
  update = FUNCTION,
  draw = FUNCTION,
  figure = FUNCTION,
  input = FUNCTION,
  size = { type = "integer|table" },
  duration = { type = "number", min = 0.001, max = 1e6 },
  fps = { type = "number", min = 0.01, max = 1000 },
  clear = { type = "boolean", default = true },
  exports = TABLE,
  experiments = { type = "table", default = {} },
  steps = TABLE,
}
local EXPERIMENT_RULES = {
  title = { type = "string", required = true },
  text = TEXT,
  set = { type = "table", required = true },
  try = { type = "table", default = {} },
  controls = { type = "table", list = true, default = {} },
  lesson = TEXT,
}
local STEP_RULES = {
  title = { type = "string", default = "" },
  set = TABLE,
  text = TEXT,
  equation = { type = "string|table", list = true },
  code = TEXT,
  ask = TEXT,
  try = { type = "table|string" },
  controls = arguments.LIST,
  answer = TEXT,
  build = FUNCTION,
  draw = FUNCTION,
  figure = FUNCTION,
  check = FUNCTION,
  exercise = TABLE,
}
local TRY_RULES = { label = TEXT, set = { type = "table", required = true } }
local POSITION_RULES =
  { title = { type = "string", required = true }, values = { type = "table", default = {} } }

---Gives a parameter's declaration, or raises an error with a suggestion.
---@param owner nb.Sketch
---@param name any
---@return nb.Param
function sketch.declaration(owner, name)
  local declared = owner.param[name]
  if declared then return declared end
  name = tostring(name)
  support.fail(
    ("there is no parameter '%s'%s"):format(name, support.suggest(name, tables.names(owner.param)))
  )
  return declared
end

---Gives a value as it is stored, or raises an error.
---@param owner nb.Sketch
---@param name any
---@param value any
---@return any
function sketch.checked(owner, name, value)
  local checked, objection = values.check(sketch.declaration(owner, name), value)
  if objection then support.fail(objection) end
  return checked
end

---Gives parameters' values as a table that can be gone through, as `p` can already.
---@param settings? table
---@return table
function sketch.settings(settings)
  if not settings or getmetatable(settings) == "parameters" then return settings or {} end
  return arguments.flat(settings, "a table of parameters")
end

---@param owner nb.Sketch
---@param settings? table
local function check_settings(owner, settings)
  for name, value in pairs(sketch.settings(settings)) do
    sketch.checked(owner, name, value)
  end
end

---Finds a preset by its name or title, in any case, or raises an error with a suggestion.
---@param list nb.Preset[]
---@param name string
---@return nb.Preset
function sketch.preset(list, name)
  local names = {}
  for i, preset in ipairs(list) do
    if preset.name:lower() == name:lower() or preset.title:lower() == name:lower() then return preset end
    names[i] = preset.name
  end
  local advice = names[1] and support.suggest(name, names) or "; this sketch has none"
  support.fail(("there is no preset '%s'%s"):format(name, advice))
  return list[1]
end

---Reads a size: one side, or {width, height}.
---@param size any
---@return integer[]
function sketch.read_size(size)
  if type(size) ~= "table" then size = { size, size } end
  return { arguments.expect(size[1], "the width", SIDE), arguments.expect(size[2], "the height", SIDE) }
end

---@param list table
---@param name string
---@return table
local function listed(list, name)
  if not tables.is_list(list) then support.fail(name .. " must be a list, with no names or gaps") end
  return list
end

---@param made nb.Sketch
local function index_params(made)
  made.params, made.param = tables.merged(listed(made.params, "params")), {}
  for i, declared in ipairs(made.params) do
    if getmetatable(declared) ~= "parameter" then
      support.fail(("params[%d] must come from nb.param, not be %s"):format(i, support.describe(declared)))
    elseif made.param[declared.name] then
      support.fail(("the parameter '%s' is declared twice"):format(declared.name))
    end
    made.param[declared.name] = declared
  end
  for _, declared in ipairs(BUILT_IN_PARAMS) do
    if not made.param[declared.name] then
      made.params[#made.params + 1], made.param[declared.name] = declared, declared
    end
  end
end

---@param owner nb.Sketch
---@param given any
---@return nb.StepTry
local function read_try(owner, given)
  if type(given) == "table" and given.set == nil then
    local set = tables.merged(sketch.settings(given))
    given, set[1] = { label = set[1], set = set }, nil
  end
  local try = arguments.read(given, "a try", TRY_RULES)
  try.set = sketch.settings(try.set)
  check_settings(owner, try.set)
  try.label = try.label
    or table.concat(
      tables.map(tables.names(try.set), function(name)
        return owner.param[name].label .. " " .. values.format(owner.param[name], try.set[name])
      end),
      ", "
    )
  return try
end

---@param owner nb.Sketch
---@param given table A list of buttons, or one.
---@return nb.StepTry[]
local function read_tries(owner, given)
  return tables.map(tables.is_list(given) and given or { given }, function(try)
    return read_try(owner, try)
  end)
end

---@param owner nb.Sketch
---@param given any
---@return nb.Experiment
local function read_experiment(owner, given)
  local experiment = arguments.read(given, "an experiment", EXPERIMENT_RULES)
  check_settings(owner, experiment.set)
  experiment.try = read_tries(owner, experiment.try)
  for _, name in ipairs(experiment.controls) do
    sketch.declaration(owner, name)
  end
  if experiment.lesson then
    arguments.expect(experiment.lesson, "an experiment's lesson", { choices = tables.names(catalog.paths()) })
  end
  return experiment
end

---@param owner nb.Sketch
---@param given any
---@return nb.Step
local function read_step(owner, given)
  local step = arguments.read(given, "a step", STEP_RULES)
  if step.draw and step.figure then support.fail "a step takes a `draw` or a `figure`, not both" end
  check_settings(owner, step.set)
  step.exercise = step.exercise and exercises.read(step.exercise)
  step.code = step.code and ("\n" .. step.code):gsub("\n" .. step.code:match "^ *", "\n"):sub(2)
  if type(step.try) == "string" then
    step.ask, step.try = (step.ask and step.ask .. "\n\n" or "") .. step.try, nil
  elseif step.try then
    step.try = read_tries(owner, step.try)
  end
  for _, name in ipairs(step.controls or {}) do
    sketch.declaration(owner, name)
  end
  return step
end

---@param given table
---@return table<string, function>
local function read_exports(given)
  local exports = {}
  for key, export in pairs(given) do
    if math.type(key) and type(export) == "string" then
      exports[export] = function(model)
        local member = type(model) == "table" and model[export]
        return member or support.fail(("the model has no '%s' to export"):format(export))
      end
    else
      arguments.expect(key, "an export's name", "string")
      exports[key] = arguments.expect(export, "the export " .. key, "function")
    end
  end
  return exports
end

---@param given nb.SketchOptions
---@return nb.Sketch
function sketch.new(given)
  local made = arguments.read(given, "nb.sketch", RULES)
  if made.draw and made.figure then support.fail "a sketch takes a `draw` or a `figure`, not both" end
  made.place, made.random_state = support.place(), support.random_state()
  made.size = made.size and sketch.read_size(made.size)
  index_params(made)
  made.presets = presets.declared(made.presets)
  for _, preset in ipairs(made.presets) do
    check_settings(made, preset.values)
  end
  made.cameras = tables.map(listed(made.cameras, "cameras"), function(entry)
    local position = arguments.read(entry, "a camera position", POSITION_RULES)
    check_settings(made, position.values)
    return position
  end)
  made.exports = made.exports and read_exports(made.exports)
  local steps = tables.map(listed(made.steps or {}, "steps"), function(step)
    return read_step(made, step)
  end)
  exercises.expect_distinct(steps)
  made.steps = steps[1] and steps or nil
  made.experiments = tables.map(listed(made.experiments, "experiments"), function(experiment)
    return read_experiment(made, experiment)
  end)
  if made.steps and made.experiments[1] then
    support.fail "a sketch takes `steps` or `experiments`, not both; a step has `try` for its buttons"
  end
  return setmetatable(made, { __metatable = "sketch" })
end

return sketch
