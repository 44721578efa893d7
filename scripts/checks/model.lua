-- The four model checks, on the Perlin noise that the gallery is made of.
local nb = require "noisebox"

nb.model_checks()
