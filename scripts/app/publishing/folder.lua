-- The folder that a site is written to. A list in it names each file that noisebox wrote, with its checksum, and only
-- those are ever replaced or deleted.
local encoding = require "noisebox.core.encoding"
local host = require "app.host"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local status = require "app.status"
local tables = require "noisebox.core.tables"

local support = native.support
local LIST, VERSION = "noisebox-site.json", 1

---@class publishing.Folder
---@field path string
---@field private listed table<string, string> Checksums by name.
local Folder = {}
Folder.__index = Folder

---Refuses a folder that holds anything but an earlier site and hidden files, such as a repository's.
---@param named string
---@return publishing.Folder
function Folder.open(named)
  local path = support.absolute(named)
  local shown, kind = support.shown(path), support.kind(path)
  if kind and kind ~= "folder" then
    status.refuse(("'%s' is a file, and a site needs a folder"):format(shown))
  end
  local text = host.output.read(path .. "/" .. LIST)
  if not text and not host.output.is_bare(path) then
    status.refuse(
      ("'%s' holds files that are not a site of noisebox's; name a new or empty folder"):format(shown)
    )
  end
  local list = support.from_json(text or encoding.json { version = VERSION, files = {} }) or {}
  if type(list.version) == "number" and list.version > VERSION then
    status.refuse(("'%s' was published by a newer noisebox, and is left as it is"):format(shown))
  elseif list.version ~= VERSION or type(list.files) ~= "table" then
    status.refuse(
      ("'%s/%s' is damaged, so it is not known which files are the site's; name a new folder"):format(
        shown,
        LIST
      )
    )
  end
  return setmetatable({ path = path, listed = list.files }, Folder)
end

---@private
---@param name any
---@return "missing"|"ours"|"theirs"
function Folder:owner_of(name)
  local path = self.path .. "/" .. tostring(name)
  local is_named, resolved = pcall(support.absolute, path)
  if not is_named or resolved ~= path or ("/" .. name):find "/%." then return "theirs" end -- a link, or a way out
  if not support.kind(path) then return "missing" end
  local bytes = host.output.read(path)
  return bytes and support.codecs.crc32(bytes) == self.listed[name] and "ours" or "theirs"
end

---Puts a site in place of the last. Nothing changes unless all of it can.
---@param files table<string, string> By name.
---@return string[] kept The last site's files that have been changed since, and so are left.
function Folder:replace(files)
  local checksums, stale, kept = {}, {}, {}
  for name, bytes in pairs(files) do
    if self:owner_of(name) == "theirs" then
      local message = "'%s' is not as noisebox left it, and would be lost; move it, or name another folder"
      status.refuse(message:format(support.shown(self.path) .. "/" .. name))
    end
    checksums[name] = support.codecs.crc32(bytes)
  end
  for _, name in ipairs(tables.names(self.listed)) do
    local owner = not files[name] and self:owner_of(name)
    table.insert(owner == "ours" and stale or owner == "theirs" and kept or {}, name)
  end
  local set <close> = support.file_set()
  support.gather(set, function()
    -- The first page goes in after what it refers to, in case the folder is being served.
    for _, name in ipairs(tables.names(files)) do
      if name ~= "index.html" then native.write(self.path .. "/" .. name, files[name]) end
    end
    if files["index.html"] then native.write(self.path .. "/index.html", files["index.html"]) end
    native.write(self.path .. "/" .. LIST, encoding.json { version = VERSION, files = checksums })
    for _, name in ipairs(stale) do
      support.remove(self.path .. "/" .. name)
    end
  end)
  local refusal = support.commit(set)
  if refusal then status.refuse(refusal) end
  for _, name in ipairs(stale) do
    local folder = paths.folder(self.path .. "/" .. name)
    while #folder > #self.path do
      host.output.remove_if_empty(folder)
      folder = paths.folder(folder)
    end
  end
  return kept
end

return Folder
