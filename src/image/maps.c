#include "image/maps.h"

#include "base/parallel.h"
#include "image/packing.h"
#include "image/seam.h"

typedef struct {
    const Grid *grid;
    Image *image;
    int periods[2]; // in samples; 0 where the grid does not wrap
    double gains[2];
    const Border *border;
} NormalJob;

static int period_of(const Grid *grid, int axis, MapEdges edges) {
    const double repeated = 0.01, seamless = 1.5;
    int length = axis ? grid->height : grid->width;
    if (edges != EDGES_END && grid_period(grid, axis)) return grid_period(grid, axis);
    double seam = grid_seam(grid, axis);
    if (edges == EDGES_END || (edges == EDGES_WRAP_IF_TILING && (seam > seamless || length < 3))) return 0;
    return seam < repeated ? length - 1 : length;
}

// `step` is 1 or -1.
static inline double neighbour(const NormalJob *job, int axis, int column, int row, int step) {
    int at[2] = {column, row}, length = axis ? job->grid->height : job->grid->width;
    at[axis] += step;
    if (at[axis] < 0 || at[axis] >= length) {
        float beyond = border_at(job->border, at[0], at[1]);
        if (isfinite(beyond) || !job->periods[axis]) return beyond;
        at[axis] -= step * job->periods[axis];
    }
    return grid_row(job->grid, at[1])[at[0]];
}

// Rise for each sample: a central difference, or a one-sided one beside a void or an edge with nothing
// beyond.
static inline double rise_at(const NormalJob *job, int axis, int column, int row) {
    double here = grid_row(job->grid, row)[column];
    double low = neighbour(job, axis, column, row, -1), high = neighbour(job, axis, column, row, 1);
    double rise = !isfinite(low) ? high - here : !isfinite(high) ? here - low : (high - low) / 2;
    return isfinite(rise) && isfinite(here) ? rise : 0;
}

// Symmetric about 128, so that inverting a channel is exact and flat ground stays (128, 128, 255).
static uint8_t level_of(double component) { return isfinite(component) ? 128 + lrint(127 * component) : 128; }

static void normal_row(void *context, int row, int worker) {
    (void)worker;
    const NormalJob *job = context;
    const Grid *grid = job->grid;
    for (int i = 0; i < grid->width; i++) {
        double east = job->gains[0] * rise_at(job, 0, i, row);
        double south = job->gains[1] * rise_at(job, 1, i, row);
        double length = sqrt(east * east + south * south + 1);
        image_row(job->image, row)[i] =
            (Color){level_of(-east / length), level_of(south / length), level_of(1 / length), 255};
    }
}

static Image *finish(const char *task, Image *image, ParallelBody *body, void *job, Error *error) {
    if (!image || parallel_for(task, image->height, body, job, error)) return image;
    image_free(image);
    return NULL;
}

Image *normal_map(const Border *border, double height, MapEdges edges, Error *error) {
    const Grid *grid = border_grid(border);
    NormalJob job = {grid, image_new(grid->width, grid->height, error), .border = border};
    for (int axis = 0; axis < 2; axis++) {
        double spacing = fabs(grid_spacing(grid, axis));
        job.periods[axis] = period_of(grid, axis, edges);
        job.gains[axis] = spacing > 0 ? height / spacing : 0;
    }
    return finish("Making a normal map", job.image, normal_row, &job, error);
}

void normal_map_invert_green(Image *image) {
    for (size_t at = 0; at < (size_t)image->width * image->height; at++)
        image->pixels[at].g = image->pixels[at].g ? 256 - image->pixels[at].g : 255;
}

Grid *image_channel(const Image *image, int channel, const Grid *ground, Error *error) {
    Grid *grid = grid_new(image->width, image->height, error);
    if (!grid) return NULL;
    if (ground) grid_take_ground(grid, ground);
    if (image_is_deep(image)) {
        for (size_t at = 0; at < grid_count(grid); at++) {
            DeepColor color = image->deep[at];
            grid->values[at] = (uint16_t[]){color.r, color.g, color.b, color.a}[channel] / (float)DEEP_TOP;
        }
        return grid;
    }
    for (size_t at = 0; at < grid_count(grid); at++) {
        Color color = image->pixels[at];
        grid->values[at] = (uint8_t[]){color.r, color.g, color.b, color.a}[channel] / 255.0F;
    }
    return grid;
}

Image *image_of_channels(const Grid *const channels[4], int bits, Error *error) {
    for (int k = 1; k < 4; k++)
        if (!grid_same_size(channels[0], channels[k], error)) return NULL;
    Image *image = image_new_of_bits(channels[0]->width, channels[0]->height, bits, error);
    const float *values[4] = {channels[0]->values, channels[1]->values, channels[2]->values,
                              channels[3]->values};
    if (image) image_set_channels(image, 0, values, image->width * image->height);
    return image;
}

typedef struct {
    const Grid *const *masks;
    int count, first;
    Image *image;
    Vec3 colors[WEIGHTS_MOST_MASKS];
} WeightJob;

static float weight_at(const WeightJob *job, int mask, int column, int row) {
    float weight = grid_row(job->masks[mask], row)[column];
    return weight > 0 ? fminf(weight, 1) : 0;
}

// Rounding the running total, rather than each weight, keeps the sum exact.
static void pack_row(void *context, int row, int worker) {
    (void)worker;
    const WeightJob *job = context;
    for (int i = 0; i < job->image->width; i++) {
        double total = 0, so_far = 0;
        for (int mask = 0; mask < job->count; mask++) total += weight_at(job, mask, i, row);
        uint8_t levels[4] = {0};
        for (int mask = 0, given = 0; mask < job->count && mask < job->first + 4; mask++) {
            so_far += weight_at(job, mask, i, row);
            int due = total > 0 ? (int)lrint(255 * so_far / total) : 255;
            if (mask >= job->first) levels[mask - job->first] = due - given;
            given = due;
        }
        image_row(job->image, row)[i] = (Color){levels[0], levels[1], levels[2], levels[3]};
    }
}

static void blend_row(void *context, int row, int worker) {
    (void)worker;
    const WeightJob *job = context;
    for (int i = 0; i < job->image->width; i++) {
        Vec3 sum = {0};
        for (int mask = 0; mask < job->count; mask++)
            sum = vec3_add(sum, vec3_scale(job->colors[mask], weight_at(job, mask, i, row)));
        image_row(job->image, row)[i] =
            (Color){color_level(srgb_from_linear(sum.x)), color_level(srgb_from_linear(sum.y)),
                    color_level(srgb_from_linear(sum.z)), 255};
    }
}

static Image *weigh(WeightJob *job, ParallelBody *body, Error *error) {
    for (int mask = 1; mask < job->count; mask++)
        if (!grid_same_size(job->masks[0], job->masks[mask], error)) return NULL;
    job->image = image_new(job->masks[0]->width, job->masks[0]->height, error);
    return finish("Mixing layers", job->image, body, job, error);
}

Image *weights_packed(const Grid *const *masks, int count, int first, Error *error) {
    return weigh(&(WeightJob){masks, count, first}, pack_row, error);
}

Image *weights_blended(const Grid *const *masks, const Color *colors, int count, Error *error) {
    WeightJob job = {masks, count};
    for (int mask = 0; mask < count; mask++) job.colors[mask] = color_to_linear(colors[mask]);
    return weigh(&job, blend_row, error);
}
