#include "bind/volume/sampling.h"

#include "base/limits.h"
#include "base/memory.h"
#include "bind/field/field.h"
#include "bind/grid/grid.h"
#include "bind/volume/volume.h"
#include "field/evaluate/repetition.h"
#include "volume/cube.h"

#define COORDINATE .low = -LIMIT_COORDINATE, .high = LIMIT_COORDINATE

bool bind_asks_for_volume(lua_State *L) {
    static const char *const KEYS[] = {"size", "from", "to"};
    bool asks = false;
    for (int i = 0; lua_istable(L, 2) && i < COUNT_OF(KEYS); i++) {
        asks |= lua_getfield(L, 2, KEYS[i]) == LUA_TTABLE && lua_rawlen(L, -1) == 3;
        lua_pop(L, 1);
    }
    return asks;
}

// The program of several fields is left on the stack.
static const Program *program_of(lua_State *L, Field *const *fields, int count) {
    if (count == 1) return bind_program(L, fields[0]);
    ProgramOutput outputs[VOLUME_MAX_CHANNELS];
    for (int i = 0; i < count; i++) outputs[i] = (ProgramOutput){fields[i]};
    void **slot = bind_new_block(L);
    Error error;
    if (!(*slot = program_compile(outputs, count, &error))) bind_fail(L, &error);
    return *slot;
}

// Pushes the object, which remembers the field at `source`.
static Volume *push_unfilled(lua_State *L, const BindClass *class, int source, const VolumeSampling *sampling,
                             int count) {
    void **slot = bind_new(L, class);
    Error error;
    const char *noun = class == &CUBEMAP_CLASS ? "cube map" : "volume";
    bind_volume_result(L, slot, volume_new(noun, sampling->size, count, &error), &error);
    ((Volume *)*slot)->is_color = count > 1;
    void **origin = bind_new(L, &VOLUME_ORIGIN_CLASS);
    if (!(*origin = memory_alloc(1, sizeof *sampling, &error))) bind_fail(L, &error);
    *(VolumeSampling *)*origin = *sampling;
    lua_pushvalue(L, source);
    lua_setiuservalue(L, -2, 1);
    lua_setiuservalue(L, -2, 1);
    return *slot;
}

// Frees it now, rather than when the collector gets to it.
static int finish(lua_State *L, bool done, void **evaluator, const Error *error) {
    evaluator_free(*evaluator);
    *evaluator = NULL;
    return done ? 1 : bind_fail(L, error);
}

void bind_check_box_lattice(lua_State *L, const VolumeSampling *sampling, const Program *program,
                            double *values) {
    Sampling first = volume_sampling_slice(sampling, 0),
             second = volume_sampling_slice(sampling, sampling->size[AXIS_Z] > 1);
    if (sampling_misses_noise(&first, program, values) && sampling_misses_noise(&second, program, values))
        bind_hint(L,
                  "Perlin noise is 0 at every sample, since they lie on whole numbers; sample a smaller box");
}

Volume *bind_push_sampled_volume(lua_State *L, int source, const VolumeSampling *sampling,
                                 Field *const *channels, int count) {
    const Program *program = program_of(L, channels, count);
    double *values = bind_scratch(L, SAMPLING_PROBES * (size_t)program->count, sizeof *values);
    bind_check_box_lattice(L, sampling, program, values);
    void **evaluator = bind_new_evaluator(L);
    Volume *volume = push_unfilled(L, &VOLUME_CLASS, source, sampling, count);
    Caller caller = bind_caller(L);
    Error error;
    *evaluator = evaluator_for_lattice(program, sampling->size, &error);
    bool done = *evaluator && sample_volume(program, *evaluator, sampling, &caller, volume, &error);
    if (done) repetition_find_in_volume(program, sampling, values, volume);
    finish(L, done, evaluator, &error);
    return volume;
}

static void refuse_flat_option(lua_State *L, int index, const char *name, const Option *option, void *field) {
    (void)index, (void)option, (void)field;
    bind_error(L, "%s is for a flat sampling, but three numbers for size, from or to ask for a volume", name);
}

int bind_sample_volume(lua_State *L, Field *whole, Field *const *channels, int count) {
    static const Option OPTIONS[] = {
        {"size", option_box_size, offsetof(VolumeSampling, size), .required = true},
        {"w", option_double, offsetof(VolumeSampling, w), COORDINATE},
        {"from", option_box_corner, offsetof(VolumeSampling, from)},
        {"to", option_box_corner, offsetof(VolumeSampling, to)},
        {"endpoint", option_boolean, offsetof(VolumeSampling, endpoint)},
        {"z", refuse_flat_option},
        {"window", refuse_flat_option},
        {NULL},
    };
    enum { GIVEN_W = 1 << 1 };
    VolumeSampling sampling = {.to = {1, 1, 1}, .endpoint = true};
    uint64_t given = options_read(L, 2, "sample", OPTIONS, &sampling);
    bind_check_reads(L, whole, given & GIVEN_W ? AXIS_W : AXIS_Z);
    bind_push_sampled_volume(L, 1, &sampling, channels, count);
    return 1;
}

int bind_sample_cubemap(lua_State *L, Field *whole, Field *const *channels, int count) {
    static const Option OPTIONS[] = {
        {"size", option_integer, offsetof(VolumeSampling, size), .low = 1, .high = LIMIT_SIDE,
         .required = true},
        {"w", option_double, offsetof(VolumeSampling, w), COORDINATE},
        {"radius", option_double, offsetof(VolumeSampling, radius), .low = 1 / LIMIT_COORDINATE,
         .high = LIMIT_COORDINATE},
        {NULL},
    };
    enum { GIVEN_W = 1 << 1 };
    VolumeSampling cube = {.radius = 1};
    uint64_t given = options_read(L, 2, "cubemap", OPTIONS, &cube);
    cube.size[1] = cube.size[0], cube.size[2] = CUBE_FACES;
    if (given & GIVEN_W) bind_check_reads(L, whole, AXIS_W);
    const Program *program = program_of(L, channels, count);
    if (!program->reads[AXIS_Z] && program->reads[AXIS_X] && program->reads[AXIS_Y])
        bind_hint(
            L, "this field does not read z, so its cube map is smeared; make its noise with dimensions = 3");
    void **evaluator = bind_new_evaluator(L);
    Volume *faces = push_unfilled(L, &CUBEMAP_CLASS, 1, &cube, count);
    Caller caller = bind_caller(L);
    Error error;
    *evaluator = evaluator_for_points(program, &error);
    bool done = *evaluator && sample_cube(program, *evaluator, &cube, &caller, faces, &error);
    return finish(L, done, evaluator, &error);
}

static int cubemap(lua_State *L) {
    Field *field = bind_check(L, 1, &FIELD_CLASS);
    return bind_sample_cubemap(L, field, &field, 1);
}

void bind_open_volume_sampling(lua_State *L) {
    bind_add_methods(L, &FIELD_CLASS, (const luaL_Reg[]){{"cubemap", cubemap}, {NULL, NULL}});
}
