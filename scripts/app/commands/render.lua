-- noisebox render: draws one frame, numbered frames or a GIF into files, or streams video.
local Output = require "app.output"
local batch = require "app.batch"
local formats = require "noisebox.files.formats"
local host = require "app.host"
local lines = require "app.export.lines"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local status = require "app.status"
local sweep = require "app.sweep"
local target = require "app.target"
local support = native.support

local WORKBENCH_SIZE = { 1600, 900 }
local GIF_RATE = 25
local RECORDED_SECONDS = 2 -- of a sketch that moves but has no duration

---Splits a path at its %04d, or at a %d that does not begin a word as in "50%done".
---@param path string
---@return string? before
---@return string counter
---@return string after
local function split_at_counter(path)
  return path:match(path:find "%%0%dd[^/]*$" and "^(.*)(%%0%dd)([^/]*)$" or "^(.*)(%%%d?d%f[%A])([^/]*)$")
end

---@param player Player
---@return nb.Image
local function picture(player)
  local given = host.options
  player.keeps_secrets = given.unanswered
  if not given.workbench then return player:picture(given.size, given["ui-scale"]) end
  local width, height = table.unpack(given.size or WORKBENCH_SIZE)
  local image = native.image.new(width, height, { scale = given["ui-scale"] })
  require "app.workbench.still"(image, player)
  return image
end

---Draws frames at a fixed step. The last lies one step before the first comes round again, so a loop closes.
---@param player Player
---@param rate number
---@param seconds number How long a moving sketch goes on, if neither --frames nor its duration says.
---@param keep fun(frame: nb.Image, index: integer)
---@return nb.Image first
local function record(player, rate, seconds, keep)
  local start = math.floor(player.time * rate + 0.5)
  player:seek(start / rate)
  local first = picture(player)
  local count, drawn = host.options.frames, { first }
  if not count and not player:is_animated() then
    -- It reads no time, but may still move by state of its own.
    player:seek((start + 1) / rate)
    drawn[2] = picture(player)
    if first:difference(drawn[2]) == 0 then
      count = 1
      support.hint "nothing in the sketch moves with these parameters, so one frame is recorded"
    end
  end
  count = count or math.max(1, math.floor((player.sketch.duration or seconds) * rate + 0.5))
  batch.each("Frame", count, function(number)
    player:seek((start + number - 1) / rate)
    keep(drawn[number] or picture(player), start + number - 1)
  end)
  return first
end

---@param player Player
---@param files app.Output
---@param path string
---@param rate number
---@return nb.Image
local function write_gif(player, files, path, rate)
  local duration = player.sketch.duration
  -- A loop that is not a whole number of frames long would jump where it closes.
  if duration and not host.options.frames then
    rate = math.max(1, math.floor(duration * rate + 1e-6)) / duration
  end
  local format = assert(formats.writing(paths.extension(path)))
  local recording = format.record(path, { fps = math.max(0.01, math.min(rate, format.most_fps)) })
  local first = record(player, rate, RECORDED_SECONDS, function(frame)
    recording:add(frame)
  end)
  files:add(recording.finish, recording)
  return first
end

---@param player Player
---@param files app.Output
---@param path string
---@param rate number
---@param page nb.SaveOptions
---@return nb.Image
local function write(player, files, path, rate, page)
  if formats.holds(paths.extension(path), "frames") then return write_gif(player, files, path, rate) end
  local before, counter, after = split_at_counter(path)
  if counter then
    return record(player, rate, 0, function(frame, index)
      local numbered = before .. counter:format(index) .. after
      files:guard(numbered)
      files:save(numbered, frame, page)
      files:end_part()
    end)
  end
  local image = picture(player)
  files:save(path, image, page)
  return image
end

local READER_LEFT = {}

---@param player Player
---@param rate number
local function stream_frames(player, rate)
  local first_size
  record(player, rate, RECORDED_SECONDS, function(frame)
    local width, height = frame:pixel_size()
    local size = width .. "x" .. height
    if size ~= (first_size or size) then
      support.fail(
        ("a video has one size, but a frame of %s follows %s; give --size"):format(size, first_size)
      )
    elseif not first_size and (width | height) & 1 == 1 then
      support.hint(size .. " has an odd side, so the video is 4:4:4, which some players cannot show")
    end
    host.lift_deadline() -- the reader may be a player that is paused
    if not host.write_frame(frame, not first_size and rate or nil) then error(READER_LEFT) end
    first_size = size
  end)
end

---@return integer
local function stream_video()
  if host.is_terminal "output" then
    status.refuse "-o - writes video, which a terminal cannot show; pipe it, as in `| ffmpeg -i - out.mp4`"
  elseif host.options.sweep then
    status.refuse "--sweep makes several files, so it cannot go with -o -"
  end
  host.start_video()
  local player = target.open(host.operands[1])
  local ok, problem = xpcall(stream_frames, function(raised)
    return raised == READER_LEFT and raised or support.explain(raised)
  end, player, host.options.fps or player.fps)
  if not ok and problem ~= READER_LEFT then error(problem, 0) end
  return status.OK
end

---@param extension string
---@return files.Format? format Nil unless it takes a picture or a recording.
local function format_for(extension)
  return formats.holds(extension, "frames") and formats.writing(extension)
    or formats.writing(extension, "image")
end

---@param output string
local function check_output(output)
  local given, format = host.options, format_for(paths.extension(output))
  if not format then
    status.refuse(
      ("-o must name a %s file, not '%s'; `noisebox export` writes heights and meshes"):format(
        formats.endings(formats.extensions(format_for)),
        given.output
      )
    )
  elseif format.record and (given.fps or 0) > format.most_fps then
    status.refuse(
      ("a %s plays at most %d frames a second; numbered frames can go faster"):format(
        format.name,
        format.most_fps
      )
    )
  elseif not format.record and not split_at_counter(output) and (given.frames or 1) > 1 then
    status.refuse "--frames needs a .gif, -o - for video, or a number in the file's name, as in -o frames/%04d.png"
  end
end

---@return integer
return function()
  local given = host.options
  local page = lines.prepare(given.output)
  if given.output == "-" then return stream_video() end
  local output = support.absolute(given.output)
  check_output(output)
  local player = target.open(host.operands[1])
  local is_gif = formats.holds(paths.extension(output), "frames")
  local rate = given.fps or is_gif and math.min(player.fps, GIF_RATE) or player.fps
  local files <close> = Output.new(player)
  if not given.sweep then
    write(player, files, output, rate, page)
    files:commit()
    return status.OK
  end

  local before, counter, after = split_at_counter(output)
  local sheet = paths.sibling(counter and before .. counter:format(0) .. after or output, "-sheet", "png")
  sweep.run(player, files, given.sweep, sheet, function(suffix, value)
    local numbered = counter and not given.frames and math.type(value) == "integer" and value >= 0
    local path = numbered and before .. counter:format(value) .. after or paths.sibling(output, suffix)
    files:guard(path)
    return write(player, files, path, rate, page)
  end)
  files:commit()
  return status.OK
end
