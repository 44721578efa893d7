-- Reads the public API out of the language-server annotations, for `noisebox help` and the reference.
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local tables = require "noisebox.core.tables"
local support = native.support

---A parameter, result or field.
---@class reference.Item
---@field name string Ends with "?" if it is optional; "" for a result with no name.
---@field type string
---@field text string

---@class reference.Function
---@field name string As it is called: "nb.noise.fbm", "Grid:stats", "t.near".
---@field owner string The class that it belongs to.
---@field member string
---@field text string
---@field arguments string[] As the declaration has them.
---@field params reference.Item[]
---@field results reference.Item[]
---@field inherited? boolean It is a copy of one that several classes share.

---@class reference.Type
---@field name string
---@field text string
---@field parents string[]
---@field fields reference.Item[]
---@field alias? string
---@field shared? reference.Function[] The methods of a class that only lends them to others.

---@class reference.Api
---@field functions reference.Function[]
---@field types table<string, reference.Type>

local PRIVATE = { ["nb.support"] = true }
local OWNERS = { ["nb.native"] = "nb" }
local DESCRIBED = { field = true, param = true, ["return"] = true }

---Splits "TYPE words" where the type ends: at a space that is outside brackets and follows no ":" or "|".
---@param text string
---@return string type
---@return string rest
local function split_type(text)
  local depth = 0
  for at, character in text:gmatch "()(.)" do
    if character:find "[({<[]" then
      depth = depth + 1
    elseif character:find "[])}>]" then
      depth = depth - 1
    elseif character == " " and depth == 0 and not text:sub(at - 1, at - 1):find "[:|,]" then
      return text:sub(1, at - 1), (text:sub(at + 1):gsub("^# ", ""))
    end
  end
  return text, ""
end

---@param text string "NAME TYPE words"
---@return reference.Item
local function named_item(text)
  local name, rest = text:match "^(%S+) (.*)$"
  local type_name, words = split_type(rest)
  return { name = name, type = type_name, text = words }
end

---@param text string "TYPE name words"
---@return reference.Item
local function result_item(text)
  local type_name, rest = split_type(text)
  local name, words = rest:match "^([%l_.][%w_.]*) ?(.*)$"
  return { name = name or "", type = type_name, text = words or rest }
end

---@param api reference.Api
---@param name string
---@param text string
---@return reference.Type
local function declare_type(api, name, text)
  local declared = api.types[name] or { name = name, text = "", parents = {}, fields = {} }
  if name:find "^nb%f[%W]" and not PRIVATE[name] then api.types[name] = declared end
  if declared.text == "" then declared.text = text end
  return declared
end

---Words on the lines after a field, parameter or result go on with its description.
---@param lines string[]
---@return string[]
local function unwrapped(lines)
  local joined = {}
  for _, line in ipairs(lines) do
    if not line:find "^@" and DESCRIBED[(joined[#joined] or ""):match "^@(%w+)"] then
      joined[#joined] = joined[#joined] .. " " .. line
    else
      joined[#joined + 1] = line
    end
  end
  return joined
end

---Reads one run of "---" lines.
---@param api reference.Api
---@param lines string[]
---@return table block Its text, params and results, the class that it declares, and whether it is hidden.
local function read_block(api, lines)
  local block, prose = { params = {}, results = {} }, {}
  for _, line in ipairs(unwrapped(lines)) do
    local tag, rest = line:match "^@(%w+) ?(.*)$"
    if not tag then
      prose[#prose + 1] = line
    elseif tag == "class" then
      local name, parents = rest:match "^([%w_.]+):? ?(.*)$"
      block.class = declare_type(api, OWNERS[name] or name, table.concat(prose, "\n"))
      for parent in parents:gmatch "nb%.%u[%w_]*" do
        table.insert(block.class.parents, parent)
      end
    elseif tag == "alias" then
      local item = named_item(rest)
      declare_type(api, item.name, table.concat(prose, "\n") .. item.text).alias = item.type
    elseif tag == "field" and block.class and not (rest:find "^private " or rest:find "^package ") then
      local field = named_item(rest)
      if not PRIVATE[field.type] then table.insert(block.class.fields, field) end
    elseif tag == "param" and rest == "self T" then
      block.is_shared = true
    elseif tag == "param" then
      table.insert(block.params, named_item(rest))
    elseif tag == "return" then
      table.insert(block.results, result_item(rest))
    elseif tag == "private" or tag == "package" then
      block.hidden = true
    end
  end
  block.text = table.concat(prose, "\n")
  return block
end

---@param owner string
---@param separator string
---@param member string
---@return string
local function call_name(owner, separator, member)
  if owner == "nb.Tester" then return "t." .. member end
  return (owner:match "^nb%.(%u.*)" or owner) .. separator .. member
end

---@param api reference.Api
---@param path string
local function read_file(api, path)
  local text, classes, comment = native.read(path), {}, {}
  if not (text:find("@class nb", 1, true) or text:find("@alias nb", 1, true)) then return end
  for line in (text .. "\n"):gmatch "([^\n]*)\n" do
    local annotation = line:match "^%s*%-%-%-(.*)$"
    if annotation then
      comment[#comment + 1] = annotation
    else
      local block = read_block(api, comment)
      comment = {}
      local variable = line:match "^%s*local ([%w_]+) ="
      if variable and block.class then classes[variable] = api.types[block.class.name] end
      local holder, separator, member, arguments = line:match "^%s*function ([%w_]+)([.:])([%w_]+)%((.-)%)"
      if classes[holder] and not block.hidden then
        local owner = classes[holder].name
        local described = { name = call_name(owner, separator, member), owner = owner, member = member }
        described.text, described.params, described.results = block.text, block.params, block.results
        described.arguments = {}
        for argument in arguments:gmatch "[^, ]+" do
          table.insert(described.arguments, argument)
        end
        if block.is_shared then classes[holder].shared = classes[holder].shared or {} end
        table.insert(block.is_shared and classes[holder].shared or api.functions, described)
      end
    end
  end
end

---@param api reference.Api
---@param folder string
---@param pause? fun()
local function read_folder(api, folder, pause)
  for _, path in ipairs(paths.scripts_in(folder)) do
    read_file(api, path)
    if pause then pause() end
  end
  for _, name in ipairs(support.list(folder)) do
    if support.kind(folder .. "/" .. name) == "folder" then read_folder(api, folder .. "/" .. name, pause) end
  end
end

---Gives a class its own copies of the methods that it shares, whose result T is the class itself.
---@param api reference.Api
---@param heir reference.Type
local function inherit(api, heir)
  local function as_heir(result)
    return tables.merged(result, { type = result.type == "T" and heir.name or result.type })
  end
  for _, parent in ipairs(heir.parents) do
    for _, shared in ipairs(api.types[parent] and api.types[parent].shared or {}) do
      local own = { name = call_name(heir.name, ":", shared.member), owner = heir.name, inherited = true }
      own.results = tables.map(shared.results, as_heir)
      table.insert(api.functions, tables.merged(shared, own))
    end
  end
end

---@param pause? fun() Called after each file, for a caller that spreads the work out.
---@return reference.Api
return function(pause)
  local api = { functions = {}, types = {} }
  read_folder(api, support.scripts .. "/types", pause)
  read_folder(api, support.scripts .. "/noisebox", pause)
  for _, name in ipairs(tables.names(api.types)) do
    inherit(api, api.types[name])
  end
  return api
end
