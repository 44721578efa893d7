// Whole-or-nothing writes: the bytes go to a temporary file, which takes the real name only when it is
// complete, and when the set that it belongs to is committed (see set.h).
#pragma once

#include <stddef.h>
#include <stdio.h>

#include "base/error.h"
#include "platform/path_syntax.h"

typedef struct FileWriter {
    FILE *stream;
    bool is_hurried; // set it after files_begin, and committing does not wait for the disk
    char path[PATH_SIZE];
    char temporary[PATH_SIZE];
    struct FileWriter *next; // among the unfinished ones, so a writer must not move
} FileWriter;

// Checks the grants and makes any missing folders. After success, call exactly one of the next three.
bool files_begin(FileWriter *writer, const char *path, Error *error);
// Reports any earlier failure of the stream too, so a caller need not check each write.
bool files_commit(FileWriter *writer, Error *error);
void files_abandon(FileWriter *writer);
// Commits the file if it is complete, and otherwise abandons it and fails.
bool files_finish(FileWriter *writer, bool complete, Error *error);

bool files_write(const char *path, const void *data, size_t size, Error *error);
// Needs the same grant as writing.
bool files_remove(const char *path, Error *error);
// Whether a file that may be replaced bears the mark that noisebox gives its format. Not all formats have
// one.
bool files_is_ours(const char *path);

// Removes the temporary files of unfinished writes and blocks new ones, for a program that must exit at once.
void files_abandon_all(void);
