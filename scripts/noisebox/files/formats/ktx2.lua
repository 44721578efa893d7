-- A texture in Khronos' KTX 2.0 container, uncompressed.
local native = require "noisebox.native"
local note = require "noisebox.files.note"
local reading = require "noisebox.files.reading.textures"
local textures = require "noisebox.files.writing.textures"
local support = native.support

local IDENTIFIER = "\xABKTX 20\xBB\r\n\x1A\n"
local HEADER_SIZE, LEVEL_ENTRY_SIZE = 80, 24

-- Vulkan's VkFormat, for 1, 2 and 4 channels.
local LEVELS = { [8] = { 9, 16, [4] = 37 }, [16] = { 70, 77, [4] = 91 } }
local FLOATS = { [16] = { 76, 83, [4] = 97 }, [32] = { 100, 103, [4] = 109 } }
local R8G8B8A8_SRGB = 43

-- From the Khronos Data Format Specification.
local DESCRIPTOR_VERSION, MODEL_RGBSDA, PRIMARIES_BT709, TRANSFER_LINEAR, TRANSFER_SRGB = 2, 1, 1, 1, 2
local CHANNEL_IDS = { 0, 1, 2, 15 }
local SAMPLE_LINEAR, SAMPLE_SIGNED_FLOAT = 0x10, 0xC0

---The data format descriptor, which spells out what the VkFormat names.
---@param texel codecs.Texel
---@param is_color boolean
---@param is_srgb boolean
---@return string
local function descriptor(texel, is_color, is_srgb)
  local samples = {}
  for channel = 1, texel.channels do
    local qualifiers = texel.is_float and SAMPLE_SIGNED_FLOAT
      or is_srgb and channel == 4 and SAMPLE_LINEAR
      or 0
    local limits = texel.is_float and string.pack("<ff", -1, 1)
      or string.pack("<I4I4", 0, (1 << texel.bits) - 1)
    local offset = (channel - 1) * texel.bits
    samples[channel] = string.pack("<I2BBI4", offset, texel.bits - 1, CHANNEL_IDS[channel] | qualifiers, 0)
      .. limits
  end
  local block_size = 24 + 16 * texel.channels
  local transfer = is_srgb and TRANSFER_SRGB or TRANSFER_LINEAR
  return string.pack("<I4I4I2I2", 4 + block_size, 0, DESCRIPTOR_VERSION, block_size)
    .. string.char(MODEL_RGBSDA, is_color and PRIMARIES_BT709 or 0, transfer, 0)
    .. string.pack("<I4I8", 0, texel.channels * texel.bits // 8)
    .. table.concat(samples)
end

---@param key string
---@param value string
---@return string
local function entry(key, value)
  local pair = key .. "\0" .. value .. "\0"
  return string.pack("<s4", pair) .. ("\0"):rep(-#pair % 4)
end

---@param texture textures.Texture
---@param levels (nb.Volume|nb.Cubemap)[]
---@param job files.Job
local function write(texture, levels, job)
  local texel, is_volume = texture.texel, texture.kind == "volume"
  local is_srgb, faces = texture.is_color and not texel.to_linear, texture.kind == "cubemap" and 6 or 1
  local format = is_srgb and R8G8B8A8_SRGB
    or (texel.is_float and FLOATS or LEVELS)[texel.bits][texel.channels]
  local described = descriptor(texel, texture.is_color, is_srgb)
  -- In the order of their keys.
  local entries = entry("KTXorientation", is_volume and "rdi" or "rd")
    .. entry("KTXwriter", "noisebox " .. native.version)
    .. entry("noisebox", note.text(textures.facts(texture)))
  local start, texel_size = HEADER_SIZE + LEVEL_ENTRY_SIZE * #levels, texel.channels * texel.bits // 8

  -- The smallest level comes first in the file, and last in the index.
  local pieces, index, offset = { "" }, {}, start + #described + #entries
  for level = #levels, 1, -1 do
    local padding, length = -offset % math.max(texel_size, 4), faces * texel_size
    for _, side in ipairs(texture.size) do
      length = length * math.max(side >> level - 1, 1)
    end
    table.move({ ("\0"):rep(padding), levels[level] }, 1, 2, #pieces + 1, pieces)
    index[level] = string.pack("<I8I8I8", offset + padding, length, length)
    offset = offset + padding + length
  end
  local width, height, depth = table.unpack(texture.size)
  pieces[1] = IDENTIFIER
    .. string.pack("<I4I4I4I4I4", format, texel.bits // 8, width, height, is_volume and depth or 0)
    .. string.pack("<I4I4I4I4", 0, faces, #levels, 0) -- no layers, and no supercompression
    .. string.pack("<I4I4I4I4I8I8", start, #described, start + #described, #entries, 0, 0)
    .. table.concat(index)
    .. described
    .. entries
  support.codecs.write_texels(job.path, pieces, texel)
end

---@param entries string
---@return string? text The value under our key.
local function own_entry(entries)
  local at = 1
  while at + 3 <= #entries do
    local length = string.unpack("<I4", entries, at)
    local text = entries:sub(at + 4, at + 3 + length):match "^noisebox\0([^\0]*)"
    if text then return text end
    at = at + 4 + length + -length % 4
  end
end

---@param path string
---@param bytes string
---@return textures.Found
local function find(path, bytes)
  if bytes:sub(1, #IDENTIFIER) ~= IDENTIFIER then reading.refuse(path, "it is not a KTX2 file") end
  if #bytes < HEADER_SIZE + LEVEL_ENTRY_SIZE then reading.refuse(path, "it is cut short") end
  local format, _, width, height, depth, layers, faces, _, compression, after =
    string.unpack("<" .. ("I4"):rep(9), bytes, #IDENTIFIER + 1)
  local entries_start, entries_size = string.unpack("<I4I4", bytes, after + 8)
  if compression ~= 0 then reading.refuse(path, "it is compressed, and only uncompressed files are read") end
  if layers > 1 then reading.refuse(path, "it is an array of textures, and only a single one is read") end
  local is_srgb, is_cube = format == R8G8B8A8_SRGB, faces == 6
  local texel = reading.texel_of(path, is_srgb and LEVELS[8][4] or format, LEVELS, FLOATS)
  local size = { width, math.max(height, 1), is_cube and faces or math.max(depth, 1) }
  reading.check_size(path, size, is_cube)
  local text = own_entry(bytes:sub(entries_start + 1, entries_start + entries_size))
  local facts = note.read(text, ("the note in '%s'"):format(support.shown(path))) --[[@as table]]
  texel.to_linear = facts.color == true and not is_srgb
  local start = string.unpack("<I8", bytes, HEADER_SIZE + 1)
  local function offset_of(slice)
    return start + slice * size[1] * size[2] * texel.channels * texel.bits // 8
  end
  return {
    bytes = bytes,
    size = size,
    is_cube = is_cube,
    texel = texel,
    is_color = is_srgb,
    facts = facts,
    offset_of = offset_of,
  }
end

---@type files.Format
return {
  name = "KTX2",
  extensions = { "ktx2" },
  holds = "texture",
  is_ours = support.is_ours,
  read = reading.from_graphics_cards(find),
  write = textures.for_graphics_cards(write),
}
