-- What can be told of a script's needs from its text: the modules that it requires, and the files that it names.

local lexer = require "noisebox.text.lexer"
local paths = require "noisebox.core.paths"
local presets = require "noisebox.sketch.presets"
local support = require("noisebox.native").support
local tables = require "noisebox.core.tables"

local code = {}

local REQUIRE = "%f[%w_]require[%s(]*[\"']()([%w_./-]+)()[\"']"
local PRESETS =
  { "()[%w_]+%.presets%s*%(%s*[\"']([^\"'\n]+)[\"']%s*%)()", "()[%w_]+%.presets%s*[\"']([^\"'\n]+)[\"']()" }
local READERS = { "%.load%f[^%w_]", "%.read%f[^%w_]", "%f[%w_]dofile%f[^%w_]" }
local STANDARD = { "coroutine", "debug", "io", "math", "os", "package", "string", "table", "utf8" }

---The text with spaces in place of its comments.
---@param text string
---@return string
function code.bare(text)
  local state, spans = "", nil
  return (
    text:gsub("[^\r\n]*", function(line)
      spans, state = lexer.spans(line, state)
      for _, span in ipairs(spans) do
        if span.kind == "comment" then
          line = line:sub(1, span.from) .. (" "):rep(span.to - span.from) .. line:sub(span.to + 1)
        end
      end
      return line
    end)
  )
end

---@param text string
---@param pattern string It captures where a part begins, a name, and where the part ends.
---@param replace fun(name: string): string?
---@return string
local function replace_in_code(text, pattern, replace)
  local pieces, at = {}, 1
  for from, name, to in code.bare(text):gmatch(pattern) do
    pieces[#pieces + 1] = text:sub(at, from - 1)
      .. (
        replace(name) or text:sub(from --[[@as integer]], to - 1)
      )
    at = to
  end
  return table.concat(pieces) .. text:sub(at)
end

---The files that a module may be in, below the script's folder.
---@param module string
---@return string[]
local function files_for(module)
  local stem = module:gsub("%.", "/"):gsub("^/+", "")
  local is_ours = module == "noisebox" or module:find "^noisebox%." or module:find("..", 1, true)
  return (is_ours or tables.index_of(STANDARD, module)) and {} or { stem .. ".lua", stem .. "/init.lua" }
end

---A script, and then the modules that it requires and that they do.
---@param script sharing.File
---@param read fun(name: string): string? Gives a file's text, if it is there.
---@return sharing.File[] files
---@return string[] missing The modules that were not found.
function code.with_modules(script, read)
  local files, missing, seen = { script }, {}, { [script.name] = true }
  for _, file in ipairs(files) do
    for _, module in code.bare(file.text):gmatch(REQUIRE) do
      local names = files_for(module)
      local name = tables.find(names, read)
      if name and not seen[name] then files[#files + 1] = { name = name, text = assert(read(name)) } end
      if not name and names[1] and not seen[module] then missing[#missing + 1] = module end
      seen[name or module] = true
    end
  end
  return files, missing
end

---Makes the text require these files from a folder below its own.
---@param text string
---@param files sharing.File[]
---@param folder string
---@return string
function code.with_modules_in(text, files, folder)
  return replace_in_code(text, REQUIRE, function(module)
    local is_moved = tables.find(files, function(file)
      return tables.index_of(files_for(module), file.name)
    end)
    return is_moved and folder .. "." .. module:gsub("^[./]+", "") or nil
  end)
end

---@param preset nb.Preset
---@return string
local function preset_table(preset)
  local rest = tables.merged(preset)
  rest.title, rest.values, rest.version = nil, nil, nil
  return "  "
    .. presets.text(preset.title, preset.values, rest):match("^return (.*)\n$"):gsub("\n *", " ")
    .. ",\n"
end

---Writes out each `nb.presets "folder"` as the list that it gives, so that the text needs no folder.
---@param text string
---@param folder string The script's.
---@param only_absolute? boolean
---@return string
function code.with_presets(text, folder, only_absolute)
  local function listed(name)
    local path = paths.is_absolute(name) and name or not only_absolute and folder .. "/" .. name
    if not (path and support.kind(path) == "folder") then return nil end
    local ok, lines = pcall(tables.map, presets.load_folder(path), preset_table)
    return ok and "{\n" .. table.concat(lines) .. "}" or nil
  end
  return replace_in_code(replace_in_code(text, PRESETS[1], listed), PRESETS[2], listed)
end

---Whether the text may read a file other than a module that it names.
---@param text string
---@return boolean
function code.reads_files(text)
  local bare = code.bare(text):gsub(REQUIRE, "")
  return bare:find "%f[%w_]require%f[^%w_]" ~= nil
    or tables.find(READERS, function(pattern)
      return bare:find(pattern)
    end) ~= nil
end

---The files that the text loads by their names, whether or not a run comes to those lines.
---@param text string
---@param folder string The script's.
---@return string[] paths
function code.files_loaded(text, folder)
  local found, bare = {}, code.bare(text)
  for _, reader in ipairs(READERS) do
    for place in bare:gmatch(reader .. "%s*()") do
      local at = math.tointeger(place)
      local arguments = bare:match("^%b()", at) or bare:match("^[\"'][^\"'\n]*.", at) or ""
      for name in arguments:gmatch "[\"']([^\"'\n\0]*)[\"']" do
        local path = paths.is_absolute(name) and name or folder .. "/" .. name
        found[path] = support.kind(path) == "file" or nil
      end
    end
  end
  return tables.names(found)
end

---The first line that spells out a path into somebody's home folder, or into one of these folders.
---@param text string
---@param folders string[]
---@return integer?
function code.line_with_private_path(text, folders)
  local number = 0
  for line in text:gsub("\\+", "/"):gmatch "[^\n]*" do
    number = number + 1
    local is_in_folder = tables.find(folders, function(folder)
      return #folder > 3 and (" " .. line):find("[^%w_./]" .. folder:gsub("%p", "%%%0") .. "/")
    end)
    if is_in_folder or (" " .. line):find "[^%w_./]/home/%w" or (" " .. line):find "[^%w_./]/Users/%w" then
      return number
    end
  end
  return nil
end

return code
