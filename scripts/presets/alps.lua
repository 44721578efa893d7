-- Sharp ridges and snowfields, from octaves folded at zero.
return {
  version = 1,
  title = "Alps",
  order = 2,
  values = {
    seed = 13,
    shape = "ridged",
    scale = 1.7,
    octaves = 7,
    persistence = 0.46,
    height = 0.62,
    water_level = -0.13,
    palette = "alpine",
    stone = "verde",
  },
}
