-- Finds how the sketch's parameters can be read at a place in its source, and hands them on to there if need be.
local Edits = require "noisebox.source.slider.edits"
local tables = require "noisebox.core.tables"
local tree = require "noisebox.source.tree"

---A function that a sketch or a step gives the library, and which of its arguments leads to the parameters.
---@class slider.Role
---@field position integer
---@field name string
---@field member? string

local P = "p"
---@type table<string, slider.Role>
local ROLES = {
  build = { position = 1, name = P },
  figure = { position = 2, name = P },
  exports = { position = 2, name = P },
  input = { position = 3, name = P },
  check = { position = 3, name = P },
  draw = { position = 3, name = "frame", member = "params" },
  update = { position = 3, name = "frame", member = "params" },
}

---@class slider.Reach
---@field edits source.Edits
---@field obstacle? string Why `at` failed, if a named function was in the way.
---@field private options source.Node The table that `nb.sketch` is given.
---@field private added table<source.Node, string> What each function has been made to call the parameters.
local Reach = { ROLES = ROLES }
Reach.__index = Reach

---@param index source.Index
---@param options source.Node
---@return slider.Reach
function Reach.new(index, options)
  return setmetatable({ edits = Edits.new(index), options = options, added = {} }, Reach)
end

---A name that none of some nodes mentions.
---@param index source.Index
---@param nodes source.Node[]
---@param wanted string
---@return string
function Reach.fresh_name(index, nodes, wanted)
  local used = {}
  for _, node in ipairs(nodes) do
    for at = node.first.index, node.last.index do
      used[index.list[at].text] = true
    end
  end
  local name = wanted == P and used[P] and "settings" or wanted
  while used[name] do
    name = name .. "_"
  end
  return name
end

---The local that a function is known by, through any `nb.cached`.
---@param body source.Node
---@return source.Variable?
local function variable_of(body)
  local value = assert(body.parent)
  value = value.kind == "call" and tree.library_name(value[1]) == "nb.cached" and value or body
  local variable = value.parent.kind == "local"
    and value.parent.variables[tables.index_of(value.parent, value)]
  return variable and not variable.is_assigned and variable or nil
end

---Whether a function's name is used in any way but to call it.
---@param use source.Node
---@return boolean
local function is_passed_on(use)
  local call = assert(use.parent)
  return not (call.kind == "call" and call[1] == use and not call.key)
end

---The calls of a function, if it is used in no other way.
---@param body source.Node
---@return source.Node[]?
local function calls_of(body)
  local variable, calls = variable_of(body), {}
  for _, use in ipairs(variable and variable.uses or {}) do
    if is_passed_on(use) then return nil end
    calls[#calls + 1] = use.parent
  end
  return calls[1] and calls
end

---Whether a table is one of the sketch's options, written there or given by a local's name.
---@private
---@param list source.Node The table, or a name.
---@param key string
---@return boolean
function Reach:is_option(list, key)
  local item = tables.find(self.options, function(each)
    return each.key == key
  end)
  local variable = item and item[1].variable
  return item ~= nil and item[1] == list
    or variable ~= nil and (variable.value == list or variable == list.variable)
end

---@private
---@param list source.Node A table.
---@return boolean
function Reach:is_step(list)
  local outer = assert(list.parent)
  if outer.kind == "item" then return self:is_option(assert(outer.parent), "steps") end
  if outer.kind == "call" then return outer[1].key == "insert" and self:is_option(outer[2], "steps") end
  return outer.kind == "assignment" and outer[1].kind == "index" and self:is_option(outer[1][1], "steps")
end

---The role that all of some values are given.
---@private
---@param values? source.Node[]
---@return slider.Role?
function Reach:role_as(values)
  local role = nil
  for _, value in ipairs(values or {}) do
    local item, own = assert(value.parent), nil
    local list = item.kind == "item" and item.parent
    if list and self:is_option(list, "exports") then
      own = ROLES.exports
    elseif list and (list == self.options or self:is_step(list)) then
      own = ROLES[item.key]
    end
    if not own or role and own ~= role then return nil end
    role = own
  end
  return role
end

---A function may be given its role where it stands, by its name, or as the result of another.
---@param body source.Node
---@return slider.Role?
function Reach:role_of(body)
  local variable, maker = variable_of(body), body.parent.kind == "return" and tree.enclosing(body, "function")
  if maker then return self:role_as(calls_of(maker)) end
  return self:role_as(variable and variable.uses or { body })
end

---The function with a role that a node is in.
---@param node source.Node
---@return source.Node?
function Reach:player_of(node)
  local body = tree.enclosing(node, "function")
  return body and (self:role_of(body) and body or self:player_of(body))
end

---Whether a variable always holds the parameters, or with a member, what has them as that.
---@private
---@param variable? source.Variable
---@param member? string
---@param seen table<source.Variable, true>
---@return boolean
function Reach:holds(variable, member, seen)
  if not variable or variable.is_assigned or variable.name == "_" then return false end
  if seen[variable] then return true end
  local function gives(value)
    if value and value.kind == "member" and value.key == "params" and not member then
      return self:holds(value[1].variable, "params", seen)
    end
    return value ~= nil and self:holds(value.variable, member, tables.merged(seen, { [variable] = true }))
  end
  if variable.owner.kind ~= "function" then return gives(variable.value) end
  local role, calls = self:role_of(variable.owner), calls_of(variable.owner)
  if role then return role.position == variable.position and role.member == member end
  return calls ~= nil
    and not tables.find(calls, function(call)
      return not gives(call[variable.position + 1])
    end)
end

---Gives a sketch's function the argument that it has left out.
---@private
---@param body source.Node
---@param role slider.Role
---@return string?
function Reach:add_argument(body, role)
  local variables, name = assert(body.variables), Reach.fresh_name(self.edits.index, { body }, role.name)
  local present, last = variables[role.position], variables[#variables]
  if body.is_vararg or present and (present.name ~= "_" or present.uses[1]) then return nil end
  if present then
    self.edits:replace(Edits.before(present.token), Edits.after(present.token), name)
  else
    local gaps = ("_, "):rep(role.position - #variables - 1)
    self.edits:insert(Edits.after(last and last.token or body.mark), (last and ", " or "") .. gaps .. name)
  end
  return role.member and name .. "." .. role.member or name
end

---Makes the parameters a helper's first argument, and has each of its callers pass them.
---@private
---@param body source.Node
---@return string?
function Reach:hand_on(body)
  local calls, edits, name = calls_of(body), self.edits, Reach.fresh_name(self.edits.index, { body }, P)
  self.added[body] = name
  edits:insert(Edits.after(body.mark), name .. ((body.variables[1] or body.is_vararg) and ", " or ""))
  for _, call in ipairs(calls or {}) do
    local passed, mark = self:at(call), assert(call.mark)
    if not passed then
      self.obstacle = self.obstacle
        or ("line %d calls '%s' where there are no parameters to give it"):format(
          call.first.line,
          call[1].first.text
        )
      return nil
    end
    if mark.text == "(" then
      edits:insert(Edits.after(mark), passed .. (call[2] and ", " or ""))
    else
      edits:replace(Edits.after(call[1].last), Edits.before(mark), "(" .. passed .. ", ")
      edits:insert(Edits.after(call.last), ")")
    end
  end
  return calls and name
end

---What to write for the parameters at a node. After a nil, the edits are of no use.
---@param node source.Node
---@return string?
function Reach:at(node)
  for _, member in ipairs { false, "params" } do
    local variable = node.scope
    while variable do
      if tree.resolve(node.scope, variable.name) == variable and self:holds(variable, member or nil, {}) then
        return variable.name .. (member and "." .. member or "")
      end
      variable = variable.earlier
    end
  end
  local body = self:player_of(node) or tree.enclosing(node, "function")
  local stray = nil
  while body and not (self:role_of(body) or calls_of(body)) do
    stray = tables.find((variable_of(body) or {}).uses or {}, is_passed_on)
    body = tree.enclosing(body, "function")
  end
  if stray and not body then
    self.obstacle = ("line %d passes '%s' on, so it cannot be given the parameters"):format(
      stray.first.line,
      stray.first.text
    )
  end
  if not body or self.added[body] then return body and self.added[body] end
  local role = self:role_of(body)
  self.added[body] = role and self:add_argument(body, role) or not role and self:hand_on(body) or nil
  return self.added[body]
end

return Reach
