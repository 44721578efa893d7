-- What the annotations say of each type, arranged for looking up while someone types.
local standard = require "noisebox.source.standard"
local tables = require "noisebox.core.tables"

---A name and what is known of it: a function, a field, a parameter or a variable.
---@class source.Meaning
---@field name? string
---@field type? string As the annotations spell it.
---@field text? string
---@field params? reference.Item[] Of a function.
---@field results? reference.Item[]
---@field title? string How a function is called, such as "nb.noise.fbm".
---@field is_method? boolean It is called with a colon, and `params` lacks the subject.
---@field token? source.Token The "{" or `function` that makes it, if the text itself does.

---@class source.Vocabulary
---@field private types table<string, reference.Type>
---@field private functions table<string, reference.Function[]>
---@field private known table<string, table<string, source.Meaning>>
local Vocabulary = {}
Vocabulary.__index = Vocabulary

---@param api reference.Api
---@return source.Vocabulary
function Vocabulary.new(api)
  local functions = {}
  for _, described in ipairs(tables.append(tables.merged(api.functions), standard.functions)) do
    functions[described.owner] = tables.append(functions[described.owner] or {}, { described })
  end
  local types = tables.merged(api.types, standard.types)
  return setmetatable({ types = types, functions = functions, known = {} }, Vocabulary)
end

---Splits a type's text at a separator that is outside all brackets.
---@param text string
---@param separator string
---@return string[]
local function split(text, separator)
  local parts, depth, start = {}, 0, 1
  for at, mark in text:gmatch "()([][(){}<>|,])" do
    depth = depth + (mark:find "[[({<]" and 1 or mark:find "[])}>]" and -1 or 0)
    if mark == separator and depth == 0 then
      parts[#parts + 1], start = text:sub(start, at - 1):match "^%s*(.*)", at + 1
    end
  end
  parts[#parts + 1] = text:sub(start):match "^%s*(.*)"
  return parts
end

---The types that a type may be, with aliases looked through.
---@param text? string
---@param found? string[]
---@return string[]
function Vocabulary:alternatives(text, found)
  found = found or {}
  for _, part in ipairs(text and split(text, "|") or {}) do
    part = part:gsub("%?$", "")
    local alias = self.types[part] and self.types[part].alias or part:match "^%((.*)%)$"
    if alias then
      self:alternatives(alias, found)
    else
      found[#found + 1] = part
    end
  end
  return found
end

---The functions and fields of a type, by name, with those that it inherits.
---@param text? string
---@return table<string, source.Meaning>
function Vocabulary:members(text)
  if self.known[text or ""] then return self.known[text or ""] end
  local members = {}
  for _, name in ipairs(self:alternatives(text)) do
    local class = self.types[name] or { parents = {}, fields = {} }
    for _, parent in ipairs(class.parents) do
      members = tables.merged(members, self:members(parent))
    end
    for _, field in ipairs(class.fields) do
      local key = field.name:match "^[%w_]+"
      if key then members[key] = { name = key, type = field.type, text = field.text } end
    end
    for _, described in ipairs(self.functions[name == "string" and "lua.string" or name] or {}) do
      local member = { name = described.member, title = described.name, text = described.text }
      member.params, member.results = described.params, described.results
      member.is_method = name == "string" or described.name:find ":" ~= nil
      if name == "string" then member.params = { table.unpack(member.params, 2) } end
      members[member.name] = member
    end
  end
  self.known[text or ""] = members
  return members
end

---A meaning as something to call: itself, or what its type of "fun(...)" says.
---@param meaning? source.Meaning
---@return source.Meaning?
function Vocabulary:callable(meaning)
  if not meaning or meaning.params then return meaning end
  for _, name in ipairs(self:alternatives(meaning.type)) do
    if name == "nb.Field" then name = "fun(x: number, y?: number, z?: number): number" end
    local listed, result = name:match "^fun(%b()):? ?([^,]*)"
    if listed then
      local params = tables.map(listed == "()" and {} or split(listed:sub(2, -2), ","), function(param)
        return { name = param:match "^[^:]*", type = param:match ": (.*)" or "", text = "" }
      end)
      local results = { result ~= "" and { name = "", type = result, text = "" } or nil }
      return { name = meaning.name, text = meaning.text, params = params, results = results }
    end
  end
end

---The type of a list's items.
---@param text? string
---@return string?
function Vocabulary:item_type(text)
  local found = {}
  for _, name in ipairs(self:alternatives(text)) do
    found[#found + 1] = name:match "^(.*)%[%]$" or name:match "^%[(%a+), %1%]$"
  end
  return found[1] and table.concat(found, "|")
end

---The strings that a value may be: those of its type, or else those that the alias for it lists.
---@param text? string
---@return string[]
function Vocabulary:choices(text)
  local choices = {}
  for _, name in ipairs(self:alternatives(text)) do
    choices[#choices + 1] = name:match '^"(.*)"$'
  end
  local alias = not choices[1] and self.types[text]
  for word in (alias and alias.alias and alias.text or ""):gmatch '"(%a+)"' do
    choices[#choices + 1] = word
  end
  return choices
end

return Vocabulary
