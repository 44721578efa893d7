-- A script's top level runs once, before any slider has moved. So a number there becomes a slider by moving its
-- statement, and all that depend on it, to where they run again: into `build`, or else into an `nb.cached` function.
local Edits = require "noisebox.source.slider.edits"
local Reach = require "noisebox.source.slider.reach"
local tables = require "noisebox.core.tables"
local tree = require "noisebox.source.tree"

---@class slider.Group
---@field statements source.Node[]
---@field variables table<source.Variable, true> Those that move with them.
---@field users source.Node[] The sketch's functions that use those.
---@field used table<source.Node, source.Variable[]> Which each uses.

---@param node source.Node
---@return source.Node
local function top_of(node)
  return node.parent.parent and top_of(node.parent) or node
end

---@param node source.Node
---@return source.Node[]
local function names_in(node)
  return tree.find_all(node, function(part)
    return part.kind == "name"
  end)
end

---Whether a use of a variable may change what it holds, as `g:set(…)`, `t.x = 1` and `fill(g)` do.
---@param use source.Node
---@return boolean
local function changes(use)
  local node, parent = use, assert(use.parent)
  while (parent.kind == "member" or parent.kind == "index") and parent[1] == node do
    node, parent = parent, assert(parent.parent)
  end
  if node.is_target or parent.kind ~= "call" or parent.parent.kind ~= "block" then
    return node.is_target == true
  end
  if parent[1] == node then return parent.key ~= nil end
  return not parent.key and parent[1].first.text ~= "print"
end

---@param variable source.Variable
---@return boolean
local function has_state(variable)
  local value = variable.value
  if tree.library_name(value) then return false end
  return value and value.kind == "call" and tree.library_name(value[1]) == "nb.random"
    or tables.find(variable.uses, changes) ~= nil
end

---@param use? source.Node The name through which the number is needed.
---@return string
local function too_early(use)
  local need = use and ("line %d needs '%s'"):format(use.first.line, use.first.text) or "it is needed"
  return need .. " before any slider is set"
end

---@param reach slider.Reach
---@param first source.Node
---@param sketch source.Node The statement that makes it.
---@return slider.Group?
---@return string? obstacle
local function gather(reach, first, sketch)
  local group, is_in = { statements = {}, variables = {}, users = {}, used = {} }, {}
  local causes = {} -- the use that brought each statement in
  local function add(statement, cause)
    if is_in[statement] then return end
    table.insert(group.statements, statement)
    is_in[statement], causes[statement] = true, cause
  end
  add(first)
  for _, statement in ipairs(group.statements) do
    local found = tables.merged(statement.kind == "local" and statement.variables or {})
    for _, name in ipairs(names_in(statement)) do
      local variable = name.variable
      if not variable and name.is_target then
        return nil, ("'%s' is a global; make it a local"):format(name.first.text)
      end
      local library = name.parent.kind == "member"
        and (tree.library_name(name.parent) or name.first.text .. "." .. name.parent.key)
      if library == "nb.check" or library == "math.random" then
        return nil, ("line %d would have to move too, and it uses %s"):format(name.first.line, library)
      end
      if variable and not tree.holds(statement, variable.owner) and has_state(variable) then
        found[#found + 1] = variable
      end
    end
    for _, variable in ipairs(found) do
      for _, use in ipairs(not group.variables[variable] and variable.uses or {}) do
        local user = reach:player_of(use)
        if user and use.is_target then
          return nil, ("line %d needs '%s' to keep its state"):format(use.first.line, variable.name)
        elseif not user and top_of(use).first.index >= sketch.first.index then
          -- A statement that only adds to a list, such as the steps, is itself what cannot wait.
          return nil, too_early(variable.owner == statement and use or causes[statement])
        elseif user then
          if not group.used[user] then table.insert(group.users, user) end
          group.used[user] = group.used[user] or {}
          if not tables.index_of(group.used[user], variable) then table.insert(group.used[user], variable) end
        else
          add(top_of(use), use)
        end
      end
      group.variables[variable] = true
      add(variable.owner)
    end
  end
  table.sort(group.statements, function(a, b)
    return a.first.index < b.first.index
  end)
  return group.users[1] and group, "nothing that the sketch builds or draws uses it"
end

---A name that would stand for something else after the move.
---@param group slider.Group
---@param scope? source.Variable Where the statements go.
---@return string?
local function captured_name(group, scope)
  for _, statement in ipairs(group.statements) do
    for _, name in ipairs(names_in(statement)) do
      local is_outer = not (
        name.variable and (group.variables[name.variable] or tree.holds(statement, name.variable.owner))
      )
      if is_outer and tree.resolve(scope, name.first.text) ~= name.variable then return name.first.text end
    end
  end
  for _, user in ipairs(group.users) do
    for variable in pairs(group.variables) do
      if not group.variables[tree.resolve(user.body.scope, variable.name) or variable] then
        return variable.name
      end
    end
  end
  return nil
end

---@param edits source.Edits
---@param body source.Node A function.
---@param write fun(indent: string): string Its new first lines.
local function prepend(edits, body, write)
  local closer, indent = assert(edits.index:closer_of(assert(body.mark))), edits:indent_of(body.first.line)
  local text = "\n" .. write(indent .. edits:unit())
  if edits.index.list[closer.index + 1].line > closer.line then
    edits:insert(edits:end_of(closer.line), text)
  else
    edits:insert(Edits.after(closer), text .. "\n" .. indent .. edits:unit():sub(2))
  end
end

---@param edits source.Edits
---@param group slider.Group
---@param indent string
---@return string
local function cut_all(edits, group, indent)
  return table.concat(
    tables.map(group.statements, function(statement)
      return edits:cut(statement.first, statement.last, indent)
    end),
    "\n"
  )
end

---@param reach slider.Reach
---@param group slider.Group
---@param library string What the script calls `nb`.
---@param use fun(params: string)
---@return string? obstacle
local function share(reach, group, library, use)
  local edits, last, names = reach.edits, group.statements[#group.statements], {}
  local params, name =
    Reach.fresh_name(edits.index, group.statements, "p"),
    Reach.fresh_name(edits.index, { last.parent }, "shared")
  for _, user in ipairs(group.users) do
    local passed = user.first.index > last.last.index and reach:at(assert(user.body))
    if not passed then
      return ("the function on line %d cannot be given the parameters"):format(user.first.line)
    end
    local given = tables.map(group.used[user], function(variable)
      if not tables.index_of(names, variable.name) then table.insert(names, variable.name) end
      return variable.name
    end)
    local listed = {}
    for position, each in ipairs(names) do
      listed[position] = tables.index_of(given, each) and each or "_"
    end
    prepend(edits, user, function(indent)
      return ("%slocal %s = %s(%s)"):format(
        indent,
        table.concat(listed, ", "):gsub("[, _]*, _$", ""),
        name,
        passed
      )
    end)
  end
  use(params)
  local text = ("local %s = %s.cached(function(%s)\n%s\n%sreturn %s\nend)\n"):format(
    name,
    library,
    params,
    cut_all(edits, group, edits:unit()),
    edits:unit(),
    table.concat(names, ", ")
  )
  edits:insert(Edits.before(edits.index.list[last.last.index + 1]), text .. "\n")
  return nil
end

---@param reach slider.Reach
---@param node source.Node The number.
---@param sketch source.Node The call that makes it.
---@param library string
---@param use fun(params: string) Puts the parameter in the number's place.
---@return string? obstacle
return function(reach, node, sketch, library, use)
  local statement, made = top_of(node), top_of(sketch)
  if statement.first.index >= made.first.index or tree.enclosing(sketch, "function") then
    return tree.enclosing(node, "function") and "its function cannot be given the parameters" or too_early()
  end
  local group, obstacle = gather(reach, statement, made)
  if not group then return obstacle end
  local user, last = group.users[1], group.statements[#group.statements]
  local is_inline = not group.users[2]
    and reach:role_of(user) == Reach.ROLES.build
    and user.first.index > last.last.index
  local scope = is_inline and user.body.scope or last.scope
  local params = is_inline and reach:at(assert(user.body)) or nil
  local captured = captured_name(group, scope)
  for variable in pairs(group.variables) do
    if variable.name == params then captured = params end
  end
  if params and tree.resolve(node.scope, params) then captured = params end
  if captured then
    return ("its lines would have to move, and '%s' means something else there"):format(captured)
  end
  if not params then return share(reach, group, library, use) end
  use(params)
  prepend(reach.edits, user, function(indent)
    return cut_all(reach.edits, group, indent)
  end)
  return nil
end
