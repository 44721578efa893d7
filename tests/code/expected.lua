-- What a driver should print for a case, from noisebox's own point calls, and how far a line of numbers is from that.
local nb = require "noisebox"
local places = require "places"
local support = require("noisebox.native").support

local expected = {}

expected.TOLERANCE = 1e-12

-- Adds what a driver needs to know about a case.
function expected.describe(case)
  local field = case.field
  local is_color = nb.type(field) == "color field"
  case.dimensions, case.channels = field:dimensions(), not is_color and 1 or field:is_opaque() and 3 or 4
  case.has_gradient = not is_color and #select(2, support.steps({ field }, 1)) > 1
  return case
end

-- Gives the numbers, and for each a few words on what it is.
function expected.numbers(case)
  local field, numbers, labels = case.expected or case.field, {}, {}
  local function add(label, count, ...)
    for i = 1, count do
      numbers[#numbers + 1], labels[#labels + 1] = select(i, ...) or 0, label
    end
  end
  for i, point in ipairs(places.points) do
    local given = { table.unpack(point, 1, case.dimensions) }
    add("the value at point " .. i, case.channels, field(table.unpack(given)))
    if case.has_gradient then
      add(
        "the gradient at point " .. i,
        case.dimensions + 1,
        numbers[#numbers],
        field:gradient(table.unpack(given))
      )
    end
  end
  for number, grid in ipairs(places.grids) do
    local width, height, corner, step_x, step_y = table.unpack(grid)
    for at = 0, width * height - 1 do
      local x, y = corner[1] + at % width * step_x, corner[2] + at // width * step_y
      add("grid " .. number, case.channels, field(x, y, table.unpack(corner, 3, case.dimensions)))
    end
  end
  if case.channels == 1 then add("the range", 2, table.unpack(support.open_range(case.field))) end
  return numbers, labels
end

-- The difference, which for a number beyond 1 is taken as a share of it.
function expected.error(found, wanted)
  if found == wanted or found ~= found and wanted ~= wanted then return 0 end
  local gap = math.abs(found - wanted) / math.max(1, math.abs(wanted))
  return gap == gap and gap or math.huge
end

return expected
