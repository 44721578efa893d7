// Samples a colour field: over a rectangle into an image, and at lists of points.
#include "bind/volume/sampling.h"
#include "bind/color_field/color_field.h"
#include "bind/color_field/texture.h"
#include "bind/image/image.h"
#include "image/packing.h"

static void take_row(void *image, int column, int row, const float *const *channels, int count) {
    image_set_channels(image, (size_t)row * ((const Image *)image)->width + column, channels, count);
}

typedef struct {
    Image *image;
    LightLevels levels;
} LightJob;

static void take_light(void *context, int column, int row, const float *const *channels, int count) {
    const LightJob *job = context;
    colors_from_light(channels, count, &job->levels, image_row(job->image, row) + column);
}

static void push_image(lua_State *L, ColorField *color, Sampling sampling, int bits) {
    bool is_light = color->light[0] && bits == 8;
    const Program *program = is_light ? bind_light_program(L, color) : bind_color_program(L, color);
    void **workspace = bind_new_workspace(L), **image = bind_new(L, &IMAGE_CLASS);
    Error error;
    if (!(*image = image_new_of_bits(sampling.window[2], sampling.window[3], bits, &error)))
        bind_fail(L, &error);
    Caller caller = bind_caller(L);
    bool done = is_light ? sample_rows(program, &sampling, &caller, take_light,
                                       &(LightJob){*image, light_levels()}, workspace, &error)
                         : sample_rows(program, &sampling, &caller, take_row, *image, workspace, &error);
    bind_finish_sampling(L, done, workspace, &error);
    lua_remove(L, -2);
}

static int channels_of(const ColorField *color) { return color->is_opaque ? 3 : 4; }

static int cubemap(lua_State *L) {
    ColorField *color = bind_check(L, 1, &COLOR_FIELD_CLASS);
    return bind_sample_cubemap(L, color->whole, color->channels, channels_of(color));
}

// Takes the colour field, the options of a field's `sample`, and the bits.
static int sample(lua_State *L) {
    ColorField *color = bind_check(L, 1, &COLOR_FIELD_CLASS);
    if (bind_asks_for_volume(L))
        return bind_sample_volume(L, color->whole, color->channels, channels_of(color));
    int bits = lua_tointeger(L, 3) == 16 ? 16 : 8;
    Sampling sampling = bind_read_sampling(L, color->whole);
    bind_check_lattice(L, &sampling, bind_color_program(L, color));
    push_image(L, color, sampling, bits);
    return 1;
}

void bind_color_to_texture(lua_State *L, int index) {
    enum { SIDE = 1024 };
    const double half = 0.5 / SIDE; // a texel's colour is that of its middle
    ColorField *color = bind_test(L, index, &COLOR_FIELD_CLASS);
    if (!color) return;
    index = lua_absindex(L, index);
    luaL_checkstack(L, 8, NULL);
    lua_getiuservalue(L, index, 1);
    if (lua_getfield(L, -1, "texture") == LUA_TNIL) {
        lua_pop(L, 1);
        push_image(L, color,
                   (Sampling){{SIDE, SIDE},
                              {half, half},
                              {1 - half, 1 - half},
                              .endpoint = true,
                              .window = {0, 0, SIDE, SIDE}},
                   8);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, "texture");
    }
    lua_replace(L, index);
    lua_pop(L, 1);
}

static int texture(lua_State *L) {
    lua_settop(L, 1);
    bind_color_to_texture(L, 1);
    return 1;
}

static int sample_list(lua_State *L) {
    ColorField *color = bind_check(L, 1, &COLOR_FIELD_CLASS);
    return bind_push_at_points(L, color->whole, bind_color_program(L, color));
}

const Color *bind_sample_colors(lua_State *L, ColorField *color, const double *const axes[AXIS_COUNT],
                                int count) {
    const Program *program = bind_color_program(L, color);
    Color *colors = bind_scratch(L, count, sizeof *colors);
    float *values = bind_scratch(L, count, COLOR_CHANNELS * sizeof *values);
    const float *channels[COLOR_CHANNELS];
    PointResults results[COLOR_CHANNELS];
    for (int k = 0; k < COLOR_CHANNELS; k++) {
        results[k] = (PointResults){.floats = values + (size_t)k * count};
        channels[k] = results[k].floats;
    }
    PointCoordinates lists[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) lists[axis] = (PointCoordinates){axes[axis]};
    void **workspace = bind_new_workspace(L);
    Caller caller = bind_caller(L);
    Error error;
    bool done = sample_points(program, lists, count, &caller, results, workspace, &error);
    bind_finish_sampling(L, done, workspace, &error);
    colors_from_channels(channels, count, colors);
    return colors;
}

void bind_open_color_sampling(lua_State *L) {
    bind_add_methods(L, &COLOR_FIELD_CLASS,
                     (luaL_Reg[]){{"sample_points", sample_list}, {"cubemap", cubemap}, {NULL, NULL}});
    luaL_setfuncs(L, (luaL_Reg[]){{"sample", sample}, {"texture", texture}, {NULL, NULL}}, 0);
}
