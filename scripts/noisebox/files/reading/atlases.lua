-- Reads a volume's slices, or a cube map's faces, from side by side in a PNG.
local note = require "noisebox.files.note"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local textures = require "noisebox.files.reading.textures"
local codecs = support.codecs

local atlases = {}

---@param path string
---@param texts table<string, string>
---@return table facts
local function facts_in(path, texts)
  return note.read(texts[note.ATLAS_KEY], ("the note in '%s'"):format(support.shown(path))) --[[@as table]]
end

---@param path string
---@param facts table
---@param given? integer|integer[]
---@return integer[]
local function size_of(path, facts, given)
  local size = type(given) == "number" and { given, given, given }
    or given
    or { facts.width, facts.height, facts.holds == "cubemap" and 6 or facts.depth }
  local sides = {}
  for axis = 1, 3 do
    sides[axis] = type(size[axis]) == "number" and math.tointeger(size[axis])
      or textures.refuse(path, "the size of its slices is not known; give size = { width, height, depth }")
  end
  return sides
end

---@param path string
---@param chosen nb.VolumeLoadOptions
---@return nb.Volume|nb.Cubemap
function atlases.read(path, chosen)
  local picture, texts = codecs.read_picture(path)
  local facts = facts_in(path, texts)
  local size, is_cube = size_of(path, facts, chosen.size), facts.holds == "cubemap" and not chosen.size
  textures.check_size(path, size, is_cube)
  local bytes, width, height, channels, bits = codecs.picture_bytes(picture)
  local columns, rows, texel_size = width // size[1], height // size[2], channels * bits // 8
  local cells = not chosen.size and type(facts.slices) == "table" and facts.slices
  if is_cube and cells and #cells == 1 then
    textures.refuse(path, "it holds just one face of a cube map, which nb.image.load reads")
  end
  local is_tiled = width % size[1] == 0 and height % size[2] == 0 and columns * rows >= size[3]
  if not is_tiled or cells and (columns ~= facts.columns or columns * rows ~= #cells) then
    local message = "a picture of %d x %d is not %d slices of %d x %d; if it was resized, give their `size`"
    textures.refuse(path, message:format(width, height, size[3], size[1], size[2]))
  end
  local function offset_of(slice)
    local number = not cells and slice + 1 or tables.index_of(cells or {}, slice)
    if not number then textures.refuse(path, ("its note has no place for slice %d"):format(slice)) end
    return ((number - 1) // columns * size[2] * width + (number - 1) % columns * size[1]) * texel_size
  end
  return textures.decode(path, {
    bytes = bytes,
    size = size,
    is_cube = is_cube,
    texel = { channels = channels, bits = bits, is_float = false },
    facts = facts,
    offset_of = offset_of,
    pitch = width * texel_size,
    byte_order = "big",
  }, chosen)
end

---@param path string
---@param texts table<string, string> A PNG's.
---@return boolean is_whole It has all the slices or faces, and says so.
function atlases.is_whole(path, texts)
  local facts = facts_in(path, texts)
  return facts.depth ~= nil or type(facts.slices) == "table" and #facts.slices > 1
end

return atlases
