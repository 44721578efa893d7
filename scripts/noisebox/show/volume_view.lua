-- Shows a volume as a cloud, beside one slice of it.
local caching = require "noisebox.sketch.caching"
local camera = require "noisebox.sketch.camera"
local cloud = require "noisebox.volume.cloud"
local framing = require "noisebox.scenery.framing"
local get = require("noisebox.sketch.view_params").get
local halves = require "noisebox.show.halves"
local native = require "noisebox.native"
local plot = require "noisebox.plot"
local support = native.support

local volume_view = {}

local AXES = { x = 1, y = 2, z = 3 }
local PLANES = { x = { 3, 2 }, y = { 1, 3 }, z = { 1, 2 } } -- the axes across and down a slice
local NAMES = { "x", "y", "z" }
local BACKDROP = { top = "#2c3442", bottom = "#1d2129" }
local EDGE, MARK = "#ffffff38", "#ffb347"
local AXES_ROOM = { 96, 60 } -- about what a map's numbers, bar and title take
local MOST_SAMPLES = 160 -- along a side of the cloud

---Each channel as a field, and what it spans.
local channels_of = caching.cached(function(volume)
  local fields, ranges = {}, {}
  for channel = 1, volume:channel_count() do
    fields[channel] = support.volumes.lookup(volume, channel, false)
    local low, high = fields[channel]:range()
    ranges[channel] = low < high and high - low < math.huge and { low, high } or nil
  end
  return fields, ranges
end)

---The first, or for a colour its alpha or else its green.
---@param volume nb.Volume
---@return integer
local function cloudy_channel(volume)
  local count, is_color = volume:channel_count()
  return is_color and (count == 4 and 4 or 2) or 1
end

---Densities for the highest third of the values. Nil if the volume is flat.
local densities_of = caching.cached(function(volume)
  local size, from, to = { volume:size() }, volume:extent()
  for axis = 1, 3 do
    if size[axis] < 2 or math.abs(to[axis] - from[axis]) < 1e-9 then return nil end
    size[axis] = math.min(math.max(size[axis], 64), MOST_SAMPLES)
  end
  local values = channels_of(volume)[cloudy_channel(volume)]:sample { size = size, from = from, to = to }
  local stats = values:stats()
  if stats.count == 0 or stats.min == stats.max then return nil end
  local level = values:quantile(2 / 3)
  return values:remap(level < stats.max and level or stats.min, stats.max, 0, 1)
end)

---@param volume nb.Volume
---@param across string
---@param slice integer
---@return nb.SceneLines[]
local function outlines_of(volume, across, slice)
  local ends, edges, plane = { volume:extent() }, {}, {}
  for edge = 0, 23 do
    local axis, point = edge // 8, {}
    for k = 0, 2 do
      local along = (axis + k) % 3 + 1
      point[along] = ends[(edge >> k) % 2 + 1][along]
    end
    table.move(point, 1, 3, #edges + 1, edges)
  end
  for corner = 0, 3 do
    local point, u, v = { volume:position(slice, slice, slice) }, table.unpack(PLANES[across])
    point[u], point[v] = ends[(corner + 1) // 2 % 2 + 1][u], ends[corner // 2 + 1][v]
    table.move(point, 1, 3, #plane + 1, plane)
  end
  return { { points = edges, color = EDGE, width = 1 }, { points = plane, mode = "loop", color = MARK } }
end

---@param canvas nb.Image
---@param volume nb.Volume
---@param p table
---@param slice integer
---@return nb.Scene
local function draw_whole(canvas, volume, p, slice)
  local width, height = canvas:size()
  local eye = camera.orbit(framing.fit(cloud.camera(volume), width / height), p)
  canvas:scene { camera = eye, backdrop = BACKDROP }
  cloud.draw(canvas, assert(densities_of(volume)), { camera = eye })
  local scene = { camera = eye, backdrop = false, lines = outlines_of(volume, get(p, "view_across"), slice) }
  canvas:scene(scene)
  halves.title(
    canvas,
    volume:channel_count() > 1 and ("Where channel %d is highest"):format(cloudy_channel(volume))
      or "The highest third of the values"
  )
  return scene
end

---The samples of one slice across any axis, as a grid for each channel.
local cut = caching.cached(function(volume, across, slice)
  local size, from, to = { volume:size() }, volume:extent()
  local at, u, v = { volume:position(slice, slice, slice) }, table.unpack(PLANES[across])
  at[u], at[v] = native.field.x, native.field.y
  if v == AXES.y then -- it runs upwards, as in the cloud
    from[v], to[v] = to[v], from[v]
  end
  local options = { size = { size[u], size[v] }, from = { from[u], from[v] }, to = { to[u], to[v] } }
  for k = 1, 2 do -- a map cannot be flat
    if options.to[k] == options.from[k] then options.to[k] = options.to[k] + 1 end
    options.size[k] = math.max(options.size[k], 2)
  end
  local grids = {}
  for channel, field in ipairs((channels_of(volume))) do
    grids[channel] = field:at(table.unpack(at)):sample(options)
  end
  return grids
end)

---@param canvas nb.Image
---@param volume nb.Volume
---@param across string
---@param slice integer
---@return nb.Grid? grid If it has just one channel.
---@return nb.Axes? axes
local function draw_slice(canvas, volume, across, slice)
  local place = select(AXES[across], volume:position(slice, slice, slice))
  local u, v = table.unpack(PLANES[across])
  local title = ("Slice %d, at %s = %.4g, showing %s and %s"):format(slice, across, place, NAMES[u], NAMES[v])
  local box = halves.titled(canvas, title)
  local parts, ranges = cut(volume, across, slice), select(2, channels_of(volume))
  if select(2, volume:channel_count()) then
    halves.fit(canvas, support.volumes.join(true, table.unpack(parts)):slice(0) --[[@as nb.Image]], box)
    return nil, nil
  end
  local columns = box[4] / #parts - AXES_ROOM[2] > box[3] / 2 - AXES_ROOM[1] and 1 or math.min(#parts, 2)
  local rows, axes = math.ceil(#parts / columns), nil
  local from, to = parts[1]:extent()
  local width, shape = box[3] / columns, math.abs((to[2] - from[2]) / (to[1] - from[1]))
  local needed = math.max(width - AXES_ROOM[1], 0) * shape + AXES_ROOM[2]
  local height = needed < box[4] / rows and needed or box[4] / rows
  local top = box[2] + (box[4] - rows * height) / 2
  for i, grid in ipairs(parts) do
    axes = plot.heatmap(canvas, grid, {
      box = { box[1] + (i - 1) % columns * width, top + (i - 1) // columns * height, width, height },
      range = ranges[i],
      smooth = false,
      title = parts[2] and ("Channel %d"):format(i) or nil,
    })
  end
  return not parts[2] and parts[1] or nil, axes
end

---@param canvas nb.Image
---@param volume nb.Volume
---@param p table
---@return table shown
function volume_view.draw(canvas, volume, p)
  local across = get(p, "view_across")
  local last = select(AXES[across], volume:size()) - 1
  local slice, shown = math.floor(get(p, "view_slice") * last + 0.5), { samples = volume }
  local whole, part = halves.boxes(canvas, densities_of(volume) ~= nil)
  if whole then
    shown.scene = canvas:within(whole[1], whole[2], whole[3], whole[4], draw_whole, volume, p, slice)
  end
  local grid, axes = canvas:within(part[1], part[2], part[3], part[4], draw_slice, volume, across, slice)
  shown.grid = grid
  shown.controls = { { name = "view_slice", step = last <= 100 and 0.01 or 0.001 }, { name = "view_across" } }
  function shown.probe(x, y)
    x, y = x - part[1], y - part[2]
    if not (grid and axes) or x < axes.left or y < axes.top then return end
    if x > axes.left + axes.width or y > axes.top + axes.height then return end
    x, y = axes:from_canvas(x, y)
    return grid:to_field { interpolation = "nearest" }(x, y), x, y
  end
  return shown
end

return volume_view
