-- Exports a sketch, for the command and for the workbench's button.
local Output = require "app.output"
local code = require "app.export.code"
local drawing = require "noisebox.sketch.drawing"
local engines = require "noisebox.files.engines"
local formats = require "noisebox.files.formats"
local items = require "app.export.items"
local languages = require "noisebox.code.languages"
local pages = require "noisebox.files.writing.pages"
local paths = require "noisebox.core.paths"
local save = require "noisebox.files.save"
local sizing = require "app.export.sizing"
local status = require "app.status"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local tiles = require "app.export.tiles"

---@class export.Request
---@field file? string An absolute path; or else
---@field folder? string
---@field suffix? string Added to each file's stem.
---@field only? string
---@field inputs? string[] The parameters that code is to be given at run time.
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

---@param list string[]
---@param lines string[]
local function add_new(list, lines)
  for _, line in ipairs(lines) do
    if not tables.index_of(list, line) then list[#list + 1] = line end
  end
end

---Gives a normal map or a list of points the scale options of its terrain, so that it matches the exported heights.
---@param item export.Item
---@param chosen table
local function follow_terrain(item, chosen)
  local terrain = item.terrain
  if not (terrain and (item.normals or item.kind == "points")) then return end
  local is_same_land = item.on_terrain and item.ground:checksum() == terrain.ground:checksum()
  local keys = is_same_land and { "width", "height", "range", "exaggerate" }
    or chosen.height and { "width", "range" }
  for _, key in ipairs(keys or {}) do
    chosen[key] = chosen[key] or terrain.options[key]
  end
end

---The options to save an export with: its own, overridden by those of the command line that apply to it.
---@param item export.Item
---@param request export.Request
---@param all export.Item[] Those that are written.
---@return table
local function options_for(item, request, all)
  local own = item.options
  local chosen = tables.merged(own, request.options, { engine = request.engine, lenient = true })
  chosen.swept, chosen.layout, chosen.keep_size = request.suffix ~= nil, item.layout, item.is_texture
  chosen.ground = item.layout and item.ground
  if own.engine == false then chosen.engine = nil end
  if request.folder and item.kind ~= "grid" then
    chosen.triangles, chosen.error, chosen.base = own.triangles, own.error, own.base
  end
  follow_terrain(item, chosen)
  -- Among several exports, --width and --height are the terrain's metres, so a print keeps its own millimetres.
  if all[2] and formats.holds(save.default_format(item.thing, chosen), "print") then
    chosen.width, chosen.height = own.width, own.height
  end
  return chosen
end

---Gives a field its inputs, and its options what the header says.
---@param item export.Item
---@param request export.Request
---@param chosen table
---@param notes string[]
---@param player Player
---@param path string
local function prepare_code(item, request, chosen, notes, player, path)
  local key, extension = item.key or "", paths.extension(path)
  chosen.command = code.command(player, path, key ~= "" and key or nil, request.inputs)
  chosen.title = chosen.title or player.sketch.title ~= player.target.name and player.sketch.title or nil
  if not (request.inputs and request.inputs[1]) then return end
  item.thing = require("app.export.inputs").field(player, request.inputs, function(other)
    return items.make(other, key, request.file and extension).thing
  end)
  for _, name in ipairs(languages.load(languages.of_extension(extension)).has_floats and request.inputs or {}) do
    if player.sketch.param[name].kind == "seed" then
      notes[#notes + 1] = ("a shader cannot be given a seed at run time, so '%s' is fixed in it"):format(name)
    end
  end
end

---@param item export.Item
---@param request export.Request
---@param chosen table
---@param report export.Report
---@param player Player
---@param files app.Output
local function write_item(item, request, chosen, report, player, files)
  chosen.origin = player
  local path = request.file
    or ("%s/%s.%s"):format(
      request.folder,
      paths.valid_name(paths.plain_name(item.name)),
      save.default_format(item.thing, chosen)
    )
  path = paths.sibling(path, request.suffix or "")
  if player.target and formats.holds(paths.extension(path), "code") then
    prepare_code(item, request, chosen, report.notes, player, path)
  end
  local explained = false

  local function write(to, thing, options)
    if to ~= request.file then files:guard(to) end
    local saved, notes
    drawing.blaming(item.place, function()
      saved, notes = files:add(save.write, to, thing, options)
    end)
    if request.tiles then files:end_part() end
    tables.append(report.paths, saved.paths)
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
    return
  end
  local obstacle = tiles.obstacle(item, paths.extension(path), chosen)
  if not obstacle then
    chosen.keep_size = nil
    add_new(report.notes, tiles.write(item, path, chosen, request, write))
  elseif request.folder and not request.only and (item.kind ~= "grid" or item.terrain) then
    report.notes[#report.notes + 1] = ("%s is not made in tiles: %s"):format(item.name, obstacle)
  else
    status.refuse(("'%s' cannot be made in tiles: %s"):format(item.name, obstacle))
  end
end

---@param given table The request's options.
---@param report export.Report
local function note_unused(given, report)
  local written = {}
  for _, path in ipairs(report.paths) do
    local format = formats.writing(paths.extension(path))
    if format then written[format.holds] = true end
  end
  if (given.triangles or given.error) and not (written.print or written.scene) then
    report.notes[#report.notes + 1] = "nothing was simplified, since no mesh was written"
  end
  local page_option = next(pages.options_in(given))
  if page_option and not written.contours then
    report.notes[#report.notes + 1] = ("--%s is only for an SVG"):format(page_option)
  end
  if given.base and not written.print then report.notes[#report.notes + 1] = "--base is only for an STL" end
end

---@param player Player
---@param request export.Request
---@param files app.Output For the caller to commit.
---@return export.Report
function export.run(player, request, files)
  local report = { paths = {}, notes = {}, settings = {} }
  local made, source = sizing.make(player, request, report.notes)
  if request.inputs and request.inputs[1] and not tables.find(made, items.is_field) then
    status.refuse "--inputs is for code, as in -o terrain.h"
  end
  for _, item in ipairs(made) do
    write_item(item, request, options_for(item, request, made), report, source, files)
  end
  if not report.paths[1] then status.refuse "--tiles needs a grid that was sampled from a field" end
  note_unused(request.options or {}, report)
  return report
end

---The text that `run` would write into a file of code.
---@param player Player
---@param request export.Request Its `file` may be just a name.
---@param notes string[]
---@return string
function export.as_code(player, request, notes)
  local path = assert(request.file)
  local item = sizing.make(player, request, notes)[1]
  local chosen = options_for(item, request, { item })
  prepare_code(item, request, chosen, notes, player, path)
  local options = { name = chosen.name or paths.stem(path), title = chosen.title }
  options.language = languages.of_extension(paths.extension(path))
  return (require("noisebox.code").text(item.thing, options, chosen.command, paths.name(path)))
end

---@param player Player
---@param folder string Under --out.
---@param wanted { engine: nb.Engine?, only: string?, resolution: integer?, options: nb.SaveOptions? }
---@return string[] paths
---@return string[] notes
function export.to_folder(player, folder, wanted)
  local files <close> = Output.new(player)
  local report = export.run(player, tables.merged(wanted, { folder = support.output(folder) }), files)
  files:commit()
  return report.paths, tables.append(report.settings, report.notes)
end

return export
