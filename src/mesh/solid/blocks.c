// Turns merged rectangles into triangles with no T-junctions.
//
// Where one rectangle's corner lies on another's side, that side gets a vertex there too. So does every point
// of the lattice on an open box's walls, since the next chunk may have a corner at any of them.
#include "mesh/solid/blocks.h"

#include <string.h>

#include "base/cancel.h"
#include "mesh/paint.h"
#include "mesh/solid/faces.h"
#include "mesh/solid/rectangles.h"

enum { BRICK_SIDE = 8 };

// The corners are kept as a bit for each point of the lattice, but only in those bricks of it that have any.
typedef struct {
    uint8_t rows[BRICK_SIDE][BRICK_SIDE];
} Brick;

typedef struct {
    int at[3];
} Point;

static size_t bricks_along(const SolidJob *job, int axis) {
    return (size_t)job->rulers[axis].cells / BRICK_SIDE + 1;
}

// The number of the point's brick. Brick 0 stays empty.
static inline uint32_t *brick_number(const SolidJob *job, Point p) {
    size_t x = (unsigned)p.at[0] / BRICK_SIDE, y = (unsigned)p.at[1] / BRICK_SIDE,
           z = (unsigned)p.at[2] / BRICK_SIDE;
    return (uint32_t *)job->bricks.data + (z * bricks_along(job, AXIS_Y) + y) * bricks_along(job, AXIS_X) + x;
}

static inline uint8_t *brick_row(const SolidJob *job, uint32_t brick, Point p) {
    return &((Brick *)job->corners.data)[brick].rows[p.at[2] & (BRICK_SIDE - 1)][p.at[1] & (BRICK_SIDE - 1)];
}

static inline uint8_t brick_bit(Point p) { return 1 << (p.at[0] & (BRICK_SIDE - 1)); }

static inline Point point_in(const RectangleGroup *group, int u, int v) {
    int axis = group->facing / 2, plane = group->plane;
    return axis == AXIS_X   ? (Point){{plane, u, v}}
           : axis == AXIS_Y ? (Point){{u, plane, v}}
                            : (Point){{u, v, plane}};
}

static const Rectangle *rectangles_of(const SolidJob *job, const RectangleGroup *group) {
    return (const Rectangle *)job->rectangles.data + group->first;
}

static bool add_brick(SolidJob *job, uint32_t *count, Error *error) {
    if (!buffer_reserve(&job->corners, (size_t)*count + 1, sizeof(Brick), error)) return false;
    ((Brick *)job->corners.data)[(*count)++] = (Brick){0};
    return true;
}

static bool mark_corners(SolidJob *job, Error *error) {
    size_t places = bricks_along(job, AXIS_X) * bricks_along(job, AXIS_Y) * bricks_along(job, AXIS_Z);
    uint32_t count = 0;
    if (!buffer_reserve(&job->bricks, places, sizeof(uint32_t), error) || !add_brick(job, &count, error))
        return false;
    memset(job->bricks.data, 0, places * sizeof(uint32_t));
    const RectangleGroup *groups = job->groups.data;
    for (const RectangleGroup *group = groups; group < groups + rectangles_group_count(job); group++) {
        if (!cancel_poll(error)) return false;
        for (const Rectangle *r = rectangles_of(job, group), *end = r + group->count; r < end; r++)
            for (int corner = 0; corner < 4; corner++) {
                Point p = point_in(group, r->u + (corner & 1) * r->width, r->v + (corner >> 1) * r->height);
                uint32_t *brick = brick_number(job, p);
                if (*brick == 0) {
                    *brick = count;
                    if (!add_brick(job, &count, error)) return false;
                }
                *brick_row(job, *brick, p) |= brick_bit(p);
            }
    }
    return true;
}

static inline bool needs_vertex(const SolidJob *job, Point p) {
    for (int axis = 0; axis < 3 && !job->settings.closed; axis++)
        if (p.at[axis] == 0 || p.at[axis] == job->rulers[axis].cells) return true;
    return *brick_row(job, *brick_number(job, p), p) & brick_bit(p);
}

typedef struct {
    uint16_t u, v;
} Stop;

// A rectangle's vertices, as two ways from its first corner to the opposite one: along u and then v, and the
// other way about. Neither list has those two corners.
typedef struct {
    Stop *ways[2];
    int counts[2];
} Outline;

static inline void trace(const SolidJob *job, const RectangleGroup *group, Rectangle r, Outline *outline) {
    for (int way = 0; way < 2; way++) {
        int turn = way == 0 ? r.width : r.height, count = 0;
        for (int step = 1; step < r.width + r.height; step++) {
            int first = step < turn ? step : turn, second = step - first;
            Stop stop = {r.u + (way == 0 ? first : second), r.v + (way == 0 ? second : first)};
            outline->ways[way][count] = stop;
            count += step == turn || needs_vertex(job, point_in(group, stop.u, stop.v));
        }
        outline->counts[way] = count;
    }
}

static bool start_outline(SolidJob *job, const RectangleGroup *group, int worker, Outline *outline) {
    SolidWorker *own = &job->workers[worker];
    size_t longest = job->rulers[u_axis(group->facing)].cells + job->rulers[v_axis(group->facing)].cells;
    if (!buffer_reserve(&own->scratch, 2 * longest, sizeof(Stop), &own->error)) return false;
    *outline = (Outline){{own->scratch.data, (Stop *)own->scratch.data + longest}};
    return true;
}

static bool count_group(SolidJob *job, int item, int worker) {
    RectangleGroup *group = (RectangleGroup *)job->groups.data + item;
    Outline outline;
    if (!start_outline(job, group, worker, &outline)) return false;
    for (const Rectangle *r = rectangles_of(job, group), *end = r + group->count; r < end; r++) {
        trace(job, group, *r, &outline);
        group->triangles += outline.counts[0] + outline.counts[1];
    }
    group->vertices = group->triangles + 2 * (uint64_t)group->count;
    return true;
}

// Where a group's next vertex and triangle go.
typedef struct {
    const SolidJob *job;
    const RectangleGroup *group;
    int vertex;
    uint32_t *indices;
    bool is_reversed;
} Pen;

static inline int put_vertex(Pen *pen, int u, int v) {
    const Ruler *rulers = pen->job->rulers;
    Point p = point_in(pen->group, u, v);
    pen->job->mesh->positions[pen->vertex] =
        (Vec3){rulers[0].planes[p.at[0]], rulers[1].planes[p.at[1]], rulers[2].planes[p.at[2]]};
    return pen->vertex++;
}

static inline void put_triangle(Pen *pen, int a, int b, int c) {
    pen->indices = mesh_put_triangle(pen->indices, a, pen->is_reversed ? c : b, pen->is_reversed ? b : c);
}

// Zips the two ways together. Every triangle has corners on both, which never share a side of the rectangle,
// so none is flat.
static void put_rectangle(Pen *pen, Rectangle r, const Outline *outline) {
    const Stop *a = outline->ways[0], *b = outline->ways[1];
    const Stop *last_a = a + outline->counts[0] - 1, *last_b = b + outline->counts[1] - 1;
    int start = put_vertex(pen, r.u, r.v), on_a = put_vertex(pen, a->u, a->v),
        on_b = put_vertex(pen, b->u, b->v);
    put_triangle(pen, start, on_a, on_b);
    while (a < last_a || b < last_b) {
        bool takes_a = b == last_b || (a < last_a && a[1].u + a[1].v <= b[1].u + b[1].v);
        const Stop *stop = takes_a ? ++a : ++b;
        int next = put_vertex(pen, stop->u, stop->v);
        put_triangle(pen, on_a, next, on_b);
        *(takes_a ? &on_a : &on_b) = next;
    }
    put_triangle(pen, on_a, put_vertex(pen, r.u + r.width, r.v + r.height), on_b);
}

static bool fill_group(SolidJob *job, int item, int worker) {
    const RectangleGroup *group = (const RectangleGroup *)job->groups.data + item;
    Mesh *mesh = job->mesh;
    Outline outline;
    if (!start_outline(job, group, worker, &outline)) return false;
    const float *levels = paint_linear_levels();
    bool turns_to_higher_end = group->facing / 2 != AXIS_Y; // u and then v is counter-clockwise from there
    Pen pen = {job, group, (int)group->first_vertex, mesh->indices + 3 * group->first_triangle,
               turns_to_higher_end != (group->facing & 1)};
    for (const Rectangle *r = rectangles_of(job, group), *end = r + group->count; r < end; r++) {
        int first = pen.vertex;
        trace(job, group, *r, &outline);
        put_rectangle(&pen, *r, &outline);
        if (!mesh->colors) continue;
        Vec3 color = {levels[r->color.r], levels[r->color.g], levels[r->color.b]};
        for (int i = first; i < pen.vertex; i++) mesh->colors[i] = color;
    }
    Vec3 normal = direction_vector(group->facing);
    SolidWorker *own = &job->workers[worker];
    Vec3 low = own->low, high = own->high;
    for (int i = (int)group->first_vertex; i < pen.vertex; i++) {
        mesh->normals[i] = normal;
        bounds_include(&low, &high, mesh->positions[i]);
    }
    own->low = low, own->high = high;
    return true;
}

bool blocks_build(SolidJob *job, Error *error) {
    if (!job_run(job, "Meshing", job->slab_count, faces_of_slab, error)) return false;
    job_free_workers_memory(job);
    paint_linear_levels(); // before the workers want them
    int count = rectangles_group_count(job);
    if (!rectangles_merge(job, error) || !mark_corners(job, error) ||
        !job_run(job, "Joining blocks", count, count_group, error))
        return false;
    uint64_t vertices = 0, triangles = 0;
    for (RectangleGroup *group = job->groups.data, *end = group + count; group < end; group++) {
        group->first_vertex = vertices, group->first_triangle = triangles;
        vertices += group->vertices, triangles += group->triangles;
    }
    return job_start_mesh(job, vertices, triangles, error) &&
           job_run(job, "Making triangles", count, fill_group, error);
}
