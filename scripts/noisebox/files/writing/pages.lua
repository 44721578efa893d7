-- Papers, and where a drawing goes on one. Lengths are millimetres.
local arguments = require "noisebox.core.arguments"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

---@class pages.Page
---@field width number
---@field height number
---@field scale number Millimetres to one of the drawing's pixels.
---@field corner number[] Where its top left lies.

local pages = {}

local PAPERS = {
  a0 = { 841, 1189 },
  a1 = { 594, 841 },
  a2 = { 420, 594 },
  a3 = { 297, 420 },
  a4 = { 210, 297 },
  a5 = { 148, 210 },
  a6 = { 105, 148 },
  letter = { 215.9, 279.4 },
  legal = { 215.9, 355.6 },
  tabloid = { 279.4, 431.8 },
}
local SIDE = { type = "number", min = 1, max = 5000 }
local USUAL_MARGIN = 15

---The options of `save` that are for line art.
pages.RULES = {
  paper = { type = "string|table" },
  margin = { type = "number", min = 0, max = 2500 },
  pen = { type = "number", min = 0.01, max = 100 },
  pens = { type = "integer|table", min = 1, max = 256 },
  hatch = { type = "number", min = 0.05, max = 100 },
}

---@param options table
---@return table # Those of them that are for line art.
function pages.options_in(options)
  local found = {}
  for name in pairs(pages.RULES) do
    found[name] = options[name]
  end
  return found
end

---@param paper string|number[] A name, "WxH" or a pair.
---@param is_wide boolean A named paper is turned to suit.
---@return number width
---@return number height
function pages.size(paper, is_wide)
  if type(paper) == "string" then
    local named = PAPERS[paper:lower()]
    if named then return named[is_wide and 2 or 1], named[is_wide and 1 or 2] end
    local width, height = paper:lower():gsub("mm$", ""):match "^([%d.]+)x([%d.]+)$"
    if not width then
      local names = table.concat(tables.names(PAPERS), ", ")
      support.fail(
        ("the paper must be one of %s, or millimetres such as 200x150, not '%s'"):format(names, paper)
      )
    end
    paper = { tonumber(width), tonumber(height) }
  end
  return arguments.expect(paper[1], "the paper's width", SIDE),
    arguments.expect(paper[2], "the paper's height", SIDE)
end

---Centres a drawing within the margins, as large as it can be.
---@param columns number
---@param rows number
---@param options nb.SaveOptions
---@return pages.Page
function pages.fit(columns, rows, options)
  local width, height = pages.size(options.paper or "a4", columns > rows)
  local shorter = math.min(width, height)
  local margin = options.margin or math.min(USUAL_MARGIN, shorter / 10)
  if shorter - 2 * margin < 0.1 then
    support.fail(("a margin of %g mm leaves no room on paper of %g x %g mm"):format(margin, width, height))
  end
  local scale = math.min((width - 2 * margin) / columns, (height - 2 * margin) / rows)
  local corner = { math.max(0, width - columns * scale) / 2, math.max(0, height - rows * scale) / 2 }
  return { width = width, height = height, scale = scale, corner = corner }
end

return pages
