-- The tokens of a text that is being edited, each knowing the names in force and the brackets round it.
-- It is read from the top only as far as is asked. Tokens point only backwards, so an edit spoils none above it.
local tokens = require "noisebox.source.tokens"

---A name being declared or assigned. They form a list, from the latest to the first.
---@class source.Declaration
---@field token source.Token
---@field kind "local"|"function"|"parameter"|"for"|"assignment"
---@field position integer Among the names that are declared together.
---@field owner? source.Token The `function` that it names, or is a parameter of.
---@field earlier? source.Declaration

---@class source.Index
---@field lines string[]
---@field list source.Token[] Without comments.
---@field private read { text: string, tokens: source.Token[], count: integer, state: table }[] For each line so far.
local Index = {}
Index.__index = Index

local OPENERS = { ["("] = true, ["{"] = true, ["["] = true }
local CLOSERS = { [")"] = "(", ["}"] = "{", ["]"] = "[" }
local BLOCKS = { ["function"] = true, ["if"] = true, ["do"] = true, ["for"] = true, ["repeat"] = true }
local NONE = { text = "" }

---@param lines string[] It may go on changing; call `refresh` after it has.
---@return source.Index
function Index.new(lines)
  return setmetatable({ lines = lines, list = {}, read = {} }, Index)
end

---Forgets all from the first line that has changed.
---@param lines string[]
function Index:refresh(lines)
  local read, same = self.read, 0
  while read[same + 1] and read[same + 1].text == lines[same + 1] do
    same = same + 1
  end
  for line = #read, same + 1, -1 do
    read[line] = nil
  end
  for at = #self.list, (read[same] and read[same].count or 0) + 1, -1 do
    self.list[at] = nil
  end
  self.lines = lines
end

---@param state table
---@param token source.Token
---@param kind string
---@param position integer
---@param owner? source.Token
local function declare(state, token, kind, position, owner)
  state.scope = { token = token, kind = kind, position = position, owner = owner, earlier = state.scope }
  token.declares = state.scope
end

---@param state table
---@param token source.Token
---@param before table
---@param second table The token before that.
local function follow_name(state, token, before, second)
  local listed = before.text == "," and second.declares
  if before.text == "local" or before.text == "for" then
    declare(state, token, before.text, 1)
  elseif listed then
    declare(state, token, listed.kind, listed.position + 1, listed.owner)
  elseif before.lists_parameters then
    declare(state, token, "parameter", 1, before.lists_parameters)
  elseif before.text == "function" then
    declare(state, token, "function", 1, before)
    local block = state.block
    state.block = { outer = block.outer, scope = state.scope, opener = block.opener, inside = block.inside }
  end
end

---@param state table
---@param token source.Token
local function follow_keyword(state, token)
  local word, block = token.text, state.block
  if word == "do" and block and block.awaits_do then
    state.block = { outer = block.outer, scope = block.scope, opener = block.opener, inside = block.inside }
  elseif BLOCKS[word] then
    state.block = { outer = block, scope = state.scope, opener = state.opener, inside = state.inside }
    state.block.awaits_do, state.opener = word == "for", nil
    if word == "function" then
      state.inside, state.heading = token, token
    end
  elseif block and (word == "end" or word == "until") then
    state.block, state.scope, state.opener, state.inside =
      block.outer, block.scope, block.opener, block.inside
  elseif block and (word == "else" or word == "elseif") then
    state.scope = block.scope
  elseif word == "local" or word == "return" then
    state.opener = nil -- a bracket that was left open must not spoil the statements after it
  end
end

---@param state table
---@param token source.Token
---@param before table
---@param second table
local function follow_symbol(state, token, before, second)
  local symbol, opener = token.text, state.opener
  if OPENERS[symbol] then
    token.lists_parameters, state.heading = symbol == "(" and state.heading or nil, nil
    state.opener = token
  elseif opener and CLOSERS[symbol] == opener.text then
    token.closes, token.opener, state.opener = opener, opener.opener, opener.opener
  elseif symbol == "=" and not opener and before.kind == "name" and not before.declares then
    if not second.text:find "^[.,]$" then
      state.scope = { token = before, kind = "assignment", position = 1, earlier = state.scope }
    end
  end
end

local FOLLOWERS = { name = follow_name, keyword = follow_keyword, symbol = follow_symbol }

---Reads on to the end of a line, unless it has already.
---@param last integer
function Index:read_to(last)
  local read, list = self.read, self.list
  for line = #read + 1, math.min(last, #self.lines) do
    local state, text = {}, self.lines[line]
    for key, value in next, line > 1 and read[line - 1].state or state do
      state[key] = value
    end
    local found
    found, state.unfinished = tokens.of_line(text, state.unfinished)
    if line == 1 and text:find "^#" then found = {} end
    for _, token in ipairs(found) do
      token.line = line
      if token.kind ~= "comment" then
        local count, follow = #list, FOLLOWERS[token.kind]
        list[count + 1], token.index, token.opener = token, count + 1, state.opener
        if follow then follow(state, token, list[count] or NONE, list[count - 1] or NONE) end
        token.scope, token.inside = state.scope, state.inside
      end
    end
    read[line] = { text = text, tokens = found, count = #list, state = state }
  end
end

---How many lines `read_to` would have to read.
---@param last integer
---@return integer
function Index:lines_short_of(last)
  return math.max(0, math.min(last, #self.lines) - #self.read)
end

---A line's tokens, with its comments.
---@param line integer
---@return source.Token[]
function Index:on_line(line)
  self:read_to(line)
  return self.read[line].tokens
end

---The token that holds the byte before a position, and the last one that is not a comment and starts before it.
---@param position { line: integer, byte: integer }
---@return source.Token? touched
---@return source.Token? latest
function Index:before(position)
  local found, touched = self:on_line(position.line), nil
  local latest = position.line > 1 and self.list[self.read[position.line - 1].count] or nil
  for _, token in ipairs(found) do
    if token.from >= position.byte and not (token.is_continued and token.from == 0) then break end
    touched, latest = token.to >= position.byte and token or nil, token.index and token or latest
  end
  return touched, latest
end

---The token that holds the byte after a position.
---@param position { line: integer, byte: integer }
---@return source.Token?
function Index:after(position)
  for _, token in ipairs(self:on_line(position.line)) do
    if token.from <= position.byte and position.byte < token.to then return token end
  end
end

---The bracket that is open just after a token.
---@param token source.Token
---@return source.Token?
function Index.bracket_after(token)
  if token.kind == "keyword" and BLOCKS[token.text] then return nil end
  return token.kind == "symbol" and OPENERS[token.text] and token or token.opener
end

---@param opener source.Token
---@return source.Token? closer Nil if it lies beyond what has been read.
function Index:closer_of(opener)
  local list = self.list
  for at = opener.index + 1, #list do
    if list[at].closes == opener then return list[at] end
  end
end

---Which item of a bracket's list goes on after a token, and the comma or bracket before that item.
---@param opener source.Token
---@param token source.Token
---@return integer number
---@return source.Token separator
function Index:item_after(opener, token)
  local number, separator, list = 1, opener, self.list
  for at = opener.index + 1, token.index do
    local other = list[at]
    if other.opener == opener and (other.text == "," or other.text == ";") then
      number, separator = number + 1, other
    end
  end
  return number, separator
end

return Index
