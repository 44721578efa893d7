-- The fields that shaders are proven on, in batches that each become one shader, and the places where they are read.
local expected = require "expected"
local nb = require "noisebox"
local tables = require "noisebox.core.tables"
local x, y, z = nb.field.x, nb.field.y, nb.field.z

local trials = { POINTS = 128, SLOTS = 6 } -- a value or four channels; then the gradient's value and slopes

local NEAR, BATCH = 64, 4 -- the points with no origin; the cases in a shader
-- These need a double's last bits, its infinities, or limits that only Lua has.
local LEFT_OUT = { "^magnified_", "^lacunarity_16$", "^not_finite$", "^crowded$" }

local cases = tables.filter(require "cases", function(case)
  return not tables.find(LEFT_OUT, function(pattern)
    return case.name:find(pattern)
  end)
end)

-- One with a `cell` is an unwarped noise or sum, and that is the side of its first cells.
local function add(name, field, cell)
  cases[#cases + 1] = { name = name, field = field, cell = cell }
end

for _, frequency in ipairs { 1 / 3000, 0.01, 7.3, 100, 12345.6 } do
  local options =
    { basis = "simplex", frequency = frequency, octaves = 8, persistence = 0.65, lacunarity = 2.0312345 }
  add(("frequency_%d"):format(frequency * 3000 // 1), nb.noise.fbm(options), 1 / frequency)
end

local hills, perlin = nb.noise.fbm { seed = 3, octaves = 5 }, nb.noise.perlin { seed = 9 }
add("turned", hills:rotate(0.7):scale(37, 11):translate(12345.678, -1e6), 11)
add("sliced", nb.noise.ridged({ dimensions = 3, octaves = 3 }):at(x * 0.3, 4096.25, y - x), 1)
add("warped", hills:warp(perlin * 0.8, perlin:translate(500.5, 0) * 0.8):scale(100))
add("repeating", (x * 0.37 + perlin):sin() + (y * 0.1 + x) % 2.5 + x:fract() + (x:floor() + y:floor()) % 7)
add(
  "tiled",
  nb.noise.value({ period = 3 }):sample({ size = 12, to = { 3, 3 }, endpoint = false }):to_field():scale(1.7)
)
add(
  "powers",
  perlin ^ 2
    + perlin ^ 3
    + perlin ^ 4
    + perlin ^ 1.5
    + (perlin - 2) ^ -3
    + perlin:max(0) ^ (x * 0.1):floor():abs()
)
add("steep", (x * 1e3):tanh() + (y * 0):atan2(x) + (x * 0):atan2(y * 0))
add(
  "large_volume",
  nb.noise.perlin({ dimensions = 3 }):sample({ size = { 19, 17, 15 }, to = { 2, 2, 2 } }):to_field():scale(9)
    + z * 0
)
for i, name in ipairs { "gl", "p", "origin", "mix", "lerp", "loop", "TIME", "gradient" } do
  cases[#cases + 1] = { name = "name_" .. i, given_name = name, field = nb.noise.white {} + x:fract() }
end

-- The first two batches are the same whatever cases are added: they have all that is bound, and one of each sort.
-- The rest are dealt out like cards, so that a few batches have some of everything.
local FIXED = { large_grid = 1, large_volume = 1, inputs_sums = 1, white_2d_2 = 1, repeating = 1 }
FIXED = tables.merged(FIXED, { frequency_30 = 2, cellular_2d_3 = 2, value_3d_2 = 2, ramp = 2, graph_1 = 2 })
for i, case in ipairs(cases) do
  local number = FIXED[case.name] or i % math.ceil(#cases / BATCH) + 3
  expected.describe(case)
  case.cell = case.cell or case.frequency and 1 / math.abs(case.frequency)
  case.through_near = i % 4 == 0
  case.expected = case.with_default_seeds
  trials[number] = trials[number] or { name = "batch_" .. number }
  table.insert(trials[number], case)
end

-- A Shadertoy page is read through its mainImage, 360 pixels high and 5 seconds in.
for name, field in pairs { page_grey = hills:scale(50) * 3, page_color = hills:ramp "terrain" } do
  local source = field:code { language = "shadertoy", name = name }
  local height = tonumber(source:match "VIEW_HEIGHT = ([^;]+)")
  local shown = nb.type(field) == "field" and field:remap(field:range(), select(2, field:range()), 0, 1)
    or field:channels()
  shown = shown:at(height * ((x - 320) / 360 + 0.1), height * (180 - y) / 360)
  local case = { name = name, field = shown, page = source, dimensions = 2, channels = 1 }
  trials[#trials + 1] = { case, name = name }
end

local function single(number)
  return (string.unpack("f", string.pack("f", number)))
end

-- Gives the offsets and the origins. A noise or a sum is read within 100 cells of 0, and then from 1e6 out to the
-- largest origin that its header allows. A field that says it rounds its coordinates is read near 0 alone.
function trials.places(case)
  local promise = (case.page or case.field:code { language = "glsl" }):gsub("\n// ", " ")
  local reach = not case.page
    and promise:find "loses nothing"
    and tonumber(promise:match "of up to (%d+e%-?%d+)")
  local random, places = nb.random(case.name), {}
  local span = case.cell and 100 * case.cell or case.page and 600 or reach and 100 or 12
  for i = 1, trials.POINTS do
    local far = reach and i > NEAR and (i % 2 == 0 and reach or math.min(reach, 1e6))
    local place = { offset = {}, origin = {}, is_far = far and far >= 1e6 }
    for axis = 1, 4 do
      place.offset[axis] = i == 1 and 0 or single(random:range(-1, 1) * span)
      place.origin[axis] = far and math.floor(far * random:pick { -1, 1 } * random:range(0.9, 1)) or 0
    end
    places[i] = place
  end
  return places
end

return trials
