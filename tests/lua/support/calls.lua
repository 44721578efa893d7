-- Makes calls to every public function from its annotations: plausible arguments, for a test to spoil or to starve.
local nb = require "noisebox"
local reference = require "noisebox.reference"

local calls = {}

local function terrain()
  return nb.noise.fbm({ octaves = 2 }):sample { size = 9, to = { 2, 2 } }
end

local function canvas()
  return nb.image.new(24, 16, { color = "#336699" })
end

local function box()
  return nb.mesh.box {}
end

local OBJECTS = {
  ["nb.Field"] = function()
    return nb.noise.perlin {} + nb.field.x
  end,
  ["nb.ColorField"] = function()
    return nb.field.rgb(nb.noise.perlin {}, nb.field.x, 0.5, nb.field.y)
  end,
  ["nb.Grid"] = terrain,
  ["nb.Volume"] = function()
    return nb.noise.perlin({ dimensions = 3 }):sample { size = { 4, 3, 5 } }
  end,
  ["nb.Cubemap"] = function()
    return nb.noise.perlin({ dimensions = 3 }):cubemap { size = 3 }
  end,
  ["nb.Image"] = canvas,
  ["nb.Mesh"] = box,
  ["nb.Random"] = nb.random,
  ["nb.Ui"] = nb.ui.new,
  ["nb.Axes"] = function()
    return nb.plot.line(nb.image.new(120, 90), { 1, 2 })
  end,
  ["nb.Map"] = function()
    local picture = nb.image.new(60, 60)
    return nb.figure.map(picture, picture, terrain())
  end,
  ["nb.Loaded"] = function()
    return nb.load(nb.write("loaded.lua", 'return require("noisebox").image.new(2, 2)'))
  end,
  ["nb.Terrain"] = function()
    return nb.parts.terrain(terrain())
  end,
  ["nb.Recording"] = function()
    return nb.recording "fuzz.gif"
  end,
  ["nb.Splat"] = function()
    return terrain():splat { { name = "a" }, { name = "b" } }
  end,
  ["nb.Color"] = function()
    return "#80c040"
  end,
  ["nb.Ramp"] = function()
    return { "#000000", "#ffffff" }
  end,
  ["nb.Param"] = function()
    return nb.param.seed "seed"
  end,
}
local FILES =
  { "fuzz.png", "fuzz.exr", "fuzz.r16", "fuzz.csv", "fuzz.obj", "fuzz.glb", "fuzz.stl", "fuzz.svg" }

local function alternatives(text)
  local masked = text
    :gsub("%b()", function(inner)
      return ("_"):rep(#inner)
    end)
    :gsub("%b<>", function(inner)
      return ("_"):rep(#inner)
    end)
    :gsub("%b{}", function(inner)
      return ("_"):rep(#inner)
    end)
  local list = {}
  for from, to in masked:gmatch "()[^|]+()" do
    list[#list + 1] = text:sub(from, to - 1)
  end
  return list
end

local plausible

local function list_of(item, name, random)
  local list, is_number = {}, item == "number" or item == "integer"
  for i = 1, is_number and random:pick { 2, 2, 3, 3, 4, 12 } or random:integer(1, 3) do
    list[i] = is_number and i + random:integer(0, 1) * (i - 1) or plausible(item, name, random)
  end
  return list
end

local function record(class, random)
  local made, fields = {}, reference.fields(class)
  for _, field in ipairs(fields) do
    local name, optional = field.name:match "^(.-)(%??)$"
    if optional == "" or name == "size" or random() < 1.5 / #fields then
      made[name] = plausible(field.type, name, random)
    end
  end
  return made
end

function plausible(text, name, random)
  local kind = text:find "^fun" and "function" or random:pick(alternatives(text)):gsub("?$", "")
  local declared = reference.api.types[kind]
  if OBJECTS[kind] then return OBJECTS[kind]() end
  if declared then
    return declared.alias and plausible(declared.alias, name, random) or record(kind, random)
  end
  if kind:find "%[%]$" then return list_of(kind:sub(1, -3):gsub("^%((.*)%)$", "%1"), name, random) end
  if kind:find '^"' then return kind:sub(2, -2) end
  if kind == "integer" or tonumber(kind) then return tonumber(kind) or random:pick { 2, 3, 4, 8 } end
  if kind == "number" then return random:pick { 0.25, 0.5, 1, 2 } end
  if kind == "boolean" or kind == "false" then return kind == "boolean" and random() < 0.5 end
  if kind == "string" then
    return name:find "path" and random:pick(FILES) or random:pick { "#4080c0", "words" }
  end
  if kind:find "^fun" or kind == "F" then
    return function()
      return 0.5
    end
  end
  if kind:find "^%[" then return { 1, 2 } end
  return kind == "any" and random:pick { terrain, canvas, box, nb.random(1) }() or {}
end

---The function that an annotation describes, and the object to call it on if it is a method.
function calls.resolve(described)
  local holder = nb
  if described.owner:find "%u" then
    holder = assert(OBJECTS[described.owner], "the test cannot make a " .. described.owner)()
    return holder[described.member], described.name:find ":" and holder or nil
  end
  for key in described.owner:gmatch "%.([%w_]+)" do
    holder = holder[key]
  end
  return holder[described.member]
end

---A function, and packed arguments that it may well accept.
function calls.make(described, random)
  local callee, object = calls.resolve(described)
  if described.owner == "nb.Ui" then
    local widget = callee
    callee = function(...)
      local given = table.pack(...)
      object:draw(canvas(), function()
        widget(table.unpack(given, 1, given.n))
      end)
    end
  end
  local arguments = { object, n = object and 1 or 0 }
  for _, param in ipairs(described.params) do
    arguments.n = arguments.n + 1
    if not param.name:find "?$" or random() < 0.8 then
      arguments[arguments.n] = plausible(param.type, param.name, random)
    end
  end
  return callee, arguments
end

calls.functions = {}
for _, described in ipairs(reference.api.functions) do
  -- A failed assertion would fail the test that made the call.
  if not described.owner:find "Tester$" then table.insert(calls.functions, described) end
end

return calls
