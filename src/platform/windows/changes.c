// The calls of platform/disk.h that make, replace and delete.
#include <errno.h>
#include <string.h>

#include "platform/disk.h"
#include "platform/windows/system.h"

// Virus scanners and indexers open each new file for a moment, and until they let go it cannot be renamed or
// replaced. This waits a little longer each time, for half a second in all.
static bool is_worth_repeating(int *tries) {
    DWORD code = GetLastError();
    if ((code != ERROR_SHARING_VIOLATION && code != ERROR_ACCESS_DENIED) || *tries > 8) return false;
    Sleep(1U << (*tries)++);
    return true;
}

// Otherwise its permissions come from its folder, as the new file's will.
static bool has_own_permissions(const WidePath *path, PSECURITY_DESCRIPTOR permissions, DWORD room) {
    SECURITY_DESCRIPTOR_CONTROL control;
    DWORD unused;
    return GetFileSecurityW(path->text, DACL_SECURITY_INFORMATION, permissions, room, &unused) &&
           GetSecurityDescriptorControl(permissions, &control, &unused) && control & SE_DACL_PROTECTED;
}

FILE *disk_create(const char *path, const char *model) {
    WidePath wide;
    DWORD permissions[1024];
    bool is_copied =
        path_to_wide(model, &wide) && has_own_permissions(&wide, permissions, sizeof permissions);
    SECURITY_ATTRIBUTES security = {sizeof security, is_copied ? permissions : NULL};
    if (!path_to_wide(path, &wide)) return NULL;
    return stream_from_handle(CreateFileW(wide.text, GENERIC_WRITE, SHARE_ALL, &security, CREATE_NEW,
                                          FILE_FLAG_OPEN_REPARSE_POINT, NULL),
                              "wb");
}

// Also finds a file that another program holds, before any of its set has taken a name.
bool disk_may_write(const char *path) {
    WidePath wide;
    if (!path_to_wide(path, &wide)) return false;
    for (int tries = 0;;) {
        HANDLE file =
            CreateFileW(wide.text, FILE_WRITE_DATA | DELETE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
        if (file != INVALID_HANDLE_VALUE) return CloseHandle(file);
        if (GetLastError() == ERROR_ACCESS_DENIED || !is_worth_repeating(&tries))
            return fail_as_windows_did();
    }
}

// Unlike MoveFileEx, this replaces a file that is being read. NTFS has it from Windows 10 on.
static bool rename_as_posix_does(const WidePath *from, const WidePath *to) {
    enum { RENAME_WITH_FLAGS = 22, REPLACE = 1, POSIX = 2 }; // MinGW's headers lack these
    struct {
        DWORD flags;
        HANDLE folder;
        DWORD name_bytes;
        WidePath name;
    } request = {REPLACE | POSIX, NULL, (DWORD)(wcslen(to->text) * sizeof(wchar_t)), *to};
    HANDLE file = CreateFileW(from->text, DELETE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return false;
    bool renamed = SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS, &request,
                                              sizeof request);
    CloseHandle(file);
    return renamed;
}

bool disk_replace(const char *temporary, const char *path) {
    WidePath from, to;
    if (!path_to_wide(temporary, &from) || !path_to_wide(path, &to)) return false;
    for (int tries = 0;;) {
        if (rename_as_posix_does(&from, &to) || MoveFileExW(from.text, to.text, MOVEFILE_REPLACE_EXISTING))
            return true;
        if (!is_worth_repeating(&tries)) break;
    }
    fail_as_windows_did();
    // Windows also says "access denied" of a target that is open.
    if (errno == EACCES && disk_status(path).kind == PATH_FILE && disk_may_write(path)) errno = EBUSY;
    return false;
}

bool disk_delete(const char *path) {
    WidePath wide;
    if (!path_to_wide(path, &wide)) return false;
    for (int tries = 0; !DeleteFileW(wide.text);)
        if (!is_worth_repeating(&tries)) return fail_as_windows_did();
    return true;
}

bool disk_make_folder(const char *path) {
    WidePath wide;
    return path_to_wide(path, &wide) && (CreateDirectoryW(wide.text, NULL) || fail_as_windows_did());
}

bool disk_delete_folder(const char *path) {
    WidePath wide;
    return path_to_wide(path, &wide) && (RemoveDirectoryW(wide.text) || fail_as_windows_did());
}
