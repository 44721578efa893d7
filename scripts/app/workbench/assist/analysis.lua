-- What is known of an editor's text. Reading the annotations, or a long file, would cost several frames, so both are
-- done a little in each frame, and whoever asks too early is told to ask again.

local lazy = require "noisebox.core.lazy"
local native = require "noisebox.native"

---@module "noisebox.source.index"
local Index = lazy "noisebox.source.index"
---@module "noisebox.source.inference"
local Inference = lazy "noisebox.source.inference"

local SLICE = 0.003 -- seconds in one frame
local LINES_AT_ONCE, LINES_AHEAD = 20, 30
local LONGEST_LINE = 2000 -- bytes; a longer one is data

---@class assist.Analysis
---@field context assist.Context
---@field private index? source.Index
---@field private version? integer Of the buffer that was indexed.
local Analysis = { LONGEST_LINE = LONGEST_LINE }
Analysis.__index = Analysis

---@type source.Vocabulary?
local vocabulary = nil
local read_on = coroutine.wrap(function()
  local api = require "noisebox.reference.annotations"(coroutine.yield)
  vocabulary = require("noisebox.source.vocabulary").new(api)
end)

---Has the window drawn again at a time.
---@param ui nb.Ui
---@param time number
function Analysis.wake(ui, time)
  ui.due = math.min(ui.due or time, time)
end

---@param context assist.Context
---@return assist.Analysis
function Analysis.new(context)
  return setmetatable({ context = context }, Analysis)
end

---@return nb.Param[]?
function Analysis:params()
  return self.context.params and self.context.params()
end

---@param buffer editor.Buffer
---@return source.Index
function Analysis:index_of(buffer)
  self.index = self.index or Index.new(buffer.lines)
  if self.version ~= buffer.version then self.index:refresh(buffer.lines) end
  self.version = buffer.version
  return self.index
end

---@private
---@param buffer editor.Buffer
---@param line integer
---@param deadline number
---@return source.Inference?
function Analysis:read_until(buffer, line, deadline)
  local index, last = self:index_of(buffer), line + LINES_AHEAD
  repeat
    local short = index:lines_short_of(last)
    if vocabulary and short == 0 then return Inference.new(index, vocabulary) end
    if vocabulary then
      index:read_to(math.min(last, #buffer.lines) - math.max(0, short - LINES_AT_ONCE))
    else
      read_on()
    end
  until native.clock() > deadline and not (vocabulary and short <= LINES_AT_ONCE)
  return nil
end

---Gives the means to ask about a line, or works towards that and has the window drawn again. It does nothing
---before the lines that a key has changed are on the screen.
---@param editor app.Editor
---@param ui nb.Ui
---@param line integer
---@return source.Inference?
function Analysis:try(editor, ui, line)
  if not ui.drawing or editor.strip and editor.strip ~= editor.whole_box then return nil end
  local now = native.clock()
  local inference = self:read_until(editor.buffer, line, editor.strip and 0 or now + SLICE)
  if not inference then Analysis.wake(ui, now) end
  return inference
end

---The same for something that the user has asked for, and will wait for.
---@param editor app.Editor
---@param line integer
---@return source.Inference
function Analysis:finish(editor, line)
  return (assert(self:read_until(editor.buffer, line, math.huge)))
end

return Analysis
