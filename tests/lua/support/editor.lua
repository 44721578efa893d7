-- An editor on a canvas, and functions that send it events. In a test's text, "|" is the caret and "^" the anchor.
local nb = require "noisebox"

-- The workbench's modules name each other from the scripts folder, and tests run in the one above it.
local plain_require = require
_G.require = function(name)
  return plain_require((name:gsub("^app%.", "scripts.app.")))
end
local Buffer = require "app.workbench.editor.buffer"
local Editor = require "app.workbench.editor"

local canvas = nb.image.new(400, 300)

local function mark(text, caret, anchor)
  if caret == anchor then return text:sub(1, caret) .. "|" .. text:sub(caret + 1) end
  local from, to = math.min(caret, anchor), math.max(caret, anchor)
  local first, second = caret < anchor and "|" or "^", caret < anchor and "^" or "|"
  return text:sub(1, from) .. first .. text:sub(from + 1, to) .. second .. text:sub(to + 1)
end

local function find(marked, sign, other)
  local before = marked:gsub("%" .. other, ""):match("^(.-)%" .. sign)
  return before and Buffer.new(before):end_of()
end

local function offset(buffer, place)
  local sum = #buffer.bom + place.byte
  for line = 1, place.line - 1 do
    sum = sum + #buffer.lines[line] + #buffer.ends[line]
  end
  return sum
end

local function open(marked, options)
  local ui, has_marks = nb.ui.new(), marked:find("|", 1, true)
  local buffer = assert(Buffer.new(has_marks and marked:gsub("[|^]", "") or marked))
  local editor = Editor.new(buffer, options)
  local rig = { ui = ui, buffer = buffer, editor = editor, canvas = canvas, passed = {} }
  if has_marks then buffer:select(find(marked, "|", "^"), find(marked, "^", "|")) end
  local function describe()
    Editor.describe(ui, editor, { 0, 0, rig.canvas:size() })
    if ui.event then table.insert(rig.passed, ui.event) end
  end
  function rig.draw()
    ui:draw(rig.canvas, describe)
    return rig
  end
  function rig.event(event)
    ui:input(event)
    local width, height = rig.canvas:size()
    ui:update(width, height, describe)
    return rig
  end
  function rig.keys(chords)
    for chord in chords:gmatch "%S+" do
      local event = { type = "key", key = chord:match "[^+]*.$" }
      event.ctrl, event.alt, event.shift = chord:find "ctrl", chord:find "alt", chord:find "shift"
      event.command = chord:find "cmd"
      event.ctrl = event.ctrl or event.command
      rig.event(event)
    end
    return rig
  end
  function rig.type(text)
    for character in text:gmatch ".[\x80-\xbf]*" do
      local key = ({ ["\n"] = "return", ["\t"] = "tab" })[character]
      rig.event(key and { type = "key", key = key } or { type = "text", text = character })
    end
    return rig
  end
  -- An event at a row and a column of the screen, both from 0.
  function rig.point(kind, row, column, more)
    local event = { type = kind, button = "left", clicks = 1 }
    event.x, event.y = editor.left + column * editor.cell, editor.box[2] + 6 + (row + 0.5) * editor.row_height
    for key, value in pairs(more or {}) do
      event[key] = value
    end
    return rig.event(event)
  end
  function rig.click(row, column, more)
    return rig.point("press", row, column, more).point("release", row, column, more)
  end
  function rig.state()
    return mark(buffer:text(), offset(buffer, buffer.caret), offset(buffer, buffer.anchor))
  end
  editor:focus()
  return rig.draw()
end

return { open = open, offset = offset, Buffer = Buffer, require = require }
