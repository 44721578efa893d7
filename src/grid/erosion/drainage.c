// Priority flooding (Barnes, Lehman and Mulla 2014), with one radix sort in place of the priority queue.
#include "grid/erosion/drainage.h"

#include <math.h>
#include <string.h>

#include "base/cancel.h"
#include "base/memory.h"
#include "grid/erosion/terrain.h"

enum { RADIX_BITS = 11, RADIX = 1 << RADIX_BITS, POLL_EVERY = 1 << 16 };

static const int STEPS[NEIGHBOUR_COUNT][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                              {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

// `place` is 0 on the first sample of an axis, 2 on its last, and 1 between.
static Neighbours neighbours_at(const Grid *grid, const int place[2]) {
    const int counts[2] = {grid->width, grid->height}, strides[2] = {1, grid->width};
    Neighbours around = {.inside = ALL_NEIGHBOURS};
    for (int k = 0; k < NEIGHBOUR_COUNT; k++)
        for (int axis = 0; axis < 2; axis++) {
            int step = STEPS[k][axis];
            bool beyond = step != 0 && step == place[axis] - 1;
            if (beyond && !grid->tiles[axis]) around.inside &= ~(1U << k);
            around.offsets[k] += (beyond ? step * (1 - counts[axis]) : step) * strides[axis];
        }
    return around;
}

bool drainage_begin(Drainage *drainage, const Grid *grid, float sea_level, Error *error) {
    *drainage = (Drainage){grid, sea_level};
    for (int k = 0; k < NEIGHBOUR_COUNT; k++) {
        double x = STEPS[k][0] * grid_spacing(grid, 0), y = STEPS[k][1] * grid_spacing(grid, 1);
        drainage->distances[k] = (float)sqrt(x * x + y * y);
        drainage->nearness[k] = 1 / drainage->distances[k];
    }
    for (int k = 0; k < 9; k++)
        drainage->neighbours[k / 3][k % 3] = neighbours_at(grid, (int[]){k % 3, k / 3});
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

static float height_of(uint64_t entry) {
    uint32_t bits = (uint32_t)(entry >> 32);
    bits = bits >> 31 ? bits ^ 1U << 31 : ~bits;
    float height;
    memcpy(&height, &bits, sizeof height);
    return height;
}

// The sorted samples jump about the grid, so the flood reads only these bytes, which fit the cache.
enum { TOUCHED = 1, BELOW_SHORE = 2, FLOODED = 4 };

static void mark_ways_out(Drainage *drainage, uint8_t *states, int lowest) {
    const Grid *grid = drainage->grid;
    for (int row = 0, i = 0; row < grid->height; row++)
        for (int column = 0; column < grid->width; column++, i++) {
            bool at_edge = drainage_neighbours_at(drainage, column, row)->inside != ALL_NEIGHBOURS;
            states[i] = grid->values[i] <= drainage->sea_level || at_edge ? TOUCHED : 0;
            drainage->spills[i] = DRAINS_AWAY;
            drainage->levels[i] = grid->values[i];
        }
    // A map with no edge may have no sea either.
    if (grid->tiles[0] && grid->tiles[1]) states[lowest] = TOUCHED;
}

// A bit for each. Which they are is too random for the processor to guess, so this has no branch.
static inline unsigned untouched_neighbours(const Neighbours *around, const uint8_t *state) {
    unsigned touched = 0;
    for (int k = 0; k < NEIGHBOUR_COUNT; k++) touched |= (unsigned)(state[around->offsets[k]] & TOUCHED) << k;
    return around->inside & ~touched;
}

// The shore rises through the sorted samples. One that it has passed, but not touched, lies in a hollow,
// which floods breadth first as soon as the shore does touch it.
bool drainage_flood(Drainage *drainage, Error *error) {
    int count = (int)grid_count(drainage->grid), *order = drainage->order, flooded = 0, passed = 0;
    const uint64_t *sorted = sort_by_height(drainage->grid->values, count, drainage->sorted);
    uint8_t *states = (uint8_t *)drainage->sorted; // three passes leave the first list free
    mark_ways_out(drainage, states, (int)(uint32_t)sorted[0]);
    for (int rank = 0; rank < count; rank++) {
        if (rank % POLL_EVERY == 0 && !cancel_poll(error)) return false;
        int shore = (int)(uint32_t)sorted[rank], next = flooded;
        float level = height_of(sorted[rank]);
        for (; passed < count && height_of(sorted[passed]) <= level; passed++)
            states[(uint32_t)sorted[passed]] |= BELOW_SHORE;
        if ((states[shore] & (TOUCHED | FLOODED)) != TOUCHED) continue;
        for (order[flooded++] = shore; next < flooded; next++) {
            int sample = order[next];
            const Neighbours *around = drainage_neighbours(drainage, sample);
            for (unsigned left = untouched_neighbours(around, states + sample); left; left &= left - 1) {
                int other = sample + around->offsets[__builtin_ctz(left)];
                if (states[other] & TOUCHED) continue; // a tile two samples wide has it twice
                drainage->spills[other] = sample;
                if (states[other] & BELOW_SHORE) drainage->levels[order[flooded++] = other] = level;
                states[other] |= states[other] & BELOW_SHORE ? TOUCHED | FLOODED : TOUCHED;
            }
        }
    }
    return true;
}

int drainage_descents(const Drainage *drainage, int sample, Descent descents[NEIGHBOUR_COUNT]) {
    const Neighbours *around = drainage_neighbours(drainage, sample);
    float drops[NEIGHBOUR_COUNT];
    drainage_drops(drainage, sample, drops);
    int count = 0;
    for (int k = 0; k < NEIGHBOUR_COUNT; k++) {
        float slope = drops[k] * drainage->nearness[k];
        descents[count] = (Descent){drainage_towards(around, sample, k),
                                    slope < STEEPEST_DESCENT ? slope : STEEPEST_DESCENT, drops[k]};
        count += slope > GENTLEST_DESCENT;
    }
    if (count > 0 && drainage->grid->values[sample] > drainage->sea_level) return count;
    descents[0] = (Descent){drainage->spills[sample], GENTLEST_DESCENT, 0};
    return 1;
}

// Gives a grid for the result, with its values unset. All the memory is taken before the work begins.
static Grid *flood_once(Drainage *drainage, const Grid *grid, float sea_level, Error *error) {
    *drainage = (Drainage){0};
    Grid *result = terrain_check(grid, "drainage", error) ? grid_like(grid, error) : NULL;
    if (result && drainage_begin(drainage, grid, sea_level, error) && drainage_flood(drainage, error))
        return result;
    grid_free(result);
    return NULL;
}

Grid *grid_fill_sinks(const Grid *grid, float sea_level, Error *error) {
    Drainage drainage;
    Grid *filled = flood_once(&drainage, grid, sea_level, error);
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
    Grid *flow = flood_once(&drainage, grid, sea_level, error);
    if (flow) flow->place.holds_other_values = true;
    size_t count = flow ? grid_count(grid) : 0;
    for (size_t i = 0; i < count; i++) flow->values[i] = drainage.distances[0] * drainage.distances[1];
    for (size_t done = 0; done < count; done++) {
        if (done % POLL_EVERY == 0 && !progress_step("Gathering rivers", done, count)) break;
        pass_on(&drainage, drainage.order[count - 1 - done], flow->values);
    }
    drainage_release(&drainage);
    return flow ? grid_keep_if(progress_end(error), flow) : NULL;
}
