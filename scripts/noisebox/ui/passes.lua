-- Runs the function that describes the widgets: once for each event, once to measure, and once to draw.

local arguments = require "noisebox.core.arguments"
local expect = require "noisebox.ui.expect"
local focus = require "noisebox.ui.focus"
local keyboard = require "noisebox.ui.keyboard"
local tooltip = require "noisebox.ui.tooltip"

local MOST_QUEUED = 256

---What the widgets keep for themselves: the focus, the layout so far, and the like.
---@class ui.Internals
---@field [string] any

---The state that widgets share. Call the widgets only inside the function that is given to `draw`.
---@class nb.Ui: ui.Internals
---@field canvas nb.Image For widgets of your own. It ignores every call unless `drawing`.
---@field drawing boolean True in the one pass that draws.
---@field event? table The event of this pass, until a widget takes it.
---@field pointer? { x: number, y: number }
---@field width number Of the canvas.
---@field height number
---@field cursor string The shape that suits what is under the pointer.
---@field wake_at? number The `nb.clock()` at which a tooltip is due.
---@field active? string The widget that is being dragged.
---@field typing boolean Whether text is being typed into a widget.
---@field clipboard fun(text?: string): string Stores text if it is given any, and returns what is stored.
local Ui = {}

local function ignore() end
local SILENT = setmetatable({}, {
  __index = function()
    return ignore
  end,
})

---@param self nb.Ui
---@param describe fun(ui: nb.Ui)
---@param canvas nb.Image?
local function pass(self, describe, canvas)
  self.canvas, self.drawing = canvas or SILENT, canvas ~= nil
  self.layers_before, self.layers, self.stops, self.named = self.layers, {}, {}, {}
  self.cursor, self.tip, self.typing, self.level, self.panels = "arrow", nil, false, 0, {}
  self.due, self.text_area = nil, nil -- when a widget wants to be drawn again, and where its caret is
  local whole = { 0, 0, self.width, self.height }
  self.area = { left = 0, width = self.width, x = 0, y = 0, row = 0, clip = whole, scope = "" }
  describe(self)
  self.area = nil
end

---@param self nb.Ui
---@param describe fun(ui: nb.Ui)
---@param event table
local function handle(self, describe, event)
  if event.type == "leave" then
    self.pointer = self.active and self.pointer or nil
  elseif
    event.type == "move"
    or event.type == "press"
    or event.type == "release"
    or event.type == "wheel"
  then
    self.pointer = { x = event.x, y = event.y }
  end
  if event.type == "press" and not self.active then
    self.focus, self.focus_left, self.focus_visible = nil, nil, false
  end
  if event.type == "press" or event.type == "wheel" then self.tip_since = math.huge end
  self.event = event
  pass(self, describe)
  if self:key("tab") or self:key("shift+tab") or self:key("f6") or self:key("shift+f6") then
    focus.move(self, event.shift and -1 or 1, event.key == "f6")
  elseif self.focus and self:key("escape") then
    self.focus, self.focus_visible = nil, false
  end
  if event.type == "release" or event.type == "blur" then self.active = nil end
  self.event = nil
end

---Queues an event, as a sketch's `input` is given it, for the next `draw`. Return the result from `input`: an empty
---table says that the event is for the widgets, so that it does not also turn the camera or work the workbench.
---@param event table
---@return table? taken
function Ui:input(event)
  local queue = self.queue
  if
    arguments.expect(event, "the event", "table").type == "move"
    and queue[1]
    and queue[#queue].type == "move"
  then
    queue[#queue] = nil
  end
  if #queue < MOST_QUEUED then queue[#queue + 1] = event end
  local taken = self.active ~= nil
  if event.type == "key" or event.type == "text" or event.type == "compose" then return self.focus and {} end
  for _, box in ipairs(type(event.x) == "number" and self.panels or {}) do
    taken = taken or event.x >= box[1] and event.y >= box[2] and event.x < box[3] and event.y < box[4]
  end
  return taken and {} or nil
end

---Lets the widgets act on the queued events without drawing them. `draw` does this too.
---@param width number Of the canvas that they will be drawn on.
---@param height number
---@param describe fun(ui: nb.Ui)
function Ui:update(width, height, describe)
  expect.numbers({ width, height }, "the size", 2)
  arguments.expect(describe, "what describes the widgets", "function")
  self.width, self.height = width, height
  while self.queue[1] do
    handle(self, describe, table.remove(self.queue, 1))
  end
end

---Acts on the queued events and draws the widgets. `describe` is called several times, so it should do nothing but
---call widgets and act on what they return.
---@param canvas nb.Image
---@param describe fun(ui: nb.Ui)
function Ui:draw(canvas, describe)
  local width, height = arguments.expect(canvas, "the canvas", "image"):size()
  self:update(width, height, describe)
  pass(self, describe)
  self.reveal = false
  canvas:within(0, 0, width, height, function()
    pass(self, describe, canvas)
    tooltip.draw(self, canvas)
  end)
end

---Takes this pass's event if it is the given key, so that nothing later sees it.
---@param chord string Such as "space", "shift+tab" or "ctrl+shift+z"; the order is ctrl, alt, shift.
---@return boolean
function Ui:key(chord)
  local event = self.event
  if not event or event.type ~= "key" or keyboard.chord(event) ~= chord then return false end
  self.event = nil
  return true
end

return Ui
