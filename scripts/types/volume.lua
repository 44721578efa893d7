---@meta
-- Volumes and cube maps. Columns, rows and slices count from 0, along x, y and z.

---What `sample` takes, to give a volume. A language server takes its result for a grid, unless it is cast.
---@class nb.VolumeOptions
---@field size integer|integer[] Samples along each side, or {width, height, depth}.
---@field from? number[] {x, y, z} of the first sample. Default {0, 0, 0}.
---@field to? number[] {x, y, z} of the last. Default {1, 1, 1}.
---@field endpoint? boolean False stops one sample short of `to` on each axis, as a texture that tiles must. Default true.
---@field w? number The fourth coordinate. Default 0.

---@class nb.CubemapOptions
---@field size integer Texels along the side of a face.
---@field radius? number Of the sphere round the origin on which the field is read. Default 1.
---@field w? number The fourth coordinate. Default 0.

---In this order or by name: each a volume, or one number for every sample. One that is skipped is 0.
---@class nb.VolumeChannels
---@field r? nb.Volume|nb.Field|number
---@field g? nb.Volume|nb.Field|number
---@field b? nb.Volume|nb.Field|number
---@field a? nb.Volume|nb.Field|number

---@class nb.VolumeRegion
---@field size integer Its samples.
---@field center number[] {column, row, slice}
---@field bounds integer[] {column, row, slice, width, height, depth}
---@field touches_edge boolean

---Each is in place of what the file or its note says. `type` and `byte_order` are for RAW, and `size` for RAW and PNG.
---@class nb.VolumeLoadOptions
---@field size? integer|integer[] Samples along each side, or {width, height, depth}.
---@field channels? integer Side by side in each sample. Default 1.
---@field type? "u8"|"u16"|"i16"|"f32" The first two are levels. Default: the one that fits the file's size.
---@field byte_order? "little"|"big" Default "little".
---@field range? number[] {low, high}: the values of the lowest and highest levels. Default {0, 1}.
---@field from? number[] {x, y, z} of the first sample. Default {0, 0, 0}.
---@field to? number[] {x, y, z} of the last. Default {1, 1, 1}.

---@class nb.CloudOptions
---@field camera? nb.Camera The volume lies at its own x, y and z, with +Y up. By default all of it is seen.
---@field light? nb.Light Its `softness` is not used.
---@field density? number How thick the cloud is where the value is 1: a unit of length lets through exp(-density) of the light. Default: 100 divided by the longest side.

---@class nb.volume
local volume = {}

---Packs up to four volumes of one size into one, as data for a texture. A field is sampled where their samples lie.
---@param channels nb.VolumeChannels|(nb.Volume|nb.Field|number)[]
---@return nb.Volume
function volume.channels(channels) end

---Loads a volume from a RAW file, a PNG of slices, or an uncompressed KTX2 or DDS file. A cube map's file gives a cube
---map, and a flat texture gives a volume of one slice.
---@param path string
---@param options? nb.VolumeLoadOptions
---@return nb.Volume
function volume.load(path, options) end

---Float samples in slices, in one to four channels, and the box that they cover. It never changes. NaN marks a void.
---@class nb.Volume: nb.Pointwise
---@operator add(nb.Values): nb.Volume
---@operator sub(nb.Values): nb.Volume
---@operator mul(nb.Values): nb.Volume
---@operator div(nb.Values): nb.Volume
---@operator pow(nb.Values): nb.Volume
---@operator mod(nb.Values): nb.Volume
---@operator unm: nb.Volume
local Volume = {}

---The number of samples along each axis.
---@return integer width
---@return integer height
---@return integer depth
function Volume:size() end

---How many channels it has, and whether they are a colour in sRGB.
---@return integer count
---@return boolean is_color
function Volume:channel_count() end

---Where the first sample lies, and the last.
---@return number[] from
---@return number[] to
function Volume:extent() end

---Where a sample lies.
---@param column number
---@param row number
---@param slice number
---@return number x
---@return number y
---@return number z
function Volume:position(column, row, slice) end

---Whether it is known to tile along each axis: it covers whole periods of its field.
---@return boolean x
---@return boolean y
---@return boolean z
function Volume:tiles() end

---Compares the steps across the faces of a tiled copy with those just beside them: about 1 if there is no seam. Of
---several channels it gives the worst.
---@return number x
---@return number y
---@return number z
function Volume:seam() end

---One sample: a number for each channel.
---@param column integer
---@param row integer
---@param slice integer
---@return number ...
function Volume:get(column, row, slice) end

---The samples at one z, as the grid that sampling there would give. Several channels give an image.
---@param slice integer
---@return nb.Grid|nb.Image
function Volume:slice(slice) end

---One channel as a volume of its own.
---@param number integer From 1.
---@return nb.Volume
function Volume:channel(number) end

---The field or colour field that it was sampled from, if any.
---@return nb.Field|nb.ColorField|nil
function Volume:field() end

---The options that would sample it again from that field.
---@return nb.VolumeOptions?
function Volume:sampling() end

---The lowest and highest samples, their mean and their standard deviation, over all its channels.
---@return nb.Stats
function Volume:stats() end

---Counts the samples in equal bins, as a grid's `histogram` does.
---@param options? integer|nb.HistogramOptions
---@return integer[] counts
---@return number low
---@return number high
function Volume:histogram(options) end

---The level that this share of the samples lie below.
---@param share number From 0 to 1.
---@return number
function Volume:quantile(share) end

---Sixteen hexadecimal digits that depend on the size and on every sample.
---@return string
function Volume:checksum() end

---Finds the connected regions, such as caves, largest first. With `diagonal`, edges and corners join samples too.
---@param options? nb.RegionOptions
---@return nb.Volume labels each sample's place in the list, or 0
---@return nb.VolumeRegion[] regions
function Volume:regions(options) end

---A field that blends the eight nearest samples; a colour field, for a colour. Beyond the box it repeats if the volume
---tiles, and otherwise the edge's values go on.
---@param options? nb.EdgeOptions
---@return nb.Field
function Volume:to_field(options) end

---Saves it as a 3D texture (.ktx2, .dds), as slices side by side (.png), or as bare samples with a note (.raw, .r16).
---@param path string
---@param options? nb.SaveOptions
---@return nb.Saved
function Volume:save(path, options) end

---What lies in each direction, as six square faces.
---@class nb.Cubemap
local Cubemap = {}

---The texels along the side of a face.
---@return integer
function Cubemap:size() end

---How many channels it has, and whether they are a colour in sRGB.
---@return integer count
---@return boolean is_color
function Cubemap:channel_count() end

---One face, turned as graphics cards expect it: a grid, or for a colour an image.
---@param face "+x"|"-x"|"+y"|"-y"|"+z"|"-z"
---@return nb.Grid|nb.Image
function Cubemap:face(face) end

---One channel as a cube map of its own.
---@param number integer From 1.
---@return nb.Cubemap
function Cubemap:channel(number) end

---The field or colour field that it was sampled from, if any.
---@return nb.Field|nb.ColorField|nil
function Cubemap:field() end

---The options that would make it again from that field.
---@return nb.CubemapOptions?
function Cubemap:sampling() end

---The lowest and highest texels, their mean and their standard deviation. Each texel counts the same.
---@return nb.Stats
function Cubemap:stats() end

---Counts the texels in equal bins, as a grid's `histogram` does.
---@param options? integer|nb.HistogramOptions
---@return integer[] counts
---@return number low
---@return number high
function Cubemap:histogram(options) end

---The level that this share of the texels lie below.
---@param share number From 0 to 1.
---@return number
function Cubemap:quantile(share) end

---Sixteen hexadecimal digits that depend on the size and on every texel.
---@return string
function Cubemap:checksum() end

---A field that gives what lies in the direction of each point from the origin; a colour field, for a colour.
---@return nb.Field
function Cubemap:to_field() end

---Saves it as a cube map (.ktx2, .dds), or as a cross, a strip or six files (.png).
---@param path string
---@param options? nb.SaveOptions
---@return nb.Saved
function Cubemap:save(path, options) end

---@class nb.Image
local Image = {}

---Draws a volume's first channel as a cloud, lit by the sun and the sky, over what the canvas holds. Values of 0 or
---less are clear air.
---@param densities nb.Volume
---@param options? nb.CloudOptions
function Image:cloud(densities, options) end

---@class nb.Field
local Field = {}

---Samples the field in every direction from the origin, on a sphere, for a sky or a planet.
---@param options nb.CubemapOptions
---@return nb.Cubemap
function Field:cubemap(options) end

---@class nb.ColorField
local ColorField = {}

---Samples the colours in every direction from the origin, on a sphere.
---@param options nb.CubemapOptions
---@return nb.Cubemap
function ColorField:cubemap(options) end

---@class nb.native
---@field volume nb.volume
