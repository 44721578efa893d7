-- Runs inside an answer's own Lua state: prepares its globals, withholds parts of the library, and runs its code.
local support = require("noisebox.native").support

local FACADE = "noisebox"
local STANDARD = { coroutine = true, math = true, string = true, table = true, utf8 = true }

---@param name string
---@return function
local function refusal(name)
  local message = name
    .. " would do this exercise for you, so it is switched off here; write that part yourself"
  return support.traced(function()
    support.fail(message)
  end)
end

---@param owner table
---@param key string
---@param name string As a script writes it.
local function withhold_member(owner, key, name)
  local member = owner[key] ---@type any
  if type(member) == "function" then rawset(owner, key, refusal(name)) end
  for inner, value in pairs(type(member) == "table" and member or {}) do
    if type(value) == "function" then rawset(owner[key], inner, refusal(name .. "." .. inner)) end
  end
end

---@param withheld string[]
local function withhold_methods(withheld)
  for _, name in ipairs(withheld) do
    local class, method = name:match "^(%a+):(.+)$"
    if class then support.add_method(class, method, refusal(name)) end
  end
end

---@param nb table
---@param withheld string[]
local function withhold(nb, withheld)
  local methods = support.methods()
  for _, name in ipairs(withheld) do
    local class, method = name:match "^(%a+):(.+)$"
    local first, second = name:gsub("^nb%.", ""):match "^([^.]*)%.?(.*)$"
    if class then
      if not (methods[class] or {})[method] then support.fail("there is no method " .. name) end
    elseif second == "" then
      withhold_member(nb, first, "nb." .. first)
    else
      withhold_member(nb[first], second, first .. "." .. second)
    end
  end
  withhold_methods(withheld)
end

---@param path string For which the code has been supplied.
---@param withheld string[]
---@return any answer
return function(path, withheld)
  local globals, nb = support.globals("", "@" .. path), nil
  local require_module = globals.require
  globals.dofile = nil
  globals.require = support.traced(function(name)
    if STANDARD[name] then return require_module(name) end
    if name ~= FACADE then
      support.fail(('an answer is one file, so it can require only "%s"'):format(FACADE))
    end
    if not nb then
      local whole = require_module(name)
      withhold(whole, withheld)
      nb = whole
    end
    return nb
  end)
  local chunk = support.load_file(path, globals)
  withhold_methods(withheld)
  return (chunk())
end
