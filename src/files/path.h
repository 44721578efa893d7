// Paths as text, and where they really lead. Every buffer is PATH_SIZE bytes.
#pragma once

#include "base/error.h"
#include "platform/disk.h"

// The first separator in `path`, or NULL.
const char *path_next_separator(const char *path);
bool path_ends_in_separator(const char *path);
bool path_is_absolute(const char *path);

// `path` itself if it is absolute, else `folder`/`path`. Every separator becomes "/".
bool path_join(const char *folder, const char *path, char *joined, Error *error);

// The absolute path with every link, "." and ".." followed. Its last parts need not exist yet.
bool path_resolve(const char *path, char *resolved, Error *error);

// Whether `path` is `folder` or lies under it. Both are resolved.
bool path_is_within(const char *path, const char *folder);

const char *path_name(const char *path);          // what follows the last separator
void path_folder(const char *path, char *folder); // what precedes it, in an absolute path

// For messages: relative to the working folder if it lies there. Points into `path`.
const char *path_shown(const char *path);

// Whether the name ends in `extension`, such as ".png", in either case.
bool path_has_extension(const char *path, const char *extension);

PathKind path_kind(const char *path);
