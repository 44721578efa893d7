-- The browser: a card with a thumbnail for each lesson and example, or for each script in a folder.

local banner = require "app.workbench.course.banner"
local cards = require "app.workbench.browser.cards"
local controls = require "app.workbench.panes.controls"
local markup = require "noisebox.text.markup"
local opening = require "app.workbench.sharing.opening"
local own = require "app.workbench.browser.own"
local rich = require "noisebox.text.rich"
local route = require "app.workbench.course.route"
local theme = require "noisebox.text.theme"

local browser = {}

local NARROWEST, GAP, CAPTION = 220, 16, 92

---@param canvas nb.Image
---@param card app.Card
---@param box number[]
---@param lit boolean
local function draw_card(canvas, card, box, lit)
  local x, y, width, height = table.unpack(box)
  local picture = height - CAPTION
  canvas:rect(x, y, width, height, { fill = lit and theme.hover or theme.card, radius = 8 })
  canvas:push()
  canvas:clip(x, y, width, picture)
  canvas:rect(x, y, width, height, { fill = theme.backdrop, radius = 8 })
  if card.image then canvas:image(card.image, x, y, { width = width, height = picture + 8, radius = 8 }) end
  if card.problem then
    rich.draw(
      canvas,
      markup.escape(card.problem),
      x + 12,
      y + 10,
      { size = theme.small, color = theme.bad, width = width - 24 }
    )
  end
  if card.is_skipped then
    local style = { size = theme.small, fill = theme.muted, align = "center", anchor = "middle" }
    local excuse = card.link and "It runs when you open it" or "Its preview was skipped"
    canvas:text(excuse, x + width / 2, y + picture / 2, style)
  end
  canvas:pop()
  local note = card.steps and ("%d step%s"):format(card.steps, card.steps == 1 and "" or "s")
    or card.is_batch and "for the terminal"
    or (card.link or card.own and card.own.is_unsaved) and "unsaved changes"
    or ""
  local style = { size = 11, fill = theme.muted, align = "right", anchor = "middle" }
  local room = width - 32 - canvas:text(note, x + width - 12, y + picture + 19, style)
  local title = (card.own or card.link) and card.name
    or card.title
    or controls.title((card.name:gsub("-", " ")))
  title = rich.fit(title, room, theme.body, "bold")
  canvas:text(title, x + 12, y + picture + 19, { size = theme.body, font = "bold", anchor = "middle" })
  local about, look =
    card.about or "", { size = theme.small, color = theme.muted, width = width - 24, line_height = 1.35 }
  while #rich.layout(about, look).lines > 3 and about:find(" ") do
    about = about:gsub("[,;:]? +[^ ]*$", "…")
  end
  rich.draw(canvas, about, x + 12, y + picture + 33, look)
end

---@param ui nb.Ui
---@param session app.Session
---@param listed app.Card[]
local function describe_cards(ui, session, listed)
  local columns = math.max(1, (ui:room() + GAP) // (NARROWEST + GAP))
  local width = (ui:room() + GAP) // columns - GAP
  local height, left, top = math.floor(width * cards.SHAPE) - 8 + CAPTION, 0, 0
  for index, card in ipairs(listed) do
    local column = (index - 1) % columns
    if column == 0 then
      left, top = ui:place(height + GAP - theme.gap)
    end
    local box = { left + column * (width + GAP), top, width, height }
    local buttons = card.own and own.buttons(ui, session, card, box) or {}
    local state = ui:clickable(card.own and card.own.home.key or card.path, table.unpack(box))
    card.visible = top < ui.height and top + height > 0
    if ui.drawing and card.visible then
      draw_card(ui.canvas, card, box, state.hovered)
      banner.draw_progress(ui.canvas, session, card, { box[1], top, width, height - CAPTION })
    end
    own.draw_buttons(ui.canvas, buttons)
    if state.clicked and card.link then
      opening.follow(session, card.link)
    elseif state.clicked then
      route.open(session, card)
    end
  end
end

---@param ui nb.Ui
---@param session app.Session
---@param box number[]
function browser.describe(ui, session, box)
  ui:panel("browser", banner.describe(ui, session, box), function()
    local any = false
    for _, section in ipairs(cards.sections(session)) do
      local listed = {}
      for _, card in ipairs(section) do
        listed[#listed + 1] = not card.hidden and card or nil
      end
      if listed[1] then
        any = true
        ui:text(markup.escape(section.title), { size = 17, font = "bold", color = theme.bright })
        ui:space(4)
        describe_cards(ui, session, listed)
        ui:space(8)
      end
    end
    own.deleted(ui, session)
    if not any then ui:text("No script here returns anything to show. **New sketch** starts one.") end
  end, { padding = 28, keys = not session.dialog })
  if not session.dialog and ui:key("escape") then session:browse(false) end
end

return browser
