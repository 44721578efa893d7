-- What a document has to say above its text: the question about an outside change, a failure to save, or a notice.

local markup = require "noisebox.text.markup"
local theme = require "noisebox.text.theme"

local banners = {}

local OK_ROOM = 48
local GROUNDS = { [theme.bad] = "#3a2628", [theme.warning] = "#37321f", [theme.accent] = "#1f2d3d" }

---@param ui nb.Ui
---@param text string
---@param color? nb.Color
local function say(ui, text, color)
  ui:text(markup.escape(text), { size = theme.size, color = color or theme.bright, line_height = 1.35 })
end

---A tinted strip across the top of a box.
---@param ui nb.Ui
---@param name string
---@param box number[] It is made smaller by as much.
---@param color string One of the theme's `bad`, `warning` and `accent`.
---@param body fun()
function banners.strip(ui, name, box, color, body)
  local memory = ui:remember(name .. " height")
  local height = math.min(memory.height or 0, box[4] // 2)
  memory.height = ui:panel(
    name,
    { box[1], box[2], box[3], height },
    body,
    { color = GROUNDS[color], padding = 10 }
  )
  ui.canvas:rect(box[1], box[2], 3, height, { fill = color })
  box[2], box[4] = box[2] + height, box[4] - height
end

---Says why a document is not saved, and offers other ways to keep its text.
---@param ui nb.Ui
---@param session app.Session
---@param document app.Document
---@return boolean clicked
function banners.failure(ui, session, document)
  -- The draft's own name would mean nothing to the user.
  local cause = document.problem or assert(document.draft_problem):gsub("'.*'", "a draft")
  local headline = document:is_at_risk() and "Your changes to %s are only in this window: %s."
    or document.saves_itself and "%s is not saved: %s."
    or "%s is not saved: %s. The file is as it was, and your text is safe in a draft."
  say(ui, headline:format(document.home.name, cause))
  local retries = ui:button("Try again", { selected = true })
  if retries then document:save() end
  local moves =
    ui:button("Save a copy elsewhere", { help = "Among your sketches, or else in the output folder" })
  if moves and not document:save_elsewhere() then
    session.feedback:say("No copy could be written either. Copy the text, and paste it somewhere safe.", true)
  end
  local copies = ui:button("Copy the text", { help = "To the clipboard" })
  if copies then
    ui.clipboard(document.buffer:text())
    session.feedback:say "Copied the text."
  end
  return retries or moves or copies
end

---@param ui nb.Ui
---@param document app.Document
---@return boolean clicked
local function question(ui, document)
  local name, is_gone = document.home.name, not document.outside.text
  if is_gone then
    say(ui, name .. " has been deleted or moved. Its text is still here.")
  else
    say(ui, name .. " has been changed outside this window. Which version should it hold?")
    say(ui, "Ctrl+Z brings the other back, and it is also kept under Your sketches.", theme.muted)
  end
  if ui:button(is_gone and "Write it again" or "Keep mine", { help = "Save the text that is here" }) then
    document:keep_mine()
  elseif not is_gone and ui:button("Take the outside one", { help = "Ctrl+Z brings yours back" }) then
    document:take_theirs()
  else
    return false
  end
  return true
end

---@param ui nb.Ui
---@param session app.Session
---@param document app.Document
---@param box number[]
---@return number height What was taken from the top of the box.
---@return boolean clicked Whether a button has taken the focus from the text.
function banners.describe(ui, session, document, box)
  local rest, clicked = { table.unpack(box) }, false
  if document.outside then
    banners.strip(ui, "outside", rest, theme.warning, function()
      clicked = question(ui, document)
    end)
  end
  if document.problem or document:is_at_risk() then
    banners.strip(ui, "failure", rest, theme.bad, function()
      clicked = banners.failure(ui, session, document) or clicked
    end)
  end
  if document.notice then
    local x, top = rest[1] + rest[3] - OK_ROOM, rest[2]
    rest[3] = rest[3] - OK_ROOM
    banners.strip(ui, "notice", rest, theme.accent, function()
      say(ui, document.notice)
    end)
    ui.canvas:rect(x, top, OK_ROOM, rest[2] - top, { fill = GROUNDS[theme.accent] })
    if ui:button("OK", { box = { x, top + 6, OK_ROOM - 8, theme.row } }) then
      document.notice, clicked = nil, true
    end
  end
  return box[4] - rest[4], clicked
end

return banners
