-- The workbench's state, and every way of changing it. The panes only show it and call these.

local Picture = require "app.workbench.picture"
local history = require "app.workbench.history"
local host = require "app.host"
local native = require "noisebox.native"
local tables = require "noisebox.tables"
local ui = require "noisebox.ui"
local values = require "noisebox.values"

local MESSAGE_SECONDS = 5

---What outlives a reload. It holds plain data only.
---@class app.Kept
---@field path? string Of the script or data file.
---@field folder? string What the browser shows, if not the bundled scripts.
---@field browsing? boolean
---@field snapshot? app.Snapshot
---@field time? number
---@field paused? boolean
---@field speed number
---@field answered? boolean
---@field history app.History
---@field open table<string, boolean> The panel's sections that the user has opened or closed.
---@field shown table<string, boolean> The same for the panel and the charts.
---@field dialog? string
---@field stage? integer[] Where the picture lay in the window, in logical pixels.
---@field scrolled? table<string, number>
---@field loading? string The file that was being run, which a stop must not run again.
---@field unfinished table<string, boolean> The files whose thumbnails were stopped.
---@field message? string For the next state to show.

---@class app.Trouble
---@field message string
---@field stopped? boolean By Esc or a limit, and not to be run again unasked.
---@field line? integer
---@field source? string|false

---@class app.Bench
---@field state app.Kept
---@field ui nb.Ui
---@field player Player Nil if the script did not load.
---@field target { name: string, path: string }
---@field picture app.Picture
---@field trouble? app.Trouble
---@field printed table[]
---@field message? { text: string, ends: number, failed?: boolean }
---@field next_state? table What the next Lua state starts from, if it is to open something else.
---@field restarting? boolean
---@field [string] any What the panes keep for one Lua state.
local Bench = {}
Bench.__index = Bench

---@param state table Whatever was kept, to be completed.
---@return app.Bench
function Bench.new(state)
  local blank = { speed = 1, history = { at = 0 }, open = {}, shown = {}, unfinished = {} }
  local self = { state = tables.merged(blank, state), ui = ui.new(), picture = Picture.new(), printed = {} }
  return setmetatable(self, Bench)
end

---The value that a parameter has when the present step opens.
---@param param nb.Param
---@return any
function Bench:starting_value(param)
  local steps = self.player.sketch.steps
  local set = steps and steps[self.player.step].set or {}
  if set[param.name] == nil then return param.default end
  return set[param.name]
end

---@return app.Snapshot
function Bench:snapshot()
  local changed = {}
  for _, param in ipairs(self.player.sketch.params) do
    local value = self.player.values[param.name]
    if value ~= self:starting_value(param) then changed[param.name] = value == nil and "" or value end
  end
  return { step = self.player.step, values = changed }
end

---Takes whatever of a snapshot still fits the sketch, which may have been edited since.
---@param snapshot app.Snapshot
function Bench:restore(snapshot)
  local player, settings = self.player, {}
  local step = player.sketch.steps and math.min(snapshot.step or 1, #player.sketch.steps)
  if step and step ~= player.step then self:open_step(step) end
  for _, param in ipairs(player.sketch.params) do
    local kept = snapshot.values[param.name]
    local fits = kept ~= nil and not select(2, values.check(param, kept))
    settings[param.name] = self:starting_value(param)
    if fits then settings[param.name] = kept end
  end
  player:reset()
  self:set(settings)
end

---Goes back to the values that the step, or the sketch, starts with.
function Bench:reset()
  self:restore { step = self.player.step, values = {} }
end

---@param settings table<string, any>
function Bench:set(settings)
  self.player:apply(settings)
  self:touch()
end

---Notes that the parameters may have changed.
function Bench:touch()
  self.picture.stale, self.settings_text = true, nil
end

---@param settings table<string, any>
---@return boolean
function Bench:matches(settings)
  for name, value in pairs(settings) do
    if self.player.values[name] ~= value then return false end
  end
  return true
end

---A text that changes whenever a parameter does, other than the camera's.
---@return string
function Bench:settings()
  if not self.settings_text then
    local texts = {}
    for _, param in ipairs(self.player.sketch.params) do
      texts[#texts + 1] = param.group ~= "Camera" and values.format(param, self.player.values[param.name])
        or nil
    end
    self.settings_text = table.concat(texts, "\n")
  end
  return self.settings_text
end

---All the camera's parameters: these, over the defaults.
---@param position table<string, any>
---@return table<string, any>
function Bench:camera_at(position)
  local settings = {}
  for _, param in ipairs(self.player.sketch.params) do
    if param.group == "Camera" then settings[param.name] = param.default end
  end
  return tables.merged(settings, position)
end

---@param number integer
function Bench:open_step(number)
  self.player:open_step(number)
  self.state.answered, self.state.paused, self.picture.read = nil, nil, {}
  self:touch()
end

---@param seconds number
function Bench:seek(seconds)
  self.player:seek(seconds)
  self.picture.stale = true
end

---Makes the present settings one step of the history, unless a drag is still changing them.
---@param gradual? boolean They came from one of a run of small changes.
function Bench:commit(gradual)
  if not self.player then return end
  self.state.snapshot, self.state.time = self:snapshot(), self.player.time
  if not self.ui.active then
    history.record(self.state.history, self.state.snapshot, gradual and native.clock() or nil)
  end
end

---@param by 1|-1 Redoes or undoes.
function Bench:travel(by)
  local snapshot = self.player and history.move(self.state.history, by)
  if snapshot then self:restore(snapshot) end
end

---Stores the state for whatever Lua state comes next. Called before anything that may have to be stopped.
function Bench:keep()
  self.state.scrolled = self.ui:scrolled()
  host.keep { workbench = self.next_state or self.state }
end

---Runs a script's code. An error is shown over the picture.
---@param body function
---@param ... any
---@return boolean ok
function Bench:attempt(body, ...)
  local ok, problem = xpcall(body, native.support.explain, ...)
  if not ok then self:report { message = problem } end
  return ok
end

---@param trouble app.Trouble
function Bench:report(trouble)
  if self.trouble and self.trouble.message == trouble.message then return end
  host.write_error(("noisebox: %s\n"):format(trouble.message))
  self.trouble = trouble
end

---Sets the sketch aside until it is saved again.
---@param problem string
function Bench:give_up(problem)
  self.player, self.layout, self.state.dialog, self.ui.queue = nil, nil, nil, {}
  self:report { message = problem }
end

---Shows a message for a few seconds.
---@param text string
---@param failed? boolean
function Bench:show(text, failed)
  self.message = { text = text, failed = failed, ends = native.clock() + MESSAGE_SECONDS + #text / 40 }
end

---Shows a message, and prints it.
---@param text string
---@param failed? boolean
function Bench:say(text, failed)
  self:show(text, failed)
  local write = failed and host.write_error or host.write
  write((failed and "noisebox: %s\n" or "%s\n"):format(text))
end

---Does something that the user asked for. If it fails, a message says why.
---@param body function
---@param ... any
---@return boolean ok
function Bench:act(body, ...)
  local ok, problem = xpcall(body, native.support.explain, ...)
  if not ok then self:say(problem, true) end
  return ok
end

---Carries on after a stop, or tries again after an error.
function Bench:resume()
  self.trouble, self.picture.stale, self.state.paused = nil, true, nil
  self.restarting = not self.player
end

---@param name? string
function Bench:show_dialog(name)
  self.state.dialog, self.ui.focus, self.ui.active = name, nil, nil
end

---@param browsing? boolean Default true.
function Bench:browse(browsing)
  self.state.browsing = browsing ~= false or not self.state.path
  self:show_dialog(nil)
end

---Opens another file or folder in a fresh Lua state.
---@param path string
---@param keep_settings? boolean
function Bench:open(path, keep_settings)
  local old = self.state
  local new = { shown = old.shown, folder = old.folder, unfinished = old.unfinished, path = path }
  if native.support.kind(path) == "folder" then
    new = { shown = old.shown, folder = path, browsing = true }
  end
  new.message = keep_settings and self.message and self.message.text or nil
  self.next_state = keep_settings and tables.merged(old, new) or new
  self.next_state.dialog, self.restarting = nil, true
end

return Bench
