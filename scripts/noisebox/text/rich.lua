-- Lays out and draws text: wrapped paragraphs with markup, and single lines cut to fit.

local markup = require "noisebox.text.markup"
local native = require "noisebox.native"
local theme = require "noisebox.text.theme"

local rich = {}

local SCRIPT_SIZE, SCRIPT_RISE = 0.74, { [1] = -0.38, [0] = 0, [-1] = 0.2 } -- in ems
local MONO_SIZE = 0.93 -- which matches the two families' small letters
local BULLET_INDENT, PARAGRAPH_GAP = 1, 0.6
local CACHE_SIZE = 500

local ruler = native.image.new(1, 1)

---A cache by size, font and text. Each pass over the widgets asks for the same widths again.
---@return table
local function no_widths()
  return setmetatable({}, {
    __index = function(sizes, size)
      sizes[size] = { regular = {}, bold = {}, italic = {}, mono = {} }
      return sizes[size]
    end,
  })
end

local widths, measured = no_widths(), 0

---The width of plain text.
---@param text string
---@param size number
---@param font? string
---@return number
function rich.width(text, size, font)
  local known = widths[size][font or "regular"]
  if not known[text] then
    if measured == CACHE_SIZE * 8 then
      widths, measured = no_widths(), 0
    end
    known[text], measured = ruler:measure(text, { size = size, font = font }), measured + 1
  end
  return known[text]
end

---How many bytes of `text`, in whole characters, fit in a width.
---@param text string
---@param width number
---@param size number
---@param font? string
---@return integer
local function bytes_fitting(text, width, size, font)
  local fitting = 0
  for after in text:gmatch(".[\x80-\xbf]*()") do
    if after > 1000 or rich.width(text:sub(1, after - 1), size, font) > width then break end
    fitting = after - 1
  end
  return fitting
end

---Shortens plain text to one line of a width, ending it with an ellipsis.
---@param text string
---@param width number
---@param size number
---@param font? string
---@return string
function rich.fit(text, width, size, font)
  if text:find("\n", 1, true) or text:find("\0", 1, true) then text = text:gsub("[\n\0]", " ") end
  if rich.width(text, size, font) <= width + 0.01 then return text end
  return text:sub(1, bytes_fitting(text, width - rich.width("…", size, font), size, font)) .. "…"
end

---@class nb.RichOptions
---@field width? number Lines wrap to this; by default they do not.
---@field size? number Default 14.
---@field font? "regular"|"bold"|"italic"|"mono"
---@field color? nb.Color
---@field align? "left"|"center"|"right" Within `width`, or with no width, about x.
---@field line_height? number In ems; default 1.5.
---@field maths? boolean Reads all the text as if between `$` signs.

rich.OPTIONS = {
  width = { type = "number", min = 1 },
  size = { type = "number", min = 1, max = 1000 },
  font = { type = "string", choices = { "regular", "bold", "italic", "mono" } },
  color = { type = "color" },
  align = { type = "string", choices = { "left", "center", "right" } },
  line_height = { type = "number", min = 0, max = 100 },
  maths = { type = "boolean" },
}

---Splits runs into words: lists of pieces, with the `width` of all and the `space` after them.
---@param runs ui.TextRun[]
---@param base number
---@param limit number A longer piece is broken up.
---@return table[]
local function words_of(runs, base, limit)
  local words, word, previous = {}, nil, nil
  for _, run in ipairs(runs) do
    local size = base * (run.rise ~= 0 and SCRIPT_SIZE or 1) * (run.font == "mono" and MONO_SIZE or 1)
    local rest = run.text
    while rest ~= "" do
      local text, spaces = rest:match(run.glued and "^(.*)()" or "^([^ ]*)( *)")
      spaces = run.glued and "" or spaces
      local width = rich.width(text, size, run.font)
      local broken = width > limit and text ~= ""
      if broken then
        text =
          text:sub(1, math.max(#text:match("^.[\x80-\xbf]*"), bytes_fitting(text, limit, size, run.font)))
        width, spaces = rich.width(text, size, run.font), ""
      end
      if not word then
        word, previous = { width = 0, space = 0 }, nil
        words[#words + 1] = word
      end
      local stacked = previous and run.rise ~= 0 and previous.rise == -run.rise -- as in Σ_{k}^{n}
      local x = previous and stacked and previous.x or word.width
      if run.rise == 1 then x = x + 0.06 * base end -- clear of an italic's lean
      previous = { text = text, x = x, rise = run.rise, size = size, font = run.font }
      word[#word + 1] = previous
      word.width = math.max(word.width, x + width)
      rest = rest:sub(#text + #spaces + 1)
      if spaces ~= "" or broken then
        word.space, word = rich.width(spaces, size, run.font), nil
      end
    end
  end
  return words
end

---@class ui.TextLayout
---@field lines table[] Each is a list of pieces, with a `baseline` and a `width`.
---@field width number Of the widest line.
---@field height number

---@param text string
---@param options nb.RichOptions
---@return ui.TextLayout
local function lay_out(text, options)
  local size, limit = options.size or theme.body, options.width or math.huge
  local pitch = size * (options.line_height or 1.5)
  local layout = { lines = {}, width = 0, height = 0 }
  for number, paragraph in ipairs(markup.parse(text, options.font or "regular", options.maths or false)) do
    local indent = paragraph.bullet and BULLET_INDENT * size or 0
    local line, x = nil, indent
    if number > 1 then
      layout.height = layout.height + size * PARAGRAPH_GAP * (paragraph.bullet and 0.5 or 1)
    end
    for index, word in ipairs(words_of(paragraph.runs, size, limit - indent)) do
      if not line or x + word.width > limit + 0.01 then
        line, x = { baseline = layout.height + pitch / 2 + 0.365 * size }, indent
        layout.lines[#layout.lines + 1], layout.height = line, layout.height + pitch
      end
      if index == 1 and paragraph.bullet then line[1] = { text = "•", x = 0, rise = 0, size = size } end
      for _, piece in ipairs(word) do
        piece.x = x + piece.x
        line[#line + 1] = piece
      end
      line.width = x + word.width
      layout.width, x = math.max(layout.width, line.width), line.width + word.space
    end
  end
  return layout
end

local cache, cached = {}, 0

---@param text nb.Markup
---@param options nb.RichOptions
---@return ui.TextLayout
function rich.layout(text, options)
  local o = options
  local key = ("%s %s %s %s %s "):format(o.width, o.size, o.font, o.line_height, o.maths) .. text
  if not cache[key] then
    if cached == CACHE_SIZE then
      cache, cached = {}, 0
    end
    cache[key], cached = lay_out(text:gsub("\0", " "), options), cached + 1
  end
  return cache[key]
end

local SHARES = { left = 0, center = 0.5, right = 1 }

---Draws text from its top.
---@param canvas nb.Image
---@param text nb.Markup
---@param x number
---@param y number
---@param options nb.RichOptions
---@return number width
---@return number height
function rich.draw(canvas, text, x, y, options)
  local layout, color = rich.layout(text, options), options.color or theme.text
  local size, style = options.size or theme.body, { anchor = "baseline" }
  for _, line in ipairs(layout.lines) do
    local left = x + ((options.width or 0) - line.width) * SHARES[options.align or "left"]
    for _, piece in ipairs(line) do
      style.size, style.font = piece.size, piece.font
      style.fill = piece.font == "mono" and options.font ~= "mono" and theme.code or color
      canvas:text(piece.text, left + piece.x, y + line.baseline + SCRIPT_RISE[piece.rise] * size, style)
    end
  end
  return layout.width, layout.height
end

return rich
