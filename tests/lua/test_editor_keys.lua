-- What each of the editor's keys does. In a text, "|" is the caret and "^" the other end of the selection.
local nb = require "noisebox"
local open = require("support.editor").open

local function cases(title, list)
  nb.check(title, function(t)
    for _, case in ipairs(list) do
      local rig = open(case[1]).type(case.types or "").keys(case[2]).type(case.then_types or "")
      t.equal(rig.draw().state(), case[3])
    end
  end)
end

-- stylua: ignore start
cases("moving", {
  { "a|\nb", "right", "a\n|b" },
  { "a\n|b", "left left left", "|a\nb" },
  { "|e\u{301}😀x", "right right", "e\u{301}😀|x" },
  { "a^bc|d", "left", "a|bcd" },
  { "a|bc^d", "right", "abc|d" },
  { "abcd|e\nx\nabcdef", "down down", "abcde\nx\nabcd|ef" },
  { "\tx|\nabcdefg", "down", "\tx\nabcde|fg" },
  { "ab|c", "down", "abc|" },
  { "ab|c", "shift+up", "|ab^c" },
  { "|größe.x  = 1", "ctrl+right", "größe|.x  = 1" },
  { "size.x|  == 1", "ctrl+shift+right", "size.x^  ==| 1" },
  { "one two  |", "ctrl+left", "one |two  " },
  { "  ab|", "home", "  |ab" },
  { "  ab|", "home home", "|  ab" },
  { "a|b\nc", "shift+end", "a^b|\nc" },
  { "a\nb|\nc", "ctrl+home ctrl+shift+end", "^a\nb\nc|" },
  { "a|\nb", "ctrl+a", "^a\nb|" },
  { "a|\nb\nc", "ctrl+l ctrl+l", "^a\nb\n|c" },
  { "f|(a, ')', (b))", "ctrl+b", "f(a, ')', (b))|" },
  { "if a then\n  do end\nend|", "ctrl+b", "if| a then\n  do end\nend" },
  { "^ab|", "escape", "ab|" },
})

cases("deleting", {
  { "ae\u{301}|", "backspace", "a|" },
  { "a|\r\nb", "delete", "a|b" },
  { "a\r\n|b", "backspace", "a|b" },
  { "a\xff|\xfe", "backspace", "a|\xfe" },
  { "\xef\xbb\xbf|a", "backspace", "\xef\xbb\xbf|a" },
  { "one two|", "ctrl+backspace", "one |" },
  { "|one two", "ctrl+delete", "| two" },
  { "  a\n    |b", "backspace", "  a\n  |b" },
  { "f|", "backspace", "f|", types = "(" },
  { "f(|)", "backspace", "f|)" },
  { "a\nb|\nc", "ctrl+shift+k", "a\nc|" },
  { "a\nb|", "ctrl+shift+k", "a|" },
})

cases("whole lines", {
  { "a|b", "tab", "a |b" },
  { "\tx\n|a", "tab", "\tx\n\t|a" },
  { "^a\n\nb\n|c", "tab", "^  a\n\n  b\n|c" },
  { "a|b", "ctrl+]", "  a|b" },
  { "  ^a\n   b\n\tc|", "shift+tab", "^a\n  b\nc|" },
  { "  a^\n\n    b|", "ctrl+/", "  -- a^\n\n  --   b|" },
  { "  -- a^\n  --b|", "ctrl+/", "  a^\n  b|" },
  { "^-- a\nb|", "ctrl+/ ctrl+/", "^-- a\nb|" },
  { "--[[ a ]] b|", "ctrl+shift+7", "-- --[[ a ]] b|" },
  { "  |", "ctrl+k", "  -- |" },
  { "a\r\nb|\nc", "alt+up", "b|\r\na\nc" },
  { "^a\n|b", "alt+down", "b\n^a|" },
  { "a|\nb", "alt+up", "a|\nb" },
  { "a|b", "ctrl+d", "ab\na|b" },
  { "^a\nb|", "alt+shift+up", "^a\nb|\na\nb" },
})

cases("a Mac's keys", {
  { "one two|", "alt+left cmd+shift+right", "one ^two|" },
  { "a\n  b|c\nd", "cmd+left cmd+shift+down", "a\n  ^bc\nd|" },
  { "a\none two|", "cmd+backspace", "a\n|" },
  { "^a| b a", "cmd+f escape cmd+g cmd+x cmd+z", "a b ^a|" },
  { "^a| b a", "cmd+alt+f tab", "x b ^a|", then_types = "x\n" },
})

cases("the clipboard", {
  { "^a\r\nb|", "ctrl+c right ctrl+v", "a\r\nba\r\nb|" },
  { "a|b\nc", "ctrl+x ctrl+v ctrl+v", "ab\nab\nc|" },
  { "^a\0\xff|", "ctrl+x shift+insert", "a\0\xff|" },
})

cases("undoing", {
  { "|", "ctrl+z", "one|", types = "one two" },
  { "|", "ctrl+z ctrl+z ctrl+y", "one|", types = "one two" },
  { "a^bc|", "ctrl+z", "a^bc|", types = "xy" },
  { "abc|", "backspace backspace ctrl+z", "abc|" },
  { "^a\nb|", "tab ctrl+/ ctrl+z ctrl+z ctrl+shift+z", "^  a\n  b|" },
  { "do|", "return ctrl+z", "do|" },
})

cases("closers and indentation", {
  { "|", "", 'f("|")', types = 'f("' },
  { "|x", "", "(|x", types = "(" },
  { "|", "", "-- it's (|", types = "-- it's (" },
  { "f(a|)", "", "f(a)|)", types = ")" },
  { "^a + b|", "", "(^a + b|)", types = "(" },
  { "|", "", "t = {\n  |\n}", types = "t = {\n" },
  { "|", "", "if a then\n  |\nend", types = "if a then\n" },
  { "|", "", "f(function()\n  |\nend)", types = "f(function()\n" },
  { "|", "", "if a then\n  b()\nelse\n  |\nend", types = "if a then\nb()\nelse\n" },
  { "|", "", "do\n  ending|\nend", types = "do\nending" },
  { "|", "", "do\n  elsewhere|\nend", types = "do\nelsewhere" },
  { "|", "", "do\n  if a then b() end\n  |\nend", types = "do\nif a then b() end\n" },
  { "|", "", "repeat\n  a()\nuntil b|", types = "repeat\na()\nuntil b" },
  { "|", "", "do\n\n  |\nend", types = "do\n\n" },
  { "do|\n    a()\nend", "return", "do\n    |\n    a()\nend" },
  { "do\n  if a then|\nend", "return", "do\n  if a then\n    |\n  end\nend" },
  { "if a then| end", "return", "if a then\n  |\nend" },
  { "  a = 1|\r\n", "return", "  a = 1\r\n  |\r\n" },
  { "  s = [[a|]]", "return", "  s = [[a\n|]]" },
  { "-- do|", "return", "-- do\n|" },
})

cases("finding and replacing", {
  { "|a Größe größe", "ctrl+f", "a ^Größe| größe", then_types = "GRÖ\u{df}e" },
  { "^a.| ab a.", "ctrl+f return", "a. ab ^a.|" },
  { "^a| b a", "ctrl+f escape f3", "a b ^a|" },
  { "^a| b a", "ctrl+f shift+return", "a b ^a|" },
  { "^a| b a", "ctrl+h tab", "%1 b ^a|", then_types = "%1\n" },
  { "a\n  b\nc|", "ctrl+g", "a\n  x|b\nc", then_types = "2\nx" },
  { "|a\nb", "ctrl+g", "a\n|b", then_types = "99999999999999999999\n" },
})
-- stylua: ignore end

nb.check("replacing all is one step of undo, and obeys the case and whole words", function(t)
  local text = "^x| = X + xx\r\ny = 1\nreturn x"
  local rig = open(text).keys "ctrl+h tab"
  t.equal(#rig.editor.search:matches(), 5)
  rig.editor.search.whole_words, rig.editor.search.matches_case = true, true
  rig.type("xy").keys "alt+return"
  t.equal(rig.buffer:text(), "xy = X + xx\r\ny = 1\nreturn xy")
  t.equal(rig.keys("ctrl+z").state(), text)
end)

local AWKWARD = [===[
local s = "a \"(\" \\" .. 'it\'s' .. ("["):rep(2) -- it's (open
local long = [[
  keep ] this (
end]] .. [==[ ]] ]==]
--[[ if this then
  ]]
local t = { a = { 1, 2 }, [s] = long:sub(1, 2),
            b = function() return 1 end }
local ending = t.a[t.a[1]]
  + 2
call(function(x) -- why
    if x and
       ending then
        ending = 1
    elseif x then
        repeat
            x = nil
        until true
    else
        for i = 1, 2 do print(i) end
    end
end, {
  "\
  x",
})
return s
]===]

nb.check("a program that is typed key by key, or pasted, comes out as it was", function(t)
  local scripts = require("noisebox.native").support.scripts
  for _, source in ipairs { AWKWARD, nb.read(scripts .. "/examples/caves.lua") } do
    t.equal(open("|").type(source).buffer:text(), source)
    local rig = open "|"
    rig.ui.clipboard(source)
    t.equal(rig.keys("ctrl+v").buffer:text(), source)
  end
end)

nb.check("typed with no indentation or with tabs, it is the same program", function(t)
  for _, indent in ipairs { "\n", "\n\t" } do
    local typed = open("|").type((AWKWARD:gsub("\n +", indent))).buffer:text()
    t.equal((typed:gsub("\n[ \t]+", "\n")), (AWKWARD:gsub("\n +", "\n")))
  end
end)
