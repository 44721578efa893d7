// Fills the levels of a shadow map, and its table of blockers.
#include "render/lanes.h"
#include "render/shadow.h"

void SIMD_NAME(shadow_draw_tile)(const ShadowMap *map, const Pass *pass, int tile) {
    PixelBox box = tile_box(&pass->bins, tile);
    size_t stride = map->levels[0].stride;
    int32_t *texels = map->texels + map->levels[0].origin + box.top * stride + box.left;
    _Alignas(64) float heights[TILE_PIXELS];
    for (int i = 0; i < TILE_PIXELS; i += SIMD_LANES) floats_store(heights + i, floats_splat(0));
    SIMD_NAME(raster_depths)(pass, bins_get(&pass->bins, tile), heights);
    for (int i = 0; i < TILE_PIXELS; i += SIMD_LANES) {
        Ints height = ints_from_floats(floats_clamp(floats_load(heights + i), 0, SHADOW_HIGHEST));
        ints_store(texels + i / TILE_SIDE * stride + i % TILE_SIDE,
                   height << 16 | (2 * height & SHADOW_LOWER_BITS) | SHADOW_FULL);
    }
}

// The coarser texel keeps the highest and lowest layers, and the mean height.
void SIMD_NAME(shadow_reduce_row)(const ShadowMap *map, int level, int row) {
    const ShadowLevel *to = &map->levels[level], *from = to - 1;
    const int32_t *above = map->texels + from->origin + (size_t)2 * row * from->stride;
    for (int x = 0; x < to->width; x += SIMD_LANES) {
        Ints highest = {0}, lowest = ints_splat(SHADOW_HIGHEST);
        Floats sum = {0};
        for (int i = 0; i < 4; i++) {
            Ints texel = ints_load_alternate(above + (size_t)(i / 2) * from->stride + 2 * (size_t)x, i % 2);
            Ints upper = texel >> 16, lower = (texel & SHADOW_LOWER_BITS) >> 1;
            highest = ints_greatest(highest, upper);
            lowest = ints_least(lowest, lower);
            sum += floats_from_ints(lower) * SHADOW_FULL + floats_from_ints(upper - lower) * floats_from_ints(texel & SHADOW_FULL);
        }
        Floats cover = (sum * 0.25f - floats_from_ints(lowest) * SHADOW_FULL) / floats_from_ints(highest - lowest);
        Ints texel = (Ints)((Uints)highest << 16) | lowest << 1 | ints_from_floats(floats_clamp(cover + 0.5f, 0, SHADOW_FULL));
        ints_store_some(map->texels + to->origin + (size_t)row * to->stride + x, texel, to->width - x);
    }
}

// Each caster throws a cone that widens downwards. A cell keeps the top of the highest cone over it, and the
// height of that cone's caster.
typedef struct {
    float *tops, *casters;
} Cones;

static void spread_cones(Cones from, Cones to, ptrdiff_t begin, ptrdiff_t end, ptrdiff_t step, float fall) {
    for (ptrdiff_t at = begin; at < end; at += SIMD_LANES) {
        Floats top = floats_splat(-1e30f), caster = {0};
        for (int cell = -BLOCKER_REACH; cell <= BLOCKER_REACH; cell++) {
            int gap = cell < 0 ? -cell - 1 : cell > 0 ? cell - 1 : 0;
            Floats other = floats_load(from.tops + at + cell * step) - fall * (float)gap;
            caster = floats_select(other > top, floats_load(from.casters + at + cell * step), caster);
            top = floats_max(other, top);
        }
        ints_store_some(to.tops + at, (Ints)top, (int)(end - at));
        ints_store_some(to.casters + at, (Ints)caster, (int)(end - at));
    }
}

void SIMD_NAME(shadow_find_blockers)(const ShadowMap *map) {
    const ShadowLevel *level = &map->levels[map->blocker_level];
    ptrdiff_t size = blocker_table_size(map), stride = map->blocker_stride, corner = BLOCKER_BORDER * (2 * stride + 1);
    float *table = map->blockers - corner;
    Cones cones = {table + size, table}, across = {table + 2 * size, table + 3 * size};
    for (ptrdiff_t i = 0; i < size; i++) {
        cones.tops[i] = across.tops[i] = -1e30f;
        cones.casters[i] = across.casters[i] = 0;
    }
    for (int row = 0; row < level->height; row++) {
        const int32_t *texels = map->texels + level->origin + (size_t)row * level->stride;
        float *tops = cones.tops + corner + row * stride, *casters = cones.casters + corner + row * stride;
        for (int x = 0; x < level->width; x++) {
            casters[x] = (float)(texels[x] >> 16);
            tops[x] = texels[x] >> 16 ? casters[x] : -1e30f;
        }
    }
    float fall = (float)(1 << map->blocker_level) / (2.5f * map->spread + 1e-9f);
    spread_cones(cones, across, corner - BLOCKER_BORDER, size - corner, 1, fall);
    spread_cones(across, cones, BLOCKER_BORDER * stride, size - BLOCKER_BORDER * stride, stride, fall);
}
