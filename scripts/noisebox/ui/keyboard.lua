-- What the keyboard's events mean to a widget that takes text.

local keyboard = {}

local FIRST_COMPOSED = 0x2e80 -- where Chinese, Japanese and Korean start in Unicode

---A key with its modifiers, such as "ctrl+shift+z".
---@param event table
---@return string
function keyboard.chord(event)
  local held = (event.ctrl and "ctrl+" or "")
    .. (event.alt and "alt+" or "")
    .. (event.shift and "shift+" or "")
  return held .. event.key
end

---What a text event types. X11 also sends the character of a key that is pressed with Ctrl, which is no typing. But
---Ctrl with Alt is AltGr on Windows, and an input method may be told to finish by a key with Ctrl.
---@param event table
---@return string?
function keyboard.typed(event)
  local is_one_key = utf8.len(event.text) == 1 and utf8.codepoint(event.text) < FIRST_COMPOSED
  if event.ctrl and not event.alt and is_one_key then return nil end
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
