-- A guest is a sketch that came in a link. Its files are on no disk. They stand in a folder that is named for their
-- contents, so whatever is kept under their paths, such as drafts and progress, belongs to that code alone.

local encoding = require "noisebox.core.encoding"
local link = require "app.sharing.link"
local own_sketches = require "app.own_sketches"
local paths = require "noisebox.core.paths"
local published = require "app.published"
local sha256 = require "app.sharing.sha256"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

---@class sharing.Guest
---@field name string What its pictures and exports are called, which must not pass for another sketch's.
---@field id string
---@field path string Of the sketch.
---@field files sharing.File[] As they came.
---@field texts table<string, string> By path.
---@field paths string[] The same in order.

local guests = {}

local FOLDER, ID_DIGITS = "shared", 24

---Those that this Lua state has met, by their sketches' paths.
---@type table<string, sharing.Guest>
local known = {}

---@return string
local function root()
  return support.absolute(own_sketches.path_of(FOLDER)) .. "/"
end

---@param files sharing.File[]
---@return sharing.Guest
function guests.admit(files)
  local id = sha256(table.concat(tables.map(files, function(file)
    return string.pack("s4s4", file.name, file.text)
  end))):sub(1, ID_DIGITS)
  local guest = { name = "shared-" .. paths.stem(files[1].name), id = id, files = files }
  guest.texts, guest.paths = {}, {}
  for index, file in ipairs(files) do
    guest.paths[index] = root() .. id .. "/" .. file.name
    guest.texts[guest.paths[index]] = file.text
  end
  guest.path = guest.paths[1]
  known[guest.path] = guest
  return guest
end

---@param path? string
---@return sharing.Guest?
function guests.at(path)
  return known[path]
end

---A path's name among the user's files, if it is, or once was, a guest's. No file is kept under that name.
---@param path string
---@return string?
function guests.name_of(path)
  local start = root()
  return path:sub(1, #start) == start and FOLDER .. "/" .. path:sub(#start + 1) or nil
end

---Reads a link, and finds the sketch that it opens.
---@param text string
---@return string? path
---@return sharing.Link?
---@return string? problem
function guests.follow(text)
  local found, problem = link.read(text)
  if not found then return nil, nil, problem end
  if found.files then return guests.admit(found.files).path, found end
  local name = found.open or published.note.first or "gallery"
  local path = published.paths()[name]
  if path then return path, found end
  return nil,
    nil,
    ("It names the sketch '%s', which this noisebox does not have."):format(
      encoding.one_line(name:sub(1, 60))
    )
end

---Leaves out the settings that name files, since they would be the visitor's.
---@param values? table<string, any>
---@param params table<string, nb.Param>
---@return table<string, any>
function guests.portable(values, params)
  local kept = {}
  for name, value in pairs(values or {}) do
    if params[name] and params[name].kind ~= "file" then kept[name] = value end
  end
  return kept
end

return guests
