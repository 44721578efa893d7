// The stream power law, solved implicitly from the mouths upwards (Braun and Willett 2013), with sediment
// settling out on the way down (Davy and Lague 2009). Each round, every sample draws one of its ways down at
// random, which keeps valleys off the grid's eight directions.
#include "grid/erosion.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "grid/drainage.h"
#include "grid/stages.h"
#include "grid/stats.h"
#include "grid/thermal.h"
#include "noise/random.h"

#define CELLS_IN_SPACING 4
#define ROUNDS 24

typedef struct {
    int receiver; // or DRAINS_AWAY
    float drop;   // to it, if that lies beyond the edge
    float reach;  // a cell's width over the distance to it
    float area;   // that drains through here, in cells
    float load;   // of sediment, as a height on one cell
    float bank;   // the lowest sample that drains to here
} Stream;

typedef struct {
    const Erosion *erosion;
    Grid *grid;
    Drainage drainage;
    Stream *streams;
    int stage, round;
    float power;   // cells that a headwater retreats in a round
    float largest; // area that still counts
} Weather;

static void choose_receivers(void *context, int row, int worker) {
    (void)worker;
    const Weather *weather = context;
    const int64_t place[3] = {weather->stage, weather->round, row};
    Random random = {(uint32_t)(random_hash(weather->erosion->seed, place) * 0x1p32)};
    float cell = sqrtf(weather->drainage.distances[0] * weather->drainage.distances[1]);
    for (int sample = row * weather->grid->width, end = sample + weather->grid->width; sample < end;
         sample++) {
        Descent descents[NEIGHBOUR_COUNT];
        int count = drainage_descents(&weather->drainage, sample, descents), k = 0;
        float total = 0;
        for (int i = 0; i < count; i++) total += descents[i].slope * descents[i].slope;
        float draw = (float)random_draw(&random) * total;
        while (k + 1 < count && (draw -= descents[k].slope * descents[k].slope) > 0) k++;
        Descent way = descents[k];
        weather->streams[sample] =
            (Stream){way.sample, way.slope * way.distance, cell / way.distance, 1, 0, INFINITY};
    }
}

static void gather(const Weather *weather) {
    for (size_t rank = grid_count(weather->grid); rank-- > 0;) {
        const Stream *stream = &weather->streams[weather->drainage.order[rank]];
        if (stream->receiver != DRAINS_AWAY) weather->streams[stream->receiver].area += stream->area;
    }
}

static void cut(const Weather *weather) {
    float *heights = weather->grid->values, sea = weather->erosion->sea_level;
    float edge = 0.5, thr = 1;
    for (size_t rank = 0; rank < grid_count(weather->grid); rank++) {
        int sample = weather->drainage.order[rank];
        Stream *stream = &weather->streams[sample];
        float height = heights[sample];
        float floor =
            stream->receiver == DRAINS_AWAY ? height - stream->drop * edge : heights[stream->receiver];
        if (floor < sea) floor = sea;
        if (height <= floor) continue;
        float area = stream->area < weather->largest ? stream->area : weather->largest;
        float rate = weather->power * stream->reach * fmaxf(0, sqrtf(area) - thr);
        stream->load = (height - floor) * rate / (1 + rate);
        heights[sample] = height - stream->load;
    }
}

// A bed rises at most half way to its banks, so that no stream dams itself.
static void settle(const Weather *weather) {
    float *heights = weather->grid->values, deposition = (float)weather->erosion->deposition * 2;
    for (size_t rank = grid_count(weather->grid); rank-- > 0;) {
        int sample = weather->drainage.order[rank];
        const Stream *stream = &weather->streams[sample];
        if (stream->receiver == DRAINS_AWAY) continue;
        float room = (stream->bank - heights[sample]) / 2, dropped = deposition * stream->load / stream->area;
        if (dropped > stream->load) dropped = stream->load;
        if (dropped > room) dropped = room > 0 ? room : 0;
        heights[sample] += dropped;
        Stream *next = &weather->streams[stream->receiver];
        next->load += stream->load - dropped;
        if (heights[sample] < next->bank) next->bank = heights[sample];
    }
}

static bool weather_once(Weather *weather, Grid *spare, float creep, Error *error) {
    if (!drainage_flood(&weather->drainage, error) ||
        !parallel_for(NULL, weather->grid->height, choose_receivers, weather, error))
        return false;
    gather(weather);
    cut(weather);
    settle(weather);
    return thermal_slide(weather->grid, spare, weather->erosion->angle, creep, error);
}

static bool erode_stage(void *context, const Stage *stage, Error *error) {
    const Erosion *erosion = context;
    int rounds = (int)ceil(ROUNDS * stage->effort * sqrt(fmax(1, erosion->strength)));
    double dose = erosion->strength * stage->effort / rounds;
    Weather weather = {erosion, stage->grid, .stage = stage->number, .power = (float)(dose * 1),
                       .largest = stage->number == 0 ? 400 : 100};
    Grid *spare = NULL;
    bool going = drainage_begin(&weather.drainage, stage->grid, erosion->sea_level, error) &&
                 (weather.streams = memory_alloc(grid_count(stage->grid), sizeof(Stream), error)) &&
                 (spare = grid_like(stage->grid, error));
    for (; going && weather.round < rounds; weather.round++)
        going = stage_report(stage, weather.round, rounds, error) &&
                weather_once(&weather, spare, (float)(dose * 0.05), error);
    drainage_release(&weather.drainage);
    memory_free(weather.streams);
    grid_free(spare);
    return going;
}

static double depth_below(const Grid *grid, double level) {
    double depth = 0;
    for (size_t i = 0; i < grid_count(grid); i++)
        depth += grid->values[i] < level ? level - grid->values[i] : 0;
    return depth;
}

// Raises the ground below some level part of the way to it, which keeps every slope's direction.
static void lay_on_low_ground(Grid *grid, double sediment) {
    const double share = 0.6;
    const int halvings = 32;
    GridStats stats = grid_stats(grid);
    double count = (double)grid_count(grid), low = stats.min,
           high = stats.max + fmax(0, sediment) / share / count;
    for (int i = 0; i < halvings; i++) {
        double level = (low + high) / 2;
        *(share * depth_below(grid, level) < sediment ? &low : &high) = level;
    }
    double rest = (sediment - share * depth_below(grid, low)) / count;
    for (size_t i = 0; i < grid_count(grid); i++)
        grid->values[i] = (float)(grid->values[i] + share * fmax(0, low - grid->values[i]) + rest);
}

Grid *grid_erode(const Grid *grid, const Erosion *erosion, double *carried_out, Error *error) {
    *carried_out = 0;
    if (!terrain_check(grid, "erosion", error)) return NULL;
    if (erosion->strength == 0) return grid_copy(grid, error);
    double spacing = erosion->spacing > 0 ? erosion->spacing : grid_longer_side(grid) / 16;
    Grid *eroded =
        stages_run(grid, spacing / CELLS_IN_SPACING, "Eroding", erode_stage, (void *)erosion, error);
    if (!eroded) return NULL;
    double sediment = grid_excess(grid, eroded);
    *carried_out = sediment * fabs(grid_spacing(grid, 0) * grid_spacing(grid, 1));
    if (erosion->keep_sediment) lay_on_low_ground(eroded, sediment);
    return eroded;
}
