-- Images in and out: normal maps, splat maps, point lists and contact sheets.
local nb = require "noisebox"
local noise, x, y = nb.noise, nb.field.x, nb.field.y

local function levels(image, i, j)
  local color = image:get(i, j) .. "ff"
  return {
    tonumber(color:sub(2, 3), 16),
    tonumber(color:sub(4, 5), 16),
    tonumber(color:sub(6, 7), 16),
    tonumber(color:sub(8, 9), 16),
  }
end

nb.check("an image and its text come back", function(t)
  local image = nb.image.new(7, 5, { color = "#10203080" })
  image:circle(3, 2, 2, { fill = "#ff8800" })
  image:save("image.png", { text = { Title = "naïve" } })
  local loaded, text = nb.image.load "image.png"
  t.equal({ loaded:checksum(), text.Title }, { image:checksum(), "naïve" })
end)

nb.check("a bump's normal map, in both conventions", function(t)
  local bump = (0.2 * (-30 * nb.field.distance(0.5, 0.5) ^ 2):exp()):sample { size = 33 }
  local opengl, directx = bump:normal_map(), bump:normal_map { convention = "directx" }
  t.equal(levels(opengl, 16, 16), { 128, 128, 255, 255 })
  t.within(levels(opengl, 16, 12)[2], 180, 255, "green on the top side")
  t.within(levels(opengl, 20, 16)[1], 180, 255, "red on the right side")
  for at = 0, 33 * 33 - 1 do
    local expected = levels(opengl, at % 33, at // 33)
    expected[2] = 256 - expected[2]
    t.equal(levels(directx, at % 33, at // 33), expected)
  end
  t.equal(nb.read(opengl:save("bump.png", { engine = "unreal" }).paths[1]):byte(25), 8, "bits")
  t.equal(nb.image.load("bump.png"):checksum(), directx:checksum(), "for Unreal")
  directx:save("bump.png", { engine = "godot" })
  t.equal(nb.image.load("bump.png"):checksum(), opengl:checksum(), "for Godot")
end)

nb.check("a normal map holds the true normal", function(t)
  local plane = (0.75 * x):sample { size = { 9, 5 }, to = { 40, 7 } }
  local expected = { 128 - 76, 128, 128 + 102, 255 } -- (-0.6, 0, 0.8)
  t.equal(levels(plane:normal_map(), 4, 2), expected)
  t.equal(levels(plane:normal_map(), 0, 0), expected, "at an edge that does not tile")
end)

nb.check("a tiling grid's normal map tiles, at 16, 128 and 512", function(t)
  local field = noise.fbm { seed = 2, octaves = 2, period = 2 }
  for _, size in ipairs { 16, 128, 512 } do
    local tile = field:sample { size = size, to = { 2, 2 }, endpoint = false }
    local map = tile:normal_map()
    local wider = field:sample { size = size + 2, from = { -2 / size, -2 / size }, to = { 2, 2 } }
    local middle = nb.image.new(size, size)
    middle:image(wider:normal_map { wrap = false }, -1, -1, { smooth = false })
    t.within((map:difference(middle)), 0, 1, "against the middle of a wider map")
    t.within(math.max(tile:seam()), 0.7, 1.4, "the grid's seam")
    t.within(math.max(map:seam()), 0.7, 1.4, "the map's seam")
  end
  local closed = field:sample({ size = 33, to = { 2, 2 } }):normal_map()
  t.equal(levels(closed, 0, 5), levels(closed, 32, 5), "where the last column repeats the first")
  t.within(math.min(noise.perlin({}):sample({ size = 64, to = { 1.5, 1.5 } }):seam()), 5, 1e9, "a real seam")
end)

local LAYERS = {
  { name = "sand", color = "#e0d090" },
  { name = "grass", color = "#408030", above = { -0.1, 0.1 } },
  { name = "snow", color = "#ffffff", above = 0.2, flatter = { 20, 40 } },
  { name = "rock", color = "#605850", steeper = { 30, 45 } },
  { name = "mud", color = "#30201080", below = { -0.3, -0.1 } },
}

local function hills(size)
  return noise.fbm({ seed = 4, octaves = 2 }):sample { size = size, from = { 0.1, 0.2 }, to = { 3.1, 3.2 } }
end

nb.check("a splat's levels sum to 255, and its colours are the terrain's", function(t)
  local grid = hills(33)
  local splat, mesh = grid:splat(LAYERS), nb.mesh.terrain(grid, { colors = LAYERS })
  local first, second, colors = splat:image(), splat:image(5), splat:colors()
  for at = 0, 33 * 33 - 1, 7 do
    local i, j = at % 33, at // 33
    local a = levels(first, i, j)
    t.equal(a[1] + a[2] + a[3] + a[4] + levels(second, i, j)[1], 255)
    t.near(a[4], 255 * splat.masks[4]:get(i, j), 1)
    t.near(((levels(colors, i, j)[2] / 255 + 0.055) / 1.055) ^ 2.4, mesh:vertex(at + 1).color[2], 0.01)
  end
end)

nb.check("a splat is saved as each engine wants it", function(t)
  local splat = hills(129):splat(LAYERS)
  local unity = splat:save("unity.png", { engine = "unity" }).paths
  t.equal({ #unity, nb.image.load(unity[2]):size() }, { 2, 128, 128 })
  local unreal = splat:save("unreal.png", { engine = "unreal" }).paths
  t.equal(
    { #unreal, unreal[4]:match "[^/]*$", nb.read(unreal[4]):byte(25, 26) },
    { 5, "unreal-rock.png", 8, 0 }
  )
  t.within(nb.grid.load(unreal[2]):correlation(splat.masks[2]:resample(127)), 0.99, 1)
end)

nb.check("placed points stand on the terrain, in each engine's axes", function(t)
  local ground = (x + 10 * y):sample { size = 33, from = { 0, 0 }, to = { 100, 100 } }
  local trees = ground:place { { 20, 30 } }
  t.near(trees[1].position[2], 320, 1e-3)
  trees[1].rotation, trees[1].scale = { 0, 90, 0 }, 2
  for engine, row in pairs {
    [false] = "-30,320,-20,90,2",
    unity = "20,320,70,270,2",
    unreal = "2000,3000,32000,270,2",
    godot = "20,320,30,90,2",
  } do
    nb.save("trees.csv", { trees[1] }, { engine = engine or nil })
    t.equal(nb.read "trees.csv", "x,y,z,turn,scale\n" .. row .. "\n")
  end
end)

nb.check("a contact sheet shows grids on one scale, over their labels", function(t)
  local cells = {
    { nb.grid.new(4), label = "low" },
    { nb.grid.new(4, 4, { value = 1 }), label = "high" },
    nb.mesh.box {},
  }
  local sheet = nb.contact_sheet(cells, { size = 60, ramp = "gray" })
  t.equal({ sheet:size() }, { 150, 188 })
  t.equal({ sheet:get(40, 40), sheet:get(110, 40) }, { "#000000", "#ffffff" })
  cells[1].label = "other"
  t.ok(nb.contact_sheet(cells, { size = 60, ramp = "gray" }):checksum() ~= sheet:checksum())
end)

nb.check("a splat's layer leaves out samples that were clamped to its level", function(t)
  local land = nb.noise.fbm({ seed = 7 }):sample { size = 33, to = { 4, 4 } }
  t.equal(land:max(0.1):splat({ {}, { above = 0.1 } }).masks[2]:checksum(), land:above(0.1):checksum())
  t.fails(function()
    land:splat { {}, grass = { above = 0 } }
  end, "must be a list")
end)
