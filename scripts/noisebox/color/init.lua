-- The public functions and methods for colour. Each loads its module at its first call, which keeps start-up quick.
local from = require "noisebox.core.deferred"
local support = require("noisebox.native").support

local color = {}

local BLENDING, CHANNELS = "noisebox.color.blending", "noisebox.color.channels"
local MAKING, READING = "noisebox.color.making", "noisebox.color.reading"

---By the name of the table that they are added to.
color.FUNCTIONS = {
  field = {
    rgb = from(MAKING, "rgb"),
    oklab = from(MAKING, "oklab"),
    oklch = from(MAKING, "oklch"),
    color = from(MAKING, "color"),
  },
  image = { channels = from(CHANNELS, "pack") },
}

---By the name of the class that they are added to.
color.METHODS = {
  field = { ramp = from(MAKING, "ramp"), cosine_palette = from(MAKING, "cosine_palette") },
  image = { channels = from(CHANNELS, "unpack") },
  ["color field"] = {
    mix = from(BLENDING, "mix"),
    over = from(BLENDING, "over"),
    with_alpha = from(MAKING, "with_alpha"),
    channels = from(READING, "channels"),
    gradient = from(READING, "gradient"),
    range = from(READING, "range"),
    sample = from(READING, "sample"),
  },
}

support.color_fields.set_blending(function(name, ...)
  return require(BLENDING)[name](...)
end)

return color
