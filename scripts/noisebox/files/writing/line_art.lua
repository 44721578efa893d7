-- Writes the lines that an image has kept as an SVG for a pen plotter, with an Inkscape layer for each pen.
local encoding = require "noisebox.core.encoding"
local native = require "noisebox.native"
local pages = require "noisebox.files.writing.pages"
local tables = require "noisebox.core.tables"
local support = native.support

local USUAL_PENS, USUAL_WIDTH = 32, 0.3
local SANS = 'font-family="Inter, sans-serif"'
local FACES = {
  SANS,
  SANS .. ' font-weight="600"',
  SANS .. ' font-style="italic"',
  'font-family="JetBrains Mono, monospace"',
}
local ANCHORS = { "start", "middle", "end" }

-- The paper's colour is for viewers. It is no shape, so no pen draws it.
local HEAD = [[
<?xml version="1.0" encoding="UTF-8"?>
<!-- Line art from noisebox -->
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
 xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
 width="%.6gmm" height="%.6gmm" viewBox="0 0 %.6g %.6g" style="background-color:%s">
<sodipodi:namedview pagecolor="%s" inkscape:document-units="mm"/>]]
-- AxiDraw and vpype take a layer's number from the start of its label.
local LAYER = '<g inkscape:groupmode="layer" id="layer%d" inkscape:label="%d %s" fill="none" stroke="%s"'
  .. ' stroke-width="%.3g" stroke-linecap="round" stroke-linejoin="round">'
local TEXT = '<text transform="matrix(%.7g %.7g %.7g %.7g %.7g %.7g)" font-size="%.6g" %s text-anchor="%s"'
  .. ' fill="%s" stroke="none" xml:space="preserve">%s</text>'

---@param a string
---@param b string
---@return integer
local function squared_distance(a, b)
  local first, second, sum = tonumber(a:sub(2), 16), tonumber(b:sub(2), 16), 0
  for shift = 0, 16, 8 do
    local gap = (first >> shift & 255) - (second >> shift & 255)
    sum = sum + gap * gap
  end
  return sum
end

---Again and again, takes the colour that loses the most by being drawn with the pens so far.
---@param survey support.LineSurvey
---@param count integer
---@return string[]
local function best_pens(survey, count)
  local pens, apart = {}, {}
  for number = 1, count do
    local most = 0
    for _, color in ipairs(survey.colors) do
      apart[color] = number == 1 and 1 << 20
        or math.min(apart[color], squared_distance(color, pens[number - 1]))
      local loss = apart[color] * (survey.uses[color] + 1)
      if loss > most then
        pens[number], most = color, loss
      end
    end
  end
  return pens
end

---@param survey support.LineSurvey
---@param job files.Job
---@return string[]
local function choose_pens(survey, job)
  local wanted = job.pens or USUAL_PENS
  if type(wanted) == "table" then return wanted end
  if #survey.colors <= wanted then return survey.colors end
  if not job.pens then
    local note = "%d colours are drawn with the nearest of %d pens; `pens` sets how many"
    table.insert(job.notes, note:format(#survey.colors, wanted))
  end
  return best_pens(survey, wanted)
end

---@param text support.PlottedText
---@param color string
---@return string
local function text_element(text, color)
  local xx, yx, xy, yy, x, y = table.unpack(text)
  local words = encoding.xml(encoding.one_line(text.text))
  return TEXT:format(xx, yx, xy, yy, x, y, text.size, FACES[text.face], ANCHORS[text.align], color, words)
end

---@param layers support.PlottedLayer[]
---@param texts support.PlottedText[]
---@param pens string[]
---@param job files.Job
---@return string[] lines
local function layer_elements(layers, texts, pens, job)
  local lines, number = {}, 0
  for pen, layer in ipairs(layers) do
    local color = assert(native.color.parse(pens[pen])):sub(1, 7)
    local elements = tables.map(layer, function(points)
      return '<polyline points="' .. points .. '"/>'
    end)
    for _, text in ipairs(texts) do
      if text.pen == pen then table.insert(elements, text_element(text, color)) end
    end
    if elements[1] then
      number = type(job.pens) == "table" and pen or number + 1
      table.insert(lines, LAYER:format(number, number, color, color, job.pen or layer.width or USUAL_WIDTH))
      table.insert(tables.append(lines, elements), "</g>")
    end
  end
  return lines
end

---@param image nb.Image
---@param job files.Job
return function(image, job)
  local survey = support.survey_lines(image)
    or support.fail "this image has only pixels; for an SVG, draw on nb.image.new(width, height, { lines = true })"
  local columns, rows = image:pixel_size()
  local page, pens, lines = pages.fit(columns, rows, job), choose_pens(survey, job), {}
  if pens[1] or job.pens == pens then
    local layers, texts =
      support.plot_lines(image, { scale = page.scale, corner = page.corner, hatch = job.hatch, pens = pens })
    lines = layer_elements(layers, texts, pens, job)
    if texts[1] then
      table.insert(job.notes, "text stays text, which a plotter skips until it is turned into paths")
    end
  end
  if not lines[1] then
    support.fail "no line, shape or text shows in this picture, and an SVG holds no images or 3D scenes"
  end
  if survey.has_pixels then table.insert(job.notes, "a pen cannot draw images, so they are left out") end
  local paper = survey.paper or "#ffffff"
  table.insert(lines, 1, HEAD:format(page.width, page.height, page.width, page.height, paper, paper))
  native.write(job.path, table.concat(lines, "\n") .. "\n</svg>\n")
end
