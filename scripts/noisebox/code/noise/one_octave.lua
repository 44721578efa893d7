-- Calls one octave of any kind, through a function that noises with the same options share.
local e = require "noisebox.code.tracing.expression"
local kinds = require "noisebox.code.noise.kinds"
local naming = require "noisebox.code.noise.naming"
local tables = require "noisebox.core.tables"
local trace = require "noisebox.code.tracing.trace"

---Defines a function of a site, which every noise of the same kind and options shares, and calls it.
---@param site code.Site
---@param definition { name: string, about: string, outs: string[]?, body: fun(site: code.Site): ... } The name and the
---words about it have a "%s" for the kind.
---@return code.Expression ...
local function call_at(site, definition)
  local noise, dimensions = site.noise, site.dimensions
  local parameters, arguments = { "lattice:uint" }, { site.lattice }
  for _, part in ipairs {
    { "cell_%s:uint", site.cells },
    { "%s", site.fractions },
    { "period_%s:uint", site.periods },
  } do
    for axis = 1, dimensions do
      parameters[#parameters + 1] = part[2][axis] and part[1]:format(e.AXES[axis])
      arguments[#arguments + 1] = part[2][axis]
    end
  end
  local kind = kinds[noise.kind]
  local name = definition.name:format(("%s_%dd"):format(noise.kind, dimensions))
  local exact = tables.map(kind.options, function(option)
    return noise.formulas[option] and tostring(noise) or ("%q"):format(noise[option])
  end)
  local is_quick = noise.is_quick and not site.has_slopes
  exact[#exact + 1] = is_quick and "quick" or nil
  local fn = trace.define {
    name = name,
    key = table.concat({ name, tostring(noise.store), table.concat(parameters), table.concat(exact) }, " "),
    about = definition.about:format(
      kind.title .. " noise" .. naming.unusual(noise, kind.options):gsub("^, (.*)", " (%1)")
    ),
    parameters = parameters,
    outs = definition.outs,
    outs_name = "slopes",
    body = function(first, ...)
      local own = tables.merged(site, { lattice = first, periods = {}, is_quick = is_quick })
      local given = { ... }
      own.cells, own.fractions =
        { table.unpack(given, 1, dimensions) }, { table.unpack(given, dimensions + 1, 2 * dimensions) }
      for axis = 1, dimensions do
        own.periods[axis] = site.periods[axis] and table.remove(given, 2 * dimensions + 1)
      end
      own.may_loop = trace.language().vectorizes and not next(own.periods)
      return definition.body(own)
    end,
  }
  return trace.call(fn, arguments, { "value", together = "octave_slopes" } --[[@as table]])
end

---@param site code.Site
---@return code.Expression value
---@return code.Expression ... The slopes, if the site has them.
return function(site)
  return call_at(site, {
    name = site.has_slopes and "%s_slopes" or "%s",
    about = "One octave of %s"
      .. (site.has_slopes and " and its slopes" or "")
      .. ", at a place from 0 to 1 in a cell.",
    outs = site.outs,
    body = function(own)
      local value, slopes = kinds[own.noise.kind].octave(own)
      return value, table.unpack(slopes)
    end,
  })
end
