-- The files that run noisebox in a browser: finds them, and adds a site's own scripts to them.
local base64 = require "app.sharing.base64"
local encoding = require "noisebox.core.encoding"
local host = require "app.host"
local html = require "app.publishing.html"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local published = require "app.published"
local status = require "app.status"
local tables = require "noisebox.core.tables"

local support = native.support
local codecs = support.codecs
local ARCHIVE, SIZES, LARGEST_ARCHIVE = "/bundled.bin", "/page/sizes.js", 1 << 28
local SANDBOXED_ARCHIVE = "/sandboxed/bundled.js" -- for src/platform/web/page/sandboxed.js
local MISSING = "publishing needs the files that run noisebox in a browser, and this copy has none. In the source "
  .. "folder, `./run build web` makes them. Or name a copy of any noisebox site's folder with --runtime"

---@class publishing.Runtime
---@field version string The name of the folder that holds all but the first page.
---@field files table<string, string> By their names in the site.
---@field bundled sharing.File[] What the archive holds.

local runtime = {}

---@param root string
---@param name string
---@param files table<string, string> It is added to.
local function read_all(root, name, files)
  local path = root .. "/" .. name
  if support.kind(path) == "file" then files[name] = native.read(path) end
  for _, inner in ipairs(support.kind(path) == "folder" and support.list(path) or {}) do
    read_all(root, name .. "/" .. inner, files)
  end
end

---The format is that of src/platform/web/common/archive.js, in a gzip file, which ends with its unpacked size.
---@param packed string
---@return sharing.File[]
local function unpack(packed)
  local size = math.min(string.unpack("<I4", packed, -4), LARGEST_ARCHIVE)
  local bytes = assert(codecs.decompress(packed, "gzip", size))
  local list, at = string.unpack("<s4", bytes)
  return tables.map(assert(support.from_json(list)), function(entry)
    at = at + entry[2]
    return { name = entry[1], text = bytes:sub(at - entry[2], at - 1) }
  end)
end

---@param files sharing.File[]
---@return string
local function pack(files)
  local list, texts = {}, {}
  for index, file in ipairs(files) do
    list[index], texts[index] = { file.name, #file.text }, file.text
  end
  return codecs.compress(string.pack("<s4", encoding.json(list)) .. table.concat(texts), "gzip")
end

---An installed program has them beside its scripts, and a source folder where they were built.
---@return string
local function locate()
  if host.options.runtime then return support.absolute(host.options.runtime) end
  local home = paths.folder(support.scripts)
  return tables.find({ home .. "/web", home .. "/build/web/site" }, function(folder)
    return support.kind(folder .. "/index.html")
  end) or support.fail(MISSING)
end

---@return publishing.Runtime
function runtime.read()
  local root, files = locate(), {}
  read_all(root, "index.html", files)
  local version = (files["index.html"] or ""):match '"(version%-%x+)/'
  for _, name in ipairs(version and { version, "service-worker.js", "licences" } or {}) do
    read_all(root, name, files)
  end
  local is_read, bundled = pcall(unpack, version and files[version .. ARCHIVE])
  if not (is_read and files["service-worker.js"] and files[version .. SIZES]) then
    status.refuse(("'%s' is not a whole copy of a noisebox site"):format(support.shown(root)))
  end
  local earlier = "scripts/" .. published.FOLDER
  bundled = tables.filter(bundled, function(file)
    return file.name:sub(1, #earlier) ~= earlier
  end)
  return { version = version, files = files, bundled = bundled }
end

---The site's files. Their folder is named afresh for its contents, so that no browser keeps an earlier edition's.
---@param found publishing.Runtime
---@param note published.Note
---@param taken sharing.File[]
---@param course publishing.Course
---@return table<string, string>
function runtime.site(found, note, taken, course)
  local bundled = tables.merged(found.bundled)
  bundled[#bundled + 1] = { name = "scripts/" .. published.NOTE, text = encoding.json(note) }
  for _, file in ipairs(taken) do
    local name = ("scripts/%s/%s/%s"):format(published.FOLDER, note.folder, file.name)
    bundled[#bundled + 1] = { name = name, text = file.text }
  end
  local old, archive, files = found.version, pack(bundled), {}
  local version = "version-" .. codecs.crc32(old .. course.title .. course.about) .. codecs.crc32(archive)
  for name, bytes in pairs(found.files) do
    files[name:sub(1, #old) == old and version .. name:sub(#old + 1) or name] = bytes
  end
  for _, name in ipairs { "index.html", "service-worker.js" } do
    files[name] = files[name]:gsub(old:gsub("%-", "%%-"), version)
  end
  files[version .. ARCHIVE] = archive
  files[version .. SANDBOXED_ARCHIVE] = 'noiseboxFile("bundled.bin", "' .. base64.encode(archive) .. '");\n'
  files[version .. SIZES] = files[version .. SIZES]:gsub('("bundled%.bin":)%d+', "%1" .. #archive)
  files["index.html"] = files["index.html"]
    :gsub("(<title>)[^<]*", function(start)
      return start .. html.text(course.title)
    end, 1)
    :gsub('(name="description" content=")[^"]*', function(start)
      return start .. html.text(course.about)
    end, 1)
  return files
end

return runtime
