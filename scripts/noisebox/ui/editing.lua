-- One line of text being edited: its caret, its selection, and what each key does to them.

local characters = require "noisebox.text.characters"

local editing = {}

---@class ui.Edit
---@field text string
---@field caret integer How many bytes lie before it.
---@field anchor integer The other end of the selection.
---@field composition? { text: string, caret: integer } What an input method is putting together at the caret.

local LONGEST = 4096
local MAC_KEYS = { left = "home", right = "end" } -- with Cmd

---Starts with all the text selected.
---@param text string
---@return ui.Edit
function editing.start(text)
  return { text = text, caret = #text, anchor = 0 }
end

---@param edit ui.Edit
---@return integer from
---@return integer to
function editing.selection(edit)
  return math.min(edit.caret, edit.anchor), math.max(edit.caret, edit.anchor)
end

---Replaces the selection.
---@param edit ui.Edit
---@param text string
function editing.insert(edit, text)
  local from, to = editing.selection(edit)
  text = text:gsub("%c", "")
  if #edit.text + #text > LONGEST then return end
  edit.text = edit.text:sub(1, from) .. text .. edit.text:sub(to + 1)
  edit.caret, edit.anchor = from + #text, from + #text
end

---@param edit ui.Edit
---@param forwards boolean
---@param by_words boolean
---@return integer
local function neighbor(edit, forwards, by_words)
  if by_words then
    return (forwards and characters.word_after or characters.word_before)(edit.text, edit.caret)
  end
  return (forwards and characters.after or characters.before)(edit.text, edit.caret)
end

---@param edit ui.Edit
---@param key string
---@param clipboard fun(text?: string): string
---@return boolean known
local function shortcut(edit, key, clipboard)
  local from, to = editing.selection(edit)
  if (key == "c" or key == "x") and from < to then
    clipboard(characters.well_formed(edit.text:sub(from + 1, to)))
  end
  if key == "x" or key == "v" then editing.insert(edit, key == "v" and clipboard() or "") end
  if key == "a" then
    edit.anchor, edit.caret = 0, #edit.text
  end
  return key:find "^[acvx]$" ~= nil
end

---@param edit ui.Edit
---@param event table A key.
---@param clipboard fun(text?: string): string
---@return boolean used False for a function key, and for a shortcut that is not one for editing.
function editing.key(edit, event, clipboard)
  local key, from, to = event.key, editing.selection(edit)
  local by_words = event.ctrl or event.alt
  if event.command then key = MAC_KEYS[key] or key end
  if key == "backspace" or key == "delete" then
    if from == to then edit.anchor = neighbor(edit, key == "delete", by_words) end
    editing.insert(edit, "")
  elseif key == "left" or key == "right" or key == "home" or key == "end" then
    if key == "home" or key == "end" then
      edit.caret = key == "end" and #edit.text or 0
    elseif from < to and not event.shift then
      edit.caret = key == "right" and to or from
    else
      edit.caret = neighbor(edit, key == "right", by_words)
    end
    if not event.shift then edit.anchor = edit.caret end
  elseif event.ctrl then
    return not event.alt and shortcut(edit, key, clipboard)
  end
  return not key:find "^f%d+$"
end

return editing
