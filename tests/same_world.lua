-- Prints a checksum or a value for all that could differ between systems. A port passes if it prints what Linux does.
local catalog = require "noisebox.sketch.catalog"
local nb = require "noisebox"
local paths = require "noisebox.core.paths"
local support = require("noisebox.native").support

local gallery = nb.load "gallery"
for _, path in ipairs(paths.scripts_in(support.scripts .. "/presets")) do
  local preset = paths.stem(path)
  print(
    "gallery",
    preset,
    gallery:render({}, { size = { 240, 150 }, preset = preset, time = 0.7 }):checksum()
  )
end
print("gallery", gallery:render({}, { size = { 800, 500 } }):checksum())

-- These hold text, plots and 2D drawing.
for _, section in ipairs(catalog.sections()) do
  for _, entry in ipairs(section.kind == "lesson" and section.entries or {}) do
    print("lesson", entry.name, nb.load(entry.name):render({}, { size = { 480, 400 } }):checksum())
  end
end

-- The browser has lighter copies of the fonts. These are all their letters and signs, and every pair that is kerned.
local KERNED = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,'"
for _, font in ipairs { "regular", "bold", "italic", "mono" } do
  local sheet, style, widths = nb.image.new(1024, 1024), { font = font, size = 10, fill = "white" }, 0
  for i = 0x20, 0xfff do
    sheet:text(utf8.char(i < 0x530 and i or i + 0x17d0), i % 64 * 16, i // 64 * 16, style)
  end
  for first in KERNED:gmatch "." do
    widths = widths + sheet:measure((KERNED:gsub(".", first .. "%0")), style)
  end
  print("font", font, sheet:checksum(), widths)
end

local function checksum(text)
  local sum = 0
  for i = 1, #text do
    sum = sum * 1099511628211 + text:byte(i)
  end
  return ("%016x"):format(sum)
end

-- Volumes and cube maps, and what is made of them.
local lumps = nb.noise.fbm { dimensions = 3, frequency = 2, period = 2, octaves = 3 }
local volume = lumps:sample { size = { 21, 12, 9 }, endpoint = false }
local sky = volume:to_field():ramp("magma", { range = { -0.5, 0.5 } }):cubemap { size = 9 }
print("volume", volume:checksum(), volume:regions():checksum(), sky:checksum())
for name, thing in pairs { volume = volume, sky = sky, globe = nb.mesh.globe({}):displace(0.2 * lumps) } do
  local picture = nb.image.new(200, 100)
  nb.show.draw(picture, thing)
  print("view", name, picture:checksum())
end

-- Numbers of every size, with ties for rounding among them.
math.randomseed(1)
local numbers = {
  0.5,
  1.5,
  2.5,
  0.125,
  0.375,
  1e15,
  1e100,
  2 ^ 63,
  5e-324,
  2.2250738585072011e-308,
  1.7976931348623157e308,
}
for i = 1, 2000 do
  numbers[#numbers + 1] = (math.random() - 0.5)
    * 10.0 ^ (i % 4 == 0 and math.random(-320, 300) or math.random(-3, 4))
end

local function over_numbers(name, compute)
  local results = {}
  for i, x in ipairs(numbers) do
    local result = compute(x, numbers[i % #numbers + 1])
    results[i] = result ~= result and "nan" or math.type(result) and string.pack("d", result) or result
  end
  print(name, checksum(table.concat(results, " ")))
end

for format in ("%.0f %.2f %.14g %.17g %10.3e %#g %+.6f"):gmatch "%S+" do
  over_numbers(format, function(x)
    return format:format(x)
  end)
  over_numbers("reading " .. format, function(x)
    return tonumber(format:format(x)) or 0
  end)
end
over_numbers("reading %q", function(x)
  return load(("return %q"):format(x))()
end)
over_numbers("^", function(x, y)
  return math.abs(x) ^ (y % 7 - 3)
end)
over_numbers("%", function(x, y)
  return x % y
end)
for name in ("sin cos tan asin acos atan exp log sqrt fmod cosh sinh tanh log10 pow"):gmatch "%S+" do
  over_numbers(name, math[name])
end
print(math.huge, -math.huge, -0.0, math.mininteger, ("%5d %x"):format(1 << 40, -1))

local swirl = nb.noise.fbm { octaves = 3 }
local colors = swirl:ramp("magma"):mix(swirl:cosine_palette {}, nb.field.x, { space = "oklab" }) * (swirl + 1)
print(
  "colour field",
  colors:sample({ size = 67 }):checksum(),
  string.pack("dddd", colors(0.3, 0.7)):byte(1, -1)
)
print("16 bits", colors:sample({ size = 67, bits = 16 }):channels():checksum())

local rock = nb.noise.fbm { dimensions = 3, octaves = 3 }
for _, style in ipairs { "smooth", "blocks" } do
  local box =
    { size = 12, from = { 0.1, 1e7, -2 }, to = { 3, 1e7 + 3, 1 }, style = style, color = rock:ramp "magma" }
  box.occlusion = true
  local solid, bits = nb.mesh.surface(rock, box), {}
  box.closed = false
  local chunk = nb.mesh.surface(rock, box)
  for i = 1, solid:counts() + chunk:counts() do
    local vertex = i <= solid:counts() and solid:vertex(i) or chunk:vertex(i - solid:counts())
    for _, triple in ipairs { vertex.position, vertex.normal, vertex.color } do
      bits[#bits + 1] = string.pack("dddd", vertex.occlusion, table.unpack(triple))
    end
  end
  print(style .. " solid", checksum(table.concat(bits)), solid:triangle(100))
end

do
  local random = nb.random(5)
  local xs, ys = random:grid(41, -3, 3), random:grid(41, -3, 3)
  local angles = swirl:derivative("y"):atan2(swirl:derivative "x"):tanh() + nb.field.x:fract()
  print("particles", angles:sample_points(xs, ys):checksum(), xs:morph(swirl, ys):terrace(0.3):checksum())
  local dots = nb.image.new(40, 40, { color = "#123" })
  dots:points(7 * xs + 20, 7 * ys + 20, { radius = 1.3, opacity = 0.4 })
  print("dots", dots:checksum())
  local bent = xs:to_field({ interpolation = "cubic" }):curve { { -2, 0 }, { 0, 0.3 }, { 3, -1 } }
  print("surface", (bent + bent:rotate(1):derivative "x"):sample({ size = 67 }):checksum())
end

print("blue noise", nb.grid.blue_noise({ size = { 48, 31 }, seed = 2 }):checksum())
local bounded = nb.noise.fbm({ dimensions = 3 }):warp(nb.noise.simplex {}:sin(), nb.noise.cellular {})
print("box", ("%.17g %.17g"):format(bounded:range { from = { 0.3, 1.2, 5 }, to = { 0.32, 1.23, 5.01 } }))

local drawn = nb.image.new(90, 60, { lines = true })
for i = 1, 40 do
  drawn:circle(90 * math.random(), 60 * math.random(), i / 4, { fill = i % 2 == 0 and "red" or "blue" })
end
local layers = support.plot_lines(drawn, { scale = 2, hatch = 1, pens = { "red", "blue" } })
print("line art", checksum(table.concat(layers[1], "/") .. table.concat(layers[2], "/")))

for _, basis in ipairs { "perlin", "value", "simplex", "cellular", "white" } do
  local tile = nb.noise.fbm({ basis = basis, dimensions = 4, octaves = 2 }):torus()
  print(
    "torus",
    basis,
    (tile + tile:derivative "x"):sample({ size = 37 }):checksum(),
    ("%.17g"):format(tile(0.3, 0.4))
  )
end
for _, output in ipairs { "edge", "point_y" } do
  local regions = nb.noise.cellular { output = output, dimensions = 3, frequency = 5.5, jitter = 0.9 }
  print(output, (regions + regions:derivative "z"):sample({ size = 37, z = 1e9 }):checksum())
end

local coded =
  nb.noise.ridged({ octaves = 2, decorrelate = true }):at(nb.field.x:sin() * 1e-7, nb.field.y ^ 1.3)
print("code", checksum(coded:code { language = "c" }), checksum(coded:code { language = "lua" }))
local tuned = nb.noise.fbm {
  seed = nb.input.seed("seed", "north") * 31,
  persistence = nb.input.number("rough", 0.6, { 0, 1 }),
}
print("inputs", tuned:sample({ size = 9 }):checksum(), checksum(tuned:code { language = "js" }))
