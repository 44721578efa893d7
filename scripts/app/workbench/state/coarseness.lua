-- Keeps a drag or an animation smooth on a slow machine, by having frames drawn with fewer pixels while it lasts.

local STEPS = { 1, 1.5, 2, 3, 4, 6 } -- the window's pixels along a side of one of the frame's
local BUDGET = 0.024 -- seconds for the quickest of several frames, so that they average 30 a second
local WORTHWHILE = 0.9 -- of the time before, which a coarser step must beat. A slow `build` gains nothing from it.
local REST = 0.15 -- seconds without a move, after which the picture is made sharp
local SECOND_LOOK = 4 -- seconds of playing, after which what was learnt may be out of date

---@class app.Coarseness
---@field rests_at number
---@field private control any What is being dragged.
---@field private forgets_at? number
---@field private step integer
---@field private is_settled? boolean A coarser step has been tried in this drag, in vain.
---@field private too_slow? integer The coarsest step that has proved so in this drag. Going back to it would flicker.
---@field private before? number Seconds that a frame took at the step before.
---@field private times number[] The same for the frames that have yet to be judged.
local Coarseness = {}
Coarseness.__index = Coarseness

---@return app.Coarseness
function Coarseness.new()
  return setmetatable({ step = 1, times = {}, rests_at = -math.huge }, Coarseness)
end

---Notes one move of a drag. Dragging the same control again begins where the last drag ended.
---@param control any
---@param now number
function Coarseness:move(control, now)
  if control ~= self.control then self.step = 1 end
  if control ~= self.control or now >= self.rests_at then
    self.is_settled, self.too_slow, self.before, self.times = nil, nil, nil, {}
  end
  self.control, self.rests_at = control, now + REST
end

---Notes a frame of an animation, which lasts until `rest`, however long its frames take.
---@param animation any The same one begins where it was paused.
---@param now number
function Coarseness:play(animation, now)
  if animation == self.control and now < self.rests_at and now < self.forgets_at then return end
  self:rest()
  self:move(animation, now)
  self.rests_at, self.forgets_at = math.huge, now + SECOND_LOOK
end

function Coarseness:rest()
  self.rests_at = -math.huge
end

---@param now number
---@return number? # For the next frame, if a drag is under way.
function Coarseness:wanted(now)
  return now < self.rests_at and STEPS[self.step] or nil
end

---Takes the time of a frame that was drawn as wanted. It goes by the quickest of several, since any may be held up,
---and of more as the picture gets coarser.
---@param seconds number
function Coarseness:learn(seconds)
  table.insert(self.times, seconds)
  if #self.times <= self.step then return end
  local step, before = self.step, self.before
  seconds, self.times, self.before = math.min(table.unpack(self.times)), {}, nil
  if before and seconds > BUDGET and seconds > WORTHWHILE * before then
    self.step, self.is_settled = assert(self.too_slow), true
  elseif seconds > BUDGET and STEPS[step + 1] and not self.is_settled then
    self.too_slow, self.before = step, seconds
    repeat -- past those that would be too slow even if all the time went in pixels
      self.step = self.step + 1
    until not STEPS[self.step + 1] or seconds * (STEPS[step] / STEPS[self.step]) ^ 2 < BUDGET
  elseif step - 1 > (self.too_slow or 0) and seconds * (STEPS[step] / STEPS[step - 1]) ^ 2 < BUDGET then
    self.step = step - 1
  end
end

return Coarseness
