-- noisebox publish: makes a static site that opens on a sketch, or on a folder of lessons.
local Folder = require "app.publishing.folder"
local encoding = require "noisebox.core.encoding"
local host = require "app.host"
local make_pages = require "app.publishing.pages"
local make_plan = require "app.publishing.plan"
local runtime = require "app.publishing.runtime"
local status = require "app.status"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"
local taking = require "app.publishing.taking"
local words = require "noisebox.core.words"

---@param format string
---@param ... any
local function say(format, ...)
  host.write(encoding.one_line(format:format(...)) .. "\n")
end

---@param size integer
---@return string
local function in_bytes(size)
  return size < 1e4 and size .. " bytes"
    or size < 1e6 and size // 1000 .. " kB"
    or ("%.1f MB"):format(size / 1e6)
end

---@param taken sharing.File[]
---@param note published.Note
local function list_taken(taken, note)
  if not taken[1] then return end
  say "Anyone who can reach the site can read these files, and no others were taken:"
  for _, file in ipairs(taken) do
    say("  %s (%s)", file.name, in_bytes(#file.text))
  end
  if (note.sealed or {})[1] then
    say "No page shows the solutions, but they are in the lessons' files, which a student could dig out."
  end
end

---Names what lies in a folder of lessons and was not taken, in case a lesson is among it.
---@param taken sharing.File[]
---@param root string
---@param site string The site's folder, which may be in it.
local function list_left_out(taken, root, site)
  local left = tables.filter(support.list(root), function(name)
    return root .. "/" .. name ~= site
      and not tables.find(taken, function(file)
        return file.name:match "[^/]*" == name
      end)
  end)
  if left[1] then say("Left out, as no lesson needs them: %s.", words.some(left, 8)) end
end

---@return integer
return function()
  local language = host.options.language or "en"
  if not language:find "^%a%a%a?%f[^%w][%w-]*$" then
    status.refuse "--language takes a tag such as de or pt-BR"
  end
  local folder = Folder.open(host.options.output)
  local found = not host.options["pages-only"] and runtime.read()
  local plan, entries = make_plan(host.operands[1]), {}
  host.rehearse(false)
  host.renew_deadline()
  for _, section in ipairs(plan.sections) do
    tables.append(entries, section)
  end
  local course = { title = plan.title, about = plan.about, sections = plan.sections, language = language }
  local taken = found and plan.root and taking.files(entries, plan.root) or {}
  local files =
    tables.merged(make_pages(course), found and runtime.site(found, plan.note, taken, course) or {})
  local shown, size = support.shown(folder.path), 0
  for _, name in ipairs(folder:replace(files)) do
    say("Left %s/%s, which is no longer part of the site but has been changed.", shown, name)
  end
  for _, bytes in pairs(files) do
    size = size + #bytes
  end
  list_taken(taken, plan.note)
  if taken[1] and not plan.note.first then list_left_out(taken, assert(plan.root), folder.path) end
  local first = found and "index.html" or "lessons/index.html"
  say(
    "Wrote %s/%s (%s in all).%s",
    shown,
    first,
    in_bytes(size),
    found and " Copy the folder to any web server." or ""
  )
  return status.OK
end
