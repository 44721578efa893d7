-- Which file `noisebox edit` means by its operand.
local catalog = require "noisebox.sketch.catalog"
local own_sketches = require "app.own_sketches"
local paths = require "noisebox.core.paths"
local support = require("noisebox.native").support

---A file that is there, else a bundled name, else a Lua file that is to be made.
---@param name string
---@return string? path
---@return string? refusal
return function(name)
  if name == "" then return nil, "edit needs a file's name, as in: noisebox edit hills.lua" end
  local path, extension = support.absolute(name), paths.extension(name)
  local kind = support.kind(path)
  if kind ~= "file" and catalog.paths()[name] then return catalog.paths()[name] end
  if kind == "folder" or name:find "/$" then
    return nil, ("'%s' is a folder; name a script in it"):format(name)
  end
  if kind == "other" then return nil, ("cannot edit '%s': it is not an ordinary file"):format(name) end
  if extension ~= "" and extension ~= "lua" then
    return nil, ("cannot edit '%s': the editor is for scripts, whose names end in .lua"):format(name)
  end
  return own_sketches.original_of(path)
    or (kind or extension == "lua") and path
    or support.absolute(name .. ".lua")
end
