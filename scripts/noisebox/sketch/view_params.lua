-- The parameters of the views in noisebox/show. Like the camera's, every sketch has them.
--
-- The panel lists only those that the last frame asked for, in its `controls`.
local arguments = require "noisebox.core.arguments"
local parameters = require "noisebox.sketch.parameters"

local view_params = {}

---@type nb.Param[]
view_params.PARAMS = {
  parameters.choice("view_as", "map", {
    "map",
    "smooth",
    "blocks",
    label = "Show as",
    help = "A 3D field as a flat slice, or as the solid where it is below the level",
  }),
  parameters.number("view_level", 0, { label = "Level", help = "The field's value on the solid's surface" }),
  parameters.number(
    "view_cut",
    0,
    { 0, 1, step = 0.005, label = "Cut", help = "The share of the box that is cut away" }
  ),
  parameters.number(
    "view_slice",
    0.5,
    { 0, 1, label = "Slice", help = "How far through the volume the slice lies, from its first to its last" }
  ),
  parameters.choice(
    "view_across",
    "z",
    { "x", "y", "z", label = "Cut across", help = "The axis that the cut is square to" }
  ),
  parameters.number(
    "view_box",
    4,
    { 1e-6, 1e9, label = "Box", help = "The side of the box, which is centred on the origin" }
  ),
  parameters.choice(
    "view_samples",
    128,
    { 32, 64, 128, 256, draft = 32, label = "Samples", help = "Along each side of the box" }
  ),
}

local by_name = {}
for _, declared in ipairs(view_params.PARAMS) do
  declared.group, declared.hidden, declared.is_view = "View", true, true
  by_name[declared.name] = declared
end

---Reads one from a sketch's parameters, or from any table that `show.draw` was given.
---@param p table
---@param name string
---@return any
function view_params.get(p, name)
  local declared = by_name[name]
  local rule = { choices = declared.choices, default = declared.default }
  if not declared.choices then
    rule.type, rule.min, rule.max = "number", declared.min, declared.max
  end
  return arguments.expect(p[name], name, rule)
end

---Whether a 3D field is shown as a solid. A sketch may have a `view_as` of its own, which means something else.
---@param p table
---@return boolean
function view_params.asks_for_solid(p)
  return p.view_as == "smooth" or p.view_as == "blocks"
end

return view_params
