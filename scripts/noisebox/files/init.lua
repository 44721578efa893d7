-- The public functions and methods for files. Each loads its module at its first call, which keeps start-up quick.
local deferred = require "noisebox.core.deferred"
local support = require("noisebox.native").support

local files = {}

---@param path string
---@param thing any
---@param options? nb.SaveOptions
---@return nb.Saved
function files.save(path, thing, options)
  return require("noisebox.files.save").file(path, thing, options, support.origin())
end

---By the name of the table that they are added to.
files.FUNCTIONS = {}
for _, kind in ipairs { "grid", "volume", "image", "mesh" } do
  files.FUNCTIONS[kind] = { load = deferred("noisebox.files.load", kind) }
end

---@param thing any
---@param path string
---@param options? nb.SaveOptions
---@return nb.Saved
local function save_self(thing, path, options)
  return files.save(path, thing, options)
end

---@param field nb.Field|nb.ColorField
---@param options? nb.CodeOptions
---@return string
local function code(field, options)
  return (require("noisebox.code").text(field, options))
end

---By the name of the class that they are added to.
files.METHODS = {
  grid = {
    save = save_self,
    in_metres = function(grid, options)
      return require("noisebox.files.terrain.scale").in_metres(grid, options)
    end,
    normal_map = function(grid, options)
      return require("noisebox.files.terrain.normal_maps").new(grid, options)
    end,
    splat = function(grid, layers)
      return require("noisebox.files.terrain.splat").new(grid, layers)
    end,
    place = function(grid, list)
      return require("noisebox.files.terrain.points").place(grid, list)
    end,
  },
  field = { save = save_self, code = code },
  ["color field"] = { save = save_self, code = code },
  image = { save = save_self },
  mesh = { save = save_self },
  volume = { save = save_self },
  cubemap = { save = save_self },
}

return files
