-- An editor's right-click menu.

local commands = require "app.workbench.editor.commands"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

local menu = {}

---@class editor.MenuRow
---@field label string
---@field keys? string
---@field run? fun(editor: app.Editor)
---@field command? editor.Command In the place of `run`.

---@class editor.Menu
---@field [integer] editor.MenuRow
---@field rules table<integer, true> The rows that have a line above them.
---@field x number
---@field y number
---@field lit? integer

local ROW, PADDING, RULE = 24, 5, 7
local NAMED = commands.NAMED

-- stylua: ignore
local GROUPS = {
  { { "Undo", "Ctrl+Z", NAMED.undo }, { "Redo", "Ctrl+Y", NAMED.redo } },
  { { "Cut", "Ctrl+X", NAMED.cut }, { "Copy", "Ctrl+C", NAMED.copy }, { "Paste", "Ctrl+V", NAMED.paste },
    { "Select all", "Ctrl+A", NAMED.select_all } },
  { { "Toggle comment", "Ctrl+/", NAMED.comment }, { "Indent", "Tab", NAMED.indent },
    { "Outdent", "Shift+Tab", NAMED.outdent }, { "Duplicate lines", "Ctrl+D", NAMED.duplicate },
    { "Move lines up", "Alt+↑", NAMED.move_up }, { "Move lines down", "Alt+↓", NAMED.move_down } },
  { { "Find", "Ctrl+F", NAMED.find }, { "Replace", "Ctrl+H", NAMED.replace },
    { "Go to line", "Ctrl+G", NAMED.go_to } },
}

---@param editor app.Editor
---@param x number
---@param y number
function menu.open(editor, x, y)
  local open = { x = x, y = y, rules = {} }
  for _, addon in ipairs(editor.addons) do
    local rows = addon.menu and addon.menu(editor) or {}
    table.move(rows, 1, #rows, #open + 1, open)
  end
  for _, group in ipairs(GROUPS) do
    open.rules[#open + 1] = #open > 0 or nil
    for _, row in ipairs(group) do
      if not (editor.read_only and row[3].edits) then
        open[#open + 1] = { label = row[1], keys = row[2], command = row[3] }
      end
    end
  end
  editor.menu = open
end

---@param editor app.Editor
---@param row editor.MenuRow
local function choose(editor, row)
  editor.menu = nil
  if row.command then
    commands.run(editor, row.command)
  else
    assert(row.run)(editor)
  end
end

---Gives an open menu the keys, before the text has them. Any that it has no use for closes it.
---@param ui nb.Ui
---@param editor app.Editor
function menu.follow(ui, editor)
  local open, event = editor.menu, ui.event
  if not (open and event) then return end
  if ui:key "down" or ui:key "up" then
    local by = event.key == "down" and 1 or -1
    open.lit = ((open.lit or math.max(0, -by)) + by - 1) % #open + 1
  elseif open.lit and ui:key "return" then
    choose(editor, open[open.lit])
  elseif ui:key "escape" or event.type == "key" or event.type == "wheel" or event.type == "blur" then
    editor.menu = nil
  end
end

---@param ui nb.Ui
---@param editor app.Editor
---@param index integer
---@param box number[]
local function describe_row(ui, editor, index, box)
  local open, x, y, width, height = assert(editor.menu), table.unpack(box)
  local row, state =
    open[index], ui:sense(editor.name .. " menu " .. index, x, y, width, height, { focus = false })
  if state.hovered and ui.event and ui.event.type == "move" then open.lit = index end
  if open.lit == index then ui.canvas:rect(x, y, width, height, { fill = theme.hover, radius = 4 }) end
  ui.canvas:text(
    row.label,
    x + 9,
    y + height / 2,
    { size = theme.size, fill = theme.text, anchor = "middle" }
  )
  local style = { size = theme.small, fill = theme.muted, align = "right", anchor = "middle" }
  ui.canvas:text(row.keys or "", x + width - 9, y + height / 2, style)
  if state.press then ui.focus = editor.id end
  if state.clicked then choose(editor, row) end
end

---@param ui nb.Ui
---@param editor app.Editor
function menu.describe(ui, editor)
  local open = editor.menu
  if not open then return end
  local width, height = 190, 2 * PADDING
  for index, row in ipairs(open) do
    width = math.max(
      width,
      math.ceil(rich.width(row.label, theme.size) + rich.width(row.keys or "", theme.small)) + 52
    )
    height = height + (open.rules[index] and RULE or 0)
  end
  local pitch = math.min(ROW, (ui.height - height - 4) // #open) -- so that all fit a short window
  height = height + #open * pitch
  local x = math.floor(math.max(0, math.min(open.x + 1, ui.width - width - 4)))
  local y = math.floor(math.max(0, math.min(open.y + 1, ui.height - height - 4)))
  -- It covers the whole window, so that a press anywhere else only closes it.
  ui:layer({ 0, 0, ui.width, ui.height }, function()
    ui.canvas:rect(x + 0.5, y + 0.5, width, height, { fill = theme.card, stroke = theme.track, radius = 7 })
    local top = y + PADDING
    for index = 1, #open do
      if open.rules[index] then
        ui.canvas:rect(x + PADDING, top + RULE // 2, width - 2 * PADDING, 1, { fill = theme.track })
        top = top + RULE
      end
      if editor.menu then
        describe_row(ui, editor, index, { x + PADDING, top, width - 2 * PADDING, pitch })
      end
      top = top + pitch
    end
    if ui:sense(editor.name .. " menu", 0, 0, ui.width, ui.height, { focus = false }).press then
      editor.menu, ui.focus = nil, editor.id
    end
  end)
end

return menu
