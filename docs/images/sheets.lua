-- Draws the manual's sheets of presets and examples.
local nb = require "noisebox"

local gallery, presets, examples = nb.load "gallery", {}, {}
for i, preset in ipairs(gallery.presets) do
  presets[i] = { gallery:render({}, { preset = preset.name, size = { 580, 352 } }), label = preset.title }
end
nb.contact_sheet(presets, { size = { 290, 176 } }):save "presets.png"

for i, name in ipairs {
  "island",
  "caves",
  "planet",
  "material",
  "clouds",
  "ink",
  "print",
  "plotter",
  "curl-loop",
} do
  examples[i] = { nb.load(name):render({}, { size = { 432, 270 } }), label = name }
end
nb.contact_sheet(examples, { size = { 432, 270 } }):save "examples.png"
