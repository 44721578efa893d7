-- The languages. Each is a table of spellings in a file of its name, which is loaded when it is first wanted.

---How an operation is written: `$1` is its first operand, and `@name` one of the language's `support`. A plain string
---is a call, or something else that needs no brackets. Otherwise `level` says how tightly it binds, and each later
---item how tightly that operand must. With `chains`, a first operand of the same operation needs none.
---@alias code.Spelling string|{ [1]: string, [integer]: integer, level: integer, chains: boolean? }

---A call of a function with outs, or with no result.
---@class code.Reception
---@field callee code.Function
---@field name string The callee's.
---@field arguments string[]
---@field result? code.Expression The variable for it, if that is used.
---@field outs code.Expression[]
---@field together string A name for the outs as one.

---@class code.Language
---@field name string
---@field has_floats? boolean Its reals have 32 bits. It is a shader's, and so has vectors, uniforms in place of
---settings, and an origin of whole numbers beside the coordinates. Its own sine and the like are always used.
---@field digits? integer Its compiler keeps only so many of a real constant.
---@field is_ascii? boolean Even its comments must be.
---@field spreads_scalars? boolean Its operations on bits, and its min and max, do not take a vector and a scalar.
---@field has_int_indices? boolean Its tables cannot be read by a uint.
---@field has_rough_sine? boolean Its own sine may lose digits for a large angle.
---@field vectorizes? boolean Its fill works on tiles, in loops that a compiler can vectorize.
---@field indent string
---@field comment string
---@field continuation? string Ends a line that goes on in the next.
---@field reserved table<string, true>
---@field types table<string, string>
---@field names table<"field"|"entry"|"helper"|"table"|"variable", fun(name: string, field: string): string>
---@field literal fun(value: number, kind: string): string
---@field spellings table<string, code.Spelling|fun(node: code.Expression): code.Spelling> By operation, or by type and
---operation, as "uint multiply".
---@field statements table<string, string>
---@field support? table<string, string> Functions in the language itself, for its spellings.
---@field most_locals? integer Those beyond are spelt by `statements.spilled`.
---@field declare fun(w: code.Writer, variables: code.Expression[], values: string[]): string
---@field open fun(w: code.Writer, fn: code.Function, parameters: string[]) Writes up to the first statement.
---@field give fun(w: code.Writer, fn: code.Function, result: string?, outs: string[])
---@field receive fun(w: code.Writer, call: code.Reception)
---@field table fun(w: code.Writer, array: code.Array)
---@field usage fun(w: code.Writer, file: code.File): string[] How to call it, for the header.
---@field file fun(w: code.Writer, file: code.File) Writes all that follows the header.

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
