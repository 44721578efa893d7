-- All that the workbench knows: what is open, and how the window is arranged. None of it is in the script's Lua state,
-- so no error, endless loop or limit there can lose any of it.

local Course = require "app.workbench.course"
local Documents = require "app.workbench.documents"
local Editing = require "app.workbench.code.editing"
local Feedback = require "app.workbench.state.feedback"
local Picture = require "app.workbench.state.picture"
local Settings = require "app.workbench.state.settings"
local guests = require "app.sharing.guest"
local history = require "app.workbench.state.history"
local host = require "app.host"
local native = require "noisebox.native"
local parameters = require "app.workbench.code.parameters"
local paths = require "noisebox.core.paths"
local ui = require "noisebox.ui"

local OPENING_PATIENCE = 1 -- seconds for which events wait for the first frame of what has been opened

---How a file was left.
---@class app.Bookmark
---@field snapshot app.Snapshot
---@field time number
---@field is_from_link? boolean

---@class app.Session
---@field client app.Client
---@field feedback app.Feedback
---@field ui nb.Ui
---@field inbox table[] The events that have yet to be acted on.
---@field layout app.Layout
---@field target { name: string, path: string, guest: sharing.Guest? } The open script or data file, if any.
---@field loading "needed"|"under way"|"done"|"failed" Of the target, in the script's present Lua state.
---@field opening_until? number The `nb.clock()` until which events wait for it to show.
---@field sketch app.Outline As it last loaded; nil if it never has.
---@field settings app.Settings Nil likewise.
---@field picture app.Picture
---@field history app.History
---@field left table<string, app.Bookmark> By path, for each file that has been open.
---@field folder? string What the browser shows, if not the bundled scripts.
---@field browsing? boolean
---@field lists_code_keys? boolean Which page the key list shows.
---@field dialog? string
---@field documents app.Documents
---@field course app.Course
---@field site? string The page's address, in a browser.
---@field is_embedded? boolean In another page's iframe.
---@field arrival? app.Arrival
---@field link_problem? string
---@field sharing? app.Sharing
---@field handing_in? app.HandingIn
---@field editing? app.Editing Once the open sketch has been in the editor.
---@field code_share? number How much of the window's width the user has given the code.
---@field renaming? app.Home
---@field drawer? string|false The pane that they have chosen to see under the picture, or none.
---@field sections table<string, boolean> The panel's sections that the user has opened or closed.
---@field panes table<string, boolean> The same for the panel and the charts.
---@field speed number
---@field unfolded? string What has just been opened, and is to be scrolled into view: a section's title, or "answer".
---@field crosshair? { x: number, y: number, down?: boolean }
---@field is_turning? boolean The drag that is under way moves the camera.
---@field dragged_pane? string The one that holds the widget which is being dragged.
---@field is_gradual? boolean The last event was one of a run of small changes, which undo as one.
---@field clock app.Clock
---@field measured? app.Measured
---@field model_check? app.ModelCheck
---@field recording? app.RecordingProgress
---@field exporting? app.Exporting
---@field cards? app.CardSection[]
---@field saved_presets? nb.Preset[]
local Session = {}
Session.__index = Session

---@param client app.Client
---@return app.Session
function Session.new(client)
  local self =
    setmetatable({ client = client, feedback = Feedback.new(), ui = ui.new(), inbox = {} }, Session)
  self.left, self.sections, self.panes, self.speed, self.clock = {}, {}, {}, 1, {}
  self.documents, self.course = Documents.new(), Course.new(self.feedback)
  self:set_target(nil)
  return self
end

---Starts afresh on a file, which has yet to be loaded.
---@param path? string
function Session:set_target(path)
  self.target = path and { name = paths.stem(path), path = path, guest = guests.at(path) } --[[@as table]]
  self.sketch, self.settings, self.picture, self.history = nil, nil, Picture.new(), { at = 0 }
  self.loading, self.feedback.trouble, self.saved_presets = path and "needed" or "failed", nil, nil
  self.opening_until = path and native.clock() + OPENING_PATIENCE
  self.browsing, self.sections, self.speed, self.crosshair = not path, {}, 1, nil
  self:show_dialog(nil)
end

---Takes a sketch that has just loaded, and gives it whatever settings it had before.
---@param sketch app.Outline
function Session:adopt(sketch)
  local before, bookmark = self.settings, self:bookmark() or self.left[self.target.path]
  for _, param in ipairs(sketch.params) do
    sketch.param[param.name] = param
  end
  self.sketch, self.settings, self.loading = sketch, Settings.new(sketch), "done"
  self.picture.stale, self.picture.opening = true, nil
  self.measured, self.model_check, self.exporting = nil, nil, nil
  if self.recording and self.dialog == "record" and not self.recording.is_cancelled then
    self.feedback:say("The recording was stopped.", true) -- between two of its jobs, so that neither said so
  end
  self.recording = nil
  if bookmark then self:go_to(bookmark) end
  if before then
    if self.editing then parameters.carry(self.editing.set_values, before, self.settings) end
    self.settings.paused, self.settings.answered = before.paused, before.answered
  end
end

---A link holds a time only if it was made while paused.
---@param bookmark app.Bookmark
function Session:go_to(bookmark)
  local snapshot = bookmark.snapshot
  if bookmark.is_from_link then
    snapshot = { step = snapshot.step, values = guests.portable(snapshot.values, self.sketch.param) }
  end
  self.settings:restore(snapshot)
  self.settings:seek(bookmark.time)
  if bookmark.is_from_link and bookmark.time > 0 then self.settings.paused = true end
end

---@return app.Bookmark?
function Session:bookmark()
  return self.settings and { snapshot = self.settings:snapshot(), time = self.settings.time }
end

---Ends the script's Lua state, and with it whatever it is doing.
---@param reason "reload"|"escape"
function Session:stop_script(reason)
  self.client:expect_restart()
  host.stop_script(reason)
end

---Opens another file or folder, as it was left.
---@param path? string With none, the open one is only closed.
---@param keep_settings? boolean For a copy of the open script.
function Session:open(path, keep_settings)
  if self.settings then self.left[self.target.path] = self:bookmark() end
  if self.editing then self.editing:close(self) end
  if path and keep_settings then
    self.target, self.saved_presets = { name = paths.stem(path), path = path }, nil
    self:show_dialog(nil)
  else
    local is_folder = path and native.support.kind(path) == "folder"
    self.folder = is_folder and path or self.folder
    self:set_target(not is_folder and path or nil)
    self.ui.memory, self.feedback.message = {}, nil
  end
  self.client:drop_queue()
  self.client:abandon() -- its reply would be about the wrong sketch
  self:stop_script "reload"
  Editing.follow_opening(self)
end

---Opens a script in the editor. If there is no such file, a new sketch is made.
---@param path string
function Session:edit(path)
  if self.editing and self.target.path == path then
    self:browse(false)
  else
    self:open(path)
  end
  Editing.show(self)
end

---What pictures and files call the open sketch. The user's copy of a bundled one does not pass for that.
---@return string
function Session:sketch_name()
  if self.target.guest then return self.target.guest.name end
  return (self.editing and self.editing:is_copy() and "my-" or "") .. self.target.name
end

---Whether the sketch can be asked to run.
---@return boolean
function Session:is_ready()
  return self.loading == "done" and not (self.feedback.trouble and self.feedback.trouble.stopped)
end

---Carries on after a stop, or tries again after an error.
function Session:resume()
  self.feedback.trouble, self.picture.stale = nil, true
  if self.settings then self.settings.paused = nil end
  if self.loading == "failed" then self:stop_script "reload" end
end

---@param name? string
function Session:show_dialog(name)
  local closes = self.dialog and not name
  self.lists_code_keys = self.ui.typing == true
  self.dialog, self.ui.focus, self.ui.active, self.handing_in = name, nil, nil, nil
  if closes then self:focus_code() end
end

---Gives the keys back to whichever editor is shown.
function Session:focus_code()
  if self.editing and self.editing.is_open then self.editing:focus() end
  if self.course.exercise then self.course.exercise.editor:focus() end
end

---@param browsing? boolean Default true.
function Session:browse(browsing)
  self.browsing = browsing ~= false or not self.target
  if self.editing and self.browsing then self.cards = nil end -- one of them shows the text as it was
  self:show_dialog(nil)
  if not self.browsing then self:focus_code() end
end

---Whether Esc has something to close.
---@return boolean
function Session:has_box_open()
  return self.dialog ~= nil or self.browsing or self.ui.typing and self.ui.focus ~= nil or false
end

---Makes the present settings one step of the history, unless a drag is still changing them.
function Session:commit()
  if not self.settings or self.ui.active or self.client:has("ends_drag", true) then return end
  history.record(self.history, self.settings:snapshot(), self.is_gradual and native.clock() or nil)
end

---@param by 1|-1 Redoes or undoes.
function Session:undo_or_redo(by)
  if not self.settings then return end
  history.record(self.history, self.settings:snapshot()) -- a drag may have held it back
  local snapshot = history.move(self.history, by)
  if snapshot then self.settings:restore(snapshot) end
end

return Session
