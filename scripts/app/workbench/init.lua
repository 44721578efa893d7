-- The workbench: opens a sketch in the window, takes it up again after each restart, and draws it for `render`.

local Bench = require "app.workbench.bench"
local Player = require "noisebox.player"
local host = require "app.host"
local lesson = require "app.workbench.lesson"
local loop = require "app.workbench.loop"
local origin = require "noisebox.files.origin"
local paths = require "noisebox.paths"
local printed = require "app.workbench.printed"
local source = require "noisebox.source"
local target = require "app.target"
local view = require "app.workbench.view"

local workbench = {}

---@param bench app.Bench
---@param player Player
local function adopt(bench, player)
  bench.player, bench.target = player, player.target
  bench.picture:watch(player)
  origin.follow(player)
end

---Runs the script afresh, and gives it the settings that it had.
---@param bench app.Bench
local function reload(bench)
  local state, loaded = bench.state, target.load(bench.target.path)
  local player, answered, paused = Player.new(source.sketch_of(loaded)), state.answered, state.paused
  player.target = loaded
  adopt(bench, player)
  if state.snapshot then bench:restore(state.snapshot) end
  player:seek(state.time or 0)
  state.answered, state.paused = answered, paused
end

---@param stop host.Stop
---@return app.Trouble
local function trouble_of(stop)
  return {
    stopped = true,
    message = stop.message or (stop.place and stop.place .. ": " or "") .. "stopped by Esc",
  }
end

---@param bench app.Bench
local function recall_last_frame(bench)
  local window, stage = host.window.last_good(), bench.state.stage
  if not (window and stage) then return end
  bench.earlier_window = window
  bench.earlier_picture = window:within(stage[1], stage[2], stage[3], stage[4], window.copy)
end

---Takes up what the previous Lua state left.
---@param bench app.Bench
local function resume(bench)
  local state, stop = bench.state, host.stop
  local interrupted, stopped = state.loading, stop and stop.reason ~= "reload"
  if stop and stopped and state.browsing then
    if interrupted then state.unfinished[interrupted] = true end
  elseif stop and stopped then
    bench:report(trouble_of(stop))
    state.dialog = nil
  end
  state.loading = nil
  if state.message then bench:show(state.message) end
  state.message = nil
  bench.ui:scrolled(state.scrolled)
  if not state.path then return end
  bench.target = { name = paths.stem(state.path), path = state.path }
  recall_last_frame(bench)
  if not (stopped and interrupted == state.path) then
    state.loading = state.path
    bench:keep()
    bench:attempt(reload, bench)
    state.loading = nil
  end
  if not bench.player and state.dialog ~= "source" then state.dialog = nil end
end

---@param name string The command line's target.
---@param player? Player Its sketch, in the first Lua state, unless it is a folder.
---@param heard? table[] What loading it printed, as `printed.hear` lists it.
---@return nil # The host starts a fresh state.
function workbench.run(name, player, heard)
  local kept = host.kept.workbench
  local bench = Bench.new(kept or {})
  bench.printed = heard or {}
  host.survive_limits(true)
  host.hold_writes(false)
  host.listen(function(text, kind)
    if not bench.state.browsing then printed.hear(bench.printed, text, kind) end
  end)
  function bench.ui.clipboard(text)
    if text then host.window.set_clipboard(text) end
    return text or host.window.clipboard() or ""
  end
  if kept then
    resume(bench)
  elseif player then
    adopt(bench, player)
    bench.state.path, bench.state.paused = player.target.path, host.options.time ~= nil
  else
    bench.state.folder, bench.state.browsing = target.locate(name), true
  end
  local title = bench.player and bench.player.sketch.title
    or paths.stem(bench.state.path or bench.state.folder or name)
  host.window.open { title = title .. " · noisebox" }
  loop(bench)
end

---Draws the workbench once, with a lesson's answer shown and its figures measured. An error is raised, not shown.
---@param image nb.Image
---@param player Player
function workbench.draw(image, player)
  local bench, width, height, own_scale = Bench.new { paused = true, answered = true }, image:pixel_size()
  local scale = view.scale(width, height, 1)
  adopt(bench, player)
  function bench.attempt(_, body, ...)
    body(...)
    return true
  end
  image:push()
  image:scale(scale / own_scale)
  image:within(0, 0, width / scale, height / scale, function()
    view.prepare(bench, image)
    lesson.work(bench)
    view.draw(bench, image)
  end)
  image:pop()
end

return workbench
