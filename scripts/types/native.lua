---@meta noisebox.native
-- What the C host gives the library, apart from the nouns that have files of their own.

---@class nb.native
---@field version string Such as "0.2.0".
---@field support nb.support Private to the library.
local nb = {}

---Seconds from a monotonic clock, for timing. A sketch that draws with it is not repeatable; use `frame.time`.
---@return number
function nb.clock() end

---Like Lua's `type`, but it names noisebox's objects: "field", "color field", "grid", "volume", "cubemap",
---"image", "mesh", "random", or "seed" for what `nb.input.seed` gives.
---@param value any
---@return string
function nb.type(value) end

---Reads a whole file, byte for byte. A relative path is looked for beside the script, then among the files that this
---run has written, then in the working folder.
---@param path string
---@return string
function nb.read(path) end

---Writes a file, whole or not at all, and gives its full path.
---@param path string Under the folder of --out.
---@param text string
---@return string path
function nb.write(path, text) end

---Files that take their names together; src/files/set.h has the rules. Closing it drops those that are waiting.
---@class support.FileSet

---@class nb.support
---@field scripts string The folder of the bundled scripts.
---@field fail fun(message: string) Raises an error at the user's line.
---@field hint fun(message: string) Prints a hint, once for each of the user's lines.
---@field uncalled fun(chunk_name: string): string? Advice, if the chunk defines `setup` or the like and never uses it.
---@field remark fun(text: string) Sets what follows the message of a limit, which no Lua outlives.
---@field place fun(definition?: function): string? "file:line" of the user's running code, or of a function.
---@field steps fun(fields: nb.Field[], slopes: integer, wants_bytes: boolean?): code.Step[], code.Step[] One program's steps, and those that give the fields and then the slopes of the first, if it has any.
---@field open_range fun(field: nb.Field): number[] Its bounds for every value that its inputs may be given.
---@field default_of fun(value: any): any The number that an input, or what is made of inputs, stands for; else the value.
---@field seeds_taken fun(): table<string, string> Where each seed input was first taken for its default, since the last call.
---@field constants fun(): table The numbers and names that exported code shares with the host.
---@field explain fun(problem: any, fallback?: string): string A message handler that names the user's line.
---@field is_deliberate fun(): boolean? In `xpcall`'s handler: whether a user's file called `assert` or `error`.
---@field describe fun(value: any): string
---@field suggest fun(typed: string, names: string[]): string What follows a refusal: "; did you mean 'x'?".
---@field expect_list fun(list: any, name: string): table Gives it back, or refuses a table with names in it.
---@field parent fun(options: table, call: string, depth: integer): table? What it inherits from; refuses a function.
---@field traced fun(body: function): function Keeps the caller's line on the stack, even in a tail call.
---@field random_state fun(state?: string): string Gives the state of `math.random`, and then sets it.
---@field globals fun(folder: string, strict_chunk: string): table Fresh ones, whose `require` looks in the folder.
---@field load_file fun(path: string, globals: table): function
---@field keep_all_lines fun(on: boolean): boolean Makes `lines` the default for new images. Gives what it was.
---@field survey_lines fun(image: nb.Image): support.LineSurvey? Nil unless it keeps its lines.
---@field plot_lines fun(image: nb.Image, page: table): support.PlottedLayer[], support.PlottedText[] A layer for each pen.
---@field has_glyph fun(code: integer): boolean Whether the fonts have a shape for a code point.
---@field load_data fun(path: string): any What a Lua file returns, if it has no loops, functions or calls.
---@field methods fun(): table<string, table<string, function>> Each class's methods.
---@field add_method fun(class: string, name: string, method: function) To "field", "grid", "image" and so on.
---@field isolate fun(seconds: number, mebibytes: number): userdata, function, function, function Opens a Lua state with
---these allowances; src/bind/isolate has the rules. Gives a handle that closes it, and its `require`, a function that sets
---who hears it print, and one that supplies the text of a file.
---@field isolate_trouble fun(isolate: userdata): ("timeout"|"memory"|"error"|nil), string The limit that stopped it and
---the place, or else its last error.
---@field set_tags fun(object: userdata, facts: table) For core/tags.lua, as is the next.
---@field get_tags fun(value: any): table?
---@field with_origin fun(origin: files.Origin?, body: function, ...): ... Calls `body`, whose own PNGs record the origin.
---@field origin fun(): files.Origin? That of the nearest call of `with_origin` that was given one.
---@field find fun(path: string): string Where a script's relative path leads.
---@field output fun(path: string): string Where a script's save of that name goes.
---@field from_json fun(text: string): table?, string? The value, or nil and the reason.
---@field codecs Codecs
---@field color_fields support.color_fields
---@field volumes VolumeParts
---@field absolute fun(path: string): string From the working folder, with links resolved.
---@field separators string Those that this system takes between the parts of a path, starting with "/".
---@field shown fun(path: string): string Relative to the working folder, if it lies inside.
---@field file_set fun(named?: string): support.FileSet `named` is the path that a script gave for its save.
---@field gather fun(set: support.FileSet, body: function, ...): ... Calls `body`, whose writes join the set.
---@field commit fun(set: support.FileSet): string? Gives the refusal, if there is one.
---@field commit_new fun(set: support.FileSet): string? The same, as long as no file replaces another.
---@field guard fun(path: string) Makes the set that is gathering refuse to change a file.
---@field guard_unlisted fun(path: string) The same, unless the folder's ledger lists it. The new file will be listed.
---@field remove fun(path: string) Deletes a file that may be written, with the set that is gathering.
---@field count_as_read fun(path: string) Makes a file an input without reading it.
---@field is_ours fun(path: string): boolean Whether a file that may be written is a PNG, note or MTL of noisebox's.
---@field was_read fun(path: string): boolean By this run, as a script or as data.
---@field was_written fun(path: string): boolean By this run.
---@field kind fun(path: string): "file"|"folder"|"other"|nil Nil if it is missing or not granted.
---@field size fun(path: string): integer Of a file that may be read, in bytes.
---@field list fun(folder: string): string[] Sorted names.

return nb

---@class support.LineSurvey
---@field colors string[] In the order of their first use.
---@field uses table<string, number> How many points each has.
---@field paper? string
---@field has_pixels boolean

---Its items are strokes, as the `points` of an SVG polyline.
---@class support.PlottedLayer: string[]
---@field width? number

---Its items are the six numbers of an SVG matrix.
---@class support.PlottedText: number[]
---@field text string
---@field size number
---@field face integer
---@field align integer
---@field pen integer
