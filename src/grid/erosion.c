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

enum { CELLS_IN_SPACING = 4, ROUNDS = 20 };

// Each is for one stage at a strength of 1, and in that stage's cells.
static const float POWER = 0.9F;        // how far a stream cuts back, for each root of a cell that it drains
static const float HEADWATER = 1.35F;   // the root of the area that cuts nothing, which keeps the ridges
static const float LARGEST_AREA = 1000; // greater rivers cut no faster: they are the work of coarser stages
static const float CREEP = 0.08F;       // of the soil, which rounds the crests
static const float SETTLING = 1.5F;
static const float WANDER = 0.7F;
// The share of a lake's depth that may silt up in one round.
static const float FASTEST_SILTING = 0.1F;

typedef struct {
    int receiver; // or DRAINS_AWAY
    float drop;   // to it; 0 under a lake
    float reach;  // a cell's width over the distance to it
    float area;   // that drains through here, in cells
    float load;   // of sediment, as a height on one cell
    float bank;   // the lowest sample that drains to here
} Stream;

typedef struct {
    const Erosion *erosion;
    float base_level; // no stream cuts below it; a mouth at the edge would otherwise dig without end
    Grid *grid;
    Drainage drainage;
    Stream *streams;
    int stage, round;
    float dose; // the share of a whole stage's work that one round does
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
        bool in_lake = weather->drainage.levels[sample] > weather->grid->values[sample];
        weather->streams[sample] =
            (Stream){way.sample, in_lake ? 0 : way.slope * way.distance, cell / way.distance, 1, 0, INFINITY};
    }
}

static void gather(const Weather *weather) {
    for (size_t rank = grid_count(weather->grid); rank-- > 0;) {
        const Stream *stream = &weather->streams[weather->drainage.order[rank]];
        if (stream->receiver != DRAINS_AWAY) weather->streams[stream->receiver].area += stream->area;
    }
}

static void cut(const Weather *weather) {
    float *heights = weather->grid->values, base = weather->base_level;
    for (size_t rank = 0; rank < grid_count(weather->grid); rank++) {
        int sample = weather->drainage.order[rank];
        Stream *stream = &weather->streams[sample];
        float height = heights[sample];
        float floor = stream->receiver == DRAINS_AWAY ? height - stream->drop / 2 : heights[stream->receiver];
        if (floor < base) floor = base;
        if (height <= floor || stream->drop <= 0) continue;
        float area = stream->area < LARGEST_AREA ? stream->area : LARGEST_AREA;
        float rate = POWER * weather->dose * stream->reach * fmaxf(0, sqrtf(area) - HEADWATER);
        stream->load = (height - floor) * rate / (1 + rate);
        heights[sample] = height - stream->load;
    }
}

// A bed rises at most half way to its banks, so that no stream dams itself. Gives the load that got away.
static double settle(const Weather *weather) {
    double escaped = 0;
    float *heights = weather->grid->values, deposition = (float)weather->erosion->deposition * SETTLING;
    for (size_t rank = grid_count(weather->grid); rank-- > 0;) {
        int sample = weather->drainage.order[rank];
        const Stream *stream = &weather->streams[sample];
        if (stream->receiver == DRAINS_AWAY) {
            escaped += stream->load;
            continue;
        }
        float room = (stream->bank - heights[sample]) / 2, dropped = deposition * stream->load / stream->area;
        if (dropped > stream->load) dropped = stream->load;
        if (dropped > room) dropped = room;
        if (dropped < 0 || stream->drop <= 0) dropped = 0;
        heights[sample] += dropped;
        Stream *next = &weather->streams[stream->receiver];
        next->load += stream->load - dropped;
        if (heights[sample] < next->bank) next->bank = heights[sample];
    }
    return escaped;
}

// Still water spreads its silt evenly, so the hollows all fill by one share of their depth.
static void silt_up(const Weather *weather, double silt) {
    float *heights = weather->grid->values;
    const float *levels = weather->drainage.levels;
    size_t count = grid_count(weather->grid);
    double room = 0;
    for (size_t i = 0; i < count; i++) room += weather->streams[i].drop > 0 ? 0 : levels[i] - heights[i];
    float share = silt < room * FASTEST_SILTING ? (float)(silt / room) : FASTEST_SILTING;
    for (size_t i = 0; i < count; i++)
        if (weather->streams[i].drop <= 0) heights[i] += share * (levels[i] - heights[i]);
}

static bool weather_once(Weather *weather, Grid *spare, Error *error) {
    if (!drainage_flood(&weather->drainage, error) ||
        !parallel_for(NULL, weather->grid->height, choose_receivers, weather, error))
        return false;
    gather(weather);
    cut(weather);
    silt_up(weather, weather->erosion->deposition * settle(weather));
    return thermal_slide(weather->grid, spare, weather->erosion->angle, CREEP * weather->dose, error);
}

static bool erode_stage(const void *context, const Stage *stage, Error *error) {
    Weather weather = *(const Weather *)context; // what every stage starts from
    const Erosion *erosion = weather.erosion;
    int rounds = (int)ceil(ROUNDS * stage->effort * sqrt(fmax(1, erosion->strength)));
    weather.grid = stage->grid;
    weather.stage = stage->number;
    weather.dose = (float)(erosion->strength * stage->effort / rounds);
    Grid *spare = NULL;
    bool going = drainage_begin(&weather.drainage, stage->grid, erosion->sea_level, error) &&
                 (weather.streams = memory_alloc(grid_count(stage->grid), sizeof(Stream), error)) &&
                 (spare = grid_like(stage->grid, error));
    for (; going && weather.round < rounds; weather.round++)
        going = stage_report(stage, weather.round, rounds, error) && weather_once(&weather, spare, error);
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

// Raises the ground below some level by `share` of the way to it, which keeps every slope's direction.
static void lay_on_low_ground(Grid *grid, double sediment, double share) {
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

// A shallow sea fills more steeply, so that the coast moves only if it must.
static void lay_down(Grid *grid, double sediment, double sea_level) {
    const double usual_share = 0.6, most_share = 0.95;
    double sea = depth_below(grid, sea_level);
    if (sea > 0 && sediment > usual_share * sea) {
        double share = fmin(sediment / sea, most_share);
        lay_on_low_ground(grid, share * sea, share);
        if (share < most_share) return;
        sediment -= share * sea;
    }
    lay_on_low_ground(grid, sediment, usual_share);
}

Grid *grid_erode(const Grid *grid, const Erosion *erosion, double *carried_out, Error *error) {
    *carried_out = 0;
    if (!terrain_check(grid, "erosion", error)) return NULL;
    if (erosion->strength == 0) return grid_copy(grid, error);
    double spacing = erosion->spacing > 0 ? erosion->spacing : grid_longer_side(grid) / 16;
    float lowest = (float)grid_stats(grid).min;
    Weather start = {erosion, fmaxf(lowest, erosion->sea_level)};
    Grid *eroded = stages_run(
        grid, &(Stages){spacing / CELLS_IN_SPACING, WANDER, erosion->seed, erode_stage, &start}, error);
    if (!eroded) return NULL;
    // A coarse stage's cut can land on a finer hollow.
    for (size_t i = 0; i < grid_count(eroded); i++) eroded->values[i] = fmaxf(eroded->values[i], lowest);
    double sediment = grid_excess(grid, eroded);
    *carried_out = sediment * fabs(grid_spacing(grid, 0) * grid_spacing(grid, 1));
    if (erosion->keep_sediment) lay_down(eroded, sediment, erosion->sea_level);
    return eroded;
}
