-- Bytes as letters, digits, "-" and "_": the base64url of RFC 4648, with no padding.

local base64 = {}

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
local LETTERS, WORTH = {}, {}
for value = 0, 63 do
  LETTERS[value], WORTH[ALPHABET:byte(value + 1)] = ALPHABET:sub(value + 1, value + 1), value
end

---@param bytes string
---@return string
function base64.encode(bytes)
  return (
    bytes:gsub("..?.?", function(group)
      local bits = string.unpack(">I3", group .. "\0\0")
      local four = LETTERS[bits >> 18]
        .. LETTERS[bits >> 12 & 63]
        .. LETTERS[bits >> 6 & 63]
        .. LETTERS[bits & 63]
      return four:sub(1, #group + 1)
    end)
  )
end

---@param text string It must hold no other characters.
---@return string
function base64.decode(text)
  return (
    text:gsub("..?.?.?", function(group)
      local a, b, c, d = (group .. "AAA"):byte(1, 4)
      return string.pack(">I3", WORTH[a] << 18 | WORTH[b] << 12 | WORTH[c] << 6 | WORTH[d]):sub(1, #group - 1)
    end)
  )
end

return base64
