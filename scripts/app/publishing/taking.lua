-- Reads the files that a site's sketches need, and refuses what must not be published or would not work there.
local code = require "app.sharing.code"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local status = require "app.status"
local tables = require "noisebox.core.tables"

local support = native.support
local MOST_MEBIBYTES = 64 -- every visitor downloads it all before the first picture

local taking = {}

---@param path string
---@param root string
---@return string? name Nil if it lies outside.
function taking.name_below(path, root)
  local start = root:gsub("/$", "") .. "/"
  if path:sub(1, #start) ~= start then return nil end
  local parts = {}
  for part in paths.with_slashes(path:sub(#start + 1)):gmatch "[^/]+" do
    if part == ".." and not table.remove(parts) then return nil end
    parts[#parts + 1] = part ~= ".." and part ~= "." and part or nil
  end
  return table.concat(parts, "/")
end

---@param entry publishing.Entry
---@param path string
---@param root string
---@return string
local function name_in_site(entry, path, root)
  local real = taking.name_below(support.absolute(path), root)
  local name = real and taking.name_below(path, root) or real
  local fault = not real and "lies outside its folder; move it in"
    or ("/" .. real .. "/" .. name):find "/%." and "is hidden; rename it if it is meant to be public"
    or paths.with_slashes(path) ~= path and "is named as only Windows allows; write / for each \\"
    or not utf8.len(assert(name)) and "has a name that is not UTF-8; rename it"
  if fault then
    status.refuse(("'%s' reads '%s', which %s"):format(support.shown(entry.path), support.shown(path), fault))
  end
  return assert(name)
end

---@param path string
---@param root string
---@return string
local function text_for_site(path, root)
  local text = native.read(path)
  if paths.extension(path) ~= "lua" then return text end
  local whole = code.with_presets(text, paths.folder(path), true)
  local line = code.line_with_private_path(whole, { root, support.scripts })
  if line then
    local message = "%s:%d: this line spells out a path on this computer, which would be public and lead nowhere; "
      .. "give it from the script's folder"
    status.refuse(message:format(support.shown(path), code.line_with_private_path(text, { root }) or line))
  end
  return whole
end

---@param entries publishing.Entry[]
---@param root string The folder that becomes the site's.
---@return sharing.File[]
function taking.files(entries, root)
  local texts, size = {}, 0
  for _, entry in ipairs(entries) do
    for _, path in ipairs(entry.needs) do
      local name = name_in_site(entry, path, root)
      if not texts[name] then
        texts[name] = text_for_site(path, root)
        size = size + #texts[name]
      end
      if size > MOST_MEBIBYTES << 20 then
        status.refuse(
          ("with '%s', the files come to more than the %d MiB that a site may hold"):format(
            name,
            MOST_MEBIBYTES
          )
        )
      end
    end
  end
  return tables.map(tables.names(texts), function(name)
    return { name = name, text = texts[name] }
  end)
end

return taking
