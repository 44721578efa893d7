return {
  version = 1,
  title = "Calm",
  about = "Every kind of value.",
  order = 2,
  time = 1.5,
  values = {
    camera_turn = 20,
    flat = true,
    ink = "#ff8800",
    octaves = 5,
    ramp = "inferno",
    ["sea-level"] = 0.125,
    seed = "island",
  },
}
