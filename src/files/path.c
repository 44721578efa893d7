#include "files/path.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/ascii.h"

static bool is_separator(char c) { return c && strchr(PATH_SEPARATORS, c); }

const char *path_next_separator(const char *path) { return strpbrk(path, PATH_SEPARATORS); }
bool path_ends_in_separator(const char *path) { return path[0] && is_separator(path[strlen(path) - 1]); }
bool path_is_absolute(const char *path) { return path_root_length(path) > 0; }

bool path_join(const char *folder, const char *path, char *joined, Error *error) {
    if (path[0] == '\0') return error_set(error, "the path is empty");
    const char *separator = path_ends_in_separator(folder) ? "" : "/";
    int length = path_is_absolute(path) ? snprintf(joined, PATH_SIZE, "%s", path)
                                        : snprintf(joined, PATH_SIZE, "%s%s%s", folder, separator, path);
    for (char *at = joined; (at = strpbrk(at, PATH_SEPARATORS)); at++) *at = PATH_SEPARATORS[0];
    return length < PATH_SIZE || error_set(error, "the path '%.60s...' is too long", path);
}

const char *path_name(const char *path) {
    for (const char *separator; (separator = path_next_separator(path));) path = separator + 1;
    return path;
}

void path_folder(const char *path, char *folder) {
    size_t length = path_name(path) - path;
    if (length > path_root_length(path)) length--;
    memmove(folder, path, length);
    folder[length] = '\0';
}

// What does not exist is kept as it is written.
static bool follow(const char *path, char *resolved, Error *error) {
    if (disk_follow_links(path, resolved)) return true;
    if (errno == EINVAL) return error_set(error, "'%s' cannot be a file's name on this system", path);
    if (errno == ENETUNREACH)
        return error_set(
            error, "the sandbox does not allow reaching the share '%s'; --allow-read with a path on it would",
            path);
    memcpy(resolved, path, strlen(path) + 1);
    return true;
}

// Follows one more part from a resolved folder.
static bool step_into(char *resolved, const char *part, Error *error) {
    if (strcmp(part, ".") == 0) return true;
    if (strcmp(part, "..") == 0) {
        path_folder(resolved, resolved);
        return true;
    }
    char next[PATH_SIZE];
    return path_join(resolved, part, next, error) && follow(next, resolved, error);
}

bool path_resolve(const char *path, char *resolved, Error *error) {
    char working[PATH_SIZE] = "", whole[PATH_SIZE] = "", part[PATH_SIZE];
    if (!path_is_absolute(path) && !disk_working_folder(working))
        return error_set(error, "cannot find the working folder: %s", strerror(errno));
    if (!path_join(working, path, whole, error)) return false;
    // Most paths lie in a folder that exists, and on Windows each look at the disk is slow.
    path_folder(whole, part);
    if (!strstr(whole, "..") && !path_ends_in_separator(whole) && disk_follow_links(part, resolved))
        return step_into(resolved, path_name(whole), error);
    const char *rest = whole;
    for (size_t length = path_root_length(whole); length > 0; length = strcspn(rest, PATH_SEPARATORS)) {
        memcpy(part, rest, length);
        part[length] = '\0';
        if (!(rest == whole ? follow(part, resolved, error) : step_into(resolved, part, error))) return false;
        rest += length + strspn(rest + length, PATH_SEPARATORS);
    }
    return true;
}

bool path_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return path_compare(path, folder, length) == 0 &&
           (path[length] == '\0' || is_separator(path[length]) || path_ends_in_separator(folder));
}

const char *path_shown(const char *path) {
    char working[PATH_SIZE];
    if (!disk_working_folder(working) || !path_is_within(path, working)) return path;
    const char *rest = path + strlen(working);
    return is_separator(rest[0]) ? rest + 1 : path;
}

bool path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), wanted = strlen(extension);
    return length >= wanted && ascii_same_in_any_case(path + length - wanted, extension, wanted);
}

PathKind path_kind(const char *path) { return disk_status(path).kind; }
