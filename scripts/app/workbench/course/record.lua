-- The stored record of how far the learner has come in one lesson.

local encoding = require "noisebox.core.encoding"
local step_ids = require "app.step_ids"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

---Steps are named as `app.step_ids` names them, and exercises by their own names.
---@class course.Record
---@field version integer
---@field path? string Of the lesson, unless it is bundled.
---@field title? string
---@field steps string[] As the lesson had them when it was last open.
---@field step? string The one that was last open.
---@field step_title? string
---@field visit integer The lesson that was open last has the highest.
---@field seen table<string, boolean> By step.
---@field passed table<string, string> By exercise, the last answer that passed.
---@field hints table<string, integer> By exercise, how many have been shown.

local record = { VERSION = 1 }

local TEXTS = { "path", "title", "step", "step_title" }
local ITEM_TYPES = { steps = "string", seen = "boolean", passed = "string", hints = "number" }

---@return course.Record
function record.new()
  return { version = record.VERSION, visit = 0, steps = {}, seen = {}, passed = {}, hints = {} }
end

---@param data table
---@return boolean
local function is_sound(data)
  for _, name in ipairs(TEXTS) do
    if data[name] ~= nil and type(data[name]) ~= "string" then return false end
  end
  for name, item_type in pairs(ITEM_TYPES) do
    if type(data[name]) ~= "table" then return false end
    for key, item in pairs(data[name]) do
      if type(item) ~= item_type or (type(key) == "string") == (name == "steps") then return false end
    end
  end
  return type(data.visit) == "number" and tables.is_list(data.steps)
end

---@param text string
---@return course.Record?
---@return "newer"|"damaged"|nil
function record.decode(text)
  local data = support.from_json(text)
  local version = type(data) == "table" and data.version
  if type(version) == "number" and version > record.VERSION then return nil, "newer" end
  if
    version == record.VERSION and is_sound(data --[[@as table]])
  then
    return data
  end
  return nil, "damaged"
end

record.encode = encoding.json

---An exercise is done once it has been passed, and any other step once it has been seen.
---@param of course.Record
---@param id string
---@return boolean
function record.is_done(of, id)
  local name = step_ids.exercise(id)
  return (name and of.passed[name] or not name and of.seen[id]) and true or false
end

---@param of course.Record
---@param ids? string[] The lesson's present steps, if they are known.
---@return integer done
---@return boolean is_finished
function record.count_done(of, ids)
  ids = ids or of.steps
  local done = #tables.filter(ids, function(id)
    return record.is_done(of, id)
  end)
  return done, done > 0 and done == #ids
end

---The step that was open last. If that is gone, or is done and ends the lesson, it is the first that is not done.
---@param of course.Record
---@param ids? string[] The lesson's present steps, if they are known.
---@return string? id Nil if the lesson is finished, or has not been begun.
function record.step_to_resume(of, ids)
  ids = ids or of.steps
  local number, undone =
    tables.index_of(ids, of.step), tables.find(ids, function(id)
      return not record.is_done(of, id)
    end)
  if not (of.step and undone) then return nil end
  return number and (number < #ids or not record.is_done(of, of.step)) and of.step or undone
end

return record
