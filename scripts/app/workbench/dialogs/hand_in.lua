-- The Hand in box: it lists the answers, and asks whose they are.

local dialog = require "app.workbench.dialogs.box"
local hand_in = require "app.workbench.course.hand_in"
local host = require "app.host"
local markup = require "noisebox.text.markup"
local native = require "noisebox.native"
local notices = require "app.workbench.page.notices"
local theme = require "noisebox.text.theme"

---@class app.HandingIn
---@field answers course.Answer[]
---@field name string
---@field is_shown? boolean
---@field is_nameless? boolean The button was pressed with no name.
---@field written? string The student's folder, as a message gives it.

---@param session app.Session
---@param box app.HandingIn
local function write(session, box)
  local student = hand_in.folder_name(box.name)
  box.is_nameless, box.is_shown = not student, student ~= nil
  if not student then return end
  local folder = hand_in.write(box.answers, student)
  notices.download(folder)
  box.written = native.support.shown(host.out .. "/" .. folder)
  session.feedback:say(
    ("Wrote %d answer%s to %s"):format(#box.answers, box.answers[2] and "s" or "", box.written)
  )
end

---@param ui nb.Ui
---@param session app.Session
---@param box app.HandingIn
local function ask_name(ui, session, box)
  local question = box.is_nameless and "Type your name first. It names the folder." or "Your name"
  ui:text(question, { size = theme.size, color = box.is_nameless and theme.bad or theme.bright })
  local is_enter = ui.event and ui.event.type == "key" and ui.event.key == "return"
  local name, accepted = ui:entry("student", box.name, { focus = not box.is_shown })
  box.name, box.is_shown = name, true
  ui:space(6)
  local label = host.page and "Download my answers" or "Write my answers"
  if ui:button(label, { selected = true }) or accepted and is_enter then
    session.feedback:say_if_fails(write, session, box)
  end
end

---@param ui nb.Ui
---@param session app.Session
---@param box app.HandingIn
local function body(ui, session, box)
  if not box.answers[1] then
    ui:text "There is nothing to hand in yet. Your answers to the exercises will be listed here."
    return
  end
  if box.written then
    local where = host.page and "the download" or "the folder **" .. markup.escape(box.written) .. "**"
    ui:text(("Your answers are in %s. Give it to your teacher."):format(where), { color = theme.good })
  else
    ask_name(ui, session, box)
  end
  ui:space(6)
  ui:rule()
  for _, answer in ipairs(box.answers) do
    local label = markup.escape(("%s: %s.lua"):format(answer.title, answer.name))
    ui:figure(label, answer.has_passed and "passed" or "not passed yet", answer.has_passed)
  end
  ui:space(4)
  ui:text(
    "An exercise that you have passed goes in as it last passed.",
    { size = theme.small, color = theme.muted }
  )
end

---@param ui nb.Ui
---@param session app.Session
return function(ui, session)
  local box = session.handing_in or { answers = hand_in.answers(session), name = "" }
  session.handing_in = box
  local function describe()
    body(ui, session, box)
  end
  dialog.describe(ui, session, { title = "Hand in", width = 460, body = describe })
end
