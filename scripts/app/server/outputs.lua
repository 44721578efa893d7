-- Makes the files that need the sketch to run: exports and recordings.
local native = require "noisebox.native"
local tables = require "noisebox.core.tables"
local unused_name = require "app.unused_name"

local SLICE = 0.05 -- seconds of recording between reports

---@class app.RecordSettings
---@field format "gif"|"png"
---@field seconds number
---@field fps number
---@field width integer
---@field turn boolean The camera circles the scene.

---@class app.Recording
---@field player Player
---@field image nb.Image
---@field gif? nb.Recording
---@field name string
---@field shown string
---@field fps number
---@field from number
---@field turn_from? number
---@field done integer
---@field count integer

local answers = {}

---Gives the `sides` to offer too, unless those of terrain will do.
---@param server app.Server
---@return table
function answers.can_export(server)
  local player = server.player
  return {
    can_export = require("app.export.items").exist(player),
    can_plot = require("app.export.lines").may_exist(player),
    sides = require("noisebox.sketch.export_sides").offered(player),
  }
end

---@param server app.Server
---@param request { wanted: table }
---@return table
function answers.export(server, request)
  local folder, shown = unused_name(server.player.target.name .. "-export", "")
  local paths, notes = require("app.export").to_folder(server.player, folder, request.wanted)
  return { folder = shown, count = #paths, paths = tables.map(paths, native.support.shown), notes = notes }
end

---@param original Player
---@param settings app.RecordSettings
---@param shape number[] The picture's width and height in the window.
---@return app.Recording
local function start_recording(original, settings, shape)
  local is_gif = settings.format == "gif"
  local fps = is_gif and math.min(50, settings.fps) or settings.fps
  local width, height = table.unpack(original.sketch.size or shape)
  -- Video encoders want even sides.
  local columns = settings.width // 2 * 2
  local rows = math.max(1, math.floor(settings.width * height / width / 2 + 0.5)) * 2
  local name, shown =
    unused_name(original.target.name .. (is_gif and "" or "-frames"), is_gif and ".gif" or "")
  return {
    player = original:copy(),
    image = native.image.new(columns, rows, { scale = math.max(1 / 16, math.min(16, columns / width)) }),
    gif = is_gif and native.recording(name, { fps = fps }) or nil,
    name = name,
    shown = shown,
    fps = fps,
    from = original.sketch.duration and 0 or original.time,
    turn_from = settings.turn and original.values.camera_turn or nil,
    done = 0,
    count = math.max(1, math.floor(settings.seconds * fps + 0.5)),
  }
end

---@param job app.Recording
local function add_frame(job)
  job.player:seek(job.from + job.done / job.fps)
  if job.turn_from then
    job.player:set("camera_turn", (job.turn_from + 180 + 360 * job.done / job.count) % 360 - 180)
  end
  job.player:draw(job.image)
  if job.gif then
    job.gif:add(job.image)
  else
    require("noisebox.files.save").file(
      ("%s/%04d.png"):format(job.name, job.done),
      job.image,
      nil,
      job.player
    )
  end
  job.done = job.done + 1
end

---Starts a recording if it is given settings, and carries it on for a moment.
---@param server app.Server
---@param request { settings: app.RecordSettings?, shape: number[] }
---@return table
function answers.record(server, request)
  if request.settings then
    server.recording = start_recording(server.player, request.settings, request.shape)
  end
  local job, ends = assert(server.recording), native.clock() + SLICE
  repeat
    add_frame(job)
  until job.done == job.count or native.clock() > ends
  if job.done == job.count then
    server.recording = nil
    if job.gif then job.gif:finish() end
  end
  return { done = job.done, count = job.count, shown = job.shown }
end

---@param server app.Server
function answers.drop_recording(server)
  server.recording = nil
end

return answers
