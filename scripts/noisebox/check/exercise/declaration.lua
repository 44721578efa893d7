-- Checks the `exercise` of a lesson's step, and completes it.
local arguments = require "noisebox.core.arguments"
local paths = require "noisebox.core.paths"
local support = require("noisebox.native").support

local declaration = {}

local CODE, FUNCTION = { type = "string", required = true }, { type = "function" }
local RULES = {
  name = { type = "string", required = true },
  starter = CODE,
  solution = CODE,
  hints = { type = "table", list = true, default = {} },
  withhold = { type = "table", list = true, default = {} },
  check = { type = "function", required = true },
  picture = { type = "table", default = {} },
}
local CORNER = { type = "number|table", list = true }
local PICTURE_RULES = {
  of = FUNCTION,
  from = CORNER,
  to = CORNER,
  whole = { type = "boolean" },
  ramp = {},
  range = arguments.LIST,
  mark = FUNCTION,
  example = { type = "boolean" },
}
local LONGEST_NAME = 64

---@param name string
local function expect_file_name(name)
  local is_fit = #name <= LONGEST_NAME and name:find "^[%w\128-\255][%w_\128-\255-]*$" and utf8.len(name)
  if not is_fit then
    local rule = "start with a letter or digit, and have at most %d letters, digits, '-' and '_'"
    support.fail(
      ("an exercise's name becomes the file NAME.lua, so it must %s; %s does not"):format(
        rule:format(LONGEST_NAME),
        support.describe(name)
      )
    )
  end
  if paths.is_device(name) then
    support.fail(
      ("an exercise cannot be called '%s', since Windows allows no file of that name"):format(name)
    )
  end
end

---Takes off the indentation that a long string has from the lesson's file, and ends the code with one line end.
---@param code string
---@return string
local function dedented(code)
  local least
  for indent in ("\n" .. code):gmatch "\n([ \t]*)%S" do
    if not least or #indent < #least then least = indent end
  end
  local bare = ("\n" .. code):gsub("\n" .. (least or ""), "\n"):match "^\n(.*%S)"
  return bare and bare .. "\n" or ""
end

---@param given table
---@return nb.ExercisePicture
local function read_picture(given)
  local picture = arguments.read(given, "an exercise's picture", PICTURE_RULES)
  local from, to = picture.from, picture.to
  if type(from) ~= type(to) then
    support.fail "an exercise's picture needs `from` and `to` together: two numbers, or two of { x, y }"
  end
  for axis = 1, type(from) == "table" and 2 or from and 1 or 0 do
    local low = arguments.expect(type(from) == "table" and from[axis] or from, "from", "number")
    if arguments.expect(type(to) == "table" and to[axis] or to, "to", "number") <= low then
      support.fail "in an exercise's picture, `to` must be greater than `from`"
    end
  end
  return picture
end

---@param given any
---@return nb.Exercise
function declaration.read(given)
  local exercise = arguments.read(given, "an exercise", RULES)
  expect_file_name(exercise.name)
  exercise.starter, exercise.solution = dedented(exercise.starter), dedented(exercise.solution)
  for _, hint in ipairs(exercise.hints) do
    arguments.expect(hint, "each hint", "string")
  end
  for _, name in ipairs(exercise.withhold) do
    arguments.expect(name, "each name in withhold", "string")
  end
  exercise.picture = read_picture(exercise.picture)
  return exercise
end

---Refuses two exercises whose files would be one on a disk that ignores case.
---@param steps nb.Step[]
function declaration.expect_distinct(steps)
  local step_of = {}
  for number, step in ipairs(steps) do
    local name = step.exercise and step.exercise.name:lower()
    if step_of[name] then
      local message = "steps %d and %d both have an exercise called '%s'; each needs a name of its own"
      support.fail(message:format(step_of[name], number, step.exercise.name))
    end
    if name then step_of[name] = number end
  end
end

return declaration
