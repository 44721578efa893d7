-- The comment at the top of a file: what it is, what made it, and how to call it.
local native = require "noisebox.native"
local text = require "noisebox.code.writing.text"

---@param input code.Input
---@return string
local function about_input(input)
  if input.type == "samples" then return input.about end
  if input.is_fixed then return ("a seed, which is fixed here at its default of %d"):format(input.default) end
  if input.type == "uint" then return ("a seed, from 0 to 2^32 - 1; %d by default"):format(input.default) end
  local low, high = input.min or -math.huge, input.max or math.huge
  local range = math.max(-low, high) < math.huge and (" that is kept from %.14g to %.14g"):format(low, high)
    or ""
  return ("a number%s; %.14g by default"):format(range, input.default)
end

---An example's remark goes above it if they do not fit on one line, where its end would look like code.
---@param w code.Writer
---@param paragraph string
local function write_usage(w, paragraph)
  local mark = w.language.comment
  local example, remark = paragraph:match("^(    .*%S)  (" .. mark:gsub("%p", "%%%0") .. " .*)$")
  if example and #paragraph > text.WIDTH - #mark - 2 then
    w:comment("    " .. remark)
    w:comment(example)
  else
    w:comment(paragraph)
  end
end

---@param w code.Writer
---@param file code.File
---@param title? string
---@param made_by string
return function(w, file, title, made_by)
  local program = file.program
  local range, what =
    program.range, ("a %dD %s"):format(program.dimensions, program.range and "field" or "colour field")
  local bounds = range
    and range[1] > -math.huge
    and range[2] < math.huge
    and (", from about %.4g to %.4g"):format(range[1], range[2])
  w:comment(("%s: %s%s."):format(title or w.field, what, bounds or ""))
  w:comment(("Made by noisebox %s, with"):format(native.version))
  w:comment("    " .. made_by, math.maxinteger) -- on one line, to be pasted
  w:comment ""
  for _, paragraph in ipairs(w.language.usage(w, file)) do
    write_usage(w, paragraph)
  end
  if file.settings then w:comment "" end
  for _, input in ipairs(file.settings and file.settings.inputs or {}) do
    w:comment(("%s is %s."):format(input.identifier, about_input(input)))
  end
  if program.range and not program.slopes then
    w:comment ""
    w:comment "There is no function for the gradient, because the field holds a derivative."
  end
end
