// Paths as text, and where they really lead. Every buffer is PATH_MAX bytes.
#pragma once

#include <limits.h>

#include "base/error.h"

// `path` itself if it is absolute, else `folder`/`path`.
bool path_join(const char *folder, const char *path, char *joined, Error *error);

// The absolute path with every link, "." and ".." followed. Its last parts need not exist yet.
bool path_resolve(const char *path, char *resolved, Error *error);

// Whether `path` is `folder` or lies under it. Both are resolved.
bool path_is_within(const char *path, const char *folder);

const char *path_name(const char *path);          // what follows the last slash
void path_folder(const char *path, char *folder); // what precedes it, in an absolute path

// For messages: relative to the working folder if it lies there. Points into `path`.
const char *path_shown(const char *path);

// Whether the name ends in `extension`, such as ".png", in either case.
bool path_has_extension(const char *path, const char *extension);

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_OTHER } PathKind;
PathKind path_kind(const char *path);
