-- Lays out a view of two parts: something in 3D, and flat pictures of it.
local theme = require "noisebox.text.theme"

local halves = {}

local PADDING, TITLE_HEIGHT = 16, 26

---Parts the canvas across its longer side.
---@param canvas nb.Image
---@param has_both boolean False gives the flat part all of it.
---@return number[]? solid {x, y, width, height}
---@return number[] flat
function halves.boxes(canvas, has_both)
  local width, height = canvas:size()
  if not has_both or math.min(width, height) < 2 then return nil, { 0, 0, width, height } end
  if width < height then
    return { 0, 0, width, height // 2 }, { 0, height // 2, width, height - height // 2 }
  end
  return { 0, 0, width // 2, height }, { width // 2, 0, width - width // 2, height }
end

---@param canvas nb.Image
---@param title string
function halves.title(canvas, title)
  local style = { fill = theme.muted, size = 13, align = "center", anchor = "middle" }
  if canvas:measure(title, style) < canvas:size() then
    canvas:text(title, canvas:size() / 2, PADDING + 6, style)
  end
end

---Fills the canvas as the flat part.
---@param canvas nb.Image
---@param title string
---@return number[] box The room under the title.
function halves.titled(canvas, title)
  local width, height = canvas:size()
  canvas:rect(0, 0, width, height, { fill = theme.panel })
  halves.title(canvas, title)
  local top = PADDING + TITLE_HEIGHT
  return { PADDING, top, math.max(width - 2 * PADDING, 2), math.max(height - top - PADDING, 2) }
end

---Draws an image as large as it can be, in the middle of a box.
---@param canvas nb.Image
---@param image nb.Image
---@param box number[]
---@return number[] place Where it went.
function halves.fit(canvas, image, box)
  local width, height = image:size()
  local scale = math.min(box[3] / width, box[4] / height)
  width, height = width * scale, height * scale
  local x, y = box[1] + (box[3] - width) / 2, box[2] + (box[4] - height) / 2
  canvas:image(image, x, y, { width = width, height = height, smooth = scale < 4 })
  return { x, y, width, height }
end

return halves
