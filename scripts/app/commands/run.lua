-- noisebox run: runs a script, and opens the workbench on what it returns.
local host = require "app.host"
local link = require "app.sharing.link"
local status = require "app.status"
local support = require("noisebox.native").support
local target = require "app.target"
local window = require "app.window"

local NO_WINDOW = "no window could be opened (%s); `noisebox render` draws without one"
local KEPT_LINES = 64 -- of what a script prints before there is a window to show it in

---@param loaded Source
---@return integer
local function finish_plain_script(loaded)
  target.refuse_settings(loaded)
  local uncalled = loaded.result == nil and support.uncalled("@" .. loaded.path)
  if uncalled then support.hint(uncalled) end
  if #loaded.checks > 0 then
    host.write_error(
      ("noisebox: '%s' has checks; `noisebox check` runs them\n"):format(support.shown(loaded.path))
    )
  end
  return status.OK
end

---@param player Player
---@param reason string
---@return integer
local function save_instead(player, reason)
  local path = host.out .. "/gallery.png"
  local files <close> = require("app.output").new(player)
  files:save(path, player:picture(host.options.size))
  files:commit()
  host.write(
    ("No window could be opened (%s), so the gallery is saved as %s\n"):format(reason, support.shown(path))
  )
  return status.OK
end

---The workbench reads the link for itself, and runs none of its code before there is a window to stop it in.
---@param text string
---@return function
local function open_link(text)
  target.locate_link(text)
  for _, flag in ipairs { "set", "preset", "step", "time" } do
    if host.options[flag] then
      status.refuse(("--%s does not apply: a link brings its own settings"):format(flag))
    end
  end
  local opened, reason = window.open()
  if not opened then support.fail(NO_WINDOW:format(reason)) end
  return require("app.server").start()
end

---@return integer|function|nil
return function()
  local name = host.operands[1] or "gallery"
  if host.has_window then return require("app.server").start() end
  if link.is_link(name) then return open_link(name) end

  local path, player, printed = target.locate(name), nil, {}
  host.listen(function(text, tone)
    if #printed == KEPT_LINES then table.remove(printed, 1) end
    printed[#printed + 1] = { text, tone }
  end)
  if support.kind(path) ~= "folder" then
    local loaded = target.load(path)
    if not loaded.sketch then return finish_plain_script(loaded) end
    player = target.player(loaded)
  end
  local opened, reason = window.open()
  if opened then return require("app.server").start(player, printed) end
  if player and not host.operands[1] then return save_instead(player, reason or "") end
  support.fail(NO_WINDOW:format(reason))
end
