-- The format of links, and what is read from a script's text to fill one.
local nb = require "noisebox"
local app = require "support.app_on_disk" { files = {}, writes = 0, time = 0 }
local base64, code, link = app "app.sharing.base64", app "app.sharing.code", app "app.sharing.link"

local SITE = "https://example.org/noise/"
local FILES = {
  { name = "hills.lua", text = "return require 'lib.a' -- é\r\n" },
  { name = "lib/a.lua", text = "\0\255" },
}
local VALUES = { seed = math.maxinteger, level = 0.1, water = false, label = 'a "b"\n<c>' }
local WHOLE = link.make(SITE, { files = FILES, values = VALUES, step = 3, time = 1.5, edit = true })

nb.check("base64url and SHA-256 give the vectors of their standards", function(t)
  for plain, encoded in pairs { [""] = "", f = "Zg", fo = "Zm8", foobar = "Zm9vYmFy", ["\251\255"] = "-_8" } do
    t.equal({ base64.encode(plain), (base64.decode(encoded)) }, { encoded, plain })
  end
  local sha256 = app "app.sharing.sha256"
  t.equal(sha256 "abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
  t.equal(
    sha256 "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
    "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"
  )
end)

nb.check("a link gives back exactly what it was made from", function(t)
  local found = link.read(WHOLE)
  t.equal({ found.files, found.values, found.step, found.time, found.edit }, { FILES, VALUES, 3, 1.5, true })
  t.equal(found.is_mended, false)
  t.equal(link.make(SITE, { open = "a b", step = 2, values = {} }), SITE .. "?open=a%20b&step=2")
  found = link.read(link.make(SITE, { open = "a b", step = 2, values = { seed = 8 } }))
  t.equal({ found.open, found.step, found.values }, { "a b", 2, { seed = 8 } })
  t.equal(link.read(SITE .. "?open=perlin&step=2).").step, 2)
  t.equal(link.read(SITE .. "?open=perlin.#_=_").open, "perlin")
end)

nb.check("a link that is cut anywhere, or has any one character changed, is refused", function(t)
  local mark = WHOLE:find "#"
  for at = mark - 1, #WHOLE - 1 do
    t.equal({ select(2, link.read(WHOLE:sub(1, at))):match "^Its end is missing" }, { "Its end is missing" })
  end
  for at = mark + 1, #WHOLE do
    for _, other in ipairs { "", "7", "a", "-", ".", "!" } do
      local changed = WHOLE:sub(1, at - 1) .. other .. WHOLE:sub(at + 1)
      t.equal(link.read(changed) and changed or WHOLE, WHOLE)
    end
  end
end)

nb.check("what a mail program adds is left out", function(t)
  local head, tail = WHOLE:sub(1, 70), WHOLE:sub(71)
  for _, text in ipairs {
    WHOLE .. ").",
    WHOLE .. "%3E",
    head .. "\r\n> " .. tail,
    head .. "%20" .. tail,
    head .. "=\n" .. tail,
  } do
    local found = link.read(text)
    t.equal({ found.files, found.is_mended }, { FILES, true })
  end
  t.equal(link.read((WHOLE:gsub("#", "%%23"))).files, FILES)
end)

nb.check("the limits hold in making and in reading", function(t)
  local function problem(text)
    return select(2, link.make(SITE, { files = { { name = "a.lua", text = text } } })) or "none"
  end
  t.equal(problem((" "):rep(link.LARGEST - 100)), "none")
  t.equal(problem((" "):rep(link.LARGEST)):match "512 KiB", "512 KiB")
  local noise = {}
  for i = 1, 25000 do
    noise[i] = string.pack("i8", math.random(0))
  end
  t.equal(problem(table.concat(noise)):match "250,000 characters", "250,000 characters")
  t.equal(select(2, link.read(SITE .. "#v1." .. ("A"):rep(300000))):match "250,000", "250,000")
end)

nb.check("a sketch's name is made plain, and a module's must be", function(t)
  for given, plain in pairs {
    ["../../a.lua"] = "a.lua",
    ["<b>.lua"] = "b_.lua",
    [".lua"] = "lua.lua",
    ["nul.lua"] = "sketch.lua",
  } do
    t.equal(link.read(link.make(SITE, { files = { { name = given, text = "" } } })).files[1].name, plain)
  end
  for _, name in ipairs { "../a.lua", "/a.lua", "a//b.lua", "a.png", "HILLS.lua", "c:\\a.lua" } do
    t.equal(
      link.read(link.make(SITE, { files = { FILES[1], { name = name, text = "" } } })) and name or "refused",
      "refused"
    )
  end
end)

nb.check("the modules are those that the code requires, and they can be moved to a folder", function(t)
  local disk = { ["a.lua"] = 'require("b.c") require "a"', ["b/c/init.lua"] = "", ["secret.lua"] = "" }
  local text =
    'require "noisebox" require"a" require "math" require "gone" -- require "secret"\n--[[\nrequire "secret"]]'
  local files, missing = code.with_modules({ name = "main.lua", text = text }, function(name)
    return disk[name]
  end)
  t.equal({ #files, files[2].name, files[3].name, missing }, { 3, "a.lua", "b/c/init.lua", { "gone" } })
  t.equal(code.with_modules_in(text, files, "kept"), (text:gsub('require"a"', 'require"kept.a"')))
  t.equal(
    { code.reads_files(text), code.reads_files "require(name)", code.reads_files "nb.grid.load(x)" },
    { false, true, true }
  )
end)

nb.check("a folder of presets is written into the code", function(t)
  local text = code.with_presets('return nb.presets "presets"', require("noisebox.native").support.scripts)
  local written, loaded = load(text)(), nb.load("gallery").presets
  t.equal(#written, #loaded)
  for index, preset in ipairs(loaded) do
    t.equal({ written[index].name, written[index].values }, { preset.name, preset.values })
  end
end)

nb.check("the site's address is kept, but not over a newer noisebox's", function(t)
  local disk = { files = { ["sharing.json"] = nb.read "../stored/2/sharing.json" }, writes = 0 }
  local address = require "support.app_on_disk"(disk) "app.workbench.sharing.site_address"
  t.equal(address.read(), SITE)
  address.write(address.parse " https://example.org/a b?open=fade#x ")
  t.equal(address.read(), "https://example.org/a%20b/")
  t.equal(address.parse "javascript:alert(1)" == nil, true)
  disk.files["sharing.json"] = '{ "version": 2 }'
  t.equal({ (pcall(address.write, SITE)), disk.files["sharing.json"] }, { false, '{ "version": 2 }' })
end)
