#include "files/watch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "files/path.h"
#include "platform/thread.h"

typedef struct {
    char *path;
    FileStatus seen;
    bool changed;
} Watched;

static Mutex lock;
static Watched watched[WATCH_MOST_FILES];
static int count;
static bool has_changed;

static bool is_same_version(const FileStatus *a, const FileStatus *b) {
    return a->identity.number == b->identity.number && a->size == b->size &&
           a->modified_seconds == b->modified_seconds && a->modified_nanoseconds == b->modified_nanoseconds;
}

void watch_add(const char *path) {
    mutex_lock(&lock);
    int index = 0;
    while (index < count && strcmp(watched[index].path, path) != 0) index++;
    char *copy = index == count && count < WATCH_MOST_FILES ? malloc(strlen(path) + 1) : NULL;
    if (copy) watched[count++] = (Watched){memcpy(copy, path, strlen(path) + 1), disk_status(path), false};
    mutex_unlock(&lock);
}

void watch_forget(const char *resolved) {
    mutex_lock(&lock);
    for (int i = count - 1; i >= 0; i--) {
        char target[PATH_SIZE];
        Error ignored;
        if (strcmp(path_name(watched[i].path), path_name(resolved)) != 0) continue;
        if (!path_resolve(watched[i].path, target, &ignored) || strcmp(target, resolved) != 0) continue;
        free(watched[i].path);
        watched[i] = watched[--count];
    }
    mutex_unlock(&lock);
}

void watch_clear(void) {
    mutex_lock(&lock);
    while (count > 0) free(watched[--count].path);
    has_changed = false;
    mutex_unlock(&lock);
}

bool watch_path(int index, char *path) {
    mutex_lock(&lock);
    bool exists = index < count;
    if (exists) snprintf(path, PATH_SIZE, "%s", watched[index].path);
    mutex_unlock(&lock);
    return exists;
}

bool watch_poll(void) {
    bool settled = false;
    mutex_lock(&lock);
    for (Watched *file = watched; file < watched + count; file++) {
        FileStatus now = disk_status(file->path);
        bool differs = !is_same_version(&now, &file->seen);
        settled = settled || (file->changed && !differs);
        file->changed = differs;
        file->seen = now;
    }
    has_changed = has_changed || settled;
    mutex_unlock(&lock);
    return settled;
}

bool watch_has_changed(void) {
    mutex_lock(&lock);
    bool result = has_changed;
    mutex_unlock(&lock);
    return result;
}
