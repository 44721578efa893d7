-- Looks things up in the public API.
local read_annotations = require "noisebox.reference.annotations"
local tables = require "noisebox.core.tables"

local reference = {}

reference.api = read_annotations()
local api = reference.api

---Such as "nb.hash(seed, i, j?, k?) -> number".
---@param described reference.Function
---@return string
function reference.signature(described)
  local params = tables.map(described.params, function(param)
    return param.name
  end)
  local results = tables.map(described.results, function(result)
    return result.type
  end)
  local call = ("%s(%s)"):format(described.name, table.concat(params, ", "))
  return results[1] and call .. " -> " .. table.concat(results, ", ") or call
end

---The classes that have functions: the tables under `nb` first, and then the objects.
---@return string[]
function reference.owners()
  local owners = {}
  for _, described in ipairs(api.functions) do
    owners[described.owner] = true
  end
  local names = tables.names(owners)
  table.sort(names, function(a, b)
    return not a:find "%u" and b:find "%u" ~= nil
  end)
  return names
end

---@param owner string
---@return reference.Function[]
function reference.members(owner)
  local members = {}
  for _, described in ipairs(api.types[owner] and api.types[owner].shared or api.functions) do
    if described.owner == owner then members[#members + 1] = described end
  end
  table.sort(members, function(a, b)
    return a.member < b.member
  end)
  return members
end

---A class's fields, with those that it inherits first.
---@param name string
---@return reference.Item[]
function reference.fields(name)
  local class, fields = api.types[name], {}
  if not class then return fields end
  for _, source in ipairs(tables.map(class.parents, reference.fields)) do
    table.move(source, 1, #source, #fields + 1, fields)
  end
  for _, field in ipairs(class.fields) do
    local inherited = tables.index_of(
      tables.map(fields, function(item)
        return (item.name:gsub("?$", ""))
      end),
      (field.name:gsub("?$", ""))
    )
    fields[inherited or #fields + 1] = field
  end
  return fields
end

---The public types that a type's text mentions.
---@param text string
---@return reference.Type[]
function reference.types_in(text)
  local found = {}
  for name in text:gmatch "nb%.%u[%w_]*" do
    if not tables.index_of(found, api.types[name]) then found[#found + 1] = api.types[name] end
  end
  return found
end

return reference
