-- Runs a script that is to be published, to draw its pictures and to find which files it needs.
local Player = require "noisebox.sketch.player"
local code = require "app.sharing.code"
local describe = require "app.publishing.description"
local host = require "app.host"
local markup = require "noisebox.text.markup"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local status = require "app.status"
local tables = require "noisebox.core.tables"
local target = require "app.target"

local support = native.support
local PICTURE, EXERCISE_PICTURE, TRIAL_PICTURE = { 960, 600 }, { 960, 400 }, { 160, 100 }
local SCALE = 4 / 3 -- so that labels can be read at the size that a page shows
local SETTLING_SECONDS = 2 -- so that trails and traces have something to show

---@class publishing.Picture
---@field png string
---@field size integer[]
---@field description string
---@field answered? publishing.Picture With the parts that would give the answer away, if there are any.

---@class publishing.Entry
---@field name string
---@field path string
---@field sketch nb.Sketch
---@field about? nb.Markup
---@field pictures publishing.Picture[] One for each step, or one for a sketch that has none.
---@field needs string[] The paths of the files that it reads, but for the bundled ones.

local survey = {}

---@param player Player
---@return publishing.Picture
local function take_picture(player)
  host.renew_deadline()
  local sketch, size = player.sketch, player.exercise and EXERCISE_PICTURE or PICTURE
  if sketch.size and not player.exercise then
    local shrink = math.min(PICTURE[1] / sketch.size[1], PICTURE[1] * 0.75 / sketch.size[2])
    size = { math.ceil(sketch.size[1] * shrink), math.ceil(sketch.size[2] * shrink) }
  end
  if player:is_stateful() and player.time == 0 then player:seek(SETTLING_SECONDS) end
  local function drawn(keeps_secrets)
    local image = native.image.new(size[1], size[2], { scale = SCALE })
    player.keeps_secrets = keeps_secrets
    local description = describe(player, image)
    return { png = support.codecs.encode_png(image), size = size, description = description }
  end
  local whole = drawn(false)
  local unanswered = player.step and sketch.steps[player.step].answer and drawn(true)
  return unanswered and unanswered.png ~= whole.png and tables.merged(unanswered, { answered = whole })
    or whole
end

---The settings that a visitor is offered by a click, any of which may make the sketch read another file.
---@param sketch nb.Sketch
---@return table[]
local function offered_settings(sketch)
  local offered = tables.map(sketch.presets, function(preset)
    return preset.values
  end)
  for _, param in ipairs(sketch.params) do
    for _, choice in ipairs(param.kind == "toggle" and { not param.default } or param.choices or {}) do
      offered[#offered + 1] = choice ~= param.default and { [param.name] = choice } or nil
    end
  end
  for _, holder in ipairs(tables.append(tables.merged(sketch.experiments), sketch.steps or {})) do
    offered[#offered + 1] = holder.set
    for _, try in ipairs(holder.try or {}) do
      offered[#offered + 1] = try.set
    end
  end
  return offered
end

---@param sketch nb.Sketch
local function try_offered_settings(sketch)
  for step = 1, sketch.steps and #sketch.steps or 1 do
    for _, settings in ipairs(offered_settings(sketch)) do
      host.renew_deadline()
      -- A setting that fails here fails as plainly on the site.
      pcall(function()
        local player = Player.new(sketch)
        if sketch.steps then player:open_step(step) end
        player:apply(settings)
        player:picture(TRIAL_PICTURE)
      end)
    end
  end
end

---@param path string
---@return boolean
local function is_users(path)
  for _, folder in ipairs { support.scripts, paths.folder(support.scripts) .. "/fonts" } do
    if path:sub(1, #folder + 1) == folder .. "/" then return false end
  end
  return support.kind(path) == "file"
end

---The user's files that have been read since the last call.
---@param script string
---@return string[]
function survey.files_read(script)
  local read, is_whole = host.take_files_read()
  if not is_whole then
    status.refuse(("'%s' reads more files than a site can hold"):format(support.shown(script)))
  end
  return tables.filter(read, is_users)
end

---What a run may not have come to: the modules that the scripts require, and the files that they load by name.
---@param script string
---@param needs string[] It is added to.
---@return boolean reads_files Whether there may be more.
local function add_named_files(script, needs)
  local folder, reads_files, seen = paths.folder(script), false, {}
  local function read(name)
    return support.kind(folder .. "/" .. name) == "file" and native.read(folder .. "/" .. name) or nil
  end
  for _, path in ipairs(needs) do
    if paths.extension(path) == "lua" and not seen[path] then
      local text = native.read(path)
      for _, module in ipairs(code.with_modules({ name = "", text = text }, read)) do
        needs[#needs + 1] = module.name ~= "" and folder .. "/" .. module.name or nil
      end
      tables.append(needs, tables.filter(code.files_loaded(text, paths.folder(path)), is_users))
      reads_files, seen[path] = reads_files or code.reads_files(text), true
    end
  end
  return reads_files
end

---Loads a script, with no effect on files or the terminal.
---@param path string
---@return Source
function survey.load(path)
  host.take_files_read()
  host.renew_deadline()
  host.rehearse(true)
  return target.load(path)
end

---Call it straight after `survey.load`.
---@param loaded Source
---@param start? Player As the site opens.
---@param read? string[] What loading it read, if that has been taken from the host.
---@return publishing.Entry
function survey.entry(loaded, start, read)
  local sketch, pictures = assert(loaded.sketch), {}
  for step = 1, sketch.steps and #sketch.steps or 1 do
    host.show_count(("%s, picture %d"):format(loaded.name, step))
    local player = not sketch.steps and start and start:copy() or Player.new(sketch)
    if sketch.steps then player:open_step(step) end
    pictures[step] = take_picture(player)
  end
  if start and sketch.steps then start:picture(TRIAL_PICTURE) end
  local needs = tables.append(read or {}, survey.files_read(loaded.path))
  if add_named_files(loaded.path, needs) then try_offered_settings(sketch) end
  tables.append(needs, survey.files_read(loaded.path))
  local comment = paths.extension(loaded.path) == "lua"
    and native.read(loaded.path):match "^[\239\187\191]*%-%- ([^\r\n]*)"
  local about = sketch.about or comment and markup.escape(comment) or nil
  return {
    name = loaded.name,
    path = loaded.path,
    sketch = sketch,
    about = about,
    pictures = pictures,
    needs = needs,
  }
end

return survey
