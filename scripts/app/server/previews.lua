-- Looks at files other than the open sketch: the browser's scripts, and what is dropped on the window.
local Player = require "noisebox.sketch.player"
local host = require "app.host"
local native = require "noisebox.native"
local origin = require "noisebox.files.origin"
local paths = require "noisebox.core.paths"
local source = require "noisebox.sketch.source"
local step_ids = require "app.step_ids"

local DRAWN_WIDTH = 760 -- logical pixels that a sketch believes its thumbnail to have
local PREVIEW_SECONDS = 2 -- so that trails and traces have something to show

---@class app.PreviewRequest
---@field path string
---@field text? string Stands for the file.
---@field is_batch? boolean It is known to have no sketch, and is not to be run.
---@field size? integer[] Of the thumbnail in real pixels, if one is wanted.
---@field modules? table<string, string> The texts of its modules, by path.
---@field stored? string A picture to take for it.

---@class app.Preview
---@field is_batch? boolean
---@field title? string
---@field about? string
---@field steps? integer
---@field step_ids? string[]
---@field problem? string

local answers = {}

---@param request app.PreviewRequest
---@param sketch? nb.Sketch
---@return nb.Image?
local function thumbnail(request, sketch)
  if not (request.size and (request.stored or sketch)) then return nil end
  local width, height = table.unpack(request.size)
  if request.stored then
    local image = native.image.new(width, height)
    image:image(
      require("noisebox.files.load").image(request.stored),
      0,
      0,
      { width = width, height = height }
    )
    return image
  end
  host.allow_printing()
  local image = native.image.new(width, height, { scale = math.max(1 / 16, width / DRAWN_WIDTH) })
  local player = Player.new(assert(sketch))
  player:seek(PREVIEW_SECONDS)
  player:draw(image)
  return image
end

---Loads a script with no effect on files or the terminal, since only that shows whether it is a sketch.
---@param _ app.Server
---@param request app.PreviewRequest
---@return app.Preview
---@return nb.Image?
function answers.preview(_, request)
  local found = {}
  host.supply(request.path, request.text)
  for path, text in pairs(request.modules or {}) do
    host.supply(path, text)
  end
  host.rehearse(true)
  local ok, result = xpcall(function()
    local sketch = not request.is_batch and source.load(request.path).sketch or nil
    found.is_batch = not sketch
    if sketch then
      found.title, found.about, found.steps = sketch.title, sketch.about, sketch.steps and #sketch.steps
      found.step_ids = sketch.steps and step_ids.of(sketch.steps)
    end
    return thumbnail(request, sketch)
  end, native.support.explain)
  host.rehearse(false)
  found.problem = not ok and tostring(result) or nil
  return found, ok and result or nil
end

---Gives the settings in a PNG that `maker` made. Otherwise, with `must_open`, it fails unless the file can be opened.
---@param _ app.Server
---@param request { path: string, maker: string?, must_open: boolean }
---@return table
function answers.examine(_, request)
  if request.maker and paths.extension(request.path) == "png" then
    local maker, preset = origin.read(request.path)
    if maker == request.maker then return { preset = preset } end
  end
  if request.must_open then source.sketch_of(source.load(request.path)) end
  return {}
end

return answers
