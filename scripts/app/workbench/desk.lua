-- The workbench's state: what is open, and what outlives a reload. The panes only show it and call its methods, of
-- which desk_settings.lua and desk_messages.lua hold the rest.

local Picture = require "app.workbench.picture"
local host = require "app.host"
local native = require "noisebox.native"
local tables = require "noisebox.tables"
local ui = require "noisebox.ui"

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

---@class app.Desk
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
local Desk = {}
Desk.__index = Desk

---@param state table Whatever was kept, to be completed.
---@return app.Desk
function Desk.new(state)
  local blank = { speed = 1, history = { at = 0 }, open = {}, shown = {}, unfinished = {} }
  local self = { state = tables.merged(blank, state), ui = ui.new(), picture = Picture.new(), printed = {} }
  return setmetatable(self, Desk)
end

---Stores the state for whatever Lua state comes next. Called before anything that may have to be stopped.
function Desk:keep()
  self.state.scrolled = self.ui:scrolled()
  host.keep { workbench = self.next_state or self.state }
end

---Carries on after a stop, or tries again after an error.
function Desk:resume()
  self.trouble, self.picture.stale, self.state.paused = nil, true, nil
  self.restarting = not self.player
end

---@param name? string
function Desk:show_dialog(name)
  self.state.dialog, self.ui.focus, self.ui.active = name, nil, nil
end

---@param browsing? boolean Default true.
function Desk:browse(browsing)
  self.state.browsing = browsing ~= false or not self.state.path
  self:show_dialog(nil)
end

---Opens another file or folder in a fresh Lua state.
---@param path string
---@param keep_settings? boolean
function Desk:open(path, keep_settings)
  local old = self.state
  local new = { shown = old.shown, folder = old.folder, unfinished = old.unfinished, path = path }
  if native.support.kind(path) == "folder" then
    new = { shown = old.shown, folder = path, browsing = true }
  end
  new.message = keep_settings and self.message and self.message.text or nil
  self.next_state = keep_settings and tables.merged(old, new) or new
  self.next_state.dialog, self.restarting = nil, true
end

return Desk
