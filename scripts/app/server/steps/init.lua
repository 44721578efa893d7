-- The script's side of the editor's margin: draws what the lines in sight have made, between frames.
local KINDS = require "app.server.steps.kinds"
local Lines = require "app.server.steps.lines"
local drawing = require "app.server.steps.drawing"
local host = require "app.host"
local native = require "noisebox.native"
local regions = require "app.server.steps.regions"
local tables = require "noisebox.core.tables"

local TURN, LARGE_TURN = 0.006, 0.1 -- seconds, after which a frame may be waiting
local MOST_AT_ONCE, LARGEST_SIDE = 64, 512
local HEADROOM = 24 << 20 -- bytes that must be free, so that drawing is never what reaches the limit
local NO_ROOM = "there is not enough memory to spare"
-- stylua: ignore
local OPERATORS = { add = "+", sub = "−", mul = "×", div = "÷", pow = "^", mod = "%", unm = "−" }

---@class steps.MarginRequest
---@field path string
---@field lines { line: integer, known: string? }[] Those in sight, in order, each with the key of the picture it has.
---@field side integer In real pixels.

---@class steps.Thumbnail
---@field key? string Nil if the line made nothing. It changes whenever the picture would.
---@field slot? integer Its place in the sheet, from 0, if the picture is new.
---@field passes? integer
---@field about? string
---@field problem? string

---@class steps.LargeRequest
---@field path string
---@field line integer
---@field step? integer Among those of the line; by default the last, as is the next.
---@field pass? integer
---@field size [integer, integer, number]
---@field known? string
---@field pointer? number[] In shares of the picture.

---@class steps.Large: steps.Thumbnail
---@field names? string[] Of the line's steps.
---@field step? integer
---@field pass? integer
---@field numbers? integer[] Of the passes that are kept.
---@field picture? number[] Its box, if it is new; likewise the range and `about`.
---@field range? string
---@field reading? string

---@class app.Steps
---@field record steps.Record
---@field private lines table<string, steps.Lines>
---@field private known? table<nb.Field, steps.Region> Until the request has been answered.
---@field private read? fun(across: number, down: number): string For the last large picture.
---@field private shown? table
local Steps = {}
Steps.__index = Steps

---@param record steps.Record
---@return app.Steps
function Steps.new(record)
  return setmetatable({ record = record, lines = {} }, Steps)
end

---@private
---@param path string
---@param first integer
---@param last integer
---@return table<integer, steps.Step[]>
function Steps:by_line(path, first, last)
  local file, steps = self.record.chunks["@" .. path], {}
  for _, step in pairs(self.record.steps) do
    steps[#steps + 1] = step.file == file and step or nil
  end
  if not steps[1] then return {} end
  table.sort(steps, function(a, b)
    return a.id < b.id
  end)
  self.lines[path] = self.lines[path] or Lines.new(self.record.texts[path])
  return self.lines[path]:place(steps, first, last)
end

---@private
---@param field nb.Field
---@return steps.Region
function Steps:region_of(field)
  if not self.known then
    local passes, kept, shown = {}, self.record.kept, self.shown or {}
    for _, step in pairs(self.record.steps) do
      passes[#passes + 1] = kept[step[#step].sampling or false] and step[#step] or nil
    end
    table.sort(passes, function(a, b)
      return a.serial > b.serial
    end)
    self.known = {}
    for _, pass in ipairs(passes) do
      local from, to = pass.sampling.from, pass.sampling.to
      if pass.sampling.window and kept[pass] then
        from, to = kept[pass]:extent()
      end
      regions.spread(
        self.known,
        kept[pass.sampling],
        { from = from, to = to, z = pass.sampling.z, w = pass.sampling.w }
      )
    end
    if shown.sampling then regions.spread(self.known, shown.color_field, shown.sampling) end
    if shown.field and shown.grid then
      local from, to = shown.grid:extent()
      local sampling = shown.grid:sampling() or {}
      regions.spread(self.known, shown.field, { from = from, to = to, z = sampling.z, w = sampling.w })
    end
  end
  self.known[field] = self.known[field] or regions.of_channels(self.known, field) or regions.guess(field)
  return self.known[field]
end

---@private
---@param pass steps.Pass
---@param size string
---@return string
function Steps:key_of(pass, size)
  local value = self.record.kept[pass]
  if not native.type(value):find "field$" then return pass.serial .. " " .. size end
  local region = self:region_of(value)
  local z, w = value:dimensions() > 2 and region.z or 0, value:dimensions() > 3 and region.w or 0
  return table.concat(
    { pass.serial, size, z, w, region.from[1], region.from[2], table.unpack(region.to) },
    " "
  )
end

---Looks at a pass's value and draws it. A failure is the picture's, and never the sketch's.
---@private
---@param pass steps.Pass
---@param wish table A `steps.Wish`, lacking what the pass tells.
---@param result steps.Thumbnail
---@param draw fun(look: steps.Look)
function Steps:show(pass, wish, result, draw)
  local value = self.record.kept[pass]
  function wish.region(field)
    return self:region_of(field)
  end
  wish.size = pass.size
  local ok, problem = pcall(function()
    local look = KINDS[native.type(value or error(NO_ROOM, 0))](value, wish)
    result.about = look.about
    draw(look)
  end)
  result.problem = not ok and tostring(problem):match "[^\n]*":gsub("^.-:%d+: ", "") or nil
end

---@param bytes number
---@return boolean
local function has_room(bytes)
  local limit, used = host.trace.memory()
  return limit - used > math.min(HEADROOM, limit / 4) + bytes
end

---@param request steps.MarginRequest
---@return steps.Thumbnail[] # For the first lines of the request: as many as there was time for.
---@return nb.Image? sheet The new pictures, side by side.
---@return boolean has_pictures On any line of the file.
function Steps:margin(request)
  local lines, side, started = request.lines, request.side, native.clock()
  local by_line, results, pictures = self:by_line(request.path, lines[1].line, lines[#lines].line), {}, {}
  for index, wanted in ipairs(lines) do
    local steps = by_line[wanted.line]
    local pass = steps and steps[#steps][#steps[#steps]]
    local result = pass and { key = self:key_of(pass, tostring(side)), passes = pass.number } or {}
    if pass and result.key ~= wanted.known then
      if pictures[1] and (native.clock() > started + TURN or #pictures == MOST_AT_ONCE) then break end
      self:show(pass, { side = side, seconds = TURN }, result, function(look)
        local picture = has_room(0) and native.image.new(side, side) or error(NO_ROOM, 0)
        drawing.small(picture, look, { 0, 0, side, side })
        result.slot, pictures[#pictures + 1] = #pictures, picture
      end)
    end
    results[index] = result
  end
  local sheet = pictures[1] and native.image.new(#pictures * side, side)
  for index, picture in ipairs(pictures) do
    sheet:image(picture, (index - 1) * side, 0)
  end
  return results, sheet, next(by_line) ~= nil
end

---@param request steps.LargeRequest
---@return steps.Large
---@return nb.Image?
function Steps:large(request)
  local steps = self:by_line(request.path, request.line, request.line)[request.line]
  if not steps then return {} end
  local result, image = { step = math.min(request.step or #steps, #steps) }, nil
  local step, width, height, scale = steps[result.step], table.unpack(request.size)
  result.pass = math.min(request.pass or #step, #step)
  result.key = self:key_of(step[result.pass], table.concat(request.size, " "))
  result.names = tables.map(steps, function(each)
    return OPERATORS[each.name] or (each.name or "result"):gsub("^:", "")
  end)
  result.numbers = tables.map(step, function(pass)
    return pass.number
  end)
  if result.key ~= request.known then
    local wish = { side = math.min(LARGEST_SIDE, width, height), seconds = LARGE_TURN, is_large = true }
    self.read = nil
    self:show(step[result.pass], wish, result, function(look)
      if not has_room(8 * width * height) then error(NO_ROOM, 0) end
      image = native.image.new(width, height, { scale = scale })
      result.picture, result.range = drawing.large(image, look)
      self.read = look.read
    end)
  end
  if request.pointer and self.read then
    local is_read, reading = pcall(self.read, table.unpack(request.pointer))
    result.reading = is_read and reading or nil
  end
  return result, not result.problem and image or nil
end

---@param request { margin: steps.MarginRequest?, large: steps.LargeRequest?, keeps_large: boolean }
---@param shown table The last frame's `field` and `grid`, or its `color_field` and `sampling`.
---@return { margin: steps.Thumbnail[]?, has_pictures: boolean?, large: steps.Large? }
---@return nb.Image? sheet
---@return nb.Image? large
function Steps:answer(request, shown)
  local result, sheet, large = {}, nil, nil
  host.rehearse(true)
  local _ <close> = setmetatable({}, {
    __close = function()
      self.known, self.shown = nil, nil
      host.rehearse(false)
    end,
  })
  self.shown = shown
  if request.large then
    result.large, large = self:large(request.large)
  elseif not request.keeps_large then
    self.read = nil -- it holds the value
  end
  if request.margin then
    result.margin, sheet, result.has_pictures = self:margin(request.margin)
  end
  return result, sheet, large
end

return Steps
