#include "render/shadow.h"

#include <string.h>

#include "base/parallel.h"
#include "base/portable_math.h"

enum { COARSEST_SIDE = 16, BLOCKER_SIDE = 128 };

// The cell size at which the lookup's filter blurs as much as a disc of radius 1.
static const double CELLS_PER_RADIUS = 0.78;

static Matrix facing_the_sun(const Light *light) {
    Vector sun = vector_unit(vector_from(light->direction)), right = vector_across(sun, (Vector){0, 1, 0});
    return (Matrix){{right}, {vector_cross(sun, right)}, {sun}};
}

static int whole_tiles(double cells) { return ((int)cells / TILE_SIDE + 1) * TILE_SIDE; }

static void fit_to_casters(ShadowMap *map, const Matrix *axes, Bounds bounds, const Scene *scene) {
    Vector size = vector_sub(bounds.high, bounds.low);
    double side = fmax(fmax(size.x, size.y), size.z / 16), cell = steady_cell_size(side / (scene->shadow_size - 2));
    double left = floor(bounds.low.x / cell), top = floor(bounds.low.y / cell);
    double height = (SHADOW_HIGHEST - SHADOW_LOWEST) / steady_cell_size(fmax(size.z, side / 4));
    map->from_scene = (Matrix){{vector_scale(axes->x.gradient, 1 / cell), -left},
                               {vector_scale(axes->y.gradient, 1 / cell), -top},
                               {vector_scale(axes->z.gradient, height), SHADOW_LOWEST - bounds.low.z * height}};
    map->cell = (float)cell;
    map->cell_height = (float)(cell * height);
    map->spread = (float)(CELLS_PER_RADIUS * portable_tan(scene->light.softness * (PI / 180)) / (cell * height));
    map->levels[0].width = whole_tiles(bounds.high.x / cell - left);
    map->levels[0].height = whole_tiles(bounds.high.y / cell - top);
}

// Returns how many texels the levels hold.
static int plan_levels(ShadowMap *map, int side) {
    int width = map->levels[0].width, height = map->levels[0].height, texels = 0;
    for (int level = 0; side >> level >= COARSEST_SIDE; level++) {
        int stride = width + 2 * SHADOW_BORDER;
        map->levels[map->level_count++] = (ShadowLevel){width, height, stride, texels + SHADOW_BORDER * (stride + 1)};
        texels += stride * (height + 2 * SHADOW_BORDER);
        width = (width + 1) / 2;
        height = (height + 1) / 2;
    }
    float widest = 2 * map->spread * (SHADOW_HIGHEST - SHADOW_LOWEST);
    while (map->blocker_level + 1 < map->level_count &&
           (side >> map->blocker_level > BLOCKER_SIDE || (float)(BLOCKER_REACH << map->blocker_level) < widest / 2))
        map->blocker_level++;
    map->blocker_stride = map->levels[map->blocker_level].width + 2 * BLOCKER_BORDER;
    return texels;
}

static void clear_border(int32_t *texels, const ShadowLevel *level) {
    int32_t *first = texels + level->origin, *end = first + (size_t)level->height * level->stride;
    size_t before = (size_t)SHADOW_BORDER * (level->stride + 1);
    memset(first - before, 0, before * sizeof *first);
    for (int32_t *row = first; row < end; row += level->stride)
        memset(row + level->width, 0, sizeof *row * 2 * SHADOW_BORDER);
    memset(end, 0, sizeof *end * SHADOW_BORDER * (level->stride - 1));
}

typedef struct {
    const ShadowMap *map;
    const Pass *pass;
} Job;

// A row of tiles, and the coarser rows that depend on it alone, while it is still in the processor's cache.
static void draw_tile_row(void *context, int row, int worker) {
    (void)worker;
    const Job *job = context;
    int columns = job->pass->bins.columns;
    for (int column = 0; column < columns; column++)
        CPU_PICK(shadow_draw_tile)(job->map, job->pass, row * columns + column);
    for (int level = 1; level <= TILE_SHIFT && level < job->map->level_count; level++)
        for (int i = 0; i < TILE_SIDE >> level; i++)
            CPU_PICK(shadow_reduce_row)(job->map, level, row * (TILE_SIDE >> level) + i);
}

static bool draw_map(const ShadowMap *map, Pass *pass, const Draws *draws, Error *error) {
    int width = map->levels[0].width, height = map->levels[0].height;
    View view = {projection_from_matrix(&map->from_scene), width, height, {0, 0, width, height}, 1, true};
    for (int level = 0; level < map->level_count; level++) clear_border(map->texels, &map->levels[level]);
    Job job = {map, pass};
    if (!pass_run(pass, &view, draws, error) || !parallel_for(NULL, pass->bins.rows, draw_tile_row, &job, error))
        return false;
    for (int level = TILE_SHIFT + 1; level < map->level_count; level++)
        for (int row = 0; row < map->levels[level].height; row++) CPU_PICK(shadow_reduce_row)(map, level, row);
    CPU_PICK(shadow_find_blockers)(map);
    return true;
}

bool shadow_get(const ShadowMap **map, Cache *cache, Pass *pass, const Draws *draws, const Scene *scene,
                Error *error) {
    const Light *light = &scene->light;
    const double settings[] = {light->direction.x, light->direction.y, light->direction.z, light->softness,
                               scene->shadow_size};
    uint64_t key = cache_hash(draws->casters_hash, settings, sizeof settings);
    if ((*map = cache_find(cache, key))) return true;

    Matrix axes = facing_the_sun(light);
    Bounds bounds;
    if (!draws_bound_casters(draws, &axes, &bounds)) return true;
    ShadowMap plan = {0};
    fit_to_casters(&plan, &axes, bounds, scene);
    size_t texels = plan_levels(&plan, scene->shadow_size);
    ShadowMap *made = cache_make(cache, sizeof plan + (texels + 2 * blocker_table_size(&plan)) * 4, error);
    if (!made) return false;
    *made = plan;
    made->texels = (int32_t *)(made + 1);
    made->blockers = (float *)(made->texels + texels) + (size_t)BLOCKER_BORDER * plan.blocker_stride;
    if (!draw_map(made, pass, draws, error)) return false;
    cache_publish(cache, key);
    *map = made;
    return true;
}
