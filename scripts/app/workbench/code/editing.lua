-- The open sketch as something being edited. It lasts until another is opened, even while its pane is hidden.

local Document = require "app.workbench.documents.document"
local homes = require "app.workbench.documents.homes"
local keep_as_own = require "app.workbench.sharing.keeping"
local live = require "app.workbench.code.live"
local native = require "noisebox.native"
local own_sketches = require "app.own_sketches"
local published = require "app.published"
local STARTER = require "app.workbench.code.starter"
local tabs = require "app.workbench.code.tabs"

---@class app.Editing
---@field tabs app.Tab[]
---@field tab app.Tab The one that is shown.
---@field keep? fun() Makes it the user's own, if it came in a link. That takes the place of saving.
---@field is_open? boolean The pane is shown.
---@field shows_original? boolean Bundled files are shown and run in place of the user's copies.
---@field is_trial? boolean The text is run without letting it write.
---@field is_asked? boolean The user has asked for the coming run.
---@field held? "crash"|"terminal" Why the text is not run until it is changed or asked for.
---@field set_values table<string, app.SetValue>
---@field has_news? boolean The pane has changed with no event.
---@field takes_options? boolean The command line's settings have yet to be applied.
---@field changed_at? number The `nb.clock()` of the last change, until that is run.
---@field awaits_load? boolean The script's state is being renewed for the changed text.
---@field is_settled? boolean The last run has given a frame or a fault.
---@field is_repeat? boolean The coming run is only for the margin's sake.
---@field held_back? boolean It has tried to write.
---@field writes_held? boolean The same as the pane shows it, which is steady from one run to the next; so is `printed`.
---@field printed? table[]
---@field fault? app.Fault
---@field has_syntax_error? boolean The fault is that, and the sketch that runs is of an earlier text.
---@field trouble? app.Trouble The one that `fault` was made from, if `is_marked`.
---@field is_marked? boolean
---@field seeks_fault? boolean The caret is to go to the first outcome's fault.
---@field steps app.StepsTurn
local Editing = {}
Editing.__index = Editing

---@return boolean
function Editing:is_unsaved()
  for _, tab in ipairs(self.tabs) do
    if tab.document:is_unsaved() then return true end
  end
  return false
end

---Whether what runs is the user's changed copy of a bundled sketch.
---@return boolean
function Editing:is_copy()
  for _, tab in ipairs(self.tabs) do
    if tab.original and tabs.editor(self, tab).buffer:text() ~= tab.document.starter then return true end
  end
  return false
end

---@param title string The sketch's own.
---@return string
function Editing:title(title)
  if self.keep then return title .. " (shared)" end
  return title .. (self:is_copy() and " (your copy)" or "")
end

---A script's text: as it is in the editor, or else in its file.
---@param path string
---@return string
function Editing:text_of(path)
  local tab = tabs.find(self, path)
  return tab and tabs.editor(self, tab).buffer:text() or native.read(path)
end

---@return boolean
function Editing:take_news()
  local has_news = self.has_news or false
  self.has_news = nil
  return has_news
end

---An error that is marked in the code leaves the last good picture in plain sight.
---@param session app.Session
---@return app.Trouble?
function Editing:trouble_over_picture(session)
  local fault = self.fault
  if not fault then return nil end
  local is_marked = self.is_open and fault.tab and session.picture.image and not fault.trouble.stopped
  if fault.tab then
    fault.trouble.line, fault.trouble.source = fault.line, not self.is_open and self:text_of(fault.tab.path)
  end
  return not is_marked and fault.trouble or nil
end

---Saves the file that is shown. As after a save in any other editor, the sketch is then run for real.
function Editing:save()
  if self.keep then
    self.keep()
  elseif self.tab.document:save() and not self:is_unsaved() then
    live.run(self, true)
  end
end

---@param tab? app.Tab By default the present one.
function Editing:focus(tab)
  self.tab = tab or self.tab
  tabs.editor(self):focus()
end

function Editing:go_to_fault()
  local fault = self.fault
  if not (fault and fault.tab) then return end
  self:focus(fault.tab)
  tabs.editor(self):go_to(fault.line)
end

---@param shown boolean
function Editing:show_original(shown)
  self.shows_original = shown
  live.run(self)
  self:focus()
end

---@param session app.Session
function Editing:close(session)
  for _, tab in ipairs(self.tabs) do
    session.documents:close(tab.document)
  end
  session.editing, session.feedback.is_quiet = nil, nil
end

---Puts the caret where the open step's title is written.
---@param session app.Session
---@param tab app.Tab
local function go_to_step(session, tab)
  local steps = session.sketch and session.sketch.steps
  local step = steps and session.settings.step > 1 and steps[session.settings.step]
  if not (step and step.title) then return end
  for number, line in ipairs(tab.document.buffer.lines) do
    if line:find('"' .. step.title .. '"', 1, true) then
      tab.editor:go_to(number)
      return
    end
  end
end

---@param session app.Session
---@return app.Editing?
---@return string? problem
local function begin(session)
  local self = setmetatable({ tabs = {}, set_values = {}, seeks_fault = true }, Editing)
  self.steps = { next_at = 0 }
  local path = session.target.path
  if published.is_sealed(path) then
    return nil, "This lesson's code is not shown, since it holds the solutions."
  end
  self.keep = session.target.guest and function()
    keep_as_own(session)
  end
  local tab, problem = tabs.open(session, self, path, STARTER)
  if not tab then return nil, problem end
  local document = tab.document
  if not (tab.original or self.keep or document.stored or document:is_unsaved()) then
    document.starter = nil
    document:save()
  end
  self.tab = tab
  tabs.open_required(session, self)
  go_to_step(session, tab)
  for _, each in ipairs(self.tabs) do
    self.held = self.held or each.document.was_running and "crash" or nil
  end
  if session.loading == "needed" then
    self.is_trial = true
  elseif (self:is_unsaved() or self:is_copy()) and not self.held then
    live.run(self)
  elseif not self.held and session.loading ~= "failed" then
    live.run_again(self)
  end
  return self
end

---Shows the code pane, with the cursor in it. If there is no file, a new sketch is made.
---@param session app.Session
function Editing.show(session)
  local editing, problem = session.editing, nil
  if not editing then
    editing, problem = begin(session)
  end
  if not editing then
    session.feedback:say(assert(problem), true)
    return
  end
  session.editing, session.opening_until, editing.is_open = editing, nil, true
  session.crosshair, session.feedback.message = nil, nil
  editing:focus()
end

---For `noisebox edit`.
---@param session app.Session
function Editing.start(session)
  Editing.show(session)
  if session.editing then session.editing.takes_options = true end
end

---Tells the user that the file which is being run has changes that they did not save.
---@param session app.Session
function Editing.mention_draft(session)
  local home = homes.file(session.target.path)
  if own_sketches.copy_of(session.target.path) or not Document.latest_draft(home) then return end
  session.feedback:say(
    ("%s has unsaved changes from before. Edit (Ctrl+U) brings them back."):format(home.name)
  )
end

---Scripts cannot read the user's own sketches, so one of those only runs from the editor.
---@param session app.Session
function Editing.follow_opening(session)
  if not session.target then return end
  if session.target.guest then
    session.editing = begin(session) -- unseen, but with whatever the user has changed in it before
  elseif own_sketches.name_of(session.target.path) then
    Editing.show(session)
  else
    Editing.mention_draft(session)
  end
end

---@param session app.Session
function Editing.toggle(session)
  if session.editing and session.editing.is_open then
    session.editing.is_open, session.ui.focus = false, nil
  else
    Editing.show(session)
    if session.editing and session.feedback.trouble then session.editing:go_to_fault() end
  end
end

return Editing
