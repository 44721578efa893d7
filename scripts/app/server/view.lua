-- Draws what the workbench shows of a sketch: its frame, its charts, and what lies under the pointer.
local ChartSheet = require "app.server.chart_sheet"
local alarm = require "noisebox.ui.alarm"
local arguments = require "noisebox.core.arguments"
local charts = require "app.server.charts"
local native = require "noisebox.native"
local origin = require "noisebox.files.origin"
local tables = require "noisebox.core.tables"
local tags = require "noisebox.core.tags"

local LONGEST_REPLAY = 0.15 -- seconds

local TEXT, FUNCTION = { type = "string" }, { type = "function" }
local SCIENCE = { heading = TEXT, text = TEXT, equation = { type = "string|table" } }
local PARTS = {
  grid = { type = "grid" },
  field = { type = "field" },
  range = { type = "table" },
  reach = { type = "number", min = 1e-30, max = 1e30 },
  level = { type = "number" },
  octaves = FUNCTION,
  checks = FUNCTION,
  science = { type = "table" },
  caption = TEXT,
  charts = { type = "boolean" },
}

---@class app.ViewRequest
---@field redraw boolean False keeps the last frame.
---@field size [integer, integer, number] Real pixels, and their number to a logical one.
---@field coarseness? number How many of those pixels one of the frame's may stand for, along a side.
---@field is_draft? boolean The drag changes the model, so a coarse frame may take each parameter's `draft`.
---@field is_playing boolean
---@field pointer? nb.Pointer
---@field is_probing boolean
---@field charts? [number, number] Their size in logical pixels, if they are shown.
---@field chart_pointer? { x: number, y: number }

---What the workbench needs to know of a frame, besides its pixels.
---@class app.Frame
---@field time? number Earlier than was asked for, if a replay had to be cut short.
---@field is_coarse? boolean
---@field covers? [integer, integer, number] The size that was asked for.
---@field stamp? table<string, string> The text chunks for a PNG of it.
---@field wake_in? number Seconds until one of the sketch's own widgets has a tooltip to show.
---@field is_flat? boolean Dragging pans it.
---@field elevation? number Of its camera, in degrees.
---@field controls? table[] As in `nb.Shown`.
---@field can_probe? boolean
---@field caption? string
---@field science? nb.SciencePart[]
---@field has_charts? boolean
---@field has_checks? boolean
---@field verdict? exercise.Verdict On the answer that it shows.

---@class app.View
---@field parts nb.WorkbenchParts
---@field private image? nb.Image
---@field private shown table What `show.draw` said.
---@field private own? table The model's own `workbench`.
---@field private replay_rate? number Seconds of the sketch that a second of replaying covers.
---@field private needs_all_pixels? boolean A coarse frame has failed.
---@field private sheet app.ChartSheet
local View = {}
View.__index = View

---@return app.View
function View.new()
  return setmetatable({ parts = {}, shown = {}, sheet = ChartSheet.new() }, View)
end

---@private
---@param player Player
function View:find_parts(player)
  local model, before = not player.exercise and player:model(), self.parts
  self.shown = player.shown or {}
  local own = type(model) == "table" and rawget(model, "workbench") or nil
  local found = { grid = self.shown.grid, field = self.shown.field, level = self.shown.level }
  found.color_field, found.sampling = self.shown.color_field, self.shown.sampling -- for the margin
  self.parts = tables.merged(found, arguments.read(own, "a model's workbench", PARTS))
  if own and own.grid and not own.field then self.parts.field = own.grid:field() end
  -- A sketch with `update` or `input` may have changed its grid in place.
  local same = before.grid == self.parts.grid and before.level == self.parts.level and self.own == own
  if not same or player.sketch.update or player.sketch.input then self.sheet:outdate() end
  self.own = own
end

---A change to a sketch with state replays it from time 0. While it plays, its time goes back to as much as can be
---replayed quickly, so that the picture keeps up with a slider.
---@private
---@param player Player
---@return boolean is_replay
function View:shorten_replay(player)
  if not player:must_replay() then return false end
  local affordable = math.ceil((self.replay_rate or 1e6) * LONGEST_REPLAY * player.fps) / player.fps
  player:seek(math.min(player.time, affordable))
  return player.time > 0
end

---@param camera table
---@return number?
local function elevation_of(camera)
  local at, target = camera.position, camera.target
  if not (at and target) then return nil end
  local level = math.sqrt((at[1] - target[1]) ^ 2 + (at[3] - target[3]) ^ 2)
  return math.deg(math.atan(at[2] - target[2], level))
end

---@private
---@param player Player
---@param request app.ViewRequest
---@param coarseness number
function View:paint(player, request, coarseness)
  local width, height, scale = table.unpack(request.size)
  local size = { math.ceil(width / coarseness), math.ceil(height / coarseness), scale / coarseness }
  if not self.image or table.concat({ self.image:pixel_size() }, " ") ~= table.concat(size, " ") then
    self.image = native.image.new(size[1], size[2], { scale = size[3] })
  end
  tags.set(self.image, { coarseness = coarseness })
  self.image:within(0, 0, width / scale, height / scale, function()
    player:draw(self.image, request.pointer)
  end)
end

---A sketch that sets pixels by their logical places fails with fewer of them. It is drawn sharp from then on.
---@private
---@param player Player
---@param request app.ViewRequest
---@return boolean is_painted
function View:paint_coarsely(player, request)
  -- A trail would be drawn again from its start at each change of size.
  if (request.coarseness or 1) == 1 or not player.sketch.clear or self.needs_all_pixels then return false end
  local values = player.values
  if request.is_draft and not player:is_stateful() and not player.sketch.input then
    player.values = tables.merged(values)
    for name, param in pairs(player.sketch.param) do
      player.values[name] = param.draft or values[name]
    end
  end
  local is_painted =
    pcall(self.paint, self, player, request, math.min(request.coarseness, 16 * request.size[3]))
  if not is_painted then
    player.values, self.needs_all_pixels = values, true
  end
  return is_painted
end

---@private
---@param player Player
---@param request app.ViewRequest
---@return app.Frame
function View:draw(player, request)
  local asked, started = player.time, native.clock()
  local is_replay = request.is_playing and self:shorten_replay(player)
  alarm.take()
  local is_coarse = self:paint_coarsely(player, request)
  if not is_coarse then self:paint(player, request, 1) end
  local wake_at = alarm.take()
  self:find_parts(player)
  if is_replay then self.replay_rate = player.time / (native.clock() - started) end
  local shown, parts = self.shown, self.parts
  local camera = shown.scene and shown.scene.camera or {}
  return {
    time = player.time ~= asked and player.time or nil,
    is_coarse = is_coarse or nil,
    covers = request.size,
    stamp = origin.text(player),
    wake_in = wake_at and wake_at - native.clock(),
    is_flat = shown.kind ~= nil and (not shown.scene or camera.orthographic ~= nil and camera.up ~= nil),
    elevation = elevation_of(camera),
    controls = shown.controls,
    can_probe = shown.probe ~= nil,
    caption = parts.caption,
    science = parts.science and tables.map(parts.science, function(part)
      return arguments.read(part, "a part of the science", SCIENCE)
    end),
    has_charts = charts.apply_to(parts),
    has_checks = parts.checks ~= nil,
    verdict = player.exercise and player.exercise.verdict,
  }
end

---@private
---@param player Player
---@param pointer nb.Pointer
---@return app.Probe?
function View:probe(player, pointer)
  if not self.shown.probe then return nil end
  local at = player:within_sketch(pointer)
  local value, x, y = self.shown.probe(at.x, at.y)
  return value and value == value and { value = value, x = x, y = y } or nil
end

---@param player Player
---@param request app.ViewRequest
---@return table result
---@return nb.Image? frame If it was drawn.
---@return nb.Image? charts If they have changed.
function View:answer(player, request)
  local frame = request.redraw and self:draw(player, request) or nil
  local probe = request.is_probing and request.pointer and self:probe(player, request.pointer) or nil
  local result, sheet = { frame = frame, probed = probe and charts.probed(probe) }, nil
  if request.charts and charts.apply_to(self.parts) then
    probe = probe and type(probe.value) == "number" and probe or nil -- a colour has no place on a chart
    sheet = self.sheet:refresh(self.parts, probe, player.step, request, frame and frame.is_coarse)
    result.marker, result.readout = self.sheet:marker(probe), self.sheet:readout(request.chart_pointer)
  end
  return result, frame and self.image, sheet
end

return View
