-- Immediate-mode widgets and rich text, drawn on any canvas.

local arguments = require "noisebox.core.arguments"
local expect = require "noisebox.ui.expect"
local markup = require "noisebox.text.markup"
local methods = require "noisebox.core.methods"
local rich = require "noisebox.text.rich"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"

-- Each of these modules gives the methods for one job, and changes nothing when it is loaded.
local Ui = tables.merged(
  require "noisebox.ui.passes",
  require "noisebox.ui.sense",
  require "noisebox.ui.layout",
  require "noisebox.ui.blocks",
  require "noisebox.ui.buttons",
  require "noisebox.ui.entry",
  require "noisebox.ui.slider"
)
methods(
  Ui,
  "a ui",
  [[active area button_down canvas cursor drawing due event focus focus_left focus_visible grip height keyed
  layers_before level named panels pointer reveal text_area tip tip_id tip_since typing wake_at width]]
)

-- Every ui shares these methods, so a script must not be able to reach the table and change them.
local METATABLE = { __index = Ui, __metatable = "ui" }
Ui.__index = nil

---@class nb.ui
---@field theme nb.Theme The colours of widgets and plots, to match them.
local ui = { theme = tables.merged(theme) }

---Makes a set of widgets' shared state: the pointer, the focus, and how far each panel is scrolled.
---@return nb.Ui
function ui.new()
  local clipboard = ""
  return setmetatable({
    queue = {},
    memory = {},
    stops = {},
    layers = {},
    clipboard = function(text)
      clipboard = text or clipboard
      return clipboard
    end,
  }, METATABLE)
end

---Draws text with markup, from its top left corner.
---@param canvas nb.Image
---@param text nb.Markup
---@param x number
---@param y number
---@param style? nb.RichOptions
---@return number width Of the widest line.
---@return number height
function ui.text(canvas, text, x, y, style)
  arguments.expect(canvas, "the canvas", "image")
  expect.numbers({ x, y }, "the text's position", 2)
  return rich.draw(
    canvas,
    arguments.expect(text, "the text", "string"),
    x,
    y,
    arguments.read(style, "ui.text", rich.OPTIONS)
  )
end

---Measures text with markup without drawing it.
---@param text nb.Markup
---@param style? nb.RichOptions
---@return number width Of the widest line.
---@return number height
function ui.measure(text, style)
  local layout = rich.layout(
    arguments.expect(text, "the text", "string"),
    arguments.read(style, "ui.measure", rich.OPTIONS)
  )
  return layout.width, layout.height
end

---Makes any text stand for itself in markup.
---@param text string
---@return nb.Markup
function ui.escape(text)
  return markup.escape(arguments.expect(text, "the text", "string"))
end

return ui
