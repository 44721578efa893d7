-- What helps someone write in an editor: completion, help, numbers that can be dragged, and colours that can be picked.

local Analysis = require "app.workbench.assist.analysis"
local colors = require "app.workbench.assist.colors"
local help = require "app.workbench.assist.help"
local numbers = require "app.workbench.assist.numbers"
local suggestions = require "app.workbench.assist.suggestions"

local assist = {}

---What an editor's text is part of, if it belongs to the open sketch.
---@class assist.Context
---@field params? fun(): nb.Param[]? Those of the sketch as it last ran.
---@field is_sketch? boolean The text is the sketch's own file, so its numbers can become sliders.

---Makes the add-ons for one editor.
---@param context? assist.Context
---@return editor.Addon[]
function assist.addons(context)
  local analysis = Analysis.new(context or {})
  local list = suggestions(analysis)
  return { list, help(analysis, list), numbers(analysis), colors() }
end

return assist
