---@meta
-- The operations that fields, grids and volumes share.

---@alias nb.Values nb.Field|nb.Grid|nb.Volume|number

---Operations that work on each value alone. Their result T is the kind of thing that they are called on, or a grid
---or volume if an argument is one. A field beside one of those is sampled where its samples lie.
---@class nb.Pointwise
local Pointwise = {}

---The absolute value.
---@generic T
---@param self T
---@return T
function Pointwise:abs() end

---The value rounded down to a whole number.
---@generic T
---@param self T
---@return T
function Pointwise:floor() end

---What is left after `floor`: from 0 up to 1, for negative values too.
---@generic T
---@param self T
---@return T
function Pointwise:fract() end

---The square root, which is 0 where the value is negative.
---@generic T
---@param self T
---@return T
function Pointwise:sqrt() end

---The sine of the value, in radians.
---@generic T
---@param self T
---@return T
function Pointwise:sin() end

---The cosine of the value, in radians.
---@generic T
---@param self T
---@return T
function Pointwise:cos() end

---The hyperbolic tangent, which squeezes any value smoothly into -1 to 1.
---@generic T
---@param self T
---@return T
function Pointwise:tanh() end

---The angle of the point (x, y), where this value is y: from -pi to pi, and 0 at the origin.
---@generic T
---@param self T
---@param x nb.Values
---@return T
function Pointwise:atan2(x) end

---e to the power of the value.
---@generic T
---@param self T
---@return T
function Pointwise:exp() end

---The natural logarithm, which is minus infinity where the value is 0 or less.
---@generic T
---@param self T
---@return T
function Pointwise:log() end

---The lower of the two.
---@generic T
---@param self T
---@param other nb.Values
---@return T
function Pointwise:min(other) end

---The higher of the two.
---@generic T
---@param self T
---@param other nb.Values
---@return T
function Pointwise:max(other) end

---The value, kept between two bounds.
---@generic T
---@param self T
---@param low nb.Values
---@param high nb.Values
---@return T
function Pointwise:clamp(low, high) end

---A mask: 1 where the value is less than `level`, otherwise 0, also at a void. Its mean is the share of such places.
---@generic T
---@param self T
---@param level nb.Values
---@return T
function Pointwise:below(level) end

---A mask: 1 where the value is greater than `level`, otherwise 0, also at a void.
---@generic T
---@param self T
---@param level nb.Values
---@return T
function Pointwise:above(level) end

---`yes` where this is greater than 0, as a mask's 1 is, and `no` elsewhere. With a field, two colours give a colour field.
---@generic T
---@param self T
---@param yes nb.Values
---@param no nb.Values
---@return T
---@overload fun(self: nb.Field, yes: nb.ColorOperand, no: nb.ColorOperand): nb.ColorField
function Pointwise:select(yes, no) end

---A straight blend: this where t is 0, and `other` where it is 1.
---@generic T
---@param self T
---@param other nb.Values
---@param t nb.Values
---@return T
function Pointwise:mix(other, t) end

---cos(t pi/2) of this plus sin(t pi/2) of `other`: a blend that keeps the contrast of signed noise.
---@generic T
---@param self T
---@param other nb.Values
---@param t nb.Values
---@return T
function Pointwise:morph(other, t) end

---0 where the value is at `from` or before it, 1 at `to` or past it, and an S-curve between.
---@generic T
---@param self T
---@param from nb.Values
---@param to nb.Values
---@return T
function Pointwise:smoothstep(from, to) end

---The lower of the two, with the crease rounded where they differ by less than `width`.
---@generic T
---@param self T
---@param other nb.Values
---@param width nb.Tunable
---@return T
function Pointwise:smooth_min(other, width) end

---The higher of the two, with the crease rounded where they differ by less than `width`.
---@generic T
---@param self T
---@param other nb.Values
---@param width nb.Tunable
---@return T
function Pointwise:smooth_max(other, width) end

---Stretches the values so that one interval lands on another. Nothing is clamped.
---@generic T
---@param self T
---@param from_low nb.Tunable
---@param from_high nb.Tunable
---@param to_low nb.Tunable
---@param to_high nb.Tunable
---@return T
function Pointwise:remap(from_low, from_high, to_low, to_high) end

---Passes the value through a smooth curve that meets each point and never overshoots. It is level beyond the ends.
---@generic T
---@param self T
---@param points number[][] 2 to 256 pairs {input, output}, with rising inputs
---@return T
function Pointwise:curve(points) end

---Turns slopes into level steps.
---@generic T
---@param self T
---@param step nb.Tunable the height of a step
---@param ramp? nb.Tunable the share of each step that climbs smoothly, from 0 (cliffs) to 1; 0.25 by default
---@return T
function Pointwise:terrace(step, ramp) end
