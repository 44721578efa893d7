-- Makes a volume or a cube map of the texels that the reader of a KTX2, DDS or PNG file has found.
local arguments = require "noisebox.core.arguments"
local ranges = require "noisebox.files.terrain.ranges"
local support = require("noisebox.native").support

---The first mipmap of a file.
---@class textures.Found
---@field bytes string
---@field size integer[] The faces of a cube map count as its depth.
---@field is_cube boolean
---@field texel codecs.Texel
---@field is_color? boolean If the facts do not say.
---@field facts table What `textures.facts` wrote, or an empty table.
---@field offset_of fun(slice: integer): integer Of its first byte. Both count from 0.
---@field pitch? integer Bytes from one row to the next, if more than a row's.
---@field byte_order? "big"

local textures = {}

local LONGEST_SIDE = 16385
local TYPE_OF_BITS = { [8] = "u8", [16] = "u16", [32] = "f32" }
local FACT_RULES = { channels = { type = "integer", min = 1, max = 4 }, color = { type = "boolean" } }

---@param path string
---@param reason string
function textures.refuse(path, reason)
  support.fail(("cannot load '%s': %s"):format(support.shown(path), reason))
end

---Checks those of a volume's facts that `note.read` does not.
---@param path string
---@param facts table
function textures.check_facts(path, facts)
  for key, rule in pairs(FACT_RULES) do
    local objection = facts[key] ~= nil and arguments.objection(facts[key], key, rule)
    if objection then textures.refuse(path, "in its note, " .. objection) end
  end
end

---@alias textures.Codes table<integer, table<integer, integer>> A format's number, by its bits and then its channels.

---@param path string
---@param code integer
---@param levels textures.Codes
---@param floats textures.Codes
---@return codecs.Texel
function textures.texel_of(path, code, levels, floats)
  for _, codes in ipairs { levels, floats } do
    for bits, by_channels in pairs(codes) do
      for channels, own in pairs(by_channels) do
        if own == code then return { bits = bits, channels = channels, is_float = codes == floats } end
      end
    end
  end
  textures.refuse(
    path,
    ("its texels are in format %d; only uncompressed R, RG and RGBA are read"):format(code)
  )
  return {}
end

---@param path string
---@param size integer[]
---@param is_cube boolean
function textures.check_size(path, size, is_cube)
  if math.min(table.unpack(size)) < 1 or math.max(table.unpack(size)) > LONGEST_SIDE then
    local message = "it is %d x %d x %d, and a side must be 1 to %d"
    textures.refuse(path, message:format(size[1], size[2], size[3], LONGEST_SIDE))
  end
  if is_cube and size[1] ~= size[2] then
    textures.refuse(path, "it is a cube map, but its faces are not square")
  end
end

---@param path string
---@param found textures.Found
---@param chosen nb.VolumeLoadOptions
---@return nb.Volume|nb.Cubemap
function textures.decode(path, found, chosen)
  local texel, facts = found.texel, found.facts
  textures.check_facts(path, facts)
  if chosen.type or chosen.byte_order then
    textures.refuse(path, "`type` and `byte_order` are for RAW files")
  end
  if chosen.range and texel.is_float then
    textures.refuse(path, "a range is for levels, and it holds floats")
  end
  local channels, range = chosen.channels or facts.channels or texel.channels, chosen.range or facts.range
  if channels > texel.channels then
    textures.refuse(path, ("it has %d of the %d channels that are wanted"):format(texel.channels, channels))
  end
  local offsets = {}
  for slice = 1, found.size[3] do
    offsets[slice] = found.offset_of(slice - 1)
  end
  local layout = {
    size = found.size,
    channels = channels,
    is_color = facts.color or found.is_color,
    is_cube = found.is_cube,
    from = chosen.from or facts.depth and facts.from,
    to = chosen.to or facts.depth and facts.to,
    tiling = facts.depth and facts.tiling,
    range = range and ranges.checked(range),
    type = TYPE_OF_BITS[texel.bits],
    byte_order = found.byte_order,
    stored_channels = texel.channels,
    is_half = texel.is_float and texel.bits == 16,
    is_linear = texel.to_linear,
  }
  local pitch = found.pitch or found.size[1] * texel.channels * texel.bits // 8
  return support.codecs.decode_texels(path, layout, found.bytes, offsets, pitch)
end

---Makes the `read` of a format that is loaded straight into a graphics card, whose header gives its size.
---@param find fun(path: string, bytes: string): textures.Found
---@return files.Readers
function textures.from_graphics_cards(find)
  local function volume(path, chosen)
    if chosen.size then textures.refuse(path, "it gives its own size, so it takes no `size`") end
    return textures.decode(path, find(path, support.codecs.read_bytes(path)), chosen)
  end
  return { volume = volume }
end

return textures
