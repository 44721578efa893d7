-- Gives an editor the keys, the typed text and an input method's unfinished text.

local commands = require "app.workbench.editor.commands"
local keyboard = require "noisebox.ui.keyboard"
local menu = require "app.workbench.editor.menu"

local keys = {}

-- stylua: ignore
---The editor's part of the key list.
keys.GROUPS = {
  { title = "Moving in code",
    { about = "Select", keys = "Shift with any move" },
    { about = "By words", keys = "Ctrl+←   Ctrl+→" },
    { about = "Start, end of the file", keys = "Ctrl+Home   Ctrl+End" },
    { about = "To the matching bracket or end", keys = "Ctrl+B" },
    { about = "To a line by its number", keys = "Ctrl+G" },
    { about = "Select the line, all", keys = "Ctrl+L   Ctrl+A" },
    { about = "Find, replace", keys = "Ctrl+F   Ctrl+H" },
    { about = "Next, previous match", keys = "F3   Shift+F3" },
    { about = "Text size", keys = "Ctrl with  -   +   0" },
    { about = "Leave the editor", keys = "Esc  or  F6" },
    { about = "On a Mac", keys = "Cmd for Ctrl" } },
  { title = "Changing code", column = 2,
    { about = "Save", keys = "Ctrl+S" },
    { about = "Run it, and let it write files", keys = "Ctrl+Enter" },
    { about = "Exercise: a hint; go on", keys = "Ctrl+I   Ctrl+Enter" },
    { about = "Undo, redo", keys = "Ctrl+Z   Ctrl+Y" },
    { about = "Cut, copy, paste", keys = "Ctrl with  X   C   V" },
    { about = "Delete a word", keys = "Ctrl+Backspace" },
    { about = "Delete, duplicate lines", keys = "Ctrl+Shift+K   Ctrl+D" },
    { about = "Move lines", keys = "Alt+↑   Alt+↓" },
    { about = "Indent, outdent", keys = "Tab   Shift+Tab" },
    { about = "Comment out, or back in", keys = "Ctrl+/  or  Ctrl+K" },
    { about = "Menu", keys = "right click, Shift+F10" } },
  { title = "Help with code",
    { about = "Suggest; take the suggestion", keys = "Ctrl+Space   Tab" },
    { about = "What is this?", keys = "Ctrl+Shift+Space" },
    { about = "Make the number a slider", keys = "Ctrl+M" },
    { about = "See the line's picture", keys = "Ctrl+J" } },
}

---@param event table A key.
---@return editor.Command?
local function command_of(event)
  local by_chord, chord = commands.BY_CHORD, keyboard.chord(event)
  return event.command and by_chord[chord:gsub("^ctrl", "cmd")] or by_chord[chord]
end

---@param editor app.Editor
---@param text string
local function type_text(editor, text)
  local function run()
    return editor.typing:type(text)
  end
  commands.run(editor, { run = run, edits = "own" })
end

---@param ui nb.Ui
---@param editor app.Editor
---@param event table
---@return boolean taken
local function press(ui, editor, event)
  local command, chord, buffer = command_of(event), keyboard.chord(event), editor.buffer
  if command then
    commands.run(editor, command)
  elseif chord == "shift+f10" or chord == "application" or chord == "menu" then
    local x, y = editor:locate(buffer.caret)
    menu.open(editor, x or editor.left, (y or editor.box[2]) + editor.row_height)
  elseif chord == "escape" and editor.bar then
    editor.bar = nil
  elseif chord == "escape" and buffer:has_selection() then
    buffer:select(buffer.caret)
  elseif chord == "escape" then
    ui.focus, ui.focus_left = nil, ui.focus
  else
    return not (event.ctrl or event.key:find "^f%d+$")
  end
  return true
end

---@param ui nb.Ui
---@param editor app.Editor
function keys.follow(ui, editor)
  local event, viewport = ui.event or {}, editor.viewport
  if not editor.focused or event.type == "blur" then viewport.composition = nil end
  if not editor.focused then
    local command = event.type == "key" and editor.bar and editor.bar.focused and command_of(event)
    if command and (command.in_bar or command.run == commands.NAMED.undo.run) then
      commands.run(editor, command)
      ui.event = nil
    end
  elseif event.type == "compose" then
    ui.event, viewport.composition = nil, not editor.read_only and keyboard.composition(event) or nil
    if viewport.composition and editor.buffer:has_selection() then editor.typing:paste "" end
    if viewport.composition then editor:reveal() end
  elseif event.type == "key" and viewport.composition then
    -- The keys are the input method's, but Esc gets away from one that never finishes.
    ui.event, viewport.composition = nil, event.key ~= "escape" and viewport.composition or nil
  elseif event.type == "key" then
    if editor:offer(event, ui) or press(ui, editor, event) then ui.event = nil end
  elseif event.type == "text" then
    local text = keyboard.typed(event)
    ui.event, viewport.composition = nil, nil
    if text and not editor:offer(event, ui) then type_text(editor, text) end
  end
  if event.type and not ui.event and editor.focused then ui.keyed = editor end
end

return keys
