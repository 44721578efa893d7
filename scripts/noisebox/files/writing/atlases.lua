-- A volume's slices, or a cube map's faces, side by side in a PNG.
local companions = require "noisebox.files.writing.companions"
local engine_textures = require "noisebox.files.engines.textures"
local note = require "noisebox.files.note"
local origin = require "noisebox.files.origin"
local paths = require "noisebox.core.paths"
local sheets = require "noisebox.volume.sheets"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local textures = require "noisebox.files.writing.textures"

local atlases = {}

local FACE_SUFFIXES = { "-px", "-nx", "-py", "-ny", "-pz", "-nz" }

---@param texture textures.Texture
---@param path string
---@param sheet sheets.Sheet
---@param job files.Job
local function write_sheet(texture, path, sheet, job)
  local facts = tables.merged(textures.facts(texture), { columns = sheet.columns, slices = sheet.cells })
  local text = tables.merged(origin.text(job.origin), job.text, { [note.ATLAS_KEY] = note.text(facts) })
  local flat = support.volumes.arrange(texture.samples, sheet.columns, sheet.cells)
  support.codecs.write_texel_png(flat, path, texture.texel, text)
end

---@param thing nb.Volume|nb.Cubemap
---@param job files.Job
function atlases.write(thing, job)
  if job.bits == 32 or job.float then support.fail "a PNG holds no floats; save it as .ktx2 or .dds" end
  local texture = textures.prepare(thing, job)
  texture.texel.channels = texture.texel.channels == 1 and 1 or 4
  local arrangement = job.arrangement or (engine_textures.wanted(job.engine, texture.kind) or {}).arrangement
  if arrangement == "files" and texture.kind == "cubemap" then
    for i, suffix in ipairs(FACE_SUFFIXES) do
      job.saved.paths[i] = companions.guard(paths.sibling(job.path, suffix))
      write_sheet(texture, job.saved.paths[i], { columns = 1, rows = 1, cells = { i - 1 } }, job)
    end
  else
    local sheet = sheets.of(thing, arrangement)
    job.saved.columns, job.saved.rows = sheet.columns, sheet.rows
    write_sheet(texture, job.path, sheet, job)
  end
  engine_textures.explain(texture, job)
end

return atlases
