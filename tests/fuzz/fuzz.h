// What the fuzz targets share. Each gives the input to one reader, and stops the run if a promise is broken.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "files/read.h"
#include "grid/grid.h"
#include "grid/stats.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void fuzz_require(bool promise) {
    if (!promise) abort();
}

// With no slack after its NUL, unlike the program's own blocks, so that an overrun shows. The caller frees
// it.
static inline Bytes fuzz_bytes(const uint8_t *data, size_t size) {
    Bytes bytes = {calloc(size + 1, 1), size};
    fuzz_require(bytes.data);
    if (size > 0) memcpy(bytes.data, data, size);
    return bytes;
}

static inline void fuzz_grid_reader(Grid *(*read)(Bytes, Error *), const uint8_t *data, size_t size) {
    Bytes bytes = fuzz_bytes(data, size);
    Error error = {0};
    Grid *grid = read(bytes, &error);
    fuzz_require(grid ? grid_stats(grid).count <= size : error.message[0] != '\0');
    grid_free(grid);
    free(bytes.data);
}
