-- A field as source code, in the language of the file's extension and named after the file.
local languages = require "noisebox.code.languages"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local support = native.support

local extensions = {}
for _, language in ipairs(languages.ALL) do
  for _, extension in ipairs(language.extensions) do
    extensions[#extensions + 1] = extension
  end
end

---@param field nb.Field|nb.ColorField
---@param job files.Job
local function write(field, job)
  -- A script may load a picture and save it again, but code could only replace the script or one of its modules.
  if not job.command and support.was_read(job.path) and not support.was_written(job.path) then
    support.fail(
      ("'%s' is an input, and would be lost; write to another name"):format(support.shown(job.path))
    )
  end
  local options = {
    language = languages.of_extension(job.format),
    name = job.name or paths.stem(job.path),
    title = job.title,
  }
  local script = job.origin and (job.origin.target or job.origin).name
  local made_by = job.command
    or ("f:save %q%s"):format(paths.name(job.path), script and (" in %s.lua"):format(script) or "")
  local source, textures = require("noisebox.code").text(field, options, made_by, paths.name(job.path))
  native.write(job.path, source)
  for _, input in ipairs(textures) do
    local samples = input.texture.size --[[@as code.Samples]]
    table.insert(
      job.saved.paths,
      native.write(paths.sibling(job.path, "-" .. input.texture.name, "r32"), samples.bytes)
    )
  end
end

---@type files.Format
return {
  name = "source code",
  extensions = extensions,
  holds = "code",
  write = { field = write, ["color field"] = write },
}
