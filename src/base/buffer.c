#include "base/buffer.h"

#include "base/memory.h"

bool buffer_reserve(Buffer *buffer, size_t count, size_t size, Error *error) {
    if (buffer->data && count <= buffer->bytes / size) return true;
    size_t grown = buffer->bytes / size * 3 / 2 + 1;
    if (count < grown) count = grown;
    void *data = memory_resize(buffer->data, count, size, error);
    if (!data) return false;
    *buffer = (Buffer){data, count * size};
    return true;
}

void buffer_trim(Buffer *buffer, size_t most) {
    if (buffer->bytes <= most) return;
    memory_free(buffer->data);
    *buffer = (Buffer){0};
}
