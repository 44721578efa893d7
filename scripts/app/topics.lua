-- Explains a function, table or type of the Lua API in plain text.
local native = require "noisebox.native"
local reference = require "noisebox.reference"
local tables = require "noisebox.core.tables"
local support = native.support

local topics = {}

local WIDTH, TEXT_COLUMN = 100, 24
-- What scripts and the manual usually call an object.
local NICKNAMES =
  { f = "field", c = "colorfield", g = "grid", m = "mesh", canvas = "image", rng = "random", tester = "t" }

---@param text string
---@param column integer Where the first line starts, and how far the others are indented.
---@return string
local function wrap(text, column)
  local at = column
  return (
    text:gsub("%s+", " "):gsub("( ?)(%S+)", function(space, word)
      at = at + #space + utf8.len(word)
      if at <= WIDTH or space == "" then return nil end
      at = column + utf8.len(word)
      return "\n" .. (" "):rep(column) .. word
    end)
  )
end

---@param name string
---@param text string
---@return string
local function row(name, text)
  local gap = #name + 4 > TEXT_COLUMN and "\n" .. (" "):rep(TEXT_COLUMN) or (" "):rep(TEXT_COLUMN - #name - 2)
  return "  " .. name .. gap .. wrap(text, TEXT_COLUMN) .. "\n"
end

---@param items reference.Item[]
---@param prefix string
---@return string
local function rows(items, prefix)
  return table.concat(tables.map(items, function(item)
    return row(prefix .. item.name, item.type .. (item.text == "" and "" or "  " .. item.text))
  end))
end

---@param text string
---@return string
local function indented(text)
  return text == "" and "" or "  " .. text:gsub("\n", "\n  ") .. "\n"
end

---@param declared reference.Type
---@return string
local function explain_type(declared)
  local fields = declared.name == "nb" and {} or reference.fields(declared.name)
  local heading = declared.name .. (declared.alias and " = " .. declared.alias or "")
  return heading .. "\n" .. indented(declared.text) .. rows(fields, "")
end

---@param described reference.Function
---@return string
local function explain_function(described)
  local items = rows(described.params, "") .. rows(described.results, "-> ")
  local parts, mentioned = { reference.signature(described) .. "\n", indented(described.text) }, {}
  if items ~= "" then parts[3] = items end
  for _, item in ipairs(described.params) do
    mentioned[#mentioned + 1] = item.type
  end
  for _, item in ipairs(described.results) do
    mentioned[#mentioned + 1] = item.type
  end
  for _, declared in ipairs(reference.types_in(table.concat(mentioned, " "))) do
    if #reference.members(declared.name) == 0 then parts[#parts + 1] = explain_type(declared) end
  end
  return table.concat(parts, "\n")
end

---@param declared reference.Type
---@return string
local function explain_with_members(declared)
  local text = explain_type(declared)
  for _, described in ipairs(reference.members(declared.name)) do
    text = text .. row(described.name, described.text:match "^(.-%.)%s" or described.text)
  end
  if declared.name ~= "nb" then return text end
  return text .. "\nMore topics:\n  " .. wrap(table.concat(reference.owners(), ", ", 2), 2) .. "\n"
end

---@param name string
---@return string
local function plain(name)
  local short = name:lower():gsub("^nb%.", ""):gsub("[:]", "."):gsub("[({].*", "")
  return (short:gsub("^%w+", NICKNAMES))
end

---Takes "nb.noise.fbm", "noise.fbm" or "fbm"; "Grid:stats" or "g:stats"; or a table or type.
---@param topic string
---@return string
function topics.explain(topic)
  local wanted, names, found, by_member, records = plain(topic), {}, {}, {}, {}
  for _, described in ipairs(reference.api.functions) do
    names[#names + 1] = described.name:gsub("^nb%.", "")
    if plain(described.name) == wanted then
      found[#found + 1] = explain_function(described)
    elseif described.member == wanted then
      by_member[#by_member + 1] = described
    end
  end
  for name, declared in pairs(reference.api.types) do
    names[#names + 1] = name:gsub("^nb%.", "")
    if plain(name) == wanted then
      table.insert(reference.members(name)[1] and found or records, explain_with_members(declared))
    end
  end
  -- "sample" is likelier to mean the method than the type, and "nb.Sample" can only mean the type.
  if topic:find "^%l[%w_]*$" or not (found[1] or records[1]) then
    table.sort(by_member, function(a, b) -- the plainest owner first: Field before ColorField
      return #a.name < #b.name or #a.name == #b.name and a.name < b.name
    end)
    tables.append(found, tables.map(by_member, explain_function))
  end
  table.move(records, 1, #records, #found + 1, found)
  if found[1] then return table.concat(found, "\n") end
  for _, described in ipairs(reference.api.functions) do
    names[#names + 1] = described.member
  end
  local advice = support.suggest((topic:gsub("^nb%.", "")), names)
  if not advice:find "did you mean" then advice = "; `noisebox help nb` lists the topics" end
  support.fail(("there is no help on '%s'%s"):format(topic, advice))
  return ""
end

---@param name string Such as "nb.noise.fbm" or "Grid:stats".
---@param methods table<string, table<string, function>>
---@return any value Nil if there is none to be had without an object.
local function value_named(name, methods)
  local class, method = name:match "^(%w+):(.*)$"
  if class then return (methods[class:gsub("(%l)(%u)", "%1 %2"):lower()] or {})[method] end
  if not name:find "^nb%f[%W]" or name:find "%u" then return nil end
  local value = require "noisebox"
  for member in name:gmatch "%.([^.]+)" do
    value = value[member]
  end
  return value
end

---The topic for one of the API's functions, tables or objects.
---@param value any
---@return string
function topics.of(value)
  local methods, names = support.methods(), reference.owners()
  if methods[native.type(value)] then
    return "nb." .. (" " .. native.type(value)):gsub(" (%l)", string.upper)
  end
  for _, described in ipairs(reference.api.functions) do
    names[#names + 1] = described.name
  end
  for _, name in ipairs(names) do
    if rawequal(value_named(name, methods), value) then return name end
  end
  support.fail(("there is no help on %s; help() lists the topics"):format(support.describe(value)))
  return ""
end

return topics
