-- A high sea leaves only the hilltops dry.
return {
  version = 1,
  title = "Islands",
  order = 3,
  values = { seed = 12, scale = 4, height = 0.6, water_level = 0.07, palette = "tropical", stone = "lapis" },
}
