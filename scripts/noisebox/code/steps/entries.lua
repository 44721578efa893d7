-- The public functions of a file, and all that they need.
local Far = require "noisebox.code.steps.far"
local e = require "noisebox.code.tracing.expression"
local evaluate = require "noisebox.code.steps.evaluate"
local fill = require "noisebox.code.fill"
local find_leeway = require "noisebox.code.steps.leeway"
local lattice = require "noisebox.code.noise.lattice"
local settings = require "noisebox.code.steps.settings"
local sum = require "noisebox.code.noise.sum"
local tables = require "noisebox.core.tables"
local trace = require "noisebox.code.tracing.trace"

---@class code.File
---@field name? string With its extension, if it is being saved.
---@field program code.Program
---@field value code.Function For a colour it has no result, and its outs are the channels. A shader's takes an origin
---first, and gives a colour as a vector.
---@field gradient? code.Function Gives the value, and its outs are the slopes.
---@field fill? code.Function
---@field settings? code.Settings
---@field entries code.Function[] Those of the above that there are.
---@field functions code.Function[] Each after those that it calls.
---@field tables code.Array[] The constant ones.

local CHANNELS = { "red", "green", "blue", "alpha" }

---@param fn code.Function
---@param file code.File
---@param seen table<table, true>
local function gather(fn, file, seen)
  seen[fn] = true
  for i = #fn.needs, 1, -1 do
    local needed = fn.needs[i]
    if not needed.place and not seen[needed] then
      gather(needed --[[@as code.Function]], file, seen)
    end
    if needed.place == "constant" and not seen[needed] then table.insert(file.tables, needed) end
    seen[needed] = true
  end
  table.insert(file.functions, fn)
end

---@param program code.Program
---@param file code.File
local function define_for_shaders(program, file)
  local function define(role, about, results, outs)
    return trace.define {
      name = role,
      role = role,
      about = about,
      parameters = { "origin:int" .. program.dimensions, table.unpack(e.AXES, 1, program.dimensions) },
      outs = outs,
      outs_name = "gradient",
      body = function(origin, ...)
        local far = Far.new(origin, { ... })
        local values = evaluate(program, results, far.point, nil, far)
        if outs then return table.unpack(values) end
        return e.vector(values)
      end,
    }
  end
  local what = program.values[2] and "colour" or "value"
  file.value =
    define("far", ("The %s at origin + p, which is not rounded to a float."):format(what), program.values)
  file.gradient = program.slopes
    and define(
      "far_gradient",
      "The value at origin + p, and its exact slope along each axis.",
      tables.append({ program.values[1] }, program.slopes),
      sum.slope_names(program.dimensions)
    )
end

---@param program code.Program
---@param file code.File
local function define(program, file)
  local axes, is_color = { table.unpack(e.AXES, 1, program.dimensions) }, program.values[2] ~= nil
  file.value = trace.define {
    name = "value",
    role = "value",
    about = is_color and "The colour at a point, in sRGB from 0 to 1." or "The value at a point.",
    parameters = axes,
    outs = is_color and { table.unpack(CHANNELS, 1, #program.values) } or nil,
    outs_name = "color",
    body = function(...)
      local values = evaluate(program, program.values, { ... })
      if is_color then return false, table.unpack(values) end
      return values[1]
    end,
  }
  file.gradient = program.slopes
    and trace.define {
      name = "gradient",
      role = "gradient",
      about = "The value at a point, and its exact slope along each axis.",
      parameters = axes,
      outs = sum.slope_names(program.dimensions),
      outs_name = "gradient",
      body = function(...)
        return table.unpack(evaluate(program, tables.append({ program.values[1] }, program.slopes), { ... }))
      end,
    }
  file.fill = fill(program, file.value)
end

---@param program code.Program
---@param language code.Language
---@return code.File
return function(program, language)
  trace.start(language)
  lattice.lay_out(program.noises)
  if language.spellings.fused then find_leeway(program) end
  for _, noise in ipairs(program.noises) do
    noise.formulas = {}
    for option, formula in pairs(noise.tuned or {}) do
      noise.formulas[option] = function()
        return evaluate(formula, formula.values, {})[1]
      end
    end
  end
  local file = { program = program, entries = {}, functions = {}, tables = {} }
  local define_entries = language.has_floats and define_for_shaders or define
  define_entries(program, file)
  file.settings = settings.finish()
  for _, fn in ipairs {
    file.settings and file.settings.setup or false,
    file.value,
    file.gradient or false,
    file.fill or false,
  } do
    file.entries[#file.entries + 1] = fn or nil
  end
  local seen = {}
  for _, fn in ipairs(file.entries) do
    if not seen[fn] then gather(fn, file, seen) end
  end
  return file
end
