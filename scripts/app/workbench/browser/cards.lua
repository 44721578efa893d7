-- What the browser lists: a card for each script, in sections, and the thumbnails that are drawn for them.

local catalog = require "noisebox.sketch.catalog"
local controls = require "app.workbench.panes.controls"
local edited = require "app.workbench.sharing.edited"
local markup = require "noisebox.text.markup"
local native = require "noisebox.native"
local own = require "app.workbench.browser.own"
local paths = require "noisebox.core.paths"
local tables = require "noisebox.core.tables"

---@class app.Card
---@field name string
---@field path string
---@field stored? string A picture that stands for its thumbnail.
---@field title? string
---@field about? nb.Markup
---@field steps? integer
---@field step_ids? string[]
---@field image? nb.Image
---@field problem? string
---@field is_known? boolean It has been loaded, or could not be.
---@field is_batch? boolean It has no sketch.
---@field is_skipped? boolean It was too slow to load or draw.
---@field tried? boolean For a thumbnail.
---@field visible? boolean
---@field hidden? boolean
---@field own? app.OwnCard
---@field link? string It opens the sketch, which is in no file.

---@class app.CardSection
---@field [integer] app.Card
---@field title string
---@field kind? string

local cards = { SHAPE = 0.6 } -- a thumbnail's height over its width

local THUMBNAIL_WIDTH = 320 -- logical pixels

---Every script has one until it has been loaded, since only that shows whether it is a sketch.
---@param entry catalog.Entry
---@return app.Card?
local function card_for(entry)
  local readable, text = pcall(native.read, entry.path)
  if not readable then return nil end
  local stored = ("%s/thumbnails/%s.png"):format(paths.folder(entry.path), entry.name)
  local comment = text:match "^%-%- ([^\r\n]*)"
  local card = { name = entry.name, path = entry.path, about = comment and markup.escape(comment) }
  card.stored = native.support.kind(stored) == "file" and stored or nil
  card.is_batch = entry.is_batch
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
---@param session app.Session
---@param sections catalog.Section[]
---@return catalog.Section
local function opened_section(session, sections)
  local unlisted, entries = tables.merged(session.left), {}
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

---@param session app.Session
---@return app.CardSection[]
function cards.sections(session)
  if session.cards then return session.cards end
  local sections = session.folder and sections_in(session.folder) or bundled_sections()
  table.insert(sections, 1, opened_section(session, sections))
  session.cards = tables.map(sections, function(section)
    local made = { title = section.title, kind = section.kind }
    for _, entry in ipairs(section.entries) do
      made[#made + 1] = card_for(entry)
    end
    return made
  end)
  local place = session.folder and #session.cards + 1 or 1
  table.insert(session.cards, place, own.section())
  table.insert(session.cards, place, edited.section())
  return session.cards
end

---The job of loading a card's script, and filling in what that shows.
---@param card app.Card
---@param size? integer[] Of its thumbnail, if one is wanted.
---@param after? fun()
---@return app.Job
local function preview_job(card, size, after)
  local job = { kind = "preview", is_for_any_sketch = true }
  job.request = { path = card.path, is_batch = card.is_batch, size = size, stored = card.stored }
  job.request.text, job.request.modules = card.own and card.own.text, card.own and own.modules_of(card)
  function job.done(found, images)
    if card.own then
      card.image, card.problem = images[1], found.problem
      return
    end
    card.is_known, card.is_batch, card.problem = true, found.is_batch, found.problem
    card.title, card.about = found.title ~= card.name and found.title or nil, found.about or card.about
    card.steps, card.image, card.hidden =
      found.steps, images[1] or card.image, found.is_batch and not card.stored
    card.step_ids = found.step_ids
    if after then after() end
  end
  function job.failed(problem)
    job.done({ problem = problem }, {})
  end
  function job.stopped()
    card.is_known, card.is_skipped = true, true
  end
  return job
end

---@param session app.Session
---@param card app.Card
---@param after fun()
local function once_known(session, card, after)
  if card.is_known or card.is_batch then
    after()
  else
    session.client:ask(tables.merged(preview_job(card, nil, after), { overdue = function() end }))
  end
end

---Opens a card's sketch. A script that has none would do its work if it were opened, so it is only shown in the editor.
---@param session app.Session
---@param card app.Card
function cards.open(session, card)
  once_known(session, card, function()
    if card.own then
      session:edit(card.path)
    elseif card.is_batch then
      session:edit(card.path)
      if session.editing then session.editing.held = "terminal" end
    else
      session:open(card.path)
    end
  end)
end

---The cards that follow the open one, in the courses or in a teacher's folder, and are not known to have no steps.
---@param session app.Session
---@return app.Card[]
function cards.after(session)
  local following, passed = {}, false
  for _, section in ipairs(cards.sections(session)) do
    for _, card in ipairs(section) do
      local is_unknown = not (card.is_known or card.is_batch)
      if passed and section.kind ~= "example" and (card.steps or is_unknown) then
        following[#following + 1] = card
      end
      passed = passed or not card.own and card.path == session.target.path
    end
  end
  return following
end

---Opens the next lesson, or the browser if there is none.
---@param session app.Session
function cards.open_next(session)
  local card = cards.after(session)[1]
  if not card then
    session:browse()
  elseif card.steps then
    session:open(card.path)
  else
    once_known(session, card, function()
      cards.open_next(session)
    end)
  end
end

---The job of making one thumbnail, if any is missing: one that is on the screen first.
---@param session app.Session
---@param scale number
---@return app.Job?
function cards.next_job(session, scale)
  local chosen = nil
  for _, section in ipairs(cards.sections(session)) do
    for _, card in ipairs(section) do
      if not card.tried and (not chosen or card.visible and not chosen.visible) then chosen = card end
    end
  end
  if not chosen then return nil end
  chosen.tried = true
  local width = math.ceil(THUMBNAIL_WIDTH * scale)
  return tables.merged(
    preview_job(chosen, { width, math.ceil(width * cards.SHAPE) }),
    { in_background = true }
  )
end

return cards
