-- Turns a number in a script into a parameter: works out the edits that declare one and use it, and that leave the
-- picture as it was.
local Edits = require "noisebox.source.slider.edits"
local Reach = require "noisebox.source.slider.reach"
local completion = require "noisebox.source.completion"
local move = require "noisebox.source.slider.moving"
local propose = require "noisebox.source.slider.proposal"
local tables = require "noisebox.core.tables"
local tree = require "noisebox.source.tree"

local slider = {}

local REQUIRE = ("require %q"):format "noisebox"
local BRACKETED = "(" .. REQUIRE .. ")"
local SHOWN_KEYS = { objects = true, lines = true, camera = true, show = true }
local FIXED_PARTS = {
  exercise = "it is part of an exercise, which is the same for everyone",
  set = "it is a value for a slider that is there already",
  try = "it is a value for a slider that is there already",
}

---@class slider.Task
---@field index source.Index
---@field root source.Node
---@field node source.Node The number.
---@field text string The same, as it is written.
---@field proposal slider.Proposal

---@param scope? source.Variable
---@param wanted string Such as "nb.param".
---@return string? # The local that stands for it.
local function alias_of(scope, wanted)
  local variable = scope
  while variable do
    local is_visible = tree.resolve(scope, variable.name) == variable and not variable.is_assigned
    if is_visible and tree.library_name(variable.value) == wanted then return variable.name end
    variable = variable.earlier
  end
  return nil
end

---@param task slider.Task
---@param scope? source.Variable
---@param library? string
---@return string
local function declaration(task, scope, library)
  local proposal = task.proposal
  local owner = alias_of(scope, "nb.param") or (alias_of(scope, "nb") or library or BRACKETED) .. ".param"
  local range = proposal.range and ", " .. proposal.range or ""
  return ('%s.%s("%s", %s%s)'):format(owner, proposal.kind, proposal.name, task.text, range)
end

---@param task slider.Task
---@param edits source.Edits
---@param node source.Node
---@param params string
local function use(task, edits, node, params)
  local before = task.index.lines[node.first.line]:sub(node.first.from, node.first.from)
  local text = (before:find "[%w_]" and " " or "") .. params .. "." .. task.proposal.name
  edits:replace(Edits.before(node.first), Edits.after(node.last), text)
end

---Adds an item to a table, in the table's own layout.
---@param edits source.Edits
---@param list source.Node
---@param text string
---@param following? source.Node The item that it goes before; by default it is the last.
local function add_item(edits, list, text, following)
  local last = list[#list]
  if following then
    local starts_line = #edits:indent_of(following.first.line) == following.first.from
    edits:insert(
      Edits.before(following.first),
      text .. "," .. (starts_line and "\n" .. edits:indent_of(following.first.line) or " ")
    )
  elseif not last then
    edits:insert(Edits.after(list.first), " " .. text .. " ")
  elseif list.last.line == last.last.line then
    edits:insert(Edits.after(last.last), ", " .. text)
  else
    if last.last.index + 1 == list.last.index then edits:insert(Edits.after(last.last), ",") end
    edits:insert(edits:end_of(list.last.line - 1), "\n" .. edits:indent_of(last.first.line) .. text .. ",")
  end
end

---@param task slider.Task
---@param edits source.Edits
---@param options source.Node
local function declare(task, edits, options)
  local item = tables.find(options, function(each)
    return each.key == "params"
  end)
  local list = item
    and (item[1].variable and not item[1].variable.is_assigned and item[1].variable.value or item[1])
  if not (item and list) then
    local following = tables.find(options, function(each)
      return each.key ~= "title" and each.key ~= "about"
    end)
    local indent, text = edits:indent_of((following or options).first.line), declaration(task, options.scope)
    local is_tall = following and following.first.line > options.first.line
    text = is_tall and ("{\n%s%s%s,\n%s}"):format(indent, edits:unit(), text, indent) or "{ " .. text .. " }"
    add_item(edits, options, "params = " .. text, following)
  elseif list.kind == "table" and (#list == 0 or list[#list][1].first.text ~= "table") then
    add_item(edits, list, declaration(task, list.scope))
  else
    edits:insert(Edits.before(item[1].first), "{ " .. declaration(task, item.scope) .. ", table.unpack(")
    edits:insert(Edits.after(item.last), ") }")
  end
end

---Puts the parameter in the place of each use of a constant, and takes the constant away.
---@param task slider.Task
---@param reach slider.Reach
---@return boolean is_done
local function replace_constant(task, reach)
  local statement = assert(task.node.parent)
  local variable = statement.kind == "local" and statement.variables[tables.index_of(statement, task.node)]
  if not variable or variable.is_assigned or not variable.uses[1] or #statement.variables ~= #statement then
    return false
  end
  for _, each in ipairs(variable.uses) do
    local params = reach:at(each)
    if not params then return false end
    use(task, reach.edits, each, params)
  end
  if #statement == 1 then
    reach.edits:cut(statement.first, statement.last, "")
    return true
  end
  local list, offset = task.index.list, variable.position == 1 and 1 or -1
  for _, part in ipairs { { first = variable.token, last = variable.token }, task.node } do
    local from = offset > 0 and Edits.before(part.first) or Edits.before(list[part.first.index - 1])
    reach.edits:replace(
      from,
      offset > 0 and Edits.before(list[part.last.index + 2]) or Edits.after(part.last),
      ""
    )
  end
  return true
end

---@param task slider.Task
---@param sketch source.Node
---@return source.Edits?
---@return string? obstacle
local function in_sketch(task, sketch)
  local options = sketch[2] and (sketch[2].variable and sketch[2].variable.value or sketch[2])
  if not (options and options.kind == "table") then
    return nil, "nb.sketch is not given a table that a parameter can be added to"
  end
  local reach = Reach.new(task.index, options)
  local params = reach:at(task.node)
  if params then
    use(task, reach.edits, task.node, params)
  else
    local in_function = reach.obstacle
    reach = Reach.new(task.index, options)
    if not replace_constant(task, reach) then
      reach = Reach.new(task.index, options)
      local library = alias_of(task.node.scope, "nb") or BRACKETED
      local obstacle = move(reach, task.node, options, library, function(name)
        use(task, reach.edits, task.node, name)
      end)
      if obstacle then return nil, in_function or obstacle end
    end
  end
  declare(task, reach.edits, options)
  return reach.edits
end

---@param statement source.Node
---@return boolean
local function is_heading(statement)
  return statement.kind == "local"
    and #statement > 0
    and not tables.find(statement, function(value)
      return not (tree.library_name(value) or value.kind == "call" and value[1].first.text == "require")
    end)
end

---Makes a script that returns something to show into a sketch whose `build` does.
---@param task slider.Task
---@return source.Edits?
---@return string? obstacle
local function as_sketch(task)
  local root, edits = task.root, Edits.new(task.index)
  local last = root[#root]
  local result = last.kind == "return"
    and last[1]
    and (last[1].variable and last[1].variable.value or last[1])
  local is_module = result
    and result.kind == "table"
    and not tables.find(result, function(item)
      return SHOWN_KEYS[item.key]
    end)
  if not result or is_module or result.kind == "function" then
    return nil, "the script returns nothing to show"
  end
  local check = tree.find_all(root, function(node)
    return tree.library_name(node) == "nb.check"
  end)[1]
  if check then
    return nil,
      ("the script must become a sketch, which the check on line %d cannot be part of"):format(
        check.first.line
      )
  end
  local first = assert(tables.find(root, function(statement)
    return not is_heading(statement)
  end))
  local params, unit, library =
    Reach.fresh_name(task.index, { root }, "p"), edits:unit(), alias_of(first.scope, "nb")
  local opening = library and "" or "local nb = " .. REQUIRE .. "\n\n"
  use(task, edits, task.node, params)
  local body = edits:cut(first.first, last.last, unit:rep(2))
  local removal = edits:in_order()[1]
  removal.text = table.concat({
    ("%sreturn %s.sketch {"):format(opening, library or "nb"),
    unit .. "params = {",
    unit:rep(2) .. declaration(task, first.scope, "nb") .. ",",
    unit .. "},",
    ("%sbuild = function(%s)"):format(unit, params),
    body,
    unit .. "end,",
    removal.to.byte == 0 and "}\n" or "}",
  }, "\n")
  return edits
end

---@param node source.Node
---@return boolean
local function is_in_declaration(node)
  local call = tree.enclosing(node, "call")
  if not call then return false end
  local name = tree.library_name(call[1]) or ""
  return name:find "^nb%.param%." ~= nil or name == "nb.parts.params" or is_in_declaration(call)
end

---@param node source.Node
---@return string? # Why no slider belongs in the part of a lesson that holds it.
local function misfit_in_lesson(node)
  local item = tree.enclosing(node, "item")
  if not item then return nil end
  local is_in_step = tables.find(item.parent, function(each)
    return each.key == "title"
  end)
  return is_in_step and FIXED_PARTS[item.key] or misfit_in_lesson(item)
end

---@param inference source.Inference Of the whole text.
---@param number source.Number
---@param running? nb.Param[] Those of the sketch as it last ran.
---@return source.Edit[]? edits In the order to make them.
---@return string outcome The parameter's name, or why there can be none.
function slider.plan(inference, number, running)
  local index = inference.index
  if not load(table.concat(index.lines, "\n"):gsub("^#", "--"), "=", "t", {}) then
    return nil, "the text has an error; mend that first"
  end
  local root = tree.parse(index)
  local node = tree.find_all(root, function(part)
    return part.kind == "number" and part.first.line == number.line and part.first.to == number.to
  end)[1]
  if is_in_declaration(node) then return nil, "it is part of a parameter already" end
  local misfit = misfit_in_lesson(node)
  if misfit then return nil, misfit end
  if math.abs(number.value + 0.0) >= 1e15 then return nil, "it is too large" end
  node = number.text ~= number.digits and node.parent.kind == "unary" and node.parent or node
  local taken = completion.parameters(index.lines, running)
  local task = {
    index = index,
    root = root,
    node = node,
    text = number.text,
    proposal = propose(node, number.value, inference, taken),
  }
  local sketches = tree.find_all(root, function(part)
    return part.kind == "call" and tree.library_name(part[1]) == "nb.sketch"
  end)
  if sketches[2] then return nil, "the file makes more than one sketch" end
  local has_own = tables.find(running or {}, function(param)
    return param.group ~= "Camera" and not param.is_view
  end)
  if has_own and not sketches[1] then return nil, "the sketch's parameters are declared in another file" end
  local edits, obstacle = (sketches[1] and in_sketch or as_sketch)(task, sketches[1])
  return edits and edits:in_order(), obstacle or task.proposal.name
end

return slider
