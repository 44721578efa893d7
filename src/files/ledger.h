// A hidden list, in a folder, of the files there that noisebox wrote in formats with no room for its mark.
// After a line that gives the version, each line has a file's CRC-32 and its name. So a file that somebody
// has changed since is no longer listed. Paths are resolved ones.
#pragma once

#include <stdbool.h>

#include "base/dictionary.h"
#include "platform/path_syntax.h"

// The list of the folder that was last asked about. Ready when zeroed.
typedef struct {
    char folder[PATH_SIZE];
    Dictionary lines;
} Ledger;

bool ledger_lists(Ledger *ledger, const char *path);
void ledger_clear(Ledger *ledger);

// Lists these files, which share one folder, as they now are. A failure loses nothing: the next export
// over them is refused.
void ledger_add(const char *const *paths, size_t count);
