-- Walks the table of file formats: every record is complete, and does what it says.
local formats = require "noisebox.files.formats"
local nb = require "noisebox"
local paths = require "noisebox.core.paths"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

local grid =
  nb.noise.perlin({ seed = 3 }):sample { size = { 9, 7 }, from = { 0.3, 0.3 }, to = { 40.3, 30.3 } }
local picture = nb.image.new(9, 7, { lines = true })
picture:image(grid:image { ramp = "viridis" }, 0, 0)
picture:line(0, 0, 9, 7)
local THINGS = {
  grid = grid,
  volume = nb.field.z:clamp(0, 1):sample { size = { 3, 4, 5 } },
  cubemap = nb.field.z:clamp(-1, 1):cubemap { size = 4 },
  image = picture,
  mesh = nb.mesh.box { size = { 10, 20, 30 } },
  scene = { objects = { { mesh = nb.mesh.box { size = { 10, 20, 30 } } } } },
  splat = grid:splat { { name = "low" }, { name = "high", above = 0 } },
  points = grid:place { { 5, 5 } },
  contours = grid:contours { 0 },
  rows = { { a = 1 } },
  table = { a = 1 },
  string = "text",
  field = grid:field(),
  ["color field"] = grid:field():ramp "viridis",
}
local FIELDS = {
  name = "string",
  extensions = "table",
  holds = "string",
  read_only = "table",
  options = "table",
  read = "table",
  write = "table",
  record = "function",
  most_fps = "number",
  as_picture = "function",
  holds_volume = "function",
  is_map = "boolean",
  is_ours = "function",
  sidecars = "table",
}
-- The kinds of value that a format must write, if it writes at all, by what it holds.
local MUST_WRITE = {
  levels = { "grid" },
  floats = { "grid" },
  scene = { "grid", "mesh", "scene" },
  print = { "grid", "mesh", "scene" },
  contours = { "grid", "contours" },
  texture = { "grid", "image", "volume", "cubemap" },
  data = {},
  frames = {},
  code = { "field", "color field" },
}

---Says what is wrong with a record, or nothing.
local function fault_in(format)
  for key, value in pairs(format) do
    if type(value) ~= FIELDS[key] then return "a wrong field " .. key end
  end
  if not (format.name and format.extensions and format.extensions[1]) then return "no name or extension" end
  if not MUST_WRITE[format.holds] then return "no `holds`" end
  if not (format.read or format.write or format.record and format.most_fps) then return "nothing to do" end
  for kind in pairs(format.read or {}) do
    if not tables.index_of({ "grid", "volume", "image", "mesh" }, kind) then
      return "a reader for " .. kind
    end
  end
  for kind in pairs(format.write or {}) do
    if not THINGS[kind] then return "a writer for " .. kind end
  end
  for _, kind in ipairs(format.write and MUST_WRITE[format.holds] or {}) do
    if not format.write[kind] then return "no writer for " .. kind end
  end
  for option, rule in pairs(format.options or {}) do
    if not rule.help then return "no help for " .. option end
  end
end

nb.check("every file in formats/ is in the table", function(t)
  local files = paths.scripts_in(support.scripts .. "/noisebox/files/formats")
  t.equal(#files - 1, #formats.ALL)
  for _, name in ipairs(tables.map(files, paths.stem)) do
    t.ok(name == "init" or tables.index_of(formats.ALL, require("noisebox.files.formats." .. name)), name)
  end
end)

nb.check("every record is complete, and no two share an extension", function(t)
  local taken = {}
  for _, format in ipairs(formats.ALL) do
    t.equal(fault_in(format), nil, format.name)
    for _, extension in ipairs(format.extensions) do
      t.ok(not taken[extension] and extension == extension:lower(), extension)
      taken[extension] = true
    end
  end
end)

nb.check("a record with an entry missing is noticed", function(t)
  local stl = formats.writing "stl"
  t.equal(fault_in(tables.merged(stl, { write = { grid = stl.write.grid } })), "no writer for mesh")
  t.equal(fault_in { name = "X", extensions = { "x" }, write = stl.write }, "no `holds`")
  t.equal(fault_in(tables.merged(stl, { wirte = {} })), "a wrong field wirte")
end)

local SAME = {
  grid = function(t, loaded, format)
    local low, high = grid:field():range()
    local tolerance = format.holds == "levels" and (high - low) / 65535 or 1e-6
    t.equal({ loaded:size() }, { grid:size() })
    local expected = grid:values()
    for i, value in ipairs(loaded:values()) do
      t.near(value, expected[i], tolerance)
    end
  end,
  volume = function(t, loaded)
    t.within((loaded - THINGS.volume):abs():stats().max, 0, 1 / 65535)
  end,
  image = function(t, loaded)
    t.equal(loaded:checksum(), THINGS.image:checksum())
  end,
  mesh = function(t, loaded)
    t.equal(select(2, loaded:counts()), select(2, THINGS.mesh:counts()))
    t.equal({ loaded:bounds() }, { THINGS.mesh:bounds() })
  end,
}

for _, kind in ipairs(tables.names(THINGS)) do
  nb.check(("every format for %s writes it, and gives it back if it reads"):format(kind), function(t)
    t.ok(formats.writable(kind)[1], "there is a format")
    for _, extension in ipairs(formats.writable(kind)) do
      local format = formats.writing(extension, kind)
      local saved = nb.save(("%s-%s.%s"):format(kind, extension, extension), THINGS[kind])
      t.ok(#nb.read(saved.paths[1]) > 0, extension)
      -- A record has `is_ours` if and only if its files can be recognised.
      local is_ours = (format.is_ours or support.is_ours)(saved.paths[1])
      if format.is_ours or kind == "grid" then
        t.equal(is_ours, format.is_ours ~= nil, extension .. " is ours")
      end
      if kind == "grid" then
        t.equal(
          saved.range ~= nil,
          format.holds == "levels" or format.holds == "texture",
          extension .. " has levels"
        )
      end
      if formats.reading(extension, kind) then SAME[kind](t, nb[kind].load(saved.paths[1]), format) end
    end
  end)
end

nb.check(
  "an extension that is only read is refused by a save, with the list of those that are written",
  function(t)
    for _, extension in ipairs(formats.readable "grid") do
      if not formats.writing(extension, "grid") then
        local saved, problem = pcall(nb.save, "refused." .. extension, grid)
        t.ok(not saved and problem:find(formats.endings(formats.writable "grid"), 1, true), extension)
      end
    end
  end
)

nb.check("contours in JSON keep their levels and coordinates", function(t)
  local stored = support.from_json(nb.read(nb.save("lines.json", THINGS.contours).paths[1]))
  local first = THINGS.contours[1]
  t.equal(#stored, #THINGS.contours)
  t.equal(stored[1], { level = first.level, closed = first.closed, points = { table.unpack(first) } })
end)

nb.check("the manual names every extension", function(t)
  local manual = ""
  for _, page in ipairs { "files", "loading", "geodata", "code" } do
    manual = manual .. nb.read(("../../docs/%s.md"):format(page))
  end
  for _, format in ipairs(formats.ALL) do
    t.ok(manual:find("`." .. format.extensions[1] .. "`", 1, true), format.name)
  end
end)
