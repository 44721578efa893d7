#include "grid/regions.h"

#include <stdlib.h>
#include <string.h>

#include "base/cancel.h"
#include "base/memory.h"

enum { MOST_REGIONS = 1 << 24 }; // as far as a float can count

typedef struct {
    const float *values;
    const int *size;
    RegionRule rule;
    float *labels;
    int *queue;                   // with room for every sample
    int step_count, steps[26][3]; // to each neighbour
} Search;

static void find_steps(Search *search) {
    for (int around = 0; around < 27; around++) {
        int step[3] = {around % 3 - 1, around / 3 % 3 - 1, around / 9 - 1};
        int axes = abs(step[0]) + abs(step[1]) + abs(step[2]);
        if (axes == 0 || (axes > 1 && !search->rule.diagonal) || (step[2] && search->size[2] == 1)) continue;
        memcpy(search->steps[search->step_count++], step, sizeof step);
    }
}

static bool is_unclaimed(const Search *search, int at) {
    double value = search->values[at];
    return search->labels[at] == 0 && value > search->rule.above && value < search->rule.below;
}

static Region flood(const Search *search, int start, int label) {
    int width = search->size[0], height = search->size[1], depth = search->size[2];
    Region region = {1, label, {0}, {width, height, depth}, {0}};
    search->queue[0] = start;
    search->labels[start] = (float)label;
    for (int next = 0; next < region.size && cancel_reason() == CANCEL_NONE; next++) {
        int row = search->queue[next] / width,
            place[3] = {search->queue[next] % width, row % height, row / height};
        for (int axis = 0; axis < 3; axis++) {
            region.center[axis] += place[axis];
            if (place[axis] < region.first[axis]) region.first[axis] = place[axis];
            if (place[axis] > region.last[axis]) region.last[axis] = place[axis];
        }
        for (int around = 0; around < search->step_count; around++) {
            const int *step = search->steps[around];
            int i = place[0] + step[0], j = place[1] + step[1], k = place[2] + step[2];
            if (i < 0 || j < 0 || k < 0 || i >= width || j >= height || k >= depth) continue;
            int at = (k * height + j) * width + i;
            if (!is_unclaimed(search, at)) continue;
            search->labels[at] = (float)label;
            search->queue[region.size++] = at;
        }
    }
    for (int axis = 0; axis < 3; axis++) region.center[axis] /= region.size;
    return region;
}

// The list doubles whenever its count reaches a power of two.
static bool append(Regions **regions, Region region, Error *error) {
    size_t count = (*regions)->count;
    if (count == MOST_REGIONS) return error_set(error, "there are more than %d regions", MOST_REGIONS);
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

static void rank(const Search *search, int total, Regions *regions) {
    qsort(regions->items, regions->count, sizeof(Region), larger_first);
    int *places = search->queue;
    for (int i = 0; i < regions->count; i++) places[regions->items[i].label - 1] = i + 1;
    for (int at = 0; at < total; at++)
        if (search->labels[at] != 0) search->labels[at] = (float)places[(int)search->labels[at] - 1];
}

Regions *regions_find(const float *values, const int size[3], RegionRule rule, float *labels, Error *error) {
    int total = size[0] * size[1] * size[2];
    rule.above = grid_level(rule.above);
    rule.below = grid_level(rule.below);
    Search search = {values, size, rule, memset(labels, 0, total * sizeof *labels),
                     memory_alloc(total, sizeof(int), error)};
    find_steps(&search);
    Regions *regions = search.queue ? memory_zeroed(1, sizeof *regions, error) : NULL;
    bool fine = regions != NULL;
    for (int at = 0; fine && at < total; at++) {
        if (at % (1 << 20) == 0) progress_report("Finding regions", (double)at / total);
        if (is_unclaimed(&search, at)) fine = append(&regions, flood(&search, at, regions->count + 1), error);
    }
    progress_report(NULL, 0);
    if (fine) rank(&search, total, regions);
    memory_free(search.queue);
    if (fine) return regions;
    memory_free(regions);
    return NULL;
}
