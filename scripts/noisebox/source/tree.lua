-- Parses Lua that is known to compile into a tree, in which each name knows the local that it stands for.

---@class source.Node
---@field kind string Such as "name", "number", "member", "call", "binary", "table", "item", "function" or "local".
---@field first source.Token
---@field last source.Token
---@field parent? source.Node
---@field [integer] source.Node Its parts, in the order of the text.
---@field key? string Of a member, a method's call, or a table's item.
---@field mark? source.Token An operator, or the token that opens a call's arguments or a function's parameters.
---@field variable? source.Variable Of a name that is not a global.
---@field variables? source.Variable[] Those that a statement declares, or a function's parameters.
---@field scope? source.Variable The latest that is in force where it starts.
---@field is_target? boolean It is assigned to.
---@field is_vararg? boolean
---@field body? source.Node A function's block.

---@class source.Variable
---@field name string
---@field token source.Token
---@field owner source.Node The statement or function that declares it.
---@field position integer
---@field value? source.Node What it starts as.
---@field uses source.Node[]
---@field is_assigned? boolean After its declaration.
---@field earlier? source.Variable

local tree = {}

local LEVELS = { "or", "and", "< > <= >= ~= ==", "|", "~", "&", "<< >>", "..", "+ -", "* / // %", "", "^" }
local UNARY_LEVEL, PRECEDENCE = 11, {}
for level, symbols in ipairs(LEVELS) do
  for symbol in symbols:gmatch "%S+" do
    PRECEDENCE[symbol] = level
  end
end
local UNARY = { ["-"] = true, ["not"] = true, ["#"] = true, ["~"] = true }
local BLOCK_ENDS = { ["end"] = true, ["else"] = true, ["elseif"] = true, ["until"] = true, [""] = true }
local END = { text = "" }

---@class source.Parser
---@field list source.Token[]
---@field at integer
---@field scope? source.Variable
local Parser = {}
Parser.__index = Parser

---The variable that a name stands for in a scope.
---@param scope? source.Variable
---@param name string
---@return source.Variable?
function tree.resolve(scope, name)
  while scope and scope.name ~= name do
    scope = scope.earlier
  end
  return scope
end

---@param ahead? integer
---@return table
function Parser:peek(ahead)
  return self.list[self.at + (ahead or 0)] or END
end

---@return source.Token
function Parser:take()
  local token = self:peek()
  repeat
    self.at = self.at + 1
  until not self:peek().is_continued
  return token
end

---@param text string
---@return source.Token?
function Parser:accept(text)
  return self:peek().text == text and self:take() or nil
end

---@param node source.Node
---@param part source.Node
---@return source.Node part
local function add(node, part)
  node[#node + 1], part.parent = part, node
  return part
end

---@param kind string
---@param left? source.Node Its first part, if that has been read.
---@return source.Node
function Parser:open(kind, left)
  local node = { kind = kind, first = left and left.first or self:peek(), scope = self.scope }
  if left then add(node, left) end
  return node
end

---@param node source.Node
---@return source.Node
function Parser:close(node)
  node.last = self.list[self.at - 1]
  return node
end

---@param owner source.Node
---@param names table[]
function Parser:declare(owner, names)
  owner.variables = {}
  for position, token in ipairs(names) do
    self.scope = {
      name = token.text,
      token = token,
      owner = owner,
      position = position,
      uses = {},
      earlier = self.scope,
    }
    owner.variables[position] = self.scope
  end
end

---@return source.Token[]
function Parser:names()
  local names = {}
  while self:peek().kind == "name" do
    names[#names + 1] = self:take()
    if self:accept "<" then self.at = self.at + 2 end
    if not self:accept "," then break end
  end
  return names
end

---@param node source.Node
function Parser:expressions(node)
  repeat
    add(node, self:expression())
  until not self:accept ","
end

---@param node source.Node
---@param is_method? boolean
---@return source.Node
function Parser:function_body(node, is_method)
  local outer = self.scope
  node.mark = self:take()
  local names = self:names()
  if is_method then table.insert(names, 1, { text = "self" }) end
  node.is_vararg = self:accept "..." ~= nil
  self:take()
  self:declare(node, names)
  node.body = add(node, self:block())
  self:take()
  self.scope = outer
  return self:close(node)
end

---@return source.Node
function Parser:table()
  local node = self:open "table"
  self:take()
  while not self:accept "}" do
    local item = add(node, self:open "item")
    if self:accept "[" then
      add(item, self:expression())
      self.at = self.at + 2
    elseif self:peek(1).text == "=" then
      item.key = self:take().text
      self:take()
    end
    add(item, self:expression())
    self:close(item)
    if not self:accept "," then self:accept ";" end
  end
  return self:close(node)
end

---@return source.Node
function Parser:primary()
  local node = self:open(self:peek().text == "(" and "brackets" or "name")
  local token = self:take()
  if node.kind == "brackets" then
    add(node, self:expression())
    self:take()
  else
    node.variable = tree.resolve(self.scope, token.text)
    if node.variable then table.insert(node.variable.uses, node) end
  end
  return self:close(node)
end

---@param node source.Node
function Parser:arguments(node)
  node.mark = self:peek()
  if not self:accept "(" then
    add(node, self:simple())
  elseif not self:accept ")" then
    self:expressions(node)
    self:take()
  end
end

---@return source.Node
function Parser:chain()
  local node = self:primary()
  while true do
    local token = self:peek()
    if self:accept "." then
      node = self:open("member", node)
      node.key = self:take().text
    elseif self:accept "[" then
      node = self:open("index", node)
      add(node, self:expression())
      self:take()
    elseif token.kind == "string" or token.text:find "^[:({]$" then
      node = self:open("call", node)
      node.key = self:accept ":" and self:take().text or nil
      self:arguments(node)
    else
      return node
    end
    self:close(node)
  end
end

---@return source.Node
function Parser:simple()
  local token = self:peek()
  if token.text == "{" then return self:table() end
  if token.kind == "name" or token.text == "(" then return self:chain() end
  local node = self:open((token.kind == "number" or token.kind == "string") and token.kind or token.text)
  self:take()
  return node.kind == "function" and self:function_body(node) or self:close(node)
end

---@param limit? integer It takes only operators that bind more tightly than this.
---@return source.Node
function Parser:expression(limit)
  local node
  if UNARY[self:peek().text] then
    node = self:open "unary"
    node.mark = self:take()
    add(node, self:expression(UNARY_LEVEL))
    self:close(node)
  else
    node = self:simple()
  end
  while (PRECEDENCE[self:peek().text] or 0) > (limit or 0) do
    node = self:open("binary", node)
    node.mark = self:take()
    local symbol = node.mark.text
    add(node, self:expression(PRECEDENCE[symbol] - ((symbol == "^" or symbol == "..") and 1 or 0)))
    self:close(node)
  end
  return node
end

---@param target source.Node
local function assign(target)
  target.is_target = true
  if target.variable then target.variable.is_assigned = true end
end

---Each reads the rest of a statement, after its first word.
---@type table<string, fun(self: source.Parser, node: source.Node)>
local STATEMENTS = {}

STATEMENTS["local"] = function(self, node)
  if self:peek().text == "function" then
    local made = add(node, self:open "function")
    self:take()
    self:declare(node, { self:take() })
    self:function_body(made)
  else
    local names = self:names()
    if self:accept "=" then self:expressions(node) end
    self:declare(node, names)
  end
  for position, variable in ipairs(node.variables) do
    variable.value = node[position]
  end
end

STATEMENTS["function"] = function(self, node)
  local target, is_method = self:primary(), false
  while self:peek().text ~= "(" do
    target, is_method = self:open("member", target), self:take().text == ":"
    target.key = self:take().text
    self:close(target)
  end
  node.kind = "assignment"
  assign(add(node, target))
  add(node, self:function_body(self:open "function", is_method))
end

STATEMENTS["if"] = function(self, node)
  repeat
    add(node, self:expression())
    self:take()
    add(node, self:block())
  until not self:accept "elseif"
  if self:accept "else" then add(node, self:block()) end
  self:take()
end

STATEMENTS["do"] = function(self, node)
  add(node, self:block())
  self:take()
end

STATEMENTS["while"] = function(self, node)
  add(node, self:expression())
  self:take()
  STATEMENTS["do"](self, node)
end

STATEMENTS["for"] = function(self, node)
  local names = self:names()
  node.mark = self:take()
  self:expressions(node)
  self:take()
  self:declare(node, names)
  STATEMENTS["do"](self, node)
  self.scope = node.scope
end

STATEMENTS["repeat"] = function(self, node)
  add(node, self:block(true))
  self:take()
  add(node, self:expression())
  self.scope = node.scope
end

STATEMENTS["return"] = function(self, node)
  if not BLOCK_ENDS[self:peek().text] and self:peek().text ~= ";" then self:expressions(node) end
end

STATEMENTS["goto"] = Parser.take
STATEMENTS["break"] = function() end
STATEMENTS["::"] = function(self)
  self.at = self.at + 2
end

---@return source.Node
function Parser:statement()
  local word = self:peek().text
  if STATEMENTS[word] then
    local node = self:open(word)
    self:take()
    STATEMENTS[word](self, node)
    return self:close(node)
  end
  local first = self:chain()
  if self:peek().text ~= "=" and self:peek().text ~= "," then return first end
  local node = self:open("assignment", first)
  assign(first)
  while self:accept "," do
    assign(add(node, self:chain()))
  end
  self:take()
  self:expressions(node)
  return self:close(node)
end

---@param keeps_scope? boolean
---@return source.Node
function Parser:block(keeps_scope)
  local node = self:open "block"
  while not BLOCK_ENDS[self:peek().text] do
    if not self:accept ";" then add(node, self:statement()) end
  end
  if not keeps_scope then self.scope = node.scope end
  return self:close(node)
end

---@param index source.Index
---@return source.Node block
function tree.parse(index)
  index:read_to(#index.lines)
  return setmetatable({ list = index.list, at = 1 }, Parser):block()
end

---The nodes under one, itself included, that pass a test. Each comes after its parts, as they are evaluated.
---@param node source.Node
---@param test fun(node: source.Node): any
---@param found? source.Node[]
---@return source.Node[]
function tree.find_all(node, test, found)
  found = found or {}
  for _, part in ipairs(node) do
    tree.find_all(part, test, found)
  end
  if test(node) then found[#found + 1] = node end
  return found
end

---The nearest node of a kind that holds another.
---@param node source.Node
---@param kind string
---@return source.Node?
function tree.enclosing(node, kind)
  local outer = node.parent
  while outer and outer.kind ~= kind do
    outer = outer.parent
  end
  return outer
end

---@param outer source.Node
---@param node source.Node
---@return boolean
function tree.holds(outer, node)
  return outer.first.index <= node.first.index and node.last.index <= outer.last.index
end

---What a name or a member is in the library, such as "nb.param.number", through any locals that stand for its parts.
---@param node? source.Node
---@return string?
function tree.library_name(node)
  if not node then return nil end
  if node.kind == "member" then
    local owner = tree.library_name(node[1])
    return owner and owner .. "." .. node.key
  end
  if node.kind == "call" then
    return node[1].first.text == "require"
        and node[2]
        and node[2].first.text:sub(2, -2) == "noisebox"
        and "nb"
      or nil
  end
  if node.kind == "brackets" then return tree.library_name(node[1]) end
  if node.kind == "name" and not node.variable then return node.first.text == "nb" and "nb" or nil end
  return node.variable and not node.variable.is_assigned and tree.library_name(node.variable.value) or nil
end

return tree
