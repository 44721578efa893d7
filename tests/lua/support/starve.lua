-- Run by c/test_allocation_failure: calls every public function again and again, with a later allocation failing.
local attempt = ...
local calls = require "calls"
local nb = require "noisebox"

-- Past these, a function is only repeating itself.
local MOST = { c = 150, lua = 12 }
local TRIES = 40

local function accepted_seed(described)
  for seed = 1, TRIES do
    local callee, arguments = calls.make(described, nb.random(seed))
    if pcall(callee, table.unpack(arguments, 1, arguments.n)) then return seed end
  end
end

local failures, reached = 0, 0
for _, described in ipairs(calls.functions) do
  local seed = accepted_seed(described)
  reached = reached + (seed and 1 or 0)
  for heap, most in pairs(seed and MOST or {}) do
    for count = 0, most do
      local callee, arguments = calls.make(described, nb.random(seed))
      if not attempt(heap, count, callee, table.unpack(arguments, 1, arguments.n)) then break end
      failures = failures + 1
    end
  end
  if seed then assert(accepted_seed(described) == seed, described.name .. " no longer works") end
end

-- Made-up calls never draw on an image and then plot it.
local function plot()
  local image = nb.image.new(400, 2, { lines = true })
  image:line(0, 1, 400, 1)
  image:circle(9, 1, 4, { fill = "red" })
  image:text("a", 0, 1, { anchor = "baseline" })
  require("noisebox.native").support.plot_lines(image:copy(), { scale = 1, hatch = 1, pens = { "red" } })
end

-- Nor do they put inputs into a noise.
local function tune()
  local support, share = require("noisebox.native").support, nb.input.number("share", 0.5)
  local seed = nb.seed(nb.input.seed("seed", 1) + 1, "a")
  local field =
    nb.noise.fbm { seed = seed, basis = "cellular", octaves = 2, jitter = share, persistence = share }
  support.steps({ field }, 1)
  support.open_range(field)
end

-- Nor do they light a chunk, or load what they saved.
local function chunk()
  nb.mesh.surface(nb.field.y - 0.4, { size = 3, closed = false, occlusion = true, color = "red" })
end
local texture = nb.field.z:cubemap({ size = 2 }):save("starved.ktx2", { float = true }).paths[1]
local function load_texture()
  nb.volume.load(texture)
end

for _, work in ipairs { plot, tune, chunk, load_texture } do
  work()
  for count = 0, MOST.c do
    if not attempt("c", count, work) then break end
    failures = failures + 1
  end
end
return failures, reached / #calls.functions
