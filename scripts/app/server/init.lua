-- The sketch's side of the window. It lives in the script's Lua state, and does what the workbench asks of a sketch.
-- It keeps nothing that matters: each request brings the settings, so the state can be thrown away at any moment.
local Player = require "noisebox.sketch.player"
local View = require "app.server.view"
local checks = require "app.server.checks"
local host = require "app.host"
local native = require "noisebox.native"
local outline = require "app.server.outline"
local outputs = require "app.server.outputs"
local previews = require "app.server.previews"
local source = require "noisebox.sketch.source"
local tables = require "noisebox.core.tables"
local target = require "app.target"

local LONGEST_PRINT = 2400 -- bytes

---The settings that a request is for.
---@class app.Moment
---@field opening integer Changes whenever a step is opened, even the same one.
---@field step? integer
---@field values table<string, any>
---@field time number
---@field keeps_secrets? boolean
---@field answer? exercise.Answer To the step's exercise.

---What running the sketch has shown of it.
---@class app.Facts
---@field opening? integer Of the moment that they were found at.
---@field read table<string, boolean> The parameters that the open step has read.
---@field is_animated? boolean
---@field takes_input? boolean
---@field reads_pointer? boolean

---@class app.Server
---@field player Player Nil until a sketch has loaded.
---@field view app.View
---@field opening? integer
---@field is_trial? boolean The sketch is still being typed, so it may write no file and print only in the window.
---@field is_repeat? boolean The same until the first frame, since all of that has been written and printed before.
---@field model_checks? check.Case[]
---@field recording? app.Recording
---@field code? string The last that was made for the Export box, which fetches it in parts.
---@field made? steps.Record What the lines make, while the text is being edited.
---@field steps? app.Steps
local Server = {}
Server.__index = Server

---Each is given the server and the request, and returns plain data and up to two images.
---@type table<string, fun(server: app.Server, request: table): table?, nb.Image?, nb.Image?>
local ANSWERS = tables.merged(checks, outputs, previews)

---@class app.OpenRequest
---@field path string
---@field texts? table<string, string> They stand for the files at their paths.
---@field name? string For a copy, which must not pass for its original.
---@field is_trial? boolean
---@field is_repeat? boolean
---@field is_guest? boolean It came in a link.
---@field takes_options? boolean The outline is to have a `start`, with the command line's settings.

---@param loaded Source
---@return app.Start
local function command_line_start(loaded)
  local ok, player = pcall(target.player, loaded)
  if not ok then return { problem = tostring(player) } end
  return { step = player.step, values = player.values, time = player.time }
end

---@param server app.Server
---@param request app.OpenRequest
---@return app.Outline
function ANSWERS.open(server, request)
  if request.is_guest then host.admit_guest() end
  for path, text in pairs(request.texts or {}) do
    host.supply(path, text)
  end
  local loaded = target.load(request.path, nil, request.name)
  server.player = Player.new(source.sketch_of(loaded))
  server.player.target, server.view, server.opening = loaded, View.new(), nil
  return tables.merged(
    outline(server.player),
    { start = request.takes_options and command_line_start(loaded) or nil }
  )
end

function ANSWERS.view(server, request)
  return server.view:answer(server.player, request)
end

function ANSWERS.input(server, request)
  local settings = server.player:input(request.event)
  return { settings = settings and tables.merged(settings) }
end

function ANSWERS.steps(server, request)
  local made = server.made or require("app.server.steps.record").new {} -- this state has loaded nothing
  server.steps = server.steps or require("app.server.steps").new(made)
  return server.steps:answer(request, server.view.parts)
end

for _, kind in ipairs { "code_choices", "code", "save_code" } do
  ANSWERS[kind] = function(server, request)
    return require("app.server.code")[kind](server, request)
  end
end

function ANSWERS.wait() end

function ANSWERS.restart()
  host.restart()
end

local ASKED_TO_WRITE = { export = true, record = true, save_code = true }
local TRACED = { open = true, view = true, input = true }
local END_OF_TRIAL = setmetatable({}, {
  __close = function()
    if host.rehearse(false) then host.send { kind = "held_back" } end
  end,
})
local END_OF_REPEAT = setmetatable({}, {
  __close = function()
    host.rehearse(false)
  end,
})

---@param player? Player
---@return app.Server
function Server.new(player)
  return setmetatable({ player = player, view = View.new() }, Server)
end

---@param moment app.Moment
function Server:go_to(moment)
  if moment.step and moment.opening ~= self.opening then self.player:open_step(moment.step) end
  self.opening, self.player.values = moment.opening, tables.merged(moment.values)
  self.player.keeps_secrets = moment.keeps_secrets
  if self.player.exercise then self.player.exercise.answer = moment.answer end
  self.player:seek(moment.time)
end

---@return app.Facts
function Server:facts()
  local player, read = self.player, {}
  for name in pairs(player.sketch.param) do
    read[name] = player:has_read(name) or nil
  end
  return {
    opening = self.opening,
    read = read,
    is_animated = player:is_animated(),
    takes_input = player:takes_input(),
    reads_pointer = player.reads_pointer,
  }
end

---@param request table
---@return table reply
---@return nb.Image?
---@return nb.Image?
function Server:answer(request)
  if request.kind == "open" then
    self.is_trial, self.is_repeat, self.steps = request.is_trial, request.is_repeat, nil
    self.made = request.texts and require("app.server.steps.record").new(request.texts)
  end
  local _ <close> = TRACED[request.kind] and self.made and self.made:follow() or nil
  local trial <close> = self.is_trial and not ASKED_TO_WRITE[request.kind] and END_OF_TRIAL or nil
  local repeated <close> = self.is_repeat and TRACED[request.kind] and END_OF_REPEAT or nil
  self.is_repeat = self.is_repeat and request.kind == "open"
  if trial or repeated then
    host.rehearse(true)
    host.allow_printing(true)
  end
  if request.moment then self:go_to(request.moment) end
  local result, first, second = ANSWERS[request.kind](self, request)
  return { kind = "reply", result = result, facts = request.moment and self:facts() }, first, second
end

---The first message of a Lua state.
---@param run number Tells this state from those before it.
---@return table
function Server:greeting(run)
  local player = self.player
  local opened = player
    and { outline = outline(player), step = player.step, values = player.values, time = player.time }
  return { kind = "started", run = run, stop = host.stop, opened = opened }
end

---@param text string
---@param tone "print"|"hint"
local function pass_on_printed(text, tone)
  host.send { kind = "printed", text = text:sub(-LONGEST_PRINT), tone = tone }
end

---Greets the workbench, and gives the function that answers it.
---@param player? Player The command line's sketch, in the first Lua state.
---@param printed? [string, string][] What loading it printed.
---@return fun(request: table)
function Server.start(player, printed)
  local server, run = Server.new(player), native.clock()
  host.survive_limits(true)
  host.lift_deadline()
  host.send(server:greeting(run))
  for _, line in ipairs(printed or {}) do
    pass_on_printed(table.unpack(line))
  end
  host.listen(pass_on_printed)
  return function(request)
    -- Any other was meant for a state that has been stopped.
    if request.run == run then host.send(server:answer(request)) end
  end
end

return Server
