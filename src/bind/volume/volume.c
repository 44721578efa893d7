// The classes of volumes and cube maps, and the methods that only read one.
#include "bind/volume/volume.h"

#include "base/limits.h"
#include "base/memory.h"
#include "bind/grid/statistics.h"
#include "image/seam.h"

static const char *const INDEX_NAMES[] = {"the column", "the row", "the slice"};

Volume *bind_check_samples(lua_State *L, int index) {
    Volume *faces = bind_test(L, index, &CUBEMAP_CLASS);
    return faces ? faces : bind_check(L, index, &VOLUME_CLASS);
}

int bind_volume_result(lua_State *L, void **slot, Volume *volume, const Error *error) {
    *slot = volume;
    return volume ? 1 : bind_fail(L, error);
}

void option_box_size(lua_State *L, int index, const char *name, const Option *option, void *field) {
    int most = option->high > 0 ? (int)option->high : LIMIT_SIDE;
    bool listed = lua_istable(L, index);
    if (listed && bind_list(L, index, name) != 3)
        bind_error(L, "%s must be one whole number or {width, height, depth}, for a volume or a solid", name);
    for (int axis = 0; axis < 3; axis++) {
        if (listed) lua_rawgeti(L, index, axis + 1);
        ((int *)field)[axis] = (int)bind_integer_in(L, listed ? lua_gettop(L) : index, name, 1, most);
        if (listed) lua_pop(L, 1);
    }
}

void option_box_corner(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)option;
    if (bind_list(L, index, name) != 3) bind_error(L, "%s must be {x, y, z}, for a volume or a solid", name);
    for (int axis = 0; axis < 3; axis++) {
        lua_rawgeti(L, index, axis + 1);
        ((double *)field)[axis] = bind_number_in(L, lua_gettop(L), name, -LIMIT_COORDINATE, LIMIT_COORDINATE);
        lua_pop(L, 1);
    }
}

static int size(lua_State *L) {
    const Volume *volume = bind_check(L, 1, &VOLUME_CLASS);
    for (int axis = 0; axis < 3; axis++) lua_pushinteger(L, volume->size[axis]);
    return 3;
}

static int face_size(lua_State *L) {
    lua_pushinteger(L, ((const Volume *)bind_check(L, 1, &CUBEMAP_CLASS))->size[0]);
    return 1;
}

static int channel_count(lua_State *L) {
    const Volume *volume = bind_check_samples(L, 1);
    lua_pushinteger(L, volume->channels);
    lua_pushboolean(L, volume->is_color);
    return 2;
}

static int extent(lua_State *L) {
    const Volume *volume = bind_check(L, 1, &VOLUME_CLASS);
    bind_push_numbers(L, volume->from, 3);
    bind_push_numbers(L, volume->to, 3);
    return 2;
}

static int position(lua_State *L) {
    const Volume *volume = bind_check(L, 1, &VOLUME_CLASS);
    lua_settop(L, 4);
    for (int axis = 0; axis < 3; axis++) {
        double index = bind_number_in(L, axis + 2, INDEX_NAMES[axis], -LIMIT_COORDINATE, LIMIT_COORDINATE);
        lua_pushnumber(L, volume_position(volume, axis, index));
    }
    return 3;
}

static int tiles(lua_State *L) {
    const Volume *volume = bind_check(L, 1, &VOLUME_CLASS);
    for (int axis = 0; axis < 3; axis++) lua_pushboolean(L, volume_period(volume, axis) > 0);
    return 3;
}

static int seam(lua_State *L) {
    const Volume *volume = bind_check(L, 1, &VOLUME_CLASS);
    for (int axis = 0; axis < 3; axis++) lua_pushnumber(L, volume_seam(volume, axis));
    return 3;
}

static int get(lua_State *L) {
    const Volume *volume = bind_check(L, 1, &VOLUME_CLASS);
    int at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (int)bind_integer_in(L, axis + 2, INDEX_NAMES[axis], 0, volume->size[axis] - 1);
    for (int channel = 0; channel < volume->channels; channel++)
        lua_pushnumber(L, volume_slice(volume, channel, at[2])[at[1] * volume->size[0] + at[0]]);
    return volume->channels;
}

static int channel(lua_State *L) {
    const Volume *volume = bind_check_samples(L, 1);
    int number = (int)bind_integer_in(L, 2, "the channel", 1, volume->channels);
    void **slot = bind_new(L, bind_test(L, 1, &CUBEMAP_CLASS) ? &CUBEMAP_CLASS : &VOLUME_CLASS);
    Error error;
    return bind_volume_result(L, slot, volume_channel(volume, number - 1, &error), &error);
}

static int field(lua_State *L) {
    bind_check_samples(L, 1);
    int type = lua_getiuservalue(L, 1, 1);
    if (type == LUA_TUSERDATA) lua_getiuservalue(L, -1, 1);
    return 1;
}

// Those of several channels are taken together.
static int measure(lua_State *L, int (*measure_grid)(lua_State *, const Grid *)) {
    Grid rows = volume_as_rows(bind_check_samples(L, 1));
    return measure_grid(L, &rows);
}

static int stats(lua_State *L) { return measure(L, bind_stats); }
static int histogram(lua_State *L) { return measure(L, bind_histogram); }
static int quantile(lua_State *L) { return measure(L, bind_quantile); }
static int checksum(lua_State *L) { return bind_push_checksum(L, volume_checksum(bind_check_samples(L, 1))); }

static int regions(lua_State *L) {
    const Volume *volume = bind_check(L, 1, &VOLUME_CLASS);
    if (volume->channels > 1)
        bind_error(L, "regions needs a volume of one channel, not %d; take one, as in volume:channel(1)",
                   volume->channels);
    lua_settop(L, 2);
    void **slot = bind_new(L, &VOLUME_CLASS);
    Error error;
    bind_volume_result(L, slot, volume_like(volume, 1, &error), &error);
    bind_push_regions(L, volume->values, volume->size, 3, ((Volume *)*slot)->values);
    return 2;
}

static int describe(lua_State *L) {
    const Volume *volume = bind_check_samples(L, 1);
    if (bind_test(L, 1, &CUBEMAP_CLASS))
        lua_pushfstring(L, "cubemap (6 faces of %d x %d", volume->size[0], volume->size[1]);
    else
        lua_pushfstring(L, "volume (%d x %d x %d", volume->size[0], volume->size[1], volume->size[2]);
    lua_pushfstring(L,
                    volume->is_color       ? ", in colour)"
                    : volume->channels > 1 ? ", %d channels)"
                                           : ")",
                    volume->channels);
    lua_concat(L, 2);
    return 1;
}

#define SHARED_METHODS                                                                                       \
    {"channel_count", channel_count}, {"channel", channel}, {"field", field}, {"stats", stats},              \
        {"histogram", histogram}, {"quantile", quantile}, {"checksum", checksum}, {                          \
        NULL, NULL                                                                                           \
    }

static const luaL_Reg VOLUME_METHODS[] = {{"size", size},       {"extent", extent}, {"position", position},
                                          {"tiles", tiles},     {"seam", seam},     {"get", get},
                                          {"regions", regions}, SHARED_METHODS};
static const luaL_Reg CUBEMAP_METHODS[] = {{"size", face_size}, SHARED_METHODS};
static const luaL_Reg METAMETHODS[] = {{"__tostring", describe}, {NULL, NULL}};

const BindClass VOLUME_CLASS = {"volume", VOLUME_METHODS, METAMETHODS, memory_free};
const BindClass CUBEMAP_CLASS = {"cubemap", CUBEMAP_METHODS, METAMETHODS, memory_free};
const BindClass VOLUME_ORIGIN_CLASS = {"volume origin", NULL, NULL, memory_free};
