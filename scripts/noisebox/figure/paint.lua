-- Turns a field or a grid into the picture on a map: colours, and shading by slope.
local caching = require "noisebox.sketch.caching"
local native = require "noisebox.native"
local tags = require "noisebox.core.tags"

local paint = {}

paint.RAMPS = {
  ink = { "#0b1226", "#1b3a66", "#2a76a0", "#63b8b0", "#c4e3c0", "#fdf6dc" },
  signed = { "#c4ecff", "#5aa9ee", "#2a5a9e", "#1a1c26", "#94402e", "#ee8f45", "#ffe6a8" },
  -- stylua: ignore
  land = {
    { 0, "#10305c" }, { 0.36, "#1f5f98" }, { 0.5, "#62b4cc" }, { 0.5, "#e2d29a" }, { 0.52, "#8db357" },
    { 0.64, "#477c3c" }, { 0.78, "#857660" }, { 0.88, "#a59d92" }, { 0.94, "#f6f8fc" }, { 1, "#ffffff" },
  },
}

-- stylua: ignore
local SHADE = {
  { 0, "#060a18d0" }, { 0.3, "#060a1878" }, { 0.5, "#060a1800" },
  { 0.5, "#fff8e800" }, { 0.7, "#fff8e840" }, { 1, "#fff8e878" },
}

---@param grid nb.Grid
---@param relief number
---@return nb.Image shade Light where the ground faces the top left, and dark where it faces away.
local function shade_of(grid, relief)
  local columns, rows = grid:size()
  local step = grid:position(1, 0) - grid:position(0, 0)
  local rise = grid:crop(1, 1, columns - 1, rows - 1) - grid:crop(0, 0, columns - 1, rows - 1)
  local steepest = 3 * math.abs(step) / relief
  return rise:image { ramp = SHADE, range = { -steepest, steepest } }
end

---@param grid nb.Grid
---@param ramp nb.Ramp
---@param range? number[]
---@param relief number
---@param level? number Below it the ground is shaded as if flat.
---@return nb.Image
function paint.grid(grid, ramp, range, relief, level)
  local picture, columns, rows = grid:image { ramp = paint.RAMPS[ramp] or ramp, range = range }, grid:size()
  if relief > 0 and columns > 1 and rows > 1 then
    picture:image(
      shade_of(level and grid:max(level) or grid, relief),
      0,
      0,
      { width = columns, height = rows }
    )
  end
  return picture
end

---The field keeps its last picture, so a still background costs nothing while something moves over it.
---@param field nb.Field|nb.ColorField
---@param size integer[]
---@param from number[]
---@param to number[]
---@param ... any What `paint.grid` takes after the grid.
---@return nb.Image
---@return nb.Grid? # Unless it is a colour field.
function paint.field(field, size, from, to, ...)
  if not tags.get(field, "painter") then
    local painter = caching.cached(function(own_size, first, last, ...)
      local sampled = field:sample { size = own_size, from = first, to = last }
      if native.type(sampled) == "image" then return sampled end
      return paint.grid(sampled --[[@as nb.Grid]], ...), sampled
    end)
    tags.set(field, { painter = painter })
  end
  return tags.get(field, "painter")(size, from, to, ...)
end

return paint
