-- The gallery's parameters, which a lesson can take as they are or with other defaults.
local coloring = require "noisebox.scenery.coloring"
local expect = require("noisebox.core.arguments").expect
local flat = require("noisebox.core.arguments").flat
local parameters = require "noisebox.sketch.parameters"
local stones = require "noisebox.gallery.stones"

---@class nb.parts
local parts = {}

-- Each row is a kind, a name, a default, the help, and more options.
-- stylua: ignore
local GROUPS = {
  { "View", {
    { "choice", "view", "gallery", "What to look at", choices = { "gallery", "terrain", "map", "vase", "marble" } },
  } },
  { "Noise settings", {
    { "seed", "seed", 7, "Chooses the world: the same seed always gives the same one" },
    { "number", "scale", 3, "Lattice cells across the terrain: larger is denser", min = 0.5, max = 32, step = 0.1 },
    { "integer", "octaves", 6, "How many ever finer copies of the noise are added up", min = 1, max = 12 },
    { "number", "persistence", 0.5, "Each octave's height over the last one's", min = 0, max = 1, step = 0.01 },
    { "number", "lacunarity", 2, "Each octave's frequency over the last one's", min = 1, max = 4, step = 0.01 },
    { "number", "height", 0.74, "How tall a value of 1 stands; the terrain is 2 wide", min = 0, max = 2, step = 0.01 },
    { "number", "water_level", -0.04, "The value at which the water lies", min = -1, max = 1, step = 0.01 },
    { "choice", "fade", "quintic", "The curve that blends a cell's corners",
      choices = { "quintic", "smoothstep", "linear" } },
  } },
  { "Layers", {
    { "toggle", "terrain", true, "The surface" },
    { "toggle", "water", true, "A flat plane at the water level" },
    { "toggle", "skirt", true, "The walls round the terrain, like a cut through the ground" },
    { "toggle", "plinth", true, "What the terrain and the vase stand on" },
    { "toggle", "vase", true, "Marble from the same seed" },
    { "toggle", "lattice", false, "The first octave's cells, with the gradient at each corner" },
    { "toggle", "zero_contour", false, "Where the value is 0" },
    { "toggle", "contours", false, "Lines of equal height" },
    { "toggle", "wireframe", false, "The triangles' edges" },
    { "choice", "color_by", "palette", "Curvature is red on crests and blue in hollows",
      choices = coloring.MODES, label = "Colour by" },
  } },
  { "Quality", {
    { "choice", "quality", "normal", "A grid of 65, 129 or 257 samples a side",
      choices = { "low", "normal", "high" }, draft = "low" },
    { "integer", "resolution", 0, "Samples a side; 0 follows the quality", min = 0, max = 16385, hidden = true },
  } },
  { "Marble", {
    { "number", "bands", 5, "Veins from the foot to the throat", min = 0, max = 16, step = 0.5 },
    { "number", "turbulence", 2.6, "How far the noise pushes the bands", min = 0, max = 8, step = 0.05 },
    { "choice", "stone", "carrara", "The marble's colours", choices = stones.NAMES },
  } },
  { "Landscape", {
    { "choice", "shape", "plain", "Folds each octave at zero, into ridges or billows",
      choices = { "plain", "ridged", "billowy" } },
    { "number", "terraces", 0, "The height of the steps that are cut into the sum", min = 0, max = 0.3, step = 0.01 },
    { "choice", "palette", "temperate", "The rules that colour the land", choices = coloring.PALETTE_NAMES },
    { "file", "plinth_file", nil, "An OBJ file to stand the terrain on" },
  } },
  { "Playback", {
    { "choice", "animate", "off", "Goes from seed to seed", choices = { "off", "jump", "morph" } },
    { "toggle", "drift", false, "Moves the window across the field" },
    { "toggle", "turntable", false, "Circles round the scene" },
  } },
}

local NAMES = {}
for _, group in ipairs(GROUPS) do
  table.insert(NAMES, group[1])
  for _, row in ipairs(group[2]) do
    table.insert(NAMES, row[2])
  end
end

---Declares all the parameters that `parts.landscape` reads. List parameters or groups by name to keep the others off
---the panel; list declarations to add your own; give a name a value to change its default:
---`parts.params { "seed", "Layers", nb.param.toggle("mine", true), octaves = 1 }`.
---@param wanted? table
---@return table[] params
function parts.params(wanted)
  wanted =
    flat(expect(wanted, "what parts.params is given", { type = "table", default = {} }), "parts.params")
  local params, listed = {}, {}
  for key in pairs(wanted) do
    if math.type(key) ~= "integer" then expect(key, "a name given to parts.params", { choices = NAMES }) end
  end
  for _, item in ipairs(wanted) do
    if type(item) == "table" then
      table.insert(params, item)
    else
      expect(item, "a name given to parts.params", { choices = NAMES })
      listed[item] = true
    end
  end
  for _, group in ipairs(GROUPS) do
    for _, row in ipairs(group[2]) do
      local kind, name, default, help = table.unpack(row, 1, 4)
      if wanted[name] ~= nil then default = wanted[name] end
      local on_panel = listed[name] or not row.hidden and (listed[group[1]] or next(listed) == nil)
      params[#params + 1] = parameters[kind](name, default, {
        min = row.min,
        max = row.max,
        step = row.step,
        choices = row.choices,
        draft = row.draft,
        label = row.label,
        help = help,
        group = group[1],
        hidden = not on_panel,
      })
    end
  end
  return params
end

return parts
