-- The frames of a drag that cannot keep up: how coarse they become, and what they may leave out.
local Player = require "noisebox.sketch.player"
local nb = require "noisebox"
local disk = { files = {}, writes = 0, time = 0 }
local app = require "support.app_on_disk"(disk)
local Coarseness, View = app "app.workbench.state.coarseness", app "app.server.view"

-- The coarseness at each of 60 frames of a drag.
local function drag(seconds_at)
  local coarseness, steps = Coarseness.new(), {}
  for frame = 1, 60 do
    coarseness:move("slider", frame / 60)
    steps[frame] = coarseness:wanted(frame / 60)
    coarseness:learn(seconds_at(steps[frame]))
  end
  return steps
end

nb.check("a drag settles on the finest step that keeps up", function(t)
  for _, case in ipairs {
    { fixed = 0.001, pixels = 0.02, step = 1 },
    { fixed = 0.01, pixels = 0.1, step = 3 },
    { fixed = 0.2, pixels = 0.001, step = 1 },
  } do
    local steps = drag(function(step)
      return case.fixed + case.pixels / step ^ 2
    end)
    t.equal({ steps[20], steps[40], steps[60] }, { case.step, case.step, case.step })
  end
end)

nb.check("it does not go back to a step that was too slow", function(t)
  local steps = drag(function(step)
    return step == 1 and 0.04 or 0.005
  end)
  t.equal(math.min(table.unpack(steps, 3)), 1.5)
end)

-- Plays for 100 frames, each of which takes `seconds` with all its pixels, and gives what is asked for then.
local function play(seconds, pace)
  local picture, request = app("app.workbench.state.picture").new(), nil
  local settings = {
    version = 0,
    opening = 1,
    fingerprint = function()
      return ""
    end,
  }
  local function frame(own_pace)
    request = { size = { 40, 20, 1 } }
    local job, begin = picture:next_job(settings, request, own_pace, function() end)
    if not job then return nil end
    begin()
    disk.time = disk.time + seconds / (request.coarseness or 1) ^ 2
    job.done({ frame = { is_coarse = (request.coarseness or 1) > 1 } }, {})
    return request.coarseness or 1
  end
  local last
  for version = 1, 100 do
    settings.version = version
    last = frame(pace)
  end
  local is_draft, due, resting = request.is_draft, picture:due(), frame {}
  return { last, resting, is_draft, due }
end

nb.check(
  "an animation is as coarse as its rate needs, however slow its frames, and sharp once paused",
  function(t)
    t.equal(play(0.01, { rate = 60 }), { 1, nil, false })
    t.equal(play(0.2, { rate = 60 }), { 3, 1, false, math.huge })
    t.equal(play(0.08, { rate = 8 }), { 1, nil, false })
    t.equal(play(0.2, { rate = 60, is_sharp = true }), { 1, nil, false })
  end
)

local function frame_of(view, player, request)
  request.redraw, request.size = true, { 40, 20, 1 }
  local result, image = view:answer(player, request)
  return result.frame, image
end

nb.check("a draft stands in only in the coarse frames of a changing model", function(t)
  local seen
  local sketch = nb.sketch {
    params = { nb.param.choice("quality", "high", { "low", "high", draft = "low" }) },
    draw = function(_, _, frame)
      seen = frame.params.quality
    end,
  }
  for _, case in ipairs {
    { "low", coarseness = 2, is_draft = true },
    { "high", coarseness = 2 },
    { "high", coarseness = 1, is_draft = true },
  } do
    frame_of(View.new(), Player.new(sketch), case)
    t.equal(seen, case[1])
  end
  t.fails(function()
    nb.param.choice("quality", "high", { "low", "high", draft = "rough" })
  end, "the draft of")
end)

nb.check("a sketch that needs all its pixels is drawn sharp", function(t)
  local sketch = nb.sketch {
    draw = function(canvas)
      canvas:set(39, 19, "#ff0000")
    end,
  }
  local frame, image = frame_of(View.new(), Player.new(sketch), { coarseness = 2 })
  t.ok(not frame.is_coarse)
  t.equal({ image:pixel_size() }, { 40, 20, 1 })
end)

nb.check("an enlargement by whole rows is as it would be drawn a row at a time", function(t)
  local random, small = nb.random(5), nb.image.new(7, 5)
  for index = 0, 34 do
    small:set(index % 7, index // 7, nb.color.rgb(random(), random(), random(), index < 14 and random() or 1))
  end
  local function enlarged(rows_at_once)
    local canvas = nb.noise.perlin():sample({ size = 30 }):image()
    for top = 0, 29, rows_at_once do
      canvas:push()
      canvas:clip(0, top, 20, rows_at_once)
      canvas:image(small, 2, -1, { width = 21, height = 15, smooth = false })
      canvas:pop()
    end
    return canvas:checksum()
  end
  t.equal(enlarged(30), enlarged(1))
end)
