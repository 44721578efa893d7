-- The bar above an editor's text, for finding, replacing and going to a line.

local editing = require "noisebox.ui.editing"
local rich = require "noisebox.text.rich"
local text_box = require "noisebox.ui.text_box"
local theme = require "noisebox.text.theme"

local find_bar = {}

---@class editor.Bar
---@field mode "find"|"replace"|"line"
---@field query ui.Edit Or the line's number.
---@field replacement ui.Edit
---@field wanted? "query"|"replacement" The box that is to take the focus.
---@field focused? boolean One of its parts has the focus.
---@field outcome? string Of replacing all.

local PADDING, GAP, ROW, LONGEST_SEED = 6, 3, theme.row, 200

---@param editor app.Editor
---@param mode "find"|"replace"|"line"
function find_bar.open(editor, mode)
  local buffer, search = editor.buffer, editor.search
  local from, to = buffer:selection()
  local is_seed = from.line == to.line and from.byte < to.byte and to.byte - from.byte <= LONGEST_SEED
  if mode ~= "line" and is_seed and not search:current() then search.query = buffer:slice(from, to) end
  editor.bar = {
    mode = mode == "replace" and editor.read_only and "find" or mode,
    query = editing.start(mode == "line" and "" or search.query),
    replacement = editing.start(editor.bar and editor.bar.replacement.text or ""),
    wanted = "query",
  }
end

---Selects the next match or the last.
---@param editor app.Editor
---@param by -1|0|1
function find_bar.step(editor, by)
  if editor.search.query == "" and not editor.bar then
    find_bar.open(editor, "find")
  elseif editor.search:select(by) then
    editor:reveal(true)
  end
end

---@param editor app.Editor
---@param all boolean
local function replace(editor, all)
  local bar = assert(editor.bar)
  local count, problem
  if all then
    count, problem = editor.search:replace_all(bar.replacement.text)
  else
    problem = editor.search:replace(bar.replacement.text)
  end
  bar.outcome = count and count > 0 and count .. " replaced" or nil
  editor.notice = problem and "Nothing was changed: " .. problem .. "."
  editor:reveal(true)
end

---@param editor app.Editor
---@return string
local function tally(editor)
  local search = editor.search
  local count, current = #search:matches(), search:current()
  if search.query == "" then return "" end
  if count == 0 then return editor.bar.outcome or "none" end
  return current and ("%d of %d"):format(current, count) or ("%d found"):format(count)
end

---@param ui nb.Ui
---@param editor app.Editor
---@param which "query"|"replacement"
---@param box number[]
---@param hint string
---@param note string Shown at the right of the box.
---@return table? event The Enter that was pressed in it.
local function describe_box(ui, editor, which, box, hint, note)
  local bar, x, y, width, height = assert(editor.bar), table.unpack(box)
  local edit, state =
    bar[which], ui:sense(editor.name .. " " .. which, x, y, width, height, { cursor = "text" })
  if bar.wanted == which then
    ui.focus, state.focused, bar.wanted = state.id, true, nil
  end
  bar.focused = bar.focused or state.focused
  local event = state.focused and ui.event and ui.event.type == "key" and ui.event or {}
  if event.key == "tab" and bar.mode == "replace" and which == (event.shift and "replacement" or "query") then
    bar.wanted, ui.event = event.shift and "query" or "replacement", nil
    bar[bar.wanted] = editing.start(bar[bar.wanted].text)
  elseif event.key == "return" then
    ui.event = nil
  end
  text_box.live(ui, edit, box, state, hint, note)
  return event.key == "return" and event or nil
end

---Lays out buttons leftwards from `right`.
---@param ui nb.Ui
---@param editor app.Editor
---@param right number
---@param y number
---@param buttons table[] Each has a label, `run`, and the options of `ui:button`.
---@return number left
local function describe_buttons(ui, editor, right, y, buttons)
  local bar, widths = assert(editor.bar), {}
  for index, button in ipairs(buttons) do
    widths[index] = button.icon and ROW - 3 or math.ceil(rich.width(button[1], theme.small, "bold")) + 12
    right = right - widths[index] - GAP
  end
  local x = right + GAP
  for index, button in ipairs(buttons) do
    local look = { box = { x, y, widths[index], ROW }, quiet = not button.plain, icon = button.icon }
    look.selected, look.help = button.selected, button.help
    if ui:button(button[1], look) then
      if not ui.focus_visible then bar.wanted = "query" end
      button.run()
    end
    bar.focused = bar.focused or ui.stops[#ui.stops].id == ui.focus
    x = x + widths[index] + GAP
  end
  return right
end

---@param editor app.Editor
local function close(editor)
  editor.bar = nil
  editor:focus()
end

---@param editor app.Editor
---@return table[]
local function find_buttons(editor)
  local search = editor.search
  local function switch(label, name, help)
    local function run()
      search[name] = not search[name]
      find_bar.step(editor, 0)
    end
    return { label, selected = search[name], help = help, run = run }
  end
  local function steps(label, by, help)
    local function run()
      find_bar.step(editor, by)
    end
    return { label, help = help, run = run }
  end
  return {
    switch("Aa", "matches_case", "Capitals must match"),
    switch("Word", "whole_words", "Whole words only"),
    steps("↑", -1, "The match before (Shift+Enter)"),
    steps("↓", 1, "The next match (Enter)"),
  }
end

---@param ui nb.Ui
---@param editor app.Editor
---@param left number
---@param right number
---@param y number
local function describe_find(ui, editor, left, right, y)
  local bar, search = assert(editor.bar), editor.search
  right = describe_buttons(ui, editor, right, y, find_buttons(editor))
  local enter = describe_box(ui, editor, "query", { left, y, right - left, ROW }, "Find", tally(editor))
  if bar.query.text ~= search.query then
    search.query, bar.outcome = bar.query.text, nil
    if not search:select(0) then editor.buffer:select((editor.buffer:selection())) end
    editor:reveal(true)
  end
  if enter then find_bar.step(editor, enter.shift and -1 or 1) end
end

---@param ui nb.Ui
---@param editor app.Editor
---@param left number
---@param right number
---@param y number
local function describe_replace(ui, editor, left, right, y)
  local function button(label, all, help)
    local function run()
      replace(editor, all)
    end
    return { label, plain = true, help = help, run = run }
  end
  local buttons = { button("Replace", false, "This match (Enter)"), button("Replace all", true, "Alt+Enter") }
  right = describe_buttons(ui, editor, right, y, buttons)
  local enter = describe_box(ui, editor, "replacement", { left, y, right - left, ROW }, "Replace with", "")
  if enter then replace(editor, enter.alt) end
end

---@param ui nb.Ui
---@param editor app.Editor
---@param left number
---@param right number
---@param y number
local function describe_line(ui, editor, left, right, y)
  local note, typed = ("1 to %d"):format(#editor.buffer.lines), editor.bar.query.text:match "^%s*(%d+)%s*$"
  if describe_box(ui, editor, "query", { left, y, right - left, ROW }, "Go to line", note) and typed then
    editor:go_to(math.floor(math.min(tonumber(typed) --[[@as number]], #editor.buffer.lines)))
    close(editor)
  end
end

---@param ui nb.Ui
---@param editor app.Editor
---@param x number
---@param y number
---@param width number
---@return number bottom
function find_bar.describe(ui, editor, x, y, width)
  local bar = editor.bar
  if bar and bar.wanted then ui.focus = ui.area.scope .. "/" .. editor.name .. " " .. bar.wanted end
  if bar and (bar.focused or bar.wanted) and ui:key "escape" then close(editor) end
  if not (bar and editor.bar) then return y end
  local height = 2 * PADDING + (bar.mode == "replace" and 2 * ROW + PADDING or ROW)
  ui.canvas:rect(x, y, width, height, { fill = theme.panel })
  ui.canvas:rect(x, y + height - 1, width, 1, { fill = theme.rule })
  local left, right, closes = x + PADDING, x + width - PADDING, false
  local function run()
    closes = true
  end
  bar.focused = false
  local inner =
    describe_buttons(ui, editor, right, y + PADDING, { { "Close", icon = "cross", help = "Esc", run = run } })
  if bar.mode == "line" then
    describe_line(ui, editor, left, inner, y + PADDING)
  else
    describe_find(ui, editor, left, inner, y + PADDING)
  end
  if bar.mode == "replace" then describe_replace(ui, editor, left, right, y + 2 * PADDING + ROW) end
  ui.typing = ui.typing or bar.focused == true
  if closes then close(editor) end
  return y + height
end

return find_bar
