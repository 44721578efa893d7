-- Finds the files that `noisebox check` is to run.
local catalog = require "noisebox.catalog"
local native = require "noisebox.native"
local paths = require "noisebox.paths"
local target = require "app.target"
local support = native.support

---@class checking.File
---@field path string
---@field named boolean Whether the user named it, in which case it must hold checks.

local SIGNS_OF_CHECKS = { "%.check%f[^%w_]", "model_checks", "%f[%w_]check%s*=", "require[^\n]*check" }

---Looks without running, since a folder's other scripts may be slow or write files.
---@param path string
---@return boolean
local function may_hold_checks(path)
  local text = native.read(path)
  for _, sign in ipairs(SIGNS_OF_CHECKS) do
    if text:find(sign) then return true end
  end
  return false
end

---@param folder string
---@param add fun(path: string, named: boolean)
---@param visited table<string, boolean> A link may lead back to a folder above it.
local function search(folder, add, visited)
  if visited[folder] then return end
  visited[folder] = true
  for _, path in ipairs(paths.scripts_in(folder)) do
    if may_hold_checks(path) then add(support.absolute(path), false) end
  end
  for _, name in ipairs(support.list(folder)) do
    local path = folder .. "/" .. name
    if name:sub(1, 1) ~= "." and support.kind(path) == "folder" then
      search(support.absolute(path), add, visited)
    end
  end
end

---@param targets string[] With none, every bundled check and lesson.
---@return checking.File[]
return function(targets)
  local files, added = {}, {}
  ---@param path string
  ---@param named boolean
  local function add(path, named)
    if not added[path] then files[#files + 1] = { path = path, named = named } end
    added[path] = true
  end
  for _, name in ipairs(targets) do
    local path = target.locate(name)
    if support.kind(path) == "folder" then
      search(path, add, {})
    else
      add(path, true)
    end
  end
  for _, kind in ipairs(targets[1] and {} or { "check", "lesson" }) do
    for _, section in ipairs(catalog.sections()) do
      for _, entry in ipairs(section.kind == kind and section.entries or {}) do
        add(entry.path, true)
      end
    end
  end
  return files
end
