-- Runs a script that is to be published, to draw its pictures and to find which files it needs.
local code = require "app.sharing.code"
local host = require "app.host"
local markup = require "noisebox.text.markup"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local status = require "app.status"
local tables = require "noisebox.core.tables"
local take_pictures = require "app.publishing.pictures"
local target = require "app.target"
local trials = require "app.publishing.trials"

local support = native.support

---@class publishing.Entry
---@field name string
---@field path string
---@field sketch nb.Sketch
---@field about? nb.Markup
---@field pictures publishing.Picture[] One for each step, or one for a sketch that has none.
---@field card publishing.Picture A small one, for the index.
---@field needs string[] The paths of the files that it reads, but for the bundled ones.

local survey = {}

---@param path string
---@return boolean
local function is_users(path)
  for _, folder in ipairs { support.scripts, paths.folder(support.scripts) .. "/fonts" } do
    if path:sub(1, #folder + 1) == folder .. "/" then return false end
  end
  return support.kind(path) == "file"
end

---The user's files that have been read since the last call.
---@param script string
---@return string[]
function survey.files_read(script)
  local read, is_whole = host.take_files_read()
  if not is_whole then
    status.refuse(("'%s' reads more files than a site can hold"):format(support.shown(script)))
  end
  return tables.filter(read, is_users)
end

---`require` also looks in the working folder, which a site does not have.
---@param script string
---@param module string One that is not in the script's folder.
local function refuse_if_elsewhere(script, module)
  local stem = support.absolute((module:gsub("%.", "/")))
  if is_users(stem .. ".lua") or is_users(stem .. "/init.lua") then
    local message =
      "'%s' requires '%s', which is found only from the working folder; name it from the script's folder"
    status.refuse(message:format(support.shown(script), module))
  end
end

---What a run may not have come to: the modules that the scripts require, and the files that they load by name.
---@param script string
---@param needs string[] It is added to.
---@return boolean reads_files Whether there may be more.
local function add_named_files(script, needs)
  local folder, reads_files, seen = paths.folder(script), false, {}
  local function read(name)
    return support.kind(folder .. "/" .. name) == "file" and native.read(folder .. "/" .. name) or nil
  end
  for _, path in ipairs(needs) do
    if paths.extension(path) == "lua" and not seen[path] then
      local text = native.read(path)
      local modules, missing = code.with_modules({ name = "", text = text }, read)
      for _, module in ipairs(missing) do
        refuse_if_elsewhere(path, module)
      end
      for _, module in ipairs(modules) do
        needs[#needs + 1] = module.name ~= "" and folder .. "/" .. module.name or nil
      end
      tables.append(needs, tables.filter(code.files_loaded(text, paths.folder(path)), is_users))
      reads_files, seen[path] = reads_files or code.reads_files(text), true
    end
  end
  return reads_files
end

---Loads a script, with no effect on files or the terminal.
---@param path string
---@return Source
function survey.load(path)
  host.take_files_read()
  host.renew_deadline()
  host.rehearse(true)
  return target.load(path)
end

---Call it straight after `survey.load`.
---@param loaded Source
---@param start? Player As the site opens.
---@param read? string[] What loading it read, if that has been taken from the host.
---@return publishing.Entry
function survey.entry(loaded, start, read)
  local sketch, pictures, card = assert(loaded.sketch), take_pictures(loaded, start)
  if start and sketch.steps then start:picture(trials.PICTURE) end
  local needs = tables.append(read or {}, survey.files_read(loaded.path))
  local named = trials.files_named(sketch, paths.folder(loaded.path), start and start.values)
  tables.append(needs, tables.filter(named, is_users))
  if add_named_files(loaded.path, needs) then trials.run(sketch) end
  tables.append(needs, survey.files_read(loaded.path))
  local comment = paths.extension(loaded.path) == "lua"
    and native.read(loaded.path):match "^[\239\187\191]*%-%- ([^\r\n]*)"
  local about = sketch.about or comment and markup.escape(comment) or nil
  return {
    name = loaded.name,
    path = loaded.path,
    sketch = sketch,
    about = about,
    pictures = pictures,
    card = card,
    needs = needs,
  }
end

return survey
