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
    nb.param.toggle("fill_voids", true, { help = "Bridges the samples that have no height" }),
  }
  if paths.extension(path) == "png" then
    local choices = { AS_STORED, "grey", "terrarium", "terrain-rgb" }
    params[#params + 1] =
      nb.param.choice("encoding", AS_STORED, { choices = choices, help = "How a colour PNG holds heights" })
  end
  return params
end

---@param path string
---@return nb.Sketch
local function terrain_sketch(path)
  local is_png = paths.extension(path) == "png"
  local read = nb.cached(function(p)
    local grid, file =
      load.grid(path, { encoding = is_png and p.encoding ~= AS_STORED and p.encoding or nil })
    return { grid = p.fill_voids and file.voids > 0 and grid:fill_voids() or grid, file = file }
  end)
  return nb.sketch {
    params = terrain_params(path),
    build = function(p)
      local loaded = read(p)
      local grid, file = loaded.grid, loaded.file
      local height = file.to_scale and PLINTH_WIDTH / math.max(scale.sides(grid)) or nil
      local terrain = nb.parts.terrain(grid, { height = height, exaggerate = p.exaggerate })
      local stats = grid:stats()
      local caption = ("%d x %d, "):format(grid:size()) .. ("%.6g to %.6g"):format(stats.min, stats.max)
      return {
        grid = p.exaggerate == 1 and grid or grid * p.exaggerate,
        range = p.exaggerate == 1 and file.range or nil,
        show = nb.parts.scene { terrain, nb.parts.water(terrain) },
        workbench = {
          grid = grid,
          caption = file.voids > 0 and ("%s, %d voids"):format(caption, file.voids) or caption,
        },
      }
    end,
    exports = {
      heights = function(model)
        return model.grid, { range = model.range }
      end,
    },
  }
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
