// A wall is made in strips, each between two lines of samples. For the four sides those lie in one slice and
// the next, and for the two ends they are neighbouring rows.
#include "mesh/solid/walls.h"

#include "mesh/solid/cases.h"

enum { SIDE_COUNT = 4, LINE_COUNT = 2 * SIDE_COUNT + 2 };
static const uint32_t IN_AIR = UINT32_MAX;

// A wall's vertices at a sample, and on the way to the next along its line if that crosses the surface.
typedef struct {
    uint32_t at, after;
} Post;

typedef struct {
    const Slice *slice;
    int i, j;  // of its first sample
    int along; // x or y
    int count;
    Post *posts;
} Line;

static int longest_line(const SolidJob *job) {
    int columns = job->rulers[AXIS_X].count, rows = job->rulers[AXIS_Y].count;
    return columns > rows ? columns : rows;
}

size_t walls_memory(const SolidJob *job) { return sizeof(Post) * LINE_COUNT * longest_line(job); }

static int column_of(const Line *line, int n) { return line->along == AXIS_X ? n : line->i; }
static int row_of(const Line *line, int n) { return line->along == AXIS_Y ? n : line->j; }

static Line line_at(const Draft *draft, Post *memory, int slot, const Slice *slice, int along, int place) {
    return (Line){slice, along == AXIS_X ? 0 : place,     along == AXIS_X ? place : 0,
                  along, draft->job->rulers[along].count, memory + (size_t)slot * longest_line(draft->job)};
}

static Line side_line(const Draft *draft, Post *memory, const Slice *slice, Direction wall) {
    int place = wall & 1 ? draft->job->rulers[wall / 2].cells : 0;
    return line_at(draft, memory, 2 * wall + (slice->k & 1), slice, AXIS_Y - wall / 2, place);
}

// Copies the surface's vertex on the edge that leaves the line's nth sample along an axis.
static uint32_t copy_crossing(Draft *draft, const Line *line, int n, int axis, Direction wall) {
    uint32_t crossing = draft_crossings(draft, column_of(line, n), row_of(line, n), line->slice->k)[axis];
    DraftVertex vertex = draft_vertices(draft)[crossing];
    vertex.facing = wall;
    vertex.is_on_slope = false;
    return draft_add_vertex(draft, vertex);
}

static bool add_line(Draft *draft, Line line, Direction wall) {
    if (!draft_reserve(draft, (size_t)2 * line.count, 0)) return false;
    const Ruler *rulers = draft->job->rulers;
    const float *xs = rulers[AXIS_X].planes, *ys = rulers[AXIS_Y].planes;
    float z = rulers[AXIS_Z].planes[line.slice->k];
    bool was_solid = slice_is_solid(line.slice, line.i, line.j);
    for (int n = 0; n < line.count; n++) {
        int i = column_of(&line, n), j = row_of(&line, n);
        bool is_solid = slice_is_solid(line.slice, i, j);
        if (is_solid != was_solid)
            line.posts[n - 1].after = copy_crossing(draft, &line, n - 1, line.along, wall);
        line.posts[n].at =
            is_solid ? draft_add_vertex(draft, (DraftVertex){{xs[i], ys[j], z}, wall}) : IN_AIR;
        was_solid = is_solid;
    }
    return true;
}

// A convex polygon.
static inline void add_fan(Draft *draft, const uint32_t *vertices, int count, bool is_reversed) {
    uint32_t *indices = draft_add_triangles(draft, count - 2);
    for (int k = 1; k < count - 1; k++, indices += 3) {
        indices[0] = vertices[0];
        indices[1] = vertices[k + is_reversed];
        indices[2] = vertices[k + !is_reversed];
    }
}

static bool solid_corners_are_apart(const Line *near, const Line *far, int n) {
    float values[4];
    for (int k = 0; k < 4; k++) {
        const Line *line = k < 2 ? near : far;
        int place = n + (k == 1 || k == 2);
        values[k] = slice_value(line->slice, column_of(line, place), row_of(line, place));
    }
    return !face_joins_solid(values);
}

// The square from the lines' nth samples to their next, which the surface crosses. `rungs` are the vertices
// on its two edges between the lines.
static void add_cut_square(Draft *draft, const Line *near, const Line *far, int n, const uint32_t rungs[2],
                           bool is_reversed) {
    const uint32_t corners[4] = {near->posts[n].at, near->posts[n + 1].at, far->posts[n + 1].at,
                                 far->posts[n].at};
    const uint32_t edges[4] = {near->posts[n].after, rungs[1], far->posts[n].after, rungs[0]};
    uint32_t outline[6];
    int count = 0;
    for (int k = 0; k < 4; k++) {
        if (corners[k] != IN_AIR) outline[count++] = corners[k];
        if ((corners[k] == IN_AIR) != (corners[(k + 1) % 4] == IN_AIR)) outline[count++] = edges[k];
    }
    if (count < 6 || !solid_corners_are_apart(near, far, n)) {
        add_fan(draft, outline, count, is_reversed);
        return;
    }
    for (int k = corners[0] == IN_AIR; k < 4; k += 2)
        add_fan(draft, (uint32_t[]){edges[(k + 3) % 4], corners[k], edges[k]}, 3, is_reversed);
}

// The far line lies one sample further along `across`.
static bool add_strip(Draft *draft, Line near, Line far, int across, Direction wall) {
    if (!draft_reserve(draft, near.count, (size_t)4 * near.count)) return false;
    bool is_reversed = (across == (near.along + 1) % 3) != (wall & 1);
    uint32_t rungs[2] = {0};
    for (int n = 0, solid_before = 0; n < near.count; n++) {
        int solid = (near.posts[n].at != IN_AIR) + (far.posts[n].at != IN_AIR);
        rungs[0] = rungs[1];
        if (solid == 1) rungs[1] = copy_crossing(draft, &near, n, across, wall);
        if (solid_before + solid == 4)
            add_fan(
                draft,
                (uint32_t[]){near.posts[n - 1].at, near.posts[n].at, far.posts[n].at, far.posts[n - 1].at}, 4,
                is_reversed);
        else if (solid_before + solid > 0 && n > 0)
            add_cut_square(draft, &near, &far, n - 1, rungs, is_reversed);
        solid_before = solid;
    }
    return true;
}

bool walls_add_side_vertices(Draft *draft, void *memory, const Slice *slice) {
    for (Direction wall = 0; wall < SIDE_COUNT; wall++)
        if (!add_line(draft, side_line(draft, memory, slice, wall), wall)) return false;
    return true;
}

bool walls_add_sides(Draft *draft, void *memory, const Slice *before, const Slice *slice) {
    for (Direction wall = 0; wall < SIDE_COUNT; wall++)
        if (!add_strip(draft, side_line(draft, memory, before, wall), side_line(draft, memory, slice, wall),
                       AXIS_Z, wall))
            return false;
    return true;
}

bool walls_add_end(Draft *draft, void *memory, const Slice *slice) {
    Direction wall = 2 * AXIS_Z + (slice->k > 0);
    Line before = {0};
    for (int j = 0; j < draft->job->rulers[AXIS_Y].count; j++) {
        Line row = line_at(draft, memory, 2 * SIDE_COUNT + (j & 1), slice, AXIS_X, j);
        if (!add_line(draft, row, wall) || (j > 0 && !add_strip(draft, before, row, AXIS_Y, wall)))
            return false;
        before = row;
    }
    return true;
}
