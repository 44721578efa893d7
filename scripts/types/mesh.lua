---@meta
-- Meshes: indexed triangles that never change once they are made. Vertices and triangles count from 1.

---How a grid is laid out in space: centred on the origin, its columns along +X and its rows along +Z.
---@class nb.HeightfieldOptions
---@field size? number|number[] The extent along X and Z, or one number for both. Default: that of the grid's rectangle.
---@field height? number A sample's Y is its value times this. Default 1.

---Paints its colour over the rules before it, wherever all of its conditions hold. A condition is one number
---for a hard edge, or {low, high} for a smooth change between those two.
---@class nb.ColorRule
---@field color string With alpha, it only tints.
---@field name? string What `grid:splat` calls the layer.
---@field above? number|number[] Holds where the grid's value is greater.
---@field below? number|number[] Holds where it is less.
---@field steeper? number|number[] Holds where the mesh slopes more, in degrees from level.
---@field flatter? number|number[] Holds where it slopes less.
---@field values? nb.Grid A grid of the same size that `above` and `below` read instead, such as curvature.
---@field mask? nb.Grid A grid of the same size, from 0 to 1, that scales the rule's strength.

---@class nb.TerrainOptions: nb.HeightfieldOptions
---@field colors? nb.ColorRule[] Up to 32, painted in order over white. Default: the mesh has no colours.
---@field skirt? boolean|string[] Adds walls from the edge down to `base`; a list of up to 16 colours bands them from top to bottom.
---@field surface? boolean False leaves the surface out, so that only the skirt is drawn. Default true.
---@field solid? boolean Adds the skirt and a bottom, which closes the mesh. Default false.
---@field base? number The Y of the bottom, below every sample. Default: a twentieth of the longer side below the lowest.
---@field occlusion? number How much the valleys are shaded from ambient light, 0 to 4, where 1 is as the horizon has it. Default 0.
---@field alone? boolean Ignores the grid's field beyond the edges, by which two chunks get equal normals where they meet. Default false.
---@field texcoords? boolean Adds texture coordinates that lay an image over the grid, north at its top. Default false.
---@field triangles? integer Simplifies the terrain to at most this many, walls and bottom included. Only some samples then have a vertex.
---@field error? number Simplifies it as far as keeps every sample within this distance along Y.

---@class nb.WaterOptions: nb.HeightfieldOptions
---@field level? number The grid value at which the surface lies. Default 0.
---@field sides? boolean Adds the cut sides, from the surface down to the ground. Default true.

---@class nb.DrapeOptions: nb.HeightfieldOptions
---@field lift? number Raises the result by this much. Default 0.
---@field dots? boolean Gives the paths' points alone, each once, instead of segments. Default false.

---@class nb.LatheOptions
---@field segments? integer Round the axis, 3 to 1024. Default 64.
---@field smooth? integer Runs a curve through the profile, in this many steps from point to point, 1 to 64. Default 1: straight lines.
---@field occlusion? boolean Shades the inside and the hollows from ambient light. Default false.

---@class nb.BoxOptions
---@field size? number|number[] Along X, Y and Z, or one number for all. Default 1.
---@field bevel? number The radius of the rounded edges, at most half the shortest side. Default 0.
---@field segments? integer Steps from a face to the middle of its bevel, 1 to 32. Default 2.

---@class nb.PlaneOptions
---@field size? number|number[] Along X and Z, or one number for both. Default 1.

---@class nb.SphereOptions
---@field radius? number Default 0.5.
---@field segments? integer Round the equator, 3 to 1024. Default 32.

---@class nb.GlobeOptions
---@field radius? number Default 0.5.
---@field segments? integer Along an edge of the cube, 1 to 2048; the equator has four times as many. Default 32.

---@class nb.ConeOptions
---@field radius? number At the bottom. Default 0.5.
---@field top_radius? number Equal to `radius`, it makes a cylinder. Default 0.
---@field height? number Default 1.
---@field segments? integer Round the axis, 3 to 1024. Default 32.

---@class nb.MeshLists
---@field positions number[] A flat list: x, y, z, x, y, z...
---@field triangles integer[] A flat list of vertex numbers, three for each triangle, counter-clockwise seen from outside.
---@field normals? number[] Flat, three for each vertex. Default: from the triangles that meet there.
---@field colors? string[] One for each vertex.
---@field texcoords? number[] Flat, two for each vertex; (0, 0) is a texture's top left corner.

---@class nb.Vertex
---@field position number[]
---@field normal number[]
---@field color? number[] Red, green and blue in linear light, 0 to 1.
---@field texcoord? number[]
---@field occlusion? number The share of ambient light that reaches it.

---@class nb.mesh
local mesh = {}

---Builds the surface whose heights a grid holds; sample (i, j) becomes vertex j * width + i + 1. Voids leave holes,
---except with a skirt, where they lie level with the lowest sample.
---@param grid nb.Grid At least 2 x 2.
---@param options? nb.TerrainOptions
---@return nb.Mesh
function mesh.terrain(grid, options) end

---Builds flat water for the terrain of the same grid, `size` and `height`: the surface, and its cut sides along the edge.
---@param grid nb.Grid
---@param options? nb.WaterOptions
---@return nb.Mesh
function mesh.water(grid, options) end

---Lays paths on the terrain of the same grid, `size` and `height`, bending them at every triangle's edge and cutting
---off what lies outside.
---@param grid nb.Grid
---@param paths number[][] Each a flat list x, y, x, y... in the grid's rectangle, as `grid:contours` gives them.
---@param options? nb.DrapeOptions
---@return number[] points Flat x, y, z, two points for each segment, as a scene's `lines` take them.
function mesh.drape(grid, paths, options) end

---Turns a profile round the Y axis. The surface faces outwards where the profile climbs, so a vase runs up its outside
---and down its inside. Give a point twice for a sharp edge; a profile that ends at its start makes a smooth ring.
---Texture u runs round, and v from 1 to 0 along the profile.
---@param profile number[][] From 2 to 1024 points {radius, y}.
---@param options? nb.LatheOptions
---@return nb.Mesh
function mesh.lathe(profile, options) end

---Builds a box centred on the origin, with rounded edges if it has a bevel.
---@param options? nb.BoxOptions
---@return nb.Mesh
function mesh.box(options) end

---Builds a level rectangle that is centred on the origin and faces up. A texture's top lies towards -Z.
---@param options? nb.PlaneOptions
---@return nb.Mesh
function mesh.plane(options) end

---Builds a sphere centred on the origin. Its texture coordinates are the x and y of `f:sphere()`, so such a texture
---shows the field at each point. For a map of the Earth, whose east lies the other way, scale it by {-1, 1, 1}.
---@param options? nb.SphereOptions
---@return nb.Mesh
function mesh.sphere(options) end

---Builds a closed sphere from a cube, centred on the origin. It has no poles, no seam and no texture coordinates, and
---its vertices are evenly spread.
---@param options? nb.GlobeOptions
---@return nb.Mesh
function mesh.globe(options) end

---Builds a closed cone or cylinder that stands on the origin.
---@param options? nb.ConeOptions
---@return nb.Mesh
function mesh.cone(options) end

---@class nb.SurfaceOptions
---@field size integer|integer[] Samples along each side, or {x, y, z}; at most 4097, and 2049 cubed in all. A smooth
---solid's run from wall to wall, and blocks have one at each centre.
---@field from? number[] One corner of the box. Default {0, 0, 0}.
---@field to? number[] The opposite corner. Default {1, 1, 1}.
---@field level? number Default 0.
---@field style? "smooth"|"blocks" Default "smooth".
---@field closed? boolean False leaves out the box's walls, so that chunks meet. Default true.
---@field color? nb.ColorField|nb.Color A field is read at each vertex, or at each block's centre. Its alpha is ignored.
---@field occlusion? boolean Bakes in how much daylight reaches each vertex, so caves are dark. It matches between chunks.
---@field w? number Where a 4D field is sliced. Default 0.
---@field skip? boolean False samples even where the field's bounds rule out a surface. The mesh is the same.

---Builds the solid where a field is below a level, within a box. What is not a number counts as air.
---@param field nb.Field
---@param options nb.SurfaceOptions
---@return nb.Mesh
function mesh.surface(field, options) end

---Builds a mesh from lists.
---@param lists nb.MeshLists
---@return nb.Mesh
function mesh.new(lists) end

---Joins meshes into one. If only some have colours, the others are white.
---@param meshes nb.Mesh[]
---@return nb.Mesh
function mesh.merge(meshes) end

---@class nb.Mesh
local Mesh = {}

---Counts the vertices and triangles.
---@return integer vertices
---@return integer triangles
function Mesh:counts() end

---Gives opposite corners of the smallest box, square to the axes, that holds every vertex.
---@return number[] low
---@return number[] high
function Mesh:bounds() end

---Reads one vertex.
---@param index integer From 1.
---@return nb.Vertex
function Mesh:vertex(index) end

---Reads the numbers of one triangle's vertices, counter-clockwise seen from outside.
---@param index integer From 1.
---@return integer a
---@return integer b
---@return integer c
function Mesh:triangle(index) end

---Gives a copy that is scaled, rotated and moved. A mirrored copy still faces outwards.
---@param placement nb.Placement
---@return nb.Mesh
function Mesh:transform(placement) end

---Gives a copy with each vertex moved along its normal, and with new normals. A closed mesh stays closed.
---@param distance nb.Field|number A field is read at each vertex's x, y and z.
---@return nb.Mesh
function Mesh:displace(distance) end

---Gives a copy with one colour at every vertex, so that merged parts can differ, or with a colour field's colour at
---each. Alpha is ignored.
---@param color string|nb.ColorField
---@return nb.Mesh
function Mesh:paint(color) end

---@class nb.native
---@field mesh nb.mesh
