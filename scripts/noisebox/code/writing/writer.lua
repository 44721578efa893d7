-- Writes traced functions in a language, by its table of spellings: the names, the lines and the expressions.
local blocks = require "noisebox.code.writing.blocks"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

---@class code.Writer
---@field language code.Language
---@field field string The field's name, as an identifier.
---@field lines string[]
---@field depth integer
---@field names table<table, string> Of functions, arrays and variables.
---@field globals table<string, integer>
---@field locals table<string, integer>
---@field closed table<string, integer> The names of the blocks that have ended within this one.
---@field local_count integer
---@field spilled integer
---@field used table<string, true> The operations and the support that have been written.
---@field has_settings boolean
---@field fn code.Function The one being written.
local Writer = {}
Writer.__index = Writer

local ATOM, UNARY = 9, 8

---@param language code.Language
---@param field string
---@param has_settings boolean
---@return code.Writer
function Writer.new(language, field, has_settings)
  local w =
    { language = language, field = field, has_settings = has_settings, lines = {}, depth = 0, spilled = 0 }
  w.names, w.globals, w.closed, w.used = {}, { [field] = 1 }, {}, {}
  return setmetatable(w, Writer)
end

---A name that nothing in sight has, numbered if need be.
---@param wanted string
---@param taken table<string, integer> `locals` or `globals`. Each name's entry is the last number that it was given.
---@return string
function Writer:claim(wanted, taken)
  local name = wanted
  while taken[name] or self.closed[name] or self.globals[name] or self.language.reserved[name] do
    taken[wanted] = (taken[wanted] or 1) + 1
    name = wanted .. (wanted:find "%d$" and "_" or "") .. taken[wanted]
  end
  taken[name] = 1
  return name
end

---Names a variable, or an array on the stack.
---@param variable { name: string }
---@return string
function Writer:introduce(variable)
  self.local_count = self.local_count + 1
  self.names[variable] = self:claim(self.language.names.variable(variable.name, self.field), self.locals)
  return self.names[variable]
end

---Whether the function has no room for more variables. If so, these are given places outside it.
---@param variables code.Expression[]
---@return boolean
function Writer:spill(variables)
  if self.local_count < (self.language.most_locals or math.huge) then return false end
  for _, variable in ipairs(variables) do
    self.spilled = self.spilled + 1
    self.names[variable] = text.filled(self.language.statements.spilled, { self.spilled })
  end
  return true
end

---@param line string
function Writer:line(line)
  local indent = self.language.indent
  local parts = text.wrapped(line == "" and "" or indent:rep(self.depth) .. line, indent)
  for i, part in ipairs(parts) do
    self.lines[#self.lines + 1] = part .. (parts[i + 1] and self.language.continuation or "")
  end
end

---Ends a block, unless its indentation does.
function Writer:close()
  if self.language.statements.close then self:line(self:statement "close") end
end

---Writes lines as they are, with `@name` for a helper's name and `$field` for the field's.
---@param lines string
function Writer:verbatim(lines)
  for line in self:supported(text.filled(lines, { field = self.field })):gmatch "[^\n]*" do
    self.lines[#self.lines + 1] = line == "" and "" or self.language.indent:rep(self.depth) .. line
  end
end

---@param paragraph string Any text at all.
---@param width? integer
function Writer:comment(paragraph, width)
  local mark = self.language.indent:rep(self.depth) .. self.language.comment
  paragraph = self.language.is_ascii and text.ascii(paragraph) or paragraph
  for _, line in ipairs(text.paragraph(text.remark(paragraph), width or text.WIDTH - #mark - 2)) do
    self.lines[#self.lines + 1] = line == "" and mark or mark .. " " .. text.remark(line)
  end
end

---Gives the lines that `write` writes, and leaves them out for now.
---@param write function
---@return string[]
function Writer:aside(write)
  local outer, inner = self.lines, {}
  self.lines = inner
  write()
  self.lines = outer
  return inner
end

---Writes values in rows, one level in.
---@param array code.Array
---@param first? string Goes before the first.
function Writer:values(array, first)
  local margin, items, widest = self.language.indent:rep(self.depth + 1), {}, 0
  for i, value in ipairs(array.values) do
    items[i] = self.language.literal(value, array.type) .. ","
    widest = math.max(widest, #items[i] + 1)
  end
  local room, columns = (text.WIDTH - #margin - #(first or "")) // widest, array.columns or 1
  local across = array.type == "byte" and 16 or columns <= room and room - room % columns or room
  for at = 1, #items, across do
    local row = table.concat(items, " ", at, math.min(at + across - 1, #items))
    self.lines[#self.lines + 1] = margin .. (at == 1 and first or "") .. row
  end
end

---@param template string
---@return string
function Writer:supported(template)
  return (
    template:gsub("@([%w_]+)", function(name)
      self.used["@" .. name] = true
      return self.language.names.helper(name, self.field)
    end)
  )
end

---@param array code.Array
---@return string
function Writer:array(array)
  if not array.uses_settings then return self.names[array] end
  return text.filled(
    self.language.statements.member,
    { self.language.names.variable(array.name, self.field) }
  )
end

---@param call code.Expression
---@return string[]
function Writer:arguments(call)
  local callee = call.callee --[[@as code.Function]]
  local arguments = { self:takes_settings(callee) and "settings" or nil }
  for _, operand in ipairs(call) do
    arguments[#arguments + 1] = self:expression(operand)
  end
  return arguments
end

---@param fn code.Function
---@return boolean
function Writer:takes_settings(fn)
  return self.has_settings and (fn.uses_settings or fn.role ~= nil)
end

---@param holder { type: string, lanes: integer?, declared_type: string? }
---@return string
function Writer:type(holder)
  return self.language.types[holder.declared_type or holder.type .. (holder.lanes or "")]
end

---@param node code.Expression
---@return code.Spelling?
function Writer:spelling(node)
  local spellings, array = self.language.spellings, node.array
  local spelling = array and (spellings["read " .. array.place] or spellings["read " .. array.type])
    or spellings[node.type .. " " .. node.op]
    or spellings[node.op]
  if type(spelling) == "function" then return spelling(node) end
  return spelling
end

---@param node code.Expression
---@param least? integer How tightly it must bind, to go without brackets.
---@return string
function Writer:expression(node, least)
  local op, level = node.op, ATOM
  local written
  if op == "constant" then
    written = self.language.literal(node.value, node.type)
    level = written:find "^%-" and UNARY or ATOM
  elseif op == "variable" then
    written = self.names[node]
  elseif op == "member" then
    written = self:array { name = node.name, uses_settings = true, type = "real", place = "settings" }
  elseif op == "array" then
    written = self:array(node.array)
  elseif op == "call" then
    written = ("%s(%s)"):format(self.names[node.callee], table.concat(self:arguments(node), ", "))
  else
    local spelling = self:spelling(node) or error(("the language cannot spell %q"):format(op))
    if type(spelling) == "string" then spelling = { spelling, level = ATOM } end
    -- A conversion that is spelt as nothing binds as its operand does.
    if spelling[1] == "$1" then return self:expression(node[1], least) end
    local operands = { array = node.array and self:array(node.array), type = self:type(node) }
    for i, operand in ipairs(node) do
      local is_chained = i == 1 and spelling.chains and operand.op == op
      operands[i] = self:expression(operand, not is_chained and spelling[i + 1] --[[@as integer]] or nil)
    end
    self.used[op], self.used[node[1].type .. " " .. op] = true, true
    written, level = text.filled(self:supported(spelling[1] --[[@as string]]), operands), spelling.level
  end
  return level < (least or 0) and "(" .. written .. ")" or written
end

---@param name string
---@param values? table
---@return string
function Writer:statement(name, values)
  return text.filled(self.language.statements[name], values or {})
end

---@param fn code.Function
function Writer:define(fn)
  self.fn, self.locals, self.closed, self.local_count = fn, {}, {}, 0
  local parameters = {}
  for _, input in ipairs(fn.inputs) do
    if input.is_used or fn.role then
      local kind = input.is_read_only and "list_parameter" or input.place and "array_parameter" or "parameter"
      parameters[#parameters + 1] = self:statement(kind, { self:introduce(input), self:type(input) })
    end
  end
  if fn.about then self:comment(fn.about) end
  self.language.open(self, fn, parameters)
  blocks.write(self, fn.statements)
  self:close()
end

---Names the tables and the functions that the file needs, and gives the lines of each kind. Every one of them is
---followed by an empty line.
---@param file code.File
---@param rename? fun(name: string): string For all but the public ones.
---@return string[] tables
---@return string[] functions
function Writer:parts(file, rename)
  local names = self.language.names
  for _, fn in ipairs(file.entries) do
    self.names[fn] = names.entry(fn.role, self.field)
    self.globals[self.names[fn]] = 1
  end
  for _, part in ipairs(tables.append(tables.append({}, file.tables), file.functions)) do
    if not self.names[part] then
      local name =
        self:claim((part.place and names.table or names.helper)(part.name, self.field), self.globals)
      self.names[part] = rename and rename(name) or name
    end
  end
  local function write_each(list, write)
    return self:aside(function()
      for _, part in ipairs(list) do
        if part.place and part.about then self:comment(part.about) end
        write(self, part)
        self:line ""
      end
    end)
  end
  return write_each(file.tables, self.language.table), write_each(file.functions, self.define)
end

---Writes the language's own functions that have been used.
function Writer:support()
  for _, name in ipairs(tables.names(self.language.support)) do
    if self.used["@" .. name] then self:verbatim(self.language.support[name]) end
  end
end

---@param lines string[]
function Writer:append(lines)
  tables.append(self.lines, lines)
end

return Writer
