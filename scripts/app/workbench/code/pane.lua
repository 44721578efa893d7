-- The code pane: the files' names, what there is to say about them, the editor, and the divider.

local banners = require "app.workbench.documents.banners"
local host = require "app.host"
local live = require "app.workbench.code.live"
local markup = require "noisebox.text.markup"
local native = require "noisebox.native"
local outputs = require "app.workbench.outputs"
local rich = require "noisebox.text.rich"
local tabs = require "app.workbench.code.tabs"
local theme = require "noisebox.text.theme"

local pane = {}

local BAR, NOTE, GRIP = 36, 33, 7
local SAVE_HELP, RUN_HELP = "Write the file (Ctrl+S)", "Run it, and let it write its files (Ctrl+Enter)"

---@param label string
---@return number
local function width_of(label)
  return math.ceil(rich.width(label, theme.small, "bold")) + 18
end

---Lays buttons out to end at `right`. Each gives the focus back to the text.
---@param ui nb.Ui
---@param editing app.Editing
---@param buttons { [1]: string, [2]: function, [string]: any }[] A label, what it does, and its style.
---@param right number
---@param y number
---@return number left
local function button_row(ui, editing, buttons, right, y)
  local left = right
  for _, button in ipairs(buttons) do
    left = left - (button.icon and theme.row or width_of(button[1])) - 4
  end
  local x = left
  for _, button in ipairs(buttons) do
    local width = button.icon and theme.row or width_of(button[1])
    local style = { help = button.help, quiet = button.quiet, selected = button.selected, icon = button.icon }
    style.box, x = { x, y, width, theme.row }, x + width + 4
    if ui:button(button[1], style) then
      button[2]()
      if editing.is_open then editing:focus() end
    end
  end
  return left
end

---@param ui nb.Ui
---@param editing app.Editing
---@param tab app.Tab
---@param box number[]
local function file_tab(ui, editing, tab, box)
  local x, y, width, height = table.unpack(box)
  local document, is_shown = tab.document, tab == editing.tab
  local help = markup.escape(native.support.shown(editing.shows_original and tab.path or document.home.path))
  local state = ui:clickable("file " .. tab.path, x, y + 3, width, height - 6, help)
  if state.clicked then editing:focus(tab) end
  local is_troubled = editing.fault and editing.fault.tab == tab or document.outside or document.problem
  local ink = is_troubled and theme.bad or (is_shown or state.hovered) and theme.bright or theme.muted
  local name = rich.fit(document.home.name, width - 30, theme.small, "bold")
  local style = { size = theme.small, font = is_shown and "bold" or "regular", fill = ink, anchor = "middle" }
  local written = ui.canvas:text(name, x + 10, y + height / 2, style)
  if ui.drawing and document:is_unsaved() then
    ui.canvas:circle(x + written + 19, y + height / 2 + 0.5, 3.5, { fill = theme.warning })
  end
  if is_shown and editing.tabs[2] then
    ui.canvas:rect(x + 4, y + height - 2, width - 8, 2, { fill = theme.accent })
  end
end

---@param ui nb.Ui
---@param editing app.Editing
---@param box number[]
local function file_tabs(ui, editing, box)
  local widths, others = {}, 0
  for index, tab in ipairs(editing.tabs) do
    widths[index] = math.min(width_of(tab.document.home.name) + 14, box[3] * (editing.tabs[2] and 0.6 or 1))
    others = others + (tab == editing.tab and 0 or widths[index])
  end
  local x, room = box[1], box[3]
  for index, tab in ipairs(editing.tabs) do
    room = room - (tab == editing.tab and widths[index] or 0)
  end
  for index, tab in ipairs(editing.tabs) do
    local width = math.floor(widths[index] * (tab == editing.tab and 1 or math.min(1, room / others)))
    file_tab(ui, editing, tab, { x, box[2], width, box[4] })
    x = x + width
  end
end

---@param ui nb.Ui
---@param session app.Session
---@param box number[]
local function header(ui, session, box)
  local editing = assert(session.editing)
  local x, y, width = table.unpack(box)
  local is_unsaved = editing.tab.document:is_unsaved()
  ui.canvas:rect(x, y, width, BAR, { fill = theme.panel })
  ui.canvas:rect(x, y + BAR - 1, width, 1, { fill = theme.rule })
  local function run()
    live.run(editing, true)
  end
  local function save()
    editing:save()
  end
  local function hide()
    editing.is_open = false
  end
  local function copy_to_file()
    session.feedback:say_if_fails(outputs.copy_as_script, session)
  end
  local copy_help = ("Write this text to a new file in %s/"):format(
    markup.escape(native.support.shown(host.out))
  )
  local buttons = editing.keep and {}
    or {
      { "Copy to a file", copy_to_file, quiet = true, help = copy_help },
      { "Run", run, quiet = true, help = RUN_HELP },
      { "Save", save, quiet = not is_unsaved, selected = is_unsaved, help = SAVE_HELP },
    }
  table.insert(
    buttons,
    { "Hide the code", hide, quiet = true, icon = "cross", help = "Hide the code (Ctrl+U)" }
  )
  local left = button_row(ui, editing, buttons, x + width - 4, y + (BAR - theme.row) // 2)
  file_tabs(ui, editing, { x + 4, y, left - x - 8, BAR })
  if ui:key "ctrl+return" then run() end
end

---One line and its buttons, taken from the top or the foot of a box.
---@param ui nb.Ui
---@param editing app.Editing
---@param box number[]
---@param note { text: string, color: nb.Color, at_top: boolean?, [integer]: table }
local function note_line(ui, editing, box, note)
  local x, y, width = box[1], note.at_top and box[2] or box[2] + box[4] - NOTE, box[3]
  ui.canvas:rect(x, y, width, NOTE, { fill = theme.panel })
  ui.canvas:rect(x, y, width, NOTE, { fill = note.color, opacity = 0.12 })
  local left = button_row(ui, editing, note, x + width - 4, y + (NOTE - theme.row) // 2)
  local style = { size = theme.small, fill = note.color, anchor = "middle" }
  ui.canvas:text(rich.fit(note.text, left - x - 20, theme.small), x + 14, y + NOTE / 2, style)
  box[2], box[4] = box[2] + (note.at_top and NOTE or 0), box[4] - NOTE
end

---@param editing app.Editing
---@return table
local function copy_note(editing)
  local tab = editing.tab
  local function switch()
    editing:show_original(not editing.shows_original)
  end
  local function start_again()
    if tab.document:replace(assert(tab.original).buffer:text()) then switch() end
  end
  local note = editing.shows_original
      and {
        text = "The original, to read only.",
        { "Start again", start_again, help = "Put this text in your copy. Ctrl+Z takes that back." },
        { "Back to your copy", switch, selected = true },
      }
    or { text = "Your own copy. The original is never changed.", { "See the original", switch } }
  note.color, note.at_top = editing.shows_original and theme.heading or theme.accent, true
  return note
end

---@param ui nb.Ui
---@param session app.Session
---@param box number[]
local function notes(ui, session, box)
  local editing = assert(session.editing)
  local function copy_command()
    outputs.copy(session, "noisebox run " .. outputs.as_target(session.target.path))
  end
  local function run()
    live.run(editing, true)
  end
  local function go_to_fault()
    editing:go_to_fault()
  end
  local fault = editing.fault
  if editing.held == "terminal" and not editing:is_copy() then
    local text = "Not run: this script is for the terminal."
    note_line(ui, editing, box, { text = text, color = theme.warning, { "Copy the command", copy_command } })
  elseif editing.held then
    local text = editing.held == "crash" and "Not run: it had not finished when noisebox ended."
      or "Not run yet."
    note_line(ui, editing, box, { text = text, color = theme.warning, { "Run it", run, help = RUN_HELP } })
  elseif editing.writes_held and editing.keep then
    note_line(
      ui,
      editing,
      box,
      { text = "It writes no files until you keep it as your own.", color = theme.warning }
    )
  elseif editing.writes_held then
    local text = "While you type, it writes no files."
    note_line(ui, editing, box, { text = text, color = theme.warning, { "Run for real (Ctrl+Enter)", run } })
  end
  if fault and fault.tab and fault.tab ~= editing.tab then
    local text = ("%s, line %d: %s"):format(
      fault.tab.document.home.name,
      fault.line,
      fault.message:match "[^\n]*"
    )
    note_line(ui, editing, box, { text = text, color = theme.bad, { "Go there", go_to_fault } })
  end
end

---@param ui nb.Ui
---@param session app.Session
---@param box number[]
local function divider(ui, session, box)
  local edge = box[1] + box[3]
  local state = ui:sense("divider", edge - 1, box[2], GRIP, box[4], { cursor = "sideways", focus = false })
  if state.drag then session.code_share = state.drag.x / ui.width end
  if state.press and state.press.clicks == 2 then session.code_share = nil end
  if state.release then assert(session.editing):focus() end
  ui.canvas:rect(edge - 1, box[2], 1, box[4], { fill = theme.rule })
end

---@param ui nb.Ui
---@param session app.Session
---@param box number[]
function pane.describe(ui, session, box)
  local editing = assert(session.editing)
  local rest = { box[1], box[2] + BAR, box[3] - 1, box[4] - BAR }
  divider(ui, session, box)
  header(ui, session, { box[1], box[2], box[3] - 1 })
  if editing.tab.original then note_line(ui, editing, rest, copy_note(editing)) end
  local used, clicked = banners.describe(ui, session, editing.tab.document, rest)
  rest[2], rest[4] = rest[2] + used, rest[4] - used
  if clicked then editing:focus() end
  notes(ui, session, rest)
  require("app.workbench.editor").describe(ui, tabs.editor(editing), rest)
end

return pane
