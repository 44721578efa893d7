-- The site that links lead to. A page knows its own. On a desktop the user gives one, which is kept among their files.

local encoding = require "noisebox.core.encoding"
local host = require "app.host"
local support = require("noisebox.native").support

local site_address = {}

local FILE, VERSION, LONGEST = "sharing.json", 1, 500

---Gives a site's address as links begin, or nil and what is wrong with it. An empty one stays empty.
---@param typed string
---@return string?
---@return string? problem
function site_address.parse(typed)
  local text = typed:gsub("[?#].*", ""):gsub("^%s+", ""):gsub("%s+$", "")
  if text == "" then return "" end
  local site = text:match "^https?://([^/]+)"
  if not site or site:find "[@%s]" or #text > LONGEST then
    return nil, "An address is like https://example.org/noise/"
  end
  text = text:gsub("[%c%s\"'<>\\`]", function(character)
    return ("%%%02X"):format(character:byte())
  end)
  return (text:find "/$" or text:find "%.html?$") and text or text .. "/"
end

---@return table
local function stored()
  return support.from_json(host.user_files.read(FILE) or "") or {}
end

---@return string # Empty if there is none.
function site_address.read()
  local found = stored()
  return found.version == VERSION and type(found.site) == "string" and site_address.parse(found.site) or ""
end

---@param address string
function site_address.write(address)
  local version = stored().version
  if type(version) == "number" and version > VERSION then
    error(("The address is not kept, since a newer noisebox wrote %s."):format(FILE), 0)
  end
  local is_written, problem = host.user_files.write(FILE, encoding.json { version = VERSION, site = address })
  if not is_written then error(problem, 0) end
end

return site_address
