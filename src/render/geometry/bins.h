// Sorts work into tiles, in parallel, keeping the order in which one thread would have met it.
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "image/image.h"

enum { TILE_SHIFT = 5, TILE_SIDE = 1 << TILE_SHIFT, TILE_PIXELS = TILE_SIDE * TILE_SIDE };

// A run of the vertices, triangles or segments of one item: the unit of parallel work.
typedef struct {
    int item, first, count;
    int worker;        // which one binned it,
    size_t begin, end; // and where its entries lie in that worker's list
} Span;

typedef struct {
    Buffer storage;
    int count;
} Spans;

// Cuts an item's `total` elements into spans.
bool spans_add(Spans *spans, int item, int total, Error *error);

typedef struct {
    int tile, item, first;
    unsigned mask; // of the elements from `first` on that may touch the tile
} BinEntry;

typedef struct {
    _Alignas(64) Buffer entries; // aligned so that no two workers write to one cache line
    size_t count;
    bool failed;
    Error error;
} BinWriter;

static inline void bins_add(BinWriter *writer, BinEntry entry) {
    if ((writer->count + 1) * sizeof entry > writer->entries.bytes &&
        (writer->failed ||
         !buffer_reserve(&writer->entries, writer->count + 1024, sizeof entry, &writer->error)))
        writer->failed = true;
    else
        ((BinEntry *)writer->entries.data)[writer->count++] = entry;
}

typedef struct {
    int columns, rows;
    Buffer writers, sorted, ends;
    int writer_count;
} Bins;

typedef struct {
    const BinEntry *begin, *end;
} Bin;

typedef void BinFiller(const void *context, const Span *span, BinWriter *writer);

// Tiles start at (0, 0) and reach to the far corner of `box`.
bool bins_fill(Bins *bins, PixelBox box, Spans *spans, BinFiller *filler, const void *context, Error *error);
Bin bins_get(const Bins *bins, int tile);
void bins_trim(Bins *bins, size_t most);
