-- Gives a `require` that loads the app's modules afresh, as one run of the program would, on a disk that is only a
-- table and outlasts it.
local nb = require "noisebox"

local SCRIPTS = require("noisebox.native").support.scripts

return function(disk)
  local function place()
    local calls = {}
    function calls.read(name)
      return disk.files[name]
    end
    function calls.write(name, text)
      if disk.full and name:find(disk.full) then return nil, "cannot write: the disk is full" end
      disk.files[name], disk.writes = text, disk.writes + 1
      return true
    end
    function calls.remove(name)
      disk.files[name] = nil
      return true
    end
    function calls.list(folder)
      local names, listed = {}, {}
      for name in pairs(disk.files) do
        local first = name:sub(1, #folder + 1) == folder .. "/" and name:match("[^/]*", #folder + 2)
        if first and not listed[first] then
          names[#names + 1], listed[first] = first, true
        end
      end
      table.sort(names)
      return names
    end
    return calls
  end
  local native = setmetatable({ write = error }, { __index = require "noisebox.native" })
  function native.clock()
    return disk.time
  end
  local modules = {
    ["app.host"] = { user_files = place(), scripts = place(), user_folder = "/own", out = "/out" },
    ["app.workbench.documents"] = "app.workbench.documents.init",
    ["noisebox.native"] = native,
  }
  local globals = setmetatable({}, { __index = _G })
  function globals.require(name)
    local module = modules[name] or name
    if type(module) ~= "string" then return module end
    if name:find "^noisebox" then return require(name) end
    local path = ("%s/%s.lua"):format(SCRIPTS, module:gsub("%.", "/"))
    modules[name] = assert(load(nb.read(path), "=" .. name, "t", globals))()
    return modules[name]
  end
  return globals.require
end
