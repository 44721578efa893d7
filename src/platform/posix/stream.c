#include "platform/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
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

FILE *stream_take_output(void) {
    fflush(stdout);
    int own = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (own < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) return NULL;
    signal(SIGPIPE, SIG_IGN);
    return fdopen(own, "wb");
}

bool stream_reader_has_left(int cause) { return cause == EPIPE; }
