-- What an editor can be told to do. One list gives its keys, its menu and its part of the key list.

local clipboard = require "app.workbench.editor.clipboard"
local find_bar = require "app.workbench.editor.find_bar"
local geometry = require "app.workbench.editor.geometry"
local line_edits = require "app.workbench.editor.line_edits"
local motions = require "app.workbench.editor.motions"
local position = require "app.workbench.editor.position"

local commands = {}

---@class editor.Command
---@field chords string What `ui:key` calls its keys, with commas between them. "cmd" is for a Mac's own habits;
---otherwise its Cmd key counts as Ctrl.
---@field run fun(editor: app.Editor, by: integer): string? May give a problem to show.
---@field by? integer The direction that `run` is given.
---@field edits? true|"own" It changes the text, as one step of undo, or in steps of its own making.
---@field stays? boolean The text is not scrolled to the caret afterwards.
---@field in_bar? boolean It also works while the find bar has the focus.

---@param motion editor.Motion
---@param extends boolean
---@return fun(editor: app.Editor, by: integer)
local function moves(motion, extends)
  return function(editor, by)
    local buffer = editor.buffer
    if motion == motions.character and buffer:has_selection() and not extends then
      return buffer:select((select(by < 0 and 1 or 2, buffer:selection())))
    end
    buffer:select(motion(editor, by), extends and buffer.anchor or nil)
  end
end

---@param motion editor.Motion
---@return fun(editor: app.Editor, by: integer)
local function deletes(motion)
  return function(editor, by)
    local buffer = editor.buffer
    local is_single = motion == motions.character and not buffer:has_selection()
    buffer:group(is_single and "deleting" .. by or nil, function()
      if is_single and by < 0 and editor.typing:delete_more() then return end
      if not buffer:has_selection() then buffer:select(buffer.caret, motion(editor, by)) end
      local from, to = buffer:selection()
      buffer:replace(from, to, "")
    end)
  end
end

local function select_all(editor)
  editor.buffer:select(editor.buffer:end_of(), position.at(1, 0))
end

local function undo_or_redo(editor, by)
  if by < 0 then
    editor.buffer:undo()
  else
    editor.buffer:redo()
  end
end

local function new_line(editor)
  return editor.typing:new_line()
end

local function scroll(editor, by)
  editor.viewport:scroll(by)
end

local function change_size(_, by)
  geometry.change_size(by)
end

local function save(editor)
  if editor.on_save then editor.on_save() end
end

---@param mode "find"|"replace"|"line"
---@return fun(editor: app.Editor)
local function opens(mode)
  return function(editor)
    find_bar.open(editor, mode)
  end
end

-- stylua: ignore
---@type table<string, editor.Command>
commands.NAMED = {
  undo = { chords = "ctrl+z", run = undo_or_redo, by = -1, edits = "own" },
  redo = { chords = "ctrl+y,ctrl+shift+z", run = undo_or_redo, by = 1, edits = "own" },
  cut = { chords = "ctrl+x,shift+delete", run = clipboard.cut, edits = true },
  copy = { chords = "ctrl+c,ctrl+insert", run = clipboard.copy, stays = true },
  paste = { chords = "ctrl+v,ctrl+shift+v,shift+insert", run = clipboard.paste, edits = true },
  select_all = { chords = "ctrl+a", run = select_all, stays = true },
  select_line = { chords = "ctrl+l", run = line_edits.select },
  new_line = { chords = "return,shift+return", run = new_line, edits = "own" },
  backspace = { chords = "backspace,shift+backspace", run = deletes(motions.character), by = -1, edits = "own" },
  delete = { chords = "delete", run = deletes(motions.character), by = 1, edits = "own" },
  backspace_word = { chords = "ctrl+backspace,alt+backspace", run = deletes(motions.word), by = -1, edits = "own" },
  delete_word = { chords = "ctrl+delete,alt+delete", run = deletes(motions.word), by = 1, edits = "own" },
  backspace_line = { chords = "cmd+backspace", run = deletes(motions.line), by = -1, edits = "own" },
  delete_line = { chords = "ctrl+shift+k", run = line_edits.delete, edits = true },
  tab = { chords = "tab", run = line_edits.tab, edits = true },
  indent = { chords = "ctrl+]", run = line_edits.indent, edits = true },
  outdent = { chords = "shift+tab,ctrl+[", run = line_edits.outdent, edits = true },
  -- The slash is Shift+7 on German, Spanish and Nordic keyboards, and Shift+: on French ones.
  comment = { chords = "ctrl+/,ctrl+k,ctrl+keypad /,ctrl+shift+7,ctrl+#,ctrl+shift+:,ctrl+:",
    run = line_edits.toggle_comment, edits = true },
  move_up = { chords = "alt+up", run = line_edits.move, by = -1, edits = true },
  move_down = { chords = "alt+down", run = line_edits.move, by = 1, edits = true },
  duplicate_up = { chords = "alt+shift+up", run = line_edits.duplicate, by = -1, edits = true },
  duplicate = { chords = "ctrl+d,alt+shift+down", run = line_edits.duplicate, by = 1, edits = true },
  partner = { chords = "ctrl+b,ctrl+shift+\\", run = moves(motions.partner, false) },
  scroll_up = { chords = "ctrl+up", run = scroll, by = -1, stays = true },
  scroll_down = { chords = "ctrl+down", run = scroll, by = 1, stays = true },
  find = { chords = "ctrl+f", run = opens "find", stays = true, in_bar = true },
  replace = { chords = "ctrl+h,cmd+alt+f", run = opens "replace", stays = true, in_bar = true },
  go_to = { chords = "ctrl+g", run = opens "line", stays = true, in_bar = true },
  next_match = { chords = "f3,cmd+g", run = find_bar.step, by = 1, stays = true, in_bar = true },
  previous_match = { chords = "shift+f3,cmd+shift+g", run = find_bar.step, by = -1, stays = true, in_bar = true },
  larger = { chords = "ctrl+=,ctrl++,ctrl+shift+=,ctrl+keypad +", run = change_size, by = 1, in_bar = true },
  smaller = { chords = "ctrl+-,ctrl+keypad -", run = change_size, by = -1, in_bar = true },
  usual_size = { chords = "ctrl+0,ctrl+keypad 0", run = change_size, by = 0, in_bar = true },
  save = { chords = "ctrl+s", run = save, stays = true, in_bar = true },
}

-- Each motion's modifier, and its keys backwards and forwards. With Shift, it selects.
local MOTION_KEYS = {
  { motions.character, "", "left", "right" },
  { motions.word, "ctrl+", "left", "right" },
  { motions.word, "alt+", "left", "right" },
  { motions.row, "", "up", "down" },
  { motions.page, "", "pageup", "pagedown" },
  { motions.line, "", "home", "end" },
  { motions.line, "cmd+", "left", "right" },
  { motions.file, "ctrl+", "home", "end" },
  { motions.file, "cmd+", "up", "down" },
}

---@type table<string, editor.Command>
commands.BY_CHORD = {}
for _, command in pairs(commands.NAMED) do
  for chord in command.chords:gmatch "[^,]+" do
    commands.BY_CHORD[chord] = command
  end
end
for _, row in ipairs(MOTION_KEYS) do
  for _, shift in ipairs { "", "shift+" } do
    for by = -1, 1, 2 do
      local chord = row[2] .. shift .. row[by < 0 and 3 or 4]
      commands.BY_CHORD[chord] = { chords = chord, run = moves(row[1], shift ~= ""), by = by }
    end
  end
end

---@param editor app.Editor
---@param command editor.Command|{ run: function, edits: true|"own"|nil }
function commands.run(editor, command)
  local problem
  if command.edits and editor.read_only then
    problem = "this text cannot be changed"
  elseif command.edits == true then
    problem = select(
      2,
      editor.buffer:group(nil, function()
        command.run(editor, command.by)
      end)
    )
  else
    problem = command.run(editor, command.by)
  end
  editor.notice = problem and "Nothing was changed: " .. problem .. "."
  editor.typing:settle()
  if not command.stays then editor:reveal() end
end

return commands
