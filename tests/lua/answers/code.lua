local answer = require "support.answer"

local scramble = answer("bits", "local A, B, WORD = 0x2C1B3C6D, 0x297A2D39, 0xFFFFFFFF")

return {
  scramble = {
    right = {
      scramble "bits = bits * A % (1 << 32); bits = (bits ~ bits >> 15) * B % (1 << 32); return bits ~ bits >> 16",
      scramble "bits = bits * A; bits = (bits ~ (bits & WORD) >> 15) * B; return (bits ~ (bits & WORD) >> 16) & WORD",
    },
    wrong = {
      {
        scramble "bits = bits * A; bits = (bits ~ bits >> 15) * B; return (bits ~ bits >> 16) & WORD",
        "scramble(1) gives 1727028824, but it should give 152788568.",
      },
      {
        scramble "bits = bits * A & WORD; bits = (bits ~ bits >> 15) * B; return bits ~ bits >> 16",
        "scramble(1) gives 514932968103370328, but",
      },
      {
        scramble "bits = bits * A & WORD; bits = (bits ~ bits >> 16) * B & WORD; return bits ~ bits >> 15",
        "scramble(1) gives 1378339848, but it should give 152788568.",
      },
    },
  },
}
