// Looking at files and folders. changes.c has the rest of platform/disk.h.
#include "platform/disk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "platform/windows/system.h"

// With no access asked for, it is in nobody's way.
static HANDLE open_to_look(const WidePath *path, DWORD flags) {
    return CreateFileW(path->text, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags,
                       NULL);
}

// Junctions and symbolic links. A file that a cloud service holds is also a reparse point, but is itself.
static bool is_link(HANDLE file) {
    FILE_ATTRIBUTE_TAG_INFO tag;
    return GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
           tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(tag.ReparseTag);
}

static uint64_t joined(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }

static FileStatus status_of(const char *path, DWORD flags) {
    static const int64_t TICKS_A_SECOND = 10000000, SECONDS_FROM_1601_TO_1970 = 11644473600;
    WidePath wide;
    if (!path_to_wide(path, &wide)) return (FileStatus){0};
    HANDLE file = open_to_look(&wide, flags);
    if (file == INVALID_HANDLE_VALUE) return (FileStatus){0};
    BY_HANDLE_FILE_INFORMATION facts;
    FileStatus status = {.kind = PATH_OTHER};
    if (GetFileInformationByHandle(file, &facts)) {
        int64_t ticks =
            (int64_t)joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
        status = (FileStatus){
            .kind = GetFileType(file) != FILE_TYPE_DISK || (flags && is_link(file)) ? PATH_OTHER
                    : facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY             ? PATH_FOLDER
                                                                                    : PATH_FILE,
            .identity = {facts.dwVolumeSerialNumber, joined(facts.nFileIndexHigh, facts.nFileIndexLow)},
            .size = joined(facts.nFileSizeHigh, facts.nFileSizeLow),
            .modified_seconds = ticks / TICKS_A_SECOND - SECONDS_FROM_1601_TO_1970,
            .modified_nanoseconds = (int)(ticks % TICKS_A_SECOND * 100),
            .name_count = (int)facts.nNumberOfLinks};
    }
    CloseHandle(file);
    return status;
}

FileStatus disk_status(const char *path) { return status_of(path, 0); }
FileStatus disk_link_status(const char *path) { return status_of(path, FILE_FLAG_OPEN_REPARSE_POINT); }

bool disk_follow_links(const char *path, char *followed) {
    WidePath wide, final;
    if (!path_to_wide(path, &wide)) return false;
    HANDLE file = open_to_look(&wide, 0);
    if (file == INVALID_HANDLE_VALUE) return fail_as_windows_did();
    DWORD length = GetFinalPathNameByHandleW(file, final.text, PATH_SIZE, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    if (length > 0 && length < PATH_SIZE) return path_from_wide(final.text, followed);
    return fail_as_windows_did();
}

bool disk_working_folder(char *folder) {
    WidePath wide;
    char given[PATH_SIZE];
    DWORD length = GetCurrentDirectoryW(PATH_SIZE, wide.text);
    if (length == 0 || length >= PATH_SIZE) return fail_as_windows_did();
    if (!path_from_wide(wide.text, given)) return false;
    // The drivers of some RAM disks and virtual machines' folders cannot give a final path.
    if (!disk_follow_links(given, folder)) memcpy(folder, given, sizeof given);
    return true;
}

static bool add_name(Listing *listing, const wchar_t *wide) {
    if (wcscmp(wide, L".") == 0 || wcscmp(wide, L"..") == 0) return true;
    char name[4 * MAX_PATH];
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, name, sizeof name, NULL, NULL);
    int count = listing->count;
    if ((count & (count - 1)) == 0) { // full at each power of two
        char **names = realloc(listing->names, (2 * (size_t)count + 1) * sizeof *names);
        if (!names) return false;
        listing->names = names;
    }
    listing->names[count] = _strdup(name);
    return listing->names[count] && ++listing->count;
}

static int by_bytes(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

bool disk_list(const char *folder, Listing *listing) {
    WidePath pattern;
    if (!path_to_wide(folder, &pattern)) return false;
    wcscat(pattern.text, pattern.text[wcslen(pattern.text) - 1] == '\\' ? L"*" : L"\\*");
    *listing = (Listing){0};
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(pattern.text, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
    // An empty drive has not even a "." to find.
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail_as_windows_did();
    bool added;
    while ((added = add_name(listing, entry.cFileName)) && FindNextFileW(search, &entry)) continue;
    if (!added) SetLastError(ERROR_OUTOFMEMORY);
    bool whole = GetLastError() == ERROR_NO_MORE_FILES || fail_as_windows_did();
    FindClose(search);
    if (!whole) disk_free_listing(listing);
    if (listing->count > 1) qsort(listing->names, listing->count, sizeof *listing->names, by_bytes);
    return whole;
}

void disk_free_listing(Listing *listing) {
    while (listing->count > 0) free(listing->names[--listing->count]);
    free(listing->names);
    listing->names = NULL;
}

FILE *disk_open(const char *path) {
    WidePath wide;
    if (!path_to_wide(path, &wide)) return NULL;
    return stream_from_handle(CreateFileW(wide.text, GENERIC_READ, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL),
                              "rb");
}
