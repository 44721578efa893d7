-- Bare Perlin noise, with its lattice and its zero contour.
return {
  version = 1,
  title = "One octave",
  order = 9,
  values = {
    octaves = 1,
    scale = 4,
    height = 0.27,
    water = false,
    lattice = true,
    zero_contour = true,
    color_by = "height",
    turbulence = 0.5,
  },
}
