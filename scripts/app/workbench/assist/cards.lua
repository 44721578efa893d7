-- The boxes that float over an editor's text, and what they say of a name.

local markup = require "noisebox.text.markup"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

local cards = { PADDING = 8 }

local WIDEST, LONGEST_TEXT, LONGEST_TYPE = 420, 420, 110
local POINTING = { press = true, move = true, release = true }

---Whether a pass can matter to something that only the pointer works. Most are for keys, or only to measure.
---@param ui nb.Ui
---@return boolean
function cards.is_for_pointer(ui)
  return ui.drawing or ui.event ~= nil and POINTING[ui.event.type] == true
end

---Finds room for a box beside a row of the text, inside the editor.
---@param editor app.Editor
---@param x number
---@param y number Of the row's top.
---@param size number[]
---@param prefers_above? boolean
---@return number[] box
function cards.place(editor, x, y, size, prefers_above)
  local left, top, width, height = table.unpack(editor.box)
  local above, below = y - size[2] - 3, y + editor.row_height + 2
  local fits_above, fits_below = above >= top, below + size[2] <= top + height
  local is_above = fits_above and (prefers_above or not fits_below)
  x = math.max(left + 2, math.min(x, left + width - size[1] - 4))
  return {
    math.floor(x),
    math.floor(is_above and above or math.min(below, top + height - size[2])),
    size[1],
    size[2],
  }
end

---@param canvas nb.Image
---@param box number[]
function cards.frame(canvas, box)
  canvas:rect(
    box[1] + 0.5,
    box[2] + 0.5,
    box[3],
    box[4],
    { fill = theme.card, stroke = theme.track, radius = 6 }
  )
end

---@param text string
---@param most integer
---@return string
local function shortened(text, most)
  return #text > most and text:sub(1, most):gsub("[%s|]+[^%s|]*$", "") .. " …" or text
end

---A type as people say it: "Field or number" for "nb.Field|number".
---@param text? string
---@return string
function cards.type_name(text)
  text = (text or "")
    :gsub("nb%.Operand", "Field|number")
    :gsub("nb%.Values", "Field|Grid|number")
    :gsub("^lua%..*", "table")
    :gsub("nb%.(%u)", "%1")
  return shortened(text:gsub("|", " or "), LONGEST_TYPE)
end

---An annotation's words as markup, in which only backticks mean anything.
---@param text? string
---@return nb.Markup
function cards.prose(text)
  text = shortened((text or ""):gsub("%s+", " "), LONGEST_TEXT):gsub("^%l%l", function(start)
    return start:sub(1, 1):upper() .. start:sub(2)
  end)
  return markup.escape_but_code(text)
end

---@param meaning source.Meaning A function.
---@return string
function cards.parameters(meaning)
  local names = {}
  for index, param in ipairs(meaning.params) do
    names[index] = param.name
  end
  return "(" .. table.concat(names, ", ") .. ")"
end

---A name with its type, or a function with its parameters and what it gives.
---@param meaning source.Meaning
---@param argument? integer The parameter to stress.
---@return nb.Markup
function cards.heading(meaning, argument)
  local name = markup.escape(meaning.title or meaning.name or "function")
  if not meaning.params then
    local type_name = cards.type_name(meaning.type)
    return name .. (type_name ~= "" and ": " .. markup.escape(type_name) or "")
  end
  local names, results = {}, {}
  for index, param in ipairs(meaning.params) do
    local text = markup.escape(param.name)
    names[index] = index == argument and "**" .. text .. "**" or text
  end
  for index, result in ipairs(meaning.results or {}) do
    results[index] = markup.escape(cards.type_name(result.type))
  end
  return ("%s(%s)%s"):format(
    name,
    table.concat(names, ", "),
    results[1] and " → " .. table.concat(results, ", ") or ""
  )
end

---@param editor app.Editor
---@param is_heading? boolean
---@return nb.RichOptions
local function style_of(editor, is_heading)
  local width = math.max(1, math.min(WIDEST, editor.box[3] - 8) - 2 * cards.PADDING)
  return {
    size = theme.small,
    width = width,
    line_height = 1.4,
    color = is_heading and theme.code or theme.text,
  }
end

---Draws a heading and some paragraphs beside a place in the text.
---@param ui nb.Ui
---@param editor app.Editor
---@param place editor.Position
---@param paragraphs nb.Markup[] The first is the heading, and empty ones are left out.
function cards.draw(ui, editor, place, paragraphs)
  local x, y = editor:locate(place)
  if not (x and y and ui.drawing) then return end
  local width, tops = 0, { cards.PADDING - 2 }
  for index, text in ipairs(paragraphs) do
    local layout = rich.layout(text, style_of(editor, index == 1))
    width, tops[index + 1] =
      math.max(width, layout.width), tops[index] + layout.height + (text ~= "" and 3 or 0)
  end
  local size = { math.ceil(width) + 2 * cards.PADDING, math.ceil(tops[#tops]) + cards.PADDING - 5 }
  local box = cards.place(editor, x - cards.PADDING, y, size, true)
  cards.frame(ui.canvas, box)
  for index, text in ipairs(paragraphs) do
    rich.draw(ui.canvas, text, box[1] + cards.PADDING, box[2] + tops[index], style_of(editor, index == 1))
  end
end

return cards
