#include "grid/thermal.h"

#include <math.h>

#include "base/parallel.h"
#include "base/portable_math.h"
#include "grid/drainage.h"
#include "grid/stages.h"

enum { CELLS_IN_REACH = 4, ROUNDS = 160 };

// Small enough that a sample cannot overshoot its eight neighbours together.
static const float RATE = 0.11F;

typedef struct {
    const Grid *grid;
    Grid *result;
    float holds[2][2]; // the greatest difference that stays, by steps across and down
    float creep;
} Slide;

static void trade(float *restrict result, const float *own, const float *other, int count, float holds,
                  float creep) {
    for (int i = 0; i < count; i++) {
        float difference = other[i] - own[i];
        float held = difference > holds ? holds : difference < -holds ? -holds : difference;
        result[i] += RATE * (difference - held) + creep * held;
    }
}

static void slide_row(void *context, int row, int worker) {
    (void)worker;
    const Slide *slide = context;
    int width = slide->grid->width;
    const float *own = grid_row(slide->grid, row);
    float *result = grid_row(slide->result, row);
    for (int i = 0; i < width; i++) result[i] = 0;
    for (int down = row > 0 ? -1 : 0; down <= (row + 1 < slide->grid->height); down++)
        for (int across = -1; across <= 1; across++) {
            int first = across < 0;
            if (across == 0 && down == 0) continue;
            trade(result + first, own + first, grid_row(slide->grid, row + down) + first + across,
                  width - (across != 0), slide->holds[across != 0][down != 0], slide->creep);
        }
    for (int i = 0; i < width; i++) result[i] += own[i];
}

bool thermal_slide(Grid *grid, Grid *spare, double angle, float creep, Error *error) {
    double slope = portable_tan(fmin(angle, 89.99) * PI / 180);
    double x = fabs(grid_spacing(grid, 0)) * slope, y = fabs(grid_spacing(grid, 1)) * slope;
    Slide slide = {grid, spare, {{0, y}, {x, sqrt(x * x + y * y)}}, creep};
    if (!parallel_for(NULL, grid->height, slide_row, &slide, error)) return false;
    float *values = grid->values;
    grid->values = spare->values;
    spare->values = values;
    return true;
}

static bool crumble(const void *thermal, const Stage *stage, Error *error) {
    Grid *spare = grid_like(stage->grid, error);
    int rounds = (int)ceil(ROUNDS * stage->effort);
    bool going = spare != NULL;
    for (int round = 0; going && round < rounds; round++)
        going = stage_report(stage, round, rounds, error) &&
                thermal_slide(stage->grid, spare, ((const Thermal *)thermal)->angle, 0, error);
    grid_free(spare);
    return going;
}

// Resampling between stages gains or loses a little, so the greater of the cuts and the heaps is scaled down.
static void balance(Grid *eroded, const Grid *grid) {
    double excess = grid_excess(eroded, grid), same_sign = 0;
    for (size_t i = 0; i < grid_count(grid); i++) {
        double change = (double)eroded->values[i] - grid->values[i];
        if (change * excess > 0) same_sign += change;
    }
    for (size_t i = 0; i < grid_count(grid); i++) {
        double change = (double)eroded->values[i] - grid->values[i];
        if (change * excess > 0) eroded->values[i] -= (float)(change * excess / same_sign);
    }
}

Grid *grid_erode_thermal(const Grid *grid, const Thermal *thermal, Error *error) {
    if (!terrain_check(grid, "erosion", error)) return NULL;
    double reach = thermal->reach > 0 ? thermal->reach : grid_longer_side(grid) / 16;
    Grid *eroded =
        stages_run(grid, &(Stages){reach / CELLS_IN_REACH, .work = crumble, .context = thermal}, error);
    if (eroded) balance(eroded, grid);
    return eroded;
}
