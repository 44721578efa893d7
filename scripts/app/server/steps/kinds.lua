-- How each kind of value is looked at. A new kind takes a row here, and one in TRACED in src/bind/trace/trace.c.
local callbacks = require "app.server.steps.callbacks"
local native = require "noisebox.native"
local trace = require("app.host").trace

---A value made ready to be drawn: numbers or colours, and words about them.
---@class steps.Look
---@field grid? nb.Grid
---@field image? nb.Image
---@field about string
---@field read fun(across: number, down: number): string What lies at a place, given in shares of the picture.

---@class steps.Wish
---@field side integer The picture's longer side, in real pixels.
---@field is_large? boolean Its figures will be read, so they must be of the whole value.
---@field seconds number How long the script's own functions may be run for.
---@field size integer[] Of the value when it was made.
---@field region fun(field: nb.Field): steps.Region

---@type table<string, fun(value: any, wish: steps.Wish): steps.Look>
local KINDS = {}

local TRIAL_SIDE = 6

---@param share number
---@param count integer
---@return integer
local function index_at(share, count)
  return math.max(0, math.min(count - 1, math.floor(share * count)))
end

---@param value number
---@return string
local function number_text(value)
  return value ~= value and "void" or ("%.5g"):format(value)
end

---@param noun string
---@param value any
---@param wish steps.Wish
---@return string
local function size_text(noun, value, wish)
  local _, width, height = trace.weigh(value)
  local text = ("%s, %d × %d"):format(noun, wish.size[1], wish.size[2])
  return width < wish.size[1] and text .. (" (kept as %d × %d)"):format(width, height) or text
end

function KINDS.grid(grid, wish)
  local function read(across, down)
    local width, height = grid:size()
    local i, j = index_at(across, width), index_at(down, height)
    local place = width == wish.size[1] and ("column %d, row %d"):format(i, j)
      or ("x %.4g, y %.4g"):format(grid:position(i, j))
    return ("%s at %s"):format(number_text(grid:get(i, j)), place)
  end
  local shown = wish.is_large and grid or trace.thin(grid, 2 * wish.side)
  return { grid = shown, about = size_text("grid", grid, wish), read = read }
end

function KINDS.image(image, wish)
  local function read(across, down)
    local _, width, height = trace.weigh(image)
    local i, j = index_at(across, wish.size[1]), index_at(down, wish.size[2])
    return ("%s at column %d, row %d"):format(
      image:get(index_at(across, width), index_at(down, height)),
      i,
      j
    )
  end
  return {
    image = trace.thin(image, wish.is_large and 1024 or 2 * wish.side),
    about = size_text("image", image, wish),
    read = read,
  }
end

---@param field nb.Field|nb.ColorField
---@param wish steps.Wish
---@param noun string
---@param text_of fun(...: number): string Is given the value at a point.
---@return steps.Look
local function look_at_field(field, wish, noun, text_of)
  local graph = field --[[@as nb.Field]] -- a colour field is taken apart in the same way
  local region, own = wish.region(graph), callbacks.inside(graph)
  local from, to, z = region.from, region.to, field:dimensions() > 2 and (region.z or 0) or nil
  local w = field:dimensions() > 3 and region.w or nil
  local aspect = math.abs((to[1] - from[1]) / (to[2] - from[2]))
  aspect = aspect == aspect and math.max(1 / 4, math.min(4, aspect)) or 1
  local function sample(side)
    local size = { math.ceil(side * math.min(1, aspect)), math.ceil(side / math.max(1, aspect)) }
    return field:sample { size = size, from = from, to = to, z = z, w = w }
  end
  local sampled = callbacks.aside(own, function()
    if not own[1] then return sample(wish.side) end
    local started = native.clock()
    local trial = sample(TRIAL_SIDE)
    local affordable = TRIAL_SIDE * math.sqrt(wish.seconds / (native.clock() - started + 1e-9))
    return affordable > TRIAL_SIDE and sample(math.min(wish.side, affordable)) or trial
  end)
  local function read(across, down)
    local x, y = from[1] + across * (to[1] - from[1]), from[2] + down * (to[2] - from[2])
    local text = callbacks.aside(own, function()
      return text_of(field(x, y, z, w))
    end)
    return ("%s at x %.4g, y %.4g"):format(text, x, y)
  end
  local about = noun .. (region.is_guess and ", over a guessed region" or ", where the sketch samples it")
  return {
    [native.type(sampled)] = sampled,
    about = about .. (z and (", at z %.4g"):format(z) or ""),
    read = read,
  }
end

function KINDS.field(field, wish)
  return look_at_field(field, wish, "field", number_text)
end

KINDS["color field"] = function(color, wish)
  return look_at_field(color, wish, "colour field", function(r, g, b, a)
    return r + g + b + a >= 0 and native.color.rgb(r, g, b, a) or "void"
  end)
end

---@param flat nb.Grid|nb.Image
---@param about string
---@param wish steps.Wish
---@return steps.Look
local function look_at_part(flat, about, wish)
  local look = KINDS[native.type(flat)](flat, wish)
  look.about = about
  return look
end

function KINDS.volume(volume, wish)
  local width, height, depth = volume:size()
  local about = ("volume, %d × %d × %d, at slice %d"):format(width, height, depth, depth // 2)
  return look_at_part(volume:slice(depth // 2), about, wish)
end

function KINDS.cubemap(cube, wish)
  return look_at_part(
    cube:face "+z",
    ("cube map, %d × %d, at face +z"):format(cube:size(), cube:size()),
    wish
  )
end

return KINDS
