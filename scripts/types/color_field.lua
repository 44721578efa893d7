---@meta
-- Colour fields: fields whose value is a colour.

---@alias nb.ColorOperand nb.ColorField|nb.Color

---"srgb" is the numbers in a file or on a screen, "linear" is amounts of light, and "oklab" is lightness and two
---opponent axes, in which equal steps look about equal.
---@alias nb.ColorSpace "srgb"|"linear"|"oklab"

---@class nb.BlendOptions
---@field space? nb.ColorSpace Where the blend runs straight; default "linear".

---@class nb.RampOptions
---@field range? [number, number] The values at the two ends of the ramp; by default the field's proven range.
---@field space? nb.ColorSpace Where it runs straight between stops. Default "srgb", as for a grid; "linear" for a palette.

---Each is one value for all channels, or a list for red, green and blue.
---@class nb.CosinePalette
---@field offset? nb.Operand|nb.Operand[] The middle of the wave; default 0.5.
---@field amplitude? nb.Operand|nb.Operand[] Default 0.5.
---@field frequency? nb.Operand|nb.Operand[] Waves for each unit of the value; default 1.
---@field phase? nb.Operand|nb.Operand[] In turns; default { 0, 1/3, 2/3 }.

---@class nb.ColorSampleOptions: nb.SampleOptions
---@field bits? 8|16 To a channel; default 8.

---@class nb.field
local field = {}

---Makes a colour field from channels in sRGB, each clamped to 0 to 1.
---@param red nb.Operand
---@param green nb.Operand
---@param blue nb.Operand
---@param alpha? nb.Operand Default 1.
---@return nb.ColorField
function field.rgb(red, green, blue, alpha) end

---Makes a colour field from Oklab's coordinates. What sRGB cannot show is clamped, channel by channel.
---@param lightness nb.Operand From 0 to 1.
---@param a nb.Operand From green at about -0.3 to red at 0.3.
---@param b nb.Operand From blue to yellow, likewise.
---@param alpha? nb.Operand Default 1.
---@return nb.ColorField
function field.oklab(lightness, a, b, alpha) end

---Makes a colour field from Oklab's lightness, chroma and hue, like `oklch()` in CSS.
---@param lightness nb.Operand From 0 to 1.
---@param chroma nb.Operand From grey at 0 to about 0.3. At lightness 0.75, sRGB has every hue up to 0.12.
---@param hue nb.Operand In degrees.
---@param alpha? nb.Operand Default 1.
---@return nb.ColorField
function field.oklch(lightness, chroma, hue, alpha) end

---A colour field with the same colour everywhere.
---@param color nb.Color
---@return nb.ColorField
function field.color(color) end

---@class nb.Field
local Field = {}

---Colours the field through a ramp, as `grid:image` does. With the name of a landscape's palette, such as "alpine",
---the lower half of the range is sea and the upper half land.
---@param ramp nb.Ramp
---@param options? nb.RampOptions
---@return nb.ColorField
function Field:ramp(ramp, options) end

---Colours the value t with a wave in each channel of sRGB: offset + amplitude * cos(2 pi (frequency * t + phase)).
---@param palette? nb.CosinePalette
---@return nb.ColorField
function Field:cosine_palette(palette) end

---A function from position to colour. Call it for the red, green, blue and alpha at a point, from 0 to 1 in sRGB.
---+ - * / and ^ work on its linear light, with numbers, fields and colours, and multiply the alphas.
---@class nb.ColorField
---@overload fun(x: number, y?: number, z?: number, w?: number): number, number, number, number
---@operator add(nb.Operand|nb.ColorOperand): nb.ColorField
---@operator sub(nb.Operand|nb.ColorOperand): nb.ColorField
---@operator mul(nb.Operand|nb.ColorOperand): nb.ColorField
---@operator div(nb.Operand|nb.ColorOperand): nb.ColorField
---@operator pow(nb.Operand|nb.ColorOperand): nb.ColorField
local ColorField = {}

---Samples it into an image, on all cores. A pixel is transparent where a channel is not a number. With three numbers
---for the size or a corner, it gives a volume in colour.
---@param options nb.ColorSampleOptions
---@return nb.Image
function ColorField:sample(options) end

---Samples many points in one call, as a field's `sample_points` does, and gives a result for each channel.
---@param xs number[]|number[][]|nb.Grid the points, or their x coordinates
---@param ys? number[]|nb.Grid
---@param zs? number[]|nb.Grid|number
---@param ws? number[]|nb.Grid|number
---@return number[]|nb.Grid reds
---@return number[]|nb.Grid greens
---@return number[]|nb.Grid blues
---@return number[]|nb.Grid alphas
function ColorField:sample_points(xs, ys, zs, ws) end

---Those of `sample` choose the picture: by default the unit square, with a `size` of 1024.
---@class nb.ColorSaveOptions: nb.SaveOptions
---@field size? integer|integer[]
---@field from? number[]
---@field to? number[]
---@field z? number
---@field w? number
---@field endpoint? boolean

---Samples it and saves the picture.
---@param path string
---@param options? nb.ColorSaveOptions
---@return nb.Saved
function ColorField:save(path, options) end

---Its three channels and its alpha, as ordinary fields.
---@param space? nb.ColorSpace Default "srgb". In the others, nothing is clamped.
---@return nb.Field red Or lightness.
---@return nb.Field green Or a.
---@return nb.Field blue Or b.
---@return nb.Field alpha
function ColorField:channels(space) end

---The exact gradient of each channel at a point, as a list of partial derivatives.
---@param x number
---@param y? number
---@param z? number
---@param w? number
---@return number[] red
---@return number[] green
---@return number[] blue
---@return number[] alpha
function ColorField:gradient(x, y, z, w) end

---Proven bounds on the red, green, blue and alpha.
---@param box? table As a field's `range` takes.
---@return number[] lows
---@return number[] highs
function ColorField:range(box) end

---2, 3 or 4: the last axis that any channel reads.
---@return integer
function ColorField:dimensions() end

---Whether it was made with no alpha but 1.
---@return boolean
function ColorField:is_opaque() end

---A blend: this colour where t is 0, and `other` where it is 1. Each gives colour in proportion to its alpha.
---@param other nb.ColorOperand
---@param t nb.Operand Clamped to 0 to 1.
---@param options? nb.BlendOptions
---@return nb.ColorField
function ColorField:mix(other, t, options) end

---Lays it over another colour, which shows through where this one is not opaque.
---@param under nb.ColorOperand
---@param options? nb.BlendOptions
---@return nb.ColorField
function ColorField:over(under, options) end

---The same colour with another opacity.
---@param alpha nb.Operand Clamped to 0 to 1.
---@return nb.ColorField
function ColorField:with_alpha(alpha) end

---Makes features larger, as a field's `scale` does.
---@param x number
---@param y? number
---@param z? number
---@param w? number
---@return nb.ColorField
function ColorField:scale(x, y, z, w) end

---Moves features by this much.
---@param x number
---@param y? number
---@param z? number
---@param w? number
---@return nb.ColorField
function ColorField:translate(x, y, z, w) end

---Turns features about the origin, as a field's `rotate` does.
---@param radians number
---@param axis? "x"|"y"|"z"
---@return nb.ColorField
function ColorField:rotate(radians, axis) end

---Reads it at (x + dx, y + dy, z + dz, w + dw).
---@param dx nb.Operand
---@param dy? nb.Operand
---@param dz? nb.Operand
---@param dw? nb.Operand
---@return nb.ColorField
function ColorField:warp(dx, dy, dz, dw) end

---Reads it at any coordinates, themselves fields.
---@param x nb.Operand
---@param y nb.Operand
---@param z? nb.Operand
---@param w? nb.Operand
---@return nb.ColorField
function ColorField:at(x, y, z, w) end

---Unrolls a cylinder cut from it, as a field's `cylinder` does.
---@param radius? number
---@return nb.ColorField
function ColorField:cylinder(radius) end

---Unrolls a sphere cut from it, as a field's `sphere` does.
---@param radius? number
---@return nb.ColorField
function ColorField:sphere(radius) end

---Wraps four dimensions into a tile, as a field's `torus` does.
---@param radius? number
---@return nb.ColorField
function ColorField:torus(radius) end

---@class support.color_fields
---@field new fun(parts: any[]): nb.ColorField src/bind/color_field/color_field.h lists the parts.
---@field parts fun(color: nb.ColorField): any[]
---@field sample fun(color: nb.ColorField, options: any, bits: integer): nb.Image
---@field texture fun(value: any): any A colour field's picture of its unit square; anything else as it is.
---@field stops fun(ramp: any): [number, nb.Color][]
---@field refuse_color fun(text: string, name: string) Raises the error for what is no colour, with a suggestion.
---@field set_blending fun(blend: fun(name: string, ...): nb.ColorField) It gets each operator and `select` on colours.
