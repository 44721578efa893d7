-- A map in a card, and drawing on it in its own coordinates.
local arguments = require "noisebox.core.arguments"
local cards = require "noisebox.figure.cards"
local expect = require "noisebox.ui.expect"
local methods = require "noisebox.core.methods"
local native = require "noisebox.native"
local paint = require "noisebox.figure.paint"
local rich = require "noisebox.text.rich"
local tables = require "noisebox.core.tables"

---@class nb.MapColors
---@field ramp? nb.Ramp Also "ink" (the default), "signed" (dark in the middle) and "land" (a shore in the middle).
---@field range? number[] The values at the ramp's ends. Default: the least and greatest in view.
---@field relief? number Shades slopes, as if a value of 1 stood this many units tall. Default 0.
---@field level? number Ground below this is shaded as flat water.
---@field smooth? boolean False shows a grid's samples as squares. Default true.

---@class nb.MapOptions: nb.MapColors
---@field title? nb.Markup
---@field from? number[] The top left corner of the rectangle that must be in view. Default: a grid's own, or {0, 0}.
---@field to? number[] Its bottom right corner. Default: a grid's own, or {4, 4}.
---@field fill? boolean A field goes on beyond the rectangle, to the card's edges; false cuts it off. Default true.

---A picture with x to the right and y downwards. Places are in its own units, and widths and radii in pixels.
---@class nb.Map
---@field from number[] The top left corner of what is in view.
---@field to number[] The bottom right corner.
---@field scale number Pixels to a unit.
---@field grid? nb.Grid The samples that are shown.
---@field package canvas nb.Image
---@field package box number[]
local Map = {}
methods(Map, "a map", "grid")

local COLORS = {
  ramp = { type = "string|table", default = "ink" },
  range = { type = "table" },
  relief = { type = "number", min = 0, default = 0 },
  level = { type = "number" },
  smooth = { type = "boolean", default = true },
}
local OPTIONS = tables.merged(COLORS, {
  title = { type = "string" },
  from = { type = "table" },
  to = { type = "table" },
  fill = { type = "boolean", default = true },
})
local OUTLINE, MOST_LINES = "#0c0e14b0", 256

---@param self any
---@return nb.Image canvas
local function canvas_of(self)
  if getmetatable(self) ~= Map then
    expect.fail "call a map's methods with a colon, as in map:line(points)"
  end
  return self.canvas
end

---@param style any
---@param defaults table
---@return table
local function styled(style, defaults)
  style = arguments.expect(style, "the style", { type = "table", default = {} })
  return tables.merged(defaults, arguments.flat(style, "a map's style"))
end

---Gives the place on the canvas of a point of the map.
---@param x number
---@param y number
---@return number x
---@return number y
function Map:to_canvas(x, y)
  canvas_of(self)
  if not (math.type(x) and math.type(y)) then expect.numbers({ x, y }, "a point of a map", 2) end
  return self.box[1] + (x - self.from[1]) * self.scale, self.box[2] + (y - self.from[2]) * self.scale
end

---Gives the point of the map at a place on the canvas.
---@param x number
---@param y number
---@return number x
---@return number y
function Map:from_canvas(x, y)
  canvas_of(self)
  expect.numbers({ x, y }, "a place on the canvas", 2)
  return self.from[1] + (x - self.box[1]) / self.scale, self.from[2] + (y - self.box[2]) / self.scale
end

---@param self nb.Map
---@param method string Of the canvas.
---@param points nb.Points
---@param style table
local function trace(self, method, points, style)
  local canvas, placed, left, top = canvas_of(self), {}, self.box[1], self.box[2]
  local scale, from_x, from_y = self.scale, self.from[1], self.from[2]
  if #arguments.expect(points, "the points", "table") == 0 then
    arguments.expect(points, "the points", arguments.LIST)
  end
  local paired = type(points[1]) == "table"
  for at = 1, paired and 2 * #points or #points, 2 do
    local x, y = points[at], points[at + 1]
    if paired then
      x, y = table.unpack(expect.numbers(points[(at + 1) // 2], "each point", 2))
    end
    if type(x) ~= "number" or type(y) ~= "number" then expect.fail "the points must be pairs of numbers" end
    placed[at], placed[at + 1] = (x - from_x) * scale, (y - from_y) * scale
  end
  canvas:within(left, top, self.box[3], self.box[4], canvas[method], placed, style)
end

---Draws a line through points.
---@param points nb.Points
---@param style? nb.Style
function Map:line(points, style)
  trace(self, "polyline", points, styled(style, { stroke = "#ffffff", width = 1.5 }))
end

---Draws many separate lines.
---@param ends nb.Points Two for each line.
---@param style? nb.BatchStyle
function Map:lines(ends, style)
  trace(self, "lines", ends, styled(style, { stroke = "#ffffff" }))
end

---Draws a closed shape through points.
---@param points nb.Points
---@param style? nb.Style
function Map:polygon(points, style)
  trace(self, "polygon", points, styled(style, {}))
end

---Draws dots, each with a dark rim that shows on any ground.
---@param points nb.Points
---@param style? nb.BatchStyle
function Map:dots(points, style)
  local look = styled(style, { fill = "#ffffff", radius = 4 })
  local rim = arguments.expect(look.radius, "the radius", "number") + 1.25
  if not look.sizes and look.radius >= 0 then
    trace(self, "points", points, { fill = OUTLINE, radius = rim })
  end
  trace(self, "points", points, look)
end

---Draws a circle. Its radius is in the map's units.
---@param x number
---@param y number
---@param radius number
---@param style? nb.Style
function Map:circle(x, y, radius, style)
  local canvas, left, top, width, height = canvas_of(self), table.unpack(self.box)
  x, y = self:to_canvas(x, y)
  radius = arguments.expect(radius, "the radius", "number") * self.scale
  canvas:within(left, top, width, height, canvas.circle, x - left, y - top, radius, styled(style, {}))
end

---Draws an arrow from a point.
---@param x number
---@param y number
---@param dx number How far its tip lies from there.
---@param dy number
---@param style? nb.Style Its `stroke` and `width` are used.
function Map:arrow(x, y, dx, dy, style)
  canvas_of(self)
  expect.numbers({ x, y, dx, dy }, "an arrow's start and reach", 4)
  local look, length =
    styled(style, { stroke = "#ffffff", width = 2 }), math.sqrt(dx * dx + dy * dy) * self.scale
  if length < 0.5 then return end
  local head = math.min((3.5 * arguments.expect(look.width, "the width", "number") + 3) / length, 0.6)
  local function outline(along, aside)
    return x + along * dx - aside * dy, y + along * dy + aside * dx
  end
  local shaft, points = math.min(look.width / 2 / length, head / 4), {}
  for _, corner in ipairs { { 0, shaft }, { 1 - head, shaft }, { 1 - head, 0.42 * head }, { 1, 0 } } do
    local left, right = { outline(corner[1], corner[2]) }, { outline(corner[1], -corner[2]) }
    points = { right[1], right[2], table.unpack(points) }
    table.move(left, 1, 2, #points + 1, points)
  end
  self:polygon(points, { stroke = OUTLINE, width = 2 })
  self:polygon(points, { fill = look.stroke })
end

---Draws an arrow from each of some points.
---@param points number[][]
---@param vectors nb.Field|fun(x: number, y: number): number[] A field's gradient, or what gives `{ dx, dy }`.
---@param length number How long a vector of length 1 is drawn.
---@param style? nb.Style As for `arrow`.
function Map:arrows(points, vectors, length, style)
  canvas_of(self)
  arguments.expect(vectors, "the vectors", "field|function")
  arguments.expect(length, "the length", "number")
  for _, point in ipairs(arguments.expect(points, "the points", arguments.LIST)) do
    local x, y = table.unpack(expect.numbers(point, "each point", 2))
    local vector = type(vectors) == "function" and expect.numbers(vectors(x, y), "each vector", 2)
      or { vectors:gradient(x, y) }
    self:arrow(x, y, length * vector[1], length * vector[2], style)
  end
end

---Writes text on a dark tag, centred on a point as nearly as the map's edges allow.
---@param text nb.Markup
---@param x number
---@param y number
---@param color? nb.Color Default white.
function Map:label(text, x, y, color)
  local canvas, box, style = canvas_of(self), self.box, { size = 13, color = color or "#ffffff" }
  local width, height = rich.layout(arguments.expect(text, "the label", "string"), style).width + 12, 22
  x, y = self:to_canvas(x, y)
  x = math.max(box[1] + 3, math.min(x - width / 2, box[1] + box[3] - width - 3)) // 1
  y = math.max(box[2] + 3, math.min(y - height / 2, box[2] + box[4] - height - 3)) // 1
  canvas:rect(x, y, width, height, { fill = "#0c0e14d0", radius = 5 })
  rich.draw(canvas, text, x + 6, y + 1, style)
end

---Draws the lines along which a grid has the given values.
---@param levels number|number[]
---@param style? nb.Style
---@param grid? nb.Grid Default: the map's own.
function Map:contours(levels, style, grid)
  canvas_of(self)
  for _, contour in ipairs(arguments.expect(grid or self.grid, "what is contoured", "grid"):contours(levels)) do
    self:line(contour, styled(style, { stroke = "#ffffff70", width = 1 }))
  end
end

---Lays a grid over the part of the map that its rectangle covers.
---@param grid nb.Grid
---@param options? nb.MapColors
function Map:overlay(grid, options)
  local canvas, box, o = canvas_of(self), self.box, arguments.read(options, "map:overlay", COLORS)
  local from, to = arguments.expect(grid, "what is laid on a map", "grid"):extent()
  local left, top = self:to_canvas(from[1], from[2])
  local right, bottom = self:to_canvas(to[1], to[2])
  -- Whole pixels, so that neighbours leave no hairline between them.
  local place = { width = right // 1 - left // 1, height = bottom // 1 - top // 1, smooth = o.smooth }
  local picture = paint.grid(grid, o.ramp, o.range, o.relief, o.level)
  canvas:within(
    box[1],
    box[2],
    box[3],
    box[4],
    canvas.image,
    picture,
    left // 1 - box[1],
    top // 1 - box[2],
    place
  )
end

---Draws lines at the whole numbers of x and y.
---@param style? nb.Style
function Map:lattice(style)
  canvas_of(self)
  local from, to, ends = self.from, self.to, {}
  if math.max(to[1] - from[1], to[2] - from[2]) > MOST_LINES then return end
  for x = -(-from[1] // 1), to[1] do
    table.move({ x, from[2], x, to[2] }, 1, 4, #ends + 1, ends)
  end
  for y = -(-from[2] // 1), to[2] do
    table.move({ from[1], y, to[1], y }, 1, 4, #ends + 1, ends)
  end
  self:lines(ends, styled(style, { stroke = "#ffffff50" }))
end

---Gives the points in view whose x and y are whole numbers, row after row; none if over 256 cells are in view a side.
---@return number[][] points
function Map:lattice_points()
  canvas_of(self)
  local from, to, points = self.from, self.to, {}
  if math.max(to[1] - from[1], to[2] - from[2]) > MOST_LINES then return points end
  -- Counted from the first, since adding 1 does not move a very large float.
  local left, top = math.ceil(from[1]), math.ceil(from[2])
  for row = 0, to[2] - top do
    for column = 0, to[1] - left do
      points[#points + 1] = { left + column, top + row }
    end
  end
  return points
end

---@param canvas nb.Image
---@param inside number[]
---@param from number[]
---@param to number[]
---@param fills boolean
---@return nb.Map
local function fitted(canvas, inside, from, to, fills)
  local wide, tall = to[1] - from[1], to[2] - from[2]
  if not (wide > 0 and tall > 0) then
    expect.fail "a map's `to` must lie to the right of its `from`, and below it"
  end
  local scale = math.min(inside[3] / wide, inside[4] / tall)
  local width, height =
    fills and inside[3] or (wide * scale + 0.5) // 1, fills and inside[4] or (tall * scale + 0.5) // 1
  local more_x, more_y = fills and (width / scale - wide) / 2 or 0, fills and (height / scale - tall) / 2 or 0
  return setmetatable({
    canvas = canvas,
    box = { inside[1] + (inside[3] - width) // 2, inside[2] + (inside[4] - height) // 2, width, height },
    scale = scale,
    from = { from[1] - more_x, from[2] - more_y },
    to = { to[1] + more_x, to[2] + more_y },
  }, Map)
end

---@param canvas nb.Image
---@param area nb.Area
---@param thing any
---@param given any
---@return nb.Map
---@return number[] from The rectangle that was asked for; more may be in view.
---@return number[] to
local function draw(canvas, area, thing, given)
  arguments.expect(thing, "what a map shows", "field|color field|grid|image|nil")
  local o, kind, from, to =
    arguments.read(given, "figure.map", OPTIONS), native.type(thing), { 0, 0 }, { 4, 4 }
  if kind == "grid" then
    from, to = thing:extent()
  elseif kind == "image" then
    to = { thing:size() }
  end
  from, to = expect.numbers(o.from or from, "from", 2), expect.numbers(o.to or to, "to", 2)
  local is_endless = kind == "field" or kind == "color field"
  local map =
    fitted(canvas, cards.card(canvas, area, o.title), from, to, o.fill and (is_endless or not thing))
  local picture, left, top, width, height = thing, table.unpack(map.box)
  if is_endless then
    local density = select(3, canvas:pixel_size())
    local size = { math.max(math.ceil(width * density), 2), math.max(math.ceil(height * density), 2) }
    picture, map.grid = paint.field(thing, size, map.from, map.to, o.ramp, o.range, o.relief, o.level)
  elseif kind == "grid" then
    picture, map.grid = paint.grid(thing, o.ramp, o.range, o.relief, o.level), thing
  end
  if picture then
    canvas:image(picture, left, top, { width = width, height = height, radius = 4, smooth = o.smooth })
  end
  return map, from, to
end

return { draw = draw, OPTIONS = OPTIONS }
