-- Writes blocks of statements: declarations, assignments, calls, tests and loops.
local common = require "noisebox.code.languages.common"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

local blocks = {}

local UPDATES = { add = "+", subtract = "-", multiply = "*" }

---@type table<string, fun(w: code.Writer, statement: code.Statement)>
local STATEMENTS = {}

---Declarations of one group share a line, if they fit.
---@param w code.Writer
---@param group code.Statement[]
local function declarations(w, group)
  local variables, values = {}, {}
  for i, statement in ipairs(group) do
    variables[i], values[i] = statement.targets[1], w:expression(statement[1])
  end
  local is_spilled = w:spill(variables)
  for _, variable in ipairs(is_spilled and {} or variables) do
    w:introduce(variable)
  end
  local joined = not is_spilled and w.language.declare(w, variables, values)
  if joined and not joined:find "\n" and #joined + w.depth * #w.language.indent <= text.WIDTH - 10 then
    w:line(joined)
    return
  end
  for i, variable in ipairs(variables) do
    local stored = is_spilled and w:statement("set", { w.names[variable], values[i] })
    w:line(stored or w.language.declare(w, { variable }, { values[i] }))
  end
end

---@param w code.Writer
---@param block code.Statement[]
function blocks.write(w, block)
  w.depth = w.depth + 1
  local group = {}
  for i, statement in ipairs(block) do
    if statement.kind == "comment" and i > 1 then w:line "" end
    if statement.kind ~= "let" then
      STATEMENTS[statement.kind](w, statement)
    else
      group[#group + 1] = statement
      if not (statement.group and block[i + 1] and block[i + 1].group == statement.group) then
        declarations(w, group)
        group = {}
      end
    end
  end
  w.depth = w.depth - 1
end

---A block whose names are free again for other blocks. C# does not let the one round it use them.
---@param w code.Writer
---@param write function
local function scope(w, write)
  local outer, outer_closed = w.locals, w.closed
  w.locals, w.closed = setmetatable({}, { __index = outer }), {}
  write()
  w.locals, w.closed = outer, tables.merged(outer_closed, w.closed, w.locals)
end

---@param w code.Writer
---@param opening string
---@param statement code.Statement
local function compound(w, opening, statement)
  local body, only = statement.body or {}, statement.body[1]
  if statement.kind == "if" and not statement.otherwise and #body == 1 and only.kind ~= "receive" then
    local lines = w:aside(function()
      blocks.write(w, body)
    end)
    local short = w:statement("short_if", { w:expression(statement[1]), lines[1]:match "^%s*(.*)" })
    if #lines == 1 and #short + w.depth * #w.language.indent <= text.WIDTH then
      w:line(short)
      return
    end
  end
  w:line(opening)
  for i, block in ipairs { body, statement.otherwise } do
    if i == 2 then w:line(w:statement "otherwise") end
    scope(w, function()
      blocks.write(w, block)
    end)
  end
  w:close()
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
  w:line(
    w:statement(kind or "set", { w:expression(target), w:expression(value, kind and common.UNARY or nil) })
  )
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
  compound(w, w:statement("if", { w:expression(statement[1]) }), statement)
end

STATEMENTS["while"] = function(w, statement)
  compound(w, w:statement("while", { w:expression(statement[1]) }), statement)
end

STATEMENTS["for"] = function(w, statement)
  if statement.is_vector then w:line(w:supported(w:statement "vector")) end
  scope(w, function()
    local limit = statement[2]
    local last = limit.op == "add" and limit[2].value == 1 and limit[1] or limit - 1
    local unused = not statement.counter.is_used and w.language.statements.unused_counter
    local values = { name = unused or w:introduce(statement.counter), first = w:expression(statement[1]) }
    values.limit, values.last = w:expression(limit), w:expression(last)
    compound(w, w:statement("for", values), statement)
  end)
end

return blocks
