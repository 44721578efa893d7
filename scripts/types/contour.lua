---@meta
-- The shape of a grid's surface: its contours and its curvature.

---A flat list x, y, x, y... in the coordinates of the grid's rectangle.
---@class nb.Contour
---@field [integer] number
---@field level number
---@field closed boolean If so, the last point repeats the first.

---@class nb.Grid
local Grid = {}

---Traces the lines along which the grid has the given values, by marching squares. A line is closed, or ends at the
---edge or at a void. With row 0 at the top, higher ground lies on its left.
---@param levels number|number[] Up to 1024.
---@return nb.Contour[]
function Grid:contours(levels) end

---Gives a grid of second derivatives, by finite differences in the units of the grid's rectangle. They are positive
---in hollows and negative on crests.
---@param kind? "laplacian"|"xx"|"yy"|"xy" The default, "laplacian", is "xx" plus "yy".
---@return nb.Grid
function Grid:curvature(kind) end
