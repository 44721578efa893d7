-- What every format for meshes does before it writes: turns a grid, a mesh or a scene into a list of solids.
local edges = require "noisebox.files.terrain.edges"
local native = require "noisebox.native"
local scale = require "noisebox.files.terrain.scale"
local solids = require "noisebox.files.writing.solids"
local tables = require "noisebox.core.tables"
local support = native.support

local meshes = {}

---@param mesh nb.Mesh
---@return number
function meshes.longer_side(mesh)
  local low, high = mesh:bounds()
  local side = math.max(high[1] - low[1], high[3] - low[3])
  if side == 0 then support.fail "the mesh has no width to scale" end
  return side
end

---The colours that a grid has on the plinth.
---@param grid nb.Grid
---@return nb.ColorRule[]
function meshes.shown_colors(grid)
  return require("noisebox.scenery.coloring").rules(
    require("noisebox.scenery.terrain").terrain(grid),
    "palette"
  )
end

---A grid's mesh, simplified as the job asks.
---@param grid nb.Grid
---@param job files.Job
---@param across number Multiplies lengths along the ground.
---@param up number Multiplies heights.
---@param options table More for `nb.mesh.terrain`.
---@return nb.Mesh
function meshes.terrain(grid, job, across, up, options)
  scale.note_spike(grid, up / across, job)
  local shape = {
    size = scale.times({ scale.sides(grid) }, across),
    height = up,
    triangles = job.triangles,
    error = job.error and job.error * up,
  }
  return native.mesh.terrain(grid, tables.merged(shape, options))
end

---@param objects nb.SceneObject[]
---@return files.Solid[]
local function solids_of(objects)
  local listed = solids.list(objects)
  if not listed[1] then support.fail "there are no triangles to save" end
  return listed
end

---Makes a format's `write.mesh` and `write.scene`.
---@param write fun(listed: files.Solid[], job: files.Job)
---@return table<files.Kind, files.Writer>
function meshes.object_writers(write)
  local function write_objects(objects, job)
    if job.triangles or job.error or job.base then
      support.fail "triangles, error and base are for saving a grid; give them to nb.mesh.terrain instead"
    end
    write(solids_of(objects), job)
  end
  return {
    mesh = function(mesh, job)
      write_objects({ { mesh = mesh, name = "mesh" } }, job)
    end,
    scene = function(scene, job)
      native.scene.pick(scene, 1, 1, 0, 0) -- checks the table, with the messages that drawing it would give
      write_objects(scene.objects, job)
    end,
  }
end

---Extends the grids in colour rules as the terrain's own was.
---@param rules nb.ColorRule[]
---@param given nb.Grid
---@param closed nb.Grid
---@return nb.ColorRule[]
local function rules_for_closed(rules, given, closed)
  local function extended(value)
    if native.type(value) ~= "grid" then return value end
    local wanted, size = ("%d x %d"):format(given:size()), ("%d x %d"):format(value:size())
    if size ~= wanted then
      support.fail(("a colour rule's grid must be %s like the terrain, not %s"):format(wanted, size))
    end
    return edges.padded(value, { closed:size() }, true)
  end
  return tables.map(rules, function(rule)
    if type(rule) ~= "table" then return rule end
    return tables.merged(rule, { values = extended(rule.values), mask = extended(rule.mask) })
  end)
end

---@param given nb.Grid
---@param job files.Job
---@return nb.SceneObject
local function terrain_object(given, job)
  local grid = edges.closed(given)
  local across, up = scale.factors(grid, job)
  local colors = job.colors or job.lenient and not job.texture and meshes.shown_colors(grid) or nil
  if job.colors and grid ~= given then colors = rules_for_closed(job.colors, given, grid) end
  local mesh = meshes.terrain(grid, job, across, up, { texcoords = true, colors = colors })
  local object = { mesh = mesh, name = "terrain", material = { texture = job.texture, wrap = "clamp" } }
  if job.tile then
    local size = scale.times({ scale.sides(grid) }, across)
    object.position = { job.tile.offset[1] * size[1], 0, job.tile.offset[2] * size[2] }
  end
  return object
end

---Makes the whole `write` of a format that holds a "scene".
---@param write fun(listed: files.Solid[], factor: number, job: files.Job) The factor scales everything.
---@return table<files.Kind, files.Writer>
function meshes.as_scene(write)
  local writers = meshes.object_writers(function(listed, job)
    write(listed, job.width and job.width / meshes.longer_side(solids.merged(listed)) or 1, job)
  end)
  function writers.grid(grid, job)
    write(solids_of { terrain_object(grid, job) }, 1, job)
  end
  return writers
end

return meshes
