-- Parses the markup of nb.Markup into paragraphs of styled runs.

local markup = {}

---@class ui.TextRun
---@field text string
---@field font "regular"|"bold"|"italic"|"mono"
---@field rise integer 1 in a superscript, -1 in a subscript
---@field glued boolean Its spaces do not break the line.

local CHARACTER = "^.[\x80-\xbf]*"
local RISES = { ["^"] = 1, ["_"] = -1 }

---@type fun(runs: ui.TextRun[], source: string, font: string, rise: integer, maths: boolean)
local parse_into

---Finds a span between two markers that hug their contents, so that "2 * 3 * 4" stays as it is.
---@param source string
---@param at integer
---@param marker string A pattern.
---@return string? inside
---@return integer? next
local function span(source, at, marker)
  local inside, after = source:match("^" .. marker .. "([^%s*].-)" .. marker .. "()", at)
  if inside and not inside:find("%s$") then return inside, after end
end

---Reads the styled span that starts at `at`, if one does, and returns where it ends.
---@param runs ui.TextRun[]
---@param source string
---@param at integer
---@param font string
---@param rise integer
---@param maths boolean
---@return integer?
local function parse_span(runs, source, at, font, rise, maths)
  local mark = source:sub(at, at)
  local inside, after
  if mark == "`" then
    inside, after = source:match("^`([^`]+)`()", at)
    if inside then runs[#runs + 1] = { text = inside, font = "mono", rise = rise, glued = #inside < 24 } end
    return after
  elseif mark == "*" then
    inside, after = span(source, at, "%*%*")
    font = inside and "bold" or "italic"
    if not inside then
      inside, after = span(source, at, "%*")
    end
  elseif mark == "$" then
    inside, after = span(source, at, "%$")
    maths = true
  elseif RISES[mark] then
    local braced = source:match("^%b{}", at + 1)
    inside = braced and braced:sub(2, -2) or maths and source:match(CHARACTER, at + 1) or nil
    after, rise = inside and at + 1 + #(braced or inside), RISES[mark]
  end
  if inside then parse_into(runs, inside, font, rise, maths) end
  return inside and after
end

function parse_into(runs, source, font, rise, maths)
  local at = 1
  while at <= #source do
    local after = parse_span(runs, source, at, font, rise, maths)
    if not after then
      local escaped = source:match("^\\(%p)", at)
      local text = escaped or source:match("^%a+", at) or source:match(CHARACTER, at)
      after = at + #text + (escaped and 1 or 0)
      local face = maths and text:find("^%a$") and "italic" or font
      if maths and text == "-" and not escaped then text = "−" end
      local glued, last = maths and #source < 24, runs[#runs]
      if last and last.font == face and last.rise == rise and last.glued == glued then
        last.text = last.text .. text
      else
        runs[#runs + 1] = { text = text, font = face, rise = rise, glued = glued }
      end
    end
    at = after
  end
end

---@class ui.Paragraph
---@field runs ui.TextRun[]
---@field bullet boolean

---@param source string
---@param font string
---@param maths boolean The whole text is read as if between `$` signs.
---@return ui.Paragraph[]
function markup.parse(source, font, maths)
  local blocks, open = {}, nil
  for line in (source .. "\n"):gmatch("[ \t]*([^\n]*)\n") do
    local item = not maths and line:match("^%- (.*)")
    if line:find("^%s*$") then
      open = nil
    elseif item or not open then
      open = { item or line, bullet = item and true or false }
      blocks[#blocks + 1] = open
    else
      open[#open + 1] = line
    end
  end
  for index, block in ipairs(blocks) do
    blocks[index] = { runs = {}, bullet = block.bullet }
    parse_into(blocks[index].runs, table.concat(block, " "), font, 0, maths)
  end
  return blocks
end

---Makes any text stand for itself in markup.
---@param text string
---@return nb.Markup
function markup.escape(text)
  return (text:gsub("[\\*`$^_-]", "\\%0"))
end

---Like `escape`, but what lies between backticks is shown as code, as in an error's advice.
---@param text string
---@return nb.Markup
function markup.escape_but_code(text)
  local parts, rest = {}, 1
  for start, code, after in text:gmatch "()(`[^`\n]+`)()" do
    parts[#parts + 1], rest = markup.escape(text:sub(rest, start - 1)) .. code, after
  end
  return table.concat(parts) .. markup.escape(text:sub(rest))
end

return markup
