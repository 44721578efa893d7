-- Picks the exports to write: all of them for a folder, or the one that best suits a file.
local code = require "app.export.code"
local formats = require "noisebox.files.formats"
local items = require "app.export.items"
local lines = require "app.export.lines"
local paths = require "noisebox.core.paths"
local relations = require "app.export.relations"
local status = require "app.status"
local tables = require "noisebox.core.tables"

local selection = {}

-- When several exports could go into one file, the earlier kind does.
local PREFERRED = {
  "scene",
  "mesh",
  "volume",
  "cubemap",
  "grid",
  "image",
  "splat",
  "points",
  "contours",
  "rows",
  "table",
  "string",
  "field",
  "color field",
}

---How well an export suits a file with this extension; the lowest rank is taken. First comes one that names the format
---itself, then a grid if the options need one, then the kinds in the order of PREFERRED. A mask comes after the next
---kind, and something made for printing just after the others of its kind.
---@param item export.Item
---@param format string
---@param wants_grid boolean
---@return number
local function rank(item, format, wants_grid)
  if item.options.format == format and not (wants_grid and item.kind ~= "grid") then return 0 end
  local is_print = formats.holds(format, "print")
  local for_print = formats.holds(item.options.format, "print") and not is_print and 0.25 or 0
  if item.kind == "grid" and wants_grid then return (item.options.mask and 1.5 or 1) + for_print end
  if item.kind == "image" and format == "svg" then return 3 + #PREFERRED end
  -- A scene's objects overlap, which slicers dislike, so for a print a mesh or a grid is taken before it.
  local place = item.kind == "scene" and is_print and #PREFERRED or tables.index_of(PREFERRED, item.kind)
  return 2 + place + (item.options.mask and 1.5 or 0) + for_print
end

---@param item export.Item
---@param format string
---@return boolean
local function can_be(item, format)
  if item.kind == "image" and format == "svg" then return lines.are_on(item.thing) end
  return formats.writing(format, item.kind) ~= nil
end

---What the sketch draws, if that is the only thing that it has for an SVG.
---@param player Player
---@param all export.Item[]
---@return export.Item?
local function drawn_instead(player, all)
  for _, item in ipairs(all) do
    if item.kind ~= "string" and can_be(item, "svg") or item.kind == "string" and not all[2] then
      return nil
    end
  end
  local item = items.drawn(player)
  return lines.are_on(item.thing) and item or nil
end

---@param all export.Item[]
---@param format string
---@param wants_grid boolean Whether options were given that only a grid can meet.
---@return export.Item
local function choose(all, format, wants_grid)
  local best, least, known = {}, math.huge, {}
  for _, item in ipairs(all) do
    for _, other in ipairs(item.kind ~= "string" and formats.writable(item.kind) or {}) do
      known["." .. other] = can_be(item, other) or known["." .. other] or nil
    end
    for _, other in ipairs(code.field_of(item.thing) and formats.writable "field" or {}) do
      known["." .. other] = formats.holds(other, "code") or known["." .. other] or nil
    end
    local own = can_be(item, format)
      and (item.kind ~= "string" or #all == 1)
      and rank(item, format, wants_grid)
    if own and own < least then
      best, least = {}, own
    end
    if own == least then best[#best + 1] = item end
  end
  if not best[1] and next(known) then
    local endings = table.concat(tables.names(known), ", ")
    status.refuse(("-o must end in one of %s, or in / for a folder"):format(endings))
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
function selection.wanted(player, request, notes)
  local format = request.file and paths.extension(request.file)
  if items.is_member(player, request.only, format) then
    return { items.make(player, request.only, format) }
  end
  local all = tables.map(items.names(player, request.only), function(name)
    return items.make(player, name, format)
  end)
  local related = all
  if request.only and relations.depends_on_others(all[1], player, request) then
    related = tables.map(items.names(player), function(name)
      return name == request.only and all[1] or items.make(player, name)
    end)
  end
  relations.link(related)
  if request.folder then return all end
  ---@cast format string
  local given = request.options or {}
  local drawn = format == "svg" and not request.only and drawn_instead(player, all)
  if drawn then return { drawn } end
  local is_lone_text = #all == 1 and all[1].kind == "string" -- which goes under any extension
  if formats.holds(format, "code") and not is_lone_text and not tables.find(all, items.is_field) then
    if request.only then
      status.refuse(("only a field can be code, and '%s' is none"):format(request.only))
    end
    return { items.make(player, "", format) }
  end
  local simplified = given.triangles or given.error
  local chosen = choose(all, format, (request.tiles or simplified or given.base or given.height) ~= nil)
  if chosen.kind ~= "grid" and (simplified or given.base) then
    status.refuse(("--triangles, --error and --base are for heights, which '%s' is not"):format(chosen.name))
  end
  for _, item in ipairs(all) do
    if item.kind == "scene" and chosen.kind == "grid" and formats.holds(format, "scene") then
      notes[#notes + 1] = ("'%s' is written, and not the whole of '%s'"):format(chosen.name, item.name)
    end
  end
  return { chosen }
end

return selection
