-- The code in the Export box: the user's choices, and the text that the sketch's side made for them.
-- The whole text is kept here, since a browser allows copying only during the click that asks for it.

local encoding = require "noisebox.core.encoding"
local notices = require "app.workbench.page.notices"
local tables = require "noisebox.core.tables"
local tasks = require "app.workbench.state.tasks"

---@class app.ExportedCode
---@field choices app.CodeChoices
---@field offered? { fields: string[], params: string[] }
---@field text? string
---@field notes string[]
---@field problem? string Why there is no text.
---@field outcome? string What Copy or Save last did.
---@field is_saving? boolean
---@field private listed? integer The version of the settings that `offered` is for.
---@field private made? string The `key` that the text or the problem is for.
---@field private is_waiting? boolean
local ExportedCode = {}
ExportedCode.__index = ExportedCode

---@param name string
---@return app.ExportedCode
function ExportedCode.new(name)
  return setmetatable({ choices = { language = "c", name = name, inputs = {} }, notes = {} }, ExportedCode)
end

---@private
---@param session app.Session
---@return string
function ExportedCode:key(session)
  return session.settings.version .. encoding.json(self.choices)
end

---Whether the text, or the problem, is that of the present choices.
---@param session app.Session
---@return boolean
function ExportedCode:is_current(session)
  return self.made == self:key(session)
end

---@private
---@param session app.Session
---@param kind string
---@param request table
---@param done fun(result: table)
function ExportedCode:ask(session, kind, request, done)
  local key = self:key(session)
  local job = { kind = kind, request = request, after_frame = true }
  function job.done(result)
    self.is_waiting, session.picture.stale = false, true -- looking for a field may draw the sketch at another size
    done(result)
  end
  function job.failed(problem)
    self.is_waiting, self.made, self.text, self.problem = false, key, nil, problem
  end
  function job.stopped(stop)
    job.failed("Making the code was stopped" .. (stop.message and ": " .. stop.message or "."))
  end
  self.is_waiting = true
  session.client:ask(job)
end

---@private
---@param offered { fields: string[], params: string[] }
function ExportedCode:take_offer(offered)
  local choices = self.choices
  self.offered = offered
  choices.field = tables.index_of(offered.fields, choices.field) and choices.field or offered.fields[1]
  choices.inputs = tables.filter(choices.inputs, function(name)
    return tables.index_of(offered.params, name)
  end)
end

---Asks for whatever is missing, one request at a time.
---@param session app.Session
function ExportedCode:update(session)
  if self.is_waiting or self:is_current(session) or not session:is_ready() then return end
  local version, key, parts, notes = session.settings.version, self:key(session), {}, nil
  self.outcome = nil
  if self.listed ~= version then
    self:ask(session, "code_choices", {}, function(offered)
      self.listed = version
      self:take_offer(offered)
    end)
    return
  end
  local function take_part(result)
    parts[#parts + 1], notes = result.source, notes or result.notes
    local text = table.concat(parts)
    if #text < result.size then return self:ask(session, "code", { from = #text }, take_part) end
    self.made, self.text, self.notes, self.problem = key, text, notes, nil
  end
  self:ask(session, "code", { choices = tables.merged(self.choices) }, take_part)
end

---@param name string
---@param is_input boolean
function ExportedCode:set_input(name, is_input)
  local chosen = self.choices.inputs
  self.choices.inputs = tables.filter(assert(self.offered).params, function(own)
    return own == name and is_input or own ~= name and tables.index_of(chosen, own)
  end)
end

---@param session app.Session
function ExportedCode:copy(session)
  local text = assert(self.text)
  session.ui.clipboard(text)
  self.outcome = ("Copied %d lines of code."):format(select(2, text:gsub("\n", "")))
  session.feedback:say(self.outcome)
end

---@param session app.Session
function ExportedCode:save(session)
  local function finish()
    self.is_saving = false
  end
  local function done(result)
    finish()
    notices.download(result.paths[2] and result.shown or result.paths[1])
    self.outcome = "Saved " .. table.concat(result.paths, ", ")
    session.feedback:say(self.outcome)
  end
  self.is_saving = true
  local job = { kind = "save_code", request = { choices = tables.merged(self.choices) }, done = done }
  session.client:ask(tasks.asked_for(session, "export", job, finish))
end

return ExportedCode
