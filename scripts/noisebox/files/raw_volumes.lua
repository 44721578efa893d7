-- A volume as bare samples, x first and z last, with a JSON note beside them.
local check_facts = require("noisebox.files.reading.textures").check_facts
local native = require "noisebox.native"
local note = require "noisebox.files.note"
local paths = require "noisebox.core.paths"
local ranges = require "noisebox.files.terrain.ranges"
local tables = require "noisebox.core.tables"
local textures = require "noisebox.files.writing.textures"
local support = native.support
local codecs = support.codecs

local raw_volumes = {}

local TYPE_OF_BITS = { [8] = "u8", [16] = "u16", [32] = "f32" }

---@param volume nb.Volume
---@param job files.Job
function raw_volumes.write(volume, job)
  local is_r16 = job.format == "r16"
  job.bits = job.bits or is_r16 and 16 or nil
  if job.float and job.bits == 16 then
    support.fail "a RAW file's floats have 32 bits; name it .raw, and give no `bits`"
  end
  if is_r16 and job.bits ~= 16 then support.fail "a .r16 file has 16 bits; name it .raw" end
  local texture = textures.prepare(volume, job)
  local fields = tables.merged(textures.facts(texture), {
    version = note.RAW_VERSION,
    type = TYPE_OF_BITS[texture.texel.bits],
    byte_order = "little",
    first_row = "north",
    checksum = ("%08x"):format(codecs.write_texels(job.path, { volume }, texture.texel)),
  })
  job.saved.paths[2] = native.write(note.path_to_write(job.path), note.text(fields))
end

---@param stored table The note, or an empty table.
---@param chosen nb.VolumeLoadOptions
---@param shown string The file's name.
---@return table
local function layout_of(stored, chosen, shown)
  local size = chosen.size
    or stored.depth and stored.width and stored.height and { stored.width, stored.height, stored.depth }
  if not size then
    local advice = stored.width and not stored.depth and "its note is for a grid, which nb.grid.load reads"
      or "no .json beside it gives its size; give size = { width, height, depth }"
    support.fail(("cannot load '%s' as a volume: %s"):format(shown, advice))
  end
  local is_own = stored.depth ~= nil
  return {
    size = size,
    channels = chosen.channels or stored.channels,
    is_color = stored.color,
    from = chosen.from or is_own and stored.from or nil,
    to = chosen.to or is_own and stored.to or nil,
    tiling = is_own and stored.tiling or nil,
    range = (chosen.range or stored.range) and ranges.checked(chosen.range or stored.range),
    type = chosen.type or stored.type,
    byte_order = chosen.byte_order or stored.byte_order,
  }
end

---@param path string
---@param chosen nb.VolumeLoadOptions
---@param stored table The note, or an empty table, with any `type` that the file's name implies.
---@return nb.Volume
---@return integer checksum
function raw_volumes.read(path, chosen, stored)
  local shown = support.shown(path)
  check_facts(path, stored)
  local volume, sample, checksum = codecs.read_raw_volume(path, layout_of(stored, chosen, shown))
  if chosen.range and sample ~= "u8" and sample ~= "u16" then
    support.fail(("a range is for levels, and '%s' holds the values themselves"):format(paths.name(shown)))
  end
  return volume, checksum
end

return raw_volumes
