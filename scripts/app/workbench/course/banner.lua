-- The course in the browser: a banner along its foot that starts or continues it, and the progress on each card.

local icons = require "noisebox.ui.icons"
local paths = require "noisebox.core.paths"
local record = require "app.workbench.course.record"
local rich = require "noisebox.text.rich"
local route = require "app.workbench.course.route"
local theme = require "noisebox.text.theme"

local banner = {}

local HEIGHT, PADDING, BUTTON_HEIGHT, HAND_IN_WIDTH = 72, 20, 38, 84

---@param ui nb.Ui
---@param label string
---@param right number
---@param middle number
---@return boolean clicked
---@return number left
local function large_button(ui, label, right, middle)
  local width = math.ceil(rich.width(label, theme.body, "bold")) + 2 * PADDING
  local x, y = right - width, middle - BUTTON_HEIGHT // 2
  local state = ui:clickable("the course", x, y, width, BUTTON_HEIGHT)
  local fill = state.hovered and theme.accent_hover or theme.accent
  ui.canvas:rect(x, y, width, BUTTON_HEIGHT, { fill = fill, radius = 7 })
  local style =
    { size = theme.body, font = "bold", fill = theme.on_accent, align = "center", anchor = "middle" }
  ui.canvas:text(label, x + width / 2, middle, style)
  return state.clicked, x
end

---@param session app.Session
---@param standing course.Standing
---@return string heading
---@return string detail
local function wording(session, standing)
  local lessons = ("%d lesson%s"):format(standing.count, standing.count == 1 and "" or "s")
  if not standing.has_begun then
    return session.folder and paths.stem(session.folder) or "Learn noise, one picture at a time",
      lessons .. ". Your progress and your answers are saved as you go."
  end
  local card, done = standing.next, ("%d of %s done"):format(standing.finished, lessons)
  if not card then return "You have finished the course", done end
  local found = route.record_of(session, card)
  local title = card.title or found.title or card.name
  if not found.step then return "Next: " .. title, done end
  local is_same_step = found.step_title and record.step_to_resume(found, card.step_ids) == found.step
  return is_same_step and title .. ": " .. found.step_title or title, done
end

---Being at the foot, it moves no card when it appears, as it does once a teacher's folder is found to hold a lesson.
---@param ui nb.Ui
---@param session app.Session
---@param page number[]
---@return number[] rest What is left of the page.
function banner.describe(ui, session, page)
  local standing = route.standing(session)
  if standing.count == 0 then return page end
  local x, y, width = page[1] + 8, page[2] + page[4] - HEIGHT, page[3] - 16
  local right, middle = x + width - PADDING, y + HEIGHT // 2
  ui.canvas:rect(page[1], y, page[3], HEIGHT, { fill = "#1f2d3d" })
  ui.canvas:rect(page[1], y, page[3], 1, { fill = theme.accent, opacity = 0.5 })
  if standing.next then
    local label = standing.has_begun and "Continue where you left off" or "Start the course"
    local clicked, left = large_button(ui, label, right, middle)
    if clicked then route.go_on(session) end
    right = left - 10
  end
  if standing.has_begun then
    right = right - HAND_IN_WIDTH
    local box = { right, middle - BUTTON_HEIGHT // 2, HAND_IN_WIDTH, BUTTON_HEIGHT }
    if ui:button("Hand in", { box = box, help = "Your answers, as a folder for a teacher" }) then
      session:show_dialog "hand_in"
    end
  end
  local heading, detail = wording(session, standing)
  local room = right - x - 2 * PADDING
  local style = { size = 17, font = "bold", fill = theme.bright, anchor = "middle" }
  ui.canvas:text(rich.fit(heading, room, 17, "bold"), x + PADDING, middle - 11, style)
  style = { size = theme.size, fill = theme.heading, anchor = "middle" }
  ui.canvas:text(rich.fit(detail, room, theme.size), x + PADDING, middle + 13, style)
  return { page[1], page[2], page[3], page[4] - HEIGHT }
end

---A tick on a finished lesson's picture, and a bar under that of one which has been begun.
---@param canvas nb.Image
---@param session app.Session
---@param card app.Card
---@param picture number[]
function banner.draw_progress(canvas, session, card, picture)
  local done, is_finished = route.count_done(session, card)
  if done == 0 then return end
  local x, y, width, height = table.unpack(picture)
  local count = #(card.step_ids or route.record_of(session, card).steps)
  canvas:rect(x, y + height - 4, width, 4, { fill = theme.track })
  canvas:rect(x, y + height - 4, width * done / count, 4, { fill = theme.good })
  if not is_finished then return end
  canvas:circle(x + width - 21, y + 21, 12, { fill = theme.good, stroke = theme.backdrop, width = 2 })
  icons.draw(canvas, "pass", x + width - 21, y + 21, theme.on_accent)
end

return banner
