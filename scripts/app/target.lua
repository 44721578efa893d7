-- Turns the command line's TARGET, --step, --preset, --set and --time into a player.
local Player = require "noisebox.sketch.player"
local catalog = require "noisebox.sketch.catalog"
local guests = require "app.sharing.guest"
local host = require "app.host"
local link = require "app.sharing.link"
local paths = require "noisebox.core.paths"
local presets = require "noisebox.sketch.presets"
local sketches = require "noisebox.sketch.sketch"
local source = require "noisebox.sketch.source"
local status = require "app.status"
local support = require("noisebox.native").support
local user_presets = require "app.user_presets"
local values = require "noisebox.sketch.values"

local target = {}

---Gives the absolute path of a file, folder or bundled name, and refuses one that is not there.
---@param name string
---@return string
function target.locate(name)
  if link.is_link(name) then
    status.refuse(("%s takes no link; open it, and keep it as a sketch first"):format(host.command))
  end
  local meant = host.near_misses[name]
  if meant and not support.kind(support.absolute(name)) and not catalog.paths()[name] then
    status.refuse(("there is no file, lesson or example called '%s'; did you mean '%s'?"):format(name, meant))
  end
  local path = status.refusing(catalog.locate, name, support.absolute)
  if not support.kind(path) then status.refuse(("cannot read '%s': there is no such file"):format(name)) end
  return path
end

---Loads a target, which need not have anything to show.
---@param path string
---@param on_check? fun(case: check.Case)
---@param name? string What its files and pictures call it, if not by the file's name.
---@return Source
function target.load(path, on_check, name)
  if support.kind(path) == "folder" then
    status.refuse(("'%s' is a folder; name a script in it"):format(support.shown(path)))
  end
  local loaded = support.with_origin({ name = name or paths.stem(path) }, source.load, path, on_check)
  loaded.name = name or loaded.name
  return loaded
end

---@param loaded Source
---@param name string
---@return nb.Preset
local function find_preset(loaded, name)
  if support.kind(name) == "file" then
    local path = support.absolute(name)
    return paths.extension(path) == "png" and require("noisebox.files.origin").preset(path, loaded)
      or presets.load(path)
  end
  if name:find "/" or name:find "%.%a+$" then
    status.refuse(("cannot read '%s': there is no such file"):format(name))
  end
  local all = user_presets.list(loaded.name)
  table.move(loaded.sketch.presets, 1, #loaded.sketch.presets, #all + 1, all)
  return sketches.preset(all, name)
end

---@param player Player
---@param name string
local function apply_preset(player, name)
  local ok, problem = pcall(player.apply_preset, player, find_preset(assert(player.target), name))
  if not ok then status.refuse(("in the preset '%s', %s"):format(name, problem)) end
end

---@param player Player
---@param setting string NAME=VALUE
local function set_from_text(player, setting)
  local name, text = setting:match "^(.-)=(.*)$"
  local declared = sketches.declaration(player.sketch, name)
  if declared.kind == "file" and text ~= "" then
    local path = support.absolute(text)
    if support.kind(path) ~= "file" then status.refuse(("%s: there is no file '%s'"):format(name, text)) end
    text = path
  end
  local value, objection = values.parse(declared, text)
  if objection and player.sketch.param[name .. "_file"] and paths.extension(text) ~= "" then
    objection = ("%s; did you mean %s_file?"):format(objection, name)
  end
  if objection then status.refuse(objection) end
  player:set(name, value)
end

---As in the window, what no longer fits the sketch is left out.
---@param player Player
---@param linked sharing.Link
local function apply_link(player, linked)
  local sketch = player.sketch
  if sketch.steps then player:open_step(math.min(linked.step or 1, #sketch.steps)) end
  for name, value in pairs(guests.portable(linked.values, sketch.param)) do
    if not select(2, values.check(sketch.param[name], value)) then player:set(name, value) end
  end
  player:seek(linked.time or 0)
end

---Makes a player, with the step, then the preset, then each --set applied over the defaults.
---@param loaded Source
---@param given? table In place of the command line's options.
---@param linked? sharing.Link Its settings come first.
---@return Player
function target.player(loaded, given, linked)
  local player = Player.new(source.sketch_of(loaded))
  given = given or host.options
  player.target = loaded
  status.refusing(function()
    if given.step then player:open_step(given.step) end
    if linked and not given.step then apply_link(player, linked) end
    if given.preset then apply_preset(player, given.preset) end
    for _, setting in ipairs(given.set or {}) do
      set_from_text(player, setting)
    end
    player:seek(given.time or player.time)
  end)
  return player
end

---Refuses --set and --preset for a script that has no parameters to take them.
---@param loaded Source
function target.refuse_settings(loaded)
  local flag = host.options.set and "--set" or host.options.preset and "--preset"
  if flag and not loaded.sketch then
    status.refuse(("%s does not apply: '%s' returns no sketch"):format(flag, support.shown(loaded.path)))
  end
end

---Refuses a link that cannot be opened.
---@param text string
---@return string path
---@return sharing.Link
function target.locate_link(text)
  local path, linked, problem = guests.follow(text)
  if not path then status.refuse("This link cannot be opened. " .. problem) end
  return assert(path), assert(linked)
end

---@param name string Or a link.
---@return Player
function target.open(name)
  if not link.is_link(name) then return target.player(target.load(target.locate(name))) end
  local path, linked = target.locate_link(name)
  local guest = guests.at(path)
  if guest then
    host.admit_guest()
    for file, text in pairs(guest.texts) do
      host.supply(file, text)
    end
  end
  return target.player(target.load(path, nil, guest and guest.name), nil, linked)
end

return target
