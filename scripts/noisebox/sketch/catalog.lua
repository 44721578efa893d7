-- The bundled scripts, by name.
local paths = require "noisebox.core.paths"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

---@class catalog.Entry
---@field name string
---@field path string
---@field is_batch? boolean It is known to have no sketch, and would take a while to load.

---@class catalog.Section
---@field title string
---@field kind "gallery"|"lesson"|"example"|"check"
---@field entries catalog.Entry[]

local catalog = {}

local CORE_COURSE = "jitter seeds value-noise perlin lattice persistence fade statistics marble"
local SECOND_COURSE =
  "simplex cellular ridges warp color flow loops islands endless solids erosion export code"
local BATCH = support.scripts .. "/examples/seed-hunt.lua"

---@param path string
---@return catalog.Entry
function catalog.entry(path)
  return { name = paths.stem(path), path = path, is_batch = path == BATCH }
end

---@param folder string
---@param order? string The names to take, in order.
---@return catalog.Entry[]
local function entries(folder, order)
  local all = tables.map(paths.scripts_in(support.scripts .. folder), catalog.entry)
  if not order then return all end
  local chosen = {}
  for name in order:gmatch "%S+" do
    for _, entry in ipairs(all) do
      if entry.name == name then chosen[#chosen + 1] = entry end
    end
  end
  return chosen
end

---@return catalog.Section[]
function catalog.sections()
  return {
    { title = "Gallery", kind = "gallery", entries = entries "" },
    { title = "The core course", kind = "lesson", entries = entries("/lessons", CORE_COURSE) },
    { title = "The second course", kind = "lesson", entries = entries("/lessons", SECOND_COURSE) },
    { title = "Examples", kind = "example", entries = entries "/examples" },
    { title = "Checks", kind = "check", entries = entries "/checks" },
  }
end

---Every bundled script's path, by name.
---@return table<string, string>
function catalog.paths()
  local found = {}
  for _, section in ipairs(catalog.sections()) do
    for _, entry in ipairs(section.entries) do
      found[entry.name] = entry.path
    end
  end
  return found
end

---Gives the path that a target means: a file, else a bundled name, else a folder.
---@param target string
---@param resolve fun(path: string): string Makes a path absolute.
---@return string
function catalog.locate(target, resolve)
  local path = resolve(target)
  local kind = support.kind(path)
  if kind == "file" then return path end
  local bundled = catalog.paths()
  if bundled[target] then return bundled[target] end
  if not kind and not target:find "[./]" then
    local advice = support.suggest(target, tables.names(bundled))
    if not advice:find "did you mean" then advice = "; `noisebox list` gives the names" end
    support.fail(("there is no file, lesson or example called '%s'%s"):format(target, advice))
  end
  return path
end

return catalog
