-- What a sketch draws, as line art for an SVG.
local host = require "app.host"
local native = require "noisebox.native"
local pages = require "noisebox.files.writing.pages"
local paths = require "noisebox.core.paths"
local status = require "app.status"
local support = native.support

local lines = {}

---Of the export that every sketch has, unless it declares one of this name.
lines.NAME = "lines"

---Reads a command's options for the page. Call it before the script runs, so that its images keep their lines.
---@param file? string The output, unless that is a folder.
---@return nb.SaveOptions
function lines.prepare(file)
  local options = pages.options_in(host.options)
  if file and paths.extension(file) == "svg" then
    support.keep_all_lines(true)
  elseif file and next(options) then
    status.refuse(("--%s is only for an SVG"):format((next(options))))
  end
  if next(options) then status.refusing(pages.fit, 1, 1, options) end
  return options
end

---Whether to offer them, for a player that has drawn its present frame.
---@param player Player
---@return boolean
function lines.may_exist(player)
  local acting = player:acting()
  if player.exercise or (player.sketch.exports or {})[lines.NAME] then return false end
  return (acting.draw or acting.figure) and not player.shown or native.type((player:model())) == "image"
end

---Draws the present frame afresh.
---@param player Player
---@return nb.Image
function lines.draw(player)
  local before = support.keep_all_lines(true)
  local _ <close> = setmetatable({}, {
    __close = function()
      support.keep_all_lines(before)
    end,
  })
  return player:copy():picture()
end

---@param thing any
---@return boolean
function lines.are_on(thing)
  local survey = native.type(thing) == "image" and support.survey_lines(thing)
  return survey and survey.colors[1] ~= nil or false
end

return lines
