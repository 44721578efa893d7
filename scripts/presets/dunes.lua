-- Two ridged octaves make crests of sand.
return {
  version = 1,
  title = "Dunes",
  order = 5,
  values = {
    seed = 5,
    shape = "ridged",
    scale = 3.5,
    octaves = 2,
    persistence = 0.25,
    height = 0.24,
    water_level = -0.5,
    palette = "desert",
    stone = "onyx",
    bands = 7,
    turbulence = 0.8,
  },
}
