-- The function that fills a grid.
local e = require "noisebox.code.tracing.expression"
local tables = require "noisebox.core.tables"
local trace = require "noisebox.code.tracing.trace"

---@param program code.Program
---@param value code.Function
---@return code.Function
return function(program, value)
  local parameters =
    { "values:array", "width:int", "height:int", table.unpack(e.AXES, 1, program.dimensions) }
  return trace.define {
    name = "fill",
    role = "fill",
    about = "Fills a grid row by row. The sample in column i of row j lies at x + i * step_x, y + j * step_y.",
    parameters = tables.append(parameters, { "step_x", "step_y" }),
    body = function(values, width, height, ...)
      local corner = { ... }
      local step_y, step_x = table.remove(corner), table.remove(corner)
      trace.count("j", 0, height, function(j)
        trace.count("i", 0, width, function(i)
          local point = { table.unpack(corner) }
          point[1], point[2] =
            point[1] + e.convert(i, "real") * step_x, point[2] + e.convert(j, "real") * step_y
          local channels = { trace.call(value, point) }
          local index = j * width + i
          index = channels[2] and trace.let("at", index * #channels) or index
          for k, channel in ipairs(channels) do
            trace.set(trace.read(values, index + (k - 1)), channel)
          end
        end)
      end)
    end,
  }
end
