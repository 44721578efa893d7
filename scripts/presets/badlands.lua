-- Terraces cut the sum into mesas.
return {
  version = 1,
  title = "Badlands",
  order = 6,
  values = {
    seed = 43,
    scale = 2,
    persistence = 0.46,
    terraces = 0.14,
    height = 0.6,
    water_level = -0.2,
    palette = "canyon",
    stone = "rosso",
  },
}
