-- Makes and reads the links that carry a sketch. docs/sharing.md describes the format.

local base64 = require "app.sharing.base64"
local encoding = require "noisebox.core.encoding"
local paths = require "noisebox.core.paths"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

---@class sharing.File
---@field name string Below the sketch's folder.
---@field text string

---@class sharing.Contents
---@field open? string The name of a sketch that the site has.
---@field files? sharing.File[] Or else the sketch's code, and then its modules.
---@field step? integer
---@field values? table<string, string|number|boolean> Those that differ from the step's.
---@field time? number
---@field edit? boolean The code is shown.

---@class sharing.Link: sharing.Contents
---@field fragment? string What follows the "#", if anything.
---@field is_mended? boolean Stray characters were left out.

local link = {
  LONGEST = 250000, -- characters after the "#"
  LARGEST = 512 * 1024, -- bytes, unpacked
  MOST_FILES = 32,
  NO_SITE = "noisebox:", -- in place of an address, for a link that only the desktop's program opens
}

local codecs = support.codecs
local VERSION, LONGEST_NAME = 1, 120
local CUT_SHORT =
  "Its end is missing. Ask for it again, or copy all of it, since a program may have broken it in two."
local CHANGED = "It is damaged: some of its characters have been changed or lost. Ask for it again."
local NEWER = "It is in link format %s, which needs a newer noisebox."
local TOO_LONG = ("It is longer than the %d,000 characters that a link may have."):format(
  link.LONGEST // 1000
)
local TOO_LARGE = ("It holds more than the %d KiB of code that a link may."):format(link.LARGEST // 1024)

---Whether text is meant as a link. src/cli/parse.c knows the same beginnings.
---@param text string
---@return boolean
function link.is_link(text)
  return (text:find "^https?://" or text:find("^" .. link.NO_SITE)) ~= nil
end

---@param text string
---@return string
function link.escape(text)
  return (text:gsub("[^%w_.~-]", function(character)
    return ("%%%02X"):format(character:byte())
  end))
end

---@param text string
---@return string
local function unescape(text)
  return (text:gsub("%%(%x%x)", function(digits)
    return string.char(tonumber(digits, 16))
  end))
end

---@param contents sharing.Contents
---@return string? fragment
---@return string? problem
local function pack(contents)
  local files = contents.files or {}
  if #files > link.MOST_FILES then return nil, ("It has more than %d files."):format(link.MOST_FILES) end
  local header = { step = contents.step, time = contents.time }
  header.values = next(contents.values or {}) and contents.values or nil
  header.files = files[1] and tables.map(files, function(file)
    return { file.name, #file.text }
  end)
  local parts = { encoding.json(header):gsub("\n *", "") .. "\n" }
  for _, file in ipairs(files) do
    parts[#parts + 1] = file.text
  end
  local bytes = table.concat(parts)
  if #bytes > link.LARGEST then return nil, TOO_LARGE end
  local body = ("v%d."):format(VERSION) .. base64.encode(codecs.compress(bytes, "deflate"))
  local fragment = body .. "." .. codecs.crc32(body)
  if #fragment > link.LONGEST then return nil, TOO_LONG end
  return fragment
end

---@param site string The site's address, with no "?" or "#".
---@param contents sharing.Contents
---@param is_embedded? boolean For an iframe.
---@return string? link
---@return string? problem
function link.make(site, contents, is_embedded)
  local query = { contents.open and "open=" .. link.escape(contents.open) or "shared" }
  query[#query + 1] = contents.open and contents.step and "step=" .. contents.step or nil
  query[#query + 1] = contents.edit and "edit" or nil
  query[#query + 1] = is_embedded and "embed" or nil
  local address = site .. "?" .. table.concat(query, "&")
  if not (contents.files or next(contents.values or {}) or contents.time) then return address end
  local fragment, problem = pack(contents)
  return fragment and address .. "#" .. fragment, problem
end

---What the sketch's own file is called, whatever name it came with.
---@param name string
---@return string
function link.sketch_name(name)
  local stem = paths.plain_name(paths.stem(name)):gsub("%.", "_"):gsub("^[_-]+", "")
  local is_fit = stem ~= "" and #stem <= LONGEST_NAME // 2 and utf8.len(stem) and not paths.is_device(stem)
  return (is_fit and stem or "sketch") .. ".lua"
end

---Whether a module may travel under this name.
---@param name string
---@return boolean
function link.is_module_name(name)
  local stem = #name <= LONGEST_NAME and name:match "^([%w_/-]+)%.lua$"
  return stem and not ("/" .. stem .. "/"):find "//" or false
end

---@param listed any
---@param bytes string
---@param at integer
---@return sharing.File[]?
local function unpack_files(listed, bytes, at)
  if type(listed) ~= "table" or not listed[1] or #listed > link.MOST_FILES then return nil end
  local files, taken = {}, {}
  for index, entry in ipairs(listed) do
    local name, size = table.unpack(type(entry) == "table" and entry or {})
    if type(name) ~= "string" or math.type(size) ~= "integer" or size < 0 or size > #bytes then return nil end
    if index == 1 then name = link.sketch_name(name) end
    if index > 1 and not link.is_module_name(name) or taken[name:lower()] then return nil end
    files[index], taken[name:lower()], at =
      { name = name, text = bytes:sub(at, at + size - 1) }, true, at + size
  end
  return at == #bytes + 1 and files or nil
end

---@param value any
---@param low number
---@param high number
---@return number?
local function within(value, low, high)
  return type(value) == "number" and value >= low and value <= high and value or nil
end

---@param bytes string
---@return sharing.Link?
local function unpack(bytes)
  local ends = bytes:find("\n", 1, true)
  local header = ends and support.from_json(bytes:sub(1, ends))
  if not (ends and header) then return nil end
  local found = { values = {}, time = within(header.time, 0, 1e9) }
  found.step = math.tointeger(within(header.step, 1, 1000) or 0.5)
  for name, value in pairs(type(header.values) == "table" and header.values or {}) do
    if type(name) == "string" and type(value) ~= "table" then found.values[name] = value end
  end
  found.files = header.files and unpack_files(header.files, bytes, ends + 1)
  return (found.files or header.files == nil) and found or nil
end

---Mail programs break a long link into lines, quote those with ">", and take in the punctuation that follows it. The
---checksum shows whether leaving all that out has mended it.
---@param given string
---@return sharing.Link?
---@return string? problem
local function read_fragment(given)
  if #given > link.LONGEST * 1.1 then return nil, TOO_LONG end
  local text = unescape(given):gsub("[^%w_.-]", "")
  local version = text:match "^v(%d%d?%d?%d?)%."
  if version and tonumber(version) > VERSION then return nil, NEWER:format(version) end
  local body, data, checksum = text:match("^(v" .. VERSION .. "%.([%w_-]*))%.(" .. ("%x"):rep(8) .. ")")
  if not body then
    local is_begun = text:find "^v%d?%.?[%w_-]*$" or text:find "^v%d%.[%w_-]*%.%x?%x?%x?%x?%x?%x?%x?$"
    return nil, is_begun and CUT_SHORT or CHANGED
  end
  if checksum ~= codecs.crc32(body) then return nil, CHANGED end
  local bytes, fault = codecs.decompress(base64.decode(data), "deflate", link.LARGEST)
  local found = bytes and unpack(bytes)
  if not found then return nil, fault == "too large" and TOO_LARGE or CHANGED end
  found.fragment = body .. "." .. checksum
  found.is_mended = found.fragment ~= given
  return found
end

---Reads any address of a site. One that names no sketch gives neither `open` nor `files`.
---@param text string
---@return sharing.Link?
---@return string? problem In whole sentences, about "it".
function link.read(text)
  local mark, after = text:find "#"
  if not mark then
    mark, after = text:find "%%23"
  end
  local fragment, members = after and text:sub(after + 1) or "", {}
  local query = text:sub(1, (mark or 0) - 1):match "%?(.*)" or ""
  for name, value in query:gsub("[%s>]", ""):gmatch "(%w+)=?([^&]*)" do
    members[name] = unescape(value):match "^.*[^%s.,;:!?)%]>'\"]" or ""
  end
  ---@type sharing.Link?, string?
  local found, problem = {}, nil
  -- Some sites add a short mark of their own to the links that leave them.
  if fragment:find "^v" or #fragment > 16 then
    found, problem = read_fragment(fragment)
  end
  if not found then return nil, problem end
  if members.shared and not found.files then return nil, CUT_SHORT end
  local step = math.tointeger(tonumber((members.step or ""):match "^%d+" or ""))
  if step and step ~= found.step then -- the visitor has gone on from the step that the settings were for
    found.step, found.values, found.time = math.max(1, step), nil, nil
  end
  found.open, found.edit = not found.files and members.open or nil, members.edit ~= nil
  return found
end

return link
