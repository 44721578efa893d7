-- Takes paths apart, and finds the Lua files in a folder.
local support = require("noisebox.native").support

local paths = {}

local DEVICES = { con = true, prn = true, aux = true, nul = true, ["conin$"] = true, ["conout$"] = true }

---Whether paths are spelt as on Windows: with drive letters, and with backslashes as well as slashes.
paths.have_drives = support.separators ~= "/"

---The spelling that every system takes.
---@param path string
---@return string
function paths.with_slashes(path)
  return paths.have_drives and path:gsub("\\", "/") or path
end

---@param path string
---@return boolean
function paths.is_absolute(path)
  path = paths.with_slashes(path)
  return path:find "^/" ~= nil or paths.have_drives and path:find "^%a:/" ~= nil
end

---What follows the last separator.
---@param path string
---@return string
function paths.name(path)
  return paths.with_slashes(path):match "[^/]*$"
end

---@param path string An absolute one.
---@return string
function paths.folder(path)
  local folder = paths.with_slashes(path):match "^(.+)/[^/]*$" or "/"
  return paths.have_drives and folder:find "^%a:$" and folder .. "/" or folder
end

---The file's name without its folder or extension.
---@param path string
---@return string
function paths.stem(path)
  local name = paths.with_slashes(path):match "([^/]*)/*$"
  return name:match "^(.+)%.[^.]*$" or name
end

---In lower case, without the dot; "" if there is none.
---@param path string
---@return string
function paths.extension(path)
  return (paths.name(path):match ".%.([^.]*)$" or ""):lower()
end

---A path in the same folder, whose name goes on from the same stem.
---@param path string An absolute one.
---@param suffix string
---@param extension? string By default the same.
---@return string
function paths.sibling(path, suffix, extension)
  local stem, own = path:match "^(.*[^/])%.([^./]*)$"
  return (stem or path) .. suffix .. ((extension or own) and "." .. (extension or own) or "")
end

---Text that is safe as a part of a file's name.
---@param text string
---@return string
function paths.plain_name(text)
  return (text:gsub("[^%w_.+\128-\255-]", "_"))
end

---Whether Windows takes a file's name for a device's, as it does "con" and "NUL.txt".
---@param name string
---@return boolean
function paths.is_device(name)
  local stem = name:lower():match("^[^.]*"):gsub(" +$", ""):gsub("\194[\178\179\185]$", "1") -- a raised digit counts
  return (DEVICES[stem] or stem:find "^com%d$" or stem:find "^lpt%d$") ~= nil
end

---Alters a plain name that this system would refuse. Windows keeps some for devices, whatever extension follows, and
---allows none to end in a dot or a space.
---@param name string
---@return string
function paths.valid_name(name)
  if not paths.have_drives then return name end
  return (paths.is_device(name) and "_" or "") .. name:gsub("[. ]$", "_")
end

---Adds its place in the list to each name that an earlier one has, in any case.
---@param names string[]
---@return string[]
function paths.distinct(names)
  local distinct, taken = {}, {}
  for i, name in ipairs(names) do
    while taken[name:lower()] do
      name = name .. "-" .. i
    end
    distinct[i], taken[name:lower()] = name, true
  end
  return distinct
end

---The paths of a folder's Lua files, sorted, without the hidden ones that editors leave.
---@param folder string
---@return string[]
function paths.scripts_in(folder)
  local found = {}
  for _, name in ipairs(support.kind(folder) == "folder" and support.list(folder) or {}) do
    local path = folder .. "/" .. name
    if paths.extension(name) == "lua" and name:sub(1, 1) ~= "." and support.kind(path) == "file" then
      found[#found + 1] = path
    end
  end
  return found
end

return paths
