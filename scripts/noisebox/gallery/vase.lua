-- The vase, and the marble that it is painted with.
local expect = require("noisebox.core.arguments").expect
local native = require "noisebox.native"
local read = require("noisebox.core.arguments").read
local stones = require "noisebox.gallery.stones"

---@class nb.parts
local parts = {}

---@class nb.MarbleOptions
---@field seed? nb.Seed Default 0.
---@field bands? number Veins from the foot to the lip. To tile in y, it must be whole. Default 4.
---@field turbulence? number How far the noise pushes the bands. Default 2.
---@field octaves? integer Default 5.
---@field persistence? number Each octave's height over the last one's. Default 0.5.
---@field fade? "quintic"|"smoothstep"|"linear" Default "quintic".
---@field cells? integer Of the first octave's lattice, across the unit square. Default 4.
---@field wrap? "around"|"both"|"none" Where the lattice wraps: in x, in x and y, or nowhere. Default "around".
---@field next_seed? nb.Seed What `morph` leads to.
---@field morph? number From 0, all `seed`, to 1, all `next_seed`. Default 0.

local MARBLE = {
  seed = { type = "number|string", default = 0 },
  bands = { type = "number", default = 4, min = 0, max = 1000 },
  turbulence = { type = "number", default = 2, min = 0, max = 1000 },
  octaves = { type = "integer", default = 5, min = 1, max = 16 },
  persistence = { type = "number", default = 0.5, min = 0, max = 2 },
  fade = { type = "string", default = "quintic", choices = { "quintic", "smoothstep", "linear" } },
  cells = { type = "integer", default = 4, min = 1, max = 256 },
  wrap = { type = "string", default = "around", choices = { "around", "both", "none" } },
  next_seed = { type = "number|string", default = 1 },
  morph = { type = "number", default = 0, min = 0, max = 1 },
}

---Marble over the unit square, from -1 in the veins to 1: sin(2 pi (y bands + turbulence T)), where T sums the
---octaves' absolute values and is not normalised. x runs round the vase and y up it.
---@param options? nb.MarbleOptions
---@return nb.Field
function parts.marble(options)
  local o = read(options, "parts.marble", MARBLE)
  local sum, amplitude = native.field.constant(0), 1
  for k = 0, o.octaves - 1 do
    local cells = o.cells << k
    local period = { o.wrap ~= "none" and cells or 0, o.wrap == "both" and cells or 0 }
    local function perlin(seed)
      return native.noise.perlin { seed = seed, frequency = cells, period = period, fade = o.fade }
    end
    local octave = o.morph > 0 and perlin(o.seed):morph(perlin(o.next_seed), o.morph) or perlin(o.seed)
    sum, amplitude = sum + amplitude * octave:abs(), amplitude * o.persistence
  end
  return (2 * math.pi * (native.field.y * o.bands + o.turbulence * sum)):sin()
end

---@class nb.StoneOptions
---@field stone? "carrara"|"verde"|"nero"|"rosso"|"onyx"|"lapis" Default "carrara".
---@field size? integer The image's side, if it is made from a field. Default 512.

local STONE = {
  stone = { type = "string", default = "carrara", choices = stones.NAMES },
  size = { type = "integer", default = 512, min = 2, max = 16385 },
}

---Colours marble as a kind of stone. A field is sampled over the unit square, with y running up the image.
---@param marble nb.Field|nb.Grid From -1 to 1.
---@param options? nb.StoneOptions
---@return nb.Image
function parts.stone(marble, options)
  local o = read(options, "parts.stone", STONE)
  if native.type(expect(marble, "the marble", "field|grid")) == "field" then
    marble = marble:sample { size = o.size, from = { 0, 1 }, to = { 1, 0 }, endpoint = false }
  end
  return marble:image { ramp = stones.RAMPS[o.stone], range = { -1, 1 } }
end

-- Up the outside, over the lip, down the inside. The marble covers it as far as light reaches, to the throat.
-- stylua: ignore
local PROFILE = {
  { 0, 0 }, { 0.165, 0 }, { 0.165, 0 }, { 0.172, 0.02 }, { 0.15, 0.05 },
  { 0.122, 0.1 }, { 0.15, 0.19 }, { 0.255, 0.38 }, { 0.335, 0.58 }, { 0.335, 0.72 },
  { 0.25, 0.85 }, { 0.135, 0.95 }, { 0.112, 1.04 }, { 0.145, 1.13 }, { 0.195, 1.185 },
  { 0.198, 1.207 }, { 0.175, 1.21 }, { 0.122, 1.145 }, { 0.088, 1.04 }, { 0.11, 0.935 },
}
local HOLLOW = { PROFILE[#PROFILE], { 0.305, 0.71 }, { 0.305, 0.58 }, { 0.1, 0.16 }, { 0, 0.14 } }
local SEGMENTS = 64

local shell = native.mesh.lathe(PROFILE, { segments = SEGMENTS, smooth = 4, occlusion = true })
local hollow = native.mesh.lathe(HOLLOW, { segments = SEGMENTS })

---A polished vase that stands on the origin, 1.2 units tall.
---@param texture? nb.Image|nb.ColorField|nb.Field|nb.Grid Colours, or marble for `parts.stone`, which is the default.
---@return nb.Part
function parts.vase(texture)
  if native.type(texture) ~= "image" and native.type(texture) ~= "color field" then
    texture = parts.stone(texture or parts.marble() --[[@as nb.Field]])
  end
  return {
    kind = "vase",
    objects = {
      { name = "vase", mesh = shell, material = { texture = texture, wrap = "around", gloss = 0.85 } },
      { name = "inside of the vase", mesh = hollow, material = { color = "#686664", casts_shadow = false } },
    },
  }
end

return parts
