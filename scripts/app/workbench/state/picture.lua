-- The sketch's last good frame and its charts. New ones are asked for only when something that they depend on changes.

local Coarseness = require "app.workbench.state.coarseness"
local native = require "noisebox.native"

local SMOOTH_RATE = 30 -- frames a second, which is what Coarseness aims at

---@class app.Picture
---@field image? nb.Image
---@field frame app.Frame
---@field facts app.Facts
---@field charts? nb.Image
---@field probed? nb.Markup What lies under the pointer.
---@field marker? app.ChartLine
---@field readout? app.ChartLine
---@field pointer? nb.Pointer Over the picture.
---@field chart_pointer? { x: number, y: number }
---@field coarseness app.Coarseness For drags.
---@field private playback app.Coarseness For an animation, and for drags while it plays.
---@field stale boolean It must be drawn again, though the settings are the same.
---@field wake_at? number The `nb.clock()` at which the sketch's own widgets have a tooltip to show.
---@field opening? integer Of the settings that the frame shows, as is the next.
---@field fingerprint? string
---@field private is_draft? boolean The drag under way has changed more than the camera.
---@field private is_sharpening? boolean The last frame asked for was sharp. If it failed, it is not asked for again.
---@field private drawn? string The settings and size that it was last asked for with.
---@field private inspected? string The same for the pointer and the charts.
local Picture = {}
Picture.__index = Picture

---@return app.Picture
function Picture.new()
  return setmetatable({
    frame = {},
    facts = { read = {} },
    stale = true,
    coarseness = Coarseness.new(),
    playback = Coarseness.new(),
  }, Picture)
end

---Whether the camera's parameters have any effect.
---@return boolean
function Picture:has_camera()
  return self.facts.read.camera_zoom == true
end

---Whether the frame is of the present step and parameters, whatever the time and the camera.
---@param settings app.Settings
---@return boolean
function Picture:shows(settings)
  return self.opening == settings.opening and self.fingerprint == settings:fingerprint()
end

---@return number? time The `nb.clock()` at which it will need drawing again, though nothing has changed.
function Picture:due()
  local sharpens_at = self.frame.is_coarse
    and not self.is_sharpening
    and not self.stale
    and math.max(self.coarseness.rests_at, self.playback.rests_at)
  return sharpens_at and math.min(sharpens_at, self.wake_at or math.huge) or self.wake_at
end

---@param point? { x: number, y: number }
---@return string
local function place_of(point)
  return point and point.x .. " " .. point.y or ""
end

---What the frames must keep up with.
---@class app.Pace
---@field rate? number Frames a second, if an animation is playing that may be drawn coarsely.
---@field is_sharp? boolean The picture is about to be saved.

---Gives the job that would bring it up to date, if it is not. Call the job's `begin` on starting it.
---@param settings app.Settings
---@param request app.ViewRequest Lacking `redraw` and the pointers.
---@param pace app.Pace
---@param on_frame fun(version: integer) Given that of the settings that were drawn.
---@return app.Job? job
---@return fun()? begin
function Picture:next_job(settings, request, pace, on_frame)
  if self.wake_at and native.clock() >= self.wake_at then
    self.stale, self.wake_at = true, nil
  end
  local asked_at = native.clock()
  if pace.rate then
    self.playback:play(settings.opening, asked_at)
  else
    self.playback:rest()
  end
  local judge = pace.rate and self.playback or self.coarseness
  request.coarseness = not pace.is_sharp and judge:wanted(asked_at) or nil
  self.is_draft = self.coarseness:wanted(asked_at) ~= nil and (self.is_draft or not self:shows(settings))
  request.is_draft = self.is_draft
  if self.frame.is_coarse and not request.coarseness and not self.is_sharpening then self.stale = true end
  local drawn = settings.version .. " " .. table.concat(request.size, " ")
  request.redraw, request.pointer, request.chart_pointer =
    self.stale or drawn ~= self.drawn, self.pointer, self.chart_pointer
  request.is_probing = request.is_probing and self.pointer ~= nil
  local inspected = table.concat({
    request.is_probing and self.frame.can_probe and place_of(self.pointer) or "",
    request.charts and table.concat(request.charts, " ") .. tostring(request.is_playing) or "",
    place_of(self.chart_pointer),
  }, ",")
  if not request.redraw and inspected == self.inspected then return nil end
  local version, time, opening, fingerprint =
    settings.version, settings.time, settings.opening, settings:fingerprint()
  local function done(result, images)
    self.probed, self.marker, self.readout = result.probed, result.marker, result.readout
    self.charts = images[2] or self.charts
    if not result.frame then return end
    self.image, self.frame, self.opening, self.fingerprint = images[1], result.frame, opening, fingerprint
    self.wake_at = result.frame.wake_in and native.clock() + result.frame.wake_in
    local haste = math.min(1, (pace.rate or SMOOTH_RATE) / SMOOTH_RATE) -- a slow animation has longer for a frame
    if request.coarseness then judge:learn((native.clock() - asked_at) * haste) end
    if result.frame.time and settings.time == time then settings.time = result.frame.time end
    on_frame(version)
  end
  local function begin()
    self.stale, self.drawn, self.inspected = false, drawn, inspected
    if request.redraw then self.is_sharpening = not request.coarseness end
  end
  return { kind = "view", request = request, done = done }, begin
end

return Picture
