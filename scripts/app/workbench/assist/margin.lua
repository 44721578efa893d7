-- The margin in which each line shows the field, grid or image that it made. The script's side knows the lines by
-- their numbers in the text that it ran, so this keeps track of where those have gone since.

local cards = require "app.workbench.assist.cards"
local keyboard = require "noisebox.ui.keyboard"
local markup = require "noisebox.text.markup"
local native = require "noisebox.native"
local position = require "app.workbench.editor.position"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"

local GAP = 3

---@class assist.Picture: steps.Thumbnail
---@field image? nb.Image
---@field is_old? boolean The last run failed before it came to this line.

---@class assist.Margin: editor.Addon
---@field inspected? assist.Inspection
---@field pictures table<integer, assist.Picture> By line of the text that was run, as is the next.
---@field package asked table<integer, true> Since the last frame.
---@field package origins (integer|false)[] For each line, its number in the text that was run.
---@field package has_pictures? boolean Now or earlier, so that the text does not jump as they come and go.
local Margin = {}
Margin.__index = Margin

local is_hidden = false -- one for all editors

---Two rows, so that the pictures of successive lines fit in two columns.
---@param editor app.Editor
---@return integer
local function side_of(editor)
  return 2 * math.floor(editor.row_height or 19) - GAP
end

---@package
---@param change editor.Change
---@param buffer editor.Buffer
function Margin:move_lines(change, buffer)
  local origins, first, old_last, last = self.origins, change.from.line, change.to.line, change.after.line
  if old_last == first and last == first then return end
  local upper, lower, count = origins[first], origins[old_last], #origins
  table.move(origins, old_last + 1, count + math.max(0, old_last - last), last + 1)
  for line = first, last do
    origins[line] = false
  end
  -- A line keeps its picture where its first word ends up.
  local keeps_upper = buffer.lines[first]:sub(1, change.from.byte):find "%S"
  if old_last > first or not keeps_upper then origins[last] = lower end
  if keeps_upper then origins[first] = upper end
end

---Notes that the text is being run as it stands.
---@param buffer editor.Buffer
function Margin:begin_run(buffer)
  local pictures, inspected, origins = {}, self.inspected, {}
  for line = 1, #buffer.lines do
    local picture = self.pictures[self.origins[line]]
    if picture then picture.key = nil end
    pictures[line], origins[line] = picture, line
  end
  if inspected then
    local line = self:line_of(inspected.origin)
    inspected.origin, inspected.key, self.inspected = line or 0, nil, line and inspected
  end
  self.pictures, self.origins, self.asked = pictures, origins, {}
end

---@param origin integer
---@return integer? line Nil if it has been deleted.
function Margin:line_of(origin)
  for line, each in ipairs(self.origins) do
    if each == origin then return line end
  end
  return nil
end

---Notes that the script has drawn a frame, or failed to.
function Margin:outdate()
  self.asked = {}
  if self.inspected then self.inspected.asked = nil end
end

---What to ask for, if any line in sight may be out of date.
---@param editor app.Editor
---@param path string
---@param scale number Real pixels to a logical one.
---@return steps.MarginRequest?
function Margin:request(editor, path, scale)
  local lines = {}
  for _, shown in ipairs(is_hidden and {} or editor.shown) do
    local origin = self.origins[shown.line]
    if origin and not self.asked[origin] then
      lines[#lines + 1] = { line = origin, known = (self.pictures[origin] or {}).key }
    end
  end
  return lines[1] and { path = path, lines = lines, side = math.ceil(side_of(editor) * scale) }
end

---@param request steps.MarginRequest
---@param answer { margin: steps.Thumbnail[], has_pictures: boolean }
---@param sheet? nb.Image
---@param has_failed boolean The run did.
function Margin:take(request, answer, sheet, has_failed)
  self.has_pictures = self.has_pictures or answer.has_pictures or nil
  for index, result in ipairs(answer.margin) do
    local origin, picture = request.lines[index].line, result --[[@as assist.Picture]]
    local old = self.pictures[origin]
    if result.slot and sheet then
      picture.image = native.image.new(request.side, request.side)
      picture.image:image(sheet, -result.slot * request.side, 0)
    end
    if not result.key then
      if old then
        old.is_old, old.key = true, nil
      end
      self.pictures[origin] = has_failed and old or nil
    elseif result.slot or result.problem then
      self.pictures[origin] = picture
    end
    self.asked[origin] = true
  end
end

---Shows a line's picture large, or closes it if it is.
---@param line integer
---@return boolean may_have_picture One that has only just come into sight has not been asked about.
function Margin:inspect(line)
  local origin = self.origins[line]
  if not origin or self.asked[origin] and not self.pictures[origin] then return false end
  self.inspected = not (self.inspected and self.inspected.origin == origin) and { origin = origin } or nil
  return true
end

---@param canvas nb.Image
---@param picture assist.Picture
---@param box number[]
---@param outline? nb.Color
local function draw_picture(canvas, picture, box, outline)
  local x, y, side = table.unpack(box)
  canvas:rect(x, y, side, side, { fill = theme.panel, radius = 3 })
  if picture.image then
    canvas:image(
      picture.image,
      x,
      y,
      { width = side, height = side, radius = 3, opacity = picture.is_old and 0.3 or 1 }
    )
  else
    canvas:text(
      "?",
      x + side / 2,
      y + side / 2,
      { size = theme.size, fill = theme.muted, align = "center", anchor = "middle" }
    )
  end
  if (picture.passes or 1) > 1 then
    local label = "×" .. (picture.passes < 100 and picture.passes or "99+")
    local width = math.ceil(canvas:measure(label, { size = 9 })) + 4
    canvas:rect(
      x + side - width,
      y + side - 11,
      width,
      11,
      { fill = theme.tooltip, opacity = 0.85, radius = 2 }
    )
    canvas:text(
      label,
      x + side - 2,
      y + side - 5.5,
      { size = 9, fill = theme.text, align = "right", anchor = "middle" }
    )
  end
  if outline then
    canvas:rect(x - 1, y - 1, side + 2, side + 2, { stroke = outline, width = 2, radius = 4 })
  end
end

---A dotted line from a line's text to its picture, which is taller than the line and may stand in either column.
---@param canvas nb.Image
---@param editor app.Editor
---@param shown editor.Shown
---@param right number
local function draw_leader(canvas, editor, shown, right)
  local last = (shown.rows[2] or #editor.buffer.lines[shown.line]) - 1
  local left, y =
    editor:locate(position.at(shown.line, math.max(0, last))), shown.y + editor.row_height // 2 + 0.5
  if left and left + 3 * editor.cell < right then
    canvas:line(right, y, left + 2 * editor.cell, y, { stroke = theme.faint, dash = { 1, 3 } })
  end
end

---@param picture assist.Picture
---@return nb.Markup
local function help_of(picture)
  if picture.is_old then return "From an earlier run: this one stopped before it came here." end
  if picture.problem then return markup.escape("Not shown: " .. picture.problem) end
  return markup.escape(picture.about:gsub("^%l", string.upper) .. ". Click to see it large (Ctrl+J).")
end

---@package
---@param editor app.Editor
---@param ui nb.Ui
function Margin:describe(editor, ui)
  local left, side, free_from = editor.margins[self][1] + 2 * GAP, side_of(editor), { -math.huge, -math.huge }
  local drawn = {}
  for _, shown in ipairs(editor.shown) do
    local origin = self.origins[shown.line]
    local picture = self.pictures[origin]
    if picture then
      local column = shown.y >= free_from[1] and 1 or 2
      local x, y = left + (column - 1) * (side + GAP), shown.y + 1
      free_from[column] = y + side
      local style =
        { focus = false, cursor = "hand", help = ui:hovering(x, y, side, side) and help_of(picture) or nil }
      local state = ui:sense(editor.name .. " picture " .. origin, x, y, side, side, style)
      local is_inspected = self.inspected and self.inspected.origin == origin
      if state.press then editor:focus() end
      if state.clicked then self:inspect(shown.line) end
      if state.hovered or is_inspected then
        ui.canvas:rect(
          editor.box[1],
          shown.y,
          left - editor.box[1] - GAP,
          shown.height,
          { fill = theme.accent, opacity = 0.1 }
        )
      end
      if ui.drawing then draw_leader(ui.canvas, editor, shown, x) end
      drawn[#drawn + 1] =
        { picture, { x, y, side }, is_inspected and theme.accent or state.hovered and theme.bright or nil }
    end
  end
  for _, each in ipairs(ui.drawing and drawn or {}) do -- over all the leaders
    draw_picture(ui.canvas, table.unpack(each))
  end
end

---Makes the add-on for one editor.
---@param buffer editor.Buffer
---@return assist.Margin
function Margin.new(buffer)
  local self = setmetatable({ pictures = {}, origins = {}, asked = {} }, Margin)
  buffer:listen(function(change)
    if self.origins[1] ~= nil then self:move_lines(change, buffer) end
  end)
  local function is_shown()
    return self.has_pictures and not is_hidden
  end
  local function inspect(editor)
    editor.notice = not self:inspect(buffer.caret.line) and "This line has made no field, grid or image."
      or nil
  end
  local function toggle()
    is_hidden = not is_hidden
  end
  function self.margin(editor)
    return is_shown() and 2 * side_of(editor) + 3 * GAP or 0
  end
  function self.draw(editor, ui)
    if is_shown() and cards.is_for_pointer(ui) then self:describe(editor, ui) end
  end
  function self.event(editor, _, event)
    local chord = event.type == "key" and keyboard.chord(event)
    local closes = chord == "escape" and self.inspected ~= nil
    if closes then self.inspected = nil end
    if chord == "ctrl+j" then inspect(editor) end
    return closes or chord == "ctrl+j"
  end
  function self.menu()
    local has_picture = self.pictures[self.origins[buffer.caret.line]]
    local rows = { has_picture and { label = "See this line's picture", keys = "Ctrl+J", run = inspect } }
    return tables.append(rows, {
      self.has_pictures
        and { label = is_hidden and "Show the pictures" or "Hide the pictures", run = toggle },
    })
  end
  return self
end

return Margin
