-- A high sea leaves only the hilltops dry.
return {
  version = 1,
  title = "Islands",
  order = 3,
  values = {
    seed = 21,
    scale = 3.2,
    height = 0.55,
    water_level = 0.08,
    palette = "tropical",
    stone = "lapis",
  },
}
