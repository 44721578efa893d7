std = "lua54"
max_line_length = 120
self = false

-- Annotation files declare functions without bodies.
files["scripts/types"] = { unused = false, unused_args = false, max_line_length = false }

files["docs/games/love"] = { std = "luajit+love" }
