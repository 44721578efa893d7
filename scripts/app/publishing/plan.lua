-- Decides what a site is made of: one sketch, the sketches of a folder, or all the bundled lessons.
local catalog = require "noisebox.sketch.catalog"
local code = require "app.sharing.code"
local host = require "app.host"
local html = require "app.publishing.html"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local published = require "app.published"
local status = require "app.status"
local survey = require "app.publishing.survey"
local tables = require "noisebox.core.tables"
local taking = require "app.publishing.taking"
local target = require "app.target"

local support = native.support

---@class publishing.Plan
---@field title string
---@field about string
---@field sections publishing.Section[]
---@field note published.Note
---@field root? string The folder that the files are taken from.

local function refuse_settings()
  for _, flag in ipairs { "set", "preset", "step", "time" } do
    if host.options[flag] then status.refuse(("--%s applies only to one sketch"):format(flag)) end
  end
end

---@param folder string
---@param entries publishing.Entry[]
---@return published.Note
local function note_of(folder, entries)
  local note = { folder = folder, names = {}, sealed = {} }
  for _, entry in ipairs(entries) do
    local has_exercise = tables.find(entry.sketch.steps or {}, function(step)
      return step.exercise
    end)
    note.names[#note.names + 1] = paths.name(entry.path)
    note.sealed[#note.sealed + 1] = has_exercise and paths.name(entry.path)
  end
  return note
end

---@return publishing.Plan
local function of_bundled_lessons()
  refuse_settings()
  local sections = {}
  for _, section in ipairs(catalog.sections()) do
    local entries = tables.map(section.kind == "lesson" and section.entries or {}, function(entry)
      return survey.entry(survey.load(entry.path))
    end)
    sections[#sections + 1] = entries[1] and tables.merged(entries, { title = section.title })
  end
  local about =
    "Procedural noise, one picture at a time: from random numbers and Perlin noise to eroded landscapes."
  return { title = "Lessons in noise", about = about, sections = sections, note = published.note }
end

---Only a script that speaks of a sketch or of steps is run, so that answers and tools which lie beside the lessons
---are not. As for `noisebox mark`, the folders inside hold no lessons.
---@param root string
---@return publishing.Plan
local function of_folder(root)
  refuse_settings()
  local entries = {}
  for _, path in ipairs(paths.scripts_in(root)) do
    local bare = code.bare((native.read(path):gsub("\0", ""))) -- a lesson in UTF-16 is to get its error
    local loaded = (bare:find "%f[%w_]sketch%f[^%w_]" or bare:find "%f[%w_]steps%s*=") and survey.load(path)
    if loaded and getmetatable(loaded.result) == "sketch" then
      entries[#entries + 1] = survey.entry(loaded)
    end
  end
  if not entries[1] then
    status.refuse(("no script in '%s' returns nb.sketch { ... }"):format(support.shown(root)))
  end
  local is_home = host.user_folder and taking.name_below(host.user_folder, root) -- which bears the user's name
  local title = not is_home and root:match "[^/]+$" or "Lessons"
  local about = table.concat(
    tables.map(entries, function(entry)
      return entry.sketch.title
    end),
    " · "
  )
  return { title = title, about = about, sections = { entries }, note = note_of(title, entries), root = root }
end

---The settings that the site opens with. A file among them is named from the sketch's folder.
---@param start Player
---@param root string
---@return table<string, any>
local function opening_values(start, root)
  local plain, values = start:copy(), {}
  if start.step then
    plain:open_step(start.step)
  else
    plain:reset()
  end
  for name, value in pairs(start.values) do
    if value ~= plain.values[name] then values[name] = value end
    if values[name] and start.sketch.param[name].kind == "file" and paths.is_absolute(value) then
      values[name] = taking.name_below(value, root)
        or status.refuse(
          ("%s names '%s', which lies outside the sketch's folder"):format(name, support.shown(value))
        )
    end
  end
  return values
end

---@param path string
---@return publishing.Plan
local function of_sketch(path)
  local loaded, root = survey.load(path), paths.folder(path)
  local read = survey.files_read(path) -- apart, since --preset reads files that the site has no need of
  local start = target.player(loaded)
  local values = opening_values(start, root)
  start:apply(values) -- or a picture that names its file would show the whole path
  host.take_files_read()
  local entry = survey.entry(loaded, start, read)
  local note = note_of("sketch", entry.needs[1] and { entry } or {})
  note.first, note.step, note.values = entry.name, start.step, values
  note.time = start.time > 0 and start.time or nil
  local about = entry.about and html.plain(entry.about) or entry.sketch.title
  return { title = entry.sketch.title, about = about, sections = { { entry } }, note = note, root = root }
end

---@param name string The command line's target.
---@return publishing.Plan
return function(name)
  if name == "all" then return of_bundled_lessons() end
  local path = target.locate(name)
  return (support.kind(path) == "folder" and of_folder or of_sketch)(path)
end
