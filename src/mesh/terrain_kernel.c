// The terrain's work for each vertex: normal, occlusion and colour.
#include "base/simd.h"
#include "mesh/terrain_job.h"

typedef struct {
    Floats x, y, z;
} Vectors;

static int smaller(int a, int b) { return a < b ? a : b; }

void SIMD_NAME(terrain_scale_band)(void *context, int band, int worker) {
    (void)worker;
    TerrainJob *job = context;
    const Grid *grid = job->terrain->field.grid;
    float height = job->terrain->field.height;
    Floats low = floats_splat(INFINITY), high = floats_splat(-INFINITY);
    Ints voids = {0};
    for (int row = band * TERRAIN_BLOCK; row < smaller((band + 1) * TERRAIN_BLOCK, grid->height); row++) {
        float *heights = job->heights + row * job->stride;
        for (ptrdiff_t i = -job->margin; i < job->stride - job->margin; i++) heights[i] = NAN;
        for (int column = 0; column < grid->width; column += SIMD_LANES) {
            Floats value = floats_load(grid_row(grid, row) + column);
            Ints inside = ints_lane_numbers() + column < grid->width, finite = floats_abs(value) < INFINITY;
            Floats y = floats_select(inside & finite, value * height, floats_splat(NAN));
            floats_store(heights + column, y);
            low = floats_min(y, low);
            high = floats_max(y, high);
            voids |= inside & ~finite;
        }
    }
    HeightRange range = {INFINITY, -INFINITY, mask_bits(voids) != 0};
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        if (low[lane] < range.low) range.low = low[lane];
        if (high[lane] > range.high) range.high = high[lane];
    }
    job->band_ranges[band] = range;
}

SIMD_INLINE Ints is_number(Floats v) { return floats_abs(v) <= INFINITY; }

// A central difference, or a one-sided one beside the edge or a void.
SIMD_INLINE Floats slope_along(const float *at, ptrdiff_t step, Floats y, float inverse_spacing) {
    Floats before = floats_load(at - step), after = floats_load(at + step);
    Ints has_before = is_number(before), has_after = is_number(after);
    Floats rise = floats_select(has_after, after, y) - floats_select(has_before, before, y);
    rise = floats_select(has_before & has_after, rise * 0.5F, rise);
    return floats_clamp(rise * inverse_spacing, -1e9F, 1e9F);
}

// The share of the sky left open: in each direction, the sine of the horizon's angle above the tangent plane
// is lost. So an even slope is not shaded, however steep.
SIMD_INLINE Floats openness(const TerrainJob *job, const float *at, Floats y, Floats slope_x,
                            Floats slope_z) {
    Floats lost = {0};
    for (int direction = 0; direction < HORIZON_DIRECTIONS; direction++) {
        const Horizon *horizon = &job->horizons[direction];
        Floats tangent = slope_x * horizon->x + slope_z * horizon->z, highest = tangent;
        for (int step = 0; step < HORIZON_STEPS; step++) {
            Floats rise = floats_load(at + horizon->offsets[step]) - y;
            highest = floats_max(rise * horizon->inverse_distances[step], highest);
        }
        highest = floats_min(highest, floats_splat(2e9F));
        lost += (highest - tangent) / floats_sqrt((1 + highest * highest) * (1 + tangent * tangent));
    }
    return floats_clamp(1 - lost * (job->terrain->occlusion / HORIZON_DIRECTIONS), 0, 1);
}

// `steepness` is the tangent of half the slope's angle, which is nearly in proportion to it.
SIMD_INLINE Vectors color_at(const TerrainJob *job, size_t sample, Floats steepness) {
    Vectors color = {floats_splat(1), floats_splat(1), floats_splat(1)};
    for (int i = 0; i < job->terrain->colors.count; i++) {
        const Paint *paint = &job->paints[i];
        Floats weight = floats_splat(paint->opacity), value = floats_load(paint->values->values + sample);
        if (paint->mask) weight *= floats_clamp(floats_load(paint->mask->values + sample), 0, 1);
        for (int k = 0; k < paint->ramp_count; k++) {
            const Ramp *ramp = &paint->ramps[k];
            Floats t = floats_clamp(((ramp->of_slope ? steepness : value) - ramp->start) * ramp->rate, 0, 1);
            weight *= t * t * (3 - 2 * t);
        }
        Floats kept = 1 - weight;
        color = (Vectors){color.x * kept + paint->color.x * weight, color.y * kept + paint->color.y * weight,
                          color.z * kept + paint->color.z * weight};
    }
    return color;
}

// Rows are shaded a run at a time into separate arrays, which plain loops then interleave.
enum { RUN = 256 };

typedef struct {
    float x[RUN], y[RUN], z[RUN];
} VectorRun;

SIMD_INLINE void run_store(VectorRun *run, int at, Vectors v) {
    floats_store(run->x + at, v.x);
    floats_store(run->y + at, v.y);
    floats_store(run->z + at, v.z);
}

static void interleave(Vec3 *restrict to, const VectorRun *restrict run, int count) {
    for (int i = 0; i < count; i++) to[i] = (Vec3){run->x[i], run->y[i], run->z[i]};
}

static void build_run(const TerrainJob *job, int row, int first, int count) {
    const Heightfield *field = &job->terrain->field;
    Mesh *mesh = job->mesh;
    size_t vertex = (size_t)row * field->grid->width + first;
    float per_x = (float)((field->grid->width - 1) / field->size[0]);
    float per_z = (float)((field->grid->height - 1) / field->size[1]);
    Floats z = floats_splat(heightfield_z(field, row));
    VectorRun positions, normals, colors;
    float occlusion[RUN];
    for (int i = 0; i < count; i += SIMD_LANES) {
        const float *at = job->heights + row * job->stride + first + i;
        Floats y = floats_max(floats_load(at), floats_splat(job->range.low));
        Floats slope_x = slope_along(at, 1, y, per_x), slope_z = slope_along(at, job->stride, y, per_z);
        Floats slope_squared = slope_x * slope_x + slope_z * slope_z;
        Floats length = floats_sqrt(1 + slope_squared), up = 1 / length;
        run_store(&positions, i, (Vectors){floats_load(job->column_x + first + i), y, z});
        run_store(&normals, i, (Vectors){0 - slope_x * up, up, 0 - slope_z * up});
        if (mesh->colors)
            run_store(&colors, i, color_at(job, vertex + i, floats_sqrt(slope_squared) / (1 + length)));
        if (mesh->occlusion) floats_store(occlusion + i, openness(job, at, y, slope_x, slope_z));
    }
    interleave(mesh->positions + vertex, &positions, count);
    interleave(mesh->normals + vertex, &normals, count);
    if (mesh->colors) interleave(mesh->colors + vertex, &colors, count);
    if (mesh->occlusion) memcpy(mesh->occlusion + vertex, occlusion, count * sizeof(float));
}

static void build_texcoords(const Grid *grid, int row, TexCoord *texcoords) {
    // Each sample lies at the middle of its pixel, in an image of the grid's size.
    float v = (row + 0.5F) / grid->height;
    for (int column = 0; column < grid->width; column++)
        texcoords[column] = (TexCoord){(column + 0.5F) / grid->width, v};
}

static void build_triangles(uint32_t *indices, int width, int top, int bottom) {
    enum { BLOCK_ROW = 6 * TERRAIN_BLOCK };
    const int corners[6] = {0, width, 1, 1, width, width + 1};
    uint32_t pattern[BLOCK_ROW];
    for (int i = 0; i < BLOCK_ROW; i++) pattern[i] = i / 6 + corners[i % 6];
    indices += (size_t)6 * top * (width - 1);
    for (int left = 0; left < width - 1; left += TERRAIN_BLOCK) {
        int count = 6 * smaller(TERRAIN_BLOCK, width - 1 - left);
        for (int row = top; row < bottom; row++, indices += count) {
            uint32_t first = row * width + left;
            if (count == BLOCK_ROW) // a count that the compiler knows makes this three vector stores
                for (int i = 0; i < BLOCK_ROW; i++) indices[i] = first + pattern[i];
            else
                for (int i = 0; i < count; i++) indices[i] = first + pattern[i];
        }
    }
}

void SIMD_NAME(terrain_build_band)(void *context, int band, int worker) {
    (void)worker;
    const TerrainJob *job = context;
    const Grid *grid = job->terrain->field.grid;
    int top = band * TERRAIN_BLOCK, bottom = smaller(top + TERRAIN_BLOCK, grid->height);
    for (int row = top; row < bottom; row++) {
        for (int first = 0; first < grid->width; first += RUN)
            build_run(job, row, first, smaller(RUN, grid->width - first));
        if (job->mesh->texcoords)
            build_texcoords(grid, row, job->mesh->texcoords + (size_t)row * grid->width);
    }
    build_triangles(job->mesh->indices, grid->width, top, smaller(bottom, grid->height - 1));
}
