---@meta app.host
-- What the C host gives scripts/app alone. The script's Lua state and the workbench's each have only their own part.

---Why the previous Lua state ended.
---@class host.Stop
---@field reason "reload"|"escape"|"memory"|"timeout"
---@field place? string The user's line that was running.
---@field message? string For a limit.

---@class host.Event
---@field type "move"|"press"|"release"|"wheel"|"leave"|"key"|"key_up"|"text"|"resize"|"drop"|"blur"|"compose"|"quit"
---@field x number In real pixels.
---@field y number
---@field shift boolean
---@field ctrl boolean
---@field alt boolean
---@field key? string
---@field repeated? boolean
---@field command? boolean A Mac's Cmd key, which also counts as `ctrl`.
---@field text? string For "compose", all that an input method has put together so far.
---@field caret? integer How many characters of that lie before its caret.
---@field path? string
---@field button? "left"|"middle"|"right"
---@field clicks? integer
---@field dx? number Of the wheel.
---@field dy? number

---@class host.window
---@field size fun(): integer, integer, number Real pixels, and the display's scale.
---@field present fun(image: nb.Image, x?: integer, y?: integer, width?: integer, height?: integer) Or only a part.
---@field set_title fun(title: string)
---@field set_cursor fun(name: "arrow"|"hand"|"text"|"move"|"sideways")
---@field set_text_area fun(x?: integer, y?: integer, width?: integer, height?: integer) The caret, in real pixels.
---@field set_clipboard fun(text: string)
---@field clipboard fun(): string?

---The user's own work, by names under `host.user_folder` such as "drafts/a.txt". No part of a name starts with a dot.
---@class host.UserFiles
---@field read fun(name: string): string?, string? Nil alone if there is no such file; nil and the cause on a failure.
---@field write fun(name: string, text: string, hurried?: boolean): true?, string? Whole or not at all; makes folders.
---@field remove fun(name: string): true?, string?
---@field list fun(folder: string): string[] Sorted names; none if there is no such folder.

---The same by absolute paths, for the files that scripts may read. A bundled one is never written.
---@class host.Scripts
---@field read fun(path: string): string?, string?
---@field write fun(path: string, text: string): true?, string?

---Where a value was made or changed.
---@class host.Site
---@field id integer Tells the calls of a function apart, and rises in the order that they are evaluated.
---@field file integer What `start` was told to call its chunk.
---@field line integer
---@field function_line integer Where its function starts.
---@field root integer Stands for the script's function that the library called, and which led here.
---@field name? string Of the function or operator; a method's starts with a colon.
---@field is_change boolean The value is about to be changed in place.

---Follows the fields, grids and images that scripts make; src/bind/trace has the rules.
---@class host.Trace
---@field start fun(chunks: table<string, integer>, kept: table, listener: fun(value: any, site: host.Site): boolean?)
---`kept` is emptied if memory runs short. The listener returns true to hear again of the value's other changers.
---@field protect fun(values: any[]) Until `stop`, changing one of these grids or images is an error.
---@field stop fun()
---@field weigh fun(value: any): integer, integer, integer The bytes of a grid or an image, and its size.
---@field thin fun(value: any, side: integer): any A copy with no longer a side, or nil if there is no room.
---@field split_channels fun(image: nb.Image): nb.Grid, nb.Grid, nb.Grid
---@field take_apart fun(field: nb.Field): string, any Its operation, and its inputs, frequency or function.
---@field get_upvalues fun(body: function): any[], integer, boolean With their number, and whether it is the user's.
---@field set_upvalues fun(body: function, values: any[])
---@field memory fun(): number, number The limit and what is in use, in bytes.

---Only in the workbench's state.
---@class host.Workbench
---@field window host.window
---@field page? { tell: fun(json: string), take: fun(): string? } The web page, in a browser.
---@field user_files host.UserFiles A `hurried` write does not wait for the disk, so a power cut may lose it.
---@field scripts host.Scripts
---@field stop_script fun(reason: "reload"|"escape") Ends the script's Lua state. A fresh one follows.
---@field quit fun() Ends the program.
---@field progress fun(): string?, number What long work the script is doing, and the share that is done.
---@field save_preset fun(path: string, text: string)
---@field delete_preset fun(path: string)

---For files and folders that may be written.
---@class host.Output
---@field read fun(path: string): string? Nil if it is no file. It does not become an input.
---@field is_bare fun(folder: string): boolean It is missing, or holds only what is hidden.
---@field remove_if_empty fun(folder: string)

---@class host: host.Workbench
---@field send fun(data: table, first?: nb.Image, second?: nb.Image) To the other state, as a copy with `images`.
---@field has_window boolean It was open before this state began.
---@field open_window fun(request: { size?: integer[], exact?: boolean, smallest?: integer[] }): boolean, string?
---@field trace host.Trace
---@field command string
---@field operands string[]
---@field near_misses table<string, string> From an operand to the file that has its name and ".lua", if there is one.
---@field options table<string, any> By their long names; one that may repeat is a list.
---@field stop? host.Stop
---@field kept table What the previous state passed to `keep`.
---@field out string The folder of --out.
---@field preset_folder? string
---@field user_folder? string
---@field supply fun(path: string, text?: string) This Lua state takes the text for the file, if there is one or not.
---@field restart fun() Ends the script's Lua state from within, as a reload does.
---@field keep fun(state: table) Stores plain data for the next Lua state.
---@field store fun(key: string, value: any) The same, for parts that are too many to store again at each change.
---@field fetch fun(key: string): any
---@field renew_deadline fun() Starts the time limit afresh.
---@field limit_work fun(seconds: number) Puts a limit on processor time in its place.
---@field lift_deadline fun()
---@field survive_limits fun(survive: boolean) Makes a limit restart the state, not end the program.
---@field rehearse fun(on: boolean): boolean Throws away writes and prints. Says whether any were, since the last call.
---@field admit_guest fun() For the rest of this Lua state, only what is bundled can be read, and no file replaced.
---@field take_files_read fun(): string[], boolean Those looked for since the last call, and whether that is all of them.
---@field output host.Output
---@field allow_printing fun(only_in_window?: boolean) For the rest of a rehearsal.
---@field write fun(text: string)
---@field write_error fun(text: string)
---@field read_line fun(): string?
---@field show_count fun(text: string) Names the part of a batch that is under way, on a terminal.
---@field start_video fun() Keeps standard output for `write_frame`, and sends all else to standard error.
---@field write_frame fun(image: nb.Image, fps?: number): boolean The first needs `fps`. False once the reader has left.
---@field is_terminal fun(stream: "input"|"output"|"error"): boolean
---@field listen fun(listener?: fun(line: string, kind: "print"|"hint"))
---@field resources fun(): integer, string, number Threads, the instruction set, and MiB in use.
local host = {}

return host
