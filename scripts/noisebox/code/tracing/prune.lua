-- Takes from a function whatever its results do not need. So a description can work out all that any caller might
-- want, such as slopes, and no compiler finds an unused name.

---@param node code.Expression
---@param found { changed: boolean, fn: code.Function, seen: table<table, true> }
local function mark(node, found)
  local fn, needed = found.fn, node.callee or node.array
  local holder = node.op == "variable" and node or node.array
  if holder and not holder.is_used then
    holder.is_used, found.changed = true, true
  end
  if needed and not found.seen[needed] then
    found.seen[needed], fn.needs[#fn.needs + 1], found.changed = true, needed, true
  end
  fn.uses_settings = fn.uses_settings or node.op == "member" or needed and needed.uses_settings
  for _, operand in ipairs(node) do
    mark(operand, found)
  end
end

---@param statement code.Statement
---@return boolean
local function has_effect(statement)
  if statement.array then return statement.array.is_used or false end
  if not statement.targets then return statement.kind ~= "comment" and not statement.body end
  for _, target in ipairs(statement.targets) do
    local is_local = target.op == "variable" or target.array and target.array.place == "local"
    if not is_local or (target.array or target).is_used then return true end
  end
  return false
end

---Goes backwards, so that one pass settles all but loops.
---@param block code.Statement[]
---@param found table
---@return boolean has_live
local function mark_block(block, found)
  local has_live = false
  for i = #block, 1, -1 do
    local statement = block[i]
    local in_body = statement.body and mark_block(statement.body, found)
    local in_other = statement.otherwise and mark_block(statement.otherwise, found)
    statement.is_live = in_body or in_other or has_effect(statement)
    if statement.is_live then
      has_live = true
      for _, operand in ipairs(statement) do
        mark(operand, found)
      end
      for _, target in ipairs(statement.targets or {}) do
        if target.op ~= "variable" then mark(target, found) end
      end
    end
  end
  return has_live
end

---A comment stays if a statement between it and the next one does.
---@param block code.Statement[]
---@return code.Statement[]
local function live_part(block)
  local kept, comment = {}, nil
  for _, statement in ipairs(block) do
    if statement.kind == "comment" then comment = statement end
    if statement.is_live then
      kept[#kept + 1], comment = comment, nil
      kept[#kept + 1] = statement
      statement.body = statement.body and live_part(statement.body)
      statement.otherwise = statement.otherwise and live_part(statement.otherwise)
    end
  end
  return kept
end

---@param fn code.Function
return function(fn)
  local found = { fn = fn, seen = {} }
  repeat
    found.changed = false
    mark_block(fn.statements, found)
  until not found.changed
  fn.statements = live_part(fn.statements)
end
