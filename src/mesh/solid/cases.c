// Works out the table of cases.
//
// The surface meets each face of a cell in segments that depend on that face alone, so neighbours agree. The
// segments link into loops, and each loop is filled with triangles. No new edge may lie in a face, since the
// neighbour might draw it too and give it four triangles. A loop that cannot be filled so becomes a fan round
// a vertex inside the cell.
#include "mesh/solid/cases.h"

enum { PATTERN_COUNT = 1 << CUBE_CORNERS, CASE_COUNT = 656, NO_EDGE = -1, FORBIDDEN = 1000 };

static int edge_between(int corner, int other) {
    int axis = __builtin_ctz(corner ^ other);
    return 4 * axis + (corner >> (axis + 1) % 3 & 1) + 2 * (corner >> (axis + 2) % 3 & 1);
}

static bool is_solid(int corners, int face, int turn) {
    return corners >> cube_face_corner(face, turn % 4) & 1;
}

static int face_edge(int face, int turn) {
    return edge_between(cube_face_corner(face, turn % 4), cube_face_corner(face, (turn + 1) % 4));
}

static bool is_ambiguous(int corners, int face) {
    for (int turn = 0; turn < 4; turn++)
        if (is_solid(corners, face, turn) == is_solid(corners, face, turn + 1)) return false;
    return true;
}

// Going round the face, a segment runs from an edge that enters the solid to one that leaves it: the next
// such if it cuts off solid corners, and the previous if it cuts off air.
static void link_face(int corners, int face, bool joins, int next[CUBE_EDGES]) {
    for (int turn = 0; turn < 4; turn++) {
        if (is_solid(corners, face, turn) || !is_solid(corners, face, turn + 1)) continue;
        int leaving = turn;
        do leaving += joins ? 3 : 1;
        while (!is_solid(corners, face, leaving) || is_solid(corners, face, leaving + 1));
        next[face_edge(face, turn)] = face_edge(face, leaving);
    }
}

// The squared distance between two edges' middles, in half cells.
static int diagonal_cost(int edge, int other) {
    int cost = 0;
    for (int axis = 0; axis < 3; axis++) {
        int a = edge / 4 == axis ? 1 : 2 * (cube_edge_start(edge) >> axis & 1);
        int b = other / 4 == axis ? 1 : 2 * (cube_edge_start(other) >> axis & 1);
        if (a == b && a != 1) return FORBIDDEN;
        cost += (a - b) * (a - b);
    }
    return cost;
}

typedef struct {
    int edges[CUBE_EDGES], length;
    // The cheapest way to fill the part from one vertex to a later one, and the third corner of its first
    // triangle.
    int cost[CUBE_EDGES][CUBE_EDGES], apex[CUBE_EDGES][CUBE_EDGES];
} Loop;

static void find_cheapest(Loop *loop) {
    for (int span = 2; span < loop->length; span++)
        for (int first = 0, last = span; last < loop->length; first++, last++) {
            int best = FORBIDDEN;
            for (int apex = first + 1; apex < last; apex++) {
                int cost = loop->cost[first][apex] + loop->cost[apex][last];
                if (cost < best) best = cost, loop->apex[first][last] = apex;
            }
            bool is_side = span == loop->length - 1;
            loop->cost[first][last] =
                best + (is_side ? 0 : diagonal_cost(loop->edges[first], loop->edges[last]));
        }
}

static void add_triangle(CubeCase *cube, int a, int b, int c) {
    uint8_t *vertices = cube->vertices + 3 * cube->triangle_count++;
    vertices[0] = a, vertices[1] = b, vertices[2] = c;
}

static void fill_part(CubeCase *cube, const Loop *loop, int first, int last) {
    if (last - first < 2) return;
    int apex = loop->apex[first][last];
    add_triangle(cube, loop->edges[first], loop->edges[apex], loop->edges[last]);
    fill_part(cube, loop, first, apex);
    fill_part(cube, loop, apex, last);
}

static void fill_loop(CubeCase *cube, Loop *loop) {
    find_cheapest(loop);
    if (loop->cost[0][loop->length - 1] < FORBIDDEN) {
        fill_part(cube, loop, 0, loop->length - 1);
        return;
    }
    for (int i = 0; i < loop->length; i++) {
        add_triangle(cube, CUBE_CENTER, loop->edges[i], loop->edges[(i + 1) % loop->length]);
        cube->around_center |= 1 << loop->edges[i];
    }
}

static CubeCase case_for(int corners, int ambiguous, int joins) {
    int next[CUBE_EDGES];
    for (int edge = 0; edge < CUBE_EDGES; edge++) next[edge] = NO_EDGE;
    for (int face = 0; face < CUBE_FACES; face++) {
        int is_choice = ambiguous >> face & 1;
        link_face(corners, face, joins & is_choice, next);
        joins >>= is_choice;
    }
    CubeCase cube = {0};
    for (int start = 0; start < CUBE_EDGES; start++) {
        if (next[start] == NO_EDGE) continue;
        Loop loop = {0};
        for (int edge = start; next[edge] != NO_EDGE;) {
            loop.edges[loop.length++] = edge;
            int following = next[edge];
            next[edge] = NO_EDGE;
            edge = following;
        }
        fill_loop(&cube, &loop);
    }
    for (int n = 3 * cube.triangle_count; n < 3 * CUBE_EDGES; n++) cube.vertices[n] = cube.vertices[0];
    return cube;
}

const CubePattern *cube_patterns(void) {
    static CubePattern patterns[PATTERN_COUNT];
    static CubeCase cases[CASE_COUNT];
    if (patterns[PATTERN_COUNT - 1].cases) return patterns;
    CubeCase *next = cases;
    for (int corners = 0; corners < PATTERN_COUNT; corners++) {
        int ambiguous = 0;
        for (int face = 0; face < CUBE_FACES; face++) ambiguous |= is_ambiguous(corners, face) << face;
        patterns[corners] = (CubePattern){ambiguous, next};
        for (int joins = 0; joins < 1 << __builtin_popcount(ambiguous); joins++)
            *next++ = case_for(corners, ambiguous, joins);
    }
    return patterns;
}
