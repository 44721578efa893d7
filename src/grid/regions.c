#include "grid/regions.h"

#include <stdlib.h>
#include <string.h>

#include "base/cancel.h"
#include "base/memory.h"

enum { MOST_REGIONS = 1 << 24 }; // as far as a float can count

typedef struct {
    const Grid *grid;
    RegionRule rule;
    float *labels;
    int *queue; // with room for every sample
} Search;

static bool is_unclaimed(const Search *search, int at) {
    double value = search->grid->values[at];
    return search->labels[at] == 0 && value > search->rule.above && value < search->rule.below;
}

static Region flood(const Search *search, int start, int label) {
    int width = search->grid->width, height = search->grid->height;
    Region region = {1, label, {0}, {width, height}, {0}};
    search->queue[0] = start;
    search->labels[start] = (float)label;
    for (int next = 0; next < region.size && cancel_reason() == CANCEL_NONE; next++) {
        int place[2] = {search->queue[next] % width, search->queue[next] / width};
        for (int axis = 0; axis < 2; axis++) {
            region.center[axis] += place[axis];
            if (place[axis] < region.first[axis]) region.first[axis] = place[axis];
            if (place[axis] > region.last[axis]) region.last[axis] = place[axis];
        }
        for (int around = 0; around < 9; around++) {
            int i = place[0] + around % 3 - 1, j = place[1] + around / 3 - 1;
            bool joined = around % 2 == 1 || search->rule.diagonal;
            if (!joined || i < 0 || j < 0 || i >= width || j >= height ||
                !is_unclaimed(search, j * width + i))
                continue;
            search->labels[j * width + i] = (float)label;
            search->queue[region.size++] = j * width + i;
        }
    }
    for (int axis = 0; axis < 2; axis++) region.center[axis] /= region.size;
    return region;
}

// The list doubles whenever its count reaches a power of two.
static bool append(Regions **regions, Region region, Error *error) {
    size_t count = (*regions)->count;
    if (count == MOST_REGIONS) return error_set(error, "the grid has more than %d regions", MOST_REGIONS);
    if ((count & (count - 1)) == 0) {
        Regions *larger = memory_resize(*regions, 1, sizeof *larger + (2 * count + 1) * sizeof region, error);
        if (!larger) return false;
        *regions = larger;
    }
    (*regions)->items[(*regions)->count++] = region;
    return cancel_poll(error);
}

static int larger_first(const void *first, const void *second) {
    const Region *a = first, *b = second;
    return a->size != b->size ? b->size - a->size : a->label - b->label;
}

static void rank(const Search *search, Regions *regions) {
    qsort(regions->items, regions->count, sizeof(Region), larger_first);
    int *places = search->queue;
    for (int i = 0; i < regions->count; i++) places[regions->items[i].label - 1] = i + 1;
    for (size_t at = 0; at < grid_count(search->grid); at++)
        if (search->labels[at] != 0) search->labels[at] = (float)places[(int)search->labels[at] - 1];
}

Regions *grid_regions(const Grid *grid, RegionRule rule, Grid *labels, Error *error) {
    int total = (int)grid_count(grid);
    rule.above = grid_level(rule.above);
    rule.below = grid_level(rule.below);
    Search search = {grid, rule, memset(labels->values, 0, total * sizeof(float)),
                     memory_alloc(total, sizeof(int), error)};
    Regions *regions = search.queue ? memory_zeroed(1, sizeof *regions, error) : NULL;
    bool fine = regions != NULL;
    for (int at = 0; fine && at < total; at++)
        if (is_unclaimed(&search, at)) fine = append(&regions, flood(&search, at, regions->count + 1), error);
    if (fine) rank(&search, regions);
    memory_free(search.queue);
    if (fine) return regions;
    memory_free(regions);
    return NULL;
}
