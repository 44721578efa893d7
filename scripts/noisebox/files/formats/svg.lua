-- SVG: contours, with one path for each level, or line art on a page.
local arguments = require "noisebox.core.arguments"
local native = require "noisebox.native"
local pages = require "noisebox.files.writing.pages"
local ranges = require "noisebox.files.terrain.ranges"

local LONGER_SIDE, DEFAULT_LEVELS = 1000, 12

---@param image nb.Image
---@param job files.Job
local function write_line_art(image, job)
  require "noisebox.files.writing.line_art"(image, job)
end

---@param contours nb.Contour[]
---@param from number[]
---@param size number[] Of the rectangle from there.
---@param gain number Pixels to a unit.
---@return nb.Image
local function drawn(contours, from, size, gain)
  local columns = math.max(1, math.ceil(math.abs(size[1]) * gain - 1e-6))
  local rows = math.max(1, math.ceil(math.abs(size[2]) * gain - 1e-6))
  local image = native.image.new(columns, rows, { lines = true })
  image:scale(size[1] < 0 and -gain or gain, size[2] < 0 and -gain or gain)
  image:translate(-from[1], -from[2])
  for _, contour in ipairs(contours) do
    image:polyline(contour, { stroke = "black", width = 1 / gain })
  end
  return image
end

---@param contours nb.Contour[]
---@param from number[] Becomes the top left corner.
---@param to number[]
---@param job files.Job
local function write(contours, from, to, job)
  local width, height = to[1] - from[1], to[2] - from[2]
  local gain = LONGER_SIDE / math.max(math.abs(width), math.abs(height), 1e-300)
  if next(pages.options_in(job)) then
    write_line_art(drawn(contours, from, { width, height }, gain), job)
    return
  end
  local gain_x, gain_y = width < 0 and -gain or gain, height < 0 and -gain or gain
  local levels, strokes = {}, {}
  for _, contour in ipairs(contours) do
    if not strokes[contour.level] then
      levels[#levels + 1], strokes[contour.level] = contour.level, {}
    end
    local steps = {}
    for i = 1, #contour - (contour.closed and 3 or 1), 2 do
      steps[#steps + 1] = ("%.2f,%.2f"):format(
        (contour[i] - from[1]) * gain_x,
        (contour[i + 1] - from[2]) * gain_y
      )
    end
    table.insert(strokes[contour.level], "M" .. table.concat(steps, " ") .. (contour.closed and "Z" or ""))
  end

  width, height = width * gain_x, height * gain_y
  local unit, shrink = job.width and "mm" or "", job.width and job.width / math.max(width, 1e-9) or 1
  local head =
    '<svg xmlns="http://www.w3.org/2000/svg" width="%.6g%s" height="%.6g%s" viewBox="0 0 %.6g %.6g">'
  local lines = {
    head:format(width * shrink, unit, height * shrink, unit, width, height),
    '<g fill="none" stroke="#000000" stroke-width="1" stroke-linejoin="round">',
  }
  for _, level in ipairs(levels) do
    lines[#lines + 1] = ('<path data-level="%.7g" d="%s"/>'):format(level, table.concat(strokes[level], " "))
  end
  native.write(job.path, table.concat(lines, "\n") .. "\n</g>\n</svg>\n")
end

---Multiples of 1, 2 or 5 times a power of ten.
---@param grid nb.Grid
---@param about integer
---@return number[]
local function round_levels(grid, about)
  local low, high = table.unpack(ranges.extremes(grid))
  local rough = (high - low) / about
  local power = 10.0 ^ math.floor(math.log(rough, 10))
  local step = power
    * (rough / power < 1.5 and 1 or rough / power < 3.2 and 2 or rough / power < 7 and 5 or 10)
  local levels = {}
  for i = 1, math.floor(high / step - low // step) do
    levels[i] = (low // step + i) * step
  end
  return levels
end

---@param grid nb.Grid
---@param job files.Job
local function write_grid(grid, job)
  local levels = job.levels or DEFAULT_LEVELS
  if type(levels) ~= "table" then levels = round_levels(grid, levels) end
  local from, to = grid:extent()
  write(grid:contours(levels), from, to, job)
end

---@param contours nb.Contour[]
---@param job files.Job
local function write_contours(contours, job)
  local from, to = { math.huge, math.huge }, { -math.huge, -math.huge }
  for _, contour in ipairs(contours) do
    arguments.expect(arguments.expect(contour, "each contour", "table").level, "a contour's level", "number")
    for i = 1, math.max(#contour, 2) do
      local axis, value = 2 - i % 2, arguments.expect(contour[i], "each coordinate of a contour", "number")
      from[axis], to[axis] = math.min(from[axis], value), math.max(to[axis], value)
    end
  end
  write(contours, from, to, job)
end

---@type files.Format
return {
  name = "SVG",
  extensions = { "svg" },
  holds = "contours",
  is_ours = native.support.is_ours,
  write = { grid = write_grid, contours = write_contours, image = write_line_art },
}
