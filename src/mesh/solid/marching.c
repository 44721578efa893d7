// Each edge between a solid sample and one in the air gets a vertex, and each cell joins up those on its
// edges. Such edges and cells are found 64 at a time, from the samples' bits, so empty space costs almost
// nothing.
#include "mesh/solid/marching.h"

#include <string.h>

#include "mesh/solid/cases.h"
#include "mesh/solid/walls.h"

typedef struct {
    Draft draft;
    const CubePattern *patterns;
    void *walls; // their memory, or NULL for an open box
} March;

// Adds the vertices on edges along one axis that leave a row of samples. `ends` has the far end of each.
__attribute__((always_inline)) static inline bool add_crossings(Draft *draft, int axis, const Slice *slice,
                                                                const Slice *ends, int j) {
    const Ruler *rulers = draft->job->rulers;
    int end_row = j + (axis == AXIS_Y);
    const uint64_t *row = slice_row(slice, j), *other = slice_row(ends, end_row);
    for (int word = 0; word < slice->words; word++) {
        uint64_t crossed = axis == AXIS_X ? (row[word] ^ row_next_bits(slice, row, word)) &
                                                first_columns(rulers[AXIS_X].cells, word)
                                          : row[word] ^ other[word];
        if (crossed && !draft_reserve(draft, 64, 0)) return false;
        while (crossed) {
            int i = 64 * word + take_lowest_bit(&crossed), at[3] = {i, j, slice->k};
            double start = slice_value(slice, i, j), end = slice_value(ends, i + (axis == AXIS_X), end_row);
            DraftVertex vertex = {
                {rulers[AXIS_X].planes[i], rulers[AXIS_Y].planes[j], rulers[AXIS_Z].planes[slice->k]},
                2 * axis + (start < 0),
                isfinite(start - end)};
            vertex.position[axis] =
                ruler_between(&rulers[axis], at[axis], vertex.is_on_slope ? start / (start - end) : 0.5);
            draft_crossings(draft, i, j, slice->k)[axis] = draft_add_vertex(draft, vertex);
        }
    }
    return true;
}

static bool add_vertices_in(Draft *draft, const Slice *slice) {
    int last = draft->job->rulers[AXIS_Y].cells;
    for (int j = 0; j <= last; j++)
        if (slice_row_is_mixed(slice, j) && (!add_crossings(draft, AXIS_X, slice, slice, j) ||
                                             (j < last && !add_crossings(draft, AXIS_Y, slice, slice, j))))
            return false;
    return true;
}

static bool add_vertices_between(Draft *draft, const Slice *before, const Slice *slice) {
    for (int j = 0; j < draft->job->rulers[AXIS_Y].count; j++)
        if (slice_row_is_mixed(slice, j) && !add_crossings(draft, AXIS_Z, before, slice, j)) return false;
    return true;
}

// The cells between two slices.
typedef struct {
    const Slice *slices[2];
    ptrdiff_t edges[CUBE_EDGES]; // where each edge's vertex is, from the crossings of a cell's first corner
} Layer;

static int ambiguous_case(const Layer *layer, int ambiguous, int i, int j) {
    int joins = 0;
    for (int face = CUBE_FACES - 1; face >= 0; face--) {
        if (!(ambiguous >> face & 1)) continue;
        float values[4];
        for (int turn = 0; turn < 4; turn++) {
            int corner = cube_face_corner(face, turn);
            values[turn] = slice_value(layer->slices[corner >> 2], i + (corner & 1), j + (corner >> 1 & 1));
        }
        joins = 2 * joins + face_joins_solid(values);
    }
    return joins;
}

static uint32_t add_center(Draft *draft, const Layer *layer, const uint32_t *crossings, uint64_t edges,
                           const int cell[3]) {
    double sums[3] = {0};
    int count = __builtin_popcountll(edges);
    DraftVertex center = {.is_on_slope = true};
    while (edges) {
        const DraftVertex *around = draft_vertices(draft) + crossings[layer->edges[take_lowest_bit(&edges)]];
        for (int axis = 0; axis < 3; axis++) sums[axis] += around->position[axis];
        center.facing = around->facing;
    }
    for (int axis = 0; axis < 3; axis++) {
        const Ruler *ruler = &draft->job->rulers[axis];
        double low = ruler->planes[cell[axis]], high = ruler->planes[cell[axis] + 1];
        center.position[axis] = ruler_between(ruler, cell[axis], (sums[axis] / count - low) / (high - low));
    }
    return draft_add_vertex(draft, center);
}

static inline void add_cell(March *march, const Layer *layer, int corners, int i, int j) {
    Draft *draft = &march->draft;
    const CubePattern *pattern = &march->patterns[corners];
    const CubeCase *cube =
        pattern->cases + (pattern->ambiguous ? ambiguous_case(layer, pattern->ambiguous, i, j) : 0);
    int k = layer->slices[0]->k, count = 3 * cube->triangle_count;
    const uint32_t *crossings = draft_crossings(draft, i, j, k);
    uint32_t *indices = draft_add_triangles(draft, cube->triangle_count);
    if (cube->around_center) {
        uint32_t center = add_center(draft, layer, crossings, cube->around_center, (int[]){i, j, k});
        for (int n = 0; n < count; n++)
            indices[n] =
                cube->vertices[n] == CUBE_CENTER ? center : crossings[layer->edges[cube->vertices[n]]];
        return;
    }
    // Writing a few triangles too many, which the next cell overwrites, is quicker than a mispredicted loop.
    enum { USUAL = 3 * 3 };
    uint32_t usual[USUAL];
#pragma GCC unroll USUAL
    for (int n = 0; n < USUAL; n++) usual[n] = crossings[layer->edges[cube->vertices[n]]];
    memcpy(indices, usual, sizeof usual);
    for (int n = USUAL; n < count; n++) indices[n] = crossings[layer->edges[cube->vertices[n]]];
}

static bool add_row_of_cells(March *march, const Layer *layer, int j) {
    const Slice *slice = layer->slices[0];
    const uint64_t *rows[4] = {slice_row(slice, j), slice_row(slice, j + 1), slice_row(layer->slices[1], j),
                               slice_row(layer->slices[1], j + 1)};
    for (int word = 0; word < slice->words; word++) {
        uint64_t bits[CUBE_CORNERS], any = 0, all = UINT64_MAX;
#pragma GCC unroll 8
        for (int corner = 0; corner < CUBE_CORNERS; corner++) {
            bits[corner] = corner & 1 ? row_next_bits(slice, rows[corner / 2], word) : rows[corner / 2][word];
            any |= bits[corner], all &= bits[corner];
        }
        uint64_t crossed = any & ~all & first_columns(march->draft.job->rulers[AXIS_X].cells, word);
        if (crossed && !draft_reserve(&march->draft, 64, (size_t)64 * CUBE_EDGES)) return false;
        while (crossed) {
            int bit = take_lowest_bit(&crossed), corners = 0;
#pragma GCC unroll 8
            for (int corner = 0; corner < CUBE_CORNERS; corner++)
                corners |= (int)(bits[corner] >> bit & 1) << corner;
            add_cell(march, layer, corners, 64 * word + bit, j);
        }
    }
    return true;
}

static bool add_cells(March *march, const Slice *before, const Slice *slice) {
    const Draft *draft = &march->draft;
    Layer layer = {{before, slice}};
    for (int edge = 0; edge < CUBE_EDGES; edge++) {
        int corner = cube_edge_start(edge);
        layer.edges[edge] = draft_crossings(draft, corner & 1, corner >> 1 & 1, before->k + (corner >> 2)) +
                            edge / 4 - draft_crossings(draft, 0, 0, before->k);
    }
    for (int j = 0; j < draft->job->rulers[AXIS_Y].cells; j++)
        if (slice_row_is_mixed(slice, j) && !add_row_of_cells(march, &layer, j)) return false;
    return true;
}

// The vertices in a slice come together, in an order that depends on that slice alone. So a slab can make
// those of its first slice again, and know where the slab before has put them.
static bool visit(void *context, const Slice *before, const Slice *slice) {
    March *march = context;
    Draft *draft = &march->draft;
    draft->piece.first_lent = draft->piece.item_count;
    if (!add_vertices_in(draft, slice) ||
        (march->walls && !walls_add_side_vertices(draft, march->walls, slice)))
        return false;
    if (!before && slice->k > 0) draft->piece.borrowed = draft->piece.item_count;
    if (before && (!add_vertices_between(draft, before, slice) || !add_cells(march, before, slice)))
        return false;
    if (!march->walls) return true;
    bool is_end = slice->k == 0 || slice->k == draft->job->rulers[AXIS_Z].cells;
    return (!before || walls_add_sides(draft, march->walls, before, slice)) &&
           (!is_end || walls_add_end(draft, march->walls, slice));
}

bool march_slab(SolidJob *job, int slab, int worker) {
    SolidWorker *own = &job->workers[worker];
    size_t columns = job->rulers[AXIS_X].count, area = columns * job->rulers[AXIS_Y].count;
    size_t crossings = area * 2 * 3;
    if (!buffer_reserve(&own->scratch, crossings * sizeof(uint32_t) + walls_memory(job), 1, &own->error))
        return false;
    March march = {{job, own, {0}, own->scratch.data, columns, area}, cube_patterns()};
    if (job->settings.closed) march.walls = march.draft.crossings + crossings;
    if (!sweep_slab(job, slab, worker, visit, &march)) return false;
    job->pieces[slab] = march.draft.piece;
    return job_keep_piece(&job->pieces[slab], own, sizeof(DraftVertex));
}
