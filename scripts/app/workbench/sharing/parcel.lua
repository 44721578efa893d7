-- What of the open sketch goes into a link, and what is left behind.

local code = require "app.sharing.code"
local guests = require "app.sharing.guest"
local link = require "app.sharing.link"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local published = require "app.published"
local tables = require "noisebox.core.tables"
local tabs = require "app.workbench.code.tabs"
local words = require "noisebox.core.words"

local support = native.support

---@param session app.Session
---@param path string
---@return string?
local function text_at(session, path)
  local editing = session.editing
  if editing and tabs.find(editing, path) then return editing:text_of(path) end
  return not guests.at(session.target.path) and support.kind(path) == "file" and native.read(path) or nil
end

---@param files sharing.File[]
---@param folder string
---@param warnings string[] It is added to.
local function warn_of_data(files, folder, warnings)
  local loaded, reads_files = {}, false
  for _, file in ipairs(files) do
    tables.append(loaded, tables.map(code.files_loaded(file.text, folder), paths.name))
    reads_files = reads_files or code.reads_files(file.text)
    local line = code.line_with_private_path(file.text, {})
    warnings[#warnings + 1] = line
      and ("Line %d of %s shows a path in your home folder."):format(line, file.name)
  end
  local advice = " A published site can carry files."
  warnings[#warnings + 1] = loaded[1]
      and ("%s cannot travel in a link, so the code will not find it."):format(words.some(loaded, 4)) .. advice
    or reads_files and "The code may load files, but a link holds only its modules." .. advice
    or nil
end

---@param session app.Session
---@param warnings string[] It is added to.
---@return sharing.File[]
local function files_of(session, warnings)
  local path = session.target.path
  local folder, is_guest = paths.folder(path), guests.at(path) ~= nil
  local function read(name)
    if not link.is_module_name(name) then return nil end
    return text_at(session, folder .. "/" .. name) or text_at(session, support.absolute(name))
  end
  local sketch =
    { name = link.sketch_name(paths.name(path)), text = text_at(session, path) or native.read(path) }
  local files, missing = code.with_modules(sketch, read)
  for _, file in ipairs(is_guest and {} or files) do
    file.text = code.with_presets(file.text, paths.folder(folder .. "/" .. file.name))
  end
  warnings[#warnings + 1] = missing[1]
    and ("The link lacks the module %s, which was not found."):format(words.some(missing, 4))
  warn_of_data(files, folder, warnings)
  return files
end

---@param session app.Session
---@return sharing.Contents
---@return string[] warnings
return function(session)
  local contents, warnings, settings, editing = {}, {}, session.settings, session.editing
  if session.sketch and not session.sketch.is_script and not published.name_of(session.target.path) then
    error("A data file cannot travel in a link. A published site can carry it.", 0)
  end
  contents.open = not (editing and editing:is_copy()) and published.name_of(session.target.path) or nil
  contents.files = not contents.open and files_of(session, warnings) or nil
  contents.edit = editing and editing.is_open
  if not settings then return contents, warnings end
  local changed = settings:snapshot().values
  contents.step, contents.values = settings.step, guests.portable(changed, session.sketch.param)
  contents.time = settings.paused and settings.time > 0 and settings.time or nil
  for _, name in ipairs(tables.names(changed)) do
    warnings[#warnings + 1] = contents.values[name] == nil
        and changed[name] ~= ""
        and ("The file %s, which you chose for %s, cannot travel in a link."):format(
          paths.name(changed[name]),
          session.sketch.param[name].label
        )
      or nil
  end
  warnings[#warnings + 1] = session.course.exercise and "Your answer to the exercise is not in the link."
  return contents, warnings
end
