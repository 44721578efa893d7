-- Sharp ridges and snowfields, from octaves folded at zero.
return {
  version = 1,
  title = "Alps",
  order = 2,
  values = { seed = 21, shape = "ridged", scale = 2.2, octaves = 7, persistence = 0.45, height = 0.85, water_level = -0.24, palette = "alpine", stone = "verde" },
}
