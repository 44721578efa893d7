#include "files/write.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "base/limits.h"
#include "base/stamp.h"
#include "files/grants.h"
#include "files/rehearsal.h"
#include "files/set.h"
#include "platform/process.h"
#include "platform/stream.h"
#include "platform/thread.h"

static Mutex lock;
static FileWriter *unfinished;

static bool cannot_write(const char *path, const char *cause, Error *error) {
    return error_set(error, "cannot write '%s': %s", path_shown(path), cause);
}

static bool make_folders_above(const char *path) {
    for (const char *end = path + path_root_length(path); (end = path_next_separator(end)); end++) {
        char folder[PATH_SIZE];
        snprintf(folder, sizeof folder, "%.*s", (int)(end - path), path);
        if (path_kind(folder) != PATH_MISSING) continue;
        if (disk_make_folder(folder))
            file_set_note_folder(folder);
        else if (errno != EEXIST)
            return false;
    }
    return true;
}

static bool open_temporary(FileWriter *writer, Error *error) {
    char folder[PATH_SIZE], name[64];
    path_folder(writer->path, folder);
    snprintf(name, sizeof name, ".noisebox-%" PRIu64 "-%" PRIu64 ".part", process_id(), stamp_new());
    if (!path_join(folder, name, writer->temporary, error)) return false;
    mutex_lock(&lock);
    writer->stream = disk_create(writer->temporary, writer->path);
    if (writer->stream) {
        writer->next = unfinished;
        unfinished = writer;
    } else {
        cannot_write(writer->path, strerror(errno), error);
    }
    mutex_unlock(&lock);
    return writer->stream != NULL;
}

static bool open_discarded(FileWriter *writer, Error *error) {
    writer->temporary[0] = '\0';
    writer->stream = stream_temporary();
    return writer->stream || cannot_write(writer->path, strerror(errno), error);
}

bool files_begin(FileWriter *writer, const char *path, Error *error) {
    writer->stream = NULL;
    writer->is_hurried = false;
    if (!grants_check_write(path, writer->path, error)) return false;
    if (rehearsal_holds_back()) return open_discarded(writer, error);
    if (!grants_check_replace(writer->path, error)) return false;
    PathKind old = path_kind(writer->path);
    if (old == PATH_FOLDER || old == PATH_OTHER)
        return cannot_write(path, old == PATH_FOLDER ? "it is a folder" : "it is not an ordinary file",
                            error);
    // Renaming would get past a read-only file's protection.
    if ((old == PATH_FILE && !disk_may_write(writer->path)) || !make_folders_above(writer->path))
        return cannot_write(path, strerror(errno), error);
    return open_temporary(writer, error);
}

static void forget(FileWriter *writer) {
    mutex_lock(&lock);
    FileWriter **link = &unfinished;
    while (*link && *link != writer) link = &(*link)->next;
    if (*link) *link = writer->next;
    mutex_unlock(&lock);
    writer->stream = NULL;
}

bool files_commit(FileWriter *writer, Error *error) {
    if (!writer->temporary[0]) {
        files_abandon(writer);
        return true;
    }
    int failure = 0;
    bool flushed = writer->is_hurried ? fflush(writer->stream) == 0 : stream_flush_to_disk(writer->stream);
    if (!flushed || ferror(writer->stream)) failure = errno ? errno : EIO;
    if (fclose(writer->stream) != 0 && !failure) failure = errno;
    if (failure) disk_delete(writer->temporary);
    bool delivered = failure ? cannot_write(writer->path, strerror(failure), error)
                             : file_set_deliver(writer->temporary, writer->path, error);
    forget(writer);
    return delivered;
}

void files_abandon(FileWriter *writer) {
    if (!writer->stream) return;
    fclose(writer->stream);
    disk_delete(writer->temporary);
    forget(writer);
}

bool files_finish(FileWriter *writer, bool complete, Error *error) {
    if (complete) return files_commit(writer, error);
    files_abandon(writer);
    return false;
}

bool files_write(const char *path, const void *data, size_t size, Error *error) {
    FileWriter writer;
    if (!files_begin(&writer, path, error)) return false;
    fwrite(data, 1, size, writer.stream);
    return files_commit(&writer, error);
}

bool files_remove(const char *path, Error *error) {
    char resolved[PATH_SIZE];
    return grants_check_write(path, resolved, error) &&
           (rehearsal_holds_back() ||
            (grants_check_replace(resolved, error) && file_set_deliver(NULL, resolved, error)));
}

// No mark repeats its own opening bytes, so a mismatch need only go back to the first.
static bool holds(FILE *stream, const char *mark, int reach) {
    size_t matched = 0;
    for (int byte; mark[matched] && reach-- > 0 && (byte = getc(stream)) != EOF;)
        matched = byte == mark[matched] ? matched + 1 : byte == mark[0];
    return !mark[matched];
}

bool files_is_ours(const char *path) {
    // What we put in each, and how far in it may lie. A script that chose the mark could read with it.
    static const struct {
        const char *extension, *mark;
        int reach;
    } marks[] = {
        {".png", "Xtnoisebox ", 1 << 16}, // a tEXt, zTXt or iTXt chunk
        {".json", "first_row\": ", 1 << 16},
        {".mtl", "Ks 0.5 0.5 0.5\nNs ", 1 << 16},
        {".exr", "noisebox", 1 << 16},
        {".glb", "generator\": \"noisebox\"", 1 << 24}, // after the list of accessors
        {".obj", "# noisebox", 16},
        {".stl", "noisebox", 16},
        {".ktx2", "noisebox", 1 << 10},
        {".dds", "noisebox", 128},
        {".gif", "noisebox", 1 << 10},
        {".tif", "noisebox", INT_MAX}, // the tags follow the samples
        {".tiff", "noisebox", INT_MAX},
        {".svg", "<g fill=\"none\" stroke=\"#000000\" stroke-width=\"1\" stroke-linejoin=\"round\">", 1 << 8},
        {".svg", "<!-- Line art from noisebox -->", 1 << 8},
    };
    char resolved[PATH_SIZE];
    Error error;
    if (!grants_check_write(path, resolved, &error) || path_kind(resolved) != PATH_FILE) return false;
    FILE *stream = disk_open(resolved);
    if (!stream) return false;
    bool found = false;
    for (int i = 0; i < COUNT_OF(marks) && !found; i++)
        found = path_has_extension(resolved, marks[i].extension) && stream_seek(stream, 0, SEEK_SET) &&
                holds(stream, marks[i].mark, marks[i].reach);
    fclose(stream);
    return found;
}

void files_abandon_all(void) {
    mutex_lock(&lock); // held for good
    for (const FileWriter *writer = unfinished; writer; writer = writer->next) disk_delete(writer->temporary);
    file_set_abandon_all();
}
