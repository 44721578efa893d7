-- What an export needs in order to write source code: the field behind a thing, and the command for the header.
local catalog = require "noisebox.sketch.catalog"
local encoding = require "noisebox.core.encoding"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local shell = require "app.shell"
local status = require "app.status"
local tables = require "noisebox.core.tables"
local values = require "noisebox.sketch.values"

local code = {}

local PREVIEW_SIZE = { 160, 160 }

---A field, or the one that a grid was sampled from.
---@param thing any
---@return nb.Field|nb.ColorField|nil field
---@return string? step What made a grid forget it.
function code.field_of(thing)
  local kind = native.type(thing)
  if kind == "field" or kind == "color field" then return thing end
  if kind == "grid" then return thing:field() end
  if kind ~= "table" then return nil end
  return code.field_of(rawget(thing, "grid") or rawget(thing, "field"))
end

---The names under which a model that is a table holds fields, or grids that were sampled from them. Each field is
---listed once, and the model's own comes first.
---@param player Player
---@return string[]
function code.members(player)
  local model, names, seen = player:model(), {}, {}
  if type(model) ~= "table" then return names end
  local keys = {}
  for key in next, model do
    keys[#keys + 1] = type(key) == "string" and key or nil
  end
  table.sort(keys)
  for _, key in ipairs(keys) do
    local member = rawget(model, key)
    local field = type(member) == "userdata" and code.field_of(member)
    if field and not seen[field] then
      seen[field] = true
      table.insert(names, field == code.field_of(model) and 1 or #names + 1, key)
    end
  end
  return names
end

---The field of a sketch that declares no exports: its model's, or else that of what it draws.
---@param player Player
---@return nb.Field|nb.ColorField
function code.default_field(player)
  local field, step = code.field_of((player:model()))
  local members = not (field or step) and code.members(player) or {}
  if members[2] then
    status.refuse(("%s could each be code; choose with --only"):format(table.concat(members, ", ")))
  elseif members[1] then
    field = code.field_of(player:model()[members[1]])
  elseif not (field or step) then
    player:picture(PREVIEW_SIZE)
    local shown = player.shown or {}
    field, step = code.field_of(shown.color_field or shown.field or shown.grid)
  end
  if step then
    status.refuse(("only a field can be code, and these heights have none after '%s'"):format(step))
  end
  if not field then
    status.refuse "only a field can be code, and this sketch has none; return one, or list it in `exports`"
  end
  return assert(field)
end

---The command that writes this file again. The file will be shared, so it names none of the user's folders.
---@param player Player
---@param path string
---@param only? string
---@param inputs? string[]
---@return string
function code.command(player, path, only, inputs)
  local target = assert(player.target)
  local is_bundled = catalog.paths()[target.name] == target.path
  local words =
    { "noisebox export", shell.quote_for_posix(is_bundled and target.name or paths.name(target.path)) }
  words[#words + 1] = player.sketch.steps and "--step " .. player.step or nil
  for _, name in ipairs(tables.names(player.values)) do
    local param, value = player.sketch.param[name], player.values[name]
    local written = values.format(param, param.kind == "file" and paths.name(value) or value)
    if param.default == nil or written ~= values.format(param, param.default) then
      words[#words + 1] = "--set " .. shell.quote_for_posix(name .. "=" .. written)
    end
  end
  words[#words + 1] = player.time > 0 and "--time " .. encoding.number(player.time) or nil
  words[#words + 1] = only and "--only " .. shell.quote_for_posix(only)
  words[#words + 1] = inputs and inputs[1] and "--inputs " .. shell.quote_for_posix(table.concat(inputs, ","))
  return table.concat(words, " ") .. " -o " .. shell.quote_for_posix(paths.name(path))
end

return code
