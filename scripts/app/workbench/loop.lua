-- The window's loop: sleeps until there is an event or a frame is due, then updates and shows the workbench.

local dropped = require "app.workbench.dropped"
local export = require "app.workbench.export"
local host = require "app.host"
local lesson = require "app.workbench.lesson"
local model_check = require "app.workbench.model_check"
local native = require "noisebox.native"
local playback = require "app.workbench.playback"
local record = require "app.workbench.record"
local shelf = require "app.workbench.shelf"
local view = require "app.workbench.view"

local window = host.window

---@param canvas? nb.Image
---@return nb.Image canvas The same one, if it still fits the window.
local function fitted(canvas)
  local width, height, display_scale = window.size()
  local scale = view.scale(width, height, display_scale)
  if canvas then
    local old_width, old_height, old_scale = canvas:pixel_size()
    if old_width == width and old_height == height and old_scale == scale then return canvas end
  end
  return native.image.new(width, height, { scale = scale })
end

---@param bench app.Bench
---@param canvas nb.Image
---@param events host.Event[]
local function handle(bench, canvas, events)
  local width, height = canvas:size()
  local scale = select(3, canvas:pixel_size())
  for _, event in ipairs(events) do
    event.x, event.y = event.x / scale, event.y / scale
    if event.type == "drop" then bench:act(dropped, bench, event.path) end
    bench.ui:input(event)
    bench.ui:update(width, height, view.describer(bench))
    if bench.restarting then return end
    bench:commit(event.type == "wheel" or event.repeated)
  end
end

---Does one piece of whatever is waiting to be worked out. The picture has gone out first, so it never waits for these.
---@param bench app.Bench
---@param scale number
---@return number? due When to come back, as a `nb.clock()`.
local function work(bench, scale)
  if bench.state.browsing then return shelf.work(bench, scale) and 0 or nil end
  local due = nil
  if bench.player and not bench.trouble then
    bench:attempt(function()
      due = (record.work(bench) or export.work(bench) or model_check.work(bench)) and 0 or lesson.work(bench)
    end)
  end
  return due
end

---Acts on the events and shows the result.
---@param bench app.Bench
---@param canvas nb.Image
---@param events host.Event[]
---@return number due When to do so again, even with no event.
local function turn(bench, canvas, events)
  handle(bench, canvas, events)
  if bench.restarting then return 0 end
  local next_frame = playback.advance(bench)
  if bench.message and native.clock() >= bench.message.ends then bench.message = nil end
  bench:commit()
  bench:keep()
  view.prepare(bench, canvas)
  local trouble = bench.trouble
  view.draw(bench, canvas)
  window.present(canvas)
  window.set_cursor(bench.ui.cursor)
  local next_work = work(bench, select(3, canvas:pixel_size()))
  if bench.trouble ~= trouble or not next_frame and playback.is_running(bench) then return 0 end
  local never = math.huge
  return math.min(
    next_frame or never,
    next_work or never,
    bench.ui.wake_at or never,
    bench.message and bench.message.ends or never
  )
end

---Runs until the bench wants a fresh Lua state. Quitting ends the state from outside.
---@param bench app.Bench
return function(bench)
  local canvas, events = nil, {}
  while true do
    canvas = fitted(canvas)
    local ok, result = xpcall(turn, native.support.explain, bench, canvas, events)
    -- A pane can fail on what a sketch declares. That is shown as a script that did not load is.
    if not ok and not bench.player then error(result, 0) end
    if not ok then bench:give_up(tostring(result)) end
    local due = ok and result or 0
    if bench.restarting then break end
    bench:keep()
    events = window.events(due < math.huge and due - native.clock() or nil)
  end
  bench:keep()
end
