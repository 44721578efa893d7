-- Chooses the name, the kind and the range of the parameter that is to stand for a number, from where it is used.
local encoding = require "noisebox.core.encoding"
local lexer = require "noisebox.text.lexer"
local tables = require "noisebox.core.tables"
local tree = require "noisebox.source.tree"

local PLACES =
  { from = true, to = true, size = true, position = true, target = true, direction = true, center = true }
local AXES, ENDS = { "x", "y", "z" }, { "low", "high" }
local LEFT_OPERANDS = { ["/"] = "factor", ["//"] = "factor", ["%"] = "amount", ["^"] = "base" }
local OPERANDS =
  { ["*"] = "factor", ["/"] = "divisor", ["//"] = "divisor", ["%"] = "period", ["^"] = "power" }
local ARITHMETIC = { ["+"] = true, ["-"] = true, ["*"] = true, ["/"] = true, ["^"] = true }
-- Parameters whose names say less than their functions' do.
local VAGUE = { other = true, value = true, t = true, radians = true, sigma = true, step = true }
local PLAIN =
  { red = true, green = true, blue = true, alpha = true, hue = true, saturation = true, lightness = true }
local NEVER_ZERO =
  { "frequency", "scale", "size", "divisor", "period", "terrace", "radius", "smooth_m", "^to_" }

---@class slider.Proposal
---@field name string
---@field kind "number"|"integer"|"seed"
---@field range? string As it is written.

---@param node source.Node
---@return string?
local function name_of(node)
  if node.kind == "name" then return node.first.text end
  if node.kind == "call" then return node.key or name_of(node[1]) end
  return node.key or node.kind == "brackets" and name_of(node[1]) or nil
end

---@param call source.Node
---@param position integer
---@param wanted? source.Meaning
---@return string
local function argument_name(call, position, wanted)
  local callee, param = name_of(call) or "call", wanted and wanted.name
  if not param or param == "" then
    return callee .. (position > 1 and "_argument_" .. position or "_amount")
  end
  local stands_alone = #call == 2 and #param <= 2 or position == 1 and VAGUE[param]
  return stands_alone and callee or PLAIN[param] and param or callee .. "_" .. param
end

---Calls a list's item by its axis, by its end of a range, or else by its number.
---@param list source.Node
---@param place integer
---@param name string The list's.
---@return string|integer
local function item_name(list, place, name)
  local function value_of(item)
    local sign, number = item[1].mark, item[1].last
    return number.index - item.first.index <= 1 and tonumber((sign and sign.text or "") .. number.text)
  end
  local last_word = name:match "[^_]*$"
  if PLACES[last_word] then return AXES[place] or place end
  local low, high = value_of(list[1]), #list == 2 and value_of(list[2])
  return low and high and low < high and ENDS[place] or place
end

---@param node source.Node
---@param wanted? source.Meaning
---@return string
local function name_for(node, wanted)
  local parent = assert(node.parent)
  local position = assert(tables.index_of(parent, node))
  if parent.kind == "item" and not parent.key then
    local list = assert(parent.parent)
    local name = name_for(list):gsub("_amount$", "")
    return name .. "_" .. item_name(list, assert(tables.index_of(list, parent)), name:lower())
  elseif parent.kind == "binary" then
    local symbol = parent.mark.text
    local word = position == 1 and LEFT_OPERANDS[symbol] or OPERANDS[symbol]
    local subject = name_of(parent[3 - position]) or name_for(parent):gsub("_?amount$", "")
    word = word or (ARITHMETIC[symbol] and "offset" or "limit")
    return subject ~= "" and subject .. "_" .. word or word
  elseif parent.kind == "index" then
    return (name_of(parent[1]) or "item") .. "_index"
  elseif parent.kind == "call" then
    return argument_name(parent, position - 1, wanted)
  elseif parent.kind == "brackets" or parent.kind == "unary" then
    return name_for(parent, wanted)
  end
  local declared = parent.kind == "local" and parent.variables[position]
  local assigned = parent.kind == "assignment" and #parent == 2 and name_of(parent[1])
  local counted = parent.kind == "for" and ({ "first", "count", "stride" })[position]
  return parent.kind == "item" and parent.key or declared and declared.name or assigned or counted or "amount"
end

---@param name string
---@param taken table<string, any>
---@return string
local function unused(name, taken)
  name = name:gsub("(%l)(%u)", "%1_%2"):lower():gsub("^_+", "")
  name = name:find "^%a" and name or "amount"
  local chosen, count = name, 1
  while taken[chosen] or lexer.KEYWORDS[chosen] or chosen:find "^camera_%a+$" and count == 1 do
    count = count + 1
    chosen = name .. "_" .. count
  end
  return chosen
end

---The least of 1, 2 or 5 times a power of ten that is at least a size.
---@param size number
---@return number
local function round_up(size)
  local power = math.floor(math.log(size, 10) + 1e-9)
  for _, multiple in ipairs { 1, 2, 5, 10 } do
    local round = tonumber(multiple .. "e" .. power) --[[@as number]]
    if round >= size * (1 - 1e-9) then return round end
  end
  return size
end

---@param value number
---@param name string
---@param is_whole boolean
---@param text? string What the annotations say, which may give limits.
---@return number low
---@return number high
local function range_for(value, name, is_whole, text)
  local reach = value == 0 and 1 or round_up(2.0 * math.abs(value))
  reach = is_whole and math.max(reach, 10) or reach
  local low, high = value > 0 and 0 or -reach, reach
  local must_be_positive = tables.find(NEVER_ZERO, function(pattern)
    return name:find(pattern)
  end)
  if value > 0 and (must_be_positive or is_whole) then
    low = is_whole and math.min(value, name:find "size" and 2 or 1) or reach / 20
  end
  local least, most = (text or ""):match "%f[%S](%-?%d[%d.]*)[^%d;/]- to (%d+%.?%d*)"
  least, most = tonumber(least), tonumber(most)
  if least and most and least <= value and value <= most then
    low, high = value > 0 and math.max(low, least) or least, math.min(high, most)
  end
  return low, high
end

---Whether a part of a sum makes the whole of it fractional. A method's call is most often a field's.
---@param node source.Node
---@return boolean
local function is_fractional(node)
  if node.kind == "number" then return math.type(tonumber(node.first.text)) == "float" end
  return node.kind == "binary" and node.mark.text == "/" or node.kind == "call" and node.key ~= nil
end

---Whether a whole number is used as a quantity that may as well have a fraction.
---@param node source.Node
---@param inference source.Inference
---@param wanted? source.Meaning
---@return boolean
local function may_be_fraction(node, inference, wanted)
  local parent = assert(node.parent)
  local variable = parent.kind == "local" and parent.variables[tables.index_of(parent, node)]
  if variable then
    return variable.uses[1] ~= nil
      and not tables.find(variable.uses, function(use)
        return not may_be_fraction(use, inference, inference:expected(use.first, use.first.opener))
      end)
  elseif parent.kind == "binary" then
    -- A fractional power of a negative number is not a number.
    if not ARITHMETIC[parent.mark.text] or parent.mark.text == "^" and parent[2] == node then return false end
    local result = inference:expression(parent.first.index) or {}
    local is_continuous = result.type == "nb.Field"
      or result.type == "nb.Grid"
      or tree.find_all(parent, is_fractional)[1]
    return is_continuous and true or may_be_fraction(parent, inference, wanted)
  elseif parent.kind == "brackets" or parent.kind == "unary" then
    return may_be_fraction(parent, inference, inference:expected(parent.first, parent.first.opener))
  elseif parent.kind == "call" and parent[1].first.text == "math" then
    return parent[1].key ~= "random" and parent[1].key ~= "min" and parent[1].key ~= "max"
  end
  local is_given = parent.kind == "item" or parent.kind == "call"
  return is_given
    and tables.index_of(inference.vocabulary:alternatives(wanted and wanted.type), "number") ~= nil
end

---@param node source.Node The number, with its sign.
---@param value number
---@param inference source.Inference
---@param taken table<string, any> The names of the parameters so far.
---@return slider.Proposal
return function(node, value, inference, taken)
  local wanted = inference:expected(node.first, node.first.opener)
  local is_given = node.parent.kind == "item" or node.parent.kind == "call"
  local name = unused(name_for(node, wanted), taken)
  if
    math.type(value) == "integer" and (name:find "seed" or is_given and wanted and wanted.type == "nb.Seed")
  then
    return { name = name, kind = "seed" }
  end
  local is_whole = math.type(value) == "integer" and not may_be_fraction(node, inference, wanted)
  local ends = tables.map(
    { range_for(value, name, is_whole, is_given and wanted and wanted.text or nil) },
    function(limit)
      return encoding.number(math.tointeger(limit) or limit)
    end
  )
  return {
    name = name,
    kind = is_whole and "integer" or "number",
    range = ("{ %s, %s }"):format(ends[1], ends[2]),
  }
end
