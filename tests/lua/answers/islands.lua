local answer = require "support.answer"

local sea_level = answer("heights, share")

return {
  sea_level = {
    right = {
      sea_level [[
        table.sort(heights)
        return heights[math.floor(share * (#heights - 1) + 0.5) + 1] ]],
      sea_level [[
        table.sort(heights)
        return heights[math.max(1, math.floor(share * #heights))] ]],
      sea_level [[
        local low, high = -1e6, 1e6
        for _ = 1, 80 do
          local middle, under = (low + high) / 2, 0
          for _, height in ipairs(heights) do under = under + (height <= middle and 1 or 0) end
          if under < share * #heights then low = middle else high = middle end
        end
        return high]],
    },
    wrong = {
      {
        sea_level "return heights[math.max(1, math.ceil(share * #heights))]",
        "-98, -35, -85}, 0.9) gives -85, which floods 1 of those 5 heights. It should flood about 4.5.",
      },
      {
        sea_level [[
          table.sort(heights)
          return nb.lerp(heights[1], heights[#heights], share)]],
        "46, 844, 808}, 0.3) gives 183.2, which floods 3 of those 5 heights. It should flood about 1.5.",
      },
      {
        sea_level [[
          table.sort(heights)
          return heights[share * #heights] ]],
        "-100, 46, 844, 808}, 0.3) gives nothing. The list has only the items 1, 2 and so on to 5.",
      },
      {
        sea_level [[
          table.sort(heights)
          return heights[math.floor(share * #heights)] ]],
        "610, 45, -22, 223, -59, …}, 0) gives nothing. The list has only the items 1, 2 and so on to 25.",
      },
      {
        sea_level [[
          table.sort(heights)
          return heights[#heights // 2] ]],
        "-98, -35, -85}, 0.9) gives -85, which floods 1 of those 5 heights. It should flood about 4.5.",
      },
    },
  },
}
