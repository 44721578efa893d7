local answer = require "support.answer"

local function tunnel(body)
  local known = "local hill, squared = y - 1.2 + 0.5 * x * x + 0.1 * z * z, x ^ 2 + (y - 0.3) ^ 2\n"
  return answer "x, y, z"(known .. body)
end

return {
  tunnel = {
    right = {
      tunnel "return math.max(hill, 0.16 - squared)",
      tunnel "if math.sqrt(squared) < 0.4 then return 1 end return hill",
    },
    wrong = {
      { tunnel "return math.min(hill, 0.4 - math.sqrt(squared))", "should be air" },
      { tunnel "return math.max(hill, math.sqrt(squared) - 0.4)", "should be rock" },
      { tunnel "return math.max(hill, 0.4 - squared)", "should be rock" },
      { tunnel "return math.max(hill, 0.4 - math.sqrt(squared + z * z))", "should be air" },
      { tunnel "return hill < 0 and squared > 0.16", "which is not a number" },
    },
  },
}
