// What the workbench keeps for the user, and the scripts that they edit in it. These calls go past the
// grants, so the script's Lua state is never given them.
#pragma once

#include "files/read.h"
#include "platform/disk.h"

// Makes `folder` the user's folder, which no grant from outside it reaches into.
bool user_files_set_folder(const char *folder, Error *error);
const char *user_files_folder(void); // resolved; empty if there is none

// These two fill PATH_SIZE bytes with a resolved path for the calls below.

// `name` is relative to the user's folder, with "/" between its parts, none of which starts with a dot.
bool user_files_locate(const char *name, char *path, Error *error);
// A file outside that folder which the user has let scripts read. One to be written must not be bundled.
bool user_files_locate_script(const char *script, bool for_writing, char *path, Error *error);

// A missing file is no failure, and leaves `bytes->data` NULL.
bool user_files_read(const char *path, Bytes *bytes, Error *error);
// Whole or not at all. A `hurried` write does not wait for the disk: it outlasts the program, but perhaps not
// a power cut.
bool user_files_write(const char *path, const char *data, size_t size, bool hurried, Error *error);
bool user_files_remove(const char *path, Error *error); // a missing file is no failure
