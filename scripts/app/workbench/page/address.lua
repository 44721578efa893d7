-- Where the user is, as the members of a page's address.

local Editing = require "app.workbench.code.editing"
local guests = require "app.sharing.guest"
local host = require "app.host"
local link = require "app.sharing.link"
local native = require "noisebox.native"
local opening = require "app.workbench.sharing.opening"
local own_sketches = require "app.own_sketches"
local published = require "app.published"
local tables = require "noisebox.core.tables"

---@class app.Place
---@field open? string A bundled script's name.
---@field sketch? string The name of one of the user's own.
---@field step? integer|string
---@field browse? string Present while the lessons are listed.
---@field shared? string Present for a sketch that came in a link.
---@field fragment? string That link's.
---@field embed? string Present in an iframe.
---@field address? string The whole of it, as the page was given it.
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
  local arrival = session.arrival and session.arrival.path == target.path and session.arrival
  local settings = session.settings or session.left[target.path] and session.left[target.path].snapshot
  return {
    open = is_bundled and target.name ~= published.note.first and target.name or nil,
    shared = target.guest and "",
    fragment = arrival
        and (target.guest or not (arrival.step and settings) or arrival.step == settings.step)
        and arrival.fragment
      or nil,
    sketch = own,
    step = (is_bundled or own or target.guest) and settings and settings.step or nil,
    is_loaded = session.settings ~= nil,
    browse = session.browsing and "" or nil,
    edit = (is_bundled or target.guest) and editing and editing.is_open and "" or nil,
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
---@param name string
---@param paths table<string, string>
---@param missing string How the message begins, if there is no such sketch.
---@return string? path
local function named(session, name, paths, missing)
  if paths[name] then return paths[name] end
  local advice = native.support.suggest(name, tables.names(paths)):match "; did you mean.*" or "."
  session:browse()
  session.feedback:say(("%s called '%s'%s"):format(missing, name:sub(1, 60), advice), true)
  return nil
end

---Opens what the site opens on, at the settings that it was published with.
---@param session app.Session
---@return string? path Nil for a folder.
local function front(session)
  local note = published.note
  local path = note.first and published.paths()[note.first]
  if not path then
    session:open(published.course)
  elseif note.values and not session.left[path] then
    session.left[path] = { snapshot = { step = note.step, values = note.values }, time = note.time or 0 }
  end
  return path
end

---The fragments that have been followed. Going back to one leaves its sketch as the visitor had it.
---@type table<string, boolean>
local followed = {}

---@param session app.Session
---@param place app.Place
---@param found sharing.Link
---@return string? path
local function path_of(session, place, found)
  if found.files then return guests.admit(found.files).path end
  if place.sketch then return named(session, place.sketch, own_paths(), "This browser has no sketch") end
  if not found.open then return front(session) end
  -- A name may itself end in what looks like a sentence's punctuation.
  local name = published.paths()[place.open] and place.open or found.open
  return named(session, assert(name), published.paths(), "There is no lesson or example")
end

---@param session app.Session
---@param place app.Place
function address.go(session, place)
  local found, problem = link.read(assert(place.address))
  session.site, session.is_embedded, session.arrival = place.address:match "^[^?#]*", place.embed ~= nil, nil
  if not found then
    session:open(nil)
    opening.refuse(session, problem)
    return
  end
  local path = path_of(session, place, found)
  if not path then return end
  if found.fragment then
    opening.show(session, path, found, followed[found.fragment])
    followed[found.fragment] = true
  end
  open_at(session, path, found.step)
  local is_shown = session.editing ~= nil and session.editing.is_open == true
  if not place.sketch and is_shown ~= (found.edit and not session.is_embedded) then
    Editing.toggle(session)
  end
  session:browse(place.browse ~= nil)
  if session.browsing then session.opening_until = nil end -- no frame is coming
end

return address
