-- Exports a sketch, for the command and for the workbench's button.
local Player = require "noisebox.player"
local engines = require "noisebox.files.engines"
local items = require "app.export.items"
local origin = require "noisebox.files.origin"
local paths = require "noisebox.paths"
local save = require "noisebox.files.save"
local scale = require "noisebox.files.scale"
local splat = require "noisebox.files.splat"
local stage = require "noisebox.stage"
local status = require "app.status"
local support = require("noisebox.native").support
local tables = require "noisebox.tables"
local tiles = require "app.export.tiles"
local values = require "noisebox.values"

---@class export.Request
---@field file? string An absolute path; or else
---@field folder? string
---@field suffix? string Added to each file's stem.
---@field only? string
---@field engine? nb.Engine
---@field resolution? integer
---@field tiles? integer[]
---@field tile? integer[]
---@field options? nb.SaveOptions These replace the exports' own.

---@class export.Report
---@field paths string[]
---@field notes string[]
---@field settings string[] Lines of what to enter in the engine.

local export = {}

---@param player Player
---@param request export.Request
---@return export.Item[]
local function make_items(player, request)
  local all = tables.map(items.names(player, request.only), function(name)
    return items.make(player, name)
  end)
  if request.folder then return all end
  local given = request.options or {}
  local wants_grid = (request.tiles or given.triangles or given.base or given.height) ~= nil
  return { items.choose(all, paths.extension(request.file), wants_grid) }
end

---A player of its own, so that the window's preview stays as it is.
---@param player Player
---@param resolution integer
---@return Player
local function at_resolution(player, resolution)
  local other = Player.new(player.sketch)
  other.target, other.step, other.time, other.values =
    player.target, player.step, player.time, tables.merged(player.values)
  status.refusing(other.set, other, "resolution", resolution)
  return other
end

---The resolution at which the sketch should be built for the engine, if that is another than it has.
---@param made export.Item[]
---@param declared nb.Param
---@param engine engines.Engine
---@return integer?
local function engine_resolution(made, declared, engine)
  for _, item in ipairs(made) do
    local grid = item.kind == "grid" and item.thing or item.kind == "splat" and item.thing.masks[1]
    if grid then
      local own = math.max(grid:size())
      local wanted = engines.nearest_side(engine, own)
      return wanted ~= own and values.check(declared, wanted) and wanted or nil
    end
  end
end

---Meets --resolution for a sketch that has no such parameter.
---@param made export.Item[]
---@param resolution integer
---@param report export.Report
local function resample(made, resolution, report)
  local any = false
  for _, item in ipairs(made) do
    if item.kind == "splat" then
      item.thing, any = splat.resized(item.thing, resolution), true
    elseif item.kind == "grid" then
      local field, step = item.thing:field()
      if not field and math.max(item.thing:size()) < resolution then
        local note =
          "%s comes from '%s', so it is only interpolated; a parameter named resolution would add detail"
        report.notes[#report.notes + 1] = note:format(item.name, step)
      end
      item.thing, any = scale.resized(item.thing, scale.size_for(item.thing, resolution)), true
    end
  end
  if not any then status.refuse "--resolution needs a grid to resample, or a parameter named resolution" end
end

---@param player Player
---@param request export.Request
---@param report export.Report
---@return export.Item[]
---@return Player
local function prepare(player, request, report)
  local declared, engine = player.sketch.param.resolution, request.engine and engines.named(request.engine)
  if request.tiles then return make_items(player, request), player end
  if request.resolution then
    status.refusing(scale.check_resolution, request.resolution)
    if engine then status.refusing(engines.check_side, engine, request.resolution) end
    if declared then player = at_resolution(player, request.resolution) end
  end
  local made = make_items(player, request)
  if request.resolution and not declared then resample(made, request.resolution, report) end
  local wanted = declared and engine and not request.resolution and engine_resolution(made, declared, engine)
  if not wanted then return made, player end
  player = at_resolution(player, wanted)
  return make_items(player, request), player
end

---@param list string[]
---@param lines string[]
local function add_new(list, lines)
  for _, line in ipairs(lines) do
    if not tables.index_of(list, line) then list[#list + 1] = line end
  end
end

---@param item export.Item
---@param request export.Request
---@param text table<string, string>
---@param report export.Report
local function write_item(item, request, text, report)
  local chosen = tables.merged(item.options, request.options, { engine = request.engine, lenient = true })
  chosen.text, chosen.keep_size = tables.merged(text, chosen.text), request.resolution ~= nil
  chosen.swept = request.suffix ~= nil
  if request.folder and item.kind ~= "grid" then
    chosen.triangles, chosen.base = item.options.triangles, item.options.base
  end
  local path = request.file
    or ("%s/%s.%s"):format(
      request.folder,
      paths.plain_name(item.name),
      save.default_format(item.thing, chosen)
    )
  path = paths.sibling(path, request.suffix or "")
  local explained = false

  local function write(to, thing, options)
    local saved, notes
    stage.blaming(item.place, function()
      saved, notes = save.write(to, thing, options)
    end)
    table.move(saved.paths, 1, #saved.paths, #report.paths + 1, report.paths)
    add_new(
      report.notes,
      tables.map(notes, function(note)
        return item.name .. ": " .. note
      end)
    )
    if not saved.settings or explained then return end
    explained = true
    local title = engines.named(options.engine).title
    report.settings[#report.settings + 1] = ("Import %s into %s with:"):format(
      request.tiles and "each tile" or support.shown(to),
      title
    )
    for _, setting in ipairs(saved.settings) do
      report.settings[#report.settings + 1] = ("  %s: %s"):format(setting[1], setting[2])
    end
  end

  if not request.tiles then
    write(path, item.thing, chosen)
  elseif item.kind == "grid" then
    tiles.write(item, path, chosen, request, write)
  else
    report.notes[#report.notes + 1] = item.name .. " is left out, since only grids are made in tiles"
  end
end

---@param player Player
---@param request export.Request
---@return export.Report
function export.run(player, request)
  local report = { paths = {}, notes = {}, settings = {} }
  local made, source = prepare(player, request, report)
  for _, item in ipairs(made) do
    write_item(item, request, origin.text(source), report)
  end
  if not report.paths[1] then status.refuse "--tiles needs a grid that was sampled from a field" end
  return report
end

---@param player Player
---@param folder string Under --out.
---@param wanted { engine: nb.Engine?, only: string?, resolution: integer? }
---@return string[] paths
---@return string[] notes
function export.to_folder(player, folder, wanted)
  local report = export.run(player, tables.merged(wanted, { folder = support.output(folder) }))
  return report.paths, table.move(report.notes, 1, #report.notes, #report.settings + 1, report.settings)
end

return export
