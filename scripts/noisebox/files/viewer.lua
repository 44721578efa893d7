-- Wraps a file of heights, a picture or a mesh as a sketch, so that it can be a command's target.
local load = require "noisebox.files.load"
local nb = require "noisebox"
local note = require "noisebox.files.note"
local paths = require "noisebox.paths"
local scale = require "noisebox.files.scale"
local support = require("noisebox.native").support

local viewer = {}

local OTHER_FORMATS = { obj = true, jpg = true, jpeg = true }
local AS_STORED, PLINTH_WIDTH = "as stored", 2

---@param path string
---@return nb.Param[]
local function terrain_params(path)
  local params = {
    nb.param.number(
      "exaggerate",
      1,
      { min = 0, max = 30, help = "Multiplies the heights; 1 is true proportion" }
    ),
    nb.param.integer(
      "detail",
      641,
      { min = 33, max = 4097, help = "The most samples shown along a side; exports have them all" }
    ),
    nb.param.toggle("fill_voids", true, { help = "Bridges the samples that have no height" }),
  }
  if paths.extension(path) == "png" then
    local choices = { AS_STORED, "grey", "terrarium", "terrain-rgb" }
    params[#params + 1] =
      nb.param.choice("encoding", AS_STORED, { choices = choices, help = "How a colour PNG holds heights" })
  end
  return params
end

---@param grid nb.Grid
---@param detail integer
---@return nb.Grid
local function thinned(grid, detail)
  local ratio = math.max(grid:size()) / detail
  if ratio <= 1 then return grid end
  return (ratio > 2 and grid:blur(ratio / 3) or grid):resample(scale.size_for(grid, detail))
end

---@param path string
---@return nb.Sketch
local function terrain_sketch(path)
  local is_png = paths.extension(path) == "png"
  local thin = nb.cached(function(p, grid)
    return thinned(grid, p.detail)
  end)
  local stage = nb.cached(function(p, grid, to_scale)
    local height = to_scale and PLINTH_WIDTH / math.max(scale.sides(grid)) or nil
    local terrain = nb.parts.terrain(thin(p, grid), { height = height, exaggerate = p.exaggerate })
    return nb.parts.scene { terrain, nb.parts.water(terrain) }
  end)

  local function build(p)
    local grid, file =
      load.grid(path, { encoding = is_png and p.encoding ~= AS_STORED and p.encoding or nil })
    if p.fill_voids and file.voids > 0 then grid = grid:fill_voids() end
    local stats, columns, rows = grid:stats(), grid:size()
    local caption = ("%d x %d, %.6g to %.6g"):format(columns, rows, stats.min, stats.max)
    return {
      grid = grid,
      file = file,
      workbench = {
        grid = grid,
        caption = file.voids > 0 and ("%s, %d voids"):format(caption, file.voids) or caption,
      },
      show = function(_, values)
        return stage(values, grid, file.to_scale)
      end,
    }
  end

  local function heights(model, p)
    local file = model.file
    if p.fill_voids and file.voids > 0 then
      support.hint(("%d voids were filled; --set fill_voids=false keeps them"):format(file.voids))
    end
    if is_png and not file.range then
      support.hint(
        ("a map tile does not say how wide it is; %.7g m is a guess"):format((scale.sides(model.grid)))
      )
    end
    if p.exaggerate == 1 then return model.grid, { range = file.range, voids = true } end
    return model.grid * p.exaggerate, { voids = true }
  end
  return nb.sketch { params = terrain_params(path), build = build, exports = { heights = heights } }
end

---A PNG that a sketch drew is a picture; any other is taken for heights.
---@param path string
---@return boolean
local function is_picture(path)
  local extension = paths.extension(path)
  if extension ~= "png" then return extension == "jpg" or extension == "jpeg" end
  local _, text = load.image(path)
  return not text[note.PNG_KEY] and require("noisebox.files.origin").read(path) ~= nil
end

---Gives a function that returns the sketch or the thing to show; or nil, if the file is of no kind that is known.
---@param path string An absolute one.
---@return function?
function viewer.opener(path)
  local extension = paths.extension(path)
  if not (OTHER_FORMATS[extension] or load.holds_heights(path)) then return nil end
  return function()
    if extension == "obj" then return load.mesh(path) end
    return is_picture(path) and load.image(path) or terrain_sketch(path)
  end
end

return viewer
