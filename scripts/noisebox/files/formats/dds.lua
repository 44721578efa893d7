-- A texture in a DirectDraw Surface file, uncompressed, with the DX10 header that can tell sRGB from linear.
local reading = require "noisebox.files.reading.textures"
local support = require("noisebox.native").support
local textures = require "noisebox.files.writing.textures"

-- DXGI_FORMAT, for 1, 2 and 4 channels.
local LEVELS = { [8] = { 61, 49, [4] = 28 }, [16] = { 56, 35, [4] = 11 } }
local FLOATS = { [16] = { 54, 34, [4] = 10 }, [32] = { 41, 16, [4] = 2 } }
local R8G8B8A8_UNORM_SRGB = 29

local HAS_CAPS_SIZE_PITCH_FORMAT, HAS_MIPMAP_COUNT, HAS_DEPTH = 0x100F, 0x20000, 0x800000
local CAPS_COMPLEX, CAPS_TEXTURE, CAPS_MIPMAP = 0x8, 0x1000, 0x400000
local HEADER_SIZE, MOST_LEVELS, FORMAT_IS_FOUR_CC = 148, 15, 0x4
local ALPHA_STRAIGHT, ALPHA_OPAQUE, ALPHA_CUSTOM = 1, 3, 4

local SHAPES = {
  flat = { flags = 0, caps = 0, caps2 = 0, dimension = 3, misc = 0 },
  volume = { flags = HAS_DEPTH, caps = CAPS_COMPLEX, caps2 = 0x200000, dimension = 4, misc = 0 },
  cubemap = { flags = 0, caps = CAPS_COMPLEX, caps2 = 0xFE00, dimension = 3, misc = 0x4 }, -- with all six faces
}

---@param texture textures.Texture
---@param level_count integer
---@return string
local function header(texture, level_count)
  local texel, shape = texture.texel, SHAPES[texture.kind]
  local width, height, depth = table.unpack(texture.size)
  local flags = HAS_CAPS_SIZE_PITCH_FORMAT | HAS_MIPMAP_COUNT | shape.flags
  local caps = CAPS_TEXTURE | shape.caps | (level_count > 1 and CAPS_COMPLEX | CAPS_MIPMAP or 0)
  local format = texture.is_color and not texel.to_linear and R8G8B8A8_UNORM_SRGB
    or (texel.is_float and FLOATS or LEVELS)[texel.bits][texel.channels]
  local alpha = not texture.has_alpha and ALPHA_OPAQUE or texture.is_color and ALPHA_STRAIGHT or ALPHA_CUSTOM
  local pitch = width * texel.channels * texel.bits // 8
  return string.pack("<c4I4I4I4I4I4I4I4", "DDS ", 124, flags, height, width, pitch, depth, level_count)
    .. string.pack("c44", "noisebox") -- reserved, and where other tools sign too
    .. string.pack("<I4I4c24", 32, FORMAT_IS_FOUR_CC, "DX10")
    .. string.pack("<I4I4c12", caps, shape.caps2, "")
    .. string.pack("<I4I4I4I4I4", format, shape.dimension, shape.misc, 1, alpha)
end

---@param texture textures.Texture
---@param levels (nb.Volume|nb.Cubemap)[]
---@param job files.Job
local function write(texture, levels, job)
  ---@type any[]
  local pieces, is_cube = { header(texture, #levels) }, texture.kind == "cubemap"
  for face = 0, is_cube and 5 or 0 do -- each face has all its levels together
    for _, level in ipairs(levels) do
      pieces[#pieces + 1] = is_cube and { level, face } or level
    end
  end
  support.codecs.write_texels(job.path, pieces, texture.texel)
end

---@param path string
---@param bytes string
---@return textures.Found
local function find(path, bytes)
  if bytes:sub(1, 4) ~= "DDS " then reading.refuse(path, "it is not a DDS file") end
  if #bytes < HEADER_SIZE then reading.refuse(path, "it is cut short") end
  if bytes:sub(85, 88) ~= "DX10" then
    reading.refuse(path, "it has the older header, and only uncompressed files with the DX10 header are read")
  end
  local height, width, _, depth, level_count = string.unpack("<I4I4I4I4I4", bytes, 13)
  local format, dimension, misc, layers, alpha = string.unpack("<I4I4I4I4I4", bytes, 129)
  if layers > 1 then reading.refuse(path, "it is an array of textures, and only a single one is read") end
  local is_srgb, is_cube = format == R8G8B8A8_UNORM_SRGB, misc & SHAPES.cubemap.misc ~= 0
  local texel = reading.texel_of(path, is_srgb and LEVELS[8][4] or format, LEVELS, FLOATS)
  local size = { width, height, is_cube and 6 or dimension == SHAPES.volume.dimension and depth or 1 }
  reading.check_size(path, size, is_cube)
  local texels = width * height -- from one slice or face to the next
  for level = 1, is_cube and math.min(level_count, MOST_LEVELS) - 1 or 0 do
    texels = texels + math.max(width >> level, 1) * math.max(height >> level, 1)
  end
  local function offset_of(slice)
    return HEADER_SIZE + slice * texels * texel.channels * texel.bits // 8
  end
  local facts = { color = is_srgb, channels = alpha == ALPHA_OPAQUE and math.min(texel.channels, 3) or nil }
  return { bytes = bytes, size = size, is_cube = is_cube, texel = texel, facts = facts, offset_of = offset_of }
end

---@type files.Format
return {
  name = "DDS",
  extensions = { "dds" },
  holds = "texture",
  is_ours = support.is_ours,
  read = reading.from_graphics_cards(find),
  write = textures.for_graphics_cards(write),
}
