-- Draws the workbench once, for `render --workbench`. With no window there is nothing to keep alive, so the sketch runs
-- in this same Lua state, and an error is raised rather than shown.

local host = require "app.host"

-- It shows a first visit, and keeps nothing of it. This Lua state cannot reach the user's files.
local function nothing() end
host.user_files = {
  read = nothing,
  write = nothing,
  remove = nothing,
  list = function()
    return {}
  end,
}

local Client = require "app.workbench.state.client"
local Server = require "app.server"
local Session = require "app.workbench.state.session"
local arrange = require "app.workbench.panes.arrangement"
local schedule = require "app.workbench.schedule"
local take_reply = require "app.workbench.state.replies"
local view = require "app.workbench.view"

---@param session app.Session
---@param canvas nb.Image
---@param server app.Server
---@param requests table[]
local function draw(session, canvas, server, requests)
  repeat
    session.course:update(session)
    session.layout = arrange(session, canvas)
    schedule(session)
    local request = table.remove(requests)
    if request then
      local reply, frame, charts = server:answer(request)
      reply.images, session.picture.wake_at = { frame, charts }, nil
      take_reply(session, reply)
    end
  until not request
  view.draw(session, canvas)
end

---A lesson's answer is shown, and its figures are measured, unless it is to look as it does before a guess.
---@param image nb.Image
---@param player Player
return function(image, player)
  local server, requests = Server.new(player), {}
  local session = Session.new(Client.new(function(request)
    requests[1] = request
  end))
  session:set_target(assert(player.target).path)
  take_reply(session, server:greeting(0))
  session.settings.paused, session.opening_until = true, nil
  session.settings.answered = not host.options.unanswered
  server.opening = session.settings.opening -- so that a recording goes on from the frame before
  local width, height, own_scale = image:pixel_size()
  local scale = view.scale(width, height, 1)
  image:push()
  image:scale(scale / own_scale)
  image:within(0, 0, width / scale, height / scale, function()
    draw(session, image, server, requests)
  end)
  image:pop()
end
