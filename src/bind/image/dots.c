#include "bind/image/dots.h"

#include "bind/grid/grid.h"
#include "bind/image/image.h"
#include "bind/image/style.h"
#include "image/dots/dots.h"

static const float *read_grid(lua_State *L, int index, const char *name, const Grid *xs) {
    const Grid *grid = bind_test(L, index, &GRID_CLASS);
    Error error;
    if (!grid) bind_refuse(L, index, name, "a grid, as xs is");
    if (!grid_same_size(xs, grid, &error)) bind_fail(L, &error);
    return grid->values;
}

static const Color *read_colors(lua_State *L, int index, const Grid *xs) {
    const Image *image = bind_test(L, index, &IMAGE_CLASS);
    if (!image)
        bind_refuse(L, index, "image:points: colors", "an image when xs is a grid, such as grid:image gives");
    if (image->width != xs->width || image->height != xs->height)
        bind_error(L, "image:points: colors must have a pixel for each point, %d x %d, not %d x %d",
                   xs->width, xs->height, image->width, image->height);
    return image->pixels;
}

int bind_draw_dots(lua_State *L) {
    Canvas *canvas = bind_canvas_to_draw_on(L);
    const Grid *xs = bind_test(L, 2, &GRID_CLASS);
    Dots dots = {grid_count(xs), xs->values, read_grid(L, 3, "image:points: ys", xs)};
    Batch batch = bind_read_batch(L, 4, true);
    if (batch.colors) dots.colors = read_colors(L, batch.colors, xs);
    if (batch.opacities) dots.opacities = read_grid(L, batch.opacities, "image:points: opacities", xs);
    if (batch.sizes) dots.radii = read_grid(L, batch.sizes, "image:points: sizes", xs);
    Error error;
    return canvas_dots(canvas, &dots, &batch.style, &error) ? 0 : bind_fail(L, &error);
}
