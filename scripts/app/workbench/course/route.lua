-- The course as a whole: its lessons in order, how many are done, and where to go on.

local cards = require "app.workbench.browser.cards"
local record = require "app.workbench.course.record"
local tables = require "noisebox.core.tables"

local route = {}

---@param session app.Session
---@param card app.Card
---@return course.Record
function route.record_of(session, card)
  local progress = session.course.progress
  return progress:record(progress:folder_of(card.path, card.title or card.name, card.step_ids))
end

---@param session app.Session
---@param card app.Card
---@return integer done
---@return boolean is_finished
function route.count_done(session, card)
  return record.count_done(route.record_of(session, card), card.step_ids)
end

---The bundled lessons, or those of a teacher's folder that have been found so far.
---@param session app.Session
---@return app.Card[]
local function lessons(session)
  local found = {}
  for _, section in ipairs(cards.sections(session)) do
    for _, card in ipairs(section.kind ~= "example" and section or {}) do
      found[#found + 1] = (section.kind == "lesson" or card.steps) and card or nil
    end
  end
  return found
end

---@class course.Standing
---@field count integer Of the lessons.
---@field finished integer
---@field has_begun boolean
---@field next? app.Card The lesson that was open last, or if that is finished, the next that is not.

---@param session app.Session
---@return course.Standing
function route.standing(session)
  local listed, last, latest = lessons(session), 1, 0
  local is_finished = tables.map(listed, function(card)
    return (select(2, route.count_done(session, card)))
  end)
  for number, card in ipairs(listed) do
    local visit = route.record_of(session, card).visit
    if visit > latest then
      last, latest = number, visit
    end
  end
  local standing = { count = #listed, finished = 0, has_begun = latest > 0 }
  for offset = 0, #listed - 1 do
    local number = (last - 1 + offset) % #listed + 1
    standing.finished = standing.finished + (is_finished[number] and 1 or 0)
    standing.next = standing.next or not is_finished[number] and listed[number] or nil
  end
  return standing
end

---Opens a card. A lesson that is under way opens at the step where it was left.
---@param session app.Session
---@param card app.Card
function route.open(session, card)
  local step = record.step_to_resume(route.record_of(session, card), card.step_ids)
  if step then
    session:open(card.path)
    session.course.wanted = { path = card.path, step = step }
  else
    cards.open(session, card)
  end
end

---Starts the course or continues it. After the last lesson there is the browser.
---@param session app.Session
function route.go_on(session)
  local card = route.standing(session).next
  if card then
    route.open(session, card)
  else
    session:browse()
  end
end

return route
