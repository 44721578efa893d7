local answer = require "support.answer"

local sway = answer("time", "local state = {}")

return {
  sway = {
    right = {
      sway "return 30 * (2 * noise.noise1(time / 2) - 1)",
      sway "return 20 * math.sin(time) + 9 * math.sin(2.3 * time)",
      sway "return 42 * noise.perlin { seed = 2 }(time, 0.5)",
      sway "return nb.remap(noise.noise1(time * 1.3, 9), 0, 1, -25, 25)",
    },
    wrong = {
      {
        sway "return 60 * nb.random(1)() - 30",
        "From sway(0) to sway(60) it only goes from 7.62444 to 7.62444. It should pass both -10 and 10.",
      },
      {
        sway "return noise.noise1(time)",
        "From sway(0) to sway(60) it only goes from 0.0174433 to 0.988402. It should pass both -10 and",
      },
      {
        sway "return 60 * noise.noise1(time)",
        "sway(0.0166667) gives 49.1234, which is not between -30 and 30.",
      },
      {
        sway "return 60 * noise.noise1(60 * time) - 30",
        "sway(0.0333333) is 41.7255 degrees from the frame before. The most is 2.",
      },
      {
        sway "return 30 * math.sin(time)",
        "From sway(0) to sway(60), no swing is larger than another. Wind is less regular.",
      },
      {
        sway [[
          state.angle = math.max(-30, math.min(30, (state.angle or 0) + math.random() * 3 - 1.5))
          return state.angle]],
        "sway(1) gave two angles. It must depend on the time alone.",
      },
    },
  },
}
