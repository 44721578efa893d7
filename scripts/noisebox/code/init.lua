-- A field as source code: one file with no dependencies. docs/architecture.md explains the parts.
local Writer = require "noisebox.code.writing.writer"
local arguments = require "noisebox.core.arguments"
local entries = require "noisebox.code.steps.entries"
local header = require "noisebox.code.writing.header"
local languages = require "noisebox.code.languages"
local program = require "noisebox.code.steps.program"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

local code = {}

local RULES = {
  language = { choices = languages.NAMES, default = "c" },
  name = { type = "string", default = "field" },
  title = { type = "string" },
}

---@param field nb.Field|nb.ColorField
---@param given? nb.CodeOptions
---@param made_by? string The command or the call, for the header.
---@param file_name? string For the header to say how the file is loaded.
---@return string
---@return code.Input[] textures What a shader must be given. With `made_by`, their samples have `bytes`.
function code.text(field, given, made_by, file_name)
  local options = arguments.read(given, "code", RULES)
  local language = languages.load(options.language)
  local file = entries(program.of(field, language.has_floats and made_by ~= nil), language)
  file.name = file_name
  local name = language.names.field(text.identifier(options.name, "field"), "")
  if language.reserved[name] then name = language.names.field(name .. "_field", "") end
  local w = Writer.new(language, name, file.settings ~= nil and not language.has_floats)
  local body = w:aside(function()
    language.file(w, file)
  end)
  header(
    w,
    file,
    options.title,
    made_by or ("f:code { language = %q, name = %q }"):format(options.language, name)
  )
  w:append(body)
  local textures = tables.filter(file.settings and file.settings.inputs or {}, function(input)
    return input.texture
  end)
  return table.concat(w.lines, "\n") .. "\n", textures
end

return code
