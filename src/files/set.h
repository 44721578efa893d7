// Files that take their names together, or not at all: all that one command writes, or one save of a script.
// They wait under temporary names until the set is committed. This is where the rules on replacing are kept:
//
// - never a file that this run has read, even later than the write, unless the script saves to that name;
// - never two things in one file, counting names that differ only in case as one;
// - never a guarded name, unless the bytes are the same.
//
// A write outside any set is a script's own, and takes its name at once. For the script's thread only.
#pragma once

#include "base/error.h"

typedef struct FileSet FileSet;

// `named` is the path that a script gave for its save, or NULL for what a command writes.
FileSet *file_set_new(const char *named, Error *error);
// Both drop the files that are still waiting.
void file_set_drop(FileSet *set);
void file_set_free(FileSet *set);

// Sends finished writes to `set`, which may be NULL, and returns where they went before.
FileSet *file_set_gather(FileSet *set);

// These two return false with a refusal, after taking back every file of the set, or with a failure to write.
bool file_set_commit(FileSet *set, Error *error);
// Lets a long series appear as it is made. Once a file would replace another, it and all later ones wait.
bool file_set_commit_new(FileSet *set, Error *error);
bool file_set_was_refused(const FileSet *set);

// Guards a name in the set that is gathering, if any: what is there belongs to somebody else.
bool file_set_guard(const char *path, Error *error);
// For a file that is about to be written in a format with no mark of ours. What is there is guarded unless
// its folder's ledger lists it, and the new file is listed when the set is dropped.
bool file_set_guard_unlisted(const char *path, Error *error);

// The rest are for files/write.c, and take resolved paths.

// Takes over a finished temporary file, even on failure. With none, `path` is to be deleted.
bool file_set_deliver(const char *temporary, const char *path, Error *error);
// A folder that was made for a file, and goes again if it stays empty.
void file_set_note_folder(const char *path);
// From any thread: removes all waiting files, and blocks for good.
void file_set_abandon_all(void);
