// A grid laid out in space: centred on the origin, columns along +X, rows along +Z. Each cell is two
// triangles, split from its south-west corner to its north-east one.
#pragma once

#include "grid/grid.h"
#include "mesh/mesh.h"

#define HEIGHTFIELD_LIMIT 1e18F // of any coordinate, so that a square still fits a float

typedef struct {
    const Grid *grid;
    double size[2]; // along X and Z
    float height;   // Y for a value of 1
} Heightfield;

// In the true proportions of the grid's rectangle.
Heightfield heightfield_of(const Grid *grid);
// Refuses a grid that has no cell and a size that floats cannot hold.
bool heightfield_check(const Heightfield *field, Error *error);

// `column` and `row` may have fractions.
static inline float heightfield_x(const Heightfield *field, double column) {
    return (float)((column / (field->grid->width - 1) - 0.5) * field->size[0]);
}

static inline float heightfield_z(const Heightfield *field, double row) {
    return (float)((row / (field->grid->height - 1) - 0.5) * field->size[1]);
}

// Y is not finite at a void.
static inline Vec3 heightfield_point(const Heightfield *field, int column, int row) {
    return (Vec3){heightfield_x(field, column), grid_row(field->grid, row)[column] * field->height,
                  heightfield_z(field, row)};
}

// One of the four sides, its samples running from left to right as seen from outside.
typedef struct {
    int column, row; // of the first sample
    int column_step, row_step;
    int count;
    Vec3 normal;
} HeightfieldSide;

// Each of sides 0 to 3 starts where the one before ends.
HeightfieldSide heightfield_side(const Heightfield *field, int side);
// The samples of all four sides, corners counted twice.
static inline int heightfield_rim_count(const Heightfield *field) {
    return 2 * (field->grid->width + field->grid->height);
}
