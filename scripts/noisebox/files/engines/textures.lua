-- What each game engine wants of a volume or a cube map, and what to enter in its importer.
local textures = {}

---@class engines.Textures
---@field format string
---@field arrangement? string
---@field settings fun(texture: textures.Texture, saved: nb.Saved): [string, string][]

---@param texture textures.Texture
---@return string
local function if_color(texture)
  return texture.is_color and "on" or "off"
end

local GODOT = {
  volume = {
    format = "png",
    settings = function(_, saved)
      return {
        { "Import As", "Texture3D" },
        { "Compress Mode", "Lossless" },
        { "Slices Horizontal", tostring(saved.columns) },
        { "Slices Vertical", tostring(saved.rows) },
      }
    end,
  },
  cubemap = {
    format = "png",
    arrangement = "column",
    settings = function()
      return { { "Import As", "Cubemap" }, { "Slices Arrangement", "1x6" } }
    end,
  },
}

local UNREAL = {
  format = "dds",
  settings = function(texture)
    return { { "sRGB", if_color(texture) } }
  end,
}

---@type table<nb.Engine, table<string, engines.Textures>>
local WANTED = {
  godot = GODOT,
  terrain3d = GODOT,
  unreal = { volume = UNREAL, cubemap = UNREAL },
  unity = {
    volume = {
      format = "png",
      settings = function(texture, saved)
        return {
          { "Texture Shape", "3D" },
          { "Columns", tostring(saved.columns) },
          { "Rows", tostring(saved.rows) },
          { "sRGB (Color Texture)", if_color(texture) },
        }
      end,
    },
    cubemap = {
      format = "png",
      settings = function(texture)
        return { { "Texture Shape", "Cube" }, { "sRGB (Color Texture)", if_color(texture) } }
      end,
    },
  },
}

---@param engine? nb.Engine|false
---@param kind string
---@return engines.Textures? wanted Nil with no engine, or for any other kind of value.
function textures.wanted(engine, kind)
  return engine and WANTED[engine][kind] or nil
end

---Tells what the engine's importer needs, and in an export what the file cannot say to other programs.
---@param texture textures.Texture
---@param job files.Job
function textures.explain(texture, job)
  local wanted, saved = textures.wanted(job.engine, texture.kind), job.saved
  if wanted and wanted.format == job.format and job.arrangement == nil then
    saved.settings = wanted.settings(texture, saved)
  elseif job.lenient and saved.columns and texture.kind == "volume" then
    job.notes[#job.notes + 1] = ("the slices lie in %d columns and %d rows"):format(saved.columns, saved.rows)
  end
  local range = saved.range
  if job.lenient and range and not job.range and (range[1] ~= 0 or range[2] ~= 1) then
    job.notes[#job.notes + 1] = ("0 and 1 in the texture stand for %.7g and %.7g"):format(range[1], range[2])
  end
end

return textures
