-- Billows, with the sea running through their creases.
return {
  version = 1,
  title = "Ice floes",
  order = 7,
  values = {
    seed = 34,
    shape = "billowy",
    scale = 3.4,
    octaves = 5,
    persistence = 0.4,
    terraces = 0.16,
    height = 0.3,
    water_level = 0.03,
    palette = "arctic",
    bands = 8,
    turbulence = 3,
  },
}
