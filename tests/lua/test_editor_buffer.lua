-- The editor's buffer against a plain string, and stepping through UTF-8.
local nb = require "noisebox"
local characters = require "noisebox.text.characters"
local support = require "support.editor"

local Buffer, Syntax = support.Buffer, support.require "app.workbench.editor.syntax"
local at, offset = Buffer.at, support.offset

local BITS = {
  "a",
  "word",
  " ",
  "\t",
  "é",
  "e\u{301}",
  "日本",
  "😀",
  "\xff",
  "\xe2\x82",
  "\0",
  "\n",
  "\n",
  "\r\n",
  "\r",
}

local function scraps(bits, most)
  local parts = {}
  for index = 1, math.random(0, most) do
    parts[index] = bits[math.random(#bits)]
  end
  return table.concat(parts)
end

local function anywhere(buffer)
  local line = math.random(#buffer.lines)
  return buffer:clamp(at(line, math.random(0, #buffer.lines[line])))
end

nb.check("random edits match a plain string, and undo and redo pass through every state", function(t)
  for seed = 1, 60 do
    math.randomseed(seed)
    local plain = (seed % 3 == 0 and "\xef\xbb\xbf" or "") .. scraps(BITS, 40)
    local buffer, states = assert(Buffer.new(plain)), {}
    t.equal(buffer:text(), plain)
    for _ = 1, 40 do
      buffer:select(anywhere(buffer), anywhere(buffer))
      local state, version = { text = plain, caret = buffer.caret, anchor = buffer.anchor }, buffer.version
      if math.random(10) == 1 then
        local cut = math.random(0, #plain)
        plain = plain:sub(1, cut) .. scraps(BITS, 5) .. plain:sub(cut + math.random(3))
        buffer:set_text(plain)
      else
        local text, from, to = scraps(BITS, 6), buffer:selection()
        local converted = text:gsub("\r\n?", "\n"):gsub("\n", buffer.ending)
        plain = plain:sub(1, offset(buffer, from)) .. converted .. plain:sub(offset(buffer, to) + 1)
        buffer:replace(from, to, text)
      end
      t.equal(buffer:text(), plain)
      t.equal(#buffer.bom + buffer.size, #plain)
      if buffer.version ~= version then states[#states + 1] = state end
    end
    for index = #states, 1, -1 do
      t.equal(buffer:undo(), true)
      t.equal({ text = buffer:text(), caret = buffer.caret, anchor = buffer.anchor }, states[index])
    end
    t.equal(buffer:undo(), false)
    for index = 1, #states do
      t.equal(buffer:text(), states[index].text)
      t.equal(buffer:redo(), true)
    end
    t.equal({ buffer:text(), buffer:redo() }, { plain, false })
  end
end)

nb.check("new lines take the ending that most lines have", function(t)
  for text, expected in pairs {
    ["a"] = "x\ny\na",
    ["a\rb"] = "x\ry\ra\rb",
    ["a\nb\r\nc\r\n"] = "x\r\ny\r\na\nb\r\nc\r\n",
  } do
    local buffer = Buffer.new(text)
    buffer:replace(at(1, 0), at(1, 0), "x\ny\r\n")
    t.equal(buffer:text(), expected)
  end
end)

nb.check("text past the limits is refused, and the rest of its group with it", function(t)
  t.equal(Buffer.new(("x"):rep(Buffer.MOST_BYTES + 1)), nil)
  t.equal(Buffer.new(("\n"):rep(Buffer.MOST_LINES)), nil)
  local buffer = Buffer.new "keep\nthis"
  for _, text in ipairs { ("x"):rep(Buffer.MOST_BYTES), ("\n"):rep(Buffer.MOST_LINES) } do
    local done, problem = buffer:group(nil, function()
      buffer:replace(at(1, 0), at(1, 4), "")
      buffer:replace(at(1, 0), at(1, 0), text)
    end)
    t.equal({ done, problem }, { nil, "the editor holds at most 4 MiB and 200,000 lines" })
    t.equal({ buffer:text(), buffer:undo() }, { "keep\nthis", false })
  end
end)

nb.check("groups of one kind merge until they are sealed", function(t)
  local buffer = Buffer.new "1"
  for value = 2, 5 do
    buffer:group("drag", function()
      buffer:replace(at(1, 0), at(1, 1), tostring(value))
    end)
    if value == 3 then buffer:seal() end
  end
  t.equal({ buffer:undo(), buffer:text(), buffer:undo(), buffer:text() }, { true, "3", true, "1" })
end)

nb.check("the caret steps over whole characters, the same both ways", function(t)
  local whole = {
    "a",
    "e\u{301}\u{323}",
    "\xff",
    "\xe2",
    "\x82",
    "कि",
    "👩‍👩‍👧",
    "👍🏽",
    "🇫🇷",
    "🇩🇪",
    "\t",
    "\u{301}",
    "é",
    "\u{1112}\u{1161}\u{11ab}",
  }
  table.move({ "a" .. ("\u{301}"):rep(30), "\u{301}", "\u{301}", "b" }, 1, 4, #whole + 1, whole)
  local text, place = table.concat(whole), 0
  for _, character in ipairs(whole) do
    t.equal(characters.after(text, place), place + #character)
    for inside = place + 1, place + #character do
      t.equal(characters.before(text, inside), place)
    end
    place = place + #character
  end
end)

nb.check("after any edits, the syntax is as if the text were read afresh", function(t)
  local bits = { "[[", "]]", "--", "[=[", "]=]", '"', "'", "\\", "\\z", "x", " ", "\n", "\n" }
  math.randomseed(1)
  local buffer = Buffer.new(scraps(bits, 80))
  local syntax = Syntax.new(buffer)
  for _ = 1, 300 do
    local place = anywhere(buffer)
    buffer:replace(place, buffer:clamp(at(place.line, place.byte + 2)), scraps(bits, 2))
    local line = math.random(#buffer.lines)
    t.equal(syntax:reading(line).spans, Syntax.new(Buffer.new(buffer:text())):reading(line).spans)
  end
end)

nb.check("strings and comments end where Lua ends them", function(t)
  local syntax = Syntax.new(Buffer.new(table.concat({
    "a = [==[ ]] --",
    "]==] b --[[ ' ]] c -- [[",
    "d = 'x\\'\\",
    "y' .. \"\\z",
    "",
    '  " - e[f] ---[[',
    "g",
  }, "\n")))
  local codes = {}
  for line = 1, 7 do
    codes[line] = syntax:code(line):gsub(" ", "")
  end
  t.equal(codes, { 'a="', '"bc', 'd="', '".."', "", '"-e[f]', "g" })
end)
