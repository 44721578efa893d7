// Files and folders by name, with no check against the sandbox: all other code goes through src/files.
// A call that fails returns false or NULL and sets errno. Safe on any thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "platform/path_syntax.h"

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_OTHER } PathKind;

// The same for every name of one file, and no other file has it until that one is gone.
typedef struct {
    uint64_t device, number;
} FileIdentity;

// All zeros for what is missing or cannot be looked at.
typedef struct {
    PathKind kind;
    FileIdentity identity;
    uint64_t size;
    int64_t modified_seconds; // since 1970
    int modified_nanoseconds; // as fine as the system keeps
    int name_count;           // above 1 with hard links
} FileStatus;

FileStatus disk_status(const char *path);
// Does not follow a link in the last part: that is a PATH_OTHER.
FileStatus disk_link_status(const char *path);

// Both fill PATH_SIZE bytes with an absolute path that has no link, "." or "..", in the disk's own spelling.
bool disk_working_folder(char *folder);
// It fails if the file is missing. It fails with EINVAL, whether or not there is a file, for a name that the
// system takes as something else, such as "NUL" or "a.txt:stream" on Windows; the sandbox relies on that.
// It fails with ENETUNREACH for a network share that path_adopt has not been given.
bool disk_follow_links(const char *path, char *followed);

typedef struct {
    char **names; // in byte order, without "." and ".."
    int count;
} Listing;

bool disk_list(const char *folder, Listing *listing);
void disk_free_listing(Listing *listing);

// Streams are binary, and an open one does not stop its file from being replaced or deleted.
FILE *disk_open(const char *path); // for reading
// For writing a file that is to replace `model`, whose permissions it takes if that exists. It fails if
// `path` exists, even as a link.
FILE *disk_create(const char *path, const char *model);
// Whether an existing file's permissions let this user write it.
bool disk_may_write(const char *path);
// Renames a file within its folder, over any other. Even after a crash, `path` is wholly one or the other.
bool disk_replace(const char *temporary, const char *path);
bool disk_delete(const char *path);

bool disk_make_folder(const char *path);   // fails with EEXIST if the name is taken
bool disk_delete_folder(const char *path); // fails unless it is empty
