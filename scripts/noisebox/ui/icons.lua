-- Small pictures for buttons, as paths about the origin, 12 units across.

local icons = {}

local FILLED = {
  play = { { -4, -6, 6, 0, -4, 6 } },
  pause = { { -5, -5.5, -1.5, -5.5, -1.5, 5.5, -5, 5.5 }, { 1.5, -5.5, 5, -5.5, 5, 5.5, 1.5, 5.5 } },
  next = { { -5, -5, 2.5, 0, -5, 5 }, { 3, -5, 5, -5, 5, 5, 3, 5 } },
  previous = { { 5, -5, -2.5, 0, 5, 5 }, { -3, -5, -5, -5, -5, 5, -3, 5 } },
  closed = { { -2, -3.5, 3, 0, -2, 3.5 } },
  open = { { -3.5, -2, 3.5, -2, 0, 3 } },
}

local STROKED = {
  pass = { { "move", -4.5, 0.5 }, { "line", -1.5, 3.5 }, { "line", 4.5, -3.5 } },
  cross = { { "move", -4, -4 }, { "line", 4, 4 }, { "move", -4, 4 }, { "line", 4, -4 } },
  reset = {
    { "arc", 0, 0.5, 4, 2.7, -2.6 },
    { "move", -4, -5 },
    { "line", -4, -1.3 },
    { "line", -0.5, -1.3 },
  },
}

icons.NAMES = { "play", "pause", "next", "previous", "closed", "open", "pass", "cross", "reset" }

---@param canvas nb.Image
---@param name string
---@param x number Of its middle.
---@param y number
---@param color nb.Color
function icons.draw(canvas, name, x, y, color)
  canvas:push()
  canvas:translate(x, y)
  for _, outline in ipairs(FILLED[name] or {}) do
    canvas:polygon(outline, { fill = color })
  end
  if STROKED[name] then canvas:path(STROKED[name], { stroke = color, width = 1.5, cap = "round" }) end
  canvas:pop()
end

return icons
