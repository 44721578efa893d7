-- Draws a declared figure: reads its nested lists, divides the room among them, and draws each card.
local arguments = require "noisebox.core.arguments"
local cards = require "noisebox.figure.cards"
local comparison = require "noisebox.figure.comparison"
local handles = require "noisebox.figure.handles"
local kinds = require "noisebox.figure.kinds"
local secrets = require "noisebox.figure.secrets"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

---A card, or a list of figures.
---@alias nb.Figure nb.MapCard|nb.DiagramCard|nb.SceneCard|nb.ChartCard|nb.PiecesCard|nb.HistogramCard|nb.FigureList

---Its items are figures. They are stacked from the top down; a list in such a stack puts its own side by side, a list
---in that stacks them again, and so on.
---@class nb.FigureList: nb.MapLook, nb.Secretive
---@field shares? number[] Of the room, one for each item; equal by default. With `compare`, of the height, for the
---pictures and for their chart; { 3, 2 } by default.
---@field aspect? number Tiles the items instead, in whichever rows and columns suit pictures of this width over height.
---@field compare? nb.Comparison Puts the items, which are maps or scenes, side by side over one chart with these
---options. Each gives it a `curve` or `values`.

---What all the cards of one figure share.
---@class figure.Page
---@field canvas nb.Image
---@field frame? nb.Frame
---@field is_revealed boolean Whether secrets are shown.
---@field handles handles.Placed[]

local layered = secrets.layered

local ACROSS, DOWN, DEEPEST = 1, 2, 16
local KIND_NAMES = tables.names(kinds.CARDS)
local LIST_RULES = tables.merged(kinds.LOOK, {
  shares = arguments.LIST,
  aspect = { type = "number", min = 1e-3 },
  compare = { type = "table" },
})
-- For what is neither a card nor a list: a misspelt `map` should get its suggestion.
local ANY_RULES = tables.merged(LIST_RULES, { secret = {} })
local CARD_RULES = {}
for name, kind in pairs(kinds.CARDS) do
  CARD_RULES[name] = tables.merged(kind.rules, kind.is_picture and comparison.CARD_RULES or nil)
  ANY_RULES = tables.merged(ANY_RULES, CARD_RULES[name])
end

---@param depth integer
local function expect_shallow(depth)
  if depth > DEEPEST then
    support.fail(("a figure is nested more than %d deep; does it hold itself?"):format(DEEPEST))
  end
end

---@param options table Which have been read.
---@param depth integer
---@return table options With those of their `look` under them.
local function over_look(options, depth)
  expect_shallow(depth)
  local look = options.look and over_look(arguments.read(options.look, "a look", kinds.LOOK), depth + 1)
  return layered(look or {}, options)
end

---@param given any
---@return table figure
---@return string? kind Nil for a list.
local function identify(given)
  local figure = arguments.flat(arguments.expect(given, "a figure", "table"), "a figure", ANY_RULES)
  for _, name in ipairs(KIND_NAMES) do
    if figure[name] ~= nil then return figure, name end
  end
  return figure
end

---@param given table
---@param name string Of its kind.
---@param inherited table The options of the lists that hold it.
---@param is_compared? boolean
---@return table card
local function read_card(given, name, inherited, is_compared)
  local kind = kinds.CARDS[name]
  local call = type(given.title) == "string" and ('the %s "%s"'):format(name, given.title) or "a " .. name
  local card = arguments.read(given, call, CARD_RULES[name])
  for key in pairs(kind.is_picture and not is_compared and comparison.CARD_RULES or {}) do
    if card[key] ~= nil then
      support.fail(("%s takes '%s' only in a list that has `compare`"):format(call, key))
    end
  end
  return kind.is_map and layered(inherited, over_look(card, 1)) or card
end

---@param given table
---@return table options
---@return any[] items
local function read_list(given)
  local options, items = {}, {}
  for key, value in pairs(given) do
    local holder = math.type(key) == "integer" and items or options
    holder[key] = value
  end
  if next(items) == nil then
    arguments.read(options, "a figure", ANY_RULES)
    support.fail(("a figure needs one of %s, or a list of figures"):format(table.concat(KIND_NAMES, ", ")))
  end
  if not tables.is_list(items) then support.fail "a list of figures has a gap; is one of them nil?" end
  options = over_look(arguments.read(options, "a list of figures", LIST_RULES), 1)
  if options.aspect and (options.shares or options.compare) then
    support.fail "a list of figures with an `aspect` is tiled, so it takes no `shares` or `compare`"
  end
  return options, items
end

---@param box number[]
---@param axis 1|2
---@param count integer
---@param shares? number[]
---@return number[][] boxes
local function divide(box, axis, count, shares)
  if shares and #shares ~= count then
    support.fail(("a list of figures needs %d shares, but has %d"):format(count, #shares))
  end
  return cards.split(box, axis, shares or cards.equal_shares(count))
end

---@param page figure.Page
---@param box number[]
---@param name string
---@param card table
---@param cover? true|nb.Markup
local function draw_card(page, box, name, card, cover)
  if cover then
    secrets.cover(page.canvas, box, cover)
    return
  end
  local kind = kinds.CARDS[name]
  local view = kind.draw(page.canvas, box, card, page.frame)
  for _, given in ipairs(card.handles or {}) do
    local handle = handles.place(given, assert(view), box, page.frame and page.frame.params or {})
    if handle.color then kind.show_handle(page.canvas, handle) end
    table.insert(page.handles, handle)
  end
end

---@param page figure.Page
---@param box number[]
---@param options table
---@param items any[]
---@param inherited table
local function draw_comparison(page, box, options, items, inherited)
  local top, bottom = table.unpack(divide(box, DOWN, 2, options.shares or { 3, 2 }))
  local compared, is_covered = {}, {}
  for index, place in ipairs(divide(top, ACROSS, #items)) do
    local item, cover = secrets.resolve(items[index], page.is_revealed)
    local given, name = identify(item)
    if not name then read_list(given) end
    if not (name and kinds.CARDS[name].is_picture) then
      support.fail "only maps, diagrams and scenes can be compared"
    end
    ---@cast name string
    compared[index] = read_card(given, name, inherited, true)
    is_covered[index] = cover ~= nil
    draw_card(page, place, name, compared[index], cover)
  end
  local compare, cover = secrets.resolve(options.compare, page.is_revealed)
  local chart = comparison.chart(compare, compared, is_covered)
  local name = chart.histogram and "histogram" or "chart"
  draw_card(page, bottom, name, read_card(chart, name, {}), cover or #chart[name] == 0 or nil)
end

---@param page figure.Page
---@param box number[]
---@param given any
---@param inherited table
---@param axis 1|2 Along which a list here puts its items.
---@param depth integer
local function draw_figure(page, box, given, inherited, axis, depth)
  expect_shallow(depth)
  local shown, cover = secrets.resolve(given, page.is_revealed)
  local figure, name = identify(shown)
  if name then
    draw_card(page, box, name, read_card(figure, name, inherited), cover)
    return
  end
  local options, items = read_list(figure)
  if cover then
    secrets.cover(page.canvas, box, cover)
    return
  end
  inherited = layered(inherited, options)
  if options.compare then
    draw_comparison(page, box, options, items, inherited)
    return
  end
  local boxes = options.aspect and cards.tiles(box, #items, options.aspect)
    or divide(box, axis, #items, options.shares)
  local inner_axis = axis == DOWN and not options.aspect and ACROSS or DOWN
  for index, item in ipairs(items) do
    draw_figure(page, boxes[index], item, inherited, inner_axis, depth + 1)
  end
end

---@param canvas nb.Image
---@param area nb.Area
---@param figure any
---@param frame? nb.Frame
---@return handles.Placed[]
return function(canvas, area, figure, frame)
  arguments.expect(frame, "the frame", "table|nil")
  local page =
    { canvas = arguments.expect(canvas, "a figure's canvas", "image"), frame = frame, handles = {} }
  page.is_revealed = not frame or frame.revealed ~= false
  draw_figure(page, cards.box_of(area), figure, {}, DOWN, 1)
  return page.handles
end
