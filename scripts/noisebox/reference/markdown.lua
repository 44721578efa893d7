-- Writes the whole API as one Markdown page.
local reference = require "noisebox.reference"
local tables = require "noisebox.core.tables"

local HEADING = [[
# API reference

Everything that `local nb = require "noisebox"` gives. `noisebox help noise.fbm` shows one entry in the terminal.
A `?` marks what may be left out. This page is written from the type annotations by `docs/renew.sh`.
]]

---Anchors ignore case, so the type nb.Grid needs another title than the table nb.grid.
---@param name string
---@return string
local function title(name)
  return name:find "%u" and "The type " .. name or name
end

---@param name string
---@return string
local function link(name)
  return ("[%s](#%s)"):format(name, title(name):lower():gsub("%.", ""):gsub(" ", "-"))
end

---@param text string
---@return string
local function type_text(text)
  local escaped = text:gsub("[][<>|*_]", "\\%0")
  return (escaped:gsub("nb%.%u%w*", function(name)
    return reference.api.types[name] and link(name)
  end))
end

---@param items reference.Item[]
---@param verb string
---@return string
local function bullets(items, verb)
  return table.concat(tables.map(items, function(item)
    local name = item.name == "" and "" or "`" .. item.name .. "` "
    return ("- %s%s%s%s\n"):format(
      verb,
      name,
      type_text(item.type),
      item.text == "" and "" or ": " .. item.text
    )
  end))
end

---@param page string[]
---@param ... string
local function add(page, ...)
  for _, paragraph in ipairs { ... } do
    if paragraph ~= "" then page[#page + 1] = paragraph:gsub("\n*$", "\n", 1) end
  end
end

---@param page string[]
---@param heading string
---@param name string
local function add_type(page, heading, name)
  local declared = reference.api.types[name]
  local inherits = declared.parents[1]
    and "Has all of " .. table.concat(tables.map(declared.parents, link), " and ") .. "."
  add(
    page,
    heading .. " " .. title(name),
    declared.alias and type_text(declared.alias) or "",
    declared.text,
    inherits or ""
  )
  if name ~= "nb" then add(page, bullets(declared.fields, "")) end
end

---@param page string[]
---@param described reference.Function
local function add_function(page, described)
  local call = reference.signature(described):gsub(" %-> .*", "")
  add(
    page,
    "### `" .. call .. "`",
    described.text,
    bullets(described.params, "") .. bullets(described.results, "gives ")
  )
end

---@return string
return function()
  local owners, page = reference.owners(), {}
  for _, name in ipairs(tables.names(reference.api.types)) do
    if reference.api.types[name].shared then owners[#owners + 1] = name end
  end
  add(
    page,
    HEADING,
    table.concat(tables.map(owners, link), " ·\n") .. " ·\n[options and types](#options-and-types)"
  )
  for _, owner in ipairs(owners) do
    add_type(page, "##", owner)
    for _, described in ipairs(reference.members(owner)) do
      if not described.inherited then add_function(page, described) end
    end
  end
  add(page, "## Options and types")
  for _, name in ipairs(tables.names(reference.api.types)) do
    if not tables.index_of(owners, name) then add_type(page, "###", name) end
  end
  return table.concat(page, "\n")
end
