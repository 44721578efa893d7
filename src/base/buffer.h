// Working memory that is kept from frame to frame. A zeroed Buffer is empty.
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef struct {
    void *data;
    size_t bytes;
} Buffer;

// Makes room for `count` items, keeping the contents.
bool buffer_reserve(Buffer *buffer, size_t count, size_t size, Error *error);
// Frees it if it is larger than `most` bytes.
void buffer_trim(Buffer *buffer, size_t most);
