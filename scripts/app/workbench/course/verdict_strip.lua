-- The verdict under an exercise's code, what the answer printed, and the way on after a pass.

local icons = require "noisebox.ui.icons"
local lesson = require "app.workbench.panes.lesson"
local markup = require "noisebox.text.markup"
local native = require "noisebox.native"
local record = require "app.workbench.course.record"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"

local verdict_strip = { HEIGHT = 62 }

local BADGE, PADDING, MOST_PRINTED = 40, 12, 6
local CHEER_SECONDS, FRAME_SECONDS, SPARKS = 0.7, 1 / 60, 12

---@class course.Look
---@field color string
---@field heading? string
---@field sign? string In the badge, in place of a tick.

---@type table<string, course.Look>
local LOOKS = {
  pass = { color = theme.good, heading = "Passed" },
  fail = { color = theme.warning, heading = "Not yet", sign = "≠" },
  error = { color = theme.bad, heading = "Error", sign = "!" },
  timeout = { color = theme.bad, heading = "Stopped", sign = "!" },
  running = { color = theme.muted, heading = "Running", sign = "…" },
}

---@param ui nb.Ui
---@param room number That it shares with the editor.
---@return number
function verdict_strip.height(ui, room)
  return math.max(verdict_strip.HEIGHT, math.min(ui:remember("verdict size").height or 0, room // 2))
end

---@param session app.Session
---@return nb.Markup
local function praise(session)
  local found = session.course.progress:record(assert(session.course.folder))
  local done, is_finished = record.count_done(found)
  if is_finished then return ("That completes **%s**."):format(markup.escape(session.sketch.title)) end
  return ("Your code met every check. In this lesson you have done %d of %d steps."):format(
    done,
    #found.steps
  )
end

---A ring and sparks spread from the tick of a pass that has just come.
---@param ui nb.Ui
---@param exercise course.Exercise
---@param x number
---@param y number
local function cheer(ui, exercise, x, y)
  local age = (native.clock() - (exercise.passed_at or -math.huge)) / CHEER_SECONDS
  if age >= 1 then return end
  local reach, fading = 13 + 22 * (1 - (1 - age) ^ 3), 1 - age
  ui.canvas:circle(x, y, reach - 4, { stroke = theme.good, width = 2, opacity = fading * fading })
  for spark = 1, SPARKS do
    local angle, fill = 2 * math.pi * spark / SPARKS, theme.series[spark % 7 + 1]
    ui.canvas:circle(x + reach * math.cos(angle), y + reach * math.sin(angle), 3 * fading, { fill = fill })
  end
  ui.due = math.min(ui.due or math.huge, native.clock() + FRAME_SECONDS)
end

---@param canvas nb.Image
---@param look course.Look
---@param x number
---@param y number
local function badge(canvas, look, x, y)
  canvas:circle(x, y, 13, { fill = look.color })
  if look.sign then
    canvas:text(
      look.sign,
      x,
      y,
      { size = 15, font = "bold", fill = theme.on_accent, align = "center", anchor = "middle" }
    )
  else
    icons.draw(canvas, "pass", x, y, theme.on_accent)
  end
end

---The one thing that there is to do about a verdict, if there is any.
---@param session app.Session
---@param exercise course.Exercise
---@param result string
---@return { label: string, help: string, run: fun() }?
local function action_for(session, exercise, result)
  local line = exercise.editor.marks[1] and exercise.editor.marks[1].line
  local function stop()
    session:stop_script "escape"
    exercise.editor:focus()
  end
  local function go_on()
    lesson.go_on(session)
  end
  local function go_to_line()
    exercise.editor:go_to(line)
    exercise.editor:focus()
  end
  local function run_again()
    exercise:submit()
    exercise.editor:focus()
  end
  return result == "running" and { label = "Stop", help = "(Esc)", run = stop }
    or result == "pass" and { label = lesson.onward_label(session), help = "(Ctrl+Enter)", run = go_on }
    or line and { label = "Go to line " .. line, help = "Put the cursor there", run = go_to_line }
    or exercise.is_halted and { label = "Run again", help = "(Ctrl+Enter)", run = run_again }
    or nil
end

---@param ui nb.Ui
---@param printed string[]
local function describe_printed(ui, printed)
  for number = 1, math.min(#printed, MOST_PRINTED) do
    local line = rich.fit(printed[number]:gsub("%c", "  "), ui:room(), theme.small, "mono")
    line = number == MOST_PRINTED and printed[number + 1] and "…" or line
    ui:space(number > 1 and -theme.gap or 0)
    ui:text(
      markup.escape(line),
      { size = theme.small, font = "mono", color = theme.code, line_height = 1.35 }
    )
  end
end

---@param ui nb.Ui
---@param session app.Session
---@param exercise course.Exercise
---@param box number[]
function verdict_strip.describe(ui, session, exercise, box)
  local x, y, width, height = table.unpack(box)
  local client, verdict = session.client, exercise.verdict
  local is_running = client.job
    and client.job.answer == exercise.answer
    and exercise.answer.code
    and client:is_late()
  local result = verdict and not is_running and verdict.result or "running"
  local look, action =
    LOOKS[result], action_for(session, exercise, verdict and result or is_running and result or "")
  local wide = action and math.ceil(rich.width(action.label, theme.small, "bold")) + 32 or 0
  local ground = native.color.mix(theme.panel, look.color, 0.12)
  ui.canvas:rect(x, y, width, height, { fill = ground })
  local text_box = { x + BADGE, y, width - BADGE - wide - (action and PADDING or 0), height }
  ui:remember("verdict size").height = ui:panel("verdict", text_box, function()
    local detail = result == "pass" and praise(session)
      or result == "running" and "Your text is safe, and you can go on typing."
      or markup.escape_but_code(assert(verdict).detail:gsub("^Error:? ?", ""):gsub("^on line", "On line"))
    ui:text(look.heading, { size = theme.body, font = "bold", color = look.color, line_height = 1.05 })
    ui:text(detail, { size = theme.size, color = theme.bright, line_height = 1.3 })
    describe_printed(ui, result ~= "running" and assert(verdict).printed or {})
  end, { color = ground, padding = PADDING })
  local middle = y + verdict_strip.HEIGHT // 2
  badge(ui.canvas, look, x + 27, middle)
  if result == "pass" then cheer(ui, exercise, x + 27, middle) end
  if action then
    local style = { help = action.help, selected = result == "pass" }
    style.box = { x + width - PADDING - wide, middle - 16, wide, 32 }
    if ui:button(action.label, style) then action.run() end
  end
  if session.dialog or not ui:key "ctrl+return" then return end
  if result == "pass" and exercise.answer.code == exercise.document.buffer:text() then
    lesson.go_on(session)
  else
    exercise:submit()
  end
end

return verdict_strip
