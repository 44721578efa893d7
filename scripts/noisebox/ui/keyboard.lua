-- What the keyboard's events mean to a widget that takes text.

local keyboard = {}

---A key with its modifiers, such as "ctrl+shift+z".
---@param event table
---@param key? string In the place of the event's own.
---@return string
function keyboard.chord(event, key)
  local held = (event.ctrl and "ctrl+" or "")
    .. (event.alt and "alt+" or "")
    .. (event.shift and "shift+" or "")
  return held .. (key or event.key)
end

---What a text event types. X11 sends one for Ctrl with punctuation too, and Ctrl with Alt is AltGr on Windows.
---@param event table
---@return string?
function keyboard.typed(event)
  if event.ctrl and not event.alt then return nil end
  return event.text
end

---What an input method has put together so far, with its caret in bytes.
---@param event table
---@return { text: string, caret: integer }? composition Nil once it is finished or given up.
function keyboard.composition(event)
  local text = event.text:gsub("%c", " ")
  local caret = utf8.offset(text, math.max(0, event.caret or #text) + 1) or #text + 1
  return text ~= "" and { text = text, caret = caret - 1 } or nil
end

return keyboard
