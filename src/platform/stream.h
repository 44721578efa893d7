// What standard C cannot do with a FILE, or not past 2 GiB. A call that fails sets errno.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// A binary file for writing and reading back, which is gone once it is closed or the program ends.
FILE *stream_temporary(void);

bool stream_seek(FILE *stream, int64_t offset, int whence); // as fseek
int64_t stream_position(FILE *stream);                      // -1 on failure
int64_t stream_size(FILE *stream);                          // of a file that is being read; -1 on failure

// Waits until all that was written would outlast a power cut.
bool stream_flush_to_disk(FILE *stream);

// Whether a person is at the other end, on a terminal that understands UTF-8 and ANSI escape codes.
bool stream_is_terminal(FILE *stream);
// As getchar, but what is typed on a terminal arrives as UTF-8 on every system.
int stream_next_input(void);

// Gives a binary stream that has standard output to itself. Whatever else is written there from now on, by
// this program or one that it starts, goes to standard error. A closed pipe fails a write, with no signal.
FILE *stream_take_output(void);
// Whether this errno, from a write, means that a pipe's other end was closed.
bool stream_reader_has_left(int cause);
