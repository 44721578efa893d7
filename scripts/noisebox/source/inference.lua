-- Works out what a name or an expression in half-typed source stands for, and what a place in it expects.
-- It follows names back to what they were given, and calls through the annotations. Where it cannot tell, it gives nil.
local tables = require "noisebox.core.tables"
local tokens = require "noisebox.source.tokens"

---One question's worth of work. It must not outlive an edit.
---@class source.Inference
---@field index source.Index
---@field vocabulary source.Vocabulary
---@field private list source.Token[]
---@field private settled table<source.Declaration, { meaning: source.Meaning?, last: number }>
---@field private keys table<source.Token, table<string, integer>>
---@field private depth integer
local Inference = {}
Inference.__index = Inference

Inference.PARAMETERS = "parameters" -- the type of `p`

local DEEPEST, NONE = 40, { text = "" }
local BY_NAME = { canvas = "nb.Image", frame = "nb.Frame", event = "nb.Event", p = Inference.PARAMETERS }
local LITERALS = { number = "number", string = "string", ["true"] = "boolean", ["false"] = "boolean" }
local PREFIXES = { ["-"] = true, ["not"] = true, ["#"] = true, ["~"] = true }
local OPERATORS = { [".."] = "string", ["and"] = "either", ["or"] = "either" }
for symbol in ("+ - * / // % ^ & | ~ << >>"):gmatch "%S+" do
  OPERATORS[symbol] = "arithmetic"
end
for symbol in ("< > <= >= == ~="):gmatch "%S+" do
  OPERATORS[symbol] = "boolean"
end
-- Arithmetic gives the highest among its operands.
local RANKS = { ["nb.Field"] = 1, ["nb.Grid"] = 2, ["nb.Volume"] = 3, ["nb.ColorField"] = 4 }

---@param index source.Index
---@param vocabulary source.Vocabulary
---@return source.Inference
function Inference.new(index, vocabulary)
  return setmetatable(
    { index = index, vocabulary = vocabulary, list = index.list, settled = {}, keys = {}, depth = 0 },
    Inference
  )
end

---@param at integer
---@return table
function Inference:token(at)
  return self.list[at] or NONE
end

---Calls a method, unless the question has led too deep.
---@private
---@param method function
---@param ... any
---@return any
---@return any
function Inference:deeper(method, ...)
  if self.depth >= DEEPEST then return nil end
  self.depth = self.depth + 1
  local first, second = method(self, ...)
  self.depth = self.depth - 1
  return first, second
end

---The names that a table of the text's own is given: in its braces, and by `NAME.key =` afterwards.
---@private
---@param owner source.Meaning
---@return table<string, integer> starts Where each one's value starts.
function Inference:keys_of(owner)
  local starts, opener = {}, assert(owner.token)
  if self.keys[opener] then return self.keys[opener] end
  self.keys[opener] = starts
  for at = opener.text == "{" and opener.index + 1 or #self.list + 1, #self.list do
    local token = self.list[at]
    if
      token.kind == "name" and (token.opener == opener or (self.list[at - 2] or NONE).text == owner.name)
    then
      local is_added = self:token(at - 2).text == owner.name and self:token(at - 1).text:find "^[.:]$"
      if is_added and self:token(at - 3).text == "function" then
        starts[token.text] = at - 3
      elseif (is_added or token.opener == opener) and self:token(at + 1).text == "=" then
        starts[token.text] = at + 2
      end
    end
  end
  return starts
end

---@param owner? source.Meaning
---@param name string
---@return source.Meaning?
function Inference:member(owner, name)
  if not owner then return nil end
  if owner.type == "nb.Frame" and name == "params" then
    return tables.merged(self.vocabulary:members(owner.type).params, { type = Inference.PARAMETERS })
  end
  local start = owner.token and self:keys_of(owner)[name]
  if start then return tables.merged(self:deeper(self.expression, start), { name = name }) end
  return self.vocabulary:members(owner.type)[name]
end

---What `member` would say, without the work of following a value.
---@param owner source.Meaning
---@param name string
---@return boolean is_function
---@return boolean is_method
function Inference:role_of(owner, name)
  local start = owner.token and self:keys_of(owner)[name]
  if start then
    local is_function = self:token(start).text == "function"
    return is_function, is_function and self:token(start + 2).text == ":"
  end
  local member = self.vocabulary:members(owner.type)[name] or {}
  return member.params ~= nil, member.is_method == true
end

---@param owner? source.Meaning
---@return string[]
function Inference:member_names(owner)
  return tables.names(
    owner and owner.token and self:keys_of(owner) or self.vocabulary:members(owner and owner.type)
  )
end

---One of the text's own functions, with the comment above it.
---@private
---@param keyword source.Token
---@return source.Meaning
function Inference:own_function(keyword)
  local at, params, comment = keyword.index + 1, {}, {}
  while self:token(at).kind == "name" or self:token(at).text:find "^[.:]$" do
    at = at + 1
  end
  local is_method, opener = self:token(at - 2).text == ":", self:token(at)
  while self:token(at + 1).opener == opener and #params < 50 do
    at = at + 1
    if self:token(at).text ~= "," then
      params[#params + 1] = { name = self:token(at).text, type = "", text = "" }
    end
  end
  for line = keyword.line - 1, math.max(1, keyword.line - 12), -1 do
    local words = self.index.lines[line]:match "^%s*%-%-+%s*(.*)"
    if not words then break end
    if not words:find "^@" then table.insert(comment, 1, words) end
  end
  return { token = keyword, params = params, is_method = is_method, text = table.concat(comment, " ") }
end

---What one of the text's own functions returns, by the last `return` that tells.
---@private
---@param keyword source.Token
---@return source.Meaning?
function Inference:returned_by(keyword)
  local found, list = nil, self.list
  for at = keyword.index + 1, #list do
    local token = list[at]
    if token.inside == keyword and token.text == "return" then found = self:expression(at + 1) or found end
    if not token.inside or token.inside.index < keyword.index then break end
  end
  return found
end

---Whether these options of `sample` have three values in braces for the size or a corner.
---@private
---@param options? source.Meaning
---@return boolean
function Inference:asks_for_volume(options)
  for _, name in ipairs { "size", "from", "to" } do
    local value = options and options.token and self:member(options, name)
    local opener, items = value and value.token, 0
    local closer = opener and opener.text == "{" and self.index:closer_of(opener)
    for at = closer and assert(opener).index + 1 or 1, closer and closer.index - 1 or 0 do
      local before = self.list[at - 1]
      if before == opener or before.text == "," and before.opener == opener then items = items + 1 end
    end
    if items == 3 then return true end
  end
  return false
end

---The result of a field's method, where that depends on its first argument in a way that annotations cannot say.
---@private
---@param callee source.Meaning
---@param at integer Where its arguments start.
---@return string? type
function Inference:sampled_type(callee, at)
  local method = callee.is_method and callee.name
  if method ~= "sample" and method ~= "sample_points" then return nil end
  local first = self:deeper(self.expression, at)
  if method == "sample" then return self:asks_for_volume(first) and "nb.Volume" or nil end
  return first and first.type == "nb.Grid" and "nb.Grid" or nil
end

---@private
---@param callee? source.Meaning
---@param at integer Where its arguments start.
---@param position integer Which result.
---@return source.Meaning?
function Inference:result(callee, at, position)
  callee = self.vocabulary:callable(callee)
  if not callee then return nil end
  if callee.token then return position == 1 and self:deeper(self.returned_by, callee.token) or nil end
  at = self:token(at).text == "(" and at + 1 or at
  if callee.title == "require" then
    return tokens.contents(self.list[at]) == "noisebox" and { type = "nb" } or nil
  end
  if callee.title == "nb.cached" then return (self:deeper(self.expression, at)) end
  local result = callee.results[position]
  return result and { type = self:sampled_type(callee, at) or result.type }
end

---Reads a name or a bracket and the members and calls that follow it.
---@param at integer
---@param last? integer It reads no further than this.
---@param position? integer Which result of a call at its end.
---@return source.Meaning?
---@return integer after
function Inference:chain(at, last, position)
  local first = self:token(at)
  local meaning
  last = last or #self.list
  if first.kind == "name" then
    meaning, at = self:variable(first), at + 1
  else
    meaning, at =
      self:deeper(self.expression, at + 1), (self.index:closer_of(first) or { index = last }).index + 1
  end
  local callee, arguments
  while at <= last do
    local token = self.list[at]
    if token.text:find "^[.:]$" and at < last and self:token(at + 1).kind == "name" then
      meaning, at, callee = self:member(meaning, self.list[at + 1].text), at + 2, nil
    elseif token.kind == "string" or token.text:find "^[[({]$" then
      local closer = token.kind == "string" and token or self.index:closer_of(token) or { index = last }
      if token.text == "[" then
        local item = meaning and self.vocabulary:item_type(meaning.type)
        meaning, callee = item and { type = item }, nil
      elseif not token.is_continued then
        meaning, callee, arguments = self:result(meaning, at, 1), meaning, at
      end
      at = closer.index + 1
    else
      break
    end
  end
  if position and position > 1 then meaning = callee and self:result(callee, arguments, position) end
  return meaning, at
end

---@private
---@param at integer
---@return source.Meaning?
---@return integer after
function Inference:operand(at)
  while PREFIXES[self:token(at).text] do
    at = at + 1
  end
  local token = self:token(at)
  if token.kind == "name" or token.text == "(" then return self:chain(at) end
  if token.text == "function" then return self:own_function(token), at + 1 end
  if token.text == "{" then
    return { token = token, type = "table" }, (self.index:closer_of(token) or token).index + 1
  end
  local literal = LITERALS[token.kind] or LITERALS[token.text]
  return literal and { type = literal }, (literal or token.text == "nil") and at + 1 or at
end

---@param at integer
---@return source.Meaning?
---@return integer after
function Inference:expression(at)
  local meaning, after = self:operand(at)
  while OPERATORS[self:token(after).text] do
    local operator = OPERATORS[self.list[after].text]
    local other
    other, after = self:operand(after + 1)
    local left, right = meaning and meaning.type, other and other.type
    if operator == "either" then
      meaning = left ~= "boolean" and meaning or other
    elseif operator ~= "arithmetic" then
      meaning = { type = operator }
    elseif RANKS[left] or RANKS[right] then
      meaning = { type = (RANKS[left] or 0) > (RANKS[right] or 0) and left or right }
    else
      meaning = left and right and { type = "number" } or nil
    end
  end
  return meaning, after
end

---What a local or an assignment is given.
---@private
---@param declared source.Declaration
---@return source.Meaning?
---@return integer? last The last token of that value, within which the name still has its earlier meaning.
function Inference:given(declared)
  local at = declared.token.index + 1
  while self:token(at).text == "," do
    at = at + 2
  end
  if self:token(at).text ~= "=" then return nil end
  for position = 1, declared.position do
    local meaning, after = self:expression(at + 1)
    if position == declared.position then return meaning, after - 1 end
    if self:token(after).text ~= "," then
      local is_call = self:token(at + 1).kind == "name"
      return is_call and self:chain(at + 1, nil, declared.position - position + 1) or nil, after - 1
    end
    at = after
  end
end

---What the sketch's `build` returns, as far as has been read.
---@private
---@return source.Meaning?
function Inference:model()
  for at = #self.list, 1, -1 do
    if self.list[at].text == "build" then
      local keyword = self:token(self:token(at - 1).text == "function" and at - 1 or at + 2)
      if keyword.text == "function" then return self:returned_by(keyword) end
    end
  end
end

---A parameter has the type that its function's place calls for, or else the one that its name suggests.
---@private
---@param declared source.Declaration
---@return source.Meaning?
function Inference:parameter(declared)
  local keyword, name = assert(declared.owner), declared.token.text
  local role = self.vocabulary:members("nb.SketchOptions")[self:token(keyword.index + 1).text]
  local wanted =
    self.vocabulary:callable(role or self:expected(self:token(keyword.index - 1), keyword.opener))
  local param = wanted and wanted.params[declared.position] or { name = name, type = "" }
  if param.name == "model" then return self:model() end
  if param.name == "t" and param.type == "any" then return { type = "nb.Tester" } end
  local type_name = param.type:find "^nb%." and param.type or BY_NAME[param.name] or param.type
  return type_name ~= "" and { type = type_name } or nil
end

---@param declared source.Declaration
---@return source.Meaning
---@return number last
function Inference:declared(declared)
  local settled = self.settled[declared]
  if not settled then
    settled = { last = math.huge } -- so that its own value does not lead back to it
    self.settled[declared] = settled
    local meaning, last
    if declared.kind == "function" then
      meaning = self:own_function(declared.owner)
    elseif declared.kind == "parameter" then
      meaning = self:deeper(self.parameter, declared)
    elseif declared.kind ~= "for" or self:token(declared.token.index + 1).text == "=" then
      meaning, last = self:deeper(self.given, declared)
    end
    settled.meaning, settled.last = tables.merged(meaning, { name = declared.token.text }), last or 0
  end
  return settled.meaning, settled.last
end

---@param token source.Token A name that stands by itself.
---@return source.Meaning?
function Inference:variable(token)
  local declared, name = token.scope, token.text
  while declared do
    -- In `function shapes.ring()`, the name is not the function's own.
    local is_owner = declared.kind == "function" and self:token(declared.token.index + 1).text ~= "("
    if declared.token.text == name and not is_owner then
      local meaning, last = self:declared(declared)
      if token.index > last or token == declared.token then return meaning end
    end
    declared = declared.earlier
  end
  return self.vocabulary:members("lua")[name] or name == "nb" and { name = name, type = "nb" } or nil
end

---What the chain that ends with a token stands for.
---@param last integer
---@return source.Meaning?
---@return boolean is_chain
function Inference:ending_at(last)
  local at = last
  while true do
    local token = self:token(at)
    if token.closes or token.kind == "string" then
      at = (token.closes or token).index
      local before = self:token(at - 1)
      if not (before.kind == "name" or before.kind == "string" or before.closes) then
        if self:token(at).text ~= "(" then return nil, false end
        break
      end
      at = at - 1
    elseif token.kind ~= "name" then
      return nil, false
    elseif self:token(at - 1).text:find "^[.:]$" then
      at = at - 2
    else
      break
    end
  end
  return self:chain(at, last), true
end

---The function that a bracket or a string is the arguments of.
---@param opener source.Token
---@return source.Meaning? callee
---@return boolean is_call
function Inference:called_with(opener)
  if opener.lists_parameters or opener.text == "[" then return nil, false end
  local callee, is_call = self:ending_at(opener.index - 1)
  return self.vocabulary:callable(callee), is_call
end

---@param callee? source.Meaning
---@param number integer
---@return source.Meaning?
local function param_of(callee, number)
  local param = callee and callee.params[number]
  return param and { name = param.name:match "^[%w_]*", type = param.type, text = param.text }
end

---What a table or a string is expected to be, from where it starts.
---@param token source.Token
---@return source.Meaning?
function Inference:expected_as(token)
  local callee, is_call = self:called_with(token)
  if is_call then return param_of(callee, 1) end
  return self:deeper(self.expected, self:token(token.index - 1), token.opener)
end

---What is expected of the argument, option or item that goes on after a token.
---@param token source.Token
---@param opener? source.Token The bracket that is open there.
---@return source.Meaning?
function Inference:expected(token, opener)
  if not opener then return nil end
  local number, separator = self.index:item_after(opener, token)
  if opener.text == "(" then return param_of(self:called_with(opener), number) end
  local whole = opener.text == "{" and self:expected_as(opener)
  if not whole then return nil end
  if token.index > separator.index + 1 and self:token(separator.index + 2).text == "=" then
    return self.vocabulary:members(whole.type)[self:token(separator.index + 1).text]
  end
  local item = self.vocabulary:item_type(whole.type)
  return item and { name = whole.name, type = item, text = whole.text }
end

return Inference
