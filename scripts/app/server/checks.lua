-- Runs a step's check and a model's checks for the workbench.
local check = require "noisebox.check"
local tables = require "noisebox.core.tables"

---@class app.Figure
---@field label string
---@field text string
---@field is_number boolean
---@field bound? string
---@field zero_to? integer
---@field ok? boolean

---@class app.CheckResult
---@field ok boolean
---@field message? string
---@field figures app.Figure[]

local answers = {}

---@param player Player
---@param body function
---@param ... any
---@return app.CheckResult
local function survey(player, body, ...)
  local result = player:call(check.survey, body, ...)
  local figures = tables.map(result.figures, function(figure)
    local is_number = type(figure.value) == "number"
    return {
      label = figure.label,
      text = figure.text,
      is_number = is_number,
      bound = figure.bound,
      zero_to = figure.zero_to,
      ok = figure.ok,
    }
  end)
  return { ok = result.ok, message = result.message, figures = figures }
end

---@param server app.Server
---@return app.CheckResult
function answers.measure(server)
  local player = server.player
  return survey(player, player.sketch.steps[player.step].check, player:model())
end

---@param server app.Server
---@return string[] names
function answers.list_checks(server)
  server.model_checks = server.view.parts.checks and server.player:call(server.view.parts.checks) or {}
  return tables.map(server.model_checks, function(case)
    return tostring(case.name)
  end)
end

---@param server app.Server
---@param request { number: integer }
---@return app.CheckResult
function answers.run_check(server, request)
  return survey(server.player, server.model_checks[request.number].body)
end

return answers
