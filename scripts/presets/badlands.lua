-- Terraces cut the sum into mesas.
return {
  version = 1,
  title = "Badlands",
  order = 6,
  values = { seed = 14, scale = 2.6, persistence = 0.48, terraces = 0.12, height = 0.7, water_level = -0.2, palette = "canyon", stone = "rosso" },
}
