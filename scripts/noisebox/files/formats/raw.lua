-- Heights, or a volume, as bare samples, with a JSON note beside them.
local arguments = require "noisebox.core.arguments"
local engines = require "noisebox.files.engines"
local heights = require "noisebox.files.writing.heights"
local native = require "noisebox.native"
local note = require "noisebox.files.note"
local paths = require "noisebox.core.paths"
local raw_volumes = require "noisebox.files.raw_volumes"
local tables = require "noisebox.core.tables"
local support = native.support
local codecs = support.codecs

local OPTIONS = {
  size = { type = "integer|table", list = true, help = "Samples across and down, such as 64x40" },
  type = {
    choices = { "u8", "u16", "i16", "f32" },
    help = "What a sample is: a whole number, signed or not, or a float",
  },
  byte_order = { choices = { "little", "big" }, help = "Which end of a sample comes first" },
}
local TYPE_OF_EXTENSION = { r8 = "u8", r32 = "f32" }
local TYPE_OF_BITS = { [8] = "u8", [32] = "f32" } -- 16 may be signed or not
local TOPS = { u8 = 255, u16 = 65535 }

local BITS = { choices = { 8, 16, 32 } }
local NOTE_RULES = {
  bits = BITS,
  bbp = BITS, -- Unreal's spelling
  bpp = BITS,
  byte_order = OPTIONS.byte_order,
  type = OPTIONS.type,
  checksum = { type = "string" },
}

---@param path string Of the note.
---@return table
local function read_note(path)
  local where = ("'%s'"):format(support.shown(path))
  local stored = note.read(codecs.read_sidecar(path), where, note.RAW_VERSION) --[[@as table]]
  for _, key in ipairs { "type", "byte_order" } do
    if type(stored[key]) == "string" then stored[key] = stored[key]:lower() end
  end
  -- Another program's JSON may have a "type" that means something else, so an unknown one is ignored.
  if arguments.objection(stored.type, "type", OPTIONS.type) then stored.type = nil end
  for key, rule in pairs(NOTE_RULES) do
    local objection = stored[key] ~= nil and arguments.objection(stored[key], key, rule)
    if objection then support.fail(("in %s, %s"):format(where, objection)) end
  end
  stored.bits = stored.bits or stored.bbp or stored.bpp
  return stored
end

---The samples may have been changed after the note was written, by an editor or by another export.
---@param path string
---@param beside string
---@param stored table The note.
---@param checksum integer
local function refuse_stale_note(path, beside, stored, checksum)
  if not stored.checksum or tonumber(stored.checksum, 16) == checksum then return end
  local message = "cannot load '%s': it has changed since '%s' was written, so the range there may not be its own. "
    .. 'If you edited it and kept its range, delete the line "checksum" from the note; '
    .. "otherwise give `range`, or export it again"
  support.fail(message:format(support.shown(path), support.shown(beside)))
end

---@param path string
---@param chosen nb.GridLoadOptions
---@return nb.Grid
---@return files.Found
local function read(path, chosen)
  local beside = note.path_to_read(path)
  local found, by_name = beside and read_note(beside) or {}, TYPE_OF_EXTENSION[paths.extension(path)]
  if found.depth then
    support.fail(
      ("cannot load '%s' as a grid: it holds a volume, which nb.volume.load reads"):format(
        support.shown(path)
      )
    )
  end
  if by_name and found.bits == 16 then found = {} end -- it is for a 16-bit file of the same stem
  local size = chosen.size or found.width and { found.width, found.height or found.width }
  local stated = chosen.type or found.type or by_name or TYPE_OF_BITS[found.bits]
  -- With a size, the reader would take a 16-bit file that is cut in half for 8 bits.
  local is_16 = found.bits == 16 or size and paths.extension(path) == "r16"
  local grid, sample, checksum = codecs.read_raw(path, {
    size = size,
    type = stated or is_16 and "u16" or nil,
    byte_order = chosen.byte_order or found.byte_order,
  })
  if beside and not chosen.range then refuse_stale_note(path, beside, found, checksum) end
  found.top = TOPS[sample]
  return grid, found
end

---@param path string
---@param chosen nb.VolumeLoadOptions
---@return nb.Volume
local function read_volume(path, chosen)
  local beside, extension = note.path_to_read(path), paths.extension(path)
  local stored = beside and read_note(beside) or {}
  stored.type = stored.type
    or TYPE_OF_EXTENSION[extension]
    or TYPE_OF_BITS[stored.bits]
    or extension == "r16" and "u16"
    or nil
  local volume, checksum = raw_volumes.read(path, chosen, stored)
  if beside and stored.range and not chosen.range then refuse_stale_note(path, beside, stored, checksum) end
  return volume
end

---@param path string
---@return boolean
local function holds_volume(path)
  local beside = note.path_to_read(path)
  return beside ~= nil and read_note(beside).depth ~= nil
end

---@param grid nb.Grid
---@param job files.Job
---@param range number[]
---@param fields table
---@return integer clamped
local function write(grid, job, range, fields)
  local flip = job.engine and engines.named(job.engine).south_first
  fields.first_row, fields.bits, fields.byte_order = flip and "south" or "north", 16, "little"
  fields.bbp = job.engine == "unreal" and 16 or nil -- Unreal reads this file too, and spells it so
  for _, setting in ipairs(job.saved.settings or {}) do
    fields.import = tables.merged(fields.import, { engine = job.engine, [setting[1]] = setting[2] })
  end
  local clamped, checksum = codecs.write_levels(grid, job.path, { range = range, flip = flip })
  fields.version, fields.checksum = note.RAW_VERSION, ("%08x"):format(checksum)
  job.saved.paths[2] = native.write(note.path_to_write(job.path), note.text(fields))
  return clamped
end

---@param path string
---@return boolean
local function has_our_note(path)
  return support.is_ours(paths.sibling(path, "", "json"))
    or support.is_ours(paths.sibling(path, "-" .. paths.extension(path), "json"))
end

---@type files.Format
return {
  name = "RAW",
  extensions = { "r16", "raw", "r32", "r8" },
  read_only = { "r32", "r8" },
  holds = "levels",
  is_ours = has_our_note,
  sidecars = { note.SIDECARS },
  options = OPTIONS,
  read = { grid = read, volume = read_volume },
  write = { grid = heights.as_levels(write), volume = raw_volumes.write },
  holds_volume = holds_volume,
}
