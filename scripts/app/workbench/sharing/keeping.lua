-- Makes a sketch that came in a link one of the user's own, under a name that none of theirs has.

local code = require "app.sharing.code"
local homes = require "app.workbench.documents.homes"
local host = require "app.host"
local own_sketches = require "app.own_sketches"
local paths = require "noisebox.core.paths"
local tables = require "noisebox.core.tables"

---@param folder string Among the user's files.
---@param modules sharing.File[]
---@return boolean
local function is_taken(folder, modules)
  local clash = tables.find(modules, function(module)
    return (host.user_files.read(folder .. "/" .. module.name))
  end)
  return folder:lower() == own_sketches.COPIES or (clash or host.user_files.list(folder)[1]) ~= nil
end

---The modules go in a folder with the sketch's name, so that name must be free too.
---@param stem string
---@param modules sharing.File[]
---@return string
local function unused_stem(stem, modules)
  local free, number = paths.stem(homes.unused(stem).name), 1
  while is_taken(own_sketches.FOLDER .. "/" .. free, modules) do
    number = number + 1
    free = paths.stem(homes.unused(stem .. "-" .. number).name)
  end
  return free
end

---@param session app.Session
local function keep(session)
  local editing, folder = assert(session.editing), paths.folder(session.target.path)
  local files = tables.map(editing.tabs, function(tab)
    return { name = tab.path:sub(#folder + 2), text = tab.document.buffer:text() }
  end)
  local modules = table.move(files, 2, #files, 1, {})
  local stem, home = unused_stem(session.target.name, modules), nil
  for index = #files, 1, -1 do -- the sketch last, so that it is never there without its modules
    local name = index == 1 and stem .. ".lua" or stem .. "/" .. files[index].name
    home = homes.own(own_sketches.FOLDER .. "/" .. name)
    local is_written, problem = home.write(code.with_modules_in(files[index].text, modules, stem))
    if not is_written then error(problem, 0) end
  end
  for _, tab in ipairs(editing.tabs) do
    session.documents:discard(tab.document)
  end
  session.left[assert(home).path] = session:bookmark()
  session:open(home.path)
  session.feedback:say(("Kept as %s, under Your sketches."):format(home.name))
end

---@param session app.Session
return function(session)
  session.feedback:say_if_fails(keep, session)
end
