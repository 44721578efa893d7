-- The list of completions under the caret. It opens as one types, and takes Enter only where that cannot be meant
-- for a new line.

local cards = require "app.workbench.assist.cards"
local keyboard = require "noisebox.ui.keyboard"
local lazy = require "noisebox.core.lazy"
local position = require "app.workbench.editor.position"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

---@module "noisebox.source.completion"
local completion = lazy "noisebox.source.completion"

local ROW, MOST_ROWS, WIDTH, ABOUT = 21, 8, 340, 62
local INKS = { ["function"] = theme.code, choice = theme.string, keyword = theme.keyword }
local MOVES = { down = 1, up = -1, pagedown = MOST_ROWS, pageup = -MOST_ROWS }
local DECIDING = { tab = true, ["return"] = true, escape = true }

---@class assist.List
---@field is_asked? boolean By Ctrl+Space.
---@field is_steered? boolean The arrow keys have been used in it.
---@field version? integer Of the text that the offers are for; nil from a key until they have been found.
---@field caret? editor.Position
---@field offers? source.Offers
---@field chosen integer
---@field first integer The top row.
---@field rows integer How many there is room for.

---@class assist.Suggestions: editor.Addon
---@field list? assist.List

---Whether offers are worth showing to someone who did not ask for them.
---@param offers source.Offers
---@return boolean
local function are_welcome(offers)
  local is_whole = offers[1].label == offers.typed
  if offers.are_names then return #offers.typed > 1 and not is_whole end
  return not (is_whole and not offers[2])
end

---@param editor app.Editor
---@param list assist.List
local function accept(editor, list)
  local buffer, offers = editor.buffer, assert(list.offers)
  local offer, line = offers[list.chosen], buffer.caret.line
  local text, to = offer.insert or offer.label, offers.to
  local rest = buffer.lines[line]:sub(buffer.caret.byte + 1, to)
  -- What follows the caret stays if it is the end of the offer, such as a closing quote, or is another word.
  local kept = rest ~= "" and text:sub(-#rest) == rest and #rest or 0
  if kept > 0 or offer.kind ~= "choice" then to = buffer.caret.byte end
  buffer:seal()
  buffer:group(nil, function()
    local after =
      buffer:replace(position.at(line, offers.from), position.at(line, to), text:sub(1, #text - kept))
    buffer:select(position.at(line, after.byte + kept))
  end)
  editor.typing:settle()
  editor:reveal()
end

---@param ui nb.Ui
---@param editor app.Editor
---@param list assist.List
---@param box number[]
---@return boolean is_clicked
local function describe_rows(ui, editor, list, box)
  local offers, x, is_clicked = assert(list.offers), box[1] + 4, false
  for index = list.first, math.min(#offers, list.first + list.rows - 1) do
    local offer, y, width = offers[index], box[2] + 4 + (index - list.first) * ROW, box[3] - 8
    local state =
      ui:sense(editor.name .. " offer " .. index, x, y, width, ROW, { focus = false, cursor = "hand" })
    if state.press then
      list.chosen, ui.focus = index, editor.id
    end
    is_clicked = is_clicked or state.clicked
    if ui.drawing then
      if index == list.chosen or state.hovered then
        local fill = index == list.chosen and theme.accent or theme.muted
        ui.canvas:rect(x, y, width, ROW, { fill = fill, opacity = 0.22, radius = 4 })
      end
      local style =
        { font = "mono", size = theme.small, fill = INKS[offer.kind] or theme.text, anchor = "middle" }
      local room = width
        - 30
        - ui.canvas:text(rich.fit(offer.label, width - 12, theme.small, "mono"), x + 5, y + ROW / 2, style)
      local meaning = offer.meaning and offer.meaning() or {}
      local note = meaning.params and cards.parameters(meaning) or cards.type_name(meaning.type)
      style = { size = 11, fill = theme.muted, align = "right", anchor = "middle" }
      if room > 30 then ui.canvas:text(rich.fit(note, room, 11), x + width - 8, y + ROW / 2, style) end
    end
  end
  return is_clicked
end

---@param canvas nb.Image
---@param list assist.List
---@param box number[]
---@param top number
local function draw_about(canvas, list, box, top)
  local offers, x, width = assert(list.offers), box[1] + 9, box[3] - 18
  local meaning = offers[list.chosen].meaning and offers[list.chosen].meaning() or {}
  local text = (meaning.text or "") ~= "" and cards.prose(meaning.text)
    or meaning.name and cards.heading(meaning)
    or ""
  canvas:rect(box[1] + 1, top, box[3] - 1, 1, { fill = theme.track })
  canvas:push()
  canvas:clip(x, top + 3, width, ABOUT - 15)
  rich.draw(canvas, text, x, top + 4, { size = 11, width = width, line_height = 1.4, color = theme.heading })
  canvas:pop()
  local style = { size = 11, fill = theme.muted, anchor = "bottom" }
  canvas:text("Tab takes it, Esc closes", x, box[2] + box[4] - 4, style)
  style.align = "right"
  canvas:text(("%d of %d"):format(list.chosen, #offers), x + width, box[2] + box[4] - 4, style)
end

---@param list assist.List
---@param by integer
local function steer(list, by)
  local count = #list.offers
  local wanted = math.abs(by) == 1 and (list.chosen + by - 1) % count + 1 or list.chosen + by
  list.chosen, list.is_steered = math.max(1, math.min(count, wanted)), true
  list.first = math.max(list.chosen - list.rows + 1, math.min(list.first, list.chosen))
end

---@param analysis assist.Analysis
---@return assist.Suggestions
return function(analysis)
  ---@type assist.Suggestions
  local addon = {}

  ---@param is_asked? boolean
  local function open(is_asked)
    addon.list = { is_asked = is_asked, chosen = 1, first = 1, rows = MOST_ROWS }
  end

  ---@param editor app.Editor
  ---@param inference source.Inference
  local function find_offers(editor, inference)
    local list, buffer = assert(addon.list), editor.buffer
    local offers = #buffer.lines[buffer.caret.line] <= analysis.LONGEST_LINE
      and not buffer:has_selection()
      and completion.offers(inference, buffer.caret, { is_asked = list.is_asked, params = analysis:params() })
    list.offers, list.version, list.caret = offers or nil, buffer.version, buffer.caret
    if not (offers and (list.is_asked or are_welcome(offers))) then addon.list = nil end
    if list.is_asked and not offers then editor.notice = "There is nothing to suggest here." end
  end

  ---@param editor app.Editor
  local function ask(editor)
    open(true)
    find_offers(editor, analysis:finish(editor, editor.buffer.caret.line))
  end

  ---@param editor app.Editor
  ---@param list assist.List
  ---@param chord string
  ---@return boolean taken
  local function press(editor, list, chord)
    local offers = assert(list.offers)
    local is_begun = offers.typed ~= "" and offers.are_all and offers[1].label ~= offers.typed
    if MOVES[chord] then
      steer(list, MOVES[chord])
      return true
    end
    local accepts = chord == "tab" or chord == "return" and (is_begun or list.is_steered or list.is_asked)
    if accepts then accept(editor, list) end
    if accepts or chord == "escape" or chord == "return" then addon.list = nil end
    return accepts or chord == "escape"
  end

  function addon.event(editor, _, event)
    local list, chord = addon.list, event.type == "key" and keyboard.chord(event)
    if editor.read_only then return false end
    if list and not list.offers and (MOVES[chord] or DECIDING[chord]) then
      -- What a key means must not depend on how fast one types.
      find_offers(editor, analysis:finish(editor, editor.buffer.caret.line))
      list = addon.list
    end
    if chord == "ctrl+space" then
      ask(editor)
      return true
    elseif event.type == "text" and event.text:find "^[%w_.:\"']$" then
      open(list and list.is_asked and event.text:find "[%w_]" ~= nil)
    elseif list and chord == "backspace" then
      open(list.is_asked)
    elseif list and list.offers and chord then
      return press(editor, list, chord)
    elseif event.type == "text" or event.type == "press" then
      addon.list = nil
    end
    return false
  end

  ---Finds the offers once the key has been shown, and closes the list if anything else moves the caret.
  ---@param editor app.Editor
  ---@param ui nb.Ui
  local function follow(editor, ui)
    local list, buffer = addon.list, editor.buffer
    local inference = editor.focused and analysis:try(editor, ui, buffer.caret.line)
    if not list then return end
    list.caret = list.caret or buffer.caret
    local has_moved = not position.same(list.caret, buffer.caret)
      or list.offers and list.version ~= buffer.version
    if has_moved or not (editor.focused or ui.event and ui.event.type == "press") or editor.menu then
      addon.list = nil
    elseif inference and not list.offers then
      find_offers(editor, inference)
    end
  end

  function addon.popups(editor, ui)
    if not editor.read_only then follow(editor, ui) end
    local list = addon.list
    if not (list and list.offers) then return end
    local x, y = editor:locate(position.at(list.caret.line, list.offers.from))
    if not (x and y) then return end
    local room = math.max(y - editor.box[2], editor.box[2] + editor.box[4] - y - editor.row_height) - 5
    list.rows = math.max(1, math.min(MOST_ROWS, math.floor((room - 8) / ROW)))
    local rows = math.min(#list.offers, list.rows) * ROW + 8
    local has_about = rows + ABOUT + 10 <= room
    local box = cards.place(
      editor,
      x - 9,
      y,
      { math.min(WIDTH, editor.box[3] - 8), rows + (has_about and ABOUT + 10 or 0) }
    )
    ui:layer(box, function()
      cards.frame(ui.canvas, box)
      if ui.drawing and has_about then draw_about(ui.canvas, list, box, box[2] + rows) end
      if describe_rows(ui, editor, list, box) then
        accept(editor, list)
        addon.list = nil
      elseif ui:sense(editor.name .. " offers", box[1], box[2], box[3], box[4], { focus = false }).press then
        ui.focus = editor.id
      elseif ui.event and ui.event.type == "wheel" and ui:hovering(table.unpack(box)) then
        steer(list, ui.event.dy > 0 and -2 or 2)
        ui.event = nil
      end
    end)
  end

  function addon.menu(editor)
    return { not editor.read_only and { label = "Suggest", keys = "Ctrl+Space", run = ask } or nil }
  end

  return addon
end
