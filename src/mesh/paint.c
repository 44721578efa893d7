#include "mesh/paint.h"

#include "field/evaluate/sample.h"
#include "image/color.h"
#include "mesh/origin.h"

enum { BATCH = 512, LAST_LEVEL = 255 };

const float *paint_linear_levels(void) {
    static float levels[LAST_LEVEL + 2]; // the one after the last is only ever weighted by 0
    for (int level = 0; levels[LAST_LEVEL] == 0; level++)
        levels[level] = linear_from_srgb((double)level / LAST_LEVEL);
    return levels;
}

// Between the levels, a straight line is within 0.00001 of the curve. NaN gives black.
static float linear_of(const float *levels, float encoded) {
    float place = (encoded > 0 ? encoded < 1 ? encoded : 1 : 0) * LAST_LEVEL;
    int level = (int)place;
    return levels[level] + (levels[level + 1] - levels[level]) * (place - (float)level);
}

typedef struct {
    Mesh *mesh;
    const Painter *painter;
    const float *levels;
} Painting;

static void paint_batch(void *context, int item, int worker) {
    const Painting *painting = context;
    const Painter *painter = painting->painter;
    Mesh *mesh = painting->mesh;
    int first = item * BATCH, count = mesh->vertex_count - first < BATCH ? mesh->vertex_count - first : BATCH;
    double places[3][BATCH];
    float channels[4][BATCH];
    for (int i = 0; i < count; i++) {
        double point[3];
        mesh_locate(mesh, mesh->positions[first + i], point);
        for (int axis = 0; axis < 3; axis++) places[axis][i] = point[axis];
    }
    PointCoordinates axes[AXIS_COUNT] = {{places[0]}, {places[1]}, {places[2]}, {.number = painter->w}};
    PointResults results[4];
    for (int k = 0; k < 4; k++) results[k] = (PointResults){.floats = channels[k]};
    if (!evaluate_points(painter->evaluator, worker, axes, count, results, painter->caller)) return;
    for (int i = 0; i < count; i++)
        mesh->colors[first + i] =
            (Vec3){linear_of(painting->levels, channels[0][i]), linear_of(painting->levels, channels[1][i]),
                   linear_of(painting->levels, channels[2][i])};
}

bool mesh_paint_by_field(Mesh *mesh, const Painter *painter, Error *error) {
    Painting painting = {mesh, painter, paint_linear_levels()};
    int batches = mesh->vertex_count / BATCH + (mesh->vertex_count % BATCH > 0);
    return sample_for_each(painter->program, "Colouring", batches, paint_batch, &painting, error);
}
