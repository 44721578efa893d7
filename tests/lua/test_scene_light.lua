-- Light in scenes, against what geometry says it should be.
local nb = require "noisebox"

local SIDE = 128
local ABOVE = { position = { 0, 10, 0 }, target = { 0, 0, 0 }, orthographic = 4 } -- 32 pixels to a unit

local function draw(scene)
  local image = nb.image.new(SIDE, SIDE)
  scene.camera = scene.camera or ABOVE
  image:scene(scene)
  return image
end

local function light_at(image, x, y)
  local _, green = nb.color.channels(image:get(x, y))
  return green <= 0.04045 and green / 12.92 or ((green + 0.055) / 1.055) ^ 2.4
end

local function sun(direction, softness)
  return { direction = direction, softness = softness, color = "#ffffff", strength = 1, ambient = 0 }
end

nb.check("sunlight follows the cosine, and ambient light runs from ground to sky", function(t)
  local ground = { mesh = nb.mesh.plane { size = 4 } }
  for degrees = 0, 80, 20 do
    local angle = math.rad(degrees)
    local image = draw { objects = { ground }, light = sun { math.sin(angle), math.cos(angle), 0 } }
    t.near(light_at(image, 64, 64), math.cos(angle), 0.01)
  end
  local light = { strength = 0, ambient = 0.8, sky = "#ffffff", ground = "#000000" }
  local ball = draw {
    objects = { { mesh = nb.mesh.sphere { radius = 2 } } },
    light = light,
    camera = { position = { 0, 0, 9 }, orthographic = 4 },
  }
  for _, row in ipairs { 8, 64, 120 } do
    t.near(light_at(ball, 64, row), 0.8 * (1 - (row + 0.5) / SIDE), 0.015)
  end
end)

nb.check("a convex shape casts no shadow on its own lit side", function(t)
  local shapes = {
    nb.mesh.sphere { radius = 1.8, segments = 64 },
    nb.mesh.box { size = 2, bevel = 0.1 },
    nb.mesh.plane { size = 3 },
  }
  local worst = 0
  t.seeds(1, 18, function(seed)
    local random = nb.random(seed)
    local light = sun({ random:normal(), 0.15 + random(), random:normal() }, 4 * (seed % 4))
    light.ambient = 0.4
    local scene =
      { camera = { position = { 3, 5, 4 } }, objects = { { mesh = shapes[seed % 3 + 1] } }, light = light }
    local shadowed = draw(scene)
    scene.shadows = false
    worst = math.max(worst, (select(2, shadowed:difference(draw(scene), 2))))
  end)
  t.within(worst, 0, 8, "most pixels that differ, of 16384")
end)

-- The edge of a roof, and its shadow at x = 0 on the floor. Gives where 10%, 50% and 90% of the light arrives.
local function penumbra(height, softness)
  local roof = { mesh = nb.mesh.plane { size = { 4, 6 } }, position = { -2 - height, height, 0 } }
  roof.rotation = { 180, 0, 0 } -- so that the camera sees through it
  local image =
    draw { objects = { roof }, light = sun({ -1, 1, 0 }, softness), floor = {}, backdrop = "#ffffff" }
  local crossings = {}
  for i, share in ipairs { 0.1, 0.5, 0.9 } do
    for x = 1, SIDE - 1 do
      local before, here = light_at(image, x - 1, 64), light_at(image, x, 64)
      if here >= share then
        crossings[i] = (x + 0.5 - (here - share) / (here - before)) / 32 - 2
        break
      end
    end
  end
  return table.unpack(crossings)
end

nb.check("a shadow lies where it should, and blurs with distance and softness", function(t)
  for _, case in ipairs { { 1, 4 }, { 2, 4 }, { 1, 10 }, { 3, 2 } } do
    local height, softness = table.unpack(case)
    local dark, middle, bright = penumbra(height, softness)
    -- A disc is 10% and 90% uncovered at 0.687 of its radius either way. The slant stretches it twice by root 2.
    local wanted = 2 * 0.687 * math.tan(math.rad(softness)) * height * 2
    t.near(middle, 0, 0.02 + wanted / 10)
    t.near(
      (bright - dark) / wanted,
      1,
      0.3,
      ("width over the true one, height %g, softness %g"):format(height, softness)
    )
  end
  local dark, _, bright = penumbra(2, 0)
  t.within(bright - dark, 0, 0.06, "width of a hard shadow")
end)

nb.check("a shadow meets the foot of its cause", function(t)
  local block = { mesh = nb.mesh.box { size = 2 }, position = { -1, 1, 0 } }
  local ground = { mesh = nb.mesh.plane { size = 4 } }
  local image = draw { objects = { block, ground }, light = sun({ -1, 1, 0 }, 5) }
  for x = 64, 100 do
    t.near(light_at(image, x, 64), 0, 0.004)
  end
  block.material = { casts_shadow = false }
  t.near(
    light_at(draw { objects = { block, ground }, light = sun { -1, 1, 0 } }, 70, 64),
    math.sqrt(0.5),
    0.01
  )
end)

nb.check("the floor shows the same shadows as a real plane, however thin", function(t)
  local random, copies = nb.random(4), {}
  for i = 1, 40 do
    local position = { random:range(-2, 2), random:range(0.05, 1.5), random:range(-2, 2) }
    copies[i] = { position = position, rotation = { 180, 9 * i, 0 }, scale = { 0.02 + i % 3 * 0.1, 1, 0.6 } }
  end
  local slats = { mesh = nb.mesh.plane(), copies = copies }
  local ground = { mesh = nb.mesh.plane { size = 5 }, material = { casts_shadow = false } }
  for _, softness in ipairs { 0, 3, 12 } do
    local light = sun({ 0, 1, 0 }, softness)
    local floor = draw { objects = { slats }, light = light, floor = {}, backdrop = "#ffffff" }
    local _, differing = floor:difference(draw { objects = { slats, ground }, light = light }, 3)
    t.within(differing, 0, 0, "pixels that differ at softness " .. softness)
  end
end)

nb.check("occlusion darkens the floor towards a block, and spares open faces", function(t)
  local light = { strength = 0, ambient = 1, sky = "#ffffff" }
  local block = { mesh = nb.mesh.box { size = 2 }, position = { -1, 1, 0 } }
  local image = draw {
    objects = { block },
    light = light,
    floor = {},
    backdrop = "#ffffff",
    occlusion = { radius = 0.8 },
  }
  t.within(light_at(image, 64, 64), 0.35, 0.65, "at the wall, where half the sky is hidden")
  for x = 68, 84, 4 do
    t.ok(light_at(image, x, 64) > light_at(image, x - 4, 64))
  end
  t.equal(image:get(104, 64), "#ffffff")
  t.near(light_at(image, 32, 64), 1, 0.01)
end)

nb.check("a polished surface has a highlight where it mirrors the sun", function(t)
  local function ball(gloss)
    local material = { color = "#000000", gloss = gloss }
    return draw {
      objects = { { mesh = nb.mesh.sphere { radius = 2, segments = 64 }, material = material } },
      light = sun { 1, 1, 0 },
    }
  end
  local x = math.floor(64 + 64 * math.sin(math.pi / 8))
  t.within(light_at(ball(0.9), x, 64), 0.7, 1)
  t.within(light_at(ball(0.9), x - 20, 64), 0, 0.02)
  t.equal(light_at(ball(0), x, 64), 0)
end)

nb.check("the backdrop has no bands: each row's mean follows the gradient", function(t)
  local image = draw { backdrop = { top = "#404040", bottom = "#424242" } }
  for y = 0, SIDE - 1 do
    local sum = 0
    for x = 0, SIDE - 1 do
      sum = sum + 255 * nb.color.channels(image:get(x, y))
    end
    t.near(sum / SIDE, 64 + 2 * (y + 0.5) / SIDE, 0.08)
  end
end)
