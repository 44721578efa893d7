-- The figure of an exercise: the target, the learner's, and their difference.
local Calls = require "noisebox.check.exercise.calls"
local cards = require "noisebox.figure.cards"
local draw_declared = require "noisebox.figure.declared"
local markup = require "noisebox.text.markup"
local phrases = require "noisebox.check.exercise.phrases"
local rich = require "noisebox.text.rich"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"

---@class exercise.Pictures
---@field plan samples.Plan
---@field target? samples.Sample
---@field theirs? samples.Sample
---@field is_old? boolean Theirs is from code that ran before the present code, which does not.
---@field is_right? boolean
---@field is_slow? boolean Theirs ran out of time while it was being drawn.
---@field mark? number[] Where the verdict's input lies.

local TARGET_COLOR, THEIR_COLOR, MARK_COLOR = theme.series[4], theme.series[1], theme.bad
local ROUNDING = 1e-5 -- of the target's range
local ROW_HEIGHT, VOID = 26, 0 / 0

---@param values number[]
---@param low? number
---@param high? number
---@return number low
---@return number high
local function bounds(values, low, high)
  low, high = low or math.huge, high or -math.huge
  for _, value in ipairs(values) do
    if value == value then
      low, high = math.min(low, value), math.max(high, value)
    end
  end
  if low > high then return 0, 1 end
  return low, high
end

---@param pictures exercise.Pictures
---@param largest? number Of the differences; nil if they cannot be taken.
---@param size number Of the target's range.
---@return string target
---@return string theirs
---@return string difference
local function titles(pictures, largest, size)
  local about = pictures.plan.about and ": `" .. pictures.plan.about:gsub("`", "'") .. "`" or ""
  local gap = largest
      and (largest <= ROUNDING * size and ": none" or ": up to " .. phrases.number(largest, 2))
    or ""
  local first = pictures.plan.example and "One right answer" or "Target"
  return first .. about, pictures.is_old and "Yours, when it last ran" or "Yours", "Difference" .. gap
end

---@param title string
---@param text string
---@return nb.Figure
local function blank(title, text)
  local function say(map, canvas)
    local x, y = map:to_canvas(0, 0)
    local style = { width = 150, align = "center", size = theme.size, color = theme.muted }
    rich.draw(canvas, text, x - style.width / 2, y - 12, style)
  end
  return { title = title, diagram = say, from = { -1, -1 }, to = { 1, 1 } }
end

---@param pictures exercise.Pictures
---@return nb.Figure
local function nothing_yet(pictures)
  return blank("Yours", pictures.is_slow and "Too slow to draw" or "Nothing to draw yet")
end

---@param pictures exercise.Pictures
---@return nb.Figure[]
local function curves(pictures)
  local target, theirs = assert(pictures.target.curve), pictures.theirs and pictures.theirs.curve
  local low, high = bounds(target.y)
  local is_level = high - low <= 1e-9 * math.abs(high) -- but for rounding
  local size, gaps, largest = is_level and 1 or high - low, {}, nil
  for i = 1, theirs and #target.y or 0 do
    gaps[i] = (assert(theirs).y[i] or VOID) - target.y[i]
    if gaps[i] == gaps[i] then largest = math.max(largest or 0, math.abs(gaps[i])) end
  end
  if theirs then -- room for it, as long as the target stays readable
    local their_low, their_high = bounds(theirs.y, low, high)
    low, high = math.max(their_low, low - size), math.min(their_high, high + size)
  end
  local y = pictures.plan.range or { low - 0.06 * size, high + 0.06 * size }
  local mark = pictures.mark and pictures.mark[1]
  local marks = mark
    and mark >= target.x[1]
    and mark <= target.x[#target.x]
    and { { x = mark, color = MARK_COLOR } }
  local function chart(title, series, range)
    for _, one in ipairs(series) do
      one.kind, one.width = target.is_dots and "dots" or nil, target.is_dots and 3 or one.width
    end
    return { title = title, chart = series, y = { range[1], range[2] }, marks = marks or nil }
  end
  local first, second, third = titles(pictures, largest, size)
  local shown = { chart(first, { { x = target.x, y = target.y, color = TARGET_COLOR } }, y) }
  if not (theirs and largest) then return { shown[1], nothing_yet(pictures), blank(third, "") } end
  local ghost = { x = target.x, y = target.y, color = TARGET_COLOR .. "90", width = 1.25, dash = { 4, 4 } }
  local color = pictures.is_old and theme.faint or THEIR_COLOR
  local line = { x = theirs.x, y = theirs.y, color = color }
  shown[2] = chart(second, pictures.plan.example and { line } or { ghost, line }, y)
  local is_none = largest <= ROUNDING * size
  local reach = is_none and 0.1 * size or 1.15 * largest
  color = pictures.is_old and theme.faint or is_none and theme.good or theme.series[5]
  shown[3] = chart(third, { { x = target.x, y = gaps, color = color } }, { -reach, reach })
  return shown
end

---@param point? number[]
---@return fun(map: nb.Map, canvas: nb.Image)?
local function marking(point)
  if not (point and type(point[1]) == "number" and type(point[2]) == "number") then return nil end
  return function(map, canvas)
    if point[1] < map.from[1] or point[1] > map.to[1] or point[2] < map.from[2] or point[2] > map.to[2] then
      return
    end
    local x, y = map:to_canvas(point[1], point[2])
    canvas:circle(x, y, 7, { stroke = "#000000b0", width = 5 })
    canvas:circle(x, y, 7, { stroke = MARK_COLOR, width = 2.5 })
  end
end

---@param pictures exercise.Pictures
---@return nb.Figure[]
local function maps(pictures)
  local target, theirs = assert(pictures.target.grid), pictures.theirs and pictures.theirs.grid
  local stats, plan, from, to = target:stats(), pictures.plan, target:extent()
  local low, high = stats.count > 0 and stats.min or 0, stats.count > 0 and stats.max or 1
  high = high > low and high or low + 1
  if theirs and theirs:stats().count == 0 then theirs = nil end
  local gaps = theirs
    and phrases.value(theirs) == phrases.value(target)
    and target:map(function(value, i, j)
      return math.max(-1e30, math.min(theirs:get(i, j) - value, 1e30))
    end)
  local spread = gaps and gaps:abs():stats()
  local largest = spread and spread.count > 0 and spread.max or nil
  local first, second, third = titles(pictures, largest, high - low)
  local is_flat = not (from[1] < to[1] and from[2] < to[2])
  local function card(title, grid, ramp, range)
    local map = { title = title, map = grid, ramp = ramp, range = range, draw = marking(pictures.mark) }
    map.from, map.to = is_flat and { 0, 0 } or from, is_flat and { grid:size() } or to
    map.smooth = not plan.whole and math.max(grid:size()) > 64
    return map
  end
  local range, reach = plan.range or { low, high }, math.max(largest or 0, 100 * ROUNDING * (high - low))
  return {
    card(first, target, plan.ramp, range),
    theirs and card(second, theirs, plan.ramp, range) or nothing_yet(pictures),
    largest and card(third, gaps, "signed", { -reach, reach })
      or blank(third, theirs and "The sizes differ" or ""),
  }
end

---@param pictures exercise.Pictures
---@return nb.Figure[]
local function images(pictures)
  local target, theirs = assert(pictures.target.image), pictures.theirs and pictures.theirs.image
  local largest, gaps
  if theirs and phrases.value(theirs) == phrases.value(target) then
    local levels, _, picture = theirs:difference(target)
    largest, gaps = levels / 255, picture
  end
  local first, second, third = titles(pictures, largest, 1)
  local function card(title, image)
    local map =
      { title = title, map = image, smooth = image:pixel_size() > 64, draw = marking(pictures.mark) }
    local extent = pictures.target.extent or {}
    map.from, map.to = extent.from, extent.to
    return map
  end
  return {
    card(first, target),
    theirs and card(second, theirs) or nothing_yet(pictures),
    gaps and card(third, gaps) or blank(third, theirs and "The sizes differ" or ""),
  }
end

---For answers that make no picture. A target that is the whole solution is not shown.
---@param canvas nb.Image
---@param box number[]
---@param pictures exercise.Pictures
local function draw_table(canvas, box, pictures)
  local calls, theirs = pictures.plan.rows or {}, pictures.theirs and pictures.theirs.texts or {}
  local target = calls[1] and pictures.target and pictures.target.texts
  local rows = {
    target and { "Input", "Target", "Yours" } or { "Your answer" },
    not target and { theirs[1] or "" } or nil,
  }
  for i, wanted in ipairs(target or {}) do
    rows[i + 1] = { Calls.text(calls[i]), wanted, theirs[i] or "", is_same = wanted == theirs[i] }
  end
  local x, y, width, height = table.unpack(cards.card(canvas, box))
  for i = 1, math.min(#rows, height // ROW_HEIGHT) do
    local row, step = assert(rows[i]), (width - 16) / #rows[1]
    for column, text in ipairs(row) do
      local verdict = (pictures.is_right or row.is_same) and theme.good or theme.bad
      local style = i == 1 and { size = theme.small, font = "bold", color = theme.heading }
        or { size = theme.size, font = "mono", color = column == #row and verdict or theme.text }
      local fitted = markup.escape(rich.fit(text, step - 12, style.size, style.font))
      rich.draw(canvas, fitted, x + 8 + (column - 1) * step, y + 2 + (i - 1) * ROW_HEIGHT, style)
    end
  end
end

---@param canvas nb.Image
---@param area nb.Area
---@param pictures exercise.Pictures
return function(canvas, area, pictures)
  local target = pictures.target or {}
  local make = target.curve and curves or target.grid and maps or target.image and images
  if make then
    local shown = make(pictures)
    if pictures.plan.example then shown[3] = nil end
    draw_declared(canvas, area, tables.merged(shown, { aspect = 1 }))
  else
    draw_table(canvas, cards.box_of(area), pictures)
  end
end
