-- Reads a script that was saved as UTF-16, as Windows PowerShell does. Lua runs only UTF-8.

local ORDERS = { ["\xff\xfe"] = "<I2", ["\xfe\xff"] = ">I2" }

---Any other bytes come back as they are.
---@param bytes string
---@return string
return function(bytes)
  local format = #bytes % 2 == 0 and ORDERS[bytes:sub(1, 2)]
  if not format then return bytes end
  local characters, at = {}, 3
  while at < #bytes do
    local code = format:unpack(bytes, at)
    local low = code >> 10 == 0x36 and at + 2 < #bytes and format:unpack(bytes, at + 2)
    if low and low >> 10 == 0x37 then
      code, at = 0x10000 + ((code & 0x3ff) << 10 | low & 0x3ff), at + 2
    end
    characters[#characters + 1], at = utf8.char(code), at + 2
  end
  return table.concat(characters)
end
