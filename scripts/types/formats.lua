---@meta
-- Files in and out. A name's extension picks the format. Saves go under the folder of --out, whole or not at all.

---@class nb.native
local nb = {}

---@alias nb.Engine "unity"|"unreal"|"godot"|"terrain3d"

---The size of a terrain in the world.
---@class nb.MetresOptions
---@field width? number Metres from the west edge to the east; millimetres along the longer side in an STL, where a grid's default is 100.
---@field height? number The same, from the bottom of `range` to its top; in an STL, or with no range known, from the lowest sample to the highest. Default: in proportion to the width.
---@field range? number[] {low, high}: the values of the lowest and highest levels. Default: the proven range of the grid's field.

---A sketch's export may return these after the thing to save.
---@class nb.SaveOptions: nb.MetresOptions
---@field format? string The extension that `noisebox export` gives the file in a folder, such as "stl".
---@field engine? nb.Engine|false Gives the file the size, row order and axes that the engine wants. In an export, false keeps it from --engine.
---@field exaggerate? number Multiplies the heights of a mesh, a print or an engine's terrain, unless `height` is given. Other files keep the values.
---@field mask? boolean The grid is a mask from 0 to 1 rather than heights, and a PNG of it has 8 bits.
---@field voids? boolean Lets an EXR or CSV file hold voids. By default they are refused. A GeoTIFF or ASC always keeps them.
---@field base? number Millimetres of STL under a terrain's lowest point. Default 3.
---@field triangles? integer Simplifies a grid that is saved as a mesh to at most this many triangles.
---@field error? number Simplifies it as far as keeps every sample within this height, in the grid's units.
---@field colors? nb.ColorRule[] Paints a grid that is saved as GLB or OBJ. `noisebox export` defaults to the colours on the plinth.
---@field texture? nb.Image|nb.ColorField Is laid over such a grid, north at its top.
---@field bits? 8|16|32 To a channel of an image, volume or cube map, or of a grid in KTX2 or DDS; 32 is floats. Default: an image's own, 16 for one channel, and 8 for more.
---@field float? boolean Keeps the values as floats, not levels. With `bits = 16` they are half floats, for KTX2 and DDS.
---@field mipmaps? boolean False leaves the smaller levels out of a KTX2 or DDS file.
---@field arrangement? "grid"|"row"|"column"|"cross"|"files" Of slices or faces in a PNG. Default: "grid" for a volume, and "cross" for a cube map, which can also be six "files".
---@field levels? integer|number[] The contours of a grid in an SVG: about how many, or their values. Default 12.
---@field name? string Of the function in source code. Default: the file's.
---@field title? string For the first line of source code.
---@field paper? string|number[] For line art in an SVG: "a0" to "a6", "letter", "legal" or "tabloid", turned to suit the drawing; or {width, height} in millimetres. Default "a4".
---@field margin? number Millimetres that are left clear round it. Default 15, or a tenth of a small paper.
---@field pen? number Every pen's width in millimetres. Default: the mean width of its lines as they were drawn.
---@field pens? integer|nb.Color[] The most layers, or the colours of the pens at hand. Each line takes the nearest. Default 32.
---@field hatch? number Fills shapes with lines this many millimetres apart. By default they get only an outline.
---@field columns? string[] The order of a CSV's columns. Default: by name.
---@field text? table<string, string> Stored in a PNG as text chunks. A key is 1 to 79 printable ASCII characters.

---@class nb.Saved
---@field paths string[] Every file that was written, the named one first.
---@field range? number[] Of the levels of a PNG, RAW, KTX2 or DDS file.
---@field clamped? integer How many samples lay outside that range.
---@field columns? integer Of the slices or faces in a PNG.
---@field rows? integer
---@field settings? [string, string][] What to enter in the engine's importer.

---Saves a grid, volume, cube map, image, mesh, scene (.glb, .obj, .stl), splat, list of placed points, list of contours
---(.svg), list of rows or records (.csv), plain table (.json) or string.
---@param path string
---@param thing any
---@param options? nb.SaveOptions
---@return nb.Saved
function nb.save(path, thing, options) end

---@class nb.SheetCell
---@field [1] any A field, colour field, grid, image, mesh or scene. Grids are drawn as maps.
---@field label? string

---@class nb.SheetOptions
---@field columns? integer Default: as many as make the sheet about square.
---@field size? integer|integer[] Of each picture in pixels: one side, or {width, height}. Default 192.
---@field title? string
---@field ramp? nb.Ramp For grids. Default "terrain".
---@field range? number[] For grids. Default: from the lowest sample of them all to the highest.

---Lays pictures out in rows, each over its label.
---@param cells nb.SheetCell[]
---@param options? nb.SheetOptions
---@return nb.Image
function nb.contact_sheet(cells, options) end

---@class nb.RecordingOptions
---@field fps? number Frames a second, at most 50. Default 25.
---@field dither? boolean Hides bands in smooth gradients, at some cost in size. Default true.

---Starts a looping GIF. One palette is fitted to all of its frames, so nothing flickers.
---@param path string
---@param options? nb.RecordingOptions
---@return nb.Recording
function nb.recording(path, options) end

---A GIF in the making. The file appears at `finish`.
---@class nb.Recording
local Recording = {}

---Adds a frame of the same size as the first. What is transparent comes out black.
---@param frame nb.Image
function Recording:add(frame) end

---Writes the file.
function Recording:finish() end

---@class nb.GridLoadOptions
---@field encoding? "grey"|"terrarium"|"terrain-rgb" How a PNG, JPEG, WebP or TIFF holds heights. Only a colour one needs this.
---@field channel? string|integer The one that holds the heights: "R", "G", "B" or "A" of a picture, an EXR's channel, layer or part, or a TIFF's band.
---@field size? integer|integer[] A RAW file's samples: one side, or {width, height}.
---@field type? "u8"|"u16"|"i16"|"f32" A RAW file's samples. The first two are levels, and the others heights.
---@field units? "metres"|"meters"|"feet"|"us-feet"|"degrees" Of a map's cells, in place of what the file says.
---@field height_units? "metres"|"meters"|"feet"|"us-feet" Of a map's heights, in place of what the file says.
---@field member? string Which file of a .zip to read, if there is a choice.
---@field byte_order? "little"|"big" A RAW file's.
---@field labels? "none"|"top"|"left"|"both"|boolean Which edges of a CSV hold labels and not heights; true is "both". Default: they are recognised.
---@field width? number From the west edge to the east, in place of what the file says.
---@field range? number[] {low, high}: the heights of a picture's or RAW file's lowest and highest levels, in place of what the file says.

---@class nb.GridFile
---@field voids integer How many samples have no height.
---@field to_scale boolean Whether the extent is known in the units of the heights. If not, it is 1 wide, or 30 for each sample of a map tile.
---@field range? number[] The heights of a picture's or RAW file's lowest and highest levels.
---@field may_be_feet? boolean True for a map in feet that names no unit for its heights, which are then as the file has them.

---@class nb.grid
local grid = {}

---Loads heights from .png, .jpg, .webp, .r16, .r32, .raw, .exr, .csv, .xyz, GeoTIFF, SRTM .hgt or ESRI .asc, also in a
---.zip or .gz. Real terrain comes in metres, and so does its extent, and it keeps its place on the Earth.
---@param path string
---@param options? nb.GridLoadOptions
---@return nb.Grid
---@return nb.GridFile
function grid.load(path, options) end

---@class nb.NormalMapOptions
---@field convention? "opengl"|"directx" Whether green means up the picture or down it. Default "opengl".
---@field height? number Multiplies the values, which are heights in the units of the extent. Default 1.
---@field wrap? boolean Whether slopes are measured across the edges. Default: into the grid's field if it has one, and otherwise wherever it tiles.

---A layer covers those before it wherever all of its conditions hold. The first lies under everything.
---@class nb.SplatLayer: nb.ColorRule
---@field color? string For `splat:colors()`.

---@class nb.Grid
local Grid = {}

---Saves heights (.png, .r16, .raw, .exr, .csv, .tif, .asc), terrain (.glb, .obj, .stl) or contours (.svg). Samples outside a
---PNG's or RAW file's range are clamped and counted.
---@param path string
---@param options? nb.SaveOptions
---@return nb.Saved
function Grid:save(path, options) end

---Gives the same terrain with its extent and heights in metres. Zero stays zero, and a field is remembered.
---@param options nb.MetresOptions
---@return nb.Grid
function Grid:in_metres(options) end

---Fills the voids with a smooth surface that meets the samples round them.
---@return nb.Grid filled
---@return integer count How many there were.
function Grid:fill_voids() end

---Makes a tangent-space normal map. Saved for an engine, it takes that engine's convention.
---@param options? nb.NormalMapOptions
---@return nb.Image
function Grid:normal_map(options) end

---Compares the steps across the edges of a tiled copy with those just beside them: about 1 if there is no seam.
---@return number across Between the right edge and the left.
---@return number down Between the bottom and the top.
function Grid:seam() end

---Shares the ground out among materials, by the rules that colour `nb.mesh.terrain`.
---@param layers nb.SplatLayer[] From 1 to 32.
---@return nb.Splat
function Grid:splat(layers) end

---Stands points on the terrain. The list can be a scene object's `copies` on `nb.mesh.terrain(grid)`, and saves as
---.csv or .json, with any `rotation` and `scale` that you add.
---@param points number[][] A list of {x, y} in the grid's extent, as `nb.scatter` gives.
---@return nb.Copy[]
function Grid:place(points) end

---The weights of a terrain's materials, which sum to 1 at every sample.
---@class nb.Splat
---@field names string[] Of the layers; "1", "2"... where they have none.
---@field masks nb.Grid[] One for each layer.
local Splat = {}

---Packs four layers into red, green, blue and alpha. Over all the layers, each pixel's levels sum to 255.
---@param first? integer The layer that goes in red. Default 1.
---@return nb.Image
function Splat:image(first) end

---Blends the layers' colours into a texture.
---@return nb.Image
function Splat:colors() end

---Saves a PNG for every four layers or, for Unreal, a grey one for each.
---@param path string
---@param options? nb.SaveOptions
---@return nb.Saved
function Splat:save(path, options) end

---@class nb.image
local image = {}

---Loads a PNG, JPEG or WebP, and turns it upright by its EXIF data.
---@param path string
---@return nb.Image
---@return table<string, string> text A PNG's text chunks.
function image.load(path) end

---@class nb.Image
local Image = {}

---Compares the steps across the edges of a tiled copy with those just beside them: about 1 if there is no seam.
---@return number across Between the right edge and the left.
---@return number down Between the bottom and the top.
function Image:seam() end

---@class nb.mesh
local mesh = {}

---Loads an OBJ file as one mesh. The colours of its materials, if their MTL file is there, go to the vertices.
---@param path string
---@return nb.Mesh
function mesh.load(path) end

---@class nb.Mesh
local Mesh = {}

---Saves as .glb, as .obj with its .mtl, or as .stl, for which the mesh must be closed.
---@param path string
---@param options? nb.SaveOptions
---@return nb.Saved
function Mesh:save(path, options) end
