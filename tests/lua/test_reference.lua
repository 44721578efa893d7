-- The annotations describe every public function, and only those.
local calls = require "support.calls"
local nb = require "noisebox"
local reference = require "noisebox.reference"
local support = require("noisebox.native").support

local described_as = {}
for _, described in ipairs(reference.api.functions) do
  described_as[described.owner .. " " .. described.member] = described
end

local function undescribed(owner, members, missing)
  for name, member in pairs(members) do
    if type(member) == "function" and not described_as[owner .. " " .. name] then
      missing[#missing + 1] = owner .. "." .. name
    end
  end
end

nb.check("every public function is described", function(t)
  local missing = {}
  for _, field in ipairs(reference.fields "nb") do
    t.ok(nb[field.name]) -- which loads it
  end
  undescribed("nb", nb, missing)
  for name, member in pairs(nb) do
    if type(member) == "table" then undescribed("nb." .. name, member, missing) end
  end
  for class, methods in pairs(support.methods()) do
    undescribed("nb." .. (" " .. class):gsub(" (%l)", string.upper), methods, missing)
  end
  undescribed("nb.Tester", t, missing)
  t.equal(missing, {})
end)

nb.check("every description is of a function that exists", function(t)
  for _, described in ipairs(calls.functions) do
    t.equal({ described.name, type((calls.resolve(described))) }, { described.name, "function" })
  end
  t.within(#calls.functions, 150, math.huge, "functions")
end)

nb.check("every description has words, and names the parameters in order", function(t)
  for _, described in ipairs(reference.api.functions) do
    local names = {}
    for i, param in ipairs(described.params) do
      names[i] = param.name:gsub("?$", "")
    end
    t.equal({ [described.name] = names }, { [described.name] = described.arguments })
    t.equal({ [described.name] = #described.text > 0 }, { [described.name] = true })
  end
end)

nb.check("a description that runs over two lines is whole", function(t)
  local texts = {}
  for _, field in ipairs(reference.api.types["nb.TerrainPartOptions"].fields) do
    texts[field.name] = field.text
  end
  t.ok(texts["palette?"]:find '"arctic", "volcanic"')
end)

nb.check("docs/api.md is what docs/renew.sh would write", function(t)
  t.ok(nb.read "../../docs/api.md" == require "noisebox.reference.markdown"())
end)
