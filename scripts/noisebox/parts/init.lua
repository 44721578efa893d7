-- The parts of the gallery's scene, gathered from this folder's files into nb.parts.

---@class nb.parts
local parts = {}

for _, file in ipairs { "terrain", "layers", "plinth", "vase", "scene", "params", "landscape", "exhibit" } do
  for name, part in pairs(require("noisebox.parts." .. file)) do
    parts[name] = part
  end
end

return parts
