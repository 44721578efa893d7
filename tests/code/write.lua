-- Exports every case in every general language, each with its driver, and writes what they should print.
local drivers = require "drivers"
local expected = require "expected"
local nb = require "noisebox"
local tables = require "noisebox.core.tables"

-- The extension, and where a file's header gives the name that it was able to use.
local LANGUAGES = {
  c = { "h", "([%w_]+)_fill%(" },
  lua = { "lua", "([%w_]+)_fill%(" },
  js = { "mjs", "([%w_]+)_fill%(" },
  csharp = { "cs", "([%w_]+)%.Fill%(" },
  gdscript = { "gd", "([%w_]+)%.fill%(" },
}

local cases, wanted = tables.map(require "cases", expected.describe), {}
for _, case in ipairs(cases) do
  case.identifiers = {}
  for language, form in pairs(LANGUAGES) do
    local source =
      case.field:code { language = language, name = case.given_name or case.name, title = case.title }
    case.identifiers[language] = source:match(form[2])
    nb.write(("%s/%s.%s"):format(language, case.name, form[1]), source)
  end
  local numbers, labels = expected.numbers(case)
  for i, number in ipairs(numbers) do
    wanted[#wanted + 1] = ("%s\t%s\t%.17g\n"):format(case.name, labels[i], number)
  end
end
nb.write("expected.txt", table.concat(wanted))

for language in pairs(LANGUAGES) do
  local name, lines = drivers[language](cases)
  nb.write(language .. "/" .. name, table.concat(lines, "\n") .. "\n")
end
