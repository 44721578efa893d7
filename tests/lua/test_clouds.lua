-- canvas:cloud, and the views of volumes and cube maps.
local nb = require "noisebox"
local x, y, z = nb.field.x, nb.field.y, nb.field.z

local BOX = { size = 12, from = { -1, -1, -1 }, to = { 1, 1, 1 } }
local FRONT = { position = { 0, 0, 5 }, orthographic = 4 }

local function drawn(volume, options)
  local canvas = nb.image.new(32, 32, { color = "#00000000" })
  canvas:cloud(volume, options)
  return canvas:channels()
end

nb.check("a cloud lets through exp(-density * length), and is nowhere but in its box", function(t)
  for _, density in ipairs { 0.2, 1 } do
    local alpha = select(4, drawn((1 + 0 * z):sample(BOX), { camera = FRONT, density = density }))
    t.near(alpha:crop(10, 10, 12, 12):stats().mean, 1 - math.exp(-2 * density), 0.01)
    t.equal(alpha:crop(0, 0, 7, 32):stats().max, 0)
  end
  t.equal(select(4, drawn((0 * z - 1):sample(BOX))):stats().max, 0)
end)

nb.check("it is brighter on the side of the sun, and lies where its values do", function(t)
  local ball = (0.9 - nb.field.distance(0, 0, 0)):sample(BOX)
  for _, side in ipairs { -1, 1 } do
    local red = drawn(ball, { camera = FRONT, light = { direction = { side, 0, 0 } } })
    t.within(side * (red:get(20, 16) - red:get(11, 16)), 0.1, 1)
  end
  local alpha = select(4, drawn((x:min(y) + 0 * z):sample(BOX), { camera = FRONT }))
  t.equal({ alpha:get(20, 11), alpha:get(11, 11), alpha:get(20, 20) }, { 1, 0, 0 })
  t.fails(function()
    drawn(z:sample { size = { 4, 4, 1 } })
  end, "not flat")
end)

local function shown(thing, params)
  return nb.show.draw(nb.image.new(320, 160), thing, { params = params or {} })
end

nb.check("a volume is shown with a slider for its slice, across any axis", function(t)
  local volume = (x + 10 * z):sample { size = { 5, 3, 9 } }
  local view = shown(volume, { view_slice = 0.25 })
  t.equal({ view.kind, view.controls[1] }, { "volume", { name = "view_slice", step = 0.01 } })
  t.equal(view.grid:stats(), volume:slice(2):stats())
  t.equal({ shown(volume, { view_across = "x" }).grid:size() }, { 9, 3 })
end)

nb.check("volumes that are flat, level, void, packed or coloured are shown, and so are cube maps", function(t)
  local color = nb.field.rgb(x, y, z, z)
  for _, thing in ipairs {
    z:sample { size = { 1, 1, 1 } },
    (0 * z):sample(BOX),
    (z + 0 * z / 0):sample(BOX),
    nb.volume.channels { z:sample(BOX), 1, 0 },
    color:sample(BOX),
    color:cubemap { size = 2 },
    (0 * z):cubemap { size = 1 },
  } do
    t.equal(shown(thing).samples, thing)
  end
end)
