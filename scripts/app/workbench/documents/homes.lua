-- The places that a document can be saved in.

local guests = require "app.sharing.guest"
local host = require "app.host"
local own_sketches = require "app.own_sketches"
local paths = require "noisebox.core.paths"
local unused_name = require "app.unused_name"
local native = require "noisebox.native"

---@class app.Home
---@field key string The same for the same file in every run.
---@field path string
---@field name string The file's, without its folder.
---@field read fun(): string?, string? Nil alone if there is no file; nil and the cause on a failure.
---@field write fun(text: string, hurried?: boolean): true?, string?

local homes = {}

local UTF16_MARKS = { ["\xff\xfe"] = true, ["\xfe\xff"] = true }

---@param place host.UserFiles|host.Scripts
---@param key string
---@param path string
---@return app.Home
local function home_in(place, key, path)
  local home = { key = key, path = path, name = key:match "[^/]*$" }
  function home.read()
    local bytes, problem = place.read(key)
    if not (bytes and UTF16_MARKS[bytes:sub(1, 2)]) then return bytes, problem end
    return nil, ("'%s' is saved as UTF-16; save it as UTF-8"):format(home.name)
  end
  function home.write(text, hurried)
    return place.write(key, text, hurried)
  end
  return home
end

---@param name string Among the user's files.
---@return app.Home
function homes.own(name)
  return home_in(host.user_files, name, own_sketches.path_of(name))
end

---Where edits of a script go: for a bundled one, to the user's copy.
---@param path string
---@return app.Home
function homes.file(path)
  local name = own_sketches.copy_of(path) or own_sketches.name_of(path) or guests.name_of(path)
  return name and homes.own(name) or home_in(host.scripts, path, path)
end

---A home among the user's files that has no file yet.
---@param stem string
---@param folder? string By default that of their sketches.
---@param extension? string Default ".lua".
---@return app.Home
function homes.unused(stem, folder, extension)
  folder, extension = folder or own_sketches.FOLDER, extension or ".lua"
  local taken, name, number = {}, stem .. extension, 1
  for _, other in ipairs(host.user_files.list(folder)) do
    taken[other:lower()] = true
  end
  while taken[name:lower()] do
    number = number + 1
    name = ("%s-%d%s"):format(stem, number, extension)
  end
  return homes.own(folder .. "/" .. name)
end

---Keeps a version of a document in a new file: among the user's sketches, or failing that in the output folder.
---@param home app.Home
---@param suffix string Tells the version from the document.
---@param text string
---@return string? where In words that follow "is kept".
---@return string? problem
function homes.set_aside(home, suffix, text)
  local stem = paths.plain_name(paths.stem(home.name)):gsub("^%.+", "") .. "-" .. suffix
  local aside = homes.unused(stem)
  local is_written, problem = aside.write(text)
  if is_written then return ("as %s, under Your sketches"):format(aside.name) end
  local name, shown = unused_name(stem, ".lua")
  if pcall(native.write, name, text) then return "as " .. shown end
  return nil, problem
end

return homes
