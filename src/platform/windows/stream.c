#include "platform/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>

#include "platform/windows/console.h"
#include "platform/windows/system.h"

FILE *stream_from_handle(HANDLE handle, const char *mode) {
    if (handle == INVALID_HANDLE_VALUE) {
        fail_as_windows_did();
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (descriptor < 0) CloseHandle(handle);
    if (descriptor >= 0 && !stream) _close(descriptor);
    return stream;
}

HANDLE stream_handle(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

// The C library's tmpfile uses the root of the drive, where users may not write.
FILE *stream_temporary(void) {
    static atomic_uint count;
    wchar_t folder[MAX_PATH + 2] = L"", path[MAX_PATH + 64];
    GetTempPathW(MAX_PATH + 2, folder);
    HANDLE file;
    do {
        swprintf(path, MAX_PATH + 64, L"%lsnoisebox-%lu-%u.tmp", folder, GetCurrentProcessId(), count++);
        file = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE, NULL, CREATE_NEW,
                           FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    } while (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
    return stream_from_handle(file, "w+b");
}

bool stream_seek(FILE *stream, int64_t offset, int whence) { return _fseeki64(stream, offset, whence) == 0; }
int64_t stream_position(FILE *stream) { return _ftelli64(stream); }
int64_t stream_size(FILE *stream) { return _filelengthi64(_fileno(stream)); }

bool stream_flush_to_disk(FILE *stream) {
    return fflush(stream) == 0 && (FlushFileBuffers(stream_handle(stream)) || fail_as_windows_did());
}

bool stream_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(stream_handle(stream), &mode) &&
           (stream == stdin || mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int stream_next_input(void) { return stream_is_terminal(stdin) ? console_next_typed() : getchar(); }

FILE *stream_take_output(void) {
    fflush(stdout);
    int own = _dup(_fileno(stdout));
    if (own < 0 || _dup2(_fileno(stderr), _fileno(stdout)) < 0) return NULL;
    _setmode(own, _O_BINARY);
    return _fdopen(own, "wb");
}

// The C library has no name for ERROR_NO_DATA, which a pipe that is being closed gives.
bool stream_reader_has_left(int cause) { return cause == EPIPE || cause == EINVAL; }
