-- The languages. Each is a table of spellings in a file of its name, which is loaded when it is first wanted.
local languages = {}

---The first extension is the usual one.
---@type { name: string, title: string, extensions: string[] }[]
languages.ALL = {
  { name = "c", title = "C", extensions = { "h" } },
  { name = "lua", title = "Lua", extensions = { "lua" } },
  { name = "js", title = "JavaScript", extensions = { "js", "mjs" } },
  { name = "csharp", title = "C#", extensions = { "cs" } },
  { name = "gdscript", title = "GDScript", extensions = { "gd" } },
  { name = "glsl", title = "GLSL", extensions = { "glsl" } },
  { name = "hlsl", title = "HLSL", extensions = { "hlsl" } },
  { name = "wgsl", title = "WGSL", extensions = { "wgsl" } },
  { name = "godot", title = "Godot shader", extensions = { "gdshaderinc" } },
  { name = "shadertoy", title = "Shadertoy page", extensions = { "shadertoy" } },
}

---@type string[]
languages.NAMES = {}
local by_extension = {}
for i, language in ipairs(languages.ALL) do
  languages.NAMES[i] = language.name
  for _, extension in ipairs(language.extensions) do
    by_extension[extension] = language.name
  end
end

---@param extension string
---@return string name
function languages.of_extension(extension)
  return by_extension[extension]
end

---@param name string
---@return code.Language
function languages.load(name)
  return (require("noisebox.code.languages." .. name))
end

return languages
