-- Documents, their drafts and their set, over a disk that is only a table.
local app_on = require "support.app_on_disk"
local nb = require "noisebox"

local SCRIPTS = require("noisebox.native").support.scripts
local FILE = "/project/hills.lua"

local function window_on(disk)
  local require_there = app_on(disk)
  local window = { documents = require_there("app.workbench.documents").new(), require = require_there }
  function window.open(path, options)
    return window.documents:open(require_there("app.workbench.documents.homes").file(path or FILE), options)
  end
  function window.wait(seconds)
    for _ = 1, (seconds or 0.5) / 0.0625 do
      disk.time = disk.time + 0.0625
      window.documents:look()
      window.documents:keep()
    end
  end
  return window
end

local function start(text)
  local disk = { files = { [FILE] = text }, time = 1, writes = 0 }
  local window = window_on(disk)
  return disk, window, window.open()
end

local function type_in(document, text)
  local buffer = document.buffer
  local at = { line = #buffer.lines, byte = #buffer.lines[#buffer.lines] }
  buffer:replace(at, at, text)
end

local function drafts(disk)
  local names = {}
  for name in pairs(disk.files) do
    names[#names + 1] = name:find "^drafts/" and name or nil
  end
  return names
end

nb.check("typing reaches a draft and not the file, and the next run finds it", function(t)
  local disk, window, document = start "a\r\nb"
  type_in(document, "c")
  window.wait(0.0625)
  t.equal(disk.files[FILE], "a\r\nb")
  local again = window_on(disk).open()
  t.equal(again.buffer:text(), "a\r\nbc")
  t.equal(again:is_unsaved(), true)
  t.equal(again:save(), true)
  t.equal(disk.files[FILE], "a\r\nbc")
  t.equal(#drafts(disk), 0)
end)

nb.check("every key is drafted at once, and nothing is written between keys", function(t)
  local disk, window, document = start ""
  for count = 1, 10 do
    type_in(document, "x")
    window.documents:keep()
    t.equal(window_on(disk).open().buffer:text(), ("x"):rep(count))
  end
  window.wait(3)
  t.equal(disk.writes, 10)
end)

nb.check("looking at a file that has not changed asks for no frame", function(t)
  local disk, window = start(("long "):rep(20))
  for _ = 1, 3 do
    disk.time, disk.files[FILE] = disk.time + 1, ("long "):rep(20)
    t.equal(window.documents:look(), false)
  end
end)

nb.check("an outside save is followed if nothing is unsaved, but not while it is half written", function(t)
  local disk, window, document = start "one"
  window.wait()
  disk.files[FILE] = ""
  document:look()
  disk.files[FILE] = "two"
  window.wait()
  t.equal(document.buffer:text(), "two")
  t.equal(document.reloads, 1)
  t.equal(document:is_unsaved(), false)
end)

nb.check("a save looks at the file first, and either answer keeps the other version", function(t)
  for _, answer in ipairs { "keep_mine", "take_theirs" } do
    local disk, _, document = start "one"
    type_in(document, " mine")
    disk.files[FILE] = "two"
    t.equal(document:save(), false)
    t.equal(disk.files[FILE], "two")
    document[answer](document)
    local keeps = answer == "keep_mine"
    t.equal(disk.files[FILE], keeps and "one mine" or "two")
    t.equal(document.buffer:text(), disk.files[FILE])
    t.equal(
      disk.files[keeps and "sketches/hills-outside.lua" or "sketches/hills-mine.lua"],
      keeps and "two" or "one mine"
    )
    t.equal(#drafts(disk), 0)
    document.buffer:undo()
    t.equal(document.buffer:text(), keeps and "two" or "one mine")
  end
end)

nb.check("an answer is not taken for a version that came after the question", function(t)
  local disk, _, document = start "one"
  type_in(document, " mine")
  disk.files[FILE] = "two"
  document:save()
  disk.files[FILE] = "three"
  document:keep_mine()
  t.equal(disk.files[FILE], "three")
  t.equal(document.outside.text, "three")
end)

nb.check("neither answer goes ahead if the other version cannot be kept", function(t)
  local disk, _, document = start "one"
  type_in(document, " mine")
  disk.files[FILE], disk.full = "two", "^sketches"
  document:save()
  document:keep_mine()
  document:take_theirs()
  t.equal(disk.files[FILE], "two")
  t.equal(document.buffer:text(), "one mine")
  t.equal(document.problem, "cannot write: the disk is full")
end)

nb.check("a draft that is older than the file asks, in every later run too", function(t)
  local disk, window, document = start "one"
  type_in(document, " mine")
  window.wait()
  disk.files[FILE] = "two"
  for _ = 1, 2 do
    window = window_on(disk)
    document = window.open()
    type_in(document, "!")
    window.wait()
    t.equal(document.outside.text, "two")
    t.equal(document:save(), false)
  end
  t.equal(document.buffer:text(), "one mine!!")
  t.equal(#drafts(disk), 1)
end)

nb.check("a file that vanishes is drafted, and the question goes if it comes back", function(t)
  local disk, window, document = start "one"
  disk.files[FILE] = nil
  window.wait()
  t.equal(document:is_unsaved(), true)
  t.equal(window_on(disk).open(FILE, { starter = "new" }).buffer:text(), "one")
  disk.files[FILE] = "one"
  window.wait()
  t.equal(document:is_unsaved(), false)
  t.equal(#drafts(disk), 0)
end)

nb.check("two windows on one file lose nothing when both are killed", function(t)
  local disk, first, mine = start "one"
  type_in(mine, " first")
  first.wait()
  local second = window_on(disk)
  local theirs = second.open()
  type_in(theirs, " second")
  second.wait()
  first.wait()
  t.equal(#drafts(disk), 2)
  local found = { window_on(disk).open().buffer:text(), disk.files["sketches/hills-draft.lua"] }
  table.sort(found)
  t.equal(table.concat(found, "|"), "one first|one first second")
end)

nb.check("a window does not remove a draft that its owner has added to", function(t)
  local disk, first, mine = start "one"
  type_in(mine, " a")
  first.wait()
  local theirs = window_on(disk).open()
  type_in(mine, " b")
  first.wait()
  theirs:save()
  t.equal(window_on(disk).open().buffer:text(), "one a b")
end)

nb.check("on a full disk the text is at risk, even once closed, until a later try works", function(t)
  local disk, window, document = start "one"
  disk.full = "."
  type_in(document, " mine")
  t.equal(document:save(), false)
  window.documents:close(document)
  window.wait(3)
  t.equal(window.documents:those(document.is_at_risk)[1] == document, true)
  t.equal(disk.files[FILE], "one")
  disk.full = nil
  window.wait(2)
  t.equal(disk.files[FILE], "one mine")
  t.equal(#window.documents:those(tostring), 0)
end)

nb.check("a failed save is not tried again with later text", function(t)
  local disk, window, document = start "one"
  disk.full = "^/project"
  type_in(document, " mine")
  document:save()
  type_in(document, " half")
  disk.full = nil
  window.wait(3)
  t.equal(disk.files[FILE], "one")
  t.equal(document.problem, "cannot write: the disk is full")
  t.equal(document:is_at_risk(), false)
end)

nb.check("a document that saves itself makes no file until it is changed", function(t)
  local disk, window = start "one"
  local document = window.open("/own/sketches/a.lua", { starter = "start", saves_itself = true })
  window.wait()
  t.equal(disk.writes, 0)
  type_in(document, "ed")
  window.wait()
  t.equal(disk.files["sketches/a.lua"], "started")
  t.equal(#drafts(disk), 0)
end)

nb.check("a bundled script is saved as the user's copy", function(t)
  local disk, window = start "one"
  local document = window.open(SCRIPTS .. "/lessons/perlin.lua", { starter = "original" })
  type_in(document, "!")
  document:save()
  t.equal(disk.files["sketches/bundled/lessons/perlin.lua"], "original!")
  t.equal(disk.writes, 1)
end)

nb.check("a file in UTF-16 is neither opened nor replaced", function(t)
  local disk, _, document = start "one"
  type_in(document, "!")
  disk.files[FILE] = "\xff\xfet\0"
  t.equal(document:save(), false)
  t.equal(disk.files[FILE], "\xff\xfet\0")
  t.equal(select(2, window_on(disk).open()), "'hills.lua' is saved as UTF-16; save it as UTF-8")
end)

---An own sketch that is saved as "one", and has "!" typed after that.
local function own_sketch()
  local disk, window = start "other"
  disk.files["sketches/a.lua"] = "one"
  local document = window.open "/own/sketches/a.lua"
  type_in(document, "!")
  window.documents:close(document)
  return disk, window.documents, document.home, window.require "app.workbench.documents.moving"
end

nb.check("a deleted sketch comes back with its unsaved changes, beside one that took its name", function(t)
  local disk, documents, home, moving = own_sketch()
  moving.delete(documents, home)
  t.equal(#drafts(disk), 0)
  disk.files["sketches/a.lua"] = "new"
  t.equal(moving.restore(documents, moving.deleted()[1]).name, "a-2.lua")
  t.equal(disk.files["sketches/a.lua"], "new")
  t.equal(disk.files["sketches/a-2.lua"], "one")
  t.equal(window_on(disk).open("/own/sketches/a-2.lua").buffer:text(), "one!")
  t.equal(#moving.deleted(), 0)
end)

nb.check("a sketch stays where it is if any part of moving it fails", function(t)
  for _, full in ipairs { "^sketches/b", "^drafts/b", "^deleted" } do
    local disk, documents, home, moving = own_sketch()
    disk.full = full
    t.fails(function()
      (full == "^deleted" and moving.delete or moving.rename)(documents, home, moving.home_named "b")
    end, "the disk is full")
    t.equal(disk.files["sketches/a.lua"], "one")
    t.equal(window_on(disk).open("/own/sketches/a.lua").buffer:text(), "one!")
  end
end)

nb.check("a new name is one file's, and no other sketch's", function(t)
  local _, _, _, moving = own_sketch()
  t.equal(moving.home_named(" höhe 2.LUA ").key, "sketches/höhe 2.lua")
  for _, name in ipairs { "", " ", ".lua", "A", "a.lua", "../b", "b/c", "b\\c", ".b", "b\n2", ("b"):rep(61) } do
    t.equal(moving.home_named(name), nil, name)
  end
end)

local STORED = "drafts/hills_lua-92511d2c-1.draft"

nb.check("a stored draft opens", function(t)
  local disk = { files = { [FILE] = "return 1\r\n" }, time = 1, writes = 0 }
  disk.files[STORED] = nb.read("../stored/2/" .. STORED)
  local document = window_on(disk).open()
  t.equal(document.buffer:text(), "-- höhe\r\nend\r\nwhile true do end\r\n")
  t.equal(document.outside, nil)
  t.equal(document.was_running, true)
end)

nb.check("a damaged or newer draft is reported and kept", function(t)
  local whole = nb.read("../stored/2/" .. STORED)
  local cases =
    { [whole:gsub("draft 1", "draft 2")] = "is from a newer noisebox", [whole .. "x"] = "is damaged" }
  for length = 0, #whole - 1, 7 do
    cases[whole:sub(1, length)] = "is damaged"
  end
  for bytes, fault in pairs(cases) do
    local disk = { files = { [FILE] = "one", [STORED] = bytes }, time = 1, writes = 0 }
    local document = window_on(disk).open()
    t.equal(document.notice, ("A draft of this file %s, and is left as /own/%s."):format(fault, STORED))
    type_in(document, "!")
    document:save()
    t.equal(disk.files[FILE], "one!")
    t.equal(disk.files[STORED], bytes)
  end
end)
