-- Chooses round numbers to mark along an axis.

local ticks = {}

local ROUND_DIGITS, LEAST_DIGITS = 6, 3

---@param value number
---@param digits integer Significant ones.
---@return number
local function rounded(value, digits)
  return tonumber(("%." .. digits .. "g"):format(value)) or value
end

---The least of 1, 2 or 5 times a power of ten that is at least `rough`.
---@param rough number
---@return number
local function round_step(rough)
  local power = tonumber(("%e"):format(rough):match("e(.*)"))
  for _, multiple in ipairs { 1, 2, 5 } do
    local step = tonumber(("%de%d"):format(multiple, power)) --[[@as number]]
    if step >= rough * (1 - 1e-9) then return step end
  end
  return tonumber(("1e%d"):format(power + 1)) --[[@as number]]
end

---Writes a number briefly, without the noise in its last digits. One that is not round, such as 1 / 3, gets only the
---digits that the axis can show.
---@param value number
---@param span number Of the axis.
---@return string
function ticks.format(value, span)
  if value == 0 then return "0" end
  if rounded(value, ROUND_DIGITS) ~= rounded(value, 12) then
    local shared_digits = math.ceil(math.log(math.abs(value / span), 10))
    value = rounded(value, math.min(LEAST_DIGITS + math.max(shared_digits, 0), 12))
  end
  return (("%.12g"):format(value):gsub("e%+?(%-?)0*", "e%1"))
end

---Gives round values from `low` to `high`, with at most `most` steps between them.
---@param low number
---@param high number
---@param most number
---@return number[] values
---@return number step
function ticks.between(low, high, most)
  low, high = math.min(low, high), math.max(low, high)
  local rough = (high - low) / math.max(most, 1)
  if not (rough > 1e-300 and rough < 1e300) then return {}, 1 end
  local values, step = {}, round_step(rough)
  local first = math.ceil(low / step - 1e-9)
  for index = 0, math.min(math.floor(high / step + 1e-9) - first, 1000) do
    values[#values + 1] = (first + index) * step
  end
  return values, step
end

---As `between`, but with shorter steps if it takes those to give two values, since one shows no scale.
---@param low number
---@param high number
---@param most number
---@return number[]
function ticks.readable(low, high, most)
  local values = ticks.between(low, high, most)
  for more = 2, 5 do -- five steps, rounded up by at most 2.5 times, still leave two
    if #values < 2 and more > most then values = ticks.between(low, high, more) end
  end
  return values
end

---Widens a range of data to round ends. An empty or level range gets some room.
---@param low number
---@param high number
---@return [number, number]
function ticks.enclose(low, high)
  if low > high then return { 0, 1 } end
  if high - low <= 1e-12 * math.abs(high) then
    local room = math.max(1, math.abs(high) / 10)
    low, high = low - room, high + room
  end
  local _, step = ticks.between(low, high, 10)
  return { math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step }
end

---Widens a range of data above 0 to whole powers of ten. An empty range gets one decade.
---@param low number
---@param high number
---@return [number, number]
function ticks.enclose_powers(low, high)
  if low > high then return { 1, 10 } end
  local bottom = math.floor(math.log(low, 10))
  return { 10 ^ bottom, 10 ^ math.max(bottom + 1, math.ceil(math.log(high, 10))) }
end

return ticks
