-- What nb.load gives: another script's sketch, to build or draw at any parameters.
local Player = require "noisebox.sketch.player"
local arguments = require "noisebox.core.arguments"
local catalog = require "noisebox.sketch.catalog"
local sketches = require "noisebox.sketch.sketch"
local source = require "noisebox.sketch.source"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

---@class nb.MomentOptions
---@field preset? string The name of one of its presets, applied before the overrides.
---@field step? integer A lesson's step, from 1.
---@field time? number Seconds; default 0.

---@class nb.RenderOptions: nb.MomentOptions
---@field size? integer|integer[] In pixels; by default the sketch's own, or 1280 x 720.

---Another script's sketch.
---@class nb.Loaded
---@field title string
---@field params nb.Param[]
---@field presets nb.Preset[]
---@field experiments nb.Experiment[]
---@field steps? nb.Step[]
---@field private sketch nb.Sketch
local Loaded = {}

local MOMENT_RULES = {
  preset = { type = "string" },
  step = { type = "integer" },
  time = { type = "number" },
}
local RENDER_RULES = tables.merged(MOMENT_RULES, { size = { type = "integer|table" } })

---@param loaded any
---@param overrides any
---@param moment nb.MomentOptions
---@return Player
local function play(loaded, overrides, moment)
  if getmetatable(loaded) ~= "loaded" then
    support.fail "call it with a colon, as in nb.load(name):build{ ... }"
  end
  local player = Player.new(loaded.sketch)
  if moment.step then player:open_step(moment.step) end
  if moment.preset then player:apply_preset(sketches.preset(loaded.sketch.presets, moment.preset)) end
  player:apply(arguments.expect(overrides, "the parameters", { type = "table", default = {} }))
  player:seek(moment.time or player.time)
  return player
end

---Calls a player's method, and leaves the caller's `math.random` as it was.
---@param method function
---@param ... any
---@return any
local function aside(method, ...)
  local callers_state = support.random_state()
  local result = method(...)
  support.random_state(callers_state)
  return result
end

---Builds a fresh model.
---@param overrides? table<string, any> Parameters, over the defaults.
---@param moment? nb.MomentOptions
---@return any model
function Loaded:build(overrides, moment)
  return aside(Player.model, play(self, overrides, arguments.read(moment, "build", MOMENT_RULES)))
end

---Draws one frame, as `noisebox render` would.
---@param overrides? table<string, any> Parameters, over the defaults.
---@param options? nb.RenderOptions
---@return nb.Image
function Loaded:render(overrides, options)
  local chosen = arguments.read(options, "render", RENDER_RULES)
  return aside(Player.picture, play(self, overrides, chosen), chosen.size and sketches.read_size(chosen.size))
end

local METATABLE = { __index = tables.merged(Loaded), __metatable = "loaded" }
for name, method in pairs(Loaded) do
  METATABLE.__index[name] = support.traced(method)
end

---@param target string
---@return nb.Loaded
return function(target)
  local path = catalog.locate(arguments.expect(target, "the target", "string"), support.find)
  local sketch = source.sketch_of(source.load(path))
  return setmetatable({
    sketch = sketch,
    title = sketch.title,
    params = sketch.params,
    presets = sketch.presets,
    experiments = sketch.experiments,
    steps = sketch.steps,
  }, METATABLE)
end
