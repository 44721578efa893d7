---@meta
-- Fields as source code.

---@alias nb.Language "c"|"lua"|"js"|"csharp"|"gdscript"|"glsl"|"hlsl"|"wgsl"|"godot"|"shadertoy"

---@class nb.CodeOptions
---@field language? nb.Language Default "c".
---@field name? string Of the function, and the start of every other name. Default "field".
---@field title? string For the first line of the header.

---@class nb.Field
local Field = {}

---Gives the field as the text of a source file that needs nothing else: its value, its gradient and its range.
---@param options? nb.CodeOptions
---@return string
function Field:code(options) end

---Writes the field as source code, in the language of the file's extension and named after the file.
---@param path string Such as "terrain.h", under the folder of --out.
---@param options? nb.SaveOptions
---@return nb.Saved
function Field:save(path, options) end

---@class nb.ColorField
local ColorField = {}

---Gives the colour field as the text of a source file that needs nothing else.
---@param options? nb.CodeOptions
---@return string
function ColorField:code(options) end
