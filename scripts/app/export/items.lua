-- Finds what a sketch has to export, and picks the one that suits a file's format.
local native = require "noisebox.native"
local paths = require "noisebox.paths"
local save = require "noisebox.files.save"
local stage = require "noisebox.stage"
local status = require "app.status"
local tables = require "noisebox.tables"
local support = native.support

---@class export.Item
---@field name string
---@field thing any
---@field kind string
---@field options nb.SaveOptions
---@field place? string Where errors in saving it are put.

local items = {}

local FIELD_SAMPLES, GLANCE = 513, { 160, 160 }
local NAMES = { grid = "heights", field = "heights", image = "picture", mesh = "mesh", scene = "scene" }
-- When several exports could go into one file, the earlier kind does.
local PREFERRED =
  { "scene", "mesh", "grid", "image", "splat", "points", "contours", "rows", "table", "string" }

---A field is exported over the square that its map shows.
---@param name string
---@param p table
---@param thing any
---@param given? nb.SaveOptions
---@return export.Item
local function item_of(name, p, thing, given)
  if native.type(thing) == "field" then
    thing = require("noisebox.show.map").sample(thing, p, FIELD_SAMPLES, FIELD_SAMPLES)
  end
  return { name = name, thing = thing, kind = save.kind(thing), options = save.read_options(given) }
end

---@param model any
---@return any
local function of_model(model)
  if NAMES[save.kind(model)] then return model end
  return type(model) == "table" and native.type(rawget(model, "grid")) == "grid" and model.grid or nil
end

---@param player Player
---@return any
local function of_last_frame(player)
  local shown = player.shown or {}
  return shown.kind == "field" and shown.field or shown.grid or shown.scene
end

---The model if it can be saved, and otherwise what is drawn of it.
---@param player Player
---@return any
local function natural(player)
  local thing = of_model((player:model()))
  if not thing then player:picture(GLANCE) end
  return thing
    or of_last_frame(player)
    or support.fail "this sketch has no heights, mesh or `exports`; `noisebox render` saves its picture"
end

---Whether a player that has drawn its present frame has anything to export.
---@param player Player
---@return boolean
function items.exist(player)
  return (next(player.sketch.exports or {}) or of_last_frame(player) or of_model((player:model()))) ~= nil
end

---The names to give `items.make`: those of the sketch's exports, or "" if it has none.
---@param player Player
---@param only? string
---@return string[]
function items.names(player, only)
  local names = tables.names(player.sketch.exports or {})
  if not names[1] then
    names = { "" }
    if only == nil or only == items.make(player, "").name then return names end
    status.refuse(("there is no export '%s'; this sketch declares none"):format(only))
  elseif only and not tables.index_of(names, only) then
    status.refuse(("there is no export '%s'%s"):format(only, support.suggest(only, names)))
  end
  return only and { only } or names
end

---@param player Player
---@param name string
---@return export.Item
function items.make(player, name)
  local model, p = player:model()
  if name == "" then
    local thing = natural(player)
    return item_of(NAMES[save.kind(thing)], p, thing)
  end
  local export = player.sketch.exports[name] --[[@as function]]
  local place = support.place(export)
  return stage.blaming(place, function()
    local item = item_of(name, p, export(model, p))
    if item.thing == nil then support.fail(("the export '%s' returns nothing"):format(name)) end
    item.place = place
    return item
  end)
end

---Lower is better.
---@param item export.Item
---@param format string
---@param wants_grid boolean
---@return number
local function rank(item, format, wants_grid)
  if item.options.format == format and not (wants_grid and item.kind ~= "grid") then return 0 end
  local for_print = item.options.format == "stl" and format ~= "stl" and 0.25 or 0
  if item.kind == "grid" and wants_grid then return (item.options.mask and 1.5 or 1) + for_print end
  -- A scene's parts overlap, so it is the last choice for a print.
  local last = item.kind == "scene" and format == "stl"
  local place = last and #PREFERRED or tables.index_of(PREFERRED, item.kind)
  return 2 + place + (item.options.mask and 1.5 or 0) + for_print
end

---@param all export.Item[]
---@param format string
---@param wants_grid boolean Whether options were given that only a grid can meet.
---@return export.Item
local function choose(all, format, wants_grid)
  local best, least, formats = {}, math.huge, {}
  for _, item in ipairs(all) do
    local writer, known = save.writer(item.kind, format)
    for _, other in ipairs(known) do
      formats["." .. other] = true
    end
    local own = writer and (item.kind ~= "string" or #all == 1) and rank(item, format, wants_grid)
    if own and own < least then
      best, least = {}, own
    end
    if own == least then best[#best + 1] = item end
  end
  if not best[1] and next(formats) then
    local known = table.concat(tables.names(formats), ", ")
    status.refuse(("-o must end in one of %s, or in / for a folder"):format(known))
  elseif best[2] then
    local names = tables.map(best, function(item)
      return item.name
    end)
    status.refuse(
      ("%s could each be a .%s; choose with --only, or give -o a folder/"):format(
        table.concat(names, ", "),
        format
      )
    )
  end
  return best[1] or all[1]
end

---Every export for a folder, or the one that suits a file.
---@param player Player
---@param request export.Request
---@param notes string[]
---@return export.Item[]
function items.wanted(player, request, notes)
  local all = tables.map(items.names(player, request.only), function(name)
    return items.make(player, name)
  end)
  if request.folder then return all end
  local given, format = request.options or {}, paths.extension(request.file)
  local simplified = given.triangles or given.error
  local chosen = choose(all, format, (request.tiles or simplified or given.base or given.height) ~= nil)
  if chosen.kind ~= "grid" and (simplified or given.base) then
    status.refuse(("--triangles, --error and --base are for heights, which '%s' is not"):format(chosen.name))
  end
  for _, item in ipairs(all) do
    if item.kind == "scene" and chosen.kind == "grid" and (format == "glb" or format == "obj") then
      notes[#notes + 1] = ("'%s' is written, and not the whole of '%s'"):format(chosen.name, item.name)
    end
  end
  return { chosen }
end

return items
