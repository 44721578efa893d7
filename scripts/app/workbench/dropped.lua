-- What a file that is dropped on the window does.

local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local presets = require "app.workbench.panes.presets"

---The parameter that a file is meant for: one whose help names its extension, or else the only file parameter.
---@param sketch app.Outline
---@param extension string
---@return nb.Param?
local function parameter_for(sketch, extension)
  local files = {}
  for _, param in ipairs(sketch.params) do
    if param.kind == "file" and not param.hidden then
      if (param.help or ""):lower():find("%f[%w]" .. extension:gsub("%W", "") .. "%f[%W]") then
        return param
      end
      files[#files + 1] = param
    end
  end
  local only = #files == 1 and files[1] or nil
  return only and not (only.help or ""):find("%u%u%u") and only or nil
end

---@param session app.Session
---@param path string
return function(session, path)
  path = native.support.absolute(path)
  local kind, extension = native.support.kind(path), paths.extension(path)
  if kind ~= "file" and kind ~= "folder" then error(("cannot read '%s'"):format(path), 0) end
  local is_beside_guest = session.target and session.target.guest -- whose Lua state may read no file
  if kind == "folder" or extension == "lua" or is_beside_guest then
    session:open(path)
    return
  end
  local is_for_sketch = session.sketch and not session.browsing
  local param = is_for_sketch and parameter_for(session.sketch, extension)
  local function done(result)
    if result.preset and session.sketch then
      presets.recall(session, result.preset)
      session.feedback:say("Restored the settings of " .. native.support.shown(path))
    elseif param and session.sketch then
      session.settings:set { [param.name] = path }
      session.feedback:say(("%s is now %s"):format(param.label, native.support.shown(path)))
    else
      session:open(path)
    end
  end
  local function failed(problem)
    session.feedback:say(problem, true)
  end
  local function stopped(stop)
    failed(
      ("Opening '%s' was stopped%s"):format(
        native.support.shown(path),
        stop.message and ": " .. stop.message or "."
      )
    )
  end
  -- It is tried first, so that a file that cannot be read leaves the sketch open.
  local request =
    { path = path, maker = is_for_sketch and session:sketch_name() or nil, must_open = not param }
  session.client:ask {
    kind = "examine",
    request = request,
    is_for_any_sketch = true,
    done = done,
    failed = failed,
    stopped = stopped,
  }
end
