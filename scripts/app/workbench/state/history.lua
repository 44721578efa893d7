-- Undo and redo: a list of snapshots, which outlives a reload.

local history = {}

local LONGEST, MERGE_SECONDS = 200, 0.7

---@class app.Snapshot
---@field step? integer
---@field experiment? app.RunningExperiment
---@field values table<string, any> Those that differ from what the step, or the sketch, starts with.

---@class app.History
---@field [integer] app.Snapshot
---@field at integer
---@field merging? { names: string, time: number }

---@param a app.Snapshot
---@param b app.Snapshot
---@return string names Of what differs; empty if nothing does.
local function differences(a, b)
  local names = { a.step ~= b.step and "the step" or nil }
  names[#names + 1] = a.experiment ~= b.experiment and "the experiment" or nil
  for name, value in pairs(a.values) do
    if b.values[name] ~= value then names[#names + 1] = name end
  end
  for name in pairs(b.values) do
    if a.values[name] == nil then names[#names + 1] = name end
  end
  table.sort(names)
  return table.concat(names, " ")
end

---Adds a snapshot unless it is the present one.
---@param list app.History
---@param snapshot app.Snapshot
---@param time? number Given for one of a quick run of small changes, such as a turn of the wheel, which undo as one.
function history.record(list, snapshot, time)
  local names, last = list[list.at] and differences(list[list.at], snapshot), list.merging
  if names == "" then return end
  if not (time and last and last.names == names and time - last.time < MERGE_SECONDS) then
    list.at = list.at + 1
  end
  list[list.at], list.merging = snapshot, time and { names = names, time = time }
  for later = #list, list.at + 1, -1 do
    list[later] = nil
  end
  if #list > LONGEST then
    table.remove(list, 1)
    list.at = list.at - 1
  end
end

---@param list app.History
---@param by 1|-1
---@return app.Snapshot? snapshot The one to go to, if there is one.
function history.move(list, by)
  local snapshot = list[list.at + by]
  if snapshot then
    list.at, list.merging = list.at + by, nil
  end
  return snapshot
end

return history
