-- Reads a PNG, JPEG or WebP file: as an image, or as heights in grey levels, one channel or a map tile's colours.
local atlases = require "noisebox.files.reading.atlases"
local note = require "noisebox.files.note"
local origin = require "noisebox.files.origin"
local support = require("noisebox.native").support
local codecs = support.codecs

local pictures = {}

pictures.OPTIONS = {
  encoding = { choices = { "grey", "terrarium", "terrain-rgb" }, help = "How a colour picture holds heights" },
  channel = { type = "string", help = "The one that holds the heights: R, G, B or A" },
}

local MAP_TILE_CELL, DEEPEST_TRENCH = 30, 11000
local CHANNELS =
  { r = "R", red = "R", g = "G", green = "G", b = "B", blue = "B", a = "A", alpha = "A", y = "grey" }

---@param picture Picture
---@param path string
---@param chosen nb.GridLoadOptions
---@return string encoding One that `codecs.picture_heights` knows.
local function encoding_of(picture, path, chosen)
  if chosen.channel and chosen.encoding and chosen.encoding ~= "grey" then
    support.fail(
      ('the encoding "%s" uses all three colours, so it takes no `channel`'):format(chosen.encoding)
    )
  elseif chosen.channel then
    local message = "'%s' has no channel '%s'; a picture's are R, G, B and A"
    return CHANNELS[chosen.channel:lower()]
      or support.fail(message:format(support.shown(path), chosen.channel))
  end
  local message = "cannot load '%s': it is in colour, so its heights are ambiguous; "
    .. 'set the encoding to "terrarium", "terrain-rgb" or "grey", or pick a `channel`'
  return chosen.encoding
    or codecs.picture_is_grey(picture) and "grey"
    or support.fail(message:format(support.shown(path)))
end

---@param path string
---@param chosen nb.GridLoadOptions
---@return nb.Grid
---@return files.Found
function pictures.read_grid(path, chosen)
  local picture, texts = codecs.read_picture(path)
  local encoding = encoding_of(picture, path, chosen)
  local grid, top = codecs.picture_heights(path, picture, encoding)
  if encoding == "terrarium" or encoding == "terrain-rgb" then
    local stats = grid:stats()
    if stats.count > 0 and math.max(-stats.min, stats.max) > DEEPEST_TRENCH then
      local message = "as %s, '%s' holds heights from %.0f to %.0f m; is that its encoding?"
      support.hint(message:format(encoding, support.shown(path), stats.min, stats.max))
    end
    return grid, { cell = MAP_TILE_CELL }
  end
  if not chosen.channel and grid:stats().count == 0 then
    local message =
      "cannot load '%s': it is wholly transparent; a `channel` such as R reads what lies under that"
    support.fail(message:format(support.shown(path)))
  end
  local text = texts[note.PNG_KEY]
  local found = note.read(text, ("the note in '%s'"):format(support.shown(path))) --[[@as files.Found]]
  found.top = top
  return grid, found
end

---@param path string
---@return nb.Image
---@return table<string, string> texts
function pictures.read_image(path)
  local picture, texts = codecs.read_picture(path)
  return codecs.picture_image(picture), texts
end

---A PNG that a sketch drew is a picture, and so is a colour photograph. Any other is taken for heights.
---@param path string
---@return nb.Image?
---@return boolean? is_atlas It is neither, but holds a volume or a cube map.
function pictures.as_picture(path)
  local picture, texts, is_lossy = codecs.read_picture(path)
  if atlases.is_whole(path, texts) then return nil, true end
  local is_drawing = texts[origin.KEY] and not texts[note.PNG_KEY]
  return (is_drawing or is_lossy and not codecs.picture_is_grey(picture)) and codecs.picture_image(picture)
    or nil
end

return pictures
