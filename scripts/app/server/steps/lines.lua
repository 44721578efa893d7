-- Decides which line of a file each step is shown on, where Lua's own line numbers do not tell.
local tables = require "noisebox.core.tables"
local tokens = require "noisebox.source.tokens"

local LONGEST_CHAIN = 200 -- lines
local OPENERS, CLOSERS =
  { ["("] = true, ["{"] = true, ["["] = true }, { [")"] = true, ["}"] = true, ["]"] = true }

---@class steps.Lines
---@field private texts string[]
---@field private chains table<integer, table<string, integer[]>>
local Lines = {}
Lines.__index = Lines

---@param text string
---@return steps.Lines
function Lines.new(text)
  local texts = {}
  for line in (text:gsub("\r\n?", "\n") .. "\n"):gmatch "([^\n]*)\n" do
    texts[#texts + 1] = line
  end
  return setmetatable({ texts = texts, chains = {} }, Lines)
end

---The lines of the method calls whose chains start on a line, by name and in the order that they are evaluated.
---@param texts string[]
---@param first integer
---@return table<string, integer[]>
local function read_chains(texts, first)
  local found, starts, pending, depth, before, unfinished = {}, {}, {}, 0, { text = "" }, nil
  for line = first, math.min(#texts, first + LONGEST_CHAIN) do
    local list
    list, unfinished = tokens.of_line(texts[line], unfinished)
    list = tables.filter(list, function(token)
      return token.kind ~= "comment"
    end)
    if line > first and depth <= 0 and list[1] and not list[1].text:find "^[.:]$" then break end
    for _, token in ipairs(list) do
      local text = token.text
      depth = depth - (CLOSERS[text] and 1 or 0)
      if before.text == ":" then
        pending[depth] = starts[depth] == first and { name = ":" .. text, line = line } or nil
      elseif pending[depth] and (CLOSERS[text] or token.kind == "string") then
        local call = pending[depth]
        found[call.name], pending[depth] = tables.append(found[call.name] or {}, { call.line }), nil
      elseif token.kind == "name" and before.text ~= "." then
        starts[depth] = line
      elseif text == "(" and before.kind ~= "name" and not CLOSERS[before.text] then
        starts[depth] = line
      end
      depth, before = depth + (OPENERS[text] and 1 or 0), token
    end
  end
  return found
end

---Lua before 5.4.6 gives every call of a chain the chain's first line.
---@private
---@param step steps.Step
---@param rank integer Among the calls of that name that Lua puts on its line.
---@return integer
function Lines:line_of(step, rank)
  if not (step.name and step.name:find "^:") then return step.line end
  self.chains[step.line] = self.chains[step.line] or read_chains(self.texts, step.line)
  return (self.chains[step.line][step.name] or {})[rank] or step.line
end

---The latest step that holds what one of the file's functions returns at its end.
---@private
---@param name string
---@param by_line table<integer, steps.Step[]>
---@return steps.Step?
function Lines:returned_by(name, by_line)
  local texts, first = self.texts, nil
  for _, steps in pairs(by_line) do
    local start = steps[1].function_line
    first = (texts[start] or ""):match "function ([%w_]+)%s*%(" == name and start or first
  end
  if not first then return nil end
  local last, ending = first, "^" .. texts[first]:match "^%s*" .. "end"
  while texts[last + 1] and not texts[first]:find "end%s*$" and not texts[last + 1]:find(ending) do
    last = last + 1
  end
  if by_line[last] then return texts[last]:find "%f[%w]return " and by_line[last][#by_line[last]] or nil end
  local variable, life, found = texts[last]:match "return ([%w_]+)%s*$", nil, nil
  for line = first, variable and last or 0 do
    local step = by_line[line] and by_line[line][#by_line[line]]
    if texts[line]:find("%f[%w_]" .. variable .. " = ") then
      life, found = step and step[#step].life, step
    elseif step and step[#step].life == life then
      found = step
    end
  end
  return found
end

---The steps of each line, in the order that they were evaluated.
---@param steps steps.Step[] Those of this file, by id.
---@param first integer Of the lines that are wanted.
---@param last integer
---@return table<integer, steps.Step[]>
function Lines:place(steps, first, last)
  local by_line, ranks = {}, {}
  for _, step in ipairs(steps) do
    local key = step.line .. " " .. step.function_line .. (step.name or "")
    ranks[key] = (ranks[key] or 0) + 1
    local is_near = step.line <= last and step.line >= first - LONGEST_CHAIN
    local line = is_near and self:line_of(step, ranks[key]) or step.line
    by_line[line] = tables.append(by_line[line] or {}, { step })
  end
  for _, list in pairs(by_line) do
    table.sort(list, function(a, b)
      return a[#a].serial < b[#b].serial
    end)
  end
  -- No result is seen where a tail call has taken the caller's frame, or after a long loop in the function called.
  local borrowed = {}
  for line = first, math.min(last, #self.texts) do
    local text = not by_line[line] and self.texts[line] or ""
    local name = text:match "^%s*return ([%w_]+)%b()%s*$" or text:match "^[%w_. ]*= ([%w_]+)%b()%s*$"
    local step = name and self:returned_by(name, by_line)
    borrowed[line] = step and { step } or nil
  end
  return tables.merged(by_line, borrowed)
end

return Lines
