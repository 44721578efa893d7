-- Lua's own functions that a script may call, described for completion and help.

-- Each line is: the call, "->" and what it gives if that matters, "|", and a sentence.
local DESCRIPTIONS = [[
assert(value, message?) | Raises an error if the value is false or nil; otherwise gives its arguments back.
dofile(path) | Runs another file, and gives what it returns.
error(message, level?) | Stops with an error.
getmetatable(value) | A value's metatable.
ipairs(list) | Goes through a list in order: for i, item in ipairs(list) do ... end
load(text, name?) | Compiles text into a function.
next(table, key?) | The key that follows another in a table, and its value.
pairs(table) | Goes through a whole table: for key, value in pairs(t) do ... end
pcall(fn, ...) | Calls a function, and gives true and its results, or false and its error.
print(...) | Shows values: over the picture in the window, and on the terminal.
rawequal(a, b) -> boolean | Compares without metamethods.
rawget(table, key) | Reads a table without metamethods.
rawlen(value) -> integer | The length without metamethods.
rawset(table, key, value) | Writes to a table without metamethods.
require(name) | Loads a module once, and gives what it returns. The library is called "noisebox".
select(index, ...) | The arguments from that one on, or with "#", their number.
setmetatable(table, metatable) | Sets a table's metatable, and gives the table.
tonumber(value, base?) -> number | Text as a number, or nil.
tostring(value) -> string | Any value as text.
type(value) -> string | "nil", "number", "string", "boolean", "table", "function" and so on. See also nb.type.
xpcall(fn, handler, ...) | Like pcall, but passes an error through the handler.
math.abs(x) -> number | The absolute value of a number.
math.acos(x) -> number | The angle, in radians, with this cosine.
math.asin(x) -> number | The angle, in radians, with this sine.
math.atan(y, x?) -> number | The angle of the point (x, y), in radians.
math.ceil(x) -> integer | Rounds up to a whole number.
math.cos(radians) -> number | The cosine of a number. For a field, write f:cos().
math.deg(radians) -> number | Radians as degrees.
math.exp(x) -> number | e to the power of a number.
math.floor(x) -> integer | Rounds down to a whole number.
math.fmod(x, y) -> number | The remainder of x / y, with the sign of x.
math.huge -> number | Infinity.
math.log(x, base?) -> number | The logarithm; natural by default.
math.max(x, ...) -> number | The highest of some numbers.
math.maxinteger -> integer | The highest whole number.
math.min(x, ...) -> number | The lowest of some numbers.
math.mininteger -> integer | The lowest whole number.
math.modf(x) -> number | The whole part of a number, and its fraction.
math.pi -> number | 3.14159...: half a turn, in radians.
math.rad(degrees) -> number | Degrees as radians.
math.random(low?, high?) -> number | From 0 up to 1, or a whole number from low to high. The same in every run.
math.randomseed(seed) | Starts math.random on another sequence.
math.sin(radians) -> number | The sine of a number. For a field, write f:sin().
math.sqrt(x) -> number | The square root of a number.
math.tan(radians) -> number | The tangent of a number.
math.tointeger(x) -> integer | The same value as an integer, or nil if it has a fraction.
math.type(x) -> string | "integer" or "float", or nil for what is not a number.
math.ult(a, b) -> boolean | Whether a is less than b, as unsigned integers.
string.byte(text, from?, to?) -> integer | The codes of some bytes.
string.char(...) -> string | The text with these byte codes.
string.find(text, pattern, from?, plain?) -> integer | Where a pattern first matches: its start and its end.
string.format(text, ...) -> string | Fills in %d, %.2f, %s and the like.
string.gmatch(text, pattern) | Goes through each match of a pattern.
string.gsub(text, pattern, replacement, most?) -> string | Replaces the matches of a pattern.
string.len(text) -> integer | The length in bytes.
string.lower(text) -> string | The text in lower case.
string.match(text, pattern, from?) -> string | The first match of a pattern, or its captures.
string.pack(format, ...) -> string | Values as binary data.
string.packsize(format) -> integer | How many bytes string.pack would give.
string.rep(text, count, between?) -> string | The text repeated.
string.reverse(text) -> string | The bytes backwards.
string.sub(text, from, to?) -> string | Part of the text. Negative places count from its end.
string.unpack(format, data, from?) | Reads values from binary data.
string.upper(text) -> string | The text in upper case.
table.concat(list, between?, from?, to?) -> string | Joins a list into one text.
table.insert(list, position?, value) | Adds a value to a list, at its end by default.
table.move(list, from, to, position, other?) | Copies part of a list.
table.pack(...) | The arguments as a list, with their number as n.
table.remove(list, position?) | Takes a value out of a list, the last by default, and gives it.
table.sort(list, comes_first?) | Sorts a list in place.
table.unpack(list, from?, to?) | A list's items as separate values.
coroutine.close(thread) | Ends a coroutine.
coroutine.create(fn) | Makes a coroutine.
coroutine.isyieldable() -> boolean | Whether the running code may yield.
coroutine.resume(thread, ...) | Runs a coroutine until it yields or ends.
coroutine.running() | The running coroutine.
coroutine.status(thread) -> string | "running", "suspended", "normal" or "dead".
coroutine.wrap(fn) | Makes a coroutine, and gives a function that resumes it.
coroutine.yield(...) | Pauses the running coroutine.
utf8.char(...) -> string | The text with these code points.
utf8.charpattern -> string | A pattern that matches one character.
utf8.codepoint(text, from?, to?) -> integer | The code points of some characters.
utf8.codes(text) | Goes through the characters: for at, code in utf8.codes(text) do ... end
utf8.len(text, from?, to?) -> integer | The length in characters.
utf8.offset(text, count, from?) -> integer | The byte at which a character starts.
]]

---The types are "lua" for the globals, and "lua.math" and the like.
---@type reference.Api
local standard = { functions = {}, types = { lua = { name = "lua", text = "", parents = {}, fields = {} } } }

for call, text in DESCRIPTIONS:gmatch "([^\n|]+) | ([^\n]+)" do
  local name, result, listed = call:match "^[%w.]+", call:match "-> (.*)", call:match "%((.*)%)"
  local library, member = name:match "^(%w+)%.(%w+)$"
  local owner = library and "lua." .. library or "lua"
  if not standard.types[owner] then
    standard.types[owner] = { name = owner, text = "", parents = {}, fields = {} }
    table.insert(standard.types.lua.fields, { name = library, type = owner, text = "Part of Lua itself." })
  end
  if listed then
    local params = {}
    for param in listed:gmatch "[^, ]+" do
      params[#params + 1] = { name = param, type = "", text = "" }
    end
    local described = { name = name, owner = owner, member = member or name, text = text, params = params }
    described.results = { result and { name = "", type = result, text = "" } }
    table.insert(standard.functions, described)
  else
    table.insert(standard.types[owner].fields, { name = member, type = result, text = text })
  end
end

return standard
