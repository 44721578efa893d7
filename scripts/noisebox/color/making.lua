-- The ways to make a colour field: from channels, from one colour, and from a field through a ramp or a palette.
local arguments = require "noisebox.core.arguments"
local native = require "noisebox.native"
local operands = require "noisebox.color.operands"
local parts = require "noisebox.color.parts"
local spaces = require "noisebox.color.spaces"
local tables = require "noisebox.core.tables"
local support = native.support

local making = {}

local MOST_OVERSHOOT = 2 -- as in nb.color.rgb: more is a level of 255, or a percentage
local EVEN = 1e-12 -- of a gap: a stop that is nearer to its even place is taken to lie there
local MOST_BLENDED = 32 -- stops; a table is quicker for more
local RAMP_RULES = { range = arguments.LIST, space = { choices = spaces.NAMES } }
local TERM = "number|field|table"
local COSINE_RULES = {
  offset = { type = TERM, list = true, default = 0.5 },
  amplitude = { type = TERM, list = true, default = 0.5 },
  frequency = { type = TERM, list = true, default = 1 },
  phase = { type = TERM, list = true, default = { 0, 1 / 3, 2 / 3 } },
}

---@param value any
---@param name string
---@return any
local function expect_channel(value, name)
  if type(parts.expect_number(value, name)) == "number" and value > MOST_OVERSHOOT then
    support.fail(("%s must be from 0 to 1, not %.14g; divide by 255 or 100"):format(name, value))
  end
  return value
end

---@param alpha any
---@return any
local function read_alpha(alpha)
  return alpha == nil and 1 or operands.share(expect_channel(alpha, "the alpha"))
end

---@param red any
---@param green any
---@param blue any
---@param alpha any
---@return nb.ColorField
function making.rgb(red, green, blue, alpha)
  local channels =
    { expect_channel(red, "red"), expect_channel(green, "green"), expect_channel(blue, "blue") }
  return parts.join("srgb", tables.map(channels, operands.share), read_alpha(alpha))
end

---@param lightness any
---@param a any
---@param b any
---@param alpha any
---@return nb.ColorField
function making.oklab(lightness, a, b, alpha)
  local channels =
    { expect_channel(lightness, "the lightness"), parts.expect_number(a, "a"), parts.expect_number(b, "b") }
  return parts.join("oklab", channels, read_alpha(alpha))
end

---@param lightness any
---@param chroma any
---@param hue any
---@param alpha any
---@return nb.ColorField
function making.oklch(lightness, chroma, hue, alpha)
  chroma = operands.max(expect_channel(chroma, "the chroma"), 0)
  local angle = parts.expect_number(hue, "the hue") * (math.pi / 180)
  local library = type(angle) == "number" and math or angle
  return making.oklab(lightness, chroma * library.cos(angle), chroma * library.sin(angle), alpha)
end

---@param color any
---@return nb.ColorField
function making.color(color)
  local channels, alpha, space = parts.split(parts.expect_color(color, "the colour"))
  return parts.join(space, channels, alpha)
end

---@param color nb.ColorField
---@param alpha any
---@return nb.ColorField
function making.with_alpha(color, alpha)
  local channels, _, space = parts.split(color)
  return parts.join(space, channels, read_alpha(parts.expect_number(alpha, "the alpha")))
end

---@param field nb.Field
---@param range? number[]
---@return nb.Field # 0 at the first end of the range, and 1 at the second.
local function share_of_range(field, range)
  if range then
    if #range ~= 2 then support.fail "ramp: range must be { low, high }" end
    local low, high =
      arguments.expect(support.default_of(range[1]), "item 1 of range", "number"),
      arguments.expect(support.default_of(range[2]), "item 2 of range", "number")
    if low == high then support.fail(("the ends of the range must differ, but both are %g"):format(low)) end
    return (field - range[1]) / (range[2] + 0.0 - range[1])
  end
  local low, high = field:range()
  if high - low == math.huge then
    support.fail "this field has no bounds, so its ramp needs a range, such as { range = { -1, 1 } }"
  end
  return low < high and (field - low) / (high - low) or field * 0 + 0.5
end

---Each stop in turn is blended over all that came before, by a share that is 0 up to the last stop and 1 from this one.
---@param share nb.Field
---@param stops [number, nb.Color][]
---@param space nb.ColorSpace
---@return nb.ColorField
local function through_stops(share, stops, space)
  -- In units of one even gap, the stops of most ramps lie 1 apart, and need no division.
  local gaps = math.max(#stops - 1, 1)
  local place, is_void_kept = share:clamp(0, 1) * gaps, false
  local result, lows, highs, last, last_place = {}, {}, {}, nil, 0
  for index, stop in ipairs(stops) do
    local channels, alpha = parts.split(stop[2], space)
    local own, own_place = { channels[1], channels[2], channels[3], alpha }, stop[1] * gaps
    if math.abs(own_place - (index - 1)) < EVEN then own_place = index - 1 end
    local is_edge = own_place == last_place
    local t = is_edge and place:below(own_place)
      or ((place - last_place) / (own_place - last_place)):clamp(0, 1)
    for k, value in ipairs(own) do
      lows[k], highs[k] = math.min(lows[k] or value, value), math.max(highs[k] or value, value)
      if not last then
        result[k] = value
      elseif value ~= last[k] then
        result[k] = is_edge and t:select(result[k], value) or operands.mix(result[k], value, t)
        is_void_kept = is_void_kept or not is_edge and index == #stops
      end
    end
    last, last_place = own, own_place
  end
  for k = 1, 4 do
    result[k] = operands.min(operands.max(result[k], lows[k]), highs[k]) -- which rounding could pass
  end
  if not is_void_kept then result[1] = result[1] + place * 0 end
  return parts.join(space, { result[1], result[2], result[3] }, result[4])
end

---@param stops [number, nb.Color][]
---@return boolean
local function are_evenly_spaced(stops)
  for index, stop in ipairs(stops) do
    if math.abs(stop[1] * (#stops - 1) - (index - 1)) >= EVEN then return false end
  end
  return true
end

---Reads each channel from a grid of one row, which takes the same time however many stops it holds.
---@param share nb.Field
---@param stops [number, nb.Color][] Evenly spaced.
---@param space nb.ColorSpace
---@return nb.ColorField
local function through_table(share, stops, space)
  local rows, place, is_opaque = {}, share:clamp(0, 1), true
  for index, stop in ipairs(stops) do
    local channels, alpha = parts.split(stop[2], space)
    for k, value in ipairs { channels[1], channels[2], channels[3], alpha } do
      rows[k] = rows[k] or native.grid.new(#stops, 1)
      rows[k]:set(index - 1, 0, value)
    end
    is_opaque = is_opaque and alpha == 1
  end
  local function read(k)
    local stats = rows[k]:stats() -- rounding could pass its extremes
    return rows[k]:to_field():at(place, 0):clamp(stats.min, stats.max)
  end
  return parts.join(space, { read(1) + place * 0, read(2), read(3) }, is_opaque and 1 or read(4))
end

---Paints the land as a terrain's rules paint level ground.
---@param share nb.Field
---@param palette parts.Palette
---@param space? nb.ColorSpace
---@return nb.ColorField
local function through_palette(share, palette, space)
  local height, water, options = share * 2 - 1, palette.water, { space = space }
  local land = making.color(palette.rules[1].color)
  for _, rule in ipairs(palette.rules) do
    if rule.above and not rule.steeper then
      local cover = height:smoothstep(table.unpack(rule.above --[[@as number[] ]]))
        * select(4, native.color.channels(rule.color))
      land = land:mix(native.color.alpha(rule.color, 1), cover, options)
    end
  end
  local sea =
    making.color(water.color):mix(water.deep_color --[[@as string]], height:smoothstep(0, -0.3), options)
  return sea:mix(land, 1 - height:below(0), options)
end

---@param field nb.Field
---@param ramp any
---@param given? nb.RampOptions
---@return nb.ColorField
function making.ramp(field, ramp, given)
  local options = arguments.read(given, "ramp", RAMP_RULES)
  local palette = type(ramp) == "string" and require("noisebox.scenery.coloring").PALETTES[ramp]
  if palette then return through_palette(share_of_range(field, options.range), palette, options.space) end
  local stops = support.color_fields.stops(ramp)
  local through = #stops > MOST_BLENDED and are_evenly_spaced(stops) and through_table or through_stops
  return through(share_of_range(field, options.range), stops, options.space or "srgb")
end

---@param field nb.Field
---@param given? nb.CosinePalette
---@return nb.ColorField
function making.cosine_palette(field, given)
  local options = arguments.read(given, "cosine_palette", COSINE_RULES)
  local function term(name, k)
    local value = options[name]
    if type(value) ~= "table" then return value end
    if #value ~= 3 then
      support.fail(("%s must be one value, or three for red, green and blue, not %d"):format(name, #value))
    end
    return parts.expect_number(value[k], ("item %d of %s"):format(k, name))
  end
  local channels = {}
  for k = 1, 3 do
    local wave = ((field * term("frequency", k) + term("phase", k)) * (2 * math.pi)):cos()
    channels[k] = (wave * term("amplitude", k) + term("offset", k)):clamp(0, 1)
  end
  return parts.join("srgb", channels, 1)
end

return making
