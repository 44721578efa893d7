-- The model checks pass on sound noise, and each goes red on the fault that it is there to find.
local check = require "noisebox.check"
local nb = require "noisebox"
local noise, x = nb.noise, nb.field.x

-- The numbers of the checks that fail, such as "13".
local function failing(t, settings, only)
  local numbers = ""
  for index, case in ipairs(nb.model_checks.list(settings)) do
    local result = (not only or index == only) and check.run(case.body) or { ok = true }
    t.ok(not result.errored or error(result.message))
    if not result.ok then numbers = numbers .. index end
  end
  return numbers
end

local function spoilt(spoil, fade)
  return {
    noise = function(seed)
      return spoil(noise.perlin { seed = seed, fade = fade })
    end,
  }
end

local function smoothstep(s)
  return s * s * (3 - 2 * s)
end

local function own_perlin(whole_part)
  return function(seed)
    local function ramp(i, j, dx, dy)
      local angle = 2 * math.pi * nb.hash(seed, i, j)
      return math.cos(angle) * dx + math.sin(angle) * dy
    end
    return function(px, py)
      local i, j = whole_part(px), whole_part(py)
      local dx, dy = px - i, py - j
      local u, v = smoothstep(dx), smoothstep(dy)
      local near = (1 - u) * ramp(i, j, dx, dy) + u * ramp(i + 1, j, dx - 1, dy)
      local far = (1 - u) * ramp(i, j + 1, dx, dy - 1) + u * ramp(i + 1, j + 1, dx - 1, dy - 1)
      return (1 - v) * near + v * far
    end
  end
end

nb.check("sound noises pass", function(t)
  t.equal(failing(t, { fade = "smoothstep" }), "")
  t.equal(failing(t, { fade = "linear" }, 3), "")
  t.equal(failing(t, { noise = own_perlin(math.floor), fade = smoothstep }), "")
end)

nb.check("each fault turns its own check red", function(t)
  t.equal(
    failing(
      t,
      spoilt(function(n)
        return n + 1e-9
      end)
    ),
    "1"
  )
  t.equal(
    failing(
      t,
      spoilt(function(n)
        return n * 0.5
      end)
    ),
    "2"
  )
  t.equal(
    failing(
      t,
      spoilt(function(n)
        return n * 2
      end)
    ),
    "24"
  )
  t.equal(
    failing(
      t,
      spoilt(function(n)
        return n
      end, "linear")
    ),
    "3"
  )
end)

nb.check("jumps are found, on lattice lines and between them", function(t)
  t.equal(
    failing(
      t,
      spoilt(function(n)
        return n + 1e-5 * (x % 1)
      end),
      3
    ),
    "3"
  )
  t.equal(
    failing(
      t,
      spoilt(function(n)
        return (n * 50):floor() / 50
      end),
      3
    ),
    "3"
  )
  t.equal(
    failing(t, { noise = own_perlin(function(s)
      return (math.modf(s))
    end) }, 3),
    "3"
  )
end)

nb.check("a noise must be as smooth as the fade that it claims", function(t)
  t.equal(failing(t, { noise = own_perlin(math.floor), fade = "quintic" }, 3), "3")
  t.equal(
    failing(t, {
      noise = own_perlin(math.floor),
      fade = function(s)
        return s
      end,
    }, 3),
    "3"
  )
end)

nb.check("mistakes in the call are named", function(t)
  t.fails(function()
    nb.model_checks.list { fade = "cubic" }
  end, "fade cannot be 'cubic'")
  t.fails(function()
    nb.model_checks.list { fade = smoothstep }
  end, "needs the noise")
  local result = check.run(nb.model_checks.list({
    noise = function()
      return 3
    end,
  })[1].body)
  t.ok(result.message:find("what noise(seed) returns must be a field or a function", 1, true) ~= nil)
end)
