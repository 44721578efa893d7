// The slanted lattice of simplex noise, on which each cell is two equilateral triangles, six tetrahedra or,
// in four dimensions, 24 pentachora.
#pragma once

// Adding the skew times the sum of the coordinates to each of them turns those into equal parts of a square
// cell, and taking off the unskew times the new sum turns them back. In n dimensions the two are
// (sqrt(n + 1) - 1) / n and (1 - 1 / sqrt(n + 1)) / n.
static inline double simplex_skew(int dimensions) {
    return dimensions == 2 ? 0.3660254037844386 : dimensions == 3 ? 1.0 / 3 : 0.30901699437494745;
}
static inline double simplex_unskew(int dimensions) {
    return dimensions == 2 ? 0.21132486540518713 : dimensions == 3 ? 1.0 / 6 : 0.1381966011250105;
}
// Just under 1 over the most that the corners can add up to, with every gradient aimed at the sample.
static inline double simplex_gain(int dimensions) {
    return dimensions == 2 ? 99.2 : dimensions == 3 ? 107.6 : 108;
}
