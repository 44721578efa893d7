-- A whole page for shadertoy.com: the GLSL, and a mainImage that drifts across the field.
local anchored = require "noisebox.code.noise.anchored"
local glsl = require "noisebox.code.languages.glsl"
local layout = require "noisebox.code.writing.shader_layout"
local shader = require "noisebox.code.languages.shader"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

local CELLS_IN_VIEW = 6

local MAIN = [[
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    const float VIEW_HEIGHT = $height;  // in the field's units
    float drift = $drift;
    vec2 place = (fragCoord - 0.5 * iResolution.xy) / iResolution.y;
    place = VIEW_HEIGHT * vec2(place.x + drift, -place.y)$centre;  // y runs down, as in noisebox's pictures
    $show
}]]

local POINTS = { [2] = "place", [3] = "vec3(place, 0.25 * VIEW_HEIGHT * drift)" }
POINTS[4] = "vec4(place, 0.25 * VIEW_HEIGHT * drift, 0.0)"

---@param w code.Writer
---@param file code.File
---@return string
local function showing(w, file)
  local call, range = ("%s(%s)"):format(w.field, POINTS[file.program.dimensions]), file.program.range
  if file.value.lanes == 3 then return ("fragColor = vec4(%s, 1.0);"):format(call) end
  if not range then
    return ("vec4 shown = %s;\n    fragColor = vec4(shown.rgb * shown.a, 1.0);"):format(call)
  end
  local width = range[2] - range[1]
  local grey = width > 0 and width < 1e30 and "($1 - $2_LOW) / ($2_HIGH - $2_LOW)"
    or "0.5 + atan($1) / 3.14159"
  return ("float grey = %s;\n    fragColor = vec4(vec3(grey), 1.0);"):format(
    text.filled(grey, { call, w.field:upper() })
  )
end

---@param w code.Writer
---@param file code.File
local function write_main(w, file)
  local cell, grid = anchored.precision().cell, nil
  for _, step in ipairs(file.program.steps) do
    grid = grid or (step.op == "surface" or step.op == "volume") and step.data
  end
  local height = tonumber(("%.2g"):format(CELLS_IN_VIEW * (cell or 1))) --[[@as number]]
  local centre = ""
  if grid and not cell then
    local x, y = grid[1], grid[2]
    height = math.max(math.abs(y.spacing) * y.count, math.abs(x.spacing) * x.count / 2)
    local middle = tables.map({ x, y }, function(axis)
      return layout.real(axis.from + axis.spacing * (axis.count - 1) / 2)
    end)
    centre = (" + vec2(%s)"):format(table.concat(middle, ", "))
  end
  -- A field with a middle is swung across, so that it stays in view.
  local drift = anchored.precision().point.is_used and "0.2 * sin(0.1 * iTime)" or "0.02 * iTime"
  w:verbatim(
    text.filled(
      MAIN,
      { height = layout.real(height), drift = drift, centre = centre, show = showing(w, file) }
    )
  )
end

local function write_file(w, file)
  for _, input in ipairs(file.settings and file.settings.inputs or {}) do
    if input.texture then
      support.fail(
        ("a Shadertoy page cannot be given %s; use at most 4096, or export GLSL"):format(input.about)
      )
    end
  end
  layout.file(w, file)
end

return shader.language {
  how = "Paste all of this into a new shader at shadertoy.com.",
  preamble = glsl.preamble,
  reserved = table.concat(tables.names(glsl.reserved), " ")
    .. [[
    VIEW_HEIGHT drift fragColor fragCoord grey iChannel0 iDate iFrame iMouse iResolution iTime iTimeDelta place shown
  ]],
  uniforms = function(w, inputs)
    w:comment "The inputs. Change them here."
    for _, input in ipairs(inputs) do
      layout.constant(w, input.identifier, input.default)
    end
  end,
  file = write_file,
  ending = write_main,
}
