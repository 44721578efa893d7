local function fade(expression)
  return "return function(t) return " .. expression .. " end"
end

return {
  fade = {
    right = {
      fade "6 * t^5 - 15 * t^4 + 10 * t^3",
      fade "10*t*t*t - 15*t*t*t*t + 6*t*t*t*t*t",
      "function fade(t)\n  local u = 1 - t\n  return t^5 + 5 * t^4 * u + 10 * t^3 * u^2\nend\nreturn fade",
      fade "math.min(1, math.max(0, t^3 * (6 * t^2 - 15 * t + 10)))",
    },
    wrong = {
      { fade "3 * t^2 - 2 * t^3", "fade(0.25) gives 0.15625, but it should give 0.103516." },
      { fade "6 * t^5 + 15 * t^4 - 10 * t^3", "fade(1) gives 11, but it should give 1." },
      { fade "(6 * t)^5 - (15 * t)^4 + (10 * t)^3", "fade(1) gives -41849" },
      { fade "6t^5", "on line 1" },
      {
        fade "({ [0] = 0, 1, [0.5] = 0.5, [0.25] = 0.103515625, [0.75] = 0.896484375 })[t] or t",
        "fade(0.1)",
      },
      { "return function(t)\n  local y = t^3\nend", "Is a `return` missing?" },
      {
        'local nb = require "noisebox"\n' .. fade 'nb.noise.fade("quintic", t)',
        "on line 2, while working out fade(0): noise.fade would do this exercise for you",
      },
    },
  },
}
