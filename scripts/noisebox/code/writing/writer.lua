-- Writes traced functions in a language, by its table of spellings.
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

---How an operation is written: `$1` is its first operand, and `@name` one of the language's `support`. A plain string
---is a call, or something else that needs no brackets. Otherwise `level` says how tightly it binds, and each later
---item how tightly that operand must. With `chains`, a first operand of the same operation needs none.
---@alias code.Spelling string|{ [1]: string, [integer]: integer, level: integer, chains: boolean? }

---A call of a function with outs, or with no result.
---@class code.Reception
---@field callee code.Function
---@field name string The callee's.
---@field arguments string[]
---@field result? code.Expression The variable for it, if that is used.
---@field outs code.Expression[]
---@field together string A name for the outs as one.

---@class code.Language
---@field name string
---@field has_floats? boolean Its reals have 32 bits. It is a shader's, and so has vectors, uniforms in place of
---settings, and an origin of whole numbers beside the coordinates. Its own sine and the like are always used.
---@field digits? integer Its compiler keeps only so many of a real constant.
---@field is_ascii? boolean Even its comments must be.
---@field spreads_scalars? boolean Its operations on bits, and its min and max, do not take a vector and a scalar.
---@field has_int_indices? boolean Its tables cannot be read by a uint.
---@field has_rough_sine? boolean Its own sine may lose digits for a large angle.
---@field vectorizes? boolean Its fill works on tiles, in loops that a compiler can vectorize.
---@field indent string
---@field comment string
---@field continuation? string Ends a line that goes on in the next.
---@field reserved table<string, true>
---@field types table<string, string>
---@field names table<"field"|"entry"|"helper"|"table"|"variable", fun(name: string, field: string): string>
---@field literal fun(value: number, kind: string): string
---@field spellings table<string, code.Spelling|fun(node: code.Expression): code.Spelling> By operation, or by type and
---operation, as "uint multiply".
---@field statements table<string, string>
---@field support? table<string, string> Functions in the language itself, for its spellings.
---@field most_locals? integer Those beyond are spelt by `statements.spilled`.
---@field declare fun(w: code.Writer, variables: code.Expression[], values: string[]): string
---@field open fun(w: code.Writer, fn: code.Function, parameters: string[]) Writes up to the first statement.
---@field give fun(w: code.Writer, fn: code.Function, result: string?, outs: string[])
---@field receive fun(w: code.Writer, call: code.Reception)
---@field table fun(w: code.Writer, array: code.Array)
---@field usage fun(w: code.Writer, file: code.File): string[] How to call it, for the header.
---@field file fun(w: code.Writer, file: code.File) Writes all that follows the header.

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
local UPDATES = { add = "+", subtract = "-", multiply = "*" }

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

---@type table<string, fun(w: code.Writer, statement: code.Statement)>
local STATEMENTS = {}

---Declarations of one group share a line, if they fit.
---@param group code.Statement[]
function Writer:declarations(group)
  local variables, values = {}, {}
  for i, statement in ipairs(group) do
    variables[i], values[i] = statement.targets[1], self:expression(statement[1])
  end
  local is_spilled = self:spill(variables)
  for _, variable in ipairs(is_spilled and {} or variables) do
    self:introduce(variable)
  end
  local joined = not is_spilled and self.language.declare(self, variables, values)
  if joined and not joined:find "\n" and #joined + self.depth * #self.language.indent <= text.WIDTH - 10 then
    self:line(joined)
    return
  end
  for i, variable in ipairs(variables) do
    local stored = is_spilled and self:statement("set", { self.names[variable], values[i] })
    self:line(stored or self.language.declare(self, { variable }, { values[i] }))
  end
end

---@param block code.Statement[]
function Writer:block(block)
  self.depth = self.depth + 1
  local group = {}
  for i, statement in ipairs(block) do
    if statement.kind == "comment" and i > 1 then self:line "" end
    if statement.kind ~= "let" then
      STATEMENTS[statement.kind](self, statement)
    else
      group[#group + 1] = statement
      if not (statement.group and block[i + 1] and block[i + 1].group == statement.group) then
        self:declarations(group)
        group = {}
      end
    end
  end
  self.depth = self.depth - 1
end

---A block whose names are free again for other blocks. C# does not let the one round it use them.
---@param write function
function Writer:scope(write)
  local outer, outer_closed = self.locals, self.closed
  self.locals, self.closed = setmetatable({}, { __index = outer }), {}
  write()
  self.locals, self.closed = outer, tables.merged(outer_closed, self.closed, self.locals)
end

---@param opening string
---@param statement code.Statement
function Writer:compound(opening, statement)
  local body, only = statement.body or {}, statement.body[1]
  if statement.kind == "if" and not statement.otherwise and #body == 1 and only.kind ~= "receive" then
    local lines = self:aside(function()
      self:block(body)
    end)
    local short = self:statement("short_if", { self:expression(statement[1]), lines[1]:match "^%s*(.*)" })
    if #lines == 1 and #short + self.depth * #self.language.indent <= text.WIDTH then
      self:line(short)
      return
    end
  end
  self:line(opening)
  for i, block in ipairs { body, statement.otherwise } do
    if i == 2 then self:line(self:statement "otherwise") end
    self:scope(function()
      self:block(block)
    end)
  end
  self:close()
end

function STATEMENTS.comment(w, statement)
  w:comment(statement.text)
end

function STATEMENTS.set(w, statement)
  local target, value = statement.targets[1], statement[1]
  local is_update = UPDATES[value.op] and rawequal(value[1], target) and w.language.statements.update
  if is_update and not w.language.spellings[value.type .. " " .. value.op] then
    return w:line(w:statement("update", { w:expression(target), w:expression(value[2]), UPDATES[value.op] }))
  end
  local kind = target.array and target.array.type == "byte" and w.language.statements.set_byte and "set_byte"
  w:line(w:statement(kind or "set", { w:expression(target), w:expression(value, kind and UNARY or nil) }))
end

function STATEMENTS.leave(w)
  w:line(w:statement "leave")
end

-- Those of one type share a line.
function STATEMENTS.array(w, statement)
  local array = statement.array --[[@as code.Array]]
  local start, own = w.language.types[array.type] .. " ", ("%s[%d];"):format(w:introduce(array), array.count)
  local last = w.lines[#w.lines]
  if last:find("^ *" .. start .. "[^=]*%];$") and #last + #own < text.WIDTH then
    w.lines[#w.lines] = last:sub(1, -2) .. ", " .. own
  else
    w:line(start .. own)
  end
end

function STATEMENTS.receive(w, statement)
  local callee, targets = assert(statement[1].callee), statement.targets or {}
  w.language.receive(w, {
    callee = callee,
    name = w.names[callee],
    arguments = w:arguments(statement[1]),
    result = callee.result and targets[1].is_used and targets[1] or nil,
    outs = table.move(targets, callee.result and 2 or 1, #targets, 1, {}),
    together = statement.text,
  })
end

function STATEMENTS.give(w, statement)
  local values = tables.map(statement, function(value)
    return w:expression(value)
  end)
  w.language.give(w, w.fn, w.fn.result and table.remove(values, 1), values)
end

STATEMENTS["if"] = function(w, statement)
  w:compound(w:statement("if", { w:expression(statement[1]) }), statement)
end

STATEMENTS["while"] = function(w, statement)
  w:compound(w:statement("while", { w:expression(statement[1]) }), statement)
end

STATEMENTS["for"] = function(w, statement)
  if statement.is_vector then w:line(w:supported(w:statement "vector")) end
  w:scope(function()
    local limit = statement[2]
    local last = limit.op == "add" and limit[2].value == 1 and limit[1] or limit - 1
    local unused = not statement.counter.is_used and w.language.statements.unused_counter
    local values = { name = unused or w:introduce(statement.counter), first = w:expression(statement[1]) }
    values.limit, values.last = w:expression(limit), w:expression(last)
    w:compound(w:statement("for", values), statement)
  end)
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
  self:block(fn.statements)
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
