#include "files/watch.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "files/path.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { MOST_WATCHED = 512 }; // each costs a stat on every poll

typedef struct {
    long long inode, size, seconds, nanoseconds; // all 0 for a missing file
} Version;

typedef struct {
    char *path;
    Version seen;
    bool changed;
} Watched;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Watched watched[MOST_WATCHED];
static int count;

static Version version_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (Version){0};
    return (Version){(long long)status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

void watch_add(const char *path) {
    pthread_mutex_lock(&lock);
    int index = 0;
    while (index < count && strcmp(watched[index].path, path) != 0) index++;
    char *copy = index == count && count < MOST_WATCHED ? strdup(path) : NULL;
    if (copy) watched[count++] = (Watched){copy, version_of(path), false};
    pthread_mutex_unlock(&lock);
}

void watch_forget(const char *resolved) {
    pthread_mutex_lock(&lock);
    for (int i = count - 1; i >= 0; i--) {
        char target[PATH_MAX];
        Error ignored;
        if (strcmp(path_name(watched[i].path), path_name(resolved)) != 0) continue;
        if (!path_resolve(watched[i].path, target, &ignored) || strcmp(target, resolved) != 0) continue;
        free(watched[i].path);
        watched[i] = watched[--count];
    }
    pthread_mutex_unlock(&lock);
}

void watch_clear(void) {
    pthread_mutex_lock(&lock);
    while (count > 0) free(watched[--count].path);
    pthread_mutex_unlock(&lock);
}

bool watch_poll(void) {
    bool settled = false;
    pthread_mutex_lock(&lock);
    for (Watched *file = watched; file < watched + count; file++) {
        Version now = version_of(file->path);
        bool differs = memcmp(&now, &file->seen, sizeof now) != 0;
        settled = settled || (file->changed && !differs);
        file->changed = differs;
        file->seen = now;
    }
    pthread_mutex_unlock(&lock);
    return settled;
}
