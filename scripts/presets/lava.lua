-- A high persistence makes rough ground, and the water is molten.
return {
  version = 1,
  title = "Lava field",
  order = 8,
  values = { seed = 31, scale = 2.4, persistence = 0.6, height = 0.9, water_level = -0.08, palette = "volcanic", stone = "nero" },
}
