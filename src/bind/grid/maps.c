// The bindings that turn grids into what files hold: rescaled heights, normal maps and layers; and seam
// checks.
#include "image/maps.h"

#include "base/limits.h"
#include "bind/core/options.h"
#include "bind/files/codecs.h"
#include "bind/grid/grid.h"
#include "bind/grid/recipe.h"
#include "bind/image/image.h"
#include "grid/tiling.h"
#include "image/seam.h"

typedef struct {
    double gain, offset, from[2], to[2];
    bool flip;
} Rescaling;

static int rescale(lua_State *L) {
    static const Option options[] = {
        {"gain", option_double, offsetof(Rescaling, gain)},
        {"offset", option_double, offsetof(Rescaling, offset)},
        {"from", option_pair, offsetof(Rescaling, from), -LIMIT_COORDINATE, LIMIT_COORDINATE,
         .required = true},
        {"to", option_pair, offsetof(Rescaling, to), -LIMIT_COORDINATE, LIMIT_COORDINATE, .required = true},
        {"flip", option_boolean, offsetof(Rescaling, flip)},
        {NULL},
    };
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    Rescaling change = {.gain = 1};
    options_read(L, 2, "the grid's extent", options, &change);
    void **slot = bind_derive_grid(L, 1, "in_metres");
    Error error;
    Grid *result = *slot = grid_like(grid, &error);
    if (!result) return bind_fail(L, &error);
    for (int axis = 0; axis < 2; axis++)
        result->from[axis] = change.from[axis], result->to[axis] = change.to[axis];
    for (int row = 0; row < grid->height; row++) {
        const float *values = grid_row(grid, change.flip ? grid->height - 1 - row : row);
        for (int i = 0; i < grid->width; i++)
            grid_row(result, row)[i] = (float)(values[i] * change.gain + change.offset);
    }
    return 1;
}

// Takes a grid, what multiplies its extent and its values, and whether that puts it in metres.
static int stretch(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    double across = bind_number(L, 2, "the extent's factor"), up = bind_number(L, 3, "the heights' factor");
    lua_settop(L, 4);
    void **slot = bind_derive_grid(L, 1, "in_metres");
    Error error;
    Grid *result = *slot = grid_like(grid, &error);
    if (!result) return bind_fail(L, &error);
    for (int axis = 0; axis < 2; axis++) {
        result->from[axis] *= across, result->to[axis] *= across;
        if (!(fmax(fabs(result->from[axis]), fabs(result->to[axis])) <= LIMIT_COORDINATE))
            bind_error(L, "the grid's extent would reach beyond %g", LIMIT_COORDINATE);
    }
    if (lua_toboolean(L, 4)) result->units = GRID_UNITS_METRES;
    for (size_t i = 0; i < grid_count(grid); i++) result->values[i] = (float)(grid->values[i] * up + 0.0);
    bind_remember_step(L, stretch, 4, false);
    return 1;
}

static int make_normal_map(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    double height = bind_number(L, 2, "height");
    MapEdges edges = lua_isnoneornil(L, 3) ? EDGES_WRAP_IF_TILING
                     : lua_toboolean(L, 3) ? EDGES_WRAP
                                           : EDGES_END;
    Border border = edges == EDGES_WRAP ? border_none(grid) : bind_border(L, 1, 1, false);
    Grid view = *grid;
    if (edges == EDGES_END) tiling_declare(&view, false);
    border.patches[1][1] = &view;
    void **slot = bind_new(L, &IMAGE_CLASS);
    Error error;
    return (*slot = normal_map(&border, height, edges, &error)) ? 1 : bind_fail(L, &error);
}

static int invert_green(lua_State *L) {
    const Image *image = bind_visible_image(L, 1);
    void **slot = bind_new(L, &IMAGE_CLASS);
    Error error;
    if (!(*slot = image_crop(image, image_box(image), &error))) return bind_fail(L, &error);
    normal_map_invert_green(*slot);
    return 1;
}

static int read_masks(lua_State *L, const Grid **masks) {
    int count = bind_pure_list(L, 1, "the masks");
    if (count < 1 || count > WEIGHTS_MOST_MASKS)
        bind_error(L, "a splat has from 1 to %d masks, not %d", WEIGHTS_MOST_MASKS, count);
    for (int i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 1, i + 1);
        if (!(masks[i] = bind_test(L, -1, &GRID_CLASS))) bind_refuse(L, lua_gettop(L), "each mask", "a grid");
    }
    return count;
}

static int channel(lua_State *L) {
    const Image *image = bind_visible_image(L, 1);
    int number = (int)bind_integer_in(L, 2, "the channel", 1, 4);
    const Grid *ground = bind_test(L, 3, &GRID_CLASS);
    void **slot = bind_new_grid(L, "an image");
    Error error;
    return (*slot = image_channel(image, number - 1, ground, &error)) ? 1 : bind_fail(L, &error);
}

static int join_channels(lua_State *L) {
    const Grid *channels[4];
    for (int k = 0; k < 4; k++) channels[k] = bind_check(L, k + 1, &GRID_CLASS);
    int bits = lua_tointeger(L, 5) == 16 ? 16 : 8, data_channels = (int)lua_tointeger(L, 6);
    void **slot = bind_new(L, &IMAGE_CLASS);
    Error error;
    Image *image = *slot = image_of_channels(channels, bits, &error);
    if (!image) return bind_fail(L, &error);
    image->data_channels = data_channels;
    return 1;
}

static int count_data_channels(lua_State *L) {
    lua_pushinteger(L, ((const Image *)bind_check(L, 1, &IMAGE_CLASS))->data_channels);
    return 1;
}

static int pack_weights(lua_State *L) {
    const Grid *masks[WEIGHTS_MOST_MASKS];
    int count = read_masks(L, masks), first = (int)bind_integer_in(L, 2, "the first layer", 1, count);
    void **slot = bind_new(L, &IMAGE_CLASS);
    Error error;
    return (*slot = weights_packed(masks, count, first - 1, &error)) ? 1 : bind_fail(L, &error);
}

static int blend_weights(lua_State *L) {
    const Grid *masks[WEIGHTS_MOST_MASKS];
    Color colors[WEIGHTS_MOST_MASKS];
    int count = read_masks(L, masks);
    bind_list(L, 2, "the colours");
    for (int i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 2, i + 1);
        colors[i] = bind_color(L, lua_gettop(L), "each layer's color");
    }
    void **slot = bind_new(L, &IMAGE_CLASS);
    Error error;
    return (*slot = weights_blended(masks, colors, count, &error)) ? 1 : bind_fail(L, &error);
}

const luaL_Reg CODEC_CONVERTERS[] = {
    {"rescale", rescale},
    {"stretch", stretch},
    {"remake", bind_remake},
    {"lattice_steps", bind_lattice_steps},
    {"normal_map", make_normal_map},
    {"invert_green", invert_green},
    {"pack_weights", pack_weights},
    {"blend_weights", blend_weights},
    {"channel", channel},
    {"data_channels", count_data_channels},
    {"join_channels", join_channels},
    {NULL, NULL},
};

static int seam_of_grid(lua_State *L) {
    const Grid *grid = bind_check(L, 1, &GRID_CLASS);
    for (int axis = 0; axis < 2; axis++) lua_pushnumber(L, grid_seam(grid, axis));
    return 2;
}

static int seam_of_image(lua_State *L) {
    const Image *image = bind_visible_image(L, 1);
    for (int axis = 0; axis < 2; axis++) lua_pushnumber(L, image_seam(image, axis));
    return 2;
}

void bind_open_maps(lua_State *L) {
    bind_add_methods(L, &GRID_CLASS, (luaL_Reg[]){{"seam", seam_of_grid}, {NULL, NULL}});
    bind_add_methods(L, &IMAGE_CLASS, (luaL_Reg[]){{"seam", seam_of_image}, {NULL, NULL}});
}
