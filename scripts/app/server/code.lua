-- Answers the Export box's requests for a sketch's fields as source code.
local Output = require "app.output"
local code = require "app.export.code"
local export = require "app.export"
local inputs = require "app.export.inputs"
local items = require "app.export.items"
local languages = require "noisebox.code.languages"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local tables = require "noisebox.core.tables"
local unused_name = require "app.unused_name"

local PART = 1 << 19 -- bytes; a message holds 1 MiB

---@class app.CodeChoices
---@field language string
---@field name string
---@field field? string
---@field inputs string[]

local answers = {}

---@param choices app.CodeChoices
---@return string stem
---@return string extension
local function file_of(choices)
  local language = assert(tables.find(languages.ALL, function(own)
    return own.name == choices.language
  end))
  return paths.valid_name(paths.plain_name(choices.name)), language.extensions[1]
end

---An export that fails is left out, since it may have nothing to do with code.
---@param player Player
---@return string[] names
---@return table<string, any> read The parameters that were read in making them.
local function list_fields(player)
  local names, seen, read = {}, {}, {}
  for _, name in ipairs(tables.append(tables.names(player.sketch.exports or {}), code.members(player))) do
    local own = {}
    function player.stand_in(param)
      own[param] = true
    end
    local is_made, item = pcall(items.make, player, name, "h")
    player.stand_in = nil
    if is_made and items.is_field(item) and not (seen[name] or seen[item.thing]) then
      names[#names + 1], seen[name], seen[item.thing] = name, true, true
      read = tables.merged(read, own)
    end
  end
  return names, read
end

---What there is to choose from: the fields, and the parameters that could be inputs.
---@param server app.Server
---@return { fields: string[], params: string[] }
function answers.code_choices(server)
  local player, params = server.player, {}
  local fields, read = list_fields(player)
  read = tables.merged(read, player.run and player.run.log.seen)
  for _, param in ipairs(player.sketch.params) do
    local is_read = read[param.name] or not player:acting().build and player:has_read(param.name)
    if is_read and inputs.can_be(param) and not param.hidden then params[#params + 1] = param.name end
  end
  return { fields = fields, params = params }
end

---Makes the text if it is given choices, and gives the part of it that follows `from` bytes.
---@param server app.Server
---@param request { choices: app.CodeChoices?, from: integer? }
---@return { source: string, size: integer, notes: string[] }
function answers.code(server, request)
  local choices, notes = request.choices, {}
  if choices then
    local stem, extension = file_of(choices)
    local wanted = { file = stem .. "." .. extension, only = choices.field, inputs = choices.inputs }
    server.code = export.as_code(server.player, wanted, notes)
  end
  local text, from = assert(server.code), request.from or 0
  return { source = text:sub(from + 1, from + PART), size = #text, notes = notes }
end

---@param server app.Server
---@param request { choices: app.CodeChoices }
---@return { shown: string, paths: string[] }
function answers.save_code(server, request)
  local player, choices = server.player, request.choices
  local stem, extension = file_of(choices)
  -- The code is named after its file, so it is the folder that is given a number.
  local folder, shown = unused_name(player.target.name .. "-code", "")
  local file = native.support.output(("%s/%s.%s"):format(folder, stem, extension))
  local files <close> = Output.new(player)
  local report = export.run(player, { file = file, only = choices.field, inputs = choices.inputs }, files)
  files:commit()
  return { shown = shown, paths = tables.map(report.paths, native.support.shown) }
end

return answers
