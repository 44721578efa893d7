-- What `noisebox publish` has added to this copy of the bundled scripts, if it is a published site's.
local catalog = require "noisebox.sketch.catalog"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local tables = require "noisebox.core.tables"

local support = native.support

---It is written and read by one build of the site, and so needs no version.
---@class published.Note
---@field folder? string The name of the folder that holds the files, under FOLDER.
---@field names string[] The scripts there that are sketches.
---@field sealed? string[] Those of them that hold solutions, and so are not shown in the editor.
---@field first? string The sketch that the site opens on; with none, it lists the folder.
---@field step? integer
---@field values? table<string, any>
---@field time? number

local published = { FOLDER = "published", NOTE = "published.json" }

local note_path = support.scripts .. "/" .. published.NOTE
---@type published.Note
published.note = support.kind(note_path) and support.from_json(native.read(note_path))
  or { names = {}, first = "gallery" }

local note = published.note
local folder = note.folder and ("%s/%s/%s"):format(support.scripts, published.FOLDER, note.folder)

---The folder that the browser lists in place of the bundled lessons.
published.course = not note.first and folder or nil

---The path of each sketch that an address can name. The site's own come before the bundled ones.
---@return table<string, string>
function published.paths()
  local found = catalog.paths()
  for _, name in ipairs(note.names) do
    found[paths.stem(name)] = folder .. "/" .. name
  end
  return found
end

---What an address calls a script, if it can name it.
---@param path string
---@return string?
function published.name_of(path)
  return published.paths()[paths.stem(path)] == path and paths.stem(path) or nil
end

---Whether a script comes with noisebox itself, and is neither the site's nor the user's.
---@param path string
---@return boolean
function published.is_bundled(path)
  return path:find(support.scripts .. "/", 1, true) == 1
    and not (folder and path:find(folder .. "/", 1, true) == 1)
end

---@param path string
---@return boolean
function published.is_sealed(path)
  return tables.find(note.sealed or {}, function(name)
    return path == folder .. "/" .. name
  end) ~= nil
end

return published
