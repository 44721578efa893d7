-- What the workbench hands out at once: the picture, the command line that gives it again, and a copy of the script.

local Editing = require "app.workbench.code.editing"
local catalog = require "noisebox.sketch.catalog"
local encoding = require "noisebox.core.encoding"
local host = require "app.host"
local native = require "noisebox.native"
local notices = require "app.workbench.page.notices"
local paths = require "noisebox.core.paths"
local shell = require "app.shell"
local tables = require "noisebox.core.tables"
local unused_name = require "app.unused_name"
local values = require "noisebox.sketch.values"

local outputs = {}

---@param session app.Session
local function write_picture(session)
  local picture = session.picture
  if not picture.image then error("there is no picture yet", 0) end
  if picture.frame.is_coarse then error("the picture could not be drawn with all its pixels", 0) end
  local name, shown = unused_name(session:sketch_name(), ".png")
  require("noisebox.files.save").file(name, picture.image, { text = picture.frame.stamp })
  notices.download(name)
  session.feedback:say("Saved " .. shown)
end

---Saves the very pixels that are on the screen, once they have caught up with the settings. Drawing the frame again
---might give others.
---@param session app.Session
function outputs.save_picture(session)
  local is_saved = false
  local function save()
    if not is_saved then session.feedback:say_if_fails(write_picture, session) end
    is_saved = true
  end
  local function save_if_sharp()
    if not session.picture.frame.is_coarse then save() end
  end
  session.client:ask {
    kind = "wait",
    after_frame = true,
    saves_picture = true,
    done = save,
    overdue = save_if_sharp,
  }
end

---A file as a command line names it.
---@param path string
---@return string
function outputs.as_target(path)
  local name = paths.stem(path)
  return shell.quote(catalog.paths()[name] == path and name or native.support.shown(path))
end

---@param session app.Session
---@return string
local function command_line(session)
  local settings, target = session.settings, session.target
  local words = { "noisebox render", outputs.as_target(target.path) }
  words[#words + 1] = settings.step and "--step " .. settings.step
  local changed = settings:snapshot().values
  for _, name in ipairs(tables.names(changed)) do
    words[#words + 1] = "--set "
      .. shell.quote(name .. "=" .. values.format(session.sketch.param[name], changed[name]))
  end
  if settings.time > 0 then words[#words + 1] = "--time " .. encoding.number(settings.time) end
  local width, height, scale = table.unpack(session.layout.pixels)
  words[#words + 1] = ("--size %dx%d"):format(width, height)
  words[#words + 1] = scale ~= 1 and "--ui-scale " .. encoding.number(scale) or nil
  return table.concat(words, " ") .. " -o " .. shell.quote(target.name .. ".png")
end

---@param session app.Session
---@param command string
function outputs.copy(session, command)
  session.ui.clipboard(command)
  session.feedback:say("Copied: " .. command)
end

---@param session app.Session
function outputs.copy_command(session)
  local editing = session.editing
  if session.target.guest then
    error("No command names a sketch from a link. Share gives a link, which `noisebox render` takes.", 0)
  elseif editing and editing:is_copy() then
    error(
      "No command names your copy of a bundled sketch. Copy to a file, above the code, makes one that can be named.",
      0
    )
  elseif editing and editing:is_unsaved() and not editing.tabs[1].original then
    error("A command would run the file as it was last saved. Save the code first.", 0)
  end
  outputs.copy(session, command_line(session))
end

---Copies the modules beside a script that it requires, and those that they require, replacing none.
---@param editing app.Editing
---@param text string
---@param folder string
local function copy_modules(editing, text, folder)
  for module in text:gmatch "require[%s(]*[\"']([%w_.-]+)[\"']" do
    local stem = module:gsub("%.", "/")
    for _, name in ipairs { stem .. ".lua", stem .. "/init.lua" } do
      local is_own = not module:find "^noisebox" and native.support.kind(folder .. "/" .. name) == "file"
      if is_own and not native.support.kind(host.out .. "/" .. name) then
        local required = editing:text_of(folder .. "/" .. name)
        native.write(name, required)
        copy_modules(editing, required, folder)
      end
    end
  end
end

---Writes the text that is in the editor to a new file, and opens that in its place.
---@param session app.Session
function outputs.copy_as_script(session)
  local folder, name, shown =
    paths.folder(session.target.path), unused_name("my-" .. session.target.name, ".lua")
  local editing = assert(session.editing)
  local text = editing
    :text_of(session.target.path)
    :gsub('(nb%.presets[%s(]*)"([^"/][^"]*)"', function(call, presets)
      if not host.page then return ("%s%q"):format(call, folder .. "/" .. presets) end
      -- A download leaves the page's folders behind, and with them a bundled sketch's presets.
      return editing.tabs[1].original and (call:find "%(" and "({}" or "{}") or nil
    end)
  copy_modules(editing, text, folder)
  local path = native.write(name, text)
  if host.page then -- a page cannot follow a file that it has handed over
    notices.download(name)
    return
  end
  session:open(path, true)
  Editing.show(session)
  session.feedback:say(("Wrote %s, which is now the file that you are editing."):format(shown))
end

return outputs
