// What the files of this folder share: Windows' headers, its paths and its errors.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <stdbool.h>
#include <stdio.h>
#include <windows.h>

#include "platform/path_syntax.h"

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

typedef struct {
    wchar_t text[PATH_SIZE + 8];
} WidePath;

// The absolute path in the "\\?\" form, which has no limit of 260 characters. Fails with EINVAL for a name
// that is not ordinary, and with ENETUNREACH for a share that was never adopted, before Windows has seen
// either.
bool path_to_wide(const char *path, WidePath *wide);
// Fills PATH_SIZE bytes from a path that Windows gave, and adopts it.
bool path_from_wide(const wchar_t *wide, char *path);

// Sets errno from GetLastError, and returns false.
bool fail_as_windows_did(void);

// A binary stream that owns the handle. NULL, with errno set, if the handle is invalid.
FILE *stream_from_handle(HANDLE handle, const char *mode);
HANDLE stream_handle(FILE *stream);
