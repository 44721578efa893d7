-- Makes the things that a sketch has to export: its declared `exports`, or else its heights, mesh or scene.
local code = require "app.export.code"
local drawing = require "noisebox.sketch.drawing"
local formats = require "noisebox.files.formats"
local lines = require "app.export.lines"
local native = require "noisebox.native"
local normal_maps = require "noisebox.files.terrain.normal_maps"
local points = require "noisebox.files.terrain.points"
local save = require "noisebox.files.save"
local scale = require "noisebox.files.terrain.scale"
local status = require "app.status"
local tables = require "noisebox.core.tables"
local view_params = require "noisebox.sketch.view_params"
local support = native.support

---@class export.Item
---@field name string
---@field key? string What `items.make` makes it again from.
---@field thing any
---@field kind string
---@field options nb.SaveOptions
---@field field? nb.ColorField What a picture was sampled from.
---@field sampled? fun(side: integer): nb.Image|nb.Mesh Samples it again, at another size.
---@field place? string Where errors in saving it are put.
---@field normals? normal_maps.Recipe If it is a normal map.
---@field ground? nb.Grid The grid that it is or lies on; for a picture, another export of its size.
---@field terrain? export.Item The heights that it goes with.
---@field on_terrain? boolean It has their size.
---@field is_texture? boolean It is one of the maps of a material, which keep one size whatever the engine.
---@field layout? layouts.Layout For the engine.

local items = {}

local FIELD_SAMPLES, PICTURE_SIDE, PREVIEW_SIZE = 513, 1024, { 160, 160 }
local NAMES = {
  grid = "heights",
  field = "heights",
  image = "picture",
  mesh = "mesh",
  scene = "scene",
  ["color field"] = "picture",
  volume = "volume",
  cubemap = "cubemap",
}

---@param name string
---@param p table
---@param color nb.ColorField
---@param given? nb.SaveOptions
---@return export.Item
local function picture_of(name, p, color, given)
  local options = save.read_options(given)
  local function sampled(side)
    local sampling = require("noisebox.show.color_view").sampling(color, p, side, side)
    return color:sample(tables.merged(sampling, { bits = options.bits }))
  end
  return {
    name = name,
    thing = sampled(PICTURE_SIDE),
    kind = "image",
    options = options,
    field = color,
    sampled = sampled,
  }
end

---@param samples any A volume or a cube map.
---@return (fun(side: integer): any)? sampled Gives it again with another longest side, if its field is known.
local function sampler_of(samples)
  local field, sampling = samples:field(), samples:sampling()
  if not field then return nil end
  return function(side)
    if native.type(samples) == "cubemap" then
      return field:cubemap(tables.merged(sampling, { size = side }))
    end
    local size = tables.map(sampling.size, function(count)
      return math.max(math.floor(count * side / math.max(samples:size()) + 0.5), 1)
    end)
    return field:sample(tables.merged(sampling, { size = size }))
  end
end

---@param p table
---@param field nb.Field
---@return export.Item
local function solid_of(p, field)
  local function sampled(side)
    return require("noisebox.show.solid_view").mesh(field, p, side)
  end
  return { name = "mesh", thing = sampled(), kind = "mesh", options = save.read_options(), sampled = sampled }
end

---Unless it is to be code, a field is exported over the square that its map shows.
---@param name string
---@param p table
---@param format? string
---@param thing any
---@param given? nb.SaveOptions
---@return export.Item
local function item_of(name, p, format, thing, given)
  local field = formats.holds(format or type(given) == "table" and given.format or nil, "code")
    and code.field_of(thing)
  if field then
    return { name = name, thing = field, kind = save.kind(field), options = save.read_options(given) }
  end
  if native.type(thing) == "color field" then return picture_of(name, p, thing, given) end
  if native.type(thing) == "field" then
    thing = require("noisebox.show.map_view").sample(thing, p, FIELD_SAMPLES, FIELD_SAMPLES)
  end
  local item = { name = name, thing = thing, kind = save.kind(thing), options = save.read_options(given) }
  item.sampled = (item.kind == "volume" or item.kind == "cubemap") and sampler_of(thing) or nil
  item.normals = item.kind == "image" and normal_maps.recipe(thing) or nil
  item.ground = item.kind == "points" and points.grid_of(thing) or items.grids(item)[1]
  return item
end

---The grids that an export's samples come from.
---@param item export.Item
---@return nb.Grid[]
function items.grids(item)
  if item.kind == "splat" then return item.thing.masks end
  return { item.kind == "grid" and item.thing or item.normals and item.normals.grid or nil }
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
  return shown.kind == "field" and shown.field
    or shown.color_field
    or shown.samples
    or shown.grid
    or shown.scene
end

---A terrain's grid, as tall as the script asked for it to be shown.
---@param grid nb.Grid
---@param terrain? nb.Terrain
---@return nb.Grid
local function as_shown(grid, terrain)
  return terrain and terrain.grid == grid and terrain.relief and scale.taller(grid, terrain.relief) or grid
end

---The model if it can be saved, and otherwise what is drawn of it.
---@param player Player
---@return any
---@return nb.SaveOptions?
local function default_export(player)
  local model, p = player:model()
  local thing = of_model(model)
  if thing and thing == model then return thing end
  if thing and rawget(model, "has_own_field") ~= nil then
    return require("noisebox.gallery.exhibit").heights(p, model)
  end
  if not thing or rawget(model, "show") then player:picture(PREVIEW_SIZE) end
  thing = thing or of_last_frame(player)
  return thing and as_shown(thing, player.shown and player.shown.terrain)
end

---Whether a player that has drawn its present frame has anything to export.
---@param player Player
---@return boolean
function items.exist(player)
  return (next(player.sketch.exports or {}) or of_last_frame(player) or of_model((player:model()))) ~= nil
end

---@param player Player
---@return export.Item
function items.drawn(player)
  return item_of(lines.NAME, {}, "svg", lines.draw(player), { format = "svg", engine = false })
end

---The names to give `items.make`: those of the sketch's exports, or "" if it has none.
---@param player Player
---@param only? string
---@return string[]
function items.names(player, only)
  if only == lines.NAME then return { only } end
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

---@param item export.Item
---@return boolean
function items.is_field(item)
  return item.kind == "field" or item.kind == "color field"
end

---Whether a name is that of no export, but of a field in the model, which can be written as code.
---@param player Player
---@param name? string
---@param format? string
---@return boolean
function items.is_member(player, name, format)
  if not formats.holds(format, "code") or not name then return false end
  return not (player.sketch.exports or {})[name] and tables.index_of(code.members(player), name) ~= nil
end

---@param player Player
---@param name string
---@param format? string
---@return export.Item
local function make(player, name, format)
  local model, p = player:model()
  if items.is_member(player, name, format) then return item_of(name, p, format, model[name]) end
  if name == "" and formats.holds(format, "code") then
    return item_of("field", p, format, code.default_field(player))
  elseif name == "" then
    local thing, options = default_export(player)
    if native.type(thing) == "field" and thing:dimensions() > 2 and view_params.asks_for_solid(p) then
      return solid_of(p, thing)
    end
    if thing then return item_of(NAMES[save.kind(thing)], p, format, thing, options) end
    local item = (format or "svg") == "svg" and items.drawn(player)
    return item and lines.are_on(item.thing) and item
      or support.fail "this sketch has no heights, mesh or `exports`; `noisebox render` saves its picture"
  end
  if not (player.sketch.exports or {})[name] then return items.drawn(player) end
  local export = player.sketch.exports[name] --[[@as function]]
  local place = support.place(export)
  return drawing.blaming(place, function()
    local item = item_of(name, p, format, player:call(export, model, p, format))
    if item.thing == nil then support.fail(("the export '%s' returns nothing"):format(name)) end
    item.place = place
    return item
  end)
end

---@param player Player
---@param name string
---@param format? string The extension of the one file that is wanted.
---@return export.Item
function items.make(player, name, format)
  local item = make(player, name, format)
  item.key = name
  return item
end

return items
