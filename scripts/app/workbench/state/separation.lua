-- Keeps the user's text out of the Lua states in which other scripts run. Those could read it, and the thumbnail of a
-- bundled sketch would show the user's copy.

local separation = {}

---Whose code a job brings into the script's state.
---@param job app.Job
---@return "editor"|"own sketches"|"files"|nil
local function origin_of(job)
  if job.kind == "open" then return job.request.texts and "editor" or "files" end
  if job.kind == "preview" then return job.request.text and "own sketches" or "files" end
  return nil
end

---Gives the job to start: this one, or else a restart, which it then follows.
---@param client app.Client
---@param job app.Job
---@return app.Job
function separation.admit(client, job)
  local origin = origin_of(job)
  if not (origin and client.holds and origin ~= client.holds) then
    client.holds = client.holds or origin
    return job
  end
  client.postponed = job.kind == "preview" and job or nil -- any fresh state asks for the sketch again
  return { kind = "restart", is_for_any_sketch = true }
end

return separation
