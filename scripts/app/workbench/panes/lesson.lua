-- The pane on the left: one step of a lesson, with what its check measures now.

local cards = require "app.workbench.browser.cards"
local controls = require "app.workbench.panes.controls"
local figures = require "app.workbench.panes.figures"
local icons = require "noisebox.ui.icons"
local theme = require "noisebox.text.theme"

local lesson = {}

local PADDING, FOOTER = 18, 46

---@param session app.Session
---@return app.Step?
local function step_of(session)
  return session.sketch and session.sketch.steps and session.sketch.steps[session.settings.step]
end

---@param session app.Session
function lesson.show_answer(session)
  if not session.settings then return end
  session.unfolded = not session.settings.answered and "answer" or nil
  session.settings:show_answer()
end

---@param session app.Session
function lesson.show_hint(session)
  if not session.course.exercise then return end
  session.course.exercise:show_hint()
  session.unfolded = "hint"
end

---Goes to the next step or the previous one, if there is one.
---@param session app.Session
---@param by 1|-1
function lesson.turn(session, by)
  if step_of(session) and session.sketch.steps[session.settings.step + by] then
    session.settings:open_step(session.settings.step + by)
  end
end

---The same by a key, which may be held down or pressed again, and so must not start typing in an exercise.
---@param session app.Session
---@param by 1|-1
function lesson.turn_by_key(session, by)
  session.course.keeps_keys = true
  lesson.turn(session, by)
end

---@param session app.Session
---@return string
function lesson.onward_label(session)
  if session.settings.step < #session.sketch.steps then return "Next step" end
  return cards.after(session)[1] and "Next lesson" or "More lessons"
end

---Goes to the next step, or after the last, to the next lesson.
---@param session app.Session
function lesson.go_on(session)
  if session.settings.step < #session.sketch.steps then
    lesson.turn(session, 1)
  else
    cards.open_next(session)
  end
end

---@param ui nb.Ui
---@param text nb.Markup
---@param size number
local function answer(ui, text, size)
  local x, top = ui:place(0)
  ui:space(-theme.gap)
  ui:text(text, { size = size })
  local _, bottom = ui:place(0)
  ui.canvas:rect(x - 9, top + 3, 2, bottom - top - theme.gap - 6, { fill = theme.accent, radius = 1 })
  ui:space(-theme.gap)
end

---@param ui nb.Ui
---@param session app.Session
---@param size number
local function question(ui, session, size)
  local step, params = assert(step_of(session)), {}
  if step.ask then ui:text(step.ask, { size = size, color = theme.bright }) end
  if step.ask then ui:space(size - 8) end
  for _, try in ipairs(step.try or {}) do
    if
      ui:button(try.label, { selected = session.settings.answered and session.settings:matches(try.set) })
    then
      session.settings:set(try.set)
      lesson.show_answer(session)
    end
  end
  if step.answer and not session.settings.answered and ui:button("Show the answer", { help = "(A)" }) then
    lesson.show_answer(session)
  end
  for index, name in ipairs(step.controls or {}) do
    params[index] = session.sketch.param[name]
  end
  if #params > 0 then ui:space(3) end
  controls.list(ui, session, params)
  if step.try or step.answer or #params > 0 then ui:space(size - 8) end
  if step.answer and session.settings.answered then
    ui:into_view(session.unfolded == "answer", function()
      answer(ui, step.answer, size)
    end)
    ui:space(size - 8)
  end
end

---@param ui nb.Ui
---@param session app.Session
---@param exercise course.Exercise
---@param size number
local function hints(ui, session, exercise, size)
  local all, shown = exercise.declared.hints, exercise:hints_shown()
  for number = 1, shown do
    ui:into_view(number == shown and session.unfolded == "hint", function()
      ui:card(function()
        ui:text(
          ("Hint %d of %d"):format(number, #all),
          { size = theme.small, color = theme.warning, line_height = 1.1 }
        )
        ui:text(all[number], { size = size })
      end)
      if number == shown and all[shown + 1] then ui:place(theme.row) end -- so that the button comes into view too
    end)
  end
  if not all[shown + 1] then return end
  ui:space(shown > 0 and -theme.row - theme.gap or 0)
  if
    ui:button(
      shown == 0 and "Show a hint" or "Another hint",
      { help = ("%d left (Ctrl+I)"):format(#all - shown) }
    )
  then
    lesson.show_hint(session)
    exercise.editor:focus()
  end
end

---@param ui nb.Ui
---@param session app.Session
local function measurements(ui, session)
  local measured = session.measured
  measured = measured and measured.step == session.settings.step and measured or nil
  if measured and measured.result.ok and #measured.result.figures == 0 then return end
  ui:card(function()
    local fresh = measured and (measured.fingerprint == session.settings:fingerprint() or measured.is_quick)
    ui:text(
      fresh and "Measured now" or "Measuring…",
      { size = theme.size, color = theme.muted, line_height = 1.25 }
    )
    -- What a figure is held to is the answer itself, even when the learner has only begun to experiment.
    local is_open = assert(step_of(session)).answer ~= nil and not session.settings.answered
    if measured then figures.describe(ui, measured.result, is_open and "none" or "telling") end
  end)
end

---@param ui nb.Ui
---@param session app.Session
---@param size number Of the body text.
local function page(ui, session, size)
  local step = assert(step_of(session))
  local place = ("Step %d of %d"):format(session.settings.step, #session.sketch.steps)
  ui:text(place, { size = theme.size, color = theme.muted, line_height = 1.1 })
  ui:text(step.title, { size = size + 5, font = "bold", color = theme.bright, line_height = 1.2 })
  ui:space(size - 9)
  for _, part in ipairs { "text", "equation", "code" } do
    if step[part] then
      ui[part](ui, step[part], { size = size })
      ui:space(size - 8)
    end
  end
  question(ui, session, size)
  if session.course.exercise then hints(ui, session, session.course.exercise, size) end
  if step.has_check and not session.settings:keeps_secrets() then measurements(ui, session) end
end

---A tick for a step that is done, and until then a dot, or for an exercise a square.
---@param canvas nb.Image
---@param session app.Session
---@param number integer
---@param place number[] Its middle, and the width that it has.
---@param color? nb.Color
local function draw_dot(canvas, session, number, place, color)
  local x, y, pitch = table.unpack(place)
  local radius, is_done = math.min(3.5, pitch / 2.5), session.course:is_done(session.sketch.step_ids[number])
  color = color or is_done and theme.good or theme.faint
  if is_done and pitch >= 10 then
    icons.draw(canvas, "pass", x, y, color)
  elseif session.sketch.steps[number].exercise then
    canvas:rect(x - radius, y - radius, 2 * radius, 2 * radius, { stroke = color, width = 1.5, radius = 1 })
  else
    canvas:circle(x, y, radius, { fill = color })
  end
  if number == session.settings.step then
    canvas:rect(x - radius - 1, y + 8, 2 * radius + 2, 2, { fill = color })
  end
end

---@param ui nb.Ui
---@param session app.Session
---@param box number[]
local function footer(ui, session, box)
  local at, count = session.settings.step, #session.sketch.steps
  local x, y = box[1] + PADDING, box[2] + 10
  local back = { box = { x, y, 50, theme.row }, disabled = at == 1, help = "The step before (B)" }
  if ui:button("Back", back) then lesson.turn(session, -1) end
  local onward = { box = { x + 55, y, 92, theme.row }, selected = not session.course.exercise }
  onward.help = at < count and "The step after (N)" or nil
  if ui:button(lesson.onward_label(session), onward) then lesson.go_on(session) end
  if not session.sketch then return end -- the next lesson is being opened
  local pitch = math.min(16, (box[3] - 2 * PADDING - 155) / count)
  for number = 1, count do
    local left = box[1] + box[3] - PADDING - (count - number + 1) * pitch
    local style = { help = session.sketch.steps[number].title, cursor = "hand", focus = false }
    local dot = ui:sense("step " .. number, left, y, pitch, theme.row, style)
    local color = number == at and theme.accent or dot.hovered and theme.text or nil
    draw_dot(ui.canvas, session, number, { left + pitch / 2, y + theme.row / 2, pitch }, color)
    if dot.clicked then session.settings:open_step(number) end
  end
end

---@param ui nb.Ui
---@param session app.Session
---@param box number[]
function lesson.describe(ui, session, box)
  local x, y, width, height = table.unpack(box)
  local size, room = width < 320 and 13 or theme.body, height - FOOTER
  local needed = ui:panel("step " .. session.settings.step, { x, y, width, room }, function()
    page(ui, session, size)
  end, { padding = PADDING, keys = not session.dialog and not ui.focus })
  ui.canvas:rect(x, y + room, width, FOOTER, { fill = theme.panel })
  if needed > room + PADDING then ui.canvas:rect(x, y + room, width, 1, { fill = theme.rule }) end
  footer(ui, session, { x, y + room, width, FOOTER })
  ui.canvas:rect(x + width - 1, y, 1, height, { fill = theme.rule })
end

return lesson
