-- The code editor: a widget that shows a buffer and lets it be edited.

local Search = require "app.workbench.editor.search"
local Syntax = require "app.workbench.editor.syntax"
local Typing = require "app.workbench.editor.typing"
local Viewport = require "app.workbench.editor.viewport"
local find_bar = require "app.workbench.editor.find_bar"
local footer = require "app.workbench.editor.footer"
local geometry = require "app.workbench.editor.geometry"
local keys = require "app.workbench.editor.keys"
local menu = require "app.workbench.editor.menu"
local painting = require "app.workbench.editor.painting"
local pointer = require "app.workbench.editor.pointer"
local position = require "app.workbench.editor.position"

---@class editor.Mark
---@field line integer It moves with the text.
---@field message? string Plain text.
---@field kind? "error"|"note" Default "error".

---Something that extends an editor. It may have any of these.
---@class editor.Addon
---@field margin? fun(editor: app.Editor): number The width of a strip to the right of the text.
---@field event? fun(editor: app.Editor, ui: nb.Ui, event: table): boolean? Sees events first; true takes one.
---@field draw? fun(editor: app.Editor, ui: nb.Ui) Called in every pass, over the text and clipped to it.
---@field popups? fun(editor: app.Editor, ui: nb.Ui) Called in every pass, last.
---@field menu? fun(editor: app.Editor): editor.MenuRow[]

---@class editor.Options
---@field name? string Tells editors in one window apart.
---@field read_only? boolean
---@field on_save? fun() For Ctrl+S.
---@field addons? editor.Addon[]

---@class app.Editor: editor.Options, editor.Geometry
---@field name string
---@field addons editor.Addon[]
---@field buffer editor.Buffer
---@field syntax editor.Syntax
---@field typing editor.Typing
---@field viewport editor.Viewport
---@field search editor.Search
---@field marks editor.Mark[]
---@field drawn table<string, editor.Row> Kept here by `painting`.
---@field painted? { shown: editor.Shown[], caret: editor.Position, version: integer } What is on the canvas.
---@field strip? number[] While only this part is being drawn.
---@field focused boolean
---@field clipboard fun(text?: string): string
---@field notice? string Shown at the foot until the next key or click.
---@field goal? { place: editor.Position, column: integer, version: integer } The column that Up and Down keep to.
---@field bar? editor.Bar
---@field menu? editor.Menu
---@field drag? editor.Drag
---@field grip? number Where the scroll bar's thumb is held.
---@field id? string Its widget's.
---@field whole_box number[] Where it was last described, with its bar and its footer.
---@field scope string The panel that it was in.
---@field wants_focus? boolean
---@field to_reveal? "near"|"centered"
local Editor = {}
Editor.__index = Editor

---@param buffer editor.Buffer
---@param options? editor.Options
---@return app.Editor
function Editor.new(buffer, options)
  options = options or {}
  local syntax = Syntax.new(buffer)
  local self = setmetatable({
    name = options.name or "code",
    read_only = options.read_only,
    on_save = options.on_save,
    addons = options.addons or {},
    buffer = buffer,
    syntax = syntax,
    typing = Typing.new(buffer, syntax),
    viewport = Viewport.new(buffer),
    search = Search.new(buffer),
    marks = {},
    shown = {},
    drawn = {},
    margins = {},
    focused = false,
  }, Editor)
  buffer:listen(function(change)
    for _, mark in ipairs(self.marks) do
      local is_inside = mark.line > change.from.line and mark.line < change.to.line
      local moved = position.moved(position.at(mark.line, 0), change).line
      mark.line = is_inside and math.min(mark.line, moved) or moved
    end
  end)
  return self
end

---Takes the keyboard's focus when it is next described.
function Editor:focus()
  self.wants_focus = true
end

---Scrolls to the caret when it is next described.
---@param centered? boolean
function Editor:reveal(centered)
  self.to_reveal = centered and "centered" or "near"
end

---Puts the caret at a line's first word.
---@param line integer
function Editor:go_to(line)
  local start = self.buffer:clamp(position.at(line, 0))
  self.buffer:select(position.at(start.line, #self.buffer.lines[start.line]:match "^[ \t]*"))
  self:reveal(true)
end

---@param marks editor.Mark[]
function Editor:set_marks(marks)
  self.marks = {}
  for index, mark in ipairs(marks) do
    local line = math.max(1, math.min(mark.line, #self.buffer.lines))
    self.marks[index] = { line = line, message = mark.message, kind = mark.kind or "error" }
  end
end

Editor.locate, Editor.position_at = geometry.locate, geometry.position_at

---@param editor app.Editor
---@param hook "draw"|"popups"
---@param ui nb.Ui
local function call_addons(editor, hook, ui)
  for _, addon in ipairs(editor.addons) do
    if addon[hook] then addon[hook](editor, ui) end
  end
end

---@param event table
---@param ui nb.Ui
---@return boolean taken
function Editor:offer(event, ui)
  for _, addon in ipairs(self.addons) do
    if addon.event and addon.event(self, ui, event) then return true end
  end
  return false
end

---@param ui nb.Ui
---@param editor app.Editor
local function describe_text(ui, editor)
  local x, y, width, height = table.unpack(editor.box)
  local clip, cursor = ui.area.clip, ui.cursor
  ui.area.clip = {
    math.max(x, clip[1]),
    math.max(y, clip[2]),
    math.min(x + width, clip[3]),
    math.min(y + height, clip[4]),
  }
  ui.canvas:push()
  ui.canvas:clip(x, y, width, height)
  if ui.drawing then painting.draw(ui.canvas, editor) end
  -- Widgets that lie on the text come first, since the first that is under a press takes it.
  call_addons(editor, "draw", ui)
  pointer.scroll_bar(ui, editor)
  local their_cursor = ui.cursor ~= cursor and ui.cursor
  local state = ui:sense(editor.name, x, y, width, height, { cursor = pointer.cursor(ui, editor) })
  ui.cursor = their_cursor or ui.cursor
  if editor.wants_focus then
    ui.focus, state.focused, editor.wants_focus = state.id, true, nil
  end
  editor.id, editor.focused = state.id, state.focused
  pointer.follow(ui, editor, state)
  keys.follow(ui, editor)
  ui.canvas:pop()
  ui.area.clip = clip
end

---Call it in every pass, like any widget.
---@param ui nb.Ui
---@param editor app.Editor
---@param box number[] x, y, width and height.
function Editor.describe(ui, editor, box)
  local x, y, width, height = table.unpack(box)
  editor.clipboard, editor.whole_box, editor.scope = ui.clipboard, box, ui.area.scope
  if editor.wants_focus and editor.id then ui.focus = editor.id end
  local has_event = ui.event ~= nil
  menu.follow(ui, editor)
  local top = find_bar.describe(ui, editor, x, y, width)
  local bottom = footer.describe(ui, editor, x, y + height, width)
  geometry.arrange(editor, { x, top, width, math.max(1, bottom - top) })
  describe_text(ui, editor)
  if has_event or editor.drag then geometry.arrange(editor, editor.box) end -- the text may have changed or moved
  if editor.focused then
    local caret_x, caret_y = editor:locate(editor.viewport:caret())
    ui.typing, ui.text_area = true, { caret_x or x, caret_y or top, 1, editor.row_height }
  end
  call_addons(editor, "popups", ui)
  menu.describe(ui, editor)
end

return Editor
