-- Cuts what a sketch says down to what the panes can lay out at once, so that it cannot freeze them with sheer bulk.

local trimming = { LONGEST_LIST = 300 }

local LONGEST_TEXT = 8000 -- bytes
-- These go back to the sketch or into a file, so they must stay whole.
local WHOLE = {
  values = true,
  settings = true,
  set = true,
  default = true,
  choices = true,
  stamp = true,
  starter = true,
  source = true,
  images = true,
}

---@param text string
---@return string
local function shortened(text)
  return #text > LONGEST_TEXT and text:sub(1, LONGEST_TEXT):gsub("[\xc0-\xff][\x80-\xbf]*$", "") .. "…"
    or text
end

---Changes a message in place. A sketch keeps all of its parameters, and the panel lists only the first.
---@param data table
function trimming.trim(data)
  for key, value in pairs(data) do
    if type(value) == "string" and not WHOLE[key] then
      data[key] = shortened(value)
    elseif type(value) == "table" and not WHOLE[key] then
      for index = key == "params" and 0 or #value, trimming.LONGEST_LIST + 1, -1 do
        value[index] = nil
      end
      trimming.trim(value)
    end
  end
end

return trimming
