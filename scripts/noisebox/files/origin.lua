-- Records in each PNG the sketch and parameters that made it, and reads them back as a preset.
local note = require "noisebox.files.note"
local paths = require "noisebox.core.paths"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

---What made a picture: a player with a target, as it stands at the time of the save, or a script that has no player.
---@alias files.Origin Player|{ name: string }

local origin = {}

origin.KEY = "noisebox sketch"

---Pictures are shared, so a recorded path must not reveal the user's folders. It is made relative to the script's
---folder or the working one, or else cut down to the file's name.
---@param path string
---@param script? string
---@return string
local function private_path(path, script)
  path = paths.with_slashes(path)
  for _, folder in ipairs { script and paths.folder(script) or support.absolute ".", support.absolute "." } do
    if #folder > 1 and path:sub(1, #folder + 1) == folder .. "/" then return path:sub(#folder + 2) end
  end
  return paths.is_absolute(path) and paths.name(path) or path
end

---@param player Player
---@return table<string, any>
local function recorded_values(player)
  local values = tables.merged(player.values)
  for name, value in pairs(values) do
    if player.sketch.param[name].kind == "file" then
      values[name] = private_path(value, player.target and player.target.path)
    end
  end
  return values
end

---The text chunks for a PNG.
---@param subject? files.Origin
---@return table<string, string>
function origin.text(subject)
  if not subject then return {} end
  local fields = {
    sketch = (subject.target or subject).name,
    values = subject.values and recorded_values(subject --[[@as Player]]),
  }
  fields.step, fields.time = subject.step, subject.time
  return { [origin.KEY] = note.text(fields) }
end

---Gives nothing if the PNG records no sketch. What it records is only ever read as data.
---@param path string An absolute one.
---@return string? sketch
---@return nb.Preset? preset
function origin.read(path)
  local _, text = support.codecs.read_picture(path)
  if not text[origin.KEY] then return nil end
  local where = ("the sketch recorded in '%s'"):format(support.shown(path))
  local stored = note.decode(text[origin.KEY], where)
  local values = stored.values or {}
  if type(stored.sketch) ~= "string" or type(values) ~= "table" then support.fail(where .. " is damaged") end
  local name = paths.stem(path)
  return stored.sketch,
    { name = name, title = name, values = tables.merged(values), step = stored.step, time = stored.time }
end

---The preset that a PNG records. Another sketch's is refused, unless this one has all of its parameters.
---@param path string
---@param loaded Source
---@return nb.Preset
function origin.preset(path, loaded)
  local name, preset = origin.read(path)
  if not preset then support.fail(("'%s' records no sketch's parameters"):format(support.shown(path))) end
  for key in pairs(assert(preset).values) do
    if name ~= loaded.name and not loaded.sketch.param[key] then
      support.fail(
        ("'%s' was made by the sketch '%s', not '%s'"):format(support.shown(path), name, loaded.name)
      )
    end
  end
  return assert(preset)
end

return origin
