-- Plays a sketch: holds its parameters and time, and builds, updates and draws it as they change.
local arguments = require "noisebox.core.arguments"
local draw_trail = require "noisebox.sketch.trail"
local drawing = require "noisebox.sketch.drawing"
local handles = require "noisebox.figure.handles"
local make_frame = require "noisebox.sketch.frame"
local native = require "noisebox.native"
local reads = require "noisebox.sketch.reads"
local sketches = require "noisebox.sketch.sketch"
local tables = require "noisebox.core.tables"
local support = native.support

---One build of a sketch, and the updates since.
---@class player.Run
---@field model any
---@field log reads.Log What `build` read.
---@field history reads.Log What `update`, and a `draw` that leaves trails, have read.
---@field tick integer Updates so far.
---@field seed integer For `math.random` in each frame.
---@field trail? nb.Image
---@field trail_length? integer How many frames are on it.

---@class Player
---@field sketch nb.Sketch
---@field target? Source The script that it came from.
---@field values table<string, any>
---@field stand_in? fun(name: string): any What the sketch is given for a parameter, if not its value.
---@field time number
---@field fps number
---@field step? integer
---@field keeps_secrets? boolean The learner has yet to guess. Only the workbench, where one can, sets it.
---@field exercise? exercise.View Of the open step.
---@field shown any What `show.draw` said of the last frame.
---@field source reads.Source
---@field run? player.Run
---@field fit drawing.Fit Where the sketch lay in the last frame.
---@field pointer? nb.Pointer
---@field reads_time? boolean Whether the last `draw` did.
---@field reads_pointer? boolean
---@field package handles? handles.Placed[] Those of the last frame, if it was a `figure`.
---@field package held? handles.Placed The one that is being dragged.
---@field package read table<string, boolean>
local Player = {}
Player.__index = Player

local DEFAULT_FPS = 60
-- index / fps * fps can fall just short of the index.
local ROUNDING = 1e-6

---@param sketch nb.Sketch
---@return Player
function Player.new(sketch)
  local self = setmetatable({ sketch = sketch, time = 0, fps = sketch.fps or DEFAULT_FPS }, Player)
  self.fit, self.read = { x = 0, y = 0, scale = 1 }, {}
  self.source = {
    names = tables.names(sketch.param),
    get = function(name)
      if name == "time" then return self.time end
      if name == "phase" then return self:phase_at(self.time) end
      self.read[sketches.declaration(sketch, name).name] = true
      return self.stand_in and self.stand_in(name) or self.values[name]
    end,
  }
  self:reset()
  if sketch.steps then self:open_step(1) end
  return self
end

---Another player with the same settings and time, which builds for itself.
---@return Player
function Player:copy()
  local other = Player.new(self.sketch)
  other.target, other.step, other.time, other.values =
    self.target, self.step, self.time, tables.merged(self.values)
  return other
end

---Puts every parameter back to its default.
function Player:reset()
  self.values = {}
  for _, declared in ipairs(self.sketch.params) do
    self.values[declared.name] = declared.default
  end
end

---@param name string
---@param value any
function Player:set(name, value)
  local checked = sketches.checked(self.sketch, name, value)
  self.values[name] = checked
end

---@param settings? table<string, any>
function Player:apply(settings)
  for name, value in pairs(sketches.settings(settings)) do
    self:set(name, value)
  end
end

---Applies a preset, and goes to its step and time if it has them.
---@param preset nb.Preset
function Player:apply_preset(preset)
  if preset.step then
    self:open_step(preset.step)
    self:reset() -- it was saved with the step's settings in it
  end
  self:apply(preset.values)
  self:seek(preset.time or self.time)
end

---The values that differ from the defaults.
---@return table<string, any>
function Player:changed()
  local changed = {}
  for name, declared in pairs(self.sketch.param) do
    if self.values[name] ~= declared.default then changed[name] = self.values[name] end
  end
  return changed
end

---Whether the sketch has read a parameter since its step opened.
---@param name string
---@return boolean
function Player:has_read(name)
  return self.read[name] == true
end

---@param number integer From 1.
function Player:open_step(number)
  local steps = self.sketch.steps or {}
  if #steps == 0 then support.fail "this sketch has no steps" end
  self.step = arguments.expect(number, "the step", { type = "integer", min = 1, max = #steps })
  self.time, self.run, self.read = 0, nil, {}
  self.handles, self.held = nil, nil
  local exercise = steps[self.step].exercise
  self.exercise = exercise and require("noisebox.check.exercise.view").new(exercise)
  self:reset()
  self:apply(steps[self.step].set)
end

---The sketch, with the open step's `build`, and its `draw` or `figure`, in place of its own.
---@return nb.Sketch
function Player:acting()
  local step = self.step and self.sketch.steps[self.step]
  if not step then return self.sketch end
  local acting = tables.merged(self.sketch, { build = step.build })
  if step.draw or step.figure then
    acting.draw, acting.figure = step.draw, step.figure
  end
  return acting
end

---@param seconds number
function Player:seek(seconds)
  self.time = arguments.expect(seconds, "the time", { type = "number", min = 0, max = 1e9 })
end

---@param time number
---@return number
function Player:phase_at(time)
  local phase = self.sketch.duration and time / self.sketch.duration % 1 or 0
  return phase < 1 - 1e-12 and phase or 0
end

---@return integer
function Player:index()
  return math.floor(self.time * self.fps + ROUNDING)
end

---Whether a frame depends on those before it, so that going back means replaying.
---@return boolean
function Player:is_stateful()
  return self.sketch.update ~= nil or not self.sketch.clear
end

---Whether the last frame would have been different at another time.
---@return boolean
function Player:is_animated()
  local built = self.run and self.run.log.seen or {}
  return self:is_stateful() or self.reads_time or (built.time or built.phase) ~= nil
end

---@param index integer
---@return boolean
function Player:can_go_on_to(index)
  local run = self.run
  if not run or not reads.unchanged(run.log, self.source) then return false end
  if not self:is_stateful() then return true end
  -- What the user did by hand cannot be replayed, so there a change applies from now on.
  local by_hand = self.sketch.input ~= nil or self.reads_pointer == true
  return index >= run.tick and (by_hand or reads.unchanged(run.history, self.source))
end

---Whether a changed parameter makes the next frame replay the sketch from time 0.
---@return boolean
function Player:must_replay()
  local index = self:index()
  return self.run ~= nil and self:is_stateful() and index >= self.run.tick and not self:can_go_on_to(index)
end

---Runs one of the sketch's own functions. A PNG that it saves records this player's sketch and parameters.
---@param body function
---@param ... any
---@return any ...
function Player:call(body, ...)
  return support.with_origin(self.target and self, body, ...)
end

function Player:build()
  self.run = nil
  local log, model = reads.new(self.source), nil
  support.random_state(self.sketch.random_state)
  local build = self:acting().build
  if build then model = self:call(build, log.view) end
  self.run = { model = model, log = log, history = reads.new(self.source), tick = 0, seed = math.random(0) }
end

---@param index integer
function Player:update_to(index)
  local run, update = assert(self.run), self.sketch.update
  while update and run.tick < index do
    local tick = run.tick + 1
    local frame = make_frame(self, tick / self.fps, tick, run.history, 1)
    self.run = nil -- an error would leave the model half updated
    local model = self:call(update, run.model, 1 / self.fps, frame)
    if run.model == nil or native.type(model) == native.type(run.model) then run.model = model end
    self.run, run.tick = run, tick
  end
  run.tick = index
end

---Gives the model as it is now, building and updating only as needed.
---@return any model
---@return table p
function Player:model()
  local index = self:index()
  if not self:can_go_on_to(index) then self:build() end
  self:update_to(index)
  return self.run.model, reads.new(self.source).view
end

---@param canvas nb.Image
---@param time number
---@param index integer
---@param log reads.Log
function Player:draw_frame(canvas, time, index, log)
  local frame = make_frame(self, time, index, log, 0)
  local seeded = support.random_state()
  self.shown, self.handles = self:call(drawing.draw, canvas, self:acting(), self.fit, self.run.model, frame)
  -- Each frame has its own random numbers, so taking one is a way of reading the time.
  if support.random_state() ~= seeded then self.reads_time = true end
end

---@param point table A pointer or an event.
---@return any
function Player:within_sketch(point)
  local fit = self.fit
  return tables.merged(
    point,
    point.x and { x = (point.x - fit.x) / fit.scale, y = (point.y - fit.y) / fit.scale }
  )
end

---Fills the canvas with the present frame.
---@param canvas nb.Image
---@param pointer? nb.Pointer
function Player:draw(canvas, pointer)
  if self.exercise then
    self.shown, self.reads_time = nil, false
    canvas:clear(drawing.BACKGROUND)
    self.exercise:draw(canvas, canvas)
    return
  end
  self.fit, self.reads_time = drawing.fit(canvas, self.sketch.size), false
  self.pointer = pointer and self:within_sketch(pointer)
  if not self.sketch.clear then
    draw_trail(self, canvas)
    return
  end
  self:model()
  self:draw_frame(canvas, self.time, self:index(), reads.new(self.source))
end

---Draws the present frame into a new image: by default of the sketch's size, or that of the image that it shows.
---@param size? integer[] In real pixels.
---@param scale? number Real pixels to a logical one.
---@return nb.Image
function Player:picture(size, scale)
  size = size or self.exercise and drawing.DEFAULT_SIZE or self.sketch.size
  local acting = self:acting()
  if not (size or acting.draw or acting.figure) and native.type((self:model())) == "image" then
    return self:model():copy()
  end
  local width, height = table.unpack(size or drawing.DEFAULT_SIZE)
  local image = native.image.new(width, height, { scale = scale })
  self:draw(image)
  return image
end

---Whether events are of use to the open step. A figure may have handles, for all that is known before it is drawn.
---@return boolean
function Player:takes_input()
  if self.exercise then return false end
  if self.sketch.input then return true end
  return self:acting().figure ~= nil and (self.handles == nil or self.handles[1] ~= nil or self.held ~= nil)
end

---Takes hold of a handle, moves it or lets it go.
---@param event nb.Event In the sketch's own pixels.
---@return table<string, any>? settings
function Player:drag(event)
  local params = self.sketch.param
  if event.type == "press" then
    self.held = (event.button or "left") == "left" and handles.pressed(self.handles or {}, event, params)
      or nil
  elseif event.type == "release" then
    self.held = nil
  end
  if not (self.held and (event.type == "press" or event.type == "move")) then return nil end
  return drawing.blaming(support.place(self.held.drag or self:acting().figure), function()
    local settings = self:call(handles.dragged, self.held, event, params)
    self:apply(settings)
    return settings
  end)
end

---Gives an event to the figure's handles, or else to the sketch's `input`, and sets the parameters that they ask for.
---@param event nb.Event
---@return table<string, any>? settings
function Player:input(event)
  event = self:within_sketch(event)
  local dragged = self:drag(event)
  if dragged or not self.sketch.input then return dragged end
  local settings = self:call(self.sketch.input, event, self:model())
  if type(settings) ~= "table" then return nil end
  drawing.blaming(support.place(self.sketch.input), self.apply, self, settings)
  return settings
end

return Player
