local answer = require "support.answer"

local morph = answer("a, b, t")

return {
  morph = {
    right = {
      morph "return math.sqrt(1 - t) * a + math.sqrt(t) * b",
      morph "return nb.lerp(a, b, t) / math.sqrt((1 - t)^2 + t^2)",
      morph "return a * math.cos(math.rad(90 * t)) + b * math.sin(math.rad(90 * t))",
      morph "return a * math.sqrt(1 - t * t) + b * t",
    },
    wrong = {
      {
        morph "return math.cos(t) * a + math.sin(t) * b",
        "morph(0.25, 0.5, 1) gives 0.555811, but it should give 0.5.",
      },
      {
        morph "return math.sin(t * math.pi / 2) * a + math.cos(t * math.pi / 2) * b",
        "morph(0.25, 0.5, 0) gives 0.5, but it should give 0.25.",
      },
      {
        morph "return nb.lerp(a, b, t * t * (3 - 2 * t))",
        "At t = 0.5 your weights are 0.5 and 0.5, which keep 0.707107 of the deviation. It should be 1.",
      },
      { morph "return t < 0.5 and a or b", "At t = 0.5 the weight of `a` jumps from 1 to 0." },
    },
  },
}
