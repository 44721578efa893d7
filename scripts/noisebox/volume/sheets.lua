-- Where each slice of a volume, or each face of a cube map, goes in one picture.
local native = require "noisebox.native"
local support = native.support

---@class sheets.Sheet
---@field columns integer
---@field rows integer
---@field cells (integer|false)[] The slice in each, row after row from the top left.

local sheets = {}

local LONGEST_SIDE = 16385

sheets.FACES = { "+x", "-x", "+y", "-y", "+z", "-z" }
---The cube unfolded, so that faces which touch here meet on it.
sheets.CROSS =
  { columns = 4, rows = 3, cells = { false, 2, false, false, 1, 4, 0, 5, false, 3, false, false } }

---Engines take every cell for a slice, so none may be left over.
---@param width integer
---@param height integer
---@param count integer
---@return integer
local function squarest_columns(width, height, count)
  local best, shortest = 1, math.huge
  for columns = 1, count do
    local longer = math.max(columns * width, count // columns * height)
    if count % columns == 0 and longer <= shortest then
      best, shortest = columns, longer
    end
  end
  return best
end

---@param samples nb.Volume|nb.Cubemap
---@param arrangement? string
---@return sheets.Sheet
function sheets.of(samples, arrangement)
  local is_cube, width, height, count = native.type(samples) == "cubemap", samples:size()
  height, count = height or width, count or #sheets.FACES
  arrangement = arrangement or is_cube and "cross" or "grid"
  if not is_cube and (arrangement == "cross" or arrangement == "files") then
    support.fail(
      ('the arrangement "%s" is for cube maps; a volume takes "grid", "row" or "column"'):format(arrangement)
    )
  end
  local sheet = sheets.CROSS
  if arrangement ~= "cross" then
    local columns = arrangement == "row" and count
      or arrangement == "column" and 1
      or squarest_columns(width, height, count)
    sheet = { columns = columns, rows = count // columns, cells = {} }
    for i = 1, count do
      sheet.cells[i] = i - 1
    end
  end
  if math.max(sheet.columns * width, sheet.rows * height) > LONGEST_SIDE then
    local message =
      "the slices would make a picture of %d x %d, whose sides may be at most %d; save it as .ktx2 or .dds"
    support.fail(message:format(sheet.columns * width, sheet.rows * height, LONGEST_SIDE))
  end
  return sheet
end

return sheets
