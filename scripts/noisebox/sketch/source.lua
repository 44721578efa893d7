-- Runs a script file in globals of its own, and gathers its sketch and its checks.
local check = require "noisebox.check"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local sketches = require "noisebox.sketch.sketch"
local support = native.support

---@class Source
---@field path string
---@field name string The file's, without ".lua".
---@field sketch? nb.Sketch Nil if the script returned nothing.
---@field result any What it returned.
---@field checks check.Case[] Those of nb.check.

local source = {}

local FIRST_RANDOM_STATE = support.random_state()
---@type table<string, boolean>
local loading = {}

---Makes a sketch that shows one thing.
---@param thing any
---@return nb.Sketch
function source.showing(thing)
  return sketches.new {
    build = function()
      return thing
    end,
  }
end

---A script that has ended has left no line on the stack, so this goes by the last `return` that is not indented.
---@param path string
---@return string
local function place_of_return(path)
  local before = ("\n" .. native.read(path)):match "^(.*\n)return%f[^%w_]"
  return support.shown(path) .. (before and ":" .. select(2, before:gsub("\n", "")) or "")
end

---@param result any
---@param path string
---@return nb.Sketch?
local function as_sketch(result, path)
  if getmetatable(result) == "sketch" then return result end
  -- A module returns a table or a function, and is no more to be shown than nothing is.
  if type(result) ~= "table" and type(result) ~= "userdata" then return nil end
  if not require("noisebox.show").can_draw(result) then return nil end
  local sketch = source.showing(result)
  sketch.place = paths.extension(path) == "lua" and place_of_return(path) or support.shown(path)
  return sketch
end

---Refuses a file whose name says that it is no script, unless it starts as one that a shell can run.
---@param path string
local function expect_script(path)
  local extension = paths.extension(path)
  if extension == "lua" or extension == "" then return end
  local readable, text = pcall(native.read, path)
  if readable and text:sub(1, 2) == "#!" then return end
  local advice = "noisebox opens scripts (.lua), " .. require("noisebox.files.viewer").known_files()
  support.fail(("cannot open '%s', a .%s file; %s"):format(support.shown(path), extension, advice))
end

---A file of heights, a picture or a mesh stands for a script that shows it.
---@param path string
---@return function
local function chunk_of(path)
  local opener = paths.extension(path) ~= "lua" and require("noisebox.files.viewer").opener(path)
  if not opener then expect_script(path) end
  return opener or support.load_file(path, support.globals(paths.folder(path), "@" .. path))
end

---@param path string An absolute one.
---@param on_check? fun(case: check.Case) Hears of each check as it is declared.
---@return Source
function source.load(path, on_check)
  if loading[path] then
    support.fail(("'%s' loads itself, perhaps through others"):format(support.shown(path)))
  end
  local chunk = chunk_of(path)
  local callers_state = support.random_state(FIRST_RANDOM_STATE)
  loading[path] = true
  local _ <close> = setmetatable({}, {
    __close = function()
      loading[path] = nil
      support.random_state(callers_state)
    end,
  })
  local checks, result = check.collect(chunk, on_check)
  local loaded = { path = path, name = paths.stem(path), checks = checks, sketch = as_sketch(result, path) }
  if loaded.sketch then loaded.sketch.title = loaded.sketch.title or loaded.name end
  loaded.result = result
  return loaded
end

---Gives the sketch of a script that must have one.
---@param loaded Source
---@return nb.Sketch
function source.sketch_of(loaded)
  if not loaded.sketch then
    local returned = loaded.result == nil and "nothing" or support.describe(loaded.result)
    local advice = support.uncalled("@" .. loaded.path)
      or "return nb.sketch{ ... }, or a field, grid, image, mesh or scene"
    local shown = support.shown(loaded.path)
    support.fail(("'%s' returns %s, so there is nothing to show; %s"):format(shown, returned, advice))
  end
  return loaded.sketch
end

return source
