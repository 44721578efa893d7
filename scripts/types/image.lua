---@meta
-- Images, and drawing on them.

---A colour in sRGB, as "#rrggbb", "#rrggbbaa", "#rgb", "#rgba" or a name of CSS such as "red".
---@alias nb.Color string

---A flat list, `{ x1, y1, x2, y2, ... }`, or a list of `{ x, y }`, as `nb.scatter` gives.
---@alias nb.Points number[]|number[][]

---A name ("grey" or "gray", "viridis", "magma", "inferno", "plasma", "coolwarm", "terrain"), a list of evenly spaced
---colours, or a list of `{ position, color }` stops rising from 0 to 1. Two stops at one position make a hard edge.
---@alias nb.Ramp string|nb.Color[]|[number, nb.Color][]

---@class nb.native
---@field image nb.image
---@field color nb.color
local nb = {}

---@class nb.image
local image = {}

---@class nb.ImageOptions
---@field color? nb.Color What it is filled with; transparent by default.
---@field scale? number Real pixels to a logical pixel, 1/16 to 16; default 1.
---@field lines? boolean It also keeps what is drawn on it as geometry, so that it can be saved as an SVG for a pen plotter.

---Makes an image. Drawing on it is in logical pixels from the top left.
---@param width integer In real pixels, 1 to 16385.
---@param height integer
---@param options? nb.ImageOptions
---@return nb.Image
function image.new(width, height, options) end

---@class nb.GridImageOptions
---@field ramp? nb.Ramp Default "grey".
---@field range? [number, number] The values at the two ends of the ramp; by default the grid's least and greatest.
---@field void? nb.Color The colour of NaN cells; transparent by default.

---Colours a grid through a ramp, one pixel for each sample.
---@param grid nb.Grid
---@param options? nb.GridImageOptions
---@return nb.Image
function image.from_grid(grid, options) end

---The red, green, blue and alpha, in that order or by name: each a grid from 0 to 1, or one number for every pixel.
---A field is sampled where the first grid's samples lie.
---@class nb.Channels
---@field r? nb.Grid|nb.Operand Default 0, as for green and blue.
---@field g? nb.Grid|nb.Operand
---@field b? nb.Grid|nb.Operand
---@field a? nb.Grid|nb.Operand Default 1.
---@field bits? 8|16 To a channel; default 8.

---Packs grids into one image as data: `nb.image.channels { occlusion, roughness, metal }`. No colour is converted, and
---alpha changes no other channel.
---@param channels nb.Channels|(nb.Grid|number)[]
---@return nb.Image
function image.channels(channels) end

---@class nb.Grid
local Grid = {}

---Colours the grid through a ramp, one pixel for each sample.
---@param options? nb.GridImageOptions
---@return nb.Image
function Grid:image(options) end

---@class nb.color
local color = {}

---Makes a colour from channels of 0 to 1. Values outside are clamped, but one above 2 is an error.
---@param red number
---@param green number
---@param blue number
---@param alpha? number Default 1.
---@return nb.Color
function color.rgb(red, green, blue, alpha) end

---Makes a colour from a hue in degrees, and a saturation and lightness of 0 to 1, taken as `color.rgb` takes channels.
---@param hue number
---@param saturation number
---@param lightness number
---@param alpha? number Default 1.
---@return nb.Color
function color.hsl(hue, saturation, lightness, alpha) end

---Gives any colour as "#rrggbb", or "#rrggbbaa" if it is not opaque; nil for what is no colour.
---@param text any
---@return nb.Color?
function color.parse(text) end

---Splits a colour into channels of 0 to 1.
---@param value nb.Color
---@return number red
---@return number green
---@return number blue
---@return number alpha
function color.channels(value) end

---Blends two colours: `from` at 0, `to` at 1.
---@param from nb.Color
---@param to nb.Color
---@param t number Clamped to 0 to 1.
---@return nb.Color
function color.mix(from, to, t) end

---Gives the same colour with another opacity.
---@param value nb.Color
---@param alpha number Clamped to 0 to 1, but one above 2 is an error.
---@return nb.Color
function color.alpha(value, alpha) end

---Looks a colour up in a ramp.
---@param ramp nb.Ramp
---@param t number Clamped to 0 to 1.
---@return nb.Color
function color.ramp(ramp, t) end

---With neither `fill` nor `stroke`, a closed shape is filled and a line is stroked, in white.
---@class nb.Style
---@field fill? nb.Color
---@field stroke? nb.Color
---@field width? number Of the stroke; default 1.
---@field cap? "butt"|"round"|"square" The ends of a stroke; default "butt".
---@field join? "round"|"miter"|"bevel" The corners of a stroke; default "round", or "miter" for a rectangle.
---@field dash? [number, number] The lengths of a dash and a gap.
---@field radius? number Of a rectangle's corners, or of each of `points` (default 1).
---@field rule? "nonzero"|"evenodd" What counts as inside where outlines overlap; default "nonzero".
---@field opacity? number 0 to 1, multiplying the colours' own.
---@field blend? "over"|"add" "add" sums light, so that overlaps glow.

---@class nb.BatchStyle: nb.Style
---@field colors? nb.Color[]|nb.Image One for each point or line. With grids of points, an image of their size.
---@field opacities? number[]|nb.Grid One for each point or line, clamped to 0 to 1; in a list, one above 2 is an error.
---@field sizes? number[]|nb.Grid A radius for each point, or a width for each line.

---@class nb.TextStyle
---@field fill? nb.Color Default white.
---@field size? number The height of an em in logical pixels; default 14.
---@field font? "regular"|"bold"|"italic"|"mono" Default "regular".
---@field align? "left"|"center"|"right" Which part of each line lies at x; default "left".
---@field anchor? "top"|"middle"|"baseline"|"bottom" Which part of the text lies at y; default "top".
---@field line_height? number In ems; default 1.25.
---@field opacity? number 0 to 1.
---@field blend? "over"|"add"

---@class nb.PlacementOptions
---@field width? number In logical pixels. Given only one of the two, the other keeps the proportions.
---@field height? number
---@field smooth? boolean False shows the pixels as squares; default true.
---@field radius? number Rounds the corners.
---@field opacity? number 0 to 1.
---@field blend? "over"|"add"

---Pixels that can be drawn on. A sketch's canvas is one.
---@class nb.Image
local Image = {}

---Gives the size in logical pixels, which is what drawing uses.
---@return number width
---@return number height
function Image:size() end

---Gives the size in real pixels, which is what `get` and `set` use, and how many of those make a logical pixel.
---@return integer width
---@return integer height
---@return number scale
function Image:pixel_size() end

---Reads one real pixel, counting from 0. The alpha is left off an opaque colour.
---@param i integer
---@param j integer
---@return nb.Color
function Image:get(i, j) end

---Replaces one real pixel, counting from 0, whatever the transform. Outside the clip nothing changes.
---@param i integer
---@param j integer
---@param value nb.Color
function Image:set(i, j, value) end

---Replaces every pixel inside the clip.
---@param value? nb.Color Transparent by default.
function Image:clear(value) end

---Makes an independent image with the same pixels and scale.
---@return nb.Image
function Image:copy() end

---The bits to a channel: 16 if it was made or loaded with them and has not been drawn on, otherwise 8.
---@return integer
function Image:bits() end

---Splits it into grids from 0 to 1, with all of its bits and no colour conversion.
---@return nb.Grid red
---@return nb.Grid green
---@return nb.Grid blue
---@return nb.Grid alpha
function Image:channels() end

---Gives a string made from the size and every pixel.
---@return string
function Image:checksum() end

---Writes a PNG, whole or not at all, which records the sketch and its parameters.
---@param path string Under the folder of --out.
---@param options? nb.SaveOptions
---@return nb.Saved
function Image:save(path, options) end

---Compares with an image of the same size in pixels.
---@param other nb.Image
---@param tolerance? integer Pixels that differ by no more than this, of 255, are not counted; default 0.
---@return integer largest The largest difference in any channel, 0 to 255.
---@return integer count How many pixels differ.
---@return nb.Image picture This image dimmed, with those pixels in red to yellow.
function Image:difference(other, tolerance) end

---Saves the transform and clip, up to 64 deep.
function Image:push() end

---Goes back to the transform and clip of the matching `push`.
function Image:pop() end

---Moves the origin of what is drawn next.
---@param x number
---@param y number
function Image:translate(x, y) end

---Magnifies what is drawn next, about the origin.
---@param x number
---@param y? number Default `x`.
function Image:scale(x, y) end

---Turns what is drawn next clockwise, about the origin.
---@param angle number In radians.
function Image:rotate(angle) end

---Narrows drawing to a rectangle of whole pixels until the next `pop`. Under a rotation, that is the rectangle's bounds.
---@param x number
---@param y number
---@param width number
---@param height number
function Image:clip(x, y, width, height) end

---Calls `draw(image, ...)` with a rectangle standing in for the whole image: it has the origin and the size, and nothing
---can be drawn outside it. A magnification is kept, and a rotation is not. The transform and clip come back afterwards, even after an error or an unbalanced `push`.
---@param x number
---@param y number
---@param width number
---@param height number
---@param draw fun(canvas: nb.Image, ...): ...
---@param ... any
---@return any ... What `draw` returned.
function Image:within(x, y, width, height, draw, ...) end

---Draws a rectangle from its top left corner.
---@param x number
---@param y number
---@param width number
---@param height number
---@param style? nb.Style
function Image:rect(x, y, width, height, style) end

---Draws a circle round a centre. A negative radius draws nothing.
---@param x number
---@param y number
---@param radius number
---@param style? nb.Style
function Image:circle(x, y, radius, style) end

---Draws an ellipse round a centre. A negative radius draws nothing.
---@param x number
---@param y number
---@param radius_x number
---@param radius_y number
---@param style? nb.Style
function Image:ellipse(x, y, radius_x, radius_y, style) end

---Draws a straight line.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param style? nb.Style
function Image:line(x1, y1, x2, y2, style) end

---Draws a line through points.
---@param points nb.Points
---@param style? nb.Style
function Image:polyline(points, style) end

---Draws a closed shape through points.
---@param points nb.Points
---@param style? nb.Style
function Image:polygon(points, style) end

---Draws a path, which is stroked unless the style says otherwise. Its commands are `{ "move", x, y }`,
---`{ "line", x, y }`, `{ "quad", cx, cy, x, y }`, `{ "cubic", c1x, c1y, c2x, c2y, x, y }`,
---`{ "arc", x, y, radius, from_angle, to_angle }` and `{ "close" }`.
---@param commands (string|number)[][]
---@param style? nb.Style
function Image:path(commands, style) end

---Draws many dots in one call. For particles, `image:points(xs, ys, style)` takes a grid for each coordinate, leaves
---out voids, and is many times faster for small dots of one size with no stroke.
---@param points nb.Points
---@param style? nb.BatchStyle
---@overload fun(self: nb.Image, xs: nb.Grid, ys: nb.Grid, style?: nb.BatchStyle)
function Image:points(points, style) end

---Draws many separate lines in one call.
---@param ends nb.Points Two for each line.
---@param style? nb.BatchStyle
function Image:lines(ends, style) end

---Draws another image with its top left corner at a point, by default at its own logical size.
---@param source nb.Image|nb.ColorField A colour field gives its unit square, 1024 pixels wide.
---@param x number
---@param y number
---@param options? nb.PlacementOptions
function Image:image(source, x, y, options) end

---Draws UTF-8 text. "\n" starts a new line.
---@param text string|number
---@param x number
---@param y number
---@param style? nb.TextStyle
---@return number width Of the widest line.
function Image:text(text, x, y, style) end

---Measures text without drawing it. The answer does not depend on the image's scale or transform.
---@param text string|number
---@param style? nb.TextStyle
---@return number width Of the widest line.
---@return number height
function Image:measure(text, style) end
