#include "bind/volume/parts.h"

#include <string.h>

#include "base/memory.h"
#include "bind/field/field.h"
#include "bind/grid/grid.h"
#include "bind/grid/recipe.h"
#include "bind/image/image.h"
#include "bind/volume/volume.h"
#include "field/evaluate/sample_volume.h"
#include "image/packing.h"
#include "volume/lookup.h"

// Tells the grid on top of the stack that it is what the field of the first argument gives at a slice.
static void remember_field(lua_State *L, int slice) {
    int grid = lua_gettop(L);
    if (bind_test(L, 1, &VOLUME_CLASS) && lua_getiuservalue(L, 1, 1) == LUA_TUSERDATA) {
        const VolumeSampling *sampling = bind_test(L, -1, &VOLUME_ORIGIN_CLASS);
        void **origin = bind_new(L, &ORIGIN_CLASS);
        Error error;
        if (!(*origin = memory_alloc(1, sizeof(Sampling), &error))) bind_fail(L, &error);
        *(Sampling *)*origin = volume_sampling_slice(sampling, slice);
        lua_getiuservalue(L, -2, 1);
        lua_setiuservalue(L, -2, 1);
        lua_setiuservalue(L, grid, 1);
    }
    lua_settop(L, grid);
}

static Image *slice_as_image(const Volume *volume, int slice, Error *error) {
    int width = volume->size[0];
    float *blanks = memory_zeroed(2 * (size_t)width, sizeof *blanks, error); // a row of 0, and one of 1
    Image *image = blanks ? image_new(width, volume->size[1], error) : NULL;
    for (int i = 0; image && i < width; i++) blanks[width + i] = 1;
    for (size_t first = 0; image && first < volume_area(volume); first += width) {
        const float *rows[] = {blanks, blanks, blanks, blanks + width};
        for (int k = 0; k < volume->channels; k++) rows[k] = volume_slice(volume, k, slice) + first;
        image_set_channels(image, first, rows, width);
    }
    if (image && !volume->is_color) image->data_channels = volume->channels == 4 ? 4 : 3;
    memory_free(blanks);
    return image;
}

static int push_slice(lua_State *L, const Volume *volume, int slice, const char *step) {
    Error error;
    if (volume->channels > 1) {
        void **slot = bind_new(L, &IMAGE_CLASS);
        return (*slot = slice_as_image(volume, slice, &error)) ? 1 : bind_fail(L, &error);
    }
    Grid view = volume_as_slice(volume, 0, slice);
    void **slot = bind_new_grid(L, step);
    if (!(*slot = grid_copy(&view, &error))) bind_fail(L, &error);
    remember_field(L, slice);
    return 1;
}

static int slice(lua_State *L) {
    const Volume *volume = bind_check(L, 1, &VOLUME_CLASS);
    return push_slice(L, volume, (int)bind_integer_in(L, 2, "the slice", 0, volume->size[2] - 1), "slice");
}

static int face(lua_State *L) {
    static const char *const NAMES[] = {"+x", "-x", "+y", "-y", "+z", "-z", NULL};
    const Volume *faces = bind_check(L, 1, &CUBEMAP_CLASS);
    return push_slice(L, faces, bind_choice(L, 2, "the face", NAMES), "face");
}

// One channel as a field. The third argument says whether it repeats, if the volume is not to.
static int lookup(lua_State *L) {
    const Volume *volume = bind_check_samples(L, 1);
    int channel = (int)bind_integer_in(L, 2, "the channel", 1, volume->channels) - 1;
    bool is_told = !lua_isnoneornil(L, 3), wrap = lua_toboolean(L, 3);
    Field *field = bind_make_field(L, OP_VOLUME, 0);
    Error error;
    Volume *own = field->data = volume_channel(volume, channel, &error);
    if (!own) return bind_fail(L, &error);
    for (int axis = 0; is_told && axis < 3; axis++) {
        own->repeats_edge[axis] &= wrap;
        own->tiles[axis] = wrap && !own->repeats_edge[axis];
    }
    volume_measure(own);
    return 1;
}

// What the volume or grid at `index` has but for its values, which are pointed to. False for anything else.
static bool read_shape(lua_State *L, int index, Volume *shape, const float **values) {
    const Volume *volume = bind_test(L, index, &VOLUME_CLASS);
    const Grid *grid = bind_test(L, index, &GRID_CLASS);
    if (volume) *shape = *volume, *values = volume->values;
    if (grid) *shape = (Volume){{grid->width, grid->height, 1}, 1, .to = {1, 1, 1}}, *values = grid->values;
    return volume || grid;
}

// Takes whether it is a colour, and then the channels: numbers, and volumes or grids of one size.
static int join(lua_State *L) {
    int count = lua_gettop(L) - 1;
    luaL_argcheck(L, count >= 1 && count <= VOLUME_MAX_CHANNELS, 2, "wrong number of channels");
    const float *channels[VOLUME_MAX_CHANNELS] = {0};
    Volume shape = {{0}}, own;
    Error error;
    for (int i = 0; i < count; i++) {
        if (!read_shape(L, i + 2, &own, &channels[i])) continue;
        if (!shape.size[0]) shape = own;
        if (!volume_agree(&shape, &own, channels[i], &error)) return bind_fail(L, &error);
    }
    void **slot = bind_new(L, &VOLUME_CLASS);
    bind_volume_result(L, slot, volume_like(&shape, count, &error), &error);
    Volume *joined = *slot;
    joined->is_color = lua_toboolean(L, 1);
    for (int i = 0; i < count; i++) {
        float *values = volume_slice(joined, i, 0), number = (float)lua_tonumber(L, i + 2);
        for (size_t at = 0; at < volume_count(joined); at++)
            values[at] = channels[i] ? channels[i][at] : number;
    }
    return 1;
}

// Lays slices out in one: takes the number of columns, and the slice in each cell, or false for none.
static int arrange(lua_State *L) {
    const Volume *volume = bind_check_samples(L, 1);
    int cells = bind_list(L, 3, "the cells"), columns = (int)bind_integer_in(L, 2, "the columns", 1, cells);
    int width = volume->size[0], height = volume->size[1], rows = (cells + columns - 1) / columns;
    void **slot = bind_new(L, &VOLUME_CLASS);
    Error error;
    int size[] = {width * columns, height * rows, 1};
    bind_volume_result(L, slot, volume_new("picture", size, volume->channels, &error), &error);
    Volume *flat = *slot;
    flat->is_color = volume->is_color;
    for (size_t at = 0; at < volume_count(flat) * flat->channels; at++) flat->values[at] = NAN;
    for (int cell = 0; cell < cells; cell++, lua_pop(L, 1)) {
        if (lua_rawgeti(L, 3, cell + 1) != LUA_TNUMBER) continue;
        int which = (int)bind_integer_in(L, -1, "the slice", 0, volume->size[2] - 1);
        size_t corner = (size_t)(cell / columns) * height * size[0] + (size_t)(cell % columns) * width;
        for (int channel = 0; channel < volume->channels; channel++)
            for (size_t row = 0; row < (size_t)height; row++)
                memcpy(volume_slice(flat, channel, 0) + corner + row * size[0],
                       volume_slice(volume, channel, which) + row * width, width * sizeof(float));
    }
    return 1;
}

static void set_number(lua_State *L, const char *key, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, key);
}

static int sampling(lua_State *L) {
    bind_check_samples(L, 1);
    if (lua_getiuservalue(L, 1, 1) == LUA_TNIL) return 1;
    const VolumeSampling *origin = bind_test(L, -1, &VOLUME_ORIGIN_CLASS);
    lua_newtable(L);
    if (origin->w != 0) set_number(L, "w", origin->w);
    if (bind_test(L, 1, &CUBEMAP_CLASS)) {
        set_number(L, "radius", origin->radius);
        lua_pushinteger(L, origin->size[0]);
    } else {
        bind_push_numbers(L, origin->from, 3);
        lua_setfield(L, -2, "from");
        bind_push_numbers(L, origin->to, 3);
        lua_setfield(L, -2, "to");
        lua_pushboolean(L, origin->endpoint);
        lua_setfield(L, -2, "endpoint");
        bind_push_integers(L, origin->size, 3);
    }
    lua_setfield(L, -2, "size");
    return 1;
}

static int holds_data(lua_State *L) {
    lua_pushboolean(L, ((const Image *)bind_check(L, 1, &IMAGE_CLASS))->data_channels > 0);
    return 1;
}

// For each axis, in the words of a file's note.
static int tiling(lua_State *L) {
    const Volume *volume = bind_check(L, 1, &VOLUME_CLASS);
    for (int axis = 0; axis < 3; axis++)
        lua_pushstring(L, volume->tiles[axis] ? "follows" : volume->repeats_edge[axis] ? "repeats" : "none");
    return 3;
}

const luaL_Reg VOLUME_PART_METHODS[] = {{"slice", slice}, {"sampling", sampling}, {NULL, NULL}};
const luaL_Reg CUBEMAP_PART_METHODS[] = {{"face", face}, {"sampling", sampling}, {NULL, NULL}};
const luaL_Reg VOLUME_PART_FUNCTIONS[] = {{"lookup", lookup},         {"join", join},
                                          {"arrange", arrange},       {"tiling", tiling},
                                          {"holds_data", holds_data}, {NULL, NULL}};
