-- Renames, deletes and restores the user's own sketches, with their unsaved changes. Nothing is removed until it has
-- been written in its new place, and a deleted sketch is only moved.

local draft = require "app.workbench.documents.draft"
local homes = require "app.workbench.documents.homes"
local host = require "app.host"
local own_sketches = require "app.own_sketches"
local paths = require "noisebox.core.paths"

local moving = {}

local DELETED, LONGEST_NAME = "deleted", 60

---@generic T
---@param result T?
---@param problem? string
---@return T
local function or_fail(result, problem)
  return result or error(problem, 0)
end

---@param documents app.Documents
---@param home app.Home One with no file.
---@param versions app.Draft
local function put(documents, home, versions)
  or_fail(home.write(versions.base or versions.text))
  local document = or_fail(documents:open(home))
  or_fail(document:replace(versions.text), document.problem)
  documents:close(document)
  or_fail(not document:is_at_risk(), document.draft_problem)
end

---@param documents app.Documents
---@param home app.Home
---@param keep fun(versions: app.Draft) Writes them elsewhere, or raises an error.
local function take_away(documents, home, keep)
  local document = or_fail(documents:open(home))
  local ok, problem = pcall(function()
    keep { home = home.key, text = document.buffer:text(), base = (home.read()) }
    or_fail(host.user_files.remove(home.key))
  end)
  if ok then
    documents:discard(document)
  else
    documents:close(document)
    error(problem, 0)
  end
end

---The home that a typed name stands for, if it is free.
---@param typed string
---@return app.Home?
---@return string? problem
function moving.home_named(typed)
  local stem = typed:match("^%s*(.-)%s*$"):gsub("%.[lL][uU][aA]$", "")
  if stem == "" then return nil, "Type a name." end
  if #stem > LONGEST_NAME then return nil, "That name is too long." end
  if stem:find "^%." or stem:find '[%c/\\:*?"<>|]' or paths.valid_name(stem) ~= stem then
    return nil,
      'A name cannot start with a dot, hold any of / \\ : * ? " < > |, or be one that the system keeps.'
  end
  local home = homes.unused(stem)
  if home.name ~= stem .. ".lua" then return nil, ("You already have a sketch called %s."):format(stem) end
  return home
end

---@param documents app.Documents
---@param from app.Home
---@param to app.Home
function moving.rename(documents, from, to)
  take_away(documents, from, function(versions)
    put(documents, to, versions)
  end)
end

---@param documents app.Documents
---@param home app.Home
function moving.delete(documents, home)
  take_away(documents, home, function(versions)
    local place = homes.unused(paths.stem(home.name), DELETED, ".draft")
    or_fail(place.write(draft.encode(versions)))
  end)
end

---@return string[] names
function moving.deleted()
  local names = {}
  for _, name in ipairs(host.user_files.list(DELETED)) do
    names[#names + 1] = name:match "^(.*)%.draft$"
  end
  return names
end

---Brings a deleted sketch back, under another name if its own has been taken since.
---@param documents app.Documents
---@param name string One of `moving.deleted()`.
---@return app.Home
function moving.restore(documents, name)
  local key = ("%s/%s.draft"):format(DELETED, name)
  local versions, fault = draft.decode(host.user_files.read(key) or "")
  or_fail(versions, ("'%s' %s, and is left as it is"):format(own_sketches.path_of(key), fault))
  local home = homes.own(assert(versions).home)
  if not own_sketches.name_of(home.path) or home.read() then home = homes.unused(paths.stem(home.name)) end
  put(documents, home, assert(versions))
  host.user_files.remove(key)
  return home
end

return moving
