-- Says what the name under the pointer is, and what the call that is being typed takes.

local cards = require "app.workbench.assist.cards"
local keyboard = require "noisebox.ui.keyboard"
local lazy = require "noisebox.core.lazy"
local markup = require "noisebox.text.markup"
local native = require "noisebox.native"
local position = require "app.workbench.editor.position"
local tables = require "noisebox.core.tables"

---@module "noisebox.source.completion"
local completion = lazy "noisebox.source.completion"

local DELAY, MOST_PARAMS = 0.45, 6 -- seconds

---A card, and the text and the place that it is for.
---@class assist.Topic
---@field place editor.Position
---@field version integer
---@field due? number
---@field is_known? boolean
---@field paragraphs? nb.Markup[]
---@field anchor? editor.Position

---@param inference source.Inference
---@param param reference.Item
---@return nb.Markup
local function about_param(inference, param)
  local options = param.type:find "Options$" and tables.names(inference.vocabulary:members(param.type))
  local what = options and options[1] and "{ " .. table.concat(options, ", ") .. " }"
    or cards.type_name(param.type)
  if what == "" and param.text == "" then return "" end
  local stop = param.text ~= "" and what ~= "" and ". " or ""
  return ("**%s**: %s%s%s"):format(
    markup.escape(param.name),
    markup.escape(what),
    stop,
    cards.prose(param.text)
  )
end

---@param inference source.Inference
---@param topic assist.Topic
---@param running? nb.Param[]
local function explain_name(inference, topic, running)
  local token = inference.index:after(topic.place)
  local meaning = completion.meaning_of(inference, token, running)
  if not (token and meaning) then return end
  topic.paragraphs = { cards.heading(meaning), cards.prose(meaning.text) }
  topic.anchor = position.at(token.line, token.from)
  if
    not meaning.params
    and (meaning.type or ""):find "^[%l._]+$"
    and inference:member_names(meaning)[1]
    and meaning.type ~= "string"
  then
    local members = table.concat(inference:member_names(meaning), ", ")
    topic.paragraphs = { markup.escape(token.text), cards.prose("Holds " .. members .. ".") }
  end
  for index, param in ipairs(meaning.params or {}) do
    if index <= MOST_PARAMS then table.insert(topic.paragraphs, about_param(inference, param)) end
  end
end

---@param inference source.Inference
---@param topic assist.Topic
local function explain_call(inference, topic)
  local callee, argument, option, opener = completion.call_at(inference, topic.place)
  if option and option.name and not (option.type or ""):find "^fun" then
    topic.paragraphs = { cards.heading(option), cards.prose(option.text) }
  elseif
    callee
    and opener
    and (opener.text == "(" or opener.line == topic.place.line)
    and callee.params[1]
  then
    local param = callee.params[argument]
    topic.paragraphs = { cards.heading(callee, argument), param and about_param(inference, param) or "" }
    topic.paragraphs[3] = not (param and param.text ~= "")
        and cards.prose((callee.text or ""):match "^.-%.%s" or callee.text)
      or nil
  end
  topic.anchor = opener and opener.line == topic.place.line and position.at(opener.line, opener.from)
    or topic.place
end

---@param analysis assist.Analysis
---@param suggestions assist.Suggestions Its list says enough, while it is open.
---@return editor.Addon
return function(analysis, suggestions)
  local addon, is_typing = {}, false
  ---@type assist.Topic?, assist.Topic?
  local name, call = nil, nil

  ---@param editor app.Editor
  local function ask(editor)
    local caret = editor.buffer.caret
    local inference = analysis:finish(editor, caret.line)
    name = { place = caret, version = editor.buffer.version, is_known = true }
    explain_name(inference, name, analysis:params())
    name.place = position.at(caret.line, caret.byte - 1)
    if not name.paragraphs then explain_name(inference, name, analysis:params()) end
    name.place = caret
    if not name.paragraphs then explain_call(inference, name) end
    editor.notice = not name.paragraphs and "Nothing is known of what is at the caret." or nil
  end

  ---@param editor app.Editor
  ---@param event table
  local function point(editor, event)
    local place, is_on_text = editor:position_at(event.x - editor.cell / 2, event.y)
    local text = editor.buffer.lines[place.line]
    if not (is_on_text and #text <= analysis.LONGEST_LINE and text:find("^[%w_]", place.byte + 1)) then
      name = nil
      return
    end
    place = position.at(place.line, place.byte - #text:sub(1, place.byte):reverse():match "^[%w_]*")
    if not (name and position.same(name.place, place)) then
      name = { place = place, version = editor.buffer.version, due = native.clock() + DELAY }
    end
  end

  function addon.event(editor, ui, event)
    local chord = event.type == "key" and keyboard.chord(event)
    if event.type == "move" then
      if not ui.active then point(editor, event) end
      return false
    end
    if chord == "escape" and is_typing then -- what it means must not depend on how fast one types
      call = { place = editor.buffer.caret, version = editor.buffer.version }
      explain_call(analysis:finish(editor, call.place.line), call)
    end
    local was_shown = name and name.paragraphs or is_typing and call and call.paragraphs
    if event.type ~= "release" then name = nil end
    if event.type == "text" then
      is_typing = not editor.read_only
    elseif not chord or chord == "escape" or chord:find "up$" or chord:find "down$" or event.ctrl then
      is_typing = false
    end
    if chord == "ctrl+shift+space" then ask(editor) end
    return chord == "ctrl+shift+space" or chord == "escape" and was_shown and true
  end

  ---@param editor app.Editor
  ---@param ui nb.Ui
  ---@return assist.Topic?
  local function topic_to_show(editor, ui)
    local buffer, caret = editor.buffer, editor.buffer.caret
    if
      name and (name.version ~= buffer.version or name.due and not ui:hovering(table.unpack(editor.box)))
    then
      name = nil
    end
    if name and name.due and native.clock() < name.due then
      analysis.wake(ui, name.due)
    elseif name then
      return name
    end
    if not (is_typing and editor.focused) or #buffer.lines[caret.line] > analysis.LONGEST_LINE then
      return nil
    end
    if not (call and call.version == buffer.version and position.same(call.place, caret)) then
      call = { place = caret, version = buffer.version }
    end
    return call
  end

  function addon.popups(editor, ui)
    local topic = ui.drawing and not (suggestions.list or editor.menu) and topic_to_show(editor, ui)
    if not topic then return end
    local inference = not topic.is_known and analysis:try(editor, ui, topic.place.line)
    if inference then
      local explain = topic == name and explain_name or explain_call
      explain(inference, topic, analysis:params())
      topic.is_known = true
    end
    if topic.paragraphs then cards.draw(ui, editor, assert(topic.anchor), topic.paragraphs) end
  end

  function addon.menu()
    return { { label = "What is this?", keys = "Ctrl+Shift+Space", run = ask } }
  end

  return addon
end
