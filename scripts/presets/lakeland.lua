-- Lakes among green hills, under a snowy ridge: the gallery's defaults.
return {
  version = 1,
  title = "Lakeland",
  order = 1,
  values = {},
}
