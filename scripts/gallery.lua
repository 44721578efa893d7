-- The gallery: terrain of Perlin fBm on a plinth, and a marble vase from the same seed.
-- nb.parts.landscape makes the noise and nb.parts.exhibit dresses it; both are in noisebox/gallery.
-- The texts come first, and the sketch itself is at the end.
local nb = require "noisebox"
local parts = nb.parts

---@type nb.Experiment[]
local EXPERIMENTS = {
  {
    title = "Zero at the lattice",
    text = [[This is one octave, seen from above. The pink line joins the places where the noise is 0, and it
      **runs through every dot** of the lattice.

      Take another seed. The line moves, but never misses a dot.]],
    set = {
      view = "map",
      octaves = 1,
      scale = 4,
      height = 0.1,
      color_by = "height",
      water = false,
      lattice = true,
      zero_contour = true,
    },
    try = {
      { "Seed 7", seed = 7 },
      { "Seed 8", seed = 8 },
      { "With the lattice", lattice = true },
      { "Without", lattice = false },
    },
    controls = { "seed" },
    lesson = "lattice",
  },
  {
    title = "Smooth to rough",
    text = [[Each octave is *persistence* times as tall as the last. At 0.7 the five fine octaves add up to
      1.94 times the first, and **the detail overtakes the hills**. At 0.4 they add up to 0.66 of it.

      Switch between the two, and watch the octave graph as well.]],
    set = { view = "terrain", persistence = 0.7, camera_zoom = 1.1 },
    try = { { "Before: 0.4", persistence = 0.4 }, { "After: 0.7", persistence = 0.7 } },
    controls = { "persistence" },
    lesson = "persistence",
  },
  {
    title = "Hidden creases",
    text = [[This is one octave in plaster, under a very low sun. With the smoothstep fade, **straight creases
      cut it into squares**: they are the lattice, showing through.

      Switch to the quintic fade, and they melt away. Colouring by curvature shows why.]],
    set = {
      view = "map",
      seed = 57,
      octaves = 1,
      height = 0.07,
      fade = "smoothstep",
      quality = "high",
      palette = "plaster",
      water = false,
      grazing_light = true,
    },
    try = {
      { "Smoothstep", fade = "smoothstep" },
      { "Quintic", fade = "quintic" },
      { "Grazing light", grazing_light = true, color_by = "palette" },
      { "Curvature", grazing_light = false, color_by = "curvature" },
    },
    lesson = "fade",
  },
  {
    title = "Same statistics",
    text = [[Each seed makes a wholly new land. Now watch the histogram under it, which counts the heights:
      **its shape hardly moves**, and nor does their spread, σ.

      The seed chooses where the hills are, but not what kind of land it is.]],
    set = { view = "map", scale = 12, height = 0.2, quality = "high", animate = "jump" },
    try = {
      { "Seed 7", seed = 7, animate = "off" },
      { "Seed 8", seed = 8, animate = "off" },
      { "Keep changing", seed = 7, animate = "jump" },
    },
    controls = { "scale" },
    lesson = "statistics",
  },
}

---@type nb.SciencePart[]
local SCIENCE = {
  {
    heading = "A table of chance",
    text = [[The **Seed** shuffles the numbers 0 to 255 into a *permutation table*, $P$. Two look-ups in it give the
      lattice point $(i, j)$ a number $h$ from 0 to 15.]],
    equation = "h = P[P[i] + j] mod 16",
  },
  {
    text = [[That picks the point's *gradient* $g$, an arrow of length 1 at $(h + ½) × 22.5°$. Look-ups wrap round, so
      the noise repeats after 256 cells. **Scale** is the number of cells across the terrain, and **Lattice** draws
      them.]],
  },
  {
    heading = "Four slopes",
    text = [[Let $(x, y)$ be a place in a cell, each from 0 to 1. The corner $(c, d)$, where $c$ and $d$ are 0 or 1,
      offers a plane that is 0 at that corner and rises along its gradient.]],
    equation = "n_{cd} = g_{cd} · (x - c, y - d)",
  },
  {
    heading = "The blend",
    text = "The noise $n$ blends the four: along $x$ on two sides of the cell, and then along $y$ between those.",
    equation = {
      "mix(A, B, t) = A + t (B - A)",
      "n_0 = mix(n_{00}, n_{10}, f(x))",
      "n_1 = mix(n_{01}, n_{11}, f(x))",
      "n = mix(n_0, n_1, f(y))",
    },
  },
  { text = "So $n$ is 0 at every lattice point, and never strays beyond $±√2/2$." },
  {
    heading = "The two fades",
    text = [[The **Fade** $f$ goes from 0 to 1 as $t$ does. It starts and ends level, so the slopes of neighbouring
      cells meet. Perlin first used smoothstep:]],
    equation = "f(t) = 3t^2 - 2t^3",
  },
  { text = "He later changed it to the quintic:", equation = "f(t) = 6t^5 - 15t^4 + 10t^3" },
  {
    heading = "Why curvature matters",
    text = [[Curvature is how fast the slope changes. Smoothstep's second derivative is 6 at one end and −6 at the
      other, so the land's curvature jumps at a lattice line. Shading follows the slope, so it turns a corner there,
      and the eye sees a crease. The quintic's second derivative is 0 at both ends, and nothing jumps.

      The linear fade, $f(t) = t$, does not even keep the slope.]],
  },
  {
    heading = "The terrain",
    text = "The value $z$ at a place $p$ adds up ever finer copies of the noise, called octaves.",
    equation = "z(p) = Σ a^k n(λ^k p) / Σ a^k",
  },
  {
    text = [[
- $k$ counts them, from 0 to one less than **Octaves**.
- $a$ is the **Persistence**: each is $a$ times as tall as the last.
- $λ$ is the **Lacunarity**: each is $λ$ times as fine.
- The land stands **Height** times $z$ tall, and is under water where $z$ is below the **Water level**.
- **Shape** and **Terraces** go further: they fold each octave, and cut steps in the sum.]],
  },
  {
    heading = "The marble",
    text = [[Level bands are pushed up and down by a sum $T$, whose absolute values put creases in the veins. The
      stone's colour follows $m$.]],
    equation = { "m = sin 2π(b v + s T)", "T = Σ a^k |n(2^k p)|" },
  },
  {
    text = [[
- $u$ runs round the vase and $v$ up it, each from 0 to 1.
- $p$ is $(4u, 4v)$. The lattice wraps round the vase, so there is no seam.
- $b$ is the number of **Bands**.
- $s$ is the **Turbulence**, the strength of the push.]],
  },
  {
    heading = "What is left out",
    text = [[
- This is a mathematical texture and no model of geology: it has no erosion, tectonics or rivers.
- The colours are rules of thumb about height and slope.
- The marble is a stock recipe, not how veins form.
- The water is flat and still.
- The skirt is only a picture of a cross-section.]],
  },
}

-- The sun is 6 degrees up, so a small change of slope is a large change of brightness.
local GRAZING = { direction = { -1, 0.14, -1 }, strength = 5, ambient = 0.02 }

local params = parts.params()
table.insert(
  params,
  nb.param.toggle(
    "grazing_light",
    false,
    { group = "Layers", help = "A very low sun, which shows the least change of slope" }
  )
)

nb.model_checks()

return nb.sketch {
  title = "Gallery",
  about = "Terrain of Perlin noise on a plinth, and a marble vase from the same seed",
  params = params,
  experiments = EXPERIMENTS,
  presets = nb.presets "presets",
  duration = 24, -- seeds, drift and turntable all come round in this time
  cameras = {
    { title = "Front", values = {} },
    { title = "Above", values = { camera_turn = -20, camera_tilt = 50, camera_zoom = 0.9 } },
    { title = "Horizon", values = { camera_turn = -8, camera_tilt = -19 } },
    { title = "Left", values = { camera_turn = -62, camera_tilt = -4, camera_zoom = 0.82 } },
    { title = "Behind", values = { camera_turn = 170, camera_zoom = 0.88 } },
  },

  build = function(p)
    local model, fade = parts.landscape(p, { light = p.grazing_light and GRAZING or nil }), p.fade
    model.workbench.science = SCIENCE
    model.workbench.checks = function()
      local function noise(seed)
        return nb.noise.perlin { seed = seed, fade = fade }
      end
      return nb.model_checks.list { noise = noise, fade = fade }
    end
    return model
  end,

  exports = {
    heights = function(model, p)
      return parts.heights(p, model)
    end,
    mesh = function(model, p)
      local range = { -model.reach, model.reach }
      local options =
        { height = p.height, range = range, level = p.water_level, palette = p.palette, solid = true }
      return parts.terrain(model.grid, options).mesh
    end,
    marble = function(model, p)
      return parts.exhibit(p, model, "marble")
    end,
    scene = function(model, p)
      return parts.exhibit(p, model, "gallery")
    end,
  },
}
