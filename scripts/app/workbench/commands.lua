-- What the workbench can be told to do: one list gives the top bar's buttons, the keys and the key list.

local Editing = require "app.workbench.code.editing"
local camera = require "app.workbench.state.camera"
local clock = require "app.workbench.state.clock"
local crosshair = require "app.workbench.panes.crosshair"
local drawer = require "app.workbench.code.drawer"
local host = require "app.host"
local lesson = require "app.workbench.panes.lesson"
local notices = require "app.workbench.page.notices"
local opening = require "app.workbench.sharing.opening"
local outputs = require "app.workbench.outputs"
local published = require "app.published"
local tables = require "noisebox.core.tables"

local commands = {}

---@class app.Command
---@field about string
---@field keys? string As the key list shows them.
---@field chords? string[] What `ui:key` calls them, or a character that is typed.
---@field run? fun(session: app.Session, number: integer) Given which of the chords was pressed.
---@field needs? "sketch"|"script"|"target"

---@param name string
---@return fun(session: app.Session)
local function opens(name)
  return function(session)
    session:show_dialog(name)
  end
end

---@param body fun(session: app.Session)
---@return fun(session: app.Session)
local function reporting(body)
  return function(session)
    session.feedback:say_if_fails(body, session)
  end
end

---@param session app.Session
local function share(session)
  require("app.workbench.dialogs.share").open(session)
end

---@param body fun(session: app.Session, by: integer)
---@return fun(session: app.Session, number: integer)
local function back_or_on(body)
  return function(session, number)
    body(session, number == 1 and -1 or 1)
  end
end

---@param part string
---@return fun(session: app.Session)
local function shows(part)
  return function(session)
    if not drawer.toggle(session, part) then session.panes[part] = not session.layout[part] end
  end
end

local function undo_or_redo(session, by)
  session:undo_or_redo(by)
end

local function browse(session)
  session:browse(not session.browsing)
end

local function reset_camera(session)
  session.settings:set(session.settings:camera_at {})
end

local function reset_all(session)
  session.settings:reset()
end

---@param about string
---@param key string Pressed with Ctrl.
---@param run fun(session: app.Session, number: integer)
---@param needs? "sketch"|"script"|"target"
---@return app.Command
local function with_ctrl(about, key, run, needs)
  return {
    about = about,
    keys = "Ctrl+" .. key:gsub("%f[%a]%a", string.upper),
    chords = { "ctrl+" .. key },
    run = run,
    needs = needs,
  }
end

---@type table<string, app.Command>
commands.NAMED = {
  browse = with_ctrl("Browse the lessons and examples", "o", browse),
  edit = with_ctrl("Show or hide the code", "u", Editing.toggle, "script"),
  save = with_ctrl("Save the picture", "s", reporting(outputs.save_picture), "sketch"),
  record = with_ctrl("Record a GIF or frames", "r", opens "record", "sketch"),
  export = with_ctrl("Export heights, meshes or code", "e", opens "export", "sketch"),
  copy = with_ctrl("Copy as a command line", "c", reporting(outputs.copy_command), "sketch"),
  share = with_ctrl("Share it as a link", "shift+s", reporting(share), "target"),
  paste = with_ctrl("Open a copied link", "v", reporting(opening.paste)),
  panel = with_ctrl("Show or hide the controls", "p", shows "panel"),
  charts = with_ctrl("Show or hide the charts", "g", shows "charts"),
  keys = { about = "This list", keys = "?  or  F1", chords = { "?", "f1" }, run = opens "keys" },
}
local NAMED = commands.NAMED
local QUIT = { about = "Quit", keys = "Ctrl+Q" }

if host.page then
  NAMED.record.keys, QUIT.keys = nil, nil -- a browser keeps both for itself
  NAMED.open_file =
    { about = "Open a script, a heightmap or a mesh, as dropping it here does", run = notices.choose_file }
  NAMED.download_work =
    { about = "Your sketches, answers, progress and presets, as a zip", run = notices.download_work }
end

-- stylua: ignore
---@type table[] Each is a list of commands, with a title and perhaps the key list's second column.
commands.GROUPS = {
  { title = "Lessons",
    { about = "Step back, step on", keys = "B   N", chords = { "b", "n" }, run = back_or_on(lesson.turn_by_key) },
    { about = "Show the answer", keys = "A", chords = { "a" }, run = lesson.show_answer },
    with_ctrl("A hint for the exercise", "i", lesson.show_hint),
    NAMED.edit, NAMED.browse },
  { title = "Controls",
    { about = "Next, previous control", keys = "Tab   Shift+Tab" },
    { about = "Next pane", keys = "F6" },
    { about = "Press; type a value", keys = "Enter" },
    { about = "Nudge or choose; Shift for ten", keys = "←   →" },
    { about = "Reset a slider", keys = "Delete, right click" },
    with_ctrl("Reset everything", "0", reset_all, "sketch"),
    { about = "Undo, redo", keys = "Ctrl+Z   Ctrl+Y", chords = { "ctrl+z", "ctrl+y", "ctrl+shift+z" },
      run = back_or_on(undo_or_redo) } },
  { title = "Playback",
    { about = "Play or pause", keys = "Space", chords = { "space" }, run = clock.toggle },
    { about = "One frame back, one on", keys = ",   .", chords = { ",", "." }, run = back_or_on(clock.step) },
    { about = "Slower, faster", keys = "[   ]", chords = { "[", "]" }, run = back_or_on(clock.change_speed) } },
  { title = "The picture", column = 2,
    { about = "Probe or drag, with arrows and Enter", keys = "P", chords = { "p" }, run = crosshair.bring,
      needs = "sketch" },
    { about = "Orbit", keys = "drag, arrows" },
    { about = "Pan", keys = "with Shift, right drag" },
    { about = "Zoom", keys = "wheel,  -   +", chords = { "-", "+", "=" }, run = back_or_on(camera.zoom) },
    { about = "Reset the camera", keys = "0", chords = { "0" }, run = reset_camera, needs = "sketch" } },
  { title = "Taking it away", column = 2, NAMED.save, NAMED.record, NAMED.export, NAMED.copy, NAMED.share,
    NAMED.paste },
  { title = "The window", column = 2,
    NAMED.panel,
    NAMED.charts,
    { about = "Stop long work; close a box", keys = "Esc" },
    NAMED.keys,
    QUIT },
}

---@param session app.Session
---@param command app.Command
---@return boolean
function commands.is_available(session, command)
  if
    session.is_embedded
    and tables.find(tables.names(NAMED), function(name)
      return NAMED[name] == command
    end)
  then
    return false
  end
  if not command.needs then return true end
  if session.browsing then return false end
  if command.needs == "script" then
    return session.target ~= nil
      and (session.sketch or { is_script = true }).is_script
      and not published.is_sealed(session.target.path)
  end
  return session[command.needs] ~= nil
end

---Punctuation is matched as typed text, since where it lies differs from one keyboard to another. A key that types
---a letter of another alphabet stands for what is also printed on it, since Russian, for one, has no brackets.
---@param ui nb.Ui
---@param chord string
---@return boolean
local function is_pressed(ui, chord)
  local event = ui.event
  if not chord:find("^[%p%d]$") then return ui:key(chord) end
  if not event or event.type ~= "text" then return false end
  return chord == (event.text:find "[\128-\255]" and ui:remember("shortcuts").plain_key or event.text)
end

---Runs the command of a key that no widget took.
---@param ui nb.Ui
---@param session app.Session
function commands.follow_keys(ui, session)
  local event = ui.event
  if event and event.type == "key" then ui:remember("shortcuts").plain_key = not event.shift and event.key end
  for _, group in ipairs(ui.event and commands.GROUPS or {}) do
    for _, command in ipairs(group) do
      local allowed = not session.browsing
        or command == NAMED.browse
        or command == NAMED.keys
        or command == NAMED.paste
      for number, chord in
        ipairs(allowed and commands.is_available(session, command) and command.chords or {})
      do
        if is_pressed(ui, chord) then command.run(session, number) end
      end
    end
  end
end

return commands
