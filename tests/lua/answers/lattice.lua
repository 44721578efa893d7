local answer = require "support.answer"

local land = answer(
  "x, y",
  [[
    local n = noise.perlin { seed = 7 }
    local other = noise.perlin { seed = 8 }]]
)

return {
  land = {
    right = {
      land "return n(x, y) + n(2 * x + 0.5, 2 * y + 0.5) / 2",
      land "return n(x, y) + 0.5 * other(2 * (x + 0.2), 2 * y)",
      land "return n(x, y) + n(1.9 * x, 1.9 * y) / 2",
      land "return n(x, y) + n(1.6 * x - 1.2 * y, 1.2 * x + 1.6 * y) / 2",
    },
    wrong = {
      {
        land "return n(x, y) + other(2 * x, 2 * y) / 2",
        "land(1, 2) gives 0, land(2, 2) gives 0, and the other lattice points hardly differ.",
      },
      {
        land "return n(x, y) + n(2 * x + 17, 2 * y + 31) / 2",
        "land(1, 2) gives 0, land(2, 2) gives 0, and the other lattice points hardly differ.",
      },
      {
        land "return n(x, y) + n(2 * (x + 0.5), 2 * (y + 0.5)) / 2",
        "land(1, 2) gives 0, land(2, 2) gives 0, and the other lattice points hardly differ.",
      },
      {
        land "return n(x, y) + n(2 * x, 2 * y) / 2 + 0.1",
        "land(1, 2) gives 0.1, land(2, 2) gives 0.1, and the other lattice points hardly differ.",
      },
      {
        land "return n(x, y) + n(x + 0.5, y + 0.5) / 2",
        "land(0.3, 0.4) is the first octave plus -0.109781. Over the whole land, what you add is too",
      },
      {
        land "return n(x, y) + n(2 * x + 0.5, 2 * y + 0.5)",
        "land(0.3, 0.4) is the first octave plus 0.329588. Over the whole land, what you add is too tall.",
      },
      {
        land "return n(x + 0.3, y + 0.3) + n(2 * x + 0.6, 2 * y + 0.6) / 2",
        "land(0.3, 0.4) is the first octave plus -0.203802. Over the whole land, what you add is too",
      },
    },
  },
}
