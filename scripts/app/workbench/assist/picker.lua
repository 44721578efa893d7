-- A colour picker: a square of saturation and brightness, and bars for the hue and the opacity.

local native = require "noisebox.native"
local theme = require "noisebox.text.theme"

local color = native.color
local PADDING, WIDTH, SQUARE, BAR, SHADES = 10, 200, 120, 16, 32

local picker = { SIZE = { WIDTH + 2 * PADDING, SQUARE + 2 * BAR + 4 * PADDING } }

---Each is from 0 to 1. A grey has no hue of its own, so these are kept rather than read back from the text.
---@class assist.Choice
---@field hue number
---@field saturation number
---@field brightness number
---@field alpha number
---@field square? { hue: number, image: nb.Image }

---@param hue number
---@param saturation number
---@param brightness number
---@param alpha? number
---@return nb.Color
local function color_of(hue, saturation, brightness, alpha)
  local lightness = brightness * (1 - saturation / 2)
  local room = math.min(lightness, 1 - lightness)
  return color.hsl(hue * 360, room > 0 and (brightness - lightness) / room or 0, lightness, alpha)
end

---@param value nb.Color
---@return assist.Choice
function picker.choice(value)
  local red, green, blue, alpha = color.channels(value)
  local most = math.max(red, green, blue)
  local spread = most - math.min(red, green, blue)
  local sixths = spread == 0 and 0
    or most == red and (green - blue) / spread
    or most == green and 2 + (blue - red) / spread
    or 4 + (red - green) / spread
  return {
    hue = sixths / 6 % 1,
    saturation = most > 0 and spread / most or 0,
    brightness = most,
    alpha = alpha,
  }
end

---@param columns integer
---@param rows integer
---@param shade fun(across: number, down: number): nb.Color
---@return nb.Image
local function gradient(columns, rows, shade)
  local image = native.image.new(columns, rows)
  for j = 0, rows - 1 do
    for i = 0, columns - 1 do
      image:set(i, j, shade((i + 0.5) / columns, (j + 0.5) / rows))
    end
  end
  return image
end

---@param canvas nb.Image
---@param choice assist.Choice
---@param x number
---@param tops number[] Of the square and the two bars.
local function draw(canvas, choice, x, tops)
  local hue, opaque = choice.hue, color_of(choice.hue, choice.saturation, choice.brightness)
  local function shade(across, down)
    return color_of(hue, across, 1 - down)
  end
  if not (choice.square and choice.square.hue == hue) then
    choice.square = { hue = hue, image = gradient(SHADES, SHADES, shade) }
  end
  local hues = gradient(2 * SHADES, 1, function(across)
    return color_of(across, 1, 1)
  end)
  local alphas = gradient(SHADES, 1, function(across)
    return color.alpha(opaque, across)
  end)
  for column = 0, WIDTH // 8 - 1 do
    canvas:rect(x + column * 8, tops[3] + column % 2 * 8, 8, 8, { fill = theme.faint })
  end
  local shares = { choice.saturation, hue, choice.alpha }
  for index, image in ipairs { choice.square.image, hues, alphas } do
    local height = index == 1 and SQUARE or BAR
    local at_x, at_y =
      x + shares[index] * WIDTH, tops[index] + height * (index == 1 and 1 - choice.brightness or 0.5)
    canvas:image(image, x, tops[index], { width = WIDTH, height = height, radius = 3 })
    canvas:circle(at_x, at_y, 6.5, { stroke = "#000000a0", width = 1 })
    canvas:circle(at_x, at_y, 5, { stroke = theme.bright, width = 2 })
  end
end

---@param ui nb.Ui
---@param name string
---@param choice assist.Choice It is changed in place.
---@param box number[]
---@return nb.Color? picked In a pass that changes it.
---@return boolean is_pressed
function picker.describe(ui, name, choice, box)
  local x, top = box[1] + PADDING, box[2] + PADDING
  local tops = { top, top + SQUARE + PADDING, top + SQUARE + BAR + 2 * PADDING }
  local picked, is_pressed = nil, false
  for index, key in ipairs { "saturation", "hue", "alpha" } do
    local height = index == 1 and SQUARE or BAR
    local above = index == 1 and PADDING or PADDING / 2
    local below = index == 3 and PADDING or PADDING / 2
    local state = ui:sense(
      name .. key,
      box[1],
      tops[index] - above,
      box[3],
      above + height + below,
      { focus = false, cursor = "hand" }
    )
    local event = state.press or state.drag
    if event then
      choice[key] = math.max(0, math.min(1, (event.x - x) / WIDTH))
      if index == 1 then choice.brightness = math.max(0, math.min(1, 1 - (event.y - top) / SQUARE)) end
      picked, is_pressed =
        color_of(choice.hue, choice.saturation, choice.brightness, choice.alpha), state.press ~= nil
    end
  end
  if ui.drawing then draw(ui.canvas, choice, x, tops) end
  return picked, is_pressed
end

return picker
