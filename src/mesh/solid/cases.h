// The triangles for each way that a surface can cross a cell: marching cubes. Private to src/mesh/solid.
//
// Bit `axis` of a corner's number says which end of that axis it lies at. Edge e runs along axis e / 4.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CUBE_CORNERS = 8, CUBE_EDGES = 12, CUBE_FACES = 6, CUBE_CENTER = CUBE_EDGES };

typedef struct {
    uint8_t triangle_count;
    uint8_t vertices[3 * CUBE_EDGES]; // each is an edge, or CUBE_CENTER; the spare ones repeat the first
    uint16_t around_center;           // a bit for each edge whose vertex the central one is the average of
} CubeCase;

// For one set of solid corners.
typedef struct {
    uint8_t ambiguous; // a bit for each face whose solid corners are just the ends of a diagonal
    // Numbered by a bit for each ambiguous face in turn, which is set if the solid joins across it.
    const CubeCase *cases;
} CubePattern;

// Indexed by a bit for each solid corner. The first call works it out, and must be on the script's thread.
const CubePattern *cube_patterns(void);

// The edge's corner at the lower end.
static inline int cube_edge_start(int edge) {
    int axis = edge / 4;
    return (edge & 1) << (axis + 1) % 3 | (edge >> 1 & 1) << (axis + 2) % 3;
}

// A face is numbered like a Direction. Its corners go counter-clockwise as seen from outside.
static inline int cube_face_corner(int face, int turn) {
    int axis = face / 2, side = face & 1, step = (side ? turn : 4 - turn) % 4;
    return side << axis | (step == 1 || step == 2) << (axis + 1) % 3 | (step >= 2) << (axis + 2) % 3;
}

// Whether the solid joins across an ambiguous face, given the values round it: that is, whether the saddle of
// their bilinear blend is solid (Nielson and Hamann, 1991). The products are exact, so both cells agree.
static inline bool face_joins_solid(const float values[4]) {
    double even = (double)values[0] * values[2], odd = (double)values[1] * values[3];
    return values[0] < 0 ? even > odd : odd > even;
}
