-- Text under edit: its lines, the selection, and the history of its changes. It knows nothing of files or of the
-- screen, and whatever bytes it was given come back unchanged outside the edits.

local characters = require "noisebox.text.characters"
local pieces = require "app.workbench.editor.pieces"
local position = require "app.workbench.editor.position"

---One undo. Its list holds the edits in order.
---@class editor.Step
---@field [integer] { change: editor.Change, old: editor.Piece, new: editor.Piece }
---@field kind? string
---@field before table What `snapshot` gave.
---@field after table
---@field weight integer Roughly the bytes that it holds.

---@class editor.Buffer: editor.Piece
---@field version integer Rises with each change, undoing too.
---@field caret editor.Position
---@field anchor editor.Position The other end of the selection.
---@field bom string The byte order mark, or "".
---@field ending string What new lines end with.
---@field private steps editor.Step[]
---@field private done integer How many of them have not been undone.
---@field private weight integer Of them all.
---@field private open? editor.Step The one that is being made.
---@field private listeners fun(change: editor.Change)[]
---@field private joined? string
local Buffer = { MOST_BYTES = 4 << 20, MOST_LINES = 200000, at = position.at }
Buffer.__index = Buffer

local BOM = "\xef\xbb\xbf"
local MOST_HISTORY, EDIT_WEIGHT, LINE_WEIGHT = 48 << 20, 1000, 64 -- bytes
local TOO_LARGE = "the editor holds at most 4 MiB and 200,000 lines"

---@param text string
---@return editor.Piece?
---@return string bom
local function parse(text)
  local bom = text:match("^" .. BOM) or ""
  return #text <= Buffer.MOST_BYTES and pieces.split(text:sub(#bom + 1), Buffer.MOST_LINES) or nil, bom
end

---@param text? string
---@return editor.Buffer?
---@return string? problem
function Buffer.new(text)
  local piece, bom = parse(text or "")
  if not piece then return nil, TOO_LARGE end
  local start = position.at(1, 0)
  local self = setmetatable({
    lines = piece.lines,
    ends = piece.ends,
    size = piece.size,
    bom = bom,
    ending = pieces.usual_ending(piece),
    version = 0,
    caret = start,
    anchor = start,
    steps = {},
    done = 0,
    weight = 0,
    listeners = {},
  }, Buffer)
  return self
end

---The exact bytes.
---@return string
function Buffer:text()
  self.joined = self.joined or self.bom .. pieces.join(self)
  return self.joined
end

---The text between two places, with "\n" between its lines.
---@param from editor.Position
---@param to editor.Position
---@return string
function Buffer:slice(from, to)
  return table.concat(pieces.part(self, from, to).lines, "\n")
end

---@param line? integer By default the last.
---@return editor.Position
function Buffer:end_of(line)
  line = line or #self.lines
  return position.at(line, #self.lines[line])
end

---The nearest place that is in the text, and between two characters.
---@param place editor.Position
---@return editor.Position
function Buffer:clamp(place)
  local line = math.max(1, math.min(place.line, #self.lines))
  local text = self.lines[line]
  return position.at(line, characters.start(text, math.max(0, math.min(place.byte, #text))))
end

---@param caret editor.Position
---@param anchor? editor.Position By default nothing is selected.
function Buffer:select(caret, anchor)
  self.caret, self.anchor = self:clamp(caret), self:clamp(anchor or caret)
end

---@return editor.Position from
---@return editor.Position to
function Buffer:selection()
  if position.is_before(self.caret, self.anchor) then return self.caret, self.anchor end
  return self.anchor, self.caret
end

---@return boolean
function Buffer:has_selection()
  return not position.same(self.caret, self.anchor)
end

---@param listener fun(change: editor.Change) Called after each change.
function Buffer:listen(listener)
  table.insert(self.listeners, listener)
end

---@private
---@param from editor.Position
---@param to editor.Position
---@param new editor.Piece
---@return editor.Change
---@return editor.Piece old
function Buffer:apply(from, to, new)
  local old, after = pieces.replace(self, from, to, new)
  local change = { from = from, to = to, after = after }
  self.caret, self.anchor = position.moved(self.caret, change), position.moved(self.anchor, change)
  self.version, self.joined = self.version + 1, nil
  for _, listener in ipairs(self.listeners) do
    listener(change)
  end
  return change, old
end

---All that an undo restores besides the lines.
---@private
---@return table
function Buffer:snapshot()
  return { caret = self.caret, anchor = self.anchor, bom = self.bom, ending = self.ending }
end

---@private
---@param step editor.Step
---@param backwards boolean
function Buffer:play(step, backwards)
  local state = backwards and step.before or step.after
  self.bom, self.ending = state.bom, state.ending
  for index = 1, #step do
    local edit = step[backwards and #step + 1 - index or index]
    local change = edit.change
    self:apply(change.from, backwards and change.after or change.to, backwards and edit.old or edit.new)
  end
  self.caret, self.anchor = state.caret, state.anchor
end

---Adds a step to the history, or to its last step if it carries on from that. The oldest make room.
---@private
---@param step editor.Step
function Buffer:record(step)
  local steps, last = self.steps, self.steps[self.done]
  while #steps > self.done do
    self.weight = self.weight - table.remove(steps).weight
  end
  if last and step.kind and last.kind == step.kind and position.same(last.after.caret, step.before.caret) then
    table.move(step, 1, #step, #last + 1, last)
    last.after, last.weight = step.after, last.weight + step.weight
  else
    steps[#steps + 1] = step
  end
  self.weight = self.weight + step.weight
  while self.weight > MOST_HISTORY and #steps > 2 do
    self.weight = self.weight - table.remove(steps, 1).weight
  end
  self.done = #steps
end

---Makes the edits of `body` one step of undo. If one would make the text too large, none is made.
---@param kind? string Successive groups of one kind are one step, until the caret moves or `seal` is called.
---@param body fun()
---@return true?
---@return string? problem
function Buffer:group(kind, body)
  if self.open then
    body()
    return true
  end
  local step = { kind = kind, before = self:snapshot(), weight = 0 }
  self.open = step
  local ok, problem = pcall(body)
  self.open = nil
  if not ok then
    self:play(step, true)
    if problem ~= TOO_LARGE then error(problem, 0) end
    return nil, TOO_LARGE
  end
  self:select(self.caret, self.anchor) -- an edit can join two characters into one
  step.after = self:snapshot()
  if step[1] then self:record(step) end
  return true
end

---Makes the next edit a step of its own.
function Buffer:seal()
  local last = self.steps[self.done]
  if last then last.kind = nil end
end

---@private
---@param from editor.Position
---@param to editor.Position
---@param new editor.Piece
---@return editor.Position after
function Buffer:edit(from, to, new)
  local step = assert(self.open)
  local change, old = self:apply(from, to, new)
  step[#step + 1] = { change = change, old = old, new = new }
  step.weight = step.weight + EDIT_WEIGHT + old.size + new.size + LINE_WEIGHT * (#old.lines + #new.lines)
  return change.after
end

---The lines of `text` take the buffer's ending, whichever they have.
---@param from editor.Position
---@param to editor.Position
---@param text string
---@return editor.Position after The end of the new text. Outside a group it is nil if that is too large.
---@return string? problem
function Buffer:replace(from, to, text)
  if text == "" and position.same(from, to) then return from end
  local after
  local _, problem = self:group(nil, function()
    local room = Buffer.MOST_BYTES - #self.bom - self.size + pieces.part(self, from, to).size
    local most_lines = Buffer.MOST_LINES - #self.lines + to.line - from.line + 1
    local new = #text <= 2 * room and pieces.split(text, most_lines, self.ending)
    if not new or new.size > room then error(TOO_LARGE, 0) end
    after = self:edit(from, to, new)
  end)
  return after, problem
end

---Says why the text cannot grow by so many bytes, if it cannot.
---@param growth integer
---@return string? problem
function Buffer:refusal(growth)
  return #self.bom + self.size + growth > Buffer.MOST_BYTES and TOO_LARGE or nil
end

---Gives successive lines new texts as one edit, and leaves their endings as they are.
---@param first integer
---@param texts string[]
---@return true?
---@return string? problem
function Buffer:rewrite(first, texts)
  local from, to = position.at(first, 0), self:end_of(first + #texts - 1)
  local new, growth, differs = pieces.part(self, from, to), 0, false
  for index, text in ipairs(texts) do
    growth, differs = growth + #text - #new.lines[index], differs or text ~= new.lines[index]
  end
  new.lines, new.size = texts, new.size + growth
  return self:group(nil, function()
    if self:refusal(growth) then error(TOO_LARGE, 0) end
    if differs then self:edit(from, to, new) end
  end)
end

---Takes these exact bytes, as one step of undo that touches only the lines from the first to the last that differ.
---@param text string
---@return true?
---@return string? problem
function Buffer:set_text(text)
  local new, bom = parse(text)
  if not new then return nil, TOO_LARGE end
  if text == self:text() then return true end
  local function agree(ours, theirs)
    return self.lines[ours] == new.lines[theirs] and self.ends[ours] == new.ends[theirs]
  end
  local first, ours, theirs = 1, #self.lines, #new.lines
  while first < ours and first < theirs and agree(first, first) do
    first = first + 1
  end
  while
    ours > first
    and theirs > first
    and agree(ours, theirs)
    and self.ends[ours - 1] == new.ends[theirs - 1]
  do
    ours, theirs = ours - 1, theirs - 1
  end
  local from, caret = position.at(first, 0), self.caret
  return self:group(nil, function()
    self.bom, self.ending = bom, pieces.usual_ending(new)
    self:edit(from, self:end_of(ours), pieces.part(new, from, position.at(theirs, #new.lines[theirs])))
    if caret.line >= first and caret.line <= math.min(ours, theirs) then self:select(caret) end
  end)
end

---@return boolean undone
function Buffer:undo()
  local step = self.steps[self.done]
  if not step then return false end
  step.kind, self.done = nil, self.done - 1
  self:seal()
  self:play(step, true)
  return true
end

---@return boolean redone
function Buffer:redo()
  local step = self.steps[self.done + 1]
  if not step then return false end
  self.done = self.done + 1
  self:play(step, false)
  return true
end

return Buffer
