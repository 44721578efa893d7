-- Samples fields that hold the script's own functions, and then puts back all that those functions changed: counters,
-- caches, `math.random`. Otherwise looking at such a field would change what the script computes.
local native = require "noisebox.native"
local regions = require "app.server.steps.regions"
local trace = require("app.host").trace

local callbacks = {}

local MOST_SAVED = 50000 -- table entries

---The functions of `nb.field.from` in a field.
---@param field nb.Field
---@return function[]
function callbacks.inside(field)
  local found = {}
  regions.walk(field, nil, function(_, _, operation, parts)
    found[#found + 1] = operation == "callback" and parts or nil
  end)
  return found
end

---@class steps.Saved
---@field contents table<table|function, table> Each table's entries, and each function's upvalues.
---@field objects any[] Grids and images, which are not copied but must not change.

---Copies all that some functions can reach. Of the library's own, only what leads to other functions is followed.
---@param functions function[]
---@return steps.Saved
local function save(functions)
  local saved, queue, seen, count = { contents = {}, objects = {} }, {}, {}, 0
  local function reach(value)
    local kind = type(value)
    if
      not seen[value or false]
      and (kind == "table" or kind == "function" or kind == "userdata" or kind == "thread")
    then
      queue[#queue + 1], seen[value] = value, true
    end
  end
  for _, body in ipairs(functions) do
    reach(body)
  end
  for _, value in ipairs(queue) do
    local kind = native.type(value)
    if kind == "random" or kind == "thread" then
      error(
        ("it can reach a %s, whose state could not be put back"):format(
          kind == "thread" and "coroutine" or "generator"
        ),
        0
      )
    elseif kind == "function" then
      local upvalues, length, is_users = trace.get_upvalues(value)
      saved.contents[value] = upvalues
      for index = 1, length do
        if is_users or type(upvalues[index]) == "function" then reach(upvalues[index]) end
      end
    elseif kind == "table" then
      local entries = {}
      saved.contents[value] = entries
      for key, item in next, value do
        entries[key], count = item, count + 1
        if count > MOST_SAVED then error("it can reach too much data to put back afterwards", 0) end
        reach(item)
      end
      reach(getmetatable(value))
    elseif kind == "field" or kind == "color field" then
      for _, body in ipairs(callbacks.inside(value)) do
        reach(body)
      end
    else
      table.insert(saved.objects, value)
    end
  end
  return saved
end

---@param saved steps.Saved
local function restore(saved)
  for holder, contents in next, saved.contents do
    if type(holder) == "function" then
      trace.set_upvalues(holder, contents)
    else
      for key in next, holder do
        if contents[key] == nil then rawset(holder, key, nil) end
      end
      for key, item in next, contents do
        if not rawequal(rawget(holder, key), item) then rawset(holder, key, item) end
      end
    end
  end
end

---Calls `body`, which may run these functions, and undoes what they did.
---@generic T
---@param functions function[]
---@param body fun(): T
---@return T
function callbacks.aside(functions, body)
  if not functions[1] then return body() end
  local saved, random_state = save(functions), native.support.random_state()
  trace.protect(saved.objects)
  local _ <close> = setmetatable({}, {
    __close = function()
      trace.stop()
      restore(saved)
      native.support.random_state(random_state)
    end,
  })
  return body()
end

return callbacks
