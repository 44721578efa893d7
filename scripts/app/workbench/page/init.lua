-- Keeps the workbench and the web page round it in step.

local address = require "app.workbench.page.address"
local encoding = require "noisebox.core.encoding"
local homes = require "app.workbench.documents.homes"
local host = require "app.host"
local native = require "noisebox.native"
local notices = require "app.workbench.page.notices"
local own_sketches = require "app.own_sketches"
local paths = require "noisebox.core.paths"
local tables = require "noisebox.core.tables"

local NOTCH = 60 -- logical pixels that a panel scrolls for one notch of the wheel

local page = {}

---What the page last heard, by kind.
---@type table<string, string>
local told = {}

---@type table<string, fun(session: app.Session, notice: table)>
local ON = {}

function ON.go(session, place)
  address.go(session, place)
  told.place = nil
end

-- The page has only a copy of a dropped script, which would go with it. Among the user's sketches, it is kept.
function ON.script(session, notice)
  local text, stem = native.read(notice.path), paths.plain_name(paths.stem(notice.path)):gsub("^%.+", "")
  local home = homes.own(("%s/%s.lua"):format(own_sketches.FOLDER, stem))
  if home.read() ~= text then
    home = homes.unused(stem)
    assert(home.write(text))
  end
  session:edit(home.path)
  session.feedback:say(("%s is now among your sketches."):format(home.name))
end

-- Another tab has changed the user's files.
function ON.stored(session)
  session.saved_presets = nil
end

---Acts on what the page has said.
---@param session app.Session
function page.listen(session)
  for notice in notices.take do
    session.feedback:say_if_fails(ON[notice.kind], session, notice)
  end
end

---@param kind string
---@param facts? table
local function tell_if_changed(kind, facts)
  local text = facts and encoding.json(facts)
  if not text or text == told[kind] then return end
  told[kind] = text
  notices.tell(tables.merged(facts, { kind = kind }))
end

---Tells the page where the user is, and where the picture is.
---@param session app.Session
function page.report(session)
  if not (host.page and session.layout) then return end
  local scale = session.layout.pixels[3]
  local box = not (session.browsing or session.dialog)
    and tables.map(session.layout.stage, function(length)
      return length * scale
    end)
  tell_if_changed("place", address.of(session))
  tell_if_changed("stage", { box = box or nil, notch = NOTCH * scale })
end

return page
