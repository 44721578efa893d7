-- What the browser lists: a card for each script, in sections, and the thumbnails that are drawn for them.

local Player = require "noisebox.player"
local catalog = require "noisebox.catalog"
local controls = require "app.workbench.controls"
local host = require "app.host"
local load = require "noisebox.files.load"
local markup = require "noisebox.ui.markup"
local native = require "noisebox.native"
local paths = require "noisebox.paths"
local source = require "noisebox.source"
local tables = require "noisebox.tables"

local shelf = { SHAPE = 0.6 } -- a thumbnail's height over its width

local THUMBNAIL_WIDTH, DRAWN_WIDTH = 320, 760 -- logical pixels: as stored, and as the sketch believes it has
local PREVIEW_SECONDS = 2 -- so that trails and traces have something to show

---A script that returns nothing would do its work if it were run for a thumbnail, so it needs a stored one.
---@param entry catalog.Entry
---@return table?
local function card_for(entry)
  local readable, text = pcall(native.read, entry.path)
  if not readable then return nil end
  local stored = ("%s/thumbnails/%s.png"):format(paths.folder(entry.path), entry.name)
  local comment = text:match "^%-%- ([^\r\n]*)"
  local card = { name = entry.name, path = entry.path, about = comment and markup.escape(comment) }
  card.has_steps = text:find "%f[%w]steps%s*=" ~= nil
  card.stored = native.support.kind(stored) == "file" and stored or nil
  card.is_batch = not ("\n" .. text):find "\nreturn[%s({]"
  return (card.stored or not card.is_batch) and card or nil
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

---The two courses, and then the gallery at the head of the examples.
---@return catalog.Section[]
local function bundled_sections()
  local sections, others = {}, { title = "The gallery and examples", kind = "example", entries = {} }
  for _, section in ipairs(catalog.sections()) do
    if section.kind == "lesson" then sections[#sections + 1] = section end
    if section.kind == "gallery" or section.kind == "example" then
      table.move(section.entries, 1, #section.entries, #others.entries + 1, others.entries)
    end
  end
  sections[#sections + 1] = others
  return sections
end

---The scripts that have been open and are in no section, so that there is a way back to them.
---@param desk app.Desk
---@param sections catalog.Section[]
---@return catalog.Section
local function opened_section(desk, sections)
  local unlisted, entries = tables.merged(desk.state.left), {}
  for _, section in ipairs(sections) do
    for _, entry in ipairs(section.entries) do
      unlisted[entry.path] = nil
    end
  end
  for _, path in ipairs(tables.names(unlisted)) do
    if paths.extension(path) == "lua" then entries[#entries + 1] = catalog.entry(path) end
  end
  return { title = "Opened earlier", kind = "example", entries = entries }
end

---@param desk app.Desk
---@return table[]
function shelf.sections(desk)
  if not desk.sections then
    desk.sections = {}
    local sections = desk.state.folder and sections_in(desk.state.folder) or bundled_sections()
    table.insert(sections, 1, opened_section(desk, sections))
    for _, section in ipairs(sections) do
      local cards = { title = section.title, kind = section.kind }
      for _, entry in ipairs(section.entries) do
        cards[#cards + 1] = desk.state.skipped[entry.path] ~= "empty" and card_for(entry) or nil
      end
      table.insert(desk.sections, cards)
    end
  end
  return desk.sections
end

---@param desk app.Desk
---@return string? path Of the lesson that follows the open one, in the courses or in a teacher's folder.
function shelf.after(desk)
  local passed = false
  for _, section in ipairs(shelf.sections(desk)) do
    for _, card in ipairs(section) do
      if passed and section.kind ~= "example" and card.has_steps then return card.path end
      passed = passed or card.path == desk.target.path
    end
  end
  return nil
end

---@param card table
---@param scale number
local function make_thumbnail(card, scale)
  card.image = card.stored and load.image(card.stored)
  if card.is_batch then return end
  local sketch = source.load(card.path).sketch
  card.hidden = not sketch
  if not sketch then return end
  card.title, card.about = sketch.title ~= card.name and sketch.title or nil, sketch.about or card.about
  card.steps = sketch.steps and #sketch.steps
  if card.image then return end
  local width = math.ceil(THUMBNAIL_WIDTH * scale)
  local image =
    native.image.new(width, math.ceil(width * shelf.SHAPE), { scale = math.max(1 / 16, width / DRAWN_WIDTH) })
  local player = Player.new(sketch)
  player:seek(PREVIEW_SECONDS)
  player:draw(image)
  card.image = image
end

---Makes one thumbnail, if any is missing: one that is on the screen first.
---@param desk app.Desk
---@param scale number
---@return boolean worked
function shelf.work(desk, scale)
  if desk.ui.active or desk.state.dialog then return false end -- the rest of a click, or a box, must not wait
  local chosen = nil
  for _, section in ipairs(desk.state.browsing and shelf.sections(desk) or {}) do
    for _, card in ipairs(section) do
      if not card.tried and (not chosen or card.visible and not chosen.visible) then chosen = card end
    end
  end
  if not chosen then return false end
  chosen.tried, chosen.is_skipped = true, desk.state.skipped[chosen.path] ~= nil
  if chosen.is_skipped then return true end
  desk.state.thumbnail = chosen.path
  desk:keep()
  host.window.set_stopper "choice"
  host.hold_writes(true) -- looking at a script must not replace the files that it saves
  local ok, problem = xpcall(make_thumbnail, native.support.explain, chosen, scale)
  host.hold_writes(false)
  host.window.set_stopper "second escape"
  desk.state.thumbnail, chosen.problem = nil, not ok and problem
  -- The click that stops a later thumbnail must find the cards where they were.
  if chosen.hidden then desk.state.skipped[chosen.path] = "empty" end
  return true
end

return shelf
