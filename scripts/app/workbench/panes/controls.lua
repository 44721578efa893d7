-- The control for one parameter, made from its declaration.

local host = require "app.host"
local markup = require "noisebox.text.markup"
local notices = require "app.workbench.page.notices"
local rich = require "noisebox.text.rich"
local theme = require "noisebox.text.theme"
local values = require "noisebox.sketch.values"

local controls = {}

local SEEDS_ON_TRACK = 100

---"water_level" as "Water level".
---@param name any
---@return string
function controls.title(name)
  return (tostring(name):gsub("_", " "):gsub("^%l", string.upper))
end

---@param param nb.Param|{ tooltip: nb.Markup? } Which remembers the result.
---@return nb.Markup
local function help_of(param)
  if param.tooltip then return param.tooltip end
  local default = values.format(param, param.default)
  local usage = ("`%s`, by default %s"):format(param.name, default == "" and "none" or markup.escape(default))
  param.tooltip = param.help and param.help .. "\n\n" .. usage or usage
  return param.tooltip
end

---@param param nb.Param
---@return fun(text: string): any, string?
local function parser(param)
  return function(text)
    return values.parse(param, text)
  end
end

---The ends of the track. Those that a parameter leaves open are guessed from its default.
---@param param nb.Param
---@return number low
---@return number high
local function track_of(param)
  if param.kind == "seed" then return param.min or 0, param.max or (param.min or 0) + SEEDS_ON_TRACK end
  local reach = math.max(param.kind == "integer" and 10 or 1, 4 * math.abs(param.default))
  local low = param.min or math.min(param.default > 0 and 0 or -reach, (param.max or reach) - reach)
  return low, param.max or math.max(reach, low + reach)
end

---@type table<string, fun(ui: nb.Ui, param: table, value: any, look: table): any, boolean>
local KINDS = {}

function KINDS.number(ui, param, value, look)
  local low, high = track_of(param)
  local step = param.step or param.kind ~= "number" and 1 or nil
  local style = { min = low, max = high, step = step, default = param.default, help = look.help }
  style.parse, style.label_width = parser(param), look.label_width
  return ui:slider(param.label, value, style)
end
KINDS.integer, KINDS.seed = KINDS.number, KINDS.number

function KINDS.toggle(ui, param, value, look)
  return ui:toggle(param.label, value, look.help)
end

function KINDS.choice(ui, param, value, look)
  local labels = {}
  for index, choice in ipairs(param.choices) do
    labels[index] = controls.title(choice)
  end
  ui:space()
  if param.label ~= look.heading then
    ui:text(markup.escape(param.label), { size = theme.small, color = theme.muted, line_height = 1.25 })
  end
  local chosen, changed = ui:choice(param.name, value, param.choices, { labels = labels, help = look.help })
  ui:space()
  return chosen, changed
end

---@param ui nb.Ui
---@param param nb.Param
---@param value string
---@param look table
---@param room number Left free on the right.
---@return any value
---@return boolean changed
---@return number[] box What was left free.
local function labelled_entry(ui, param, value, look, room)
  local x, y, width, height = ui:place(theme.row)
  local label = rich.fit(param.label, look.label_width - 4, theme.size)
  ui.canvas:text(label, x, y + height / 2, { size = theme.size, fill = theme.text, anchor = "middle" })
  local style =
    { box = { x + look.label_width, y, width - look.label_width - room, height }, help = look.help }
  style.hint = param.kind == "file" and "drop a file" or nil
  function style.parse(text)
    if text == "" then return param.default or "" end
    return values.parse(param, text)
  end
  local typed, changed = ui:entry(param.name, value or "", style)
  return typed, changed, { x + width - room + theme.gap, y, room - theme.gap, height }
end

function KINDS.text(ui, param, value, look)
  local typed, changed = labelled_entry(ui, param, value, look, 0)
  return typed, changed
end

-- A page cannot read a file by its path, and a phone cannot drop one.
function KINDS.file(ui, param, value, look)
  if not host.page then return KINDS.text(ui, param, value, look) end
  local typed, changed, box = labelled_entry(ui, param, value, look, theme.row + theme.gap)
  local x, y, width, height = table.unpack(box)
  local state = ui:clickable(param.name .. " chooser", x, y, width, height, "Choose a file")
  ui.canvas:rect(x, y, width, height, { fill = state.hovered and theme.hover or theme.track, radius = 4 })
  ui.canvas:text(
    "…",
    x + width / 2,
    y + height / 2,
    { fill = theme.bright, align = "center", anchor = "middle" }
  )
  if state.clicked then notices.choose_file() end
  return typed, changed
end

function KINDS.color(ui, param, value, look)
  local typed, changed, box = labelled_entry(ui, param, value, look, theme.row + theme.gap)
  local memory, x, y, width, height = ui:remember(param.name .. " channels"), table.unpack(box)
  if ui:clickable(param.name .. " swatch", x, y, width, height, "Mix the colour with sliders").clicked then
    memory.open = not memory.open
  end
  ui.canvas:rect(x, y, width, height, { fill = value, stroke = theme.track, radius = 4 })
  for index, channel in ipairs(memory.open and { "Red", "Green", "Blue" } or {}) do
    local style = { min = 0, max = 255, step = 1, label_width = look.label_width }
    local level, moved = ui:slider("   " .. channel, tonumber(value:sub(2 * index, 2 * index + 1), 16), style)
    if moved then
      typed = ("%s%02x%s"):format(value:sub(1, 2 * index - 1), math.floor(level), value:sub(2 * index + 2))
      changed = true
    end
  end
  return typed, changed
end

---Lays out the controls of some parameters, and sets whatever the user changes.
---@param ui nb.Ui
---@param session app.Session
---@param params table[]
---@param heading? string A choice with this for its label needs no other.
function controls.list(ui, session, params, heading)
  local widest = 0
  for _, param in ipairs(params) do
    if param.kind ~= "toggle" and param.kind ~= "choice" then
      widest = math.max(widest, rich.width(param.label, theme.size))
    end
  end
  local look =
    { heading = heading, label_width = math.floor(math.min(math.max(widest + 10, 70), ui:room() * 0.45)) }
  for _, param in ipairs(params) do
    look.help = help_of(param)
    local value, changed = KINDS[param.kind](ui, param, session.settings.values[param.name], look)
    if changed then session.settings:set { [param.name] = value } end
  end
  ui:space()
end

return controls
