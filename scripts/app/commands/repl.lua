-- noisebox repl: runs Lua a line at a time, and prints what each gives.
local compare = require "noisebox.check.compare"
local host = require "app.host"
local native = require "noisebox.native"
local status = require "app.status"
local support = native.support

local ORIGIN = { name = "repl" }
local GREETING =
  'noisebox %s. nb and noise are ready; try noise.perlin{}(0.5, 0.25) or help "fbm". Ctrl-D leaves.\n'
local MOST_ITEMS, DEEPEST = 20, 2

---@param value any
---@param depth integer
---@return string
local function shown(value, depth)
  if type(value) == "string" and depth > 0 then return compare.exact(value) end
  if type(value) ~= "table" then return tostring(value) end
  if depth == DEEPEST then return "{...}" end
  local items = {}
  for key, item in pairs(value) do
    if #items == MOST_ITEMS then
      items[#items + 1] = "..."
      break
    end
    local label = key == #items + 1 and ""
      or (type(key) == "string" and key or "[" .. tostring(key) .. "]") .. " = "
    items[#items + 1] = label .. shown(item, depth + 1)
  end
  return items[1] and "{ " .. table.concat(items, ", ") .. " }" or "{}"
end

---@param chunk function
local function run_and_print(chunk)
  local results = table.pack(chunk())
  for i = 1, results.n do
    host.write(shown(results[i], 0) .. (i < results.n and "\t" or "\n"))
  end
end

---Each entry is a chunk of its own, so a `local` at its start would be gone by the next. This makes it global.
---@param text string Lua that compiles.
---@return string
local function without_local(text)
  local rest, names = text:match "^%s*local%s+(.*)$", {}
  if not rest or rest:find "^function%f[^%w_]" then return rest or text end
  repeat
    local name, after = rest:match "^%s*([%w_]+)%s*(.*)$"
    if not name then return text end
    local comma
    comma, rest = after:gsub("^<%s*const%s*>%s*", ""):match "^(,?)(.*)$"
    names[#names + 1] = name
  until comma == ""
  return table.concat(names, ", ") .. (rest:find "^=" and " " or " = nil; ") .. rest
end

---@param text string
---@param globals table
---@return function? chunk
---@return string? problem
local function compile(text, globals)
  local expression = load("return " .. text, "=input", "t", globals)
  if expression then return expression end
  local statement, problem = load(text, "=input", "t", globals)
  return statement and load(without_local(text), "=input", "t", globals) or statement, problem
end

---@return table
local function make_globals()
  local globals = support.globals(support.absolute ".", "=input")
  globals.nb = require "noisebox"
  globals.noise = globals.nb.noise
  globals.help = function(topic)
    local topics = require "app.topics"
    if type(topic) ~= "string" then topic = topic == nil and "nb" or topics.of(topic) end
    host.write(topics.explain(topic))
  end
  return globals
end

---@return integer
return function()
  local globals, is_typed, pending, problem = make_globals(), host.is_terminal "input", nil, nil
  if is_typed then host.write(GREETING:format(native.version)) end
  while true do
    if is_typed then host.write(pending and ">> " or "> ") end
    local line = host.read_line()
    if not line then break end
    local text = pending and pending .. "\n" .. line or line
    local chunk
    chunk, problem = compile(text, globals)
    pending = problem and problem:find "near <eof>" and text or nil
    if chunk then
      problem = select(2, xpcall(support.with_origin, support.explain, ORIGIN, run_and_print, chunk))
    end
    if problem and not pending then host.write_error(problem .. "\n") end
  end
  if is_typed then host.write "\n" end
  if pending then
    support.fail(problem --[[@as string]])
  end
  return status.OK
end
