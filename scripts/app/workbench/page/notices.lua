-- What the workbench and the web page round it tell each other. On a desktop there is no page, and nothing is told.

local encoding = require "noisebox.core.encoding"
local host = require "app.host"
local native = require "noisebox.native"

local notices = {}

---@param notice table With a `kind`, which src/platform/web/page listens for.
function notices.tell(notice)
  if host.page then host.page.tell(encoding.json(notice)) end
end

---@return table? notice The page's next, if there is one.
function notices.take()
  local text = host.page and host.page.take()
  return text and (native.support.from_json(text)) or nil
end

---Has the browser download what has just been written.
---@param name string A file or a folder in the output folder.
function notices.download(name)
  notices.tell { kind = "download", name = name }
end

---Has the browser ask for a file, which then counts as dropped.
function notices.choose_file()
  notices.tell { kind = "choose_file" }
end

function notices.download_work()
  notices.tell { kind = "download_work" }
end

return notices
