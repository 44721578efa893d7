-- SHA-256, of FIPS 180-4. It names a link's code, so that no link can be made to pass for another.

local WORD = 0xffffffff

-- The standard's constants are the first bits after the point in the square and cube roots of the primes.
local FIRST_STATE, ROUND = {}, {}
for number = 2, 311 do
  local divisor = 2
  while number % divisor ~= 0 do
    divisor = divisor + 1
  end
  if divisor == number then
    ROUND[#ROUND + 1] = math.floor(number ^ (1 / 3) % 1 * 2 ^ 32)
    FIRST_STATE[#ROUND] = #ROUND <= 8 and math.floor(math.sqrt(number) % 1 * 2 ^ 32) or nil
  end
end

---A word that is written twice in 64 bits is rotated by a plain shift.
---@param state integer[]
---@param w integer[] The block's sixteen words.
local function add_block(state, w)
  for i = 17, 64 do
    local x, y = w[i - 15] * 0x100000001, w[i - 2] * 0x100000001
    w[i] = w[i - 16] + (x >> 7 ~ x >> 18 ~ x >> 35) + w[i - 7] + (y >> 17 ~ y >> 19 ~ y >> 42) & WORD
  end
  local a, b, c, d, e, f, g, h = table.unpack(state)
  for i = 1, 64 do
    local x, y = a * 0x100000001, e * 0x100000001
    local first = h + (y >> 6 ~ y >> 11 ~ y >> 25) + (e & f ~ ~e & g) + ROUND[i] + w[i]
    local second = (x >> 2 ~ x >> 13 ~ x >> 22) + (a & b ~ a & c ~ b & c)
    a, b, c, d, e, f, g, h = first + second & WORD, a, b, c, d + first & WORD, e, f, g
  end
  for i, word in ipairs { a, b, c, d, e, f, g, h } do
    state[i] = state[i] + word & WORD
  end
end

---@param bytes string
---@return string # 64 hexadecimal digits.
return function(bytes)
  local state, layout = { table.unpack(FIRST_STATE) }, ">" .. ("I4"):rep(16)
  local padded = bytes .. "\128" .. ("\0"):rep((55 - #bytes) % 64) .. string.pack(">I8", 8 * #bytes)
  for at = 1, #padded, 64 do
    add_block(state, { string.unpack(layout, padded, at) })
  end
  return ("%08x"):rep(8):format(table.unpack(state))
end
