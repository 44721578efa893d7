-- A high persistence makes rough ground, and the water is molten.
return {
  version = 1,
  title = "Lava field",
  order = 8,
  values = {
    seed = 53,
    scale = 2.4,
    persistence = 0.58,
    height = 0.7,
    water_level = -0.08,
    palette = "volcanic",
    stone = "nero",
  },
}
