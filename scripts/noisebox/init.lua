-- What require "noisebox" gives: the C bindings, and the library written on them.
local arguments = require "noisebox.core.arguments"
local caching = require "noisebox.sketch.caching"
local camera = require "noisebox.sketch.camera"
local check = require "noisebox.check"
local color = require "noisebox.color"
local encoding = require "noisebox.core.encoding"
local files = require "noisebox.files"
local load_sketch = require "noisebox.sketch.loaded"
local native = require "noisebox.native"
local numbers = require "noisebox.core.numbers"
local presets = require "noisebox.sketch.presets"
local publish = require "noisebox.core.publish"
local sketch = require "noisebox.sketch.sketch"
local tables = require "noisebox.core.tables"
local volumes = require "noisebox.volume"
local support = native.support

---@class nb: nb.native
---@field figure nb.figure
---@field measure nb.measure
---@field param nb.param
---@field parts nb.parts
---@field plot nb.plot
---@field show nb.show
---@field ui nb.ui
---@field model_checks nb.model_checks
local nb = tables.merged(native)
nb.support = nil

-- The functions for files are described in scripts/types/formats.lua, beside the bindings that they go with.
nb.save = files.save
nb.contact_sheet = function(cells, options)
  return require("noisebox.show.contact_sheet").draw(cells, options)
end

for _, part in ipairs { files, color, volumes } do
  for name, functions in pairs(part.FUNCTIONS) do
    nb[name] = tables.merged(nb[name], functions)
  end
  for class, methods in pairs(part.METHODS) do
    for name, method in pairs(methods) do
      support.add_method(class, name, method)
    end
  end
end

local MODULES = {
  figure = "noisebox.figure",
  measure = "noisebox.check.measure",
  model_checks = "noisebox.check.model_checks",
  param = "noisebox.sketch.parameters",
  parts = "noisebox.gallery.parts",
  plot = "noisebox.plot",
  show = "noisebox.show",
  ui = "noisebox.ui",
}

---Makes a sketch, for a script to return: parameters, and how to build and draw from them.
---@param options nb.SketchOptions
---@return nb.Sketch
function nb.sketch(options)
  return sketch.new(options)
end

---Gives a function that runs `body` again only when a parameter that it read through `p`, or another argument, has
---changed. A plain table counts as changed when one of its own items has; a grid or image, when it is another one.
---@generic F: function
---@param body F
---@return F
function nb.cached(body)
  return caching.cached(body)
end

---Loads a folder of preset files, for a sketch's `presets`.
---@param folder string Beside the script.
---@return nb.Preset[]
function nb.presets(folder)
  local path = support.find(arguments.expect(folder, "the folder", "string"))
  support.list(path) -- says why, if it cannot be read
  return presets.load_folder(path)
end

---Moves a camera as the user has, by the `camera_` parameters. A scene that is returned gets this by itself; one drawn
---with `canvas:scene` needs it.
---@param own nb.Camera?
---@param p table The parameters.
---@return nb.Camera
function nb.orbit(own, p)
  return camera.orbit(own, p)
end

---A straight blend: `from` where t is 0, and `to` where it is 1. Nothing is clamped. A field's `mix` is the same.
---@generic T: number|nb.Field|nb.Grid
---@param from T
---@param to T|number
---@param t T|number
---@return T
function nb.lerp(from, to, t)
  return numbers.lerp(from, to, t)
end

---Stretches a value so that one interval lands on another. Nothing is clamped. A field's `remap` is the same.
---@generic T: number|nb.Field|nb.Grid
---@param value T
---@param from_low number
---@param from_high number
---@param to_low number
---@param to_high number
---@param ... nil The argument with which p5.js's `map` clamps is refused.
---@return T
function nb.remap(value, from_low, from_high, to_low, to_high, ...)
  return numbers.remap(value, from_low, from_high, to_low, to_high, ...)
end

---Declares a check, for `noisebox check` to run.
---@param name string
---@param body fun(t: nb.Tester)
function nb.check(name, body)
  check.register(name, body)
end

---Loads another script's sketch, without its checks.
---@param target string A file beside the script, or a bundled name such as "gallery".
---@return nb.Loaded
function nb.load(target)
  return load_sketch(target)
end

---Gives a value as JSON, for `nb.write`. Keys are sorted, an empty table is a list, and NaN and infinity are null.
---@param value any
---@return string
function nb.json(value)
  return encoding.json(value)
end

---Writes rows as CSV text, for `nb.write`. Text that a spreadsheet would run as a formula gets a leading apostrophe.
---@param rows table[] Each a list of cells, or a table of them by column name.
---@param columns? string[] The header; by default the rows' own names, sorted.
---@return string
function nb.csv(rows, columns)
  return encoding.csv(rows, columns)
end

return publish(nb, "nb", MODULES)
