---@meta
-- Scenes: plain tables that describe a 3D picture. Space is right-handed, with +Y up.

---@class nb.Camera
---@field position? number[] Where the eye is. Default {3, 2.5, 4}.
---@field target? number[] The point in the middle of the picture. Default {0, 0, 0}.
---@field up? number[] The direction that is upright in the picture. Default {0, 1, 0}.
---@field fov? number The vertical field of view, 1 to 170 degrees. Default 35.
---@field orthographic? number Turns perspective off; the picture is then this many units tall.

---@class nb.Light
---@field direction? number[] Points towards the sun. Default {-0.6, 0.65, 0.45}.
---@field color? string The sun's colour. Default "#fff4e4".
---@field strength? number The sun's brightness, 0 to 100; at 1 a white surface that faces it is white. Default 0.8.
---@field softness? number The sun's angular radius, 0 to 20 degrees: shadows blur with distance from their cause. Default 3.
---@field sky? string The colour of the ambient light from above. Default "#dce6ff".
---@field ground? string The colour of the ambient light from below. Default "#77726e".
---@field ambient? number The brightness of `sky` and `ground`, 0 to 100. Default 0.45.

---@class nb.Backdrop
---@field top? string The colour at the top of the picture. Alpha is ignored. Default "#40434d".
---@field bottom? string The colour at the bottom. Default "#363943".

---An endless level floor in the backdrop's own colours, so it has no edge and shows only by the shadows on it.
---It hides nothing.
---@class nb.Floor
---@field height? number Its Y. Default 0.
---@field shadow? number How dark its shadows are, 0 to 1, where 1 is as dark as the light makes them. Default 1.

---Dims ambient light where objects touch or overhang one another, and on the floor round them.
---@class nb.Occlusion
---@field radius? number How far from an object its shade reaches. Default: a twelfth of the scene's size.
---@field strength? number 0 to 1. Default 1.

---@class nb.Material
---@field color? string Multiplies the mesh's colours and the texture. Default "#ffffff".
---@field texture? nb.Image|nb.ColorField Laid on by the mesh's texture coordinates, which it must have; filtered and mipmapped. Its alpha is ignored.
---@field wrap? "repeat"|"clamp"|"around" What lies beyond the texture's edges; "around" repeats u and clamps v, as on a vase. Default "repeat".
---@field gloss? number 0 is matt, 1 is polished: the sun's highlight tightens and the sky is mirrored. Default 0.
---@field opacity? number 0 to 1. Default 1.
---@field deep_color? string Makes a liquid: `color` and `opacity` hold where what lies behind is near, and give way to this, opaque, with distance.
---@field clarity? number How far one sees into a liquid: `deep_color` is 63% complete at this distance. Default 0.2.
---@field unlit? boolean Shows the colours as they are. Default false.
---@field flat? boolean Lights each triangle by its own plane instead of the mesh's normals. Default false.
---@field two_sided? boolean Draws the backs of triangles too. Default false.
---@field casts_shadow? boolean Also decides whether it occludes ambient light. Default true, unless it is see-through.

---A mesh is scaled, then rotated about X, Y and Z in turn, then moved.
---@class nb.Placement
---@field position? number[] Default {0, 0, 0}.
---@field rotation? number[] Degrees about X, Y and Z. Default {0, 0, 0}.
---@field scale? number|number[] One factor, or one for each axis. Default 1.

---@class nb.Copy: nb.Placement
---@field color? string Multiplies the material's colour.

---@class nb.Wireframe
---@field color? string May have alpha. Default "#00000080".
---@field width? number In logical pixels, up to 64. Default 1.

---@class nb.SceneObject: nb.Placement
---@field mesh nb.Mesh
---@field material? nb.Material
---@field copies? nb.Copy[] Draws the mesh once for each, placed inside the object's own placement.
---@field wireframe? nb.Wireframe|false Draws the triangles' edges over the surface.
---@field name? string For your own use, as with `nb.scene.pick`.

---Smooth unlit lines or round dots. Solid objects hide them, except the surface that they lie on.
---@class nb.SceneLines: nb.Placement
---@field points number[] A flat list: x, y, z, x, y, z...
---@field mode? "segments"|"path"|"loop"|"dots" Joins the points in pairs, in a chain, in a closed chain, or not at all. Default "segments".
---@field color? string May have alpha. Default "#ffffff".
---@field width? number Of a line or dot, in logical pixels, up to 64. Default 1.5.
---@field on_top? boolean Nothing hides them. Default false.

---@class nb.Scene
---@field camera? nb.Camera
---@field light? nb.Light
---@field backdrop? nb.Backdrop|string|false A gradient, one colour, or false to draw over what the canvas holds.
---@field floor? nb.Floor|false Default: none.
---@field occlusion? nb.Occlusion|false Default: none; `{}` turns it on.
---@field samples? 1|4 For each pixel; 4 smooths edges. Default 4.
---@field shadows? boolean Default true.
---@field shadow_size? integer The side of the shadow map, 64 to 4096. Default 1024.
---@field objects? nb.SceneObject[]
---@field lines? nb.SceneLines[]

---@class nb.SceneHit
---@field object integer The index in the scene's `objects`.
---@field copy integer The index in the object's `copies`; 1 if it has none.
---@field triangle integer From 1.
---@field position number[] In the scene.
---@field mesh_position number[] In the mesh's own coordinates.
---@field normal number[] Of the triangle, in the scene, on the side that is seen.
---@field distance number From the ray's origin.

---@class nb.PickOptions
---@field see_through? boolean Passes through objects that are not opaque, such as water. Default false.

---@class nb.scene
local scene = {}

---Finds where a point of the scene appears in a picture of the given size. Returns nothing if it is behind the camera.
---@param camera nb.Camera
---@param width number
---@param height number
---@param point number[]
---@return number? x From the picture's left.
---@return number? y From its top.
---@return number? depth Along the camera's line of sight.
function scene.project(camera, width, height, point) end

---Gives the ray that is seen at (x, y) in a picture of the given size.
---@param camera nb.Camera
---@param width number
---@param height number
---@param x number
---@param y number
---@return number[] origin
---@return number[] direction Of length 1.
function scene.ray(camera, width, height, x, y) end

---Finds the nearest surface that is seen at (x, y) in a picture of the given size, or nil.
---@param subject nb.Scene
---@param width number
---@param height number
---@param x number
---@param y number
---@param options? nb.PickOptions
---@return nb.SceneHit?
function scene.pick(subject, width, height, x, y, options) end

---@class nb.Image
local Image = {}

---Draws a 3D scene over the whole canvas, or into a rectangle of it. The canvas's translation, scale and clip apply.
---@param subject nb.Scene
---@param rectangle? number[] {x, y, width, height}
function Image:scene(subject, rectangle) end

---@class nb.native
---@field scene nb.scene
