local answer = require "support.answer"

local blend = answer(
  "a, b, t",
  [[
    local function light(v) return v > 0.04045 and ((v + 0.055) / 1.055) ^ 2.4 or v / 12.92 end
    local function screen(v) return v > 0.0031308 and 1.055 * v ^ (1 / 2.4) - 0.055 or 12.92 * v end]]
)

return {
  blend = {
    right = {
      blend "return screen(nb.lerp(light(a), light(b), t))",
      blend [[
        local mixed = (1 - t) * light(a) + t * light(b)
        if mixed <= 0.04045 / 12.92 then return mixed * 12.92 end
        return math.exp(math.log(mixed) / 2.4) * 1.055 - 0.055]],
    },
    wrong = {
      {
        blend "return nb.lerp(light(a), light(b), t)",
        "blend(0, 1, 0.5) gives 0.5, but it should give 0.735357.",
      },
      {
        blend "return nb.lerp(a ^ 2.2, b ^ 2.2, t) ^ (1 / 2.2)",
        "blend(0, 1, 0.5) gives 0.72974, but it should give 0.735357.",
      },
      { blend "return screen(nb.lerp(a, b, t))", "blend(0, 0.5, 1) gives 0.735357, but it should give 0.5." },
      {
        blend "return 1.055 * nb.lerp(light(a), light(b), t) ^ (1 / 2.4) - 0.055",
        "gives -0.055, but it should give 0.",
      },
    },
  },
}
