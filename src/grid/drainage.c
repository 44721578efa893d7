// Priority flooding (Barnes, Lehman and Mulla 2014), with one radix sort in place of the priority queue.
#include "grid/drainage.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/cancel.h"
#include "base/memory.h"
#include "grid/stats.h"
#include "grid/voids.h"

enum { DRY = -2, RADIX_BITS = 11, RADIX = 1 << RADIX_BITS, POLL_EVERY = 1 << 16 };

static const int STEPS[NEIGHBOUR_COUNT][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                              {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
static const float GENTLEST = 1e-9F, STEEPEST = 1e6F;

bool terrain_check(const Grid *grid, const char *work, Error *error) {
    const double largest = 1e15, closest = 1e-12;
    if (grid->width < 2 || grid->height < 2)
        return error_set(error, "%s needs a grid of at least 2 x 2, not %d x %d", work, grid->width,
                         grid->height);
    if (!(fabs(grid_spacing(grid, 0)) >= closest && fabs(grid_spacing(grid, 1)) >= closest))
        return error_set(error, "%s needs a grid whose extent has some width and depth", work);
    char consequence[64];
    snprintf(consequence, sizeof consequence, "which %s cannot cross", work);
    if (!grid_refuse_voids(grid, consequence, error)) return false;
    GridStats stats = grid_stats(grid);
    return fmax(-stats.min, stats.max) <= largest ||
           error_set(error, "%s needs heights within 1e15 of zero", work);
}

bool drainage_begin(Drainage *drainage, const Grid *grid, float sea_level, Error *error) {
    *drainage = (Drainage){grid, sea_level};
    for (int k = 0; k < NEIGHBOUR_COUNT; k++) {
        double x = STEPS[k][0] * grid_spacing(grid, 0), y = STEPS[k][1] * grid_spacing(grid, 1);
        drainage->distances[k] = (float)sqrt(x * x + y * y);
        drainage->offsets[k] = STEPS[k][0] + STEPS[k][1] * grid->width;
    }
    size_t count = grid_count(grid);
    return (drainage->levels = memory_alloc(count, sizeof(float), error)) &&
           (drainage->order = memory_alloc(count, sizeof(int), error)) &&
           (drainage->spills = memory_alloc(count, sizeof(int), error)) &&
           (drainage->sorted = memory_alloc(count, 2 * sizeof(uint64_t), error));
}

void drainage_release(Drainage *drainage) {
    memory_free(drainage->levels);
    memory_free(drainage->order);
    memory_free(drainage->spills);
    memory_free(drainage->sorted);
}

// Gives entries whose low halves are the samples, from the lowest to the highest. `entries` holds two lists.
static const uint64_t *sort_by_height(const float *heights, int count, uint64_t *entries) {
    int starts[3][RADIX + 1] = {0};
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &heights[i], sizeof bits);
        bits = bits >> 31 ? ~bits : bits | 1U << 31;
        entries[i] = (uint64_t)bits << 32 | (uint32_t)i;
        for (int pass = 0; pass < 3; pass++) starts[pass][(bits >> pass * RADIX_BITS) % RADIX + 1]++;
    }
    uint64_t *from = entries, *to = entries + count;
    for (int pass = 0; pass < 3; pass++) {
        for (int digit = 0; digit < RADIX; digit++) starts[pass][digit + 1] += starts[pass][digit];
        for (int i = 0; i < count; i++)
            to[starts[pass][(from[i] >> (32 + pass * RADIX_BITS)) % RADIX]++] = from[i];
        uint64_t *emptied = from;
        from = to, to = emptied;
    }
    return from;
}

// A bit for each neighbour that lies within the grid.
static unsigned neighbours_of(const Grid *grid, int sample) {
    int row = sample / grid->width, column = sample - row * grid->width;
    return 0xffU & ~((column == grid->width - 1 ? 0x91U : 0) | (row == grid->height - 1 ? 0x32U : 0) |
                     (column == 0 ? 0x64U : 0) | (row == 0 ? 0xc8U : 0));
}

// The shore rises through the sorted samples. One that it has passed, but not touched, lies in a hollow,
// which floods breadth first as soon as the shore does touch it.
bool drainage_flood(Drainage *drainage, Error *error) {
    const Grid *grid = drainage->grid;
    const float *heights = grid->values;
    int count = (int)grid_count(grid), *spills = drainage->spills, *order = drainage->order, flooded = 0;
    const uint64_t *sorted = sort_by_height(heights, count, drainage->sorted);
    for (int i = 0; i < count; i++) {
        spills[i] = heights[i] <= drainage->sea_level || neighbours_of(grid, i) != 0xff ? DRAINS_AWAY : DRY;
        drainage->levels[i] = NAN;
    }
    for (int rank = 0; rank < count; rank++) {
        if (rank % POLL_EVERY == 0 && !cancel_poll(error)) return false;
        int shore = (int)(uint32_t)sorted[rank], next = flooded;
        if (spills[shore] == DRY || !isnan(drainage->levels[shore])) continue;
        float level = drainage->levels[shore] = heights[shore];
        for (order[flooded++] = shore; next < flooded; next++) {
            unsigned inside = neighbours_of(grid, order[next]);
            for (int k = 0; k < NEIGHBOUR_COUNT; k++) {
                int other = order[next] + drainage->offsets[k];
                if (!(inside >> k & 1) || spills[other] != DRY) continue;
                spills[other] = order[next];
                if (heights[other] <= level) drainage->levels[order[flooded++] = other] = level;
            }
        }
    }
    return true;
}

int drainage_descents(const Drainage *drainage, int sample, Descent descents[NEIGHBOUR_COUNT]) {
    const float *level = drainage->levels + sample;
    unsigned inside = neighbours_of(drainage->grid, sample);
    int count = 0;
    for (int k = 0; k < NEIGHBOUR_COUNT && drainage->grid->values[sample] > drainage->sea_level; k++) {
        int offset = drainage->offsets[k], opposite = k ^ 2;
        float drop = inside >> k & 1          ? *level - level[offset]
                     : inside >> opposite & 1 ? level[-offset] - *level
                                              : 0;
        float slope = drop / drainage->distances[k];
        descents[count] = (Descent){inside >> k & 1 ? sample + offset : DRAINS_AWAY,
                                    slope < STEEPEST ? slope : STEEPEST, drainage->distances[k]};
        count += slope > GENTLEST;
    }
    if (count > 0) return count;
    descents[0] = (Descent){drainage->spills[sample], GENTLEST, drainage->distances[0]};
    return 1;
}

static bool flood_once(Drainage *drainage, const Grid *grid, float sea_level, Error *error) {
    *drainage = (Drainage){0};
    return terrain_check(grid, "drainage", error) && drainage_begin(drainage, grid, sea_level, error) &&
           drainage_flood(drainage, error);
}

Grid *grid_fill_sinks(const Grid *grid, float sea_level, Error *error) {
    Drainage drainage;
    Grid *filled = flood_once(&drainage, grid, sea_level, error) ? grid_like(grid, error) : NULL;
    if (filled) memcpy(filled->values, drainage.levels, grid_count(grid) * sizeof(float));
    drainage_release(&drainage);
    return filled;
}

// Shares go by the fourth power of the slope, which gathers rivers but hides the grid's eight directions.
static void pass_on(const Drainage *drainage, int sample, float *areas) {
    Descent descents[NEIGHBOUR_COUNT];
    double shares[NEIGHBOUR_COUNT], total = 0;
    int count = drainage_descents(drainage, sample, descents);
    for (int k = 0; k < count; k++) {
        double square = (double)descents[k].slope * descents[k].slope;
        total += shares[k] = square * square;
    }
    for (int k = 0; k < count; k++)
        if (descents[k].sample != DRAINS_AWAY)
            areas[descents[k].sample] += (float)(areas[sample] * shares[k] / total);
}

Grid *grid_flow(const Grid *grid, float sea_level, Error *error) {
    Drainage drainage;
    Grid *flow = flood_once(&drainage, grid, sea_level, error) ? grid_like(grid, error) : NULL;
    size_t count = flow ? grid_count(grid) : 0;
    for (size_t i = 0; i < count; i++) flow->values[i] = drainage.distances[0] * drainage.distances[1];
    for (size_t done = 0; done < count && progress_step("Gathering rivers", done, count); done++)
        pass_on(&drainage, drainage.order[count - 1 - done], flow->values);
    drainage_release(&drainage);
    return flow ? grid_keep_if(progress_end(error), flow) : NULL;
}
