-- The box that lists the keys.

local commands = require "app.workbench.commands"
local dialog = require "app.workbench.dialogs.box"
local editor_keys = require "app.workbench.editor.keys"
local rich = require "noisebox.text.rich"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"

---@param canvas nb.Image
---@param group table
---@param x number
---@param y number
---@param width number
---@return number bottom
local function draw_group(canvas, group, x, y, width)
  canvas:text(group.title, x, y, { size = theme.small, font = "bold", fill = theme.accent })
  local keyed = tables.filter(group, function(command)
    return command.keys ~= nil
  end)
  for _, command in ipairs(keyed) do
    y = y + 21
    local style = { size = theme.small, font = "mono", fill = theme.code, align = "right", anchor = "middle" }
    local room = width - rich.width(command.keys, theme.small, "mono") - 8
    canvas:text(command.keys, x + width, y + 8, style)
    style = { size = theme.size, fill = theme.text, anchor = "middle" }
    canvas:text(rich.fit(command.about, room, theme.size), x, y + 8, style)
  end
  return y + 34
end

---@param ui nb.Ui
---@param session app.Session
return function(ui, session)
  local function body()
    local x, y, width = ui:place(0)
    local bottoms, each = { y, y }, (width - 40) / 2
    for _, group in ipairs(session.lists_code_keys and editor_keys.GROUPS or commands.GROUPS) do
      local column = group.column or 1
      bottoms[column] = draw_group(ui.canvas, group, x + (column - 1) * (each + 40), bottoms[column], each)
    end
    ui:place(math.max(bottoms[1], bottoms[2]) - y - 22)
  end
  local function page(label, is_code, help)
    local function run()
      session.lists_code_keys = is_code
    end
    return { label = label, help = help, selected = session.lists_code_keys == is_code, run = run }
  end
  local buttons = {
    page("Workbench", false, "The keys everywhere but in code"),
    page("Code", true, "The keys while the cursor is in code"),
  }
  dialog.describe(ui, session, { title = "Keys", width = 760, body = body, buttons = buttons })
end
