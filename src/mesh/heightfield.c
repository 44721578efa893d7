#include "mesh/heightfield.h"

Heightfield heightfield_of(const Grid *grid) {
    Heightfield field = {.grid = grid, .height = 1};
    for (int axis = 0; axis < 2; axis++) {
        double extent = fabs(grid->to[axis] - grid->from[axis]);
        field.size[axis] = extent > 0 ? extent : 1;
    }
    return field;
}

bool heightfield_check(const Heightfield *field, Error *error) {
    const Grid *grid = field->grid;
    if (grid->width < 2 || grid->height < 2)
        return error_set(error, "terrain needs a grid of at least 2 x 2, not %d x %d", grid->width,
                         grid->height);
    for (int axis = 0; axis < 2; axis++)
        if (!(field->size[axis] >= 1e-12 && field->size[axis] <= HEIGHTFIELD_LIMIT))
            return error_set(error, "the terrain's size must be from 1e-12 to %g, not %g", HEIGHTFIELD_LIMIT,
                             field->size[axis]);
    return true;
}

HeightfieldSide heightfield_side(const Heightfield *field, int side) {
    int width = field->grid->width, height = field->grid->height;
    const HeightfieldSide sides[] = {
        {0, height - 1, 1, 0, width, {0, 0, 1}},
        {width - 1, height - 1, 0, -1, height, {1, 0, 0}},
        {width - 1, 0, -1, 0, width, {0, 0, -1}},
        {0, 0, 0, 1, height, {-1, 0, 0}},
    };
    return sides[side];
}
