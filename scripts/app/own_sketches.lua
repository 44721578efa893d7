-- Where the user's own sketches, and their copies of bundled scripts, lie among their files.
local host = require "app.host"
local support = require("noisebox.native").support

local own_sketches = { FOLDER = "sketches", COPIES = "sketches/bundled" }

---@param path string
---@param folder? string
---@return string? rest
local function below(path, folder)
  return folder and path:sub(1, #folder + 1) == folder .. "/" and path:sub(#folder + 2) or nil
end

---A path's name among the user's files, if it is one of their sketches or copies.
---@param path string
---@return string?
function own_sketches.name_of(path)
  local name = below(path, host.user_folder)
  return name and below(name, own_sketches.FOLDER) and name
end

---@param name string
---@return string
function own_sketches.path_of(name)
  return (host.user_folder or "") .. "/" .. name
end

---The name that the user's copy of a bundled script has, or would have. Nil for any other script.
---@param path string
---@return string?
function own_sketches.copy_of(path)
  local rest = below(path, support.scripts)
  return rest and own_sketches.COPIES .. "/" .. rest
end

---The bundled script that a file is the user's copy of. A copy runs in its original's place, so that it finds the same
---modules, presets and data.
---@param path string
---@return string?
function own_sketches.original_of(path)
  local rest = below(own_sketches.name_of(path) or "", own_sketches.COPIES)
  local original = rest and support.scripts .. "/" .. rest
  return original and support.kind(original) == "file" and original or nil
end

---The text of a module of one of the user's sketches. Those lie in folders, so no sketch can ask for another.
---@param path string
---@param folder string The sketch's.
---@return string?
function own_sketches.module_at(path, folder)
  local name = folder == own_sketches.path_of(own_sketches.FOLDER) and own_sketches.name_of(path)
  local is_module = name and name:find "/.*/" and not below(name, own_sketches.COPIES)
  return is_module and host.user_files.read(name --[[@as string]]) or nil
end

return own_sketches
