#include "platform/path_syntax.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "platform/thread.h"
#include "platform/windows/spelling.h"
#include "platform/windows/system.h"

const char PATH_SEPARATORS[] = "/\\";

// Merely looking at a path on a server sends it the user's name and a proof of their password. So the only
// shares that are ever touched are those that the user or Windows has named.
typedef struct Share {
    const struct Share *next;
    size_t length;
    char name[];
} Share;
static Mutex lock;
static _Atomic(const Share *) shares;

size_t path_root_length(const char *path) { return spelling_root_length(path); }

static int widen_start(const char *path, size_t length, wchar_t *wide) {
    length = strnlen(path, length < PATH_SIZE ? length : PATH_SIZE);
    int count = MultiByteToWideChar(CP_UTF8, 0, path, (int)length, wide, PATH_SIZE);
    for (int i = 0; i < count; i++)
        if (wide[i] == '\\') wide[i] = '/';
    return count;
}

int path_compare(const char *a, const char *b, size_t length) {
    if (strncmp(a, b, length) == 0) return 0;
    wchar_t first[PATH_SIZE], second[PATH_SIZE];
    int first_count = widen_start(a, length, first), second_count = widen_start(b, length, second);
    return CompareStringOrdinal(first, first_count, second, second_count, TRUE) - CSTR_EQUAL;
}

void path_fold(const char *path, char folded[PATH_SIZE]) {
    wchar_t wide[PATH_SIZE];
    int count = widen_start(path, PATH_SIZE, wide);
    count =
        LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_LOWERCASE, wide, count, wide, PATH_SIZE, NULL, NULL, 0);
    folded[WideCharToMultiByte(CP_UTF8, 0, wide, count, folded, PATH_SIZE - 1, NULL, NULL)] = '\0';
}

static bool is_known_share(const char *path, size_t length) {
    const Share *share = shares;
    while (share && (share->length != length || path_compare(share->name, path, length) != 0))
        share = share->next;
    return share != NULL;
}

void path_adopt(char *path) {
    spelling_simplify(path);
    size_t length = spelling_share_length(path);
    Share *share = length && !is_known_share(path, length) ? calloc(1, sizeof *share + length + 1) : NULL;
    if (!share) return;
    share->length = length;
    memcpy(share->name, path, length);
    mutex_lock(&lock);
    share->next = shares;
    shares = share;
    mutex_unlock(&lock);
}

static bool fail(int cause) {
    errno = cause;
    return false;
}

bool path_to_wide(const char *path, WidePath *wide) {
    size_t share = spelling_share_length(path);
    if (!path[0]) return fail(ENOENT);
    if (strlen(path) >= PATH_SIZE) return fail(ENAMETOOLONG);
    wchar_t given[PATH_SIZE], full[PATH_SIZE];
    if (!spelling_is_ordinary(path) ||
        !MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, PATH_SIZE))
        return fail(EINVAL);
    if (share && !is_known_share(path, share)) return fail(ENETUNREACH);
    for (wchar_t *at = given; (at = wcschr(at, '/'));) *at = '\\'; // or wine takes "/a" as a path of Linux's
    DWORD length = GetFullPathNameW(given, PATH_SIZE, full, NULL);
    if (length == 0 || length >= PATH_SIZE) return fail(ENAMETOOLONG);
    bool is_remote = full[0] == '\\', is_ready = is_remote && full[2] == '?'; // as the working folder may be
    wcscpy(wide->text, is_ready ? L"" : is_remote ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(wide->text, full + (is_remote && !is_ready));
    return true;
}

bool path_from_wide(const wchar_t *wide, char *path) {
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, PATH_SIZE - 1, NULL, NULL))
        return fail(ENAMETOOLONG);
    path_adopt(path);
    size_t length = strlen(path);
    if (length > 0 && spelling_share_length(path) == length)
        memcpy(path + length, "/", 2); // as every root ends
    return true;
}
