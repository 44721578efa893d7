#include "mesh/solid/tiles.h"

#include <string.h>

#include "base/cancel.h"
#include "field/evaluate/box_range.h"

typedef struct {
    const SolidJob *job;
    Tiles *tiles;
    StepRange *steps;
    Interval depth;
} Survey;

static int smaller(int a, int b) { return a < b ? a : b; }

static Interval with_neighbors(const Ruler *ruler, int first, int end) {
    return (Interval){ruler->samples[first - (first > 0)], ruler->samples[smaller(end, ruler->count - 1)]};
}

// Here a patch is counted in tiles.
static int state_of(const Survey *survey, Patch part) {
    const Ruler *rulers = survey->job->rulers;
    const Program *program = survey->job->settings.value;
    Interval box[AXIS_COUNT] = {
        with_neighbors(&rulers[AXIS_X], part.left * TILE_COLUMNS, part.right * TILE_COLUMNS),
        with_neighbors(&rulers[AXIS_Y], part.top * TILE_ROWS, part.bottom * TILE_ROWS),
        survey->depth,
        {survey->job->settings.w, survey->job->settings.w}};
    program_range_in_box(program, box, survey->steps);
    const StepRange *result = &survey->steps[program->results[0]];
    if (result->range.low >= 0) return TILE_AIR;
    return result->range.high < 0 && !result->may_be_nan ? TILE_SOLID : TILE_MIXED;
}

// Halves the longer side until a part is proven, or is one tile.
static void classify(const Survey *survey, Patch part) {
    if (cancel_reason() != CANCEL_NONE) return;
    int state = state_of(survey, part), wide = part.right - part.left, tall = part.bottom - part.top;
    if (state != TILE_MIXED) {
        for (int j = part.top; j < part.bottom; j++)
            memset(survey->tiles->states + j * survey->tiles->across + part.left, state, wide);
    } else if (wide > 1 || tall > 1) {
        Patch first = part, second = part;
        if (tall == 1 || (wide > 1 && wide * TILE_COLUMNS > tall * TILE_ROWS))
            first.right = second.left = part.left + wide / 2;
        else
            first.bottom = second.top = part.top + tall / 2;
        classify(survey, first);
        classify(survey, second);
    }
}

// Noise is quicker in large blocks, so a run of tiles joins a patch of its own width that ends just above it.
static void add_patch(Tiles *tiles, Patch run) {
    for (Patch *patch = tiles->patches + tiles->patch_count; patch-- > tiles->patches;)
        if (patch->bottom == run.top && patch->left == run.left && patch->right == run.right) {
            patch->bottom = run.bottom;
            return;
        }
    tiles->patches[tiles->patch_count++] = run;
}

static void find_patches(Tiles *tiles, int columns, int rows) {
    for (int j = 0; j < tiles->down; j++) {
        const uint8_t *states = tiles->states + j * tiles->across;
        tiles->row_is_mixed[j] = false;
        for (int i = 0; i < tiles->across; i++) {
            if (states[i] != TILE_MIXED) continue;
            int first = i;
            while (i < tiles->across && states[i] == TILE_MIXED) i++;
            add_patch(tiles, (Patch){first * TILE_COLUMNS, j * TILE_ROWS, smaller(i * TILE_COLUMNS, columns),
                                     smaller((j + 1) * TILE_ROWS, rows)});
            tiles->row_is_mixed[j] = true;
        }
    }
}

bool tiles_survey(Tiles *tiles, const SolidJob *job, SolidWorker *worker, int first, int last) {
    int columns = job->rulers[AXIS_X].count, rows = job->rulers[AXIS_Y].count;
    *tiles = (Tiles){(columns + TILE_COLUMNS - 1) / TILE_COLUMNS, (rows + TILE_ROWS - 1) / TILE_ROWS};
    size_t count = (size_t)tiles->across * tiles->down;
    if (!buffer_reserve(&worker->tiles, count, sizeof(Patch) + 1 + sizeof(bool), &worker->error) ||
        !buffer_reserve(&worker->ranges, job->settings.value->count, sizeof(StepRange), &worker->error))
        return false;
    tiles->patches = worker->tiles.data;
    tiles->states = memset(tiles->patches + count, TILE_MIXED, count);
    tiles->row_is_mixed = (bool *)(tiles->states + count);
    const double *zs = job->rulers[AXIS_Z].samples;
    Survey survey = {job, tiles, worker->ranges.data, {zs[first], zs[last]}};
    if (job->settings.skip) classify(&survey, (Patch){0, 0, tiles->across, tiles->down});
    find_patches(tiles, columns, rows);
    return true;
}
