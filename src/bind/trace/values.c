// Looks into the values that a trace keeps: their weight, a small copy, and what a field or a function holds.
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "bind/color_field/color_field.h"
#include "bind/field/field.h"
#include "bind/grid/grid.h"
#include "bind/image/image.h"
#include "bind/trace/trace.h"
#include "bind/volume/volume.h"
#include "noise/noise.h"
#include "script/errors/blame.h"

static bool is_volume(lua_State *L) {
    return bind_test(L, 1, &VOLUME_CLASS) || bind_test(L, 1, &CUBEMAP_CLASS);
}

// Gives the bytes, the width and the height.
static int weigh(lua_State *L) {
    if (is_volume(L)) {
        const Volume *volume = bind_check_samples(L, 1);
        lua_pushinteger(L, (lua_Integer)volume_count(volume) * volume->channels * (lua_Integer)sizeof(float));
        lua_pushinteger(L, volume->size[0]);
        lua_pushinteger(L, volume->size[1]);
        return 3;
    }
    const Grid *grid = bind_test(L, 1, &GRID_CLASS);
    const Image *image = bind_test(L, 1, &IMAGE_CLASS);
    int width = grid ? grid->width : image ? image->width : 0;
    int height = grid ? grid->height : image ? image->height : 0;
    size_t each = grid ? sizeof(float) : sizeof(Color) + (image && image->deep ? sizeof(DeepColor) : 0);
    lua_pushinteger(L, (lua_Integer)width * height * (lua_Integer)each);
    lua_pushinteger(L, width);
    lua_pushinteger(L, height);
    return 3;
}

// Where the middle of part `index`, of `parts`, lies among `count` samples.
static int middle_of(int index, int parts, int count) {
    return (int)((2 * (int64_t)index + 1) * count / (2 * (int64_t)parts));
}

static Grid *thin_grid(const Grid *grid, int width, int height, Error *error) {
    Grid *thinned = grid_new(width, height, error);
    if (!thinned) return NULL;
    for (int axis = 0; axis < 2; axis++)
        thinned->from[axis] = grid->from[axis], thinned->to[axis] = grid->to[axis];
    for (int j = 0; j < height; j++) {
        const float *row = grid_row(grid, middle_of(j, height, grid->height));
        for (int i = 0; i < width; i++) grid_row(thinned, j)[i] = row[middle_of(i, width, grid->width)];
    }
    return thinned;
}

// Two samples on a diagonal keep most thin lines, and the cost does not grow with the source.
static Image *thin_image(const Image *image, int width, int height, Error *error) {
    Image *thinned = image_new(width, height, error);
    if (!thinned) return NULL;
    double step = image->width / (2.0 * width);
    for (int j = 0; j < height; j++) {
        const Color *upper = image_row(image, middle_of(2 * j, 2 * height, image->height));
        const Color *lower = image_row(image, middle_of(2 * j + 1, 2 * height, image->height));
        for (int i = 0; i < width; i++) {
            Color a = upper[(int)((2 * i + 0.5) * step)], b = lower[(int)((2 * i + 1.5) * step)];
            image_row(thinned, j)[i] =
                (Color){(a.r + b.r) / 2, (a.g + b.g) / 2, (a.b + b.b) / 2, (a.a + b.a) / 2};
        }
    }
    return thinned;
}

// A copy of a grid or a whole image, with at most so many samples along a side. Nothing if there is no room,
// or for a volume.
static int thin(lua_State *L) {
    if (is_volume(L)) return 0;
    const Grid *grid = bind_test(L, 1, &GRID_CLASS);
    const Image *image = grid ? NULL : bind_check(L, 1, &IMAGE_CLASS);
    double side = (double)bind_integer_in(L, 2, "the side", 1, LIMIT_SIDE);
    int width = grid ? grid->width : image->width, height = grid ? grid->height : image->height;
    double share = fmin(1, side / fmax(width, height));
    width = (int)fmax(1, round(width * share)), height = (int)fmax(1, round(height * share));
    Error error;
    if (grid) {
        void **slot = bind_new_grid(L, "thin");
        return (*slot = thin_grid(grid, width, height, &error)) != NULL;
    }
    void **slot = bind_new(L, &IMAGE_CLASS);
    return (*slot = thin_image(image, width, height, &error)) != NULL;
}

// An image's red, green and blue, from 0 to 1, as grids.
static int split_channels(lua_State *L) {
    const Image *image = bind_check(L, 1, &IMAGE_CLASS);
    Grid *grids[3];
    Error error;
    for (int channel = 0; channel < 3; channel++) {
        void **slot = bind_new_grid(L, "an image");
        if (!(*slot = grids[channel] = grid_new(image->width, image->height, &error))) bind_fail(L, &error);
    }
    for (int j = 0; j < image->height; j++) {
        for (int i = 0; i < image->width; i++) {
            Color color = image_row(image, j)[i];
            const uint8_t levels[] = {color.r, color.g, color.b};
            for (int channel = 0; channel < 3; channel++)
                grid_row(grids[channel], j)[i] = (float)levels[channel] / 255;
        }
    }
    return 3;
}

// The name of a field's operation, and then a noise's frequency, a callback's function or a list of inputs.
static int take_apart(lua_State *L) {
    if (bind_test(L, 1, &COLOR_FIELD_CLASS)) {
        lua_pushliteral(L, "color");
        lua_getiuservalue(L, 1, 1);
        return 2;
    }
    const Field *field = bind_check(L, 1, &FIELD_CLASS);
    lua_pushstring(L, OPERATIONS[field->op].name);
    if (field->op == OP_NOISE)
        lua_pushnumber(L, ((const Noise *)field->data)->settings.frequency);
    else if (field->input_count > 0 || field->op == OP_CALLBACK)
        lua_getiuservalue(L, 1, 1);
    else
        lua_newtable(L);
    return 2;
}

// A function's upvalues as a list, their number, and whether the function is the user's own.
static int get_upvalues(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_Debug about;
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">Su", &about);
    lua_createtable(L, about.nups, 0);
    for (int i = 1; lua_getupvalue(L, 1, i); i++) lua_rawseti(L, -2, i);
    lua_pushinteger(L, about.nups);
    lua_pushboolean(L, !lua_iscfunction(L, 1) &&
                           strncmp(about.source, LIBRARY_CHUNK, strlen(LIBRARY_CHUNK)) != 0);
    return 3;
}

// Puts back what get_upvalues gave. A C function's are its own affair.
static int set_upvalues(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    luaL_checktype(L, 2, LUA_TTABLE);
    for (int i = 1; !lua_iscfunction(L, 1); i++) {
        lua_rawgeti(L, 2, i);
        if (!lua_setupvalue(L, 1, i)) break;
    }
    return 0;
}

static int read_memory(lua_State *L) {
    lua_pushnumber(L, memory_limit() ? (double)memory_limit() : HUGE_VAL);
    lua_pushnumber(L, (double)memory_used());
    return 2;
}

const luaL_Reg TRACE_VALUE_FUNCTIONS[] = {
    {"weigh", weigh},
    {"thin", thin},
    {"split_channels", split_channels},
    {"take_apart", take_apart},
    {"get_upvalues", get_upvalues},
    {"set_upvalues", set_upvalues},
    {"memory", read_memory},
    {NULL, NULL},
};
