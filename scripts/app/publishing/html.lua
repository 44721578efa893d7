-- Turns text, markup and Lua into HTML. Nothing that it is given can become a tag.
local encoding = require "noisebox.core.encoding"
local highlighting = require "noisebox.text.highlighting"
local markup = require "noisebox.text.markup"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"

local html = {}

local TAGS = { bold = "strong", italic = "i", mono = "code", [1] = "sup", [-1] = "sub" }
local CLASSES = {
  [theme.keyword] = "keyword",
  [theme.string] = "string",
  [theme.muted] = "comment",
  [theme.warning] = "number",
}

---For an element's text, or an attribute in double quotes.
---@param text string
---@return string
function html.text(text)
  return encoding.xml(encoding.one_line(text))
end

---Fills each `{name}` in a template with HTML.
---@param template string
---@param parts table<string, string|integer>
---@return string
function html.fill(template, parts)
  return (template:gsub("{([%l_]+)}", parts))
end

---@param tag? string
---@param inside string
---@return string
local function wrapped(tag, inside)
  return tag and ("<%s>%s</%s>"):format(tag, inside, tag) or inside
end

---@param paragraph ui.Paragraph
---@return string
local function runs_of(paragraph)
  return table.concat(tables.map(paragraph.runs, function(run)
    local text = html.text(run.text)
    if run.glued then text = text:gsub(" ", "\u{A0}") end
    return wrapped(TAGS[run.rise], wrapped(TAGS[run.font], text))
  end))
end

---Markup within a line.
---@param source nb.Markup
---@param is_mathematics? boolean
---@return string
function html.inline(source, is_mathematics)
  return table.concat(tables.map(markup.parse(source, "regular", is_mathematics or false), runs_of), " ")
end

---Markup as paragraphs and lists.
---@param source nb.Markup
---@return string
function html.blocks(source)
  local blocks = tables.map(markup.parse(source, "regular", false), function(paragraph)
    return paragraph.bullet and "<ul><li>" .. runs_of(paragraph) .. "</li></ul>"
      or wrapped("p", runs_of(paragraph))
  end)
  return (table.concat(blocks, "\n"):gsub("</ul>\n<ul>", "\n"))
end

---The words of markup, which are not yet HTML.
---@param source nb.Markup
---@return string
function html.plain(source)
  local words = {}
  for _, paragraph in ipairs(markup.parse(source, "regular", false)) do
    words[#words + 1] = table.concat(tables.map(paragraph.runs, function(run)
      return (run.rise > 0 and "^" or "") .. run.text
    end))
  end
  return table.concat(words, " ")
end

---@param source string
---@return string
function html.lua(source)
  local lines = tables.map(highlighting.lines(source), function(pieces)
    return table.concat(tables.map(pieces, function(piece)
      local class, text = CLASSES[piece[2]], html.text(piece[1])
      return class and ('<span class="%s">%s</span>'):format(class, text) or text
    end))
  end)
  return '<pre tabindex="0"><code>' .. table.concat(lines, "\n") .. "</code></pre>"
end

return html
