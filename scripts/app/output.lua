-- All the files of one command, which replace nothing until every one of them is made and allowed.
local formats = require "noisebox.files.formats"
local paths = require "noisebox.core.paths"
local save = require "noisebox.files.save"
local status = require "app.status"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

---Hold it in a `<close>` variable, so that a failure drops the files that are waiting.
---@class app.Output
---@field private set support.FileSet
---@field private player Player
local Output = {}
Output.__index = Output

---@param player Player The files that its parameters name count as inputs, read or not.
---@return app.Output
function Output.new(player)
  return setmetatable({ set = support.file_set(), player = player }, Output)
end

---Calls a function whose writes are the command's. It must not run the script, whose saves are its own.
---@param body function
---@param ... any
---@return any ...
function Output:add(body, ...)
  for _, declared in ipairs(self.player.sketch.params) do
    local value = self.player.values[declared.name]
    if declared.kind == "file" and value then support.count_as_read(value) end
  end
  return support.gather(self.set, body, ...)
end

---@param path string An absolute one.
---@param image nb.Image
---@param options? nb.SaveOptions
function Output:save(path, image, options)
  local _, notes = self:add(save.write, path, image, tables.merged(options or {}, { origin = self.player }))
  if notes[1] then support.hint(table.concat(notes, "; ")) end
end

---For a name that the user did not type, such as a tile's: it may replace only a file that noisebox wrote.
---@param path string
function Output:guard(path)
  local format = formats.writing(paths.extension(path))
  if not (format and format.is_ours) then
    self:add(support.guard_unlisted, path)
  elseif support.kind(path) and not format.is_ours(path) then
    self:add(support.guard, path)
  end
end

---Ends a frame, tile or sweep value. Its files appear at once if nothing is being replaced.
function Output:end_part()
  local refusal = support.commit_new(self.set)
  if refusal then status.refuse(refusal) end
end

function Output:commit()
  local refusal = support.commit(self.set)
  if refusal then status.refuse(refusal) end
end

function Output:__close()
  local _ <close> = self.set
end

return Output
