-- Where the user is, as the members of a page's address.

local Editing = require "app.workbench.code.editing"
local catalog = require "noisebox.sketch.catalog"
local host = require "app.host"
local native = require "noisebox.native"
local own_sketches = require "app.own_sketches"
local tables = require "noisebox.core.tables"

---@class app.Place
---@field open? string A bundled script's name.
---@field sketch? string The name of one of the user's own.
---@field step? integer|string
---@field browse? string Present while the lessons are listed.
---@field is_loaded? boolean
---@field edit? string Present while the code is shown.

local address = {}

---@param session app.Session
---@return app.Place
function address.of(session)
  local target, editing = session.target, session.editing
  if not target then return { browse = "" } end
  local own = own_sketches.name_of(target.path) and target.name
  local is_bundled = target.path:find(native.support.scripts .. "/", 1, true) == 1
  local settings = session.settings or session.left[target.path] and session.left[target.path].snapshot
  return {
    open = is_bundled and target.name ~= "gallery" and target.name or nil,
    sketch = own,
    step = (is_bundled or own) and settings and settings.step or nil,
    is_loaded = session.settings ~= nil,
    browse = session.browsing and "" or nil,
    edit = is_bundled and editing and editing.is_open and "" or nil,
  }
end

---@param session app.Session
---@param path string
---@param step? integer
local function open_at(session, path, step)
  if session.settings and session.target.path == path then
    step = step and session.sketch.steps and math.min(step, #session.sketch.steps)
    if step and step ~= session.settings.step then session.settings:open_step(step) end
    return
  end
  local left = session.left[path]
  if step and not (left and left.snapshot.step == step) then
    session.left[path] = { snapshot = { step = step, values = {} }, time = 0 }
  end
  if not (session.target and session.target.path == path) then session:open(path) end
end

---@return table<string, string> paths By name.
local function own_paths()
  local found = {}
  for _, file in ipairs(host.user_files.list(own_sketches.FOLDER)) do
    local name = file:match "^(.*)%.lua$"
    if name then found[name] = own_sketches.path_of(own_sketches.FOLDER .. "/" .. file) end
  end
  return found
end

---@param session app.Session
---@param place app.Place
function address.go(session, place)
  local paths, name = place.sketch and own_paths() or catalog.paths(), place.sketch or place.open or "gallery"
  if not paths[name] then
    local missing = place.sketch and "This browser has no sketch" or "There is no lesson or example"
    local advice = native.support.suggest(name, tables.names(paths)):match "; did you mean.*" or "."
    session:browse()
    session.feedback:say(("%s called '%s'%s"):format(missing, name:sub(1, 60), advice), true)
    return
  end
  local step = math.tointeger(tonumber(place.step or ""))
  open_at(session, paths[name], step and math.max(1, step))
  local is_shown = session.editing ~= nil and session.editing.is_open == true
  if not place.sketch and is_shown ~= (place.edit ~= nil) then Editing.toggle(session) end
  session:browse(place.browse ~= nil)
end

return address
