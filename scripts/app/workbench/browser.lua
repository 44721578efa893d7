-- The browser: a card with a thumbnail for each lesson and example, or for each script in a folder.

local Player = require "noisebox.player"
local catalog = require "noisebox.catalog"
local controls = require "app.workbench.controls"
local host = require "app.host"
local markup = require "noisebox.ui.markup"
local native = require "noisebox.native"
local paths = require "noisebox.paths"
local rich = require "noisebox.ui.rich"
local source = require "noisebox.source"
local tables = require "noisebox.tables"
local theme = require "noisebox.ui.theme"

local browser = {}

local NARROWEST, GAP, CAPTION, SHAPE = 220, 16, 76, 0.6
local THUMBNAIL_WIDTH, DRAWN_WIDTH = 320, 760 -- logical pixels: as stored, and as the sketch believes it has
local PREVIEW_SECONDS = 2 -- so that trails and traces have something to show

---Only a script that returns something gets a card. Any other would do its work when it was run for a thumbnail.
---@param entry catalog.Entry
---@return table?
local function card_for(entry)
  local readable, text = pcall(native.read, entry.path)
  if not (readable and ("\n" .. text):find "\nreturn[%s({]") then return nil end
  return { name = entry.name, path = entry.path, has_steps = text:find "%f[%w]steps%s*=" ~= nil }
end

---@param folder string
---@return catalog.Section[]
local function sections_in(folder)
  local sections =
    { { title = paths.stem(folder), entries = tables.map(paths.scripts_in(folder), catalog.entry) } }
  for _, name in ipairs(native.support.list(folder)) do
    local entries = tables.map(paths.scripts_in(folder .. "/" .. name), catalog.entry)
    sections[#sections + 1] = { title = controls.title(name), entries = entries }
  end
  return sections
end

---@param bench app.Bench
---@return table[]
local function sections_of(bench)
  if not bench.sections then
    bench.sections = {}
    for _, section in ipairs(bench.state.folder and sections_in(bench.state.folder) or catalog.sections()) do
      local cards = { title = section.title, kind = section.kind }
      for _, entry in ipairs(section.kind ~= "check" and section.entries or {}) do
        cards[#cards + 1] = card_for(entry)
      end
      table.insert(bench.sections, cards)
    end
  end
  return bench.sections
end

---@param bench app.Bench
---@return string? path Of the lesson that follows the open one, in the courses or in a teacher's folder.
function browser.after(bench)
  local passed = false
  for _, section in ipairs(sections_of(bench)) do
    for _, card in ipairs(section) do
      if passed and section.kind ~= "example" and card.has_steps then return card.path end
      passed = passed or card.path == bench.target.path
    end
  end
  return nil
end

---@param card table
---@param scale number
local function make_thumbnail(card, scale)
  local sketch = source.load(card.path).sketch
  card.hidden = not sketch
  if not sketch then return end
  card.title, card.about = sketch.title ~= card.name and sketch.title or nil, sketch.about
  card.steps = sketch.steps and #sketch.steps
  local width = math.ceil(THUMBNAIL_WIDTH * scale)
  local image =
    native.image.new(width, math.ceil(width * SHAPE), { scale = math.max(1 / 16, width / DRAWN_WIDTH) })
  local player = Player.new(sketch)
  player:seek(PREVIEW_SECONDS)
  player:draw(image)
  card.image = image
end

---Makes one thumbnail, if any is missing: one that is on the screen first.
---@param bench app.Bench
---@param scale number
---@return boolean worked
function browser.work(bench, scale)
  local chosen = nil
  for _, section in ipairs(bench.state.browsing and sections_of(bench) or {}) do
    for _, card in ipairs(section) do
      if not card.tried and (not chosen or card.visible and not chosen.visible) then chosen = card end
    end
  end
  if not chosen then return false end
  chosen.tried, chosen.problem = true, bench.state.unfinished[chosen.path] and "Its thumbnail was stopped."
  if chosen.problem then return true end
  bench.state.loading = chosen.path
  bench:keep()
  host.hold_writes(true) -- looking at a script must not replace the files that it saves
  local ok, problem = xpcall(make_thumbnail, native.support.explain, chosen, scale)
  host.hold_writes(false)
  bench.state.loading, chosen.problem = nil, not ok and problem
  return true
end

---@param canvas nb.Image
---@param card table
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
  canvas:pop()
  local note = card.steps and ("%d step%s"):format(card.steps, card.steps == 1 and "" or "s") or ""
  local style = { size = 11, fill = theme.muted, align = "right", anchor = "middle" }
  local room = width - 32 - canvas:text(note, x + width - 12, y + picture + 19, style)
  local title = rich.fit(card.title or controls.title(card.name), room, theme.body, "bold")
  canvas:text(title, x + 12, y + picture + 19, { size = theme.body, font = "bold", anchor = "middle" })
  local about, look =
    card.about or "", { size = theme.small, color = theme.muted, width = width - 24, line_height = 1.35 }
  while #rich.layout(about, look).lines > 2 and about:find(" ") do
    about = about:gsub("[,;:]? +[^ ]*$", "…")
  end
  rich.draw(canvas, about, x + 12, y + picture + 33, look)
end

---@param ui nb.Ui
---@param bench app.Bench
---@param cards table[]
local function describe_cards(ui, bench, cards)
  local columns = math.max(1, (ui:room() + GAP) // (NARROWEST + GAP))
  local width = (ui:room() + GAP) // columns - GAP
  local height, left, top = math.floor(width * SHAPE) - 8 + CAPTION, 0, 0
  for index, card in ipairs(cards) do
    local column = (index - 1) % columns
    if column == 0 then
      left, top = ui:place(height + GAP - theme.gap)
    end
    local box = { left + column * (width + GAP), top, width, height }
    local state = ui:clickable(card.path, table.unpack(box))
    card.visible = top < ui.height and top + height > 0
    if ui.drawing and card.visible then draw_card(ui.canvas, card, box, state.hovered) end
    if state.clicked then bench:open(card.path) end
  end
end

---@param ui nb.Ui
---@param bench app.Bench
---@param box number[]
function browser.describe(ui, bench, box)
  ui:panel("browser", box, function()
    local any = false
    for _, section in ipairs(sections_of(bench)) do
      local cards = {}
      for _, card in ipairs(section) do
        cards[#cards + 1] = not card.hidden and card or nil
      end
      if cards[1] then
        any = true
        ui:text(markup.escape(section.title), { size = 17, font = "bold", color = theme.bright })
        ui:space(4)
        describe_cards(ui, bench, cards)
        ui:space(8)
      end
    end
    if not any then ui:text("No script here returns anything to show. `noisebox new NAME` writes one.") end
  end, { padding = 28, keys = not bench.state.dialog })
  if not bench.state.dialog and ui:key("escape") then bench:browse(false) end
end

return browser
