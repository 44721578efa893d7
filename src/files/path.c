#include "files/path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_join(const char *folder, const char *path, char *joined, Error *error) {
    if (path[0] == '\0') return error_set(error, "the path is empty");
    int length = path[0] == '/'
                     ? snprintf(joined, PATH_MAX, "%s", path)
                     : snprintf(joined, PATH_MAX, "%s/%s", strcmp(folder, "/") ? folder : "", path);
    return length < PATH_MAX || error_set(error, "the path '%.60s...' is too long", path);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void path_folder(const char *path, char *folder) {
    size_t length = path_name(path) - path;
    if (length > 1) length--;
    memmove(folder, path, length);
    folder[length] = '\0';
}

// Follows one more part from a resolved folder. A part that does not exist is kept as it is written.
static bool step_into(char *resolved, const char *part, Error *error) {
    if (strcmp(part, ".") == 0) return true;
    if (strcmp(part, "..") == 0) {
        path_folder(resolved, resolved);
        return true;
    }
    char next[PATH_MAX];
    if (!path_join(resolved, part, next, error)) return false;
    if (!realpath(next, resolved)) memcpy(resolved, next, strlen(next) + 1);
    return true;
}

bool path_resolve(const char *path, char *resolved, Error *error) {
    char working[PATH_MAX] = "/", whole[PATH_MAX], *rest;
    if (path[0] != '/' && !getcwd(working, sizeof working))
        return error_set(error, "cannot find the working folder: %s", strerror(errno));
    if (!path_join(working, path, whole, error)) return false;
    memcpy(resolved, "/", 2);
    for (char *part = strtok_r(whole, "/", &rest); part; part = strtok_r(NULL, "/", &rest))
        if (!step_into(resolved, part, error)) return false;
    return true;
}

bool path_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (length == 1 || path[length] == '/' || path[length] == '\0');
}

const char *path_shown(const char *path) {
    char working[PATH_MAX];
    if (!getcwd(working, sizeof working) || !path_is_within(path, working)) return path;
    const char *rest = path + strlen(working);
    return rest[0] == '/' ? rest + 1 : path;
}

bool path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), wanted = strlen(extension);
    return length >= wanted && strcasecmp(path + length - wanted, extension) == 0;
}

PathKind path_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return PATH_MISSING;
    if (S_ISREG(status.st_mode)) return PATH_FILE;
    return S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_OTHER;
}
