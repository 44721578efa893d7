-- A texture in Khronos' KTX 2.0 container, uncompressed.
local native = require "noisebox.native"
local note = require "noisebox.files.note"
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

---@type files.Format
return {
  name = "KTX2",
  extensions = { "ktx2" },
  holds = "texture",
  is_ours = support.is_ours,
  write = textures.for_graphics_cards(write),
}
