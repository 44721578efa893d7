-- What the languages of C's family spell alike, and the shapes that the others' spellings are made from.
local e = require "noisebox.code.tracing.expression"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

local common = {}

-- How tightly things bind.
local ATOM, UNARY, PRODUCT, SUM, COMPARISON, LOGIC, CHOICE = 9, 8, 7, 6, 5, 4, 2
common.ATOM, common.UNARY, common.PRODUCT, common.SUM, common.COMPARISON =
  ATOM, UNARY, PRODUCT, SUM, COMPARISON
common.CHOICE = CHOICE

---An operator that groups from the left. Brackets on the right stay, since rounding depends on the order.
---@param mark string
---@param level integer
---@return code.Spelling
function common.infix(mark, level)
  return { "$1 " .. mark .. " $2", level, level + 1, level = level }
end

---A cast, or an operator before its one operand.
---@param mark string
---@return code.Spelling
function common.prefix(mark)
  return { mark .. "$1", mark == "-" and ATOM or UNARY, level = UNARY }
end

---Few remember how operations on bits bind, so they always have brackets.
---@param mark string
---@return code.Spelling
function common.bitwise(mark)
  return { "$1 " .. mark .. " $2", UNARY, UNARY, level = 1, chains = #mark == 1 }
end

---@param mark string
---@return code.Spelling
function common.logical(mark)
  return { "$1 " .. mark .. " $2", COMPARISON, COMPARISON, level = LOGIC, chains = true }
end

---@param mark string
---@return code.Spelling
function common.comparison(mark)
  return { "$1 " .. mark .. " $2", SUM, SUM, level = COMPARISON }
end

---@type table<string, code.Spelling>
common.SPELLINGS = {
  add = common.infix("+", SUM),
  subtract = common.infix("-", SUM),
  multiply = common.infix("*", PRODUCT),
  divide = common.infix("/", PRODUCT),
  negate = common.prefix "-",
  bit_and = common.bitwise "&",
  bit_or = common.bitwise "|",
  bit_xor = common.bitwise "^",
  shift_left = common.bitwise "<<",
  shift_right = common.bitwise ">>",
  less = common.comparison "<",
  at_most = common.comparison "<=",
  greater = common.comparison ">",
  at_least = common.comparison ">=",
  equal = common.comparison "==",
  unequal = common.comparison "!=",
  both = common.logical "&&",
  either = common.logical "||",
  choose = { "$1 ? $2 : $3", LOGIC, LOGIC, CHOICE, level = CHOICE },
  bool_to_int = { "$1 ? 1 : 0", LOGIC, level = CHOICE },
  bool_to_uint = { "$1 ? 1u : 0u", LOGIC, level = CHOICE },
  read = "$array[$1]",
}

common.STATEMENTS = {
  set = "$1 = $2;",
  update = "$1 $3= $2;",
  ["if"] = "if ($1) {",
  short_if = "if ($1) $2",
  otherwise = "} else {",
  ["while"] = "while ($1) {",
  ["for"] = "for (int $name = $first; $name < $limit; $name++) {",
  close = "}",
  parameter = "$2 $1",
  member = "settings.$1",
}

---Spells functions as calls of the same name, or of the name after a colon.
---@param pattern string With "%s" for the name.
---@param names string Such as "floor abs:fabs".
---@return table<string, code.Spelling>
function common.calls(pattern, names)
  local spellings = {}
  for op, own in names:gmatch "([%w_]+):?(%S*)" do
    local takes_two = op == "pow"
      or op == "atan2"
      or op == "remainder"
      or op:find "^bit_"
      or op:find "^shift_"
    spellings[op] = pattern:format(own == "" and op or own) .. (takes_two and "($1, $2)" or "($1)")
  end
  return spellings
end

---@param words { nan: string, infinity: string, uint: string?, single: string? } The last two are suffixes. With no
---suffix for a single, one is written in full as a double.
---@return fun(value: number, kind: string): string
function common.literals(words)
  return function(value, kind)
    if kind == "uint" then
      return text.uint(value --[[@as integer]]) .. (words.uint or "")
    end
    if kind == "int" or kind == "byte" then return tostring(value) end
    if value ~= value then return words.nan end
    if math.abs(value) == math.huge then return (value < 0 and "-" or "") .. words.infinity end
    return kind == "single" and words.single and text.real(value, true) .. words.single or text.real(value)
  end
end

---@param w code.Writer
---@param variables code.Expression[]
---@param values string[]
---@return string text "a = 1, b = 2"
function common.assignments(w, variables, values)
  return table.concat(
    e.each(#variables, function(i)
      return w.names[variables[i]] .. " = " .. values[i]
    end),
    ", "
  )
end

---@param w code.Writer
---@param variables code.Expression[]
---@param values string[]
---@return string
function common.declare_typed(w, variables, values)
  return ("%s %s;"):format(w:type(variables[1]), common.assignments(w, variables, values))
end

---The arguments of a public function, for the header.
---@param w code.Writer
---@param fn code.Function
---@param first? string Stands for the settings.
---@param ... string Any that follow the function's own.
---@return string call Such as "terrain(x, y)".
function common.example(w, fn, first, ...)
  local names = { w:takes_settings(fn) and first or nil }
  for _, input in ipairs(fn.inputs) do
    names[#names + 1] = w.language.names.variable(input.name, w.field)
  end
  return ("%s(%s)"):format(w.names[fn], table.concat(tables.append(names, { ... }), ", "))
end

---@param input code.Input Samples that the caller gives.
---@return string message
function common.wrong_size(input)
  return ("%s must hold %d samples"):format(input.identifier, input.count)
end

---@param file code.File
---@return string count How many values a fill writes.
function common.fill_size(file)
  return file.value.outs and "width * height * " .. #file.value.outs or "width * height"
end

---@param name string
---@return string
function common.same(name)
  return name
end

---Such as "terrain" and "terrain_fill".
---@param role string
---@param field string
---@return string
function common.entry_name(role, field)
  return role == "value" and field or field .. "_" .. role
end

---A helper's name, where all files share one scope. The `floor` of `cave` must not be the field `cave_floor`.
---@param name string
---@param field string
---@return string
function common.private_name(name, field)
  return ("nb_%s_%s"):format(field, name)
end

return common
