-- What every format for textures does before it writes: settles how a texel is stored, and checks the samples.
local heights = require "noisebox.files.writing.heights"
local images = require "noisebox.files.writing.images"
local native = require "noisebox.native"
local ranges = require "noisebox.files.terrain.ranges"
local tags = require "noisebox.core.tags"
local support = native.support
local codecs = support.codecs

---A volume, cube map, grid or image, ready to be written.
---@class textures.Texture
---@field kind "volume"|"cubemap"|"flat"
---@field samples nb.Volume|nb.Cubemap A flat texture has one slice.
---@field size integer[] Width, height and depth, which is 1 but for a volume.
---@field texel codecs.Texel
---@field is_color boolean
---@field has_alpha boolean It has a fourth channel of its own.

local textures = {}

---@param thing any
---@param job files.Job
---@return nb.Volume|nb.Cubemap samples
---@return integer bits Those that suit it.
local function samples_of(thing, job)
  local kind = native.type(thing)
  if kind == "grid" then return support.volumes.join(false, thing), job.mask and 8 or 16 end
  if kind ~= "image" then return thing, thing:channel_count() == 1 and not job.mask and 16 or 8 end
  local is_data = support.volumes.holds_data(thing) or tags.get(thing, "recipe") ~= nil
  local image = images.prepared(thing, job)
  return support.volumes.join(not is_data, image:channels()), image:bits()
end

---@param thing any
---@param samples nb.Volume|nb.Cubemap
---@param job files.Job
---@return number[]
local function range_of(thing, samples, job)
  local count, is_color = samples:channel_count()
  if count == 1 then return heights.choose_range(thing, job, thing) end
  return job.range and not is_color and ranges.checked(job.range) or { 0, 1 }
end

---@param thing any
---@param samples nb.Volume|nb.Cubemap
---@param texel codecs.Texel
---@param job files.Job
local function check_values(thing, samples, texel, job)
  local stats, noun = samples:stats(), native.type(thing)
  if stats.voids > 0 and not (texel.is_float and job.voids) then
    local advice = texel.is_float and "which are saved only with voids = true"
      or "which levels cannot hold; save it with bits = 32 and voids = true"
    support.fail(("the %s has %d voids, %s"):format(noun, stats.voids, advice))
  elseif texel.is_float and texel.bits == 16 and math.max(-stats.min, stats.max) > 65504 then
    support.fail(("the %s goes beyond 65504, the most for a float of 16 bits; give bits = 32"):format(noun))
  elseif texel.range then
    heights.report_levels(job, texel.range, texel.range, codecs.count_outside(samples, texel.range))
  end
end

---@param thing any
---@param job files.Job
---@return textures.Texture texture With as many channels as the samples have, and colours in sRGB.
function textures.prepare(thing, job)
  local samples, usual_bits = samples_of(thing, job)
  local channels, is_color = samples:channel_count()
  local bits = job.bits or job.float and 32 or usual_bits
  if job.float and bits == 8 or job.float == false and bits == 32 then
    support.fail "levels have 8 or 16 bits, and floats 16 or 32"
  end
  local texel = { channels = channels, bits = bits, is_float = job.float or bits == 32 }
  texel.range = not texel.is_float and range_of(thing, samples, job) or nil
  check_values(thing, samples, texel, job)
  local kind, width, height, depth = native.type(thing), samples:size()
  return {
    kind = (kind == "volume" or kind == "cubemap") and kind or "flat",
    samples = samples,
    size = { width, height or width, depth or 1 },
    texel = texel,
    is_color = is_color,
    has_alpha = channels == 4,
  }
end

---The facts that a file's note or metadata keeps.
---@param texture textures.Texture
---@return table
function textures.facts(texture)
  local samples, size = texture.samples, texture.size
  local facts = { holds = texture.kind, width = size[1], height = size[2], range = texture.texel.range }
  facts.channels, facts.color = samples:channel_count()
  if texture.kind == "volume" then
    ---@cast samples nb.Volume
    facts.depth, facts.tiling = size[3], { support.volumes.tiling(samples) }
    facts.from, facts.to = samples:extent()
  end
  return facts
end

---Makes the `write` of a format that is loaded straight into a graphics card. Those have no formats of three channels,
---and decode sRGB only from 8 bits, so colours with more are stored as linear light. The largest level is first.
---@param write fun(texture: textures.Texture, levels: (nb.Volume|nb.Cubemap)[], job: files.Job)
---@return table<files.Kind, files.Writer>
function textures.for_graphics_cards(write)
  local function writer(thing, job)
    local texture = textures.prepare(thing, job)
    local texel, levels = texture.texel, { texture.samples }
    texel.channels = texel.channels == 3 and 4 or texel.channels
    texel.to_linear = texture.is_color and texel.bits > 8
    while job.mipmaps ~= false and math.max(table.unpack(texture.size)) >> #levels > 0 do
      levels[#levels + 1] = codecs.next_mipmap(levels[#levels])
    end
    write(texture, levels, job)
    require("noisebox.files.engines.textures").explain(texture, job)
  end
  return { volume = writer, cubemap = writer, grid = writer, image = writer }
end

return textures
