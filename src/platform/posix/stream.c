#include "platform/stream.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *stream_temporary(void) { return tmpfile(); }

bool stream_seek(FILE *stream, int64_t offset, int whence) { return fseeko(stream, offset, whence) == 0; }
int64_t stream_position(FILE *stream) { return ftello(stream); }

int64_t stream_size(FILE *stream) {
    struct stat status;
    return fstat(fileno(stream), &status) == 0 ? status.st_size : -1;
}

bool stream_flush_to_disk(FILE *stream) {
    if (fflush(stream) != 0) return false;
#ifdef F_FULLFSYNC // macOS's fsync leaves the bytes in the drive's cache, though some file systems have no
                   // more
    if (fcntl(fileno(stream), F_FULLFSYNC) == 0) return true;
#endif
    return fsync(fileno(stream)) == 0;
}

bool stream_is_terminal(FILE *stream) { return isatty(fileno(stream)); }
int stream_next_input(void) { return getchar(); }
