#include "files/read.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

#include "base/memory.h"
#include "base/role.h"
#include "files/grants.h"
#include "files/inputs.h"
#include "files/watch.h"
#include "platform/stream.h"

static char home[PATH_SIZE];

void files_set_home(const char *folder) { snprintf(home, sizeof home, "%s", folder); }
const char *files_home(void) { return home; }

static bool cannot_read(const char *path, const char *cause, Error *error) {
    return error_set(error, "cannot read '%s': %s", path_shown(path), cause);
}

// Polling the program's own hundred modules would be most of what an idle window does.
static bool is_library(const char *path) {
    const char *inside = path_is_within(path, home) ? path + strlen(home) : "";
    return path_is_within(inside, "/scripts/noisebox") || path_is_within(inside, "/scripts/app");
}

FILE *files_open(const char *path, Error *error) {
    char resolved[PATH_SIZE];
    if (!grants_check_read(path, resolved, error)) return NULL;
    if (!is_library(resolved) && !thread_is_interface()) watch_add(path);
    PathKind kind = path_kind(resolved);
    if (kind == PATH_FOLDER || kind == PATH_OTHER) {
        cannot_read(path, kind == PATH_FOLDER ? "it is a folder" : "it is not an ordinary file", error);
        return NULL;
    }
    FILE *stream = disk_open(resolved);
    if (!stream) cannot_read(path, errno == ENOENT ? "there is no such file" : strerror(errno), error);
    if (stream && !grants_are_lifted()) inputs_add(resolved);
    return stream;
}

static bool read_stream(FILE *stream, const char *path, size_t largest, Bytes *bytes, Error *error) {
    int64_t size = stream_size(stream);
    if (size < 0) return cannot_read(path, strerror(errno), error);
    if ((uint64_t)size >= SIZE_MAX || (size_t)size > largest)
        return error_set(error, "cannot read '%s': it is too large, at %zu MiB; the limit is %zu MiB",
                         path_shown(path), (size_t)(size >> 20), largest >> 20);
    bytes->data = memory_alloc((size_t)size + 1, 1, error);
    if (!bytes->data) return false;
    bytes->size = fread(bytes->data, 1, (size_t)size, stream);
    bytes->data[bytes->size] = '\0';
    if (!ferror(stream)) return true;
    memory_free(bytes->data);
    *bytes = (Bytes){0};
    return cannot_read(path, strerror(errno), error);
}

bool files_read(const char *path, Bytes *bytes, Error *error) {
    return files_read_up_to(path, SIZE_MAX, bytes, error);
}

bool files_read_up_to(const char *path, size_t largest, Bytes *bytes, Error *error) {
    *bytes = (Bytes){0};
    FILE *stream = files_open(path, error);
    if (!stream) return false;
    bool whole = read_stream(stream, path, largest, bytes, error);
    fclose(stream);
    return whole;
}

bool files_list(const char *folder, bool (*visit)(void *context, const char *name, Error *error),
                void *context, Error *error) {
    char resolved[PATH_SIZE];
    if (!grants_check_read(folder, resolved, error)) return false;
    Listing listing;
    if (!disk_list(resolved, &listing)) return cannot_read(folder, strerror(errno), error);
    bool going = true;
    for (int i = 0; i < listing.count && going; i++) {
        const char *name = listing.names[i];
        char entry[PATH_SIZE];
        if (name[0] == '.') continue;
        going = path_join(resolved, name, entry, error) &&
                (!grants_allow_listing(entry) || visit(context, name, error));
    }
    disk_free_listing(&listing);
    return going;
}
