-- The files in the code pane: the sketch's own, and then the modules that it requires.

local Buffer = require "app.workbench.editor.buffer"
local homes = require "app.workbench.documents.homes"
local host = require "app.host"
local native = require "noisebox.native"
local own_sketches = require "app.own_sketches"
local paths = require "noisebox.core.paths"

local support = native.support
local MOST_MODULES = 12 -- that are opened unasked

---@class app.Tab
---@field path string Of the file that the text stands for.
---@field document app.Document
---@field editor app.Editor
---@field original? app.Editor For a bundled file, which `document` is the user's copy of.
---@field version integer The buffer's, when it was last noticed; likewise the next.
---@field reloads integer
---@field compiled? string The last text that was found to compile.

local tabs = {}

---@param editing app.Editing
---@param path string
---@return app.Tab?
function tabs.find(editing, path)
  for _, tab in ipairs(editing.tabs) do
    if tab.path == path or support.absolute(tab.path) == path then return tab end
  end
  return nil
end

---The editor that is shown for a tab.
---@param editing app.Editing
---@param tab? app.Tab By default the present one.
---@return app.Editor
function tabs.editor(editing, tab)
  tab = tab or editing.tab
  return editing.shows_original and tab.original or tab.editor
end

---@param editing app.Editing
---@param tab? app.Tab By default the present one.
---@return assist.Margin
function tabs.margin(editing, tab)
  local addons = tabs.editor(editing, tab).addons
  return addons[#addons] --[[@as assist.Margin]]
end

---@param session app.Session
---@param buffer editor.Buffer
---@param is_sketch boolean
---@return editor.Addon[]
local function addons_for(session, buffer, is_sketch)
  local function params()
    return session.sketch and session.sketch.params
  end
  local addons = require("app.workbench.assist").addons { params = params, is_sketch = is_sketch }
  table.insert(addons, require("app.workbench.assist.margin").new(buffer))
  return addons
end

---@param session app.Session
---@param editing app.Editing
---@param path string
---@param starter? string For a file that is not there yet.
---@return app.Tab?
---@return string? problem
function tabs.open(session, editing, path, starter)
  local tab = tabs.find(editing, path)
  if tab then return tab end
  -- A guest is given the text of every tab, so it must not be able to have one of the user's files opened.
  local guest = session.target.guest
  if guest and not guest.texts[path] then return nil end
  starter = guest and guest.texts[path] or starter
  local original = own_sketches.copy_of(path) and host.scripts.read(path) or nil
  local document, problem = session.documents:open(homes.file(path), { starter = original or starter })
  if not document then return nil, problem end
  local buffer = document.buffer
  local editor = require("app.workbench.editor").new(buffer, {
    name = "code",
    addons = addons_for(session, buffer, not editing.tabs[1]),
    on_save = function()
      editing:save()
    end,
  })
  tab = {
    path = path,
    document = document,
    editor = editor,
    version = buffer.version,
    reloads = document.reloads,
  }
  if original then
    buffer = assert(Buffer.new(original))
    tab.original = require("app.workbench.editor").new(
      buffer,
      { name = "code", read_only = true, addons = addons_for(session, buffer, false) }
    )
  end
  table.insert(editing.tabs, tab)
  return tab
end

---Whether a file is a script that can be opened beside the sketch. The library is not.
---@param path string
---@return boolean
function tabs.can_open(path)
  local bundled = path:sub(1, #support.scripts) == support.scripts and path:sub(#support.scripts + 1) or ""
  local is_library = bundled:find "^/noisebox/" or bundled:find "^/app/"
  return paths.extension(path) == "lua" and not is_library and support.kind(path) == "file"
end

---Looks where `require` does.
---@param name string
---@param folder string
---@return string?
local function find_module(name, folder)
  local stem = name:gsub("%.", "/")
  for _, base in ipairs { folder, "." } do
    for _, ending in ipairs { ".lua", "/init.lua" } do
      local is_named, path = pcall(support.absolute, base .. "/" .. stem .. ending)
      if is_named and (tabs.can_open(path) or own_sketches.module_at(path, folder)) then return path end
    end
  end
  return nil
end

---Opens the modules that the texts require, and those that they require in turn.
---@param session app.Session
---@param editing app.Editing
function tabs.open_required(session, editing)
  local folder = paths.folder(editing.tabs[1].path)
  for _, path in ipairs(session.target.guest and session.target.guest.paths or {}) do
    tabs.open(session, editing, path)
  end
  for _, tab in ipairs(editing.tabs) do
    for name in tab.document.buffer:text():gmatch "require[ (]*[\"']([%w_./-]+)[\"']" do
      local path = #editing.tabs <= MOST_MODULES and not name:find "^noisebox" and find_module(name, folder)
      if path then tabs.open(session, editing, path) end
    end
  end
end

return tabs
