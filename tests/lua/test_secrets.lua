-- The secret parts of a figure wait for the learner's guess, and measured figures are written for a newcomer.
local Figures = require "noisebox.check.figures"
local Player = require "noisebox.sketch.player"
local check = require "noisebox.check"
local nb = require "noisebox"

local X, Y = nb.field.x, nb.field.y

local function picture(figure, is_revealed)
  local player = Player.new(nb.sketch {
    figure = function()
      return figure
    end,
  })
  player.keeps_secrets = not is_revealed
  return player:picture { 240, 200 }
end

-- Each makes a figure in which only the secret part depends on a field.
local HIDING = {
  card = function(field)
    return { map = field, secret = true }
  end,
  list = function(field)
    return { { map = X }, { { map = field }, { map = X }, secret = "A cover's title" } }
  end,
  title = function(field)
    return { map = X, title = "Plain", secret = { title = tostring(field(1, 2)) } }
  end,
  drawing = function(field)
    local function draw(map)
      map:dots { field(1, 2), 2 }
    end
    return { map = X, secret = { draw = draw } }
  end,
  ["compared picture"] = function(field)
    return { { map = X, curve = X }, { map = field, curve = field:at(X, 3), secret = true }, compare = {} }
  end,
  ["every compared picture"] = function(field)
    return { { map = field, values = field:sample { size = 8 }, secret = true }, compare = {} }
  end,
  ["chart of a comparison"] = function(field)
    return { { map = X, curve = field:at(X, 3) }, compare = { secret = true } }
  end,
}

for name, hiding in pairs(HIDING) do
  nb.check("a secret " .. name .. " leaves no trace until it is revealed", function(t)
    t.equal(picture(hiding(X), false), picture(hiding(Y), false))
    t.ok(picture(hiding(X), true):difference(picture(hiding(Y), true)) > 0)
  end)
end

nb.check("a revealed figure looks as if it had no secret", function(t)
  t.equal(picture({ map = X, title = "A", secret = true }, true), picture({ map = X, title = "A" }, true))
  t.equal(picture({ map = X, title = "A", secret = { title = "B" } }, true), picture { map = X, title = "B" })
  t.equal(picture { map = X, secret = false }, picture { map = X })
end)

nb.check("a mistake in a secret card is reported before the guess", function(t)
  t.fails(function()
    picture { map = X, rnage = { 0, 1 }, secret = true }
  end, "range")
  t.fails(function()
    picture { map = X, secret = 1 }
  end, "secret")
end)

nb.check("a figure is called rounding only if its check holds it to 0, or it is far too small", function(t)
  local result = check.survey(function(inner)
    inner.near(-9.3e-8, 0, 1e-5, "rounding")
    inner.near(6e-8, 0, 1e-5, "rounding")
    inner.measure("tiny", 3e-16)
    inner.measure("small", 1.2e-7)
    inner.near(3e-5, 0, 0.05, "chance")
    inner.near(9.3e-8, 0, 1e-12, "failed")
    inner.near(0, 0, 1e-12, "exact")
    inner.near(0 / 0, 0, 1e-12, "not a number")
  end)
  local decimals = {}
  for _, figure in ipairs(result.figures) do
    decimals[figure.label] = figure.zero_to
  end
  t.equal(decimals, { rounding = 6, tiny = 15 })
  t.equal(result.figures[2].text, "3e-16")
end)

nb.check("figures are written without exponents", function(t)
  for text, plain in pairs {
    ["1.19209e-07"] = "0.00000012",
    ["0 ± 1e-12"] = "0 ± 0.000000000001",
    ["-0.707107 to 0.707107"] = "-0.7071 to 0.7071",
    ["≥ 1.23457e+06"] = "≥ 1234570",
    ["99.99999"] = "100",
    ["1200"] = "1200",
    ["1e-300"] = "1e-300",
    ["-inf to NaN"] = "-inf to NaN",
  } do
    t.equal(Figures.in_decimals(text, 4), plain)
  end
end)
