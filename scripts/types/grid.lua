---@meta
-- Grids: 32-bit samples in rows, and the rectangle that they cover.

---@class nb.native
---@field grid nb.grid
local nb = {}

---@class nb.GridOptions
---@field value? number of every sample; 0 by default
---@field from? number[] where the first sample lies; {0, 0} by default
---@field to? number[] where the last sample lies; {1, 1} by default

---@class nb.Stats
---@field min number
---@field max number
---@field mean number
---@field std number the standard deviation of all the samples
---@field count integer how many samples were counted
---@field voids integer how many were left out, being NaN or infinite

---@class nb.HistogramOptions
---@field bins? integer 32 by default
---@field range? number[] {low, high}, outside which samples are left out; the grid's own by default

---@class nb.EdgeOptions
---@field wrap? boolean whether the grid tiles, and the result with it; by default, as `grid:tiles()` says

---@class nb.InterpolationOptions: nb.EdgeOptions
---@field interpolation? "linear"|"cubic"|"nearest" "linear" by default

---@class nb.RegionOptions
---@field above? number regions are of samples greater than this; 0 if neither bound is given
---@field below? number regions are of samples less than this
---@field diagonal? boolean samples that meet at a corner are joined too; false by default

---@class nb.Region
---@field size integer its number of samples
---@field center number[] {column, row}: the mean of its samples
---@field bounds integer[] {column, row, width, height}
---@field touches_edge boolean

---@class nb.SpectrumOptions
---@field taper? boolean fades the edges with a Hann window, which a tiling grid does not need; true by default

---@class nb.ScatterOptions
---@field radius number no two points are closer than this
---@field seed? nb.Seed 0 by default
---@field from? number[] a corner of the rectangle to fill; {0, 0} by default, or that of a grid given as the mask
---@field to? number[] the opposite corner; {1, 1} by default, or that of a grid given as the mask
---@field mask? nb.Field|nb.Grid the chance that a point is kept: never at 0 or less, always at 1 or more

---Scatters points evenly but with no pattern (Poisson-disc sampling). Changing the mask never moves a point.
---@param options nb.ScatterOptions
---@return number[][] points a list of {x, y}
function nb.scatter(options) end

---@class nb.grid
local grid = {}

---Makes a grid of zeros.
---@param width integer
---@param height? integer the width by default
---@param options? nb.GridOptions
---@return nb.Grid
function grid.new(width, height, options) end

---@class nb.BlueNoiseOptions
---@field size? integer|integer[] n or {width, height}, from 1 to 2048; 64 by default
---@field seed? nb.Seed 0 by default

---Makes a threshold map of blue noise: the samples below any level are evenly spread, with no pattern. Each of n samples
---has one of the values (0.5, 1.5, ... n - 0.5) / n. It tiles, repeating every 1 in x and y.
---@param options? nb.BlueNoiseOptions
---@return nb.Grid
function grid.blue_noise(options) end

---Samples, counted from 0: column i runs with x and row j with y. NaN marks a void.
---Only `set` changes a grid; + - * / ^ % and the other methods make new ones.
---@class nb.Grid: nb.Pointwise
---@operator add(nb.Values): nb.Grid
---@operator sub(nb.Values): nb.Grid
---@operator mul(nb.Values): nb.Grid
---@operator div(nb.Values): nb.Grid
---@operator pow(nb.Values): nb.Grid
---@operator mod(nb.Values): nb.Grid
---@operator unm: nb.Grid
local Grid = {}

---The number of columns and of rows.
---@return integer width
---@return integer height
function Grid:size() end

---Where the first sample and the last one lie.
---@return number[] from {x, y}
---@return number[] to {x, y}
function Grid:extent() end

---Where a sample lies. Fractions give places between samples.
---@param i number
---@param j number
---@return number x
---@return number y
function Grid:position(i, j) end

---The sample in column i of row j.
---@param i integer
---@param j integer
---@return number
function Grid:get(i, j) end

---Changes a sample, after which the grid no longer remembers its field.
---@param i integer
---@param j integer
---@param value number
function Grid:set(i, j, value) end

---Every sample in one list, row after row.
---@return number[]
function Grid:values() end

---The field that the grid was sampled from; or nil and the step that made it forget, such as "blur".
---@return nb.Field? field
---@return string? step
function Grid:field() end

---Whether the grid is known to tile: it covers whole periods of its field, or a step was given `wrap = true`.
---@return boolean across
---@return boolean down
function Grid:tiles() end

---The options that would sample this grid again from its field, or nil if it has none.
---@return nb.SampleOptions?
function Grid:sampling() end

---A field that interpolates a copy of the grid over its extent. Beyond that it repeats if the grid tiles, and
---otherwise the edge's values go on.
---@param options? nb.InterpolationOptions
---@return nb.Field
function Grid:to_field(options) end

---The lowest and highest samples, their mean and their standard deviation.
---@return nb.Stats
function Grid:stats() end

---Counts the samples in bins of equal width.
---@param options? nb.HistogramOptions|integer options, or the number of bins
---@return integer[] counts
---@return number low
---@return number high
function Grid:histogram(options) end

---The level below which this share of the samples lie: 0.3 gives the sea level for 30% water.
---@param share number from 0 to 1
---@return number
function Grid:quantile(share) end

---Pearson's correlation with a grid of the same size, from -1 to 1; 0 if either is flat.
---@param other nb.Grid
---@return number
function Grid:correlation(other) end

---Sixteen hexadecimal digits made from the size and the samples' bits.
---@return string
function Grid:checksum() end

---A grid with the same samples, extent and field.
---@return nb.Grid
function Grid:copy() end

---A grid of what the function returns for each sample.
---@param fn fun(value: number, i: integer, j: integer): number
---@return nb.Grid
function Grid:map(fn) end

---The part that starts in column i of row j.
---@param i integer
---@param j integer
---@param width integer
---@param height integer
---@return nb.Grid
function Grid:crop(i, j, width, height) end

---The same rectangle with another number of samples. Blur first when shrinking a rough grid by much.
---@param size integer|integer[] samples along each side, or {width, height}
---@param options? nb.InterpolationOptions
---@return nb.Grid
function Grid:resample(size, options) end

---A Gaussian blur. Voids stay void and do not spread.
---@param sigma number its standard deviation, in samples, from 0 to 1000
---@param options? nb.EdgeOptions
---@return nb.Grid
function Grid:blur(sigma, options) end

---The steepness at each sample: rise over run, with the run in the units of the extent. At the edges it looks
---beyond them, if the grid came from a field.
---@param options? nb.EdgeOptions
---@return nb.Grid
function Grid:slope(options) end

---Finds the connected regions, such as islands or lakes, largest first.
---@param options? nb.RegionOptions
---@return nb.Grid labels each sample's place in the list, or 0
---@return nb.Region[] regions
function Grid:regions(options) end

---The power spectrum, with frequency 0 in column width // 2 of row height // 2. Its extent is in cycles per unit.
---@param options? nb.SpectrumOptions
---@return nb.Grid
function Grid:spectrum(options) end
